"""Make random legal moves that have a given feature of placing or scoring."""

from collections.abc import Callable, Iterator
from random import Random

from wordgames.scrabble import Board, Move, Placement, Rules, Square
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.rules import premiums_of
from wordgames.testing._faults import refusal
from wordgames.testing._slots import Slot, moves_on, slots, unplayed, words_formed

# A search looks at this many slots for a feature. The number is a guess.
_SLOTS_TRIED = 60
# The last resort is to list the moves of this many random racks. The number is a guess.
_RACKS_TRIED = 3


def _old_tiles(board: Board, slot: Slot) -> Iterator[Placement]:
    """Return the tiles already on the board that are in the words of a play on a slot."""
    old_tiles = tiles_on(board)
    return (old_tiles[at] for word in words_formed(board, slot) for at in word if at in old_tiles)


def _crossed_squares(board: Board, slot: Slot) -> list[Square]:
    """Return the squares of a slot that would be in two words."""
    words = words_formed(board, slot)
    return [square for square in slot if sum(square in word for word in words) == 2]


def _word_premiums(board: Board, slot: Slot) -> int:
    """Count the word premiums under a slot."""
    premiums = premiums_of(board.rules)
    return sum(premiums[row][column].word > 1 for row, column in slot)


def _is_long_with_few_tiles(board: Board, slot: Slot) -> bool:
    """Return whether less than a full rack makes a word that is at least as long as one.

    This catches a referee that gives the bonus for the word's length, and not the tiles played.
    """
    size = board.rules.rack_size
    return len(slot) < size and len(words_formed(board, slot)[0]) >= size


def _spans_old_tiles(board: Board, slot: Slot) -> bool:
    """Return whether old tiles lie between the slot's first square and its last."""
    span = (slot[-1].row - slot[0].row) + (slot[-1].column - slot[0].column) + 1
    return span > len(slot)


def _is_at_an_edge(board: Board, slot: Slot) -> bool:
    last_row, last_column = board.rules.rows - 1, board.rules.columns - 1
    return any(row in (0, last_row) or column in (0, last_column) for row, column in slot)


NEW_BLANK = "a new blank"
TWO_PREMIUMS = "two word premiums"
OPENING = "an opening"
# Each feature has a name, and a test of whether a play on a slot would have it.
FEATURES: dict[str, Callable[[Board, Slot], bool]] = {
    "any play": lambda board, slot: True,
    OPENING: lambda board, slot: not tiles_on(board),
    "one tile": lambda board, slot: len(slot) == 1,
    TWO_PREMIUMS: lambda board, slot: _word_premiums(board, slot) > 1,
    "an old premium": lambda board, slot: any(
        max(board.rules.premium(tile.square)) > 1 for tile in _old_tiles(board, slot)
    ),
    "an old blank": lambda board, slot: any(tile.blank for tile in _old_tiles(board, slot)),
    NEW_BLANK: lambda board, slot: unplayed(board)[BLANK] > 0,
    "a full rack": lambda board, slot: len(slot) == board.rules.rack_size,
    "a full rack and old tiles": lambda board, slot: (
        len(slot) == board.rules.rack_size and len(words_formed(board, slot)[0]) > len(slot)
    ),
    "a long word of few tiles": _is_long_with_few_tiles,
    "several cross-words": lambda board, slot: len(_crossed_squares(board, slot)) > 1,
    "a letter premium in two words": lambda board, slot: any(
        board.rules.premium(square).letter > 1 for square in _crossed_squares(board, slot)
    ),
    "a word premium in two words": lambda board, slot: any(
        board.rules.premium(square).word > 1 for square in _crossed_squares(board, slot)
    ),
    "tiles around old ones": _spans_old_tiles,
    "an edge": _is_at_an_edge,
}


def features_under(rules: Rules) -> list[str]:
    """Return the names of the features, without those whose premiums or blanks the rules lack."""
    lacking = [] if rules.tiles.blanks else ["blank"]
    if set("".join(rules.board)) <= set(". "):
        lacking.append("premium")
    return [name for name in FEATURES if not any(thing in name for thing in lacking)]


def move_with_feature(board: Board, feature: str, rng: Random) -> Move | None:
    """Return a legal move that has a feature, if one is found."""
    tried = slots(board, rng)
    # Two word premiums are rare and quick to test for, so every slot is tried for them.
    if feature != TWO_PREMIUMS:
        tried = tried[:_SLOTS_TRIED]
    suited = (slot for slot in tried if FEATURES[feature](board, slot))
    for move in moves_on(board, suited, rng):
        if feature == NEW_BLANK and not any(tile.blank for tile in move):
            chosen = rng.choice(move.placements)
            move = Move(tile._replace(blank=tile is chosen) for tile in move)
        if not refusal(board, move):
            return move
    return None


def any_legal(board: Board, rng: Random) -> Move | None:
    """Return a legal move, if one is found. It often has one of the features."""
    for feature in (*rng.sample(features_under(board.rules), 2), "any play"):
        if move := move_with_feature(board, feature, rng):
            return move
    left = list(unplayed(board).elements())
    if board.lexicon is None:  # The last few tiles can fill only the smallest slots.
        return next(moves_on(board, sorted(slots(board, rng), key=len), rng), None)
    size = min(board.rules.rack_size, len(left))
    lists = (board.legal_moves(rng.sample(left, size)) for _ in range(_RACKS_TRIED))
    return next((rng.choice(moves).move for moves in lists if moves), None)
