"""Spanish, German and Polish games end by their own rules."""

import json

import pytest

from wordgames import Lexicon, errors, scrabble
from wordgames.scrabble import CHALLENGE, PASS, Exchange, Game, Position, Rules, View

WORDS = Lexicon(["as", "es", "sa", "la", "ala", "sal", "ras", "era", "na", "ta", "te"])


def new_game(rules, **options):
    rules = Rules.named(rules) if isinstance(rules, str) else rules
    return Game(
        rules, ["a", "b"], WORDS, seed=1, keep_order=True, bag="ASNN" + "ITO" * 2, **options
    )


def take(game, kinds):
    """Take a pass for each p, an exchange for each x, and a withdrawn play for each w."""
    for kind in kinds:
        assert not game.is_over
        first, second = [tile for tile in game.view().position._racks[0] if tile not in "?AE"][:2]
        if kind == "w":
            game.play(scrabble.Move([("H8", first), ("I8", second)]))
            game.play(CHALLENGE)
        else:
            game.play(PASS if kind == "p" else Exchange(f"[{first}]" if first[1:] else first))
    return game


@pytest.mark.parametrize(
    ("name", "turns"),
    [
        *[(name, "pppp") for name in ("spanish", "german", "polish")],
        *[(name, "pppxpppp") for name in ("spanish", "german", "polish")],
        ("spanish", "x" * 12),
        ("spanish", "pwpw"),
        ("german", "x" * 20),
        ("german", "pwpwpwpppp"),
        ("polish", "pwpwpw"),
        ("polish", "pwpwpxpwpwpw"),
        ("french", "pppppp"),
    ],
)
def test_the_game_ends_on_the_last_of_these_turns(name, turns):
    game = take(new_game(name, challenge="single"), turns)
    assert game.ending == "scoreless"
    assert scrabble.parse_gcg(game.record().to_gcg()) == game.record()


def test_a_polish_player_may_exchange_three_times():
    game = take(new_game("polish"), "xpxpxx")
    view = game.view()
    assert not view.can_exchange
    with pytest.raises(errors.IllegalMoveError, match="only 3 times"):
        take(game, "x")
    assert view.position.operations == {"exchanges": "3/1"}
    assert view.position == game.record().position(lexicon=WORDS)
    assert view.position == View.from_json(view.to_json(), WORDS).position
    position = Position.from_cgp(view.position.to_cgp(), lexicon=WORDS)
    assert not Game.from_position(position).view().can_exchange
    assert not any(
        isinstance(x.turn, Exchange) for x in scrabble.evaluate(position, candidates=999)
    )
    assert take(game, "p").view().can_exchange


@pytest.mark.parametrize("name", ["spanish", "german", "polish"])
def test_self_play_ends_as_a_game_does(name):
    records = []
    report = scrabble.selfplay(
        Rules.named(name), WORDS, ["equity", "equity"], games=20, seed=1, on_game=records.append
    )
    # A record's events come from playing its turns again in a Game.
    for record in records:
        assert record.events[-1].kind in ("rack-penalty", "out-bonus")
        assert record.scores == tuple({x.seat: x.total for x in record.events}[n] for n in (0, 1))
    exchanges = max(sum(x.kind == "exchange" for x in record.events) for record in records)
    assert (report.games, exchanges <= 6) == (20, name == "polish")


def test_a_game_and_a_view_from_before_these_endings_play_on_as_they_began():
    new_keys = "passes_each", "withdrawals_are_passes", "exchange_limit"
    former = Rules.named("spanish").replace(scoreless_turns=6, passes_each=None)
    game = take(new_game(former.replace(withdrawals_are_passes=False)), "ppppp")
    saved = json.loads(game.to_json())
    saved["rules"] = {key: value for key, value in saved["rules"].items() if key not in new_keys}
    assert take(Game.from_json(json.dumps(saved), lexicon=WORDS), "p").is_over
    view = json.loads(game.view().to_json()) | {"rules": "spanish"}
    del view["premiums"]
    assert View.from_json(json.dumps(view), WORDS).position == game.view().position
