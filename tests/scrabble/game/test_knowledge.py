"""What a player knows of the hidden tiles."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordgames import Lexicon, errors
from wordgames.scrabble import (
    CHALLENGE,
    PASS,
    STANDARD,
    Exchange,
    Game,
    Move,
    Record,
    TileSet,
    View,
    bot,
    infer,
    selfplay,
    simulate,
    solve_preendgame,
)

few = settings(max_examples=settings().max_examples // 2)

TINY = STANDARD.replace(
    tiles=TileSet({"A": (4, 0), "B": (4, 0), "C": (3, 0), "D": (2, 0)}, blanks=0),
    rack_size=3,
    exchange_minimum=1,
    scoreless_turns=20,
    bonus=0,
)
# Every word of the game is valid unless it has a D, so that many challenges succeed.
WORDS = Lexicon(["ab", "ba", "aa", "bb", "ac", "ca", "bc", "cb", "cc", "abc", "cab", "aba"])


def random_turn(game, rng):
    view = game.view()
    rack, kind = list(view.rack), rng.random()
    if view.can_challenge and (kind < 0.3 or not view.can_play):
        return CHALLENGE
    if view.can_exchange and kind < 0.65:
        return Exchange("".join(rng.sample(rack, min(rng.choice([1, 3, 3]), view.bag_size))))
    # The plays run along the middle row, and need not be words.
    tiles, start = rng.sample(rack, min(rng.choice([1, 2, 2]), len(rack))), len(list(view.board))
    if kind > 0.95 or not view.can_play or start + len(tiles) not in range(2, 9):
        return PASS
    return Move([((7, 7 + start + n), tile) for n, tile in enumerate(tiles)])


def random_games(seed, players=2):
    """Yield the game after each of its turns."""
    rng = Random(seed)
    game = Game(TINY, list("abc"[:players]), WORDS, seed=seed, challenge="single")
    while not game.is_over and len(game.events) < 25:
        game.play(random_turn(game, rng))
        yield game


@few
@given(st.integers(0, 10**6), st.integers(2, 3))
def test_a_known_tile_is_always_on_that_rack(seed, players):
    for game in random_games(seed, players):
        for view in [*map(game.view, game.names), game.spectate()]:
            for name, known in zip(view.names[1:], view.position.racks[1:], strict=True):
                assert Counter(known) <= Counter(game.view(name).rack)


@few
@given(st.integers(0, 10**6))
def test_a_known_tile_can_be_worked_out(seed):
    """The known tiles stay the same if the opponent's racks and exchanged tiles are blanked out."""
    for game in random_games(seed):
        if game.is_over or not game.view().can_play:
            continue
        record, seat = game.record(), game.names.index(game.to_move)
        events = [
            own if own.seat == seat else public
            for own, public in zip(record.events, game.view().history, strict=True)
        ]
        censored = Record(TINY, record.names, tuple(events), home=record.home, rack=record.rack)
        assert censored.position().racks == record.position().racks == game.view().position.racks


def test_the_random_games_reach_each_source_of_knowledge():
    last_kinds = Counter()
    for seed in range(60):
        for game in random_games(seed):
            if game.view().bag_size and game.spectate().position.racks[1:] == ("",):
                views = map(game.view, game.names)
                last_kinds["counted"] += any(len(x.position.racks[1]) == 3 for x in views)
            last_kinds["withdrawn"] += game.events[-1].kind == "withdrawn"
    assert min(last_kinds.values()) > 10


def after_a_phony():
    words, bag = Lexicon.default(), "QUIZVOW" + "AEINRST"
    game = Game(STANDARD, ["a", "b"], words, seed=1, challenge="single", keep_order=True, bag=bag)
    game.play("8H QUIZVOW")
    game.play(CHALLENGE)
    return game


