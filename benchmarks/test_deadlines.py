"""Time every call that takes `seconds`, with its largest inputs."""

import time
from itertools import count

import pytest

from wordgames import Lexicon, scrabble

SECONDS = 0.5
MOST_WORKERS, MOST_LINES, MOST_TURNS = 64, 100, 10_000


def position_with_two_blanks(words, bag_size):
    """A position of self-play, whose mover is given both blanks and so has thousands of plays."""
    seeds = count()
    while True:
        game = scrabble.Game(scrabble.STANDARD, ["a", "b"], words, seed=next(seeds))
        while not game.is_over and game.view().bag_size > bag_size:
            game.play(scrabble.bot()(game.view()))
        position = game.view().position
        hidden = sorted([*position.unseen, *position.racks[0]])
        if len(hidden) == 14 + bag_size and hidden.count("?") == 2:
            rack = ["?", "?", *hidden[::-2][:5]]
            return scrabble.Position(position.board, [rack, ""], scores=[400, 400])


def plays(position):
    return [move for move, _ in position.board.legal_moves(position.racks[0])[:MOST_TURNS]]


def review(position, **options):
    game = scrabble.Game.from_position(position, seed=1)
    game.play(scrabble.PASS)
    return list(scrabble.review(game.record(), position.board.lexicon, deep=True, **options))


def expert(position, **options):
    return scrabble.bot("expert", **options)(scrabble.Game.from_position(position, seed=1).view())


# Each case is a name, the size of the bag, the call, and its options. "all" stands for every play.
CASES = [
    ("endgame, lines", 0, scrabble.solve_endgame, {"lines": MOST_LINES}),
    ("endgame, workers", 0, scrabble.solve_endgame, {"lines": 5, "workers": MOST_WORKERS}),
    ("pre-endgame", 6, scrabble.solve_preendgame, {}),
    ("pre-endgame, candidates", 6, scrabble.solve_preendgame, {"candidates": "all"}),
    ("pre-endgame, worst case", 2, scrabble.solve_preendgame, {"worst_case": True}),
    ("pre-endgame, workers", 2, scrabble.solve_preendgame, {"workers": MOST_WORKERS}),
    ("simulation, candidates", 40, scrabble.simulate, {"candidates": MOST_TURNS}),
    ("simulation, included", 40, scrabble.simulate, {"include": "all"}),
    ("simulation, to the end", 10, scrabble.simulate, {"goal": "win", "candidates": MOST_TURNS}),
    ("simulation, workers", 40, scrabble.simulate, {"workers": MOST_WORKERS}),
    *[(f"analyze, top, bag {n}", n, scrabble.analyze, {"top": MOST_LINES}) for n in (0, 2, 10)],
    *[(f"analyze, included, bag {n}", n, scrabble.analyze, {"include": "all"}) for n in (0, 2, 40)],
    *[(f"review, bag {n}", n, review, {"candidates": MOST_LINES}) for n in (0, 2, 10)],
    *[(f"expert, bag {n}", n, expert, {"workers": MOST_WORKERS}) for n in (0, 2, 10)],
]


@pytest.mark.parametrize(("name", "bag_size", "call", "options"), CASES, ids=[x[0] for x in CASES])
def test_deadline(capsys, name, bag_size, call, options):
    position = position_with_two_blanks(Lexicon.default(), bag_size)
    options = {key: plays(position) if value == "all" else value for key, value in options.items()}
    start = time.perf_counter()
    result = call(position, seconds=SECONDS, **options)
    taken = time.perf_counter() - start
    with capsys.disabled():
        print(f" {name}: {taken:.2f} s for {SECONDS} s, with {len(plays(position))} plays")
    assert result
