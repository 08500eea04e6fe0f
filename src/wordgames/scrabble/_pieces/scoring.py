"""Where tiles may go and what they score. The move generator is tested against this module."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NoReturn

from wordgames.errors import IllegalMoveError, PositionError
from wordgames.scrabble._pieces.move import (
    ACROSS,
    DOWN,
    Direction,
    Move,
    Placement,
    Square,
    direction_of,
    step,
    trusted_move,
)
from wordgames.scrabble._pieces.rules import Premium, Rules, is_on_board, premiums_of
from wordgames.scrabble._pieces.tiles import codec_of

# This is the type of the tiles on a board, by their squares.
Placed = Mapping[Square, Placement]


@dataclass(frozen=True)
class WordScore:
    """One word that a play forms.

    Attributes:
        text: The word, in upper case.
        points: What it scores.
        placements: Its tiles, old and new, in order.
        tile_points: What each of them counts, with its letter premium.
        multiplier: The product of the word premiums under its new tiles.
    """

    text: str
    points: int
    placements: tuple[Placement, ...]
    tile_points: tuple[int, ...]
    multiplier: int

    def __str__(self) -> str:
        terms = "+".join(map(str, self.tile_points))
        sum_ = f"({terms}) x {self.multiplier}" if self.multiplier > 1 else terms
        return f"{self.text}: {sum_} = {self.points}"

    def __repr__(self) -> str:
        return f"<WordScore {self}>"


@dataclass(frozen=True)
class Score:
    """The itemised score of a play.

    Attributes:
        words: Each word that it forms, the main word first.
        bonus: The bonus for playing a full rack, or 0.
    """

    words: tuple[WordScore, ...]
    bonus: int = 0

    @property
    def total(self) -> int:
        """The points of all the words, and the bonus."""
        return sum(word.points for word in self.words) + self.bonus

    def __str__(self) -> str:
        parts = [f"{word.text} {word.points}" for word in self.words]
        if self.bonus:
            parts.append(f"bonus {self.bonus}")
        return ", ".join(parts)


def refuse_move(move: object, rule: str, square: Square | None, reason: str) -> NoReturn:
    """Raise the `IllegalMoveError` for a move, or its text, that breaks *rule* at a square."""
    raise IllegalMoveError(f"cannot play {move}: {reason}", rule, str(square) if square else None)


def score_move(
    move: Move,
    rules: Rules,
    tiles: Placed,
    home: Square | None,
    is_word: Callable[[tuple[Placement, ...]], bool] | None,
) -> Score:
    """Score *move* on a board that holds *tiles*, or raise an error that names the broken rule.

    *is_word* says whether a run of tiles is a word. If it is None, every run is.
    """
    _check_tiles(move, rules, tiles)
    direction = direction_of(move)
    first, last = move.placements[0].square, move.placements[-1].square
    if direction is None:
        # The message names the first tile that is out of line with those before it.
        prefixes = (trusted_move(move.placements[:count]) for count in range(2, len(move) + 1))
        stray = next(each for each in prefixes if not direction_of(each)).placements[-1].square
        refuse_move(move, "not-in-line", stray, f"{stray} is not in one line with the other tiles")
    after = {**tiles, **{tile.square: tile for tile in move}}
    main = run_through(after, first, direction)
    if main[-1].square < last:
        gap = step(main[-1].square, direction)
        refuse_move(move, "gap", gap, f"it leaves a gap at {gap}")
    crossing = DOWN if direction == ACROSS else ACROSS
    runs = [main, *(run_through(after, tile.square, crossing) for tile in move)]
    runs = [run for run in runs if len(run) > 1]
    if not tiles and all(tile.square != home for tile in move):
        refuse_move(move, "off-home", home, f"the first play must cover the home square, {home}")
    if tiles and not any(tile.square in tiles for run in runs for tile in run):
        refuse_move(move, "not-connected", first, f"from {first} it touches no tile on the board")
    if not runs:
        refuse_move(move, "too-short", first, f"one letter on {first} is too short to be a word")
    words = tuple(_score_word(run, rules, tiles) for run in runs)
    if is_word and (unknown := [word for word in words if not is_word(word.placements)]):
        names = " and ".join(f"{word.text} at {word.placements[0].square}" for word in unknown)
        reason = f"{names} {'is' if len(unknown) == 1 else 'are'} not in the lexicon"
        if codec_of(rules.tiles).has_long_tiles:
            reason += " (a long tile is written in brackets, and cannot be made of single ones)"
        refuse_move(move, "not-a-word", unknown[0].placements[0].square, reason)
    return Score(words, rules.bonus if len(move) == rules.rack_size else 0)


def _check_tiles(move: Move, rules: Rules, tiles: Placed) -> None:
    """Raise for a move that is illegal whatever words it forms."""
    if not move:
        refuse_move(move, "no-new-tile", None, "a play needs at least one new tile")
    known_tiles = codec_of(rules.tiles).points
    for square, letter, _ in move:
        if not is_on_board(rules, square):
            refuse_move(move, "off-board", square, f"{square} is off the board")
        if square in tiles:
            refuse_move(move, "clash", square, f"{square} already holds {tiles[square].letter}")
        if letter not in known_tiles:
            refuse_move(move, "unknown-tile", square, f"the tile set has no {letter}, for {square}")
    if blanks := [tile.square for tile in move if tile.blank]:
        in_all = len(blanks) + sum(tile.blank for tile in tiles.values())
        if in_all > rules.tiles.blanks:
            reason = (
                f"with {blanks[-1]} the board would hold {in_all} blanks, and the set has"
                f" {rules.tiles.blanks} (a lower-case letter is a blank: type tiles in capitals)"
            )
            refuse_move(move, "too-many-blanks", blanks[-1], reason)
    if len(move) > rules.rack_size:
        extra = move.placements[rules.rack_size].square
        reason = f"a rack holds {rules.rack_size} tiles, and {extra} would take one more"
        refuse_move(move, "too-many-tiles", extra, reason)


def check_joined(tiles: Placed, home: Square | None) -> None:
    """Raise `PositionError` unless plays from the home square could have left these tiles."""
    if tiles and home not in tiles:
        raise PositionError(f"it has tiles, but none on the home square, {home}")
    if len(tiles) == 1:
        raise PositionError(f"the one tile on {home} is not a word")
    # A breadth-first search from the home square must reach every tile. The list of those that it
    # has reached grows during the loop.
    unreached, reached = tiles.keys() - {home}, [home]
    for square in filter(None, reached):
        near = {step(square, direction, count) for direction in (ACROSS, DOWN) for count in (-1, 1)}
        reached += near & unreached
        unreached -= near
    if unreached:
        raise PositionError(f"the tile on {min(unreached)} is not joined to that on {home}")


def run_through(tiles: Placed, square: Square, direction: Direction) -> tuple[Placement, ...]:
    """Return the unbroken run of tiles through an occupied square."""
    while (before := step(square, direction, -1)) in tiles:
        square = before
    run = []
    while square in tiles:
        run.append(tiles[square])
        square = step(square, direction)
    return tuple(run)


def _score_word(run: tuple[Placement, ...], rules: Rules, old: Placed) -> WordScore:
    """Score one word. The premiums under the *old* tiles have been used, and do not count."""
    premiums, values = premiums_of(rules), codec_of(rules.tiles).points
    multiplier, points = 1, []
    for square, letter, blank in run:
        premium = Premium() if square in old else premiums[square.row][square.column]
        multiplier *= premium.word
        points.append(0 if blank else values[letter] * premium.letter)
    text = "".join(tile.letter for tile in run)
    return WordScore(text, sum(points) * multiplier, run, tuple(points), multiplier)
