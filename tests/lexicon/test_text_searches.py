"""`complete`, `prefixes` and `segment`, beside naive models, in both layouts of the trie."""

import json
import math
import random
import re
import sys
import unicodedata
from functools import cache

import pytest

from tests.lexicon.test_alphabets import made_up_words, some_letters
from wordgames import Lexicon, errors

TEA = {"the": 9000, "ten": 400, "tea": 300}


def weighed(words, weights, rng):
    """Return a lexicon of the words, and their weights. Without `weights`, it has none."""
    if not weights:
        return Lexicon(words), dict.fromkeys(sorted(words), 0)
    table = {word: rng.choice(weights) for word in sorted(words)}
    return Lexicon(table), table


@pytest.fixture(scope="module", params=[(), (0,), (0, 0.5, 1, 1, 7, 900, 1e12)], ids=len)
def weights(request):
    return request.param


@pytest.fixture(scope="module", params=[5, 63, 64, 300])
def sample(request, weights):
    rng = random.Random(request.param)
    return weighed(made_up_words(request.param, rng), weights, rng)


def test_completions_are_the_heaviest_words(sample):
    lexicon, table = sample
    rng = random.Random(1)
    ranked = sorted(table, key=lambda word: -table[word])
    for prefix in ["", "a", *(some_letters(rng, lexicon, 3) for _ in range(40))]:
        expected = [word for word in ranked if word.startswith(prefix)]
        assert lexicon.complete(prefix.upper()) == expected[:10]
        for limit in 0, 1, 3, None, 10**30:
            assert lexicon.complete(prefix, limit=limit) == expected[:limit]


def test_completion_on_lists_of_every_small_size():
    rng = random.Random(2)
    for size in range(40):
        words = [rng.choice("abc") + "z" * length for length in range(size)]
        lexicon, table = weighed(words, range(5), rng)
        ranked = sorted(table, key=lambda word: -table[word])
        for prefix in "", "a", "b", "c", "cz":
            expected = [word for word in ranked if word.startswith(prefix)]
            assert lexicon.complete(prefix, limit=None) == expected


def test_a_kept_answer_belongs_to_one_prefix_and_to_no_caller():
    words = {"aaaa" + "z" * length: 1 for length in range(100)} | {"aab": 2, "ab": 3, "b": 4}
    lexicon = Lexicon(words)
    for _ in range(2):
        firsts = [lexicon.complete(prefix).pop(0) for prefix in ("", "a", "aa", "aaa")]
        assert firsts == ["b", "ab", "aab", "aaaa"]


def test_prefixes_are_the_words_that_begin_the_text(sample):
    lexicon, table = sample
    rng = random.Random(3)
    for _ in range(40):
        text = rng.choice(lexicon) + some_letters(rng, lexicon, 40)
        expected = [word for word in table if text.startswith(word)]
        assert lexicon.prefixes(text) == expected
        assert lexicon.prefixes(unicodedata.normalize("NFD", text.upper())) == expected


@pytest.mark.parametrize("letter", ["a", "é", "한", "ᾂ"])
def test_prefixes_of_every_length(letter):
    words = [letter * length for length in range(1, 256)]
    bare = unicodedata.normalize("NFD", letter)[0]
    lexicon = Lexicon(words + [word[:-1] + bare for word in words])
    for length in *range(1, 30), 95, 96, 97, 255, 300:
        text = unicodedata.normalize("NFD", letter * length)
        assert lexicon.prefixes(text) == lexicon.prefixes(letter * length) == words[:length]


def naive_costs(table, text):
    """Return the cost of each word, and that of a letter in no word."""
    least = min(filter(None, table.values()), default=1)
    total = sum(table.values()) or len(table)
    costs = {word: math.log(total / (weight or least / 2)) for word, weight in table.items()}
    highest = math.log(2 * total / least)
    if not any(table.values()):
        costs = dict.fromkeys(table, math.log(total))
    most = max([highest / 2, *(costs[letter] for letter in text if letter in table)])
    return costs, max(most + math.log(2), 2 * math.log(1e7 / len(table)))


def assert_split_is_likeliest(lexicon, table, text):
    costs, unknown = naive_costs(table, text)

    @cache
    def least(rest):
        if not rest:
            return 0
        ends = [end for end in range(1, len(rest) + 1) if rest[:end] in costs]
        left_out = (0 if rest[0] == " " else unknown) + least(rest[1:])
        return min([left_out, *(costs[rest[:end]] + least(rest[end:]) for end in ends)])

    pieces = lexicon.segment(text.upper())
    assert "".join(pieces) == text.replace(" ", "")
    cost = sum(costs.get(piece, unknown * len(piece)) for piece in pieces)
    # A run of letters that is a word may be kept whole, though it costs more.
    kept = [run for run in re.split("[ 7,]", text) if run in table and run in pieces]
    assert cost == pytest.approx(least(text)) or any(costs[run] > least(run) for run in kept)
    assert not any(word in piece for piece in pieces if piece not in table for word in table)


def test_a_split_is_the_likeliest(sample):
    lexicon, table = sample
    rng = random.Random(4)
    for _ in range(25):
        parts = [*rng.choices(lexicon, k=3), some_letters(rng, lexicon, 6), rng.choice(" 7,")]
        rng.shuffle(parts)
        assert_split_is_likeliest(lexicon, table, "".join(parts))


