"""Do what `make run` or `make test` does, on a system that has no make, such as Windows.

Usage: py scripts/in_venv.py run|test
"""

import argparse
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
CORE = ROOT / "src/wordgames/_core"


def run_module(*arguments: str) -> None:
    """Run a module with the Python of .venv. If it fails, exit with its status."""
    if status := subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT):
        sys.exit(status)


def install(marker_name: str, sources: list[Path], *arguments: str) -> None:
    """Run pip install, unless it has succeeded since any of the *sources* last changed."""
    # The Makefile uses the same marker files, so the two can share a .venv.
    marker = VENV / marker_name
    if marker.exists() and all(path.stat().st_mtime <= marker.stat().st_mtime for path in sources):
        return
    print("pip install", *arguments, flush=True)
    run_module("pip", "install", "--quiet", "--disable-pip-version-check", *arguments)
    marker.touch()


def main() -> None:
    parser = argparse.ArgumentParser(description="Set up .venv, and run an example or the tests.")
    parser.add_argument("target", choices=["run", "test"])
    target = parser.parse_args().target
    if not (VENV / ".created").exists():
        venv.create(VENV, with_pip=True)
    install(".created", [], "pip>=25.1")
    install(".group-package", [ROOT / "pyproject.toml"], "--group", "package")
    core = [path for path in CORE.rglob("*") if path.suffix in (".pyx", ".pxd", ".pxi", ".h")]
    sources = [ROOT / "pyproject.toml", ROOT / "setup.py", *core]
    install(".built", sources, "--no-build-isolation", "--editable", ".")
    if target == "run":
        run_module("wordgames", "ghost", "advise", "--players", "3", "gho")
    else:
        install(".group-test", [ROOT / "pyproject.toml"], "--group", "test")
        run_module("pytest", "--numprocesses", "auto")


if __name__ == "__main__":
    main()
