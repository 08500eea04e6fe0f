"""The trie on ENABLE, beside DAWG2, marisa-trie and frozenset."""

import random
import sys

import dawg
import marisa_trie
import pytest

from wordgames import Lexicon

BUILDERS = {
    "wordgames": Lexicon,
    "DAWG2": lambda words: dawg.DAWG(words, input_is_sorted=True),
    "marisa-trie": marisa_trie.Trie,
    "frozenset": frozenset,
}
SIZES = {
    "wordgames": sys.getsizeof,
    "DAWG2": lambda built: len(built.tobytes()),
    "marisa-trie": lambda built: len(built.tobytes()),
    "frozenset": lambda built: sys.getsizeof(built) + sum(map(sys.getsizeof, built)),
}
LISTERS = {
    "wordgames": lambda words: Lexicon(words).words,
    "DAWG2": lambda words: dawg.CompletionDAWG(words).keys,
    "marisa-trie": lambda words: marisa_trie.Trie(words).keys,
}


@pytest.fixture(scope="module")
def words(enable):
    return list(enable)


@pytest.mark.benchmark(group="build from a sorted list")
@pytest.mark.parametrize("peer", BUILDERS)
def test_build(benchmark, words, peer):
    built = benchmark(BUILDERS[peer], words)
    benchmark.extra_info["bytes"] = SIZES[peer](built)
    assert "zyzzyva" in built


@pytest.mark.benchmark(group="100,000 shuffled hits and misses")
@pytest.mark.parametrize("peer", BUILDERS)
def test_lookup(benchmark, words, peer):
    rng = random.Random(1)
    hits, known = rng.sample(words, 50_000), set(words)
    altered = (word[:-1] + rng.choice("aeiostx") for word in rng.sample(words, 100_000))
    queries = hits + [word for word in altered if word not in known][:50_000]
    rng.shuffle(queries)
    queries = " ".join(queries).split()  # new strings, laid out in the order that they are asked
    built = BUILDERS[peer](words)
    assert benchmark(lambda: len([word for word in queries if word in built])) == 50_000


@pytest.mark.benchmark(group="list the words of every two-letter prefix")
@pytest.mark.parametrize("peer", LISTERS)
def test_listing(benchmark, words, peer):
    prefixes, lister = sorted({word[:2] for word in words}), LISTERS[peer](words)
    assert benchmark(lambda: sum(len(list(lister(prefix))) for prefix in prefixes)) == len(words)
