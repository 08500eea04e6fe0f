"""Tell which column of a word list holds its counts, by its heading or else by its numbers.

Every threshold here is a guess, which the examples in tests/lexicon/formats/test_counts.py check.
"""

import re
import statistics
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from wordgames._support.checks import counted, quote
from wordgames._support.tables import cell_at, column_named
from wordgames.errors import FormatError
from wordgames.lexicon._formats.counts.numbers import decimal_mark_of, value_of, values_of
from wordgames.lexicon._formats.lines import is_bad_number
from wordgames.lexicon._formats.options import COLUMN_LIMIT, Weights

T = TypeVar("T")

_PLAIN_COUNT_HEADINGS = ("weight", "count", "frequency", "freq")
_COUNT_HEADING = re.compile(
    r"count|fr[eé][qck]|weight|occurr|probab|anzahl|häufig|частот|^(?:n|f|hits|total)$"
)
# These headings are tested first, since "frequency rank" and "letter count" are not counts.
_OTHER_HEADING = re.compile(
    r"rank|length|letter|syllab|cumul|(?<![^\W_])(?:rang|rango|platz|id|index|lines?|row|pos"
    r"|position|order|no|nr|len|year|level|page|unnamed)(?![^\W_])|^[#№]$"
)

_SAMPLE_SIZE = 500
_SAMPLE_HEAD = 30
# This many numbers are enough to show that they are spread evenly, which counts never are.
_MIN_TELLING_SIZE = 10
# The largest rank is at most this many times the number of rows, if the ranks are sorted, if they
# are sorted but few, and if they are shuffled.
_MAX_SORTED_RANK, _MAX_SHORT_LIST_RANK, _MAX_SHUFFLED_RANK = 100, 5, 2
_LONGEST_FALLING_COUNTS = 5  # Counts may fall as 3, 2, 1 by chance in a list of this many words.


class WeightColumn(NamedTuple):
    """Where the weights of a list are, and how to read them.

    Attributes:
        number: The column, counted from 0, or None if the list gives no weights.
        decimal_mark: The mark that makes 1.234 or 1,234 a fraction.
        notices: What to tell the user about these choices.
    """

    number: int | None = None
    decimal_mark: str = "."
    notices: tuple[str, ...] = ()


class Sample(NamedTuple):
    """Some rows from all through a list, in order.

    Attributes:
        rows: The cells of each row.
        headings: The names of the columns, if they have any.
        word_column: The column of the words, counted from 0.
        size: About how many rows the whole list has.
        delimiter: The character between cells, if there is one.
    """

    rows: Sequence[Sequence[str]]
    headings: Sequence[str]
    word_column: int
    size: int
    delimiter: str | None = None

    def column(self, number: int) -> list[str]:
        return [cell_at(row, number) for row in self.rows]

    def name_of(self, number: int) -> str:
        heading = cell_at(self.headings, number)
        return f"column {number + 1}" + (f" ({quote(heading)})" if heading else "")

    @property
    def width(self) -> int:
        return max(map(len, [self.headings, *self.rows]))


