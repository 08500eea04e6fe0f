"""`check_advisor`: try a Ghost advisor on many small word lists, and shrink its first fault."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

from wordgames._support import checks
from wordgames.errors import ArgumentError, ArgumentTypeError
from wordgames.ghost import PLAYER_LIMIT, WordTree
from wordgames.ghost._soundness import fault_in, made_from, recommend_of
from wordgames.lexicon import Lexicon

# Words this long count under each of the usual rules, whether the minimum is 3, 4 or none.
_ALWAYS_COUNTS = 4
_LONGEST_MINIMUM = 20

# The numbers below are guesses.
_LISTS = 200
_WIDE_FORK_SHARE = 0.1
# Each other list takes one value from each of these. Few letters make a deep tree.
_WORD_COUNTS = (2, 4, 6, 10, 16, 30)
_ALPHABET_SIZES = (2, 3, 3, 4, 6, 26)
_LONGEST_ENDINGS = (1, 2, 2, 3, 4, 6, 12)
# Every fork of a list is asked about, and so are this many fragments of each other kind.
_FRAGMENTS_OF_A_KIND = 4


class _Call(NamedTuple):
    """The arguments of one call of `recommend`."""

    fragment: str
    players: int


class _Case(NamedTuple):
    """The words of a new advisor, and the calls to make on it in order."""

    words: tuple[str, ...]
    calls: tuple[_Call, ...]


class _Failure(NamedTuple):
    """A case that ends with the call that went wrong, or has no call if `make` raised.

    Attributes:
        case: The case.
        answer: What that call returned or raised.
        fault: Why the answer is wrong, or None if it is an exception.
    """

    case: _Case
    answer: object
    fault: str | None


def check_advisor(
    make: Callable[[Any], object],
    *,
    players: Iterable[int] = range(2, PLAYER_LIMIT + 1),
    min_length: int | None = None,
    seed: int = 0,
) -> None:
    """Check that a Ghost advisor does what every sound one does.

    It must answer ``"@"`` exactly when no longer word begins with the fragment. Its letter, in
    either case, must lead to a word. While a safe letter exists, it must not finish a word, nor
    with two players choose a letter that loses. The first fault is made as simple as it can be,
    and raised as an `AssertionError` with code that repeats it.

    Args:
        make: Takes a list of lower-case words, and returns an object that has
            ``recommend(fragment, players)``. A class will do.
        players: The numbers of players to try.
        min_length: The fewest letters in a word that counts for this advisor. If it is given,
            shorter words are tried too. By default every word has four letters or more.
        seed: Picks the cases.

    >>> check_advisor(WordTree, min_length=3)
    """
    __tracebackhide__ = True  # This keeps the function out of pytest's tracebacks.
    if not callable(make):
        raise ArgumentTypeError(f"make must be a class or a function, not {checks.quote(make)}")
    listed = checks.several("players", players)
    counts = sorted({checks.integer("players", count, 1, PLAYER_LIMIT) for count in listed})
    if not counts:
        raise ArgumentError("players must hold at least one number")
    if min_length is not None:
        min_length = checks.integer("min_length", min_length, 1, _LONGEST_MINIMUM)
    rng = Random(checks.whole_number("seed", seed))
    checker = _Checker(make, counts, min_length)
    for _ in range(_LISTS):
        if failure := checker.first_failure(checker.random_case(rng)):
            failure = checker.shrunk(failure)
            cause = failure.answer if isinstance(failure.answer, BaseException) else None
            raise AssertionError(_failure_message(failure)) from cause


class _Checker:
    """Makes, runs and shrinks the cases for one advisor."""

    def __init__(
        self, make: Callable[[Any], object], player_counts: list[int], min_length: int | None
    ) -> None:
        self._make = make
        self._player_counts = player_counts
        self._min_length = min_length or _ALWAYS_COUNTS
        self._shortest_word = _ALWAYS_COUNTS if min_length is None else 1

    def random_case(self, rng: Random) -> _Case:
        """Return a list of words, and calls on its fragments in a random order."""
        shortest = rng.choice([self._shortest_word, self._min_length])
        make_words = _wide_fork if rng.random() < _WIDE_FORK_SHARE else _random_words
        words = make_words(rng, shortest)
        # Most can be said about two players. The other number shows up a cache that mixes them.
        usual = 2 if 2 in self._player_counts else self._player_counts[0]
        calls = [
            _Call(fragment, players)
            for fragment in _random_fragments(rng, words)
            for players in (usual, rng.choice(self._player_counts))
        ]
        rng.shuffle(calls)
        return _Case(tuple(words), tuple(calls))

    def first_failure(self, case: _Case) -> _Failure | None:
        """Make a case's calls on a new advisor, until one goes wrong."""
        try:
            recommend = recommend_of(made_from(self._make, list(case.words)))
        except (Exception, SystemExit) as error:
            return _Failure(case._replace(calls=()), error, None)
        tree = WordTree(Lexicon(case.words), min_length=self._min_length)
        for count, (fragment, players) in enumerate(case.calls, 1):
            try:
                answer = recommend(fragment, players)
            except (Exception, SystemExit) as error:
                return _Failure(case._replace(calls=case.calls[:count]), error, None)
            if fault := fault_in(answer, tree.analyze(fragment, players=players)):
                return _Failure(case._replace(calls=case.calls[:count]), answer, fault)
        return None

    def shrunk(self, failure: _Failure) -> _Failure:
        """Move to a simpler case that also fails, for as long as there is one."""
        while True:
            cases = filter(self._is_allowed, _simpler_cases(failure.case))
            simpler = next(filter(None, map(self.first_failure, cases)), None)
            if simpler is None:
                return failure
            failure = simpler

    def _is_allowed(self, case: _Case) -> bool:
        """Return whether a case is of the kind that every advisor is expected to handle."""
        return (
            len(set(case.words)) == len(case.words) > 0
            and all(len(word) >= self._shortest_word for word in case.words)
            and all(call.players in self._player_counts for call in case.calls)
        )


