"""What Ghost's cache buys, on the list that --dictionary names."""

import itertools
import random
from pathlib import Path

import pytest

from wordgames import Lexicon, ghost

FRAGMENTS = Path(__file__).parent / "fragments"

both_ways = pytest.mark.parametrize("cache", [True, False], ids=["cached", "uncached"])


def measure(benchmark, lexicon, cache, fragments, players=2, **facts):
    """Time warm advice for all the fragments, and note what the cache holds by then."""
    tree = ghost.WordTree(lexicon, cache=cache)

    def advise():
        return [tree.recommend(fragment, players=players) for fragment in fragments]

    expected = advise()
    benchmark.extra_info.update(facts, cache=cache, calls=len(fragments), bytes=tree.cache_bytes)
    assert benchmark(advise) == expected


@both_ways
@pytest.mark.parametrize("size", [1_000, 3_000, 10_000, 30_000, None])
def test_by_size(benchmark, dictionary, size, cache):
    if size:
        if size >= len(dictionary):
            pytest.skip("the dictionary is smaller")
        dictionary = Lexicon(random.Random(1).sample(list(dictionary), size))
    benchmark.group = f"the opening, on {len(dictionary):,} words"
    measure(benchmark, dictionary, cache, [""], words=len(dictionary))


@both_ways
@pytest.mark.parametrize("depth", range(7))
def test_by_depth(benchmark, dictionary, depth, cache):
    benchmark.group = f"fragments of {depth} letters"
    fragments = (FRAGMENTS / f"depth-{depth}.txt").read_text().replace('"', "").splitlines()
    measure(benchmark, dictionary, cache, fragments, depth=depth)


@both_ways
@pytest.mark.parametrize("players", [1, 2, 3, 5, 9])
def test_by_players(benchmark, dictionary, players, cache):
    benchmark.group = f"the opening, for {players} players"
    measure(benchmark, dictionary, cache, [""], players, seats=players)


@both_ways
@pytest.mark.parametrize("calls", [1, 2, 3, 5])
def test_from_cold(benchmark, dictionary, calls, cache):
    """A new tree, asked for the opening once or more."""

    def advise():
        tree = ghost.WordTree(dictionary, cache=cache)
        return set(map(tree.recommend, itertools.repeat("", calls)))

    benchmark.group = f"a new tree and {calls} openings"
    benchmark.extra_info.update(cache=cache, openings=calls)
    assert len(benchmark(advise)) == 1
