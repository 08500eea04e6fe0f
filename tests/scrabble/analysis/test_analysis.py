import copy

import pytest

from wordgames import Lexicon, errors, scrabble
from wordgames.scrabble import STANDARD, Game, Position, bot, simulate, solve_endgame


def game_after(turns, seed=1):
    """A game of self-play, after some turns or once the bag is empty."""
    game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=seed, keep_order=True)
    while len(game.events) < turns and game.view().bag_size:
        game.play(bot()(game.view()))
    return game


def lead(game, name):
    return 2 * game.scores[name] - sum(game.scores.values())


def test_what_is_no_endgame():
    with pytest.raises(errors.PositionError, match="the bag still holds 86 tiles"):
        solve_endgame(game_after(0).view().position)
    board = game_after(99).board
    with pytest.raises(errors.PositionError, match="whole rack"):
        solve_endgame(Position(board, ["", ""]))
    with pytest.raises(errors.PositionError, match="two players, not 3"):
        simulate(Position(board, ["", "", ""]))


def test_simulation_keeps_its_budget_and_drops_losers():
    position = game_after(4).view().position
    estimates = simulate(position, candidates=40, iterations=3000, seed=1)
    assert estimates == simulate(position, candidates=40, iterations=3000, seed=1)
    assert {e.turn for e in estimates} == {
        e.turn for e in scrabble.evaluate(position, candidates=40)
    }
    assert sum(estimate.iterations for estimate in estimates) < 3000 + 40
    assert estimates[-1].dropped
    assert estimates[-1].iterations < estimates[0].iterations
    assert estimates[0].spread == max(e.spread for e in estimates if not e.dropped)
    assert all(0 < estimate.spread_error < 15 for estimate in estimates)
    assert {estimate.iterations for estimate in simulate(position, seconds=0)} == {2}


def test_simulation_with_nothing_hidden_matches_a_real_game():
    game = game_after(99)
    for estimate in simulate(game.view().position, goal="spread", plies=30, iterations=20):
        played = copy.copy(game)
        played.play(estimate.turn)
        while not played.is_over:
            played.play(bot()(played.view()))
        gain = lead(played, game.to_move) - lead(game, game.to_move)
        assert (estimate.spread, estimate.spread_error) == (gain, 0)
        final = lead(played, game.to_move)
        assert estimate.win_chance == (final > 0) + (final == 0) / 2


def test_an_included_turn_is_tried_among_very_many():
    position = Position(scrabble.Board(lexicon=Lexicon.default()), ["DOGSAT?", ""])
    estimates = simulate(position, candidates=150, seconds=0.4, include=["pass"], seed=1)
    [passed] = [each for each in estimates if each.turn == scrabble.PASS]
    assert passed.iterations > 0


def test_a_rack_is_not_filled_with_the_opponents_tiles():
    board = scrabble.Board(lexicon=Lexicon.default())
    unknown, without = (scrabble.win_chance(Position(board, ["", x])) for x in ("", "??SSSSZ"))
    assert without < unknown
