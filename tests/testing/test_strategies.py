from collections import Counter

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty

from tests.testing.referees import referee_with
from wordgames import Lexicon, errors, ghost, scrabble, testing
from wordgames.scrabble import STANDARD, TWELVE, Board, Position
from wordgames.testing._faults import RULES, broken_rules, refusal

WORDS = Lexicon(["aa", "ab", "ba", "ca", "cab", "baa", "aba", "abba", "caca", "ac"])


def examples(strategy, count):
    found = []
    settings(max_examples=count)(given(strategy)(lambda value: found.append(value)))()
    return found


@pytest.mark.parametrize(("rules", "lexicon"), [(None, None), (None, WORDS), (STANDARD, None)])
def test_placements_are_spread_over_the_rules_and_break_one_each(rules, lexicon):
    cases = examples(testing.placements(rules, lexicon), 200)
    counts = Counter(refusal(*case) for case in cases)
    assert 0.25 < counts.pop(None) / len(cases) < 0.55
    assert set(counts) == set(RULES) - ({"not-a-word"} if lexicon is None else set())
    assert max(counts.values()) < 0.2 * counts.total()
    assert sum(len(broken_rules(*case)) > 1 for case in cases) < 0.03 * len(cases)
    assert all(referee_with(None)(*case) is None for case in cases if refusal(*case))
    assert all(refusal(*case) in (broken_rules(*case) or {None}) for case in cases)


@pytest.mark.parametrize("rule", RULES)
def test_the_rule_that_is_asked_for_is_broken(rule):
    moves = [] if rule in ("off-home", "too-short") else ["8H DOG", "K8 SAVE"]
    board = Board(STANDARD, lexicon=Lexicon.default(), moves=moves)
    found = examples(testing.illegal_moves(board, rule=rule), 10)
    assert {refusal(board, move) for move in found} == {rule}


def test_a_rule_that_cannot_be_broken_alone_is_still_broken():
    board = Board(TWELVE, home="F6", moves=["6E DOG"])
    found = examples(testing.illegal_moves(board, rule="too-many-tiles"), 5)
    assert {refusal(board, move) for move in found} == {"too-many-tiles"}
    with pytest.raises(errors.ArgumentError, match="rule must be one of"):
        testing.illegal_moves(board, rule="gaps")


@given(testing.games() | testing.games(lexicon=WORDS), st.data())
def test_a_game_takes_its_turns(game, data):
    saved = game.to_json()
    game.play(data.draw(testing.turns(game)))
    game.undo()
    assert game.to_json() == saved


def test_games_have_every_kind_of_event():
    games = examples(testing.games(lexicon=WORDS, max_turns=20), 100)
    kinds = {event.kind for game in games for event in game.events}
    assert kinds >= {"play", "pass", "exchange", "withdrawn", "challenge-bonus", "rack-penalty"}


def test_ghost_rounds_end_in_every_way():
    games = examples(testing.ghost_games(), 100)
    reasons = {finished.reason for game in games for finished in game.rounds}
    assert reasons == {"word", "gave-up", "bluff", "wrong-challenge"}


@pytest.mark.parametrize(
    "name", ["Rules", "TileSet", "Square", "Board", "Move", "Position", "Game", "View", "Record"]
)
def test_types_are_registered(name):
    for kind in getattr(scrabble, name), Lexicon, ghost.Game:
        assert {type(value) for value in examples(st.from_type(kind), 3)} == {kind}


def rebuilt(value):
    return eval(pretty(value), {"Lexicon": Lexicon, **vars(scrabble)})


@given(testing.placements(lexicon=WORDS) | testing.positions() | testing.lexicons())
def test_a_failing_example_is_shown_as_code(value):
    assert rebuilt(value) == value


def test_any_board_or_game_is_shown_as_code():
    phony = Board(STANDARD, lexicon=Lexicon.default())
    phony.play("8H XQz", check_words=False)
    for board in phony, Position.from_cgp(Position(phony, ["", ""]).to_cgp()).board:
        assert rebuilt(board) == board
    assert "X:2W" in pretty(phony)
    game = next(x for x in examples(testing.games(lexicon=WORDS), 20) if len(x.events) > 2)
    assert rebuilt(game).to_json() == game.to_json()


def test_a_board_shrinks_to_what_matters():
    wrong, right = referee_with("an old blank scores"), referee_with(None)
    unexplained = settings(max_examples=2000, phases=[Phase.generate, Phase.shrink])
    board, move = find(
        testing.placements(), lambda case: wrong(*case) != right(*case), settings=unexplained
    )
    assert len(list(board)) + len(move) <= 6
    assert board.rules.rows * board.rules.columns <= 16


@pytest.mark.parametrize(
    "words",
    [
        [chr(0x4E00 + i) + chr(0x4E00 + i // 2) for i in range(200)],
        ["ıi", "iı", "ii"],
        ["aß", "ßa", "aa"],
        ["ab", "ba", "a b", "b2"],
    ],
)
@pytest.mark.filterwarnings("ignore:the tiles of the rules")
def test_random_rules_can_play_the_words_of_any_lexicon(words):
    lexicon = Lexicon(words, letters_only=False)
    assert any(board.moves for board in examples(testing.boards(lexicon=lexicon), 10))
    assert all(
        game.board.lexicon == lexicon for game in examples(testing.games(lexicon=lexicon), 3)
    )
