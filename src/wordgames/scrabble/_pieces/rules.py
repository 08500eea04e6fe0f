"""`Rules`: everything that differs between one game of Scrabble and another."""

import dataclasses
import inspect
import math
import re
import tomllib
import warnings
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache, cached_property, partial
from importlib import resources
from numbers import Integral
from typing import Any, Literal, NamedTuple, get_args

from wordgames._core.support.limits import MAX_PLAY_POINTS, MAX_RACK, MAX_SIDE
from wordgames._support import checks, files
from wordgames._support.checks import quote
from wordgames._support.pretty import Printer, call_source, print_lines
from wordgames.errors import ArgumentError, RulesError, WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._pieces.move import Square, SquareLike, as_square
from wordgames.scrabble._pieces.tiles import (
    TileSet,
    changed_counts_and_points,
    checked_flag,
    checked_number,
    codec_of,
)

Language = Literal[
    "french",
    "german",
    "spanish",
    "polish",
    "catalan",
    "dutch",
    "norwegian",
    "swedish",
    "slovene",
    "greek",
    "turkish",
]
BuiltInRulesName = Literal[
    "standard", "twelve", "super", Language, "wordfeud", "words-with-friends"
]
RackScoring = Literal["tournament", "home", "none"]

LANGUAGES: tuple[Language, ...] = get_args(Language)
BUILT_IN: tuple[BuiltInRulesName, ...] = get_args(BuiltInRulesName)
RACK_SCORINGS: tuple[RackScoring, ...] = get_args(RackScoring)

