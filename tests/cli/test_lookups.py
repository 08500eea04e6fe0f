import json

import pytest

from wordgames import Lexicon, scrabble


@pytest.fixture
def words(write):
    return write("at\ncat\ncats\nact\n")


def test_words(run, words):
    result = run("words", "check", "CAT", "dog", "--words", words)
    assert (result.status, result.out) == (1, "CAT: valid; back hooks s\ndog: not a word\n")
    assert (
        json.loads(run("words", "check", "at", "--json", "--words", words).out)[0]["front_hooks"]
        == "c"
    )
    assert run("words", "anagram", "ta?", "--partial", "--words", words).out == "act\nat\ncat\n"
    assert json.loads(run("words", "match", "?a*", "--json", "--words", words).out) == [
        "cat",
        "cats",
    ]


def test_compile(run, words):
    assert (
        json.loads(run("words", "compile", words, "out", "--rules", "standard", "--json").out)[
            "words"
        ]
        == 4
    )
    assert Lexicon.from_file("out") == Lexicon.from_file(words)
    assert "is the input" in run("words", "compile", words, words).err


BOARD = scrabble.Board()
BOARD.play("8G CAT")
GRID = "\n".join("......CAT......" if row == 7 else "." * 15 for row in range(15))


@pytest.mark.parametrize("in_a_file", [True, False])
@pytest.mark.parametrize(
    "text", [str(scrabble.Position(BOARD, ["", ""])), str(BOARD), GRID, GRID.lower()], ids=range(4)
)
def test_moves(run, words, write, text, in_a_file):
    source = write(text.replace("\n", "\r\n").encode("utf-16"), "board.txt") if in_a_file else text
    result = json.loads(run("scrabble", "moves", source, "s", "--words", words, "--json").out)
    best = {"move": "8G CATS", "points": 6, "words": [{"text": "CATS", "points": 6}], "bonus": 0}
    assert result == {"count": 1, "moves": [best]}


def test_moves_as_a_table_and_its_errors(run, words):
    result = run(
        "scrabble", "moves", "-", "S", "--words", words, typed=GRID.replace("CAT.", "CATT")
    )
    assert (result.out, result.err) == (
        "0 legal moves\n",
        "on the board but not in the lexicon: CATT\n",
    )
    assert "8G CATS       6  CATS 6" in run("scrabble", "moves", GRID, "S", "--words", words).out
    assert "no rack" in run("scrabble", "moves", GRID).err
    assert "row 15 has 14 squares" in run("scrabble", "moves", GRID[:-1], "S").err


def test_replay_and_draw(run, write):
    text = "#player1 a \x1b[31m[b]Ann\n>a: ACT 8G CAT +11 11\n>b: Q -Q +0 0\n"
    record = write(text.encode("utf-8-sig"), "game.gcg")
    result = run("scrabble", "replay", "nowhere.gcg", record)
    assert (result.status, "nowhere.gcg: no such file" in result.err) == (1, True)
    assert result.out.endswith("\\x1b[31m[b]Ann 11, b 0\n  line 2: 8G CAT scores 10, not 11\n")
    assert "exchange Q" in result.out
    assert json.loads(run("scrabble", "replay", record, "--json").out)[0]["scores"] == [11, 0]
    assert ">C</text>" not in run("scrabble", "draw", record, "--events", 0).out.split(">O<")[1]
    run("scrabble", "draw", record, "--out", "board.svg")
    assert (record.parent / "board.svg").read_text("utf-8") == BOARD.to_svg()
