import os
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scrabble.game.test_game import TINY, WORDS, game_of
from wordgames import Lexicon, errors, testing
from wordgames._core.support.random_numbers import derived_seed
from wordgames.scrabble import (
    BOT_NAMES,
    CHALLENGE,
    PASS,
    STANDARD,
    SUPER,
    TWELVE,
    Exchange,
    Game,
    Move,
    bot,
    selfplay,
)

ENGLISH = Lexicon.default(vocabulary="large")


def through_python(name):
    def player(view):
        return bot(name)(view)

    player.__name__ = name
    return player


def play(rules, lexicon, bots, **options):
    records = []
    report = selfplay(rules, lexicon, bots, seed=1, on_game=records.append, **options)
    return report, records


def game_like(record, lexicon, number):
    """A `Game` with the deal of that game of `play`."""
    return Game(record.rules, record.names, lexicon, seed=derived_seed(1, number), keep_order=True)


def assert_the_core_plays_as_python_does(rules, lexicon, names, games):
    report, records = play(rules, lexicon, names, games=games)
    assert (report, records) == play(rules, lexicon, map(through_python, names), games=games)
    for number, record in enumerate(records):
        game = game_like(record, lexicon, number)
        for event in record.events:
            if event.kind in ("play", "exchange", "pass"):
                game.play(event.move or (Exchange(event.tiles) if event.tiles else PASS))
        assert game.is_over
        assert (game.events, tuple(game.scores.values())) == (record.events, record.scores)
    by_name = [dict(zip(record.names, record.scores, strict=True)) for record in records]
    assert report.total_scores == tuple(sum(game[n] for game in by_name) for n in report.names)
    assert [record.names[0] for record in records[:2]] == list(report.names)


@pytest.mark.parametrize("rules", [STANDARD, TWELVE, SUPER])
@pytest.mark.parametrize("names", [("equity", "greedy"), ("easy", "medium")])
def test_the_cores_games_replay_through_game(rules, names):
    assert_the_core_plays_as_python_does(rules, ENGLISH, names, 6)


@given(testing.rule_sets(), testing.word_lists(max_length=4), st.sampled_from(["equity", "easy"]))
def test_the_core_keeps_any_rules(rules, words, name):
    assert_the_core_plays_as_python_does(rules, Lexicon(words), (name, "greedy"), 2)


@pytest.mark.parametrize(
    "rules", [STANDARD.replace(exchange_minimum=1), STANDARD.replace(exchange_limit=1), TWELVE]
)
def test_a_bot_has_the_views_that_a_game_gives(rules):
    views = []

    def exchanges_often(view):
        views.append(view)
        if view.can_exchange and random.Random(view.seed).random() < 0.3:
            return Exchange(view.rack[: view.bag_size])
        return bot()(view)

    _, (record,) = play(rules, ENGLISH, [exchanges_often, exchanges_often], games=1)
    game = game_like(record, ENGLISH, 0)
    for view in views.copy():
        assert (view, view.seed) == (game.view(), game.view().seed)
        assert view.to_json() == game.view().to_json()
        assert pickle.loads(pickle.dumps(view)).to_json() == view.to_json()
        game.play(exchanges_often(view))
    assert game.is_over


def test_an_object_with_a_turn_stands_for_that_turn():
    def wrapped(view):
        return SimpleNamespace(turn=bot()(view))

    _, (record,) = play(STANDARD, ENGLISH, [wrapped, "greedy"], games=1)
    assert record.events == play(STANDARD, ENGLISH, ["equity", "greedy"], games=1)[1][0].events
    game = game_like(record, ENGLISH, 0)
    game.play(wrapped(game.view()))
    assert game.events == record.events[:1]


@pytest.mark.slow
def test_the_expert_is_the_same_as_a_built_in_and_as_a_function():
    assert_the_core_plays_as_python_does(STANDARD, ENGLISH, ("expert", "equity"), 2)


def test_a_seed_gives_the_same_games_for_any_workers():
    alone = play(STANDARD, ENGLISH, ["equity", "greedy"], games=23)
    assert alone == play(STANDARD, ENGLISH, ["equity", "greedy"], games=23, workers=3)
    with ThreadPoolExecutor(2) as pool:
        assert alone == play(STANDARD, ENGLISH, ["equity", "greedy"], games=23, executor=pool)
    assert pickle.loads(pickle.dumps(alone[0])) == alone[0]


@pytest.mark.parametrize(
    ("rules", "stronger", "weaker"),
    [
        (STANDARD, "equity", "greedy"),
        (TWELVE, "equity", "greedy"),
        (STANDARD, "greedy", "medium"),
        (STANDARD, "medium", "easy"),
    ],
)
def test_the_bots_rank_as_named(rules, stronger, weaker):
    report = selfplay(rules, Lexicon.default(), [stronger, weaker], games=500, seed=1, workers=2)
    assert report.win_intervals[0][0] > 0.5
    assert report.spread_interval[0] > 0
    assert sum(report.wins) == 500


