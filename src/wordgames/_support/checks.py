"""Checks of public arguments, so that every call refuses them in the same words."""

import operator
import os
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import Enum
from numbers import Real
from typing import SupportsIndex, TypeGuard, TypeVar, cast, overload
from unicodedata import category

from wordgames.errors import ArgumentError, ArgumentTypeError, OutOfRangeError

StrPath = str | os.PathLike[str]

T = TypeVar("T")
Name = TypeVar("Name", bound=str)


class Omitted(Enum):
    """The default of an argument for which None means something else, or is an error."""

    OMITTED = "omitted"

    def __repr__(self) -> str:
        return "..."


OMITTED = Omitted.OMITTED


def quote(value: object, width: int = 40) -> str:
    """Return a repr that is short enough for a message, whatever the size of the input."""
    if isinstance(value, str) and len(value) > width:
        return repr(value[:width] + "...")
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        # Python has no repr for an int of thousands of digits, or for very deep nesting.
        return f"a huge {type(value).__name__}"
    is_too_long = not isinstance(value, str) and len(text) > 2 * width
    return text[: 2 * width] + "..." if is_too_long else text


def instance(name: str, value: object, kind: type[T]) -> T:
    """Return *value*, which must be a *kind*."""
    if not isinstance(value, kind):
        raise ArgumentTypeError(f"{name} must be of type {kind.__name__}, not {quote(value)}")
    return value


def plain_text(name: str, text: object) -> str:
    """Return *text*, which must be a `str`, as exactly that type. The core takes no subclass."""
    return str.__str__(instance(name, text, str))


def integer(name: str, value: object, low: int, high: int | None = None) -> int:
    """Return *value*, which must be a whole number from *low* to *high*."""
    number = value if type(value) is int else whole_number(name, value)
    if number < low or (high is not None and number > high):
        span = f"at least {low}" if high is None else f"from {low} to {high:,}"
        raise ArgumentError(f"{name} must be {span}, not {quote(number)}")
    return number


def result_limit(limit: object) -> int:
    """Check the most results that a search may give, and return it as the core takes it."""
    if type(limit) is int and 0 <= limit <= sys.maxsize:
        return limit  # The checks below take a tenth of the time of a quick search.
    return sys.maxsize if limit is None else min(integer("limit", limit, 0), sys.maxsize)


def whole_number(name: str, value: object) -> int:
    """Return as an int any whole number, such as one of numpy's, but not a bool."""
    # Before numpy 2, its own bool was named bool_, and could be used as an index.
    if type(value).__name__ not in ("bool", "bool_"):
        with suppress(TypeError):
            return operator.index(cast(SupportsIndex, value))
    raise ArgumentTypeError(f"{name} must be a whole number, not {quote(value)}")


def is_number(value: object) -> TypeGuard[float]:
    """Return whether a value is a real number, such as an int, a float or one of numpy's."""
    # The first test only saves time, since an abstract class is slow to test for.
    return type(value) is float or isinstance(value, Real)


def duration(name: str, value: object) -> float:
    """Return *value*, which must be a number of seconds."""
    if not is_number(value) or isinstance(value, bool):
        raise ArgumentTypeError(f"{name} must be a number, not {quote(value)}")
    if not value >= 0:
        raise ArgumentError(f"{name} must be 0 or more, not {quote(value)}")
    # The cap turns infinity and huge integers into a time that a clock can be compared with.
    return float(min(value, 1e12))


def callback(name: str, value: object) -> None:
    """Check that *value* is None or can be called."""
    if value is not None and not callable(value):
        raise ArgumentTypeError(f"{name} must be callable, not {quote(value)}")


def choice(name: str, value: object, choices: Collection[Name]) -> Name:
    """Return *value*, which must be one of *choices*."""
    if not isinstance(value, str) or value not in choices:
        raise ArgumentError(f"{name} must be one of {', '.join(choices)}, not {quote(value)}")
    return cast(Name, value)


def several(name: str, values: Iterable[T], hint: str = "") -> Iterable[T]:
    """Return an iterator over *values*, which must be an iterable other than a string.

    A string is refused because it would be taken for a list of letters. *hint* ends the message.
    """
    if not isinstance(values, str | bytes):
        try:
            return iter(values)
        except TypeError:
            pass
    raise ArgumentTypeError(f"{name} must be a list or other iterable, not {quote(values)}{hint}")


@overload
def picked(index: slice, count: int, noun: str) -> range: ...
@overload
def picked(index: SupportsIndex, count: int, noun: str) -> int: ...
def picked(index: SupportsIndex | slice, count: int, noun: str) -> int | range:
    """Return the position that an index selects among *count* items, or the range for a slice.

    A negative index counts from the end. *noun* names one item in the error message.
    """
    try:
        return range(count)[index]
    except IndexError:
        raise OutOfRangeError(f"{quote(index)} is past the end of {counted(count, noun)}") from None
    except (TypeError, ValueError):
        raise ArgumentTypeError(f"{quote(index)} is not an index or a slice") from None


def printable(text: str) -> str:
    """Return *text* with its control characters escaped, so that a terminal cannot obey them."""
    if text.isprintable():
        return text
    return "".join(part if _is_text(part) else repr(part)[1:-1] for part in text)


def _is_text(character: str) -> bool:
    """Return whether a character is safe to print.

    Beyond what Python calls printable, a name may hold spaces of any width, and the zero-width
    joiners of Persian and of emoji.
    """
    return character.isprintable() or category(character) == "Zs" or character in "\u200c\u200d"


def counted(count: int, noun: str) -> str:
    """Return "1 tile" or "2 tiles"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
