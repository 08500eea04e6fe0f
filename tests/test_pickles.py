"""Pickles that a release wrote, which must always load, and those that are written today."""

import copy
import inspect
import pickle
import pickletools
import re
import subprocess
import sys
from pathlib import Path

import pytest

from wordgames import Lexicon, ghost, lexicon, scrabble

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = Lexicon(["at", "café", "cat", "cats", "scat", "ta"])
# A pickle keeps the rules that it was made with, and Spanish games then ended as English ones do.
ENDING = {"scoreless_turns": 6, "passes_each": None, "withdrawals_are_passes": False}
RULES = scrabble.Rules.named("spanish").replace(name="club", bonus=40, exchange_minimum=7, **ENDING)
CGP = "15/15/15/15/15/15/15/6CaTS5/15/15/15/15/15/15/15 ?A[CH]T/Ñ 5/8 1 gid 7;"

pytestmark = pytest.mark.filterwarnings("ignore:the tiles of the rules")


@pytest.fixture(params=["as released", "pickled again"])
def load(request):
    def load(name):
        thing = pickle.loads((FIXTURES / "pickles-1" / f"{name}.pickle").read_bytes())
        return thing if request.param == "as released" else pickle.loads(pickle.dumps(thing))

    return load


def saved_game():
    return scrabble.Game.from_file(FIXTURES / "game-1.json", lexicon=WORDS)


def test_lexicon(load):
    assert (type(load("lexicon")), load("lexicon")) == (Lexicon, WORDS)


def test_rules(load):
    rules = load("rules")
    assert (type(rules), type(rules.tiles)) == (scrabble.Rules, scrabble.TileSet)
    assert (rules, hash(rules), rules.tiles.points("ch")) == (RULES, hash(RULES), 5)


def test_board(load):
    board = load("board")
    assert type(board) is scrabble.Board
    assert board == scrabble.Position.from_cgp(CGP, rules=RULES, lexicon=WORDS).board
    assert board.best_move("AT").points == 7
    assert (str(board.undo()), board.moves, board["H8"]) == ("8J S", (), "a")


def test_position(load):
    position = load("position")
    assert (type(position), position.bag_size) == (scrabble.Position, 82)
    assert position == scrabble.Position.from_cgp(CGP, rules=RULES, lexicon=WORDS)


def test_game(load):
    game, expected = load("game"), saved_game()
    assert type(game) is scrabble.Game
    assert (game.to_json(), game.board.lexicon) == (expected.to_json(), WORDS)
    assert game.play(scrabble.Exchange("Q")) == expected.play(scrabble.Exchange("Q"))


def test_record(load):
    assert load("record") == saved_game().record()
    assert saved_game().record().to_gcg().startswith(load("record").to_gcg())


def test_leaves(load):
    assert load("leaves") == scrabble.Leaves.from_file(FIXTURES / "additive-leaves-1.csv")
    assert (type(load("leaves")), load("leaves").value("?SS")) == (scrabble.Leaves, 34.5)


def without_known_tiles(position):
    """A position as a view showed it before it had the tiles of a withdrawn play."""
    racks, turns = [position.racks[0], ""], position.scoreless_turns
    return scrabble.Position(position.board, racks, scores=position.scores, scoreless_turns=turns)


def test_scrabbles_smaller_things(load):
    things = load("others")
    assert things["view"].position == without_known_tiles(saved_game().view().position)
    assert things["bot"] == scrabble.bot("equity", leaves=load("leaves"))
    assert things["candidate"] == load("board").best_move("AT")
    assert things["evaluation"].turn == things["estimate"].turn == things["candidate"].move
    assert things["verdict"].event == saved_game().events[0]
    assert things["report"].wins == (0, 3)
    assert things["report"].spread_interval[0] < things["report"].spread_interval[1]


def test_ghosts_things(load):
    things = load("others")
    game = things["ghost_game"]
    assert (type(game), game.letters["Cy"], game.to_move) == (ghost.Game, "G", "Bo")
    assert game.view() == things["ghost_view"]
    assert things["ghost_bot"](game.view()) == ghost.bot("easy")(game.view())
    assert game.challenge("Bo") == ghost.Round("Bo", "wrong-challenge", "sc", "scat")
    assert things["tree"].analyze("ca").options == things["analysis"].options
    assert [child.fragment for child in things["node"].children] == ["cats"]
    assert things["solution"] == ghost.solve(WORDS)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("pickles-*/*")), ids=lambda path: path.stem)
def test_a_program_that_has_not_imported_the_library(path):
    code = "import pickle, sys; print(type(pickle.load(open(sys.argv[1], 'rb'))))"
    output = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    assert output.strip() == str(type(pickle.loads(path.read_bytes())))


def test_the_first_releases_name_for_skipped_words():
    assert pickle.loads(b"cwordgames.lexicon._wordlist\nSkipped\n.") is lexicon.Skipped


@pytest.mark.parametrize("name", [path.stem for path in sorted(FIXTURES.glob("pickles-1/*"))])
def test_todays_pickles_hold_no_private_name(name, load):
    thing = load(name) | {"ghost_bot": ghost.bot()} if name == "others" else load(name)
    texts = [text for _, text, _ in pickletools.genops(pickle.dumps(thing))]
    assert any(str(text).startswith("wordgames") for text in texts)
    assert [text for text in texts if re.match(r"_[a-z]|wordgames.*\._", str(text))] == []


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol_and_both_kinds_of_copy(protocol):
    game = saved_game()
    for thing in game.view(), game.board, game.record(), game.events[0], scrabble.bot("easy"):
        assert pickle.loads(pickle.dumps(thing, protocol)) == thing
        assert copy.copy(thing) == copy.deepcopy(thing) == thing


@pytest.mark.parametrize("package", [ghost, lexicon, scrabble])
def test_the_source_of_each_public_class_can_be_shown(package):
    for name in package.__all__:
        if inspect.isclass(value := getattr(package, name)) and name != "Cursor":
            assert f"class {name}" in inspect.getsource(value)


def test_only_an_old_pickle_imports_the_module_that_loads_it():
    code = (
        "import pickle, sys; from wordgames import ghost, scrabble, cli;"
        "game = scrabble.Game(scrabble.STANDARD, ['a', 'b']);"
        "pickle.loads(pickle.dumps([game, game.view(), ghost.Game(['a', 'b'])]));"
        "print('wordgames._old_pickles' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("rules", [RULES, scrabble.Rules.named("polish")])
def test_leaves_with_long_or_foreign_tiles(rules):
    leaves = scrabble.Leaves.default(rules)
    own = scrabble.Leaves({"?" + rules.tiles.letters[1]: 2, "CH": 3}, rules=rules)
    long = scrabble.Leaves({"[CH]A": 4, "CHA": 5}, rules=RULES)
    assert pickle.loads(pickle.dumps([leaves, own, long])) == [leaves, own, long]
