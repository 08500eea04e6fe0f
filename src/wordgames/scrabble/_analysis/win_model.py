"""`win_chance`, and the model behind it: a logistic regression that a neural network corrects.

A saved model has the regression's rows first. Each is for one *stage* of the game, and applies to a
player who has just chosen a turn. Rows 0 to 12 are for an empty bag, by the number of tiles that
the turn keeps. Any later row's number is 24, plus the tiles in the bag, less the tiles played. A
row has a weight for each of seven *features*, in which points are counted in hundreds:

1. The constant 1.
2. The player's lead ``s`` after the turn.
3. ``s / sqrt(1 + s * s)``.
4. The value of the leave.
5. The mean value of a rack of unseen tiles, with each tile valued alone.
6. The mean points on such a rack.
7. The points on the tiles kept.

The network follows, with a row for each unit: its bias, and then its weight for each input.

    Rows  Numbers  Meaning
      96      147  The first hidden layer, whose inputs _core/scrabble/play/network_inputs.pxi lists
      32       97  The second hidden layer. Both use ReLU.
       1       33  What the turn is worth beyond its equity, in tens of points
       1       33  A change to the log odds of winning, in tenths
       1        4  The calibration constants a, b, c and d

The regression's slope converts the first output to log odds. Both outputs are added to the
regression's log odds, which gives ``x``. The final log odds are ``(a + b * f) * x + c + d * f``,
where ``f`` is ``bag / (bag + 30)`` for the bag before the turn.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib import resources
from random import Random
from statistics import fmean

from wordgames._core.scrabble import (
    CALIBRATION_WEIGHTS,
    FEATURES,
    FIRST_BAG_ROW,
    LAYERS,
    CoreWinModel,
    LeaveTable,
    Player,
)
from wordgames._core.support.limits import MAX_RACK, MAX_TILES
from wordgames._support import checks, files, tables
from wordgames.errors import ArgumentError, FormatError
from wordgames.scrabble._analysis.win_estimate import estimated_weights
from wordgames.scrabble._board.board import words_to_play
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    is_in_play,
    of_two_players,
    racks_of,
    rules_of,
    scoreless_of,
    trusted_position,
    viewpoint_of,
)
from wordgames.scrabble._formats.stored import check_last_number
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.ending import final_spread, win_share
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import STANDARD
from wordgames.scrabble._pieces.trained import is_untrained, nearest_trained

# A file of version 1 has only the regression. Version 2 adds the network.
VERSION = 2
# This row of weights is for a turn that draws exactly the last tile of the bag. Each later row is
# for one more tile left in the bag, and the earlier rows are for the end of the game.
BAG_JUST_EMPTIED_STAGE = FIRST_BAG_ROW + MAX_RACK - 1

_HEADER = "# wordgames win model, version {}, {} rows"
_HEADER_PATTERN = re.compile(r"wordgames win model\W{1,9}version (\d{1,9})\W{1,9}(\d{1,9}) rows")
_LARGEST_WEIGHT = 1e6
_WEIGHT_RULE = "each finite and under a million"
# The network has a row for each unit, with its bias and a weight for each of its inputs. Its last
# row is the calibration.
_NETWORK_ROW_LENGTHS = [1 + inputs for inputs, units in LAYERS for _ in range(units)]
_NETWORK_ROW_LENGTHS.append(CALIBRATION_WEIGHTS)
# If a position shows only part of the rack, the chance is the mean over this many random ways to
# fill it. The number is a guess.
_SAMPLED_RACKS = 32
# This is a guess at how many points an unfinished search may be wrong by.
_LEAD_ERROR = 12.0
# Such a search leaves each player at least this chance.
_LEAST_CHANCE = 0.01


@dataclass(frozen=True, repr=False)
class WinModel:
    """A fitted model of the chance to win. `train_win_model` makes one for any rules.

    Attributes:
        weights: The logistic regression, which does not see the board. It has a row for each stage
            of a game.
        network: The neural network that sees the board and corrects the regression, with a row
            for each of its units and one for its calibration. It is None if the model has only
            the regression.
        untrained: Whether `default` gave this model for rules that it has no trained one for.

    Raises:
        ArgumentError: The weights have the wrong shape, or one is not a number of a sane size.
    """

    weights: tuple[tuple[float, ...], ...]
    network: tuple[tuple[float, ...], ...] | None = field(default=None, hash=False)
    untrained: bool = field(default=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        rows = checks.instance("weights", self.weights, tuple)
        bag_rows = len(rows) - BAG_JUST_EMPTIED_STAGE
        if not 0 < bag_rows <= MAX_TILES or not all(_is_row(row, FEATURES) for row in rows):
            least = BAG_JUST_EMPTIED_STAGE + 1
            raise ArgumentError(
                f"weights must be at least {least} rows of {FEATURES} numbers, {_WEIGHT_RULE}"
            )
        if self.network is None:
            return
        rows, lengths = checks.instance("network", self.network, tuple), _NETWORK_ROW_LENGTHS
        if len(rows) != len(lengths) or not all(map(_is_row, rows, lengths)):
            shapes = ", ".join(f"{units} rows of {1 + inputs} numbers" for inputs, units in LAYERS)
            raise ArgumentError(
                f"the network must be {shapes}, and one of {CALIBRATION_WEIGHTS}, {_WEIGHT_RULE}"
            )

    @staticmethod
    def default(rules: Rules = STANDARD) -> "WinModel":
        """Return the model that bots and analyses use under these rules, unless given another.

        Each of the built-in rules has its own, from self-play. Other tiles get a plain estimate
        from their points, the board and the bonus. `train_win_model` makes a better one for them.

        Args:
            rules: The rules of the game.

        Returns:
            The model. Its `untrained` says whether it was made for these rules.
        """
        return _default_model(checks.instance("rules", rules, Rules))

    @staticmethod
    def from_file(path: checks.StrPath) -> "WinModel":
        """Read a file that `save` wrote.

        Args:
            path: The CSV file.

        Returns:
            The model.

        Raises:
            FileError: The file cannot be read.
            FormatError: It is not a win model, is damaged or cut short, or has a later format.
            LimitError: It is too large to be a win model.
        """
        return _parsed(files.read_text(path, files.MIB), path)

    def save(self, path: checks.StrPath) -> None:
        """Write a CSV file. If that fails, an older file stays whole.

        Args:
            path: Where to write it.

        Raises:
            FileError: The file cannot be written.
        """
        rows = self.weights + (self.network or ())
        header = _HEADER.format(1 if self.network is None else VERSION, len(rows))
        lines = [header, *(",".join(repr(float(x)) for x in row) for row in rows), ""]
        files.write_atomically(path, "\n".join(lines).encode())

    def __repr__(self) -> str:
        network = "" if self.network is None else ", with a network"
        note = ", untrained" if self.untrained else ""
        return f"<WinModel of {len(self.weights)} stages{network}{note}>"


def win_chance(
    position: Position, *, leaves: Leaves | None = None, win_model: WinModel | None = None
) -> float:
    """Estimate the chance that the player to move wins, with no search.

    The estimate comes from a fitted model, which sees the scores, the bag, the unseen tiles, this
    rack's turn of most equity and the board after that turn. If the board has no lexicon, the
    embedded word list is used for a position in English.

    Args:
        position: A position of two players. It may show only part of the mover's rack.
        leaves: Leave values in place of the built-in ones.
        win_model: A model in place of the built-in one.

    Returns:
        A chance from 0 to 1, in which a tie counts as half a win.

    Raises:
        ArgumentError: *leaves* are for other tiles, or the position needs a word list that it
            was not given.
        PositionError: The position has more than two players.
    """
    board, scoreless = board_of(of_two_players(position)), scoreless_of(position)
    rules, lead = board.rules, position.scores[0] - position.scores[1]
    leave_values = leave_table(leaves, board)
    model = core_win_model(win_model, rules, leave_values)
    player = Player(leave_values)
    words = words_to_play(board)
    chances = []
    for rack in _filled_racks(position):
        filled = trusted_position(
            board, (rack, ()), position.scores, scoreless, position.operations
        )
        if rack and is_in_play(filled):
            chances.append(player.win_chance(viewpoint_of(filled, words), model, lead))
        else:
            their_rack = filled.unseen[: rules.rack_size]
            chances.append(win_share(lead + final_spread(rules, rack, their_rack)))
    return fmean(chances)


def win_share_of_unproved_lead(lead: float) -> float:
    """Turn a final lead that a search has not proved into a win chance, between 1% and 99%."""
    return 0.5 + math.tanh(lead / _LEAD_ERROR / 2) * (0.5 - _LEAST_CHANCE)


def checked_win_model(model: WinModel | None, rules: Rules) -> WinModel:
    """Return a user's model, or else the built-in one."""
    if model is None:
        return WinModel.default(rules)
    return checks.instance("win_model", model, WinModel)


