"""Turn the results of the scaling study into a report, and estimate how large a list can grow."""

from collections.abc import Sequence
from typing import NamedTuple

from wordgames._core.support.limits import MAX_WORDS
from wordgames._support.checks import counted
from wordgames._support.files import MIB
from wordgames.bench._report import (
    FIT_RATIO,
    FIT_SPAN,
    TIMING_METHOD,
    Plot,
    ReportTable,
    Series,
    StudyReport,
    Trend,
    duration,
    noise_warnings,
    time_cell,
)
from wordgames.bench._running import BenchmarkInfo
from wordgames.lexicon._formats.reading import INPUT_LIMIT

_METHOD = (
    "Build is Lexicon.from_file under pytest-benchmark, on a sorted file of a random sample. Peak"
    " is the rise in resident memory during a build in a fresh process, which is measured only on"
    ' Linux. First advice is recommend("") on a new WordTree for two players, and cached advice is'
    f" the same call again. {TIMING_METHOD} Growth is fitted by least squares on the logarithms,"
    f" and is given only if every figure is within a factor of {FIT_RATIO} of the line."
)

_MAX_TEXT_BYTES = 1 << 32  # The builder finds each word's letters by a 32-bit offset.
# In a smaller sample, most of the peak memory is a fixed cost, which says nothing of growth.
# The number is a guess.
_FEWEST_WORDS_FOR_MEMORY = 10_000


def scaling_report(results: Sequence[BenchmarkInfo], machine_bytes: int | None) -> StudyReport:
    """Return the report of the scaling study. *machine_bytes* is the machine's memory, if known."""
    build = _times(results, "seconds", "build time", Trend.RISES)
    peak = _megabytes(results, "peak_mb", "peak memory")
    # A longer list can have a smaller trie and quicker advice, so these need not rise.
    trie = _megabytes(results, "trie_mb", "trie size")
    first = _times(results, "first_advice", "first advice")
    cached = _times(results, "cached_advice", "cached advice")
    all_series = build, peak, trie, first, cached
    largest = max(results, key=lambda result: result["words"])
    head = ["Words", "Build", "Peak MB", "Trie MB", "First advice", "Cached advice"]
    rows = [
        [
            f"{result['words']:,}",
            time_cell(build, result["words"]),
            "-" if result["peak_mb"] is None else f"{result['peak_mb']:,.1f}",
            f"{result['trie_mb']:.2f}",
            time_cell(first, result["words"]),
            time_cell(cached, result["words"]),
        ]
        for result in results
    ]
    fit_warnings = [warning for series in all_series for warning in series.fit_warnings()]
    return StudyReport(
        title="How the trie scales",
        warnings=noise_warnings(all_series) + fit_warnings,
        findings={
            "What the figures show": _largest_findings(build, trie) + _growth_findings(all_series),
            "How large a list can grow": _capacity_findings(largest, machine_bytes),
        },
        plots=[
            _plot("seconds to build", build),
            _plot("megabytes", peak, trie),
            _plot("seconds for the opening", first, cached),
        ],
        tables=[ReportTable("At each size", head, rows)],
        method=_METHOD,
    )


def _times(
    results: Sequence[BenchmarkInfo], key: str, name: str, trend: Trend = Trend.ANY
) -> Series:
    """Return the times that have *key*, as a series over the number of words."""
    return Series(name, "word", {x["words"]: x["passes"][key] for x in results}, trend)


def _megabytes(results: Sequence[BenchmarkInfo], key: str, name: str) -> Series:
    """Return the sizes that have *key*, without any that is unknown or too small to measure."""
    return Series(name, "word", {x["words"]: [x[key]] for x in results if x[key]})


def _plot(unit: str, *all_series: Series) -> Plot:
    """Return a plot of some series, whose legend gives each one's fitted growth if it has one."""
    lines = {}
    for series in all_series:
        growth = "" if series.power is None else f", $n^{{{series.power:.2f}}}$"
        if series.figures:
            lines[series.name + growth] = series
    return Plot("words, n", unit, lines, log_x=True)


