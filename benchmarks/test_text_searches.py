"""Completion, correction and splitting, on the 82,000 counted words that come with symspellpy."""

import random
import re
from functools import partial
from importlib.resources import files
from itertools import groupby
from operator import attrgetter
from pydoc_data.topics import topics

import marisa_trie
import pytest
from symspellpy import SymSpell, Verbosity

from benchmarks.race import race
from benchmarks.test_near import misspelt_words, symspell_index
from wordgames import Lexicon

QUERIES = 1000


@pytest.fixture(scope="module")
def counts():
    text = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    return {word: int(count) for word, count in map(str.split, text.splitlines()) if word.isalpha()}


@pytest.fixture(scope="module")
def counted(counts):
    return Lexicon(counts)


@pytest.fixture(scope="module")
def corrections(counts):
    """The misspellings in codespell's list that have one correction, which is a counted word."""
    text = (files("codespell_lib") / "data" / "dictionary.txt").read_text("utf-8")
    pairs = (line.split("->") for line in text.splitlines())
    return {a: b for a, b in pairs if b in counts and a not in counts and re.fullmatch("[a-z]+", a)}


@pytest.fixture(scope="module")
def sentences():
    """Sentences of Python's own help, as lists of words. Some of the words are not listed."""
    texts = re.split(r"[.!?]\s", " ".join(topics.values()).lower())
    found = sorted({tuple(re.findall("[a-z]+", text)) for text in texts})
    return random.Random(1).sample([words for words in found if 5 <= len(words) <= 25], 500)


def each(search, queries):
    return lambda: [search(query) for query in queries]


@pytest.mark.parametrize("limit", [10, 11])
def test_complete(benchmark, counts, counted, tmp_path, limit):
    """A lexicon keeps ten completions of a short prefix, so a limit of 11 times the search itself.

    keyvi is 20 times as fast with weights of 16 bits, so it gets ranks within a first letter.
    """
    pytest.importorskip("keyvi")
    from keyvi.compiler import CompletionDictionaryCompiler
    from keyvi.completion import PrefixCompletion
    from keyvi.dictionary import Dictionary

    compiler = CompletionDictionaryCompiler()
    ranked = sorted(counted, key=lambda word: (word[0], -counts[word]))
    for _, words in groupby(ranked, key=lambda word: word[0]):
        for rank, word in enumerate(reversed(list(words)), 1):
            compiler.add(word, rank)
    compiler.compile()
    compiler.write_to_file(path := str(tmp_path / "words.kv"))
    completer, weight = PrefixCompletion(Dictionary(path)), attrgetter("weight")

    def peer(prefix):
        # Its matches are out of order, and may be more than were asked for.
        matches = sorted(completer.complete(prefix, limit), key=weight, reverse=True)
        return [match.matched_string for match in matches[:limit]]

    rng = random.Random(1)
    prefixes = [word[: rng.randint(1, 3)] for word in rng.choices(counted, k=QUERIES)]
    benchmark.group = f"the {limit} heaviest completions of {QUERIES} prefixes, beside keyvi"
    ours, theirs = each(partial(counted.complete, limit=limit), prefixes), each(peer, prefixes)
    assert race(benchmark, ours, theirs, rounds=41) == theirs()


def test_complete_on_four_million_words(benchmark, request, counts, counted):
    """The long list is 50 copies of the short one, each with its letters permuted.

    The answer for a limit of 10 would be kept, so this asks for 11 to time the search itself.
    """
    if not request.config.getoption("huge"):
        pytest.skip("it takes a gigabyte; pass --huge")
    letters, rng, many = counted.alphabet, random.Random(1), {}
    for _ in range(50):
        table = str.maketrans(letters, "".join(rng.sample(letters, len(letters))))
        many |= {word.translate(table): count for word, count in counts.items()}
    huge, prefixes = Lexicon(many), ["a"] * QUERIES
    benchmark.group = f"{QUERIES} completions of A, on {len(huge):,} words beside {len(counted):,}"
    ours, short = (each(partial(words.complete, limit=11), prefixes) for words in (huge, counted))
    expected = sorted(huge.words("a"), key=many.get, reverse=True)[:11]
    assert race(benchmark, ours, short, rounds=41)[0] == expected


@pytest.fixture(scope="module")
def corrector(counts):
    return symspell_index(counts, distance=2)


@pytest.mark.parametrize("kind", ["real", "random"])
def test_best_correction(benchmark, counts, counted, corrections, corrector, kind):
    if kind == "real":
        queries = random.Random(1).sample(sorted(corrections), QUERIES)
    else:
        queries = misspelt_words(counted, QUERIES)

    def ours():
        return [counted.near(query, limit=1) for query in queries]

    def peer():
        return [corrector.lookup(query, Verbosity.TOP) for query in queries]

    benchmark.group = f"the best correction of {QUERIES} {kind} misspellings, beside symspellpy"
    for found, items in zip(race(benchmark, ours, peer, rounds=41), peer(), strict=True):
        expected = [(item.count, item.distance) for item in items]
        assert [(counts[word], edits) for word, edits in found] == expected


@pytest.mark.parametrize("name", ["counted", "without weights", "embedded"])
def test_first_suggestion(benchmark, counted, corrections, name):
    words = {"counted": counted, "embedded": Lexicon.default()}.get(name) or Lexicon(list(counted))
    benchmark.group = f"the first suggestion for {len(corrections):,} real misspellings"
    found = benchmark.pedantic(each(lambda typed: words.near(typed, limit=1), corrections))
    firsts = (pairs[0][0] if pairs else None for pairs in found)
    right = sum(map(lambda first, meant: first == meant, firsts, corrections.values()))
    benchmark.extra_info["share_right"] = round(right / len(corrections), 3)
    assert right > len(corrections) / 2


def test_prefixes(benchmark, counted, sentences):
    texts = ["".join(words[start:]) for words in sentences for start in range(2)]
    benchmark.group = f"the words that begin {len(texts)} texts, beside marisa-trie"
    ours, peer = each(counted.prefixes, texts), each(marisa_trie.Trie(counted).prefixes, texts)
    assert race(benchmark, ours, peer, rounds=101) == peer()


def share_found(sentences, splits):
    """Return the share of the sentences' words that the splits have, at the same places."""

    def placed(words):
        return {(len("".join(words[:index])), word) for index, word in enumerate(words)}

    found = sum(len(placed(a) & placed(b)) for a, b in zip(sentences, splits, strict=True))
    return round(found / sum(map(len, sentences)), 3)


def test_segment(benchmark, counts, counted, sentences):
    index = SymSpell(max_dictionary_edit_distance=0)
    for word, count in counts.items():
        index.create_dictionary_entry(word, count)
    texts = ["".join(words) for words in sentences]
    peer = each(lambda text: index.word_segmentation(text).corrected_string.split(), texts)
    benchmark.group = f"split {len(texts)} sentences, beside symspellpy"
    ours = share_found(sentences, race(benchmark, each(counted.segment, texts), peer, rounds=7))
    theirs = share_found(sentences, peer())
    benchmark.extra_info.update(share_right=ours, peer_share_right=theirs)
    assert ours >= theirs


@pytest.mark.parametrize("length", [10**5, 10**6, 10**7])
def test_segment_is_linear(benchmark, counted, sentences, length):
    prose = "".join(word for words in sentences for word in words)
    text = (prose * (length // len(prose) + 1))[:length]
    benchmark.group = "split ever longer texts"
    assert "".join(benchmark.pedantic(counted.segment, [text], rounds=3)) == text
