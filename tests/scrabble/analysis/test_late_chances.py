"""Win chances with a few tiles in the bag, where the endgame solver corrects the rollouts."""

from collections import Counter
from statistics import fmean

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.scrabble.analysis import model
from tests.scrabble.analysis.test_preendgames import with_bag
from wordgames import Lexicon
from wordgames.scrabble import Game, Move, Position, analyze, bot, simulate, solve_preendgame
from wordgames.scrabble._analysis import methods

# Greedy rollouts give 13A ODE 68% here. It loses on every draw, and 10I ALEC wins half of them.
ODE_OR_ALEC = (
    "13BO/9V1JERK/1IURE3OLEATE1/COPAY2W1O1GANT/U2HENNING1R2H/R6N1G1A1ME/V3Q1WIZENS1IF/E3U2E1D4T"
    "/1AURIFORM6/AX2PYE8/4O10/BOnISTs8/OD13/ID13/L14 ACDEELT/ 372/385 0"
)
# On ENABLE, M6 ORGaNON wins 75%. After a pass, a reply of most equity would leave its place open.
BINGO_NOW = (
    "AH1W9TO/PETARDS4LOUP/EM1N2T3JOES1/DEAD2OF2AX1K1/5OWED1B2E1/1ZAIRE1LUVS2R1/4E1MOG6/LEcITHIN7"
    "/4I1BY7/1TRANQ9/I3U10/CARVE10/TYE1S10/I14/CUIF11 ?GNNOOR/ 355/387 0"
)


@pytest.fixture(scope="module")
def position():
    return Position.from_cgp(ODE_OR_ALEC, lexicon=Lexicon.default())


def chances(position, alternatives):
    return {position.board.format_move(x.turn): x.win_chance for x in alternatives}


def test_a_simulation_sees_the_loss_that_greedy_play_misses(position):
    found = chances(position, simulate(position, include=["10I ALEC"], seed=1))
    assert next(iter(found)) == "10I ALEC"
    assert (found["10I ALEC"], found["13A ODE"]) == (pytest.approx(0.5, abs=0.01), 0)
    proved = solve_preendgame(position, candidates=list(found)[:4], seconds=None)
    for turn, chance in chances(position, proved).items():
        assert found[turn] == pytest.approx(chance, abs=0.01)


def test_the_analysis_and_the_expert_see_it_too(position, monkeypatch):
    monkeypatch.setattr(methods, "_FIXED_NODES", 6000)
    analysis = analyze(position, seconds=None, top=1, include=["13A ODE"])
    found = chances(position, analysis.alternatives)
    assert found == pytest.approx({"10I ALEC": 0.5, "13A ODE": 0}, abs=0.01)
    assert bot("expert")(Game.from_position(position, seed=1).view()) == analysis.best.turn


def test_a_turn_that_greedy_rollouts_dropped_comes_back(position):
    best = simulate(position, candidates=60, iterations=3000, seed=1)[0]
    assert (position.board.format_move(best.turn), best.dropped) == ("10I ALEC", False)


def test_the_searches_use_the_opponents_likely_racks(position):
    [proved] = solve_preendgame(position, candidates=["10I ALEC"], seconds=None)
    won, lost = (
        "".join((Counter(position.unseen) - Counter(min(bags))).elements())
        for bags in (proved.wins, proved.losses)
    )
    options = {"candidates": ["10I ALEC"], "iterations": 2000, "seed": 1}
    [found] = simulate(position, opponent={won: 9, lost: 1}, **options)
    assert found.win_chance == pytest.approx(0.9, abs=0.03)


@settings(max_examples=settings().max_examples // 8)
@given(model.late_games(0) | model.late_games(1, rack_size=2), st.integers(0, 9))
def test_a_turn_that_empties_the_bag_has_its_true_chance(game, seed):
    position, known = game.view().position, {}
    deals = model.deals(position) if position.bag_size else [game]
    plays = [turn for turn in model.turns(game) if isinstance(turn, Move)]
    assume(plays and not any(deal.is_over for deal in deals))
    for turn in plays[:3]:
        finals = [model.lead(x, x.to_move) + model.gain(x, turn, known) for x in deals]
        [found] = simulate(position, candidates=[turn], iterations=300, seed=seed)
        assert found.win_chance == pytest.approx(fmean((x > 0) + (x == 0) / 2 for x in finals))


@pytest.mark.parametrize("bag_size", [1, 5])
def test_the_searches_give_the_same_answer_on_any_number_of_threads(bag_size):
    position = with_bag(bag_size)
    options = {"candidates": 3, "iterations": 400, "seed": 1}
    assert simulate(position, **options) == simulate(position, workers=2, **options)


def test_a_hurried_pre_endgame_does_not_doubt_a_huge_lead():
    close = with_bag(2)
    ahead = Position(close.board, close.racks, scores=(500, 300))
    turn = next(move for move, _ in close.board.legal_moves(close.racks[0]) if len(move) == 1)
    [found] = solve_preendgame(ahead, candidates=[turn], seconds=0)
    assert found.win_chance > 0.85


def test_a_hurried_search_does_not_count_on_a_bingo_that_a_pass_lets_the_opponent_block(enable):
    position = Position.from_cgp(BINGO_NOW, lexicon=enable)
    hurried = solve_preendgame(position, candidates=["pass", "M6 ORGaNON"], seconds=0)
    [passing] = [each for each in hurried if each.turn == "pass"]
    assert passing.win_chance < 0.6
    turn = bot("expert")(Game.from_position(position, seed=1).view())
    assert position.board.format_move(turn) == "M6 ORGaNON"
