"""What a user's own bot, callback or arrays keep of the core's speed. The peer is plain self-play,
so `peer_over_ours` is that share."""

import subprocess
import sys
from collections import deque

import pytest

from benchmarks.race import race
from wordgames import scrabble
from wordgames.scrabble import PASS, STANDARD

GAMES = 400


def highest(view):
    return view.board.best_move(view.rack) or PASS


def through_arrays(view):
    if not (moves := view.board.legal_moves(view.rack)):
        return PASS
    worth = moves.arrays().points + scrabble.Leaves.default().values_of(moves)
    return moves[int(worth.argmax())]


def selfplay(words, first="equity", **options):
    return lambda: scrabble.selfplay(
        STANDARD, words, [first, "equity"], games=GAMES, seed=1, **options
    )


@pytest.mark.parametrize("player", [highest, through_arrays])
def test_a_bot(benchmark, words, player):
    benchmark.group = f"{player.__name__} against equity"
    report = race(benchmark, selfplay(words, player), selfplay(words), rounds=5)
    # A bot that passed or chose at random would score far less than its opponent.
    assert report.total_scores[0] > 0.75 * report.total_scores[1]


@pytest.mark.parametrize("player", [highest, through_arrays])
def test_a_bot_on_threads(benchmark, words, player):
    """The peer is one thread. A bot that is written in Python gains only without the GIL."""
    benchmark.group = f"{player.__name__} on two threads"
    benchmark.extra_info["has_gil"] = getattr(sys, "_is_gil_enabled", lambda: True)()
    one_thread = selfplay(words, player)
    assert race(benchmark, selfplay(words, player, workers=2), one_thread, rounds=7) == one_thread()


@pytest.mark.benchmark(group="the positional bot against itself")
def test_positional(benchmark, words):
    def ours():
        return scrabble.selfplay(STANDARD, words, ["positional"] * 2, games=GAMES, seed=1)

    assert min(race(benchmark, ours, selfplay(words), rounds=5).mean_scores) > 300


@pytest.mark.benchmark(group="a simulation with a trivial function as its win model")
def test_win_function(benchmark, words):
    game, positions = scrabble.Game(STANDARD, ["a", "b"], words, seed=1), []
    while game.view().bag_size > 20:
        positions.append(game.view().position)
        game.play(scrabble.bot()(game.view()))

    def by_lead(last):
        return (0.5 + (last.scores[:, 0] - last.scores[:, 1]) / 400).clip(0, 1)

    def run(win_model):
        # For this goal, the model does not change which rollouts are played.
        options = {"goal": "spread", "iterations": 2000, "seed": 1, "win_model": win_model}
        return lambda: [scrabble.simulate(each, **options)[0].spread for each in positions]

    assert race(benchmark, run(by_lead), run(None), rounds=5) == run(None)()


@pytest.mark.benchmark(group="an on_game that does nothing")
def test_on_game(benchmark, words):
    ours = selfplay(words, on_game=lambda record: None)
    assert race(benchmark, ours, selfplay(words), rounds=7) == selfplay(words)()


@pytest.mark.benchmark(group="positions as arrays")
def test_arrays(benchmark, words):
    def ours():
        return deque(scrabble.selfplay_arrays(STANDARD, words, games=GAMES, seed=1), 1)[0]

    assert race(benchmark, ours, selfplay(words), rounds=7).game[-1] == GAMES - 1


@pytest.mark.benchmark(group="the command with --jsonl, beside the command without")
def test_jsonl(benchmark, words, dictionary_path, tmp_path):
    command = [sys.executable, "-m", "wordgames", "scrabble", "selfplay", "--games", "5000"]
    command += ["--words", dictionary_path]

    def run(*options):
        return lambda: subprocess.run([*command, *options], capture_output=True, check=True)

    race(benchmark, run("--jsonl", tmp_path / "games.jsonl"), run(), rounds=3)
    assert len((tmp_path / "games.jsonl").read_text().splitlines()) == 3 * 5000


@pytest.mark.benchmark(group="an object for every move; the peer only lists them")
def test_candidates(benchmark, words):
    board = scrabble.Board(lexicon=words)

    def listed():
        return board.legal_moves("AEINRST")

    benchmark.extra_info["moves"] = len(listed())
    candidates = race(benchmark, lambda: list(listed()), listed, rounds=101)
    scores = [board.score(candidate.move).total for candidate in candidates]
    assert scores == listed().arrays().points.tolist()
