"""What the JSON documents of both games have in common. See docs/formats.md.

No schema library reads them, because most of their checks are of values, such as a seat among the
players, which a schema would not replace.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from wordgames._support import checks
from wordgames._support.files import MIB
from wordgames.errors import (
    ArgumentError,
    FormatError,
    LimitError,
    WordGamesError,
)

GAME_SIZE_LIMIT = 16 * MIB
VIEW_SIZE_LIMIT = 4 * MIB


def parse_document(
    text: str, source: object, noun: str, mark: str, newest: int, size_limit: int
) -> dict[str, Any]:
    """Parse a JSON document whose format is *mark*, and whose version is at most *newest*.

    Messages call the text *source*, and call what it should be a *noun*, such as "saved game".
    """
    if len(checks.instance("text", text, str)) > size_limit:
        raise LimitError(f"{source} is past the limit of {size_limit // MIB} MiB")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{source} is not a {noun}: it is not JSON ({error})") from None
    if not isinstance(document, dict) or "format" not in document:
        raise FormatError(f"{source} is not a {noun}")
    if document["format"] != mark:
        raise FormatError(
            f"{source} is not a {noun} of this kind:"
            f" its format is {checks.quote(document['format'])}, not {mark!r}"
        )
    if document.get("version") not in range(1, newest + 1):
        raise FormatError(
            f"{source} is a {noun} of format version {checks.quote(document.get('version'))},"
            f" and this release reads up to version {newest}"
        )
    return document


@contextmanager
def errors_as_damage(source: object, noun: str = "saved game") -> Iterator[None]:
    """Turn an error in the block into a `FormatError` that calls the document damaged."""
    try:
        yield
    except WordGamesError as error:
        raise FormatError(f"{source} is a damaged {noun}: {error}") from None


def typed_field(document: Mapping[str, Any], key: str, kind: type) -> Any:
    """Return the value of a key, which must be there and be of type *kind*."""
    return checks.instance(key, document.get(key), kind)


def seed_field(document: Mapping[str, Any]) -> int:
    """Return a saved game's seed. It is text, because JavaScript would round so large a number."""
    try:
        return int(typed_field(document, "seed", str))
    except ValueError:
        raise ArgumentError("its seed cannot be read") from None


def saved_game_text(document: Mapping[str, Any]) -> str:
    """Return the JSON text of a saved game, with one line for each key."""
    try:
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
    except (TypeError, ValueError, RecursionError) as error:
        raise ArgumentError(f"the game's extras cannot be written as JSON: {error}") from None
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    # The text is ASCII, so it has as many bytes as characters.
    if len(text) > GAME_SIZE_LIMIT:
        limit = f"{GAME_SIZE_LIMIT // MIB} MiB"
        raise LimitError(f"with its extras, the game is past the limit of {limit} for a saved game")
    return text
