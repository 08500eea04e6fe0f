"""Read and write the text of a move, such as ``8H DOG``, and read a rack, such as ``AEINRS?``."""

import re
from collections.abc import Iterable
from itertools import islice

from wordgames._support import checks
from wordgames._support.checks import quote
from wordgames.errors import NotationError, RackError
from wordgames.scrabble._pieces.move import (
    ACROSS,
    BLANK,
    CHALLENGE,
    DOWN,
    PASS,
    Candidate,
    Exchange,
    Move,
    MoveLike,
    Placement,
    Square,
    direction_of,
    read_coordinate,
    step,
    trusted_move,
    write_coordinate,
    write_tile,
)
from wordgames.scrabble._pieces.rules import Rules, is_on_board
from wordgames.scrabble._pieces.scoring import Placed, refuse_move, run_through
from wordgames.scrabble._pieces.tiles import codec_of

LONGEST_MOVE = 500
# Parentheses mark tiles that are on the board. They must be paired, and not nested or empty.
_PARENTHESES = re.compile(r"[^()]*(?:\([^()]+\)[^()]*)*")

RackLike = str | Iterable[str]

# No rack is written this long, so nothing after it needs to be read.
_LONGEST_TEXT = 200
# Other programs write a blank on a rack in these ways.
_OTHER_BLANKS = ("_", "*")


def as_move(given: MoveLike, rules: Rules, tiles: Placed) -> Move:
    """Return the move that is given as itself, as text, as a `Candidate` or as a judged turn."""
    if isinstance(given, Move):
        return given
    if isinstance(given, str):
        return read_move(given, rules, tiles)
    if isinstance(given, Candidate):
        return checks.instance("move", given.move, Move)
    turn = getattr(given, "turn", None)
    if isinstance(turn, Exchange) or (isinstance(turn, str) and turn in (PASS, CHALLENGE)):
        name = "an exchange" if isinstance(turn, Exchange) else f"a {turn}"
        refuse_move(name, "no-new-tile", None, "it places no tile, so only a Game can take it")
    if isinstance(turn, Move | str):
        return as_move(turn, rules, tiles)
    return checks.instance("move", given, Move)


def read_move(text: str, rules: Rules, tiles: Placed) -> Move:
    """Return the new tiles that *text* puts on a board, without checking that the play is legal.

    Commas separate the parts of a move that is not in one line, as ``str(move)`` writes it.
    """
    shown = quote(text.strip())
    if len(text) > LONGEST_MOVE:
        raise NotationError(f"{shown} is past the limit of {LONGEST_MOVE} characters a move")
    placements = []
    for run in text.split(","):
        try:
            placements += _read_run(run, shown, rules, tiles)
        except NotationError as error:
            raise NotationError(f"cannot read the move {shown}: {error}") from None
    if "," not in text:
        return trusted_move(tuple(placements))  # The tiles of one word are checked and in order.
    return codec_of(rules.tiles).with_own_letters(Move(placements))


def _read_run(text: str, shown: str, rules: Rules, tiles: Placed) -> list[Placement]:
    """Return the new tiles of one square and word. *shown* is the whole move, for messages."""
    if len(parts := text.split()) != 2 or not _PARENTHESES.fullmatch(parts[1]):
        raise NotationError("write a square and a word, as in 8H DOG (across) or H8 DOG (down)")
    start, direction = read_coordinate(parts[0])
    square, placements, in_parentheses = start, [], False
    codec = codec_of(rules.tiles)
    for piece in codec.pieces_of(parts[1]):
        if piece in "()":
            in_parentheses = piece == "("
            continue
        if piece == "?":
            raise NotationError("write a blank as the lower-case letter that it stands for")
        letter = None if piece == "." else codec.read_tile(piece)
        if not is_on_board(rules, square):
            refuse_move(shown, "off-board", square, f"{square} is off the board")
        if square in tiles:
            if letter not in (None, held := tiles[square].letter):
                refuse_move(shown, "clash", square, f"{square} already holds {held}, not {letter}")
        elif letter is None or in_parentheses:
            refuse_move(shown, "gap", square, f"it leaves a gap at {square}, which holds no tile")
        else:
            placements.append(Placement(square, letter, piece.islower() and rules.tiles.blanks > 0))
        square = step(square, direction)
    if not placements:
        refuse_move(shown, "no-new-tile", start, f"it adds no new tile to those from {start}")
    return placements


def write_move(move: Move, tiles: Placed, *, dots: bool = False) -> tuple[str, str]:
    """Return the coordinate and the whole main word of a move that is about to be played.

    With *dots*, each tile that is already on the board is written as a dot.
    """
    after = {**tiles, **{tile.square: tile for tile in move}}
    first: Square = move.placements[0].square
    direction = direction_of(move) or ACROSS
    if len(run_through(after, first, direction)) == 1:
        direction = DOWN
    run = run_through(after, first, direction)
    word = ("." if dots and at in tiles else write_tile(letter, blank) for at, letter, blank in run)
    return write_coordinate(run[0].square, direction), "".join(word)


def read_rack(rack: RackLike, rules: Rules) -> list[str]:
    """Return the tiles of a rack, or raise `RackError` if the rules cannot produce it."""
    codec = codec_of(rules.tiles)
    if isinstance(rack, str) and len(rack) <= rules.rack_size and codec.plain_codes(rack):
        return list(rack)
    if not isinstance(rack, str):
        pieces = rack = list(islice(checks.several("rack", rack), _LONGEST_TEXT))
    else:
        pieces = [piece for piece in codec.pieces_of(rack[:_LONGEST_TEXT]) if not piece.isspace()]
    if len(pieces) > rules.rack_size:
        size = rules.rack_size
        raise RackError(f"the rack {quote(rack)} has more than the {size} tiles it holds")
    try:
        tiles = [codec.read_tile(BLANK if piece in _OTHER_BLANKS else piece) for piece in pieces]
    except NotationError as error:
        raise RackError(f"cannot read the rack {quote(rack)}: {error}") from None
    for tile in tiles:
        if tiles.count(tile) > codec.counts[tile]:
            excess = f"{tiles.count(tile)} of {tile}, and the tile set has {codec.counts[tile]}"
            raise RackError(f"the rack {quote(rack)} has {excess}")
    return tiles


def encoded_rack(rack: RackLike, rules: Rules, placed: Placed) -> bytes:
    """Check a rack against the tiles on a board, and return it as the core takes it."""
    codec = codec_of(rules.tiles)
    is_short_text = isinstance(rack, str) and len(rack) <= rules.rack_size
    if is_short_text and BLANK not in rack and (codes := codec.plain_codes(str(rack))):
        return codes
    tiles = read_rack(rack, rules)
    if BLANK in tiles:
        blanks = tiles.count(BLANK) + sum([tile.blank for tile in placed.values()])
        if blanks > rules.tiles.blanks:
            raise RackError(
                f"the rack {codec.write_rack(tiles)!r} and the board have {blanks} blanks,"
                f" and the tile set has {rules.tiles.blanks}"
            )
    return codec.encode(tiles)
