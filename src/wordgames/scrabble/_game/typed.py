"""Read a turn, in any form that a program gives it or that a player types."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, product
from unicodedata import normalize

from wordgames._support.checks import quote
from wordgames.errors import ArgumentTypeError, IllegalMoveError
from wordgames.lexicon._letters import capitals, is_word, lower_case
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._game.turns import Turn
from wordgames.scrabble._pieces.move import (
    BLANK,
    CHALLENGE,
    PASS,
    Candidate,
    Exchange,
    Move,
    write_tile,
)
from wordgames.scrabble._pieces.notation import LONGEST_MOVE, read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

_EXCHANGE_COMMAND = re.compile(r"\s*(?:-|(?:exchange|exch|ex|swap)(?:\s|$))", re.IGNORECASE)


def read_turn(turn: Turn, board: Board) -> Move | Exchange | str:
    """Return the move, exchange, `PASS` or `CHALLENGE` that a turn means. It may be illegal."""
    given = turn.move if isinstance(turn, Candidate) else getattr(turn, "turn", turn)
    if isinstance(given, Move):
        return given
    if isinstance(given, Exchange):
        return Exchange(codec_of(board.rules.tiles).write_rack(read_rack(given.tiles, board.rules)))
    if not isinstance(given, str):
        reason = f"a turn is a move, an Exchange, PASS or CHALLENGE, not {quote(turn)}"
        raise ArgumentTypeError(reason)
    return _non_play(given, board.rules) or board.parse_move(given)


def typed_turn(board: Board, text: str, rack: Sequence[str]) -> Move | Exchange | str:
    """Return the pass, challenge, exchange or play that the text means. See `Game.parse_turn`."""
    square, *word = text.split(None, 1) or [""]
    play = f"{square} {''.join(word).strip()}"[: LONGEST_MOVE + 1]
    return _non_play(text, board.rules) or _typed_move(board, play, rack)


def _non_play(text: str, rules: Rules) -> Exchange | str | None:
    """Read a pass, a challenge, or an exchange such as ``-bc``. Return None for any other text."""
    if (word := text.strip().lower()) in (PASS, CHALLENGE):
        return word
    command = _EXCHANGE_COMMAND.match(text)
    if command is None:
        return None
    tiles = read_rack(text[command.end() :].replace(",", " "), rules)
    return Exchange(codec_of(rules.tiles).write_rack(tiles))


def _typed_move(board: Board, text: str, rack: Sequence[str]) -> Move:
    """Read a play. Small letters among capitals ask for blanks; otherwise case means nothing."""
    square, _, word = text.strip().partition(" ")
    codec = codec_of(board.rules.tiles)
    spelling = codec.spelling
    word = "".join(_as_played(letter, spelling) for letter in normalize("NFC", word))
    if codec.has_long_tiles and is_word(word):
        # The word has no brackets, so they are put around each long tile that it spells.
        sizes = map(len, spelling.split(lower_case(word, spelling.tiles)) or word)
        letters = iter(word)
        word = "".join(write_tile("".join(next(letters) for _ in range(size))) for size in sizes)
    move = board.parse_move(f"{square} {word}")
    blanks_asked = sum(tile.blank for tile in move)
    if not word.islower() and 0 < blanks_asked <= rack.count(BLANK):
        return move
    return _with_needed_blanks(board, Move((square, letter) for square, letter, _ in move), rack)


def _as_played(letter: str, spelling: Spelling) -> str:
    """Return a letter, in its own case, without an accent that the tiles lack."""
    small = lower_case(letter, spelling.tiles)
    bare = small.translate(spelling.folding(small))
    if bare == small:
        return letter
    return bare if letter.islower() else capitals(bare, spelling.tiles)


def _with_needed_blanks(board: Board, move: Move, rack: Sequence[str]) -> Move:
    """Use blanks for the letters that the rack lacks, on the squares where they cost least."""
    lacking = Counter(tile.letter for tile in move) - Counter(rack)
    if not 0 < lacking.total() <= rack.count(BLANK):
        return move
    # For each letter that is lacking, these are the ways to choose the squares of its blanks.
    choices = (
        combinations([tile.square for tile in move if tile.letter == letter], count)
        for letter, count in lacking.items()
    )
    options = []
    for choice in product(*choices):
        blank_squares = set(chain.from_iterable(choice))
        options.append(Move((at, letter, at in blank_squares) for at, letter, _ in move))
    try:
        return max(options, key=lambda option: board.score(option, check_words=False).total)
    except IllegalMoveError:
        # The move is illegal wherever the blanks go. Playing it will say why.
        return options[0]
