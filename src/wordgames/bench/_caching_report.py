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
    noise_warnings,
    time_cell,
)
from wordgames.bench._running import BenchmarkInfo

# The report says that the cache pays if it gives at least this speed-up. The number is a guess.
_USEFUL_SPEED_UP = 1.5


class _Comparison(NamedTuple):
    """The times with the cache and without it, as one quantity varies.

    Attributes:
        title: The title of the table.
        label: The name of the quantity, for the table's first column and the plot's x axis.
        cached: The times with the cache.
        uncached: The times without it.
        cache_bytes: The size of the cache at each point, if it was recorded.
    """

    title: str
    label: str
    cached: Series
    uncached: Series
    cache_bytes: dict[int, int]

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
        """Whether no time is doubtful."""
        return not self.cached.doubtful and not self.uncached.doubtful

    @property
    def lines(self) -> dict[str, Series]:
        return {"cached": self.cached, "uncached": self.uncached}


def caching_report(
    results: Sequence[BenchmarkInfo], words: int, fragments_name: str | None
) -> StudyReport:
    """Return the report of the caching study.

    *words* is the size of the list, and *fragments_name* names the user's file of fragments.
    """
    depths = _compare(results, "depth", "letter", "As a round goes on", "letters in the fragment")
    players = _compare(results, "players", "player", "By number of players", "players")
    sizes = _compare(results, "words", "word", "By size of list", "words in the list")
    openings = _compare(
        results, "openings", "opening", "The first calls", "openings asked of a new tree"
    )
    comparisons = depths, players, sizes, openings
    speed = [*_depth_findings(depths), _first_calls_finding(openings)]
    if misses := sum(x["misses"] for x in results if "depth" in x and x["cache"]):
        speed.append(f"No word begins with {misses:,} of the fragments, so they time a miss.")
    source = fragments_name or f"{FRAGMENTS_PER_DEPTH} rounds of casual play on this list"
    return StudyReport(
        title="What Ghost's cache buys",
        warnings=noise_warnings(series for x in comparisons for series in x.lines.values()),
        findings={
            "What the cache saves in time": speed,
            "What the cache costs in memory": _memory_findings(players, words),
        },
        plots=[
            Plot(depths.label, "seconds a call", depths.lines),
            Plot(players.label, "seconds a call", players.lines),
            Plot(sizes.label, "seconds a call", sizes.lines, log_x=True),
            Plot(openings.label, "seconds in all", openings.lines, log_y=False),
        ],
        tables=[_table(comparison) for comparison in comparisons],
        method=(
            "The study times WordTree.recommend under pytest-benchmark, with a warm cache and with"
            f" none, at minimum length {MIN_LENGTH}. {TIMING_METHOD} The fragments are those of"
            f" {source}. The smaller lists are random samples. The Cache column is"
            " WordTree.cache_bytes after the calls of that row alone."
        ),
    )


def _compare(
    results: Sequence[BenchmarkInfo], key: str, noun: str, title: str, label: str
) -> _Comparison:
    """Compare the results that have *key*, whose value is a number of *noun*s."""
    having_key = [result for result in results if key in result]
    cached = {result[key]: result for result in having_key if result["cache"]}
    uncached = {result[key]: result for result in having_key if not result["cache"]}
    cached_trend = uncached_trend = Trend.ANY
    if key == "openings":
        # Each further opening costs a whole walk without the cache, and almost nothing with it.
        cached_trend, uncached_trend = Trend.NEVER_FALLS, Trend.RISES
    return _Comparison(
        title,
        label,
        Series("the cached time", noun, _seconds_per_call(cached), cached_trend),
        Series("the uncached time", noun, _seconds_per_call(uncached), uncached_trend),
        {point: result["bytes"] for point, result in cached.items() if "bytes" in result},
    )


def _seconds_per_call(results: dict[int, BenchmarkInfo]) -> dict[int, list[float]]:
    """Return the time of one call at each point, in each pass."""
    return {
        point: [seconds / result.get("calls", 1) for seconds in result["passes"]["seconds"]]
        for point, result in results.items()
    }


def _table(comparison: _Comparison) -> ReportTable:
    """Return a comparison as a table, with a row for each point."""
    head = [comparison.label.capitalize(), "Cached", "Uncached", "Speed-up"]
    if comparison.cache_bytes:
        head.append("Cache")
    rows, speed_ups = [], comparison.speed_ups
    for point in comparison.cached.figures:
        row = [f"{point:,}", *(time_cell(series, point) for series in comparison.lines.values())]
        row.append(f"{speed_ups[point]:,.1f}x" if point in speed_ups else "?")
        if comparison.cache_bytes:
            row.append(_kilobytes(comparison.cache_bytes[point]))
        rows.append(row)
    return ReportTable(comparison.title, head, rows)


def _depth_findings(depths: _Comparison) -> list[str]:
    """Say how the speed-up depends on the length of the fragment."""
    speed_ups, found = depths.speed_ups, []
    if speed_ups:
        ratios = (f"{ratio:,.1f}x at {counted(n, 'letter')}" for n, ratio in speed_ups.items())
        found.append(f"The speed-up by depth is {', '.join(ratios)}.")
    paying = [depth for depth, ratio in speed_ups.items() if ratio >= _USEFUL_SPEED_UP]
    if not depths.is_reliable:
        found.append("Some times are doubtful, so this run does not show how deep the cache pays.")
    elif paying:
        found.append(
            f"The longest fragments on which the cache pays, by {_USEFUL_SPEED_UP}x or more, have"
            f" {counted(max(paying), 'letter')}."
        )
    else:
        found.append(f"The cache pays less than {_USEFUL_SPEED_UP}x on all of these fragments.")
    return found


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


def _memory_findings(players: _Comparison, words: int) -> list[str]:
    """Say how much memory the cache takes for two players, and for the most players."""
    cache_bytes, most = players.cache_bytes, max(players.cache_bytes)
    return [
        f"After advice on the opening for two players, the cache holds"
        f" {_kilobytes(cache_bytes[2])}, which is {cache_bytes[2] / words:,.1f} bytes for each"
        " word of the list.",
        f"Each number of players has its own cache. For {most} players it holds"
        f" {_kilobytes(cache_bytes[most])}.",
    ]


def _kilobytes(size: int) -> str:
    return f"{size / 1e3:,.0f} kB" if size >= 1000 else f"{size / 1e3:.1f} kB"
