"""Turn the results of the two studies into plots, tables and findings."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.figure import FigureBase
from matplotlib.ticker import MaxNLocator

from wordgames._checks import counted
from wordgames.bench._material import MIN_LENGTH, ROUNDS
from wordgames.bench._running import Result

_WORTH_HAVING = 1.5  # a smaller speed-up is within the noise of a shared machine
_CACHING_AXES = {
    "depth": "letters in the fragment",
    "players": "players",
    "words": "words in the list",
    "openings": "openings asked of a new tree",
}
_SCALING_PANELS = {
    "seconds to build": {"seconds": "build time"},
    "megabytes": {"peak_mb": "peak memory", "trie_mb": "trie size"},
    "seconds for the opening": {"first_advice": "first advice", "cached_advice": "cached advice"},
}


class Table(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]


class Pair(NamedTuple):
    """The seconds of one call with the cache and without, and the cache's size."""

    cached: float
    uncached: float
    size: int | None

    @property
    def speed_up(self) -> float:
        return self.uncached / self.cached


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{float(f'{seconds / scale:.3g}'):g} {unit}"


@dataclass(frozen=True)
class CachingStudy:
    results: Sequence[Result]
    fragments_name: str | None

    name = "caching"
    title = "What Ghost's cache buys"
    inches = (10, 7)

    @property
    def method(self) -> str:
        source = f"those of {ROUNDS} rounds of casual play on this list"
        if self.fragments_name:
            source = f"those of {self.fragments_name}"
        return (
            "Each figure is the median time of WordTree.recommend under pytest-benchmark, with a"
            f" warm cache and with none, at minimum length {MIN_LENGTH}. The fragments are"
            f" {source}. The smaller lists are random samples."
        )

    def plot(self, figure: FigureBase) -> None:
        for index, (key, label) in enumerate(_CACHING_AXES.items(), 1):
            axes, pairs = figure.add_subplot(2, 2, index), self._pairs(key)
            axes.plot(list(pairs), [x.cached for x in pairs.values()], "o-", label="cached")
            axes.plot(list(pairs), [x.uncached for x in pairs.values()], "s-", label="uncached")
            if key == "openings":
                axes.set(xlabel=label, ylabel="seconds in all", ylim=(0, None))
            else:
                axes.set(xlabel=label, ylabel="seconds a call", yscale="log")
            if key == "words":
                axes.set_xscale("log")
            else:
                axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.grid(alpha=0.3)
            axes.legend()

    def tables(self) -> list[Table]:
        titles = "As a round goes on", "By number of players", "By size of list", "The first calls"
        tables = []
        for title, (key, label) in zip(titles, _CACHING_AXES.items(), strict=True):
            head = [label.capitalize(), "Cached", "Uncached", "Speed-up"]
            rows = []
            for x, pair in self._pairs(key).items():
                times = duration(pair.cached), duration(pair.uncached)
                rows.append([f"{x:,}", *times, f"{pair.speed_up:,.1f}x"])
                if pair.size is not None:
                    rows[-1].append(f"{pair.size / 1e3:,.0f} kB")
            tables.append(Table(title, head if key == "openings" else [*head, "Cache"], rows))
        return tables

    def findings(self) -> list[str]:
        depths, openings = self._pairs("depth"), self._pairs("openings")
        ratios = (f"{x.speed_up:,.1f}x at {counted(n, 'letter')}" for n, x in depths.items())
        found = [f"The speed-up by depth is {', '.join(ratios)}."]
        if paying := [depth for depth, x in depths.items() if x.speed_up >= _WORTH_HAVING]:
            rest = "" if paying[-1] == max(depths) else " Deeper, too little is left to walk."
            found.append(
                f"The cache pays, by {_WORTH_HAVING}x or more, on fragments of up to"
                f" {counted(paying[-1], 'letter')}.{rest}"
            )
        else:
            found.append(f"The cache pays less than {_WORTH_HAVING}x on all of these fragments.")
        paid = next((calls for calls, x in openings.items() if x.speed_up > 1), None)
        verdict = f"has not paid for itself after {max(openings)} calls"
        if paid:
            verdict = f"has paid for itself after {counted(paid, 'call')}"
        found.append(
            f"A new tree's first opening takes {duration(openings[1].cached)} with the cache and"
            f" {duration(openings[1].uncached)} without, and the cache {verdict}."
        )
        if misses := sum(x["misses"] for x in self.results if "depth" in x and x["cache"]):
            found.append(f"No word begins with {misses:,} of the fragments, so they time a miss.")
        return found

    def _pairs(self, key: str) -> dict[int, Pair]:
        cached, uncached = (
            {
                result[key]: result
                for result in self.results
                if key in result and result["cache"] is x
            }
            for x in (True, False)
        )
        return {
            x: Pair(_per_call(cached[x]), _per_call(uncached[x]), cached[x].get("bytes"))
            for x in sorted(cached)
        }


