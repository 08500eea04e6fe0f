"""A title is not a word, an entry is never cut in half, and an ambiguous list is refused."""

import pytest

from wordgames import Lexicon, errors, scrabble

TURKISH = scrabble.Rules.named("turkish").tiles.letters


@pytest.mark.parametrize(
    "text",
    [
        "Animals\n=======\ncat\ndog",
        "animals\n---\n\ncat\ndog",
        "=======\nANIMALS\n=======\nCAT\nDOG",
        "Cats\n----\ncat\n\nDogs\n----\ndog",
        "Cats\n====\ncat\nDogs\n====\ndog",
        "Animals:\ncat\ndog",
        "Cats:\n- cat\nDogs:\n- dog",
        "Animals:,\ncat,3\ndog,4",
        "Animals:\ncat: a pet\ndog: a friend",
        "Animals: cat, dog",
        "Animals\ncat, dog",
        "animals\n- cat\n- dog",
        "animals\n1. cat\n2. dog",
        "Animals\n- - - -\ncat\ndog",
        "Animals\n\ncat\ndog",
        "ANIMALS\n\ncat\ndog",
        "Animals (2)\ncat\ndog",
        "Title: Animals\ncat\ndog",
        "Animals\ncat 3\ndog 4",
        "Animals\nCat,3\nDog,4",
        ",animal\n0,cat\n1,dog",
        '"","animal"\n"1","cat"\n"2","dog"',
        "Pets\n- cat\n- cat\nMore pets\n- dog",
        "Pets\n  cat\n  cat\nHounds\n  dog",
        "Cats (1):\ncat\nDogs (1 word):\ndog",
        'words = [\n    "cat",\n    "dog",\n]',
        "Animals\n---\ncat\n---\ndog",
        "Животные\ncat\ndog",
        "| animal | sound |\n|---|---|\n| cat | mew |\n| dog | bark |",
    ],
)
def test_a_title_is_not_a_word(text, write):
    assert list(Lexicon.from_file(write(text))) == ["cat", "dog"]


def test_a_heading_in_another_script_is_not_a_word(write):
    path = write("fruit,colour\nяблоко,red\nслива,blue")
    assert list(Lexicon.from_file(path)) == ["слива", "яблоко"]


@pytest.mark.parametrize(
    "text",
    [
        "cat\n\ndog\nemu",
        "Cat\ndog\nemu",
        "cat\ndog\n---\nemu",
        "cat\n---\ndog\n---\nemu",
        "CAT\n***\nDOG\n***\nEMU\n***",
        "Cat\n---\nDog\n---\nEmu",
        "cat\n---\ndog\nemu\n---\n",
        "cat\n dog\n dog\nemu\n emu",
        "cat\n- a pet\ndog\n- a friend\nemu",
        "cat:\ndog:\nemu:",
        "cat,3\ndog\nemu",
        "rank,word\n#N/A,cat\n2,dog\n3,emu",
        "06\n" + "cat\ndog\nemu\n" * 5 + "km/u",
        "the\0\n" + "cat\ndog\nemu\n" * 20,
        "CAT\nDOG a pet\nEMU a bird [n -S]",
        "CAT a pet [n]\nDOG CUR, a pet [n]\nEMU <emeu=n>",
        "cat,a pet\ndog,a good friend\nemu,a bird",
    ],
)
def test_an_entry_is_not_taken_for_a_title_or_a_phrase(text, write):
    assert list(Lexicon.from_file(write(text))) == ["cat", "dog", "emu"]


@pytest.mark.parametrize(
    "text",
    [
        "cat 3\nnew york 50\ndog 4",
        "cat\ncatch 22\n7 up\ndog",
        "cat\nWashington, DC\ndog",
        "cat\nand/or\nAC/DC\ndog",
        "cat: a pet\nice cream: a sweet\ndog: a pet",
        "CAT - a pet\nICE CREAM - a sweet\nDOG - a pet",
        'word,count\ncat,3\n"Washington, DC",2\napollo 13,1\ndog,4',
        '["cat", "catch 22", "Washington, DC", "dog"]',
        "cat, ice cream, dog, dog",
    ],
)
def test_a_phrase_is_skipped_whole(text, write):
    assert list(Lexicon.from_file(write(text))) == ["cat", "dog"]


