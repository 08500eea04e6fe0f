"""Which word list a game, a view or a position gets, through the library and the commands."""

import pickle

import pytest

from wordgames import Lexicon, errors, scrabble
from wordgames.envs import scrabble_v0
from wordgames.scrabble import STANDARD, TWELVE, Board, Game, Position, Rules, View
from wordgames.scrabble._pieces.rules import BUILT_IN, LANGUAGES

NAMES = ["Ann", "Bo"]
EMPTY = "/".join(["15"] * 15) + " AEINRST/ 0/0 0"
FRENCH = f"{EMPTY} lex FRA20;"


def test_a_standard_game_refuses_what_is_no_word_unless_any_letters_are_chosen():
    with pytest.raises(errors.IllegalMoveError, match="ZXQJK"):
        Game(STANDARD, NAMES, bag="ZXQJKVW").play("8H ZXQJKVW")
    game = Game(STANDARD, NAMES, lexicon=None, bag="ZXQJKVW")
    game.play("8H ZXQJKVW")
    assert Game.from_json(game.to_json()).board.lexicon is None
    assert Game.from_position(game.view().position).board.lexicon is None


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_default_words_of_each_rule_set(name):
    rules = Rules.named(name)
    if name in LANGUAGES:
        for changed in rules, rules.replace(name="house", bonus=10):
            with pytest.raises(errors.ArgumentError, match=f"{name.title()} word list"):
                Game(changed, NAMES)
        with pytest.raises(errors.ArgumentError, match=f"{name.title()} word list"):
            scrabble_v0.env(rules=rules)
    else:
        assert Game(rules, NAMES).board.lexicon == (None if rules == TWELVE else Lexicon.default())
        assert Game(rules, NAMES, challenge="double").board.lexicon == Lexicon.default()
    assert Game(rules, NAMES, None).board.lexicon is None


def test_tiles_of_your_own_need_a_list():
    rules = STANDARD.replace(name="mine", tiles=scrabble.TileSet({"A": (20, 1), "Ö": (20, 2)}))
    with pytest.raises(errors.ArgumentError, match="'mine'"):
        Game(rules, NAMES)


def test_a_game_from_a_position_in_text_gets_the_same_default():
    assert Game.from_position(Position.from_cgp(EMPTY)).board.lexicon == Lexicon.default()
    assert Game.from_position(Position.from_cgp(EMPTY).with_lexicon(None)).board.lexicon is None
    assert Game.from_position(Position.from_cgp(EMPTY, lexicon=None)).board.lexicon is None


@pytest.mark.parametrize("use", [Game.from_position, scrabble.win_chance, scrabble.analyze])
def test_a_french_position_never_gets_english_words(use):
    record = scrabble.parse_gcg("#lexicon FRA20\n>a: AEINRST 8H ET +4 4")
    for position in Position.from_cgp(FRENCH), record.position(0):
        with pytest.raises(errors.ArgumentError, match="FRA20"):
            use(pickle.loads(pickle.dumps(position)))


@pytest.mark.parametrize("name", scrabble.BOT_NAMES)
def test_a_bot_refuses_a_view_that_lacks_the_games_own_list(name):
    words = Lexicon(["zzz", "ae"])
    text = Game(STANDARD, NAMES, words, bag="AEINRST", keep_order=True).view().to_json()
    view = View.from_json(text)
    assert view.to_json() == text
    with pytest.raises(errors.ArgumentError, match="word list that it was played with"):
        scrabble.bot(name)(view)
    turn = scrabble.bot("greedy")(View.from_json(text, words))
    assert view.board.format_move(turn).endswith("AE")


