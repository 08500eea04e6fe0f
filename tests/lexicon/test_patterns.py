import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors, testing

PARTS = ["a", "b", "é", "?", "*", "[ab]", "[^a]", "[^bé]", "[a-c]", "[^b-z]", "[éx]"]
LETTERS = st.text("abcéx", max_size=2)


@given(
    testing.word_lists(alphabet="abcé", min_size=10),
    st.lists(st.sampled_from(PARTS), max_size=5).map("".join),
    LETTERS,
    LETTERS,
)
def test_patterns_match_as_regular_expressions_do(words, pattern, include, exclude):
    model = re.compile(pattern.replace("?", ".").replace("*", ".*"))
    for must, must_not in ("", ""), (include, ""), ("", exclude), (include, exclude):
        expected = [
            word
            for word in sorted(words)
            if model.fullmatch(word) and set(must) <= set(word) and not set(must_not) & set(word)
        ]
        assert Lexicon(words).match(pattern.upper(), include=must, exclude=must_not) == expected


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
