"""The one reader of what the Scrabble commands take: a GCG record, a saved game or a position."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wordgames import Lexicon
from wordgames._support import files
from wordgames.cli._options import WordList
from wordgames.cli._saving import noted_word_list, with_typed_options, word_list_note
from wordgames.cli._terminal import warn
from wordgames.errors import PositionError
from wordgames.scrabble import Game, Position, Record, Rules
from wordgames.scrabble._board.word_list import OWN_LIST, stand_in_words
from wordgames.scrabble._formats import game_json, gcg_reader
from wordgames.scrabble._game.game import resumed
from wordgames.scrabble._game.record import list_named_in

SOURCE_HELP = (
    "A GCG record, a saved game, a CGP position or a grid."
    " Give a file, the text itself, or - for standard input."
)

# CGP begins with the rows of its board, joined by slashes. So can a path.
_SLASHED_WORD = re.compile(r"\s*[^\s/]+(/[^\s/]+)+(\s|$)")


class Source(NamedTuple):
    """What an argument of a command held.

    Attributes:
        content: The record or the position. A saved game gives its record.
        lexicon_name: The lexicon that it says it was played with, if any.
        game: The saved game, if it was one.
    """

    content: Record | Position
    lexicon_name: str | None
    game: game_json.SavedGame | None = None

    @property
    def rules(self) -> Rules:
        return self.content.rules if isinstance(self.content, Record) else self.content.board.rules

    def words(self, word_list: WordList) -> Lexicon:
        """Return the lexicon to use. A saved game gets its own, unless the options name another."""
        if self.game is None or word_list.is_chosen:
            return word_list.load(self.rules, self.lexicon_name)
        if (noted := _noted_word_list(self.game)) is not None:
            return with_typed_options(noted, word_list).load(self.rules)
        if self.game.words == "embedded":
            return Lexicon.default()
        if self.game.words == "own":
            return stand_in_words(self.rules, OWN_LIST, "give it with --words")
        return word_list.load(self.rules)

    def chosen_list(self, word_list: WordList) -> WordList:
        """Return options that choose the list that `words` gives, with no need for this source."""
        if self.game is None or word_list.is_chosen:
            return replace(word_list, words=word_list.path_for(self.lexicon_name))
        if (noted := _noted_word_list(self.game)) is not None:
            return with_typed_options(noted, word_list)
        return WordList(vocabulary="full") if self.game.words == "embedded" else word_list

    def words_name(self, word_list: WordList) -> str | None:
        """Name the list that `words` gives. Return None if it only stands in for the game's."""
        game = None if word_list.is_chosen else self.game
        if game and (game.words == "embedded" or _noted_word_list(game) is not None):
            return "the game's own word list"
        if path := word_list.path_for(self.lexicon_name):
            return path.name
        return f"the embedded list ({word_list.vocabulary})" if word_list.vocabulary else None

    def record(self) -> Record:
        """Return the record. A position becomes a record that starts there and has no events."""
        if isinstance(start := self.content, Record):
            return start
        names = tuple(f"Player {seat}" for seat in range(1, len(start.scores) + 1))
        return Record(start.board.rules, names, (), home=start.board.home, start=start)

    def position(self, lexicon: Lexicon | None = None, events: int | None = None) -> Position:
        """Return the position. In a record it is that after so many *events*, or after all."""
        if isinstance(self.content, Record):
            return self.content.position(events, lexicon=lexicon)
        if events is not None:
            warn("a position has no events, so --events is ignored")
        return self.content.with_lexicon(lexicon)


def with_changes(
    position: Position, *, racks: Sequence[str] | None = None, scores: Sequence[int] | None = None
) -> Position:
    """Return a position with other racks or scores."""
    return Position(
        position.board,
        racks or position.racks,
        scores=scores or position.scores,
        scoreless_turns=position.scoreless_turns,
        operations=position.operations,
        passes=position.passes,
    )


def read_source(argument: str, rules: Rules | None, home: str | None = None) -> Source:
    """Read an argument that is a file's name, ``-`` for standard input, or the text itself."""
    text, name = _text_of(argument)
    if text.lstrip().startswith("{"):
        stored = game_json.loads(text, name)
        # A saved game holds the result of every check of a word, so any lexicon replays it.
        game = resumed(Game, stored, Lexicon() if stored.words == "own" else None, name)
        return Source(game.record(), None, stored)
    if gcg_reader.is_gcg(text.encode(errors="replace"), argument):
        record = gcg_reader.record_in(text, name, rules)
        return Source(record, list_named_in(record) or None)
    try:
        position = Position.from_text(text, rules=rules, home=home)
    except PositionError as error:
        if name != argument:
            raise
        message = f"{name} is no record or saved game, and as a position: {error}"
        raise PositionError(message) from None
    return Source(position, position.operations.get("lex"))


def resume_game(path: Path, typed: WordList) -> tuple[Game, WordList | None]:
    """Return a saved game with the word list that its extras note, and the options of that list.

    Each option in *typed* that is not at its default takes the place of the noted one.
    """
    stored = game_json.read(path)
    word_list = _noted_word_list(stored)
    if word_list or typed.is_chosen:
        word_list = with_typed_options(word_list or WordList(), typed)
    game = resumed(Game, stored, word_list.load(stored.rules) if word_list else None, path)
    if word_list:
        game.extras.update(word_list_note(word_list, word_list.path))
    return game, word_list


def _noted_word_list(game: game_json.SavedGame) -> WordList | None:
    """Return the options of the list that the terminal game noted in its extras, if any."""
    noted = noted_word_list(game.extras)
    return noted if noted.words or (game.words == "own" and noted.vocabulary) else None


def _text_of(argument: str) -> tuple[str, str]:
    """Return the text that an argument is or names, and what to call it."""
    if argument == "-":
        return sys.stdin.read(game_json.SIZE_LIMIT + 1).lstrip("\ufeff"), "standard input"
    # A path seldom has a space or as many as ten slashes, and a file that exists always wins.
    is_cgp = _SLASHED_WORD.match(argument) and (argument.count("/") > 9 or " " in argument.strip())
    is_inline = "\n" in argument or is_cgp or argument.startswith(("cgp ", ">"))
    if is_inline and not os.path.exists(argument):
        return argument, "the text"
    data = files.read_bytes(argument, game_json.SIZE_LIMIT)
    if gcg_reader.is_gcg(data, argument):
        return gcg_reader.gcg_text(data, argument), argument
    return files.text_in(data, argument), argument