def _largest_findings(build: Series, trie: Series) -> list[str]:
    """Say what the trie of the largest sample costs in memory and in time."""
    words = max(build.figures)
    found = [
        f"The trie of {counted(words, 'word')} takes {trie.figures[words] * 1e6 / words:,.1f} bytes"
        " a word."
    ]
    if words not in build.doubtful:
        seconds = build.figures[words]
        found.append(
            f"It builds in {duration(seconds)}, which is {duration(seconds / words)} a word."
        )
    return found


def _growth_findings(all_series: Sequence[Series]) -> list[str]:
    """Say how each series grows with the list, or why no growth can be given."""
    sizes = all_series[0].figures
    if max(sizes) < FIT_SPAN * min(sizes):
        return [f"Growth is fitted only if one size is at least {FIT_SPAN} times another."]
    found = []
    for series in all_series:
        if series.power is not None:
            found.append(
                f"The fitted growth of {series.name} is n^{series.power:.2f}: within these sizes,"
                f" ten times the words cost {10**series.power:.1f} times as much."
            )
            if len(series.figures) == 2:
                found[-1] += " With only two sizes, the fit cannot be checked."
        elif series.doubtful:
            found.append(f"No growth is given for {series.name}, since some times are doubtful.")
        elif series.fit is not None:
            found.append(f"No growth is given for {series.name}, since a line does not fit.")
    return found


class _Limit(NamedTuple):
    """One limit on the size of a list.

    Attributes:
        words: The estimated number of words at which it is reached.
        name: What runs out.
        explanation: A few sentences that say where the estimate comes from.
    """

    words: float
    name: str
    explanation: str


def _capacity_findings(largest: BenchmarkInfo, machine_bytes: int | None) -> list[str]:
    """Say which limit a growing list of such words meets first, and when it meets each."""
    words = largest["words"]
    limits = [_file_limit(largest["file_bytes"] / words), _core_limit(largest["letters"] / words)]
    caveats = []
    if not machine_bytes or not largest["peak_mb"]:
        caveats.append("Memory may run out sooner: this run could not measure it.")
    elif words < _FEWEST_WORDS_FOR_MEMORY:
        caveats.append(
            "Memory may run out sooner: to estimate when, the study needs a sample of at least"
            f" {_FEWEST_WORDS_FOR_MEMORY:,} words."
        )
    else:
        limits.append(_memory_limit(largest["peak_mb"] * 1e6 / words, machine_bytes))
    limits.sort()
    return [
        f"These sizes are extrapolated from a sample of {counted(words, 'word')}, not measured."
        f" By that estimate, what gives out first is {limits[0].name}.",
        *(f"At about {_millions(x.words)} words: {x.name}. {x.explanation}" for x in limits),
        *caveats,
    ]


def _file_limit(bytes_per_word: float) -> _Limit:
    return _Limit(
        INPUT_LIMIT / bytes_per_word,
        "the size of the input file",
        f"Lexicon.from_file reads up to {INPUT_LIMIT // MIB} MiB, and these words take"
        f" {bytes_per_word:.1f} bytes each. Lexicon(iterable) has no such limit.",
    )


def _core_limit(letters_per_word: float) -> _Limit:
    return _Limit(
        min(MAX_WORDS, _MAX_TEXT_BYTES / letters_per_word),
        "the capacity of a lexicon",
        f"It holds up to {_millions(MAX_WORDS)} words, or {_MAX_TEXT_BYTES >> 30} GiB of letters."
        " To hold more, the core would need 64-bit offsets and counts.",
    )


def _memory_limit(bytes_per_word: float, machine_bytes: int) -> _Limit:
    return _Limit(
        machine_bytes / bytes_per_word,
        "memory during the build",
        f"The builder holds every word until it has sorted them. Its peak was {bytes_per_word:,.0f}"
        f" bytes a word, and this machine has {machine_bytes / 1e9:,.1f} GB. The cost of a word"
        " tends to fall as a list grows, so this size may be too low. A saved lexicon opens"
        " without a build.",
    )


def _millions(count: float) -> str:
    """Return a count in millions. It has two significant digits, since it is an estimate."""
    return f"{float(f'{count / 1e6:.2g}'):,g} million"
