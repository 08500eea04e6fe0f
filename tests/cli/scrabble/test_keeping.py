"""No work is lost, every command reads every kind of input, and each says which words it uses."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from wordgames import Lexicon
from wordgames.scrabble import STANDARD, TWELVE, Game, read_gcg

COMMAND = [sys.executable, "-m", "wordgames"]
PLAY = ["scrabble", "play", "--player", "Ann", "--player", "Bo", "--seed", "1"]
GCG = "#lexicon NWL23\n>a: ACT 8G CAT +10 10\n#rack2 SSSSQVV\n"
OWN_BOT = "def top(view):\n    return view.board.best_move(view.rack) or 'pass'\n"

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


def test_a_finished_game_leaves_a_record_and_warns_before_its_last_turn(run):
    out = run(*PLAY, typed="save mine.gcg\nsave mine.json\n" + "pass\n" * 4).out
    assert out.count("Careful: a pass now would end the game.") == 1
    assert "wordgames scrabble analyze scrabble-1.gcg" in out
    assert (len(read_gcg("mine.gcg").events), len(read_gcg("scrabble-1.gcg").events)) == (0, 4)
    assert Game.from_file("mine.json").is_over
    assert run("scrabble", "analyze", "scrabble-1.gcg", "--seconds", 0.01).status == 0


def test_the_commands_of_a_game(run):
    out = run(*PLAY, typed="board\nscore\nunseen\nshuffle\nresign\n").out
    racks = [line.split(": ")[1].split() for line in out.splitlines() if "'s tiles" in line]
    assert racks[0] == racks[1] != racks[2]
    assert sorted(racks[0]) == sorted(racks[2])
    assert "Scores: " in out
    assert "132 unseen, of which 120 in the bag: A" in out
    assert " resigns." in out
    assert read_gcg("scrabble-1.gcg").events[0].kind == "resignation"


@pytest.mark.parametrize("turns", [[], ["F6 QV"]])
def test_a_hint_where_no_word_fits_and_any_letters_will_do(run, turns):
    rules = TWELVE.replace(rack_size=2)
    game = Game(rules, ["a", "b"], keep_order=True, home="F6", bag="QVJZ", seed=1)
    for turn in turns:
        game.play(turn)
    game.save("game.json")
    out = run("scrabble", "play", "--resume", "game.json", typed="hint").out
    assert game.play(out.split("Hint: ")[1].split(" (")[0])[0].points >= 20


@on_posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_saves_the_game(name, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *PLAY], cwd=tmp_path, **pipes) as process:
        process.stdin.write(b"pass\n"), process.stdin.flush()
        while b"passes." not in process.stdout.readline():
            pass
        process.send_signal(getattr(signal, name))
        process.wait(10)
    assert len(Game.from_file(tmp_path / "scrabble-1.json").events) == 1


@on_posix
def test_ctrl_c_stops_experts_on_other_threads(tmp_path):
    arguments = [
        "scrabble",
        "selfplay",
        "expert",
        "expert",
        "--rules=super",
        "--workers=2",
        "--jsonl=x",
    ]
    with subprocess.Popen(
        [*COMMAND, *arguments], cwd=tmp_path, stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None and not (tmp_path / "x").exists():
            time.sleep(0.05)
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert (tmp_path / "x").read_text() == ""  # it did not wait for the games


@on_posix
@pytest.mark.parametrize(("stream", "name"), [(0, "input"), (1, "output")])
def test_a_closed_stream_is_one_line(stream, name):
    done = subprocess.run(
        [*COMMAND, "ghost", "advise"], preexec_fn=lambda: os.close(stream), stderr=subprocess.PIPE
    )
    assert (done.returncode, done.stderr) == (1, f"error: standard {name} is closed\n".encode())


def test_no_thread_is_one_line(run, monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    result = run("scrabble", "selfplay", "--workers", 2)
    assert result.err == "error: the system cannot start 2 threads: use fewer workers\n"


def test_json_lines_are_added_safely(run, write):
    path = write('{"torn": ', "games.jsonl")
    run("scrabble", "selfplay", "--games", 2, "--jsonl", path)
    assert [len(json.loads(line)["scores"]) for line in path.read_text().splitlines()[1:]] == [2, 2]
    words = write("cat\n")
    assert "is the input" in run("scrabble", "selfplay", "--words", words, "--jsonl", words).err
    assert words.read_text() == "cat\n"


@pytest.mark.parametrize("command", ["analyze", "moves", "replay", "draw"])
@pytest.mark.parametrize("kind", ["gcg", "json", "cgp"])
def test_every_command_reads_every_kind(run, write, command, kind):
    game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=1, keep_order=True, bag="CATSXYZ")
    game.play("8H CAT")
    texts = {
        "gcg": game.record().to_gcg(),
        "json": game.to_json(),
        "cgp": str(game.view().position),
    }
    options = ["--seconds", 0.01] if command == "analyze" else []
    result = run("scrabble", command, write(texts[kind], "my game"), *options)
    assert (result.status, result.err) == (0, "")
    shown = {"analyze": "my game", "moves": "legal moves", "replay": "C A T", "draw": "<svg"}
    assert shown[command] in result.out


def test_the_list_that_judges_a_record_is_named(run, write, monkeypatch, tmp_path):
    def moves(*options):
        result = run("scrabble", "moves", write(GCG, "game.gcg"), "--json", *options)
        return json.loads(result.out)["count"], result.err

    assert "names the lexicon 'NWL23'; using the embedded list" in moves()[1]
    monkeypatch.setenv("WORDGAMES_WORDS", str(write("cat\nas\ncats", "mine.txt")))
    assert moves()[0] == 2
    assert "mine.txt" in moves()[1]
    (tmp_path / "shelf").mkdir()
    write("cat\ncats", "shelf/nwl23.txt"), write("cat", "shelf/CLUB.txt")
    monkeypatch.setenv("WORDGAMES_LEXICONS", "shelf")
    assert moves() == (1, f"the input names the lexicon 'NWL23'; using {Path('shelf/nwl23.txt')}\n")
    assert moves("--words", "club")[0] == 0
    run("scrabble", "selfplay", "--games", 1, "--words", "NWL23", "--gcg", "out")
    assert ("lexicon", "nwl23") in read_gcg("out/game-000001.gcg").pragmas


def test_a_users_bot(run, write, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    write(OWN_BOT, "own_bots.py")
    result = run(
        "scrabble", "tournament", "own_bots:top", "greedy", "easy", "--games", 10, "--json"
    )
    assert json.loads(result.out)["names"] == ["top", "greedy", "easy"]
    assert "top " in run("scrabble", "selfplay", "own_bots.py:top", "--games", 2).out
    assert "cannot load the bot 'own_bots:nope'" in run("scrabble", "selfplay", "own_bots:nope").err
    out = run(
        "scrabble", "play", "--check", "--player", "A", "--bot", "own_bots:top", typed="pass"
    ).out
    assert "Top bot plays" in out
    assert "--resume scrabble-1.json --bot own_bots:top" in out
    assert "add --bot own_bots:top" in run("scrabble", "play", "--resume", "scrabble-1.json").err
    assert (
        run("scrabble", "play", "--resume", "scrabble-1.json", "--bot", "own_bots:top").status == 0
    )
