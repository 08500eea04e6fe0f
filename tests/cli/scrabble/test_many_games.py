"""Reviews that add up over games, say what they rest on, and lead to study and to play."""

import json
import shutil
from pathlib import Path

import pytest

from wordgames import Lexicon, scrabble

QUICK = "--seconds", 0.03
FIRST = ">ann: AEINRST 8G AT +4 4\n>bo: ADGOQXZ 9H QXZ +40 40\n"
SECOND = ">bo: ACEHLOT 8H CHAT +18 18\n>Annie: AEINRST 9I ISTE +9 9\n>Annie: AEINRST -- -9 0\n"


@pytest.fixture
def games(write):
    return [write(FIRST, "first.gcg"), write(SECOND, "second.gcg")]


@pytest.fixture
def words(write):
    return ["--words", write("at\nchat\nretains\nnastier\ncat\nact\nadz\nhi\nas\n")]


def test_one_person_is_summed_up_under_all_their_names(run, games, words):
    players = "--player", "ann", "--player", "annie"
    out = run("scrabble", "analyze", *games, *words, *players, "--quick").out
    heading, row, _, sentence, costliest, *_ = out[out.index("Over 2 games") :].splitlines()[1:]
    assert heading.split()[-3:] == ["Bingos", "Missed", "Phonies"]
    assert (row.split()[:2], row.split()[-3:]) == (["ann", "2"], ["0", "1", "1"])
    assert "points of equity in 2 turns, with no search for mistakes." in sentence
    assert "first.gcg, turn 1: 8G AT" in costliest


def test_a_phony_is_named_only_by_a_list_that_was_given(run, games, words):
    def last_turn(game, *options):
        [result] = json.loads(run("scrabble", "analyze", game, "--json", *QUICK, *options).out)
        return result["lexicon"], result["turns"][-1]

    lexicon, turn = last_turn(games[0], *words)
    assert (lexicon, turn["phonies"]) == ("words.txt", ["QXZ", "TQ"])
    lexicon, turn = last_turn(games[0])
    assert ("embedded" in lexicon, turn["marks"], turn["phonies"]) == (True, [], [])
    _, withdrawn = last_turn(games[1], *words)
    [played] = [each for each in withdrawn["alternatives"] if each["note"] == "played"]
    assert (played["turn"], played["leave"]) == ("9I ISTE, challenged off", "AEINRST")


def test_the_missed_words_can_be_studied(run, games, words):
    run("scrabble", "analyze", *games, *words, *QUICK, "--player", "ann", "--missed", "missed.txt")
    assert Path("missed.txt").read_text().split() in (["RETAINS"], ["NASTIER"])
    Path("missed.txt").write_text("RETAINS\nCAT\nQI\n")
    result = run("words", "study", "--only", "missed.txt", *words, "--json")
    listed = [[each["word"] for each in row["words"]] for row in json.loads(result.out)]
    assert listed == [["act", "cat"], ["nastier", "retains"]]
    assert "'qi'" in result.err


def test_playing_on_from_a_turn_with_check_and_undo(run, games, words):
    typed = "undo\ncheck cat tac\npass\nundo\nquit\n"
    options = ["--from", games[0], "--turn", 2, "--bot", "equity", *words]
    out = run("scrabble", "play", *options, typed=typed).out
    for text in "no turn to undo", "cat is in the", "tac is not in the", "is taken back":
        assert text in out
    game = scrabble.Game.from_file("scrabble-1.json", lexicon=words[1])
    assert (game.to_move, game.view().rack, game.events) == ("bo", "ADGOQXZ", ())
    assert list(game.scores.values()) == [0, 4]
    assert "there is no turn 9" in run("scrabble", "play", "--from", games[0], "--turn", 9).err


@pytest.mark.parametrize(("name", "points"), [("wordfeud", 54), ("words-with-friends", 51)])
def test_advice_on_a_typed_board_of_an_app(run, write, words, name, points):
    rules = scrabble.Rules.named(name)
    assert (len(rules.tiles), scrabble.Board(rules).score("8H RETAINS").total) == (104, points)
    board = scrabble.Board(rules)
    board.play("8H CAT")
    command = ["scrabble", "analyze", write(str(board), "grid.txt"), "--rules", name, *words]
    command += ["--rack", "ashiuuv", "--seconds", 0.05, "--json", "--scores"]
    results = (json.loads(run(*command, scores).out)[0] for scores in ("200,6", "6,200"))
    ahead, behind = (result["pending"]["alternatives"][0] for result in results)
    assert ahead["win_chance"] > 0.8 > 0.2 > behind["win_chance"]
    assert "as in 120,95" in run(*command, "many").err


def test_the_page_of_many_games_steps_through_an_endgame(run, games):
    driver = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is absent")
    game = scrabble.Game(scrabble.STANDARD, ["ann", "bo"], Lexicon.default(), seed=1)
    while not game.is_over:
        game.play(scrabble.bot()(game.view()))
    game.record().save("whole.gcg")
    run("scrabble", "analyze", games[0], "whole.gcg", "--html", "all.html", "--seconds", 0.02)
    with driver.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True)
        page.goto(Path("all.html").resolve().as_uri())
        assert (page.locator("#players tr").count(), page.is_visible("#board")) == (2, False)
        page.click("#games button >> nth=1")
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        page.click("#line button >> nth=0")
        assert page.locator("#board .laid.other").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.click("#to-summary")
        assert page.is_visible("#players")
