import json
import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.scrabble import model
from wordgames import Lexicon, errors, testing
from wordgames.scrabble import (
    CHALLENGE,
    PASS,
    STANDARD,
    TWELVE,
    Exchange,
    Game,
    TileSet,
    View,
    parse_gcg,
)
from wordgames.scrabble._game.state import CHALLENGE_RULES
from wordgames.scrabble._pieces.tiles import codec_of

WORDS = Lexicon(["cat", "cats", "at", "ta"])
TINY = STANDARD.replace(
    tiles=TileSet({"C": (1, 3), "A": (1, 1), "T": (1, 1), "S": (1, 1), "Q": (1, 10)}), rack_size=3
)


def game_of(rules=STANDARD, bag="CATSXYZAEINRST", **options):
    return Game(rules, ["a", "b"], WORDS, keep_order=True, bag=bag, seed=1, **options)


def test_set_up_is_drawn_from_the_seed():
    games = [Game(TWELVE, ["a", "b", "c"], seed=seed) for seed in range(40)]
    assert len({game.names for game in games}) == 6
    assert len({game.board.home for game in games}) > 25
    assert Game(TWELVE, ["a", "b", "c"], seed=39).view() == games[-1].view()
    assert (len(games[0].view().rack), games[0].view().bag_size) == (12, 108)


def test_a_view_hides_the_other_tiles():
    one, other = game_of(bag="CATSXYZAAAAAAA"), game_of(bag="CATSXYZEEEEEEE")
    assert one.view() == other.view()
    assert pickle.loads(pickle.dumps(one.view())) == one.view()
    assert (one.view("b").rack, one.view("b").names) == ("AAAAAAA", ("b", "a"))


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        ("8H DOG", "rack lacks DGO"),
        ("8H CAt", "lower-case letter is a blank"),
        ("8H TAC", "not in the lexicon"),
        (Exchange("Q"), "rack lacks Q"),
        (Exchange(""), "at least one"),
        (CHALLENGE, "no play to challenge"),
        (None, "a turn is"),
    ],
)
def test_an_illegal_turn_changes_nothing(turn, message):
    game = game_of()
    before = game.to_json()
    with pytest.raises(errors.WordGamesError, match=message):
        game.play(turn)
    assert game.to_json() == before


def test_exchanges_go_by_the_bag():
    game = game_of(bag="CATSXYZAEINRSTOO")
    game.play(Exchange("xy"))
    assert (game.view("a").rack, game.view().bag_size) == ("ACOOSTZ", 86)
    with pytest.raises(errors.IllegalMoveError, match="must hold 7 tiles, and it has 1"):
        game_of(TINY.replace(rack_size=2), "CATS").play(Exchange("C"))
    with pytest.raises(errors.IllegalMoveError, match="must hold 2 tiles, and it has 1"):
        game_of(TINY.replace(rack_size=2, exchange_minimum=1), "CATS").play(Exchange("CA"))


def test_six_passes():
    game = game_of(bag="AEINRSTBCDFGHJ")
    for _ in range(6):
        assert not game.is_over
        game.play(PASS)
    assert (game.ending, game.scores, game.winners) == ("scoreless", {"a": -7, "b": -26}, ("a",))
    text = game.record().to_gcg()
    assert text.endswith(">a: AEINRST (AEINRST) -7 -7\n>b: BCDFGHJ (BCDFGHJ) -26 -26\n")
    assert parse_gcg(text) == game.record()
    emptied = game_of(TINY, "CATSQ")
    assert [bool(emptied.play(PASS)) and emptied.is_over for _ in range(6)] == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("scoring", "totals"), [("tournament", [82, 0]), ("home", [71, -11]), ("none", [60, 0])]
)
def test_going_out(scoring, totals):
    game = game_of(TINY.replace(rack_scoring=scoring), "CATSQ")
    game.play("8H CAT")
    assert (game.ending, list(game.scores.values())) == ("out", totals)
    with pytest.raises(errors.IllegalMoveError, match="over"):
        game.play(PASS)


def test_the_last_tiles_of_a_rack_earn_no_bonus():
    game = game_of(TINY, "CSQAT")
    game.play(PASS)
    assert game.play("8H AT")[0].points == 4


def test_the_twelve_game_ends_when_stalled_or_blocked():
    game = Game(TWELVE, ["a", "b", "c"], seed=1)
    assert [bool(game.play(PASS)) and game.is_over for _ in range(6)] == [False] * 5 + [True]
    assert game.winners == game.names
    game = Game(TWELVE, ["a", "b"], Lexicon(["qz"]), keep_order=True, home="A1", bag="QZ")
    game.play("1A QZ")
    assert (game.ending, game.scores) == ("blocked", {"a": 20, "b": 0})
    assert Game.from_json(game.to_json(), lexicon=WORDS).is_over


@pytest.mark.parametrize("challenge", ["single", "double", "five-point"])
def test_a_phony_stays_until_challenged(challenge):
    game = game_of(challenge=challenge)
    game.play("8H TAC")
    assert game.board["H8"] == "T"
    game.play(CHALLENGE)
    view = game.view("a")
    assert (view.rack, view.to_move, view.position.scoreless_turns) == ("ACSTXYZ", "b", 1)
    assert (list(game.board), game.scores, view.bag_size) == ([], {"a": 0, "b": 0}, 86)


@pytest.mark.parametrize(
    ("challenge", "total", "to_move"),
    [("single", 10, "b"), ("double", 10, "a"), ("five-point", 15, "b")],
)
def test_a_wrong_challenge(challenge, total, to_move):
    game = game_of(challenge=challenge)
    game.play("8H CAT"), game.play(CHALLENGE)
    assert (game.scores["a"], game.to_move, game.view().can_challenge) == (total, to_move, False)


