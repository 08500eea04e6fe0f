import math
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.scrabble.analysis import model
from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.analysis.test_endgames import rows
from wordgames import Lexicon, errors
from wordgames._core.scrabble import world_of
from wordgames.scrabble import PASS, STANDARD, Game, Move, Position, bot, solve_preendgame
from wordgames.scrabble._analysis.budget import Budget
from wordgames.scrabble._analysis.preendgame.leaf_evaluation import LeafEvaluator
from wordgames.scrabble._analysis.preendgame.solve import search_preendgame
from wordgames.scrabble._analysis.turns import named_candidates
from wordgames.scrabble._board.bridge import turn_of
from wordgames.scrabble._board.position import viewpoint_of
from wordgames.scrabble._leave_values import leave_table
from wordgames.scrabble._pieces.tiles import codec_of

few = settings(max_examples=settings().max_examples // 4)


def with_bag(size):
    for seed in range(99):
        game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=seed)
        while game.view().bag_size > size:
            game.play(bot()(game.view()))
        if game.view().bag_size == size:
            break
    return game.view().position


@few
@given(
    model.late_games(1, rack_size=2, exchanges_stall=True)
    | model.late_games(2, rack_size=2, exchanges_stall=True, exchange_minimum=7),
    st.integers(1, 2),
)
@pytest.mark.slow
def test_it_matches_the_definitions(game, workers):
    position = game.view().position
    games, known = model.deals(position), {}
    assume(not any(deal.is_over for deal in games))  # blocked, so it has no turn to compare
    worst = solve_preendgame(position, seconds=None, worst_case=True, workers=workers)
    usual = {each.turn: each for each in solve_preendgame(position, seconds=None)}
    assert {each.turn for each in worst} == usual.keys() == set(model.turns(game))
    assert [x.win_chance for x in worst] == sorted((x.win_chance for x in worst), reverse=True)
    for each in worst:
        assert each.exact
        assert usual[each.turn].exact
        assert each.win_chance == pytest.approx(model.worst_case(games, each.turn))
        wins, ties, losses = (sum(x.values()) for x in (each.wins, each.ties, each.losses))
        assert (wins + ties + losses, each.win_chance) == (
            len(games),
            (wins + ties / 2) / len(games),
        )
        if isinstance(each.turn, Move) and len(each.turn) >= position.bag_size:
            mean = sum(model.gain(deal, each.turn, known) for deal in games) / len(games)
            assert (each.spread, each.exact_spread) == (pytest.approx(mean), True)
            assert usual[each.turn] == each
        else:
            assert usual[each.turn].win_chance >= each.win_chance


def world_after_a_pass(position, their_rack, leaves):
    encode = codec_of(position.board.rules.tiles).encode
    bag = (Counter(position.unseen) - Counter(their_rack)).elements()
    lead = position.scores[0] - position.scores[1]
    world = world_of(viewpoint_of(position), other=encode(their_rack), bag=encode(bag), lead=lead)
    return world.after(next(turn for turn in world.options(leaves) if not turn.size))


def test_the_fair_opponent_counts_a_repeated_tile_as_often_as_it_is_hidden():
    class ArbitraryOutcomes(LeafEvaluator):
        def evaluate(self, world, nodes):
            lead = Random(world.rack(0) + world.rack(1)).choice([-1, 1, 1])
            return SimpleNamespace(lead=lead, is_outcome_proven=True)

    position = with_bag(1)
    leaves = leave_table(None, position.board)
    evaluator, unseen = ArbitraryOutcomes(leaves, Budget()), position.unseen
    for index in range(len(unseen)):
        world = world_after_a_pass(position, unseen[:index] + unseen[index + 1 :], leaves)
        hidden = world.rack(0) + world.bag
        deals = [world.redealt(hidden[:n] + hidden[n + 1 :], hidden[n : n + 1]) for n in range(8)]
        losses = {
            reply.turn: sum(evaluator.evaluate(deal.after(reply), 0).lead for deal in deals)
            for reply in world.options(leaves, 200)
        }
        assert losses[evaluator.fair_reply(world).turn] == min(losses.values())


@few
@given(model.late_games(1, rack_size=2, exchanges_stall=True, exchange_minimum=7))
def test_the_fair_opponent_picks_the_reply_that_wins_most_often(game):
    # The mover passes, which leaves the opponent to reply with one tile in the bag.
    position, opponent = game.view().position, model.after(game, PASS)
    assume(not opponent.is_over)
    deals, known = model.deals(opponent.view().position), {}
    assume(not any(deal.is_over for deal in deals))

    def wins(reply):
        finals = [model.lead(x, x.to_move) + model.gain(x, reply, known) for x in deals]
        return sum((final > 0) + (final == 0) / 2 for final in finals)

    leaves = leave_table(None, game.board)
    world = world_after_a_pass(position, opponent.view().position._racks[0], leaves)
    reply = LeafEvaluator(leaves, Budget()).fair_reply(world)
    plays = [turn for turn in model.turns(opponent) if isinstance(turn, Move)]
    assume(plays)
    if model.after(opponent, PASS).is_over:
        plays.append(PASS)
    assert wins(turn_of(reply.turn, game.rules)) == max(map(wins, plays))


def test_what_the_position_shows_is_not_in_the_bag():
    position = with_bag(1)
    shown = Position(
        position.board, [position.racks[0], position.unseen[1:]], scores=position.scores
    )
    best = position.board.best_move(position.racks[0])
    (result,) = solve_preendgame(shown, candidates=[best], seconds=None)
    assert {**result.wins, **result.ties, **result.losses} == {position.unseen[0]: 1}


@pytest.mark.parametrize("size", range(1, 7))
def test_any_budget_gives_a_ranking(size):
    position = with_bag(size)
    for seconds in 0, 0.1:
        ranking = solve_preendgame(position, seconds=seconds, worst_case=bool(size % 2))
        assert all(0 <= each.win_chance <= 1 and math.isfinite(each.spread) for each in ranking)
        assert Game.from_position(position).play(ranking[0].turn)
    assert len(solve_preendgame(position, seconds=0, candidates=[PASS, ranking[0].turn, PASS])) <= 2


def test_reference_turns_have_their_listed_chances(reference, enable):
    for cgp, turn, chance in rows(reference("preendgames.tsv"))[:4]:
        position = Position.from_cgp(cgp, lexicon=enable)
        budget, named = Budget(nodes=300_000), named_candidates([turn], position, None)
        (result,) = search_preendgame(position, budget, candidates=named, wants_only_best=True)
        assert (result.win_chance, result.exact) == (float(chance), True)


def test_what_is_no_preendgame():
    position = with_bag(2)
    for given_position, options, message in [
        (game_after(0).view().position, {}, "86 tiles, past the limit of 6"),
        (game_after(99).view().position, {}, "the bag is empty"),
        (Position(position.board, [position.racks[0][:3], ""]), {}, "whole rack .* 3 of its 7"),
        (position, {"candidates": ["A1 QQ"]}, "cannot play"),
        (position, {"candidates": []}, "at least one turn"),
    ]:
        with pytest.raises(errors.WordGamesError, match=message):
            solve_preendgame(given_position, **options)
