"""The benchmarks of the caching study, which measures the time that Ghost's cache saves.

An "opening" is the advice on the empty fragment, for which the whole tree is searched.
"""

from functools import lru_cache
from typing import Any

import pytest
from pytest_benchmark.fixture import BenchmarkFixture

from wordgames.bench._inputs import inputs_of
from wordgames.bench._timing import benchmark_maybe_slow, benchmark_once, study_timing
from wordgames.bench._user_class import USER_PLAYER_COUNTS, UserClass
from wordgames.ghost import WordTree
from wordgames.ghost._soundness import recommend_of
from wordgames.lexicon import Lexicon

with_and_without_cache = pytest.mark.parametrize("cache", [True, False], ids=["cached", "uncached"])
with_each_number_of_calls = pytest.mark.parametrize("calls", [1, 2, 3, 5])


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


def _different(fragments: list[str]) -> list[str]:
    """Return each fragment once. The report gives the time of one call, so repeats add nothing."""
    return list(dict.fromkeys(fragments))


@study_timing
@with_and_without_cache
def test_by_depth(
    benchmark: BenchmarkFixture, dictionary: Lexicon, fragments: list[str], depth: int, cache: bool
) -> None:
    benchmark.group = f"fragments of {depth} letters"
    fragments = _different(fragments)
    if not cache:
        tree = WordTree(dictionary)
        options = (option for fragment in fragments for option in tree.analyze(fragment).options)
        endings = sum(option.wins + option.losses for option in options)
        benchmark.extra_info["endings"] = endings / len(fragments)
    _measure(benchmark, dictionary, cache, fragments)


@study_timing
@with_and_without_cache
@pytest.mark.parametrize("players", [1, *USER_PLAYER_COUNTS])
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
@with_each_number_of_calls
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


# The rest are the same four benchmarks, for the class that --against names.


def _advising_class(config: pytest.Config, words: Lexicon) -> UserClass:
    """Return the user's class, or skip the benchmark if there is none that gives advice."""
    inputs = inputs_of(config)
    if not inputs.user_class or not inputs.user_class.can_recommend:
        pytest.skip("--against names no class that has recommend")
    return inputs.checked_class(words)


@lru_cache(maxsize=1)
def _shared_instance(user_class: UserClass, words: Lexicon) -> Any:
    """Return an instance that consecutive benchmarks share, since a build may take seconds."""
    return user_class.from_lexicon(words)


def _measure_user_class(
    benchmark: BenchmarkFixture,
    config: pytest.Config,
    words: Lexicon,
    fragments: list[str],
    players: int = 2,
) -> None:
    """Time repeated advice on the fragments, and check the answers of the last round."""
    user_class = _advising_class(config, words)
    recommend = recommend_of(_shared_instance(user_class, words))

    def advise() -> list[object]:
        return [recommend(fragment, players) for fragment in fragments]

    with user_class.reporting_errors("while its advice was timed", words):
        advise()  # This call fills any cache that the class has.
        answers = benchmark_maybe_slow(benchmark, advise)
    user_class.check_advice(words, fragments, players, answers)
    benchmark.extra_info.update(
        against=user_class.name, min_length=user_class.min_length, calls=len(fragments)
    )


@study_timing
def test_user_class_by_depth(
    benchmark: BenchmarkFixture,
    pytestconfig: pytest.Config,
    dictionary: Lexicon,
    fragments: list[str],
    depth: int,
) -> None:
    benchmark.group = f"fragments of {depth} letters"
    _measure_user_class(benchmark, pytestconfig, dictionary, _different(fragments))


@study_timing
@pytest.mark.parametrize("players", USER_PLAYER_COUNTS)
def test_user_class_by_players(
    benchmark: BenchmarkFixture, pytestconfig: pytest.Config, dictionary: Lexicon, players: int
) -> None:
    benchmark.group = f"the opening, for {players} players"
    benchmark.extra_info["players"] = players
    _measure_user_class(benchmark, pytestconfig, dictionary, [""], players)


@study_timing
def test_user_class_by_size(
    benchmark: BenchmarkFixture, pytestconfig: pytest.Config, lexicon: Lexicon
) -> None:
    benchmark.group = f"the opening, on {len(lexicon):,} words"
    _measure_user_class(benchmark, pytestconfig, lexicon, [""])


@study_timing
@with_each_number_of_calls
def test_user_class_from_cold(
    benchmark: BenchmarkFixture, pytestconfig: pytest.Config, dictionary: Lexicon, calls: int
) -> None:
    """Time the first openings of a new instance. As with ours, the trie is already built."""
    user_class = _advising_class(pytestconfig, dictionary)
    _shared_instance.cache_clear()  # Two large instances at once might not fit in memory.
    recommend = recommend_of(user_class.from_lexicon(dictionary))
    with user_class.reporting_errors("while its advice was timed", dictionary):
        answers = benchmark_once(benchmark, lambda: [recommend("", 2) for _ in range(calls)])
    user_class.check_advice(dictionary, [""] * calls, 2, answers)
    benchmark.group = f"a new tree and {calls} openings"
    benchmark.extra_info.update(
        against=user_class.name, min_length=user_class.min_length, openings=calls
    )
