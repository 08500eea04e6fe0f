"""Scrabble: rules, boards, moves, games, records, bots and analysis."""

from wordgames.scrabble._analysis import (
    Endgame,
    Estimate,
    Evaluation,
    evaluate,
    simulate,
    solve_endgame,
)
from wordgames.scrabble._board import Board
from wordgames.scrabble._bots import Bot, bot
from wordgames.scrabble._game import Game
from wordgames.scrabble._gcg import parse_gcg, read_gcg
from wordgames.scrabble._leaves import Leaves
from wordgames.scrabble._move import Move, Placement, Square
from wordgames.scrabble._moves import Candidate, LegalMoves
from wordgames.scrabble._position import Position
from wordgames.scrabble._record import Problem, Record
from wordgames.scrabble._report import Report
from wordgames.scrabble._review import Verdict, review
from wordgames.scrabble._rules import Premium, Rules
from wordgames.scrabble._rulesets import STANDARD, SUPER, TWELVE
from wordgames.scrabble._scoring import Score, WordScore
from wordgames.scrabble._selfplay import selfplay
from wordgames.scrabble._tiles import TileSet
from wordgames.scrabble._training import train_leaves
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
    "Endgame",
    "Estimate",
    "Evaluation",
    "Event",
    "Exchange",
    "Game",
    "Leaves",
    "LegalMoves",
    "Move",
    "Placement",
    "Position",
    "Premium",
    "Problem",
    "Record",
    "Report",
    "Rules",
    "Score",
    "Square",
    "TileSet",
    "Turn",
    "Verdict",
    "View",
    "WordScore",
    "bot",
    "evaluate",
    "parse_gcg",
    "read_gcg",
    "review",
    "selfplay",
    "simulate",
    "solve_endgame",
    "train_leaves",
]
