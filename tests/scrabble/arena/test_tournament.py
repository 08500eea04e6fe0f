import math
import pickle
import random
from concurrent.futures import ProcessPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors, scrabble, testing
from wordgames._core.support.random_numbers import derived_seed
from wordgames.cli._scrabble.display import turn_text
from wordgames.scrabble import PASS, STANDARD, TWELVE, Exchange, Game, selfplay, tournament
from wordgames.scrabble._arena import ratings

WORDS = Lexicon.default(vocabulary="basic")


def highest(view):
    return view.board.best_move(view.rack) or PASS


def test_the_order_and_the_table():
    standings = tournament(
        STANDARD, WORDS, [highest, "equity", lambda view: PASS], games=199, seed=1
    )
    assert (standings.names, standings.games) == (("highest", "equity", "<lambda>"), 200)
    assert standings.ratings[1] > standings.ratings[0] > standings.ratings[2]
    assert sum(standings.ratings) == pytest.approx(0, abs=1e-6)
    assert standings.wins[0][1] + standings.wins[1][0] == 200
    assert str(standings).splitlines()[1].startswith("equity")
    assert pickle.loads(pickle.dumps(standings)) == standings


def test_equal_bots_split_every_deal_so_their_interval_is_narrow():
    standings = tournament(STANDARD, WORDS, {"a": "equity", "b": "equity"}, games=200, seed=1)
    assert (standings.wins[0][1], standings.is_clear) == (100, False)
    assert standings.rating_intervals[0][1] < 6  # it would be 24 for games that were not paired


def test_a_seed_gives_the_same_standings_however_the_work_is_shared():
    def play(**options):
        bots = ["greedy", highest, "equity"]
        return tournament(TWELVE, WORDS, bots, games=24, seed=1, **options)

    with ProcessPoolExecutor(2) as pool:
        assert play() == play(workers=2) == play(workers=2, executor=pool)


def test_it_stops_once_the_order_is_clear():
    bots = ["easy", "equity"]
    standings = tournament(
        STANDARD, Lexicon.default(), bots, games=10**6, seed=1, stop_when_clear=True
    )
    assert standings.is_clear
    assert 40 <= standings.games <= 200


def test_the_intervals_cover_true_ratings():
    rng, true, covered = random.Random(1), [-100, 20, 80], []
    for _ in range(200):
        results = {pair: ratings.PairResults() for pair in [(0, 1), (0, 2), (1, 2)]}
        for (a, b), pair_results in results.items():
            chance = 1 / (1 + 10 ** ((true[b] - true[a]) / 400))
            for luck in (rng.random() for _ in range(150)):  # the deal favours one seat
                pair_results.add(((luck < chance) + ((luck + 0.4) % 1 < chance)) / 2)
        fit = ratings.fit_ratings(3, results)
        covered.append(abs(fit.ratings[0] - true[0]) < 1.96 * math.sqrt(fit.covariance[0][0]))
    assert 0.91 <= sum(covered) / len(covered) <= 0.995


@given(testing.rule_sets(), testing.lexicons(min_size=10, max_length=3), st.integers(0, 99))
def test_a_python_bot_sees_and_does_what_it_would_in_a_game(rules, words, seed):
    def wilful(view):
        rng, moves = random.Random(view.seed), view.board.legal_moves(view.rack)
        views.append(view)
        turns = [PASS, *[Exchange(view.rack[-1])] * view.can_exchange]
        turns += [rng.choice(moves), str(rng.choice(moves).move)] * 3 if moves else []
        return rng.choice(turns)

    views, records = [], []
    selfplay(rules, words, [wilful, wilful], games=1, seed=seed, on_game=records.append)
    shown, game = (
        views.copy(),
        Game(rules, records[0].names, words, seed=derived_seed(seed, 0), keep_order=True),
    )
    for view in shown:
        assert (view, view.seed) == (game.view(), game.view().seed)
        game.play(wilful(view))
    assert (game.is_over, game.record(), game.record().scores) == (
        True,
        records[0],
        records[0].scores,
    )


@given(testing.rule_sets(), testing.lexicons(min_size=10, max_length=3), st.data())
def test_the_core_refuses_what_a_game_refuses(rules, words, data):
    def cheat(view):
        if data.draw(st.booleans()):
            return highest(view)
        tried.append(data.draw(testing.illegal_moves(view.board)))
        return tried[-1]

    tried = []
    try:
        selfplay(rules, words, [cheat, "greedy"], games=1, seed=1)
    except errors.IllegalMoveError as error:
        tried.append(error.rule)
    assert len(tried) in (0, 2)
    assert all(tried[1:])


@pytest.mark.parametrize("rules", [STANDARD, TWELVE, scrabble.Rules.named("spanish")])
@pytest.mark.filterwarnings("ignore:the tiles of the rules")
def test_json_lines_say_what_the_records_do(rules):
    records, json_games = [], []
    options = {"games": 10, "seed": 1, "on_game": records.append, "on_json": json_games.append}
    selfplay(rules, WORDS, ["equity", "greedy"], **options)
    assert len(records) == 10
    for record, game in zip(records, json_games, strict=True):
        assert (game["names"], game["scores"]) == (record.names, record.scores)
        assert game["home"] == str(record.home)
        assert game["turns"] == [
            {"seat": e.seat, "rack": e.rack, "turn": turn_text(e, board), "points": e.points}
            for e, board in zip(record.events, record.boards(), strict=False)
        ]


def test_an_illegal_turn_is_blamed_on_the_name_that_the_bot_was_given():
    bots = {"old": "greedy", "new": lambda view: "1A ZZ"}
    with pytest.raises(errors.IllegalMoveError, match="the bot new chose '1A ZZ'"):
        tournament(STANDARD, WORDS, bots, games=2)
