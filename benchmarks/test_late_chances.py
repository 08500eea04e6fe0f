"""How far the win chances of each call are from proved or long-run ones, late in the game.

The positions are those of late_references.py. Errors are in percentage points.
"""

import time
from statistics import fmean

import pytest

from benchmarks.late_references import references
from wordgames.scrabble import analyze, simulate

# This is the number of positions for each number of tiles in the bag.
POSITIONS = {1: 60} | dict.fromkeys(range(2, 8), 16)
CALLS = {
    "simulate": lambda position, turns: simulate(position, include=turns, seed=1),
    "simulate for 0.2 s": lambda position, turns: simulate(
        position, include=turns, seconds=0.2, seed=1
    ),
    "analyze": lambda position, turns: analyze(position, include=turns, seed=1).alternatives,
    "analyze for 0 s": lambda position, turns: (
        analyze(position, include=turns, seconds=0).alternatives
    ),
}


def errors_of(call, rows):
    """Return how much too high the chance of each reference turn is, in percentage points."""
    errors = []
    for position, chances in rows:
        moves = {position.board.parse_move(text): chance for text, chance in chances.items()}
        judged = {each.turn: each.win_chance for each in call(position, list(moves))}
        errors += [100 * (judged[move] - chance) for move, chance in moves.items()]
    return errors


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("bag_size", POSITIONS)
def test_late_chances(benchmark, bag_size, name):
    benchmark.group = f"win chances with {bag_size} in the bag"
    rows = [row for row in references(bag_size, POSITIONS[bag_size]) if row[1]]
    began = time.process_time()
    errors = benchmark.pedantic(errors_of, [CALLS[name], rows], rounds=1)
    mean_error = fmean(map(abs, errors))
    benchmark.extra_info.update(
        turns=len(errors),
        mean_error=round(mean_error, 1),
        bias=round(fmean(errors), 1),
        over_25=sum(abs(error) > 25 for error in errors),
        cpu_seconds_each=round((time.process_time() - began) / len(rows), 2),
    )
    if (bag_size, name) == (1, "simulate"):
        assert mean_error < 5
