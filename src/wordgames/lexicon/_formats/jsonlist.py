"""Word lists in JSON: a list of words or of records, or an object whose keys are the words."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordgames._support import tables
from wordgames._support.checks import quote
from wordgames._support.files import MIB
from wordgames.errors import FormatError
from wordgames.lexicon._formats.layout import COLUMN_ADVICE, mostly_repeat
from wordgames.lexicon._formats.options import Column
from wordgames.lexicon._formats.titles import WORD_HEADINGS
from wordgames.lexicon._letters import is_word

SIZE_LIMIT = 128 * MIB
_NESTED = (list, dict)

# This matches the start of JSON, or of what was meant to be JSON. It does not match [CH]E, a title
# such as [Animals], or a list of strings as Python prints it, which is read as a run of words.
_START = re.compile(
    r"""
    (?: \s*+ (?: //.*+ | \#.*+ | ```.*+ | /\*(?s:.*?)\*/ ) )*+ \s*+  # Comments or a fence
    (?: [\[{] \s*+ (?: ["“\[\]{}] | // | /\* )              # ["cat" or [[
      | \{ \s*+ '?\w++'? \s*+ :                            # {words: or {'words':
      | \[ \s*+ \w++ \s*+ ,                                # [1, or [cat,
      | [\w ."]++ [=:] \ *+ [\[{]" [^"\n]*+ " \ *+ [,:]    # words = ["cat",
    )""",
    re.VERBOSE,
)


class JsonTable(NamedTuple):
    """The entries of a JSON document, seen as the rows of a table.

    Attributes:
        words: The values that should be words.
        records: For each of them, the list or object that holds the rest of its row.
        keys: For each column, its index or key in a record. It is None for an object's keys.
        word_column: The column of the words, counted from 0.
        notice: What to tell the user about where the words were found.
    """

    words: list[object]
    records: list[object]
    keys: Sequence[str | int | None]
    word_column: int
    notice: str


def looks_like_json(text: str) -> bool:
    return _START.match(text) is not None


def document_in(text: str) -> object:
    """Parse a JSON document, or JSON Lines as a list. Raise `FormatError` if it is neither."""
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            # In JSON Lines, the second value begins a line, and the first takes only one.
            if error.msg != "Extra data" or text[: error.pos].strip().count("\n"):
                raise
            return list(_json_lines(text))
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is not valid JSON: {error}") from None


def _json_lines(text: str) -> Iterator[object]:
    """Yield the value on each line. An error gives its place in the whole *text*."""
    start = 0
    for line in text.split("\n"):
        try:
            if line.strip():
                yield json.loads(line)
        except json.JSONDecodeError as error:
            raise json.JSONDecodeError(error.msg, text, start + error.pos) from None
        start += len(line) + 1


def table_in(document: object, column: Column) -> JsonTable:
    """Return the entries of a document."""
    names = [column.casefold()] if isinstance(column, str) else WORD_HEADINGS
    place = ""
    while isinstance(document, dict) and (key := _wrapping_key(document, column, names)):
        document, place = document[key], f" under {quote(key)}"
        if key.casefold() in names and isinstance(document, dict) and len(document) > 1:
            break
    if isinstance(document, dict):
        groups = [value for value in document.values() if isinstance(value, _NESTED)]
        if groups and all(map(str.isdigit, document)):
            # A number is the ID of a record, or else it labels a group, as a length does.
            document = groups if _are_records(groups) else _merged(groups)
        elif groups and column != 1 and _is_grouped_by_first_letter(document):
            document = _merged(groups)
        elif column is None and _may_be_labels(document):
            raise FormatError(
                f"the keys of its JSON, such as {quote(next(iter(document)))}, may be words or"
                " labels. Give --column (column=) with the key of the list, or 1 for the keys"
            )
        elif isinstance(column, str) and not place:
            raise FormatError(f"its JSON has no list under the key {quote(column)}")
    if isinstance(document, dict):
        # A value is either a record, or the only other cell of its key's row.
        records = [x if isinstance(x, _NESTED) else [x] for x in document.values()]
        notice = f"read as JSON, with the keys{place} as the words"
        keys = [None, *_keys_of(records[0])] if records else []
        return JsonTable(list(document), list(records), keys, 0, notice)
    if not isinstance(document, list):
        raise FormatError("its JSON is neither a list nor an object")
    if document and isinstance(first := document[0], dict | list):
        key_or_index = _word_field(first, column, names)
        shown = quote(key_or_index if isinstance(key_or_index, str) else key_or_index + 1)
        values = [field_of(record, key_or_index) or record for record in document]
        is_named = column is not None or str(key_or_index).casefold() in names
        if not is_named and mostly_repeat([x for x in values if isinstance(x, str)]):
            raise FormatError(
                f"its field {shown} repeats values such as {quote(values[0])}, so it may not hold"
                " the words. Give --column (column=) with their field"
            )
        notice = f"read as JSON, with the words in field {shown}{place}; {COLUMN_ADVICE}"
        keys = [*_keys_of(first)]
        return JsonTable(values, document, keys, keys.index(key_or_index), notice)
    notice = f"read as JSON, with the words{place}" if place else "read as JSON"
    return JsonTable(document, [], [None], 0, notice)


def _are_records(groups: list[list[object] | dict[str, object]]) -> bool:
    """Return whether there are several objects that share a key, which groups of words do not."""
    keys = [set(group) for group in groups if isinstance(group, dict)]
    return len(keys) > 1 and bool(set.intersection(*keys))


def _is_grouped_by_first_letter(document: dict[str, object]) -> bool:
    """Return whether an object's keys label groups, and are not words of one character."""
    if not all(len(key) == 1 or key.isdigit() for key in document):
        return False
    fits = []
    for letter, group in document.items():
        for member in group if isinstance(group, _NESTED) else ():
            if isinstance(member, str):
                fits.append(member.casefold().startswith(letter.casefold()))
            else:
                fits.append(isinstance(member, _NESTED))
    return 2 * sum(fits) >= len(fits)


def _merged(groups: list[list[object] | dict[str, object]]) -> object:
    """Return the entries of several groups as one object, or as one list if any group is a list."""
    objects = [group for group in groups if isinstance(group, dict)]
    if len(objects) == len(groups):
        return {word: value for group in objects for word, value in group.items()}
    return [word for group in groups for word in group]


def _keys_of(record: dict[str, object] | list[object]) -> list[str | int]:
    return list(record) if isinstance(record, dict) else list(range(len(record)))


def field_of(record: object, key: str | int | None) -> object:
    """Return a field of a record, or None if it has no such field."""
    if isinstance(record, list):
        return record[key] if isinstance(key, int) and key < len(record) else None
    return record.get(key) if isinstance(record, dict) else None


def _wrapping_key(document: dict[str, object], column: Column, names: Sequence[str]) -> str | None:
    """Return the key of the list in an object such as {"words": [...]}, which only wraps it."""
    nested = [key for key, value in document.items() if isinstance(value, _NESTED)]
    named = tables.column_named(nested, names)
    if named is not None and (len(nested) == 1 or isinstance(column, str)):
        return nested[named]
    return nested[0] if len(nested) == len(document) == 1 else None


def _may_be_labels(document: dict[str, object]) -> bool:
    """Return whether an object's values suggest that the words are in them, and not in its keys."""
    values = [value for value in document.values() if value is not None]
    nested = [value for value in values if isinstance(value, _NESTED)]
    if 0 < len(nested) < len(values):
        return True
    lists = [value for value in nested if isinstance(value, list) and value]
    word_lists = [each for each in lists if isinstance(each[0], str) and is_word(each[0])]
    has_named_list = any(isinstance(document.get(name), list) for name in WORD_HEADINGS)
    return 2 * len(word_lists) > len(lists) or (has_named_list and len(lists) < len(nested))


def _word_field(
    record: dict[str, object] | list[object], column: Column, names: Sequence[str]
) -> str | int:
    """Return the key or index of the word in a record.

    It is the field that *column* numbers, or else one that has one of *names*. If no column was
    asked for, it may also be the first field that holds text.
    """
    keys = _keys_of(record)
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
