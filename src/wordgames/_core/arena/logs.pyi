from enum import IntEnum

from wordgames._core.movegen.grid import Rulebook
from wordgames._core.play.win_model import CoreWinModel
from wordgames._core.support.records import ChosenTurn, PlayedGame, ScoreSheetLine

class LogColumn(IntEnum):
    GAME = 0
    OUR_SCORE = 1
    THEIR_SCORE = 2
    BAG_SIZE = 3
    KIND = 4
    POINTS = 5
    ROW = 6
    COLUMN = 7
    IS_ACROSS = 8
    FINAL_SPREAD = 9
    COLUMN_COUNT = 10

def turns_in(log: bytes) -> list[ChosenTurn]: ...
def score_sheet_of(log: bytes) -> list[ScoreSheetLine]: ...
def columns_of(rulebook: Rulebook, games: list[PlayedGame]) -> dict[str, bytearray]: ...
def win_model_samples(
    rulebook: Rulebook, table: CoreWinModel, games: list[PlayedGame]
) -> bytearray: ...
