"""KWG and KLV files as other engines write them."""

import gzip
import re
import struct

import pytest

from tests.lexicon.test_search import ACCEPTS, LAST, kwg
from tests.scrabble.leaves.test_leaves import GRAPH, klv
from wordgames import Lexicon, scrabble
from wordgames.errors import FormatError
from wordgames.lexicon._languages import language_of, tiles_of


def spelling(*tiles):
    """Return a graph of one word."""
    *first, last = tiles
    return kwg(*[(tile, LAST | 3 + i) for i, tile in enumerate(first)], (last, LAST | ACCEPTS))


def graph(words, tiles):
    """Return a graph of some words, which are split into *tiles* and share their prefixes."""
    pattern = "|".join(sorted(tiles, key=len, reverse=True))
    root = {}
    for word in words:
        node = root
        for tile in re.findall(pattern, word):
            node = node.setdefault(tiles.index(tile) + 1, {})
        node[0] = {}
    nodes, lists, next_list = [], [root], 2 + len(root)
    for siblings in lists:
        numbers = sorted(siblings.keys() - {0})
        for number in numbers:
            child = siblings[number]
            size = len(child.keys() - {0})
            flags = (LAST if number == numbers[-1] else 0) | (ACCEPTS if 0 in child else 0)
            nodes.append((number, flags | (next_list if size else 0)))
            lists.append(child)
            next_list += size
    return kwg(*nodes)


LISTS = {
    "catalan": "casa col·legi força gos menjar any aquell taula",
    "french": "chien fenetre jardinier oiseau table poisson",
    "dutch": "fiets gezellig huis zwemmen lopen water",
    "spanish": "casa perro comer gato mesa libro",
}
ENGLISH = ["at", "cats", "house", "qi", "zebra", "zzyzx"]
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


@pytest.mark.parametrize("name", ["Copy of DISC2.kwg", "words.kwg", "download"])
@pytest.mark.parametrize("language", LISTS)
def test_an_unknown_name_that_is_not_english_asks_for_the_tiles(language, name, write, run):
    words = LISTS[language].split()
    path = write(graph(words, tiles_of(language)), name)
    with pytest.raises(FormatError, match=r"--rules.*alphabet=.*rename"):
        Lexicon.from_file(path)
    letters = scrabble.Rules.named(language).tiles.letters
    assert Lexicon.from_file(path, alphabet=letters) == Lexicon(words)
    for command in ("words", "check", "casa"), ("words", "study"), ("ghost", "advise", "c"):
        refused = run(*command, "--words", path)
        assert (refused.status, refused.out, "--rules" in refused.err) == (1, "", True)
    assert run("words", "check", *words, "--words", path, "--rules", language).status == 0


def test_english_rules_by_default_do_not_name_the_tiles(write, run):
    path = write(graph(LISTS["catalan"].split(), tiles_of("catalan")), "Copy of DISC2.kwg")
    refused = run("scrabble", "moves", "/".join(["15"] * 15) + " ACFHJMQ/ 0/0 0", "--words", path)
    assert (refused.status, "which tiles it uses" in refused.err) == (1, True)


@pytest.mark.parametrize("name", ["Copy of CSW21.kwg", "mine", "disc1.kwg", "polish.kwg"])
def test_an_english_graph_loads_under_any_name(name, write):
    assert list(Lexicon.from_file(write(graph(ENGLISH, tiles_of("english")), name))) == ENGLISH


def test_greek_and_turkish_graphs(write):
    assert list(Lexicon.from_file(write(spelling(24, 18), "greek.kwg"))) == ["ως"]
    assert list(Lexicon.from_file(write(spelling(11, 12), "turkish.kwg"))) == ["ıi"]


def test_an_english_name_with_tiles_past_z_asks_for_the_rules(write):
    with pytest.raises(FormatError, match=r"tile number 29.*--rules"):
        Lexicon.from_file(write(spelling(1, 29), "CSW21.kwg"))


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


def test_long_tiles_may_have_over_63_letters_in_all(write):
    tiles = [chr(0x4E00 + i) + chr(0x5E00 + i) for i in range(60)]
    words = sorted(tile + tiles[i // 2] for i, tile in enumerate(tiles))
    lexicon = Lexicon.from_file(write(graph(words, tiles), "long.kwg"), alphabet=tiles)
    assert (list(lexicon), len(lexicon.alphabet)) == (words, 120)
