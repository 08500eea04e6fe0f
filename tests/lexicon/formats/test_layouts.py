"""The layouts, the options that overrule them, and the notices of what was chosen."""

import re
from pathlib import Path

import pytest

from wordgames import Lexicon, errors

PHRASES = "".join(f"a{'b' * (n % 9)} {'c' * (n // 9 + 1)}\n" for n in range(200))
CASES = [
    ('["ant","bee","cow","doe"]', "ant bee cow doe", "JSON"),
    ('{"elk": 1, "fox": 1}', "elk fox", "keys"),
    ('{"name": "pets", "words": ["cat", "dog", 3, "ice cream"]}', "cat dog", "under 'words'"),
    ('{"a": ["ant"], "b": ["bee"]}', "ant bee", "JSON"),
    ('{"3": {"ant": 5}, "4": {"bear": 20}}', "ant bear", "keys"),
    ('{"1": {"word": "ant"}, "2": {"word": "bee"}}', "ant bee", "field 'word'"),
    ('{"猫": {"pos": "noun"}, "狗": {"pos": "noun"}}', "狗 猫", "keys"),
    ('[{"pos": "noun", "word": "pear"}, {"word": "fig"}]', "fig pear", "field 'word'"),
    ('{"word": "pear"}\n{"word": "fig"}\n', "fig pear", "field 'word'"),
    ('[[3, "pear"], [4, "fig"]]', "fig pear", "field 2"),
    ('{"data": {"words": ["ant"]}}', "ant", "under 'words'"),
    ("['ant', 'bee', 'cow']", "ant bee cow", None),
    ("Alphagram\tWord\tDefinition\nAELPP\tAPPLE\ta fruit", "apple", "column 2, 'Word'"),
    ("pos,word,count\nnoun,pear,3", "pear", "column 2, 'word'"),
    ("lemma,word\nbe,was\nbe,were", "was were", "column 2, 'word'"),
    ("word,pos,level,topic,language\napple,noun,easy,food,english", "apple", "column 1"),
    ("word\napple\npear", "apple pear", None),
    ("word\nwork\nworm", "word work worm", None),
    (",word\n0,apple\n1,pear", "apple pear", "column 2"),
    ("Wort;Anzahl\nApfel;3\nBirne;4", "apfel birne", "'Wort'"),
    ("Frucht;Anzahl\nApfel;3\nBirne;4\nSumme;7", "apfel birne", "'Frucht'"),
    ("apple,70\npear,8\nTotal,78\n", "apple pear", "column 1"),
    ("APPLE 70\nPEAR 8\nTOTAL 78\n", "apple pear", None),
    ("apple,70\npear,8\ntotal,5\n", "apple pear total", "column 1"),
    ('word,note\ncat,"small,\nfurry"\ndog,big', "cat dog", "column 1"),
    ('AH\t"oh\nAW\ta cry\nAX\ta tool\n', "ah aw ax", "column 1"),
    (
        "apple, pear, fig, plum\nkale, leek, bean, pea",
        "apple bean fig kale leek pea pear plum",
        "layout",
    ),
    ("AA AB AD\nBA BE BI", "aa ab ad ba be bi", "layout"),
    ("apple,noun,easy\nrun,verb,hard\nfig,noun,hard", "apple fig run", "column 1"),
    ("cat, ice cream, dog, emu", "cat dog emu", None),
    (
        "- apple\n• pear\n1.fig\n(1) plum\n* kale\n2) leek\n-ing",
        "apple fig kale leek pear plum",
        None,
    ),
    ("apple;50\nBBQ sauce;50", "apple", "column 1"),
    ("apple\nBBQ sauce\npear", "apple pear", None),
    (PHRASES + "cat\ndog\n" * 30, "cat dog", None),
    ("ﬁg\nNO[CH]E\n[LL]AMA\ncat[adj]", "fig llama noche", None),
]


@pytest.mark.parametrize(("content", "words", "notice"), CASES, ids=range(len(CASES)))
def test_the_words_and_the_notice(content, words, notice, write):
    lexicon = Lexicon.from_file(write(content))
    assert list(lexicon) == words.split()
    assert len(lexicon.notices) == (notice is not None)
    assert all(re.search(notice, text) for text in lexicon.notices)


