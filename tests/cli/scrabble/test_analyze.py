import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from tests.scrabble.analysis.test_analysis import game_after
from tests.scrabble.analysis.test_analyze import MOULAGE
from wordgames.cli._options import FOLDER_VARIABLE
from wordgames.scrabble._analysis.budget import Budget

QUICK = "--seconds", 0.03
MARKUP = "</script><img src=x onerror=alert(1)> $data <!--"
UNFINISHED = f"""#player1 ann Ann {MARKUP}
#player2 bo Bo Diddley
#title {MARKUP}
>ann: AEINRST 8G AT +4 4
#note {MARKUP}
>bo: DEGLOSU 8G ..E +3 3
>ann: EINQRSU -Q +0 4
#rack2 AEHMRTU
"""


@pytest.fixture
def analyze(run, write):
    write(UNFINISHED, "game.gcg")
    return lambda *options: run("scrabble", "analyze", "game.gcg", *QUICK, *options)


def test_a_game_and_positions(run):
    game = game_after(2)
    position = str(game.view().position)
    game.play("pass")
    game.record().save("game.gcg")
    turns = json.loads(run("scrabble", "analyze", "game.gcg", "--json", "--quick").out)[0]["turns"]
    assert [(turn["played"] == turn["best"], turn["loss"] > 0) for turn in turns] == [
        (True, False),
        (True, False),
        (False, True),
    ]
    assert (
        "b lost 0.0 points of equity in 1 turn, with no search for mistakes."
        in run("scrabble", "analyze", "game.gcg", "--quick").out
    )
    result = run(
        "scrabble", "analyze", position, game_after(99).view().position, "no.gcg", "--seconds", 0.1
    )
    assert all(heading in result.out for heading in ("by simulation", "by endgame"))
    assert (result.status, "no.gcg: no such file" in result.err) == (1, True)


def test_an_unfinished_games_rack_is_analysed(analyze):
    (result,) = json.loads(analyze("--json", "--top", 500).out)
    assert [turn["method"] for turn in result["turns"]] == ["simulation"] * 3
    pending = result["pending"]
    assert (pending["number"], pending["rack"], pending["method"]) == (4, "AEHMRTU", "simulation")
    assert "Turn 4, Bo Diddley holding AEHMRTU: by simulation" in analyze().out


def test_one_turn_one_player_and_a_turn_of_ones_own(analyze):
    # With a limit of time, a slow machine would play too few rollouts to be sure of the mistake.
    with mock.patch.object(Budget, "of", return_value=Budget(nodes=2000)):
        out = analyze("--json", "--turn", 1, "--try", "8h rains", "--workers", 2).out
    (result,) = json.loads(out)
    (turn,) = result["turns"]
    notes = {each["note"]: each["turn"] for each in turn["alternatives"]}
    assert (notes["played"], notes["tried"]) == ("8G AT", "8H RAINS")
    assert turn["marks"] == ["missed-bingo", "mistake"]
    assert turn["win_chance_before"] > turn["win_chance_after"]
    for name in "BO", "bo diddley":
        (result,) = json.loads(analyze("--json", "--player", name).out)
        assert [turn["number"] for turn in [*result["turns"], result["pending"]]] == [2, 4]
    assert "tried" in analyze("--try", "exchange hu").out
    assert "by equity" in analyze("--turn", 2, "--quick").out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--turn", 5], "has 4 turns"),
        (["--player", "cy"], "is not in this game"),
        (["--player", "bo", "--turn", 1], "turn 1 is not"),
        (["--player", "ann", "--try", "pass"], "needs --turn"),
        (["--turn", 1, "--try", "8H ZOO"], "rack"),
        (["--html", "game.gcg"], "is the input"),
        (["--html", "nowhere/page.html"], "nowhere"),
        (["--rack", "ABC"], "not for a game"),
    ],
)
def test_what_cannot_be_asked(analyze, options, message):
    result = analyze(*options)
    assert (result.status, message in result.err) == (1, True)
    assert Path("game.gcg").read_text() == UNFINISHED


