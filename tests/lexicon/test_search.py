import fnmatch
import struct
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors, testing


@given(testing.word_lists(alphabet="abé"), st.text("abéx?", max_size=5))
def test_anagrams_match_counting(words, rack):
    fitting = [w for w in sorted(words) if (Counter(w) - Counter(rack)).total() <= rack.count("?")]
    assert Lexicon(words).anagrams(rack.upper(), partial=True) == fitting
    assert Lexicon(words).anagrams(rack) == [word for word in fitting if len(word) == len(rack)]


@given(testing.word_lists(alphabet="abé"), st.text("abéx?**", max_size=6))
def test_patterns_match_fnmatch(words, pattern):
    assert Lexicon(words).match(pattern.upper()) == fnmatch.filter(sorted(words), pattern)


def test_long_patterns_are_not_exponential():
    lexicon = Lexicon(["a" * 255, "a" * 200 + "b"])
    assert lexicon.match("*a" * 150 + "*b") == ["a" * 200 + "b"]
    assert lexicon.match("*" * 100_000 + "?" * 255) == ["a" * 255]
    assert lexicon.match("?" * 256) == lexicon.anagrams("?" * 100_000) == []


LAST, ACCEPTS = 1 << 22, 1 << 23


def kwg(*nodes):
    return b"".join(
        struct.pack("<I", tile << 24 | rest) for tile, rest in [(0, LAST | 2), (0, LAST), *nodes]
    )


def test_a_kwg_is_read_in_its_tile_sets_order(write):
    path = write(kwg((1, 4), (3, LAST | 4), (2, LAST | ACCEPTS)), "no-suffix")
    assert list(Lexicon.from_file(path)) == ["ab", "cb"]
    assert list(Lexicon.from_file(path, alphabet=["O", "Ñ", "CH"])) == ["chñ", "oñ"]


def test_enable_as_a_kwg(reference, enable):
    words = Lexicon.from_file(reference("engine/enable.kwg"))
    assert list(words) == [word for word in enable if len(word) <= 15]


DOUBLINGS = [node for i in range(60) for node in [(1, 4 + 2 * i), (2, LAST | 4 + 2 * i)]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (kwg((1, LAST | 9)), "past the end"),
        (kwg((1, LAST | ACCEPTS | 2)), "cycle"),
        (kwg((1, ACCEPTS)), "never ends"),
        (kwg((2, ACCEPTS), (1, ACCEPTS | LAST)), "out of order"),
        (kwg((1, LAST)), "leads to no word"),
        (kwg((30, LAST | ACCEPTS)), "which tiles it uses"),
        (kwg((1, LAST | ACCEPTS))[:-1], "size"),
        (kwg(*[(1, LAST | 3 + i) for i in range(300)], (1, LAST | ACCEPTS)), "255 letters"),
        (kwg(*DOUBLINGS, (1, LAST | ACCEPTS)), "limit of 512 MiB"),
    ],
    ids=range(9),
)
def test_a_bad_kwg_names_the_cause(data, message, write):
    with pytest.raises(errors.WordGamesError, match=message):
        Lexicon.from_file(write(data, "bad.kwg"))
