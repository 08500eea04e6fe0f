"""Text is read in any UTF encoding. A code page must be named, and binary data is refused."""

import io
import random
import subprocess
import sys
import zipfile
from importlib import resources

import pytest

from wordgames import Lexicon, errors
from wordgames._support import files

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


def check(text):
    for encoding in MARKED:
        assert read(f"\ufeff{text}".encode(encoding)) == text
    assert read(text.encode()) == text


@pytest.mark.parametrize("language", WESTERN | OTHERS)
def test_short_lists(language):
    words = (WESTERN | OTHERS)[language].split()
    for text in *words, *lists(words):
        check(text)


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


@pytest.mark.parametrize("word", ["cat", "café"])
def test_a_short_file_may_end_as_in_dos(word, write):
    assert files.read_text(write(f"{word}\r\n\x1a"), 100) == f"{word}\n"


def test_a_file_may_hold_a_few_terminal_escapes():
    check("\x1b[31mAnn\n" + "cat\n" * 50)
    check("\x1b[31mZoë\n" + "cat\n" * 50)


def test_an_empty_file_is_text():
    assert read(b"") == ""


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
    with pytest.raises(errors.FormatError, match=r"file seems to hold binary data.*UTF-8"):
        read(BINARY[kind])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("\x1b[31mAnn\n", "utf-8"), ("кот\n", "utf-16-le"), ("für\n", "cp850"), ("źle\nŤ", "cp1250")],
)
def test_text_that_is_refused_is_read_once_its_encoding_is_given(text, encoding):
    with pytest.raises(errors.FormatError, match="save it as UTF-8"):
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


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("repeats", [1, 30_000])
def test_utf_8_with_one_foreign_line_is_refused_at_that_line(repeats, mark, newline, write):
    text = mark + f"été{newline}fo\ufffdt{newline}" * repeats
    path = write(text.encode() + "naïve".encode("cp1252"))
    with pytest.raises(
        errors.FormatError, match=f"line {2 * repeats + 1}: this is not valid utf-8"
    ):
        Lexicon.from_file(path)


@pytest.mark.parametrize(
    ("words", "encoding", "line"),
    [
        ("żółć łąka świt", "cp1250", 1),
        ("chat forêt", "cp1252", 2),
        ("кот слово", "cp1251", 1),
        ("кот слово", "koi8-r", 1),
        ("λογος νερό", "cp1253", 1),
        ("ev su ışık", "cp1254", 3),
        ("haus für", "cp850", 2),
        ("chat été", "mac-roman", 2),
    ],
)
def test_a_list_in_a_code_page_is_refused_until_it_is_named(words, encoding, line, write, run):
    path = write(words.replace(" ", "\n").encode(encoding))
    remedy = f"line {line}: .*save it as UTF-8.*--encoding.*encoding=.*cp1252.*cp1250.*cp1251"
    with pytest.raises(errors.FormatError, match=remedy):
        Lexicon.from_file(path)
    assert Lexicon.from_file(path, encoding=encoding) == Lexicon(words.split())
    command = "words", "check", *words.split(), "--words", path
    refused = run(*command)
    assert (refused.status != 0, refused.out, f"line {line}" in refused.err) == (True, "", True)
    assert run(*command, "--encoding", encoding).status == 0


def test_a_reader_that_takes_no_encoding_does_not_ask_for_one(write):
    with pytest.raises(errors.FormatError, match=r"line 2: .*; save it as UTF-8$"):
        files.read_text(write("a\né\n".encode("cp1252")), 100)


def test_the_embedded_list_does_not_import_chardet():
    code = "import sys, wordgames; wordgames.Lexicon.default(); assert 'chardet' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
