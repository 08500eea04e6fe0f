"""Run the caching and scaling studies, print their tables and draw their plots.

python -m benchmarks.studies --dictionary /usr/share/dict/words --out build/studies --pdf
"""

import json
import math
import statistics
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.image import imread

from wordgames import Lexicon, WordGamesError

HERE = Path(__file__).parent


@dataclass
class Study:
    name: str
    method: str
    figure: Figure
    tables: list[list[list[str]]]
    findings: list[str]

    def text(self):
        paragraphs = [textwrap.fill(line, 96) for line in [self.method, *self.findings]]
        return "\n\n".join([paragraphs[0], *map(markdown, self.tables), *paragraphs[1:]])


def markdown(rows):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows = [rows[0], ["-" * (width - 1) + ":" for width in widths], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str.rjust, row, widths))} |" for row in rows)


def duration(seconds):
    unit, scale = next((u, s) for u, s in [("s", 1), ("ms", 1e-3), ("µs", 0)] if seconds >= s)
    return f"{float(f'{seconds / (scale or 1e-6):.3g}'):g} {unit}"


def run_suite(name, out, options):
    """Run one pytest-benchmark suite, which shows its own progress, and return its results."""
    report = out / f"{name}.json"
    command = [sys.executable, "-m", "pytest", HERE / f"test_{name}.py", "-v", *options]
    command += ["--benchmark-quiet", "--benchmark-max-time=0.3", f"--benchmark-json={report}"]
    if subprocess.run(command, check=False).returncode:
        raise typer.Exit(1)
    results = json.loads(report.read_text())["benchmarks"]
    if not results:
        sys.exit("error: nothing was measured; name a word list with --dictionary")
    return [result["extra_info"] | {"seconds": result["stats"]["median"]} for result in results]


def caching_study(results):
    figure = Figure(figsize=(10, 7), layout="constrained")
    labels = {
        "depth": "letters in the fragment",
        "seats": "players",
        "words": "words in the list",
        "openings": "openings asked of a new tree",
    }
    tables, pairs = [], {}
    for axes, (key, label) in zip(figure.subplots(2, 2).flat, labels.items(), strict=True):
        cached, uncached = (
            {r[key]: r for r in results if key in r and r["cache"] == wanted}
            for wanted in (True, False)
        )
        pairs[key] = {
            x: [side[x]["seconds"] / side[x].get("calls", 1) for side in (cached, uncached)]
            for x in sorted(cached)
        }
        axes.plot(list(pairs[key]), list(pairs[key].values()), "o-", label=["cached", "uncached"])
        if key == "openings":
            axes.set(xlabel=label, ylabel="seconds in all", ylim=(0, None))
        else:
            axes.set(xlabel=label, ylabel="seconds a call", yscale="log")
        axes.set_xscale("log" if key == "words" else "linear")
        axes.grid(alpha=0.3)
        axes.legend()
        tables.append([[label.capitalize(), "Cached", "Uncached", "Ratio", "Cache"]])
        for x, (fast, slow) in pairs[key].items():
            size = f"{cached[x]['bytes'] / 1e3:,.0f} kB" if "bytes" in cached[x] else "-"
            tables[-1].append(
                [f"{x:,}", duration(fast), duration(slow), f"{slow / fast:,.1f}", size]
            )
    first, plain = pairs["openings"][1]
    paid = next((str(n) for n, (fast, slow) in pairs["openings"].items() if fast < slow), "over 5")
    return Study(
        "caching",
        "Median time of WordTree.recommend, with a warm cache and with none, at minimum length 3."
        " The fragments are those of 50 rounds of casual play, in benchmarks/fragments.",
        figure,
        tables,
        [
            f"The first call takes {duration(first)} with the cache and {duration(plain)} without."
            f" Calls for the opening after which the cache has paid for itself: {paid}."
        ],
    )


def scaling_study(results):
    results.sort(key=lambda result: result["words"])
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    panels = {
        "seconds to build": {"seconds": "build"},
        "megabytes": {"peak_mb": "peak memory", "trie_mb": "trie"},
        "seconds for the opening": {
            "first_advice": "first advice",
            "cached_advice": "cached advice",
        },
    }
    fits = []
    for axes, (unit, series) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        for key, label in series.items():
            points = [(result["words"], result[key]) for result in results if result[key]]
            if len(points) > 1:
                words, values = zip(*points, strict=True)
                logs = (list(map(math.log, axis)) for axis in (words, values))
                power = statistics.linear_regression(*logs).slope
                axes.loglog(words, values, "o-", label=f"{label}, $n^{{{power:.2f}}}$")
                fits.append(f"{label} n^{power:.2f}")
        axes.set(xlabel="words, n", ylabel=unit)
        axes.grid(alpha=0.3)
        axes.legend()
    table = [["List", "Words", "Build", "Peak MB", "Trie MB", "First advice", "Cached"]]
    for r in results:
        sizes = f"{r['words']:,}", duration(r["seconds"]), str(r["peak_mb"]), f"{r['trie_mb']:.2f}"
        table.append([r["list"], *sizes, duration(r["first_advice"]), duration(r["cached_advice"])])
    return Study(
        "scaling",
        "Time to build a Lexicon from a file, the rise in resident memory while building, the size"
        " of the trie, and the time to advise on the opening for two players.",
        figure,
        [table],
        [f"Growth, fitted by least squares on logarithms: {', '.join(fits)}."],
    )


def write_pdf(study, picture, path):
    """Write A4 pages: the plots on the first, then the text."""
    lines, image = study.text().split("\n"), imread(picture)
    page = Figure(figsize=(8.27, 11.69))
    page.suptitle(f"wordgames: the {study.name} study")
    height = 0.9 * 8.27 / 11.69 * image.shape[0] / image.shape[1]
    page.add_axes((0.05, 0.95 - height, 0.9, height)).imshow(image).axes.set_axis_off()
    top = 0.94 - height
    with PdfPages(path) as pdf:
        while lines:
            room = int((top - 0.03) * 11.69 * 72 / 9.2)
            page.text(0.07, top, "\n".join(lines[:room]), family="monospace", size=7.5, va="top")
            pdf.savefig(page, dpi=200)
            page, top, lines = Figure(figsize=(8.27, 11.69)), 0.95, lines[room:]


def main(
    dictionary: Annotated[Path | None, typer.Option(help="By default the system's.")] = None,
    out: Annotated[Path, typer.Option(help="The folder for the results.")] = Path("build/studies"),
    pdf: Annotated[bool, typer.Option("--pdf", help="Also write each study as a PDF.")] = False,
    huge: Annotated[bool, typer.Option("--huge", help="Go up to 40 million words.")] = False,
):
    """Measure what Ghost's cache buys, and how the trie scales."""
    options = ["--huge"] * huge
    if dictionary:
        try:
            Lexicon.from_file(dictionary)
        except WordGamesError as error:
            sys.exit(f"error: {error}")
        options.append(f"--dictionary={dictionary}")
    out.mkdir(parents=True, exist_ok=True)
    for name, describe in ("caching", caching_study), ("scaling", scaling_study):
        study = describe(run_suite(name, out, options))
        study.figure.savefig(out / f"{name}.png", dpi=110)
        (out / f"{name}.md").write_text(study.text() + "\n", "utf-8")
        if pdf:
            write_pdf(study, out / f"{name}.png", out / f"{name}.pdf")
        print(study.text())
    print(f"\nThe plots and tables are in {out}.")


if __name__ == "__main__":
    typer.run(main)
