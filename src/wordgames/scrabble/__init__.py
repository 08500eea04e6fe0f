"""Scrabble: rules, boards, moves, games, records, bots and analysis."""

from wordgames.scrabble._board import Board
from wordgames.scrabble._bots import Bot, bot
from wordgames.scrabble._game import Game
from wordgames.scrabble._gcg import parse_gcg, read_gcg
from wordgames.scrabble._move import Move, Placement, Square
from wordgames.scrabble._moves import Candidate, LegalMoves
from wordgames.scrabble._position import Position
from wordgames.scrabble._record import Problem, Record
from wordgames.scrabble._rules import Premium, Rules
from wordgames.scrabble._rulesets import STANDARD, SUPER, TWELVE
from wordgames.scrabble._scoring import Score, WordScore
from wordgames.scrabble._tiles import TileSet
from wordgames.scrabble._turns import CHALLENGE, PASS, Event, Exchange, Turn, View

__all__ = [
    "CHALLENGE",
    "PASS",
    "STANDARD",
    "SUPER",
    "TWELVE",
    "Board",
    "Bot",
    "Candidate",
    "Event",
    "Exchange",
    "Game",
    "LegalMoves",
    "Move",
    "Placement",
    "Position",
    "Premium",
    "Problem",
    "Record",
    "Rules",
    "Score",
    "Square",
    "TileSet",
    "Turn",
    "View",
    "WordScore",
    "bot",
    "parse_gcg",
    "read_gcg",
]
