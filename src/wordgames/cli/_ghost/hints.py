"""The hints of ``wordgames ghost play``."""

from dataclasses import replace
from functools import cached_property

from wordgames import Lexicon, ghost
from wordgames.ghost._advisors import words_inside
from wordgames.lexicon._letters import capitals


class Hints:
    def __init__(self, game: ghost.Game) -> None:
        self.game = game

    def now(self) -> str:
        view = self.game.view()
        if view.variant == "ghost":
            analysis = self.game.tree.analyze(view.fragment, players=view.players)
            is_bluff = view.fragment and not analysis.options
            return f"{analysis.reason} Challenge it." if is_bluff else analysis.reason
        if self.familiar is not None and (
            hint := _variant_hint(replace(view, lexicon=self.familiar))
        ):
            return f"Among known words, {hint[0].lower()}{hint[1:]}"
        return _variant_hint(view) or "No word holds this fragment. Challenge it."

    @cached_property
    def familiar(self) -> Lexicon | None:
        tree = self.game.tree
        return None if tree.known is None else words_inside(tree.lexicon, tree.known)


def _variant_hint(view: ghost.View) -> str | None:
    solution = ghost.solve(
        view.lexicon, view.fragment, variant=view.variant, min_length=view.min_length
    )
    if solution.winning_fragments:
        return f"With two players, these win: {capitals(', '.join(solution.winning_fragments))}."
    if (turn := ghost.bot()(view)) in (ghost.CHALLENGE, ghost.GIVE_UP):
        return None
    if _is_bluff(turn, view):
        return f"Every turn finishes a word, so a bluff is the only chance. Try {capitals(turn)}."
    return f"Every turn loses to best play. Try {capitals(turn)}."


def _is_bluff(turn: str, view: ghost.View) -> bool:
    """Return whether a turn makes a fragment that no word holds."""
    fragment = view.fragment + turn if len(turn) == 1 else turn
    return all(len(word) < view.min_length for word in view.lexicon.match(f"*{fragment}*"))
