"""The built-in Ghost players."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal, get_args

from wordgames._support import checks
from wordgames.ghost._game import CHALLENGE, GIVE_UP
from wordgames.ghost._tree import options_of
from wordgames.ghost._variants import Referee
from wordgames.ghost._view import View
from wordgames.lexicon._familiarity import LEVELS, familiar_words
from wordgames.lexicon._letters import is_letter

Bot = Callable[[View], str]
"""Any callable from a `View` to a turn for `Game.play`."""

Difficulty = Literal["easy", "medium", "perfect"]

BOT_NAMES: tuple[Difficulty, ...] = get_args(Difficulty)
"""The names of the built-in bots, from the weakest to the strongest."""

# A bluff counts as plausible if this many of its last letters begin some word. It is a guess.
_PLAUSIBLE_ENDING_LENGTH = 3


def bot(name: Difficulty = "perfect") -> "BuiltInBot":
    """Return a built-in bot.

    Each challenges a fragment that it knows no word for, and bluffs rather than finish a word.

    Args:
        name: ``"perfect"``, or ``"easy"`` or ``"medium"``, which know fewer words.

    Returns:
        The bot. Call it with `Game.view` to get its turn.

    Raises:
        ArgumentError: The name is not one of `BOT_NAMES`.
    """
    return BuiltInBot(name)


@dataclass(frozen=True)
class BuiltInBot:
    """What `bot` returns: a `Bot` that can also answer a challenge.

    Attributes:
        name: Which of `BOT_NAMES` it is.

    Raises:
        ArgumentError: The name is not one of `BOT_NAMES`.
    """

    name: Difficulty

    def __post_init__(self) -> None:
        checks.choice("bot", self.name, BOT_NAMES)

    def __call__(self, view: View) -> str:
        """Return the bot's turn, for `Game.play`."""
        return _choose_turn(self.name, view)

    def word_for(self, view: View) -> str:
        """Return the word with which the bot answers a challenge of its last letter.

        Args:
            view: The game after that letter was added.

        Returns:
            The most familiar word that the bot knows and that fits the fragment, or ``""`` if it
            knows none. `Game.challenge` takes either as the answer.
        """
        return _referee_for_bot(self.name, view).example_word(view.fragment) or ""

    def __reduce__(self) -> tuple[Any, ...]:
        return bot, (self.name,)

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


def _choose_turn(name: str, view: View) -> str:
    """Return a bot's turn."""
    referee = _referee_for_bot(name, view)
    rng = random.Random(view.seed)
    if not (best := _best_fragments(referee, view)):
        return CHALLENGE if view.fragment else GIVE_UP
    longer = rng.choice(best)
    if referee.is_word(longer):
        longer = _bluff(referee, view.fragment, rng) or longer
    # A letter added at the end is played alone. Any other turn is the whole new fragment.
    return longer[-1] if longer[:-1] == view.fragment else longer


def _referee_for_bot(name: str, view: View) -> Referee:
    """Return a referee whose lexicon holds only the words that the bot knows."""
    checks.instance("view", view, View)
    known = familiar_words(view.lexicon, name) if name in LEVELS else view.lexicon
    return Referee.of(known, view.variant, view.min_length)


def _best_fragments(referee: Referee, view: View) -> list[str]:
    """Return the fragments that the best honest turns make. Ties are kept, so that games vary."""
    options = options_of(referee.tree, view.fragment, view.players)
    figures = attrgetter("expert_risk", "casual_risk", "completes_word", "safe")
    return [option.fragment for option in options if figures(option) == figures(options[0])]


def _bluff(referee: Referee, fragment: str, rng: random.Random) -> str | None:
    """Return the fragment with a letter that finishes no word, or None if every letter does."""
    lexicon = referee.tree.lexicon
    letters = filter(is_letter, lexicon.alphabet)
    bluffs = [fragment + x for x in letters if not referee.is_word(fragment + x)]
    plausible = [bluff for bluff in bluffs if lexicon.has_prefix(bluff[-_PLAUSIBLE_ENDING_LENGTH:])]
    return rng.choice(plausible or bluffs) if bluffs else None
