"""Text is read in whichever common encoding it was saved, and binary data is refused."""

import io
import random
import subprocess
import sys
import zipfile
from importlib import resources

import pytest

from wordgames import Lexicon, errors
from wordgames._support import files
from wordgames.scrabble import read_gcg

WESTERN = {
    "english": "cat zebra quiz jukebox éclair naïve café",
    "french": "été œuf cœur garçon où forêt maïs natalité à chien",
    "german": "Bär schön über Straße Fuß Äpfel Öl Haus",
    "spanish": "año niño ñu señal cañón pingüino aquí sí perro",
    "catalan": "això català col·legi força veí raïm gos",
    "dutch": "ideeën geïnd coördinatie één hond",
    "nordic": "blåbær øl sjö på ärlig kø hund",
}
OTHERS = {"polish": "żółw źdźbło łąka pięść kot", "russian": "кот ёж собака слово"}
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
UNMARKED_WIDE = MARKED[1:]
DOCUMENTS = {
    "rules": (resources.files("wordgames.scrabble") / "data/standard.toml").read_text("utf-8")
    + "# é\n",
    "leaves": "leave,value\nÑ,-3.5\n?,25\n",
    "position": "/".join(["15"] * 15) + " AÑEIOSU/ 0/0 0\n",
    "json": '{"names": ["Zoë", "Œdipe’s €"], "turns": []}',
    "gcg": "#player1 a José Muñoz\n#player2 b Bo\n>a: ACT 8G CAT +10 10\n",
}


def read(data, encoding=None):
    return "".join(files.decode(data, "file", encoding))


def lists(words):
    """Short lists, which give a detector the least to go on."""
    rng = random.Random(1)
    for size in 1, 2, 3, 10, 100:
        for _ in range(8):
            text = "\n".join(rng.choices(words, k=size)) + rng.choice(["", "\n"])
            yield rng.choice([text, text, text.upper()])


def check(text, *, western=True):
    for encoding in MARKED:
        assert read(f"\ufeff{text}".encode(encoding)) == text
    for encoding in ["utf-8", "cp1252"] if western else ["utf-8"]:
        assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("language", WESTERN | OTHERS)
def test_short_lists(language):
    words = (WESTERN | OTHERS)[language].split()
    for text in *words, *lists(words):
        check(text, western=language in WESTERN)


@pytest.mark.parametrize("encoding", UNMARKED_WIDE)
@pytest.mark.parametrize("language", WESTERN)
def test_five_characters_need_no_mark(language, encoding):
    for text in lists(WESTERN[language].split()):
        if len(text) >= 5:
            assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["french", "ngerman", "spanish", "dutch"])
def test_samples_of_a_dictionary(name, system_list):
    words = system_list(name).read_text("utf-8").split()
    for text in lists([word for word in words if "\x7f" < max(word) <= "ÿ"]):
        check(text)


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_other_kinds_of_file(kind):
    check(DOCUMENTS[kind])


@pytest.mark.parametrize("end", ["año\nzoo\n", "café"])
def test_the_only_accent_may_come_last(end):
    check("cat\ndog\n" * 150_000 + end)


@pytest.mark.parametrize("first", ["dex", "MZEE", "OTTO", "BMX", "ID3"])
def test_a_first_word_is_no_file_signature(first):
    check(f"{first}\ncat\n")
    check(f"{first}\ncafé\n")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("word", ["cat", "café"])
def test_a_short_file_may_end_as_in_dos(word, encoding, write):
    assert files.read_text(write(f"{word}\r\n\x1a".encode(encoding)), 100) == f"{word}\n"


def test_a_file_may_hold_a_few_terminal_escapes():
    check("\x1b[31mAnn\n" + "cat\n" * 50)
    check("\x1b[31mZoë\n" + "cat\n" * 50)


def test_plain_text_is_not_named_as_a_code_page():
    assert files.encoding_of(b"cat\ndog\n", "file") == "ascii"


def test_an_empty_file_is_text():
    assert read(b"") == ""


@pytest.mark.parametrize("name", ["Zoë", "César", "Muñoz", "Þórður", "Søren Åberg"])
def test_latin_1_names_in_a_record(name, write):
    assert read_gcg(write(f"#player1 a {name}\n#player2 b Bo\n".encode("latin-1"))).names[0] == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_guess_is_named(encoding):
    assert files.encoding_of("café\ncrème\n".encode(encoding), "file") == encoding


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("words.txt"), "cat\ndog\n")
    return buffer.getvalue()


BINARY = {
    "noise": random.Random(1).randbytes(5000),
    "zeros": bytes(5000),
    "png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(13),
    "program": b"MZ\x90\0\3\0\0\0\4\0\0\0\xff\xff" + bytes(50),
}


@pytest.mark.parametrize("kind", BINARY)
def test_binary_data_is_refused(kind):
    with pytest.raises(errors.FormatError, match=r"file seems to hold binary data.*encoding="):
        read(BINARY[kind])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("\x1b[31mAnn\n", "utf-8"), ("кот\n", "utf-16-le"), ("für\n", "cp850"), ("źle\nŤ", "cp1250")],
)
def test_text_that_is_refused_is_read_once_its_encoding_is_given(text, encoding):
    with pytest.raises(errors.FormatError, match="encoding="):
        read(text.encode(encoding))
    assert read(text.encode(encoding), encoding) == text


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize(
    ("data", "kind"),
    [(zipped(), "zip archive, as xlsx"), (rb"{\rtf1 cat}", "RTF"), (b"%PDF-1", "PDF")],
)
def test_documents_are_refused_by_name(data, kind, encoding):
    with pytest.raises(errors.FormatError, match=kind):
        read(data, encoding)


def test_utf_8_with_one_line_in_a_code_page_gets_a_notice_that_leads_to_the_line(write):
    path = write("été\ncafé\nchat\n".encode() * 1000 + "naïve\n".encode("cp1252"))
    (notice,) = Lexicon.from_file(path).notices
    assert all(part in notice for part in ["guessed to be Windows-1252", "encoding=", "utf-8"])
    with pytest.raises(errors.FormatError, match="line 3001: this is not valid utf-8"):
        Lexicon.from_file(path, encoding="utf-8")


def test_other_code_pages_must_be_named(write):
    path = write("кот\nслово\n".encode("cp1251"))
    assert list(Lexicon.from_file(path, encoding="cp1251")) == ["кот", "слово"]


def test_the_embedded_list_does_not_import_chardet():
    code = "import sys, wordgames; wordgames.Lexicon.default(); assert 'chardet' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
