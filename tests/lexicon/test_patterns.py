from collections import Counter
from itertools import product

import pytest

from tests.test_robustness import every_word_of
from wordgames import Lexicon, errors


def wordle_marks(guess, answer):
    """Return G for each letter in its place, Y for one that is elsewhere, and - for the rest."""
    unmatched = Counter(x for x, guessed in zip(answer, guess, strict=True) if x != guessed)
    marks = ""
    for letter, right in zip(guess, answer, strict=True):
        marks += "G" if letter == right else "Y" if unmatched[letter] > 0 else "-"
        unmatched[letter] -= letter != right
    return marks


def test_a_wordle_clue_leaves_the_answers_that_would_give_it():
    words = Lexicon(map("".join, product("abc", repeat=4)))
    for guess in "aaaa", "aaab", "abab", "abca", "bcaa":
        marks_for = {answer: wordle_marks(guess, answer) for answer in words}
        for marks in set(marks_for.values()):
            clues = list(zip(guess, marks, strict=True))
            assert words.match(
                "".join(x if mark == "G" else f"[^{x}]" for x, mark in clues),
                include="".join(x for x, mark in clues if mark != "-"),
                exclude="".join(x for x, mark in clues if mark == "-"),
            ) == [answer for answer in words if marks_for[answer] == marks]


def test_a_search_stops_at_its_limit():
    words, first = every_word_of(13), ["a" * 13, "a" * 12 + "b"]
    assert words.match("*", limit=2) == words.anagrams("?" * 13, limit=2) == first
    for search in words.match, words.anagrams:
        assert search("?" * 13, limit=0) == []
        with pytest.raises(errors.ArgumentError, match="limit must be at least 0"):
            search("a", limit=-1)


def test_many_stars_and_classes_take_no_time():
    words = Lexicon(["a" * 255, "a" * 254 + "b"])
    assert words.match("*[ab]" * 200 + "*", include="b") == ["a" * 254 + "b"]
    assert words.match("[ab]" * 256) == []


@pytest.mark.parametrize("pattern", [".r..e", "cr[a", "cra]ne", "[]", "[^]", "[z-a]*", "[a?]*"])
def test_what_is_not_understood(pattern, run):
    assert Lexicon(["crane"]).match(pattern, strict=False) == []
    with pytest.raises(errors.ArgumentError, match="cannot read the pattern"):
        Lexicon(["crane"]).match(pattern)
    result = run("words", "match", pattern)
    assert (result.status, result.out) == (1, "")
    assert "cannot read the pattern" in result.err


@pytest.mark.parametrize("option", ["include", "exclude", "only"])
def test_a_match_takes_only_letters_in_its_sets(option):
    words = Lexicon(["at", "été", "on"])
    assert words.match("*", strict=True, **{option: "ÉT"}) == words.match("*", **{option: "ét"})
    with pytest.raises(errors.ArgumentError, match=f"{option} takes letters alone"):
        words.match("*", **{option: "a,t"})
