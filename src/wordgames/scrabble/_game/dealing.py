"""All that chance decides in a game. The core's self-play draws the same from a seed."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from wordgames._core.support.random_numbers import derived_seed, shuffled
from wordgames._support import checks
from wordgames.errors import ArgumentError, PositionError
from wordgames.scrabble._board.position import Position, check_in_play, scoreless_of, tiles_showing
from wordgames.scrabble._game.state import GameState, TileSequence
from wordgames.scrabble._pieces.rack import RackLike
from wordgames.scrabble._pieces.rules import Rules

# The branches of a game's seed.
ORDER, HOME, FIRST_SHUFFLE = range(3)


def check_enough_tiles(rules: Rules, players: int) -> None:
    if len(rules.tiles) <= (players - 1) * rules.rack_size:
        raise ArgumentError(f"{len(rules.tiles)} tiles are too few to deal to {players} players")


def drawn_order(names: tuple[str, ...], seed: int) -> tuple[str, ...]:
    return tuple(
        names[seat] for seat in shuffled(bytes(range(len(names))), derived_seed(seed, ORDER))
    )


def drawn_home(rules: Rules, seed: int) -> tuple[int, int]:
    return rules.home or divmod(
        derived_seed(seed, HOME) % (rules.rows * rules.columns), rules.columns
    )


def shuffled_bag(rules: Rules, tiles: Iterable[str], seed: int, steps: int) -> TileSequence:
    tile_set = rules.tiles
    codes = shuffled(tile_set._encode(tiles), derived_seed(seed, FIRST_SHUFFLE + steps))
    return tile_set._decode(codes)


def filled_bag(rules: Rules, stock: Counter[str], first: RackLike, seed: int) -> TileSequence:
    """Return the tiles of *stock* in the order of drawing: *first*, and then the rest shuffled."""
    tile_set = rules.tiles
    pieces = tile_set._split(first) if isinstance(first, str) else checks.several("bag", first)
    chosen = [tile_set._read_tile(piece) for piece in islice(pieces, len(rules.tiles) + 1)]
    if extra := Counter(chosen) - stock:
        raise ArgumentError(f"bag has more {tile_set._write_rack(extra)} than the tile set")
    return (*chosen, *shuffled_bag(rules, (stock - Counter(chosen)).elements(), seed, 0))


def hidden_tiles(position: Position) -> Counter[str]:
    board = position._board
    return board.rules.tiles._counts - tiles_showing(board, position._racks)


def state_at(position: Position, bag: TileSequence) -> GameState:
    """Fill the racks from the bag, the shortest first."""
    check_in_play(position)
    board, left = position.board, list(bag)
    racks = [list(rack) for rack in position._racks]
    # With the bag empty, the mover's rack is whole if the others can hold all that is unseen.
    is_whole = racks[0] and len(position.unseen) <= (len(racks) - 1) * board.rules.rack_size
    short = racks[1:] if is_whole else racks
    while left and (short := [rack for rack in short if len(rack) < board.rules.rack_size]):
        min(short, key=len).append(left.pop(0))
    if not all(racks):
        raise PositionError("this game is already over")
    held = tuple(map(tuple, racks))
    return GameState(board, tuple(left), held, position.scores, scoreless=scoreless_of(position))
