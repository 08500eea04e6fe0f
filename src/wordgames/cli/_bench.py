"""``wordgames bench``: the caching and scaling studies, on one word list."""

import importlib.util
import sys
import tempfile
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordgames import __version__
from wordgames._support import files
from wordgames._support.checks import counted, printable
from wordgames.cli import _options
from wordgames.cli._terminal import fail, print_table, progress, say, warn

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
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to write the JSON, PNG and PDF files.")
    ] = Path("studies"),
) -> None:
    """Time Ghost's advice with and without its cache, on word lists of growing size."""
    if not all(map(importlib.util.find_spec, _REQUIRED_MODULES)):
        fail(
            'the studies need the bench extra: in the wordgames folder, run pip install ".[bench]"'
        )
    # These modules need the extra, and are slow to import, so only this command loads them.
    from wordgames.bench import _inputs, _memory, _pdf, _plots, _running
    from wordgames.bench._caching_report import caching_report
    from wordgames.bench._scaling_report import scaling_report

    lexicon = word_list.load()
    measured = _inputs.parse_sizes(sizes, len(lexicon))
    asked = _inputs.parse_sizes(sizes, sys.maxsize)
    if sizes and "all" not in sizes and measured != asked:
        warn(f"the list has {counted(len(lexicon), 'word')}, so that is the largest size")
    for source in filter(None, [word_list.path, fragments]):
        for name in _STUDIES:
            _options.check_not_overwritten(source, out / f"{name}.json")
    with tempfile.TemporaryDirectory(prefix="wordgames-") as folder:
        scratch = Path(folder)
        options = _inputs.write_inputs(scratch, lexicon, measured, fragments)
        with files.explained("make the folder", out):
            out.mkdir(parents=True, exist_ok=True)
        runs = []
        for name in _STUDIES:
            with progress(f"The {name} study", 100, is_logged=True) as show:
                runs.append(_running.run_study(name, out / f"{name}.json", options, scratch, show))
    caching, scaling = runs
    list_name = word_list.path or f"the embedded list ({word_list.vocabulary or 'full'})"
    facts = [
        printable(f"List: {list_name}, {counted(len(lexicon), 'word')}"),
        f"Machine: {caching.machine}",
        f"Measured with wordgames {__version__} on {date.today()}",
    ]
    say("\n".join(facts))
    fragments_name = printable(str(fragments)) if fragments else None
    reports = [
        caching_report(caching.results, len(lexicon), fragments_name),
        scaling_report(scaling.results, _memory.machine_bytes()),
    ]
    for name, report in zip(_STUDIES, reports, strict=True):
        files.write_atomically(out / f"{name}.png", _plots.plots_png(report.plots))
        files.write_atomically(out / f"{name}.pdf", _pdf.study_pdf(report, facts))
        _print_report(report)
    say()
    say(printable(f"The JSON, plots and PDF of each study are in {out}."))


def _print_report(report: "StudyReport") -> None:
    """Print a study's tables, warnings and findings."""
    say(f"\n{report.title}", style="bold")
    for table in report.tables:
        say()
        print_table(table.head, table.rows, ">" * len(table.head))
    if report.warnings:
        say()
    # The warnings go to standard output, so that they stay with the figures in a saved copy.
    for warning in report.warnings:
        say(f"Warning: {warning}", style="yellow")
    for heading, sentences in report.findings.items():
        say(f"\n{heading}", style="bold")
        say("\n".join(sentences))