@pytest.mark.parametrize(
    ("rules", "listed", "valid", "invalid"),
    [
        ("french", ["été"], ["été", "ETE", " Été "], ["eté!", "", "et"]),
        ("german", ["straße"], ["straße", "STRASSE"], ["strase"]),
        ("spanish", ["ocho", "kilo"], ["ocho", "O[CH]O"], ["kilo"]),
        ("turkish", ["ışık"], ["IŞIK", "ışık"], ["İŞİK"]),
        ("greek", ["λόγος"], ["ΛΟΓΟΣ", "λόγος"], ["λογο"]),
    ],
)
@pytest.mark.filterwarnings("ignore:the tiles")
def test_a_word_is_checked_as_a_play_is(rules, listed, valid, invalid):
    board = Board(Rules.named(rules), lexicon=Lexicon(listed))
    assert [word for word in valid + invalid if board.is_word(word)] == valid


@pytest.mark.parametrize("command", ["moves", "analyze"])
def test_a_command_names_the_list_that_a_position_needs(command, run, write, monkeypatch):
    result = run("scrabble", command, FRENCH)
    assert (result.status, result.out) == (1, "")
    assert "French word list 'FRA20'" in result.err
    monkeypatch.setenv("WORDGAMES_WORDS", str(write("retains\nstain\nrain\n")))
    assert "FRA20" in run("scrabble", command, FRENCH).err
    assert run("scrabble", command, FRENCH).status == 1


def test_a_command_takes_the_list_that_is_given_for_another_language(run, write, monkeypatch):
    words = write("étrains\nserinât\n")
    assert "SERINAT" in run("scrabble", "moves", FRENCH, "--words", words).out
    assert "RETAINS" in run("scrabble", "moves", FRENCH, "--vocabulary", "basic", "--top", 99).out
    monkeypatch.setenv("WORDGAMES_WORDS", str(words))
    assert "SERINAT" in run("scrabble", "moves", FRENCH).out


def test_a_command_needs_the_list_of_a_saved_game(run, write):
    Game(STANDARD, NAMES, Lexicon(["ae"]), bag="AEINRST").save("game.json")
    result = run("scrabble", "moves", "game.json")
    assert (result.status, result.out) == (1, "")
    assert "--words" in result.err
    assert run("scrabble", "moves", "game.json", "--words", write("ae")).out.startswith("4 legal")


def test_a_saved_game_can_be_given_the_encoding_of_its_list(run, write):
    path = write("été\nsite\n".encode("cp1252"))
    game = Game(Rules.named("french"), NAMES, Lexicon(["été", "site"]), bag="EETAAAA")
    game.extras["words"] = str(path)
    game.save("game.json")
    assert "ETE" in run("scrabble", "moves", "game.json", "--encoding", "cp1252").out
    resume = "scrabble", "play", "--resume", "game.json"
    assert run(*resume, "--encoding", "cp1252", typed="quit\n").status == 0
    assert run(*resume, typed="quit\n").status == 0


def own_list_records():
    words = Lexicon(["dog", "god", "go", "do", "od"])
    game = Game(STANDARD, NAMES, words, bag="DOGAEIU")
    game.play("8H DOG")
    records = [game.record(), pickle.loads(pickle.dumps(game.record()))]
    scrabble.selfplay(STANDARD, words, games=1, seed=1, on_game=records.append)
    return words, records


def test_the_embedded_list_never_stands_in_for_a_records_own():
    words, records = own_list_records()
    for record in records:
        for call in (
            lambda record=record: scrabble.review(record),
            lambda record=record: scrabble.win_chance(record.position(1)),
            lambda record=record: Game.from_position(record.position(1)),
        ):
            with pytest.raises(errors.ArgumentError, match="the word list that it was played with"):
                call()
        assert next(scrabble.review(record, words, deep=False)).method == "equity"
        assert scrabble.parse_gcg(record.to_gcg()) == record


def test_a_record_of_the_embedded_list_needs_no_words():
    game = Game(STANDARD, NAMES, bag="DOGAEIU")
    game.play("8H DOG")
    assert next(scrabble.review(game.record(), deep=False)).method == "equity"
