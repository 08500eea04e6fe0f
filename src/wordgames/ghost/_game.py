"""`Game`: rounds of Ghost until someone has spelled the word. It neither prints nor reads."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from wordgames._core.support.limits import MAX_GHOST_PLAYERS
from wordgames._support.checks import StrPath, quote
from wordgames._support.players import checked_names, checked_seed
from wordgames._support.pretty import Printer, call_source, print_lines
from wordgames.errors import ArgumentError, IllegalMoveError
from wordgames.ghost._analysis import NO_LETTER
from wordgames.ghost._tree import WordTree
from wordgames.ghost._turns import Variant
from wordgames.ghost._variants import Referee
from wordgames.lexicon._letters import canonical_text, capitals, is_letter
from wordgames.lexicon._lexicon import Lexicon, as_lexicon, lexicon_source

GIVE_UP = NO_LETTER
"""The turn that gives up the round. `WordTree.recommend` returns it when it sees no option."""

CHALLENGE = "?"
"""The turn that challenges the last letter."""

PLAYER_LIMIT: int = MAX_GHOST_PLAYERS
"""The most players that a game, or advice, can be for."""

# The loser of each round takes the next letter of this word.
GHOST = "GHOST"


@dataclass(frozen=True)
class Round:
    """How a round ended.

    Attributes:
        loser: Who lost it.
        reason: ``"word"``, ``"gave-up"``, ``"bluff"`` or ``"wrong-challenge"``.
        fragment: The fragment at the end.
        word: The word that was finished, or that answered a wrong challenge.
    """

    loser: str
    reason: str
    fragment: str
    word: str | None = None


@dataclass(frozen=True)
class View:
    """What a bot needs to take a turn.

    Attributes:
        fragment: The letters so far.
        players: How many players are still in.
        lexicon: The words of the game.
        min_length: The fewest letters in a word that counts.
        variant: The variant being played.
        seed: A number for this turn, from which a bot can draw its random choices.
    """

    fragment: str
    players: int
    lexicon: Lexicon = field(hash=False)
    min_length: int
    variant: Variant
    seed: int


class Game:
    """A game of Ghost for 2 to 9 players, who take turns in the order of *names*.

    Args:
        names: The players.
        lexicon: The words; by default the embedded list.
        known: The words that the players know, for the advice of `tree`. As for `WordTree`, it
            is a lexicon, a file, or the name of a vocabulary.
        min_length: The fewest letters in a word that counts.
        variant: ``"ghost"``, ``"superghost"`` or ``"superduperghost"``.
        last_standing: Play on until one player is left, not just until one has spelled GHOST.
        seed: Makes the bots' choices repeat.

    Raises:
        ArgumentError: There are not 2 to 9 different names, a name is blank or too long,
            *min_length* is under 1, or the variant is unknown.
        FileError: A word list cannot be read, or *known* is neither a file nor a vocabulary.
        FormatError: A file is damaged, or is not a word list.
        LimitError: A word list is past one of the library's limits.

    >>> game = Game(["Ann", "Bo"], Lexicon(["cat"]))
    >>> game.play("c"), game.play("a"), game.play("t")
    (None, None, Round(loser='Ann', reason='word', fragment='cat', word='cat'))
    >>> game.letters
    {'Ann': 'G', 'Bo': ''}
    """

    def __init__(
        self,
        names: Iterable[str],
        lexicon: Lexicon | StrPath | None = None,
        *,
        known: Lexicon | StrPath | None = None,
        min_length: int = 3,
        variant: Variant = "ghost",
        last_standing: bool = False,
        seed: int | None = None,
    ) -> None:
        self._names = checked_names(names, PLAYER_LIMIT)
        words = Lexicon.default() if lexicon is None else as_lexicon(lexicon)
        self._referee = Referee.of(words, variant, min_length)
        self._tree = self._referee.tree
        if known is not None:
            self._tree = WordTree(words, variant=variant, known=known, min_length=min_length)
        self._last_standing = bool(last_standing)
        self._seed = checked_seed(seed)
        self._rounds: list[Round] = []
        self._fragment = ""
        self._to_move = self._last_mover = self._names[0]

    @property
    def names(self) -> tuple[str, ...]:
        """The players, in the order of play."""
        return self._names

    @property
    def to_move(self) -> str:
        """The player whose turn it is."""
        return self._to_move

    @property
    def last_mover(self) -> str | None:
        """Who added the last letter, and so answers a challenge; None at a round's start."""
        return self._last_mover if self._fragment else None

    @property
    def tree(self) -> WordTree:
        """The advisor for this game's words and variant, whose cache lasts from turn to turn."""
        return self._tree

    @property
    def fragment(self) -> str:
        """The letters of this round so far, in lower case."""
        return self._fragment

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The finished rounds, oldest first."""
        return tuple(self._rounds)

    @property
    def letters(self) -> dict[str, str]:
        """How much of GHOST each player has spelled."""
        losses = Counter(finished.loser for finished in self._rounds)
        return {name: GHOST[: losses[name]] for name in self._names}

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        if self._last_standing:
            return len(self._still_in()) <= 1
        return len(self._still_in()) < len(self._names)

    @property
    def winners(self) -> tuple[str, ...]:
        """Once the game is over, the players with the fewest letters; until then, nobody."""
        letters = self.letters
        fewest = min(letters.values(), key=len)
        return tuple(name for name in letters if letters[name] == fewest and self.is_over)

    def view(self) -> View:
        """Return the game as the player to move sees it.

        Returns:
            What a bot needs to choose its turn.
        """
        tree, variant = self._referee.tree, self._referee.variant
        # Each turn has its own seed, which depends only on the game's seed and how far it has got.
        rng = random.Random(f"{self._seed} {len(self._rounds)} {len(self._fragment)}")
        players, seed = len(self._still_in()), rng.getrandbits(64)
        return View(self._fragment, players, tree.lexicon, tree.min_length, variant, seed)

    def play(self, turn: str) -> Round | None:
        """Take the turn of the player to move.

        Args:
            turn: A letter to add at the end, which may be a bluff; the whole new fragment, which
                is how the variants add at the front or reverse; `CHALLENGE`; or `GIVE_UP`.

        Returns:
            How the round ended if this turn ends it, and otherwise None.

        Raises:
            IllegalMoveError: The game is over, the turn is not a letter, the variant does not
                allow the new fragment, or there is no letter to challenge.
        """
        turn = canonical_text("turn", turn)
        self._check_in_progress()
        if turn == CHALLENGE:
            return self.challenge(self._to_move)
        if turn == GIVE_UP:
            return self._end_round(self._to_move, "gave-up")
        if not turn or not all(map(is_letter, turn)):
            raise IllegalMoveError(f"{quote(turn)} is not a letter", "not-a-letter")
        longer = self._fragment + turn if len(turn) == 1 else turn
        # The new letter is at one end of the turn or the other.
        if longer not in self._referee.extensions(self._fragment, turn[0] + turn[-1]):
            raise IllegalMoveError(
                f"in {self._referee.variant}, one letter cannot turn"
                f" {capitals(self._fragment) or 'nothing'} into {quote(capitals(turn))}",
                "one-letter",
            )
        self._fragment = longer
        if self._referee.is_word(longer):
            return self._end_round(self._to_move, "word", longer)
        self._last_mover, self._to_move = self._to_move, self._next_player(self._to_move)
        return None

    def challenge(self, challenger: str, word: str | None = None) -> Round:
        """Challenge the last letter, in turn or out of it. This always ends the round.

        Args:
            challenger: The player who challenges.
            word: The answer of the player who added the letter, who loses unless it is a word that
                fits the fragment. Without it, the referee looks for such a word in the lexicon.

        Returns:
            How the round ended.

        Raises:
            ArgumentError: The challenger is not a player who is still in.
            IllegalMoveError: The game is over, there is no letter to challenge, or the last letter
                is the challenger's own.
        """
        word = None if word is None else canonical_text("word", word).strip()
        self._check_in_progress()
        if challenger not in self._still_in():
            raise ArgumentError(f"{quote(challenger)} is not a player who is still in")
        if not self._fragment:
            raise IllegalMoveError("there is no letter to challenge yet", "nothing-to-challenge")
        if challenger == self._last_mover:
            raise IllegalMoveError("nobody may challenge their own letter", "own-letter")
        if word is None:
            word = self._referee.example_word(self._fragment, self._tree.known)
        if word is None or not self._referee.answers_challenge(word, self._fragment):
            return self._end_round(self._last_mover, "bluff")
        return self._end_round(challenger, "wrong-challenge", word)

    def _check_in_progress(self) -> None:
        if self.is_over:
            raise IllegalMoveError("the game is over", "game-over")

    def _end_round(self, loser: str, reason: str, word: str | None = None) -> Round:
        """Record the round and start the next, which the loser opens if they are still in."""
        self._rounds.append(Round(loser, reason, self._fragment, word))
        self._fragment = ""
        self._to_move = loser if loser in self._still_in() else self._next_player(loser)
        return self._rounds[-1]

    def _still_in(self) -> list[str]:
        """Return the players who have not spelled GHOST."""
        return [name for name, letters in self.letters.items() if letters != GHOST]

    def _next_player(self, name: str) -> str:
        """Return the first player after *name* who is still in."""
        seat, still_in = self._names.index(name) + 1, self._still_in()
        return next(each for each in self._names[seat:] + self._names[:seat] if each in still_in)

    def __copy__(self) -> "Game":
        duplicate = object.__new__(type(self))
        duplicate.__dict__.update(self.__dict__, _rounds=self._rounds.copy())
        return duplicate

    def __getstate__(self) -> dict[str, Any]:
        return {
            "names": self._names,
            "lexicon": self._referee.tree.lexicon,
            "known": self._tree.known,
            "min_length": self._referee.tree.min_length,
            "variant": self._referee.variant,
            "last_standing": self._last_standing,
            "seed": self._seed,
            "rounds": self.rounds,
            "fragment": self._fragment,
            "to_move": self._to_move,
            "last_mover": self._last_mover,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_referee" in state:  # Only the first release's pickles have this key.
            state = _upgraded_state(state)
        keys = "known", "min_length", "variant", "last_standing", "seed"
        options = {key: state[key] for key in keys}
        Game.__init__(self, state["names"], state["lexicon"], **options)
        self._rounds = list(state["rounds"])
        self._fragment = state["fragment"]
        self._to_move, self._last_mover = state["to_move"], state["last_mover"]

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        """Print the game as code with its history in comments, for IPython and hypothesis."""
        state = self.__getstate__()
        options = (f"{key}={state[key]!r}" for key in ("min_length", "variant", "last_standing"))
        lines = [f"# Since then: {finished}" for finished in self._rounds]
        lines.append(f"# Now {self._to_move!r} is to move after {self._fragment!r}")
        arguments = [repr(self._names), lexicon_source(state["lexicon"]), *options]
        print_lines(printer, call_source("ghost.Game", arguments + lines))

    def __repr__(self) -> str:
        return f"<Game of {self._referee.variant} at {self._fragment!r}: {self.letters}>"


def _upgraded_state(old: dict[str, Any]) -> dict[str, Any]:
    """Return the state of a game that the first release pickled with its private attributes."""
    state = {key.removeprefix("_"): value for key, value in old.items()}
    referee = state["referee"]
    return state | {
        "lexicon": referee.tree.lexicon,
        "known": None,
        "min_length": referee.tree.min_length,
        "variant": referee.variant,
    }
