"""Indexing, counting and cursors, beside a sorted list."""

import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples import boggle
from wordgames import Lexicon, errors, testing

LISTS = testing.word_lists(alphabet="abé")
FRAGMENTS = st.text("abéx", max_size=4)


@given(LISTS, st.slices(10))
def test_indexes_are_those_of_a_sorted_list(words, part):
    lexicon, model = Lexicon(words), sorted(words)
    assert [lexicon[i] for i in range(-len(model), len(model))] == model + model
    assert [lexicon.index(word.upper()) for word in model] == list(range(len(model)))
    assert (lexicon[part], list(reversed(lexicon))) == (model[part], model[::-1])


@given(LISTS, FRAGMENTS)
def test_prefixes(words, fragment):
    lexicon, below = Lexicon(words), [word for word in words if word.startswith(fragment)]
    letters = "".join(sorted({word[len(fragment) : len(fragment) + 1] for word in below}))
    assert (lexicon.count_prefix(fragment), lexicon.next_letters(fragment)) == (len(below), letters)
    at = lexicon.cursor()
    for letter in fragment.upper():
        at = at and at.step(letter)
    assert at == lexicon.cursor(fragment)
    if below:
        assert (at.fragment, at.is_word, at.letters) == (fragment, fragment in words, letters)
    else:
        assert at is None


@given(LISTS)
def test_children_lead_from_the_root_to_every_prefix_in_order(words):
    def fragments(at):
        assert at.children() == [at.step(letter) for letter in at.letters]
        return [at.fragment, *(each for child in at.children() for each in fragments(child))]

    prefixes = {word[:end] for word in words for end in range(len(word) + 1)}
    assert fragments(Lexicon(words).root) == sorted(prefixes | {""})


def test_an_empty_lexicon_has_a_root():
    root = Lexicon().root
    assert (root.fragment, root.is_word, root.letters) == ("", False, "")
    assert (root.children(), root.step("a"), Lexicon().cursor()) == ([], None, None)
    assert pickle.loads(pickle.dumps(root)) == root


def test_a_cursor_stays_where_it_is():
    at = Lexicon(["quit", "quiz", "a" * 255]).cursor()
    assert (at.step("QU").letters, at.step("qx"), at.step(""), at.step(1)) == ("i", None, at, None)
    assert (at.fragment, at.step("a" * 255).fragment, at.step("a" * 256)) == ("", "a" * 255, None)
    assert pickle.loads(pickle.dumps(at.step("q"))) in {at.step("q")}
    with pytest.raises(TypeError):
        type(at)()


def test_what_is_not_there():
    words = Lexicon(["cat", "cats", "dog"])
    for word in "ca", "cow", "", "catss", None:
        with pytest.raises(errors.MissingWordError):
            words.index(word)
    with pytest.raises(errors.MissingWordError, match="that part"):
        words.index("cat", 1)
    for index in 3, -4, 10**30:
        with pytest.raises(errors.OutOfRangeError, match="3 words"):
            words[index]
    with pytest.raises(errors.ArgumentTypeError):
        words["cat"]
    assert (words[True], words.index("cats", 1, -1), words.count("CAT")) == ("cats", 1, 1)


def test_random_words_come_from_a_large_lexicon_that_is_saved_as_before():
    words, rng = Lexicon(Lexicon.default()), random.Random(1)
    saved, model = words.to_bytes(), list(words)
    for word in [rng.choice(words), *rng.sample(words, 1000)]:
        assert model[words.index(word)] == word
    assert words.to_bytes() == saved


def test_the_boggle_example(capsys):
    words = Lexicon(["at", "quit", "quite", "tie", "tit", "ite", "quiz"])
    assert boggle.solve(["qi", "te"], words) == {"quit", "quite", "tie", "ite"}
    boggle.main("ca", "ts")
    assert "acts, cast, cats" in capsys.readouterr().out
