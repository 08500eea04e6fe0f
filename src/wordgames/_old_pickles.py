"""Load pickles that name a module, a class or a method that has gone.

`_support/pickling.py` imports this module when a pickle asks for such a name. Nothing else does.
The first release named its classes by their private modules, and stored their private attributes.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any

from wordgames import ghost
from wordgames.ghost._formats import game_json as ghost_json
from wordgames.ghost._formats.word_lists import identity_of
from wordgames.ghost._game import resumed as resumed_ghost_game
from wordgames.scrabble import Alternative, Board, Game, Position, Rules, TileSet
from wordgames.scrabble._arena.bots import BuiltInScrabbleBot
from wordgames.scrabble._formats.game_json import SavedGame
from wordgames.scrabble._formats.leave_files import PackedLeaves
from wordgames.scrabble._game.game import resumed
from wordgames.scrabble._game.history import GameStep
from wordgames.scrabble._leave_values import leaves_of
from wordgames.scrabble._pieces.rulesets import upgraded

Attributes = dict[str, Any]

# The first release's pickles name these modules. Some of them still exist, with other contents.
_OLD_MODULES = {
    "wordgames.ghost": "_bots _game",
    "wordgames.lexicon": "_wordlist",
    "wordgames.scrabble": "_analysis _board _bots _game _leave_files _leaves _move _moves _position"
    " _record _report _review _rules _saved_game _scoring _tiles _turns",
}


def spec_of(module: str) -> ModuleSpec | None:
    """Return how to make a stand-in for an old module, or None if there never was such a module."""
    package, _, name = module.rpartition(".")
    if name not in _OLD_MODULES.get(package, "").split():
        return None
    return ModuleSpec(module, _OldModuleLoader())


def find(module: str, name: str) -> object:
    """Return what stands for a name that *module* once had, or raise `AttributeError`."""
    package, _, last = module.rpartition(".")
    if name in _JUDGED_TURNS and "wordgames.scrabble" in (module, package):
        return _JUDGED_TURNS[name]
    if last in _OLD_MODULES.get(package, "").split():
        if name in _FIRST_RELEASE:
            return _FIRST_RELEASE[name]
        if name in import_module(package).__all__:
            return getattr(import_module(package), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _OldModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(find, module.__name__)


def _restored_as(kind: type, restore: Callable[[Any, Any], None]) -> type:
    """Return a class whose instances become a *kind* when a pickle gives them their old state."""

    def set_state(instance: object, state: object) -> None:
        object.__setattr__(instance, "__class__", kind)
        restore(instance, state)

    return type(kind.__name__, (kind,), {"__slots__": (), "__setstate__": set_state})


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
    board.__setstate__(_without_underscores(state) | {"tiles": list(state["_tiles"].values())})


def _restore_evaluation(turn: Alternative, state: Attributes) -> None:
    Alternative.__init__(turn, spread=state["equity"], **state)


def _restore_estimate(turn: Alternative, state: Attributes) -> None:
    renamed = {"mean": "spread", "error": "spread_error"}
    Alternative.__init__(turn, **{renamed.get(key, key): value for key, value in state.items()})


def _restore_prospect(turn: Alternative, state: Attributes) -> None:
    Alternative.__init__(turn, win_error=0.0 if state["exact"] else None, **state)


def ghost_bot_turn(name: Any, view: ghost.View) -> str:
    """Return a built-in bot's turn. The first release's bots were partials of such a function."""
    return ghost.bot(name)(view)


def restore_ghost_analysis(analysis: ghost.Analysis, state: Attributes) -> None:
    """Rebuild an analysis of plain Ghost, whose options had a letter but no fragment."""
    options = (replace(x, fragment=state["fragment"] + x.letter) for x in state["options"])
    vars(analysis).update(state, options=tuple(options), variant="ghost")


def restore_ghost_game(game: ghost.Game, state: Attributes) -> None:
    """Rebuild a game of Ghost that was pickled with its rounds, but not with its turns."""
    if "_referee" in state:  # The first release stored the private attributes.
        referee = state["_referee"]
        state = _without_underscores(state) | {"known": None, "variant": referee.variant}
        state |= {"lexicon": referee.tree.lexicon, "min_length": referee.tree.min_length}
    lexicon, variant = state["lexicon"], state["variant"]

    def is_word(fragment: str) -> bool:
        return len(fragment) >= state["min_length"] and fragment in lexicon

    turns: list[str | ghost.Round] = []
    for finished in state["rounds"]:
        made = _fragments_up_to(finished.fragment, variant, is_word)
        # A turn that finishes a word is recorded by its round alone.
        turns += [*(made[:-1] if finished.reason == "word" else made), finished]
    turns += _fragments_up_to(state["fragment"], variant, is_word)
    keys = "names", "variant", "min_length", "last_standing", "seed"
    options = {key: state[key] for key in keys}
    saved = ghost_json.SavedGame(
        **options, words=identity_of(lexicon), known=None, turns=tuple(turns), extras={}
    )
    rebuilt = resumed_ghost_game(ghost.Game, saved, lexicon, state["known"], "a pickle")
    vars(game).update(vars(rebuilt))


def _fragments_up_to(last: str, variant: str, is_word: Callable[[str], bool]) -> list[str]:
    """Return the fragments that a round may have had, up to *last*. Plain Ghost has no others."""
    paths, seen = [[last]], set()
    while paths:
        path = paths.pop()
        fragment = path[-1]
        if not fragment:
            return list(reversed(path[:-1]))
        earlier = [fragment[:-1]] if variant == "ghost" else [fragment[1:], fragment[:-1]]
        if variant == "superduperghost":
            earlier = [shorter[::-1] for shorter in earlier] + earlier
        paths += [[*path, x] for x in earlier if x not in seen and not is_word(x)]
        seen.update(earlier)
    # An earlier release spelled a few words differently, and so did not see them in a fragment.
    return [last[: end + 1] for end in range(len(last))]


# Each of these classes was the result of one method of analysis.
_JUDGED_TURNS = {
    "Evaluation": _restored_as(Alternative, _restore_evaluation),
    "Estimate": _restored_as(Alternative, _restore_estimate),
    "Prospect": _restored_as(Alternative, _restore_prospect),
}

# Any other class of the first release is the public one of the same name.
_FIRST_RELEASE = {
    "Board": _restored_as(Board, _restore_board),
    "Position": _restored_as(Position, _restore_position),
    "Rules": _restored_as(Rules, _restore_rules),
    "TileSet": _restored_as(TileSet, _restore_tile_set),
    "Game": SimpleNamespace(_resumed=partial(resumed, Game)),
    "Leaves": SimpleNamespace(_of=leaves_of),
    "BuiltIn": BuiltInScrabbleBot,
    "Listing": PackedLeaves,
    "SavedGame": SavedGame,
    "Step": GameStep,
    "_take_turn": ghost_bot_turn,
}
