"""Word lists in JSON: a list of words or of records, or an object whose keys are the words."""

import json
import re
from collections.abc import Iterator, Sequence

from wordgames._support import tables
from wordgames._support.checks import quote
from wordgames._support.files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._formats.layout import COLUMN_ADVICE, WORD_HEADINGS
from wordgames.lexicon._formats.options import Column

SIZE_LIMIT = 128 * MIB

# A bracket or brace must be followed by a quote or another of them, so [CH]E is not taken for JSON.
_START = re.compile(r'\s*[\[{]\s*["\[\]{}]')


def looks_like_json(text: str) -> bool:
    return _START.match(text) is not None


def document_in(text: str) -> object:
    """Parse a JSON document, or JSON Lines as a list. Raise `ValueError` if the text is neither."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        lines = [line for line in text.split("\n") if line.strip()]
        return json.loads(f"[{','.join(lines)}]")


def entries_in(document: object, column: Column) -> tuple[list[object], str]:
    """Return the values that should be words, and a notice that says where they were found."""
    names = [column.casefold()] if isinstance(column, str) else WORD_HEADINGS
    place = ""
    if isinstance(document, dict):
        nested = {key: value for key, value in document.items() if isinstance(value, list | dict)}
        named = tables.column_named(list(nested), names)
        # An object such as {"words": [...]} only wraps the list.
        is_wrapper = len(nested) == 1 and (named is not None or len(document) == 1)
        if is_wrapper or (named is not None and column):
            key = list(nested)[named or 0]
            document, place = nested[key], f" under {quote(key)}"
        elif nested and all(len(key) == 1 or key.isdigit() for key in document):
            # The words are grouped by their first letter or by their length.
            document = [word for group in nested.values() for word in group]
    if isinstance(document, dict):
        return list(document), f"read as JSON, with the keys{place} as the words"
    if not isinstance(document, list):
        raise FormatError("its JSON is neither a list nor an object")
    if document and isinstance(first := document[0], dict | list):
        key_or_index = _word_field(first, column, names)
        shown = quote(key_or_index if isinstance(key_or_index, str) else key_or_index + 1)
        notice = f"read as JSON, with the words in field {shown}{place}; {COLUMN_ADVICE}"
        return list(_field_values(document, key_or_index)), notice
    return document, f"read as JSON, with the words{place}" if place else "read as JSON"


def _word_field(
    record: dict[str, object] | list[object], column: Column, names: Sequence[str]
) -> str | int:
    """Return the key or index of the word in a record.

    It is the field that *column* numbers, or else one that has one of *names*. If no column was
    asked for, it may also be the first field that holds text.
    """
    keys: list[str | int] = list(record) if isinstance(record, dict) else list(range(len(record)))
    values = list(record.values()) if isinstance(record, dict) else record
    index = column - 1 if isinstance(column, int) else None
    if index is None and isinstance(record, dict):
        index = tables.column_named(list(record), names)
    if index is None and column is None:
        index = next((n for n, value in enumerate(values) if isinstance(value, str)), None)
    if index is None or index >= len(keys):
        wanted = "of text" if column is None else quote(column)
        raise FormatError(f"its first record has no field {wanted}: it is {quote(record)}")
    return keys[index]


def _field_values(records: list[object], key: str | int) -> Iterator[object]:
    """Yield one field of each record, or the whole record if it lacks that field."""
    for record in records:
        if isinstance(record, dict):
            yield record.get(key, record)
        elif isinstance(record, list) and isinstance(key, int) and key < len(record):
            yield record[key]
        else:
            yield record
