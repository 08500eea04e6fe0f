from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scrabble.analysis import model
from tests.scrabble.analysis.test_preendgames import with_bag
from wordgames import Lexicon, errors
from wordgames.scrabble import (
    PASS,
    STANDARD,
    Exchange,
    Game,
    Position,
    analyze,
    bot,
    evaluate,
    review,
    win_chance,
)
from wordgames.scrabble._analysis.budget import Budget


def opening(players=2):
    return Game(STANDARD, list("abc"[:players]), Lexicon.default(), seed=1).view()


@pytest.mark.parametrize(
    ("bag_size", "method"),
    [(40, "simulation"), (3, "simulation"), (2, "pre-endgame"), (1, "pre-endgame"), (0, "endgame")],
)
@pytest.mark.slow
def test_the_bag_chooses_the_method(bag_size, method):
    position = with_bag(bag_size)
    analysis = analyze(position, seconds=None, top=3, include=[PASS], seed=1)
    assert analysis.method == method
    turns = [each.turn for each in analysis.alternatives]
    assert len(turns) == len(set(turns))
    assert len(set(turns) - {PASS}) in (2, 3)
    assert PASS in turns
    assert analyze(position, seconds=None, top=3, include=[PASS], seed=1) == analysis


@pytest.mark.parametrize("seconds", [0, None])
def test_only_one_of_two_mirrored_openings_is_listed(seconds):
    position = opening().position
    across, down = (each.turn for each in evaluate(position, candidates=2))
    assert [tile.square[::-1] for tile in across] == [tile.square for tile in down]
    for asked, other in (across, down), (down, across):
        turns = [x.turn for x in analyze(position, seconds=seconds, include=[asked]).alternatives]
        assert (asked in turns, other in turns, len(turns) >= 5) == (True, False, True)


def test_with_no_time_it_ranks_by_equity():
    position = with_bag(40)
    analysis = analyze(position, seconds=0, top=4)
    assert analysis.method == "equity"
    assert [(x.turn, x.spread) for x in analysis.alternatives] == [
        (x.turn, pytest.approx(x.equity)) for x in evaluate(position, candidates=4)
    ]
    assert analysis.best.win_chance == pytest.approx(win_chance(position))
    assert not any(each.exact for each in analysis.alternatives)


def test_three_players_get_equity_and_no_chances():
    analysis = analyze(opening(players=3).position)
    assert (analysis.method, analysis.best.win_chance) == ("equity", None)


def test_a_simulation_says_how_sure_it_is():
    position = opening().position
    rack = position.racks[0]
    analysis = analyze(position, seconds=None, include=[PASS, Exchange(rack)], seed=1)
    leaves = {each.turn: each.leave for each in analysis.alternatives}
    assert (leaves[PASS], leaves[Exchange(rack)]) == (rack, "")
    for each in analysis.alternatives:
        assert 0 < each.win_error < 0.1
        assert 0 < each.win_chance < 1
        assert not each.exact


@settings(max_examples=settings().max_examples // 10)
@given(model.late_games(0))
def test_an_endgame_is_ranked_by_the_true_spreads(game):
    known = {}
    true_spreads = {turn: model.gain(game, turn, known) for turn in model.turns(game)}
    analysis = analyze(game.view().position, seconds=None, top=2, include=[PASS])
    assert analysis.best.spread == max(true_spreads.values())
    for each in analysis.alternatives:
        final = model.lead(game, game.to_move) + true_spreads[each.turn]
        assert (each.spread, each.exact, each.win_error) == (true_spreads[each.turn], True, 0)
        assert each.win_chance == (final > 0) + (final == 0) / 2
        assert each.line[0] == each.turn


def test_the_expert_takes_the_best_turn_of_the_analysis():
    view = opening()
    best = analyze(view.position, seconds=None, top=1, seed=len(view.position.unseen)).best
    assert bot("expert", seconds=None)(view) == best.turn


def test_what_cannot_be_analysed_is_refused():
    position = opening().position
    with pytest.raises(errors.ArgumentError, match="top"):
        analyze(position, top=0)
    with pytest.raises(errors.ArgumentError, match="seconds"):
        analyze(position, seconds=-1)
    with pytest.raises(errors.PositionError, match="whole rack"):
        analyze(Position(position.board, ["AB", ""]))
    with pytest.raises(errors.IllegalMoveError):
        analyze(position, include=["8H QQQ"])


@settings(max_examples=settings().max_examples // 4)
@given(model.late_games(0), st.sampled_from([0, 3, 10, 40, 200]), st.integers(1, 3), st.data())
def test_a_hurried_endgame_claims_nothing_that_is_false(game, nodes, top, data):
    known, lead = {}, model.lead(game, game.to_move)
    true = {turn: model.gain(game, turn, known) for turn in model.turns(game)}
    taken = data.draw(st.sampled_from(list(true)))
    with mock.patch.object(Budget, "of", return_value=Budget(nodes=nodes)):
        record = model.after(game, taken).record()
        index = len(game.events)
        [verdict] = review(record, game.board.lexicon, deep=True, indices=[index], candidates=top)

    def share(spread):
        return (lead + spread > 0) + (lead + spread == 0) / 2

    for each in verdict.alternatives:
        assert not each.exact or each.spread == true[each.turn]
        if each.win_chance in (0, 1) or each.win_error == 0:
            assert each.win_chance == share(true[each.turn])
    if verdict.win_chance_before in (0, 1):
        assert verdict.win_chance_before == share(max(true.values()))
    if verdict.exact:
        assert verdict.loss == max(true.values()) - true[taken]
    if verdict.marks:
        assert true[verdict.best] > true[taken]
