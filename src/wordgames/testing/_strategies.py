"""Strategies for words, rules, boards and moves.

When a strategy makes many draws of one kind, hypothesis spends most of its examples on small
changes to earlier ones, and that finds few bugs here. So a board or a move is generated from one
drawn seed. To let it shrink, the strategy also draws one byte for each edit that could simplify
it, and makes the edit if the byte is 0. That is rare until hypothesis shrinks the bytes.
"""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import TypeVar

from hypothesis import reject
from hypothesis import strategies as st

from wordgames._support import checks
from wordgames.lexicon import Lexicon
from wordgames.scrabble import Board, Move, Rules
from wordgames.scrabble._pieces.move import tiles_used
from wordgames.scrabble._pieces.tiles import codec_of
from wordgames.testing._cases import (
    Case,
    empty_board,
    play_random_moves,
    random_case,
    random_rules,
    rules_in_force,
    targets,
)
from wordgames.testing._faults import RULES, Rule, broken_rules
from wordgames.testing._illegal import any_illegal, applies
from wordgames.testing._legal import any_legal
from wordgames.testing._shrinking import edited, edits, move_edits
from wordgames.testing._slots import unplayed

T = TypeVar("T")

SEEDS = st.integers(0, 2**32 - 1)

# A random board has at most this many rows and columns. The number is a guess.
_SMALL_SIDE = 6
# In `placements`, a legal move is this many times as likely as a breach of any one rule. With 11
# or 12 rules, that makes about two moves in five legal.
_LEGAL_WEIGHT = 7


def word_lists(
    *, alphabet: str = "abc", min_size: int = 0, max_size: int = 40, max_length: int = 5
) -> st.SearchStrategy[list[str]]:
    """Generate lists of different words.

    Args:
        alphabet: The letters. A small alphabet makes shared prefixes and crossings common.
        min_size: The fewest words.
        max_size: The most words.
        max_length: The most letters in a word.

    Returns:
        A strategy for the lists.
    """
    words = st.text(alphabet, min_size=1, max_size=max_length)
    return st.lists(words, min_size=min_size, max_size=max_size, unique=True)


def lexicons(
    *, alphabet: str = "abc", min_size: int = 1, max_size: int = 40, max_length: int = 5
) -> st.SearchStrategy[Lexicon]:
    """Generate lexicons of the words that `word_lists` gives.

    Args:
        alphabet: The letters. A small alphabet makes shared prefixes and crossings common.
        min_size: The fewest words.
        max_size: The most words.
        max_length: The most letters in a word.

    Returns:
        A strategy for the lexicons.
    """
    words = word_lists(
        alphabet=alphabet, min_size=min_size, max_size=max_size, max_length=max_length
    )
    return words.map(Lexicon)


@st.composite
def rule_sets(draw: st.DrawFn, *, alphabet: str = "abc", max_side: int = _SMALL_SIDE) -> Rules:
    """Generate rules with a small board, any premiums, tile values and blanks, and a fixed home.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        alphabet: The letters of the tiles.
        max_side: The most rows, and the most columns. A board has at least two of each.

    Returns:
        A strategy for the rules.
    """
    return random_rules(draw(st.randoms(use_true_random=False)), alphabet, max_side)


@st.composite
def racks(draw: st.DrawFn, source: Rules | Board, *, min_size: int = 1) -> str:
    """Generate racks.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        source: Rules, to draw from all of their tiles, or a board, to draw from those not on it.
        min_size: The fewest tiles, unless the rack size or the tiles left allow only fewer.

    Returns:
        A strategy for the racks, as text.
    """
    if isinstance(source, Board):
        rules, left = source.rules, list(unplayed(source).elements())
    else:
        rules, left = source, list(codec_of(source.tiles).counts.elements())
    most = min(rules.rack_size, len(left))
    size = draw(st.integers(min(min_size, most), most))
    tiles = [left.pop(draw(st.integers(0, len(left) - 1))) for _ in range(size)]
    return codec_of(rules.tiles).write_rack(tiles)


@st.composite
def boards(
    draw: st.DrawFn,
    rules: Rules | None = None,
    *,
    lexicon: Lexicon | None = None,
    max_moves: int = 6,
) -> Board:
    """Generate boards that legal moves have led to.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        rules: The rules; by default small random ones, like those of `rule_sets`.
        lexicon: The words. Without it, any letters are a word.
        max_moves: The most moves on a board.

    Returns:
        A strategy for the boards.
    """
    count, seed = draw(st.sampled_from(range(max_moves + 1))), draw(SEEDS)
    return _shrinkable(draw, _seeded_board_case(count, seed, rules, lexicon), rules).board()


