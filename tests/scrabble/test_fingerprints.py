"""Checksums of seeded results, which a refactoring or a speed-up must leave as they are."""

import math
import os
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from wordgames import Lexicon, scrabble
from wordgames._core.scrabble import CODE_PATH, Solver, TranspositionTable
from wordgames.scrabble import PASS, STANDARD, SUPER, Exchange, Game
from wordgames.scrabble._analysis.endgame import endgame_world

TWELVE = scrabble.TWELVE.replace(exchanges_stall=True)  # as when the checksums were taken
FIXTURES = Path(__file__).parent.parent / "fixtures"
WORDS = Lexicon((FIXTURES / "fingerprint-words.txt").read_text().split())


def fingerprint(results):
    return zlib.crc32(str(results).encode())


def text_of(turn):
    return repr(turn) if isinstance(turn, Exchange) else str(turn)


def views(rules, seed):
    """What the mover sees at each turn of a game of equity against equity."""
    game = Game(rules, ["a", "b"], WORDS, seed=seed)
    # SUPER had the standard values when the checksums were taken.
    player = scrabble.bot("equity", leaves=scrabble.Leaves.default() if rules == SUPER else None)
    while not game.is_over:
        yield game.view()
        game.play(player(game.view()))


@pytest.mark.parametrize(
    ("rules", "expected"), [(STANDARD, 1101115886), (TWELVE, 2853166499), (SUPER, 893028891)]
)
def test_moves_and_their_scores(rules, expected):
    results = []
    for seed in range(3):
        for view in views(rules, seed):
            moves = view.board.legal_moves(view.rack)
            best = [(str(move), points) for move, points in moves.top(3)]
            results.append((len(moves), sum(points for _, points in moves), best))
    assert fingerprint(results) == expected


@pytest.mark.parametrize(("rules", "expected"), [(STANDARD, 2655537262), (TWELVE, 2240209910)])
def test_equities(rules, expected):
    results = [
        (text_of(evaluation.turn), evaluation.equity)
        for seed in range(3)
        for view in views(rules, seed)
        for evaluation in scrabble.evaluate(view.position, candidates=5)
    ]
    assert fingerprint(results) == expected


@pytest.mark.parametrize(
    ("rules", "expected"), [(STANDARD, (31832, 34360)), (TWELVE, (26203, 25172))]
)
def test_the_totals_of_selfplay(rules, expected):
    report = scrabble.selfplay(rules, WORDS, ["equity", "greedy"], games=100, seed=1)
    assert report.total_scores == expected


def test_simulation_means():
    results = [
        (text_of(estimate.turn), estimate.spread, estimate.iterations)
        for view in list(views(STANDARD, 1))[::4]
        for estimate in scrabble.simulate(
            view.position, goal="spread", candidates=5, iterations=300, seed=1
        )
    ]
    assert fingerprint(results) == 642814348


def test_the_networks_chances():
    model = scrabble.WinModel.from_file(FIXTURES / "wins-2.csv")
    chances = [scrabble.win_chance(x.position, win_model=model) for x in views(STANDARD, 1)]
    bots = [scrabble.bot("positional", win_model=model), "equity"]
    report = scrabble.selfplay(STANDARD, WORDS, bots, games=30, seed=1)
    assert (fingerprint(chances), report.total_scores) == (132552808, (10359, 9791))


def test_a_model_of_the_first_format_gives_the_chances_that_its_release_gave():
    model = scrabble.WinModel.from_file(FIXTURES / "wins-1.csv")
    chances = [scrabble.win_chance(x.position, win_model=model) for x in views(STANDARD, 1)]
    assert fingerprint(chances) == 443328184


@pytest.mark.parametrize(("seed", "spread", "nodes"), [(3, 10, 2208), (4, 40, 22880)])
def test_an_endgames_nodes(seed, spread, nodes):
    position = next(view.position for view in views(STANDARD, seed) if not view.bag_size)
    world = endgame_world(position)
    solver = Solver(world.rulebook, TranspositionTable(1 << 20), shares_table=False)
    result = solver.solve(world, excluded=[], nodes=10**9, seconds=math.inf, wants_proof=True)
    assert (result.spread, result.nodes) == (spread, nodes)


@pytest.mark.parametrize(
    ("rules", "expected"), [(STANDARD, 1802976019), (TWELVE, 3988130499), (SUPER, 652105293)]
)
def test_move_counts_on_enable(enable, rules, expected):
    counts = []
    for seed in range(5):
        game = Game(rules, ["a", "b"], enable, seed=seed)
        while not game.is_over:
            view = game.view()
            counts.append(len(view.board.legal_moves(view.rack)))
            game.play(view.board.best_move(view.rack) or PASS)
    assert fingerprint(counts) == expected


@pytest.mark.slow
@pytest.mark.skipif(CODE_PATH == "portable", reason="the portable path is the one in use")
def test_the_portable_path_has_the_same_fingerprints():
    code = (
        "import sys, pytest; from wordgames._core.scrabble import CODE_PATH;"
        "assert CODE_PATH == 'portable'; sys.exit(pytest.main(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", code, "-q", "-p", "no:cacheprovider", __file__]
    environment = os.environ | {"WORDGAMES_PORTABLE": "1"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
