"""Strategies for words, rules, boards and moves.

Hypothesis spends most of its examples on small changes to earlier ones wherever a strategy makes
many draws of one kind, and that finds few bugs here. So a board or a move grows from one seed, and
shrinks by a byte for each edit that may simplify it: the edit is made once its byte is 0.
"""

from collections import Counter
from functools import lru_cache
from random import Random

from hypothesis import reject
from hypothesis import strategies as st

from wordgames._support import checks
from wordgames.lexicon import Lexicon
from wordgames.scrabble import Board, Move, Rules
from wordgames.scrabble._pieces.move import tiles_used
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

SEEDS = st.integers(0, 2**32 - 1)

_SMALL_SIDE = 6
_LEGAL_WEIGHT = 7  # of `placements`, where each rule has one


def word_lists(
    *, alphabet: str = "abc", min_size: int = 0, max_size: int = 40, max_length: int = 5
) -> st.SearchStrategy[list[str]]:
    """Lists of different words. A small alphabet makes shared prefixes and crossings common."""
    words = st.text(alphabet, min_size=1, max_size=max_length)
    return st.lists(words, min_size=min_size, max_size=max_size, unique=True)


def lexicons(
    *, alphabet: str = "abc", min_size: int = 1, max_size: int = 40, max_length: int = 5
) -> st.SearchStrategy[Lexicon]:
    """Lexicons of `word_lists`."""
    lists = word_lists(
        alphabet=alphabet, min_size=min_size, max_size=max_size, max_length=max_length
    )
    return lists.map(Lexicon)


@st.composite
def rule_sets(draw: st.DrawFn, *, alphabet: str = "abc", max_side: int = _SMALL_SIDE) -> Rules:
    """Rules with a small board, any premiums, tile values and blanks, and a fixed home square."""
    return random_rules(draw(st.randoms(use_true_random=False)), alphabet, max_side)


@st.composite
def racks(draw: st.DrawFn, source: Rules | Board, *, min_size: int = 1) -> str:
    """Racks that some rules can produce, or that can be drawn from the tiles not on a board."""
    rules = source.rules if isinstance(source, Board) else source
    tile_set = rules.tiles
    left = list((unplayed(source) if isinstance(source, Board) else tile_set._counts).elements())
    most = min(rules.rack_size, len(left))
    size = draw(st.integers(min(min_size, most), most))
    return tile_set._write_rack(
        [left.pop(draw(st.integers(0, len(left) - 1))) for _ in range(size)]
    )


@st.composite
def boards(
    draw: st.DrawFn,
    rules: Rules | None = None,
    *,
    lexicon: Lexicon | None = None,
    max_moves: int = 6,
) -> Board:
    """Boards that legal moves have led to, under *rules* or under any like `rule_sets`."""
    count, seed = draw(st.sampled_from(range(max_moves + 1))), draw(SEEDS)
    return _shrinkable(draw, _seeded_board_case(count, seed, rules, lexicon), rules).board()


@st.composite
def legal_moves(draw: st.DrawFn, board: Board) -> Move:
    """Moves that *board* accepts. If none is found, the example is discarded.

    They often cross two word premiums, use old and new blanks, and empty the rack.
    """
    return _shrinkable_move(draw, board, any_legal(board, Random(draw(SEEDS))))


def illegal_moves(board: Board, rule: Rule | None = None) -> st.SearchStrategy[Move]:
    """Moves that *board* refuses: near misses that break one rule and, where they can, no other.

    Args:
        board: The board.
        rule: The rule to break, as `IllegalMoveError.rule` names it; by default each as often as
            the next. If it cannot be broken, as ``"clash"`` on an empty board, the example is
            discarded.
    """
    checks.instance("board", board, Board)
    return _illegal_moves(board, None if rule is None else checks.choice("rule", rule, RULES))


@st.composite
def placements(
    draw: st.DrawFn, rules: Rules | None = None, lexicon: Lexicon | None = None
) -> tuple[Board, Move]:
    """Pairs of a board and a move, of which two in five are legal.

    The others are near misses, spread evenly over the rules. Each board is played until it has
    room for its move, so that rare cases are common.
    """
    rule = draw(st.sampled_from([*[None] * _LEGAL_WEIGHT, *rules_in_force(lexicon)]))
    if (case := _seeded_move_case(rule, draw(SEEDS), rules, lexicon)) is None:
        reject()
    case = _shrinkable(draw, case, rules)
    return case.board(), case.move or Move([])


@st.composite
def _illegal_moves(draw: st.DrawFn, board: Board, rule: Rule | None) -> Move:
    breakable = [each for each in RULES if applies(board, each)]
    first = rule or draw(st.sampled_from(breakable))
    rng = Random(draw(SEEDS))
    others = [] if rule else rng.sample(breakable, len(breakable))
    misses = (any_illegal(board, each, rng) for each in [first, *others])
    return _shrinkable_move(draw, board, next((x for x in misses if x is not None), None))


# While it shrinks, hypothesis asks for the same seed again and again.
@lru_cache(maxsize=4)
def _seeded_board_case(count: int, seed: int, rules: Rules | None, lexicon: Lexicon | None) -> Case:
    board = empty_board(rng := Random(seed), rules, lexicon, _SMALL_SIDE)
    play_random_moves(board, rng, count)
    return Case.of(board)


@lru_cache(maxsize=4)
def _seeded_move_case(
    rule: Rule | None, seed: int, rules: Rules | None, lexicon: Lexicon | None
) -> Case | None:
    rng = Random(f"{rule} {seed}")
    return random_case(rng.choice(targets(rule, rules)), rng, rules, lexicon)


def _draw_edit_flags(draw: st.DrawFn, count: int) -> list[bool]:
    return [byte == 0 for byte in draw(st.binary(min_size=count, max_size=count))]


def _shrinkable(draw: st.DrawFn, case: Case, rules: Rules | None) -> Case:
    offered = edits(case, are_rules_fixed=rules is not None)
    for edit, is_wanted in zip(offered, _draw_edit_flags(draw, len(offered)), strict=True):
        if is_wanted:
            case = edited(case, edit)
    return case


def _shrinkable_move(draw: st.DrawFn, board: Board, move: Move | None) -> Move:
    if move is None:
        reject()
    offered = move_edits(board.rules.tiles.letters[0])
    for edit, is_wanted in zip(offered, _draw_edit_flags(draw, len(offered)), strict=True):
        if is_wanted:
            simpler = Move(edit(move.placements))
            is_in_stock = Counter(tiles_used(simpler)) <= unplayed(board) | Counter(
                tiles_used(move)
            )
            if is_in_stock and broken_rules(board, simpler) == broken_rules(board, move):
                move = simpler
    return move