@st.composite
def legal_moves(draw: st.DrawFn, board: Board) -> Move:
    """Generate moves that a board accepts.

    They often cross two word premiums, use old and new blanks, and empty the rack.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        board: The board. If no move is found on it, the example is discarded.

    Returns:
        A strategy for the moves.
    """
    return _shrinkable_move(draw, board, any_legal(board, Random(draw(SEEDS))))


def illegal_moves(board: Board, rule: Rule | None = None) -> st.SearchStrategy[Move]:
    """Generate near misses: moves that break one rule and, where they can, no other.

    Args:
        board: The board.
        rule: The rule to break, as `IllegalMoveError.rule` names it; by default each as often as
            the next. If it cannot be broken, as ``"clash"`` on an empty board, the example is
            discarded.

    Returns:
        A strategy for the moves.

    Raises:
        ArgumentError: No rule has that name.
    """
    checks.instance("board", board, Board)
    return _illegal_moves(board, None if rule is None else checks.choice("rule", rule, RULES))


@st.composite
def placements(
    draw: st.DrawFn, rules: Rules | None = None, lexicon: Lexicon | None = None
) -> tuple[Board, Move]:
    """Generate pairs of a board and a move, of which about two in five are legal.

    The others are near misses, spread evenly over the rules. Each board is played until it has
    room for its move, so that rare cases are common.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        rules: The rules; by default small random ones, like those of `rule_sets`.
        lexicon: The words. Without it, any letters are a word.

    Returns:
        A strategy for the pairs.
    """
    rule = draw(st.sampled_from([*[None] * _LEGAL_WEIGHT, *rules_in_force(lexicon)]))
    if (case := _seeded_move_case(rule, draw(SEEDS), rules, lexicon)) is None:
        reject()
    case = _shrinkable(draw, case, rules)
    return case.board(), case.move


@st.composite
def _illegal_moves(draw: st.DrawFn, board: Board, rule: Rule | None) -> Move:
    """Draw a move that breaks *rule*. With no rule, try each in turn until one can be broken."""
    breakable = [each for each in RULES if applies(board, each)]
    first = rule or draw(st.sampled_from(breakable))
    rng = Random(draw(SEEDS))
    others = [] if rule else rng.sample(breakable, len(breakable))
    misses = (any_illegal(board, each, rng) for each in [first, *others])
    return _shrinkable_move(draw, board, next((x for x in misses if x is not None), None))


# The next two functions are cached because hypothesis repeats a seed many times while it shrinks.
@lru_cache(maxsize=4)
def _seeded_board_case(count: int, seed: int, rules: Rules | None, lexicon: Lexicon | None) -> Case:
    """Return the board that up to *count* random moves lead to."""
    board = empty_board(rng := Random(seed), rules, lexicon, _SMALL_SIDE)
    play_random_moves(board, rng, count)
    return Case.of(board)


@lru_cache(maxsize=4)
def _seeded_move_case(
    rule: Rule | None, seed: int, rules: Rules | None, lexicon: Lexicon | None
) -> Case | None:
    """Return a board with a move that breaks *rule*, or with no rule, a legal move."""
    rng = Random(f"{rule} {seed}")
    return random_case(rng.choice(targets(rule, rules)), rng, rules, lexicon)


def _chosen_edits(draw: st.DrawFn, offered: list[T]) -> list[T]:
    """Draw a byte for each edit, and return the edits whose byte is 0."""
    flags = draw(st.binary(min_size=len(offered), max_size=len(offered)))
    return [edit for edit, byte in zip(offered, flags, strict=True) if byte == 0]


def _shrinkable(draw: st.DrawFn, case: Case, rules: Rules | None) -> Case:
    """Return a case after the edits that hypothesis chooses. Given *rules* are never edited."""
    for edit in _chosen_edits(draw, edits(case, are_rules_fixed=rules is not None)):
        case = edited(case, edit)
    return case


def _shrinkable_move(draw: st.DrawFn, board: Board, move: Move | None) -> Move:
    """Return a move after the edits that hypothesis chooses. With no move, discard the example."""
    if move is None:
        reject()
    for edit in _chosen_edits(draw, move_edits(board.rules.tiles.letters[0])):
        simpler = Move(edit(move.placements))
        available = unplayed(board) | Counter(tiles_used(move))
        has_tiles = Counter(tiles_used(simpler)) <= available
        if has_tiles and broken_rules(board, simpler) == broken_rules(board, move):
            move = simpler
    return move
