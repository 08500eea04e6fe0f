"""`Game`: rounds of Ghost until someone has spelled the word. It neither prints nor reads."""

import random
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from wordgames._core.support.limits import MAX_GHOST_PLAYERS
from wordgames._core.words import LIGATURES
from wordgames._support import checks
from wordgames._support.checks import OMITTED, Omitted, StrPath, quote
from wordgames._support.games import SavableGame
from wordgames._support.pickling import old_pickles
from wordgames._support.players import check_turn, checked_names, checked_seed
from wordgames._support.pretty import Printer, call_source, print_lines
from wordgames.errors import ArgumentError, FormatError, IllegalMoveError, NothingToUndoError
from wordgames.ghost._analysis import NO_LETTER
from wordgames.ghost._rounds import GHOST, Round, letters_after
from wordgames.ghost._tree import WordTree
from wordgames.ghost._turns import Variant
from wordgames.ghost._variants import Referee
from wordgames.ghost._view import View
from wordgames.lexicon._letters import canonical_text, capitals, is_letter
from wordgames.lexicon._lexicon import Lexicon, as_lexicon, lexicon_source

# The formats are imported when they are first used, so that advice starts sooner.
if TYPE_CHECKING:
    from wordgames.ghost._formats.game_json import SavedGame

GIVE_UP = NO_LETTER
"""The turn that gives up the round. `WordTree.recommend` returns it when it sees no option."""

CHALLENGE = "?"
"""The turn that challenges the last letter."""

PLAYER_LIMIT: int = MAX_GHOST_PLAYERS
"""The most players that a game, or advice, can be for."""


class _State(NamedTuple):
    """A game between two turns. *still_in* has the players who have not spelled GHOST."""

    rounds: tuple[Round, ...]
    fragment: str
    to_move: str
    last_mover: str | None
    still_in: tuple[str, ...]


