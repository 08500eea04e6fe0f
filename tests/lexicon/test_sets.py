"""Set operations, beside Python's sets, on words that have more than one spelling."""

import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lexicon.test_letters import FIXTURES
from wordgames import Lexicon, errors

OPERATORS = [operator.and_, operator.or_, operator.sub, operator.xor]
# Each way to type a word, with the way that a lexicon lists it.
LISTED = {
    **dict.fromkeys(["λόγος", "λόγοσ", "ΛΌΓΟΣ"], "λόγος"),
    **dict.fromkeys(["fig", "ﬁg", "FIG"], "fig"),
    **dict.fromkeys(["café", "cafe\u0301"], "café"),
    **dict.fromkeys(["istanbul", "İSTANBUL", "i\u0307stanbul"], "istanbul"),
    **{word: word for word in ["cafe", "ναι", "a"]},
}
WORDS = st.lists(st.sampled_from(list(LISTED)), max_size=6)


def listed(words):
    return {LISTED.get(word, word) for word in words}


@given(WORDS, WORDS)
def test_operators_answer_as_those_of_sets_do(left, right):
    for operate in OPERATORS:
        expected = sorted(operate(listed(left), listed(right)))
        for kind in Lexicon, list, set, iter:
            for result in operate(Lexicon(left), kind(right)), operate(kind(left), Lexicon(right)):
                assert (type(result), list(result)) == (Lexicon, expected)


@given(WORDS, st.lists(WORDS, max_size=3))
def test_methods_answer_as_those_of_sets_do(words, others):
    for name in "intersection", "union", "difference":
        expected = getattr(listed(words), name)(*map(listed, others))
        assert list(getattr(Lexicon(words), name)(*others)) == sorted(expected)


@given(WORDS)
def test_a_saved_lexicon_with_old_spellings(words):
    old = Lexicon.from_file(FIXTURES / "spellings-1.wgl")
    for operate in OPERATORS:
        assert set(operate(old, old)) == operate(listed(old), listed(old))
        for other in words, Lexicon(words):
            assert set(operate(old, other)) == operate(listed(old), listed(words))
            assert set(operate(other, old)) == operate(listed(words), listed(old))


def test_a_word_is_removed_however_it_is_spelled():
    greek = Lexicon(["λόγος", "ναι"])
    assert list(greek - greek) == list(greek ^ greek) == list(Lexicon(["fin"]) - ["ﬁn"]) == []


def test_what_is_not_a_word():
    words = Lexicon(["cat", "dog"])
    assert list(words & ["cat", "it's", "", 7]) == list(words - ["dog", "it's", ""]) == ["cat"]
    with pytest.raises(errors.ArgumentTypeError, match="iterable"):
        words.intersection("cat")
    for operate in OPERATORS:
        with pytest.raises(TypeError):
            operate(words, 7)
        with pytest.raises(TypeError):
            operate(7, words)


@pytest.mark.parametrize("operation", [operator.and_, operator.or_, operator.sub, operator.xor])
def test_a_string_is_not_taken_for_its_letters(operation):
    with pytest.raises(errors.ArgumentTypeError):
        operation(Lexicon(["a", "cat", "t"]), "cat")
