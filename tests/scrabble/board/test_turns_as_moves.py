"""Wherever a board expects a move, a `Candidate` or a judged turn will do."""

from types import SimpleNamespace

import pytest

from wordgames import Lexicon, errors
from wordgames.scrabble import PASS, Alternative, Board, Candidate, Exchange, Position, evaluate

WORDS = Lexicon(["dog", "dogs", "so", "go"])


@pytest.fixture
def board():
    return Board(lexicon=WORDS, moves=["8H DOG"])


@pytest.fixture
def judged(board):
    return evaluate(Position(board, ["SOVVWWU", ""]), candidates=1000)


@pytest.mark.parametrize("kind", ["candidate", "alternative"])
def test_a_play_is_taken_from_what_holds_it(board, judged, kind):
    best = board.best_move("SOVVWWU")
    given = best if kind == "candidate" else next(x for x in judged if x.turn == best.move)
    assert given in board.legal_moves("SOVVWWU")
    assert given not in board.legal_moves("G")
    assert board.format_move(given) == board.format_move(best.move)
    assert board.score(given).total == best.points
    assert board.play(given).total == best.points
    assert board.moves[-1] == best.move
    assert Board(lexicon=WORDS, moves=["8H DOG", given]) == board


def test_a_candidate_with_other_points_is_not_among_the_moves(board):
    move, points = board.best_move("S")
    assert Candidate(move, points + 1) not in board.legal_moves("S")


@pytest.mark.parametrize(("turn", "name"), [(PASS, "a pass"), (Exchange("V"), "an exchange")])
@pytest.mark.parametrize("call", ["play", "score", "format_move"])
def test_a_turn_that_places_no_tile_is_refused(board, turn, name, call):
    given = Alternative(turn, 0, 0)
    with pytest.raises(errors.IllegalMoveError, match=f"cannot play {name}: it places no tile"):
        getattr(board, call)(given)
    assert given not in board.legal_moves("SOVVWWU")
    assert len(board.moves) == 1


@pytest.mark.parametrize("given", [None, 7, SimpleNamespace(turn=7)])
def test_anything_else_is_of_the_wrong_type(board, given):
    with pytest.raises(errors.ArgumentTypeError, match="move must be"):
        board.play(given)
    assert given not in board.legal_moves("S")
