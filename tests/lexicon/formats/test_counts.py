"""Counts beside the words of a file are weights, and other numbers are not."""

import json
import random
import string

import pytest

from wordgames import Lexicon, errors

COUNTS = {"the": 9000, "ten": 400, "tea": 30}


def weights_of(lexicon):
    return {word: lexicon.weight(word) for word in lexicon}


def made_up_words(count, rng, letters=string.ascii_lowercase):
    """Return different words, none of which can be a heading or a value such as "nan"."""
    words = dict.fromkeys("".join(rng.choices(letters, k=9)) for _ in range(count))
    return list(words)


@pytest.mark.parametrize(
    "text",
    [
        "the 9000\nten 400\ntea 30\n",
        "9000 the\n400 ten\n30 tea",
        "   9000 the\n    400 ten\n     30 tea\n",
        "THE\t9000\r\nTEN\t400\r\nTEA\t30\r\n",
        "9000\tthe\n\n400\tten\n30\ttea\n",
        "the,9000\nten,400\ntea,30\n",
        "the: 9000\nten: 400\ntea: 30\n",
        "the 9000 det\nten 400 num\ntea 30 n\n",
        "the 9000 # the article\nten 400\ntea 30\n",
        "the 8000\nThe 990\nTHE 10\nten 400\ntea 30\n",
        "the 9000\nnew york 500\ndon't 450\nten 400\n2020 90\ntea 30\n",
        'the\t9000\n,\t800\n"\t700\nten\t400\ntea\t30\n',
        "the 9,000\nten 400\ntea 30\n",
        "the 9 000\nten 400\ntea 30\n",
        "the\t9\u202f000\nten\t400\ntea\t30\n",
        "the;9.000\nten;400\ntea;30\n",
        "the;9'000\nten;400\ntea;30\n",
        'the,"9,000"\nten,400\ntea,30\n',
        "the,9,000\nten,400\ntea,30\n",
        "the 9e3\nten 400.0\ntea 30\n",
        "the ۹۰۰۰\nten ۴۰۰\ntea ۳۰\n",
        "word count\nthe 9000\nten 400\ntea 30\n",
        "Top 100\n\nthe 9000\nten 400\ntea 30\n",
        "count,word\n9000,the\n400,ten\n30,tea\n",
        "Details,Values\nword,count\nthe,9000\nten,400\ntea,30\nTotal,9430\n",
        "Wort;Anzahl\nthe;9000\nten;400\ntea;30\n",
        ",word,count\n0,the,9000\n1,ten,400\n2,tea,30\n",
        "frequency rank,word,frequency\n1,the,9000\n2,ten,400\n3,tea,30\n",
        "| word | count |\n|---|---|\n| the | 9000 |\n| ten | 400 |\n| tea | 30 |\n",
        "1 the 9000\n2 ten 400\n3 tea 30\n",
        "1. the 9000\n2. ten 400\n3. tea 30\n",
        '{"the": 9000, "ten": 400, "tea": 30}',
        '{"the": "9,000", "ten": "400", "tea": "30"}',
        '{"words": {"the": 9000, "ten": 400, "tea": 30}}',
        '[["the", 9000], ["ten", 400], ["tea", 30]]',
        "\n".join(json.dumps({"word": word, "count": n}) for word, n in COUNTS.items()),
    ],
)
def test_counts_as_people_save_them(text, write):
    assert weights_of(Lexicon.from_file(write(text))) == COUNTS


@pytest.mark.parametrize(
    ("text", "the", "ten"),
    [
        ("the 0.5\nten 2.5e-5\n", 0.5, 2.5e-5),
        ("the 1.234\nten 0.5\n", 1.234, 0.5),
        ("the;1,234\nten;0,5\n", 1.234, 0.5),
        ("the\t1.234.567\nten\t4.000\n", 1234567, 4000),
        ("the 12,34,567\nten 1,400.5\n", 1234567, 1400.5),
        ("the 50%\nten 7.5%\n", 50, 7.5),
        ("the 0\nten 0\n", 0, 0),
        ('{"the": 1.234, "ten": 5}', 1.234, 5),
    ],
)
def test_a_number_is_read_as_its_column_shows(text, the, ten, write):
    assert weights_of(Lexicon.from_file(write(text))) == {"the": the, "ten": ten}


