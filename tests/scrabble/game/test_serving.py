"""A game behind a server: views as JSON, what may be done out of turn, and the rules of ending."""

import json
import pickle
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.scrabble.game.test_game import TINY, WORDS, game_of
from wordgames import Lexicon, errors, scrabble, testing
from wordgames.scrabble import (
    CHALLENGE,
    PASS,
    STANDARD,
    TWELVE,
    Exchange,
    Game,
    Move,
    Position,
    TileSet,
    View,
    parse_gcg,
)

FIXTURES = Path(__file__).parent.parent.parent / "fixtures"


def comes_back(game):
    again = Game.from_json(game.to_json(), lexicon=game.board.lexicon)
    assert (again.events, again.winners, again.view()) == (game.events, game.winners, game.view())
    record = parse_gcg(game.record().to_gcg())
    assert (record, record.problems, record.scores) == (
        game.record(),
        (),
        tuple(game.scores.values()),
    )
    assert [event.phonies for event in record.events] == [event.phonies for event in again.events]
    return True


@given(testing.positions(), st.integers(0, 99), st.data())
def test_hidden_tiles_never_reach_the_json(position, seed, data):
    board, rack = position.board, position.racks[0]
    shown = Position(board, [rack, ""], scores=position.scores)
    one, other = (Game.from_position(shown, seed=seed + n) for n in range(2))
    assume(one.view().can_exchange)
    for game in one, other:
        game.play(PASS)
        assume(not game.is_over)
        game.play(Exchange(data.draw(st.sampled_from(game.view().rack))))
    assume(not one.is_over)
    assert one.view("Player 1").to_json() == other.view("Player 1").to_json()
    assert one.spectate().to_json() == other.spectate().to_json()


def test_a_whole_game_through_json_alone():
    game = Game(TWELVE, ["Ann", "Bo"], Lexicon.default(), seed=3)
    while not (seen := View.from_json(game.spectate().to_json())).ending:
        assert seen.rack == ""
        view = View.from_json(game.view(seen.to_move).to_json())
        turn = scrabble.bot()(view)
        text = f"exchange {turn.tiles}" if isinstance(turn, Exchange) else str(turn)
        game.play(game.parse_turn(json.loads(json.dumps(text))), player=view.player)
    assert (seen.winners, seen.board.home) == (game.winners, game.board.home)
    assert [event.total for event in seen.history] == [event.total for event in game.events]
    assert len(game.view().to_json()) < 8000


def test_the_history_shows_what_the_others_saw():
    game = game_of(challenge="double")
    for turn in "8H TAC", CHALLENGE, Exchange("AE"), PASS:
        game.play(turn)
    view = game.view("a")
    assert [(e.seat, e.kind, e.rack, e.tiles, e.phonies) for e in view.history] == [
        (0, "play", "", "", ()),
        (0, "withdrawn", "", "", ("TAC",)),
        (1, "exchange", "", "2", ()),
        (0, "pass", "", "", ()),
    ]
    assert pickle.loads(pickle.dumps(view)) == view
    assert comes_back(game)
    game.undo()
    assert len(game.spectate().history) == 3


@pytest.mark.parametrize(
    "change", [{"board": "15"}, {"history": [1]}, {"names": "ab"}, {"rules": 3}]
)
def test_a_damaged_view(change):
    with pytest.raises(errors.FormatError, match="damaged view"):
        View.from_json(json.dumps(json.loads(game_of().view().to_json()) | change))


def test_a_turn_is_refused_from_the_wrong_player():
    game = game_of()
    with pytest.raises(errors.IllegalMoveError, match="the turn of 'a'") as refusal:
        game.play(PASS, player="b")
    assert (refusal.value.rule, game.events) == ("not-your-turn", ())


def test_typed_turns():
    game = game_of(bag="C?TSXYZ")
    typed = ["8h cat", " Pass ", "exchange xy", "swap z, x", "CHALLENGE"]
    assert list(map(str, map(game.parse_turn, typed))) == list(
        map(str, ["8H CaT", PASS, Exchange("XY"), Exchange("XZ"), CHALLENGE])
    )


@pytest.mark.parametrize(("rule", "points"), [("ten-point", 10), ("five-points-a-word", 15)])
def test_what_a_wrong_challenge_gives(rule, points):
    game = game_of(bag="ATSXYZQTAINRSE", challenge=rule)
    for turn in "8H AT", "9H TA", CHALLENGE:
        game.play(turn)
    assert (game.events[-1].kind, game.events[-1].points, game.to_move) == (
        "challenge-bonus",
        points,
        "a",
    )
    assert comes_back(game)


