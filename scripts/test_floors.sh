#!/usr/bin/env bash
# Usage: test_floors.sh PYTHON, where PYTHON has built the core in place.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$1" scripts/floors.py >"$scratch/floors.txt"
"$1" -m venv --without-pip "$scratch/venv"
"$1" -m pip --python "$scratch/venv/bin/python" install --quiet --disable-pip-version-check \
    --no-compile --requirement "$scratch/floors.txt" pypdf

# Only the tests that depend on those libraries are run.
export PYTHONPATH=$PWD/src WORDGAMES_DATA=none
"$scratch/venv/bin/python" -m pytest --quiet -rfE -p no:cacheprovider \
    tests/tui tests/testing/test_strategies.py tests/test_{encodings,envs}.py \
    tests/cli/test_{command,lookups}.py tests/scrabble/arena/test_arrays.py tests/bench/test_pdf.py \
    tests/bench/test_bench.py::test_the_plugin_makes_a_study_of_a_users_benchmark \
    tests/scrabble/arena/test_selfplay.py::test_dask_plays_the_same_games
