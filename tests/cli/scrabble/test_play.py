import re
import sys
from pathlib import Path

import pytest

from tests.cli.ghost.test_play import Interrupted
from wordgames import Lexicon, scrabble
from wordgames.scrabble import STANDARD, TWELVE, Game


def final_scores(out):
    return [(name, int(total)) for name, total in re.findall(r"(?m)^(.+) : (-?\d+)$", out)]


@pytest.fixture
def play_on(run):
    """Type some lines into a standard game with known racks."""

    def play(*lines, bag="CAT?SOOQJXZVVW", rules=STANDARD, **options):
        game = Game(
            rules, ["Ann", "Bo"], Lexicon.default(), keep_order=True, bag=bag, seed=1, **options
        )
        game.save("game.json")
        result = run("scrabble", "play", "--resume", "game.json", typed="\n".join(lines))
        assert (result.status, result.err) == (0, "")
        return result.out, Game.from_file("game.json")

    return play


def test_a_whole_default_game(run):
    game, lines = Game(TWELVE, ["Ann", "Bo"], seed=5), ["Ann", "", "Ann", "Bo"]
    home, first_rack = game.board.home, game.view().rack
    while not game.is_over:
        view = game.view()
        best = view.board.best_move(view.rack, lexicon=Lexicon.default())
        lines.append(view.board.format_move(best.move).lower() if best else "pass")
        game.play(best or "pass")
    out = run("scrabble", "play", "--seed", 5, typed="\n".join(lines)).out
    assert out.count("Try again") == 2
    assert f"Order of play: {', '.join(game.names)}.\n* home square ({home})" in out
    assert str(scrabble.Board(TWELVE, home=home)) in out
    assert " ".join(f"{tile}({TWELVE.tiles.points(tile)})" for tile in first_rack) in out
    assert out.count("'s tiles:") == out.count("Scores: ") == len(lines) - 4
    assert final_scores(out) == sorted(game.scores.items(), key=lambda item: -item[1])
    assert f"\n{game.winners[0]} wins!\n" in out
    assert "\x1b" not in out


def test_any_letters_are_a_word_unless_checked(run):
    game = Game(TWELVE, ["a", "b"], seed=5)
    typed = f"a\nb\n{game.board.home} {game.view().rack[-6:]}"
    assert " plays " in run("scrabble", "play", "--seed", 5, typed=typed).out
    assert "not in the lexicon" in run("scrabble", "play", "--seed", 5, "--check", typed=typed).out


def test_a_tie_and_names_that_are_markup(run):
    out = run("scrabble", "play", typed="[bold]A\n\x1b[2JB\n" + "pass\n" * 4).out
    assert "It is a tie between" in out
    assert sorted(final_scores(out)) == [("[bold]A", 0), ("\\x1b[2JB", 0)]
    assert "\x1b" not in out


@pytest.mark.parametrize("rules", ["twelve", "standard", "super"])
def test_bots_finish_a_game(run, rules):
    out = run("scrabble", "play", "--rules", rules, "--seed", 1, *["--bot", "greedy"] * 3).out
    assert len(final_scores(out)) == 3
    assert "tiles:" not in out


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("8h cat", "8H CAT"),
        ("8h coats", "8H COATS"),
        ("8H CaT", "8H CaT"),
        ("8h cart", "8H CArT"),
        ("8d tacts", "8D TACtS"),
    ],
)
def test_blanks_are_used_only_where_they_must_be(play_on, typed, played):
    out, _ = play_on(typed)
    assert f"Ann plays {played} for" in out
    assert ("A blank stands for" in out) == (not played.isupper())


def test_long_tiles_can_be_typed_plainly(run):
    Game(scrabble.Rules.named("spanish"), ["a", "b"], None, keep_order=True, bag="O[CH]OCH").save(
        "g.json"
    )
    assert "plays 8H O[CH]O" in run("scrabble", "play", "--resume", "g.json", typed="8h ocho").out


