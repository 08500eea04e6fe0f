"""Every parser, with samples to mutate. The property tests and the fuzzer share them."""

import gzip
import struct
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wordgames import Lexicon, WordGamesError, ghost, scrabble
from wordgames.ghost._fragments import read_fragments
from wordgames.scrabble._formats.grid import as_cgp

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = Lexicon(["at", "cat", "cats", "ta"])
GHOST_WORDS = WORDS | ["café", "scat"]
GRAPH = struct.pack("<6I", 0x400002, 0x400000, 0x1000004, 0x3C00004, 0x2800005, 0x4C00000)


class Parser(NamedTuple):
    read: Callable[[Path], object]
    samples: list[bytes]


def text(path):
    return path.read_bytes().decode(errors="replace")


def use_lexicon(path, **options):
    lexicon = Lexicon.from_file(path, **options)
    assert len(list(islice(lexicon, 1000))) == min(len(lexicon), 1000)
    if len(lexicon) < 1000:
        ghost.WordTree(lexicon).analyze()
        board = scrabble.Board(scrabble.Rules.named("french"), lexicon=lexicon)
        list(board.legal_moves("CAT?S")[:20])


def use_kwg(path):
    """A file with no name that tells its language is checked, so try it both ways."""
    with suppress(WordGamesError):
        use_lexicon(path)
    use_lexicon(path, alphabet=scrabble.Rules.named("catalan").tiles.letters)


def use_saved_lexicon(path):
    """Put the checksum right, so that damage reaches the checks behind it."""
    data = path.read_bytes()
    path.write_bytes(data[:12] + zlib.crc32(data[16:]).to_bytes(4, "little") + data[16:])
    use_lexicon(path)


def use_position(path):
    position = scrabble.Position.from_cgp(as_cgp(text(path), None)[0], lexicon=WORDS)
    assert scrabble.Position.from_cgp(position.to_cgp(), lexicon=WORDS) == position
    if position.racks[0]:
        scrabble.simulate(position, iterations=2)


def use_record(path):
    record = scrabble.read_gcg(path)
    assert scrabble.parse_gcg(record.to_gcg()).scores == record.scores
    list(scrabble.review(record, WORDS, seconds=0))


def use_move(path):
    board = scrabble.Board(scrabble.Rules.named("spanish"))
    for line in text(path).split("\n"):
        board.play(line)


def use_rules(path):
    scrabble.selfplay(scrabble.Rules.from_file(path), WORDS, games=1, seed=1)


def use_game(path):
    game = scrabble.Game.from_file(path, lexicon=WORDS)
    game.record().to_gcg()
    if not game.is_over:
        game.play(scrabble.bot()(game.view()))


def use_view(path):
    view = scrabble.View.from_json(text(path), WORDS)
    assert scrabble.View.from_json(view.to_json(), WORDS) == view
    scrabble.bot()(view)


def use_ghost_game(path):
    game = ghost.Game.from_file(path, lexicon=GHOST_WORDS)
    assert ghost.Game.from_json(game.to_json(), lexicon=GHOST_WORDS).view() == game.view()
    if not game.is_over:
        game.play(ghost.bot()(game.view()))


def use_ghost_view(path):
    view = ghost.View.from_json(text(path), GHOST_WORDS)
    assert ghost.View.from_json(view.to_json(), GHOST_WORDS) == view
    ghost.bot()(view)


def use_pattern(path):
    WORDS.match(pattern := text(path), include="a", strict=False)
    assert WORDS.count_matches(pattern) == len(WORDS.match(pattern))


def use_leaves(path):
    position = scrabble.Position(scrabble.Board(lexicon=WORDS), ["?SQATCB", ""])
    scrabble.evaluate(position, leaves=scrabble.Leaves.from_file(path))


def use_win_model(path):
    position = scrabble.Position(scrabble.Board(lexicon=WORDS, moves=["8H CAT"]), ["?SQATCB", ""])
    assert 0 <= scrabble.win_chance(position, win_model=scrabble.WinModel.from_file(path)) <= 1


def fixtures(pattern):
    return [path.read_bytes() for path in sorted(FIXTURES.glob(pattern))]


LIST = "My list\n\nCAT\ta pet\ncafé 12 # x\ndog\nit's\n"
CGP = "15/15/15/15/15/15/15/6CaT6/15/15/15/15/15/15/15 ?DEIORS/ 0/10 0 bb 40; ld english;"
GCG = "#player1 a A\n#note x\ny\n>a: ?CT 8G CaT +8 8\n>b: S 8G (CAT)S +5 5\n"
GCG += ">b: S -- -5 0\n>a: Q -3 +0 8\n"
PARSERS = {
    "word-list": Parser(
        use_lexicon,
        [
            LIST.encode(),
            LIST.encode("utf-16"),
            gzip.compress(b"a, b", mtime=0),
            b"word,n\ncat,1\nTotal,1",
            b'{"words": [{"word": "at"}]}',
            b"- a b c\n1. d, e",
        ],
    ),
    "saved-lexicon": Parser(use_saved_lexicon, fixtures("*.wgl")),
    "win-model": Parser(use_win_model, fixtures("wins-*.csv")),
    "kwg": Parser(use_kwg, [GRAPH]),
    "leaves": Parser(
        use_leaves, [struct.pack("<I24sI7f", 6, GRAPH, 7, *range(7)), *fixtures("*leaves-*.csv")]
    ),
    "cgp": Parser(
        use_position,
        [
            CGP.encode(),
            f'{CGP} rules {{"base":"standard","rack_size":8}}; home H8;'.encode(),
            str(scrabble.Position.from_cgp(CGP).board).encode(),
        ],
    ),
    "gcg": Parser(
        use_record, [(GCG + ">b: (Q) +20 20\n>a: Q (time) -10 -2").encode(), *fixtures("*.gcg")]
    ),
    "move": Parser(use_move, ["8G O[CH]o\nH7 A.Ñ\n8G (O[ch]O)S, 8K A".encode()]),
    "rules": Parser(
        use_rules,
        [*fixtures("*.toml"), b'base = "twelve"\nboard = 5\ntiles = {A = [30, 1], T = [9, 2]}'],
    ),
    "game": Parser(use_game, fixtures("game*.json")),
    "view": Parser(use_view, fixtures("view*.json")),
    "ghost-game": Parser(use_ghost_game, fixtures("ghost-game*.json")),
    "ghost-view": Parser(use_ghost_view, fixtures("ghost-view*.json")),
    "pattern": Parser(use_pattern, [b"[^c-e]?*t[as]"]),
    "fragments": Parser(read_fragments, [b'Fragment,n\nca,1\n"",2\nTotal,3', b"ca\ndo"]),
}


def parse(name, data, folder):
    """Read some bytes and use the result. Return whether they were accepted."""
    path = folder / "input"
    path.unlink(missing_ok=True)  # the last one may still be mapped
    path.write_bytes(data)
    with suppress(WordGamesError), warnings.catch_warnings(action="ignore"):
        PARSERS[name].read(path)
        return True
    return False
