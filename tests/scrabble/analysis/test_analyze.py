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
    TWELVE,
    Exchange,
    Game,
    Move,
    Position,
    analyze,
    bot,
    evaluate,
    review,
    simulate,
    solve_endgame,
    solve_preendgame,
    win_chance,
)
from wordgames.scrabble._analysis import methods
from wordgames.scrabble._analysis.budget import Budget

MOULAGE = (
    "3JETTY5QI/2KO7POI1/2IT2ADUNcOUS1/2LAB2H2UH3/2N1ARMOIRE4/1C2W2T7/1O2N2I7/DOLTS1VEXT5/1E4E2E5"
    "/RE4r2N5/I5B2D5/D5I2E4W/G5A2N4A/E5G2ZYGONS/R2FACER6P AEILMOU/ 343/347 0"
)


def opening(players=2):
    return Game(STANDARD, list("abc"[:players]), Lexicon.default(), seed=1).view()


@pytest.mark.parametrize(
    ("bag_size", "method"),
    [(40, "simulation"), (3, "simulation"), (2, "pre-endgame"), (1, "pre-endgame"), (0, "endgame")],
)
@pytest.mark.slow
def test_the_bag_chooses_the_method(bag_size, method, monkeypatch):
    monkeypatch.setattr(methods, "_FIXED_NODES", 1000)
    monkeypatch.setattr(methods, "_FIXED_ROLLOUTS", 600)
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


def test_the_experts_turn_is_about_as_good_as_the_best_of_the_analysis():
    view = opening()
    turn = bot("expert", seconds=None)(view)
    analysis = analyze(view.position, seconds=None, top=1, include=[turn], seed=1)
    [judged] = [each for each in analysis.alternatives if each.turn == turn]
    assert judged.win_chance > analysis.best.win_chance - 0.02


def test_a_good_turn_that_is_unlucky_in_its_first_draws_is_found():
    position = Position.from_cgp(MOULAGE, lexicon=Lexicon.default())
    with mock.patch.object(Budget, "of", return_value=Budget(nodes=3000)):
        best = analyze(position, top=1).best
    assert position.board.format_move(best.turn) == "L9 MOULAGE"
    assert best.win_chance == pytest.approx(0.53, abs=0.01)


@pytest.mark.parametrize("bag_size", [40, 5, 2, 0])
def test_top_changes_only_what_is_shown(bag_size):
    position = with_bag(bag_size)
    with mock.patch.multiple(methods, _FIXED_NODES=1000, _FIXED_ROLLOUTS=600):
        one, five, many = (analyze(position, seconds=None, top=n, seed=1) for n in (1, 5, 30))
    assert one.alternatives == five.alternatives[:1]
    assert five.alternatives == many.alternatives[:5]
    assert len({each.turn for each in many.alternatives}) == 30


@pytest.mark.parametrize("seed", range(5))
def test_simulated_turns_are_in_the_order_of_their_chances(seed):
    analysis = analyze(opening().position, seconds=None, top=15, include=[PASS], seed=seed)
    chances = [each.win_chance for each in analysis.alternatives]
    assert chances == sorted(chances, reverse=True)


@pytest.mark.parametrize("bag_size", [40, 2, 0])
def test_with_no_time_left_every_turn_still_gets_a_result(bag_size):
    position = with_bag(bag_size)
    moves = [move for move, _ in position.board.legal_moves(position.racks[0])][:150]
    with mock.patch.object(Budget, "of", return_value=Budget(deadline=0, overtime_end=0)):
        analysis = analyze(position, top=30, include=moves)
        estimates = simulate(position, candidates=moves)
        prospects = solve_preendgame(position, candidates=moves) if bag_size == 2 else estimates
    assert {each.turn for each in analysis.alternatives} >= set(moves)
    assert {each.turn for each in estimates} == {each.turn for each in prospects} == set(moves)
    assert estimates[0].iterations > 0 == estimates[-1].iterations
    last = analysis.alternatives[-1]
    assert (last.exact, 0 < last.win_chance < 1, last.win_error > 0) == (False, True, True)


@pytest.mark.parametrize("seed", range(4))
def test_any_legal_turn_of_a_live_game_can_be_included(seed):
    game = Game(TWELVE, ["a", "b"], Lexicon(["cat", "dog", "bear", "calf"]), seed=seed)
    while not game.is_over:
        view = game.view()
        turns = [PASS, *[Exchange(view.rack[0])] * view.can_exchange]
        analysis = analyze(view.position, seconds=0.001, include=["pass", *turns])
        assert {each.turn for each in analysis.alternatives} >= set(turns)
        with pytest.raises(errors.IllegalMoveError, match="cannot play"):
            analyze(view.position, include=[f"{view.board.home} ZZ"])
        game.play(PASS)


def blocked_endgame():
    """An endgame in which no rack has a play, under rules that then end the game."""
    rules = STANDARD.replace(ends_when_blocked=True)
    return Position.from_cgp(str(with_bag(0)), rules=rules, lexicon=Lexicon(["zzz"]))


@pytest.mark.parametrize("method", [analyze, simulate, solve_endgame, solve_preendgame])
@pytest.mark.parametrize("seconds", [0, 1])
def test_a_blocked_game_is_over(method, seconds):
    with pytest.raises(errors.PositionError, match="nobody can play"):
        method(blocked_endgame(), seconds=seconds)


def test_a_move_off_the_board_is_not_taken_for_one_on_it():
    position = opening().position
    legal = evaluate(position)[0].turn
    shifted = Move(((x.square.row - 1, x.square.column + 21), x.letter, x.blank) for x in legal)
    with pytest.raises(errors.IllegalMoveError):
        analyze(position, include=[shifted])


def test_a_plain_simulation_ranks_for_the_win():
    position, options = with_bag(10), {"iterations": 200, "seed": 1}
    assert simulate(position, **options) == simulate(position, goal="win", **options)
    assert simulate(position, **options) != simulate(position, goal="spread", **options)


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
        [verdict] = review(record, game.board.lexicon, indices=[index], top=top)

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
