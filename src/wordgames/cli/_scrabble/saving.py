"""Keep games in files, without replacing or spoiling anything that is there already."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from wordgames._support import files
from wordgames._support.checks import quote
from wordgames.errors import FileError, WordGamesError
from wordgames.scrabble import Game, Record, read_gcg
from wordgames.scrabble._formats import game_json


def is_gcg_name(path: Path) -> bool:
    """Return whether a file's name asks for GCG, and not for a saved game."""
    return path.suffix.lower() == ".gcg"


def unused_name(folder: Path, suffix: str) -> Path:
    """Return the first of scrabble-1, scrabble-2 and so on that is not taken in *folder*."""
    names = (folder / f"scrabble-{number}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


class GameFiles:
    """Saves one game, and knows which files still hold it."""

    def __init__(self, lexicon_name: str | None) -> None:
        """*lexicon_name* is what a GCG record calls the word list, if it has a known name."""
        self._lexicon_name = lexicon_name
        self._own_contents: set[bytes | None] = {None}

    def claim(self, path: Path) -> None:
        """Note that what a file holds is this game."""
        self._own_contents.add(_contents(path))

    def is_free(self, path: Path) -> bool:
        """Return whether saving in a file would replace nothing but a copy of this game."""
        try:
            return _contents(path) in self._own_contents
        except WordGamesError:
            return False

    def save(self, game: Game, path: Path) -> None:
        """Write GCG or a saved game, as the name asks."""
        if is_gcg_name(path):
            game.record().save(path, lexicon=self._lexicon_name)
        else:
            game.save(path)
        self.claim(path)


def _contents(path: Path) -> bytes | None:
    """Return what a file holds, or None if it holds nothing that could be lost."""
    return (files.read_bytes(path, game_json.SIZE_LIMIT) or None) if os.path.isfile(path) else None


def check_holds_a_game(path: Path) -> None:
    """Refuse a file unless it is a GCG record or a saved game, as its name suggests."""
    try:
        read = read_gcg if is_gcg_name(path) else game_json.read
        read(path)
    except FileError:
        raise
    except WordGamesError:
        raise FileError(f"{quote(str(path))} is some other file: choose a new name") from None


def gcg_writer(folder: Path, lexicon_name: str | None) -> Callable[[Record], None]:
    """Make *folder*, and return a function that saves a record there under the next free number."""
    with files.explained("make the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"game-{number:06}.gcg" for number in count(1))
    unused_paths = (path for path in paths if not os.path.lexists(path))
    return lambda record: record.save(next(unused_paths), lexicon=lexicon_name)


def holds_json_games(path: Path) -> bool:
    """Return whether a file begins with a game as ``--jsonl`` writes it, or a line cut short."""
    with path.open("rb") as file:
        line = file.readline(files.MIB)
    try:
        first = json.loads(line)
    except (ValueError, RecursionError):
        # A line that was cut short cannot be recognized, so the file's name has to decide.
        return line.startswith(b'{"') and path.suffix.lower() == ".jsonl"
    return isinstance(first, dict) and first.keys() >= {"names", "scores", "turns"}


@contextmanager
def json_lines_writer(path: Path) -> Iterator[Callable[[object], None]]:
    """Open a JSON Lines file, and yield a function that adds a value to it as one line."""
    with files.explained("write", path):
        # If an earlier run was cut off in a line, that line must not swallow the first new one.
        separator = b"\n" if _ends_within_a_line(path) else b""
        # The file is unbuffered, so that each line reaches it in a single write.
        file = path.open("ab", buffering=0)

    def append(data: bytes) -> None:
        with files.explained("write", path):
            while data:  # A write may take only a part, as when the disk is nearly full.
                data = data[file.write(data) :]

    with file:
        append(separator)
        yield lambda value: append(f"{json.dumps(value)}\n".encode())


def _ends_within_a_line(path: Path) -> bool:
    """Return whether *path* is a file whose last line has no line break."""
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() != b"\n"
