"""Scrabble: rules, boards, moves and scores."""

from wordgames.scrabble._board import Board
from wordgames.scrabble._move import Move, Placement, Square
from wordgames.scrabble._rules import STANDARD, TWELVE, Premium, Rules
from wordgames.scrabble._scoring import Score, WordScore
from wordgames.scrabble._tiles import TileSet

__all__ = [
    "STANDARD",
    "TWELVE",
    "Board",
    "Move",
    "Placement",
    "Premium",
    "Rules",
    "Score",
    "Square",
    "TileSet",
    "WordScore",
]
