"""Make random test cases, each of which has rules, a board, and a move to judge on that board."""

from random import Random
from typing import NamedTuple

from wordgames._core.support.limits import MAX_LETTERS
from wordgames._core.words import caseless
from wordgames.lexicon import Lexicon
from wordgames.lexicon._derived import derived
from wordgames.lexicon._letters import capitals
from wordgames.scrabble import Board, Move, Rules, Square, TileSet
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._pieces.move import Direction
from wordgames.testing._faults import RULES, Rule
from wordgames.testing._illegal import EDGES, LATER_RULES, OPENING_RULES, any_illegal, near_miss
from wordgames.testing._legal import FEATURES, OPENING, any_legal, features_under, move_with_feature
from wordgames.testing._slots import Slot, moves_on, slots

# Half of the squares of a random board have a premium.
_PREMIUM_MARKS = (".", ".", ".", ".", "2L", "3L", "2W", "3W")

# These three numbers are guesses, and were not tuned.
# A random board has at most this many rows and columns.
_MAX_SIDE = 8
# The search for a case tries this many random rule sets before it settles for less.
_RULE_SETS_TRIED = 6
# At most this many moves are added to a board that has no room yet for the wanted move.
_MOVES_ADDED = 5

_NO_TILES = Move([])


class Case(NamedTuple):
    """A board and a move, in an immutable form that is easy to edit.

    Attributes:
        rules: The rules of the board.
        home: The square that the opening must cover.
        lexicon: The words of the board, or None if any letters are a word.
        history: The moves that led to the board.
        move: The move to judge. It has no tiles in a case that is only a board.
    """

    rules: Rules
    home: Square
    lexicon: Lexicon | None
    history: tuple[Move, ...]
    move: Move

    @classmethod
    def of(cls, board: Board, move: Move = _NO_TILES) -> "Case":
        """Return the case for a board, and for a move on it if one is given."""
        return cls(board.rules, board.home or Square(0, 0), board.lexicon, board.moves, move)

    def board(self) -> Board:
        """Return a new board on which the history has been played."""
        return Board(self.rules, home=self.home, lexicon=self.lexicon, moves=self.history)


class Target(NamedTuple):
    """The kind of move that a case should have.

    Attributes:
        rule: The rule that the move breaks, or None for a legal move.
        detail: For a legal move, its key in `FEATURES`. For a move off the board, its key in
            `EDGES`.
    """

    rule: Rule | None
    detail: str | None = None


def targets(rule: Rule | None, rules: Rules | None) -> list[Target]:
    """Return every target for a rule, or with no rule, for legal moves."""
    if rule is None:
        return [Target(None, feature) for feature in (features_under(rules) if rules else FEATURES)]
    return [Target(rule, edge) for edge in EDGES] if rule == "off-board" else [Target(rule)]


def rules_in_force(lexicon: Lexicon | None) -> list[Rule]:
    """Return the rules that a move can break. Without a lexicon, any letters are a word."""
    return [rule for rule in RULES if rule != "not-a-word" or lexicon is not None]


def alphabet_for(lexicon: Lexicon | None) -> str:
    """Return the letters to put on random tiles: the lexicon's, or three if it has none.

    If it has too many for a tile set, take those of its shortest words, which fit a small board.
    """
    if not lexicon:
        return "abc"
    return derived(lexicon, "letters of random tiles", lambda: _tile_letters(lexicon)) or "abc"


def _tile_letters(lexicon: Lexicon) -> str:
    letters = set(filter(str.isalpha, lexicon.alphabet))
    if len(letters) > MAX_LETTERS:
        words = sorted(filter(str.isalpha, lexicon), key=lambda word: max(len(word), 2))
        letters = set(list(dict.fromkeys(caseless("".join(words))))[:MAX_LETTERS])
    return "".join(sorted(letters))


def random_rules(rng: Random, alphabet: str, max_side: int) -> Rules:
    """Return rules with a small random board and tile set, and random options."""
    rows, columns = (rng.randint(2, max_side) for _ in range(2))
    faces = [capitals(letter, alphabet) for letter in alphabet]
    # A blank is written in lower case, so a script that has no case can have no blanks.
    most_blanks = 4 if all(face != face.lower() for face in faces) else 0
    return Rules(
        board=[" ".join(rng.choice(_PREMIUM_MARKS) for _ in range(columns)) for _ in range(rows)],
        tiles=TileSet(
            {face: (rng.randint(7, 12), rng.randint(0, 10)) for face in faces},
            blanks=rng.randint(0, most_blanks),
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
    """Return an empty board with a home square. Without *rules*, it gets random ones."""
    if rules is None:
        rules = random_rules(rng, alphabet_for(lexicon), max_side)
    home = rules.home or (rng.randrange(rules.rows), rng.randrange(rules.columns))
    return Board(rules, home=home, lexicon=lexicon)


def play_random_moves(board: Board, rng: Random, count: int) -> None:
    """Play *count* random legal moves, or fewer if some attempts find none."""
    for _ in range(count):
        if move := any_legal(board, rng):
            board.play(move)


def random_case(
    target: Target, rng: Random, rules: Rules | None, lexicon: Lexicon | None
) -> Case | None:
    """Return a case that meets a target.

    If none is found, any move that breaks the target's rule will do, or for a feature any legal
    move. If there is none of those either, the result is None.
    """
    for _ in range(1 if rules else _RULE_SETS_TRIED):
        board = empty_board(rng, rules, lexicon)
        if (move := _play_until_possible(target, board, rng)) is not None:
            return Case.of(board, move)
    move = any_illegal(board, target.rule, rng) if target.rule else any_legal(board, rng)
    return None if move is None else Case.of(board, move)


def _play_until_possible(target: Target, board: Board, rng: Random) -> Move | None:
    """Add moves to the board until one can meet the target, and return that one unplayed."""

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
        elif len(tiles_on(board)) < len(board.rules.tiles) // 2:
            play_random_moves(board, rng, 1)
    return attempt()


def _play_towards(edge: Direction, board: Board, rng: Random) -> None:
    """Play the move that reaches closest to an edge, if one is found."""

    def reach(slot: Slot) -> int:
        # This is the slot's furthest coordinate in the direction of the edge.
        return max(row * edge[0] + column * edge[1] for row, column in slot)

    furthest = sorted(slots(board, rng), key=reach, reverse=True)
    if move := next(moves_on(board, furthest, rng), None):
        board.play(move)
