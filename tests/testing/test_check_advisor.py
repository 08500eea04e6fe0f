"""`check_advisor` finds bugs that are planted in other advisors, and passes sound ones."""

import os
import sys
from random import Random

import pytest

from tests.testing.advisors import BUGS, MORE_BUGS, advisor_with, list_advisor_with
from wordgames import errors, ghost, testing

SEEDS = range(int(os.environ.get("ADVISOR_SEEDS", "1")))


@pytest.fixture
def few_lists(monkeypatch):
    monkeypatch.setattr("wordgames.testing._advisor._LISTS", 30)


def failure_of(make, **options):
    with pytest.raises(AssertionError) as failure:
        testing.check_advisor(make, **options)
    return failure.value


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("bug", BUGS + MORE_BUGS)
def test_each_planted_bug_is_found_and_shrunk(bug, seed):
    make = advisor_with(bug) if bug in BUGS else list_advisor_with(bug)
    _, _, making, *calls, _ = str(failure_of(make, seed=seed)).split("\n")
    assert len(eval(making.removeprefix("advisor = make"))) <= 10
    assert len(calls) <= 3


def test_the_message_has_code_that_repeats_the_fault():
    make = advisor_with("@ in a lost position")
    summary, _, making, call, _ = str(failure_of(make)).split("\n")
    assert summary.startswith("with the words ['aaaaa'] and 2 players, the advisor answered '@'")
    assert summary.endswith("but a word goes on with 'a'")
    names = {"make": make}
    exec(making, names)
    assert eval(call, names) == "@"


def test_an_error_is_kept_as_the_cause():
    assert isinstance(failure_of(advisor_with(BUGS[1])).__cause__, KeyError)
    assert "has no attribute 'recommend'" in str(failure_of(set))


def test_code_that_exits_fails_its_check():
    assert "SystemExit" in str(failure_of(lambda words: sys.exit(0)))
    with pytest.raises(AssertionError, match="SystemExit"):
        testing.check_referee(lambda board, move: sys.exit(0))


class Shouts(advisor_with(None, min_length=4)):
    def choose(self, letters):
        return letters[-1].upper()


class Dithers(advisor_with(None, min_length=3)):
    rng = Random(1)

    def choose(self, letters):
        return self.rng.choice(letters)


class EmptiesItsList(list_advisor_with(None)):
    def __init__(self, words):
        super().__init__(words)
        words.clear()


@pytest.mark.parametrize("make", [Shouts, Dithers, EmptiesItsList, ghost.WordTree])
def test_sound_advisors_pass(make, few_lists):
    testing.check_advisor(make)


def test_short_words_are_tried_only_if_the_minimum_is_given(few_lists):
    testing.check_advisor(Shouts, min_length=4)
    testing.check_advisor(advisor_with(None, min_length=6), min_length=6)
    assert "['aaa']" in str(failure_of(Shouts, min_length=3))
    assert "the advisor answered" in str(failure_of(advisor_with(None), min_length=3))


def test_only_the_given_numbers_of_players_are_tried(few_lists):
    make = list_advisor_with("with more players, takes the first letter")
    testing.check_advisor(make, players=[2])
    assert "5 players" in str(failure_of(make, players=[5]))


@pytest.mark.parametrize(
    "options", [{"players": 2}, {"players": []}, {"players": [0]}, {"min_length": 0}, {"seed": ""}]
)
def test_bad_options(options):
    with pytest.raises(errors.WordGamesError, match=next(iter(options))):
        testing.check_advisor(Shouts, **options)
