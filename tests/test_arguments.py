"""Put junk in each argument of each public call in turn. Only a WordGamesError may come out."""

import math
from contextlib import suppress

import pytest

from tests.scrabble.game.test_game import TINY, WORDS, game_of
from wordgames import Lexicon, WordGamesError, ghost, scrabble
from wordgames.scrabble import STANDARD, Board, Leaves, Move, Position, Rules, TileSet

JUNK = [
    None,
    -1,
    0,
    2**31,
    10**5000,
    1.5,
    math.nan,
    "",
    "\0",
    "\ud800",
    "?" * 30,
    "a" * 100_000,
    b"a",
    [],
    [None],
    [[]],
    {"a": None},
    (1, 2, 3),
    object(),
]

ONE_IN_THE_BAG = TINY.replace(tiles=TileSet(dict.fromkeys("ABCDEST", (1, 1))))
TREE, BOARD, LEAVES = ghost.WordTree(WORDS), Board(lexicon=WORDS), Leaves({"S": 1})
MOVES, ENDGAME = BOARD.legal_moves("CAT"), game_of(TINY, "CATSQ").view().position
PREENDGAME = Position(Board(ONE_IN_THE_BAG, lexicon=WORDS), ["CAT", ""])
RECORD = scrabble.parse_gcg(">a: ACTSXYZ 8G CAT +10 10")
SAVED = game_of().to_json()
NAMES = ["a", "b"]
GHOST_GAME = ghost.Game(NAMES, WORDS)

