"""The strategies and `check_referee` find bugs that are planted in another referee."""

import pytest
from hypothesis import given, seed, settings

from tests.scrabble import model
from tests.testing.referees import BUGS, MORE_BUGS, referee_with
from wordgames import Lexicon, errors, testing
from wordgames.scrabble import STANDARD, TWELVE, TileSet

SEEDS = range(20)


def points(board, move):
    try:
        return board.score(move).total
    except errors.IllegalMoveError:
        return None


def hundred_examples(number):
    found = []

    @seed(number)
    @settings(max_examples=100, derandomize=False)
    @given(testing.placements())
    def collect(case):
        found.append((*case, points(*case)))

    collect()
    return found


def test_a_hundred_examples_catch_most_bugs():
    runs = [hundred_examples(number) for number in SEEDS]
    shares = {}
    for bug in [None, *BUGS, *MORE_BUGS]:
        referee = referee_with(bug)
        caught = [any(referee(board, move) != right for board, move, right in run) for run in runs]
        shares[bug] = sum(caught) / len(runs)
    print(shares)
    assert shares.pop(None) == 0
    assert min(shares[bug] for bug in BUGS) >= 0.5
    assert min(shares[bug] for bug in MORE_BUGS) >= 0.3
    assert sum(shares[bug] for bug in BUGS) / len(BUGS) >= 0.9


@pytest.mark.parametrize("bug", [*BUGS, *MORE_BUGS, "cross-words unchecked"])
def test_check_referee_catches_each_with_code_that_shows_it(bug):
    with pytest.raises(AssertionError, match="the referee returned") as failure:
        testing.check_referee(referee_with(bug))
    rebuilt = {}
    exec(str(failure.value).partition("\n")[2], rebuilt)
    board, move = rebuilt["board"], rebuilt["move"]
    assert referee_with(bug)(board, move) != points(board, move)
    assert len(list(board)) + len(move) <= 12


@pytest.mark.parametrize(("rules", "bugs"), [(STANDARD, BUGS), (TWELVE, BUGS[:4] + BUGS[5:9])])
def test_check_referee_under_given_rules(rules, bugs):
    for bug in bugs:
        with pytest.raises(AssertionError, match=f"Rules.named..{rules.name}"):
            testing.check_referee(referee_with(bug), rules=rules)


def test_a_right_referee_passes(monkeypatch):
    monkeypatch.setattr("wordgames.testing._referee._CASES_ON_GIVEN_RULES", 3)
    seen = []

    def referee(board, move):
        seen.append(board.rules)
        return referee_with(None, checks_words=False)(board, move)

    testing.check_referee(referee_with(None))
    testing.check_referee(referee, rules=TWELVE)
    assert set(seen) == {TWELVE}


def test_a_given_lexicon_must_be_checked():
    words = Lexicon(["ab", "ba", "aa", "cab", "abba"])
    with pytest.raises(AssertionError, match="not-a-word"):
        testing.check_referee(referee_with(None, checks_words=False), lexicon=words)


def test_a_referee_that_raises_is_shown_its_case():
    with pytest.raises(AssertionError, match="the referee raised NotationError") as failure:
        testing.check_referee(model.points)  # which asks the tile set about any letter
    assert isinstance(failure.value.__cause__, errors.NotationError)


@pytest.mark.parametrize(
    ("bug", "rule"), [("an unknown tile", "unknown-tile"), ("a gap", "gap"), (None, "not-a-word")]
)
def test_a_rule_can_be_left_out(bug, rule, monkeypatch):
    monkeypatch.setattr("wordgames.testing._referee._CASES_ON_GIVEN_RULES", 3)
    tiles = TileSet({"A": (9, 1), "B": (9, 3)}, blanks=0)
    rules = TWELVE.replace(board=[". . . ."] * 4, home=(1, 1), rack_size=3, tiles=tiles)
    options = {"rules": rules, "lexicon": None if bug else Lexicon(["aa", "ab", "ba", "aba"])}
    referee = referee_with(bug, checks_words=False)
    testing.check_referee(referee, ignore=[rule], **options)
    with pytest.raises(AssertionError, match=rule):
        testing.check_referee(referee, ignore=["clash"], **options)


@pytest.mark.parametrize("ignore", ["gap", ["gaps"], [None]])
def test_only_a_list_of_rules_can_be_left_out(ignore):
    with pytest.raises(errors.WordGamesError, match="ignore"):
        testing.check_referee(referee_with(None), ignore=ignore)