def test_a_mark_that_could_be_read_in_two_ways_gets_a_notice(write):
    lexicon = Lexicon.from_file(write("the 9,000\nten 400\n"))
    assert lexicon.notices == ("the weight 9,000 is read as 9000",)


@pytest.mark.parametrize(
    "text",
    [
        "rank,word\n1,the\n2,ten\n3,tea\n",
        "word rank\nthe 10\nten 700\ntea 41\n",
        "word,length\nthe,3\nten,3\ntea,3\n",
        ",word\n0,the\n1,ten\n2,tea\n",
        "1. the\n2. ten\n3. tea\n",
        '{"the": true, "ten": true, "tea": true}',
    ],
)
def test_numbers_that_are_plainly_not_counts_are_ignored(text, write):
    lexicon = Lexicon.from_file(write(text))
    assert weights_of(lexicon) == dict.fromkeys(COUNTS, 0)
    assert "weights" not in " ".join(lexicon.notices)


@pytest.mark.parametrize(
    ("text", "column", "the"),
    [
        ("1 the\n2 ten\n3 tea\n", 1, 1),
        ("tea,3\nten,1\nthe,2\n", 2, 2),
        ("the 3\nhorse 5\nox 2\n", 2, 3),
        ("the 50 7\nten 30 9\n", 3, 7),
        ("a,word,b\n70,the,5\n20,ten,9\n", "B", 5),
        ('{"tea": 0, "ten": 1, "the": 2}', 2, 2),
    ],
)
def test_numbers_in_doubt_are_read_only_if_their_column_is_named(text, column, the, write):
    lexicon = Lexicon.from_file(write(text))
    assert set(weights_of(lexicon).values()) == {0}
    assert "no weights were read; --weights (weights=)" in lexicon.notices[-1]
    assert Lexicon.from_file(write(text), weights=column).weight("the") == the


@pytest.mark.parametrize("order", ["by rank", "reversed", "sorted by word", "with gaps"])
def test_the_ranks_of_a_long_list_are_told_from_its_counts(order, write):
    rows = list(enumerate(made_up_words(1500, random.Random(1)), 1))
    rows = {
        "by rank": rows,
        "reversed": rows[::-1],
        "sorted by word": sorted(rows, key=lambda row: row[1]),
        "with gaps": rows[::3],
    }[order]
    ranks = Lexicon.from_file(write("".join(f"{word} {rank}\n" for rank, word in rows)))
    assert set(weights_of(ranks).values()) == {0}
    both = "".join(f"{rank}\t{word}\t{9000 // rank}\n" for rank, word in rows)
    assert weights_of(Lexicon.from_file(write(both))) == {word: 9000 // n for n, word in rows}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat 5\ndog -3\nemu 4", "line 2: the weight of 'dog' is '-3', which is negative"),
        ("cat inf\ndog 5\nemu 4", "line 1: the weight of 'cat' is 'inf', which is not a finite"),
        ("NaN\tcat\n5\tdog\n4\temu", "line 1: the weight of 'cat' is 'NaN'"),
        ("cat 5\n\n# note\ndog 1e999\nemu 4", "line 4: the weight of 'dog' is '1e999'"),
        ("cat 23135\ndog 4\nemu", "line 3: the weight of 'emu' is missing"),
        ("cat,\ndog,3\nemu,4", "line 1: the weight of 'cat' is missing"),
        ("cat,n/a\ndog,3\nemu,4", "line 1: the weight of 'cat' is 'n/a'"),
        ("cat\t#DIV/0!\ndog\t3\nemu\t4", "line 1: the weight of 'cat' is '#DIV/0!'"),
        ("Pets\nword,count\ncat,5\ndog,many\nemu,4", "line 4: the weight of 'dog' is 'many'"),
        ('{"cat": 5,\n"dog": -4, "emu": 4}', "line 2: the weight of 'dog' is '-4'"),
        ('{"cat": 5,\n"dog": 4,\n"emu": null}', "line 3: the weight of 'emu' is missing"),
        ('{"cat": Infinity, "dog": 5, "emu": 4}', "line 1: the weight of 'cat' is 'inf'"),
    ],
)
def test_a_bad_weight_is_an_error_that_names_its_line(text, message, write):
    with pytest.raises(errors.FormatError, match=message):
        Lexicon.from_file(write(text))
    words = Lexicon.from_file(write(text), weights=False)
    assert weights_of(words) == {"cat": 0, "dog": 0, "emu": 0}