def _random_words(rng: Random, shortest: int) -> list[str]:
    """Return words in no order, most of which branch off another word or extend it."""
    alphabet = rng.sample(ascii_lowercase, rng.choice(_ALPHABET_SIZES))
    longest_ending = rng.choice(_LONGEST_ENDINGS)
    words = [""]
    for _ in range(rng.choice(_WORD_COUNTS)):
        other = rng.choice(words)
        stem = other[: rng.randint(0, len(other))]
        length = max(len(stem), shortest - 1) + rng.randint(1, longest_ending)
        words.append(stem + "".join(rng.choices(alphabet, k=length - len(stem))))
    different = sorted(set(words[1:]))
    return rng.sample(different, len(different))


def _wide_fork(rng: Random, shortest: int) -> list[str]:
    """Return words that part at one fork, where for two players only one letter is safe."""
    stem = "".join(rng.choices(ascii_lowercase, k=rng.randrange(shortest + 1)))
    safe, *losing = rng.sample(ascii_lowercase, rng.randint(2, len(ascii_lowercase)))
    # An even number of further letters brings the last one back to the player at the fork.
    tail = rng.choice(ascii_lowercase) * (shortest + shortest % 2)
    words = [stem + safe + tail + safe, *(stem + letter + tail for letter in losing)]
    if stem:
        # One turn earlier, only this other letter is safe. To see that takes the whole fork.
        other = rng.choice(ascii_lowercase.replace(stem[-1], ""))
        words.append(stem[:-1] + other + tail + other)
    return rng.sample(words, len(words))


