"""The one reader of what the Scrabble commands take: a GCG record, a saved game or a position."""

import dataclasses
import os
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

from wordgames import Lexicon
from wordgames._support import files
from wordgames.cli import _options
from wordgames.cli._scrabble.grids import CGP_BOARD, as_cgp
from wordgames.cli._terminal import warn
from wordgames.errors import FormatError, PositionError
from wordgames.scrabble import Game, Position, Record, Rules
from wordgames.scrabble._board.position import with_lexicon
from wordgames.scrabble._game import saved
from wordgames.scrabble._game.game import resumed
from wordgames.scrabble._game.saved import SavedGame
from wordgames.scrabble._records import gcg_reader
from wordgames.scrabble._records.record import lexicon_named

SOURCE_HELP = "A GCG record, a saved game, or a position as CGP or a grid: a file, - or the text."

_GCG_LINE = re.compile(r"(?m)^[ \t]*(?:>[^:\n]+:|#player[1-4]\b)")


class Source(NamedTuple):
    content: Record | Position
    lexicon_name: str | None
    game: SavedGame | None = None

    @property
    def rules(self) -> Rules:
        return self.content.rules if isinstance(self.content, Record) else self.content.board.rules

    def words(self, word_list: _options.WordList) -> Lexicon:
        """A saved game knows its own list, unless the options name another."""
        if self.game and word_list.words is None and word_list.vocabulary is None:
            if (own := list_played_with(self.game)) is not None:
                return own.load(self.rules)
            if self.game.words == "own":
                return word_list.load(self.rules, "a list of its own")
            return (
                Lexicon.default() if self.game.words == "embedded" else word_list.load(self.rules)
            )
        return word_list.load(self.rules, self.lexicon_name)

    def record(self) -> Record:
        """A position is a record with no events."""
        if isinstance(start := self.content, Record):
            return start
        names = tuple(f"Player {seat}" for seat in range(1, len(start.scores) + 1))
        return Record(start.board.rules, names, (), home=start.board.home, start=start)

    def position(self, lexicon: Lexicon | None = None, events: int | None = None) -> Position:
        if isinstance(self.content, Record):
            return self.content.position(events, lexicon=lexicon)
        if events is not None:
            warn("a position has no events, so --events is ignored")
        return with_lexicon(self.content, lexicon)


def read_source(argument: str, rules: Rules | None, home: str | None = None) -> Source:
    text, name = _text_of(argument)
    if text.lstrip().startswith("{"):
        stored = saved.loads(text, name)
        # Its verdicts on words are saved with it, so any lexicon replays it.
        return Source(resumed(Game, stored, Lexicon(), name).record(), None, stored)
    if argument.lower().endswith((".gcg", ".gcg.gz")) or _GCG_LINE.search(text):
        record = gcg_reader.record_in(text, name, rules)
        return Source(record, lexicon_named(record))
    try:
        cgp, marked_home = as_cgp(text)
        position = Position.from_cgp(cgp, rules=rules, home=home or marked_home)
    except PositionError as error:
        if name != argument:
            raise
        raise PositionError(
            f"{name} is no record or saved game, and as a position: {error}"
        ) from None
    return Source(position, position.operations.get("lex"))


def list_played_with(game: SavedGame) -> _options.WordList | None:
    """Return the options of the list that the terminal game noted in its extras, if any."""
    names = (field.name for field in dataclasses.fields(_options.WordList))
    noted: dict[str, Any] = {name: game.extras[name] for name in names if name in game.extras}
    if not all(isinstance(value, str | bool | None) for value in noted.values()):
        raise FormatError("this is a damaged saved game: its table cannot be read")
    if words := noted.pop("words", None):
        return _options.WordList(**noted, words=Path(words))
    return _options.WordList(**noted) if game.words == "own" and noted.get("vocabulary") else None


def _text_of(argument: str) -> tuple[str, str]:
    """Return the text that an argument is or names, and what to call it."""
    if argument == "-":
        return sys.stdin.read(saved.SIZE_LIMIT + 1).lstrip("\ufeff"), "standard input"
    is_cgp = CGP_BOARD.match(argument) and (argument.count("/") > 9 or " " in argument.strip())
    is_inline = "\n" in argument or is_cgp or argument.startswith(("cgp ", ">"))
    if is_inline and not os.path.exists(argument):
        return argument, "the text"
    data = files.read_bytes(argument, saved.SIZE_LIMIT)
    return gcg_reader.gcg_text(data, argument), argument
