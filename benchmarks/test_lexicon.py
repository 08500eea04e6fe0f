"""The trie beside DAWG2, marisa-trie and frozenset."""

import random
import sys

import dawg
import marisa_trie
import pytest

from benchmarks.race import race
from wordgames import Lexicon

BUILDERS = {
    "DAWG2": lambda words: dawg.DAWG(words, input_is_sorted=True),
    "marisa-trie": marisa_trie.Trie,
    "frozenset": frozenset,
}
SIZES = {
    "DAWG2": lambda built: len(built.tobytes()),
    "marisa-trie": lambda built: len(built.tobytes()),
    "frozenset": lambda built: sys.getsizeof(built) + sum(map(sys.getsizeof, built)),
}
LISTERS = {
    "DAWG2": lambda words: dawg.CompletionDAWG(words).keys,
    "marisa-trie": lambda words: marisa_trie.Trie(words).keys,
}


@pytest.fixture(scope="module")
def words(dictionary):
    return list(dictionary)


@pytest.mark.parametrize("peer", BUILDERS)
def test_build(benchmark, words, entries, peer):
    benchmark.group = f"build from a sorted list, beside {peer}"
    built = race(benchmark, lambda: Lexicon(entries), lambda: BUILDERS[peer](words))
    benchmark.extra_info.update(
        bytes=sys.getsizeof(built), peer_bytes=SIZES[peer](BUILDERS[peer](words))
    )
    assert len(built) == len(words)


@pytest.mark.parametrize("entries", ["weighted"], indirect=True)
def test_build_beside_a_peer_with_weights(benchmark, entries):
    def peer():
        return dawg.IntDAWG(entries, input_is_sorted=True)

    benchmark.group = "build from a sorted mapping, beside DAWG2's IntDAWG"
    built, theirs = race(benchmark, lambda: Lexicon(entries), peer), peer()
    assert all(built.weight(word) == theirs[word] for word in entries)


@pytest.mark.parametrize("peer", BUILDERS)
def test_lookup(benchmark, words, entries, peer):
    rng = random.Random(1)
    hits, known = rng.choices(words, k=50_000), Lexicon(words)
    altered = (word[:-1] + rng.choice(words)[-1] for word in rng.choices(words, k=100_000))
    queries = hits + [word for word in altered if word not in known][:50_000]
    rng.shuffle(queries)
    queries = " ".join(queries).split()  # new strings, laid out in the order that they are asked

    def counter(built):
        return lambda: len([word for word in queries if word in built])

    benchmark.group = f"100,000 shuffled hits and misses, beside {peer}"
    assert (
        race(benchmark, counter(Lexicon(entries)), counter(BUILDERS[peer](words)), rounds=41)
        == 50_000
    )


@pytest.mark.parametrize("peer", LISTERS)
def test_listing(benchmark, words, entries, peer):
    prefixes = sorted({word[:2] for word in words if len(word) > 1})

    def counter(lister):
        return lambda: sum(len(list(lister(prefix))) for prefix in prefixes)

    benchmark.group = f"list the words of every two-letter prefix, beside {peer}"
    ours, theirs = counter(Lexicon(entries).words), counter(LISTERS[peer](words))
    assert race(benchmark, ours, theirs, rounds=41) == sum(len(word) > 1 for word in words)
