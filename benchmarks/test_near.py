"""`Lexicon.near` beside symspellpy and rapidfuzz, on the same misspelt words."""

import random
import time
from collections import defaultdict

import numpy as np
import pytest
from rapidfuzz import process
from rapidfuzz.distance import OSA
from symspellpy import SymSpell, Verbosity
from symspellpy.editdistance import DistanceAlgorithm, EditDistance

from benchmarks.race import race
from wordgames import Lexicon

QUERIES = 500
DISTANCES = [1, 2]
# symspellpy indexes this many letters of each word. On ENABLE, 12 answers about twice as fast as
# its default of 7, and a longer prefix gains nothing more.
PREFIX_LENGTH = 12


def misspelt(word, alphabet, rng):
    """Return the word after one random insertion, deletion, replacement or swap."""
    at, letter = rng.randrange(len(word) + 1), rng.choice(alphabet)
    head, tail = word[:at], word[at:]
    swapped = tail[1:2] + tail[:1] + tail[2:]
    return head + rng.choice([letter + tail, tail[1:], letter + tail[1:], swapped])


def misspelt_words(lexicon, count):
    """Return random words, half of them with one mistake and half with two."""
    rng, alphabet = random.Random(1), lexicon.alphabet
    words = [misspelt(word, alphabet, rng) for word in rng.choices(lexicon, k=count)]
    words[::2] = [misspelt(word, alphabet, rng) for word in words[::2]]
    return words


def symspell_index(counts, distance):
    """Return the peer, with its compiled distance function."""
    compiled = EditDistance(DistanceAlgorithm.DAMERAU_OSA_FAST)
    index = SymSpell(distance, PREFIX_LENGTH, distance_comparer=compiled)
    for word, count in counts.items():
        index.create_dictionary_entry(word, count)
    return index


@pytest.fixture(scope="module")
def queries(dictionary):
    return misspelt_words(dictionary, QUERIES)


def race_near(benchmark, entries, queries, distance, peer, rounds):
    lexicon = Lexicon(entries)

    def ours():
        return [lexicon.near(query, distance=distance) for query in queries]

    return [sorted(pairs) for pairs in race(benchmark, ours, peer, rounds=rounds)]


@pytest.mark.parametrize("distance", DISTANCES)
def test_symspellpy(benchmark, entries, queries, distance):
    """Building the peer's index is not timed."""
    benchmark.group = f"{QUERIES} queries at distance {distance}, beside symspellpy"
    start = time.perf_counter()
    index = symspell_index(dict.fromkeys(entries, 1), distance)
    benchmark.extra_info["peer_index_seconds"] = round(time.perf_counter() - start, 1)

    def peer():
        return [index.lookup(query, Verbosity.ALL) for query in queries]

    found = race_near(benchmark, entries, queries, distance, peer, rounds=15)
    assert found == [sorted((item.term, item.distance) for item in items) for items in peer()]


@pytest.mark.parametrize("distance", DISTANCES)
def test_rapidfuzz(benchmark, entries, queries, distance):
    """The peer takes the queries in batches, and compares only words of a length that can match."""
    benchmark.group = f"{QUERIES} queries at distance {distance}, beside rapidfuzz"
    batches = defaultdict(list)
    for query in sorted(set(queries)):
        batches[len(query)].append(query)
    candidates = {
        length: [word for word in entries if abs(len(word) - length) <= distance]
        for length in batches
    }

    def peer():
        pairs = defaultdict(list)
        for length, batch in batches.items():
            words = candidates[length]
            table = process.cdist(
                batch, words, scorer=OSA.distance, score_cutoff=distance, dtype=np.uint8
            )
            for query, row in zip(batch, table, strict=True):
                pairs[query] = [(words[i], int(row[i])) for i in np.flatnonzero(row <= distance)]
        return [pairs[query] for query in queries]

    found = race_near(benchmark, entries, queries, distance, peer, rounds=5)
    assert found == [sorted(pairs) for pairs in peer()]