def core_win_model(
    model: WinModel | None, rules: Rules, leave_values: LeaveTable, *, sees_board: bool = True
) -> CoreWinModel:
    """Return `checked_win_model` as the core takes it. Without *sees_board*, it has no network."""
    return _converted(checked_win_model(model, rules), leave_values, sees_board)


@lru_cache(maxsize=8)
def _converted(model: WinModel, leave_values: LeaveTable, sees_board: bool) -> CoreWinModel:
    weights = [weight for row in model.weights for weight in row]
    return CoreWinModel(weights, leave_values, model.network if sees_board else None)


def _filled_racks(position: Position) -> list[tuple[str, ...]]:
    """Return the mover's rack if it is whole, and otherwise some random ways to fill it."""
    rack, unseen, size = racks_of(position)[0], position.unseen, rules_of(position).rack_size
    missing = min(size - len(rack), len(unseen) - size)
    if missing <= 0:
        return [rack]
    rng, their_tiles = Random(0), Counter(racks_of(position)[1])
    hidden = list((Counter(unseen) - their_tiles).elements())
    return [(*rack, *rng.sample(hidden, missing)) for _ in range(_SAMPLED_RACKS)]


def _is_row(row: object, length: int) -> bool:
    """Return whether *row* is a tuple of *length* numbers of a sane size."""
    if not isinstance(row, tuple) or len(row) != length:
        return False
    return all(checks.is_number(x) and abs(x) < _LARGEST_WEIGHT for x in row)


