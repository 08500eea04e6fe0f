"""Scrabble: rules, boards, moves, games, records, bots and analysis."""

from wordgames._support.pickling import pickle_by_public_names
from wordgames.scrabble._analysis.alternatives import Alternative, Analysis
from wordgames.scrabble._analysis.analyze import analyze
from wordgames.scrabble._analysis.endgame import Endgame, solve_endgame
from wordgames.scrabble._analysis.evaluation import best_moves, evaluate
from wordgames.scrabble._analysis.inference import infer
from wordgames.scrabble._analysis.preendgame.solve import solve_preendgame
from wordgames.scrabble._analysis.review import review
from wordgames.scrabble._analysis.simulation.rollouts import RolloutArrays
from wordgames.scrabble._analysis.simulation.simulate import simulate
from wordgames.scrabble._analysis.verdict import Verdict
from wordgames.scrabble._analysis.win_model import WinModel, win_chance
from wordgames.scrabble._arena.bots import BOT_NAMES, Bot, BuiltInScrabbleBot, bot
from wordgames.scrabble._arena.datasets import PositionArrays, selfplay_arrays
from wordgames.scrabble._arena.leave_training import train_leaves
from wordgames.scrabble._arena.selfplay import Report, selfplay
from wordgames.scrabble._arena.tournament import Standings, tournament
from wordgames.scrabble._arena.win_training import train_win_model
from wordgames.scrabble._board.arrays import MoveArrays
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.legal_moves import LegalMoves
from wordgames.scrabble._board.position import PLAYER_LIMIT, Position
from wordgames.scrabble._formats.gcg_reader import parse_gcg, read_gcg
from wordgames.scrabble._game.game import Game
from wordgames.scrabble._game.record import Problem, Record
from wordgames.scrabble._game.state import ChallengeRule
from wordgames.scrabble._game.turns import Event, Turn
from wordgames.scrabble._game.view import View
from wordgames.scrabble._leave_values import Leaves
from wordgames.scrabble._pieces.move import (
    CHALLENGE,
    PASS,
    Candidate,
    Exchange,
    Move,
    Placement,
    Square,
)
from wordgames.scrabble._pieces.rules import Premium, Rules
from wordgames.scrabble._pieces.rulesets import STANDARD, SUPER, TWELVE
from wordgames.scrabble._pieces.scoring import Score, WordScore
from wordgames.scrabble._pieces.tiles import TileSet

__all__ = [
    "BOT_NAMES",
    "CHALLENGE",
    "PASS",
    "PLAYER_LIMIT",
    "STANDARD",
    "SUPER",
    "TWELVE",
    "Alternative",
    "Analysis",
    "Board",
    "Bot",
    "Candidate",
    "ChallengeRule",
    "Endgame",
    "Event",
    "Exchange",
    "Game",
    "Leaves",
    "LegalMoves",
    "Move",
    "MoveArrays",
    "Placement",
    "Position",
    "PositionArrays",
    "Premium",
    "Problem",
    "Record",
    "Report",
    "RolloutArrays",
    "Rules",
    "Score",
    "Square",
    "Standings",
    "TileSet",
    "Turn",
    "Verdict",
    "View",
    "WinModel",
    "WordScore",
    "analyze",
    "best_moves",
    "bot",
    "evaluate",
    "infer",
    "parse_gcg",
    "read_gcg",
    "review",
    "selfplay",
    "selfplay_arrays",
    "simulate",
    "solve_endgame",
    "solve_preendgame",
    "tournament",
    "train_leaves",
    "train_win_model",
    "win_chance",
]

pickle_by_public_names(__name__, BuiltInScrabbleBot)
