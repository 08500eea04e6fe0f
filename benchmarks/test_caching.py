"""What Ghost's cache buys, on the list that --dictionary names."""

import random

import pytest

from wordgames import Lexicon, ghost

both_ways = pytest.mark.parametrize("cache", [True, False], ids=["cached", "uncached"])


@both_ways
@pytest.mark.parametrize("size", [1_000, 3_000, 10_000, 30_000, "all"])
def test_by_size(benchmark, dictionary, size, cache):
    if size != "all":
        if size >= len(dictionary):
            pytest.skip("the dictionary is smaller")
        dictionary = Lexicon(random.Random(1).sample(list(dictionary), size))
    tree = ghost.WordTree(dictionary, cache=cache)
    expected = tree.recommend("")
    benchmark.group = f'recommend("") on {len(dictionary):,} words'
    benchmark.extra_info.update(words=len(dictionary), bytes=tree.cache_bytes)
    assert benchmark(tree.recommend, "") == expected
