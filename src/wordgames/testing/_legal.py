"""Legal moves that show each feature of placing and scoring."""

from collections.abc import Callable, Iterator
from random import Random

from wordgames.scrabble import Board, Move, Placement, Rules, Square
from wordgames.scrabble._pieces.move import BLANK
from wordgames.testing._faults import refusal
from wordgames.testing._places import Place, filled_places, places, unplayed, words_formed

_PLACES_TRIED = 60
_RACKS_TRIED = 3


def _old_tiles(board: Board, place: Place) -> Iterator[Placement]:
    taken = board._tiles
    return (taken[at] for word in words_formed(board, place) for at in word if at in taken)


def _crossed_squares(board: Board, place: Place) -> list[Square]:
    words = words_formed(board, place)
    return [square for square in place if sum(square in word for word in words) == 2]


def _word_premiums(board: Board, place: Place) -> int:
    premiums = board.rules._premiums
    return sum(premiums[row][column].word > 1 for row, column in place)


def _is_long_with_few_tiles(board: Board, place: Place) -> bool:
    """A bonus that goes by the word's length pays here, or fails to for a full rack."""
    size = board.rules.rack_size
    return len(place) < size and len(words_formed(board, place)[0]) >= size


def _is_at_an_edge(board: Board, place: Place) -> bool:
    last_row, last_column = board.rules.rows - 1, board.rules.columns - 1
    return any(row in (0, last_row) or column in (0, last_column) for row, column in place)


Feature = Callable[[Board, Place], bool]

NEW_BLANK = "a new blank"
TWO_PREMIUMS = "two word premiums"
OPENING = "an opening"
FEATURES: dict[str, Feature] = {
    "any play": lambda board, place: True,
    OPENING: lambda board, place: not board._tiles,
    "one tile": lambda board, place: len(place) == 1,
    TWO_PREMIUMS: lambda board, place: _word_premiums(board, place) > 1,
    "an old premium": lambda board, place: any(
        max(board.rules.premium(tile.square)) > 1 for tile in _old_tiles(board, place)
    ),
    "an old blank": lambda board, place: any(tile.blank for tile in _old_tiles(board, place)),
    NEW_BLANK: lambda board, place: unplayed(board)[BLANK] > 0,
    "a full rack": lambda board, place: len(place) == board.rules.rack_size,
    "a full rack and old tiles": lambda board, place: (
        len(place) == board.rules.rack_size and len(words_formed(board, place)[0]) > len(place)
    ),
    "a long word of few tiles": _is_long_with_few_tiles,
    "several cross-words": lambda board, place: len(_crossed_squares(board, place)) > 1,
    "a letter premium in two words": lambda board, place: any(
        board.rules.premium(square).letter > 1 for square in _crossed_squares(board, place)
    ),
    "a word premium in two words": lambda board, place: any(
        board.rules.premium(square).word > 1 for square in _crossed_squares(board, place)
    ),
    "tiles around old ones": lambda board, place: sum(place[-1]) - sum(place[0]) >= len(place),
    "an edge": _is_at_an_edge,
}


def features_under(rules: Rules) -> list[str]:
    """Leave out the features that need premiums or blanks, where there are none."""
    lacking = [] if rules.tiles.blanks else ["blank"]
    if set("".join(rules.board)) <= set(". "):
        lacking.append("premium")
    return [name for name in FEATURES if not any(thing in name for thing in lacking)]


def featuring(board: Board, feature: str, rng: Random) -> Move | None:
    """Return a legal move that has a feature, if one is found."""
    tried = places(board, rng)
    if feature != TWO_PREMIUMS:  # which is rare, and quick to see
        tried = tried[:_PLACES_TRIED]
    suited = (place for place in tried if FEATURES[feature](board, place))
    for move in filled_places(board, suited, rng):
        if feature == NEW_BLANK and not any(tile.blank for tile in move):
            chosen = rng.choice(move.placements)
            move = Move(tile._replace(blank=tile is chosen) for tile in move)
        if not refusal(board, move):
            return move
    return None


def any_legal(board: Board, rng: Random) -> Move | None:
    """Return a legal move, if one is found. It often has one of the features."""
    for feature in (*rng.sample(features_under(board.rules), 2), "any play"):
        if move := featuring(board, feature, rng):
            return move
    left = list(unplayed(board).elements())
    if board.lexicon is None:  # the last few tiles fill only the smallest places
        return next(filled_places(board, sorted(places(board, rng), key=len), rng), None)
    size = min(board.rules.rack_size, len(left))
    lists = (board.legal_moves(rng.sample(left, size)) for _ in range(_RACKS_TRIED))
    return next((rng.choice(moves).move for moves in lists if moves), None)
