#!/usr/bin/env bash
# Usage: check_install.sh PYTHON, where PYTHON has the "package" dependency group.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# With no option, build makes the sdist and then builds the wheel from it. The packaging is
# what is checked here, so the core is left unoptimised, which compiles much sooner.
# The oldest build tools that pyproject.toml allows are used, since every other build has the newest.
"$1" scripts/floors.py build >"$scratch/floors.txt"
PIP_CONSTRAINT=$scratch/floors.txt CFLAGS=-O0 "$1" -m build --outdir "$scratch" . >"$scratch/log" 2>&1 ||
    { cat "$scratch/log"; exit 1; }
if tar -tzf "$scratch"/*.tar.gz | grep '\.c$' || "$1" -m zipfile -l "$scratch"/*.whl | grep '\.c '; then
    echo "generated C must not be shipped" >&2
    exit 1
fi

"$1" -m venv "$scratch/fresh"
cd "$scratch"
fresh/bin/pip install --quiet --disable-pip-version-check ./*.whl
fresh/bin/wordgames ghost advise --players 3 gho | grep GHOST
fresh/bin/wordgames scrabble selfplay --games 10
