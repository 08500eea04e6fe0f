"""Turn the results of the scaling study into a report, and estimate how large a list can grow."""

from collections.abc import Sequence
from typing import NamedTuple

from wordgames._core.support.limits import MAX_WORDS
from wordgames._support.checks import counted
from wordgames._support.files import MIB
from wordgames.bench._inputs import WORDS_LOOKED_UP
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
    min_length_notes,
    noise_warnings,
    ratio_to_ours,
    time_cell,
)
from wordgames.bench._running import BenchmarkInfo
from wordgames.lexicon._formats.reading import INPUT_LIMIT

_METHOD = (
    "Build is Lexicon.from_file under pytest-benchmark, on a sorted file of a random sample. Peak"
    " is the rise in resident memory during a build in a fresh process, which is measured only on"
    f" Linux. Lookup is the mean time of the in operator, on {WORDS_LOOKED_UP} words and as many"
    ' near misses. First advice is recommend("") on a new WordTree for two players, and repeated'
    f" advice is the same call again. {TIMING_METHOD} Growth is fitted by least squares on the"
    f" logarithms, and is given only if every figure is within a factor of {FIT_RATIO} of the line."
)
_USER_CLASS_METHOD = (
    " The answers of {name} were checked first. Its build includes reading the same file, but not"
    " detecting its layout, which is much of our cost on a short list. Its size is what tracemalloc"
    " counts, which leaves out what compiled code allocates for itself."
)

_MAX_TEXT_BYTES = 1 << 32  # The builder finds each word's letters by a 32-bit offset.
# In a smaller sample, most of the peak memory is a fixed cost, which says nothing of growth.
# The number is a guess.
_FEWEST_WORDS_FOR_MEMORY = 10_000


class _Costs(NamedTuple):
    """What one trie costs at each size. A series is empty if it was not measured."""

    build: Series
    peak: Series
    trie: Series
    lookup: Series
    first_advice: Series
    repeated_advice: Series


def scaling_report(results: Sequence[BenchmarkInfo], machine_bytes: int | None) -> StudyReport:
    """Return the report of the scaling study. *machine_bytes* is the machine's memory, if known."""
    our_results = [result for result in results if "against" not in result]
    user_results = [result for result in results if "against" in result]
    name = user_results[0]["against"] if user_results else None
    ours, theirs = _costs(our_results, None), _costs(user_results, name)
    largest = max(our_results, key=lambda result: result["words"])
    findings = {
        "What the figures show": _largest_findings(ours) + _growth_findings(ours),
        "How large a list can grow": _capacity_findings(largest, machine_bytes),
    }
    tables, method = [_table("wordgames, at each size", ours)], _METHOD
    if name is not None:
        findings[f"{name} beside wordgames"] = [
            *_comparison_findings(theirs, ours),
            *min_length_notes(user_results),
            *_growth_findings(theirs),
        ]
        tables.append(_table(f"{name}, at each size", theirs))
        method += _USER_CLASS_METHOD.format(name=name)
    all_series = *ours, *theirs
    fit_warnings = [warning for series in all_series for warning in series.fit_warnings()]
    return StudyReport(
        title="How the trie scales",
        introduction="This study measures how the time and memory of a trie grow with its list.",
        warnings=noise_warnings(all_series) + fit_warnings,
        findings=findings,
        plots=[
            _plot("seconds to build", ours.build, theirs.build),
            _plot("megabytes", ours.peak, ours.trie, theirs.peak, theirs.trie),
            _plot("seconds a lookup", ours.lookup, theirs.lookup),
            _plot(
                "seconds an opening",
                ours.first_advice,
                ours.repeated_advice,
                theirs.first_advice,
                theirs.repeated_advice,
            ),
        ],
        tables=tables,
        method=method,
    )


def _costs(results: Sequence[BenchmarkInfo], user_class: str | None) -> _Costs:
    """Return the costs in the results for our trie, or for the user's class of that name."""

    def series(name: str, passes: dict[int, list[float]], trend: Trend = Trend.ANY) -> Series:
        if user_class is None:
            return Series(name, "word", passes, trend)
        return Series(f"{name} of {user_class}", "word", passes, trend, is_users=True)

    def times(key: str) -> dict[int, list[float]]:
        return {x["words"]: x["passes"][key] for x in results if key in x["passes"]}

    def megabytes(key: str) -> dict[int, list[float]]:
        # This leaves out any figure that is unknown, or too small to measure.
        return {x["words"]: [x[key]] for x in results if x[key]}

    # A size this small shows that the words are held in memory which Python does not see.
    is_hidden = user_class and any(x["trie_mb"] * 1e6 < x["words"] for x in results)
    return _Costs(
        series("build time", times("seconds"), Trend.RISES),
        series("peak memory", megabytes("peak_mb")),
        # A longer list can have a smaller trie and quicker advice, so these need not rise.
        series("trie size", {} if is_hidden else megabytes("trie_mb")),
        series("lookup time", times("lookup")),
        series("first advice", times("first_advice")),
        series("repeated advice", times("cached_advice")),
    )


def _table(title: str, costs: _Costs) -> ReportTable:
    """Return a table with a row for each size."""
    head = ["Words", "Build", "Peak MB", "Trie MB", "Lookup", "First advice", "Repeated advice"]
    peak, trie = costs.peak.figures, costs.trie.figures
    rows = [
        [
            f"{words:,}",
            time_cell(costs.build, words),
            f"{peak[words]:,.1f}" if words in peak else "-",
            f"{trie[words]:,.2f}" if words in trie else "-",
            time_cell(costs.lookup, words),
            time_cell(costs.first_advice, words),
            time_cell(costs.repeated_advice, words),
        ]
        for words in costs.build.figures
    ]
    return ReportTable(title, head, rows)


def _comparison_findings(theirs: _Costs, ours: _Costs) -> list[str]:
    """Say how each cost of the user's class compares with ours, on the largest sample."""
    words = max(ours.build.figures)
    ratios = [
        f"{our.name} is {ratio_to_ours(their.figures[words], our.figures[words])}"
        for their, our in zip(theirs, ours, strict=True)
        if all(words in series.figures and words not in series.doubtful for series in (their, our))
    ]
    return [f"At {counted(words, 'word')}, its {', '.join(ratios)}."] if ratios else []


def _plot(unit: str, *all_series: Series) -> Plot:
    """Return a plot of some series, whose legend gives each one's fitted growth if it has one."""
    lines = {}
    for series in all_series:
        growth = "" if series.power is None else f", $n^{{{series.power:.2f}}}$"
        if series.figures:
            lines[series.name + growth] = series
    return Plot("words, n", unit, lines, log_x=True)


def _largest_findings(costs: _Costs) -> list[str]:
    """Say what the trie of the largest sample costs in memory and in time."""
    build, trie = costs.build, costs.trie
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
