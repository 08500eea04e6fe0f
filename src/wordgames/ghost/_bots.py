"""The built-in Ghost players."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from wordgames._core.ghost import RISK_TOLERANCE
from wordgames._support import checks
from wordgames.ghost._analysis import Option
from wordgames.ghost._game import CHALLENGE, GIVE_UP
from wordgames.ghost._tree import options_of
from wordgames.ghost._turns import turn_between
from wordgames.ghost._variants import Referee
from wordgames.ghost._view import View
from wordgames.lexicon._derived import derived
from wordgames.lexicon._familiarity import familiar_words

Bot = Callable[[View], str]
"""Any callable from a `View` to a turn for `Game.play`."""

Difficulty = Literal["easy", "medium", "perfect"]

BOT_NAMES: tuple[Difficulty, ...] = get_args(Difficulty)
"""The names of the built-in bots, from the weakest to the strongest."""


class _Skill(NamedTuple):
    """How a bot chooses among the turns that lead to a word and finish none.

    Attributes:
        word_levels: The sets of words that it steers towards, as `familiar_words` names them, or
            None for every word. It uses the first of them that offers a turn.
        best_chance: How often it takes one of the best turns.
        worst_chance: How often it takes one of the worst, with two players. Otherwise it takes any.
    """

    word_levels: tuple[str | None, ...]
    best_chance: float
    worst_chance: float


# The chances are tuned with benchmarks/test_ghost_bots.py.
_SKILLS = {
    "easy": _Skill(("easy",), best_chance=0, worst_chance=0.4),
    "medium": _Skill(("easy", "medium"), best_chance=0.1, worst_chance=0),
    "perfect": _Skill((None,), best_chance=1, worst_chance=0),
}

# In plain Ghost, a casual player does worse the more bots there are. So there, each player beyond
# two adds this much to the chance of a worst turn, up to a limit that keeps the play varied.
_WORST_CHANCE_PER_PLAYER = 0.15
_WORST_CHANCE_LIMIT = 0.85

# A turn is among the best if it does as well against experts, and loses to casual players at most
# this much more often. So a bot varies its play even in a lost position.
_CASUAL_RISK_MARGIN = 0.15

# A bluff counts as plausible if this many of its last letters begin some word. It is a guess.
_PLAUSIBLE_ENDING_LENGTH = 3


def bot(name: Difficulty = "perfect") -> "BuiltInBot":
    """Return a built-in bot.

    Each challenges a fragment that it knows no word for, and bluffs rather than finish a word.

    Args:
        name: ``"perfect"``; ``"medium"``, which knows fewer words and looks ahead only now and
            then; or ``"easy"``, which is an even match for a casual player.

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
        checks.instance("view", view, View)
        if longer := _chosen_fragment(_SKILLS[self.name], view):
            return turn_between(view.fragment, longer)
        return CHALLENGE if view.fragment else GIVE_UP

    def word_for(self, view: View) -> str:
        """Return the word with which the bot answers a challenge of its last letter.

        Args:
            view: The game after that letter was added.

        Returns:
            The most familiar word that the bot knows and that fits the fragment, or ``""`` if it
            knows none. `Game.challenge` takes either as the answer.
        """
        checks.instance("view", view, View)
        for level in _SKILLS[self.name].word_levels:
            if word := _referee_for(level, view).example_word(view.fragment):
                return word
        return ""

    def __reduce__(self) -> tuple[Any, ...]:
        return bot, (self.name,)

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


def _chosen_fragment(skill: _Skill, view: View) -> str | None:
    """Return the fragment that a bot makes, or None if it knows no word that goes on."""
    rng = random.Random(view.seed)
    game_referee = _referee_for(None, view)
    finishing: list[Option] = []
    for level in skill.word_levels:
        referee = _referee_for(level, view)
        # In Superduperghost, even a bluff may have options, which reverse it first.
        if referee.is_bluff(view.fragment):
            continue
        options = options_of(referee.tree, view.fragment, view.players)
        # No bot finishes a word by accident, not even one that it does not know.
        if playable := [x for x in options if not game_referee.is_word(x.fragment)]:
            return rng.choice(_candidates(playable, skill, view, rng.random())).fragment
        finishing += options
    if not finishing:
        return None
    return _bluff(game_referee, view.fragment, rng) or rng.choice(finishing).fragment


def _referee_for(level: str | None, view: View) -> Referee:
    """Return a referee whose lexicon holds the words of a level, or every word for None."""
    game_referee = Referee.of(view.lexicon, view.variant, view.min_length)
    if level is None:
        return game_referee

    def make() -> Referee:
        return Referee.of(familiar_words(game_referee.words, level), view.variant, view.min_length)

    # The game's lexicon keeps this referee, so that its cache lasts from turn to turn.
    referee = derived(view.lexicon, ("bot", level, view.variant, view.min_length), make)
    # A tiny list may have no word of the level, and a bot must be able to open a round.
    return game_referee if referee.is_bluff("") else referee


def _candidates(options: list[Option], skill: _Skill, view: View, roll: float) -> list[Option]:
    """Return those of the sorted options that a bot picks among, for a *roll* from 0 to 1."""
    best, worst = options[0], options[-1]
    if roll < skill.best_chance:
        return [
            option
            for option in options
            if option.safe == best.safe
            and option.expert_risk <= best.expert_risk + RISK_TOLERANCE
            and option.casual_risk <= best.casual_risk + _CASUAL_RISK_MARGIN
        ]
    worst_chance = skill.worst_chance
    if view.variant == "ghost":
        worst_chance += _WORST_CHANCE_PER_PLAYER * (view.players - 2)
    if roll < skill.best_chance + min(worst_chance, _WORST_CHANCE_LIMIT):
        return [x for x in options if x.expert_risk >= worst.expert_risk - RISK_TOLERANCE]
    return options


def _bluff(referee: Referee, fragment: str, rng: random.Random) -> str | None:
    """Return the fragment with a letter that finishes no word, or None if every letter does."""
    words = referee.words
    bluffs = [fragment + x for x in words.alphabet if not referee.is_word(fragment + x)]
    plausible = [bluff for bluff in bluffs if words.has_prefix(bluff[-_PLAUSIBLE_ENDING_LENGTH:])]
    return rng.choice(plausible or bluffs) if bluffs else None
