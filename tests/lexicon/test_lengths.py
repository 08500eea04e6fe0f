"""`min_length`, `max_length` and `only`, beside filtering the result of a search without them."""

import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.test_robustness import every_word_of
from wordgames import Lexicon, errors, testing

LISTS = testing.word_lists(alphabet="abé", min_size=10)
PATTERNS = st.text("abé?**", max_size=4)


@given(LISTS, st.text("abé", max_size=2), PATTERNS, st.text("abé???", max_size=6))
def test_lengths_filter_each_search(words, prefix, pattern, rack):
    lexicon = Lexicon(words)
    for search in [
        partial(lexicon.words, prefix),
        partial(lexicon.match, pattern),
        partial(lexicon.anagrams, rack),
        partial(lexicon.anagrams, rack, partial=True),
    ]:
        found = list(search())
        for least in range(7):
            assert list(search(min_length=least)) == [x for x in found if len(x) >= least]
            for most in range(7):
                expected = [word for word in found if least <= len(word) <= most]
                assert list(search(min_length=least, max_length=most)) == expected


@given(LISTS, PATTERNS, st.text("abéx", max_size=4), st.text("ab", max_size=1))
def test_only_allows_just_its_letters(words, pattern, only, letter):
    lexicon = Lexicon(words)
    for options in {}, {"include": letter}, {"exclude": letter}:
        expected = [word for word in lexicon.match(pattern, **options) if set(word) <= set(only)]
        assert lexicon.match(pattern, only=only.upper(), **options) == expected


def test_only_takes_either_sigma():
    assert Lexicon(["σος", "ναι"]).match("*", only="ος") == ["σος"]


def test_lengths_at_and_past_the_longest_word():
    words = Lexicon(["a", "a" * 255])
    for search in words.words, partial(words.match, "*"):
        assert list(search(min_length=255, max_length=10**30)) == ["a" * 255]
        assert list(search(min_length=10**30)) == []
        with pytest.raises(errors.ArgumentError, match="max_length must be at least 0"):
            search(max_length=-1)


def test_words_stays_lazy():
    assert next(every_word_of(13).words(min_length=13, max_length=13)) == "a" * 13


def test_the_flags(run, write):
    def words(*arguments):
        return run("words", *arguments, "--words", write("at\ncat\ncats\ntact\n"))

    assert words("match", "*", "--only", "act", "--min-length", 3).out == "cat\ntact\n"
    assert words("match", "*", "--max-length", 2).out == "at\n"
    three = ["--min-length", 3, "--max-length", 3]
    assert json.loads(words("anagram", "cats", "--partial", *three, "--json").out) == ["cat"]
    assert "--only takes letters alone" in words("match", "*", "--only", "a,c").err
    for command in "match", "anagram":
        assert "--limit must be at least 0" in words(command, "cat", "--limit", -1).err
        result = words(command, "cat", "--min-length", 3, "--max-length", 2)
        assert (result.status, "--max-length must be at least 3" in result.err) == (1, True)
