"""Cases: rules, the moves that led to a board, and a move to judge on it."""

from random import Random
from typing import NamedTuple

from wordgames.lexicon import Lexicon
from wordgames.scrabble import Board, Move, Rules, Square, TileSet
from wordgames.scrabble._pieces.move import Direction
from wordgames.testing._faults import RULES, Rule
from wordgames.testing._illegal import EDGES, LATER_RULES, OPENING_RULES, any_illegal, near_miss
from wordgames.testing._legal import FEATURES, OPENING, any_legal, features_under, move_with_feature
from wordgames.testing._slots import Slot, moves_on, slots

_PREMIUM_MARKS = (".", ".", ".", ".", "2L", "3L", "2W", "3W")
_MAX_SIDE = 8
_RULE_SETS_TRIED = 6
_MOVES_ADDED = 5  # to a board that has no room yet for the move that is wanted


class Case(NamedTuple):
    rules: Rules
    home: Square
    lexicon: Lexicon | None
    history: tuple[Move, ...]
    move: Move | None = None

    @classmethod
    def of(cls, board: Board, move: Move | None = None) -> "Case":
        return cls(board.rules, board.home or Square(0, 0), board.lexicon, board.moves, move)

    def board(self) -> Board:
        return Board(self.rules, home=self.home, lexicon=self.lexicon, moves=self.history)


class Target(NamedTuple):
    """What a move is to show: a rule that it breaks, or with none, a feature of legal moves."""

    rule: Rule | None
    detail: str | None = None  # the feature, or the edge that it goes past


def targets(rule: Rule | None, rules: Rules | None) -> list[Target]:
    if rule is None:
        return [Target(None, feature) for feature in (features_under(rules) if rules else FEATURES)]
    return [Target(rule, edge) for edge in EDGES] if rule == "off-board" else [Target(rule)]


def rules_in_force(lexicon: Lexicon | None) -> list[Rule]:
    return [rule for rule in RULES if rule != "not-a-word" or lexicon is not None]


def random_rules(rng: Random, alphabet: str, max_side: int) -> Rules:
    rows, columns = (rng.randint(2, max_side) for _ in range(2))
    return Rules(
        board=[" ".join(rng.choice(_PREMIUM_MARKS) for _ in range(columns)) for _ in range(rows)],
        tiles=TileSet(
            {letter: (rng.randint(7, 12), rng.randint(0, 10)) for letter in alphabet},
            blanks=rng.randint(0, 4),
        ),
        home=(rng.randint(0, rows - 1), rng.randint(0, columns - 1)),
        rack_size=rng.randint(2, 5),
        bonus=rng.choice([0, 50, 50, 35]),
        exchange_minimum=rng.randint(1, 7),
        scoreless_turns=rng.randint(2, 6),
        ends_when_blocked=rng.choice([False, True]),
        rack_scoring=rng.choice(["tournament", "home", "none"]),
        exchanges_stall=rng.choice([True, True, False]),
    )


def empty_board(
    rng: Random, rules: Rules | None, lexicon: Lexicon | None, max_side: int = _MAX_SIDE
) -> Board:
    """Without *rules*, make some whose tiles are the lexicon's letters."""
    if rules is None:
        rules = random_rules(rng, (lexicon and lexicon.alphabet) or "abc", max_side)
    home = rules.home or (rng.randrange(rules.rows), rng.randrange(rules.columns))
    return Board(rules, home=home, lexicon=lexicon)


def play_random_moves(board: Board, rng: Random, count: int) -> None:
    for _ in range(count):
        if move := any_legal(board, rng):
            board.play(move)


def random_case(
    target: Target, rng: Random, rules: Rules | None, lexicon: Lexicon | None
) -> Case | None:
    """Return a case that meets a target, or the nearest that the rules allow."""
    for _ in range(1 if rules else _RULE_SETS_TRIED):
        board = empty_board(rng, rules, lexicon)
        if (move := _play_until_possible(target, board, rng)) is not None:
            return Case.of(board, move)
    move = any_illegal(board, target.rule, rng) if target.rule else any_legal(board, rng)
    return None if move is None else Case.of(board, move)


def _play_until_possible(target: Target, board: Board, rng: Random) -> Move | None:
    """Play on until there is a move that meets the target, and return that."""

    def attempt() -> Move | None:
        if target.rule is None:
            return move_with_feature(board, str(target.detail), rng)
        return near_miss(board, target.rule, rng, target.detail)

    if target.rule in OPENING_RULES or target.detail == OPENING:
        return attempt()
    play_random_moves(board, rng, rng.randint(1 if target.rule in LATER_RULES else 0, 3))
    for _ in range(_MOVES_ADDED):
        if (move := attempt()) is not None:
            return move
        if target.detail in EDGES:
            _play_towards(EDGES[target.detail], board, rng)
        elif len(board._tiles) < len(board.rules.tiles) // 2:
            play_random_moves(board, rng, 1)
    return attempt()


def _play_towards(edge: Direction, board: Board, rng: Random) -> None:
    def reach(slot: Slot) -> int:
        return max(row * edge[0] + column * edge[1] for row, column in slot)

    furthest = sorted(slots(board, rng), key=reach, reverse=True)
    if move := next(moves_on(board, furthest, rng), None):
        board.play(move)
