"""Save, resume and undo the terminal games. A save asks before it replaces another game."""

import dataclasses
import os
import shlex
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Protocol, Self

from wordgames._support import files
from wordgames._support.checks import printable, quote
from wordgames._support.documents import GAME_SIZE_LIMIT
from wordgames.cli._options import WordList
from wordgames.cli._stopping import finishing_with
from wordgames.cli._terminal import ask, say
from wordgames.errors import FileError, FormatError, NothingToUndoError, WordGamesError

_SAVED_GAME_SUFFIX = ".json"


class GameSaver(ABC):
    """Saves one game, and knows which files still hold it. Its methods return what to tell people.

    Attributes:
        command: The game's group of commands, such as "ghost". New files are named after it.
        path: The file from which the game can be resumed, if there is one.
    """

    def __init__(self, command: str, path: Path | None) -> None:
        self.command = command
        self.path = path
        self._own_contents = {None, None if path is None else _contents(path)}
        self._message_on_quitting = ""

    @abstractmethod
    def write(self, path: Path) -> str:
        """Write the game to a file, and return the message. Set `path` if it can be resumed."""

    @abstractmethod
    def read(self, path: Path) -> object:
        """Read a file, and raise an error unless it is of the kind that `write` would put there."""

    def resume_message(self, path: Path) -> str:
        """Return the message that says how to go on from a saved game."""
        return f"Saved. To resume: wordgames {self.command} play --resume {shell_word(path)}"

    def save_as_typed(self, text: str) -> str:
        """Carry out the command ``save``, which *text* followed. Ask before replacing a game."""
        if not text:
            return self._save(self._usual_path(_SAVED_GAME_SUFFIX))
        if not self._is_free(path := _typed_path(text)):
            self._check_holds_a_game(path)
            answer = ask(printable(f"{path} holds another game. Replace it? [y/N] "))
            if answer.lower() not in ("y", "yes"):
                return "Not saved. To save the game elsewhere, type save and another name."
        return self._save(path)

    def save_somewhere(self, suffix: str = _SAVED_GAME_SUFFIX) -> str:
        """Save under the last name or a new one, or in a new temporary folder if that fails."""
        try:
            return self._save(self._usual_path(suffix))
        except FileError as error:
            with suppress(OSError, FileError):
                folder = Path(tempfile.mkdtemp(prefix="wordgames-"))
                return f"{printable(str(error))}\n{self._save(self._unused_name(folder, suffix))}"
            raise

    def quit(self) -> None:
        """Save the game, and leave by raising EOFError. If it cannot be saved, stay in it."""
        try:
            self._message_on_quitting = self.save_somewhere()
        except FileError as error:
            say(printable(f"The game is not saved: {error}"))
            say("Type save and a file's name to save it elsewhere. Ctrl-C quits without saving.")
        else:
            raise EOFError

    def save_on_leaving(self) -> str:
        """Save a game that has stopped before its end, unless `quit` has just done so."""
        return self._message_on_quitting or self.save_somewhere()

    def _save(self, path: Path) -> str:
        message = self.write(path)
        self._own_contents.add(_contents(path))
        return message

    def _usual_path(self, suffix: str) -> Path:
        # Something else may have been saved under the last name since then.
        if suffix == _SAVED_GAME_SUFFIX and self.path and self._is_free(self.path):
            return self.path
        return self._unused_name(Path(), suffix)

    def _unused_name(self, folder: Path, suffix: str) -> Path:
        """Return the first of names such as ghost-1 and ghost-2 that is not taken in *folder*."""
        names = (folder / f"{self.command}-{number}{suffix}" for number in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def _is_free(self, path: Path) -> bool:
        """Return whether saving in a file would replace nothing but a copy of this game."""
        try:
            return _contents(path) in self._own_contents
        except WordGamesError:
            return False

    def _check_holds_a_game(self, path: Path) -> None:
        try:
            self.read(path)
        except FileError:
            raise
        except WordGamesError:
            raise FileError(f"{quote(str(path))} is some other file: choose a new name") from None


class _Game(Protocol):
    """What this module needs of a game."""

    @property
    def is_over(self) -> bool: ...
    @property
    def to_move(self) -> str: ...
    def copy(self) -> Self: ...
    def undo(self) -> None: ...


def play_and_save(
    game: _Game, saver: GameSaver, play: Callable[[], None], report_result: Callable[[], None]
) -> None:
    """Call *play*, and then *report_result* if the game is over. If it is not, save it.

    It may stop by quit, Ctrl-C, a closed terminal or an error in a bot. However it does, the game
    is saved before anything more is printed.
    """

    def finish() -> None:
        if game.is_over:
            report_result()
        else:
            say(f"\n{saver.save_on_leaving()}")

    with finishing_with(finish, needs_reader=True), suppress(EOFError):
        play()


def shell_word(text: str | Path) -> str:
    """Return text as it must be typed in a command."""
    return printable(shlex.quote(str(text)))


def _typed_path(text: str) -> Path:
    """Return the file that a person means, who may type quotes or ~ as they would in a shell."""
    if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    return Path(os.path.expanduser(files.as_path(text)))


def _contents(path: Path) -> bytes | None:
    """Return what a file holds, or None if it holds nothing that could be lost."""
    return (files.read_bytes(path, GAME_SIZE_LIMIT) or None) if os.path.isfile(path) else None


def word_list_note(word_list: WordList, path: Path | None) -> dict[str, Any]:
    """Return the extras from which `noted_word_list` opens the same list, which is at *path*."""
    return dataclasses.asdict(word_list) | {"words": path and str(path.resolve())}


def noted_word_list(extras: Mapping[str, Any]) -> WordList:
    """Return the options of the list that the terminal game noted in a game's extras."""
    names = (field.name for field in dataclasses.fields(WordList))
    noted: dict[str, Any] = {name: extras[name] for name in names if name in extras}
    words = noted.pop("words", None)
    is_readable = all(isinstance(value, str | bool | None) for value in noted.values())
    if not is_readable or not isinstance(words, str | None):
        raise FormatError("this is a damaged saved game: its word list options cannot be read")
    return WordList(**noted, words=files.as_path(words) if words else None)


def with_typed_options(noted: WordList, typed: WordList) -> WordList:
    """Return the options that a saved game noted, changed by those that the user typed."""
    defaults = vars(WordList())
    changes = {name: value for name, value in vars(typed).items() if value != defaults[name]}
    if typed.is_chosen:
        changes |= {"words": typed.words, "vocabulary": typed.vocabulary}
    return dataclasses.replace(noted, **changes)


def noted_bots(extras: Mapping[str, Any], path: Path) -> dict[str, str]:
    """Return what was typed after ``--bot`` for each player of a saved game who is a bot."""
    texts = extras.get("bots", {})
    if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
        raise FormatError(f"{path} is a damaged saved game: its bots cannot be read")
    return texts


def undo_last_human_turn(game: _Game, bots: Collection[str]) -> None:
    """Go back to just before the last turn of any person, taking back the *bots*' turns too."""
    # A copy goes first, so that the game stays as it is if only bots have taken turns.
    earlier, steps = game.copy(), 0
    try:
        while not steps or earlier.to_move in bots:
            earlier.undo()
            steps += 1
    except NothingToUndoError:
        raise NothingToUndoError("there is no turn to undo") from None
    for _ in range(steps):
        game.undo()
