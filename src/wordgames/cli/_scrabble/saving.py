"""Keep games in files, without replacing or spoiling anything that is there already."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from wordgames._support import files
from wordgames._support.checks import quote
from wordgames.errors import FileError, FormatError
from wordgames.scrabble import Game, Record, read_gcg
from wordgames.scrabble._game import saved


def is_gcg_name(path: Path) -> bool:
    """Return whether a file's name asks for GCG, and not for a saved game."""
    return path.suffix.lower() == ".gcg"


def unused_name(folder: Path, suffix: str) -> Path:
    """Return the first of scrabble-1, scrabble-2 and so on that is not taken in *folder*."""
    names = (folder / f"scrabble-{number}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def save_game(game: Game, path: Path, lexicon_name: str | None) -> None:
    """Write GCG or a saved game, as the name asks. Only a file of that kind is overwritten."""
    try:
        if os.path.isfile(path):
            # Reading the file that is there shows whether it is of the same kind.
            read = read_gcg if is_gcg_name(path) else saved.read
            read(path)
    except FormatError:
        raise FileError(f"{quote(str(path))} is some other file: choose a new name") from None
    if is_gcg_name(path):
        game.record().save(path, lexicon=lexicon_name)
    else:
        game.save(path)


def gcg_writer(folder: Path, lexicon_name: str | None) -> Callable[[Record], None]:
    """Make *folder*, and return a function that saves a record there under the next free number."""
    with files.explained("make the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"game-{number:06}.gcg" for number in count(1))
    unused_paths = (path for path in paths if not path.exists())
    return lambda record: record.save(next(unused_paths), lexicon=lexicon_name)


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
            file.write(data)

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
