"""Records and positions as other programs write them, and as they need them written."""

from dataclasses import replace

import pytest

from tests.scrabble.game.test_game import TINY, game_of
from wordgames.scrabble import (
    PASS,
    STANDARD,
    SUPER,
    TWELVE,
    Board,
    Exchange,
    Game,
    Position,
    Rules,
    TileSet,
    parse_gcg,
    read_gcg,
)

EMPTY = "/".join(["15"] * 15) + " IIKW/ 0/0 0"
FRENCH = Rules.named("french")
CAT = ">a: ACT 8G CAT +10 10\n"


@pytest.mark.parametrize(
    ("rules", "operations"),
    [
        (STANDARD, ""),
        (FRENCH, "ld french;"),
        (STANDARD.replace(bonus=35), "bb 35;"),
        (SUPER, "bdn SuperCrosswordGame; ld english_super;"),
        (FRENCH.replace(exchange_minimum=1, scoreless_turns=4), "ld french; etl 1; mcnz 4;"),
    ],
)
def test_a_position_keeps_its_rules(rules, operations):
    position = Position(Board(rules), ["IIKW", ""])
    assert position.to_cgp().partition(" 0/0 0")[2].strip() == operations
    assert Position.from_cgp(position.to_cgp()).board.rules == rules


@pytest.mark.parametrize(("ending", "bonus"), [("lex FRA20;", 50), ("-lex FRA20 -bb 35", 35)])
def test_a_lexicons_name_picks_the_tiles(ending, bonus):
    position = Position.from_cgp(f"{EMPTY} {ending}")
    assert (position.board.score("8H KIWI").total, position.board.rules.bonus) == (44, bonus)
    assert Position.from_cgp(position.to_cgp()) == position
    assert "ld english" in Position(Board(), ["", ""], operations={"lex": "FRA20"}).to_cgp()


@pytest.mark.parametrize(
    ("name", "language"),
    [("FILE2017", "spanish"), ("DSW25", "dutch"), ("NSF25", "norwegian"), ("DISC2", "catalan")],
)
def test_a_records_lexicon_picks_the_tiles(name, language):
    assert parse_gcg(f"#lexicon {name}\n{CAT}").rules == Rules.named(language)


@pytest.mark.parametrize("head", ["", "#player1 a A\n#player2 b B\n"])
def test_an_indented_event_after_a_note(head):
    record = parse_gcg(f"{head}{CAT}#note nice\n >b: S 8G ...S +6 6\n  #note so")
    assert (record.scores, [event.notes for event in record.events]) == (
        (10, 6),
        [("nice",), ("so",)],
    )


def test_an_event_within_a_note_that_we_wrote():
    record = parse_gcg(f"#player1 a A\n#player2 b B\n{CAT}")
    noted = replace(record, events=(replace(record.events[0], notes=("or\n>b: S 8G ...S +6 6",)),))
    assert parse_gcg(noted.to_gcg()) == noted
    assert parse_gcg(noted.to_gcg() + ">a: - +0 10").scores == (10, 6)  # b's turn is needed


@pytest.mark.parametrize(
    ("head", "names", "encoding"),
    [
        ("", ("O’Neil", "Šárka"), "cp1252"),
        ("#character-encoding ISO-8859-1\n", ("O’Neil", "Šárka"), "cp1252"),
        ("#character-encoding windows-1250\n", ("Łukasz", "Dvořák"), "cp1250"),
        ("#character-encoding windows-1250\n", ("Łukasz", "Dvořák"), "utf-8"),
    ],
)
def test_names_in_a_code_page(head, names, encoding, write):
    text = f"{head}#player1 a {names[0]}\n#player2 b {names[1]}\n"
    assert read_gcg(write(text.encode(encoding))).names == names


def test_names_with_other_spaces_read_back():
    names = "山田\u3000太郎", "Ann\xa0Lee\u200c"
    assert parse_gcg(Game(STANDARD, names, keep_order=True).record().to_gcg()).names == names


def test_an_unfinished_game_keeps_the_movers_rack():
    game = game_of()
    for ending in "#rack1 ACSTXYZ\n", "#rack2 AEINRST\n":
        text = game.record().to_gcg()
        assert text.endswith(ending)
        assert (parse_gcg(text), parse_gcg(text).to_gcg()) == (game.record(), text)
        assert parse_gcg(text).position().racks[0] == game.view().rack
        game.play(PASS)
    assert parse_gcg(f"{CAT}#incomplete SQ?").position().racks[0] == "?QS"


def test_what_magpie_needs():
    game = game_of(TINY.replace(tiles=TileSet({"A": (1, 1)}, blanks=1), rack_size=1), "?A")
    while not game.is_over:
        game.play(PASS)
    assert ">a: ? (?) -0 0" in game.record().to_gcg()
    text = parse_gcg(">a: 8G CaT +8 8\n#note\n>a: -- -8 0").to_gcg()
    assert text.endswith(">a: ?CT 8G CaT +8 8\n>a: ?CT -- -8 0\n")


def test_our_own_pragmas_are_only_for_what_changes_the_plays():
    game = game_of(STANDARD.replace(rack_scoring="home", breaks_ties=True))
    game.play(Exchange("X"))
    text = game.record().to_gcg(lexicon="NWL23")
    assert "#rules" not in text
    assert "\n#lexicon NWL23\n" in text
    assert parse_gcg(text).rules == game.rules
    assert "#rules twelve" in Game(TWELVE, ["a", "b"]).record().to_gcg()
