"""Time every call that takes `seconds`, with its largest inputs.

Each must end within twice the time that it was asked for, plus one second.
"""

import time
from functools import cache
from random import Random

import pytest

from wordgames import Lexicon, scrabble

SECONDS = 0.2
MOST_WORKERS, MOST_LINES, MOST_TURNS = 64, 100, 10_000


@cache
def position_with_two_blanks(rack_size, bag_size):
    """A position whose mover is given both blanks, and so has thousands of plays."""
    rules = scrabble.STANDARD.replace(rack_size=rack_size)
    for seed in range(1000):
        game = scrabble.Game(rules, ["a", "b"], Lexicon.default(), seed=seed)
        while not game.is_over and (view := game.view()).bag_size > bag_size:
            game.play(view.board.best_move(view.rack.replace("?", "")) or scrabble.PASS)
        letters = [tile for tile in [*view.position.unseen, *view.rack] if tile != "?"]
        if game.is_over or len(letters) + 2 != 2 * rack_size + bag_size:
            continue
        # Of a few ways to fill the rack, the one with the most plays is taken.
        racks = [["?", "?", *Random(n).sample(letters, rack_size - 2)] for n in range(20)]
        rack = max(racks, key=lambda rack: len(view.board.legal_moves(rack)))
        return scrabble.Position(view.board, [rack, ""], scores=[400, 400])
    raise AssertionError("no game reached such a position")


def review(position, **options):
    game = scrabble.Game.from_position(position, seed=1)
    game.play(scrabble.PASS)
    return list(scrabble.review(game.record(), position.board.lexicon, **options))


def expert(position, **options):
    return scrabble.bot("expert", **options)(scrabble.Game.from_position(position, seed=1).view())


# Each case is a name, the size of the bag, the call, and its options. "moves" stands for as many
# plays as may be named, and "texts" for the same plays as text.
BAGS = 0, 2, 10, 40
CASES = [
    ("endgame, lines", 0, scrabble.solve_endgame, {"lines": MOST_LINES}),
    ("endgame, workers", 0, scrabble.solve_endgame, {"lines": 5, "workers": MOST_WORKERS}),
    ("pre-endgame", 6, scrabble.solve_preendgame, {}),
    ("pre-endgame, candidates", 6, scrabble.solve_preendgame, {"candidates": "moves"}),
    ("pre-endgame, worst case", 2, scrabble.solve_preendgame, {"worst_case": True}),
    ("pre-endgame, workers", 2, scrabble.solve_preendgame, {"workers": MOST_WORKERS}),
    ("simulation, candidates", 40, scrabble.simulate, {"candidates": MOST_TURNS}),
    ("simulation, included", 40, scrabble.simulate, {"include": "moves"}),
    ("simulation, to the end", 10, scrabble.simulate, {"candidates": MOST_TURNS}),
    ("simulation, searched", 5, scrabble.simulate, {"candidates": MOST_TURNS}),
    ("simulation, searched by workers", 2, scrabble.simulate, {"workers": MOST_WORKERS}),
    ("simulation, plies", 40, scrabble.simulate, {"candidates": MOST_TURNS, "plies": 100}),
    ("simulation, workers", 40, scrabble.simulate, {"workers": MOST_WORKERS}),
    ("analyze, equity", 40, scrabble.analyze, {"include": "moves", "seconds": 0}),
    *[(f"analyze, top, bag {n}", n, scrabble.analyze, {"top": MOST_LINES}) for n in BAGS],
    *[(f"analyze, included, bag {n}", n, scrabble.analyze, {"include": "moves"}) for n in BAGS],
    *[(f"analyze, texts, bag {n}", n, scrabble.analyze, {"include": "texts"}) for n in BAGS],
    *[(f"review, bag {n}", n, review, {"top": MOST_LINES}) for n in BAGS],
    *[(f"review, included, bag {n}", n, review, {"include": "moves"}) for n in BAGS],
    *[(f"expert, bag {n}", n, expert, {"workers": MOST_WORKERS}) for n in BAGS],
]


@pytest.mark.parametrize("rack_size", [7, 12])
@pytest.mark.parametrize(("name", "bag_size", "call", "options"), CASES, ids=[x[0] for x in CASES])
def test_deadline(capsys, name, bag_size, call, options, rack_size):
    position = position_with_two_blanks(rack_size, bag_size)
    board = position.board
    legal = board.legal_moves(position.racks[0])
    options = {"seconds": SECONDS} | options
    for key, value in options.items():
        if value in ("moves", "texts"):
            moves = [move for move, _ in legal[:MOST_TURNS]]
            options[key] = moves if value == "moves" else list(map(board.format_move, moves))
    scrabble.win_chance(position)  # This loads the built-in leave values and the win model.
    start, cpu_start = time.perf_counter(), time.process_time()
    result = call(position, **options)
    taken, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    with capsys.disabled():
        print(f" {name}, {len(legal):,} plays: {taken:.2f} s ({cpu:.2f} s of processor time)")
    assert result
    assert taken <= 2 * options["seconds"] + 1
