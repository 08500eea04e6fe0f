"""`View`: a game at one moment, for a bot to choose a turn from or for a client to show."""

import random
from dataclasses import dataclass, fields
from operator import attrgetter

from wordgames._support.checks import StrPath
from wordgames.ghost._rounds import Round, letters_after
from wordgames.ghost._turns import Variant
from wordgames.lexicon import Lexicon

_position_in = attrgetter("fragment", "players", "min_length", "variant")
_players_in = attrgetter("names", "player", "to_move", "last_mover", "rounds", "winners")


@dataclass(frozen=True, eq=False)
class View:
    """A game as a player sees it. Ghost has no secrets, so any view may be shown to anyone.

    A bot needs only the first six attributes, which give the position. Views are equal if all but
    their seeds are. One that names no players is compared by its position alone.

    Attributes:
        fragment: The letters so far.
        players: How many players are still in.
        lexicon: The words of the game.
        min_length: The fewest letters in a word that counts.
        variant: The variant being played.
        seed: A number for this turn, from which a bot can draw its random choices.
        names: The players, in the order of play.
        player: Whose view it is.
        to_move: Whose turn it is.
        last_mover: Who added the last letter; None at a round's start.
        rounds: The finished rounds, oldest first.
        winners: Who won, once the game is over.
    """

    fragment: str
    players: int
    lexicon: Lexicon
    min_length: int
    variant: Variant
    seed: int
    names: tuple[str, ...] = ()
    player: str = ""
    to_move: str = ""
    last_mover: str | None = None
    rounds: tuple[Round, ...] = ()
    winners: tuple[str, ...] = ()

    @property
    def letters(self) -> dict[str, str]:
        """How much of GHOST each player has spelled."""
        return letters_after(self.rounds, self.names)

    def to_json(self) -> str:
        """Write the view as JSON, to send to a client.

        Returns:
            The text. It leaves out the words, and the `seed`, which could reveal the bots' choices.
        """
        from wordgames.ghost._formats import view_json

        return view_json.dumps({each.name: getattr(self, each.name) for each in fields(self)})

    @classmethod
    def from_json(cls, text: str, lexicon: Lexicon | StrPath | None = None) -> "View":
        """Read what `to_json` wrote.

        Args:
            text: The JSON.
            lexicon: The game's words. They are needed unless they are those of the embedded list.

        Returns:
            The view. Its `seed` is a hash of the text.

        Raises:
            FormatError: The text is not a view, is damaged, or is of a later format version.
            LimitError: It is larger than 4 MiB.
            ArgumentError: *lexicon* is not the game's list, or is needed and not given.
            FileError: *lexicon* is the path of a file that cannot be read.
        """
        from wordgames.ghost._formats import view_json

        found = view_json.loads(text, lexicon)
        return cls(**found, seed=random.Random(ascii(text)).getrandbits(64))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        if self.names and other.names and _players_in(self) != _players_in(other):
            return False
        return _position_in(self) == _position_in(other) and self.lexicon == other.lexicon

    def __hash__(self) -> int:
        return hash(_position_in(self))