def _per_call(result: Result) -> float:
    return float(result["seconds"] / result.get("calls", 1))


@dataclass(frozen=True)
class ScalingStudy:
    results: Sequence[Result]

    name = "scaling"
    title = "How the trie scales"
    inches = (10, 3.6)
    method = (
        "Build is the median time of Lexicon.from_file under pytest-benchmark, on a sorted file of"
        " a random sample. Peak is the rise in resident memory during a build in a fresh process."
        ' First advice is recommend("") on a new WordTree for two players, and cached advice is'
        " the same call again. Growth is fitted by least squares on the logarithms."
    )

    def plot(self, figure: FigureBase) -> None:
        for index, (unit, series) in enumerate(_SCALING_PANELS.items(), 1):
            axes = figure.add_subplot(1, len(_SCALING_PANELS), index)
            for key, label in series.items():
                if points := self._points(key):
                    power = self._power(key)
                    fit = "" if power is None else f", $n^{{{power:.2f}}}$"
                    axes.loglog(list(points), list(points.values()), "o-", label=label + fit)
            axes.set(xlabel="words, n", ylabel=unit)
            axes.tick_params(axis="x", which="minor", labelbottom=False)
            axes.grid(alpha=0.3)
            axes.legend()

    def tables(self) -> list[Table]:
        head = ["Words", "Build", "Peak MB", "Trie MB", "First advice", "Cached advice"]
        rows = [
            [
                f"{result['words']:,}",
                duration(result["seconds"]),
                "-" if result["peak_mb"] is None else f"{result['peak_mb']:,.1f}",
                f"{result['trie_mb']:.2f}",
                duration(result["first_advice"]),
                duration(result["cached_advice"]),
            ]
            for result in self.results
        ]
        return [Table("At each size", head, rows)]

    def findings(self) -> list[str]:
        largest = self.results[-1]
        found = [
            f"{largest['words']:,} words build in {duration(largest['seconds'])}, which is"
            f" {duration(largest['seconds'] / largest['words'])} a word, into a trie of"
            f" {largest['trie_mb'] * 1e6 / largest['words']:,.1f} bytes a word."
        ]
        for series in _SCALING_PANELS.values():
            for key, label in series.items():
                if (power := self._power(key)) is not None:
                    found.append(
                        f"The fitted growth of {label} is n^{power:.2f}: ten times the words"
                        f" cost {10**power:.1f} times as much."
                    )
        return found if len(self.results) > 1 else [*found, "Growth is fitted from two sizes up."]

    def _points(self, key: str) -> dict[int, float]:
        return {result["words"]: result[key] for result in self.results if result[key]}

    def _power(self, key: str) -> float | None:
        if len(points := self._points(key)) < 2:
            return None
        logs = [math.log(x) for x in points], [math.log(y) for y in points.values()]
        return statistics.linear_regression(*logs).slope


Study = CachingStudy | ScalingStudy
