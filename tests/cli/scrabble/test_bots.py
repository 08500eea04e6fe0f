import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from wordgames import scrabble


def test_selfplay_writes_every_game(run):
    arguments = "scrabble", "selfplay", "equity", "easy", "--games", 7, "--seed", 1, "--gcg", "out"
    report = json.loads(run(*arguments, "--jsonl", "games.jsonl", "--json").out)
    lines = [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]
    records = [scrabble.read_gcg(path) for path in sorted(Path("out").iterdir())]
    assert [line["scores"] for line in lines] == [list(record.scores) for record in records]
    assert (report["games"], sum(report["wins"]), len(records)) == (7, 7, 7)
    assert "intervals are 95%" in run(*arguments).out
    assert len(list(Path("out").iterdir())) == 14


def test_bots_are_told_apart_by_their_files(run):
    for name in "a/x.csv", "b/x.csv", "a/y.csv":
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("S,8\n")
    bots = "equity", "equity:a/x.csv", "equity:b/x.csv", "equity:a/y.csv", "easy", "easy"
    names = json.loads(run("scrabble", "tournament", *bots, "--games", 0, "--json").out)["names"]
    assert names == [*bots[:3], "equity:y.csv", "easy 1", "easy 2"]
    report = json.loads(run("scrabble", "selfplay", *bots[:2], "--games", 1, "--json").out)
    assert report["names"] == ["equity", "equity:x.csv"]


def test_games_are_added_after_a_line_that_was_cut_off(run):
    Path("games.jsonl").write_text('{"names": ["eq')
    run("scrabble", "selfplay", "--games", 2, "--jsonl", "games.jsonl")
    cut, *lines = Path("games.jsonl").read_text().splitlines()
    assert cut == '{"names": ["eq'
    assert [json.loads(line)["names"][0] for line in lines] == ["equity 1", "equity 2"]


@pytest.mark.parametrize("option", ["--games", "--workers"])
def test_a_bad_option_makes_no_file(run, option):
    result = run("scrabble", "selfplay", option, -1, "--gcg", "out", "--jsonl", "games.jsonl")
    assert f"{option[2:]} must be" in result.err
    assert not Path("out").exists()
    assert not Path("games.jsonl").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_keeps_what_is_finished(tmp_path):
    path = tmp_path / "games.jsonl"
    command = [sys.executable, "-m", "wordgames", "scrabble", "selfplay", "--games", "1000000000"]
    with subprocess.Popen(
        [*command, "--workers", "2", "--json", "--jsonl", path], stdout=subprocess.PIPE
    ) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, report["games"]) == (130, len(path.read_text().splitlines()))


def test_trained_leaves_can_play(run, write):
    rules = write('base = "standard"\nrack_size = 3\n', "small.toml")
    assert run("scrabble", "train", "leaves.csv", "--games", 20, "--rules", rules).status == 0
    assert (
        "10 games"
        in run("scrabble", "selfplay", "equity:leaves.csv", "--games", 10, "--rules", rules).out
    )
    assert "not a valid KLV" in run("scrabble", "selfplay", f"equity:{write('junk', 'x.klv2')}").err
    assert "no such file or folder" in run("scrabble", "train", "nowhere/leaves.csv").err


def save_reckless_model(path):
    """Save a model that takes points to lose games, so that a bot which uses it plays badly."""
    stages = len(scrabble.WinModel.default().weights)
    scrabble.WinModel(((0, -1, 0, -1, 0, 0, 0),) * stages).save(path)


@pytest.mark.parametrize("command", ["selfplay", "tournament"])
def test_bots_use_the_win_model_that_is_given(run, command):
    save_reckless_model("model.csv")
    arguments = "scrabble", command, "positional", "equity", "--games", 20, "--seed", 1, "--json"
    usual = json.loads(run(*arguments).out)
    assert json.loads(run(*arguments, "--win-model", "model.csv").out)["wins"] != usual["wins"]
    refused = run("scrabble", command, "easy", "equity", "--win-model", "model.csv")
    assert "only for the expert and the positional bot" in refused.err


def test_a_win_model_is_trained_with_the_leaves_that_are_given(run, write):
    leaves, arguments = write("Q,30\n", "leaves.csv"), ("--games", 30, "--seed", 1)
    run("scrabble", "train", "usual.csv", "--wins", *arguments)
    run("scrabble", "train", "mine.csv", "--wins", "--leaves", leaves, *arguments)
    assert scrabble.WinModel.from_file("mine.csv") != scrabble.WinModel.from_file("usual.csv")
    assert "needs --wins" in run("scrabble", "train", "other.csv", "--leaves", leaves).err
    assert run("scrabble", "train", leaves, "--wins", "--leaves", leaves, "--force").status != 0
    assert Path(leaves).read_text() == "Q,30\n"


def test_commands_say_when_values_are_untrained(run, write):
    rules = write('base = "standard"\n[change_tiles]\nZ = [3, 4]\n', "mine.toml")
    selfplay = "scrabble", "selfplay", "--games", 2
    assert "untrained for the rules 'mine'" in run(*selfplay, "--rules", rules).err
    assert "untrained" not in run(*selfplay, "easy", "greedy", "--rules", rules).err
    assert "untrained" not in run(*selfplay, "--rules", "wordfeud").err
    position = "/".join(["15"] * 15) + " AEINRST/ 0/0 0"
    analyze = "scrabble", "analyze", position, "--seconds", 0, "--rules", rules
    assert "untrained" in run(*analyze).out
    assert json.loads(run(*analyze, "--json").out)[0]["untrained"]