def test_resigning_loses_whatever_the_scores():
    game = game_of()
    game.play("8H CAT")
    game.resign("a")
    assert (game.ending, game.winners, game.scores) == ("resignation", ("b",), {"a": 10, "b": 0})
    assert comes_back(game)
    game.undo()
    assert not game.is_over


def test_the_others_play_on_after_a_resignation():
    game = Game(STANDARD, ["a", "b", "c"], keep_order=True, seed=1)
    game.resign("a")
    order = [game.to_move for _ in range(3) if game.play(PASS)]
    assert order == ["c", "b", "c"]
    assert game.record().position().racks[0] == game.view().rack
    with pytest.raises(errors.IllegalMoveError, match="already resigned"):
        game.resign("a")


def test_a_penalty_outlasts_a_withdrawal_and_may_follow_the_end():
    game = game_of(TINY, "CATSQ", challenge="single")
    game.play("8H TAC")
    game.penalize("a", 10)
    game.play(CHALLENGE)
    assert game.scores == {"a": -10, "b": 0}
    for turn in PASS, "8H CAT", PASS:
        game.play(turn)
    assert (game.scores, game.winners) == ({"a": 72, "b": 0}, ("a",))
    game.penalize("a", 80)
    assert (game.scores, game.winners) == ({"a": -8, "b": 0}, ("b",))
    assert comes_back(game)


@pytest.mark.parametrize(("breaks_ties", "winners"), [(False, ("a", "b")), (True, ("a",))])
def test_the_box_rule_for_ties(breaks_ties, winners):
    tiles = TileSet({"A": (1, 1), "T": (1, 1), "Q": (1, 5), "S": (1, 1)})
    game = game_of(TINY.replace(tiles=tiles, rack_scoring="home", breaks_ties=breaks_ties), "ATQS")
    game.play("8H AT")
    while not game.is_over:
        game.play(PASS)
    assert (game.scores, game.winners) == ({"a": -1, "b": -1}, winners)


def test_only_passes_stall_the_twelve_game():
    game = Game(TWELVE, ["a", "b"], seed=1)
    for turn in range(20):
        assert not game.is_over
        position = game.view().position
        assert Position.from_cgp(position.to_cgp(), home=game.board.home) == position
        game.play(PASS if turn % 4 else Exchange(game.view().rack[0]))
    assert game.ending == "scoreless"
    game = Game(TWELVE, ["a", "b"], seed=1)
    assert [game.is_over for _ in range(4) if game.play(PASS)] == [False] * 3 + [True]


def test_twelve_games_of_version_1_replay_as_they_were_played():
    ended = Game.from_file(FIXTURES / "game-twelve-stalled-1.json")
    assert (ended.ending, len(ended.events)) == ("scoreless", 4)
    assert comes_back(ended)
    document = json.loads((FIXTURES / "game-twelve-stalled-1.json").read_text())
    going_on = Game.from_json(json.dumps(document | {"turns": document["turns"][:3]}))
    assert (going_on.rules, going_on.is_over) == (TWELVE, False)


def test_a_game_from_a_position():
    cgp = "15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15 SSTXYZ?/QA 3/10 1"
    position = Position.from_cgp(cgp, lexicon=WORDS)
    games = [Game.from_position(position, seed=seed) for seed in (1, 1, 2)]
    racks = [game.view("Player 2").rack for game in games]
    assert racks[0] == racks[1] != racks[2]
    assert all(len(rack) == 7 and {"Q", "A"} <= set(rack) for rack in racks)
    game, view = games[0], games[0].view()
    assert (view.position.racks[0], view.position.scores, view.bag_size) == ("?SSTXYZ", (3, 10), 83)
    twin = game.copy()
    assert game.play("8H CATS")[0].total == 9
    assert twin.events == ()
    assert comes_back(game)
    assert View.from_json(game.view().to_json(), WORDS) == game.view()


def test_an_endgame_deals_the_unseen_tiles_to_the_opponent():
    game = game_of(TINY, "CATSQ")
    game.play(PASS)
    assert Game.from_position(game.view().position).view("Player 2").rack == "CAT"
    game.play(PASS), game.play("8H CAT")
    with pytest.raises(errors.PositionError, match="already over"):
        Game.from_position(game.view().position)
    with pytest.raises(errors.PositionError, match="already over"):
        scrabble.simulate(game.view().position)


def dealt(racks, **options):
    return Game(
        STANDARD, ["Ann", "Bo"], Lexicon.default(), seed=1, keep_order=True, bag=racks, **options
    )


def test_a_preview_is_read_against_the_rack_of_whoever_typed_it():
    game = dealt("AD?EEIO" + "ADEEIOU")
    assert str(game.parse_turn("8h adz")) == "8H ADz"
    assert str(game.parse_turn("8h adz", player="Bo")) == "8H ADZ"
    with pytest.raises(errors.ArgumentError, match="player"):
        game.parse_turn("8h adz", player="Cy")


