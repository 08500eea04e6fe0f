"""Load the pickles of version 0.1.0, which name private modules, methods and attributes."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from wordgames.scrabble._arena.bots import BuiltInScrabbleBot
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._game.game import Game, resumed
from wordgames.scrabble._game.saved import GameStep, SavedGame
from wordgames.scrabble._leaves.leaves import Leaves, leaves_of
from wordgames.scrabble._leaves.packed import PackedLeaves
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import upgraded
from wordgames.scrabble._pieces.tiles import TileSet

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


def install(public_names: Attributes) -> None:
    """Provide the old names. Unpickling any of them imports the package, which calls this."""
    classes = public_names | {"SavedGame": SavedGame, "Step": GameStep}
    classes |= {"BuiltIn": BuiltInScrabbleBot, "Listing": PackedLeaves}
    for module, names in _SCRABBLE_MODULES.items():
        _provide(f"wordgames.scrabble.{module}", {name: classes[name] for name in names.split()})
    for kind, name, method in [
        (Game, "_resumed", classmethod(resumed)),
        (Leaves, "_of", staticmethod(leaves_of)),
        (Rules, "__setstate__", _restore_rules),
        (TileSet, "__setstate__", _restore_tile_set),
        (Position, "__setstate__", _restore_position),
        (Board, "__setstate__", _or_old(Board.__setstate__, _board_state)),
    ]:
        setattr(kind, name, method)


def _provide(module: str, classes: Attributes) -> None:
    vars(sys.modules.setdefault(module, ModuleType(module))).update(classes)


def _renamed(state: Attributes) -> Attributes:
    return {key.removeprefix("_"): value for key, value in state.items()}


def _or_old(
    restore: Callable[[Any, Attributes], None], upgrade: Callable[[Attributes], Attributes]
) -> Callable[[Any, Attributes], None]:
    def restore_either(self: Any, state: Attributes) -> None:
        is_old = any(key.startswith("_") for key in state)
        restore(self, upgrade(_renamed(state)) if is_old else state)

    return restore_either


def _restore_rules(rules: Rules, state: Attributes) -> None:
    Rules.__init__(rules, **{key: state[key] for key in state if key[0] != "_"})
    vars(rules).update(vars(upgraded(rules)))


def _restore_tile_set(tile_set: TileSet, state: Attributes) -> None:
    tiles = {letter: (count, points) for letter, count, points in state["_tiles"]}
    TileSet.__init__(tile_set, tiles, blanks=state["blanks"], fold_accents=state["fold_accents"])


def _restore_position(position: Position, state: tuple[None, Attributes]) -> None:
    Position.__init__(position, **_renamed(state[1]))


def _board_state(old: Attributes) -> Attributes:
    return old | {"tiles": list(old["tiles"].values())}