def test_tiles_go_down_one_at_a_time(play_on):
    out, game = play_on(
        "put H8 c",
        "put J8 t",
        "done",
        "put I8 o",
        "take I8",
        "put K8 s",
        "take",
        "put i8 u",
        "done",
    )
    assert "gap at I8" in out
    assert "Ann plays 8H CuT for 8.\n  CUT: (3+0+1) x 2 = 8\nScores: Ann 8, Bo 0" in out
    assert game.to_move == "Bo"


def test_slips_cost_nothing(play_on):
    slips = [
        "8h",
        "8h zzz",
        "1a cat",
        "put",
        "put Z99 c",
        "take",
        "done",
        "exchange",
        "exchange q",
        "challenge",
        "save .",
    ]
    out, game = play_on(*slips, "help", "hint")
    assert out.count("Try again") == len(slips)
    assert "Hint: " in out
    assert game.events == ()


def test_an_exchange_and_a_challenge(play_on):
    out, game = play_on("exchange oo", "8h vw", "challenge", challenge="double")
    assert "Ann exchanges 2 tiles." in out
    assert "Bo takes the play back" in out
    assert game.scores == {"Ann": 0, "Bo": 0}


def test_the_screen_is_cleared_between_people(play_on, monkeypatch):
    method = "wordgames.cli._scrabble.game_session.GameSession.is_screen_shared"
    monkeypatch.setattr(method, lambda session: True)
    screens = play_on("", "8h cat", "", "quit")[0].split("\x1b[2J")
    assert [("Ann's tiles" in s, "Bo's tiles" in s) for s in screens[1:]] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    assert "Ann plays 8H CAT" in screens[-1]
    # Whoever types undo while the screen changes hands sees no rack.
    out, game = play_on("", "8h cat", "undo", "exit")
    assert ("tiles" in out.split("\x1b[2J")[-1], game.events) == (False, ())


@pytest.mark.parametrize("word", ["quit", "exit", "Q"])
def test_two_people_undo_quit_and_resume(run, play_on, word):
    out, game = play_on("8h cat", "pass", "undo", word, "pass")
    assert "Bo's last turn is taken back." in out
    assert (game.to_move, len(game.events)) == ("Bo", 1)
    assert "Scores: Ann 10, Bo 0" in run("scrabble", "play", "--resume", "game.json").out


def test_the_help_suits_the_rules(run, play_on):
    plain = run("scrabble", "play", typed="Ann\nBo\nhelp").out
    full = play_on("help", challenge="double")[0]
    for word in "blank", "challenge", "check WORD":
        assert (word in plain, word in full) == (False, True)
    assert max(map(len, full.splitlines())) <= 80


@pytest.mark.parametrize("typed", ["quit", "", Interrupted()])
def test_leaving_saves_without_overwriting(run, write, typed):
    words, kept = write("at\n"), write("mine", "scrabble-1.json")
    seats = "--player", "Ann", "--bot", "greedy"
    out = run("scrabble", "play", "--rules", "standard", *seats, "--words", words, typed=typed).out
    assert out.endswith("To resume: wordgames scrabble play --resume scrabble-2.json\n")
    out = run(
        "scrabble", "play", "--resume", "scrabble-2.json", typed=f"save {kept}\n" + "pass\n" * 99
    ).out
    assert {name for name, _ in final_scores(out)} == {"Ann", "Greedy bot"}
    assert kept.read_text() == "mine"


def test_a_folder_that_is_gone_does_not_lose_the_game(run, monkeypatch, tmp_path):
    if sys.platform == "win32":
        pytest.skip("Windows does not remove the current folder")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "gone").mkdir(), monkeypatch.chdir("gone"), (tmp_path / "gone").rmdir()
    assert Path(run("scrabble", "play", typed="a\nb\n").out.split()[-1]).is_file()


