"""The positional bot, and the bounded search for the turns that it chooses among."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors, scrabble, testing
from wordgames.scrabble import STANDARD, TWELVE, Game, Leaves, Move, Position, bot

MOST_CANDIDATES, MARGIN, SMALL_BAG, SMALL_BAG_MARGIN = 8, 11, 10, 30


@given(testing.lexicons(min_size=8), st.integers(1, 20), st.data())
def test_the_best_few_turns_are_the_first_of_all_turns(words, count, data):
    board = data.draw(testing.boards(lexicon=words))
    position = Position(board, [data.draw(testing.racks(board, min_size=3)), ""])
    few, every = (scrabble.evaluate(position, candidates=n) for n in (count, 10_000))
    assert few == every[:count]
    moves = board.legal_moves(position.racks[0])
    plays = [each for each in every if isinstance(each.turn, Move)]
    assert {(each.turn, each.points) for each in plays} == set(moves)
    assert [x.equity for x in every] == sorted((x.equity for x in every), reverse=True)


@pytest.mark.parametrize("seed", range(2))
def test_it_takes_the_best_chance_among_the_turns_of_most_equity(seed):
    game, differences = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=seed), 0
    while not game.is_over:
        position, turn = game.view().position, bot("positional")(game.view())
        ranked = scrabble.evaluate(position, candidates=MOST_CANDIDATES)
        margin = MARGIN if position.bag_size > SMALL_BAG else SMALL_BAG_MARGIN
        near = [each.turn for each in ranked if each.equity >= ranked[0].equity - margin]
        # A position that is read anew shares no cached forecast with the game's.
        fresh = Position.from_cgp(position.to_cgp(), lexicon=Lexicon.default())
        judged = scrabble.analyze(fresh, seconds=0, top=1, include=near).alternatives
        chances = {each.turn: each.win_chance for each in judged}
        assert turn in near
        if position.bag_size:
            # Each point counts as 0.0001 of a win, to tell turns apart in a decided game.
            assert chances[turn] >= max(chances.values()) - 0.0001 * margin
        else:
            assert turn == ranked[0].turn
        differences += turn != ranked[0].turn
        game.play(turn)
    assert differences


@pytest.mark.parametrize("rules", [STANDARD, TWELVE], ids=["standard", "twelve"])
def test_it_plays_the_same_in_the_core_as_when_it_is_called(rules):
    positional, words = bot("positional"), Lexicon.default(vocabulary="common")
    in_core, called = (
        scrabble.selfplay(rules, words, [player, "equity"], games=4, seed=1).total_scores
        for player in (positional, lambda view: positional(view))
    )
    assert in_core == called


def test_with_three_players_it_plays_as_equity():
    game = Game(STANDARD, ["a", "b", "c"], Lexicon.default(), seed=1)
    for _ in range(12):
        turn = bot("positional")(game.view())
        assert turn == bot("equity")(game.view())
        game.play(turn)


def test_its_options():
    player = bot("positional", leaves=Leaves({"S": 8}), win_model=scrabble.WinModel.default())
    assert pickle.loads(pickle.dumps(player)) == player
    with pytest.raises(errors.ArgumentError, match="only the expert takes seconds"):
        bot("positional", seconds=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["words-with-friends", "super"])
def test_it_holds_its_own_under_rules_that_it_was_not_trained_for(name):
    rules, bots = scrabble.Rules.named(name), ["positional", "equity"]
    ours, theirs = scrabble.selfplay(rules, Lexicon.default(), bots, games=60, seed=1).mean_scores
    assert ours > 0.93 * theirs
