"""The names of the variants, and how a turn in any of them is written and described."""

from typing import Literal, get_args

from wordgames.lexicon._letters import capitals

Variant = Literal["ghost", "superghost", "superduperghost"]
"""The name of a variant of the game."""

VARIANTS: tuple[Variant, ...] = get_args(Variant)


def turn_between(fragment: str, longer: str) -> str:
    """Return the turn that makes one fragment from another, as `Game.play` takes it.

    A letter that is added at the end is played alone. Any other turn is the whole new fragment.
    """
    return longer[-1] if longer[:-1] == fragment else longer


def letter_and_place(fragment: str, longer: str, variant: Variant) -> str:
    """Say what a turn adds, as in "L", or "G at the front" if there is a choice of ends.

    If several turns make the same fragment, this names the simplest, as the core does.
    """
    if variant == "ghost" or not fragment:
        return capitals(longer[-1])
    if longer[:-1] == fragment:
        return f"{capitals(longer[-1])} at the end"
    if longer[1:] == fragment:
        return f"{capitals(longer[0])} at the front"
    if longer[:-1] == fragment[::-1]:
        return f"{capitals(longer[-1])} at the end after reversing"
    return f"{capitals(longer[0])} at the front after reversing"


def describe_turn(fragment: str, longer: str, variant: Variant) -> str:
    """Name a turn for a player, as in "L", or "G at the front (GHO)"."""
    added = letter_and_place(fragment, longer, variant)
    return added if variant == "ghost" or not fragment else f"{added} ({capitals(longer)})"
