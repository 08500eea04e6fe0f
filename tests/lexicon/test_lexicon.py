import codecs
import pickle
import random
import string
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors
from wordgames.lexicon._embedded import saved_vocabulary

words = st.lists(st.text("abcéж語", min_size=1, max_size=6), max_size=80)


@given(words, st.text("abcéж語d1", max_size=4))
def test_lexicon_answers_as_a_set_does(listed, query):
    lexicon, model = Lexicon(listed), set(listed)
    assert list(lexicon) == sorted(model)
    assert len(lexicon) == len(model)
    assert lexicon.alphabet == "".join(sorted(set("".join(model))))
    for spelling in query, query.upper(), unicodedata.normalize("NFD", query):
        assert (spelling in lexicon) == (query in model)
        assert lexicon.has_prefix(spelling) == any(word.startswith(query) for word in model)
        assert list(lexicon.words(spelling)) == sorted(w for w in model if w.startswith(query))


@given(words, words)
def test_set_operations(left, right):
    assert list(Lexicon(left) | Lexicon(right)) == sorted({*left, *right})
    assert list(Lexicon(left) - [word.upper() for word in right]) == sorted({*left} - {*right})
    assert list(Lexicon(left) & Lexicon(right)) == sorted({*left} & {*right})
    assert (Lexicon(left) == Lexicon(right)) == ({*left} == {*right})
    assert hash(Lexicon(left)) == hash(frozenset(left))


def test_a_large_list_answers_as_a_set_does():
    rng = random.Random(1)
    letters = string.ascii_lowercase + "é"
    listed = ["".join(rng.choices(letters, k=rng.randint(1, 7))) for _ in range(60_000)]
    lexicon, model = Lexicon(listed[:40_000]), set(listed[:40_000])
    assert list(lexicon) == sorted(model)
    assert [w for w in listed if w.upper() in lexicon] == [w for w in listed if w in model]
    assert not any(f"{word[:2]}-{word[3:]}" in lexicon for word in listed[:1000])


@pytest.mark.parametrize("listed", [[], ["a"], ["a" * 255], ["cafe", "café", "straße"]])
def test_small_lexicons_pickle_and_save(listed, tmp_path):
    lexicon = Lexicon(listed)
    lexicon.save(tmp_path / "saved")
    assert list(Lexicon.from_file(tmp_path / "saved")) == listed
    assert list(pickle.loads(pickle.dumps(lexicon))) == listed
    assert eval(repr(lexicon)) == lexicon


@pytest.mark.parametrize(
    ("given_words", "error", "message"),
    [
        (["c\0t"], errors.WordError, r"'c\\x00t' is not a word"),
        (["cat", "it's"], errors.WordError, "it's"),
        ([""], errors.WordError, "empty"),
        (["\u0301a"], errors.WordError, "not a word"),
        (["a", "a" * 100_000], errors.LimitError, "255 letters"),
        ("words.txt", errors.ArgumentTypeError, "from_file"),
        ([b"cat"], errors.ArgumentTypeError, "str"),
        (7, errors.ArgumentTypeError, "iterable"),
    ],
)
def test_what_is_not_a_word_is_refused(given_words, error, message):
    with pytest.raises(error, match=message) as caught:
        Lexicon(given_words)
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize("query", [None, 3, b"cat", "c t", "cat\0", "\ud800", "c" * 100_000])
def test_odd_queries_are_not_found(query):
    assert query not in Lexicon(["cat"])
    assert not Lexicon(["cat"]).has_prefix(query)


def test_an_iterator_outlives_its_lexicon():
    iterator = Lexicon(["cat", "cow"]).words("c")
    assert [next(iterator), next(iterator), next(iterator, None)] == ["cat", "cow", None]


def test_enable_fits_in_a_megabyte(enable):
    assert len(enable) == 172_820
    assert sys.getsizeof(enable) < 1_000_000


def test_the_vocabularies_nest():
    sizes = [Lexicon.default(vocabulary=name) for name in ("basic", "common", "large", "full")]
    assert sizes[0] < sizes[1] < sizes[2] < sizes[3]
    assert Lexicon.default() == sizes[3]
    with pytest.raises(errors.ArgumentError, match="basic, common, large, full"):
        Lexicon.default(vocabulary="huge")


def test_the_embedded_list_holds_only_playable_words():
    lexicon = Lexicon.default()
    assert lexicon.alphabet == string.ascii_lowercase
    assert min(map(len, lexicon)) == 2
    assert all(word in lexicon for word in ["as", "is", "us", "qi", "ghost", "spices"])
    assert not any(word in lexicon for word in ["kb", "lm", "bs", "ks", "fla", "london", "nasa"])


@pytest.mark.slow
def test_the_embedded_list_is_what_its_script_makes(system_list):
    system_list("scowl")
    from scripts import make_wordlist

    for name, made in make_wordlist.vocabularies().items():
        assert made.to_bytes() == saved_vocabulary(name)
        assert make_wordlist.slurs().isdisjoint(made)


def test_the_embedded_weights_put_familiar_words_first():
    words = Lexicon.default()
    assert max(words.words("wh"), key=words.weight) == "which"
    assert words.weight("the") == round(53_097_401_461 / 743.842922321)
    ranked = ["the", "cannot", "cannon", "james", "aardvark", "aalii"]
    assert [words.weight(word) for word in ranked] == sorted(map(words.weight, ranked))[::-1]


@pytest.mark.parametrize("vocabulary", ["basic", "common", "large"])
def test_a_word_has_one_weight_in_every_vocabulary(vocabulary):
    words, full = Lexicon.default(vocabulary=vocabulary), Lexicon.default()
    assert all(words.weight(word) == full.weight(word) > 0 for word in words[::101])


def test_the_embedded_weights_are_saved():
    words = Lexicon.default(vocabulary="basic")
    assert Lexicon.from_bytes(words.to_bytes()).weight("tea") == words.weight("tea") > 0


@pytest.mark.parametrize(
    "words",
    [
        "app apps bot bots tech admin",  # stems that SCOWL files as abbreviations
        "colour colours neighbour realise theatre maths",
        "wifi vlog ok chatbot livestream",
        "cafe fiancee",  # with their accents folded
    ],
)
def test_everyday_words_are_common(words):
    assert Lexicon(words.split()) <= Lexicon.default(vocabulary="common")


def test_the_embedded_list_lacks_few_words_of_debians_british_list(system_list):
    american, british = (
        Lexicon.from_file(system_list(f"{x}-english")) for x in ("american", "british")
    )
    assert len((british - american) - Lexicon.default()) < 20


def test_slurs_are_left_out():
    slurs = codecs.decode("obbat obbatf cvppnava cbbsgre", "rot13").split()
    assert Lexicon.default().isdisjoint(slurs)
