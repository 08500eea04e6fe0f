"""When a user's bot fails, one line names it and gives its position."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from wordgames.scrabble import Game, Position

BOTS = """
import os, sys

def illegal(view): return "1A ZZ"
def nothing(view): return None
def gibberish(view): return "\\x1b[2J what?"
def raises(view): raise ValueError("first\\nsecond")
def exits(view): sys.exit(0)
def sound(view): return view.board.best_move(view.rack) or "pass"
def dies(view):
    if view.bag_size > 30: return sound(view)
    with open(f"{os.getpid()}.cgp", "w") as file: file.write(view.position.to_cgp())
    os._exit(3)
def escapes(view): return "pass"
escapes.__name__ = "\\x1b[2Jbot"
"""
COMMANDS = {
    "selfplay": ["selfplay", "greedy"],
    "threads": ["selfplay", "--workers", "2", "greedy"],
    "tournament": ["tournament", "greedy", "easy"],
    "game": ["play", "--rules", "standard", "--bot", "greedy", "--bot"],
}


@pytest.fixture(autouse=True)
def _bots(write, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    write(BOTS, "failing.py")


def check_message(status, err, name):
    [line] = err.splitlines()
    assert (status, line.isprintable()) == (1, True)
    assert name in line.lower()
    assert Position.from_cgp(line.partition("in the position ")[2]).racks[0]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["illegal", "nothing", "gibberish", "raises", "exits"])
def test_a_failure_is_one_line(run, command, name):
    result = run("scrabble", *COMMANDS[command], f"failing.py:{name}")
    check_message(result.status, result.err, name)
    assert ("line 7 of failing.py" in result.err) == (name == "raises")
    if command == "game":
        assert not Game.from_file("scrabble-1.json").is_over


@pytest.mark.parametrize("name", ["illegal", "raises", "dies"])
def test_a_failure_in_a_worker_process_is_one_line(tmp_path, name):
    command = [sys.executable, "-m", "wordgames", "scrabble", "tournament", "--processes"]
    command += ["--workers", "2", "failing:sound", "greedy", f"failing:{name}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    check_message(done.returncode, done.stderr, name)
    if name == "dies":
        assert "exited with status 3" in done.stderr
        seen = [path.read_text() for path in tmp_path.glob("*.cgp")]
        assert done.stderr.strip().partition("in the position ")[2] in seen


def test_a_name_with_escapes_is_text_everywhere(run):
    bots = "failing.py:escapes", "greedy", "--games", 2
    shown = [
        run("scrabble", "selfplay", *bots, "--gcg", "out").out,
        run("scrabble", "tournament", *bots).out,
        Path("out/game-000001.gcg").read_text(),
    ]
    assert [("\x1b" in text, "\\x1b[2Jbot" in text) for text in shown] == [(False, True)] * 3


def test_files_of_the_same_name_are_different_bots(run, write):
    Path("old").mkdir(), Path("new").mkdir()
    write("def play(view): return 'pass'", "old/random.py")
    write("def play(view): return view.board.best_move(view.rack) or 'pass'", "new/random.py")
    bots = "old/random.py:play", "new/random.py:play"
    result = run("scrabble", "selfplay", *bots, "--games", 2, "--seed", 1, "--json")
    assert json.loads(result.out)["wins"] == [0, 2]


def test_a_module_that_exits_as_it_loads(run, write):
    write("raise SystemExit", "leaving.py")
    result = run("scrabble", "selfplay", "leaving.py:play")
    assert result.err == "error: cannot load the bot 'leaving.py:play': SystemExit\n"