def test_what_is_not_a_word_stays_whole():
    words = Lexicon(TEA)
    assert words.segment("thexyztea") == ["the", "xyz", "tea"]
    assert "|".join(words.segment(" The tea,\nx9te zz ten!")) == "the|tea|,|x9te|zz|ten|!"
    assert words.segment("t he") == ["t", "he"]
    assert words.segment("") == words.segment(" \n") == []
    assert Lexicon().segment("ab cd") == Lexicon({"z": 1}).segment("ab cd") == ["ab", "cd"]


def test_weights_choose_between_splits():
    common, rare = {"now": 50, "here": 50}, {"no": 1, "where": 1}
    assert Lexicon(common | rare).segment("nowhere") == ["now", "here"]
    assert Lexicon(common | rare | {"no": 99, "where": 99}).segment("nowhere") == ["no", "where"]
    assert Lexicon([*common, *rare, "nowhere"]).segment("nowhere") == ["nowhere"]
    huge = dict.fromkeys(["no", "where"], sys.float_info.max) | {"now": 1, "here": 5e-324}
    assert Lexicon(huge).segment("nowherehere") == ["no", "where", "here"]


def test_a_rare_word_on_its_own_is_not_cut_to_leave_an_unknown_letter():
    words = Lexicon({"its": 1e30, "zits": 1})
    assert words.segment("zits, 2zits") == ["zits", ",", "2", "zits"]
    assert words.segment("itszits") == ["its", "z", "its"]


def test_a_mark_stays_with_its_letter():
    assert Lexicon(["कम", "है"]).segment("कमीहैकम") == ["कमी", "है", "कम"]


def test_text_is_spelled_as_the_words_are():
    words = Lexicon({"λόγος": 2, "λόγοι": 1, "fin": 1})
    assert words.segment("ΛΌΓΟΣﬁnλόγοι") == ["λόγος", "fin", "λόγοι"]
    assert words.complete(" ΛΌΓ ") == ["λόγος", "λόγοι"]
    assert (words.prefixes("λόγοσκαι"), words.prefixes("ﬁne")) == (["λόγος"], ["fin"])
    assert words.prefixes(" fin") == words.prefixes("") == []


def test_the_longest_words_and_texts():
    longest = "a" * 255
    words = Lexicon({longest: 5, "b": 1})
    assert words.segment(f"b{longest * 3}b") == ["b", longest, longest, longest, "b"]
    assert words.complete(longest) == words.prefixes(longest * 2) == [longest]
    assert words.complete(longest + "a") == []
    with pytest.raises(errors.LimitError, match="the limit of 10,000,000 characters"):
        words.segment("b" * 10_000_001)


def test_a_list_without_weights_does_not_grow():
    words = Lexicon(list(TEA))
    size = sys.getsizeof(words)
    for _ in range(5):
        assert words.complete("t", limit=2) == ["tea", "ten"]
        assert words.near("teh", limit=1) == [("tea", 1)]
        assert words.segment("thetea") == [*words.prefixes("thetea"), "tea"]
    assert sys.getsizeof(words) == size


@pytest.mark.parametrize("search", ["complete", "near", "prefixes", "segment"])
def test_only_text_is_searched(search):
    class Text(str):
        pass

    call = getattr(Lexicon(TEA), search)
    assert call(Text("tea")) == call("tea") != []
    with pytest.raises(errors.ArgumentTypeError, match="must be of type str"):
        call(b"tea")


@pytest.mark.parametrize("search", ["complete", "near"])
@pytest.mark.parametrize("limit", [-1, 1.5, True, "3"])
def test_a_limit_is_a_count(search, limit):
    with pytest.raises(errors.WordGamesError, match="limit must be"):
        getattr(Lexicon(TEA), search)("t", limit=limit)


def test_the_commands(run, tmp_path):
    Lexicon(TEA | {"tent": 0.5}).save(path := tmp_path / "tea.wgl")

    def words(*arguments, typed=""):
        result = run("words", *arguments, "--words", path, typed=typed)
        return json.loads(result.out) if "--json" in arguments else result.out + result.err

    assert words("weight", "The", "tent") == "Word  Weight\nThe    9,000\ntent     0.5\n"
    assert words("weight", "ten", "--json") == [{"word": "ten", "weight": 400}]
    assert "'tee' is not in the lexicon" in words("weight", "ten", "tee")
    assert words("complete", "T", "--limit", 2) == "the\nten\n"
    assert words("complete", "te", "--json") == ["ten", "tea", "tent"]
    assert "--limit must be at least 0" in words("complete", "t", "--limit", -1)
    assert words("near", "teh", "--limit", 1, "--json") == [{"word": "the", "distance": 1}]
    assert words("near", "ten", "--edits", "insert, swap").split()[2::2] == ["ten", "tent"]
    assert "--edits must be one of insert," in words("near", "ten", "--edits", "change")
    assert (words("prefixes", "tented"), words("prefixes", "x", "--json")) == ("ten\ntent\n", [])
    assert words("segment", "thetea\x1bten") == "the tea \\x1b ten\n"
    assert words("segment", "thetea", "--json") == ["the", "tea"]
    assert words("segment", typed="\ufeffthetea\r\n\ntenten") == "the tea\n\nten ten\n"
    assert words("segment", "--json", typed="thetea\nten\n") == [["the", "tea"], ["ten"]]
