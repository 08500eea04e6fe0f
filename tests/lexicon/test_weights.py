"""Weights: how they are given, saved and kept."""

import copy
import math
import operator
import pickle
import struct
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lexicon.formats.test_saved import with_checksum
from tests.lexicon.test_letters import FIXTURES
from wordgames import Lexicon, errors

WEIGHTS = st.integers(0, 3) | st.integers(0, 2**50) | st.floats(0, 1e300)
WEIGHTED = st.dictionaries(st.text("abAé", min_size=1, max_size=3), WEIGHTS, min_size=1)
SAVED = {"café": 0, "tea": 0.25, "ten": 400, "the": 23_135_851_162, "vast": 1e300}


def weights_of(lexicon):
    return {word: lexicon.weight(word) for word in lexicon}


def added_up(entries):
    totals = {}
    for word, weight in entries.items():
        totals[word.lower()] = totals.get(word.lower(), 0) + weight
    return totals


@given(WEIGHTED)
def test_weights_are_added_up_and_survive_every_copy(entries):
    words = Lexicon(entries)
    copies = [Lexicon(words), copy.deepcopy(words), pickle.loads(pickle.dumps(words))]
    for each in words, Lexicon.from_bytes(words.to_bytes()), *copies:
        assert weights_of(each) == added_up(entries)
    assert (words, hash(words)) == (Lexicon(list(entries)), hash(Lexicon(list(entries))))


@given(WEIGHTED, WEIGHTED)
def test_the_left_side_of_an_operation_wins(left, right):
    weights = added_up(right) | added_up(left)
    for operate in operator.and_, operator.or_, operator.sub, operator.xor:
        expected = {
            word: weights[word] for word in operate(*map(set, map(added_up, [left, right])))
        }
        for sides in (Lexicon(left), right), (left, Lexicon(right)), map(Lexicon, [left, right]):
            assert weights_of(operate(*sides)) == expected


def test_a_side_with_no_weights_takes_those_of_the_other():
    counts = {"cat": 5, "dog": 7}
    for plain in ["cat", "emu"], Lexicon(["cat", "emu"]):
        assert weights_of(plain & Lexicon(counts)) == weights_of(Lexicon(counts) & plain)
        assert weights_of(plain | Lexicon(counts)) == counts | {"emu": 0}
    assert weights_of(Lexicon(["cat", "emu"]) & (counts | {"it's": 1})) == {"cat": 5}
    assert weights_of(Lexicon(["a"]).union({"b": 1}, {"b": 2, "c": 3})) == {"a": 0, "b": 1, "c": 3}


def test_kinds_of_values():
    words = Lexicon({"a": Fraction(1, 4), "b": Decimal("2.5"), "c": 3.0, "d": 10**30, "e": -0.0})
    assert repr(words) == "Lexicon({'a': 0.25, 'b': 2.5, 'c': 3, 'd': 1e+30, 'e': 0})"
    assert Lexicon(Counter(["to", "be", "To"])).weight("TO") == 2
    for value in "a pet", None, True, [1]:
        assert Lexicon({"cat": value}).to_bytes() == Lexicon(["cat"]).to_bytes()
    assert Lexicon(["cat"]).weight("cat") == 0
    with pytest.raises(errors.MissingWordError, match="'ca'"):
        Lexicon({"cat": 1}).weight("ca")


@pytest.mark.parametrize(
    "value", [-1, -0.5, math.nan, math.inf, 10**400, Decimal("sNaN"), None, "5", True, 1j], ids=type
)
def test_a_bad_weight_is_refused(value):
    for entries in {"cat": 1, "dog": value}, {"dog": value, "cat": 1}:
        with pytest.raises(errors.WordGamesError, match="weight of 'dog'"):
            Lexicon(entries)


def test_a_sum_past_the_largest_float_is_refused():
    with pytest.raises(errors.LimitError, match="add up"):
        Lexicon({"cat": sys.float_info.max, "Cat": sys.float_info.max})


def test_the_saved_fixture():
    path = FIXTURES / "weights-2.wgl"
    assert weights_of(Lexicon.from_file(path)) == SAVED
    assert Lexicon(SAVED).to_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    "section",
    [
        *(b"\x01" + struct.pack("<d", weight) + b"\0" for weight in [-1, math.nan, math.inf]),
        b"\0" * 10,
        b"\x80" * 9 + b"\0",
        b"\x82" * 7 + b"\x02\x82\x82",
        b"\x83" * 7 + b"\x02\x82\x02",
        b"\x82\x02\x01" + b"\0" * 7,
    ],
)
def test_damaged_weights_are_refused(section):
    saved = Lexicon({"a": 0.5, "b": 1}).to_bytes()
    with pytest.raises(errors.FormatError, match="weights are not valid"):
        Lexicon.from_bytes(with_checksum(saved[: -len(section)] + section))


def test_weights_need_the_second_version():
    saved = Lexicon(SAVED).to_bytes()
    with pytest.raises(errors.FormatError, match="version does not fit"):
        Lexicon.from_bytes(saved[:8] + b"\x01" + saved[9:])
