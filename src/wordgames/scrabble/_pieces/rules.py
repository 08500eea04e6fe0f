"""`Rules`: everything that differs between one game of Scrabble and another."""

import dataclasses
import math
import re
import tomllib
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from wordgames import _checks, _files
from wordgames._checks import quote
from wordgames.errors import ArgumentError, RulesError, WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble._pieces.move import Square, SquareLike, as_square
from wordgames.scrabble._pieces.tiles import TileSet, setting, switch

SIDE_LIMIT = 21
RACK_LIMIT = 12
SCORE_LIMIT = 10_000_000  # for one play, so that a whole game's total fits in the core's integers

LANGUAGES = ("french", "german", "spanish", "polish")
BUILT_IN = ("standard", "twelve", "super", *LANGUAGES)
RACK_SCORINGS = ("tournament", "home", "none")

_PREMIUM = re.compile(r"\.|[2-9][LW]")


class Premium(NamedTuple):
    """What a square does to a tile that is played on it.

    Attributes:
        letter: The factor on the tile's points.
        word: The factor on each word that the tile is part of.
    """

    letter: int = 1
    word: int = 1


@dataclasses.dataclass(frozen=True, init=False)
class Rules:
    """A board, its tiles and the rules of a game on it. The defaults are those of `STANDARD`.

    >>> tiles = Rules.named("french").tiles
    >>> Rules(board=["3W . 2L", ". . .", "2L . 3W"], tiles=tiles, home="B2").premium("C3")
    Premium(letter=1, word=3)

    Attributes:
        name: What to call these rules.
        board: The rows from the top, with ``.`` for a plain square and marks like ``2L`` and
            ``3W`` for premiums. It may be given as one string, or as the side of a plain board.
        tiles: The tile set.
        home: The square that the first play covers, or None if each game draws one.
        rack_size: The tiles on a full rack.
        bonus: The points for playing a full rack at once.
        exchange_minimum: The fewest tiles in the bag that allow an exchange.
        scoreless_turns: How many scoreless turns running end the game.
        scoreless_per_player: Whether that number is for each player, not for all together.
        ends_when_blocked: Whether the game ends when nobody can form a word.
        rack_scoring: What racks count at the end: ``"tournament"`` (the finisher gains twice the
            others' tiles), ``"home"`` (gains them once, and the others lose them) or ``"none"``.
    """

    name: str
    board: tuple[str, ...]
    tiles: TileSet
    home: Square | None
    rack_size: int
    bonus: int
    exchange_minimum: int
    scoreless_turns: int
    scoreless_per_player: bool
    ends_when_blocked: bool
    rack_scoring: str

    def __init__(
        self,
        *,
        name: str = "custom",
        board: int | str | Sequence[str],
        tiles: TileSet,
        home: SquareLike | None = None,
        rack_size: int = 7,
        bonus: int = 50,
        exchange_minimum: int = 7,
        scoreless_turns: int = 6,
        scoreless_per_player: bool = False,
        ends_when_blocked: bool = False,
        rack_scoring: str = "tournament",
    ) -> None:
        if not isinstance(name, str):
            raise RulesError(f"name must be text, not {quote(name)}")
        if not isinstance(tiles, TileSet):
            raise RulesError(f"tiles must be a tile set, not {quote(tiles)}")
        if not isinstance(rack_scoring, str) or rack_scoring not in RACK_SCORINGS:
            choices = ", ".join(RACK_SCORINGS)
            raise RulesError(f"rack_scoring must be one of {choices}, not {quote(rack_scoring)}")
        self.__dict__.update(
            name=name,
            board=_read_board(board),
            tiles=tiles,
            rack_size=setting("rack_size", rack_size, 1, RACK_LIMIT),
            bonus=setting("bonus", bonus, 0, 10_000),
            exchange_minimum=setting("exchange_minimum", exchange_minimum, 0, 10_000),
            scoreless_turns=setting("scoreless_turns", scoreless_turns, 1, 20),
            scoreless_per_player=switch("scoreless_per_player", scoreless_per_player),
            ends_when_blocked=switch("ends_when_blocked", ends_when_blocked),
            rack_scoring=rack_scoring,
        )
        try:
            self.__dict__["home"] = None if home is None else self._square(home)
        except WordGamesError as error:
            raise RulesError(f"home: {error}") from None
        if self._highest_score() > SCORE_LIMIT:
            raise RulesError(f"board: one play could pass the limit of {SCORE_LIMIT:,} points")

    @staticmethod
    def named(name: str) -> "Rules":
        """Return built-in rules: standard, twelve, super, french, german, spanish or polish."""
        return _built_in(_checks.choice("the rules", name, BUILT_IN))

    @classmethod
    def from_file(cls, path: _files.StrPath) -> "Rules":
        """Read rules from a TOML file, whose keys are the attributes of this class.

        With ``base = "standard"`` or another built-in name, the file gives only what differs.
        """
        text = _files.read_text(path, _files.MIB)
        try:
            return cls._from_table({"name": _files.as_path(path).stem} | tomllib.loads(text))
        except RulesError as error:
            raise RulesError(f"{path}: {error}") from None
        except (ValueError, RecursionError) as error:
            raise RulesError(f"{path} is not valid TOML: {error}") from None

    @classmethod
    def _from_table(cls, table: dict[str, Any]) -> "Rules":
        keys = [field.name for field in dataclasses.fields(cls)]
        for key in table.keys() - {*keys, "base", "blanks", "fold_accents"}:
            close = get_close_matches(key, [*keys, "base", "blanks", "fold_accents"], 1)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise RulesError(f"{quote(key)} is not one of the rules{hint}")
        if "base" in table:
            if table["base"] not in BUILT_IN:
                raise RulesError(f"base must be one of {', '.join(BUILT_IN)}")
            table = _built_in(table["base"])._to_table() | table
        for key in {"board", "tiles"} - table.keys():
            raise RulesError(f'{key} is missing: give it, or base = "standard"')
        tiles = TileSet(
            table["tiles"],
            blanks=table.get("blanks", 0),
            fold_accents=table.get("fold_accents", False),
        )
        settings = {key: table[key] for key in keys if key in table}
        settings["tiles"] = tiles
        if isinstance(home := settings.get("home"), str) and home.lower() == "random":
            settings["home"] = None
        return cls(**settings)

    def _to_table(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)} | {
            "home": str(self.home or "random"),
            "tiles": {letter: [count, points] for letter, count, points in self.tiles._tiles},
            "blanks": self.tiles.blanks,
            "fold_accents": self.tiles.fold_accents,
        }

    @property
    def rows(self) -> int:
        """The height of the board."""
        return len(self._premiums)

    @property
    def columns(self) -> int:
        """The width of the board."""
        return len(self._premiums[0])

    def premium(self, square: SquareLike) -> Premium:
        """Return the premium of a square; a plain one has factors of 1."""
        row, column = self._square(square)
        return self._premiums[row][column]

    def unplayable_words(self, lexicon: Lexicon) -> list[str]:
        """Return the words that these tiles cannot spell, after any folding of accents."""
        return _checks.instance("lexicon", lexicon, Lexicon)._unplayable(self._spelling).copy()

    def replace(self, **changes: Any) -> "Rules":
        """Return these rules with some changed, as in ``STANDARD.replace(rack_scoring="home")``."""
        for key in changes.keys() - {field.name for field in dataclasses.fields(self)}:
            raise RulesError(f"{quote(key)} is not one of the rules")
        return dataclasses.replace(self, **changes)

    @cached_property
    def _premiums(self) -> tuple[tuple[Premium, ...], ...]:
        def premium(mark: str) -> Premium:
            factor = 1 if mark == "." else int(mark[0])
            return Premium(word=factor) if mark.endswith("W") else Premium(letter=factor)

        return tuple(tuple(map(premium, row.split())) for row in self.board)

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(tuple(map(str.lower, self.tiles.letters)), self.tiles.fold_accents)

    def _scoreless_limit(self, players: int) -> int:
        return self.scoreless_turns * (players if self.scoreless_per_player else 1)

    def _has(self, square: Square) -> bool:
        return 0 <= square.row < self.rows and 0 <= square.column < self.columns

    def _square(self, square: SquareLike) -> Square:
        """Return a square that must be on the board."""
        if not self._has(square := as_square(square)):
            raise ArgumentError(f"{square} is off the {self.rows}x{self.columns} board")
        return square

    def _highest_score(self) -> int:
        """Return a number of points that no play can pass."""
        top = max(self.tiles._points.values())
        highest = 0
        for line in *self._premiums, *zip(*self._premiums, strict=True):
            factor = math.prod(sorted(square.word for square in line)[-self.rack_size :])
            crossing = sum(square.word * (square.letter + SIDE_LIMIT) for square in line)
            highest = max(highest, factor * sum(square.letter for square in line) + crossing)
        return max(top, 1) * highest + self.bonus

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}: {self.rows}x{self.columns}, {len(self.tiles)} tiles>"