def test_a_line_is_counted_across_the_blocks_of_a_long_file(write):
    with pytest.raises(errors.FormatError, match="line 100002: the weight of 'dog' is '-1'"):
        Lexicon.from_file(write("word,count\n" + "caterpillars,5000000\n" * 100_000 + "dog,-1\n"))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"weights": 1}, errors.FormatError, "holds the words"),
        ({"weights": 3}, errors.FormatError, "no column 3"),
        ({"weights": "hits"}, errors.FormatError, "no column of weights named 'hits'"),
        ({"weights": 0}, errors.ArgumentError, "weights must be from 1"),
        ({"weights": True}, errors.ArgumentTypeError, "weights must be a whole number"),
        ({"weights": 2, "layout": "words"}, errors.ArgumentError, "no column of weights"),
    ],
)
def test_a_column_that_cannot_hold_the_weights(options, error, message, write):
    with pytest.raises(error, match=message):
        Lexicon.from_file(write("word,count\nthe,50\nten,7\n"), **options)


@pytest.mark.parametrize("seed", range(40))
def test_a_written_list_reads_back(seed, write):
    """Lines that are read in bulk and lines that are read one by one are mixed at random."""
    rng = random.Random(seed)
    letters = rng.choice(["abcdef", "aéßжσ", "কখগ", "".join(map(chr, range(0x4E00, 0x4F00)))])
    words = made_up_words(rng.randint(20, 60), rng, letters)
    if is_phrases := seed % 2:
        words = [x[:4] + rng.choice(["", "", " ", "'", "-", "3"]) + x[4:] for x in words]
    counts = {word: int(10 ** rng.uniform(0, 8)) for word in words}
    gap, step = rng.choice([" ", "   ", "\t", ",", ", ", ";"]), rng.choice([1, -1])
    group = rng.choice(["", "'" if gap.startswith(",") else ","])
    rows = [
        [rng.choice([word, word.replace("a", "A")]), f"{count:,}".replace(",", group)]
        for word, count in counts.items()
    ]
    rows = rng.choice([[], [["word", "count"]]]) + rows
    path = write("".join(gap.join(row[::step]) + "\n" for row in rows))
    read = Lexicon.from_file(path, letters_only=not is_phrases)
    assert weights_of(read) == weights_of(Lexicon(counts, letters_only=False))


def test_a_counted_list_keeps_its_names(write):
    words = made_up_words(1200, random.Random(2))
    text = "".join(f"{word if n % 9 else word.title()} 7\n" for n, word in enumerate(words))
    assert len(Lexicon.from_file(write(text))) == 1200
    assert len(Lexicon.from_file(write(text), capitalized="skip")) == 1066


def test_the_options_of_the_commands(run, write, tmp_path):
    path, saved = write("1 new york\n2 mp3\n3 the\n"), tmp_path / "saved.wgl"
    assert "--weights" in run("words", "compile", path, saved, "--no-letters-only").err
    run("words", "compile", path, saved, "--no-letters-only", "--weights", "1")
    assert weights_of(Lexicon.from_file(saved)) == {"new york": 1, "mp3": 2, "the": 3}
    path = write("cat 5\ndog -3\n")
    assert "line 2" in run("words", "check", "dog", "--words", path).err
    assert run("words", "check", "dog", "--words", path, "--weights", "none").out == "dog: valid\n"


@pytest.mark.parametrize("mark", [",", ".", " ", "'"])
def test_a_total_with_a_separator_of_thousands_is_no_word(mark, write):
    text = f"word\tcount\ncat\t1{mark}200\ndog\t300\nemu\t40\ntotal\t1{mark}540\n"
    assert weights_of(Lexicon.from_file(write(text))) == {"cat": 1200, "dog": 300, "emu": 40}


def test_json_keys_of_one_character_are_words(write):
    text = '{"猫": {"count": 50}, "狗": {"count": 3}}'
    assert weights_of(Lexicon.from_file(write(text))) == {"猫": 50, "狗": 3}
