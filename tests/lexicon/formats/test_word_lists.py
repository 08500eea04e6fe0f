import gzip
import itertools
import random
import unicodedata

import pytest

from wordgames import Lexicon, errors

WORDS = ["cafe", "café", "cat", "dog", "word", "zebra"]
CLEAN = "\n".join(WORDS) + "\n"
MANY = ["".join(letters) for letters in itertools.product("abcdefg", repeat=4)]


def each(pattern):
    return "".join(pattern.format(word=w, WORD=w.upper(), n=n) for n, w in enumerate(WORDS, 1))


FORMS = {
    "reversed, no last newline": "\n".join(reversed(WORDS)),
    "upper case": CLEAN.upper(),
    "title case": CLEAN.title(),
    "mixed case": "Cafe\nCAFÉ\ncat\nDog\nwOrd\nzebra\n",
    "crlf": each("{word}\r\n"),
    "cr": each("{word}\r"),
    "padded": each("  {word}\t \n\n"),
    "utf-8 bom": CLEAN.encode("utf-8-sig"),
    "utf-16": each("{WORD}\r\n").encode("utf-16"),
    "utf-16 without bom": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "comments": "# club list\n" + each("{word}  # no. {n}\n"),
    "title": "Collins Scrabble Words (2019). 279,496 words.\r\n\r\n" + each("{WORD}\r\n"),
    "title, no gap": "My favourite words\n" + CLEAN,
    "title in capitals": "CLUB word list\n\n" + CLEAN,
    "title and definitions": "Collins Scrabble Words\n\n" + each("{WORD}\ta thing, or two\n"),
    "phrases among definitions": each("{WORD}\ta thing\n") + "AD HOC\tfor this\nend of list\n",
    "phrases in a table": each("{word},a thing\n") + "ice cream,a sweet\n",
    "zyzzyva": each("{WORD}# a <cat=n>, or/and more [n -S]\n"),
    "lower-case definitions": each("{word} - some kind of thing\n"),
    "some definitions": CLEAN.upper().replace("CAFE\n", "CAFE a small restaurant\n"),
    "counts after": each("{word} {n}\n"),
    "counts before": each("   {n} {WORD}\n"),
    "numbered": each("{n}. {word}\n"),
    "spreadsheet": "word,count\r\n" + each('"{word}",{n}\r\n'),
    "spreadsheet with a title": "sep=,\nClub list\n\nCount,Word\n" + each("{n},{word}\n"),
    "spreadsheet with empty columns": each("{word};;\n") + ";;\n",
    "heading": "Words\n" + CLEAN,
    "numbers first": "-1,1\n" + CLEAN,
    "commas": ", ".join(WORDS),
    "spaces": " ".join(WORDS).upper() + "\n",
    "title and commas": "My club list\n\n" + ",".join(WORDS),
    "rows of commas": "cafe, café, cat, dog,\nword, zebra\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_list(form, write):
    assert list(Lexicon.from_file(write(FORMS[form]))) == WORDS


def test_what_is_skipped_is_reported(write):
    lexicon = Lexicon.from_file(write("cat\ncat's\ndog\nice cream\nx-ray\nc\0t\nemu\nfox\n"))
    assert list(lexicon) == ["cat", "dog", "emu", "fox"]
    assert {(kind.reason, kind.count, kind.examples) for kind in lexicon.skipped} == {
        ("entries with more than letters", 2, ("x-ray", "c\0t")),
        ("possessives", 1, ("cat's",)),
        ("phrases", 1, ("ice cream",)),
    }


def test_options(write):
    path = write("Paris\nnaïve\nœuf\naño\nNATO\n")
    assert list(Lexicon.from_file(path, capitalized="skip")) == ["año", "naïve", "œuf"]
    assert list(Lexicon.from_file(path, fold_accents=True))[:4] == ["ano", "naive", "nato", "oeuf"]
    spanish = Lexicon.from_file(path, fold_accents=True, alphabet="aeinñov")
    assert list(spanish) == ["año", "naive"]
    assert spanish.skipped[0].count == 3
    assert list(Lexicon.from_file(write("żółw".encode("cp1250")), encoding="cp1250")) == ["żółw"]


def test_hunspell_encoding_comes_from_the_affix_file(write):
    write("SET ISO8859-2\n", "pl.aff")
    path = write("1\nżółw/A\n".encode("iso8859-2"), "pl.dic")
    assert list(Lexicon.from_file(path, layout="stems")) == ["żółw"]
    write("SET TIS620-2533\n", "pl.aff")
    with pytest.raises(errors.FormatError, match=r"pl\.aff: 'TIS620-2533' is not a known"):
        Lexicon.from_file(path, layout="stems")


@pytest.mark.parametrize(
    "cases", [[str.lower] * 3 + [str.upper], [str.lower, str.upper, str.title]]
)
def test_a_long_list_in_mixed_case_is_no_dictionary(cases, write):
    rng = random.Random(1)
    assert list(Lexicon.from_file(write("\n".join(rng.choice(cases)(w) for w in MANY)))) == MANY


def test_one_line_may_be_longer_than_a_block(write):
    assert list(Lexicon.from_file(write(", ".join(MANY * 200)))) == MANY


def test_american_dictionary_has_no_names(system_list):
    lexicon = Lexicon.from_file(path := system_list("american-english"))
    assert not any(word in lexicon for word in ["com", "dec", "fla", "nasa", "cat's"])
    assert all(word in lexicon for word in ["cat", "éclair", "polish"])
    assert "fla" in Lexicon.from_file(path, capitalized="keep")


def test_german_dictionary_keeps_its_nouns(system_list):
    lexicon = Lexicon.from_file(system_list("ngerman"))
    assert all(word in lexicon for word in ["Haus", "straße", "gehen"])
    assert "gmbh" not in lexicon


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        (b"", errors.FormatError, "no usable word: it is empty"),
        (b"12\nit's\n", errors.FormatError, "no usable word: skipped"),
        (random.Random(1).randbytes(5001), errors.FormatError, "binary data"),
        (b"\x7fELF\2\1\1" + bytes(500), errors.FormatError, "binary data"),
        (gzip.compress(CLEAN.encode())[:-9], errors.FormatError, "damaged gzip"),
        (CLEAN.encode("utf-16")[:-1], errors.FormatError, "not valid utf-16"),
        ("cat\n" + "a" * 100_000, errors.LimitError, "255 letters"),
        ("cat\n" + "a" * 3_000_000, errors.LimitError, "1 MiB"),
    ],
    ids=range(8),
)
def test_bad_files_name_the_cause(content, error, message, write):
    with pytest.raises(error, match=message):
        Lexicon.from_file(write(content))


def test_bad_paths_name_the_cause(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere: no such file"):
        Lexicon.from_file(tmp_path / "nowhere")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        Lexicon.from_file(tmp_path)
    with pytest.raises(errors.ArgumentTypeError, match="path"):
        Lexicon.from_file(3)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(513 << 20)
    with pytest.raises(errors.LimitError, match="512 MiB"):
        Lexicon.from_file(tmp_path / "huge")
