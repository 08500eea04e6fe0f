"""`hint`: the advice of a game's own tree, in words for the player to move."""

from wordgames._support import checks
from wordgames.errors import PositionError
from wordgames.ghost._game import Game


def hint(game: Game) -> str:
    """Advise the player to move, steering towards the game's known words.

    Args:
        game: A game of any variant.

    Returns:
        A few sentences that name the turn to take and a word, or say to challenge.

    Raises:
        LimitError: The lexicon has too many fragments for the variant to be solved.
        PositionError: The game is over.
    """
    if checks.instance("game", game, Game).is_over:
        raise PositionError("the game is over, so there is no turn to advise on")
    analysis = game.tree.analyze(game.fragment, players=game.view().players)
    is_bluff = game.fragment and not analysis.options
    return f"{analysis.reason} Challenge it." if is_bluff else analysis.reason
