"""Every method gives an `Alternative`, and an alternative will do wherever a turn is expected."""

import pickle
from unittest import mock

import pytest

from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.analysis.test_preendgames import with_bag
from wordgames import Lexicon, scrabble
from wordgames.scrabble import Alternative, Game, Move
from wordgames.scrabble._analysis.budget import Budget


def endgame_lines(position):
    result = scrabble.solve_endgame(position, seconds=0.05, lines=3)
    return [result, *result.alternatives]


def analyzed(seconds):
    return lambda position: scrabble.analyze(position, seconds=seconds, seed=1).alternatives


def short_preendgame(position):
    with mock.patch.object(Budget, "of", return_value=Budget(nodes=1000)):
        return scrabble.solve_preendgame(position)[:20]


METHODS = [
    (40, scrabble.evaluate),
    (40, lambda position: scrabble.simulate(position, iterations=50, seed=1)),
    (1, short_preendgame),
    (0, endgame_lines),
    (40, analyzed(0)),
    *[(bag_size, analyzed(0.02)) for bag_size in (40, 1, 0)],
]


@pytest.mark.parametrize(("bag_size", "method"), METHODS)
def test_the_fields_that_a_method_fills_are_true(bag_size, method):
    position = with_bag(bag_size)
    equities = {x.turn: x.equity for x in scrabble.evaluate(position, candidates=10_000)}
    results = method(position)
    assert len(results) > 1
    for each in results:
        assert isinstance(each, Alternative)
        [event, *_] = Game.from_position(position, seed=1).play(each)
        assert each.points == event.points
        used = ["?" if x.blank else x.letter for x in event.move or ()] + list(event.tiles)
        assert sorted([*each.leave, *used]) == sorted(position.racks[0])
        if bag_size and isinstance(each.turn, Move):
            assert each.equity == equities[each.turn]
        if each.line:
            assert (bag_size, each.line[0], each.moves) == (0, each.turn, each.line)
        assert each.exact or not each.exact_spread
        if each.exact:
            assert (each.win_error, each.iterations) == (0, 0)
        assert vars(pickle.loads(pickle.dumps(each))) == vars(each)


def test_what_a_method_does_not_work_out_is_empty():
    position = with_bag(40)
    best = scrabble.evaluate(position)[0]
    assert (best.spread, best.win_chance, best.win_error) == (best.equity, None, None)
    assert (best.exact, best.iterations, best.line, best.wins) == (False, 0, (), {})
    simulated = scrabble.analyze(position, seconds=None, seed=1).best
    assert (simulated.iterations > 0, simulated.spread_error > 0) == (True, True)
    assert (simulated.exact, simulated.line, simulated.losses) == (False, (), {})


def test_an_alternative_names_a_turn_to_judge():
    position = with_bag(2)
    *_, poor = scrabble.evaluate(position, candidates=50)
    assert scrabble.simulate(position, candidates=[poor], iterations=4)[0].turn == poor.turn
    assert scrabble.solve_preendgame(position, candidates=[poor], seconds=0)[0].turn == poor.turn
    analysis = scrabble.analyze(position, seconds=0, top=1, include=[poor])
    assert analysis.alternatives[1].turn == poor.turn
    game = game_after(0)
    *_, poor = scrabble.evaluate(game.view().position, candidates=20)
    game.play(scrabble.PASS)
    [verdict] = scrabble.review(game.record(), Lexicon.default(), seconds=0, include=[poor])
    assert poor.turn in [each.turn for each in verdict.alternatives]


def test_a_bot_may_return_an_alternative():
    def best(view):
        return scrabble.evaluate(view.position, candidates=1)[0]

    reports = [
        scrabble.selfplay(scrabble.STANDARD, Lexicon.default(), [bot, "greedy"], games=1, seed=1)
        for bot in (best, "equity")
    ]
    assert reports[0].total_scores == reports[1].total_scores
