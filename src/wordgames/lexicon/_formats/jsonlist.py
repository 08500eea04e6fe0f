"""Word lists in JSON: a list of words or of records, or an object whose keys are the words."""

import json
import re
from collections.abc import Iterator

from wordgames._support import tables
from wordgames._support.checks import quote
from wordgames._support.files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._formats.layout import HEADINGS, OVERRULE_COLUMN
from wordgames.lexicon._formats.options import Column

SIZE_LIMIT = 128 * MIB

_START = re.compile(r'\s*[\[{]\s*["\[\]{}]')


def looks_like_json(text: str) -> bool:
    return _START.match(text) is not None


def document_in(text: str) -> object:
    """Parse one document, or one to a line. Raise ValueError if it is neither."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return json.loads(f"[{','.join(filter(str.strip, text.split(chr(10))))}]")


def entries_in(document: object, column: Column) -> tuple[list[object], str]:
    """Return what should be words, and a notice of where they were found."""
    names = [column.casefold()] if isinstance(column, str) else HEADINGS
    place = ""
    if isinstance(document, dict):
        holders = {key: value for key, value in document.items() if isinstance(value, list | dict)}
        named = tables.column_named(list(holders), names)
        is_wrapper = len(holders) == 1 and (named is not None or len(document) == 1)
        if is_wrapper or (named is not None and column):
            key = list(holders)[named or 0]
            document, place = holders[key], f" under {quote(key)}"
        elif holders and all(len(key) == 1 or key.isdigit() for key in document):
            document = [word for group in holders.values() for word in group]  # by letter or length
    if isinstance(document, dict):
        return list(document), f"read as JSON, with the keys{place} as the words"
    if not isinstance(document, list):
        raise FormatError("its JSON is neither a list nor an object")
    if document and isinstance(first := document[0], dict | list):
        key_or_index = _field_of(first, column)
        shown = quote(key_or_index if isinstance(key_or_index, str) else key_or_index + 1)
        notice = f"read as JSON, with the words in field {shown}{place}; {OVERRULE_COLUMN}"
        return list(_fields(document, key_or_index)), notice
    return document, f"read as JSON, with the words{place}" if place else "read as JSON"


def _field_of(record: dict[str, object] | list[object], column: Column) -> str | int:
    keys: list[str | int] = list(record) if isinstance(record, dict) else list(range(len(record)))
    values = list(record.values()) if isinstance(record, dict) else record
    names = [column.casefold()] if isinstance(column, str) else HEADINGS
    index = column - 1 if isinstance(column, int) else None
    if index is None and isinstance(record, dict):
        index = tables.column_named(list(record), names)
    if index is None and column is None:
        index = next((n for n, value in enumerate(values) if isinstance(value, str)), None)
    if index is None or index >= len(keys):
        wanted = "of text" if column is None else quote(column)
        raise FormatError(f"its first record has no field {wanted}: it is {quote(record)}")
    return keys[index]


def _fields(records: list[object], key: str | int) -> Iterator[object]:
    for record in records:
        if isinstance(record, dict):
            yield record.get(key, record)
        elif isinstance(record, list) and isinstance(key, int) and key < len(record):
            yield record[key]
        else:
            yield record
