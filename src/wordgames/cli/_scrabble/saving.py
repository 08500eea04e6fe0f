"""Save Scrabble games: a terminal game, and the records of self-play."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from wordgames._support import files
from wordgames.cli._saving import GameSaver, shell_word
from wordgames.cli._scrabble.players import is_users_own
from wordgames.scrabble import Game, Record, read_gcg
from wordgames.scrabble._formats import game_json


def is_gcg_name(path: Path) -> bool:
    """Return whether a file's name asks for GCG, and not for a saved game."""
    return path.suffix.lower() == ".gcg"


class ScrabbleSaver(GameSaver):
    """Saves a terminal game as GCG or as a saved game, whichever a file's name asks for."""

    def __init__(self, game: Game, lexicon_name: str | None, path: Path | None) -> None:
        """*lexicon_name* is what a GCG record calls the word list, if it has a known name."""
        super().__init__("scrabble", path)
        self._game = game
        self._lexicon_name = lexicon_name

    def write(self, path: Path) -> str:
        if is_gcg_name(path):
            self._game.record().save(path, lexicon=self._lexicon_name)
            return f"Recorded. To go through it: wordgames scrabble analyze {shell_word(path)}"
        self._game.save(path)
        self.path = path
        own_bots = filter(is_users_own, self._game.extras.get("bots", {}).values())
        flags = "".join(f" --bot {shell_word(text)}" for text in own_bots)
        return self.resume_message(path) + flags

    def read(self, path: Path) -> object:
        return read_gcg(path) if is_gcg_name(path) else game_json.read(path)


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
