"""Write and read the JSON of a view. See docs/formats.md."""

import json
from collections.abc import Mapping
from typing import Any

from wordgames._support import checks
from wordgames._support.documents import (
    VIEW_SIZE_LIMIT,
    errors_as_damage,
    parse_document,
    typed_field,
)
from wordgames._support.players import checked_names
from wordgames.errors import ArgumentError, FormatError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._board.board import Board, board_with_tiles, missing_list_of
from wordgames.scrabble._board.position import PLAYER_LIMIT, TOTAL_LIMIT, Position
from wordgames.scrabble._board.word_list import OWN_LIST
from wordgames.scrabble._formats import stored
from wordgames.scrabble._game.knowledge import known_in_view
from wordgames.scrabble._game.turns import EVENT_KINDS, Event
from wordgames.scrabble._pieces.move import Square, read_coordinate, step
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, is_built_in
from wordgames.scrabble._pieces.rulesets import with_former_ending
from wordgames.scrabble._pieces.tiles import codec_of

FORMAT = "wordgames scrabble view"
VERSION = 1

_FLAGS = ("can_exchange", "can_challenge", "can_play")


def dumps(view: Mapping[str, Any]) -> str:
    """Return the JSON text for the fields of a `View`."""
    position: Position = view["position"]
    board, rules = position.board, position.board.rules
    document = {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules.name if is_built_in(rules) else stored.rules_to_json(rules),
        "words": "own" if missing_list_of(board) else stored.kind_of_words(board.lexicon),
        "home": board.home and str(board.home),
        "board": position.to_cgp().split()[0],
        "premiums": [row.split() for row in rules.board],
        "tile_points": {tile: rules.tiles.points(tile) for tile in codec_of(rules.tiles).counts},
        "rack": position.racks[0],
        "known_tiles": position.racks[1:],
        "known_before_last_turn": view["known_before_last_turn"],
        "scores": position.scores,
        "scoreless_turns": position.scoreless_turns,
        "passes": position.passes,
        "operations": position.operations,
        **{key: view[key] for key in ("player", "to_move", "names", "order", "bag_size")},
        **{key: view[key] for key in (*_FLAGS, "ending", "winners")},
        "history": list(map(_event_json, view["history"])),
    }
    return json.dumps(document, separators=(",", ":"))


def _event_json(event: Event) -> dict[str, object]:
    """Return an event as a JSON object, without the details that are empty."""
    figures = {"seat": event.seat, "kind": event.kind, "points": event.points, "total": event.total}
    details = {
        "move": event.move and str(event.move),
        "tiles": event.tiles,
        "notes": event.notes,
        "phonies": event.phonies,
        "words": event.score and [{"word": x.text, "points": x.points} for x in event.score.words],
        "bonus": event.score and event.score.bonus,
        "lost_challenge": event.is_lost_challenge,
    }
    return figures | {key: value for key, value in details.items() if value}


def loads(text: str, lexicon: Lexicon | checks.StrPath | None) -> dict[str, Any]:
    """Return the fields of a `View`, except its seed, from JSON text."""
    document = parse_document(text, "the text", "view", FORMAT, VERSION, VIEW_SIZE_LIMIT)
    words = None if lexicon is None else as_lexicon(lexicon)
    if words is None and document.get("words") == "embedded":
        words = Lexicon.default()
    with errors_as_damage("the text", "view"):
        return _view_fields(document, words)


