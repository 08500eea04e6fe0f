"""The benchmarks of the caching study, which measures the time that Ghost's cache saves.

An "opening" is the advice on the empty fragment, for which the whole tree is searched.
"""

import pytest
from pytest_benchmark.fixture import BenchmarkFixture

from wordgames.bench._timing import study_timing
from wordgames.ghost import WordTree
from wordgames.lexicon import Lexicon

with_and_without_cache = pytest.mark.parametrize("cache", [True, False], ids=["cached", "uncached"])


def _measure(
    benchmark: BenchmarkFixture, words: Lexicon, cache: bool, fragments: list[str], players: int = 2
) -> None:
    """Time repeated advice on the fragments, and record the size of the cache afterwards."""
    tree = WordTree(words, cache=cache)

    def advise() -> list[str]:
        return [tree.recommend(fragment, players=players) for fragment in fragments]

    advise()  # This call fills the cache.
    other_tree = WordTree(words, cache=not cache)
    expected = [other_tree.recommend(fragment, players=players) for fragment in fragments]
    misses = sum(not words.has_prefix(fragment) for fragment in fragments)
    benchmark.extra_info.update(
        cache=cache, calls=len(fragments), misses=misses, bytes=tree.cache_bytes
    )
    assert benchmark(advise) == expected


@study_timing
@with_and_without_cache
def test_by_depth(
    benchmark: BenchmarkFixture, dictionary: Lexicon, fragments: list[str], depth: int, cache: bool
) -> None:
    benchmark.group = f"fragments of {depth} letters"
    _measure(benchmark, dictionary, cache, fragments)


@study_timing
@with_and_without_cache
@pytest.mark.parametrize("players", [1, 2, 3, 5, 9])
def test_by_players(
    benchmark: BenchmarkFixture, dictionary: Lexicon, players: int, cache: bool
) -> None:
    benchmark.group = f"the opening, for {players} players"
    benchmark.extra_info["players"] = players
    _measure(benchmark, dictionary, cache, [""], players)


@study_timing
@with_and_without_cache
def test_by_size(benchmark: BenchmarkFixture, lexicon: Lexicon, cache: bool) -> None:
    benchmark.group = f"the opening, on {len(lexicon):,} words"
    _measure(benchmark, lexicon, cache, [""])


@study_timing
@with_and_without_cache
@pytest.mark.parametrize("calls", [1, 2, 3, 5])
def test_from_cold(
    benchmark: BenchmarkFixture, dictionary: Lexicon, calls: int, cache: bool
) -> None:
    """Time making a new tree and asking it for the opening *calls* times."""

    def advise() -> set[str]:
        tree = WordTree(dictionary, cache=cache)
        return {tree.recommend() for _ in range(calls)}

    benchmark.group = f"a new tree and {calls} openings"
    benchmark.extra_info.update(cache=cache, openings=calls)
    assert benchmark(advise) == {WordTree(dictionary, cache=not cache).recommend()}
