"""Ctrl-C, memory, leaks and forks."""

import ctypes
import gc
import gzip
import os
import signal
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import pytest

from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.analysis.test_preendgames import with_bag
from wordgames import Lexicon, ghost, scrabble
from wordgames.lexicon._derived import derived
from wordgames.lexicon._spelling import Spelling

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits and signals")


def a_bit_of_everything(lexicon, tree):
    board = scrabble.Board(lexicon=lexicon)
    board.play(board.best_move("QUARTZ?").move)
    position = scrabble.Position(board, ["AEINRST", ""])
    return (
        [tree.analyze(fragment, players=3) for fragment in ("", "cat")],
        ghost.solve(lexicon, "ab", variant="superghost"),
        (lexicon.anagrams("retain?"), lexicon.match("*zz?"), list(lexicon.words("qu"))),
        (lexicon.near("wrod"), lexicon.complete("wh"), lexicon.segment("thequickfox")),
        board.legal_moves("AEINRS?").top(5),
        scrabble.simulate(position, iterations=20, seed=1),
        scrabble.selfplay(scrabble.STANDARD, lexicon, ["easy", "equity"], games=2, seed=1),
    )


def test_an_index_can_be_collected_as_part_of_a_cycle():
    cycle = [Spelling.of(scrabble.STANDARD.tiles).index(Lexicon(["at"]))]
    cycle = [cycle.pop()]  # a list younger than the buffer, which the collector then meets first
    cycle.append(cycle)
    buffer = weakref.ref(cycle[0].buffer)
    del cycle
    gc.collect()
    assert buffer() is None


def every_word_of(length):
    """A few hundred bytes that hold 4**length words."""
    cells = [0, 0, 0, 1 << 31]
    for level in range(length):
        cells += [15, 0, *[2 if level == 0 else len(cells) - 6] * 4]
    return Lexicon._of("abcd", b"".join(cell.to_bytes(4, "little") for cell in cells), weights=b"")


def long_endgame():
    blanks = scrabble.STANDARD.tiles.blanks
    tiles = scrabble.TileSet(dict.fromkeys("AEIRST", (2, 1)), blanks=blanks)
    board = scrabble.Board(
        scrabble.STANDARD.replace(tiles=tiles, bonus=0), lexicon=Lexicon.default()
    )
    return scrabble.Position(board, ["AEIRST?", ""])


LONG_CALLS = {
    "advice": lambda: ghost.WordTree(every_word_of(13), min_length=13, cache=False).analyze(
        players=9
    ),
    "patterns": lambda: every_word_of(13).match("*x"),
    "near": lambda: every_word_of(13).near("abcd" + "x" * 16, distance=15),
    "segment": lambda: Lexicon({"a" * n: n for n in range(1, 256)}).segment("a" * 1_000_000),
    "long words": lambda: list(every_word_of(13).words(min_length=14)),
    "superghost": lambda: ghost.solve(every_word_of(13), variant="superghost"),
    "selfplay": lambda: scrabble.selfplay(
        scrabble.STANDARD, Lexicon.default(), games=10**9, workers=2
    ),
    "endgame": lambda: scrabble.solve_endgame(long_endgame(), seconds=None),
    "shared endgame": lambda: scrabble.solve_endgame(long_endgame(), seconds=None, workers=2),
    "pre-endgame": lambda: scrabble.solve_preendgame(with_bag(6), seconds=None, workers=2),
    "review": lambda: list(
        scrabble.review(game_after(2).record(), Lexicon.default(), deep=True, seconds=99, workers=2)
    ),
    "inference": lambda: [scrabble.infer(game_after(3).view(), samples=100_000) for _ in range(99)],
    "tournament": lambda: scrabble.tournament(
        scrabble.STANDARD, Lexicon.default(), ["expert", "equity"], games=10**9, workers=2
    ),
    "arrays": lambda: next(
        scrabble.selfplay_arrays(
            scrabble.STANDARD, Lexicon.default(), games=10**5, batch_games=10**5
        )
    ),
    "win model": lambda: scrabble.train_win_model(scrabble.STANDARD, Lexicon.default()),
    "late simulation": lambda: scrabble.simulate(with_bag(6), iterations=10**9, candidates=1),
    "simulation": lambda: scrabble.simulate(
        game_after(0).view().position, candidates=500, plies=100, seconds=999
    ),
}


