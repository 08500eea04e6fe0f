"""Write and read the JSON of a view."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from wordgames._core.support.limits import MAX_GHOST_PLAYERS
from wordgames._support import checks
from wordgames._support.documents import (
    VIEW_SIZE_LIMIT,
    errors_as_damage,
    parse_document,
    typed_field,
)
from wordgames._support.players import checked_names
from wordgames.ghost._formats.game_json import round_from_json
from wordgames.ghost._formats.word_lists import identity_field, identity_of, lexicon_for
from wordgames.ghost._rounds import letters_after
from wordgames.ghost._turns import VARIANTS
from wordgames.lexicon import Lexicon

FORMAT = "wordgames ghost view"
VERSION = 1


def dumps(view: Mapping[str, Any]) -> str:
    """Return the JSON text for the fields of a `View`."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "words": identity_of(view["lexicon"])._asdict(),
        **{key: view[key] for key in ("variant", "min_length", "fragment", "players", "names")},
        **{key: view[key] for key in ("player", "to_move", "last_mover", "winners")},
        "is_over": bool(view["winners"]),
        "letters": letters_after(view["rounds"], view["names"]),
        "rounds": list(map(asdict, view["rounds"])),
    }
    return json.dumps(document, separators=(",", ":"))


def loads(text: str, lexicon: Lexicon | checks.StrPath | None) -> dict[str, Any]:
    """Return the fields of a `View`, except its seed, from JSON text."""
    document = parse_document(text, "the text", "view", FORMAT, VERSION, VIEW_SIZE_LIMIT)
    with errors_as_damage("the text", "view"):
        words, fields = identity_field(document, "words"), _view_fields(document)
    return fields | {"lexicon": lexicon_for(words, lexicon, "the text")}


def _view_fields(document: dict[str, Any]) -> dict[str, Any]:
    """Check a parsed document, and return the fields of its view apart from the lexicon."""
    # A view of a position alone names nobody.
    listed, last_mover = typed_field(document, "names", list), document.get("last_mover")
    names = checked_names(listed, MAX_GHOST_PLAYERS) if listed else ()

    def name(role: str, value: object) -> str:
        return checks.choice(role, value, names or ("",))

    return {
        "fragment": typed_field(document, "fragment", str),
        "players": checks.integer("players", document.get("players"), 1, MAX_GHOST_PLAYERS),
        "min_length": checks.integer("min_length", document.get("min_length"), 1),
        "variant": checks.choice("variant", document.get("variant"), VARIANTS),
        "names": names,
        "player": name("player", document.get("player")),
        "to_move": name("to_move", document.get("to_move")),
        "last_mover": None if last_mover is None else name("last_mover", last_mover),
        "rounds": tuple(round_from_json(x, names) for x in typed_field(document, "rounds", list)),
        "winners": tuple(name("a winner", x) for x in typed_field(document, "winners", list)),
    }
