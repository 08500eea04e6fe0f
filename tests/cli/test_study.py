import json

import pytest


@pytest.fixture
def words(run, write):
    path = write("tea\neat\nseat\neats\nzit\nfiz\nate\ntie\nbat\ncat\n")
    return lambda *arguments, **more: run("words", *arguments, "--words", path, **more)


def test_study_lists_alphagrams_in_probability_order(words):
    listed = json.loads(words("study", "--length", 3, "--blanks", 0, "--json").out)
    assert [(row["alphagram"], row["ways"]) for row in listed] == [
        ("AET", 648), ("EIT", 648), ("ABT", 108), ("ACT", 108), ("ITZ", 54), ("FIZ", 18),
    ]  # fmt: skip
    assert listed[0]["words"][1] == {"word": "eat", "front_hooks": "s", "back_hooks": "s"}
    lines = words("study", "--length", 3, "--start", 2, "--top", 3).out.splitlines()
    assert [line.split()[:2] for line in lines[1:]] == [["2", "EIT"], ["3", "ABT"]]
    assert "0 alphagrams of 9 tiles" in words("study", "--length", 9).err


def test_the_quiz(words):
    def quiz(typed):
        return words("study", "--length", 3, "--top", 1, "--quiz", typed=typed).out

    assert "You solved 1 of 1." in quiz("TEA, ate eat\n")
    out = quiz("tea eta\n")
    assert all(text in out for text in ("missed  s EAT s", "wrong   ETA", "again: AET"))
    assert "You solved 0 of 0." in quiz("")


def test_anagrams_with_hooks_and_blanks(words):
    assert json.loads(words("anagram", "at?", "--json").out) == ["ate", "bat", "cat", "eat", "tea"]
    rows = json.loads(words("anagram", "at?", "--json", "--hooks", "--blanks").out)
    assert rows[3] == {"word": "eat", "front_hooks": "s", "back_hooks": "s", "blanks": "e"}
    assert words("anagram", "t??s", "--blanks").out.splitlines()[1].split() == ["eats", "ae"]


def test_match_with_letters_to_include_and_exclude(words):
    assert words("match", "[^z]??", "--include", "t", "--exclude", "ae").out == ""
    assert words("match", "[a-e]*", "--include", "e", "--exclude", "s").out == "ate\neat\n"
    assert "letters alone" in words("match", "*", "--exclude", "s,t").err


def test_a_greek_word_with_a_final_sigma(run, write):
    greek = ["--words", write("λόγος\nναι\n")]
    rows = json.loads(run("words", "anagram", "λόγος", "--blanks", "--json", *greek).out)
    assert rows == [{"word": "λόγος", "blanks": ""}]
    quiz = ["words", "study", "--rules", "greek", "--length", 5, "--quiz", *greek]
    for answer in "λόγος", "ΛΟΓΟΣ":
        assert "You solved 1 of 1." in run(*quiz, typed=f"{answer}\n").out


def test_an_alphagram_has_long_tiles_in_brackets_and_no_accents(run, write):
    words = write("chal\ncálla\ncal\nocho\ncasa\n")
    result = run("words", "study", "--rules", "spanish", "--length", 3, "--json", "--words", words)
    assert {row["alphagram"] for row in json.loads(result.out)} == {"A[CH]L", "ACL", "[CH]OO"}


def test_match_with_hooks_a_limit_or_a_count(words):
    assert words("match", "eat*", "--hooks").out.splitlines() == [
        "Front  Word  Back",
        "    s  eat   s",
        "       eats",
    ]
    rows = json.loads(words("match", "e*", "--hooks", "--limit", 1, "--json").out)
    assert rows == [{"word": "eat", "front_hooks": "s", "back_hooks": "s"}]
    assert words("match", "?at", "--count").out == "3\n"
    assert json.loads(words("match", "*", "--include", "tt", "--count", "--json").out) == 0
    assert "cannot go with --limit" in words("match", "*", "--count", "--limit", 0).err
    for rules in [], ["--rules", "standard"]:
        assert words("anagram", "at?", "--limit", 2, *rules).out == "ate\nbat\n"
