"""The benchmark of the scaling study: build time, memory and advice time at each size."""

import statistics
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pytest_benchmark.fixture import BenchmarkFixture

from wordgames.bench._memory import peak_megabytes
from wordgames.ghost import WordTree
from wordgames.lexicon import Lexicon


def _median_seconds(function: Callable[[], object], rounds: int) -> float:
    return statistics.median(timeit.repeat(function, number=1, repeat=rounds))


def note_costs(benchmark: BenchmarkFixture, lexicon: Lexicon, peak_mb: float | None) -> None:
    warm = WordTree(lexicon)
    warm.recommend()
    benchmark.group = "scaling"
    benchmark.extra_info.update(
        words=len(lexicon),
        peak_mb=peak_mb,
        trie_mb=sys.getsizeof(lexicon) / 1e6,
        first_advice=_median_seconds(lambda: WordTree(lexicon).recommend(), 9),
        cached_advice=_median_seconds(warm.recommend, 101),
    )


def test_build(benchmark: BenchmarkFixture, lexicon: Lexicon, lexicon_path: Path) -> None:
    # With the encoding given, the memory of chardet's models is not counted as the build's.
    build = partial(Lexicon.from_file, lexicon_path, encoding="utf-8")
    built = benchmark(build)
    assert built == lexicon
    note_costs(benchmark, built, peak_megabytes(build))
