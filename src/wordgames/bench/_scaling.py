"""The benchmarks of the scaling study: the costs of building and using a trie of each size."""

import sys
from collections.abc import Container
from functools import partial
from pathlib import Path

import pytest
from pytest_benchmark.fixture import BenchmarkFixture

from wordgames.bench._inputs import inputs_of, lookups
from wordgames.bench._memory import held_megabytes, peak_megabytes
from wordgames.bench._timing import (
    benchmark_maybe_slow,
    fastest_seconds,
    seconds_once,
    study_timing,
)
from wordgames.ghost import WordTree
from wordgames.ghost._soundness import recommend_of
from wordgames.lexicon import Lexicon

# Peak memory needs a fresh process, which is slow to start, so later passes reuse the first figure.
_peak_mb_by_size: dict[int, float | None] = {}
_user_memory_by_size: dict[int, dict[str, float | None]] = {}


def _lookup_seconds(trie: Container[str], lexicon: Lexicon) -> float:
    """Return the mean time of ``in``, on words of a lexicon and on texts that it lacks."""
    texts = lookups(lexicon)
    return fastest_seconds(lambda: [text in trie for text in texts]) / len(texts)


def record_costs(benchmark: BenchmarkFixture, lexicon: Lexicon, peak_mb: float | None) -> None:
    """Time a lexicon's lookups and advice, and add those and its memory to the benchmark's JSON."""
    warm = WordTree(lexicon)
    warm.recommend()
    benchmark.group = "scaling"
    benchmark.extra_info.update(
        words=len(lexicon),
        peak_mb=peak_mb,
        trie_mb=sys.getsizeof(lexicon) / 1e6,
        lookup=_lookup_seconds(lexicon, lexicon),
        first_advice=fastest_seconds(lambda: WordTree(lexicon).recommend()),
        cached_advice=fastest_seconds(warm.recommend),
    )


@study_timing
def test_build(benchmark: BenchmarkFixture, lexicon: Lexicon, lexicon_path: Path) -> None:
    # With the encoding given, the memory of chardet's models is not counted as the build's.
    build = partial(Lexicon.from_file, lexicon_path, encoding="utf-8")
    built = benchmark(build)
    assert built == lexicon
    if len(built) not in _peak_mb_by_size:
        _peak_mb_by_size[len(built)] = peak_megabytes(build)
    record_costs(benchmark, built, _peak_mb_by_size[len(built)])
    benchmark.extra_info.update(
        file_bytes=lexicon_path.stat().st_size, letters=sum(map(len, lexicon))
    )


@study_timing
def test_build_user_class(
    benchmark: BenchmarkFixture, pytestconfig: pytest.Config, lexicon: Lexicon, lexicon_path: Path
) -> None:
    user_class = inputs_of(pytestconfig).checked_class(lexicon)
    # As with ours, reading the file is a part of the build.
    build = partial(user_class.from_file, lexicon_path)
    benchmark.group = "scaling"
    info, answers = benchmark.extra_info, []
    with user_class.reporting_errors("while it was measured", lexicon):
        if len(lexicon) not in _user_memory_by_size:
            memory = {"peak_mb": peak_megabytes(build), "trie_mb": held_megabytes(build)}
            _user_memory_by_size[len(lexicon)] = memory
        built = benchmark_maybe_slow(benchmark, build)
        if user_class.can_recommend:
            advise = partial(recommend_of(built), "", 2)
            info.update(first_advice=seconds_once(advise), cached_advice=fastest_seconds(advise))
            answers.append(advise())
        info.update(_user_memory_by_size[len(lexicon)], lookup=_lookup_seconds(built, lexicon))
    user_class.check_advice(lexicon, [""] * len(answers), 2, answers)
    info.update(against=user_class.name, min_length=user_class.min_length)
