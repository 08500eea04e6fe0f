"""Fuzz one of the parsers in tests/parsers.py with atheris. docs/technical.md has the set-up.

python -m scripts.fuzz NAME [libFuzzer options]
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
