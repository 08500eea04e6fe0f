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
