"""Numbers as people write them, with separators of thousands and with decimal commas."""

import math
import re
from collections.abc import Sequence

from wordgames._support.checks import quote
from wordgames._support.tables import GROUP_MARKS

_NORMAL_MARKS = str.maketrans({**dict.fromkeys(GROUP_MARKS, " "), "−": "-", "\u066b": "."})
# In India, the groups before the last have two digits, as in 12,34,567.
_GROUPED = re.compile(
    r"[-+]?(?!0)\d{1,3}(?=(?P<group>[., ]))(?:(?P=group)\d{2,3})*(?P=group)\d{3}"
    r"(?:(?!(?P=group))(?P<decimal>[.,])\d++)?"
)
_UNGROUPED = re.compile(r"[-+]?(?=[.,]?\d)\d*+(?P<decimal>[.,])?\d*+(?:[eE][-+]?\d++)?")
_OTHER_MARK = {".": ",", ",": "."}


def _normalized(text: str) -> str:
    """Return a number without a percent sign or a colon after it, and with its usual marks."""
    return text.translate(_NORMAL_MARKS).rstrip("%:) ")


def value_of(text: str, decimal_mark: str) -> float | None:
    """Return the number in *text*, or None if it is not one.

    *decimal_mark* decides only what the number's own form leaves open, as 1.234 and 1,234 do.
    """
    if text.isdecimal():
        return float(text)
    text = _normalized(text)
    grouped, ungrouped = _GROUPED.fullmatch(text), _UNGROUPED.fullmatch(text)
    if grouped and not (ungrouped and ungrouped["decimal"] == decimal_mark):
        text = text.replace(grouped["group"], "")
    elif not ungrouped:
        return None
    return float(text.replace(",", "."))


def weight_in(text: str, decimal_mark: str) -> float:
    """Return the weight in *text*, or raise a `ValueError` that completes "the weight is ..."."""
    value = value_of(text, decimal_mark)
    if value is None:
        raise ValueError(f"{quote(text)}, which is not a finite number" if text else "missing")
    if value < 0:
        raise ValueError(f"{quote(text)}, which is negative")
    if math.isinf(value):
        raise ValueError(f"{quote(text)}, which is too large")
    return value


def decimal_mark_of(texts: Sequence[str], delimiter: str | None) -> tuple[str, str | None]:
    """Return the decimal mark of a column of numbers, and one of them if the mark is in doubt.

    It is in doubt if all the numbers that have a point or a comma are like 1.234 or 1,234.
    """
    doubtful: list[tuple[str, str]] = []
    whole: list[str] = []
    for text in map(_normalized, texts):
        grouped, ungrouped = _GROUPED.fullmatch(text), _UNGROUPED.fullmatch(text)
        if grouped and ungrouped:
            doubtful.append((text, grouped["group"]))
        elif (number := grouped or ungrouped) and number["decimal"]:
            return number["decimal"], None
        elif grouped and grouped["group"] in _OTHER_MARK:
            return _OTHER_MARK[grouped["group"]], None
        elif ungrouped:
            whole.append(text)
    # A spreadsheet divides its cells by semicolons where the comma is the decimal mark.
    usual_mark = "," if delimiter == ";" else "."
    if not doubtful:
        return usual_mark, None
    example, mark = doubtful[0]
    if not whole:  # The words then come in the same order whichever way the numbers are read.
        return usual_mark, example
    has_ungrouped_thousands = any(len(text) > 3 for text in whole)
    other_mark = _OTHER_MARK[mark]
    if is_descending(texts, mark) and not is_descending(texts, other_mark):
        return mark, example
    return (usual_mark if has_ungrouped_thousands else other_mark), example


def values_of(texts: Sequence[str], decimal_mark: str) -> list[float]:
    """Return the values of those *texts* that are numbers."""
    return [value for text in texts if (value := value_of(text, decimal_mark)) is not None]


def is_descending(texts: Sequence[str], decimal_mark: str) -> bool:
    values = values_of(texts, decimal_mark)
    return values == sorted(values, reverse=True)
