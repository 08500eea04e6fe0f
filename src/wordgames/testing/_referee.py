"""`check_referee`: compare another referee with ours, rule by rule."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random

from wordgames._support import checks
from wordgames.errors import ArgumentTypeError, IllegalMoveError
from wordgames.lexicon import Lexicon
from wordgames.scrabble import STANDARD, TWELVE, Board, Move, Rules
from wordgames.scrabble._board.board import source_of
from wordgames.testing._cases import Case, Target, random_case, rules_in_force, targets
from wordgames.testing._shrinking import edited, edits

RefereeFunction = Callable[[Board, Move], int | None]

# How many cases are made for each target.
_SMALL_CASES = 30
_GIVEN_CASES = 12
_BUILT_IN_CASES = 2
_WORD_CASES = 60


def check_referee(
    referee: RefereeFunction,
    *,
    rules: Rules | None = None,
    lexicon: Lexicon | None = None,
    seed: int = 0,
) -> None:
    """Check that a referee judges and scores moves as `Board.score` does.

    Every rule of placement and every feature of scoring is tried in turn. The first disagreement
    is made as simple as it can be, and raised as an `AssertionError` with code that rebuilds it.

    Args:
        referee: Takes a board and a move, and returns the points, or None if the move is illegal.
        rules: The only rules to try; by default many small ones, `STANDARD` and `TWELVE`.
        lexicon: The words of every board. Without it, any letters are a word, and a few boards
            with a lexicon are tried only on a referee that is seen to refuse some phony.
        seed: Picks the cases.
    """
    __tracebackhide__ = True
    if not callable(referee):
        raise ArgumentTypeError(f"referee must be callable, not {checks.quote(referee)}")
    rng = Random(checks.instance("seed", seed, int))
    for case, are_rules_fixed in _cases(referee, rng, rules, lexicon):
        if _disagrees(referee, case):
            case = _shrink(referee, case, are_rules_fixed)
            answer = _answer(referee, case)
            cause = answer if isinstance(answer, Exception) else None
            raise AssertionError(_failure_message(case, answer)) from cause


def _cases(
    referee: RefereeFunction, rng: Random, rules: Rules | None, lexicon: Lexicon | None
) -> Iterator[tuple[Case, bool]]:
    """Yield each case, and whether its rules must stay as they are."""
    rounds: list[Rules | None] = [None] * _SMALL_CASES
    if rules is not None:
        rounds = [checks.instance("rules", rules, Rules)] * _GIVEN_CASES
    elif lexicon is None:
        rounds += [STANDARD, TWELVE] * _BUILT_IN_CASES
    for each, rule in product(rounds, (None, *rules_in_force(lexicon))):
        for target in targets(rule, each):
            if case := random_case(target, rng, each, lexicon):
                yield case, each is not None
    if lexicon is None:
        yield from ((case, rules is not None) for case in _word_cases(referee, rng, rules))


def _word_cases(referee: RefereeFunction, rng: Random, rules: Rules | None) -> list[Case]:
    letters = [letter.lower() for letter in rules.tiles.letters[:3]] if rules else list("abc")
    strings = ("".join(word) for size in (2, 3, 4) for word in product(letters, repeat=size))
    words = Lexicon(word for word in strings if rng.random() < 0.6)

    def made(target: Target) -> list[Case]:
        count = _GIVEN_CASES if rules else _WORD_CASES
        return [case for _ in range(count) if (case := random_case(target, rng, rules, words))]

    phonies = made(Target("not-a-word"))
    if all(_answer(referee, case) is not None for case in phonies):
        return []
    return phonies + made(Target(None, "any play"))


def _answer(referee: RefereeFunction, case: Case) -> object:
    try:
        return referee(case.board(), case.move or Move([]))
    except Exception as error:
        return error


def _disagrees(referee: RefereeFunction, case: Case) -> bool:
    try:
        points = case.board().score(case.move or Move([])).total
    except IllegalMoveError:
        return _answer(referee, case) is not None
    return isinstance(answer := _answer(referee, case), bool) or answer != points


def _shrink(referee: RefereeFunction, case: Case, are_rules_fixed: bool) -> Case:
    while True:
        before = case
        for edit in edits(case, are_rules_fixed=are_rules_fixed):
            if (simpler := edited(case, edit)) != case and _disagrees(referee, simpler):
                case = simpler
        if case == before:
            return case


def _failure_message(case: Case, answer: object) -> str:
    board, move = case.board(), case.move or Move([])
    try:
        score = board.score(move)
        terms = [*map(str, score.words), *([f"bonus {score.bonus}"] if score.bonus else [])]
        ruling = f"{move} scores {score.total} ({'; '.join(terms)})"
    except IllegalMoveError as error:
        ruling = f"the move breaks the rule {error.rule!r} ({error})"
    verb = "raised" if isinstance(answer, Exception) else "returned"
    return "\n".join(
        [
            f"the referee {verb} {checks.quote(answer)}, but {ruling}",
            "",
            "from wordgames import Lexicon",
            "from wordgames.scrabble import Board, Move, Rules, TileSet",
            f"board = {source_of(board)}",
            f"move = {move!r}",
        ]
    )
