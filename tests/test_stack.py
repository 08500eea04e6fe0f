"""The deepest calls run on a thread with a small stack, such as the 128 kB of musl's threads."""

import tempfile
import threading
from pathlib import Path

import pytest

from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.analysis.test_preendgames import with_bag
from tests.test_robustness import run_python
from wordgames import Lexicon, ghost, scrabble

LONGEST = "a" * 255
# Every letter of the longest word has a branch, and the words are out of order.
WORDS = [LONGEST, *("a" * count + "b" for count in range(255)), *[LONGEST] * 30]


def search_words():
    words = Lexicon(WORDS)
    assert LONGEST in words.anagrams("?" * 255)
    assert LONGEST in words.match("*")
    assert (LONGEST, 0) in words.near(LONGEST, distance=15)
    weighted = Lexicon(dict.fromkeys(WORDS, 1))
    for _ in range(2):  # The second search also reads the words backwards.
        assert weighted.near(LONGEST, distance=15)[0] == (LONGEST, 0)
    assert words.cursor(LONGEST).is_word
    with tempfile.TemporaryDirectory() as folder:
        words.save(Path(folder, "long.wgl"))
        assert Lexicon.from_file(Path(folder, "long.wgl")) == words


def advise():
    words = Lexicon(WORDS)
    for cache in True, False:
        tree = ghost.WordTree(words, known=Lexicon([LONGEST]), min_length=255, cache=cache)
        assert tree.analyze(players=9).letter == "a"


def solve_ghost():
    for variant in "ghost", "superghost", "superduperghost":
        assert not ghost.solve(Lexicon([LONGEST]), variant=variant).winning_openings
        tree = ghost.WordTree(Lexicon([LONGEST]), variant=variant)
        assert tree.analyze(players=9).options[0].letters_left == len(LONGEST) - 1


def solve_longest_endgame():
    """The mover plays one tile a turn, and the opponent has no play."""
    tiles = scrabble.TileSet({"A": (15, 1), "Q": (12, 1)}, blanks=0)
    rules = scrabble.STANDARD.replace(tiles=tiles, rack_size=12)
    words = Lexicon(["a" * length for length in range(3, 16)] + ["q" * 15])
    board = scrabble.Board(rules, lexicon=words, moves=["8H AAA"])
    assert scrabble.solve_endgame(scrabble.Position(board, ["A" * 12, ""]), seconds=0.5).spread > 0


def analyze_and_play():
    for position in game_after(5).view().position, with_bag(2), game_after(99).view().position:
        assert scrabble.analyze(position, seconds=0.1).alternatives
    bots = ["positional", "easy"]
    assert scrabble.selfplay(scrabble.STANDARD, Lexicon.default(), bots, games=1).games == 1


CALLS = [search_words, advise, solve_ghost, solve_longest_endgame, analyze_and_play]


def run_on_a_stack_of(kilobytes, calls=CALLS):
    """Run each call on a new thread, and print its name if it returns."""

    def run(call):
        call()
        print(call.__name__)

    threading.stack_size(kilobytes * 1024)
    for call in calls:
        thread = threading.Thread(target=run, args=[call])
        thread.start()
        thread.join()


@pytest.mark.slow
def test_the_deepest_calls_fit_in_128_kilobytes():
    # An overflow kills the process, so the calls run in another one.
    finished = run_python("from tests.test_stack import *; run_on_a_stack_of(128)")
    assert finished.split() == [call.__name__ for call in CALLS]
