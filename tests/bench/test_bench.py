import json
import subprocess
import sys
from itertools import product

import pytest

from wordgames import Lexicon, errors
from wordgames.bench._inputs import StudyInputs, parse_sizes
from wordgames.bench._timing import PASSES

CYRILLIC = ["".join(word) for size in (4, 6) for word in product("абвг", repeat=size)][::3]
OWN_BENCHMARK = """
import pytest
from wordgames import ghost

def test_advice(benchmark, lexicon, fragments):
    tree = ghost.WordTree(lexicon)
    assert len(fragments) == 50
    assert all(map(lexicon.has_prefix, fragments))
    benchmark(lambda: [tree.recommend(fragment) for fragment in fragments])

@pytest.mark.parametrize("size", [7])
def test_own_size(lexicon):
    assert len(lexicon) == 7
"""


def test_the_command_studies_one_list_alone(run, write, tmp_path, monkeypatch):
    monkeypatch.setattr("wordgames.bench._running._SECONDS_PER_BENCHMARK", 0.001)
    (tmp_path / "lists").mkdir()
    path = write("\n".join(CYRILLIC), "lists/слова $1$ &amp;.txt")
    result = run("bench", "--words", path, "--sizes", "100,9999", "--out", "out")
    assert result.status == 0, result.err
    assert f"List: {path}, 1,451 words" in result.out
    assert "The caching study: 100%" in result.err
    assert "1,451 words, so that is the largest size" in result.err
    # What is said of the times depends on the machine, so test_reports.py checks that.
    assert "for two players, the cache holds" in result.out
    assert "The fitted growth of trie size is n^" in result.out
    assert "extrapolated from a sample of 1,451 words" in result.out

    def measured(name, key):
        results = json.loads((tmp_path / "out" / f"{name}.json").read_text())["benchmarks"]
        assert len({x["name"] for x in results}) == len(results)
        assert {len(x["extra_info"]["passes"]["seconds"]) for x in results} == {PASSES}
        return {x["extra_info"][key] for x in results if key in x["extra_info"]}

    assert measured("scaling", "words") == measured("caching", "words") == {100, 1451}
    assert measured("caching", "misses") == {0}
    for name in "caching", "scaling":
        assert (tmp_path / "out" / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert (tmp_path / "out" / f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_other_commands_load_no_library_of_the_studies():
    command = [sys.executable, "-X", "importtime", "-m", "wordgames"]
    for arguments in ["--help"], ["bench", "--help"]:
        imports = subprocess.run(command + arguments, capture_output=True, check=True).stderr
        assert b"typer" in imports
        assert b"matplotlib" not in imports
        assert b"reportlab" not in imports


OWN_FIXTURES = """
import pytest

@pytest.fixture(params=[3, 4])
def size(request):
    return request.param

@pytest.fixture
def depth():
    return "deep"

def test_own(size, depth):
    assert (size < 5, depth) == (True, "deep")
"""


def test_the_plugin_leaves_a_users_fixtures_alone(write, tmp_path):
    command = [sys.executable, "-m", "pytest", "-p", "wordgames.bench"]
    write(OWN_FIXTURES, "test_own.py")
    assert b" 2 passed" in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout


def test_the_plugin_makes_a_study_of_a_users_benchmark(write, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # which turns benchmarks off
    write(OWN_BENCHMARK, "test_own.py"), write("\n".join(CYRILLIC))
    command = [sys.executable, "-m", "pytest", "-p", "wordgames.bench", "--dictionary", "words.txt"]
    command += ["--sizes", "200,all", "--benchmark-max-time=0.001", "--benchmark-json=out.json"]
    done = subprocess.run([*command, "--benchmark-histogram"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout
    results = json.loads((tmp_path / "out.json").read_text())["benchmarks"]
    points = {(x["extra_info"]["words"], x["extra_info"]["depth"]) for x in results}
    assert points == set(product([200, 1451], range(6)))
    assert list(tmp_path.glob("*.svg"))


def test_samples_nest_and_given_fragments_go_by_length(write):
    material = StudyInputs.read(None, "10,500", write('""\nAB\nzz\nq'), None)
    assert material.sample(10) < material.sample(500) < Lexicon.default()
    assert material.depths == [0, 1, 2]
    assert material.fragments(material.dictionary, 2) == ["ab", "zz"]


def test_a_study_takes_only_the_words_of_letters(tmp_path):
    Lexicon(["new york", "mp3", "newt"], letters_only=False).save(path := tmp_path / "all.wgl")
    assert list(StudyInputs.read(path, None, None, None).dictionary) == ["newt"]


def test_sizes():
    assert parse_sizes(None, 20_000) == [1000, 3000, 10_000, 20_000]
    assert parse_sizes(None, 2) == [2]
    assert parse_sizes("10_000, 1000,all", 5000) == [1000, 5000]
    for text in "", "0", "1,000", "ten", "1.5":
        with pytest.raises(errors.ArgumentError, match="--sizes takes"):
            parse_sizes(text, 5000)
