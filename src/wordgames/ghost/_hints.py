"""`hint`: advice in words for the player to move, in any variant."""

from dataclasses import replace
from itertools import combinations
from weakref import WeakKeyDictionary

from wordgames._support import checks
from wordgames.errors import PositionError
from wordgames.ghost._bots import bot
from wordgames.ghost._game import CHALLENGE, GIVE_UP, Game, View
from wordgames.ghost._tree import WordTree
from wordgames.ghost._variants import solve
from wordgames.lexicon import Lexicon
from wordgames.lexicon._letters import capitals

# This keeps the result of `_words_inside` for each game's tree, so that it is solved only once.
_known_lexicons: WeakKeyDictionary[WordTree, Lexicon] = WeakKeyDictionary()


def hint(game: Game) -> str:
    """Advise the player to move, steering towards the game's known words.

    Args:
        game: A game of any variant. The superghost variants are solved as if for two players.

    Returns:
        A few sentences that name the turn to take, or say to challenge.

    Raises:
        LimitError: The lexicon has too many fragments for the variant to be solved.
        PositionError: The game is over.
    """
    if checks.instance("game", game, Game).is_over:
        raise PositionError("the game is over, so there is no turn to advise on")
    view, tree = game.view(), game.tree
    if view.variant == "ghost":
        analysis = tree.analyze(view.fragment, players=view.players)
        is_bluff = view.fragment and not analysis.options
        return f"{analysis.reason} Challenge it." if is_bluff else analysis.reason
    if tree.known is not None:
        if tree not in _known_lexicons:
            _known_lexicons[tree] = _words_inside(tree.lexicon, tree.known)
        if text := _variant_hint(replace(view, lexicon=_known_lexicons[tree])):
            return f"Among known words, {text[0].lower()}{text[1:]}"
    return _variant_hint(view) or "No word holds this fragment. Challenge it."


def _variant_hint(view: View) -> str | None:
    """Return the hint in a superghost variant, or None if every turn would be a bluff."""
    solution = solve(view.lexicon, view.fragment, variant=view.variant, min_length=view.min_length)
    if solution.winning_fragments:
        return f"With two players, these win: {capitals(', '.join(solution.winning_fragments))}."
    if (turn := bot()(view)) in (CHALLENGE, GIVE_UP):
        return None
    longer = view.fragment + turn if len(turn) == 1 else turn
    if view.lexicon.match(f"*{longer}*", min_length=view.min_length):
        return f"Every turn loses to best play. Try {capitals(turn)}."
    return f"Every turn finishes a word, so a bluff is the only chance. Try {capitals(turn)}."


def _words_inside(lexicon: Lexicon, known: Lexicon) -> Lexicon:
    """Return the known words that the lexicon has, and each of its words that lies inside one.

    In the variants that add letters at both ends, any of these may end the round.
    """
    words: set[str] = set()
    for word in known & lexicon:
        substrings = (word[start:end] for start, end in combinations(range(len(word) + 1), 2))
        words.update(text for text in substrings if text in lexicon)
    return Lexicon(words)
