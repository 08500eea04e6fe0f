"""Ghost: players add letters to a fragment, and try not to finish a word."""

from wordgames.ghost._analysis import Analysis, Option
from wordgames.ghost._tree import Node, WordTree

__all__ = ["Analysis", "Node", "Option", "WordTree"]
