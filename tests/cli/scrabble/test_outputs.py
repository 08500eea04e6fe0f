"""No command writes over a file that the user did not mean to lose."""

import json
import os
import sys
from pathlib import Path

import pytest

from wordgames.cli import _outputs
from wordgames.errors import ArgumentError, FileError
from wordgames.scrabble import STANDARD, Game, Leaves, read_gcg

GCG = ">a: ACT 8G CAT +10 10\n"
RULES = 'base = "standard"\nrack_size = 3\n'
PLAY = "scrabble", "play", "--rules", "standard", "--player", "Ann", "--player", "Bo", "--seed", 1
# Each of these commands takes the name of its output next.
WRITERS = {
    "train": ["scrabble", "train", "--games", 5, "--rules", "r.toml"],
    "draw": ["scrabble", "draw", "g.gcg", "--rules", "r.toml", "--out"],
    "selfplay": ["scrabble", "selfplay", "--games", 1, "--rules", "r.toml", "--jsonl"],
}

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs links and devices")


@pytest.fixture(params=WRITERS)
def writing(request, run, write):
    write(GCG, "g.gcg"), write(RULES, "r.toml")
    return lambda *arguments: run(*WRITERS[request.param], *arguments)


def all_files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("name", ["mots.txt", "v.gcg", "old.html", "old.wgl", "other.jsonl"])
def test_an_unrelated_file_needs_force(writing, write, name):
    path = write('{"mine": 1}\n', name)
    before = all_files()
    result = writing(name)
    assert (result.status, result.out, all_files()) == (1, "", before)
    assert result.err.startswith(f"error: {name} exists already")
    assert writing(name, "--force").status == 0
    assert path.read_bytes() != before[Path(name)]


def test_the_rules_are_not_replaced_even_by_force(writing):
    result = writing("./r.toml", "--force")
    assert (result.status, Path("r.toml").read_text()) == (1, RULES)
    assert "is the input" in result.err


@pytest.mark.parametrize("name", ["nowhere/x", ".", "g.gcg/x", "x" * 300])
def test_an_output_that_cannot_be_written_is_refused_first(writing, name):
    before = all_files()
    result = writing(name)
    assert (result.status, result.out, all_files()) == (1, "", before)
    assert result.err.startswith("error: cannot write")


def test_the_null_device_and_an_empty_file_need_no_force(writing, write):
    assert writing(os.devnull).status == writing(write("", "empty")).status == 0
    assert Path("empty").stat().st_size


def test_a_picture_replaces_a_picture(run, write):
    old = write("<svg>old</svg>", "board.SVG")
    assert run("scrabble", "draw", write(GCG, "g.gcg"), "--out", old).status == 0
    assert "old<" not in old.read_text()


@pytest.mark.parametrize("bot", ["mine.py:top", "mine:top", "equity:mine.csv"])
def test_a_bots_file_is_an_input(run, write, monkeypatch, bot):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    write("def top(view):\n    return 'pass'\n", "mine.py"), Leaves({"S": 8}).save("mine.csv")
    before = all_files()
    target = "mine.csv" if "csv" in bot else "mine.py"
    result = run("scrabble", "selfplay", "easy", bot, "--jsonl", target, "--force")
    sys.modules.pop("mine", None)
    assert (result.status, all_files()) == (1, before)
    assert "is the input" in result.err


def test_games_are_added_to_games_in_a_folder_that_is_yet_to_be_made(run):
    for _ in range(2):
        run("scrabble", "selfplay", "--games", 1, "--gcg", "a/b", "--jsonl", "a/games")
    assert len(Path("a/games").read_text().splitlines()) == len(os.listdir("a/b")) == 2


@pytest.mark.parametrize("folder", ["x", "g.gcg", "g.gcg/x"])
def test_a_bad_folder_for_games_makes_no_file(run, write, folder):
    write(GCG, "g.gcg")
    assert run("scrabble", "selfplay", "--gcg", folder, "--jsonl", "x").status == 1
    assert os.listdir() == ["g.gcg"]


@pytest.mark.parametrize("name", ["caching.json", "scaling.png", "scaling.pdf"])
def test_the_studies_spare_other_files_of_the_same_names(run, write, name):
    pytest.importorskip("matplotlib")
    write(json.dumps({"benchmarks": [{"extra_info": {}}], "by": "Matplotlib"}), name)
    before = all_files()
    result = run("bench", "--out", ".")
    assert (result.status, all_files()) == (1, before)
    assert f"{name} exists already" in result.err


def test_the_studies_replace_their_own_files(run, write):
    pytest.importorskip("matplotlib")
    from tests.bench.made_up import caching
    from wordgames.bench import _pdf, _plots, _running

    merged = _running.merge_passes([{"name": "a", "stats": {"min": 1}, "extra_info": {}}])
    write(json.dumps({"benchmarks": merged}), "caching.json")
    write(_plots.plots_png(caching().plots), "caching.png")
    write(_pdf.study_pdf(caching(), []), "caching.pdf")
    # The sizes are read after the files are checked, so this error shows that those passed.
    assert "--sizes takes" in run("bench", "--out", ".", "--sizes", "ten").err


@on_posix
def test_links_hide_nothing(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = write(GCG, "g.gcg")
    Path("soft.svg").symlink_to(game), Path("hard.svg").hardlink_to(game)
    (
        Path("dangling").symlink_to("new"),
        Path("here").symlink_to("."),
        Path("loop").symlink_to("loop"),
    )
    for name in "soft.svg", "hard.svg", "here/g.gcg":
        with pytest.raises(ArgumentError, match="is the input"):
            _outputs.check([name], inputs=[None, "no\0file", game], force=True)
    for name in "dangling", "here/new", tmp_path / "new":
        with pytest.raises(ArgumentError, match="two outputs"):
            _outputs.check(["new", name], force=True)
    with pytest.raises(ArgumentError, match="--force"):
        _outputs.check([_outputs.Output("soft.svg", ".svg")])
    with pytest.raises(FileError):
        _outputs.check(["loop"])


@pytest.mark.parametrize("name", ["other.gcg", "other.json"])
@pytest.mark.parametrize("answer", ["y\n", "n\n", "\n", ""])
def test_saving_asks_before_it_replaces_another_game(run, write, name, answer):
    write(GCG, "other.gcg"), Game(STANDARD, ["a", "b"]).save("other.json")
    before = Path(name).read_bytes()
    assert "Replace it?" in run(*PLAY, typed=f"save {name}\n{answer}").out
    assert (Path(name).read_bytes() != before) == (answer == "y\n")


def test_saving_over_the_same_game_does_not_ask(run):
    out = run(*PLAY, typed="save 'a b.gcg'\nsave g.json\npass\nsave a b.gcg\nsave ./g.json\n").out
    out += run("scrabble", "play", "--resume", "g.json", typed="pass\nsave g.json\n").out
    assert "Replace it?" not in out
    assert (len(read_gcg("a b.gcg").events), len(Game.from_file("g.json").events)) == (1, 2)


def test_quitting_spares_a_game_that_has_taken_this_ones_file(run, monkeypatch):
    def save_another(*_):
        Game(STANDARD, ["a", "b"], keep_order=True).save("g.json")
        return ""

    monkeypatch.setattr("wordgames.cli._scrabble.game_session._hint_text", save_another)
    assert "--resume scrabble-1.json" in run(*PLAY, typed="save g.json\nhint\nquit\n").out
    assert Game.from_file("g.json").names == ("a", "b")
