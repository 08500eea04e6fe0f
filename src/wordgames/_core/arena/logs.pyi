from enum import IntEnum

from wordgames._core.movegen.grid import Rulebook
from wordgames._core.play.chances import WinTable
from wordgames._core.support.records import ChosenTurn, PlayedGame, SheetLine

class Figure(IntEnum):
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
    FIGURES = 10

def turns_in(log: bytes) -> list[ChosenTurn]: ...
def sheet_of(log: bytes) -> list[SheetLine]: ...
def columns_of(rulebook: Rulebook, games: list[PlayedGame]) -> dict[str, bytearray]: ...
def lessons_of(rulebook: Rulebook, table: WinTable, games: list[PlayedGame]) -> bytearray: ...
