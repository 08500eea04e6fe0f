"""How well `win_chance` foretells games that it was not fitted on, beside MAGPIE's table."""

from pathlib import Path

import numpy
import pytest
from matplotlib.figure import Figure

from wordgames import scrabble

GAMES = 6000
FIRST_SEED = 1_000_000
TENTHS = 10
PLOT = Path("build/calibration.png")


def forecasts(words):
    """Return a row for each turn: our chance, the lead, the tiles unseen and the outcome."""
    equity, rows = scrabble.bot("equity"), []
    for seed in range(FIRST_SEED, FIRST_SEED + GAMES):
        game, turns = scrabble.Game(scrabble.STANDARD, ["a", "b"], words, seed=seed), []
        while not game.is_over:
            view = game.view()
            turns.append((view.player, view.position))
            game.play(equity(view))
        for name, position in turns:
            final = 2 * game.scores[name] - sum(game.scores.values())
            lead, outcome = position.scores[0] - position.scores[1], (numpy.sign(final) + 1) / 2
            rows.append((scrabble.win_chance(position), lead, len(position.unseen), outcome))
    return numpy.array(rows)


def from_table(folder, leads, unseen):
    """A line of the table is for a number of unseen tiles: its games, and half-wins by lead."""
    counts = numpy.loadtxt(folder / "data/strategy/winpct.csv")
    rows, widest = counts[unseen.astype(int) - 1], counts.shape[1] // 2 - 1
    columns = 1 + widest + leads.astype(int).clip(-widest, widest)
    return rows[numpy.arange(len(rows)), columns] / (2 * rows[:, 0])


def draw(said, won):
    figure = Figure(figsize=(4.5, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 100], [0, 100], color="lightgray")
    axes.plot(100 * said, 100 * won, "o")
    axes.set(xlabel="Win chance given, %", ylabel="Games won, %", title="Calibration, by tenths")
    PLOT.parent.mkdir(exist_ok=True)
    figure.savefig(PLOT)


@pytest.mark.benchmark(group="win chances on new games")
def test_win_chances(benchmark, request, enable):
    chances, leads, unseen, outcomes = benchmark.pedantic(forecasts, [enable], rounds=1).T
    tenths = (TENTHS * chances).astype(int).clip(max=TENTHS - 1)
    said, won = (numpy.bincount(tenths, x) / numpy.bincount(tenths) for x in (chances, outcomes))
    draw(said, won)
    brier = numpy.mean((chances - outcomes) ** 2)
    benchmark.extra_info.update(brier=round(brier, 4), worst_tenth=round(abs(said - won).max(), 4))
    if folder := request.config.getoption("magpie"):
        theirs = numpy.mean((from_table(folder, leads, unseen) - outcomes) ** 2)
        benchmark.extra_info["peer_brier"] = round(theirs, 4)
    # These bounds leave room above the 0.142 and 0.015 that docs/performance.md reports.
    assert brier < 0.15
    assert abs(said - won).max() < 0.03
