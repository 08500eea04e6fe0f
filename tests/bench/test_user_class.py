"""A user's own class is checked, and then timed beside ours."""

import json
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from wordgames import Lexicon, errors
from wordgames.bench._user_class import UserClass

WORDS = ["".join(word) for size in (2, 3, 5, 6) for word in product("abc", repeat=size)][::7]
MODULE = """
import os, sys
from wordgames import Lexicon, ghost

class Trie:
    min_length = 3
    def __init__(self, words):
        self.words = set(words)
        self.tree = ghost.WordTree(Lexicon(words), min_length=self.min_length)
    def __contains__(self, word):
        return word in self.words
    def recommend(self, fragment, count):
        return self.tree.recommend(fragment, players=count).upper()

class ReadsAFile(Trie):
    def __init__(self, words):
        print("Exit: not really", open("words.txt").name)
        super().__init__(words)

class CountsFromFour(Trie):
    min_length = 4

class TakesPrefixes(Trie):
    def __contains__(self, text):
        return any(word.startswith(text) for word in self.words)

class LosesAWord(Trie):
    def __init__(self, words):
        super().__init__(words[:-1])

class NeverGivesUp(Trie):
    def recommend(self, fragment, count):
        return super().recommend(fragment, count).replace("@", "a")

class OnlyForTwo(Trie):
    def recommend(self, fragment, count):
        return {2: super().recommend(fragment, count)}[count]

class Exits(Trie):
    def __init__(self, words):
        sys.exit("no\\nmore")

class HasNoLookup:
    def __init__(self, words):
        pass

class Dies(Trie):
    def __init__(self, words):
        os._exit(0)

NUMBER = 3
"""
GUIDE = Path(__file__).parents[2] / "docs" / "studies.md"
FRAGMENTS_TEST = """
def test_fragments(fragments, depth):
    assert fragments == {0: ["", "", ""], 1: ["a", "b", "c"], 2: ["ab", "ba", "ab"]}[depth]
"""


@pytest.fixture(autouse=True)
def _users_files(write, tmp_path, monkeypatch):
    write(MODULE, "mytrie.py"), write("\n".join(WORDS))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def checked(name):
    user_class = UserClass(name if ":" in name else f"mytrie.py:{name}")
    user_class.check(Lexicon(WORDS), ["".join(x) for x in product(["", *"abc"], repeat=3)])
    return user_class


def test_sound_classes_pass():
    assert checked("Trie").min_length == 3
    assert checked("CountsFromFour").min_length == 4
    assert checked("Trie").can_recommend
    assert not checked("builtins:set").can_recommend


@pytest.mark.parametrize("words", ["λόγος λόγοι οδός οδόσα τους", "ñu na an q̃ nq̃ qn"])
def test_a_class_need_not_know_which_spellings_are_one_word(words):
    user_class = UserClass("builtins:set")
    user_class.check(Lexicon(words.split()), [])
    assert not user_class.can_recommend


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("TakesPrefixes", "contains '[abc]+', which is not in the list"),
        ("LosesAWord", f"does not contain '{max(WORDS)}', which is in the list"),
        ("NeverGivesUp", r"answered 'a' to recommend\('[abc]+', 2\), but no word goes on"),
        ("OnlyForTwo", r"raised KeyError: 3 \(line \d+ of mytrie.py\) in recommend\('', 3\)"),
        ("Exits", r"raised SystemExit: no\\nmore \(line \d+ of mytrie.py\) while it was built"),
        ("HasNoLookup", "raised TypeError: .* when asked whether '[abc]+' is in it"),
    ],
)
def test_a_faulty_class_is_named(name, fault):
    with pytest.raises(pytest.exit.Exception, match=f"mytrie.py:{name} is not timed.* it {fault}"):
        checked(name)


@pytest.mark.parametrize(
    "text", ["mytrie.py", "mytrie.py:Tree", "mytrie.py:NUMBER", "none.py:Trie"]
)
def test_what_is_no_class_is_named(text):
    with pytest.raises(errors.ArgumentError, match=text):
        UserClass(text)


def test_the_command_times_a_class_in_both_studies(run, tmp_path, monkeypatch):
    monkeypatch.setattr("wordgames.bench._running.PASSES", 1)
    monkeypatch.setattr("wordgames.bench._running._SECONDS_PER_BENCHMARK", 0.001)
    monkeypatch.setattr("wordgames.bench._plots.plots_png", lambda plots: b"")
    monkeypatch.setattr("wordgames.bench._pdf.study_pdf", lambda report, facts: b"")
    result = run("bench", "--words", "words.txt", "--sizes=all", "--against", "mytrie:ReadsAFile")
    assert result.status == 0, result.err
    assert result.out.count("ReadsAFile beside wordgames") == 2
    for name, keys in ("scaling", {"lookup", "first_advice"}), ("caching", {"depth", "openings"}):
        entries = json.loads((tmp_path / "studies" / f"{name}.json").read_text())["benchmarks"]
        infos = [entry["extra_info"] for entry in entries]
        assert keys < {key for info in infos if "against" in info for key in info}


@pytest.mark.parametrize(("name", "said"), [("Exits", "is not timed"), ("Dies", "failed: its")])
def test_the_command_gives_a_faulty_class_no_timing(run, tmp_path, name, said):
    result = run("bench", "--words", "words.txt", "--against", f"mytrie:{name}")
    assert (result.status, result.out) == (1, "")
    assert f"mytrie:{name} {said}" in result.err
    assert not list(tmp_path.glob("studies/*"))


@pytest.mark.skipif(not GUIDE.exists(), reason="the docs are absent")
def test_the_guides_benchmark_times_the_guides_trie(write, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # which turns benchmarks off
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    trie, benchmarks = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    write(trie, "mytrie.py"), write(benchmarks + FRAGMENTS_TEST, "test_own.py")
    write('""\na\nb\nc\nab\nba', "fragments.txt")
    command = [sys.executable, "-m", "pytest", "-p", "wordgames.bench", "--dictionary=words.txt"]
    command += ["-p", "pytest_benchmark.plugin", "--fragments=fragments.txt", "--sizes=10,20"]
    command += ["--against=mytrie:Trie", "--benchmark-max-time=0.001", "--benchmark-json=out.json"]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 0, done.stdout
    infos = [x["extra_info"] for x in json.loads((tmp_path / "out.json").read_text())["benchmarks"]]
    points = {(info["trie"], info["words"]) for info in infos if "trie" in info}
    assert points == set(product(["wordgames", "mytrie:Trie"], [10, 20]))
