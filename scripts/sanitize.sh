#!/usr/bin/env bash
# Usage: sanitize.sh PYTHON, where PYTHON has the "test" and "package" dependency groups.
set -euo pipefail
build=$PWD/build/sanitized

CC=gcc WORDGAMES_SANITIZE=address,undefined "$1" setup.py --quiet \
    build --build-base "$build" --build-lib "$build/lib" >/dev/null

# Python is not built with the sanitizer, so its runtime is preloaded. Python frees little at exit,
# so leaks are left to tests/test_robustness.py.
export PYTHONPATH=$build/lib PYTHONMALLOC=malloc
export ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16
# Tests on the reference data, and those that play thousands of games, are too slow here.
export WORDGAMES_DATA=$build/no-data
LD_PRELOAD=$(gcc -print-file-name=libasan.so) "$1" -m pytest --quiet --capture=sys \
    -m "not slow" -k "not (rank_as_named or tournament or dask)" \
    tests/lexicon/test_*.py tests/lexicon/formats/test_{kwg,saved,word_lists}.py \
    tests/test_parsers.py tests/ghost/test_{advisor,solve}.py \
    tests/scrabble/board/test_legal_moves.py tests/scrabble/leaves/test_leaves.py \
    tests/scrabble/arena/test_{arrays,positional,selfplay}.py \
    tests/scrabble/analysis/test_{analysis,endgames,preendgames}.py