def sampled(items: Sequence[T]) -> list[T]:
    """Return all of a few items. Of many, return the first ones and an even spread of the rest."""
    return [*items[:_SAMPLE_HEAD], *items[_SAMPLE_HEAD :: len(items) // _SAMPLE_SIZE + 1]]


def is_known_heading(text: str) -> bool:
    """Return whether a heading says that its column holds counts, or that it does not."""
    return _names_counts(text) or _OTHER_HEADING.search(text.casefold()) is not None


def _names_counts(heading: str) -> bool:
    heading = heading.casefold()
    return _COUNT_HEADING.search(heading) is not None and not _OTHER_HEADING.search(heading)


def weight_column(sample: Sample, wanted: Weights) -> WeightColumn:
    """Return the column of weights. *wanted* is the user's choice, or None."""
    if wanted is False:
        return WeightColumn()
    number, notice = (
        _found_column(sample) if wanted is None else (_named_column(sample, wanted), "")
    )
    notices = [notice] if notice else []
    if number is None:
        return WeightColumn(notices=tuple(notices))
    decimal_mark, doubtful = decimal_mark_of(sample.column(number), sample.delimiter)
    if doubtful is not None:
        notices.append(f"the weight {doubtful} is read as {value_of(doubtful, decimal_mark):g}")
    return WeightColumn(number, decimal_mark, tuple(notices))


def _named_column(sample: Sample, wanted: str | int) -> int:
    """Return the column that the user named by its heading or by its number from 1."""
    if isinstance(wanted, int):
        number = wanted - 1
    elif (named := column_named(sample.headings, [wanted.casefold()])) is not None:
        number = named
    else:
        found = f"headings are {quote(list(sample.headings))}"
        found = found if sample.headings else "columns have no headings, so give a number from 1"
        raise FormatError(f"it has no column of weights named {quote(wanted)}: its {found}")
    if number >= sample.width:
        columns = counted(sample.width, "column")
        raise FormatError(f"it has {columns}, so there is no column {number + 1} of weights")
    if number == sample.word_column:
        raise FormatError(f"its {sample.name_of(number)} holds the words, and not their weights")
    return number


def _found_column(sample: Sample) -> tuple[int | None, str]:
    """Return the column that plainly holds counts, if one does, and a notice for the user."""
    headed: list[int] = []
    unknown: list[int] = []
    for number in range(min(sample.width, COLUMN_LIMIT)):
        if number == sample.word_column:
            continue
        heading, cells = cell_at(sample.headings, number), sample.column(number)
        numbers = len(values_of(cells, "."))
        if _names_counts(heading) and (numbers or any(map(is_bad_number, cells))):
            headed.append(number)
        elif numbers and 2 * numbers >= len(cells) and not _is_plainly_other(sample, number):
            unknown.append(number)
    if headed:
        plain = column_named(sample.headings, _PLAIN_COUNT_HEADINGS)
        chosen = plain if plain in headed else headed[0]
        return chosen, _choice_notice(sample, chosen) if len(headed) > 1 else ""
    counts = [number for number in unknown if _may_be_counts(sample, number)]
    if len(counts) == 1:
        is_plain = len(unknown) == 1 and not sample.headings
        return counts[0], "" if is_plain else _choice_notice(sample, counts[0])
    if not unknown:
        return None, ""
    doubtful = " and ".join(map(sample.name_of, (counts or unknown)[:3]))
    doubt = "may each be counts or ranks" if counts else "may be ranks, or other than counts"
    return None, (
        f"the numbers in {doubtful} {doubt}, so no weights were read;"
        " --weights (weights=) names the column of counts"
    )


def _is_plainly_other(sample: Sample, number: int) -> bool:
    """Return whether a column's heading, or else its numbers, show that it holds no counts."""
    heading, cells = cell_at(sample.headings, number), sample.column(number)
    if heading:
        return is_known_heading(heading)
    # A table from pandas or R begins with its row numbers, under an empty heading.
    return number == 0 and bool(sample.headings) and cells[0] in ("0", "1")


def _choice_notice(sample: Sample, number: int) -> str:
    return f"the weights are in {sample.name_of(number)}; --weights (weights=) picks another"


def _may_be_counts(sample: Sample, number: int) -> bool:
    """Return whether a column of numbers, which has no heading that is known here, holds counts."""
    cells = sample.column(number)
    values = values_of(cells, decimal_mark_of(cells, sample.delimiter)[0])
    # Under a heading such as "sentiment", a gap or a negative number is not a fault of the list.
    if cell_at(sample.headings, number) and (len(values) < len(cells) or min(values) < 0):
        return False
    lengths = [len(word) for word in sample.column(sample.word_column)]
    are_lengths = len(values) > 2 and values == lengths
    return not are_lengths and not may_be_ranks(values, sample.size)


def may_be_ranks(values: Sequence[float], size: int) -> bool:
    """Return whether a sample of numbers, from a list of *size* rows, may be ranks or line numbers.

    Ranks seldom repeat, are spread evenly, and go little past the size of the list unless many
    words were left out of it. Counts have many ties, or a few values far above the rest.
    """
    different = len(set(values))
    if different < 2 or min(values) < 0 or not all(value.is_integer() for value in values):
        return False
    steps = {later - earlier for earlier, later in pairwise(values)}
    first, largest, is_long = values[0], max(values), len(values) >= _MIN_TELLING_SIZE
    if steps == {1}:
        return first <= 1 or len(values) > 2
    if min(steps) >= 0:
        if is_long:
            is_even = 4 * statistics.median(values) >= largest
            return is_even and 2 * different > len(values) and largest <= _MAX_SORTED_RANK * size
        starts_at_first_rank = first <= 1 and values[1] > 1
        return starts_at_first_rank and len(values) > 2 and largest <= _MAX_SHORT_LIST_RANK * size
    if max(steps) < 0 and len(values) <= _LONGEST_FALLING_COUNTS:
        return False
    return different == len(values) and largest <= (_MAX_SHUFFLED_RANK * size if is_long else size)