@pytest.mark.parametrize(("answer", "is_over"), [(PASS, True), (CHALLENGE, False)])
def test_the_last_play_can_be_challenged_off(answer, is_over):
    game = game_of(TINY, "CATSQ", challenge="double")
    game.play("8H TAC")
    with pytest.raises(errors.IllegalMoveError, match="pass, or challenge"):
        game.play("8H TACS")
    game.play(answer)
    assert game.is_over == is_over


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "format version 3"),
        ({"format": "other"}, "not a saved game"),
        ({"names": "ab"}, "damaged.*names"),
        ({"bag": "Z Z"}, "damaged.*more Z"),
        ({"turns": [{"kind": "play", "tiles": "8H QI"}]}, "damaged.*rack lacks"),
        ({"turns": [{"kind": "exchange", "tiles": "C", "bag": "Z"}]}, "damaged.*wrong tiles"),
    ],
)
def test_a_damaged_save_names_the_cause(change, message):
    with pytest.raises(errors.FormatError, match=message):
        Game.from_json(json.dumps(json.loads(game_of().to_json()) | change), lexicon=WORDS)


def test_a_save_finds_the_embedded_list_but_not_ones_own(tmp_path):
    game = pickle.loads(pickle.dumps(Game(STANDARD, ["a", "b"], Lexicon.default())))
    game.save(tmp_path / "game.json")
    assert Game.from_file(tmp_path / "game.json").board.lexicon == Lexicon.default()
    with pytest.raises(errors.ArgumentError, match="its own word list"):
        Game.from_json(game_of().to_json())


@given(st.data())
def test_the_strategies_give_what_they_promise(data):
    board = data.draw(testing.boards())
    assert model.points(board, data.draw(testing.legal_moves(board))) is not None
    with pytest.raises(errors.IllegalMoveError):
        board.play(data.draw(testing.illegal_moves(board)))


class WholeGames(RuleBasedStateMachine):
    @initialize(
        rules=testing.rule_sets(),
        words=testing.word_lists(min_size=10, max_length=3),
        players=st.integers(2, 4),
        challenge=st.sampled_from(CHALLENGE_RULES),
        seed=st.integers(0, 99),
    )
    def deal(self, rules, words, players, challenge, seed):
        self.words = Lexicon(words)
        # Under a challenge rule, plays come from a larger list, so that some are phonies.
        self.tried = self.words if challenge == "void" else self.words | ["aa", "ab", "bc", "cab"]
        self.game = Game(rules, list("abcd"[:players]), self.words, seed=seed, challenge=challenge)
        self.past = []

    def snapshot(self, game):
        return [game.view(name) for name in game.names], game.events, game.is_over, game._state.bag

    def turns(self):
        view = self.game.view()
        plays = view.board.legal_moves(view.rack, lexicon=self.tried)[:4] * view.can_play
        return (
            plays
            + [Exchange(view.rack[0])] * view.can_exchange
            + [CHALLENGE] * view.can_challenge
            + [PASS]
        )

    @precondition(lambda self: not self.game.is_over)
    @rule(pick=st.integers(0, 6))
    def take_a_turn(self, pick):
        self.past.append(self.snapshot(self.game))
        resumed = Game.from_json(self.game.to_json(), lexicon=self.words)
        turn = self.turns()[pick % len(self.turns())]
        assert self.game.play(turn) == resumed.play(turn)
        assert self.snapshot(resumed) == self.snapshot(self.game)

    @precondition(lambda self: not self.game.is_over)
    @rule(seat=st.integers(0, 11))
    def penalize_or_resign(self, seat):
        name = self.game.names[seat % len(self.game.names)]
        self.past.append(self.snapshot(self.game))
        if seat < 9 or any(event.kind == "resignation" for event in self.game.events):
            self.game.penalize(name, 10)
        else:
            self.game.resign(name)

    @invariant()
    def a_view_goes_through_json(self):
        view = self.game.view()
        assert View.from_json(view.to_json(), self.words) == view

    @rule()
    def undo_or_pickle(self):
        if len(self.past) % 3 == 1:
            self.game.undo()
            assert self.snapshot(self.game) == self.past.pop()
        else:
            assert self.snapshot(pickle.loads(pickle.dumps(self.game))) == self.snapshot(self.game)

    @invariant()
    def tiles_are_conserved_and_totals_add_up(self):
        game = self.game
        tiles = Counter("?" if tile.blank else tile.letter for tile in game.board)
        tiles.update([*"".join(game.view(name).rack for name in game.names), *game._state.bag])
        assert tiles == +codec_of(game.rules.tiles).counts
        for seat, total in enumerate(game.scores.values()):
            assert total == sum(event.points for event in game.events if event.seat == seat)

    def teardown(self):
        if hasattr(self, "game"):
            for _ in range(len(self.game.rules.tiles) * 21):
                if not self.game.is_over:
                    self.game.play(self.turns()[0])
            assert self.game.is_over
            record = parse_gcg(self.game.record().to_gcg())
            assert (record, record.problems) == (self.game.record(), ())


TestWholeGames = WholeGames.TestCase
TestWholeGames.settings = settings(
    stateful_step_count=25, max_examples=settings().max_examples // 2
)


def test_an_exchange_prints_as_text_that_plays_it():
    game = Game(STANDARD, ["a", "b"], keep_order=True, bag="ABC")
    game.play(str(Exchange("AB")))
    assert (game.events[0].kind, game.events[0].tiles) == ("exchange", "AB")
