"""Save a terminal game of Ghost, and resume it with the bots and word lists that it notes."""

import os
from collections.abc import Callable
from pathlib import Path

from wordgames import Lexicon, ghost
from wordgames._support import checks
from wordgames._support.documents import errors_as_damage
from wordgames.cli._options import WordList
from wordgames.cli._saving import (
    GameSaver,
    noted_bots,
    noted_word_list,
    with_typed_options,
    word_list_note,
)
from wordgames.cli._terminal import fail
from wordgames.errors import FileError
from wordgames.ghost._formats import game_json
from wordgames.ghost._game import resumed


class GhostSaver(GameSaver):
    """Saves a terminal game of Ghost."""

    def __init__(self, game: ghost.Game, path: Path | None) -> None:
        super().__init__("ghost", path)
        self._game = game

    def write(self, path: Path) -> str:
        self._game.save(path)
        self.path = path
        return self.resume_message(path)

    def read(self, path: Path) -> object:
        return game_json.read(path)


def note_word_lists(game: ghost.Game, word_list: WordList, known: str | None) -> None:
    """Note in a game's extras where its words came from, and any file that ``--known`` named."""
    game.extras.update(word_list_note(word_list, word_list.path))
    is_file = known is not None and os.path.isfile(known)
    game.extras["known"] = os.path.realpath(str(known)) if is_file else None


def resume_game(
    path: Path,
    typed: WordList,
    known: str | None,
    read_known: Callable[[str, WordList], Lexicon | None],
) -> tuple[ghost.Game, dict[str, ghost.BuiltInBot]]:
    """Return a saved game and its bots. The options that were typed overrule those that it notes.

    *read_known* returns the words for the text of ``--known``, or None for every word.
    """
    saved = game_json.read(path)
    bots = _bots_of(saved, path)
    word_list = with_typed_options(noted_word_list(saved.extras), typed)
    is_embedded = saved.words.vocabulary is not None and not typed.is_chosen
    if not is_embedded and not word_list.is_chosen and word_list.path is None:
        fail(f"the game in {path} was played with its own word list: give it with --words")
    if known is None and saved.known is not None and saved.known.vocabulary is None:
        known = saved.extras.get("known")
        if not isinstance(known, str):
            fail(f"the game in {path} had its own list of known words: give it with --known")
    try:
        lexicon = None if is_embedded else word_list.load()
        known_words = None if known is None else read_known(known, word_list)
    except FileError as error:
        fail(f"{error}. If a list has moved, give it with --words or --known")
    # To `resumed`, None means the known words that the game had, and not every word.
    is_all_known = known is not None and known_words is None
    game = resumed(ghost.Game, saved, lexicon, "full" if is_all_known else known_words, path)
    note_word_lists(game, word_list, known)
    if challenger := game.extras.get("challenger"):
        with errors_as_damage(path):
            game.copy().challenge(challenger, "")
    return game, bots


def _bots_of(saved: game_json.SavedGame, path: Path) -> dict[str, ghost.BuiltInBot]:
    """Return the bot for each player who is one, by name."""
    levels, bots = noted_bots(saved.extras, path), {}
    with errors_as_damage(path):
        for name, level in levels.items():
            checks.choice("a bot's name", name, saved.names)
            bots[name] = ghost.bot(checks.choice("bot", level, ghost.BOT_NAMES))
    return bots
