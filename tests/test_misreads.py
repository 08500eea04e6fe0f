"""Inputs that were once read wrongly, or refused for the wrong cause."""

import json

import pytest

from wordgames import Lexicon, errors, scrabble
from wordgames.scrabble import STANDARD, Board, Leaves, Position, parse_gcg


def test_a_leave_file_of_single_tiles_adds_them_up(write):
    assert Leaves.from_file(write("S 7\nE 2\nR 1.5")).value("ERS") == 10.5


def test_our_own_file_of_single_tiles_stays_as_it_was_saved(write):
    saved = write("# wordgames leaves, version 1, whole, 2 values\nS,7\nE,2\n")
    assert Leaves.from_file(saved).value("ES") == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Leave,Value\nS,8,75\nQ,-13,5", "line 2.*decimal comma"),
        ("Leave,Value,Count\nES,8,75,100", "line 2.*decimal comma"),
        ("ers,n/a\nS,8", "line 1"),
        ("ers,\nS,8", "line 1"),
        ("ers,eight\nes,8", "line 1"),
    ],
)
def test_a_leave_row_that_cannot_be_read_is_named(write, text, message):
    with pytest.raises(errors.FormatError, match=message):
        Leaves.from_file(write(text))


@pytest.mark.parametrize("text", ["Value,Leave\n8.25,ES", "8.25,ES", "rest,wert\nES,8.25"])
def test_the_columns_of_a_leave_file_may_come_in_either_order(write, text):
    assert Leaves.from_file(write(text)) == Leaves({"ES": 8.25})


@pytest.mark.parametrize("text", ["word,count", "Rank\tWord\tFrequency\n", "id;word\n"])
def test_a_table_with_only_its_heading_has_no_word(write, text):
    with pytest.raises(errors.FormatError, match="no usable word"):
        Lexicon.from_file(write(text))


@pytest.mark.parametrize("last", [34, 66])
def test_a_lone_number_in_a_record_is_the_points_or_the_total(last):
    record = parse_gcg(
        f">me: DINNVWY 8D WINDY 32\n>opp: 7C GALE 16\n>me: AEJNOSV E3 JAVELIN {last}"
    )
    assert (record.scores, record.problems) == ((66, 16), ())


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (">ann: AEIOUUV -UUU +0 0", "line 1: UUU cannot be exchanged"),
        (">ann: AEIOXXX - +0 0", "line 1: there are too many of X"),
        (">ann: ADEIOUZ 8H ADZ +26 26\n>bo: AEIOUVZ - +0 0", "line 2: there are too many of Z"),
        (">ann: 8H ZZ +40 40", "line 1: there are too many of Z"),
        (">ann: AEIOUV 8H BC +12 12", "line 1: 8H BC cannot be made"),
        (">ann: -8 +0 0", "line 1: 8 tiles are exchanged"),
    ],
)
def test_an_impossible_rack_is_a_problem(lines, message):
    [problem] = parse_gcg(lines).problems
    assert str(problem).startswith(message)


@pytest.mark.parametrize("note", ["resigns Ann", "phonies CAT", 'settings {"bonus": 1}'])
def test_a_note_that_looks_like_ours_stays_a_note(note):
    event = scrabble.Event(0, "pass", "ABC", 0, 0, notes=(f"wordgames: {note}",))
    record = scrabble.Record(STANDARD, ("Ann", "Bo"), (event,), home=STANDARD.home)
    assert parse_gcg(record.to_gcg()).events == (event,)


def test_a_catalan_record_has_no_brackets():
    rules, bag = scrabble.Rules.named("catalan"), "[QU]I[NY]O[L·L]?A"
    game = scrabble.Game(rules, ["a", "b"], lexicon=None, seed=1, keep_order=True, bag=bag)
    game.play("8H [QU]I[ny]O")
    text = game.record().to_gcg()
    assert "[" not in text
    assert " 8H QUInyO " in text
    assert parse_gcg(text) == game.record()


def test_a_printed_board_of_blanks_keeps_them():
    board = Board()
    board.play("8H at")
    assert Position.from_text(str(board)).board == board


def grid(empty, separator, columns=15):
    rows = [[empty] * columns for _ in range(15)]
    rows[7][7:10], rows[8][7] = "CAT", "O"
    return "\n".join(separator.join(row) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        grid("0", ","),
        grid("0", " "),
        grid("0", ""),
        "|" + grid(" ", "|").replace("\n", "|\n|") + "|",
    ],
)
def test_other_ways_to_show_an_empty_square(text):
    assert Position.from_text(text) == Position.from_text(grid(".", " "))


@pytest.mark.parametrize(
    ("text", "message"),
    [(grid(" ", ""), "a dot for each empty square"), (grid("", ",", 14), "14 squares")],
)
def test_a_grid_that_cannot_be_read_names_the_cause(text, message):
    with pytest.raises(errors.PositionError, match=message):
        Position.from_text(text)


def test_anagrams_of_long_tiles(run, write):
    words = ["--words", write("chal\nlacha\nsal\ncal\n")]
    assert run("words", "anagram", "a[ch]l", *words).out.split() == ["chal"]
    assert run("words", "anagram", "a?l", *words).out.split() == ["cal", "sal"]
    found = run("words", "anagram", "a?l", "--rules", "spanish", "--blanks", "--json", *words).out
    assert [x["blanks"] for x in json.loads(found)] == ["c", "[ch]", "s"]


def test_an_open_lexicon_survives_its_file(tmp_path):
    path = tmp_path / "words.wgl"
    Lexicon(["cat", "act"]).save(path, index_for=STANDARD)
    words = Lexicon.from_file(path)
    path.write_bytes(b"")
    assert len(Board(lexicon=words).legal_moves("CAT")) == 12
