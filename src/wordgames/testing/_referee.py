"""`check_referee`: compare another referee with ours, rule by rule."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from random import Random

from wordgames._support import checks
from wordgames.errors import ArgumentTypeError, IllegalMoveError
from wordgames.lexicon import Lexicon
from wordgames.scrabble import STANDARD, TWELVE, Board, Move, Rules
from wordgames.scrabble._board.board import source_of
from wordgames.testing._cases import Case, Target, random_case, rules_in_force, targets
from wordgames.testing._faults import RULES, Rule, broken_rules
from wordgames.testing._shrinking import edited, edits

RefereeFunction = Callable[[Board, Move], int | None]

# These say how many cases are made for each target. The numbers are guesses.
_CASES_ON_RANDOM_RULES = 30
_CASES_ON_GIVEN_RULES = 12
_CASES_ON_BUILT_IN_RULES = 2
_CASES_WITH_WORDS = 60
# A made-up lexicon holds this share of the short strings of its letters. It is a guess.
_WORD_SHARE = 0.6


def check_referee(
    referee: RefereeFunction,
    *,
    rules: Rules | None = None,
    lexicon: Lexicon | None = None,
    ignore: Iterable[str] = (),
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
        ignore: The rules that the referee does not claim to check, such as ``"unknown-tile"``.
            It is shown no move that breaks one of them.
        seed: Picks the cases.
    """
    __tracebackhide__ = True  # This keeps the function out of pytest's tracebacks.
    if not callable(referee):
        raise ArgumentTypeError(f"referee must be callable, not {checks.quote(referee)}")
    rng = Random(checks.whole_number("seed", seed))
    names = checks.several("ignore", ignore)
    ignored = {checks.choice("a rule in ignore", name, RULES) for name in names}
    for case, are_rules_fixed in _cases(referee, rng, rules, lexicon, ignored):
        if _disagrees(referee, case):
            case = _shrink(referee, case, are_rules_fixed)
            answer = _answer(referee, case)
            cause = answer if isinstance(answer, BaseException) else None
            raise AssertionError(_failure_message(case, answer)) from cause


def _cases(
    referee: RefereeFunction,
    rng: Random,
    rules: Rules | None,
    lexicon: Lexicon | None,
    ignored: set[Rule],
) -> Iterator[tuple[Case, bool]]:
    """Yield each case, and whether its rules must stay as they are."""
    # None stands for a new random rule set.
    rule_sets: list[Rules | None] = [None] * _CASES_ON_RANDOM_RULES
    if rules is not None:
        rule_sets = [checks.instance("rules", rules, Rules)] * _CASES_ON_GIVEN_RULES
    elif lexicon is None:
        rule_sets += [STANDARD, TWELVE] * _CASES_ON_BUILT_IN_RULES
    for rule_set, rule in product(rule_sets, (None, *rules_in_force(lexicon))):
        for target in targets(rule, rule_set):
            case = random_case(target, rng, rule_set, lexicon)
            if case and not _breaks_any(case, ignored):
                yield case, rule_set is not None
    if lexicon is None and "not-a-word" not in ignored:
        yield from ((case, rules is not None) for case in _word_cases(referee, rng, rules, ignored))


def _breaks_any(case: Case, rules: set[Rule]) -> bool:
    """Return whether a case's move breaks one of some rules. Shrinking never changes this."""
    return bool(rules and rules & broken_rules(case.board(), case.move))


def _word_cases(
    referee: RefereeFunction, rng: Random, rules: Rules | None, ignored: set[Rule]
) -> list[Case]:
    """Return cases on a made-up lexicon, or none if the referee accepts all of their phonies."""
    letters = [letter.lower() for letter in rules.tiles.letters[:3]] if rules else list("abc")
    strings = ("".join(word) for size in (2, 3, 4) for word in product(letters, repeat=size))
    words = Lexicon(word for word in strings if rng.random() < _WORD_SHARE)

    def made(target: Target) -> list[Case]:
        count = _CASES_ON_GIVEN_RULES if rules else _CASES_WITH_WORDS
        cases = (random_case(target, rng, rules, words) for _ in range(count))
        return [case for case in cases if case and not _breaks_any(case, ignored)]

    phonies = made(Target("not-a-word"))
    if all(_answer(referee, case) is not None for case in phonies):
        return []
    return phonies + made(Target(None, "any play"))


def _answer(referee: RefereeFunction, case: Case) -> object:
    """Return what the referee returns for a case, or the exception that it raises."""
    try:
        return referee(case.board(), case.move)
    except (Exception, SystemExit) as error:
        return error


def _disagrees(referee: RefereeFunction, case: Case) -> bool:
    """Return whether the referee's answer differs from that of `Board.score`."""
    try:
        points = case.board().score(case.move).total
    except IllegalMoveError:
        return _answer(referee, case) is not None
    answer = _answer(referee, case)
    # True equals 1 and False equals 0, but neither is a score.
    return isinstance(answer, bool) or answer != points


def _shrink(referee: RefereeFunction, case: Case, are_rules_fixed: bool) -> Case:
    """Apply every edit that keeps the disagreement, until none changes the case."""
    while True:
        before = case
        for edit in edits(case, are_rules_fixed=are_rules_fixed):
            if (simpler := edited(case, edit)) != case and _disagrees(referee, simpler):
                case = simpler
        if case == before:
            return case


def _failure_message(case: Case, answer: object) -> str:
    """Describe a disagreement, and give code that rebuilds its board and move."""
    board, move = case.board(), case.move
    try:
        score = board.score(move)
        terms = [*map(str, score.words), *([f"bonus {score.bonus}"] if score.bonus else [])]
        ruling = f"{move} scores {score.total} ({'; '.join(terms)})"
    except IllegalMoveError as error:
        ruling = f"the move breaks the rule {error.rule!r} ({error})"
    verb = "raised" if isinstance(answer, BaseException) else "returned"
    return (
        f"the referee {verb} {checks.quote(answer)}, but {ruling}\n\n"
        "from wordgames import Lexicon\n"
        "from wordgames.scrabble import Board, Move, Rules, TileSet\n"
        f"board = {source_of(board)}\nmove = {move!r}"
    )
