"""Make near misses: moves that break one rule of placement, and would otherwise be legal."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, product
from random import Random

from wordgames.scrabble import Board, Move, Square
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._pieces.move import ACROSS, BLANK, DOWN, Direction, step
from wordgames.scrabble._pieces.rules import is_on_board
from wordgames.testing._faults import Rule, broken_rules, refusal
from wordgames.testing._slots import (
    Slot,
    anchors,
    lines,
    moves_on,
    neighbours,
    slots,
    unplayed,
    windows,
    words_formed,
)

# Each edge of the board has a name, and the step that leads out over it.
EDGES: dict[str, Direction] = {"right": ACROSS, "bottom": DOWN, "left": (0, -1), "top": (-1, 0)}

# These three numbers are guesses, and were not tuned.
# This share of unconnected plays touch an old tile at a corner. The others leave a gap.
_CORNER_SHARE = 0.8
# This share of clashing plays also lay new tiles. The others are only the tile that clashes.
_FULL_CLASH_SHARE = 0.8
# A random search for a move makes this many attempts.
_ATTEMPTS = 25

# A tile set is unlikely to have all of these letters.
_FOREIGN_LETTERS = "ZQÑÆΩЖ"


def past_edge(board: Board, rng: Random, edge: str) -> Iterator[Move]:
    """Return moves that have exactly one tile off the board, just past the named edge."""

    def is_just_past(slot: Slot) -> bool:
        outside = [square for square in slot if not is_on_board(board.rules, square)]
        return len(outside) == 1 and is_on_board(board.rules, step(outside[0], EDGES[edge], -1))

    return moves_on(board, filter(is_just_past, slots(board, rng, margin=1)), rng)


def _off_board(board: Board, rng: Random) -> Iterator[Move]:
    """Return moves that go past each edge, with the edges in a random order."""
    return chain.from_iterable(past_edge(board, rng, x) for x in rng.sample(list(EDGES), 4))


def _gap(board: Board, rng: Random) -> Iterator[Move]:
    """Return moves that leave one empty square between their tiles."""

    def with_hole(slot: Slot) -> Slot:
        hole = rng.randrange(1, len(slot) - 1)
        return slot[:hole] + slot[hole + 1 :]

    sizes = range(3, board.rules.rack_size + 2)
    return moves_on(board, map(with_hole, slots(board, rng, sizes)), rng)


def _not_in_line(board: Board, rng: Random) -> Iterator[Move]:
    """Return moves with one tile out of line: beside the others, diagonal, or by an old tile."""
    old_tiles = tiles_on(board)

    def bent() -> Iterator[Slot]:
        for slot in slots(board, rng, range(1, board.rules.rack_size)):
            near = rng.choice([neighbours(slot), _diagonal_neighbours(slot), neighbours(old_tiles)])
            free = [x for x in near if x not in old_tiles and is_on_board(board.rules, x)]
            if free and (square := rng.choice(sorted(free))) not in slot:
                rows, columns = zip(*slot, square, strict=True)
                if len(set(rows)) > 1 and len(set(columns)) > 1:
                    yield *slot, square

    return moves_on(board, bent(), rng)


def _diagonal_neighbours(squares: Slot) -> set[Square]:
    return {step(at, (down, across)) for at in squares for down in (-1, 1) for across in (-1, 1)}


def _unanchored(board: Board, rng: Random) -> Iterator[Move]:
    """Return words that just miss the old tiles or, on an empty board, the home square."""
    old_tiles, anchor_squares = tiles_on(board), anchors(board)
    if not old_tiles:
        near = neighbours(anchor_squares)
    elif rng.random() < _CORNER_SHARE:
        near = _diagonal_neighbours(tuple(old_tiles))
    else:
        near = neighbours(neighbours(old_tiles))
    unanchored = []
    for line, size in product(lines(board), range(2, board.rules.rack_size + 1)):
        unanchored += [run for run in windows(line, size) if anchor_squares.isdisjoint(run)]
    rng.shuffle(unanchored)
    # The slots that cover a near square sort first.
    return moves_on(board, sorted(unanchored, key=near.isdisjoint), rng)


def _too_short(board: Board, rng: Random) -> Iterator[Move]:
    return moves_on(board, slots(board, rng, range(1, 2)), rng)


def _clash(board: Board, rng: Random) -> Iterator[Move]:
    """Yield moves that put a tile on an old tile of their own main word."""
    old_tiles = tiles_on(board)
    for move in moves_on(board, slots(board, rng), rng):
        word = words_formed(board, (tile.square for tile in move))[0]
        if under := [old_tiles[square] for square in word if square in old_tiles]:
            old = rng.choice(under)
            letter = rng.choice([old.letter, rng.choice(board.rules.tiles.letters)])
            others = move.placements if rng.random() < _FULL_CLASH_SHARE else ()
            yield Move([*others, (old.square, letter)])


def _respelled(board: Board, rng: Random, letters: list[str]) -> Iterator[Move]:
    """Yield legal moves with one tile's letter changed to one of *letters*."""
    if not letters:
        return
    for move in moves_on(board, slots(board, rng), rng):
        changed = rng.choice(move.placements)
        letter = rng.choice(letters)
        yield Move(tile._replace(letter=letter) if tile is changed else tile for tile in move)


