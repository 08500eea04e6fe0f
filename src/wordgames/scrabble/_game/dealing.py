"""The random parts of a game: the order of play, the home square and the order of the bag.

Self-play in the core draws the same ones from the same seed.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from wordgames._core.support.random_numbers import derived_seed, shuffled
from wordgames._support import checks
from wordgames.errors import ArgumentError, PositionError
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    check_in_play,
    exchanges_made,
    racks_of,
    scoreless_at_start,
    shows_whole_rack,
    tiles_showing,
)
from wordgames.scrabble._game.state import GameState, TileSequence
from wordgames.scrabble._pieces.notation import RackLike
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

# Each use of chance has a seed of its own, which is derived from the game's and from one of these
# numbers. The shuffle after step n has FIRST_SHUFFLE + n.
ORDER, HOME, FIRST_SHUFFLE = range(3)


def check_enough_tiles(rules: Rules, players: int) -> None:
    """Raise unless the last player to draw gets at least one tile."""
    if len(rules.tiles) <= (players - 1) * rules.rack_size:
        raise ArgumentError(f"{len(rules.tiles)} tiles are too few to deal to {players} players")


def drawn_order(names: tuple[str, ...], seed: int) -> tuple[str, ...]:
    """Return the names in the order of play that the seed gives."""
    seats = shuffled(bytes(range(len(names))), derived_seed(seed, ORDER))
    return tuple(names[seat] for seat in seats)


def drawn_home(rules: Rules, seed: int) -> tuple[int, int]:
    """Return the rules' home square or, if they fix none, the one that the seed gives."""
    squares = rules.rows * rules.columns
    return rules.home or divmod(derived_seed(seed, HOME) % squares, rules.columns)


def shuffled_bag(rules: Rules, tiles: Iterable[str], seed: int, steps: int) -> TileSequence:
    """Return the tiles in the order that they have when shuffled after so many *steps*."""
    codec = codec_of(rules.tiles)
    codes = shuffled(codec.encode(tiles), derived_seed(seed, FIRST_SHUFFLE + steps))
    return codec.decode(codes)


def filled_bag(rules: Rules, stock: Counter[str], first: RackLike, seed: int) -> TileSequence:
    """Return the tiles of *stock* in the order of drawing: *first*, and then the rest shuffled."""
    codec = codec_of(rules.tiles)
    pieces = codec.pieces_of(first) if isinstance(first, str) else checks.several("bag", first)
    chosen = [codec.read_tile(piece) for piece in islice(pieces, len(rules.tiles) + 1)]
    if extra := Counter(chosen) - stock:
        raise ArgumentError(f"bag has more {codec.write_rack(extra)} than the tile set")
    return (*chosen, *shuffled_bag(rules, (stock - Counter(chosen)).elements(), seed, 0))


def hidden_tiles(position: Position) -> Counter[str]:
    """Count the tiles that a position shows neither on its board nor on a rack."""
    board = board_of(position)
    return codec_of(board.rules.tiles).counts - tiles_showing(board, racks_of(position))


def state_at(position: Position, bag: TileSequence) -> GameState:
    """Return the state at a position. The racks are filled from the bag, the shortest first."""
    check_in_play(position)
    board, left = position.board, list(bag)
    racks, size = [list(rack) for rack in racks_of(position)], board.rules.rack_size
    to_fill = racks[1:] if shows_whole_rack(position) else racks
    while left and len(shortest := min(to_fill, key=len)) < size:
        shortest.append(left.pop(0))
    if not all(racks):
        raise PositionError("this game is already over")
    held = tuple(map(tuple, racks))
    return GameState(
        board,
        tuple(left),
        held,
        position.scores,
        scoreless=scoreless_at_start(position),
        exchanges=exchanges_made(position),
    )
