from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import errors
from wordgames.scrabble import STANDARD, Rules, TileSet

FEW = st.integers(0, 3)


@given(st.tuples(st.integers(1, 3), FEW, FEW), FEW, FEW, st.text("ABC", min_size=1, max_size=5))
def test_ways_counts_the_draws_that_spell_a_word(counts, blanks, allowed, word):
    tiles = TileSet({x: (n, 1) for x, n in zip("ABC", counts, strict=True)}, blanks=blanks)
    bag = "".join(letter * tiles.count(letter) for letter in "ABC?")
    draws = [Counter(draw) for draw in combinations(bag, len(word))]
    spelling = [x for x in draws if x["?"] <= allowed and (x - Counter(word)).keys() <= {"?"}]
    assert tiles.ways(word, blanks=allowed) == len(spelling)


def test_ways_with_real_tiles():
    assert STANDARD.tiles.ways("retains", blanks=0) == 6 * 12 * 6 * 9 * 9 * 6 * 4
    assert STANDARD.tiles.ways("retains") == STANDARD.tiles.ways("NASTIER", blanks=9)
    assert (STANDARD.tiles.ways("zzz"), STANDARD.tiles.ways("zzzz"), STANDARD.tiles.ways("é")) == (
        1,
        0,
        0,
    )
    spanish = Rules.named("spanish").tiles
    assert spanish.ways("ochó", blanks=0) == spanish.ways("O[CH]O", blanks=0) == 36
    with pytest.raises(errors.WordError):
        STANDARD.tiles.ways("ab?")


def test_text_is_split_into_tiles():
    spanish = Rules.named("spanish").tiles
    assert spanish.split("?ñ[ch]CH") == ["?", "Ñ", "CH", "C", "H"]
    with pytest.raises(errors.NotationError, match="has no 'W'"):
        spanish.split("AW")