@pytest.mark.parametrize("text", ["-bjq", "ex bjq", "Exchange B,J,Q", " - qjb", "swap bjq"])
def test_the_ways_to_type_an_exchange(text):
    game = dealt("BJQ?EIO")
    assert game.parse_turn(text) == Exchange("BJQ")
    game.play(text)
    assert game.events[0].tiles == "BJQ"


@pytest.mark.parametrize("blank", "_*")
def test_other_ways_to_write_a_blank_on_a_rack(blank):
    game = dealt("BJQ?EIO")
    assert game.parse_turn(f"-{blank}b") == Exchange("?B")
    assert game.board.legal_moves(f"AT{blank}")[:] == game.board.legal_moves("AT?")[:]


def test_the_text_of_a_move_is_among_the_legal_moves():
    board = dealt("").board
    moves = board.legal_moves("CAT")
    board.play("8H DOG")
    assert "8H CAT" in moves
    assert not any(text in moves for text in ("8H DOG", "1A CAT", "pass", "", "8H"))


def test_a_client_can_draw_the_game_from_a_view():
    game = dealt("CATSEEN" + "DOGSEEN", challenge="double")
    for turn in "8H CAT", "K5 DOGS", "challenge":
        game.play(turn)
    document = json.loads(game.view().to_json())
    assert [len(row) for row in document["premiums"]] == [15] * 15
    assert document["premiums"][0][:4] == ["3W", ".", ".", "2L"]
    assert (document["tile_points"]["Q"], document["tile_points"]["?"]) == (10, 0)
    _, play, lost_turn = document["history"]
    assert play["words"] == [{"word": "DOGS", "points": 12}, {"word": "CATS", "points": 6}]
    assert (lost_turn["kind"], lost_turn["lost_challenge"]) == ("pass", True)
    assert not game.play("pass")[0].is_lost_challenge


def test_numpy_numbers_are_numbers():
    numpy = pytest.importorskip("numpy")
    game = Game(STANDARD, ["Ann", "Bo"], Lexicon.default(), seed=numpy.int64(3))
    assert game.view() == Game(STANDARD, ["Ann", "Bo"], Lexicon.default(), seed=3).view()
    arrays = game.board.legal_moves("AT").arrays()
    move = Move([((arrays.row[0], arrays.column[0]), "A")])
    assert [type(number) for number in next(iter(move)).square] == [int, int]
    game.penalize("Ann", numpy.int32(10))
    assert Game.from_json(game.to_json()).scores["Ann"] == -10
    rules = STANDARD.replace(bonus=numpy.int8(35), rack_size=numpy.uint8(7))
    assert Game.from_json(Game(rules, ["Ann", "Bo"]).to_json()).rules == rules


def test_extras_too_large_to_open_again_are_not_saved(tmp_path):
    game, path = dealt(""), tmp_path / "game.json"
    game.save(path)
    game.extras["film"] = "x" * 17 * 2**20
    with pytest.raises(errors.LimitError, match="16 MiB"):
        game.save(path)
    assert Game.from_file(path).extras == {}


def test_a_copy_has_its_own_extras():
    game = dealt("")
    game.extras["clock"] = {"Ann": 25}
    game.copy().extras["clock"]["Ann"] = 0
    assert game.extras == {"clock": {"Ann": 25}}


def test_none_is_nobodys_name():
    game = dealt("BJQ?EIO")
    for call in [
        lambda: game.view(None),
        lambda: game.play(scrabble.PASS, player=None),
        lambda: game.parse_turn("8h job", player=None),
        lambda: game.resign(None),
        lambda: game.penalize(None, 10),
    ]:
        with pytest.raises(errors.ArgumentError, match="None"):
            call()
    assert game.events == ()
    assert game.view() == game.view(game.to_move)


def test_what_a_call_returns_is_what_every_player_may_see():
    game = Game(STANDARD, ["Ann", "Bo", "Cy"], seed=1, keep_order=True, challenge="five-point")
    returned = [*game.play(scrabble.bot("equity")(game.view()), player="Ann")]
    returned += game.play(scrabble.CHALLENGE, player="Bo")
    returned += game.play(Exchange(game.view().rack[:3]), player="Bo")
    returned += game.penalize("Ann", 10)
    returned += game.play(scrabble.PASS, player="Cy")
    returned += game.resign("Bo")
    assert tuple(returned) == game.spectate().history
    assert [(event.rack, event.tiles) for event in returned if event.rack or event.tiles] == [
        ("", "3")
    ]
    assert all(event.rack for event in game.events[:-1])