def _view_fields(document: dict[str, Any], lexicon: Lexicon | None) -> dict[str, Any]:
    """Check a parsed document, and return the fields of its view."""
    if isinstance(named := document.get("rules"), str):
        rules = Rules.named(checks.choice("rules", named, BUILT_IN))
        if "premiums" not in document:  # An earlier release wrote this view.
            rules = with_former_ending(rules)
    else:
        rules = stored.rules_from_json(document)
    names = checked_names(typed_field(document, "names", list), PLAYER_LIMIT)
    order = [checks.choice("order", name, names) for name in typed_field(document, "order", list)]
    if sorted(order) != sorted(names):
        raise ArgumentError("its order does not name each player once")
    entries = [checks.instance("an event", x, dict) for x in typed_field(document, "history", list)]
    board, history = _replay_history(document, rules, lexicon, entries, len(names))
    rack = read_rack(typed_field(document, "rack", str), rules)
    # Earlier releases did not write the known tiles. The public history gives most of them.
    own_rack = rack if document.get("player") else None
    others, before = known_in_view(board, history, len(names), order.index(names[0]), own_rack)
    document = {
        "known_tiles": list(map(codec_of(rules.tiles).write_rack, others)),
        "known_before_last_turn": list(before),
        "operations": {},
    } | document
    position = Position(
        board,
        [rack, *_texts(document, "known_tiles", len(names) - 1)],
        scores=typed_field(document, "scores", list),
        scoreless_turns=typed_field(document, "scoreless_turns", int),
        passes=typed_field(document, "passes", int),
        operations=typed_field(document, "operations", dict),
    )
    ending, winners = document.get("ending"), typed_field(document, "winners", list)
    return {
        "player": checks.choice("player", document.get("player"), ("", *names)),
        "to_move": checks.choice("to_move", document.get("to_move"), names),
        "position": position,
        "names": names,
        "bag_size": checks.integer("bag_size", document.get("bag_size"), 0, len(rules.tiles)),
        **{key: typed_field(document, key, bool) for key in _FLAGS},
        "history": history,
        "order": tuple(order),
        "ending": None if ending is None else checks.instance("ending", ending, str),
        "winners": tuple(checks.choice("a winner", name, names) for name in winners),
        "known_before_last_turn": _texts(document, "known_before_last_turn", 2),
    }


def _texts(document: dict[str, Any], key: str, count: int) -> tuple[str, ...]:
    """Return a field that must be a list of so many strings."""
    texts = tuple(checks.instance(key, text, str) for text in typed_field(document, key, list))
    if len(texts) != count:
        raise ArgumentError(f"{key} has {len(texts)} entries, and should have {count}")
    return texts


def _replay_history(
    document: dict[str, Any],
    rules: Rules,
    lexicon: Lexicon | None,
    entries: list[dict[str, Any]],
    players: int,
) -> tuple[Board, tuple[Event, ...]]:
    """Play the history again, so that the board has its moves and each play its score."""
    home = document.get("home")
    cgp = f"{typed_field(document, 'board', str)} / 0/0 0"
    shown = Position.from_cgp(cgp, rules=rules, lexicon=lexicon, home=home).board
    # The game may have begun from a position. Its tiles are those that no standing play placed.
    plays: list[dict[str, Any]] = []
    for entry in entries:
        if entry.get("kind") == "play":
            plays.append(entry)
        elif entry.get("kind") == "withdrawn":
            del plays[-1:]
    moves = [typed_field(play, "move", str) for play in plays]
    played = {square for move in moves for square in _new_squares(move, rules)}
    first_tiles = [tile for tile in shown if tile.square not in played]
    words = checks.OMITTED if lexicon is None and document.get("words") == "own" else lexicon
    board = board_with_tiles(rules, first_tiles, home, words, OWN_LIST)
    history = tuple(_replay_event(entry, board, players) for entry in entries)
    if board != shown:
        raise ArgumentError("its history does not lead to its board")
    return board, history


def _new_squares(move: str, rules: Rules) -> list[Square]:
    """Return the squares that a move fills, given text that has a dot for each old tile."""
    coordinate, _, word = move.partition(" ")
    start, direction = read_coordinate(coordinate)
    pieces = codec_of(rules.tiles).pieces_of(word)
    return [step(start, direction, index) for index, piece in enumerate(pieces) if piece != "."]


def _replay_event(entry: dict[str, Any], board: Board, players: int) -> Event:
    """Return the event for a JSON object, and make its play or withdrawal on the board."""
    entry = {"tiles": "", "notes": [], "phonies": []} | entry
    kind = checks.choice("the kind of an event", entry.get("kind"), EVENT_KINDS)
    move = board.parse_move(typed_field(entry, "move", str)) if kind == "play" else None
    if kind == "withdrawn":
        board.undo()
    sizes = map(str, range(1, board.rules.rack_size + 1))
    if kind == "exchange" and entry["tiles"] not in sizes:
        raise FormatError("an exchange's tiles must be a count from 1 to the size of a rack")
    notes, phonies = (
        tuple(checks.instance(key, text, str) for text in typed_field(entry, key, list))
        for key in ("notes", "phonies")
    )
    return Event(
        seat=checks.integer("seat", entry.get("seat"), 0, players - 1),
        kind=kind,
        rack="",
        points=checks.integer("points", entry.get("points"), -TOTAL_LIMIT, TOTAL_LIMIT),
        total=checks.integer("total", entry.get("total"), -TOTAL_LIMIT, TOTAL_LIMIT),
        move=move,
        score=None if move is None else board.play(move, check_words=False),
        tiles=typed_field(entry, "tiles", str),
        notes=notes,
        phonies=phonies,
    )
