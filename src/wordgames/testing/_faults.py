"""Find which rules of placement a move breaks."""

from typing import Literal, get_args

from wordgames.errors import IllegalMoveError
from wordgames.scrabble import Board, Move
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._pieces.move import direction_of
from wordgames.scrabble._pieces.rules import is_on_board
from wordgames.scrabble._pieces.tiles import codec_of
from wordgames.testing._slots import anchors, words_formed

Rule = Literal[
    "off-board",
    "gap",
    "not-in-line",
    "not-connected",
    "off-home",
    "too-short",
    "clash",
    "no-new-tile",
    "unknown-tile",
    "too-many-blanks",
    "too-many-tiles",
    "not-a-word",
]
RULES: tuple[Rule, ...] = get_args(Rule)


def refusal(board: Board, move: Move) -> str | None:
    """Return the rule that the board names in refusing a move, or None if it is legal."""
    try:
        board.score(move)
    except IllegalMoveError as error:
        return error.rule
    return None


def broken_rules(board: Board, move: Move) -> set[Rule]:
    """Return every rule that a move breaks. The board itself reports only the first."""
    if not move:
        return {"no-new-tile"}
    rules, old = board.rules, tiles_on(board)
    new = {tile.square: tile for tile in move}
    after, words = {**old, **new}, words_formed(board, new)
    is_anchored = not anchors(board).union(old).isdisjoint(new)
    is_spelled = all(tile.letter in rules.tiles.letters for tile in move)
    is_in_line = direction_of(move) is not None
    is_one_run = any(new.keys() <= set(word) for word in words)
    is_broken: dict[Rule, bool] = {
        "off-board": not all(is_on_board(rules, square) for square in new),
        "gap": is_in_line and len(new) > 1 and not is_one_run,
        "not-in-line": not is_in_line,
        "not-connected": bool(old) and not is_anchored,
        "off-home": not old and not is_anchored,
        "too-short": len(new) == 1 and not words,
        "clash": any(square in old for square in new),
        "unknown-tile": not is_spelled,
        "too-many-blanks": sum(tile.blank for tile in [*old.values(), *move]) > rules.tiles.blanks,
        "too-many-tiles": len(new) > rules.rack_size,
        "not-a-word": is_spelled
        and not all(_is_word(board, [after[at].letter for at in word]) for word in words),
    }
    return {rule for rule in RULES if is_broken.get(rule)}


def _is_word(board: Board, letters: list[str]) -> bool:
    return codec_of(board.rules.tiles).spells_word(letters, board.lexicon)