# This is the highest `Rules.scoreless_turns`. Where exchanges do not count among those turns, this
# many scoreless turns in a row still end the game, so that it cannot go on for ever.
MAX_SCORELESS_TURNS = 20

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

    Raises:
        RulesError: A value is of the wrong type or out of its range. The message names it.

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
        scoreless_turns: How many scoreless turns in a row end the game.
        scoreless_per_player: Whether that number is for each player, not for all together.
        ends_when_blocked: Whether the game ends when nobody can form a word.
        rack_scoring: What racks count at the end: ``"tournament"`` (the finisher gains twice the
            others' tiles), ``"home"`` (gains them once, and the others lose them) or ``"none"``.
        exchanges_stall: Whether an exchange counts among those scoreless turns. If not, only
            passes in a row do, and 20 scoreless turns of any kind end the game too.
        breaks_ties: Whether a tie goes to the higher score before the racks were counted.
        passes_each: If given, the game also ends once each player has passed this many times in a
            row.
        withdrawals_are_passes: Whether a play that is challenged off counts among those passes.
        exchange_limit: If given, each player may exchange only this many times in a game. If
            exchanges do not stall, `scoreless_turns` then counts withdrawn plays as well as passes,
            and each exchange restarts the count.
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
    rack_scoring: RackScoring
    exchanges_stall: bool
    breaks_ties: bool
    passes_each: int | None = None
    withdrawals_are_passes: bool = False
    exchange_limit: int | None = None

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
        rack_scoring: RackScoring = "tournament",
        exchanges_stall: bool = True,
        breaks_ties: bool = False,
        passes_each: int | None = None,
        withdrawals_are_passes: bool = False,
        exchange_limit: int | None = None,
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
            rack_size=checked_number("rack_size", rack_size, 1, MAX_RACK),
            bonus=checked_number("bonus", bonus, 0, 10_000),
            exchange_minimum=checked_number("exchange_minimum", exchange_minimum, 0, 10_000),
            scoreless_turns=checked_number(
                "scoreless_turns", scoreless_turns, 1, MAX_SCORELESS_TURNS
            ),
            scoreless_per_player=checked_flag("scoreless_per_player", scoreless_per_player),
            ends_when_blocked=checked_flag("ends_when_blocked", ends_when_blocked),
            rack_scoring=rack_scoring,
            exchanges_stall=checked_flag("exchanges_stall", exchanges_stall),
            breaks_ties=checked_flag("breaks_ties", breaks_ties),
            passes_each=_optional_number("passes_each", passes_each, 1),
            withdrawals_are_passes=checked_flag("withdrawals_are_passes", withdrawals_are_passes),
            exchange_limit=_optional_number("exchange_limit", exchange_limit, 0),
        )
        try:
            self.__dict__["home"] = None if home is None else square_on(self, home)
        except WordGamesError as error:
            raise RulesError(f"home: {error}") from None
        if self._highest_score() > MAX_PLAY_POINTS:
            raise RulesError(f"board: one play could pass the limit of {MAX_PLAY_POINTS:,} points")

    @staticmethod
    def named(name: BuiltInRulesName) -> "Rules":
        """Return the built-in rules of this name.

        Args:
            name: ``"standard"``, ``"twelve"``, ``"super"``, ``"wordfeud"``,
                ``"words-with-friends"``, or one of the languages: catalan, dutch, french, german,
                greek, norwegian, polish, slovene, spanish, swedish and turkish.

        Returns:
            The rules.

        Raises:
            ArgumentError: No built-in rules have that name.
        """
        return _built_in(checks.choice("the rules", name, BUILT_IN))

    @classmethod
    def from_file(cls, path: checks.StrPath) -> "Rules":
        """Read rules from a TOML file, whose keys are the attributes of this class.

        With ``base = "standard"`` or another built-in name, the file gives only what differs.
        ``[tiles]`` is always a whole set, and ``[change_tiles]`` changes or adds some.

        Args:
            path: The file. Its name without the suffix is the default name of the rules.

        Returns:
            The rules.

        Raises:
            FileError: The file cannot be read.
            LimitError: It is larger than 1 MiB.
            RulesError: It is not TOML, or its rules are incomplete or impossible.
            FormatError: It is not text.
        """
        text = files.read_text(path, files.MIB)
        try:
            return rules_from_table({"name": files.as_path(path).stem} | tomllib.loads(text), cls)
        except RulesError as error:
            raise RulesError(f"{path}: {error}") from None
        except (ValueError, RecursionError) as error:
            raise RulesError(f"{path} is not valid TOML: {error}") from None

    @property
    def rows(self) -> int:
        """The height of the board."""
        return len(self._premiums)

    @property
    def columns(self) -> int:
        """The width of the board."""
        return len(self._premiums[0])

    def premium(self, square: SquareLike) -> Premium:
        """Return the premium of a square.

        Args:
            square: Its name, or its row and column.

        Returns:
            The factors on a letter and on a word. Both are 1 for a plain square.

        Raises:
            NotationError: The name cannot be read.
            ArgumentError: The square is off the board.
        """
        row, column = square_on(self, square)
        return self._premiums[row][column]

    def unplayable_words(self, lexicon: Lexicon) -> list[str]:
        """Return the words that these tiles cannot spell, after any folding of accents.

        Args:
            lexicon: The words to look through.

        Returns:
            A new list of those words.
        """
        spelling = codec_of(self.tiles).spelling
        return spelling.unplayable(checks.instance("lexicon", lexicon, Lexicon)).copy()

    def replace(self, **changes: Any) -> "Rules":
        """Return these rules with some changed, as in ``STANDARD.replace(rack_scoring="home")``.

        Args:
            **changes: A new value for each attribute that is to differ.

        Returns:
            New rules. These do not change.

        Raises:
            RulesError: A key is not one of the attributes, or its value is not allowed.
        """
        _check_keys(changes, list(_settings(self)))
        return dataclasses.replace(self, **changes)

    @cached_property
    def _premiums(self) -> tuple[tuple[Premium, ...], ...]:
        def premium(mark: str) -> Premium:
            factor = 1 if mark == "." else int(mark[0])
            return Premium(word=factor) if mark.endswith("W") else Premium(letter=factor)

        return tuple(tuple(map(premium, row.split())) for row in self.board)

    def _highest_score(self) -> int:
        """Return an upper bound on the points of one play, so that the core cannot overflow.

        For each row and column, it supposes that every tile is the most valuable one, that the main
        word fills the line and covers its best word premiums, and that each square has a cross-word
        of the greatest length.
        """
        top = max(codec_of(self.tiles).points.values())
        highest = 0
        for line in *self._premiums, *zip(*self._premiums, strict=True):
            factor = math.prod(sorted(square.word for square in line)[-self.rack_size :])
            crossing = sum(square.word * (square.letter + MAX_SIDE) for square in line)
            highest = max(highest, factor * sum(square.letter for square in line) + crossing)
        return max(top, 1) * highest + self.bonus

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **_settings(self)), ()

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        print_lines(printer, rules_source(self))

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}: {self.rows}x{self.columns}, {len(self.tiles)} tiles>"


def premiums_of(rules: Rules) -> tuple[tuple[Premium, ...], ...]:
    """Return the premium of each square, by row and then by column."""
    return rules._premiums


def is_on_board(rules: Rules, square: Square) -> bool:
    rows = rules._premiums
    return 0 <= square.row < len(rows) and 0 <= square.column < len(rows[0])


def square_on(rules: Rules, square: SquareLike) -> Square:
    """Return a square that was given by name or as a pair, or raise if it is off the board."""
    if not is_on_board(rules, square := as_square(square)):
        raise ArgumentError(f"{square} is off the {rules.rows}x{rules.columns} board")
    return square


