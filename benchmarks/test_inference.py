"""What `infer` learns of the opponent's leave in self-play, and what that is worth."""

from collections import Counter
from itertools import count, islice
from math import comb, prod
from statistics import fmean, geometric_mean, stdev

import pytest

from wordgames import scrabble

# Up to this length, every possible leave is weighed, and none is left to sampling.
LONGEST_LEAVE = 3
# A game is followed only while its bag holds more than this many tiles.
STOP_AT_BAG = 10
LARGEST_LATE_BAG = 20
# This many turns give a 95% margin of about 0.1 percentage points. They take several minutes.
LATE_TURNS = 2000


def after_plays(words):
    """Yield the next player's view after each play that keeps a tile, with those tiles."""
    for seed in count():
        game = scrabble.Game(scrabble.STANDARD, ["a", "b"], words, seed=seed)
        while game.view().bag_size > STOP_AT_BAG:
            view = game.view()
            move = game.play(scrabble.bot()(view))[0].move
            if move and len(move) < len(view.rack):
                played = Counter("?" if tile.blank else tile.letter for tile in move)
                yield game.view(), "".join(sorted((Counter(view.rack) - played).elements()))


def close_late_turns(words):
    """Yield those cases of `after_plays` that are late in a game that either player may win."""
    for view, leave in after_plays(words):
        if view.bag_size <= LARGEST_LATE_BAG and 0.1 < scrabble.win_chance(view.position) < 0.9:
            yield view, leave


@pytest.mark.benchmark(group="the true leave's weight, over its chance in a blind draw")
def test_weight_of_the_true_leave(benchmark, words):
    def gain(view, leave):
        unseen = Counter(view.position.unseen)
        ways = prod(comb(unseen[tile], held) for tile, held in Counter(leave).items())
        return scrabble.infer(view, samples=4000)[leave] * comb(unseen.total(), len(leave)) / ways

    cases = islice((x for x in after_plays(words) if len(x[1]) <= LONGEST_LEAVE), 200)
    gains = benchmark.pedantic(lambda: [gain(*case) for case in cases], rounds=1)
    more = fmean(gain > 1 for gain in gains)
    benchmark.extra_info.update(geometric_mean=round(geometric_mean(gains), 2), share_above_1=more)
    # A gain of 1 would mean that inference knows no more than a blind draw does.
    assert geometric_mean(gains) > 1.5


@pytest.mark.benchmark(group="the wins that inference adds to a late turn, against the true leave")
def test_worth_to_a_player(benchmark, words):
    def gain(view, leave):
        def chances(**options):
            estimates = scrabble.simulate(view.position, goal="win", iterations=1000, **options)
            return {estimate.turn: estimate.win_chance for estimate in estimates}

        racks = scrabble.infer(view, samples=300)
        blind, informed = (next(iter(chances(seed=1, opponent=x))) for x in (None, racks))
        if blind == informed:
            return 0
        true = chances(seed=2, opponent={leave: 1}, candidates=1, include=[blind, informed])
        return 100 * (true[informed] - true[blind])

    cases = islice(close_late_turns(words), LATE_TURNS)
    gains = benchmark.pedantic(lambda: [gain(*case) for case in cases], rounds=1)
    margin = 1.96 * stdev(gains) / len(gains) ** 0.5
    benchmark.extra_info.update(percent=round(fmean(gains), 2), margin=round(margin, 2))
    # Inference must change some turns, and must not clearly lose by it.
    assert any(gains)
    assert fmean(gains) > -margin
