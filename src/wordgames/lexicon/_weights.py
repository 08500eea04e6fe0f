"""What counts as a weight."""

import sys
from collections.abc import Mapping
from numbers import Number
from typing import SupportsFloat, TypeGuard

from wordgames._support.checks import quote
from wordgames.errors import ArgumentError, ArgumentTypeError


def is_weighted(words: object) -> TypeGuard[Mapping[str, object]]:
    """Return whether *words* is a mapping with a number among its values."""
    return isinstance(words, Mapping) and any(map(_is_number, words.values()))


def checked_weight(word: object, value: object) -> float:
    """Return *value* as the weight of *word*, or raise an error that says why it cannot be."""
    subject = f"the weight of {quote(word)}"
    if not _is_number(value):
        raise ArgumentTypeError(f"{subject} must be a number, as others are, not {quote(value)}")
    try:
        if 0 <= (weight := float(value)) <= sys.float_info.max:
            return weight
    except (OverflowError, ValueError):
        pass  # It is an int too large for a float, or a Decimal that is a signalling NaN.
    raise ArgumentError(f"{subject} must be finite and not negative, not {quote(value)}")


def _is_number(value: object) -> TypeGuard[SupportsFloat]:
    """Return whether a value is a real number of any type, Decimal included. A bool is not."""
    return isinstance(value, Number) and not isinstance(value, bool | complex)
