import io
import json
import sys

import pytest

from wordgames._support.extras import imported


@pytest.fixture
def ghost(run, write):
    words = write("cat\ncalf\ndog\nbear\n")
    return lambda command, *rest, **more: run("ghost", command, "--words", words, *rest, **more)


def test_two_people_play_a_whole_game(ghost):
    turns = "c|7|xyz|hint|a|t|d|x|challenge Ann||b|?|bear|give up|give up|give up|give up"
    result = ghost("play", "--player", "Ann", "--player", "Bo", typed=turns.replace("|", "\n"))
    assert result.out.count("Try again") == 2
    assert "Ann finishes CAT and takes G." in result.out
    assert (
        "DX leads to no word.\nThe challenge is right. Bo was bluffing and takes G." in result.out
    )
    assert "there is BEAR. Ann loses the round and takes H." in result.out
    assert "a bluff is the only chance" in result.out
    assert result.out.endswith("Ann: GHOST   Bo: G----\nBo wins.\n")


@pytest.mark.parametrize("variant", ["ghost", "superghost", "superduperghost"])
def test_bots_play_alone_and_repeat(ghost, variant):
    arguments = "play", "--variant", variant, "--seed", 3, *["--bot", "perfect"] * 3
    result = ghost(*arguments)
    assert ": GHOST" in result.out
    assert result == ghost(*arguments)


def play(run, turns, *options):
    players = ["--player", "Ann", "--player", "Bo"]
    return run("ghost", "play", *players, *options, typed=turns.replace("|", "\n")).out


def test_three_players_spell_dawdling(run):
    out = play(run, "d|a|w|d|l|i|n|g", "--player", "Cy", "--vocabulary", "common")
    assert "Bo finishes DAWDLING and takes G." in out


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("", "Bo has no word"), ("dsx", "'DSX' is not a word"), ("dog", "'DOG' does not fit")],
)
def test_a_bluff_does_not_win_by_a_word_that_nobody_knew(run, answer, verdict):
    out = play(run, f"d|s|?|{answer}|quit")
    assert f"{verdict}; DSO would have done.\nThe challenge is right. Bo was bluffing" in out


def test_commands_work_when_a_player_is_challenged(run):
    out = play(run, "d|s|?|help|?|challenge Bo|HINT|dso|quit")
    assert "ask for such a word" in out
    assert out.count("must answer first") == 2
    assert "Say DSO.\n" in out
    assert "there is DSO. Ann loses the round" in out
    out = play(run, "x|x|?|hint|give up|d|s|?|quit|d")
    assert "XX leads to no word, so the round is lost" in out
    assert out.count("was bluffing") == 1
    assert out.endswith("quit\n\nSaved. To resume: wordgames ghost play --resume ghost-2.json\n")


@pytest.mark.parametrize("word", ["hint", "help", "quit"])
def test_a_command_that_answers_the_challenge_is_the_word(run, word):
    assert f"there is {word.upper()}. Ann loses" in play(run, f"{word[0]}|{word[1]}|?|{word}")


def test_a_bot_asks_for_the_word_too(run, write):
    words = write("dog\n")
    out = run("ghost", "play", "--words", words, "--bot", "perfect", typed="x\nxi\n").out
    assert "Perfect bot challenges.\nPlayer, what is your word for X?" in out


def test_a_void_challenge_asks_for_nothing(run):
    out = play(run, "?|d|challenge Ann")
    assert (out.count("Try again"), "what is your word" in out) == (2, False)


def test_hints_steer_towards_known_words(run):
    assert "DSO" in play(run, "d|hint", "--known", "full")
    assert "DSO" not in play(run, "d|hint")
    out = play(run, "q|hint", "--variant", "superghost", "--known", "basic")
    assert "X at the front (XQ) is safe" in out


def test_hints_in_a_variant(ghost):
    assert "finish BEAR" in ghost("play", "--variant", "superghost", typed="hint\n").out
    out = ghost(
        "play", "--variant", "superghost", "--player", "A", "--player", "B", typed="d\no\nhint\n"
    )
    assert "G at the end makes DOG. A bluff is the only chance" in out.out


class Interrupted(io.StringIO):
    def readline(self, *_):
        raise KeyboardInterrupt


@pytest.mark.parametrize("typed", ["b\n", "quit\n", Interrupted()])
def test_leaving_is_quiet(ghost, typed):
    result = ghost("play", typed=typed)
    assert (result.status, result.err) == (0, "")


def test_solve(ghost):
    solution = json.loads(ghost("solve", "--json").out)
    assert (solution["winning_openings"], solution["strategy_words"]) == (["b", "c"], ["bear"])
    assert "wins with: cal\n" in ghost("solve", "ca").out
    assert "superduperghost" in ghost("solve", "--variant", "x").err


def test_tree(ghost):
    assert ghost("tree", "do").out == "do\n└─ dog *\n"
    assert "n0 -> n3;" in ghost("tree", "--dot", "--depth", 1).out


def test_the_explorer_says_what_it_needs(ghost, monkeypatch):
    assert "needs a terminal" in ghost("explore").err
    monkeypatch.setitem(sys.modules, "textual", None)
    imported.cache_clear()
    assert 'pip install ".[tui]"' in ghost("explore").err
