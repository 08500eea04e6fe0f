"""`Lexicon.near`, beside the textbook table of distances."""

import json
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lexicon.test_letters import FIXTURES, SAVED
from wordgames import Lexicon, errors, testing


def edits_between(one, other):
    """Return the optimal string alignment distance."""
    table = [[i + j for j in range(len(other) + 1)] for i in range(len(one) + 1)]
    for i in range(1, len(one) + 1):
        for j in range(1, len(other) + 1):
            replaced = table[i - 1][j - 1] + (one[i - 1] != other[j - 1])
            table[i][j] = min(table[i - 1][j] + 1, table[i][j - 1] + 1, replaced)
            if i > 1 and j > 1 and (one[i - 1], one[i - 2]) == (other[j - 2], other[j - 1]):
                table[i][j] = min(table[i][j], table[i - 2][j - 2] + 1)
    return table[-1][-1]


def assert_near_is_right(words, query, spellings=()):
    ranked = sorted((edits_between(word, query), word) for word in set(words))
    lexicon = Lexicon(words)
    for distance in range(16):
        expected = [(word, edits) for edits, word in ranked if edits <= distance]
        for spelling in query, *spellings:
            assert lexicon.near(spelling, distance=distance) == expected


@given(testing.word_lists(alphabet="abcé", min_size=10), st.text("abcéx?", max_size=8))
def test_near_words_are_those_of_the_table(words, query):
    assert_near_is_right(words, query, [query.upper(), unicodedata.normalize("NFD", query)])


@pytest.mark.parametrize("length", [1, 5, 20, 33, 65])
@pytest.mark.parametrize("alphabet", ["ab", "".join(chr(0x4E00 + i) for i in range(63))], ids=len)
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