def test_bad_options(run):
    assert "must be one of standard" in run("scrabble", "play", "--rules", "huge").err
    assert "bot must be one of" in run("scrabble", "play", "--bot", "genius").err
    assert "from 2 to 4" in run("scrabble", "play", "--players", 5).err


def test_a_vocabulary_is_kept_for_resuming(run):
    run("scrabble", "play", "--vocabulary", "basic", "--player", "a", "--player", "b", typed="quit")
    resumed = run("scrabble", "play", "--resume", "scrabble-1.json", typed="hint")
    hinted = re.findall(r"(\w+) \(\d+\)", resumed.out.split("Hint:")[1])
    assert len(hinted) == 3
    assert all(word in Lexicon.default(vocabulary="basic") for word in hinted)


@pytest.mark.filterwarnings("ignore:the tiles of the rules")
def test_a_long_tile_is_put_down_as_one(run):
    spanish = scrabble.Rules.named("spanish")
    Game(spanish, ["Ann", "Bo"], None, keep_order=True, bag="[CH]OO?EEE", seed=1).save("game.json")
    lines = ["done", "put H8 o", "put I8 ch", "put J8 o", "put K8 s", "done"]
    out = run("scrabble", "play", "--resume", "game.json", typed="\n".join(lines)).out
    assert "you have put no tile down" in out
    assert str(Game.from_file("game.json").events[0].move) == "8H O[CH]Os"


@pytest.mark.parametrize(
    ("rules", "word"), [("french", "été"), ("german", "straße"), ("spanish", "O[CH]O")]
)
def test_a_word_is_checked_as_a_play_is(run, write, rules, word):
    words = write("été\nstraße\nocho\n")
    options = "--rules", rules, "--words", words
    out = run("scrabble", "play", *options, typed=f"a\nb\ncheck {word} zzz").out
    assert f"{word} is in the word list.\nzzz is not in the word list." in out


@pytest.mark.parametrize("rules", ["standard", "french"])
def test_no_check_allows_any_letters_from_a_position(run, rules):
    position = "/".join(["15"] * 15) + " ZXQJKVW/ 0/0 0"
    options = "--from", position, "--rules", rules, "--no-check"
    assert "plays 8H ZXQ" in run("scrabble", "play", *options, typed="8h zxq").out


def test_a_word_list_is_never_silently_unused(run, write):
    assert "cannot go with --words" in run("scrabble", "play", "--no-check", "--words", "x").err
    assert "a French word list" in run("scrabble", "play", "--rules", "french").err


def test_a_win_model_is_kept_for_resuming(run):
    scrabble.WinModel.default().save("model.csv")
    arguments = "--rules", "standard", "--player", "a", "--bot", "positional"
    run("scrabble", "play", *arguments, "--win-model", "model.csv", typed="quit")
    Path("model.csv").rename("moved.csv")
    resume = "scrabble", "play", "--resume", "scrabble-1.json"
    assert "model.csv" in run(*resume, typed="quit").err
    assert run(*resume, "--win-model", "moved.csv", typed="pass\nquit").status == 0
    assert run(*resume, typed="quit").status == 0


def test_a_game_from_a_record_keeps_the_list_that_it_plays(run, write, monkeypatch):
    monkeypatch.setenv("WORDGAMES_LEXICONS", str(write("cat\ncats\n", "CSW21.txt").parent))
    monkeypatch.setenv("WORDGAMES_WORDS", str(write("cat\n", "NWL23.txt")))
    record = write("#lexicon CSW21\n>a: ACT 8G CAT +10 10\n", "g.gcg")
    run("scrabble", "play", "--from", record, typed="save out.gcg\nsave first.json\nquit")
    assert "#lexicon CSW21" in Path("out.gcg").read_text("utf-8")
    run("scrabble", "play", "--from", "first.json", typed="save second.json\nquit")
    resumed = run("scrabble", "play", "--resume", "second.json", typed="check cats\nquit")
    assert "cats is in the" in resumed.out
    assert "cannot change" in run("scrabble", "play", "--from", record, "--players", 3).err
