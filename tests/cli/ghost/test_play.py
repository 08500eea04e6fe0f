import importlib.util
import io
import json

import pytest


@pytest.fixture
def ghost(run, write):
    words = write("cat\ncalf\ndog\nbear\n")
    return lambda command, *rest, **more: run("ghost", command, "--words", words, *rest, **more)


def test_two_people_play_a_whole_game(ghost):
    turns = "c|7|xyz|hint|a|t|d|x|challenge Ann|b|?|give up|give up|give up|give up"
    result = ghost("play", "--player", "Ann", "--player", "Bo", typed=turns.replace("|", "\n"))
    assert result.out.count("Try again") == 2
    assert "Ann finishes CAT and takes G." in result.out
    assert "DX leads to no word. Bo was bluffing and takes G." in result.out
    assert "there is BEAR. Ann loses the round and takes H." in result.out
    assert "Every option loses" in result.out
    assert result.out.endswith("Ann: GHOST   Bo: G----\nBo wins.\n")


@pytest.mark.parametrize("variant", ["ghost", "superghost", "superduperghost"])
def test_bots_play_alone_and_repeat(ghost, variant):
    arguments = "play", "--variant", variant, "--seed", 3, *["--bot", "perfect"] * 3
    result = ghost(*arguments)
    assert ": GHOST" in result.out
    assert result == ghost(*arguments)


def test_hints_in_a_variant(ghost):
    assert "these win: B" in ghost("play", "--variant", "superghost", typed="hint\n").out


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
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert 'pip install ".[tui]"' in ghost("explore").err