@pytest.mark.parametrize(
    "text",
    [
        "new york 50\nlos angeles 40\nhong kong 7",
        "ice cream\nhot dog\napple pie",
        "new york 50",
        "ice cream",
        "ice cream sandwich",
        "BBQ sauce\nTV dinner\nUSB flash drive",
        "cat, ice cream, hot dog, dog",
        "ice cream, hot dog, apple pie",
        "ice cream,sweet\nhot dog,savoury",
        "BBQ sauce\nTV dinner\nDVD player",
        "NEW YORK\nHONG KONG",
        "AA rough lava\nAB a muscle\nAD HOC for this purpose",
        "cat a small furry animal\ndog a loyal friend",
        "cat: a small animal",
        "pear fig plum\nkale leek bean",
        "fruit,colour\napple,red\nplum,blue",
        "Animal,Latin name\ncat,felis catus\ndog,canis familiaris",
        "fruit,colour,size,taste,origin\napple,red,small,sweet,asia",
    ],
)
def test_an_ambiguous_layout_is_refused(text, write, run):
    with pytest.raises(errors.FormatError, match=r"--layout \(layout=\)"):
        Lexicon.from_file(path := write(text))
    result = run("words", "match", "*", "--words", path)
    assert (result.status, result.out, "--layout" in result.err) == (1, "", True)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("ice cream\nhot dog\n" * 10 + "cake", {"layout": "lines"}, "cake"),
        ("cat a small furry animal\ndog a friend", {"layout": "definitions"}, "cat dog"),
        ("ice cream\nhot dog", {"layout": "words"}, "cream dog hot ice"),
        ("Animals: cat, dog\nFruit: fig, plum", {"layout": "words"}, "cat dog fig plum"),
        ("big: large, huge\nwee: tiny, small", {"layout": "definitions"}, "big wee"),
        ("fruit,colour\napple,red", {"column": "fruit"}, "apple"),
        ("cat,gato\ndog,perro", {"layout": "table"}, "cat dog"),
        ('{"pets": ["cat"], "fruit": ["fig"]}', {"column": "pets"}, "cat"),
        ('{"cat": ["noun"], "run": ["verb"]}', {"column": 1}, "cat run"),
    ],
)
def test_the_option_that_a_refusal_names_settles_it(text, options, words, write):
    with pytest.raises(errors.FormatError, match=f"{next(iter(options))}="):
        Lexicon.from_file(path := write(text))
    assert list(Lexicon.from_file(path, **options)) == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "pos,item,count\nnoun,pear,3\nnoun,fig,4",
        '[{"pos": "noun", "text": "pear"}, {"pos": "noun", "text": "fig"}]',
        '{"name": "pets", "items": ["cat"]}',
        '{"words": ["cat"], "about": {"year": 2020}}',
    ],
)
def test_labels_are_not_taken_for_the_words(text, write):
    with pytest.raises(errors.FormatError, match="column="):
        Lexicon.from_file(write(text))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('{"words": ["cat", "dog"],}', 1),
        ('["cat", "dog"', 1),
        ('[\n"cat"\n"dog"\n]', 3),
        ('{"word": "cat"}\n\n{"word": dog}\n', 3),
        ('["cat"] ["dog"]', 1),
        ('// pets\n["cat", "dog"]', 1),
        ('{words: ["cat", "dog"]}', 1),
        ("{'words': ['cat', 'dog']}", 1),
        ("[cat, dog, emu]", 1),
        ('```json\n["cat", "dog"]\n```', 1),
        ("[“cat”, “dog”]", 1),
        ('const words = ["cat", "dog"];', 1),
    ],
)
def test_broken_json_gives_its_error(text, line, write):
    with pytest.raises(errors.FormatError, match=f"not valid JSON: .* line {line} column"):
        Lexicon.from_file(write(text))


@pytest.mark.parametrize("text", ["2\ncat/SM\ndog\n", "cat/SM\ndog/S\n", "2\ncat/12,3\ndog/a"])
@pytest.mark.parametrize("name", ["en.dic", "words.txt"])
def test_a_hunspell_dictionary_gives_its_stems_only_on_request(name, text, write, run):
    with pytest.raises(errors.FormatError, match='layout="stems"'):
        Lexicon.from_file(path := write(text, name))
    assert run("words", "match", "*", "--words", path, "--layout", "stems").out == "cat\ndog\n"


def test_a_personal_dictionary_is_a_plain_list(write):
    assert list(Lexicon.from_file(write("cats\ndog\n", "custom.dic"))) == ["cats", "dog"]


@pytest.mark.parametrize("capitalized", ["auto", "keep"])
@pytest.mark.parametrize(
    "text", ["IŞIK\nİKİ", "Işık\niki", '["I\\u015eIK", "iki"]', "IŞIK,3\nİKİ,2"]
)
def test_turkish_capitals_need_the_language(text, capitalized, write, run):
    with pytest.raises(errors.FormatError, match=r"language.*--rules turkish.*alphabet="):
        Lexicon.from_file(path := write(text), capitalized=capitalized)
    assert list(Lexicon.from_file(path, capitalized=capitalized, alphabet=TURKISH)) == [
        "iki",
        "ışık",
    ]
    assert run("words", "check", "IŞIK", "iki", "--words", path, "--rules", "turkish").status == 0


@pytest.mark.parametrize(
    ("text", "word"),
    [("ışık\nİKİ", "iki"), ("ŞI\nŢARĂ", "şi"), ("INK\n" * 200 + "İSTANBUL", "ink")],
)
def test_a_capital_i_that_is_not_in_doubt_needs_no_language(text, word, write):
    assert word in Lexicon.from_file(write(text))