def _parsed(text: str, source: object) -> WinModel:
    """Read the text of a saved model. Error messages call it *source*."""
    if not (header := _HEADER_PATTERN.search(text)):
        raise FormatError(f"{source} is not a win model")
    version, stated_rows = int(header[1]), int(header[2])
    if not 1 <= version <= VERSION:
        raise FormatError(f"{source} has format {version}, and this release reads 1 to {VERSION}")
    # A spreadsheet that writes decimal commas separates its cells with tabs or semicolons.
    delimiter = next((mark for mark in "\t;" if mark in text), ",")
    cells = list(tables.filled_rows(text, delimiter))
    network_rows = len(_NETWORK_ROW_LENGTHS)
    if len(cells) != stated_rows:
        raise FormatError(
            f"{source} is a damaged win model: it has {len(cells)} rows,"
            f" and its first line says {stated_rows}"
        )
    if version > 1 and len(cells) <= network_rows:
        raise FormatError(f"{source} has format {version}, but too few rows to hold its network")
    try:
        rows = tuple(map(_numbers_in, cells))
        if version == 1:
            model = WinModel(rows)
        else:
            model = WinModel(rows[:-network_rows], rows[-network_rows:])
    except ValueError as error:
        raise FormatError(f"{source} is a damaged win model: {error}") from None
    check_last_number(text, source, delimiter)
    return model


def _numbers_in(row: tables.TableRow) -> tuple[float, ...]:
    """Return the numbers in a row of a saved model, or raise a `ValueError` that names its line."""
    try:
        return tuple(map(tables.number_in, row.cells))
    except ValueError:
        raise ValueError(f"line {row.line} has a cell that is not a number") from None


def general_network(rules: Rules) -> tuple[tuple[float, ...], ...]:
    """Return the network for rules that have none of their own. No input of it names a letter."""
    network = _built_in("standard" if rules.bonus else "twelve").network
    assert network is not None
    return network


@lru_cache(maxsize=16)
def _default_model(rules: Rules) -> WinModel:
    if (trained := nearest_trained(rules)) is None:
        return WinModel(estimated_weights(rules), general_network(rules), untrained=True)
    model = _built_in(trained.name)
    return replace(model, untrained=True) if is_untrained(rules) else model


@cache
def _built_in(name: str) -> WinModel:
    path = resources.files("wordgames.scrabble") / "data" / f"{name}-wins.csv"
    return _parsed(path.read_text("utf-8"), name)
