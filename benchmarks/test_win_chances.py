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
    """Return a row for each turn: our chance, what the table is asked, and the outcome.

    Both sides see the turn of most equity. As MAGPIE does, we look its table up after that turn,
    for the opponent, with the value of the leave added to the lead. If the turn ends the game, then
    no tile counts as unseen, and the table is given the result.
    """
    rows = []
    for seed in range(FIRST_SEED, FIRST_SEED + GAMES):
        game, turns = scrabble.Game(scrabble.STANDARD, ["a", "b"], words, seed=seed), []
        while not game.is_over:
            name, position = game.to_move, game.view().position
            [best] = scrabble.evaluate(position, candidates=1)
            game.play(best.turn)
            lead = position.scores[0] - position.scores[1]
            lead += best.equity if position.bag_size else best.points
            unseen = 0 if game.is_over else len(game.view().position.unseen)
            turns.append((name, scrabble.win_chance(position), round(lead), unseen))
        for name, *figures in turns:
            final = 2 * game.scores[name] - sum(game.scores.values())
            rows.append((*figures, (numpy.sign(final) + 1) / 2))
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
        table = numpy.where(unseen, 1 - from_table(folder, -leads, unseen), outcomes)
        theirs = numpy.mean((table - outcomes) ** 2)
        benchmark.extra_info["peer_brier"] = round(theirs, 4)
    # These bounds leave room above the 0.140 and 0.019 that docs/performance.md reports.
    assert brier < 0.15
    assert abs(said - won).max() < 0.03
