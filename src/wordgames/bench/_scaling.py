"""The benchmark of the scaling study: build time, memory and advice time at each size."""

import sys
from functools import partial
from pathlib import Path

from pytest_benchmark.fixture import BenchmarkFixture

from wordgames.bench._memory import peak_megabytes
from wordgames.bench._timing import fastest_seconds, study_timing
from wordgames.ghost import WordTree
from wordgames.lexicon import Lexicon

# Peak memory needs a fresh process, which is slow to start, so later passes reuse the first figure.
_peak_mb_by_size: dict[int, float | None] = {}


def record_costs(benchmark: BenchmarkFixture, lexicon: Lexicon, peak_mb: float | None) -> None:
    """Time the advice on a lexicon, and add that and its memory to the benchmark's JSON."""
    warm = WordTree(lexicon)
    warm.recommend()
    benchmark.group = "scaling"
    benchmark.extra_info.update(
        words=len(lexicon),
        peak_mb=peak_mb,
        trie_mb=sys.getsizeof(lexicon) / 1e6,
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
