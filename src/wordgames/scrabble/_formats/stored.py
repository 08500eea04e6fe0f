"""What Scrabble's own file formats have in common, such as the rules of a JSON document."""

from collections.abc import Mapping
from typing import Any

from wordgames._support.documents import typed_field
from wordgames.errors import ArgumentError, FormatError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._pieces.rules import Rules, rules_from_table, rules_to_table
from wordgames.scrabble._pieces.tiles import codec_of


def check_last_number(text: str, source: object, delimiter: str | None) -> None:
    """Refuse a table that we wrote if nothing follows its last number, which may then lack digits.

    We end every line with a line break. A spreadsheet may end the last with empty cells or a quote.
    """
    if not text.endswith(("\n", " ", '"', delimiter or " ")):
        raise cut_short(source)


def cut_short(source: object) -> FormatError:
    """Return the error for a file whose last line may have lost its end."""
    return FormatError(
        f"{source} seems damaged: it is cut short in its last line."
        " If that line is whole, add a line break after it"
    )


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Return the rules as JSON values.

    The tiles are a list, because their order matters and some databases sort an object's keys.
    """
    return rules_to_table(rules) | {"tiles": codec_of(rules.tiles).kinds}


def rules_from_json(document: Mapping[str, Any]) -> Rules:
    """Return the rules that `rules_to_json` wrote under a document's key "rules"."""
    table = typed_field(document, "rules", dict)
    try:
        tiles = {letter: figures for letter, *figures in typed_field(table, "tiles", list)}
    except (TypeError, ValueError):
        raise ArgumentError("its tiles cannot be read") from None
    return rules_from_table(table | {"tiles": tiles})


def kind_of_words(lexicon: Lexicon | None) -> str:
    """Return how a document describes its lexicon: "any", "embedded" or "own"."""
    if lexicon is None:
        return "any"
    return "embedded" if lexicon == Lexicon.default() else "own"
