"""Mark the results that rest on leave values or a win model which nobody trained for the rules."""

from collections.abc import Iterable

from wordgames.scrabble._analysis.alternatives import Alternative, revised
from wordgames.scrabble._analysis.win_model import WinModel
from wordgames.scrabble._leave_values import Leaves
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.trained import is_untrained


def marked(judged: Iterable[Alternative], rules: Rules, *used: object) -> list[Alternative]:
    """Return the turns, with `untrained` set on the unproved ones if anything *used* is untrained.

    Each of *used* is a caller's *leaves* or *win_model*, and so is None for the default.
    """
    if not any(_is_untrained(each, rules) for each in used):
        return list(judged)
    return [each if each.exact_spread else revised(each, untrained=True) for each in judged]


def _is_untrained(used: object, rules: Rules) -> bool:
    if used is None:
        return is_untrained(rules)
    return isinstance(used, Leaves | WinModel) and used.untrained
