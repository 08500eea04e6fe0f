"""The core's layers point one way, and its Scrabble engine is loaded only where it is needed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from wordgames import Lexicon

CORE = Path(__file__).parent.parent / "src" / "wordgames" / "_core"
reads_the_source = pytest.mark.skipif(not CORE.exists(), reason="it reads the source tree")

# Each part of the core may import these.
ALLOWED_IMPORTS = {
    "support": {"support"},
    "words": {"support"},
    "ghost": {"support", "words"},
    "scrabble": {"support", "words"},
}
IMPORT = re.compile(r"^\s*(?:from|c?import) (wordgames[\w.]*)", re.MULTILINE)
INCLUDE = re.compile(r'^include "(.*)"', re.MULTILINE)
PROSE = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)
# These match a function, a type or a constant, where it is defined and where it is used.
DEFINITION = re.compile(
    r"^(?:cp?def|def) [^(=:\n]*?(\w+) ?[(:=]|^    ([A-Z_]+)(?: =.*| *)$", re.MULTILINE
)
USE = re.compile(r"(?<![.\w])(?:\w+(?=\()|[A-Z]\w+)")
# A method may have the name of a later function, and its definition is no use of that function.
METHOD = re.compile(r"^    (?:cp?def|def) [^(=\n]*\(", re.MULTILINE)


def included_files(extension):
    return [CORE / name for name in INCLUDE.findall((CORE / f"{extension}.pyx").read_text("utf-8"))]


def names_used_early(paths):
    """The names that a file uses although only a later file defines them."""
    early, used = set(), set()
    for path in paths:
        code = PROSE.sub("", path.read_text("utf-8"))
        defined = {name or constant for name, constant in DEFINITION.findall(code)} - {"enum"}
        early |= defined & used
        used |= set(USE.findall(METHOD.sub("", code)))
    return early


@reads_the_source
def test_the_parts_import_only_those_below_them():
    for path in CORE.rglob("*"):
        if path.suffix in (".pyx", ".pxd", ".pxi"):
            part = path.relative_to(CORE).with_suffix("").parts[0]
            allowed = tuple(f"wordgames._core.{name}" for name in ALLOWED_IMPORTS[part])
            for module in IMPORT.findall(path.read_text("utf-8")):
                assert module.startswith(allowed), f"{path} uses {module}"


@reads_the_source
@pytest.mark.parametrize("extension", ["words", "ghost", "scrabble"])
def test_each_included_file_uses_only_those_before_it(extension):
    paths = included_files(extension)
    assert sorted(paths) == sorted((CORE / extension).rglob("*.pxi"))
    assert names_used_early(paths) == set()
    assert names_used_early(reversed(paths)) != set()


@pytest.mark.parametrize(
    ("code", "loads_engine"),
    [
        ("assert 'ghost' in Lexicon.from_file('words.wgl')", False),
        ("from wordgames import ghost; ghost.WordTree(Lexicon(['ghost'])).recommend('gh')", False),
        ("sys.argv[1:] = 'ghost', 'advise', 'gho'; from wordgames.cli import main; main()", False),
        ("from wordgames import scrabble; scrabble.Board", True),
    ],
)
def test_only_scrabble_loads_its_engine(code, loads_engine, tmp_path):
    Lexicon(["ghost"]).save(tmp_path / "words.wgl")
    program = (
        "import atexit, sys; from wordgames import Lexicon;"
        " atexit.register(lambda: print('wordgames._core.scrabble' in sys.modules));"
    )
    output = subprocess.check_output([sys.executable, "-c", program + code], cwd=tmp_path)
    assert output.split()[-1].decode() == str(loads_engine)
