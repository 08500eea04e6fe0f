"""The class that ``--against`` names: loading it, and checking its answers before it is timed."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any, NoReturn

import pytest

from wordgames._support.checks import counted, printable, quote
from wordgames._support.user_code import UserCode
from wordgames.errors import ArgumentError
from wordgames.ghost import WordTree
from wordgames.ghost._soundness import fault_in, made_from, recommend_of
from wordgames.lexicon import Lexicon
from wordgames.lexicon._letters import canonical_text, is_word

# The studies ask a user's class about these numbers of players. Few advisors expect only one.
USER_PLAYER_COUNTS = (2, 3, 5, 9)
# A class does not tell us how many letters a word needs, so its advice may fit any one of these.
_MIN_LENGTHS = (3, 4, 2, 1)

# The numbers below are guesses.
# Words are looked up in batches, until all are done or this time has passed.
_SECONDS_FOR_LOOKUPS = 1
_WORDS_PER_BATCH = 200
# Up to this many fragments that no word continues are asked about.
_DEAD_ENDS = 20


class UserClass:
    """A class that takes a list of words, answers ``in``, and perhaps has ``recommend``.

    If it raises or gives a wrong answer, pytest is stopped with a message that names it.

    Args:
        text: ``module:Class`` or ``file.py:Class``.

    Attributes:
        text: The same text.
        name: The part after the colon.
        make: The class.
        can_recommend: Whether it has ``recommend``, which is known after the first `check`.
    """

    text: str
    name: str
    make: Callable[[Any], Any]
    can_recommend: bool

    def __init__(self, text: str) -> None:
        self._code = UserCode("class", text)
        if not callable(self._code.value):
            raise ArgumentError(f"{text} is not a class or a function")
        self.text, self.name, self.make = text, text.rpartition(":")[2], self._code.value
        self.can_recommend = False
        self._checked_sizes: set[int] = set()
        self._checked_answers: set[tuple[int, str, int, str]] = set()
        self._faults: dict[int, list[str]] = {length: [] for length in _MIN_LENGTHS}

    def __reduce__(self) -> tuple[Any, ...]:
        """Let the process that measures memory load the class for itself."""
        return type(self), (self.text,)

    @property
    def min_length(self) -> int:
        """The minimum length of a word that fits the advice so far best."""
        return min(self._faults, key=lambda length: len(self._faults[length]))

    def from_lexicon(self, lexicon: Lexicon) -> Any:
        """Return a new instance for the words of a lexicon."""
        with self.reporting_errors("while it was built", lexicon):
            return made_from(self.make, list(map(with_one_sigma, lexicon)))

    def from_file(self, path: Path) -> Any:
        """Return a new instance for a file in which each word is followed by a line break."""
        return made_from(self.make, with_one_sigma(path.read_text("utf-8")).split("\n")[:-1])

    def check(self, lexicon: Lexicon, fragments: Iterable[str]) -> None:
        """Check the lookups of a new instance, and its advice on some fragments, once a size."""
        if len(lexicon) in self._checked_sizes:
            return
        instance = self.from_lexicon(lexicon)
        self._check_lookups(instance, lexicon)
        self.can_recommend = hasattr(instance, "recommend")
        if self.can_recommend:
            texts = _words_and_near_misses(lexicon, lexicon[:_DEAD_ENDS])
            dead_ends = [text for text in texts if not lexicon.next_letters(text)]
            self._check_calls(instance, lexicon, [*fragments, *dead_ends[:_DEAD_ENDS]], players=2)
            for players in USER_PLAYER_COUNTS:
                self._check_calls(instance, lexicon, [""], players)
        self._checked_sizes.add(len(lexicon))

    def check_advice(
        self, lexicon: Lexicon, fragments: Sequence[str], players: int, answers: Sequence[object]
    ) -> None:
        """Check the answers that the class gave to some fragments."""
        trees = {length: WordTree(lexicon, min_length=length) for length in _MIN_LENGTHS}
        for fragment, answer in zip(fragments, answers, strict=True):
            if (key := (len(lexicon), fragment, players, repr(answer))) in self._checked_answers:
                continue
            self._checked_answers.add(key)
            for length, tree in trees.items():
                if fault := fault_in(answer, tree.analyze(fragment, players=players)):
                    call = f"recommend({fragment!r}, {players})"
                    self._faults[length].append(f"answered {quote(answer)} to {call}, but {fault}")
        if faults := self._faults[self.min_length]:
            self._refuse(
                f"{faults[0]}. That counts only words of {counted(self.min_length, 'letter')} or"
                " more, which is the rule that fits its advice best. For a small example, try"
                f" wordgames.testing.check_advisor({self.name}, min_length={self.min_length})",
                lexicon,
            )

    @contextmanager
    def reporting_errors(self, when: str, lexicon: Lexicon) -> Iterator[None]:
        """Report whatever the block raises as an error of the class."""
        try:
            yield
        except (Exception, SystemExit) as error:
            self._refuse(f"raised {self._code.describe(error)} {when}", lexicon)

    def _check_calls(
        self, instance: Any, lexicon: Lexicon, fragments: list[str], players: int
    ) -> None:
        recommend, answers = recommend_of(instance), []
        for fragment in fragments:
            with self.reporting_errors(f"in recommend({fragment!r}, {players})", lexicon):
                answers.append(recommend(fragment, players))
        self.check_advice(lexicon, fragments, players, answers)

    def _check_lookups(self, instance: Any, lexicon: Lexicon) -> None:
        words = Random(1).sample(list(lexicon), len(lexicon))
        deadline = time.process_time() + _SECONDS_FOR_LOOKUPS
        for start in range(0, len(words), _WORDS_PER_BATCH):
            batch = words[start : start + _WORDS_PER_BATCH]
            for text in _words_and_near_misses(lexicon, batch):
                try:
                    is_found = text in instance
                except (Exception, SystemExit) as error:
                    cause = self._code.describe(error)
                    self._refuse(f"raised {cause} when asked whether {text!r} is in it", lexicon)
                if is_found and text not in lexicon:
                    self._refuse(f"contains {text!r}, which is not in the list", lexicon)
                if not is_found and text in lexicon:
                    self._refuse(f"does not contain {text!r}, which is in the list", lexicon)
            if time.process_time() > deadline:
                return

    def _refuse(self, fault: str, lexicon: Lexicon) -> NoReturn:
        message = f"{self.text} is not timed. With {counted(len(lexicon), 'word')}, it {fault}."
        pytest.exit(printable(message), pytest.ExitCode.USAGE_ERROR)


def with_one_sigma(text: str) -> str:
    """Return text as a user's class gets it. In Ghost, the two forms of sigma are one letter."""
    return text.replace("\N{GREEK SMALL LETTER FINAL SIGMA}", "\N{GREEK SMALL LETTER SIGMA}")


def _words_and_near_misses(lexicon: Lexicon, words: Iterable[str]) -> Iterator[str]:
    """Yield each word, and then that word with a letter less, a letter more and one changed."""
    rng, alphabet = Random(1), lexicon.alphabet
    for word in map(with_one_sigma, words):
        at, letter = rng.randrange(len(word)), rng.choice(alphabet)
        texts = word, word[:-1], word + letter, word[:at] + letter + word[at + 1 :]
        # A change may put an accent first, or after a letter that it would be composed with.
        yield from (
            text for text in texts if is_word(text) and canonical_text("text", text) == text
        )
