"""Entries that hold more than letters, and the joiners that are part of a script's spelling."""

import pickle

import pytest

from wordgames import Lexicon, errors, ghost, scrabble

ENTRIES = ["don't", "e-mail", "mp3", "new", "new york", "newt", "why?"]
JOINED = ["می\u200cروم", "ශ්\u200dරී", "അവന്\u200d", "ᠬᠠᠷ\u180eᠠ"]


@pytest.fixture
def entries():
    return Lexicon(ENTRIES, letters_only=False)


def test_only_letters_are_allowed_by_default(write):
    with pytest.raises(errors.FormatError, match=r"no usable word.*letters_only=False"):
        Lexicon.from_file(write("don't\nmp3\n"))
    with pytest.raises(errors.WordError, match=r"Lexicon\(words, letters_only=False\)"):
        Lexicon(["don't"])


@pytest.mark.parametrize("entry", ["", " a", "a ", "a\tb", "a\0", "\x1b[0m", "a\u202eb", "\ud800"])
def test_what_no_entry_may_be(entry):
    with pytest.raises(errors.WordError):
        Lexicon([entry], letters_only=False)


def test_lookups(entries):
    assert list(entries) == ENTRIES
    assert "New York" in entries
    assert "dont" not in entries
    assert entries.near("dont", distance=1) == [("don't", 1)]
    assert entries.hooks("mp") == ("", "3")
    assert entries.anagrams("york new") == ["new york"]


def test_a_space_may_end_a_prefix_only_if_words_have_spaces(entries):
    assert list(entries.words(" new ")) == ["new york"]
    assert (entries.count_prefix("new "), entries.next_letters("new ")) == (1, "y")
    assert entries.cursor("new ").letters == "y"
    assert Lexicon(["new", "newt"]).count_prefix("new ") == 2


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("* *", "new york"),
        ("???'?", "don't"),
        ("*[0-9]", "mp3"),
        ("*[?]", "why?"),
        ("?-*", "e-mail"),
    ],
)
def test_patterns(entries, pattern, found):
    assert entries.match(pattern) == [found]


def test_each_word_of_a_greek_phrase_ends_with_a_final_sigma():
    phrases = ["μέσ' στο σπίτι", "νέος κόσμος"]
    assert list(Lexicon(phrases, letters_only=False)) == phrases


@pytest.mark.parametrize("words", [ENTRIES, JOINED, {"new york": 5, "a·b": 2}])
def test_saving_pickling_and_repr(words):
    lexicon = Lexicon(words, letters_only=False)
    assert lexicon.to_bytes()[8] == 2  # The first version of the format cannot hold these.
    copies = [Lexicon.from_bytes(lexicon.to_bytes()), pickle.loads(pickle.dumps(lexicon))]
    for copy in [*copies, Lexicon(lexicon), eval(repr(lexicon))]:
        assert copy.to_bytes() == lexicon.to_bytes()


def test_a_curly_apostrophe_is_a_straight_one(write):
    words = Lexicon({"don’t": 2, "Don't": 3, "'tis": 1}, letters_only=False)
    assert (list(words), words.weight("DON’T")) == (["'tis", "don't"], 5)
    assert words.complete("don’") == words.match("*’t") == words.prefixes("don’t go") == ["don't"]
    assert words.near("don’t", limit=1) == [("don't", 0)]
    assert words.segment("‘tisdon’t") == ["'tis", "don't"]
    assert Lexicon.from_file(write("don’t\n‘tis\n"), letters_only=False) == words


def test_a_lexicon_that_may_hold_any_text_takes_it_before_it_holds_any(write):
    made = Lexicon(["zoo"], letters_only=False)
    read = Lexicon.from_file(write("zoo\n"), letters_only=False)
    narrowed = Lexicon(["zoo", "mp3"], letters_only=False) - ["mp3"]
    for words in made, read, narrowed, made | [], pickle.loads(pickle.dumps(made)):
        assert list(words | ["4k"]) == list(["4k"] ^ words) == ["4k", "zoo"]


def test_set_operations(entries):
    assert list(entries | ["4k"]) == ["4k", *ENTRIES]
    assert list(Lexicon(["zoo"]) | entries) == [*ENTRIES, "zoo"]
    assert list(entries & ["MP3", "4k"]) == ["mp3"]
    assert list(entries ^ [*ENTRIES[1:], "4k"]) == ["4k", "don't"]
    with pytest.raises(errors.WordError):
        Lexicon(["zoo"]) | ["4k"]


