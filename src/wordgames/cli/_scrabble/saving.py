"""Keep games in files, without replacing or spoiling anything that is there already."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from wordgames._core.support.records import PlayedGame
from wordgames._support import files
from wordgames._support.checks import quote
from wordgames.errors import FileError, FormatError
from wordgames.scrabble import Game, read_gcg
from wordgames.scrabble._arena.json_lines import game_json
from wordgames.scrabble._arena.pairing import Pairing
from wordgames.scrabble._game import saved


def is_gcg_name(path: Path) -> bool:
    return path.suffix.lower() == ".gcg"


def unused_name(folder: Path, suffix: str) -> Path:
    names = (folder / f"scrabble-{number}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def save_game(game: Game, path: Path, lexicon_name: str | None) -> None:
    """Write GCG or a saved game, as the name asks. Only a file of that kind is overwritten."""
    try:
        if os.path.isfile(path):
            (read_gcg if is_gcg_name(path) else saved.read)(path)
    except FormatError:
        raise FileError(f"{quote(str(path))} is some other file: choose a new name") from None
    if is_gcg_name(path):
        game.record().save(path, lexicon=lexicon_name)
    else:
        game.save(path)


@contextmanager
def game_writer(
    pairing: Pairing, folder: Path | None, path: Path | None, lexicon_name: str | None
) -> Iterator[Callable[[int, PlayedGame], None]]:
    """Yield a function that writes a game of self-play to a folder as GCG, and to a JSONL file."""
    with ExitStack() as stack:
        if folder is not None:
            with files.explained("make the folder", folder):
                folder.mkdir(parents=True, exist_ok=True)
            names = (folder / f"game-{number:06}.gcg" for number in count(1))
        if path is not None:
            with files.explained("write", path):
                is_torn = _ends_within_a_line(path)
                lines = stack.enter_context(path.open("ab", buffering=0))
                lines.write(b"\n" if is_torn else b"")

        def write(number: int, game: PlayedGame) -> None:
            if folder is not None:
                name = next(name for name in names if not name.exists())
                pairing.record_of(number, game).save(name, lexicon=lexicon_name)
            if path is not None:
                with files.explained("write", path):
                    lines.write(f"{json.dumps(game_json(pairing, number, game))}\n".encode())

        yield write


def _ends_within_a_line(path: Path) -> bool:
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() != b"\n"