def _unknown_tile(board: Board, rng: Random) -> Iterator[Move]:
    """Return moves that have a letter which the tile set lacks."""
    foreign = [letter for letter in _FOREIGN_LETTERS if letter not in board.rules.tiles.letters]
    return _respelled(board, rng, foreign[:2])


def _not_a_word(board: Board, rng: Random) -> Iterator[Move]:
    """Return respelled moves. Half of the time, those whose main word is valid come first.

    Such a move catches a referee that does not check cross-words.
    """
    moves = list(islice(_respelled(board, rng, list(board.rules.tiles.letters)), _ATTEMPTS))
    if rng.random() < 0.5 and (lexicon := board.lexicon) is not None:
        moves.sort(key=lambda x: board.score(x, check_words=False).words[0].text not in lexicon)
    return iter(moves)


def _too_many_blanks(board: Board, rng: Random) -> Iterator[Move]:
    """Yield moves that use one more blank than is left."""
    count = unplayed(board)[BLANK] + 1
    long_enough = (slot for slot in slots(board, rng) if len(slot) >= count)
    for move in moves_on(board, long_enough, rng):
        blanks = rng.sample(move.placements, count)
        yield Move(tile._replace(blank=tile in blanks) for tile in move)


def _too_many_tiles(board: Board, rng: Random) -> Iterator[Move]:
    """Return moves that lay one more tile than a rack holds."""
    size = board.rules.rack_size + 1
    return moves_on(board, slots(board, rng, range(size, size + 1)), rng)


# These yield moves that probably break each rule. `near_miss` keeps one that breaks no other.
_CANDIDATE_GENERATORS: dict[Rule, Callable[[Board, Random], Iterator[Move]]] = {
    "off-board": _off_board,
    "gap": _gap,
    "not-in-line": _not_in_line,
    "not-connected": _unanchored,
    "off-home": _unanchored,
    "too-short": _too_short,
    "clash": _clash,
    "no-new-tile": lambda board, rng: iter([Move([])]),
    "unknown-tile": _unknown_tile,
    "too-many-blanks": _too_many_blanks,
    "too-many-tiles": _too_many_tiles,
    "not-a-word": _not_a_word,
}
# Only the opening can break these rules.
OPENING_RULES: tuple[Rule, ...] = ("off-home", "too-short")
# Only a later move can break these.
LATER_RULES: tuple[Rule, ...] = ("not-connected", "clash")


def applies(board: Board, rule: Rule) -> bool:
    """Return whether a move could break a rule on this board."""
    if rule == "not-a-word":
        return board.lexicon is not None
    return rule not in (OPENING_RULES if tiles_on(board) else LATER_RULES)


def near_miss(board: Board, rule: Rule, rng: Random, edge: str | None = None) -> Move | None:
    """Return a move that breaks one rule and no other, if one is found."""
    if not applies(board, rule):
        return None
    moves = past_edge(board, rng, edge) if edge else _CANDIDATE_GENERATORS[rule](board, rng)
    return next((move for move in moves if broken_rules(board, move) == {rule}), None)


def any_illegal(board: Board, rule: Rule, rng: Random) -> Move | None:
    """Return a near miss or, failing that, any move that the board refuses for this rule."""
    if (move := near_miss(board, rule, rng)) is not None or not applies(board, rule):
        return move
    moves = chain(_CANDIDATE_GENERATORS[rule](board, rng), _scattered(board, rng))
    return next((move for move in moves if refusal(board, move) == rule), None)


def _scattered(board: Board, rng: Random) -> Iterator[Move]:
    """Yield moves of random tiles on random squares, for a board that allows no near miss."""
    rules, old_tiles = board.rules, tiles_on(board)
    empty = sorted({square for line in lines(board) for square in line})
    spare_blanks = unplayed(board)[BLANK]
    sizes = [1, 2, spare_blanks + 1, rules.rack_size + 1]
    for _, size, are_blank in product(range(_ATTEMPTS), sizes, (False, True)):
        for squares in empty, rng.choice(list(lines(board, 1))), sorted(old_tiles):
            letters = rng.choice([rules.tiles.letters, _FOREIGN_LETTERS])
            chosen = rng.sample(squares, min(size, len(squares)))
            yield Move((square, rng.choice(letters), are_blank) for square in chosen)