# Each call with good arguments. A large number of games or seconds is no mistake, so is left out.
CALLS = [
    (Lexicon, [["a"]], {}),
    (Lexicon.default, [], {"vocabulary": "basic"}),
    (
        Lexicon.from_file,
        ["words"],
        {"capitalized": "keep", "fold_accents": True, "alphabet": "act", "encoding": "utf-8"},
    ),
    (Lexicon.from_file, ["words"], {"layout": "table", "column": 1}),
    (Board, [], {"moves": ["8H CAT"]}),
    (MOVES.leave, [0], {}),
    (LEAVES.values_of, [MOVES], {}),
    (scrabble.best_moves, [[ENDGAME]], {"workers": 1}),
    (Position, [BOARD, ["", ""]], {"passes": 0}),
    (
        scrabble.Game.from_position,
        [ENDGAME],
        {"seed": 1, "names": NAMES, "challenge": "void", "bag": ""},
    ),
    (scrabble.View.from_json, [game_of().view().to_json(), WORDS], {}),
    (lambda text: game_of().parse_turn(text), ["pass"], {}),
    (lambda **k: game_of().play("pass", **k), [], {"player": "a"}),
    (lambda *a: game_of().resign(*a), ["a"], {}),
    (lambda *a: game_of().penalize(*a), ["a", 10], {}),
    (RECORD.to_gcg, [], {"lexicon": "NWL23"}),
    (
        lambda *a, **k: scrabble.tournament(*a, games=2, **k),
        [STANDARD, WORDS, ["equity", "greedy"]],
        {"seed": 1, "workers": 1, "executor": None, "stop_when_clear": True, "on_progress": None},
    ),
    (
        lambda *a, **k: list(scrabble.selfplay_arrays(*a, games=2, **k)),
        [STANDARD, WORDS, ["equity", "greedy"]],
        {"seed": 1, "workers": 1, "executor": None, "batch_games": 1},
    ),
    (Lexicon.from_bytes, [WORDS.to_bytes()], {}),
    (lambda **k: list(RECORD.boards(**k)), [], {"lexicon": WORDS}),
    *[(method, ["c"], {}) for method in (WORDS.count_prefix, WORDS.next_letters, WORDS.cursor)],
    *[(method, ["cat"], {}) for method in (WORDS.cursor().step, WORDS.count)],
    (WORDS.index, ["cat", 0, 9], {}),
    (WORDS.__getitem__, [0], {}),
    (WORDS.match, ["[ac]*"], {"include": "a", "exclude": "s", "only": "act"}),
    *[
        (method, ["cat"], {"min_length": 2, "max_length": 3})
        for method in (WORDS.words, WORDS.match, WORDS.anagrams)
    ],
    (WORDS.near, ["cat"], {"distance": 1}),
    (STANDARD.tiles.ways, ["cat"], {"blanks": 1}),
    (WORDS.save, ["saved"], {"index_for": STANDARD}),
    *[
        (method, ["a"], {})
        for method in (WORDS.words, WORDS.has_prefix, WORDS.match, WORDS.hooks, WORDS.anagrams)
    ],
    *[(method, [["a"]], {}) for method in (WORDS.union, WORDS.difference, WORDS.intersection)],
    (ghost.WordTree, [WORDS], {"known": WORDS, "min_length": 3, "cache": True}),
    *[(method, ["c"], {"players": 2}) for method in (TREE.recommend, TREE.analyze)],
    *[(method, ["c"], {"depth": 2}) for method in (TREE.render, TREE.to_dot)],
    (ghost.solve, [WORDS, "c"], {"variant": "superghost", "min_length": 3}),
    (
        lambda *a, **k: ghost.Game(*a, **k).view(),
        [NAMES, WORDS],
        {"known": WORDS, "min_length": 3, "variant": "ghost", "seed": 1},
    ),
    (lambda turn: ghost.Game(NAMES, WORDS).play(turn), ["c"], {}),
    (lambda player: ghost.Game(NAMES, WORDS).play("c", player=player), ["a"], {}),
    (GHOST_GAME.view, ["a"], {}),
    (GHOST_GAME.save, ["saved"], {}),
    (ghost.Game.from_json, [GHOST_GAME.to_json()], {"lexicon": WORDS, "known": WORDS}),
    (ghost.View.from_json, [GHOST_GAME.view().to_json(), WORDS], {}),
    (
        lambda *a: (game := ghost.Game(NAMES, WORDS), game.play("c"), game.challenge(*a)),
        ["b", "cat"],
        {},
    ),
    (ghost.bot, ["easy"], {}),
    (ghost.bot(), [ghost.Game(NAMES, WORDS).view()], {}),
    (TileSet, [{"A": (1, 1)}], {"blanks": 1, "fold_accents": True}),
    *[
        (method, ["A"], {})
        for method in (STANDARD.tiles.count, STANDARD.tiles.points, LEAVES.value)
    ],
    (
        STANDARD.replace,
        [],
        {
            "name": "x",
            "board": 15,
            "tiles": STANDARD.tiles,
            "home": "A1",
            "rack_size": 3,
            "rack_scoring": "home",
        },
    ),
    (Rules.named, ["super"], {}),
    (STANDARD.unplayable_words, [WORDS], {}),
    (Move, [[("H8", "A")]], {}),
    (lambda *tile: str(Move([tile])), ["H8", "A", False], {}),
    (Board, [STANDARD], {"home": "A1", "lexicon": WORDS}),
    *[(method, ["H8"], {}) for method in (STANDARD.premium, BOARD.__getitem__)],
    *[(method, ["8H AT"], {}) for method in (BOARD.parse_move, BOARD.format_move, BOARD.score)],
    *[
        (method, ["AT"], {"lexicon": WORDS})
        for method in (BOARD.legal_moves, BOARD.best_move, BOARD.has_move)
    ],
    *[(method, [1], {}) for method in (MOVES.top, MOVES.__getitem__, MOVES.__contains__)],
    (Position, [BOARD, ["A", ""]], {"scores": [0, 0], "scoreless_turns": 0, "operations": {}}),
    (Position.from_cgp, [str(ENDGAME)], {"rules": TINY, "lexicon": WORDS, "home": "H8"}),
    (
        scrabble.Game,
        [STANDARD, NAMES, WORDS],
        {"seed": 1, "challenge": "single", "home": "A1", "bag": "A"},
    ),
    (lambda turn: game_of().play(turn), ["pass"], {}),
    (lambda tiles: game_of().play(scrabble.Exchange(tiles)), ["C"], {}),
    (game_of().view, ["a"], {}),
    (scrabble.Game.from_json, [SAVED], {"lexicon": WORDS}),
    (scrabble.parse_gcg, [RECORD.to_gcg()], {"rules": STANDARD}),
    (RECORD.position, [0], {"lexicon": WORDS}),
    *[(method, ["saved"], {}) for method in (RECORD.save, LEAVES.save, game_of().save)],
    (Leaves, [{"S": 1}], {"rules": STANDARD}),
    (lambda leave, value: Leaves({leave: value}) if isinstance(leave, str) else None, ["S", 1], {}),
    (Leaves.default, [STANDARD], {}),
    (scrabble.bot, ["equity"], {"leaves": LEAVES}),
    (scrabble.bot(), [game_of().view()], {}),
    (scrabble.evaluate, [ENDGAME], {"candidates": 3, "leaves": None}),
    (
        scrabble.simulate,
        [ENDGAME],
        {"candidates": 3, "plies": 2, "iterations": 9, "seconds": 0.01, "seed": 1},
    ),
    (
        lambda *a, **k: scrabble.simulate(*a, **k, iterations=9),
        [ENDGAME],
        {"goal": "win", "include": [], "opponent": {"": 1}, "workers": 1, "win_model": None},
    ),
    (
        scrabble.solve_endgame,
        [ENDGAME],
        {"seconds": 1, "table_megabytes": 1, "lines": 2, "workers": 1},
    ),
    (
        lambda *a, **k: scrabble.solve_preendgame(*a, **k, seconds=0),
        [PREENDGAME],
        {"candidates": ["pass"], "worst_case": False, "workers": 1, "leaves": None},
    ),
    (scrabble.win_chance, [ENDGAME], {"leaves": None, "win_model": None}),
    (scrabble.WinModel, [scrabble.WinModel.default().weights], {"network": None}),
    (scrabble.WinModel.default, [STANDARD], {}),
    (scrabble.infer, [game_of().view()], {"samples": 5, "seed": 1, "leaves": None}),
    (scrabble.bot, ["positional"], {"leaves": LEAVES, "win_model": None}),
    (ENDGAME.board.legal_moves(ENDGAME.racks[0]).boards, [[0]], {}),
    (scrabble.bot, ["expert"], {"seconds": 1, "workers": 1, "win_model": None}),
    (
        lambda *a, **k: scrabble.train_win_model(*a, **k, games=1),
        [TINY, WORDS],
        {"seed": 1, "workers": 1, "leaves": None, "on_progress": id},
    ),
    (
        lambda *a, **k: list(scrabble.review(*a, **k, deep=False)),
        [RECORD, WORDS],
        {"leaves": LEAVES, "seconds": 0, "indices": [0], "include": ["pass"]}
        | {"top": 2, "seed": 1, "workers": 1, "win_model": None},
    ),
    (
        lambda *a, **k: scrabble.selfplay(*a, **k, games=1),
        [STANDARD, WORDS, ["easy", "equity"]],
        {"seed": 1, "workers": 1, "executor": None, "on_game": id, "on_progress": id},
    ),
    (
        lambda *a, **k: scrabble.train_leaves(*a, **k, games=1),
        [TINY, WORDS],
        {"seed": 1, "workers": 1, "on_progress": id},
    ),
]


@pytest.mark.parametrize(
    ("call", "arguments", "options"),
    CALLS,
    ids=[getattr(call, "__name__", "bot") for call, _, _ in CALLS],
)
def test_junk(call, arguments, options, write, monkeypatch):
    monkeypatch.chdir(write("cat", "words").parent)
    call(*arguments, **options)
    escaped = []
    for place in [*range(len(arguments)), *options]:
        for number, junk in enumerate(JUNK):
            changed = [junk if at == place else value for at, value in enumerate(arguments)]
            try:
                with suppress(WordGamesError):
                    call(*changed, **{k: junk if k == place else v for k, v in options.items()})
            except Exception as error:
                escaped.append(f"argument {place}, junk {number}: {error!r:.100}")
    assert escaped == []
