"""A simulation with a user's own candidates, and with a function as its win model."""

from collections import Counter

import numpy as np
import pytest

from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.arena.test_arrays import counted
from wordgames import errors, scrabble
from wordgames.scrabble import PASS, STANDARD, Exchange, simulate

POSITION = game_after(6).view().position


def by_lead(positions):
    return 0.5 + 0.5 * np.tanh((positions.scores[:, 0] - positions.scores[:, 1]) / 100)


def test_a_list_of_candidates_means_those_and_no_others():
    best, second = (each.turn for each in scrabble.evaluate(POSITION, candidates=2))
    swap = Exchange(POSITION.racks[0][0])
    for goal in "spread", "win":
        turns = (turn for turn in [str(second), "pass", swap, second])
        found = simulate(POSITION, candidates=turns, goal=goal, iterations=100, seed=1)
        assert Counter(each.turn for each in found) == Counter([second, PASS, swap])
    options = {"iterations": 300, "seed": 1}
    assert simulate(POSITION, candidates=[best, second], **options) == simulate(
        POSITION, candidates=2, **options
    )
    found = simulate(POSITION, candidates=[best], include=[best, PASS], **options)
    assert [each.turn for each in found] == [best, PASS]


@pytest.mark.parametrize(
    ("candidates", "error"),
    [
        ([], errors.ArgumentError),
        ("pass", errors.ArgumentTypeError),
        (["1A ZZZ"], errors.IllegalMoveError),
        (iter(lambda: PASS, None), errors.LimitError),
    ],
)
def test_wrong_candidates(candidates, error):
    with pytest.raises(error):
        simulate(POSITION, candidates=candidates)


def test_the_function_sees_the_position_after_the_candidate():
    [best], seen = scrabble.evaluate(POSITION, candidates=1), []

    def model(positions):
        seen.append(positions)
        return np.full(len(positions.board), 0.25)

    [found] = simulate(POSITION, candidates=1, plies=0, iterations=20, seed=1, win_model=model)
    assert found.win_chance == 0.75  # The opponent is to move.
    board = POSITION.board
    board.play(best.turn)
    used = ["?" if tile.blank else tile.letter for tile in best.turn]
    unplayed = Counter([*POSITION.unseen, *POSITION.racks[0]]) - Counter(used)
    rows = [scrabble.RolloutArrays(*row) for batch in seen for row in zip(*batch, strict=True)]
    assert len(rows) == found.iterations
    assert len({row.rack.tobytes() for row in rows}) > 1
    for row in rows:
        assert np.array_equal(row.board, np.asarray(board))
        assert row.scores.tolist() == [POSITION.scores[1], POSITION.scores[0] + best.points]
        assert (row.rack.sum(), row.bag_size) == (7, POSITION.bag_size - len(best.turn))
        assert (row.rack + row.unseen).tolist() == counted(unplayed, STANDARD)


@pytest.mark.parametrize("plies", [1, 2, 3])
def test_each_chance_goes_to_its_own_candidate_and_player(plies):
    def model(positions):
        on_board = np.count_nonzero(positions.board, axis=(1, 2))
        assert (on_board + positions.rack.sum(1) + positions.unseen.sum(1) == 100).all()
        return by_lead(positions)[:, None]

    options = {"goal": "win", "plies": plies, "iterations": 600, "seed": 1, "win_model": model}
    found = simulate(POSITION, candidates=3, include=[PASS], **options)
    assert found == simulate(POSITION, candidates=3, include=[PASS], workers=2, **options)
    [passing] = [each for each in found if each.turn == PASS]
    assert passing.win_chance == min(each.win_chance for each in found)


def test_the_function_is_not_asked_about_a_finished_game():
    position = game_after(99).view().position
    options = {"goal": "win", "iterations": 30, "seed": 1}
    found = simulate(position, win_model=lambda positions: 1 / 0, **options)
    assert found[0].win_chance == simulate(position, **options)[0].win_chance


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda positions: 0.5, "a chance for each of its 20 positions"),
        (lambda positions: "even", "must return numbers"),
        (lambda positions: positions.scores[:, 0], "from 0 to 1"),
        (lambda positions: by_lead(positions) * np.nan, "not nan"),
    ],
)
def test_a_wrong_result_is_explained(model, cause):
    with pytest.raises(errors.ArgumentError, match=cause):
        simulate(POSITION, win_model=model, seed=1)
