"""``wordgames bench``: the caching and scaling studies, on one word list."""

import json
import sys
import tempfile
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordgames import __version__
from wordgames._support import files
from wordgames._support.checks import counted, printable
from wordgames._support.extras import imported
from wordgames.cli import _options, _outputs
from wordgames.cli._stopping import finishing_with
from wordgames.cli._terminal import print_table, progress, say, warn

if TYPE_CHECKING:
    from wordgames.bench._report import StudyReport

app = typer.Typer()

_REQUIRED_MODULES = ("pytest", "pytest_benchmark", "matplotlib", "reportlab")
_STUDIES = ("caching", "scaling")


@app.command(epilog="Example: wordgames bench --words club.txt --sizes 1000,10000 --out studies")
@_options.with_word_list
def bench(
    word_list: _options.WordList,
    sizes: Annotated[
        str | None,
        typer.Option(
            metavar="N,N",
            help="The numbers of words to try. Write all for the whole list.",
            show_default="1000,3000,10000 and so on, and all",
        ),
    ] = None,
    fragments: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Time the fragments in this file instead of generated ones.",
            readable=False,
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="MODULE:CLASS",
            help="Also check and time your own class. Class(words) must answer `in`, and may have"
            " recommend(fragment, players).",
        ),
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to write the JSON, PNG and PDF files.")
    ] = Path("studies"),
    force: _outputs.Force = False,
) -> None:
    """Time our trie and Ghost's cache on word lists of growing size, perhaps beside your own."""
    for module in _REQUIRED_MODULES:
        imported(module, "bench")
    outputs = [
        _outputs.Output(out / f"{name}{suffix}", _is_from_a_study)
        for name in _STUDIES
        for suffix in (".json", ".png", ".pdf")
    ]
    _outputs.check(outputs, inputs=[word_list.path, fragments], force=force, folder=out)
    # These modules need the extra, and are slow to import, so only this command loads them.
    from wordgames.bench import _inputs, _memory, _pdf, _plots, _running
    from wordgames.bench._caching_report import caching_report
    from wordgames.bench._scaling_report import scaling_report

    whole_list = word_list.load()
    lexicon = _inputs.playable(whole_list)
    if left_out := len(whole_list) - len(lexicon):
        warn(
            f"left out {counted(left_out, 'word')} with more than letters, which Ghost cannot play"
        )
    measured = _inputs.parse_sizes(sizes, len(lexicon))
    asked = _inputs.parse_sizes(sizes, sys.maxsize)
    if sizes and "all" not in sizes and measured != asked:
        warn(f"the list has {counted(len(lexicon), 'word')}, so that is the largest size")
    list_name = word_list.path or f"the embedded list ({word_list.vocabulary or 'full'})"
    fragments_name = printable(str(fragments)) if fragments else None
    facts: list[str] = []
    reports: list[StudyReport] = []

    def save_study(name: str, run: _running.StudyRun) -> None:
        facts[:] = [
            printable(f"List: {list_name}, {counted(len(lexicon), 'word')}"),
            f"Machine: {run.machine}",
            f"Measured with wordgames {__version__} on {date.today()}",
        ]
        if any("against" in result for result in run.results):
            facts.insert(1, printable(f"Your class: {against}"))
        if name == "caching":
            report = caching_report(run.results, len(lexicon), fragments_name)
        else:
            report = scaling_report(run.results, _memory.machine_bytes())
        files.write_atomically(out / f"{name}.png", _plots.plots_png(report.plots))
        files.write_atomically(out / f"{name}.pdf", _pdf.study_pdf(report, facts))
        reports.append(report)

    def print_reports() -> None:
        if stop.is_requested():
            warn(f"stopped after {len(reports)} of {len(_STUDIES)} studies")
        if not reports:
            return
        say("\n".join(facts))
        for report in reports:
            _print_report(report)
        say()
        say(printable(f"The JSON, plots and PDF of each study are in {out}."))

    with (
        finishing_with(print_reports) as stop,
        tempfile.TemporaryDirectory(prefix="wordgames-", ignore_cleanup_errors=True) as folder,
    ):
        scratch = Path(folder)
        options = _inputs.write_inputs(scratch, lexicon, measured, fragments)
        with files.explained("make the folder", out):
            out.mkdir(parents=True, exist_ok=True)
        for name in _STUDIES:
            with progress(f"The {name} study", 100, is_logged=True) as show:
                path = out / f"{name}.json"
                run = _running.run_study(
                    name, path, options, scratch, against=against, show=show, notify=warn
                )
            with stop.deferred():
                save_study(name, run)
    raise typer.Exit(stop.status)


def _is_from_a_study(path: Path) -> bool:
    """Return whether a JSON, PNG or PDF file is one that this command wrote."""
    if path.suffix == ".pdf":
        return b"/Creator (wordgames)" in path.read_bytes()
    if path.suffix == ".png":
        # A plot has no mark of ours, so the JSON beside it must have one.
        return b"Matplotlib" in path.read_bytes() and _is_from_a_study(path.with_suffix(".json"))
    try:
        return "passes" in json.loads(path.read_bytes())["benchmarks"][0]["extra_info"]
    except (FileNotFoundError, ValueError, LookupError, TypeError, RecursionError):
        return False


def _print_report(report: "StudyReport") -> None:
    """Print a study's tables, warnings and findings."""
    say(f"\n{report.title}", style="bold")
    for table in report.tables:
        say(f"\n{table.title}")
        print_table(table.head, table.rows, ">" * len(table.head))
    if report.warnings:
        say()
    # The warnings go to standard output, so that they stay with the figures in a saved copy.
    for warning in report.warnings:
        say(f"Warning: {warning}", style="yellow")
    for heading, sentences in report.findings.items():
        say(f"\n{heading}", style="bold")
        say("\n".join(sentences))
