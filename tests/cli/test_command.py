import os
import subprocess
import sys

import pytest
import typer

from wordgames import __version__
from wordgames.cli._app import build_app

COMMANDS = [
    f"{name} {command}".strip()
    for name, group in typer.main.get_command(build_app()).commands.items()
    for command in getattr(group, "commands", [""])
]


def test_version(run):
    assert run("--version").out == f"wordgames {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(run, command):
    assert f"Example: wordgames {command}" in run(*command.split(), "--help").out


def test_completion(run, monkeypatch):
    monkeypatch.setenv("_WORDGAMES_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "wordgames ghost ad")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert run().out.split() == ["advise"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_on_a_terminal_unless_it_is_refused(no_color, tmp_path):
    ours, theirs = os.openpty()
    command = [
        sys.executable,
        "-m",
        "wordgames",
        "scrabble",
        "play",
        "--player",
        "a",
        "--player",
        "b",
    ]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=theirs, env=environment, cwd=tmp_path
    ):
        output = b""
        while b"--resume" not in output:
            output += os.read(ours, 65536)
    os.close(ours), os.close(theirs)
    assert (b";32m" in output) == (not no_color)


@pytest.mark.parametrize("command", ["ghost advise", "scrabble moves", "bench"])
def test_help_points_to_the_options_for_reading_a_list(run, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    shown = " ".join(run(*command.split(), "--help").out.replace("│", " ").split())
    assert "--words" in shown
    assert "--vocabulary" in shown
    assert "--encoding" in shown
    assert "--layout" not in shown
    assert "wordgames words check --help" in shown
    assert "--layout" in run("words", "check", "--help").out


def test_options_that_the_help_leaves_out_still_work(run, tmp_path):
    (path := tmp_path / "mots.csv").write_text("1;CAFÉS\n2;THÉ\n", "cp850")
    options = ["--encoding", "cp850", "--fold-accents", "--layout", "table", "--column", "2"]
    advice = run("ghost", "advise", "caf", "--words", str(path), "--capitalized", "keep", *options)
    assert advice.out.startswith("caf -> e")