def _read_board(board: object) -> tuple[str, ...]:
    if isinstance(board, int):
        side = setting("board", board, 2, SIDE_LIMIT)
        return (" ".join("." * side),) * side
    lines = board.splitlines() if isinstance(board, str) else board
    if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
        raise RulesError(f"board must be a number or rows of text, not {quote(board)}")
    rows = [line.upper().split() for line in lines if line.strip()]
    if not 0 < len(rows) <= SIDE_LIMIT or len(rows[0]) > SIDE_LIMIT:
        raise RulesError(f"board must be from 1x1 to the limit of {SIDE_LIMIT}x{SIDE_LIMIT}")
    for number, row in enumerate(rows, 1):
        for mark in row:
            if not _PREMIUM.fullmatch(mark):
                raise RulesError(
                    f"board row {number} has {quote(mark)}: write . for a plain square or a"
                    " premium such as 2L or 3W, with spaces between"
                )
        if len(row) != len(rows[0]):
            raise RulesError(f"board row {number} has {len(row)} squares, not {len(rows[0])}")
    return tuple(" ".join(row) for row in rows)


@cache
def _built_in(name: str) -> Rules:
    text = (files("wordgames.scrabble") / "data" / f"{name}.toml").read_text("utf-8")
    return Rules._from_table(tomllib.loads(text))
