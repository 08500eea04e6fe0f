"""Boards as people type them."""

import pytest

from wordgames import errors
from wordgames.scrabble import STANDARD, Board, Position, Rules

DOG = Position(Board(moves=["8H DOG"]), ["", ""])


def grid(mark=".", separator="", word="DOG"):
    rows = [[mark] * 15 for _ in range(15)]
    rows[7][7 : 7 + len(word)] = word
    return "\n".join(map(separator.join, rows))


@pytest.mark.parametrize("separator", ["", " ", ",", "|"])
@pytest.mark.parametrize("mark", ".-_*+=~#·•–□0")
def test_the_usual_marks_for_an_empty_square(mark, separator):
    assert Position.from_text(grid(mark, separator)) == DOG
    assert Position.from_text(grid(mark, separator, "")).board == Board()


@pytest.mark.parametrize("mark", ".-")
@pytest.mark.parametrize("border", ["-" * 15, "-" * 19, "=" * 15, "+" + "-" * 15 + "+"])
def test_borders_and_titles(mark, border):
    for title in "", "# my board\n", "My board\n", "ABCDEFGHIJKLMNO\n":
        assert Position.from_text(f"{title}{border}\n{grid(mark)}\n{border}\n") == DOG


def test_a_markdown_table():
    rows = ["|".join("ABCDEFGHIJKLMNO"), "|".join(["---"] * 15), *grid(" ", "|").split("\n")]
    assert Position.from_text("\r\n".join(f"|{row}|" for row in rows)) == DOG


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (grid(word="D0G"), "row 8 of the grid has '0', which is a digit"),
        (grid("-", " ", "D1G"), "row 8 of the grid has '1', which is a digit"),
        (grid(word="D!G"), "row 8 of the grid has '!', which is not a letter"),
        (grid(word="D?G"), "row 8 .* a played blank is a small letter"),
        (grid("-")[1:], "row 1 has 14 squares"),
        (grid("x"), "a dot for each empty square"),
        (grid("", ",", ["D", "O", "G", "my note"]), "row 8 of the grid has 'my note'"),
        ("15/" * 7 + "7D0G6" + "/15" * 7 + " / 0/0 0", "row 8 has the digit 0"),
    ],
    ids=range(8),
)
def test_the_message_names_the_cause(text, message):
    with pytest.raises(errors.PositionError, match=message):
        Position.from_text(text)


@pytest.mark.parametrize("name", ["standard", "super", "wordfeud", "words-with-friends"])
def test_a_printed_board_keeps_its_premiums(name):
    board = Board(Rules.named(name))
    board.play(f"{board.home} DOG")
    assert Position.from_text(str(board)).board == board


def test_a_printed_board_of_unknown_premiums_asks_for_the_rules():
    rules = STANDARD.replace(board=STANDARD.board[1:] + STANDARD.board[:1])
    with pytest.raises(errors.PositionError, match="give the rules"):
        Position.from_text(str(Board(rules)))
    assert Position.from_text(str(Board(rules)), rules=rules).board == Board(rules)