def _random_fragments(rng: Random, words: list[str]) -> list[str]:
    """Return the start, every fork, and some other prefixes, words and fragments of no word."""
    lexicon, letters = Lexicon(words), "".join(words)
    prefixes = sorted({word[:end] for word in words for end in range(1, len(word))})
    forks = [prefix for prefix in prefixes if len(lexicon.next_letters(prefix)) > 1]
    strays = []
    for text in [*prefixes, *words]:
        at, letter = rng.randint(0, len(text)), rng.choice(rng.choice([letters, ascii_lowercase]))
        strays += [text + letter, text[:at] + letter + text[at:], text[at:]]
    kinds = prefixes, words, strays
    others = [x for kind in kinds for x in rng.sample(kind, min(len(kind), _FRAGMENTS_OF_A_KIND))]
    return ["", *forks, *others]


def _simpler_cases(case: _Case) -> Iterator[_Case]:
    """Yield cases with fewer calls, words, letters or players, or with earlier letters."""
    words, calls = case
    earlier, last = calls[:-1], calls[-1:]
    for fewer_calls in _with_a_part_removed(earlier):
        yield _Case(words, fewer_calls + last)
    for fewer_words in _with_a_part_removed(words):
        yield _Case(fewer_words, calls)
    # Removing two letters keeps the same player on each later turn of a game for two.
    texts = [*words, *(call.fragment for call in calls)]
    prefixes = {text[:end] for text in texts for end in range(1, len(text) + 1)}
    for prefix in sorted(prefixes):
        for size in 2, 1:
            yield _with_prefix_replaced(case, prefix, prefix[:-size])
    if len(calls) == 1:
        fragment, players = calls[0]
        # The same fault may show further down the tree, where it needs fewer words.
        below = sorted(prefix for prefix in prefixes if prefix.startswith(fragment))
        for fewer_words in _with_a_part_removed(words):
            yield _Case(fewer_words, tuple(_Call(prefix, players) for prefix in below))
    for index, call in enumerate(calls):
        for fewer in range(2, call.players):
            yield _Case(words, (*calls[:index], call._replace(players=fewer), *calls[index + 1 :]))
    used = sorted(set("".join(texts)))
    for letter in used:
        for earlier_letter in ascii_lowercase[: min(ascii_lowercase.index(letter), len(used))]:
            yield _with_letter_replaced(case, letter, earlier_letter)


def _with_a_part_removed(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """Yield the items without all of them, then without each half, and so on down to each one."""
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield items[:start] + items[start + size :]
        size //= 2


def _with_prefix_replaced(case: _Case, old: str, new: str) -> _Case:
    return _respelled(case, lambda text: new + text[len(old) :] if text.startswith(old) else text)


def _with_letter_replaced(case: _Case, old: str, new: str) -> _Case:
    return _respelled(case, lambda text: text.replace(old, new))


def _respelled(case: _Case, change: Callable[[str], str]) -> _Case:
    """Make the same change to every word and every fragment."""
    calls = (call._replace(fragment=change(call.fragment)) for call in case.calls)
    return _Case(tuple(map(change, case.words)), tuple(calls))


def _failure_message(failure: _Failure) -> str:
    """Describe a failure, and give code that repeats it."""
    (words, calls), answer, fault = failure
    lines = [f"advisor = make({list(words)})"]
    lines += [f"advisor.recommend({fragment!r}, players={players})" for fragment, players in calls]
    if not calls:
        summary = f"making an advisor for {list(words)} raised {checks.quote(answer)}"
    else:
        summary = f"with the words {list(words)} and {checks.counted(calls[-1].players, 'player')},"
        if fault is None:
            summary += f" the advisor raised {checks.quote(answer)} on {calls[-1].fragment!r}"
        else:
            summary += f" the advisor answered {checks.quote(answer)} to {calls[-1].fragment!r},"
            summary += f" but {fault}"
    if len(calls) > 1:
        summary += ". It went wrong only after an earlier call"
    lines.append(
        "# `make` is the class or function that you checked. If this gives another answer, the"
        " advisor is random or its instances share data."
    )
    return "\n".join([summary, "", *lines])
