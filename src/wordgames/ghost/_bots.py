"""The built-in Ghost players."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from wordgames._support import checks
from wordgames.ghost._game import CHALLENGE, GIVE_UP, View
from wordgames.ghost._tree import options_of
from wordgames.ghost._variants import Referee
from wordgames.lexicon._familiarity import LEVELS, familiar_words

Bot = Callable[[View], str]
"""Any callable from a `View` to a turn for `Game.play`."""

Difficulty = Literal["easy", "medium", "perfect"]
BOTS: tuple[Difficulty, ...] = get_args(Difficulty)


def bot(name: Difficulty = "perfect") -> Bot:
    """Return a built-in bot: ``"perfect"``, or ``"easy"`` or ``"medium"``, which know fewer words.

    Each challenges a fragment that it knows no word for, and bluffs rather than finish a word.
    """
    return BuiltInBot(checks.choice("bot", name, BOTS))


@dataclass(frozen=True)
class BuiltInBot:
    name: Difficulty

    def __call__(self, view: View) -> str:
        return _take_turn(self.name, view)

    def word_for(self, view: View) -> str:
        """Return the word with which it answers a challenge, or nothing if it knows none."""
        return _referee_for_bot(self.name, view).example_word(view.fragment) or ""

    def __reduce__(self) -> tuple[Any, ...]:
        return bot, (self.name,)

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


def _take_turn(name: str, view: View) -> str:
    """Pickles of version 0.1.0 name this function."""
    checks.instance("view", view, View)
    referee = _referee_for_bot(name, view)
    rng = random.Random(view.seed)
    if not (best := _best_fragments(referee, view)):
        return CHALLENGE if view.fragment else GIVE_UP
    longer = rng.choice(best)
    if referee.is_word(longer):
        longer = _bluff(referee, view.fragment, rng) or longer
    return longer[-1] if longer[:-1] == view.fragment else longer


def _referee_for_bot(name: str, view: View) -> Referee:
    known = familiar_words(view.lexicon, name) if name in LEVELS else view.lexicon
    return Referee.of(known, view.variant, view.min_length)


def _best_fragments(referee: Referee, view: View) -> list[str]:
    """Return the honest turns that are equally the best, so that games vary."""
    if view.variant == "ghost":
        options = options_of(referee.tree, view.fragment, view.players)
        ranks = {
            view.fragment + o.letter: (o.expert_risk, o.casual_risk, o.completes_word, not o.safe)
            for o in options
        }
        return [longer for longer in ranks if ranks[longer] == next(iter(ranks.values()))]
    wins = referee.honest_turns(view.fragment)
    winning = [longer for longer in wins if wins[longer]]
    return winning or [longer for longer in wins if not referee.is_word(longer)] or list(wins)


def _bluff(referee: Referee, fragment: str, rng: random.Random) -> str | None:
    """Return a fragment that is no word, and if possible ends as some word begins."""
    lexicon = referee.tree.lexicon
    bluffs = [fragment + x for x in lexicon.alphabet if not referee.is_word(fragment + x)]
    plausible = [bluff for bluff in bluffs if lexicon.has_prefix(bluff[-3:])]
    return rng.choice(plausible or bluffs) if bluffs else None
