"""Case, ligatures and marks, in new lexicons and in those that the first release saved."""

import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, scrabble
from wordgames._core.words import canonical
from wordgames.errors import WordError
from wordgames.lexicon._letters import capitals, lower_case

FIXTURES = Path(__file__).parent.parent / "fixtures"
OLD_ISTANBUL = "i\u0307stanbul"
SAVED = ["fir", "iyi", OLD_ISTANBUL, "tĳd", "κόσμε", "κόσμος", "λογος", "σοφός", "ως", "ωστε", "ﬁg"]


def test_final_sigma_is_sigma():
    words = Lexicon(["κόσμος", "ΛΟΓΟΣ", "λογος", "λογοσ", "λογο"])
    assert list(words) == ["κόσμος", "λογο", "λογος"]
    assert words.has_prefix("ΚΌΣ")
    assert (list(words.words("ΚΌΣ")), words.count_prefix("κός")) == (["κόσμος"], 1)
    assert words.anagrams("ΣΟΓΟΛ") == words.match("λ*Σ") == words.match("λ*", include="ς")
    assert (words.anagrams("ΣΟΓΟΛ"), words.hooks("λογο")) == (["λογος"], ("", "σ"))
    assert words.cursor("ΚΌΣ").fragment == "κόσ"
    assert words.cursor("λογο").step("Σ").fragment == "λογος"


@given(st.lists(st.text("αρσςΣτΑ", min_size=1, max_size=4)), st.text("ασςΣ", max_size=3))
def test_greek_words_are_those_that_python_gives_for_their_capitals(given_words, prefix):
    words, model = Lexicon(given_words), sorted({word.upper().lower() for word in given_words})
    assert list(words) == words[:] == model
    assert [words.index(word.upper()) for word in model] == list(range(len(model)))
    assert list(words.words(prefix)) == [x for x in model if x.upper().startswith(prefix.upper())]


@given(st.text("iIİıﬁŀlLΣς\u0307\u0301", max_size=6))
def test_a_stored_word_is_stored_unchanged(text):
    assert canonical(canonical(text)) == canonical(text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("İSTANBUL", "istanbul"),
        ("I\u0307stanbul", "istanbul"),
        (OLD_ISTANBUL, "istanbul"),
        ("ﬁg", "fig"),
        ("baﬄe", "baffle"),
        ("col·legi", "col·legi"),
        ("COL·LEGI", "col·legi"),
        ("coŀlegi", "col·legi"),
    ],
)
def test_a_word_as_people_have_it(text, word, write):
    for words in Lexicon([text]), Lexicon.from_file(write(text)):
        assert list(words) == list(words.words(text)) == [word]
        assert (text in words, word in words, words.index(text)) == (True, True, 0)


def test_a_letter_that_was_seen_alone_still_joins_its_neighbour():
    assert list(Lexicon(["ŀ", "l", "ŀl"])) == ["l", "l·l", "ŀ"]


@pytest.mark.parametrize("text", ["dic·tion", "col·", "·la", "l··l"])
def test_a_middle_dot_stands_only_between_two_ls(text):
    with pytest.raises(WordError, match="'·' is not a letter"):
        Lexicon([text])


def test_the_dutch_ij_folds_to_two_letters(write):
    assert list(Lexicon.from_file(write("tĳd\nĲS\n"), fold_accents=True)) == ["ijs", "tijd"]


def test_turkish_case():
    assert lower_case("IŞIK İKİ I\u0307", "ıi") == "ışık iki i"
    assert (lower_case("IŞIK İKİ"), capitals("ışık iki", "ıi")) == ("işik iki", "IŞIK İKİ")


@pytest.mark.parametrize("name", ["spellings-1.wgl", "spellings-with-index-1.wgl"])
@pytest.mark.filterwarnings("ignore:the tiles of the rules")
def test_a_saved_lexicon_keeps_its_words(name):
    opened = Lexicon.from_file(FIXTURES / name)
    for words in opened, pickle.loads(pickle.dumps(opened)):
        assert list(words) == SAVED
        assert [words.index(word) for word in SAVED] == list(range(len(SAVED)))
        assert all(word in words for word in [*SAVED, "İSTANBUL", "ΛΟΓΟΣ"])
        assert all(word in words.match(word) and word in words.words(word) for word in SAVED)
        assert all(map(words.has_prefix, ["ΚΌΣ", "İST", "ﬁ"]))
    greek = scrabble.Rules.named("greek").tiles.letters
    tiles = scrabble.TileSet(dict.fromkeys(greek, (3, 1)), blanks=2, fold_accents=True)
    board = scrabble.Board(scrabble.STANDARD.replace(tiles=tiles), lexicon=opened)
    assert str(board.best_move("ΛΟΓΟΣ").move).endswith("ΛΟΓΟΣ")


def test_a_saved_index_that_lacks_ligatures_is_built_anew():
    words = Lexicon.from_file(FIXTURES / "ligatures-with-index-1.wgl")
    assert list(words) == ["fir", OLD_ISTANBUL, "tĳd", "ﬁg"]
    board = scrabble.Board(scrabble.Rules.named("french"), lexicon=words)
    assert {str(move).split()[1] for move, _ in board.legal_moves("FIGTJD")} == {"FIG", "TIJD"}
    assert list(Lexicon(list(words))) == ["fig", "fir", "istanbul", "tĳd"]


def test_a_search_may_have_a_ligature():
    words = Lexicon(["fig", "gif", "fog"])
    assert words.anagrams("gﬁ") == ["fig", "gif"]
    assert words.match("ﬁ?") == words.match("f*", include="ﬁ") == ["fig"]
