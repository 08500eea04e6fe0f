"""The arrays answer to the objects."""

import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors, scrabble, testing
from wordgames.scrabble import STANDARD, TWELVE, Leaves


def numbered(tiles, rules):
    numbers = [(rules.tiles.letters.index(x) + 1) * (-1 if blank else 1) for _, x, blank in tiles]
    return numbers + [0] * (rules.rack_size - len(numbers))


def counted(tiles, rules):
    return [Counter(tiles)[kind] for kind in [*rules.tiles.letters, "?"]]


def kept(rack, move):
    return list((Counter(rack) - Counter("?" if blank else x for _, x, blank in move)).elements())


@given(testing.lexicons(min_size=8), st.data())
def test_moves_as_arrays(words, data):
    board = data.draw(testing.boards(lexicon=words))
    rules, rack = board.rules, data.draw(testing.racks(board, min_size=3))
    moves, leaves = board.legal_moves(rack), Leaves.default(rules)
    arrays, values = moves.arrays(), leaves.values_of(moves)
    assert {len(column) for column in [*arrays, values]} == {len(moves)}
    for index, (move, points) in enumerate(moves):
        first, last = move.placements[0].square, move.placements[-1].square
        assert [column[index].tolist() for column in arrays] == [
            points,
            *first,
            first.row == last.row,
            numbered(move, rules),
            counted(kept(rack, move), rules),
        ]
        assert sorted(moves.leave(index)) == sorted(kept(rack, move))
        assert values[index] == pytest.approx(leaves.value(moves.leave(index)))
    grid = np.asarray(board)
    assert (grid.shape, np.count_nonzero(grid)) == ((rules.rows, rules.columns), len(list(board)))
    assert all(grid[tile.square] == numbered([tile], rules)[0] for tile in board)


@given(testing.lexicons(min_size=8), st.data())
def test_the_boards_after_moves(words, data):
    board = data.draw(testing.boards(lexicon=words))
    moves = board.legal_moves(data.draw(testing.racks(board, min_size=3)))
    places = st.integers(-len(moves), len(moves) - 1) if moves else st.nothing()
    indices = data.draw(st.lists(places, max_size=5 if moves else 0))
    boards = moves.boards(np.array(indices, int))
    assert boards.shape == (len(indices), board.rules.rows, board.rules.columns)
    for index, after in zip(indices, boards, strict=True):
        played = board.copy()
        played.play(moves[index].move)
        assert np.array_equal(after, np.asarray(played))


def test_boards_are_for_the_board_as_it_was_and_refuse_a_wrong_index():
    board = scrabble.Board(lexicon=Lexicon(["at", "cat"]))
    moves = board.legal_moves("ACT")
    board.play("8H CAT")
    assert np.count_nonzero(moves.boards(), axis=(1, 2)).tolist() == [len(x.move) for x in moves]
    with pytest.raises(errors.OutOfRangeError, match="10 legal moves"):
        moves.boards([10])
    with pytest.raises(errors.ArgumentTypeError, match="whole number"):
        moves.boards(moves.arrays().points > 5)
    with pytest.raises(errors.LimitError):
        moves.boards(itertools.repeat(0))


@pytest.mark.parametrize("rules", [STANDARD, TWELVE])
def test_the_positions_of_selfplay(rules):
    words, records = Lexicon.default(vocabulary="basic"), []
    scrabble.selfplay(rules, words, games=5, seed=1, on_game=records.append)
    batches = list(scrabble.selfplay_arrays(rules, words, games=5, seed=1, batch_games=2))
    assert [set(batch.game.tolist()) for batch in batches] == [{0, 1}, {2, 3}, {4}]
    rows = (scrabble.PositionArrays(*row) for batch in batches for row in zip(*batch, strict=True))
    for record in records:
        for index, event in enumerate(record.events):
            if event.kind not in (kinds := ["pass", "exchange", "play"]):
                continue
            row, position = next(rows), record.position(index)
            lead = record.scores[event.seat] - record.scores[1 - event.seat]
            assert np.array_equal(row.board, np.asarray(position.board))
            assert row.rack.tolist() == counted(event.rack, rules)
            assert row.unseen.tolist() == counted(position.unseen, rules)
            assert (tuple(row.scores), row.bag_size) == (position.scores, position.bag_size)
            assert (kinds[row.kind], row.points) == (event.kind, event.points)
            assert row.tiles.tolist() == numbered(event.move or (), rules)
            left = Counter(kept(event.rack, event.move or ())) - Counter(event.tiles)
            assert row.leave.tolist() == counted(left, rules)
            assert (row.final_spread, row.outcome) == (lead, (np.sign(lead) + 1) / 2)
    assert next(rows, None) is None


@given(st.data(), st.integers(1, 2))
def test_a_batch_of_best_moves(data, workers):
    words = data.draw(testing.lexicons(min_size=8))
    positions = data.draw(st.lists(testing.positions(lexicon=words), max_size=3))
    expected = [position.board.best_move(position.racks[0]) for position in positions]
    assert scrabble.best_moves(positions, workers=workers) == expected
