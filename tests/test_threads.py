"""Threads share an object from its first use, and each gets what one thread alone would get.

These tests matter most in free-threaded Python. CONTRIBUTING.md says how to run them under
ThreadSanitizer.
"""

import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.analysis.test_preendgames import with_bag
from tests.test_robustness import a_bit_of_everything, run_python
from wordgames import Lexicon, ghost, scrabble

THREADS = 8


@pytest.fixture(autouse=True)
def frequent_switches():
    """Where there is a GIL, make threads take turns often."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


def on_threads(work):
    """Call *work* on every thread at the same moment, and return the results."""
    start = threading.Barrier(THREADS)

    def run(_):
        start.wait()
        return work()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def check_shared(make, use, rounds=1):
    """Check that threads which share a new object all get the result of one thread."""
    expected = use(make())
    for _ in range(rounds):
        shared = make()
        assert on_threads(lambda shared=shared: use(shared)) == [expected] * THREADS


def new_lexicon():
    """Return a lexicon that has made none of its caches."""
    return Lexicon(Lexicon.default(vocabulary="basic"))


def highest(view):
    assert len(view.history) >= len(view.board.moves)
    return view.board.best_move(view.rack) or scrabble.PASS


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="Python has a GIL")
def test_importing_leaves_the_gil_off():
    code = """
import importlib, pkgutil, sys, wordgames._core as core
for module in pkgutil.walk_packages(core.__path__, "wordgames._core."):
    importlib.import_module(module.name)
print(sys._is_gil_enabled())
"""
    assert run_python(code) == "False"


def test_a_lexicon_and_a_tree():
    def make():
        words = new_lexicon()
        return words, ghost.WordTree(words)

    check_shared(make, lambda shared: a_bit_of_everything(*shared))


def test_words_by_index():
    def use(words):
        cursors = [child.fragment for child in words.root.children()]
        return words[100], words.index("cat"), words.count_prefix("ca"), cursors

    check_shared(new_lexicon, use, rounds=10)


def test_one_iterator_gives_each_word_once():
    words = new_lexicon()
    iterator = words.words()
    shares = on_threads(lambda: list(iterator))
    assert sorted(word for share in shares for word in share) == list(words)


def test_a_tree_with_known_words():
    def use(tree):
        advice = [tree.analyze("", players=players) for players in range(1, 10)]
        return advice, tree.cache_bytes > 0

    known = list(new_lexicon())[::3]
    check_shared(lambda: ghost.WordTree(new_lexicon(), known=Lexicon(known)), use)


def test_a_superghost_tree():
    def use(tree):
        return [tree.analyze(fragment, players=3) for fragment in ("at", "")]

    words = list(new_lexicon())[::20]
    check_shared(lambda: ghost.WordTree(Lexicon(words), variant="superghost"), use, rounds=2)


def test_a_board():
    def use(board):
        racks = ["AEINRST", "QUIZ", "EEDLMO?", "VW"] * 5
        best = [(board.best_move(rack), board.has_move(rack)) for rack in racks]
        return best, list(board.legal_moves("AEINRS?"))

    check_shared(lambda: scrabble.Board(lexicon=new_lexicon(), moves=["8D TRAIN"]), use, rounds=2)


def test_a_game_that_is_only_read():
    def use(game):
        return game.view(), game.spectate().history, game.record().events

    game = game_after(12)
    check_shared(lambda: scrabble.Game.from_json(game.to_json()), use, rounds=5)


def test_the_histories_of_views_that_a_bot_has_kept():
    def make():
        views = []

        def keeper(view):
            views.append(view)
            return view.board.best_move(view.rack) or scrabble.PASS

        scrabble.selfplay(scrabble.STANDARD, Lexicon.default(), [keeper, "equity"], games=1, seed=1)
        return views

    check_shared(make, lambda views: [view.history for view in views], rounds=3)


@pytest.mark.parametrize("bot", ["positional", highest])
def test_selfplay(bot):
    def report(**options):
        bots = [bot, "equity"]
        return scrabble.selfplay(scrabble.TWELVE, new_lexicon(), bots, games=30, seed=1, **options)

    expected = report()
    assert report(workers=THREADS) == expected
    with ThreadPoolExecutor(THREADS) as pool:
        assert report(executor=pool) == expected


def test_a_simulation():
    position = game_after(5).view().position

    def results(workers):
        return scrabble.simulate(position, goal="win", iterations=60, seed=1, workers=workers)

    assert on_threads(lambda: results(2)) == [results(1)] * THREADS


def test_an_endgame():
    position = game_after(99, seed=7).view().position

    def spread(workers):
        return scrabble.solve_endgame(position, seconds=None, workers=workers).spread

    assert spread(THREADS) == spread(1)


def test_a_preendgame():
    position = with_bag(2)
    prospects = scrabble.solve_preendgame(position, seconds=0.5, workers=THREADS)
    assert len(prospects) > 1
    assert all(0 <= prospect.win_chance <= 1 for prospect in prospects)


def test_training():
    def leaves(workers):
        words = new_lexicon()
        return scrabble.train_leaves(scrabble.STANDARD, words, games=20, seed=1, workers=workers)

    assert leaves(THREADS) == leaves(1)
