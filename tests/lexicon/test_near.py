"""`Lexicon.near`, beside the textbook table of distances."""

import json
import math
import random
import sys
import unicodedata
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lexicon.test_alphabets import HAN
from tests.lexicon.test_letters import FIXTURES, SAVED
from wordgames import Lexicon, errors, testing

EDITS = ("insert", "delete", "replace", "swap")


def edits_between(one, other, edits=EDITS):
    """Return the optimal string alignment distance, with only these edits made to `one`."""
    insert, delete, replace, swap = (1 if kind in edits else math.inf for kind in EDITS)
    table = {}
    for i, j in product(range(len(one) + 1), range(len(other) + 1)):
        ways = [] if i or j else [0]
        if i:
            ways.append(table[i - 1, j] + delete)
        if j:
            ways.append(table[i, j - 1] + insert)
        if i and j:
            ways.append(table[i - 1, j - 1] + (replace if one[i - 1] != other[j - 1] else 0))
        if i > 1 and j > 1 and (one[i - 1], one[i - 2]) == (other[j - 2], other[j - 1]):
            ways.append(table[i - 2, j - 2] + swap)
        table[i, j] = min(ways)
    return table[len(one), len(other)]


def assert_near_is_right(words, query, spellings=(), edits=EDITS, distances=range(16)):
    """Try the words with and without weights. With them, all but one search reads backwards too."""
    away = {word: edits_between(query, word, edits) for word in sorted(words)}
    weights = {word: sum(map(ord, word)) % 3 for word in away}
    for lexicon in Lexicon(words), Lexicon(weights):
        ranked = sorted(away.items(), key=lambda pair: (pair[1], -lexicon.weight(pair[0])))
        for distance in distances:
            expected = [pair for pair in ranked if pair[1] <= distance]
            for spelling in query, *spellings:
                assert lexicon.near(spelling, distance=distance, edits=edits) == expected
            for limit in 0, 1, 4:
                found = lexicon.near(query, distance=distance, edits=edits, limit=limit)
                assert found == expected[:limit]


@given(testing.word_lists(alphabet="abcé", min_size=10), st.text("abcéx?", max_size=8))
def test_near_words_are_those_of_the_table(words, query):
    assert_near_is_right(words, query, [query.upper(), unicodedata.normalize("NFD", query)])


@pytest.mark.parametrize("length", [1, 5, 20, 33, 65])
@pytest.mark.parametrize("alphabet", ["ab", "".join(HAN[:63]), "".join(HAN[:64])], ids=len)
def test_long_words_and_a_full_alphabet(length, alphabet):
    rng = random.Random(length)

    def edited(word, times, letters):
        for _ in range(times):
            at, letter = rng.randrange(len(word) + 1), rng.choice(letters)
            head, tail = word[:at], word[at:]
            swapped = tail[1:2] + tail[:1] + tail[2:]
            word = head + rng.choice([letter + tail, tail[1:], letter + tail[1:], swapped])
        return word

    stem = "".join(rng.choices(alphabet, k=length))
    words = [*alphabet, *filter(None, (edited(stem, times, alphabet) for times in range(24)))]
    assert_near_is_right(words, edited(stem, 2, alphabet + "x"))


@pytest.mark.parametrize("others", [[], HAN[:64]], ids=["narrow", "wide"])
@pytest.mark.parametrize("kinds", range(16))
def test_every_choice_of_edits(kinds, others):
    rng = random.Random(kinds)
    edits = [kind for place, kind in enumerate(EDITS) if kinds >> place & 1]
    for length in 3, 4, 5, 6:
        query = "".join(rng.choices("abc", k=length))
        words = ["".join(rng.sample(query, length)) for _ in range(10)]
        words += ["".join(rng.choices("abc", k=length + rng.randint(-2, 2))) for _ in range(25)]
        assert_near_is_right(words + others, query, edits=edits, distances=range(5))


def test_one_kind_of_edit_needs_no_list():
    words = Lexicon(["for", "fork", "form", "forms", "from"])
    found = [words.near("form", distance=1, edits=kind)[1:] for kind in EDITS]
    assert found == [[("forms", 1)], [("for", 1)], [("fork", 1)], [("from", 1)]]
    with pytest.raises(errors.ArgumentError, match="one of insert, delete, replace, swap"):
        words.near("form", edits="substitute")


def test_a_list_with_weights_gains_a_backward_trie_once_it_is_used():
    words = Lexicon({"the": 9000, "ten": 400, "tea": 300})
    assert words.near("teh", limit=1) == [("the", 1)]
    size = sys.getsizeof(words)
    assert words.near("teh", limit=1) == [("the", 1)]
    assert sys.getsizeof(words) > size


def test_the_embedded_list_offers_common_words():
    assert Lexicon.default().near("adn", limit=1) == [("and", 1)]
    assert "which" in Lexicon.default().complete("wh", limit=3)


def test_no_letter_is_edited_twice():
    assert Lexicon(["abc", "ac"]).near("ca", distance=3) == [("ac", 1), ("abc", 3)]


def test_the_shortest_and_longest_queries():
    longest = "ab" * 127 + "c"
    words = Lexicon(["a", "at", "cat", longest])
    assert words.near("") == [("a", 1), ("at", 2)]
    assert words.near(longest[:-2] + "cb") == [(longest, 1)]
    assert words.near(longest + "x" * 15, distance=15) == [(longest, 15)]
    assert words.near(longest + "x" * 16, distance=15) == words.near("a" * 100_000) == []
    assert Lexicon().near("") == Lexicon().near("a", distance=15) == []


def test_a_query_is_spelled_as_the_words_are():
    words = Lexicon(["λόγος", "λόγοι", "fin", "istanbul"])
    for query in "λόγος", "λόγοσ", "ΛΌΓΟΣ":
        assert words.near(query) == [("λόγος", 0), ("λόγοι", 1)]
    assert words.near("λόγσο", distance=1) == [("λόγος", 1)]
    assert (words.near("ﬁn"), words.near("İSTANBUL")) == ([("fin", 0)], [("istanbul", 0)])
    old = Lexicon.from_file(FIXTURES / "spellings-1.wgl")
    assert [old.near(word, distance=0) for word in SAVED] == [[(word, 0)] for word in SAVED]


@pytest.mark.parametrize("distance", [-1, 16])
def test_a_distance_past_the_limit_is_refused(distance, run):
    with pytest.raises(errors.ArgumentError, match="from 0 to 15"):
        Lexicon(["cat"]).near("cat", distance=distance)
    result = run("words", "near", "cat", "--distance", distance)
    assert (result.status, "--distance must be from 0 to 15" in result.err) == (1, True)


def test_the_command(run, write):
    def near(*arguments):
        return run("words", "near", *arguments, "--words", write("act\ncat\ndog\n")).out

    assert near("CTA") == "Word  Distance\ncat          1\nact          2\n"
    assert json.loads(near("cta", "--distance", 1, "--json")) == [{"word": "cat", "distance": 1}]
    assert (near("zzzzz"), json.loads(near("zzzzz", "--json"))) == ("", [])
