"""Read the weights of a word list in JSON."""

import json
import sys
from collections.abc import Iterable, Sequence
from itertools import repeat

from wordgames._support.checks import quote
from wordgames.lexicon._formats.counts.columns import Sample, sampled, weight_column
from wordgames.lexicon._formats.counts.numbers import weight_in
from wordgames.lexicon._formats.counts.reader import weight_error
from wordgames.lexicon._formats.jsonlist import JsonTable, field_of
from wordgames.lexicon._formats.options import COLUMN_LIMIT, Weights


def weights_in(
    table: JsonTable, wanted: Weights, text: str
) -> tuple[Iterable[float | None], Sequence[str]]:
    """Return the weight of each word or None, and notices. *text* is the JSON, for errors."""
    keys = table.keys[:COLUMN_LIMIT]
    rows = [[_as_cell(field_of(x, key)) for key in keys] for x in sampled(table.records)]
    headings = [key if isinstance(key, str) else "" for key in keys]
    sample = Sample(rows, headings if any(headings) else [], table.word_column, len(table.words))
    column = weight_column(sample, wanted)
    if column.number is None:
        return repeat(None), column.notices
    key = keys[column.number]
    weights: list[float] = []
    for word, record in zip(table.words, table.records, strict=True):
        value = field_of(record, key)
        if (type(value) is int or type(value) is float) and 0 <= value <= sys.float_info.max:
            weights.append(value)
            continue
        if value is None:
            value = ""
        written = value if isinstance(value, str) else quote(value)
        try:
            weights.append(weight_in(written, column.decimal_mark))
        except ValueError as fault:
            raise weight_error(_line_of(word, text), word, fault) from None
    return weights, column.notices


def _as_cell(value: object) -> str:
    """Return a value as a table would hold it."""
    if type(value) is float:
        # With an exponent, the point cannot be taken for a separator of thousands.
        return f"{value:.16e}"
    return str(value) if type(value) in (int, str) else ""


def _line_of(word: object, text: str) -> int:
    """Return the number of the first line of some JSON that has *word*."""
    if not isinstance(word, str):
        return 1
    places = (text.find(json.dumps(word, ensure_ascii=escaped)) for escaped in (False, True))
    return text.count("\n", 0, max(*places, 0)) + 1