def test_headings_and_totals_are_reported(write):
    skipped = Lexicon.from_file(write("word,count\napple,70\npear,8\nTotal,78\n,\n")).skipped
    assert [kind.examples for kind in skipped] == [("word,count",), ("Total,78",)]


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("pear fig\nkale leek", {"layout": "words"}, "fig kale leek pear"),
        ("AA AB AD\nBA BE BI", {"layout": "definitions"}, "aa ba"),
        ("word\napple", {"layout": "lines"}, "apple word"),
        ("a, b, c, d\ne, f, g, h", {"layout": "table"}, "a e"),
        ("cat,gato\ndog,perro", {"column": 2}, "gato perro"),
        ("cat gato\ndog perro", {"column": 2}, "gato perro"),
        ("Pets\nEnglish;Spanish\ncat;gato", {"column": "spanish"}, "gato"),
        ("word,plural\ncat,cats", {"column": 2}, "cats"),
        ('[{"word": "cat", "es": "gato"}]', {"column": "ES"}, "gato"),
        ('{"en": ["cat"], "es": ["gato"]}', {"column": "es"}, "gato"),
    ],
)
def test_options_overrule(content, options, words, write):
    assert list(Lexicon.from_file(write(content), **options)) == words.split()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b\nc,d", {"column": "word"}, "words.txt: it has no column named 'word'"),
        ("a,b\nc,d", {"column": 3}, "it has 2 columns"),
        ("a,b", {"column": 0}, "column must be from 1"),
        ("a,b", {"column": 1, "layout": "words"}, "only a table has columns"),
        ("cat", {"layout": "json"}, "not valid JSON.*line 1"),
        ('[{"a": 1}]', {}, "no field of text"),
        ("cat", {"layout": "csv"}, "layout must be one of"),
    ],
)
def test_options_that_do_not_fit(content, options, message, write):
    with pytest.raises(errors.WordGamesError, match=message):
        Lexicon.from_file(write(content), **options)


def test_the_flags_and_the_notice(run, write):
    path = write("word,plural\ncat,cats")
    assert "column 1, 'word'; --column" in run("words", "match", "*", "--words", path).err
    for column in "2", "plural":
        assert run("words", "match", "*", "--words", path, "--column", column).out == "cats\n"


@pytest.mark.parametrize(
    ("affixes", "flags"),
    [
        ("FORBIDDENWORD d\nNEEDAFFIX h\nONLYINCOMPOUND o", ["Sd", "h", "oS", "S,"]),
        ("FLAG long\nNEEDAFFIX ()\nFORBIDDENWORD {}", ["S.()", "{}", "()", "a()b"]),
        ("FLAG num\nNEEDAFFIX 12", ["12", "3,12", "12,4", "1,2,123"]),
        ("NEEDAFFIX h\nAF 2\nAF S\nAF Sh", ["2", "2", "2", "1"]),
    ],
)
def test_hunspell_stems_that_are_no_words(affixes, flags, write):
    write(affixes, "x.aff")
    entries = [
        f"{word}/{x} po:nom" for word, x in zip(["aa", "bb", "cc", "cat"], flags, strict=True)
    ]
    path = write("\n".join(["4", "\tremark", *entries]), "x.dic")
    assert list(Lexicon.from_file(path, layout="stems")) == ["cat"]


@pytest.mark.parametrize(("name", "word"), [("de_DE", "haus"), ("en_GB", "colour"), ("fr", "ete")])
@pytest.mark.slow
def test_debians_hunspell_dictionaries(name, word):
    if not (path := Path(f"/usr/share/hunspell/{name}.dic")).exists():
        pytest.skip(f"{path} is absent")
    with pytest.raises(errors.FormatError, match="--layout stems"):
        Lexicon.from_file(path)
    assert word in Lexicon.from_file(path, layout="stems", fold_accents=True)
    lexicon = Lexicon.from_file(path, layout="stems")
    assert len(lexicon) > 40_000
    if name == "de_DE":
        assert any("no words alone" in x.reason and x.count > 2000 for x in lexicon.skipped)
    else:
        assert len(lexicon.alphabet) > 63
        assert not any("alphabet" in x.reason for x in lexicon.skipped)


@pytest.mark.parametrize(
    ("name", "kind"), [("x.kad", "KAD"), ("x_alpha.kwg", "KAD"), ("x.kbwg", "KBWG")]
)
def test_relatives_of_kwg_are_refused_by_name(name, kind, write):
    with pytest.raises(errors.FormatError, match=kind):
        Lexicon.from_file(write(bytes(8), name))
