import json
import subprocess
import sys

import pytest

from wordgames import Lexicon, ghost


@pytest.fixture
def advise(run, write):
    words = write("cat\ncalf\ndog\nbear\n")
    return lambda *arguments, **more: run("ghost", "advise", "--words", words, *arguments, **more)


def test_the_main_job(run, system_list):
    result = run(
        "ghost", "advise", "--words", system_list("american-english"), "--players", 3, "gho"
    )
    assert result.out == "gho -> s  S is safe: the next player must finish GHOST.\n"
    assert result.err.count("\n") == 1
    assert "possessives" in result.err


def test_json_from_arguments_and_a_file(advise, write):
    fragments = write('# mine\r\nCA\r\n\r\n""\r\n'.encode("utf-16"), "fragments.txt")
    result = advise("x", "--fragments", fragments, "--json", "--history", "--no-cache")
    answers = json.loads(result.out)
    assert [(a["fragment"], a["letter"]) for a in answers] == [("x", "@"), ("ca", "l"), ("", "b")]
    assert answers[1]["options"][1] == {
        "letter": "t",
        "completes_word": True,
        "losses_by_seat": [1, 0],
        "losses": 1,
        "wins": 0,
        "safe": False,
        "expert_risk": 1,
        "casual_risk": 1,
        "fragment": "cat",
        "letters_left": 0,
    }


def test_advice_in_a_variant(advise):
    lines = advise("--variant", "superghost", "--history", "--depth", 0, "t").out.splitlines()
    assert lines[3] == "t -> at  A at the front (AT) is safe: the next player must finish CAT."
    assert [line.split()[0] for line in lines[4:6]] == ["Makes", "AT"]
    (answer,) = json.loads(advise("--variant", "superduperghost", "--json", "ta").out)
    assert (answer["turn"], answer["letter"]) == ("cat", "c")
    assert "so a challenge wins" in answer["reason"]


def test_history_prints_the_tree_and_then_the_figures(advise):
    tree, advice = advise("--history", "ca").out.split("ca -> l")
    assert all(f"{word} *" in tree for word in ["cat", "calf", "dog", "bear"])
    assert advice.split("\n")[2].split() == ["L", "safe", "0.0%", "0.0%", "1", "0", "0", "1"]


def test_history_takes_a_depth_and_a_short_flag(run):
    result = run("ghost", "advise", "-h", "--depth", 1, "")
    assert (result.out.split("\n")[27], result.err) == ("(* marks a word)", "")
    assert all("Usage" in run(*words, "-h").out for words in ([], ["ghost"], ["ghost", "tree"]))
    assert "needs a terminal" in run("ghost", "explore", "-h").err


def test_known_words(run, advise, write):
    def letters(result):
        return [answer["letter"] for answer in json.loads(result.out)]

    common, fragments = Lexicon.default(vocabulary="common"), ["d", "q", "z"]
    advised = letters(run("ghost", "advise", "--json", *fragments))
    assert all(map(common.has_prefix, map(str.__add__, fragments, advised)))
    tree = ghost.WordTree(Lexicon.default())
    advised = letters(run("ghost", "advise", "--json", "--known", "full", *fragments))
    assert advised == list(map(tree.recommend, fragments))
    assert letters(advise("--json", "", "--known", write("calf", "known.txt"))) == ["c"]
    assert "basic, common, large, full" in advise("ca", "--known", "comon").err
    assert "cannot go with --words" in advise("ca", "--vocabulary", "common").err


def test_it_asks_when_given_no_fragment(advise):
    lines = advise("--min-length", 4, typed="ca\n\ndo\n").out.splitlines()
    assert [line.split("  ")[0] for line in lines] == ["ca -> l", "do -> @"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", 10, "a"], "--players must be from 1 to 9"),
        (["--min-length", 0, "a"], "--min-length must be at least 1"),
        (["--words", "nowhere", "a"], "cannot read nowhere: no such file"),
        (["--fragments", "."], "it is a folder"),
    ],
)
def test_errors_go_to_standard_error(advise, arguments, message):
    result = advise(*arguments)
    assert (result.status, result.out) == (1, "")
    assert message in result.err


def test_a_mistyped_choice_lists_the_choices(advise):
    result = advise("--capitalized", "some", "a")
    assert (result.status, result.out) == (2, "")
    assert all(word in result.err for word in ("capitalized", "'auto'", "'keep'", "'skip'"))


def test_a_bad_fragment_names_its_line(advise, write):
    assert "line 2: 'two words'" in advise("--fragments", write("ca\ntwo words", "f.txt")).err


def test_a_closed_pipe_ends_it_quietly():
    command = [sys.executable, "-m", "wordgames", "ghost", "advise", "--history", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"(start)"
        process.stdout.close()
        remarks = process.stderr.read().splitlines()
        assert remarks == [b"this tree is long: --depth N cuts it after N letters"]
