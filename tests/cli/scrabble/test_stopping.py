"""A long command keeps what it has finished, however it is stopped."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from wordgames import Lexicon, errors, scrabble

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")


def signal_on_call(monkeypatch, owner, name, calls, number=signal.SIGINT):
    """Send this process a signal, twice, just before a function's call of that number."""
    real, made = getattr(owner, name), []

    def wrapper(*arguments, **options):
        made.append(None)
        if len(made) == calls:
            try:
                signal.raise_signal(number)
            finally:
                signal.raise_signal(number)
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, wrapper)


@pytest.fixture
def record(tmp_path):
    records = []
    scrabble.selfplay(
        scrabble.STANDARD,
        Lexicon.default(),
        ["equity"] * 2,
        games=1,
        seed=1,
        on_game=records.append,
    )
    records[0].save(tmp_path / "game.gcg")
    return tmp_path / "game.gcg"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_games_that_were_analysed_are_printed(run, monkeypatch, record, number):
    signal_on_call(monkeypatch, scrabble, "review", 3, number)
    result = run("scrabble", "analyze", *[record] * 5, "--json", "--seconds", 0)
    assert (result.status, len(json.loads(result.out))) == (128 + number, 2)
    assert "2 of 5 sources" in result.err


@pytest.mark.parametrize("options", [[], ["--json"], ["--html", "page.html"]])
def test_the_turns_that_were_reviewed_are_printed(run, monkeypatch, record, options):
    signal_on_call(monkeypatch, scrabble.Record, "position", 4)
    result = run("scrabble", "analyze", record, "--deep", "--seconds", 0.01, *options)
    assert result.status == 130
    assert "stopped after 3 of the game's" in result.err
    assert result.out


@pytest.mark.parametrize("kind", [scrabble.Leaves, scrabble.WinModel])
def test_what_was_learnt_is_saved_beside_an_earlier_file(run, monkeypatch, write, kind):
    from wordgames.scrabble._arena.pairing import Pairing

    signal_on_call(monkeypatch, Pairing, "play", 2)
    earlier = write("earlier", "learnt.csv")
    result = run("scrabble", "train", earlier, "--force", *["--wins"] * (kind is scrabble.WinModel))
    [saved] = earlier.parent.glob("learnt-*-games.csv")
    assert (result.status, earlier.read_text()) == (130, "earlier")
    assert saved.name in result.out
    assert isinstance(kind.from_file(saved), kind)


BOTS = """
import os
from wordgames import scrabble
turns = 0

def fails(view):
    global turns
    turns += 1
    assert turns < 1500, "the bot failed"
    return scrabble.bot()(view)

def slow(view):
    open(f"{os.getpid()}.pid", "w").close()
    __import__("time").sleep(600)
"""


def start(folder, *arguments):
    (folder / "mybots.py").write_text(BOTS)
    command = [sys.executable, "-m", "wordgames", "scrabble", *arguments]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(command, cwd=folder, text=True, **pipes)


def test_the_standings_are_printed_when_a_bot_fails(tmp_path):
    out, err = start(tmp_path, "tournament", "equity", "mybots:fails").communicate(timeout=60)
    assert "games a pair" in out
    assert "the bot failed" in err


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_worker_processes_end_with_their_parent(tmp_path, name):
    parent = start(tmp_path, "tournament", "equity", "mybots:slow", "--processes", "--workers", "2")
    while len(list(tmp_path.glob("*.pid"))) < 2 and parent.poll() is None:
        time.sleep(0.05)
    os.kill(parent.pid, getattr(signal, name))
    # This returns only once the workers have let go of the pipes.
    _, err = parent.communicate(timeout=20)
    assert ("stopped after 0" in err) == (name != "SIGKILL")
    assert "Traceback" not in err


def test_a_second_interrupt_does_not_cut_the_save_short(run, monkeypatch, tmp_path):
    signal_on_call(monkeypatch, scrabble.Game, "parse_turn", 1)
    signal_on_call(monkeypatch, scrabble.Game, "save", 1)
    assert "Saved" in run("scrabble", "play", "--seed", 1, typed="Ann\nBo\n\npass\npass\n").out
    assert not scrabble.Game.from_file(tmp_path / "scrabble-1.json").is_over


def fill_the_disk(monkeypatch, owner):
    real = owner.save

    def save(self, path, **options):
        if "elsewhere" not in str(path):
            raise errors.FileError(f"cannot write {path}: No space left on device")
        real(self, path, **options)

    monkeypatch.setattr(owner, "save", save)


def test_quitting_on_a_full_disk_goes_back_to_the_prompt(run, monkeypatch, tmp_path):
    scrabble.Game(scrabble.STANDARD, ["Ann", "Bo"], Lexicon.default()).save(tmp_path / "old.json")
    fill_the_disk(monkeypatch, scrabble.Game)
    result = run(
        "scrabble", "play", "--resume", "old.json", typed="quit\nsave elsewhere.json\nquit\n"
    )
    assert (result.status, result.out.count("The game is not saved")) == (0, 1)
    assert (tmp_path / "elsewhere.json").exists()


def test_a_finished_game_shows_its_result_on_a_full_disk(run, monkeypatch, tmp_path):
    scrabble.Game(scrabble.STANDARD, ["Ann", "Bo"], Lexicon.default()).save(tmp_path / "old.json")
    fill_the_disk(monkeypatch, scrabble.Record)
    out = run("scrabble", "play", "--resume", "old.json", typed="pass\n" * 6).out
    assert "The game is not saved" in out
    assert "Ann : " in out


def test_a_stopped_training_spares_an_earlier_stopped_one(run, monkeypatch, write):
    from wordgames.scrabble._arena.pairing import Pairing

    earlier = write("earlier", "learnt.csv")
    for _ in range(2):
        signal_on_call(monkeypatch, Pairing, "play", 1)
        run("scrabble", "train", earlier, "--force", "--games", 100)
    assert len(list(earlier.parent.glob("learnt-*.csv"))) == 2


@pytest.mark.parametrize("kind", ["pipe", "terminal"])
@pytest.mark.parametrize(
    ("arguments", "saved"),
    [
        ("train out.csv --games 20", "out.csv"),
        ("selfplay --games 50 --rules french --gcg .", "game-000050.gcg"),
        ("play --player a --player b", "scrabble-1.json"),
    ],
)
def test_files_are_saved_when_nobody_reads_the_output(tmp_path, kind, arguments, saved):
    ours, theirs = os.pipe() if kind == "pipe" else os.openpty()
    os.close(ours)
    command = [sys.executable, "-u", "-m", "wordgames", "scrabble", *arguments.split()]
    subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs)
    os.close(theirs)
    assert (tmp_path / saved).stat().st_size


def test_training_is_saved_when_its_terminal_closes(tmp_path):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "wordgames", "scrabble", "train", "out.csv"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        shown = b""
        while shown.count(b"Playing") < 3:
            shown += os.read(ours, 4096)
        os.close(ours)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == 128 + signal.SIGHUP
    assert scrabble.Leaves.from_file(tmp_path / "out.csv").value("?") > 0
