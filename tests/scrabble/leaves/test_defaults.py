"""The leave values and win model that rules get by default, trained or not."""

import math
import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings

from wordgames import Lexicon, scrabble, testing
from wordgames.scrabble import STANDARD, Game, Leaves, Rules, TileSet, WinModel
from wordgames.scrabble._pieces.rules import BUILT_IN

FRENCH = Rules.named("french")
WORDS = Lexicon.default(vocabulary="basic")


def with_tiles(rules, factor=1, blanks=2, **changes):
    tiles = rules.tiles
    kinds = {x: (tiles.count(x), factor * tiles.points(x)) for x in reversed(tiles.letters)}
    return rules.replace(name="mine", tiles=TileSet(kinds | changes, blanks=blanks))


MINE = with_tiles(STANDARD, Z=(3, 4))
OTHER = with_tiles(STANDARD, **{"Ñ": (1, 8)})  # These tiles are not English.


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_of_the_built_in_rules_has_its_own(name):
    rules = Rules.named(name)
    leaves, model = Leaves.default(rules), WinModel.default(rules)
    assert not leaves.untrained
    assert not model.untrained
    assert (model == WinModel.default()) == (name == "standard")
    assert leaves.value("?") > 10 if rules.tiles.blanks else name == "twelve"


def test_the_values_know_their_language():
    catalan = Leaves.default(Rules.named("catalan"))
    assert Leaves.default(FRENCH).value("Z") > 5 > -10 > catalan.value("Z")
    assert catalan.value("[L·L]") < -10


def test_only_the_files_of_the_rules_in_use_are_read():
    program = """if True:
        import os, sys
        from wordgames.scrabble import Leaves, Rules, WinModel
        def note(event, arguments):
            if event == "open" and str(arguments[0]).endswith(".csv"):
                print(os.path.basename(arguments[0]))
        sys.addaudithook(note)
        Leaves.default(Rules.named("greek")), WinModel.default(Rules.named("greek"))
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert result.stdout.split() == [b"greek-leaves.csv", b"greek-wins.csv"]


def test_the_name_the_ending_and_the_order_of_the_tiles_do_not_matter():
    rules = with_tiles(FRENCH).replace(rack_scoring="home", scoreless_turns=4)
    assert Leaves.default(rules).value("EZ?") == Leaves.default(FRENCH).value("EZ?")
    assert not Leaves.default(rules).untrained
    assert WinModel.default(rules) == WinModel.default(FRENCH)


def test_another_board_keeps_the_values_of_its_tiles_and_says_so():
    rules = Rules.named("wordfeud").replace(tiles=FRENCH.tiles)
    leaves, model = Leaves.default(rules), WinModel.default(rules)
    assert (leaves, model) == (Leaves.default(FRENCH), WinModel.default(FRENCH))
    assert leaves.untrained
    assert model.untrained


def test_an_estimate_knows_what_players_know():
    value = Leaves.default(OTHER, lexicon=WORDS).value
    assert value("?") > value("S") > 0 > value("V")
    assert value("QU") > value("Q") + value("U") + 3
    assert value("II") < 2 * value("I") - 3


def test_an_estimate_starts_from_english_values_only_for_english_words():
    english, mine = Leaves.default(), Leaves.default(MINE, lexicon=WORDS)
    assert mine.value("GIN") == pytest.approx(english.value("GIN"), abs=2)
    assert mine.value("Z") < english.value("Z") - 3
    foreign = Lexicon(word.translate(str.maketrans("svea", "vsae")) for word in WORDS[::5])
    leaves = Leaves.default(MINE, lexicon=foreign)
    assert leaves.value("V") > 0 > leaves.value("S")


def test_an_estimate_follows_the_words_and_not_the_names_of_the_tiles():
    swap = str.maketrans("svSV", "vsVS")
    rules = with_tiles(OTHER, S=(2, 4), V=(4, 1))
    words = WORDS[::20]  # These are few enough that the estimate samples them all.
    swapped = Leaves.default(rules, lexicon=Lexicon(word.translate(swap) for word in words))
    usual = Leaves.default(OTHER, lexicon=Lexicon(words))
    for leave in "S", "V", "ERS", "UVV":
        assert swapped.value(leave.translate(swap)) == pytest.approx(usual.value(leave), abs=0.1)


def test_an_estimated_lead_is_measured_in_the_tiles_points():
    def chance(factor, lead):
        rules = with_tiles(MINE, factor).replace(bonus=50 * factor)
        board = scrabble.Board(rules, lexicon=WORDS, moves=["8H DOG"])
        position = scrabble.Position(board, ["AEILNTU", ""], scores=[lead, 0])
        return scrabble.win_chance(position, win_model=WinModel(WinModel.default(rules).weights))

    assert 0.6 < chance(1, 60) == pytest.approx(chance(5, 300), abs=0.01)


@settings(max_examples=25)
@given(testing.rule_sets(), testing.lexicons())
def test_any_rules_get_an_estimate(rules, words):
    leaves = Leaves.default(rules, lexicon=words)
    assert all(math.isfinite(leaves.value(x)) for x in rules.tiles.letters if rules.tiles.count(x))
    assert leaves.untrained
    assert WinModel.default(rules).untrained


@pytest.mark.parametrize("kind", [Leaves, WinModel])
def test_an_estimate_says_so_even_after_pickling(kind):
    assert "untrained" in repr(pickle.loads(pickle.dumps(kind.default(MINE))))
    assert "untrained" not in repr(kind.default())


@pytest.mark.parametrize(("rules", "untrained"), [(STANDARD, False), (MINE, True)])
def test_results_say_whether_they_are_untrained(rules, untrained):
    game = Game(rules, ["a", "b"], WORDS, seed=1)
    position = game.view().position
    game.play(scrabble.bot()(game.view()))
    [verdict] = scrabble.review(game.record(), WORDS, deep=False)
    analysis = scrabble.analyze(position, seconds=0)
    results = [
        *scrabble.evaluate(position),
        *scrabble.simulate(position, candidates=2, iterations=10),
        *analysis.alternatives,
        *verdict.alternatives,
        verdict.played,
    ]
    assert {each.untrained for each in results} == {analysis.untrained} == {untrained}
    assert ("untrained" in repr(analysis)) == untrained


def test_a_users_own_values_are_not_marked():
    position = Game(MINE, ["a", "b"], WORDS, seed=1).view().position
    leaves, model = Leaves({"S": 8}, rules=MINE), WinModel(WinModel.default().weights)
    assert not scrabble.evaluate(position, leaves=leaves)[0].untrained
    assert scrabble.analyze(position, seconds=0, leaves=leaves).untrained
    assert not scrabble.analyze(position, seconds=0, leaves=leaves, win_model=model).untrained