@pytest.mark.parametrize("callback", ["on_game", "on_json"])
def test_progress_counts_the_games_that_were_handed_over(callback):
    games, counts = [], []

    def note(report):
        counts.append((report.games, len(games)))

    selfplay(STANDARD, WORDS, games=90, on_progress=note, **{callback: games.append})
    assert counts[-1] == (90, 90)
    assert all(reported == received for reported, received in counts)


def test_every_listed_name_makes_a_bot():
    assert [repr(bot(name)) for name in BOT_NAMES] == [
        f"bot({name!r})" for name in ("easy", "medium", "greedy", "equity", "positional", "expert")
    ]


def test_a_draw_is_half_a_win():
    report = selfplay(TWELVE, Lexicon([]), games=100)
    assert report.wins == (50, 50)
    assert report.win_intervals[0] == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize("name", ["easy", "greedy", "equity", "positional", "expert"])
def test_a_bot_never_passes_when_it_can_do_better(name):
    words = Lexicon.default(vocabulary="basic")
    stuck = Game(STANDARD, ["a", "b"], words, keep_order=True, bag="QVVWWJX")
    assert isinstance(bot(name)(stuck.view()), Exchange)
    ending = game_of(TINY.replace(rack_size=4), "CATQS")
    ending.play("8H CAT")
    ending.play(bot(name)(ending.view()))
    assert ending.ending == "out"


def test_a_bot_challenges_a_phony_and_accepts_a_word():
    for word, answer in ("TAC", CHALLENGE), ("CAT", PASS):
        game = game_of(TINY, "CATSQ", challenge="double")
        game.play(f"8H {word}")
        assert bot()(game.view()) == answer


def test_mistakes_name_their_cause():
    with pytest.raises(
        errors.ArgumentError, match="easy, medium, greedy, equity, positional, expert"
    ):
        selfplay(STANDARD, WORDS, ["equity", "genius"])
    with pytest.raises(errors.ArgumentError, match="two bots"):
        selfplay(STANDARD, WORDS, ["equity"])


@pytest.mark.parametrize(
    "turn",
    ["1A ZZ", "?", "", None, 7, CHALLENGE, Exchange("QQ"), Move([]), Move([((99, 99), "A")]), [1]],
    ids=repr,
)
def test_a_bad_turn_names_the_bot_and_its_position(turn):
    seen = []

    def careless(view):
        seen.append(view.position)
        return turn

    with pytest.raises(errors.WordGamesError, match="game 0 of seed 7") as caught:
        selfplay(STANDARD, WORDS, ["greedy", careless], seed=7)
    assert str(caught.value).startswith("the bot careless chose")
    assert str(caught.value).endswith(seen[-1].to_cgp())
    with pytest.raises(type(caught.value)) as in_a_game:
        Game.from_position(seen[-1]).play(turn)
    assert f"({in_a_game.value})" in str(caught.value)


def test_a_bots_own_error_is_raised_with_its_name_and_position():
    with pytest.raises(ZeroDivisionError, match="The bot <lambda> raised this in the position 15/"):
        selfplay(STANDARD, WORDS, [lambda view: 1 / 0, "greedy"])


class Counting(ThreadPoolExecutor):
    jobs_sent = 0

    def submit(self, function, name, batch, job):
        self.jobs_sent += job is not None
        return super().submit(function, name, batch, job)


def test_the_lexicon_is_not_sent_with_every_batch():
    with Counting(1) as pool:
        selfplay(STANDARD, WORDS, games=4000, executor=pool)
    assert pool.jobs_sent == 8  # of 100


def test_dask_plays_the_same_games():
    distributed = pytest.importorskip("distributed")
    options = {
        "processes": False,
        "host": "127.0.0.1",
        "protocol": "tcp",
        "dashboard_address": None,
    }
    with distributed.Client(**options, worker_dashboard_address="127.0.0.1:0") as client:
        report = selfplay(STANDARD, WORDS, games=4, seed=1, executor=client.get_executor())
    assert report == selfplay(STANDARD, WORDS, games=4, seed=1)


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker():
    distributed = pytest.importorskip("distributed")
    options = {"bots": ["equity", "greedy"], "games": 800, "seed": 1}
    cluster = distributed.LocalCluster(
        host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
    )  # fmt: skip
    with cluster, distributed.Client(cluster) as client:
        living = list(client.run(os.getpid).values())

        def lose_a_worker(report):
            if report.games == 200:
                os.kill(living.pop(), 9)

        report = selfplay(
            STANDARD,
            ENGLISH,
            **options,
            workers=2,
            executor=client.get_executor(),
            on_progress=lose_a_worker,
        )
    assert len(living) == 1
    assert report == selfplay(STANDARD, ENGLISH, **options)


def test_the_counts_may_be_numpy_integers():
    numpy = pytest.importorskip("numpy")
    options = {"games": numpy.int8(127), "workers": numpy.int8(2), "seed": 1}
    assert selfplay(TINY, WORDS, **options) == selfplay(TINY, WORDS, games=127, seed=1)
