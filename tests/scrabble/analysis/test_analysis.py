import copy
import csv

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.scrabble.game.test_game import TINY, WORDS, game_of
from wordgames import Lexicon, errors, scrabble, testing
from wordgames.scrabble import PASS, STANDARD, Game, Position, TileSet, bot, simulate, solve_endgame


def game_after(turns, seed=1):
    """A game of self-play, after some turns or once the bag is empty."""
    game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=seed, keep_order=True)
    while len(game.events) < turns and game.view().bag_size:
        game.play(bot()(game.view()))
    return game


def lead(game, name):
    return 2 * game.scores[name] - sum(game.scores.values())


def minimax(game, known):
    """The mover's gain from here, by trying every turn of a real game."""
    view, best = game.view(), None
    key = view.position.to_cgp().split(" ")[:2], view.position.scoreless_turns
    if str(key) not in known:
        for turn in [*view.board.legal_moves(view.rack), PASS]:
            after = copy.copy(game)
            after.play(turn)
            gain = lead(after, view.player) - lead(game, view.player)
            gain -= 0 if after.is_over else minimax(after, known)
            best = gain if best is None else max(best, gain)
        known[str(key)] = best
    return known[str(key)]


@settings(max_examples=settings().max_examples // 2)
@given(testing.rule_sets(max_side=3), testing.word_lists(min_size=8, max_length=3), st.data())
def test_the_solver_matches_minimax(rules, words, data):
    tiles = {letter: (2, rules.tiles.points(letter)) for letter in "ABC"}
    rules = rules.replace(tiles=TileSet(tiles, blanks=min(rules.tiles.blanks, 1)), rack_size=3)
    game = Game(rules, ["a", "b"], Lexicon(words), seed=data.draw(st.integers(0, 9)))
    while not game.is_over and (game.view().bag_size or data.draw(st.booleans())):
        view = game.view()
        game.play(data.draw(st.sampled_from([*view.board.legal_moves(view.rack), PASS])))
    assume(not game.is_over)
    result = solve_endgame(game.view().position)
    assert (result.spread, result.exact) == (minimax(game, {}), True)
    mover, before = game.to_move, lead(game, game.to_move)
    for turn in result.moves:
        game.play(turn)
    assert (game.is_over, lead(game, mover) - before) == (True, result.spread)


def test_reference_endgames(reference, enable):
    with reference("endgames.tsv").open() as file:
        for cgp, spread, *_ in list(csv.reader(file, delimiter="\t"))[1:]:
            result = solve_endgame(Position.from_cgp(cgp, lexicon=enable), seconds=None)
            assert (result.spread, result.exact) == (int(spread), True)


def test_out_of_time_gives_a_legal_line():
    game = game_after(99)
    result = solve_endgame(game.view().position, seconds=0)
    assert not result.exact
    assert game.play(result.moves[0])[0].points > 0


def test_what_is_no_endgame():
    with pytest.raises(errors.PositionError, match="the bag still holds 86 tiles"):
        solve_endgame(game_after(0).view().position)
    board = game_after(99).board
    with pytest.raises(errors.PositionError, match="whole rack"):
        solve_endgame(Position(board, ["", ""]))
    with pytest.raises(errors.PositionError, match="two players, not 3"):
        simulate(Position(board, ["", "", ""]))


def test_simulation_keeps_its_budget_and_drops_losers():
    position = game_after(4).view().position
    estimates = simulate(position, candidates=40, iterations=3000, seed=1)
    assert estimates == simulate(position, candidates=40, iterations=3000, seed=1)
    assert {e.turn for e in estimates} == {
        e.turn for e in scrabble.evaluate(position, candidates=40)
    }
    assert sum(estimate.iterations for estimate in estimates) < 3000 + 40
    assert estimates[-1].dropped
    assert estimates[-1].iterations < estimates[0].iterations
    assert estimates[0].mean == max(e.mean for e in estimates if not e.dropped)
    assert all(0 < estimate.error < 15 for estimate in estimates)
    assert {estimate.iterations for estimate in simulate(position, seconds=0)} == {2}


def test_simulation_with_nothing_hidden_matches_a_real_game():
    game = game_after(99)
    for estimate in simulate(game.view().position, plies=30, iterations=20):
        played = copy.copy(game)
        played.play(estimate.turn)
        while not played.is_over:
            played.play(bot()(played.view()))
        gain = lead(played, game.to_move) - lead(game, game.to_move)
        assert (estimate.mean, estimate.error) == (gain, 0)


def test_a_review_finds_the_bad_turn():
    game = game_after(3)
    best = scrabble.evaluate(game.view().position)[0]
    game.play(PASS)
    verdicts = list(scrabble.review(game.record(), Lexicon.default()))
    assert [verdict.loss for verdict in verdicts[:3]] == pytest.approx([0, 0, 0])
    assert verdicts[3].best == best.turn
    assert verdicts[3].loss == pytest.approx(
        best.equity - scrabble.Leaves.default().value(game.events[3].rack)
    )
    unknown = scrabble.parse_gcg(">a: CAT 8G CAT +10 10")
    assert next(scrabble.review(unknown, Lexicon.default())).loss is None


def test_a_review_is_exact_in_the_endgame():
    game = game_of(TINY.replace(rack_size=4), "CATQS")
    for turn in solve_endgame(game.view().position).moves:
        game.play(turn)
    verdicts = [v for v in scrabble.review(game.record(), WORDS) if v.exact]
    assert len(verdicts) > 1
    assert {verdict.loss for verdict in verdicts} == {0}