@pytest.mark.parametrize("variant", ["ghost", "superghost"])
def test_ghost_is_played_with_the_words_of_letters(variant):
    plain = Lexicon(["done", "newt", "donut"])
    mixed = Lexicon([*plain, "don't", "new york", "n@t", "\u0301a"], letters_only=False)
    solved = [ghost.solve(words, "don", variant=variant) for words in (plain, mixed)]
    assert solved[0] == solved[1]
    for seed in range(6):
        game = ghost.Game(["A", "B"], mixed, variant=variant, seed=seed)
        bot = ghost.bot(ghost.BOT_NAMES[seed % len(ghost.BOT_NAMES)])
        while not game.is_over:
            game.play(bot(game.view()))


@pytest.mark.parametrize("rules", [scrabble.STANDARD, scrabble.Rules.named("french")])
def test_scrabble_uses_the_words_that_its_tiles_spell(rules):
    words = Lexicon(["new", "new york", "why?", "mp3", "café", "\u0301"], letters_only=False)
    with pytest.warns(UserWarning, match="cannot spell"):
        board = scrabble.Board(rules, lexicon=words)
    assert set(board.legal_moves("NEWHY??")) == set(
        scrabble.Board(rules, lexicon=words - rules.unplayable_words(words)).legal_moves("NEWHY??")
    )
    assert {"mp3", "new york", "why?"} <= set(rules.unplayable_words(words))
    assert board.is_word("new")
    assert not board.is_word("mp3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't\nE-mail\nnew  york\nmp3\n", {"don't": 0, "e-mail": 0, "new york": 0, "mp3": 0}),
        ("New York\nlos angeles\n", {"new york": 0, "los angeles": 0}),
        ("c#\nc++\n.net\n1984\n", {"c#": 0, "c++": 0, ".net": 0, "1984": 0}),
        ("catch 22\nnew york\nrome\n", {"catch 22": 0, "new york": 0, "rome": 0}),
        ("- new york\n- rome\n", {"new york": 0, "rome": 0}),
        ("ice cream, new york, mp3\n", {"ice cream": 0, "new york": 0, "mp3": 0}),
        ("new york 50\n", {"new york": 50}),
        ("50 new york\n30 1984\n", {"new york": 50, "1984": 30}),
        ("apollo 13 400\nrome 300\nmp3 7\n", {"apollo 13": 400, "rome": 300, "mp3": 7}),
        ("new york 1 200\nrome 300\n", {"new york": 1200, "rome": 300}),
        ('phrase,count\n"washington, dc",50\nmp3,7\n', {"washington, dc": 50, "mp3": 7}),
        ('{"new york": 50, "mp3": 7}', {"new york": 50, "mp3": 7}),
    ],
)
def test_files(text, expected, write):
    lexicon = Lexicon.from_file(write(text), letters_only=False)
    assert {word: lexicon.weight(word) for word in lexicon} == expected


def test_numbers_may_be_kept_in_their_phrases(write):
    path = write("windows 10\nwindows 11\nlinux\n")
    with pytest.raises(errors.FormatError, match=r'line 3.*layout="lines"'):
        Lexicon.from_file(path, letters_only=False)
    whole = Lexicon.from_file(path, letters_only=False, layout="lines", weights=False)
    assert list(whole) == ["linux", "windows 10", "windows 11"]


def test_an_alphabet_may_have_more_than_letters(write):
    path = write("don't\nto do\ndot.\n")
    assert list(Lexicon.from_file(path, letters_only=False, alphabet="dont' ")) == [
        "don't",
        "to do",
    ]


def test_an_entry_with_a_control_character_is_skipped(write):
    lexicon = Lexicon.from_file(write("new york\n" * 20 + "red\x1b[0m\n"), letters_only=False)
    assert list(lexicon) == ["new york"]
    assert lexicon.skipped[0].reason == "entries with control characters"


def test_joiners_and_marks_are_part_of_a_word(write):
    words = [*JOINED, "বাংলা", "தமிழ்", "తెలుగు", "น้ำ", "اُردُو", "việt"]
    assert set(Lexicon(words)) == set(words)
    assert Lexicon.from_file(write("\n".join(words))) == set(words)
    assert Lexicon.from_file(write("".join(f"{x} 7\n" for x in words))).weight(JOINED[0]) == 7
    assert JOINED[0].replace("\u200c", "") not in Lexicon(words)


def test_invisible_characters_that_spell_nothing_are_dropped_from_a_file(write):
    text = "auf\u200clage\nhy\xadphen\n\u200fسلام\u200f\n\u200cدر\n"
    assert list(Lexicon.from_file(write(text))) == ["auflage", "hyphen", "در", "سلام"]
    with pytest.raises(errors.WordError, match="u200c"):
        Lexicon(["auf\u200clage"])


def test_complete_trims_a_prefix_as_words_does():
    terms = Lexicon(["new york", "newt"], letters_only=False)
    for prefix in "new", " new\n", "new ", "new\t":
        assert terms.complete(prefix) == list(terms.words(prefix)) != []
