"""Turn the results of the caching study into a report."""

from collections.abc import Sequence
from typing import NamedTuple

from wordgames._support.checks import counted
from wordgames.bench._inputs import FRAGMENTS_PER_DEPTH, MIN_LENGTH
from wordgames.bench._report import (
    NOISE_RATIO,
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

# The report says that the cache pays if it gives at least this speed-up. The number is a guess.
_USEFUL_SPEED_UP = 1.5

_INTRODUCTION = (
    "In Ghost, players take turns to add a letter to a fragment, and whoever finishes a word loses."
    " An advisor chooses a letter by searching the tree of words below the fragment, and can cache"
    " its result for each node. This study measures what that saves. The opening is the advice on"
    " the empty fragment."
)


class _Comparison(NamedTuple):
    """The times with the cache and without it, as one quantity varies.

    Attributes:
        title: The title of the table.
        label: The name of the quantity, for the plot's x axis.
        cached: The times with the cache.
        uncached: The times without it.
        theirs: The times of the user's class, which are none if it was not timed.
        cache_bytes: The size of the cache at each point, if it was recorded.
        endings: At each point, the mean number of words that can end the round, if recorded.
    """

    title: str
    label: str
    cached: Series
    uncached: Series
    theirs: Series
    cache_bytes: dict[int, int]
    endings: dict[int, float]

    @property
    def speed_ups(self) -> dict[int, float]:
        """The speed-up at each point where neither time is doubtful."""
        return {
            point: self.uncached.figures[point] / seconds
            for point, seconds in self.cached.figures.items()
            if point not in self.cached.doubtful | self.uncached.doubtful
        }

    @property
    def is_reliable(self) -> bool:
        """Whether none of our times is doubtful."""
        return not self.cached.doubtful and not self.uncached.doubtful

    def lines(self, user_class: str | None) -> dict[str, Series]:
        """Return the series under their labels. *user_class* is the name of the user's class."""
        ours = {"Cached": self.cached, "Uncached": self.uncached}
        return ours if user_class is None else ours | {f"Your {user_class}": self.theirs}


def caching_report(
    results: Sequence[BenchmarkInfo], words: int, fragments_name: str | None
) -> StudyReport:
    """Return the report of the caching study.

    *words* is the size of the list, and *fragments_name* names the user's file of fragments.
    """
    name = next((result["against"] for result in results if "against" in result), None)
    depths = _compare(results, "depth", "letter", "As a round goes on", "letters in the fragment")
    players = _compare(results, "players", "player", "By number of players", "players")
    sizes = _compare(results, "words", "word", "By size of list", "words in the list")
    openings = _compare(
        results, "openings", "opening", "The first calls", "openings asked of a new tree"
    )
    comparisons = depths, players, sizes, openings
    speed = [_depth_finding(depths), _first_calls_finding(openings)]
    if misses := sum(x["misses"] for x in results if "depth" in x and x.get("cache")):
        speed.append(f"No word begins with {misses:,} of the fragments, so they time a miss.")
    findings = {
        "What the cache saves, and what it costs": [*speed, _memory_finding(players, words)],
        "Why the gain falls with depth": _depth_explanation(depths),
    }
    source = fragments_name or f"{FRAGMENTS_PER_DEPTH} rounds of casual play on this list"
    method = (
        "The study times WordTree.recommend under pytest-benchmark, with a warm cache and with"
        f" none, at minimum length {MIN_LENGTH}. Unless a table varies them, there are two players"
        f" and the fragment is empty. {TIMING_METHOD} The fragments are those of {source}, each"
        " taken once. The smaller lists are random samples. The Cache column is"
        " WordTree.cache_bytes after the calls of that row alone."
    )
    if name is not None:
        findings[f"{name} beside wordgames"] = [
            _user_class_finding(players, openings),
            *min_length_notes(results),
        ]
        method += f" The answers of {name} were checked, and its build is not timed."
    return StudyReport(
        title="What Ghost's cache buys",
        introduction=_INTRODUCTION,
        warnings=noise_warnings(series for x in comparisons for series in x.lines(name).values()),
        findings=findings,
        plots=[
            Plot(depths.label, "seconds a call", depths.lines(name)),
            Plot(players.label, "seconds a call", players.lines(name)),
            Plot(sizes.label, "seconds a call", sizes.lines(name), log_x=True),
            # A user's class may be so much slower that a linear axis would hide our times.
            Plot(openings.label, "seconds in all", openings.lines(name), log_y=name is not None),
        ],
        tables=[_table(comparison, name) for comparison in comparisons],
        method=method,
        is_one_page=True,
    )


def _compare(
    results: Sequence[BenchmarkInfo], key: str, noun: str, title: str, label: str
) -> _Comparison:
    """Compare the results that have *key*, whose value is a number of *noun*s."""
    having_key = [result for result in results if key in result]
    cached = {result[key]: result for result in having_key if result.get("cache") is True}
    uncached = {result[key]: result for result in having_key if result.get("cache") is False}
    theirs = {result[key]: result for result in having_key if "against" in result}
    cached_trend = uncached_trend = Trend.ANY
    if key == "openings":
        # Each further opening costs a whole walk without the cache, and almost nothing with it.
        cached_trend, uncached_trend = Trend.NEVER_FALLS, Trend.RISES
    return _Comparison(
        title,
        label,
        Series("the cached time", noun, _seconds_per_call(cached), cached_trend),
        Series("the uncached time", noun, _seconds_per_call(uncached), uncached_trend),
        Series("the time of your class", noun, _seconds_per_call(theirs), is_users=True),
        {point: result["bytes"] for point, result in cached.items() if "bytes" in result},
        {point: result["endings"] for point, result in uncached.items() if "endings" in result},
    )


def _seconds_per_call(results: dict[int, BenchmarkInfo]) -> dict[int, list[float]]:
    """Return the time of one call at each point, in each pass."""
    return {
        point: [seconds / result.get("calls", 1) for seconds in result["passes"]["seconds"]]
        for point, result in results.items()
    }


def _table(comparison: _Comparison, user_class: str | None) -> ReportTable:
    """Return a comparison as a table, with a row for each point."""
    points, speed_ups = list(comparison.cached.figures), comparison.speed_ups
    columns = {f"{comparison.cached.noun.capitalize()}s": [f"{point:,}" for point in points]}
    if comparison.endings:
        columns["Endings"] = [f"{comparison.endings[point]:,.0f}" for point in points]
    columns["Cached"] = [time_cell(comparison.cached, point) for point in points]
    columns["Uncached"] = [time_cell(comparison.uncached, point) for point in points]
    columns["Speed-up"] = [_times(speed_ups[x]) if x in speed_ups else "?" for x in points]
    if comparison.cache_bytes:
        columns["Cache"] = [_kilobytes(comparison.cache_bytes[point]) for point in points]
    if user_class is not None:
        columns["Yours"] = [time_cell(comparison.theirs, point) for point in points]
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    return ReportTable(comparison.title, list(columns), rows)


def _depth_finding(depths: _Comparison) -> str:
    """Say how much the cache pays on the shortest fragments, and how deep it goes on paying."""
    if not depths.is_reliable:
        return "Some times are doubtful, so this run does not show how deep the cache pays."
    speed_ups = depths.speed_ups
    paying = [depth for depth, ratio in speed_ups.items() if ratio >= _USEFUL_SPEED_UP]
    if not paying:
        return f"The cache pays less than {_USEFUL_SPEED_UP}x on all of these fragments."
    shortest = min(speed_ups)
    return (
        f"The speed-up is {_times(speed_ups[shortest])} at {counted(shortest, 'letter')}."
        f" The longest fragments on which the cache pays, by {_USEFUL_SPEED_UP}x or more, have"
        f" {counted(max(paying), 'letter')}."
    )


def _depth_explanation(depths: _Comparison) -> list[str]:
    """Explain why the cache gains less on a long fragment, with this run's figures if they can."""
    search = (
        "Without the cache, a call follows every path from the fragment to an ending, which is a"
        " word that would end the round. Each letter that is played rules out most of the paths."
    )
    lookup = (
        "With the cache, a call reads one stored result for each next letter, whatever lies beyond."
        " Once few endings are left, both kinds of call cost little more than entering the method"
        " and finding the fragment, and no cache can save that."
    )
    if trusted := list(depths.speed_ups):
        first, last = trusted[0], trusted[-1]
        endings, uncached, cached = depths.endings, depths.uncached.figures, depths.cached.figures
        if endings[first] > endings[last]:
            search += (
                f" From {first} to {counted(last, 'letter')}, the mean number of endings falls from"
                f" {endings[first]:,.0f} to {endings[last]:,.0f}, and the uncached time goes from"
                f" {duration(uncached[first])} to {duration(uncached[last])}."
            )
            lookup += (
                f" The cached time goes from {duration(cached[first])} to {duration(cached[last])}."
            )
    return [search, lookup]


def _user_class_finding(players: _Comparison, openings: _Comparison) -> str:
    """Say how the opening of the user's class compares with ours, at first and when repeated."""
    for comparison, point in (openings, 1), (players, 2):
        if point in comparison.theirs.doubtful | comparison.cached.doubtful:
            return "Some times are doubtful, so this run does not show how the two compare."
    first, repeated = openings.theirs.figures[1], players.theirs.figures[2]
    our_first, our_repeated = openings.cached.figures[1], players.cached.figures[2]
    return (
        f"Its first opening takes {duration(first)}, which is {ratio_to_ours(first, our_first)}"
        f" with the cache. The same call again takes {duration(repeated)}, which is"
        f" {ratio_to_ours(repeated, our_repeated)}."
    )


def _first_calls_finding(openings: _Comparison) -> str:
    """Say how many calls it takes for the cache to repay the time of filling it."""
    if not openings.is_reliable:
        return "Some times are doubtful, so this run does not show when the cache pays for itself."
    ahead = [calls for calls, ratio in openings.speed_ups.items() if ratio > NOISE_RATIO]
    if ahead:
        verdict = f"has clearly paid for itself after {counted(min(ahead), 'call')}"
    else:
        verdict = f"has not clearly paid for itself after {max(openings.speed_ups)} calls"
    return (
        f"A new tree's first opening takes {duration(openings.cached.figures[1])} with the cache"
        f" and {duration(openings.uncached.figures[1])} without, and the cache {verdict}."
    )


def _memory_finding(players: _Comparison, words: int) -> str:
    """Say how much memory the cache takes for two players, and for the most players."""
    cache_bytes, most = players.cache_bytes, max(players.cache_bytes)
    return (
        f"After advice on the opening for two players, the cache holds"
        f" {_kilobytes(cache_bytes[2])}, which is {cache_bytes[2] / words:,.1f} bytes for each"
        f" word of the list. For {most} players it holds {_kilobytes(cache_bytes[most])}."
    )


def _times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.1f}x"


def _kilobytes(size: int) -> str:
    return f"{size / 1e3:,.0f} kB" if size >= 1000 else f"{size / 1e3:.1f} kB"
