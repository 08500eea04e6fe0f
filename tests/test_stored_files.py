"""Files that releases have written. They must always open, so never regenerate one: add another."""

import pickle
from pathlib import Path

import pytest

from wordgames import Lexicon, errors, ghost, scrabble

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = ["at", "café", "cat", "cats", "scat", "ta"]


def test_lexicon_version_1():
    assert list(Lexicon.from_file(FIXTURES / "lexicon-1.wgl")) == WORDS


def test_lexicon_with_more_than_letters_version_2():
    lexicon = Lexicon.from_file(FIXTURES / "lexicon-phrases-2.wgl")
    assert list(lexicon) == ["don't", "e-mail", "mp3", "new york", "می\u200cروم"]


def test_lexicon_with_a_wide_alphabet_version_2():
    lexicon = Lexicon.from_file(FIXTURES / "lexicon-wide-2.wgl")
    pairs = [chr(0x4E00 + i) + chr(0x4E00 + i * 7 % 100) for i in range(100)]
    assert list(lexicon) == sorted([*WORDS, *pairs, "বাংলা", "\U00020000"])
    with pytest.warns(UserWarning, match="cannot spell 102"):
        board = scrabble.Board(scrabble.Rules.named("french"), lexicon=lexicon)
    assert board.best_move("CAFE").points == 18


@pytest.mark.parametrize("name", ["lexicon-with-index-1.wgl", "lexicon-with-margins-1.wgl"])
def test_lexicon_with_an_index_version_1(name):
    lexicon = Lexicon.from_file(FIXTURES / name)
    french = scrabble.Rules.named("french")
    stored, built = (scrabble.Board(french, lexicon=words) for words in (lexicon, Lexicon(WORDS)))
    assert set(stored.legal_moves("CAFETS?")) == set(built.legal_moves("CAFETS?"))
    assert stored.best_move("CAFE").points == 18
    stored.play("8H AT"), built.play("8H AT")
    assert set(stored.legal_moves("CS")) == set(built.legal_moves("CS"))
    assert stored.parse_move("8F SCAT") in stored.legal_moves("CS")


def test_game_version_1():
    game = scrabble.Game.from_file(FIXTURES / "game-1.json", lexicon=Lexicon(["at"]))
    kinds = ["play", "challenge-bonus", "play", "withdrawn", "exchange", "pass"]
    assert [event.kind for event in game.events] == kinds
    assert (game.scores, game.to_move, game.view().rack) == (
        {"Ann": 13, "Zoë": 0},
        "Ann",
        "?ABEJQT",
    )
    assert game.rules == scrabble.STANDARD.replace(name="club", bonus=40)
    assert scrabble.read_gcg(FIXTURES / "record-1.gcg") == game.record()


def test_leaves_version_1():
    whole = scrabble.Leaves.from_file(FIXTURES / "leaves-1.csv")
    assert [whole.value(leave) for leave in ("?S", "Q", "?QS")] == [33.25, -6, 0]
    assert pickle.loads(pickle.dumps(whole)) == whole
    assert (
        scrabble.Leaves.from_file(FIXTURES / "additive-leaves-1.csv").value("?SS")
        == 25 + 2 * 8 - 6.5
    )


@pytest.mark.parametrize("name", ["wins-1.csv", "wins-2.csv"])
def test_a_win_model_that_is_cut_anywhere_is_refused(name, write):
    data = (FIXTURES / name).read_bytes()
    for size in [*range(0, len(data), len(data) // 7), *range(len(data) - 12, len(data))]:
        with pytest.raises(errors.FormatError):
            scrabble.WinModel.from_file(write(data[:size]))
    padded = data.replace(b"\n", b",,\r\n").rstrip()
    whole = scrabble.WinModel.from_file(FIXTURES / name)
    assert scrabble.WinModel.from_file(write(padded)) == whole


def test_rules_file():
    rules = scrabble.Rules.from_file(FIXTURES / "rules-1.toml")
    assert (rules.home, rules.premium("A1"), rules.tiles.points("CH"), len(rules.tiles)) == (
        None,
        (1, 3),
        5,
        12,
    )


def test_a_game_with_a_word_that_the_embedded_list_has_since_lost():
    game = scrabble.Game.from_file(FIXTURES / "game-earlier-list-1.json")
    assert game.board.invalid_words() == ["POPERY"]
    assert game.scores == {"Ann": 28, "Bo": 0}
    assert game.play(game.board.best_move(game.view().rack))[0].points > 0


def test_game_version_2():
    game = scrabble.Game.from_file(FIXTURES / "game-2.json", lexicon=Lexicon(["at"]))
    kinds = ["play", "time-penalty", "withdrawn", "exchange", "resignation"]
    assert [event.kind for event in game.events] == kinds
    assert (game.scores, game.winners) == ({"Ann": -7, "Zoë": 10}, ("Ann",))
    assert (game.events[2].phonies, game.board["H8"]) == (("CATQ",), "C")
    record = scrabble.read_gcg(FIXTURES / "record-2.gcg")
    assert (record, record.scores) == (game.record(), (-7, 10))


def test_view_version_1():
    view = scrabble.View.from_json((FIXTURES / "view-1.json").read_text())
    assert (view.rack, view.winners, len(view.history)) == ("?QSTXYZ", ("Ann",), 5)


def test_a_record_whose_note_has_control_characters(tmp_path):
    note = "\x1b[1mwell played\x07\x1b[0m"
    path = tmp_path / "game.gcg"
    path.write_bytes(f"#character-encoding UTF-8\n#note {note}\n>a: ACT 8G CAT +10 10\n".encode())
    record = scrabble.read_gcg(path)
    assert (record.notes, record.scores[0]) == ((note,), 10)


def test_ghost_game_and_view_version_1():
    game = ghost.Game.from_file(FIXTURES / "ghost-game-1.json", lexicon=Lexicon(WORDS))
    assert [x.reason for x in game.rounds] == ["word", "gave-up", "bluff", "wrong-challenge"]
    assert (game.fragment, game.to_move, game.letters["Cy"]) == ("at", "Zoë", "GHOS")
    assert game.tree.known == Lexicon.default(vocabulary="basic")
    assert (game.tree.variant, game.extras) == ("superghost", {"bots": {"Cy": "easy"}})
    view = ghost.View.from_json((FIXTURES / "ghost-view-1.json").read_text(), Lexicon(WORDS))
    assert view == game.view("Cy")
