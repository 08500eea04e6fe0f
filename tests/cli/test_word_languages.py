"""The ``words`` commands use a list's own tiles, and ``compile`` replaces no unrelated file."""

import json

import pytest

from tests.lexicon.formats.test_kwg import graph
from wordgames import Lexicon
from wordgames.lexicon._languages import tiles_of


@pytest.mark.parametrize(
    ("language", "listed", "valid", "invalid"),
    [
        ("french", "ETE", "été ÉTÉ ete", "étés"),
        ("french", "été", "été ETE", "et"),
        ("german", "STRASSE", "straße STRASSE", "strase"),
        ("german", "Straße Bär", "strasse BÄR", "bar"),
        ("spanish", "chal año", "[CH]AL chal AÑO", "ano"),
        ("catalan", "col·legi", "CO[L·L]EGI col·legi", "collegi"),
        ("turkish", "ışık kir", "IŞIK ışık KİR", "KIR"),
        ("greek", "λόγος", "ΛΟΓΟΣ λογοσ λόγος", "λόγο"),
    ],
)
@pytest.mark.parametrize("is_saved", [False, True])
def test_a_word_is_checked_as_a_play_is(language, listed, valid, invalid, is_saved, run, write):
    path = write(Lexicon(listed.split()).to_bytes() if is_saved else listed.replace(" ", "\n"))
    command = "words", "check", "--rules", language, "--words", path, "--json"
    verdicts = json.loads(run(*command, *valid.split(), invalid).out)
    assert [x["word"] for x in verdicts if x["valid"]] == valid.split()


def test_a_check_takes_its_rules_from_the_name_of_a_game_list(run, write):
    path = write(graph(["ete", "etes", "fete"], tiles_of("french")), "FRA24.kwg")
    assert run("words", "check", "été", "--words", path).out == (
        "été: valid; front hooks f; back hooks s\n"
    )
    assert run("words", "check", "ete", "--words", write("été", "french.txt")).status == 1


def test_a_check_ignores_space_and_takes_any_text(run):
    assert run("words", "check", " zzz-1 ", "zygotes ").out == "zzz-1: not a word\nzygotes: valid\n"


@pytest.mark.parametrize("name", ["FRA24.kwg", "french.kwg"])
def test_a_study_is_ranked_by_the_tiles_of_its_list(name, run, write):
    # English has four D and two M, and French has three of each, with more U than English has.
    path = write(graph(["do", "mu", "lu"], tiles_of("french")), name)
    command = "words", "study", "--length", "2", "--blanks", "0", "--words", path, "--json"
    ranked = [(x["alphagram"], x["ways"]) for x in json.loads(run(*command).out)]
    assert ranked == [("LU", 5 * 6), ("DO", 3 * 6), ("MU", 3 * 6)]


def test_a_study_of_an_unknown_language_asks_for_the_rules(run, write):
    command = "words", "study", "--length", "5", "--words", write("chien\nforêt\nécole\n")
    refused = run(*command)
    assert (refused.status, refused.out, "give --rules" in refused.err) == (1, "", True)
    assert "CEELO" in run(*command, "--rules", "french").out


def test_anagrams_use_the_tiles_of_their_list(run, write):
    path = write(graph(["chal", "sal"], tiles_of("spanish")), "FISE2.kwg")
    assert run("words", "anagram", "a?l", "--words", path).out.split() == ["chal", "sal"]


def test_turkish_capitals_in_a_study(run, write):
    words = "--rules", "turkish", "--words", write("kır\nkir\n")
    assert run("words", "check", "KIR", "--words", write("kır", "b.txt")).status == 0
    assert run("words", "anagram", "RIK", *words).out == "kır\n"
    quiz = run("words", "study", "--quiz", "--only", write("KIR\n", "a.txt"), *words, typed="KIR\n")
    assert "You solved 1 of 1." in quiz.out


def test_a_second_list_is_not_read_in_the_encoding_of_the_first(run, write):
    words = "--words", write("żal\nżuk\n".encode("cp1250")), "--encoding", "cp1250"
    advice = run("ghost", "advise", "ż", "--players", "3", "--known", write("żuk", "a.txt"), *words)
    assert advice.out.startswith("ż -> u")
    refused = run("ghost", "advise", "ż", "--known", words[1], *words)
    assert (refused.status, "words compile" in refused.err) == (1, True)


def test_compile_replaces_only_a_saved_lexicon(run, write):
    source, other = write("cat", "a.txt"), write("dog", "b.txt")
    refused = run("words", "compile", source, other)
    assert (refused.status, "--force" in refused.err, other.read_text()) == (1, True, "dog")
    assert run("words", "compile", source, source, "--force").status == 1
    assert source.read_text() == "cat"
    for each in source, other:
        assert run("words", "compile", each, "c.wgl").status == 0
    assert list(Lexicon.from_file("c.wgl")) == ["dog"]
    assert run("words", "compile", source, other, "--force").status == 0
    assert list(Lexicon.from_file(other)) == ["cat"]


@pytest.mark.parametrize("name", ["FRA24.kwg", "french"])
@pytest.mark.parametrize("operations", ["ld spanish;", "lex RD28;", ""])
def test_a_default_list_of_another_language_is_refused(name, operations, run, write, monkeypatch):
    monkeypatch.setenv("WORDGAMES_WORDS", str(write("ete", name)))
    result = run("scrabble", "moves", f"{'/'.join(['15'] * 15)} ETE/ 0/0 0 {operations}")
    assert (result.status, result.out) == (1, "")
    assert "names a French one: give it with --words" in result.err


def test_a_default_list_of_the_games_language_is_used(run, write, monkeypatch):
    monkeypatch.setenv("WORDGAMES_WORDS", str(write("ete", "french")))
    assert "ETE" in run("scrabble", "moves", f"{'/'.join(['15'] * 15)} ETE/ 0/0 0 ld french;").out
