"""Seeded whole games under every built-in rule set, through every way to show or store a game."""

import pickle
import random
from collections import Counter

import pytest

from wordgames import Lexicon, scrabble
from wordgames.scrabble import CHALLENGE, PASS, Exchange, Game, Rules, View
from wordgames.scrabble._pieces.rules import BUILT_IN

CHALLENGE_RULES = ["single", "double", "five-point", "ten-point", "five-points-a-word"]
# A game opens with these kinds of turn, so that every game has each of them.
OPENING = ["exchange", "pass", "play", "challenge", "phony", "challenge", "exchange", "play"]


def made_up_words(rules, rng, count):
    """Return short words of the set's own tiles, with each tile as common as it is in the bag."""
    letters = rules.tiles.letters
    weights = [rules.tiles.count(letter) + 1 for letter in letters]
    spelt = ["i" if letter == "İ" else letter.lower() for letter in letters]
    return Lexicon("".join(rng.choices(spelt, weights, k=rng.randint(2, 6))) for _ in range(count))


def exchange_of(view):
    """Exchange two tiles, and a long one if the rack has any."""
    tiles = sorted(view.board.rules.tiles.split(view.rack), key=len, reverse=True)[:2]
    return Exchange("".join(tile if len(tile) == 1 else f"[{tile}]" for tile in tiles))


def phony_for(view, other_words):
    board = view.board
    for candidate in board.legal_moves(view.rack, lexicon=other_words):
        after = board.copy()
        after.play(candidate.move, check_words=False)
        if after.invalid_words():
            return candidate.move
    return PASS


def turn_of_kind(kind, view, other_words):
    if kind == "challenge" and view.can_challenge:
        return CHALLENGE
    if not view.can_play or kind == "pass":
        return PASS
    if kind == "exchange" and view.can_exchange and view.bag_size >= 2:
        return exchange_of(view)
    if kind == "phony":
        return phony_for(view, other_words)
    # A language's leave values would have it exchange for bingos, which these words never allow.
    return scrabble.bot("positional", leaves=scrabble.Leaves({}, rules=view.board.rules))(view)


def check_views(game, words):
    for view in *map(game.view, game.names), game.spectate():
        assert View.from_json(view.to_json(), words) == view
        assert not any(event.rack for event in view.history)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_whole_game(name, tmp_path):
    rules, rng = Rules.named(name), random.Random(name)
    words, other_words = made_up_words(rules, rng, 3000), made_up_words(rules, rng, 1000)
    long_tiles = [tile for tile in rules.tiles.letters if len(tile) > 1]
    rule = rng.choice(CHALLENGE_RULES)
    game = Game(rules, ["Ann", "Bo"], words, seed=1, challenge=rule, bag=long_tiles)
    planned = iter(OPENING)
    while not game.is_over:
        kind = next(planned, None) or rng.choice(["exchange", "challenge", "phony", *["play"] * 12])
        turn = turn_of_kind(kind, game.view(), other_words)
        assert not any(event.rack for event in game.play(turn, player=game.to_move))
        if len(game.events) in (1, 3) or rng.random() < 0.05:
            check_views(game, words)
            game.save(tmp_path / "game.json")
            game = Game.from_file(tmp_path / "game.json", lexicon=words)
    check_views(game, words)
    kinds = Counter(event.kind for event in game.events)
    assert min(kinds["exchange"], kinds["withdrawn"], kinds["play"] // 10) >= 1
    assert any(event.is_lost_challenge for event in game.events)
    assert pickle.loads(pickle.dumps(game)).events == game.events

    game.record().save(tmp_path / "game.gcg")
    record = scrabble.read_gcg(tmp_path / "game.gcg")
    assert (record.events, record.problems) == (game.events, ())
    assert record == game.record()
    assert record.scores == tuple(game.scores.values())

    verdicts = list(scrabble.review(record, words, deep=False, seconds=0.002))
    assert len(verdicts) == kinds["play"] + kinds["exchange"] + kinds["pass"]
    assert sum("phony" in verdict.marks for verdict in verdicts) >= kinds["withdrawn"]
    some_turns = [verdict.index for verdict in [*verdicts[:-3:30], *verdicts[-3:]]]
    verdicts += scrabble.review(record, words, indices=some_turns, seconds=0.002, seed=1)
    for verdict in verdicts:
        if verdict.best != CHALLENGE:
            position = record.position(verdict.index, lexicon=words)
            assert Game.from_position(position, seed=1).play(verdict.best)


@pytest.mark.parametrize("name", ["spanish", "catalan"])
def test_a_long_tile_that_was_exchanged_can_be_followed_by_a_view_and_the_expert(name):
    rules = Rules.named(name)
    tile = next(tile for tile in rules.tiles.letters if len(tile) > 1)
    words = made_up_words(rules, random.Random(1), 3000)
    game = Game(rules, ["Ana", "Bea"], words, seed=1, bag=[tile])
    game.play(Exchange(f"[{tile}]"))
    game.play(PASS)
    view = game.view()
    assert [event.tiles for event in view.history] == ["1", ""]
    assert sum(scrabble.infer(view, samples=20, seed=1).values()) == pytest.approx(1)
    assert game.play(scrabble.bot("expert")(view))
