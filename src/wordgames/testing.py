"""Hypothesis strategies for property tests of programs that use wordgames.

They need the ``testing`` extra. All shrink towards small boards, few tiles and early letters.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from wordgames.errors import IllegalMoveError
from wordgames.lexicon import Lexicon
from wordgames.scrabble import Board, Move, Rules, Square, TileSet
from wordgames.scrabble._board.position import tiles_showing
from wordgames.scrabble._pieces.move import ACROSS, BLANK, DOWN, step
from wordgames.scrabble._pieces.rules import is_on_board
from wordgames.scrabble._pieces.tiles import distribution_of

try:
    from hypothesis import assume
    from hypothesis import strategies as st
except ImportError as error:
    error.add_note('wordgames.testing needs the testing extra: pip install ".[testing]"')
    raise

__all__ = ["boards", "illegal_moves", "legal_moves", "racks", "rule_sets", "word_lists"]


def word_lists(
    *, alphabet: str = "abc", min_size: int = 0, max_size: int = 40, max_length: int = 5
) -> st.SearchStrategy[list[str]]:
    """Lists of different words. A small alphabet makes shared prefixes and crossings common."""
    words = st.text(alphabet, min_size=1, max_size=max_length)
    return st.lists(words, min_size=min_size, max_size=max_size, unique=True)


@st.composite
def rule_sets(draw: st.DrawFn, *, alphabet: str = "abc", max_side: int = 6) -> Rules:
    """Rules with a small board, any premiums, tile values and blanks, and a fixed home square."""
    rows, columns = (draw(st.integers(2, max_side)) for _ in range(2))
    marks = st.sampled_from([".", ".", ".", ".", "2L", "3L", "2W", "3W"])
    figures = st.tuples(st.integers(7, 12), st.integers(0, 10))
    return Rules(
        board=[" ".join(draw(marks) for _ in range(columns)) for _ in range(rows)],
        tiles=TileSet({x: draw(figures) for x in alphabet}, blanks=draw(st.integers(0, 4))),
        home=(draw(st.integers(0, rows - 1)), draw(st.integers(0, columns - 1))),
        rack_size=draw(st.integers(2, 5)),
        bonus=draw(st.sampled_from([0, 50])),
        exchange_minimum=draw(st.integers(1, 7)),
        scoreless_turns=draw(st.integers(2, 6)),
        ends_when_blocked=draw(st.booleans()),
        rack_scoring=draw(st.sampled_from(["tournament", "home", "none"])),
    )


@st.composite
def racks(draw: st.DrawFn, source: Rules | Board, *, min_size: int = 1) -> str:
    """Racks that some rules can produce, or that can be drawn from the tiles not on a board."""
    rules = source.rules if isinstance(source, Board) else source
    left = (
        _unplayed(source)
        if isinstance(source, Board)
        else distribution_of(rules.tiles).counts.copy()
    )
    most = min(rules.rack_size, left.total())
    size = draw(st.integers(min(min_size, most), most))
    return distribution_of(rules.tiles).write([_take(draw, left) for _ in range(size)])


@st.composite
def boards(
    draw: st.DrawFn,
    rules: Rules | None = None,
    *,
    lexicon: Lexicon | None = None,
    max_moves: int = 6,
) -> Board:
    """Boards that legal moves have led to, under *rules* or under any of `rule_sets`."""
    rules = rules or draw(rule_sets())
    board = Board(rules, home=rules.home or draw(_squares(rules)), lexicon=lexicon)
    for _ in range(draw(st.integers(0, max_moves))):
        if move := _draw_legal(draw, board):
            board.play(move)
    return board


@st.composite
def legal_moves(draw: st.DrawFn, board: Board) -> Move:
    """Moves that *board* accepts. If none is found, the example is discarded."""
    move = _draw_legal(draw, board)
    assume(move is not None)
    return move or Move([])


@st.composite
def illegal_moves(draw: st.DrawFn, board: Board) -> Move:
    """Moves that *board* refuses, for any of its reasons. Most are near misses."""
    tiles = list(_draw_legal(draw, board) or ())
    letters = st.sampled_from(board.rules.tiles.letters)
    shifts = st.integers(-2, 2)
    for _ in range(4):
        fault = draw(st.sampled_from(["shift", "add", "drop", "letter"])) if tiles else "add"
        index = draw(st.integers(0, len(tiles) - 1)) if tiles else 0
        if fault == "shift":
            way = draw(shifts), draw(shifts)
            tiles = [tile._replace(square=step(tile.square, way)) for tile in tiles]
        elif fault == "drop":
            del tiles[index]
        elif fault == "letter":
            tiles[index] = tiles[index]._replace(letter=draw(letters))
        else:
            square = draw(_squares(board.rules))
            tiles = [*(t for t in tiles if t.square != square), *Move([(square, draw(letters))])]
        try:
            board.score(Move(tiles))
        except IllegalMoveError:
            return Move(tiles)
    return Move([*tiles, ((board.rules.rows + 9, 0), draw(letters))])


def _squares(rules: Rules) -> st.SearchStrategy[Square]:
    return st.builds(Square, st.integers(0, rules.rows - 1), st.integers(0, rules.columns - 1))


def _unplayed(board: Board) -> Counter[str]:
    return distribution_of(board.rules.tiles).counts - tiles_showing(board, ())


def _take(draw: st.DrawFn, left: Counter[str]) -> str:
    tile = draw(st.sampled_from(list(left.elements())))
    left[tile] -= 1
    return tile


def _draw_legal(draw: st.DrawFn, board: Board) -> Move | None:
    if board.lexicon is not None:
        for _ in range(3):
            if moves := board.legal_moves(draw(racks(board, min_size=board.rules.rack_size))):
                return moves[draw(st.integers(0, len(moves) - 1))].move
        return None
    left = _unplayed(board)
    if not (places := sorted((p for p in _places(board) if len(p) <= left.total()), key=len)):
        return None
    placements = []
    for square in draw(st.sampled_from(places)):
        tile = _take(draw, left)
        letter = draw(st.sampled_from(board.rules.tiles.letters)) if tile == BLANK else tile
        placements.append((square, letter, tile == BLANK))
    return Move(placements)


def _places(board: Board) -> Iterator[tuple[Square, ...]]:
    """Yield the sets of squares that a play may fill, when any letters are a word."""
    rules, taken = board.rules, {tile.square for tile in board}
    near = {
        step(square, way, side) for square in taken for way in (ACROSS, DOWN) for side in (-1, 1)
    }
    for row, column, way in product(range(rules.rows), range(rules.columns), (ACROSS, DOWN)):
        square, filled = Square(row, column), tuple[Square, ...]()
        while is_on_board(rules, square) and len(filled) < rules.rack_size:
            if square not in taken:
                filled += (square,)
                if near.intersection(filled) if taken else board.home in filled and filled[1:]:
                    yield filled
            square = step(square, way)
