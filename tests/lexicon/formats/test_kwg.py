"""KWG and KLV files as other engines write them."""

import gzip
import struct

import pytest

from tests.lexicon.test_search import ACCEPTS, LAST, kwg
from tests.scrabble.leaves.test_leaves import GRAPH, klv
from wordgames import Lexicon, scrabble
from wordgames.errors import FormatError
from wordgames.lexicon._languages import language_of


def spelling(*tiles):
    """Return a graph of one word."""
    *first, last = tiles
    return kwg(*[(tile, LAST | 3 + i) for i, tile in enumerate(first)], (last, LAST | ACCEPTS))


COLLEGI = spelling(3, 17, 13, 6, 8, 10)


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("english", "NWL2023 CSW21_ab TWL06 OTCWL2014 CEL_super enable1 ECWL"),
        ("french", "FRA20 ods8"),
        ("german", "RD28"),
        ("polish", "OSPS49"),
        ("spanish", "FISE2 FILE2017"),
        ("dutch", "DSW25"),
        ("norwegian", "NSF25"),
        ("catalan", "DISC2 disc2.kwg.gz Catalan"),
        (None, "words file file1 disc fragments celtic rd"),
    ],
)
def test_the_language_of_a_name(language, names):
    assert {language_of(name) for name in names.split()} == {language}


@pytest.mark.parametrize("name", ["DISC2.kwg", "disc2.KWG"])
def test_the_name_picks_the_tiles(name, write):
    path = write(COLLEGI, name)
    assert list(Lexicon.from_file(path)) == ["col·legi"]
    assert list(Lexicon.from_file(path, alphabet=scrabble.STANDARD.tiles.letters)) == ["col·legi"]


def test_given_tiles_overrule_the_name(write):
    letters = scrabble.Rules.named("catalan").tiles.letters
    assert list(Lexicon.from_file(write(COLLEGI, "FRA20.kwg"), alphabet=letters)) == ["col·legi"]


def test_greek_and_turkish_graphs(write):
    assert list(Lexicon.from_file(write(spelling(24, 18), "greek.kwg"))) == ["ως"]
    assert list(Lexicon.from_file(write(spelling(11, 12), "turkish.kwg"))) == ["ıi"]


def test_an_unknown_name_with_tiles_past_z_asks_for_the_rules(write):
    with pytest.raises(FormatError, match=r"tile number 29.*--rules"):
        Lexicon.from_file(write(spelling(1, 29), "mine.kwg"))


@pytest.mark.parametrize("spare", [bytes(12), b"\xff" * 8])
def test_nodes_that_nothing_reaches_are_passed_over(spare, write):
    assert list(Lexicon.from_file(write(spelling(1, 20) + spare, "a.kwg"))) == ["at"]
    leaves = scrabble.Leaves.from_file(write(klv(graph=GRAPH + spare), "a.klv2"))
    assert leaves.value("?S") == 33.25


@pytest.mark.parametrize(
    ("gaddag", "message"),
    [
        ([], "past the end"),
        ([1 << 24 | LAST | 4], "past the end"),
        ([1 << 24 | ACCEPTS], "never ends"),
        ([0, 0], "out of order"),
        ([64 << 24 | LAST | ACCEPTS], "over 63"),
    ],
)
def test_damage_that_only_the_gaddag_reaches_is_refused(gaddag, message, write):
    nodes = [LAST | 2, LAST | 3, 1 << 24 | LAST | ACCEPTS, *gaddag]
    with pytest.raises(FormatError, match=message):
        Lexicon.from_file(write(struct.pack(f"<{len(nodes)}I", *nodes), "a.kwg"))


def test_klv16_values_are_eighths(write):
    data = klv("h", [204, 266, -48])
    for path in write(data, "a.klv16"), write(gzip.compress(data), "a.KLV16.gz"):
        assert scrabble.Leaves.from_file(path) == scrabble.Leaves({"?": 25.5, "?S": 33.25, "Q": -6})
    assert scrabble.Leaves.from_file(write(data, "a.klv")).value("Q") == -48 / 256
