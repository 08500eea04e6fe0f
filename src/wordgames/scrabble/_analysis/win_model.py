"""`win_chance`, and the fitted model behind it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from random import Random
from statistics import fmean

from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.win_model import FEATURES, FIRST_BAG_ROW, CoreWinModel
from wordgames._core.support.limits import MAX_RACK, MAX_TILES
from wordgames._support import checks, files, tables
from wordgames.errors import ArgumentError, FormatError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.position import (
    Position,
    of_two_players,
    scoreless_of,
    trusted_position,
    viewpoint_of,
)
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.ending import final_spread, win_share
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import STANDARD

VERSION = 1
FIRST_STAGE = FIRST_BAG_ROW + MAX_RACK - 1  # the row at which a turn just empties the bag

_HEADER = "# wordgames win model, version {}, {} rows"
_HEADER_PATTERN = re.compile(r"wordgames win model\W{1,9}version (\d{1,9})\W{1,9}(\d{1,9}) rows")
_LARGEST_WEIGHT = 1e6
_RACKS_TRIED = 32  # where the position does not show the whole rack


@dataclass(frozen=True, repr=False)
class WinModel:
    """A fitted model of the chance to win. `train_win_model` makes one for any rules.

    Attributes:
        weights: A row for each stage of a game. docs/formats.md says what they weigh.
    """

    weights: tuple[tuple[float, ...], ...]

    def __post_init__(self) -> None:
        rows = checks.instance("weights", self.weights, tuple)
        if not FIRST_STAGE < len(rows) <= FIRST_STAGE + MAX_TILES or not all(map(_is_row, rows)):
            raise ArgumentError(f"weights must be over {FIRST_STAGE} rows of {FEATURES} numbers")

    @staticmethod
    def default(rules: Rules = STANDARD) -> "WinModel":
        """Return the built-in model of `STANDARD`, or for rules with no bonus that of `TWELVE`."""
        return _shipped("standard" if checks.instance("rules", rules, Rules).bonus else "twelve")

    @staticmethod
    def from_file(path: checks.StrPath) -> "WinModel":
        """Read a file that `save` wrote."""
        return _parsed(files.read_text(path, files.MIB), path)

    def save(self, path: checks.StrPath) -> None:
        """Write a CSV file. If that fails, an older file stays whole."""
        rows = (",".join(map(repr, row)) for row in self.weights)
        lines = [_HEADER.format(VERSION, len(self.weights)), *rows, ""]
        files.write_atomically(path, "\n".join(lines).encode())

    def __repr__(self) -> str:
        return f"<WinModel of {len(self.weights)} stages>"


def win_chance(
    position: Position, *, leaves: Leaves | None = None, win_model: WinModel | None = None
) -> float:
    """Return the chance that the player to move wins, from 0 to 1 with a tie as half.

    It comes at once from a fitted model, which sees the scores, the bag, the best turn of this
    rack and the tiles that are still out. Without a lexicon, it goes by the embedded list.
    """
    board, rack = of_two_players(position)._board, position._racks[0]
    rules, unseen = board.rules, position.unseen
    values, lead = leave_table(leaves, rules), position.scores[0] - position.scores[1]
    table = core_win_model(win_model, rules, values)
    words = Lexicon.default() if board.lexicon is None else None
    chances = []
    for whole in _whole_racks(position, rack, unseen):
        known = trusted_position(board, (whole, ()), position.scores, scoreless_of(position))
        others = known.unseen
        if not (whole and others and scoreless_of(position).passes_to_end(rules, 2)):
            chances.append(win_share(lead + final_spread(rules, whole, others[: rules.rack_size])))
        else:
            chances.append(table.chance(viewpoint_of(known, words), values, lead))
    return fmean(chances)


def core_win_model(model: WinModel | None, rules: Rules, values: LeaveTable) -> CoreWinModel:
    model = (
        WinModel.default(rules) if model is None else checks.instance("win_model", model, WinModel)
    )
    return _table(model, values)


@lru_cache(maxsize=8)
def _table(model: WinModel, values: LeaveTable) -> CoreWinModel:
    return CoreWinModel([weight for row in model.weights for weight in row], values)


def _whole_racks(
    position: Position, rack: tuple[str, ...], unseen: Sequence[str]
) -> Iterable[tuple[str, ...]]:
    size = position._board.rules.rack_size
    missing = min(size - len(rack), len(unseen) - size)
    if missing <= 0:
        return [rack]
    rng = Random(0)
    return ((*rack, *rng.sample(unseen, missing)) for _ in range(_RACKS_TRIED))


def _is_row(row: object) -> bool:
    if not isinstance(row, tuple) or len(row) != FEATURES:
        return False
    return all(isinstance(x, int | float) and abs(x) < _LARGEST_WEIGHT for x in row)


def _parsed(text: str, source: object) -> WinModel:
    if not (header := _HEADER_PATTERN.search(text)):
        raise FormatError(f"{source} is not a win model")
    if int(header[1]) != VERSION:
        raise FormatError(f"{source} has format {header[1]}, and this release reads {VERSION}")
    delimiter = next((mark for mark in "\t;" if mark in text), ",")  # a comma may be a decimal one
    rows = tables.filled_rows(text, delimiter)
    try:
        model = WinModel(tuple(tuple(map(tables.number_in, row.cells)) for row in rows))
    except ValueError as error:
        raise FormatError(f"{source} is a damaged win model: {error}") from None
    if len(model.weights) != int(header[2]):
        raise FormatError(
            f"{source} has {len(model.weights)} rows, and its first line says {header[2]}"
        )
    return model


@cache
def _shipped(name: str) -> WinModel:
    path = resources.files("wordgames.scrabble") / "data" / f"{name}-wins.csv"
    return _parsed(path.read_text("utf-8"), name)
