import csv
from xml.etree import ElementTree

import pytest

from wordgames import Lexicon, errors
from wordgames.scrabble import STANDARD, SUPER, Board, Rules


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("super", "english_super.csv"),
        ("spanish", "spanish.txt"),
        *[(n, f"{n}.csv") for n in ("french", "german", "polish")],
    ],
)
def test_tile_sets_match_the_reference(reference, name, file):
    lines = reference(f"engine/{file}").read_text("utf-8").replace("\t", ",").splitlines()
    expected = [(row[0].strip("[]"), int(row[2]), int(row[3])) for row in csv.reader(lines)]
    tiles = Rules.named(name).tiles
    assert [(x, tiles.count(x), tiles.points(x)) for x in ("?", *tiles.letters)] == expected


def test_the_super_board():
    assert (SUPER.rows, len(SUPER.tiles), SUPER.premium("A1"), SUPER.premium("C6")) == (
        21,
        200,
        (1, 4),
        (4, 1),
    )


def test_own_rules(write):
    text = (
        'board = """\n. 2l .\n5W . .\n"""\nhome = "A2"\nrack_size = 2\nbonus = 7\n'
        "[tiles]\na = [5, 1]\nB = [5, 2]\n"
    )
    rules = Rules.from_file(write(text.replace("\n", "\r\n").encode("utf-8-sig"), "mine.toml"))
    assert (rules.name, Board(rules).score("2A AB").total) == ("mine", 22)
    changed = Rules.from_file(
        write('base = "standard"\nname = "standard"\nbonus = 35\nhome = "Random"')
    )
    assert changed == STANDARD.replace(bonus=35, home=None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rack_sise = 8", "'rack_sise' is not one of the rules; did you mean rack_size"),
        ("rack_size = 13", "rack_size must be from 1 to 12"),
        ('bonus = "50"', "bonus must be a whole number"),
        ("board = 22", "board must be from 2 to 21"),
        ('board = [". .", "."]', "board row 2 has 1 squares"),
        ('board = [". 2X"]', "board row 1 has '2X'"),
        (f'board = ["{"9W " * 9}"]\nhome = "A1"', "board: one play could pass the limit"),
        ('home = "Z9"', "home: Z9 is off"),
        ("tiles = {A = 3}", r"tiles.A must be \[count, points\]"),
        ("tiles = {A = [-1, 1]}", "count of tiles.A"),
        ("tiles = {A = [1, 1], a = [1, 1]}", "tiles.A is given twice"),
        ("tiles = {1 = [1, 1]}", "key '1'"),
        ("ends_when_blocked = 1", "ends_when_blocked must be true or false"),
        ("bonus = ", "not valid TOML.*line 2"),
    ],
)
def test_a_mistake_names_its_key(write, text, message):
    with pytest.raises(errors.RulesError, match=message):
        Rules.from_file(write(f'base = "standard"\n{text}\n'))


def test_lexicons_are_adapted_or_reported():
    assert (
        Board(Rules.named("french"), lexicon=Lexicon(["été", "œuf"])).score("8H OEUF").total == 14
    )
    german = Board(Rules.named("german"), lexicon=Lexicon(["süß"]))
    assert german.has_move("SÜSS")
    assert not german.has_move("SUSS")
    assert STANDARD.unplayable_words(Lexicon(["été", "cat"])) == ["été"]
    with pytest.warns(UserWarning, match="cannot spell 1 of the lexicon's 2 words"):
        Board(STANDARD, lexicon=Lexicon(["été", "cat"]))


def test_the_picture_shows_tiles_values_blanks_and_the_last_move():
    board = Board()
    board.play("8H QUiZ"), board.play("H8 QAT")
    parts = list(ElementTree.fromstring(board._repr_svg_()))
    texts = [part.text for part in parts if part.text]
    assert texts[texts.index("Q") :][:7] == ["Q", "10", "U", "1", "i", "Z", "10"]
    assert texts.count("3W") == 8
    assert sum(part.get("fill") == "#ffd54a" for part in parts) == 2
