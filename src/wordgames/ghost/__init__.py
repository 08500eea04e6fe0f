"""Ghost: players add letters to a fragment, and try not to finish a word."""

from wordgames._support.pickling import pickle_by_public_names
from wordgames.ghost._analysis import Analysis, Option
from wordgames.ghost._bots import BOT_NAMES, Bot, BuiltInBot, bot
from wordgames.ghost._game import CHALLENGE, GIVE_UP, PLAYER_LIMIT, Game
from wordgames.ghost._hints import hint
from wordgames.ghost._rounds import Round
from wordgames.ghost._tree import Node, WordTree
from wordgames.ghost._turns import Variant
from wordgames.ghost._variants import Solution, solve
from wordgames.ghost._view import View

__all__ = [
    "BOT_NAMES",
    "CHALLENGE",
    "GIVE_UP",
    "PLAYER_LIMIT",
    "Analysis",
    "Bot",
    "BuiltInBot",
    "Game",
    "Node",
    "Option",
    "Round",
    "Solution",
    "Variant",
    "View",
    "WordTree",
    "bot",
    "hint",
    "solve",
]

pickle_by_public_names(__name__)
