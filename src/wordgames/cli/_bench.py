"""``wordgames bench``: the caching and scaling studies, on one word list."""

import importlib.util
import sys
import tempfile
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from wordgames import __version__, _files
from wordgames._checks import counted, printable
from wordgames.cli import _options
from wordgames.cli._terminal import fail, print_table, progress, say, warn
from wordgames.ghost._fragments import read_fragments

app = typer.Typer()

_NEEDED = ("pytest", "pytest_benchmark", "matplotlib")
_STUDIES = ("caching", "scaling")


@app.command(epilog="Example: wordgames bench --words club.txt --sizes 1000,10000 --out studies")
@_options.with_word_list
def bench(
    word_list: _options.WordList,
    sizes: Annotated[
        str | None,
        typer.Option(
            metavar="N,N",
            help="The sizes of the samples; all is the whole list.",
            show_default="1000,3000,10000 and so on, and all",
        ),
    ] = None,
    fragments: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Fragments to time, in place of some from the list.",
            readable=False,
        ),
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to write the JSON, PNG and PDF files.")
    ] = Path("studies"),
) -> None:
    """Measure what Ghost's cache buys on a word list, and how its trie scales."""
    if not all(map(importlib.util.find_spec, _NEEDED)):
        fail(
            'the studies need the bench extra: in the wordgames folder, run pip install ".[bench]"'
        )
    from wordgames.bench import _material, _pages, _report, _running

    lexicon = word_list.load()
    measured = _material.sizes_within(sizes, len(lexicon))
    if measured != _material.sizes_within(sizes, sys.maxsize) and sizes and "all" not in sizes:
        warn(f"the list has {counted(len(lexicon), 'word')}, so that is the largest size")
    options = [f"--sizes={','.join(map(str, measured))}"]
    for source in filter(None, [word_list.path, fragments]):
        for name in _STUDIES:
            _options.check_not_overwritten(source, out / f"{name}.json")
    with tempfile.TemporaryDirectory(prefix="wordgames-") as folder:
        scratch = Path(folder)
        lexicon.save(scratch / "words.wgl")
        options.append("--dictionary=words.wgl")
        if fragments is not None:
            lines = "".join(f'"{fragment}"\n' for fragment in read_fragments(fragments))
            (scratch / "fragments.txt").write_text(lines, "utf-8")
            options.append("--fragments=fragments.txt")
        with _files.explained("make the folder", out):
            out.mkdir(parents=True, exist_ok=True)
        runs = []
        for name in _STUDIES:
            with progress(f"The {name} study", 100, is_logged=True) as show:
                runs.append(_running.run_study(name, out / f"{name}.json", options, scratch, show))
    caching, scaling = runs
    name = word_list.path.name if word_list.path else "the embedded list"
    facts = [
        printable(f"List: {name}, {counted(len(lexicon), 'word')}"),
        f"Machine: {caching.machine}",
        f"Measured with wordgames {__version__} on {date.today()}",
    ]
    say("\n".join(facts))
    studies: list[_report.Study] = [
        _report.CachingStudy(caching.results, printable(fragments.name) if fragments else None),
        _report.ScalingStudy(scaling.results),
    ]
    for study in studies:
        with _files.explained("write in", out):
            _pages.write_picture(study, out / f"{study.name}.png")
            _pages.write_pdf(study, facts, out / f"{study.name}.pdf")
        say(f"\n{study.title}", style="bold")
        for table in study.tables():
            print_table(table.head, table.rows, ">" * len(table.head))
            say()
        say("\n".join(study.findings()))
    say()
    say(printable(f"The JSON, plots and PDF of each study are in {out}."))
