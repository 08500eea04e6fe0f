import csv
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scrabble.analysis import model
from tests.scrabble.analysis.test_analysis import game_after
from wordgames import Lexicon
from wordgames.scrabble import PASS, STANDARD, Board, Game, Position, TileSet, bot, solve_endgame
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.endgame import best_lines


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


@pytest.fixture(scope="module")
def without_q():
    return Lexicon(word for word in Lexicon.default(vocabulary="common") if "q" not in word)


def two_tiles_against_one(board, ours, theirs):
    """An endgame on this board, in which the racks have all the other tiles."""
    counts = Counter(["?" if tile.blank else tile.letter for tile in board] + ours + theirs)
    letters = {x: (counts[x], STANDARD.tiles.points(x)) for x in STANDARD.tiles.letters}
    rules = STANDARD.replace(tiles=TileSet(letters, blanks=counts["?"]), scoreless_turns=2)
    return Position(Board(rules, lexicon=board.lexicon, moves=board.moves), [ours, theirs])


def spreads_against_a_q(board, ours):
    """The spread of each first play, if the opponent's Q can never be played."""
    spreads, out = [], 2 * STANDARD.tiles.points("Q")
    for move, points in board.legal_moves(ours):
        kept = list(ours)
        for tile in move.placements:
            kept.remove("?" if tile.blank else tile.letter)
        if not kept:
            spreads.append(points + out)
            continue
        board.play(move)
        stalled = STANDARD.tiles.points("Q") - STANDARD.tiles.points(kept[0])
        spreads.append(points + max([stalled, *(x + out for _, x in board.legal_moves(kept))]))
        board.undo()
    return spreads


@pytest.mark.parametrize("seed", range(8))
def test_a_play_that_keeps_one_tile_is_never_pruned_wrongly(without_q, seed):
    rng, game = random.Random(seed), Game(STANDARD, ["a", "b"], without_q, seed=seed)
    for _ in range(16):
        game.play(bot()(game.view()))
    board = game.board
    for tiles in ["AEOS?", *["AEIOSTRDYHMZX"] * 5]:
        ours = [rng.choice(tiles), rng.choice("AEOSTDYX")]
        position = two_tiles_against_one(board, ours, ["Q"])
        passing = STANDARD.tiles.points("Q") - sum(map(STANDARD.tiles.points, ours))
        spreads = sorted([*spreads_against_a_q(board, ours), passing], reverse=True)
        result = solve_endgame(position, seconds=None, lines=10, table_megabytes=1)
        assert [line.spread for line in (result, *result.alternatives)] == spreads[:10]


def test_a_pass_that_is_not_best_has_its_own_spread():
    """If the opponent passed too, the mover would play after all."""
    tiles = TileSet({"A": (3, 0), "B": (3, 1), "C": (2, 0)})
    rules = STANDARD.replace(
        board=[". .", ". ."], home="A1", tiles=tiles, rack_size=3, bonus=0, scoreless_turns=4
    )
    board = Board(rules, lexicon=Lexicon(["aa", "ab", "ba", "bb"]), moves=["1A BB"])
    result = solve_endgame(Position(board, ["AAB", "ACC"], scoreless_turns=1), lines=3)
    assert [line.spread for line in (result, *result.alternatives)] == [4, 4, 2]
    assert result.alternatives[1].moves[0] == PASS


@pytest.mark.parametrize("name", ["endgames", "hard_endgames"])
def test_reference_endgames(reference, enable, name):
    for cgp, spread, *rest in rows(reference(f"{name}.tsv")):
        if spread and (name == "endgames" or float(rest[0]) < 2):
            result = solve_endgame(Position.from_cgp(cgp, lexicon=enable), seconds=None)
            assert (result.spread, result.exact) == (int(spread), True)


def test_a_stuck_tile_is_played_around(reference, enable):
    for cgp, forced, _ in rows(reference("stuck_endgames.tsv"))[:5]:
        position = Position.from_cgp(cgp, lexicon=enable)
        [result] = best_lines(position, Budget(nodes=60_000), 1 << 20)
        assert result.spread >= int(forced)
        assert plays_to_its_spread(Game.from_position(position), result)


@pytest.mark.parametrize("seed", range(1, 6))
def test_out_of_time_a_line_is_still_played_to_the_end(seed):
    game = game_after(99, seed)
    result = solve_endgame(game.view().position, seconds=0, lines=2)
    assert all(plays_to_its_spread(game, line) for line in [result, *result.alternatives])
    assert result.spread >= result.alternatives[0].spread
