"""The positions of self-play as numpy arrays, for training a model."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import NamedTuple

from wordgames._core.arena.logs import LogColumn, columns_of
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames._support.extras import imported
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bots import Bot, ScrabbleBotName
from wordgames.scrabble._arena.pairing import Pairing, check_match_options
from wordgames.scrabble._arena.selfplay import NumberedGame, pairing_of, played_batches
from wordgames.scrabble._board.arrays import Array, array_over
from wordgames.scrabble._pieces.rules import Rules

BATCH_LIMIT = 100_000


class PositionArrays(NamedTuple):
    """Positions of self-play, with one row for each turn, as its player saw and took it.

    Attributes:
        game: The number of its game, from 0.
        board: The board, as ``numpy.asarray(board)`` gives it.
        rack: How many of each letter the player holds, and last how many blanks.
        unseen: Likewise, for the bag and the other rack together.
        scores: The player's total, and the opponent's.
        bag_size: The tiles in the bag.
        kind: 0 for a pass, 1 for an exchange and 2 for a play.
        points: What the turn scores.
        row: As in `MoveArrays`, or 0 if it is no play.
        column: Likewise.
        across: Likewise.
        tiles: Likewise.
        leave: How many of each tile the turn keeps.
        final_spread: The player's lead at the end of the game.
        outcome: 1 if they won, 0.5 for equal totals, and 0 if they lost.
    """

    game: Array
    board: Array
    rack: Array
    unseen: Array
    scores: Array
    bag_size: Array
    kind: Array
    points: Array
    row: Array
    column: Array
    across: Array
    tiles: Array
    leave: Array
    final_spread: Array
    outcome: Array


def selfplay_arrays(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[ScrabbleBotName | Bot] = ("equity", "equity"),
    *,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    batch_games: int = 200,
) -> Iterator[PositionArrays]:
    """Play the games that `selfplay` would, and yield the positions of *batch_games* at a time."""
    check_match_options(rules, games, workers, executor)
    checks.integer("batch_games", batch_games, 1, BATCH_LIMIT)
    imported("numpy", "numpy")
    pairing = pairing_of(rules, lexicon, bots, seed, wants_logs=True)
    return _regrouped(pairing, played_batches(pairing, games, workers, executor), batch_games)


def _regrouped(
    pairing: Pairing, played: Iterator[list[NumberedGame]], size: int
) -> Iterator[PositionArrays]:
    waiting: list[NumberedGame] = []
    for batch in played:
        waiting += batch
        while len(waiting) >= size:
            yield _arrays(pairing, waiting[:size])
            del waiting[:size]
    if waiting:
        yield _arrays(pairing, waiting)


def _arrays(pairing: Pairing, games: list[NumberedGame]) -> PositionArrays:
    rules, kinds = pairing.rules, len(pairing.rules.tiles.letters) + 1
    columns = columns_of(pairing.empty_grid().rulebook, [game for _, game in games])
    figures = array_over(columns["figures"], "int32", LogColumn.COLUMN_COUNT).T.copy()
    spread = figures[LogColumn.FINAL_SPREAD]
    return PositionArrays(
        game=figures[LogColumn.GAME].astype("int64") + games[0][0],
        board=array_over(columns["board"], "int8", rules.rows, rules.columns),
        rack=array_over(columns["rack"], "int8", kinds),
        unseen=array_over(columns["unseen"], "int16", kinds),
        scores=figures[[LogColumn.OUR_SCORE, LogColumn.THEIR_SCORE]].T.copy(),
        bag_size=figures[LogColumn.BAG_SIZE],
        kind=figures[LogColumn.KIND],
        points=figures[LogColumn.POINTS],
        row=figures[LogColumn.ROW],
        column=figures[LogColumn.COLUMN],
        across=figures[LogColumn.IS_ACROSS].astype("bool"),
        tiles=array_over(columns["tiles"], "int8", rules.rack_size),
        leave=array_over(columns["leave"], "int8", kinds),
        final_spread=spread,
        outcome=((spread > 0) + (spread == 0) / 2).astype("float32"),
    )
