"""The trie as other programs build on it: cursors beside nested dicts, and indexes beside lists."""

import bisect
import random

import pytest

from benchmarks.race import race
from examples import boggle

WORD = ""  # the key under which a nested dict keeps the word that ends there


def nested_dicts(words):
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[WORD] = word
    return root


def solve_on_dicts(rows, root):
    faces, neighbours = boggle.dice_of(rows)
    is_free = [True] * len(faces)
    found = set()

    def go_on(at, dice):
        for die in dice:
            if is_free[die] and (further := at.get(faces[die])) is not None:
                if WORD in further:
                    found.add(further[WORD])
                is_free[die] = False
                go_on(further, neighbours[die])
                is_free[die] = True

    go_on(root, range(len(faces)))
    return {word for word in found if len(word) >= boggle.SHORTEST}


@pytest.mark.benchmark(group="100 Boggle grids on cursors, beside nested dicts")
def test_boggle(benchmark, dictionary):
    rng, root = random.Random(1), nested_dicts(dictionary)
    letters = "".join(rng.choices(dictionary, k=1000)).replace("q", "")
    grids = [["".join(rng.choices(letters, k=4)) for _ in range(4)] for _ in range(100)]

    def peer():
        return [solve_on_dicts(grid, root) for grid in grids]

    assert (
        race(benchmark, lambda: [boggle.solve(grid, dictionary) for grid in grids], peer) == peer()
    )


@pytest.mark.benchmark(group="100,000 words by index, beside a list")
def test_word_at_an_index(benchmark, dictionary):
    listed, places = list(dictionary), random.Random(1).choices(range(len(dictionary)), k=100_000)

    def peer():
        return [listed[place] for place in places]

    assert race(benchmark, lambda: [dictionary[place] for place in places], peer) == peer()


@pytest.mark.benchmark(group="the indexes of 100,000 words, beside bisecting a list")
def test_index_of_a_word(benchmark, dictionary):
    listed, words = list(dictionary), random.Random(1).choices(dictionary, k=100_000)

    def peer():
        return [bisect.bisect_left(listed, word) for word in words]

    assert race(benchmark, lambda: [dictionary.index(word) for word in words], peer) == peer()
