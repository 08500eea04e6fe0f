"""Ghost: players add letters to a fragment, and try not to finish a word."""

from wordgames._support.naming import publish
from wordgames.ghost._analysis import Analysis, Option
from wordgames.ghost._bots import Bot, bot
from wordgames.ghost._game import CHALLENGE, GIVE_UP, Game, Round, View
from wordgames.ghost._tree import Node, WordTree
from wordgames.ghost._variants import Solution, solve

__all__ = [
    "CHALLENGE",
    "GIVE_UP",
    "Analysis",
    "Bot",
    "Game",
    "Node",
    "Option",
    "Round",
    "Solution",
    "View",
    "WordTree",
    "bot",
    "solve",
]

publish(__name__)
