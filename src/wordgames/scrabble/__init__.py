"""Scrabble: rules, boards, moves, games, records, bots and analysis."""

from wordgames.scrabble._board import Board
from wordgames.scrabble._move import Move, Placement, Square
from wordgames.scrabble._moves import Candidate, LegalMoves
from wordgames.scrabble._position import Position
from wordgames.scrabble._rules import Premium, Rules
from wordgames.scrabble._rulesets import STANDARD, SUPER, TWELVE
from wordgames.scrabble._scoring import Score, WordScore
from wordgames.scrabble._tiles import TileSet

__all__ = [
    "STANDARD",
    "SUPER",
    "TWELVE",
    "Board",
    "Candidate",
    "LegalMoves",
    "Move",
    "Placement",
    "Position",
    "Premium",
    "Rules",
    "Score",
    "Square",
    "TileSet",
    "WordScore",
]