def test_a_withdrawn_play_is_known_for_as_long_as_its_tiles_must_be_there():
    game = after_a_phony()
    view = game.view()
    assert view.position.racks[1] == game.record().position().racks[1] == "IOQUVWZ"
    assert View.from_json(view.to_json()).position.racks[1] == "IOQUVWZ"
    assert infer(view) == {"IOQUVWZ": 1.0}
    options = {"candidates": 2, "iterations": 20, "seed": 1}
    told = simulate(view.position, opponent={"IOQUVWZ": 1}, **options)
    assert simulate(view.position, **options) == told
    game.play(PASS)
    game.play("8H QUIZ")
    assert game.view().position.racks[1] == "OVW"
    assert infer(game.view()) == {"OVW": 1.0}
    game.play(PASS)
    game.play(Exchange("V"))
    assert game.view().position.racks[1] == ""


def with_seven_in_the_bag():
    for seed in range(99):
        game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=seed)
        while game.view().bag_size > 7:
            game.play(bot()(game.view()))
        if game.view().bag_size == 7:
            return game
    raise AssertionError


def test_exchanging_the_whole_bag_shows_the_opponents_rack():
    game = with_seven_in_the_bag()
    me = game.to_move
    game.play(Exchange(game.view().rack))
    theirs = game.view()
    assert game.view(me).position.racks[1] == theirs.rack
    assert theirs.position.racks[1] == ""
    moves = theirs.board.legal_moves(theirs.rack)
    index = next(n for n, (move, _) in enumerate(moves) if len(move) == 3)
    game.play(moves[index])
    view, leave = game.view(), moves.leave(index)
    assert view.position.racks[1] == game.record().position().racks[1] == leave
    assert infer(view) == infer(View.from_json(view.to_json())) == {leave: 1.0}
    possible = Counter(view.position.unseen) - Counter(leave)
    for draw in solve_preendgame(view.position, seconds=0.05, candidates=[PASS])[0].losses:
        assert Counter(draw) <= possible


def test_a_tile_that_was_put_back_is_in_no_leave():
    words, bag = Lexicon.default(), "QZXJKAE" + "CATSEEN"
    game = Game(STANDARD, ["a", "b"], words, seed=1, keep_order=True, bag=bag)
    game.play(Exchange("QZXJK"))
    game.play("8H CAT")
    assert set("".join(infer(game.view()))).isdisjoint("QZXJK")


def test_with_the_bag_empty_the_whole_rack_is_known():
    game = with_seven_in_the_bag()
    while game.view().bag_size:
        game.play(bot()(game.view()))
    first, second = map(game.view, game.names)
    assert first.position.racks == second.position.racks[::-1]
    assert game.spectate().position.racks == ("", "")


def test_a_bot_in_self_play_knows_what_it_would_in_a_game():
    seen = []

    def exchanger(view):
        seen.append(view)
        is_time = view.bag_size == 7 and view.position.scoreless_turns == 0
        return Exchange(view.rack) if is_time else bot()(view)

    results = selfplay(STANDARD, Lexicon.default(), [exchanger, "equity"], games=12, seed=1)
    assert results.games == 12
    assert any(view.bag_size and view.position.racks[1] for view in seen)
    assert all(
        sorted(x.position.racks[1]) == sorted(x.position.unseen) for x in seen if not x.bag_size
    )


@pytest.mark.parametrize(
    "damage",
    [{"order": []}, {"order": ["a", "a"]}, {"known_tiles": []}, {"known_tiles": ["QQ"]}],
)
def test_a_damaged_view_is_refused(damage):
    document = json.loads(after_a_phony().view().to_json())
    with pytest.raises(errors.FormatError):
        View.from_json(json.dumps(document | damage))


def test_a_view_with_no_known_tiles_gets_them_from_its_history():
    document = json.loads(after_a_phony().view().to_json())
    del document["known_tiles"], document["known_before_last_turn"]
    assert View.from_json(json.dumps(document)).position.racks[1] == "IOQUVWZ"