def rules_from_table(table: dict[str, Any], kind: type[Rules] = Rules) -> Rules:
    """Make rules from the keys of a rules file. *kind* is `Rules` or a subclass of it."""
    keys = [field.name for field in dataclasses.fields(Rules)]
    _check_keys(table, [*keys, "base", "blanks", "change_tiles", "fold_accents"])
    given = table
    if "base" in table:
        if table["base"] not in BUILT_IN:
            raise RulesError(f"base must be one of {', '.join(BUILT_IN)}")
        table = rules_to_table(_built_in(table["base"])) | table
    if missing := [key for key in ("board", "tiles") if key not in table]:
        raise RulesError(f'{missing[0]} is missing: give it, or base = "standard"')
    settings = {key: table[key] for key in keys if key in table}
    options = {"blanks": table.get("blanks", 0), "fold_accents": table.get("fold_accents", False)}
    settings["tiles"] = TileSet(table["tiles"], **options)
    if "change_tiles" in table:
        changed = changed_counts_and_points(settings["tiles"], table["change_tiles"])
        settings["tiles"] = TileSet(changed, **options)
    if isinstance(home := settings.get("home"), str) and home.lower() == "random":
        settings["home"] = None
    rules = kind(**settings)
    if "base" in given and "tiles" in given:
        _check_whole_set(rules, _built_in(given["base"]))
    return rules


def _check_whole_set(rules: Rules, base: Rules) -> None:
    """Catch a file whose [tiles] was probably meant to be [change_tiles].

    The sign is a set with under half of the base's letters and of its tiles, which is a guess. It
    is refused if it is too small to play with, and gets a warning if the board is the base's.
    """
    tiles = rules.tiles
    if 2 * len(tiles.letters) >= len(base.tiles.letters) or 2 * len(tiles) >= len(base.tiles):
        return
    message = (
        f"[tiles] replaces the whole set of {base.name}, and gives only {len(tiles)} tiles:"
        " to change some and keep the rest, write [change_tiles]"
    )
    if len(tiles.letters) == 1 or len(tiles) < 2 * rules.rack_size:
        raise RulesError(message)
    if rules.board == base.board:
        warnings.warn(message, stacklevel=4)


def is_built_in(rules: Rules) -> bool:
    """Return whether the rules are exactly the built-in ones of their name."""
    return rules.name in BUILT_IN and rules == _built_in(rules.name)


def rules_source(rules: Rules) -> str:
    """Return Python source that makes these rules."""
    if is_built_in(rules):
        return f"Rules.named({rules.name!r})"
    arguments = []
    for name, parameter in inspect.signature(Rules).parameters.items():
        if (value := getattr(rules, name)) != parameter.default:
            arguments.append(f"{name}={str(value) if name == 'home' else value!r}")
    return call_source("Rules", arguments)


def rules_to_table(rules: Rules) -> dict[str, Any]:
    """Return the rules as the keys of a rules file, which `rules_from_table` reads."""
    return _settings(rules) | {
        "home": str(rules.home or "random"),
        "tiles": {kind.letter: [kind.copies, kind.points] for kind in codec_of(rules.tiles).kinds},
        "blanks": rules.tiles.blanks,
        "fold_accents": rules.tiles.fold_accents,
    }


def _optional_number(name: str, value: int | None, low: int) -> int | None:
    """Return None, or else a limit that must be from *low* to `MAX_SCORELESS_TURNS`."""
    return None if value is None else checked_number(name, value, low, MAX_SCORELESS_TURNS)


def _settings(rules: Rules) -> dict[str, Any]:
    return {field.name: getattr(rules, field.name) for field in dataclasses.fields(rules)}


def _check_keys(given: Iterable[str], known: list[str]) -> None:
    """Raise for the first key that is not known, and suggest a known one that is like it."""
    if unknown := [key for key in given if key not in known]:
        close = get_close_matches(unknown[0], known, 1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise RulesError(f"{quote(unknown[0])} is not one of the rules{hint}")


def _read_board(board: object) -> tuple[str, ...]:
    """Return the rows of a board as `Rules.board` keeps them, from any form that `Rules` takes."""
    if isinstance(board, Integral):
        side = checked_number("board", board, 2, MAX_SIDE)
        return (" ".join("." * side),) * side
    lines = board.splitlines() if isinstance(board, str) else board
    if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
        raise RulesError(f"board must be a number or rows of text, not {quote(board)}")
    rows = [line.upper().split() for line in lines if line.strip()]
    if not 0 < len(rows) <= MAX_SIDE or len(rows[0]) > MAX_SIDE:
        raise RulesError(f"board must be from 1x1 to the limit of {MAX_SIDE}x{MAX_SIDE}")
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
    """Read the built-in rules of this name from the package's data."""
    text = (resources.files("wordgames.scrabble") / "data" / f"{name}.toml").read_text("utf-8")
    return rules_from_table(tomllib.loads(text))
