"""The terminal game of Ghost saves, resumes and undoes, and loses nothing."""

import io
from pathlib import Path

import pytest

from wordgames.ghost import Game

PEOPLE = "--player", "Ann", "--player", "Bo"
RESUME = "--resume", "ghost-1.json"


@pytest.fixture
def play(run):
    def play(lines, *options):
        return run("ghost", "play", *options, typed=lines.replace("|", "\n"))

    return play


class EndsInCtrlC(io.StringIO):
    def readline(self, *_):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


@pytest.mark.parametrize("leaving", ["quit\nt", "EXIT\nt", ""])
def test_leaving_saves_the_game(run, play, leaving):
    result = run("ghost", "play", *PEOPLE, typed=EndsInCtrlC(f"give up\nq\nu\n{leaving}"))
    assert (result.status, result.err) == (0, "")
    assert result.out.endswith("To resume: wordgames ghost play --resume ghost-1.json\n")
    assert "Ann: G----   Bo: -----\n\nRound 2\nAnn [QU]> " in play("i", *RESUME).out
    assert [path.name for path in Path().iterdir()] == ["ghost-1.json"]
    assert Game.from_file("ghost-1.json").fragment == "qui"


def test_a_challenge_that_waits_for_its_answer_is_kept(play):
    play("c|a|x|challenge Ann|q", *PEOPLE, "--player", "Cy")
    assert "Cy was bluffing" in play("|" + "give up|" * 4, *RESUME).out
    assert Game.from_file("ghost-1.json").winners == ("Ann", "Bo")
    assert play("", *RESUME).out.endswith("Ann and Bo win.\n")


def test_a_resumed_game_has_the_same_bots_and_seed(play):
    options = "--bot", "easy", "--seed", 4, "--min-length", 9
    play("c|give up|s|give up|save whole.json", *options)
    play("c|give up", *options)
    assert "keeps its own rules" in play("s|give up", *RESUME, "--bot", "perfect").err
    assert Path("ghost-1.json").read_text() == Path("whole.json").read_text()


def test_undo(play, write):
    out = play("undo|c|a|t|undo|?|undo|undo|score", *PEOPLE).out
    assert "Try again: there is no turn to undo." in out
    assert "taken back.\nAnn: -----   Bo: -----\n\nRound 1\nAnn [CA]> ?" in out
    assert "The challenge is taken back.\nAnn [CA]> undo" in out
    assert Game.from_file("ghost-1.json").fragment == "c"
    out = play("c|undo|x|undo", "--words", write("cattle"), "--bot", "perfect").out
    assert "Player [CA]> undo\nThe last turn is taken back.\nPlayer []> x" in out
    assert "(Enter if none) undo\nThe last turn is taken back.\nPlayer []> " in out


def test_a_fragment_that_is_a_command_goes_in_quotes(play, write):
    options = "--variant", "superghost", "--words", write("undone")
    assert "Ann [UNDO]> " in play('n|d|o|"undo"', *PEOPLE, *options).out


def test_save_replaces_nothing_unasked(play, write):
    words = write("cat")
    play("c|save Mine.json", *PEOPLE)
    out = play("d|save Mine.json|n|save words.txt|save nowhere/x|o|?|save", *PEOPLE).out
    assert "holds another game" in out
    assert "is some other file" in out
    assert "no such file or folder" in out
    assert (words.read_text(), Game.from_file("Mine.json").fragment) == ("cat", "c")
    assert Game.from_file("ghost-1.json").fragment == "do"


def test_the_word_lists_are_found_again(play, write, monkeypatch):
    words, known = write("cat\ncalf\ncalm"), write("calm", "known.txt")
    play("c|a", *PEOPLE, "--words", "words.txt", "--known", "known.txt")
    monkeypatch.setenv("WORDGAMES_WORDS", str(write("dog", "other.txt")))
    assert "CALM" in play("hint", *RESUME).out
    assert "another word list" in play("", *RESUME, "--words", "other.txt").err
    words.rename("moved.txt"), known.unlink()
    assert "give it with --words" in play("", *RESUME).err
    assert play("", *RESUME, "--words", "moved.txt", "--known", "full").status == 0
    assert "Ann finishes CAT" in play("t", *RESUME).out
    Game(["a", "b"]).save("app.json")
    assert "a finishes CAT" in play("c|a|t", "--resume", "app.json").out


@pytest.mark.parametrize(
    "extras", [{"bots": {"a": "hard"}}, {"bots": {"z": "easy"}}, {"challenger": "b"}, {"words": 1}]
)
def test_damaged_notes_are_refused(play, write, extras):
    game = Game(["a", "b"])
    game.extras.update(extras)
    path = write(text := game.to_json(), "ghost-1.json")
    assert "damaged saved game" in play("c", *RESUME).err
    assert path.read_text() == text
