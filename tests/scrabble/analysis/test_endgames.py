import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scrabble.analysis import model
from tests.scrabble.analysis.test_analysis import game_after
from wordgames.scrabble import Game, Position, solve_endgame
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import solved_endgame


def rows(path):
    with path.open() as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def plays_to_its_spread(game, endgame):
    game, mover = game.copy(), game.to_move
    before = model.lead(game, mover)
    for turn in endgame.moves:
        game.play(turn)
    return game.is_over and model.lead(game, mover) - before == endgame.spread


@settings(max_examples=settings().max_examples // 2)
@given(model.late_games(0), st.integers(1, 4), st.integers(1, 2))
def test_the_solver_matches_minimax(game, lines, workers):
    known = {}
    gains = {turn: model.gain(game, turn, known) for turn in model.turns(game)}
    result = solve_endgame(game.view().position, lines=lines, workers=workers, table_megabytes=1)
    found = [result, *result.alternatives]
    assert [line.spread for line in found] == sorted(gains.values(), reverse=True)[:lines]
    assert len({line.moves[0] for line in found}) == len(found)
    assert all(line.exact and gains[line.moves[0]] == line.spread for line in found)
    assert all(plays_to_its_spread(game, line) for line in found)


@pytest.mark.parametrize("name", ["endgames", "hard_endgames"])
def test_reference_endgames(reference, enable, name):
    for cgp, spread, *rest in rows(reference(f"{name}.tsv")):
        if spread and (name == "endgames" or float(rest[0]) < 2):
            result = solve_endgame(Position.from_cgp(cgp, lexicon=enable), seconds=None)
            assert (result.spread, result.exact) == (int(spread), True)


def test_a_stuck_tile_is_played_around(reference, enable):
    for cgp, forced, _ in rows(reference("stuck_endgames.tsv"))[:5]:
        position = Position.from_cgp(cgp, lexicon=enable)
        result = solved_endgame(position, Budget(nodes=60_000), 1 << 20)
        assert result.spread >= int(forced)
        assert plays_to_its_spread(Game.from_position(position), result)


@pytest.mark.parametrize("seed", range(1, 6))
def test_out_of_time_a_line_is_still_played_to_the_end(seed):
    game = game_after(99, seed)
    result = solve_endgame(game.view().position, seconds=0, lines=2)
    assert all(plays_to_its_spread(game, line) for line in [result, *result.alternatives])
    assert result.spread >= result.alternatives[0].spread
