"""Load the pickles of the first release, which name private modules, methods and attributes."""

import sys
from types import ModuleType
from typing import Any

from wordgames.scrabble._arena.bots import BuiltInScrabbleBot
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._formats.game_json import SavedGame
from wordgames.scrabble._formats.leave_files import PackedLeaves
from wordgames.scrabble._game.game import Game, resumed
from wordgames.scrabble._game.history import GameStep
from wordgames.scrabble._leaves import Leaves, leaves_of
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import upgraded
from wordgames.scrabble._pieces.tiles import TileSet

# These are that version's modules in wordgames.scrabble, and the classes that each one held.
_SCRABBLE_MODULES = {
    "_analysis": "Endgame Estimate Evaluation",
    "_board": "Board",
    "_bots": "BuiltIn",
    "_game": "Game",
    "_leave_files": "Listing",
    "_leaves": "Leaves",
    "_move": "Move Placement Square",
    "_moves": "Candidate",
    "_position": "Position",
    "_record": "Problem Record",
    "_report": "Report",
    "_review": "Verdict",
    "_rules": "Premium Rules",
    "_saved_game": "SavedGame Step",
    "_scoring": "Score WordScore",
    "_tiles": "TileSet",
    "_turns": "Event Exchange View",
}

Attributes = dict[str, Any]

_restore_current_board = Board.__setstate__


def install(public_names: Attributes) -> None:
    """Provide the old names. Unpickling any of them imports the package, which calls this."""
    classes = public_names | {"SavedGame": SavedGame, "Step": GameStep}
    classes |= {"BuiltIn": BuiltInScrabbleBot, "Listing": PackedLeaves}
    for module, names in _SCRABBLE_MODULES.items():
        path = f"wordgames.scrabble.{module}"
        old_module = sys.modules.setdefault(path, ModuleType(path))
        vars(old_module).update({name: classes[name] for name in names.split()})
    # Old pickles call these methods to rebuild their objects.
    for kind, name, method in [
        (Game, "_resumed", classmethod(resumed)),
        (Leaves, "_of", staticmethod(leaves_of)),
        (Rules, "__setstate__", _restore_rules),
        (TileSet, "__setstate__", _restore_tile_set),
        (Position, "__setstate__", _restore_position),
        (Board, "__setstate__", _restore_board),
    ]:
        setattr(kind, name, method)


def _without_underscores(state: Attributes) -> Attributes:
    return {key.removeprefix("_"): value for key, value in state.items()}


def _restore_rules(rules: Rules, state: Attributes) -> None:
    """Rebuild rules from their public attributes. The others were caches."""
    Rules.__init__(rules, **{key: state[key] for key in state if key[0] != "_"})
    vars(rules).update(vars(upgraded(rules)))


def _restore_tile_set(tile_set: TileSet, state: Attributes) -> None:
    tiles = {letter: (count, points) for letter, count, points in state["_tiles"]}
    TileSet.__init__(tile_set, tiles, blanks=state["blanks"], fold_accents=state["fold_accents"])


def _restore_position(position: Position, state: tuple[None, Attributes]) -> None:
    """Rebuild a position. The state of a class with slots is a pair, with the slots second."""
    Position.__init__(position, **_without_underscores(state[1]))


def _restore_board(board: Board, state: Attributes) -> None:
    """Restore a board from a pickle of any version. An old one has its tiles in a dict."""
    if "_tiles" in state:
        state = _without_underscores(state) | {"tiles": list(state["_tiles"].values())}
    _restore_current_board(board, state)
