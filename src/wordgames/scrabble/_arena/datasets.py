"""`selfplay_arrays` gives the positions of self-play as numpy arrays, for training a model."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain, islice
from typing import NamedTuple

from wordgames._core.scrabble import LogColumn, columns_of
from wordgames._core.support.scrabble_records import PlayedGame
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames._support.extras import imported
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bots import BotOrName
from wordgames.scrabble._arena.pairing import Pairing, check_match_options, checked_pairing
from wordgames.scrabble._board.arrays import Array, array_over
from wordgames.scrabble._pieces.rules import Rules

# One `PositionArrays` holds the positions of at most this many games.
BATCH_LIMIT = 100_000


class PositionArrays(NamedTuple):
    """Positions of self-play, with one row for each turn, as its player saw and took it.

    Attributes:
        game: The number of its game, from 0.
        board: The board, as ``numpy.asarray(board)`` gives it.
        rack: How many of each letter the player holds, and last how many blanks.
        unseen: The same counts for the bag and the other rack together.
        scores: The player's total, and the opponent's.
        bag_size: The tiles in the bag.
        kind: 0 for a pass, 1 for an exchange and 2 for a play.
        points: What the turn scores.
        row: The row of the play's first new tile, or 0 if the turn is not a play.
        column: The column of that tile, or 0 if the turn is not a play.
        across: Whether the turn is a play that runs across.
        tiles: The play's new tiles, numbered as in `MoveArrays`, or all 0 if it is not a play.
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
    bots: Iterable[BotOrName] = ("equity", "equity"),
    *,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    batch_games: int = 200,
) -> Iterator[PositionArrays]:
    """Play the games that `selfplay` would, and give their positions as arrays. It needs numpy.

    The arguments are checked at once, and the games are played as the batches are read.

    Args:
        rules: The rules.
        lexicon: The words.
        bots: Two bots, or names for `bot`.
        games: How many to play.
        seed: Makes the games repeat.
        workers: How many threads to use; with an *executor*, how many workers it has.
        executor: Any `concurrent.futures.Executor` to play on.
        batch_games: How many games go into each batch. The last may have fewer.

    Returns:
        An iterator of batches, in the order of the games.

    Raises:
        ArgumentError: There are not two bots, a bot's name is unknown, a number is out of range,
            or the rules have too few tiles for two players.
        IllegalMoveError: A bot of your own chose an illegal turn.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list or a rack's moves are past a limit, or the system cannot start
            that many threads.
        ImportError: numpy is not installed.
    """
    games, workers = check_match_options(rules, games, workers, executor)
    batch_games = checks.integer("batch_games", batch_games, 1, BATCH_LIMIT)
    imported("numpy", "numpy")  # If numpy is missing, this fails before any game is played.
    pairing = checked_pairing(rules, lexicon, bots, seed, keeps_logs=True)
    played = chain.from_iterable(pairing.play_batches(games, workers, executor))
    return (
        _position_arrays(pairing, [game for _, game in islice(played, batch_games)], first_game)
        for first_game in range(0, games, batch_games)
    )


def _position_arrays(pairing: Pairing, games: list[PlayedGame], first_game: int) -> PositionArrays:
    """Return the arrays of consecutive games, of which the first has the number *first_game*."""
    rules = pairing.rules
    tile_kinds = len(rules.tiles.letters) + 1  # The blank comes after the letters.
    columns = columns_of(pairing.empty_grid().rulebook, games)
    # The core writes all the fields that are one number as a single table, with a row for each
    # turn. Its transpose has a contiguous row for each field.
    scalars = array_over(columns["figures"], "int32", LogColumn.COLUMN_COUNT).T.copy()
    spread = scalars[LogColumn.FINAL_SPREAD]
    outcome = (imported("numpy", "numpy").sign(spread) + 1) / 2
    return PositionArrays(
        game=scalars[LogColumn.GAME].astype("int64") + first_game,
        board=array_over(columns["board"], "int8", rules.rows, rules.columns),
        rack=array_over(columns["rack"], "int8", tile_kinds),
        unseen=array_over(columns["unseen"], "int16", tile_kinds),
        scores=scalars[[LogColumn.OUR_SCORE, LogColumn.THEIR_SCORE]].T.copy(),
        bag_size=scalars[LogColumn.BAG_SIZE],
        kind=scalars[LogColumn.KIND],
        points=scalars[LogColumn.POINTS],
        row=scalars[LogColumn.ROW],
        column=scalars[LogColumn.COLUMN],
        across=scalars[LogColumn.IS_ACROSS].astype("bool"),
        tiles=array_over(columns["tiles"], "int8", rules.rack_size),
        leave=array_over(columns["leave"], "int8", tile_kinds),
        final_spread=spread,
        outcome=outcome.astype("float32"),
    )
