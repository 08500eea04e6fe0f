"""Convert rules and turns to the numbers that the core takes, and convert its answers back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from wordgames._core.scrabble import BLANK, Rulebook, WordMap
from wordgames._core.support.errors import Overflow
from wordgames._core.support.limits import MAX_PLAYS
from wordgames._core.support.scrabble_records import ChosenTurn, LaidTile
from wordgames.errors import LimitError
from wordgames.scrabble._pieces.ending import exchanges_restart_count, pass_limit, scoreless_limit
from wordgames.scrabble._pieces.move import PASS, Exchange, Move, Placement, Square, trusted_move
from wordgames.scrabble._pieces.rules import RACK_SCORINGS, Rules, premiums_of
from wordgames.scrabble._pieces.tiles import TileSet, codec_of


def rulebook_of(rules: Rules, words: WordMap, home: Square | None) -> Rulebook:
    """Return the core's form of the rules, for a game of two players with these words."""
    codec = codec_of(rules.tiles)
    points, counts = [0] * (BLANK + 1), [0] * (BLANK + 1)
    for tile, code in codec.codes.items():
        points[code], counts[code] = codec.points[tile], codec.counts[tile]
    return Rulebook(
        words,
        premiums=premiums_of(rules),
        home=home or (0, 0),
        points=points,
        counts=counts,
        rack_size=rules.rack_size,
        bonus=rules.bonus,
        exchange_minimum=rules.exchange_minimum,
        exchange_limit=-1 if rules.exchange_limit is None else rules.exchange_limit,
        exchanges_restart_count=exchanges_restart_count(rules),
        scoreless_limit=scoreless_limit(rules, 2),
        pass_limit=pass_limit(rules, 2),
        ends_when_blocked=rules.ends_when_blocked,
        rack_scoring=RACK_SCORINGS.index(rules.rack_scoring),
    )


def laid_tiles(placements: Iterable[Placement], tiles: TileSet) -> tuple[LaidTile, ...]:
    """Return the core's form of some tiles on squares."""
    codes = codec_of(tiles).codes
    return tuple([LaidTile(*tile.square, codes[tile.letter], tile.blank) for tile in placements])


def move_of(laid: tuple[LaidTile, ...], tiles: TileSet) -> Move:
    """Return the move that the core's tiles make."""
    make = placement_factory(tiles.letters)
    return trusted_move(tuple([make(*tile) for tile in laid]))


@lru_cache(maxsize=32)
def placement_factory(letters: tuple[str, ...]) -> Callable[[int, int, int, bool], Placement]:
    """Return a function that makes a `Placement` from the core's numbers.

    It caches its results, because making each anew would cost a tenth of a whole search.
    """

    @cache
    def make(row: int, column: int, letter: int, is_blank: bool) -> Placement:
        return Placement(Square(row, column), letters[letter], is_blank)

    return make


def turn_of(choice: ChosenTurn, rules: Rules) -> Move | Exchange | str:
    """Return the play, exchange or pass that the core has chosen."""
    if choice.tiles:
        return move_of(choice.tiles, rules.tiles)
    if choice.exchanged:
        return Exchange(codec_of(rules.tiles).rack_of_codes(choice.exchanged))
    return PASS


@contextmanager
def moves_limited() -> Iterator[None]:
    """Turn the core's refusal to list so many moves into a `LimitError`."""
    try:
        yield
    except Overflow:
        raise LimitError(f"this rack has more than the limit of {MAX_PLAYS:,} moves") from None
