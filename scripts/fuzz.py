r"""Fuzz one of the parsers in tests/parsers.py. Install atheris and clang, and run:

CC=clang LDSHARED="clang -shared" WORDGAMES_SANITIZE=address,undefined,fuzzer-no-link \
    python setup.py build --build-base build/fuzz --build-lib build/fuzz/lib
PYTHONPATH=build/fuzz/lib ASAN_OPTIONS=detect_leaks=0 \
    LD_PRELOAD=$(python -c "import atheris; print(atheris.path())")/asan_with_fuzzer.so \
    python -m scripts.fuzz gcg -max_total_time=60
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["wordgames"]):
    from tests.parsers import PARSERS, parse


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in PARSERS:
        sys.exit(f"name a parser: {', '.join(PARSERS)}")
    name = sys.argv.pop(1)
    with tempfile.TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        for number, sample in enumerate(PARSERS[name].samples):
            (corpus / str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, str(corpus)], lambda data: parse(name, data, Path(folder)))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
