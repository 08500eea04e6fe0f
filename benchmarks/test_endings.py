"""Endgames and pre-endgames on ENABLE: those of the reference data, and some from self-play."""

import csv

import pytest

from benchmarks.race import race
from wordgames.scrabble import (
    STANDARD,
    Game,
    Position,
    analyze,
    bot,
    solve_endgame,
    solve_preendgame,
)

# The solver was not tuned on the games with these seeds.
UNSEEN_SEEDS = range(30_000, 30_300)


@pytest.fixture(scope="module")
def rows(reference, enable):
    def read(name):
        with reference(f"{name}.tsv").open() as file:
            table = list(csv.DictReader(file, delimiter="\t"))
        return [(Position.from_cgp(row["cgp"], lexicon=enable), row) for row in table]

    return read


@pytest.mark.benchmark(group="the hard endgames whose spread is known")
def test_known_spreads(benchmark, rows):
    known = [
        (position, int(row["spread"])) for position, row in rows("hard_endgames") if row["spread"]
    ]

    def solve():
        return [solve_endgame(position, seconds=None).spread for position, _ in known]

    assert benchmark.pedantic(solve, rounds=1) == [spread for _, spread in known]


@pytest.mark.benchmark(group="all the hard endgames, 10 s each")
def test_share_proved(benchmark, rows):
    results = benchmark.pedantic(
        lambda: [solve_endgame(x) for x, _ in rows("hard_endgames")], rounds=1
    )
    benchmark.extra_info["proved"] = f"{sum(result.exact for result in results)}/{len(results)}"
    proved_and_known = [
        (result.spread, int(row["spread"]))
        for result, (_, row) in zip(results, rows("hard_endgames"), strict=True)
        if result.exact and row["spread"]
    ]
    assert proved_and_known
    assert all(proved == known for proved, known in proved_and_known)


@pytest.mark.benchmark(group="the endgames of 300 games of self-play, 10 s each")
def test_unseen_endgames(benchmark, enable):
    positions = []
    for seed in UNSEEN_SEEDS:
        game = Game(STANDARD, ["a", "b"], enable, seed=seed)
        while not game.is_over and game.view().bag_size:
            game.play(bot()(game.view()))
        if not game.is_over:
            positions.append(game.view().position)
    results = benchmark.pedantic(lambda: list(map(solve_endgame, positions)), rounds=1)
    losses = [
        result.spread - spread_of_quick_turn(position)
        for position, result in zip(positions, results, strict=True)
        if result.exact
    ]
    benchmark.extra_info.update(
        proved=f"{len(losses)}/{len(results)}",
        best_in_300_ms=f"{losses.count(0)}/{len(losses)}",
        mean_loss=round(sum(losses) / len(losses), 2),
    )
    assert min(losses) >= 0


def spread_of_quick_turn(position):
    """Return what the turn that is chosen in 0.3 s earns against the best replies."""
    best = analyze(position, seconds=0.3, top=1).best
    if best.exact:
        return best.spread
    game = Game.from_position(position, seed=0)
    name, lead = game.to_move, position.scores[0] - position.scores[1]
    game.play(best.turn)
    gain = 2 * game.scores[name] - sum(game.scores.values()) - lead
    return gain if game.is_over else gain - solve_endgame(game.view().position, seconds=None).spread


@pytest.mark.benchmark(group="endgames that take about 1 to 5 s, on two workers; the peer is one")
def test_two_workers(benchmark, rows):
    slow = [
        position
        for position, _ in rows("hard_endgames")
        if not solve_endgame(position, seconds=0.8).exact
    ]
    slow = [position for position in slow if solve_endgame(position, seconds=3, workers=2).exact]

    def solve(workers):
        return lambda: [solve_endgame(x, seconds=None, workers=workers).spread for x in slow]

    benchmark.extra_info["rows"] = len(slow)
    assert slow, "no endgame takes that long on this machine"
    assert race(benchmark, solve(2), solve(1), rounds=2) == solve(1)()


@pytest.mark.benchmark(group="stuck tiles, 1 s each")
def test_stuck_tiles(benchmark, rows):
    def margins():
        return [
            solve_endgame(x, seconds=1).spread - int(row["forced"])
            for x, row in rows("stuck_endgames")
        ]

    benchmark.extra_info["over_forced"] = benchmark.pedantic(margins, rounds=1)
    # The listed spread can be forced, so it is a lower bound.
    assert min(benchmark.extra_info["over_forced"]) >= 0


@pytest.mark.benchmark(group="pre-endgames, 5 s each")
def test_preendgames(benchmark, rows):
    def firsts():
        return [(solve_preendgame(x, seconds=5)[0], row) for x, row in rows("preendgames")]

    results = benchmark.pedantic(firsts, rounds=1)
    margins = [round(best.win_chance - float(row["win_chance"]), 3) for best, row in results]
    benchmark.extra_info.update(over_listed=margins, exact=sum(best.exact for best, _ in results))
    # The listed chance is exact for one turn, so the best turn's is at least that.
    assert min(margins) >= 0