@on_linux
@pytest.mark.parametrize("name", LONG_CALLS)
def test_long_calls_answer_ctrl_c(name):
    def interrupt(signal_number, frame):
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            LONG_CALLS[name]()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert caught.traceback[-1].name == "interrupt"


def run_python(code):
    root = Path(__file__).parent.parent
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=root)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


CAPPED = """
import itertools, resource
from tests.test_robustness import *
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 80_000_000,) * 2)
try:
    {}
except Exception as error:
    print(type(error).__name__, "cat" in Lexicon(["cat"]))
"""


@on_linux
@pytest.mark.parametrize(
    "call",
    [
        'Lexicon(itertools.repeat("a" * 200))',
        'every_word_of(13).match("*")',
        'ghost.solve(every_word_of(13), variant="superghost")',
        'scrabble.Board(lexicon=every_word_of(13)).best_move("AB")',
        "scrabble.solve_endgame(long_endgame(), table_megabytes=4000)",
    ],
)
def test_running_out_of_memory_raises(call):
    assert run_python(CAPPED.format(call)) == "MemoryError True"


@on_linux
def test_a_gzip_bomb_is_refused_in_little_memory(write):
    bomb = write(gzip.compress(b"a\n" * (1 << 23)) * 40)
    assert run_python(CAPPED.format(f"Lexicon.from_file({str(bomb)!r})")) == "LimitError True"


class HeapFigures(ctypes.Structure):
    _fields_ = (
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("in_use", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


def test_a_long_run_leaks_nothing():
    if sys.platform != "linux" or not hasattr(ctypes.CDLL(None), "mallinfo2"):
        pytest.skip("it asks glibc how much of the heap is in use")
    heap = ctypes.CFUNCTYPE(HeapFigures)(("mallinfo2", ctypes.CDLL(None)))
    words = [*list(Lexicon.default(vocabulary="basic"))[::10], "quartz"]
    endgame = game_after(99).view().position

    def in_use_after(rounds):
        for _ in range(rounds):
            lexicon = Lexicon(words[::-1])
            a_bit_of_everything(lexicon, ghost.WordTree(lexicon))
            scrabble.solve_endgame(endgame, seconds=0)
        gc.collect()
        return heap().in_use + heap().mapped + 64 * sys.getallocatedblocks()

    settled = in_use_after(20)
    assert in_use_after(50) - settled < 25_000


def test_a_lexicon_is_freed_without_a_collection():
    gc.disable()
    try:
        lexicon = Lexicon(["at", "cat", "cats"])
        scrabble.Board(lexicon=lexicon).best_move("CAT")
        scrabble.selfplay(scrabble.STANDARD, lexicon, ["easy", "expert"], games=1)
        for variant in "ghost", "superghost":
            ghost.solve(lexicon, variant=variant)
            ghost.bot("perfect")(ghost.Game(["a", "b"], lexicon, variant=variant).view())
        reference = weakref.ref(lexicon)
        del lexicon
        assert reference() is None
    finally:
        gc.enable()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_while_another_thread_builds():
    lexicon, began, forked = Lexicon(["at"]), threading.Event(), threading.Event()
    thread = threading.Thread(
        target=derived, args=(lexicon, "slow", lambda: began.set() or forked.wait())
    )
    thread.start(), began.wait()
    if not (child := os.fork()):
        signal.alarm(20)
        os._exit(scrabble.Board(lexicon=lexicon).best_move("AT").points)
    forked.set(), thread.join()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 4