@pytest.mark.parametrize(("turns", "method"), [(2, "simulation"), (99, "endgame")])
def test_a_position_is_judged_for_the_win(run, turns, method):
    position = game_after(turns).view().position
    result = run(
        "scrabble", "analyze", position, "--try", "pass", "--html", "a.html", "--json", *QUICK
    )
    pending = json.loads(result.out)[0]["pending"]
    assert pending["method"] == method
    assert ("pass", "tried") in [(x["turn"], x["note"]) for x in pending["alternatives"]]


@pytest.fixture
def page(analyze):
    """The review in a browser, at a phone's size. It may raise no error and fetch nothing."""
    driver = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is absent")
    assert analyze("--html", "review.html").status == 0
    address, faults, requests = Path("review.html").resolve().as_uri(), [], []
    with driver.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        yield page
        browser.close()
    assert (faults, requests) == ([], [address])


def test_the_page(page):
    def letters(selector):
        return "".join(page.locator(f"{selector} span").all_text_contents())

    assert page.title() == page.text_content("#title") == page.text_content("#notes") == MARKUP
    assert page.text_content("#heading").startswith(f"1. Ann {MARKUP}: 8G AT")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (letters("#rack"), letters("#board .laid")) == ("AEINRST", "AT")
    assert "93 unseen, 86 in the bag" in page.text_content("#unseen")
    page.click("#alternatives tr >> nth=0")
    assert sorted(letters("#board .other")) == list("AEINRST")
    page.keyboard.press("ArrowRight")
    assert (page.text_content("#place"), letters("#board")) == ("Turn 2", "ATE")
    page.click("#forward")
    assert "exchange Q" in page.text_content("#heading")
    page.keyboard.press("End")
    assert page.text_content("#heading") == "4. Bo Diddley to move"
    page.click("#chart rect >> nth=1")
    assert page.text_content("#place") == "Turn 2"
    page.click("#costliest button:has-text('8G AT')")
    assert page.text_content("#place") == "Turn 1"
    assert page.text_content("#words").startswith("Words: the embedded list.")
    assert page.locator("#turns td:nth-child(3)").all_text_contents() == ["4", "3", "4"]
    assert "large mistake" in page.text_content("#turns tr >> nth=0")
    page.click("#turns button:has-text('exchange Q')")
    assert page.text_content("#place") == "Turn 3"


def test_the_report_opens_with_its_word_list(run, write):
    write(f"#lexicon NWL2018\n{UNFINISHED}", "named.gcg")
    command = "scrabble", "analyze", "named.gcg", *QUICK
    _, used, named, *_ = run(*command, "--exclude", "retains").out.splitlines()
    assert used == "Words: the embedded list, without RETAINS."
    assert named.startswith("The record names the list 'NWL2018'")
    out = run(*command, "--words", write("at\nate\n", "nwl2018.txt")).out
    assert (out.splitlines()[1], "names the list" in out) == ("Words: nwl2018.txt.", False)


def test_an_excluded_word_is_in_no_turn(analyze, write):
    options = "--words", write("at\nate\nretains\nnastier\nhem\nham\n"), "--json"
    assert all(word in analyze(*options).out for word in ("RETAINS", "NASTIER", "HEM", "HAM"))
    [result] = json.loads(analyze(*options, "--exclude", "retains,HEM", "--exclude", "ham").out)
    shown = str([result["turns"], result["pending"]])
    assert [word for word in ("RETAINS", "NASTIER", "HEM", "HAM") if word in shown] == ["NASTIER"]
    with pytest.warns(UserWarning, match="'xq' is excluded, but was not"):
        analyze(*options, "--exclude", "xq")


def test_a_win_model_of_ones_own(analyze):
    def chances(*options):
        [result] = json.loads(analyze("--json", "--seconds", 0, *options).out)
        return result["turns"][0]["win_chance_after"], result["pending"]["alternatives"][0]

    own = chances("--win-model", Path(__file__).parents[2] / "fixtures" / "wins-1.csv")
    assert all(ours != theirs for ours, theirs in zip(chances(), own, strict=True))


