"""The built-in languages, and rules files that change a few tiles."""

import pickle
import warnings
from pathlib import Path

import pytest

from wordgames import Lexicon, scrabble
from wordgames.errors import IllegalMoveError, RulesError
from wordgames.lexicon._languages import language_of, tiles_of
from wordgames.scrabble import STANDARD, Board, Exchange, Game, Rules
from wordgames.scrabble._game.typed import typed_turn
from wordgames.scrabble._pieces.rules import LANGUAGES
from wordgames.scrabble._pieces.tiles import codec_of

pytestmark = pytest.mark.filterwarnings("ignore:the tiles of the rules")

FIXTURES = Path(__file__).parents[2] / "fixtures"
TURKISH = Rules.named("turkish")


@pytest.mark.parametrize(
    ("name", "size", "letters"),
    [
        ("catalan", 100, "ABCÇDEFGHIJLL·LMNNYOPQURSTUVXZ"),
        ("dutch", 102, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        ("norwegian", 100, "ABCDEFGHIJKLMNOPQRSTUVWXYÜZÆÄØÖÅ"),
        ("swedish", 100, "ABCDEFGHIJKLMNOPQRSTUVWXYÜZÅÄÆÖ"),
        ("slovene", 100, "ABCČDEFGHIJKLMNOPQRSŠTUVWXYZŽ"),
        ("greek", 104, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
        ("turkish", 100, "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ"),
    ],
)
def test_the_tiles_and_their_order(name, size, letters):
    tiles = Rules.named(name).tiles
    assert (len(tiles), "".join(tiles.letters)) == (size, letters)


@pytest.mark.parametrize("name", LANGUAGES)
def test_the_lexicon_layer_knows_every_language(name):
    assert tiles_of(language_of(name)) == codec_of(Rules.named(name).tiles).spelling.tiles


@pytest.mark.parametrize(
    ("name", "word", "played", "typed"),
    [
        ("greek", "λόγος", "ΛΟΓΟΣ", "λόγος"),
        ("greek", "ΛΟΓΟΣ", "ΛΟΓΟσ", "ΛΟΓΟς"),
        ("greek", "ταΐζω", "ΤΑΙΖΩ", "ταΐζω"),
        ("turkish", "kitap", "KİTAP", "kitap"),
        ("turkish", "KİTAP", "KiTAP", "KiTAP"),
        ("turkish", "ışık", "IŞIK", "ışık"),
        ("turkish", "ışık", "ıŞıK", "ışık"),
        ("turkish", "millî", "MİLLİ", "millî"),
        ("catalan", "col·legi", "CO[L·L]EGI", "col·legi"),
        ("catalan", "col·legi", "CO[l·l]EGI", "COl·lEGI"),
        ("catalan", "quinyó", "[QU]I[NY]O", "quinyó"),
        ("dutch", "tĳd", "TIJD", "tĳd"),
        ("norwegian", "quiz", "qUIz", "quiz"),
    ],
)
def test_a_word_is_found_typed_played_and_written(name, word, played, typed):
    rules = Rules.named(name)
    board = Board(rules, lexicon=Lexicon([word]))
    move = board.parse_move(f"8H {played}")
    rack = ["?" if tile.blank else tile.letter for tile in move]
    found = {str(each): points for each, points in board.legal_moves(rack)}
    assert typed_turn(board, f"8H {typed}", rack) == move
    assert str(move) == str(pickle.loads(pickle.dumps(move))) == f"8H {played}"
    assert board.play(move).total == found[f"8H {played}"]
    position = scrabble.Position(board, ["", ""])
    is_catalan = rules.name == "catalan"
    assert (played.replace("[", "").replace("]", "") if is_catalan else played) in position.to_cgp()
    assert scrabble.Position.from_cgp(position.to_cgp(), lexicon=board.lexicon) == position
    assert rules.unplayable_words(board.lexicon) == []
    assert rules.tiles.ways(word) == rules.tiles.ways(played) > 0


def test_the_turkish_is_are_two_letters():
    board = Board(TURKISH, lexicon=Lexicon(["kır", "iki"]))
    for wrong in "KİR", "KiR", "IKI":
        with pytest.raises(IllegalMoveError):
            board.play(f"8H {wrong}")
    board.play("8H KıR")
    board.play("H7 iKİ")
    assert (board["I8"], board["H7"], board["H9"]) == ("ı", "i", "İ")
    assert "K ı R" in str(board)
    assert (">ı<" in board.to_svg(), ">i<" in board.to_svg()) == (True, True)
    assert [TURKISH.tiles.points(letter) for letter in "Iıİi"] == [2, 2, 1, 1]


def test_a_turkish_game_with_blanks_is_stored_and_recorded():
    game = Game(
        TURKISH, ["Ay", "Su"], Lexicon(["kır", "iki"]), bag="?KRAAAA?İEEEEE", keep_order=True
    )
    game.play("8H KıR")
    game.play("H7 iKİ")
    assert Game.from_json(game.to_json(), lexicon=game.board.lexicon).board == game.board
    assert pickle.loads(pickle.dumps(game)).to_json() == game.to_json()
    assert scrabble.parse_gcg(game.record().to_gcg()) == game.record()
    assert pickle.loads(pickle.dumps(TURKISH)).tiles.letters[10].lower() == "ı"


@pytest.mark.parametrize(
    ("name", "file"),
    [("catalan", "catalan"), ("dutch", "dutch"), ("norwegian", "bokmaal"), ("swedish", "swedish")],
)
def test_a_game_on_a_real_list(name, file, system_list, write):
    rules = Rules.named(name)
    short = [line for line in system_list(file).read_bytes().splitlines() if len(line) < 7]
    path = write(b"\n".join(short))
    encoding = "latin-1" if name in ("norwegian", "swedish") else None
    letters = rules.tiles.letters
    words = Lexicon.from_file(path, alphabet=letters, fold_accents=True, encoding=encoding)
    game = Game(rules, ["a", "b"], words, seed=1)
    while not game.is_over:
        game.play(scrabble.bot("greedy")(game.view()))
    assert len(list(game.board)) > 85
    assert game.board.invalid_words() == []


def test_spanish_rules_exchange_from_a_small_bag():
    game = Game(Rules.named("spanish"), ["Ana", "Bea"], Lexicon.default(), seed=3)
    while game.view().position.bag_size > 6:
        game.play(scrabble.bot("greedy")(game.view()))
    left, view = game.view().position.bag_size, game.view()
    rack = game.rules.tiles.split(view.rack)
    assert left > 0
    with pytest.raises(IllegalMoveError):
        game.play(Exchange(view.rack))
    game.play(Exchange(rack[0]))
    assert (game.events[-1].kind, game.view().position.bag_size) == ("exchange", left)


@pytest.mark.parametrize("suffix", ["json", "pickle"])
def test_a_stored_spanish_game_keeps_its_rules(suffix):
    path = FIXTURES / f"game-spanish-1.{suffix}"
    game = pickle.loads(path.read_bytes()) if suffix == "pickle" else Game.from_file(path)
    assert (game.scores, game.view().position.bag_size) == ({"Bea": 315, "Ana": 208}, 4)
    with pytest.raises(IllegalMoveError, match="7"):
        game.play(Exchange("Ñ"))


@pytest.mark.parametrize("tiles", ["Q = [1, 8]", "E = [15, 1]", "Q = [1, 8]\nZ = [2, 8]"])
def test_a_few_tiles_over_a_base_are_refused(tiles, write):
    with pytest.raises(RulesError, match=r"whole set of standard.*\[change_tiles\]"):
        Rules.from_file(write(f'base = "standard"\n[tiles]\n{tiles}'))


def test_a_small_set_keeps_its_meaning(write):
    tiles = "[tiles]\nA = [9, 1]\nT = [9, 2]"
    with pytest.warns(UserWarning, match="change_tiles"):
        assert len(Rules.from_file(write(f'base = "standard"\n{tiles}')).tiles) == 20
    with warnings.catch_warnings(action="error"):
        assert len(Rules.from_file(write(f'base = "standard"\nboard = 9\n{tiles}')).tiles) == 20


def test_change_tiles(write):
    text = 'base = "standard"\n[change_tiles]\nq = [1, 8]\nTH = [2, 5]'
    tiles = Rules.from_file(write(text)).tiles
    assert (len(tiles), tiles.points("Q")) == (102, 8)
    assert tiles.letters == (*STANDARD.tiles.letters, "TH")
    tiles = Rules.from_file(write('base = "turkish"\n[change_tiles]\ni = [7, 9]')).tiles
    assert (tiles.points("İ"), tiles.points("I")) == (9, 2)


@pytest.mark.parametrize("value", ["3", "{Q = 8}", "{q = [1, 8], Q = [1, 9]}", '{"?" = [1, 0]}'])
def test_bad_changes_are_refused(value, write):
    with pytest.raises(RulesError, match="tiles"):
        Rules.from_file(write(f'base = "standard"\nchange_tiles = {value}'))