class Game(SavableGame):
    """A game of Ghost for 2 to 9 players, who take turns in the order of *names*.

    An illegal turn raises, and changes nothing.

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
        self._extras: dict[str, Any] = {}
        # This holds the state at the start, and after each turn.
        self._history: list[_State] = [_State((), "", self._names[0], None, self._names)]

    @property
    def names(self) -> tuple[str, ...]:
        """The players, in the order of play."""
        return self._names

    @property
    def to_move(self) -> str:
        """The player whose turn it is."""
        return self._history[-1].to_move

    @property
    def last_mover(self) -> str | None:
        """Who added the last letter, and so answers a challenge; None at a round's start."""
        return self._history[-1].last_mover

    @property
    def tree(self) -> WordTree:
        """The advisor for this game's words and variant, whose cache lasts from turn to turn."""
        return self._tree

    @property
    def fragment(self) -> str:
        """The letters of this round so far, in lower case."""
        return self._history[-1].fragment

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The finished rounds, oldest first."""
        return self._history[-1].rounds

    @property
    def letters(self) -> dict[str, str]:
        """How much of GHOST each player has spelled."""
        return letters_after(self.rounds, self._names)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        if self._last_standing:
            return len(self._still_in) <= 1
        return len(self._still_in) < len(self._names)

    @property
    def winners(self) -> tuple[str, ...]:
        """Once the game is over, the players with the fewest letters; until then, nobody."""
        if not self.is_over:
            return ()
        letters = self.letters
        fewest = min(letters.values(), key=len)
        return tuple(name for name in letters if letters[name] == fewest)

    def view(self, player: str | Omitted = OMITTED) -> View:
        """Return the game as a player sees it.

        Args:
            player: Whose view to give. By default it is that of the player to move.

        Returns:
            What a bot needs to choose its turn, and what a client needs to show the game.

        Raises:
            ArgumentError: Nobody in the game has that name, or it is None.
        """
        viewer = self.to_move if player is OMITTED else checks.choice("player", player, self._names)
        # Each turn has its own seed, which depends only on the game's seed and how far it has got.
        rng = random.Random(f"{self._seed} {len(self.rounds)} {len(self.fragment)}")
        return View(
            fragment=self.fragment,
            players=len(self._still_in),
            lexicon=self._tree.lexicon,
            min_length=self._tree.min_length,
            variant=self._referee.variant,
            seed=rng.getrandbits(64),
            names=self._names,
            player=viewer,
            to_move=self.to_move,
            last_mover=self.last_mover,
            rounds=self.rounds,
            winners=self.winners,
        )

    def play(self, turn: str, *, player: str | Omitted = OMITTED) -> Round | None:
        """Take the turn of the player to move.

        Args:
            turn: A letter to add at the end, which may be a bluff; the whole new fragment, which
                is how the variants add at the front or reverse; `CHALLENGE`; or `GIVE_UP`.
            player: If given, the turn is refused unless this is the player to move.

        Returns:
            How the round ended if this turn ends it, and otherwise None.

        Raises:
            IllegalMoveError: The game is over, it is another's turn, the turn is not a letter, the
                variant does not allow the new fragment, or there is no letter to challenge.
            ArgumentError: Nobody in the game is named *player*, or it is None.
        """
        typed, turn = turn, canonical_text("turn", turn)
        self._check_in_progress()
        check_turn(player, self.to_move, self._names)
        if turn == CHALLENGE:
            return self.challenge(self.to_move)
        if turn == GIVE_UP:
            return self._end_round(Round(self.to_move, "gave-up", self.fragment))
        # If the fragment is E, then an E and a combining accent compose into the one letter É. That
        # is played as a new letter, and not as a fragment that adds the accent.
        is_composed_letter = len(turn) == 1 and typed.lower()[:-1] == self.fragment
        if not is_composed_letter:
            turn = self._as_played(typed)
        longer = self.fragment + turn if len(turn) == 1 else turn
        self._check_adds_a_letter(turn, longer)
        if self._referee.is_word(longer):
            return self._end_round(Round(self.to_move, "word", longer, longer))
        self._continue_round(longer)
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
        self._check_may_challenge(challenger)
        if word is None:
            word = self._referee.example_word(self.fragment, self._tree.known)
        if word is None or not self._referee.answers_challenge(word, self.fragment):
            return self._end_round(Round(str(self.last_mover), "bluff", self.fragment))
        return self._end_round(Round(challenger, "wrong-challenge", self.fragment, word))

    def undo(self) -> None:
        """Take back the last turn or challenge, even if it ended a round or the game.

        Raises:
            NothingToUndoError: Nothing has happened in the game.
        """
        if len(self._history) == 1:
            raise NothingToUndoError("there is no turn to undo")
        self._history.pop()

    def to_json(self) -> str:
        """Write the whole game. It names its word list by a fingerprint, and does not hold it.

        Returns:
            JSON text that `from_json` reads. It has the seed, so send the players a `view` instead.

        Raises:
            ArgumentError: `extras` holds a value that JSON cannot.
            LimitError: The text would be larger than 16 MiB.
        """
        from wordgames.ghost._formats import game_json, word_lists

        known = self._tree.known
        saved = game_json.SavedGame(
            names=self._names,
            variant=self._referee.variant,
            min_length=self._tree.min_length,
            last_standing=self._last_standing,
            seed=self._seed,
            words=word_lists.identity_of(self._tree.lexicon),
            known=None if known is None else word_lists.identity_of(known),
            # A turn leaves no fragment only if it has ended a round.
            turns=tuple(state.fragment or state.rounds[-1] for state in self._history[1:]),
            extras=self._extras,
        )
        return game_json.dumps(saved)

    @classmethod
    def from_json(
        cls,
        text: str,
        *,
        lexicon: Lexicon | StrPath | None = None,
        known: Lexicon | StrPath | None = None,
    ) -> "Game":
        """Resume a game from the text that `to_json` wrote.

        Args:
            text: The JSON.
            lexicon: The game's words. They are needed unless they are those of the embedded list.
            known: The words that the players know from here on, as `Game` takes them. They are
                needed if the game had a list of your own for that.

        Returns:
            The game, with every turn still open to `undo`. The bots go on as they would have.

        Raises:
            FormatError: The text is not a saved game, is damaged, or is of a later format version.
            LimitError: It is larger than 16 MiB.
            ArgumentError: *lexicon* is not the game's list, or a list that is needed is not given.
            FileError: *lexicon* or *known* is the path of a file that cannot be read.
        """
        from wordgames.ghost._formats import game_json

        return resumed(cls, game_json.loads(text, "the text"), lexicon, known, "the text")

    @classmethod
    def from_file(
        cls,
        path: StrPath,
        *,
        lexicon: Lexicon | StrPath | None = None,
        known: Lexicon | StrPath | None = None,
    ) -> "Game":
        """Resume a game from a file that `save` wrote.

        Args:
            path: The file.
            lexicon: The game's words, as in `from_json`.
            known: The words that the players know, as in `from_json`.

        Returns:
            The game, with every turn still open to `undo`. The bots go on as they would have.

        Raises:
            FileError: The file, or that of *lexicon* or *known*, cannot be read.
            FormatError: It is not a saved game, is damaged, or is of a later format version.
            LimitError: It is larger than 16 MiB.
            ArgumentError: *lexicon* is not the game's list, or a list that is needed is not given.
        """
        from wordgames.ghost._formats import game_json

        return resumed(cls, game_json.read(path), lexicon, known, path)

    def _replay(self, turn: str | Round) -> None:
        """Take a turn of a saved game. What counted as a word then is not looked up again."""
        self._check_in_progress()
        if isinstance(turn, str):
            self._continue_round(self._saved_fragment(turn))
            return
        if turn.reason == "word":
            word = self._saved_fragment(turn.fragment)
            turn = replace(turn, fragment=word, word=word)
        elif canonical_text("fragment", turn.fragment) == canonical_text("fragment", self.fragment):
            answer = turn.word and unicodedata.normalize("NFC", turn.word)
            turn = replace(turn, fragment=self.fragment, word=answer)
        else:
            raise FormatError(f"a round ends at {quote(turn.fragment)}, which was not played")
        if turn.reason == "wrong-challenge":
            self._check_may_challenge(turn.loser)
        elif turn.loser != (self.last_mover if turn.reason == "bluff" else self.to_move):
            raise FormatError(f"{quote(turn.loser)} cannot have lost at {quote(turn.fragment)}")
        self._end_round(turn)

    def _saved_fragment(self, text: str) -> str:
        """Check and return the next fragment of a saved game, whose accents may be decomposed."""
        longer = self._as_played(text)
        self._check_adds_a_letter(longer, longer)
        return longer

    def _as_played(self, text: str) -> str:
        """Return a new fragment in canonical form, but keep apart marks that were played apart."""
        apart = "".join(canonical_text("fragment", character) for character in text)
        if apart and apart in self._referee.extensions(self.fragment, apart[0] + apart[-1]):
            return apart
        return canonical_text("fragment", text)

    def _check_in_progress(self) -> None:
        if self.is_over:
            raise IllegalMoveError("the game is over", "game-over")

    def _check_adds_a_letter(self, turn: str, longer: str) -> None:
        """Refuse a turn unless the variant lets it make the fragment *longer*."""
        if not turn or not all(map(is_letter, turn)):
            raise IllegalMoveError(f"{quote(turn)} is not a letter", "not-a-letter")
        # A lexicon reads a ligature as its letters, unless the first release saved it with one.
        if any(x in LIGATURES and x not in self._referee.words.alphabet for x in turn):
            raise IllegalMoveError(f"{quote(turn)} joins several letters", "not-a-letter")
        # The new letter is at one end of the turn or the other.
        if longer not in self._referee.extensions(self.fragment, turn[0] + turn[-1]):
            raise IllegalMoveError(
                f"in {self._referee.variant}, one letter cannot turn"
                f" {capitals(self.fragment) or 'nothing'} into {quote(capitals(turn))}",
                "one-letter",
            )

    def _check_may_challenge(self, challenger: str) -> None:
        if challenger not in self._still_in:
            raise ArgumentError(f"{quote(challenger)} is not a player who is still in")
        if not self.fragment:
            raise IllegalMoveError("there is no letter to challenge yet", "nothing-to-challenge")
        if challenger == self.last_mover:
            raise IllegalMoveError("nobody may challenge their own letter", "own-letter")

    def _continue_round(self, longer: str) -> None:
        """Record the fragment that the player to move has made, and pass the turn on."""
        mover, following = self.to_move, self._next_player(self.to_move)
        self._history.append(_State(self.rounds, longer, following, mover, self._still_in))

    def _end_round(self, finished: Round) -> Round:
        """Record the round and start the next, which the loser opens if they are still in."""
        rounds, loser = (*self.rounds, finished), finished.loser
        letters = letters_after(rounds, self._names)
        still_in = tuple(name for name in self._names if letters[name] != GHOST)
        opener = loser if loser in still_in else self._next_player(loser)
        self._history.append(_State(rounds, "", opener, None, still_in))
        return finished

    @property
    def _still_in(self) -> tuple[str, ...]:
        return self._history[-1].still_in

    def _next_player(self, name: str) -> str:
        """Return the first player after *name* who is still in."""
        seat, still_in = self._names.index(name) + 1, self._still_in
        return next(each for each in self._names[seat:] + self._names[:seat] if each in still_in)

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self).from_json, lexicon=self._tree.lexicon, known=self._tree.known)
        return make, (self.to_json(),)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Only the pickles of earlier releases have a state.
        old_pickles().restore_ghost_game(self, state)

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        """Print the game as code that rebuilds it, for IPython and hypothesis."""
        lines = [f"# {self!r}", repr(" ".join(self.to_json().split("\n ")))]
        lines.append(f"lexicon={lexicon_source(self._tree.lexicon)}")
        if self._tree.known is not None:
            lines.append(f"known={lexicon_source(self._tree.known)}")
        print_lines(printer, call_source("ghost.Game.from_json", lines))

    def __repr__(self) -> str:
        return f"<Game of {self._referee.variant} at {self.fragment!r}: {self.letters}>"


def resumed(
    kind: type[Game],
    saved: "SavedGame",
    lexicon: Lexicon | StrPath | None,
    known: Lexicon | StrPath | None,
    source: object,
) -> Game:
    """Replay a saved game as a *kind* of `Game`. Messages say that it is in *source*."""
    from wordgames._support import documents
    from wordgames.ghost._formats.word_lists import lexicon_for

    words = lexicon_for(saved.words, lexicon, source)
    if known is None and saved.known is not None:
        if saved.known.vocabulary is None:
            raise ArgumentError(
                f"the game in {source} had its own list of known words ({saved.known}):"
                ' give that again, or "full" for every word'
            )
        known = Lexicon.default(vocabulary=saved.known.vocabulary)
    game = kind(
        saved.names,
        words,
        known=known,
        min_length=saved.min_length,
        variant=saved.variant,
        last_standing=saved.last_standing,
        seed=saved.seed,
    )
    game.extras.update(saved.extras)
    with documents.errors_as_damage(source):
        for turn in saved.turns:
            game._replay(turn)
    return game