def test_a_position_has_no_missed_words_and_needs_a_whole_rack(run):
    board = "/".join(["15"] * 15)
    result = run("scrabble", "analyze", f"{board} AEINRST/ 0/0 0", *QUICK, "--missed", "missed.txt")
    assert (result.status, "--missed needs a game" in result.err) == (0, True)
    assert not Path("missed.txt").exists()
    result = run("scrabble", "analyze", f"{board} CAT/ 0/0 0")
    assert (result.status, "whole rack" in result.err) == (1, True)


@pytest.mark.parametrize("flags", [[], ["--deep"], ["--quick"], ["--top", 1]])
def test_a_position_has_one_answer_and_one_shape(run, monkeypatch, flags):
    monkeypatch.setattr(Budget, "of", lambda seconds: Budget(nodes=2000))
    [result] = json.loads(run("scrabble", "analyze", MOULAGE, "--json", *flags).out)
    about = ["lexicon", "named_lexicon", "excluded", "untrained"]
    assert list(result) == ["source", "turns", *about, "pending"]
    assert result["turns"] == []
    shown = result["pending"]["alternatives"]
    assert (shown[0]["turn"], len(shown)) == ("L9 MOULAGE", 1 if "--top" in flags else 10)


@pytest.mark.parametrize("flag", ["--deep", "--quick"])
def test_a_word_that_stood_is_not_recommended(run, write, flag):
    write(">a: AEJQUXZ 8H ZXQJ +72 72\n>b: ABCDEFG - +0 0", "z.gcg")
    command = "scrabble", "analyze", "z.gcg", flag, *QUICK
    stood, _ = json.loads(run(*command, "--json", "--missed", "missed.txt").out)[0]["turns"]
    assert (stood["played_as"]["turn"], stood["marks"], stood["loss"]) == ("8H ZXQJ", [], 0)
    assert "ZXQJ" not in str([stood["best"], stood["alternatives"], Path("missed.txt").read_text()])
    assert run(*command, "--turn", 1).out.splitlines()[-1].split()[-1] == "played"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--missed", "other.gcg"], "exists already"),
        (["--html", "other.gcg"], "exists already"),
        (["--html", "x", "--missed", "x", "--force"], "two outputs"),
        (["--missed", "game.gcg", "--force"], "is the input"),
        *[
            ([flag, "other.gcg", "--missed", "other.gcg", "--force"], "is the input")
            for flag in ("--words", "--leaves", "--rules")
        ],
    ],
)
def test_no_file_is_lost(analyze, write, options, message):
    write(UNFINISHED, "other.gcg")
    result = analyze(*options)
    assert (result.status, result.out, message in result.err) == (1, "", True)
    assert Path("game.gcg").read_text() == Path("other.gcg").read_text() == UNFINISHED
    assert not Path("x").exists()


def test_the_list_that_a_record_names_is_an_input(run, write, monkeypatch, tmp_path):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    words, game = write("at\nate\n", "CLUB.txt"), write(f"#lexicon CLUB\n{UNFINISHED}", "club.gcg")
    result = run("scrabble", "analyze", game, "--missed", words, "--force")
    assert (result.status, "is the input" in result.err) == (1, True)
    assert Path(words).read_text() == "at\nate\n"


def test_an_earlier_page_is_replaced_and_so_is_any_file_with_force(analyze, write):
    write("old", "review.html")
    write("old", "missed.txt")
    assert analyze("--quick", "--html", "review.html").status == 0
    assert analyze("--quick", "--missed", "missed.txt", "--force").status == 0
    assert "old" not in (Path("review.html").read_text("utf-8"), Path("missed.txt").read_text())


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_the_files_are_saved_although_nobody_reads_the_output(write, monkeypatch, tmp_path, flags):
    monkeypatch.chdir(tmp_path)
    games = [str(write(UNFINISHED, name)) for name in ("first.gcg", "second.gcg")]
    command = [sys.executable, "-m", "wordgames", "scrabble", "analyze", *games, *flags]
    command += ["--seconds", "0", "--html", "review.html", "--missed", "missed.txt"]
    reader, writer = os.pipe()
    os.close(reader)
    subprocess.run(command, stdout=writer, stderr=writer, check=False)
    os.close(writer)
    assert "second.gcg" in Path("review.html").read_text("utf-8")
    assert Path("missed.txt").read_text().split()
