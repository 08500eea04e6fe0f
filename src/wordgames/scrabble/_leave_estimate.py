"""Estimate leave values for tiles that have no trained ones, with no self-play.

A tile is worth keeping if it scores well, fits short words, or is common in the long words that
earn the bonus. Two tiles are worth more together if they share more long words than chance would
give, as Q and U do. Two of a kind are worth less.
"""

import math
from collections import Counter, defaultdict
from itertools import chain, combinations, combinations_with_replacement

from wordgames._core.support.limits import MAX_LEAVE_POINTS
from wordgames.lexicon import Lexicon
from wordgames.scrabble._formats.leave_files import PackedLeaves
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

_SAMPLED_WORDS = 1500
_SHORT_LENGTHS, _USUAL_RACK = (2, 3), 7
# A sample counts as if it also had this many tiles from the bag, and each pair this many more
# times. That keeps a small word list from giving wild values.
_PRIOR_TILES, _PRIOR_PAIRS = 100, 10

# Each feature has two weights: one for each point of the average tile, and one for each point of
# the bonus. They were fitted by least squares to the trained values of English, French, Catalan and
# German.
_POINTS = (0.27, 0.08)
_FIT_TO_SHORT_WORDS = (0.35, 0.03)
_SHARE_OF_LONG_WORDS = (0.0, 0.12)
_BLANK = (3.5, 0.37)
_PAIR = (0.13, 0.14)
_TWO_OF_A_KIND = (-0.26, -0.08)


def estimated_leaves(
    rules: Rules, lexicon: Lexicon, start: tuple[Rules, PackedLeaves] | None = None
) -> PackedLeaves:
    """Return additive values for single tiles and for pairs.

    *start* is other rules for the same language, and their trained values in the tile codes of
    *rules*. The result is then those values, moved by as much as the two rules' estimates differ.
    """
    encode, values = codec_of(rules.tiles).encode, defaultdict[bytes, float](float)
    if start is not None:
        trained_rules, trained = start
        values.update(trained.items())
        for group, value in _estimate(trained_rules, lexicon).items():
            values[encode(group)] -= value
    for group, value in _estimate(rules, lexicon).items():
        values[encode(group)] += value
    limited = {
        group: round(max(-MAX_LEAVE_POINTS, min(value, MAX_LEAVE_POINTS)), 2)
        for group, value in values.items()
    }
    return PackedLeaves.of(limited, is_additive=True)


def _estimate(rules: Rules, lexicon: Lexicon) -> dict[tuple[str, ...], float]:
    """Return the value of each tile, and what each pair is worth beyond its two tiles."""
    codec = codec_of(rules.tiles)
    letters = Counter({tile: n for tile, n in codec.counts.items() if n and tile != BLANK})
    mean_points = codec.total_points(letters.elements()) / max(letters.total(), 1)

    def weight(feature: tuple[float, float]) -> float:
        return feature[0] * mean_points + feature[1] * rules.bonus

    length = min(rules.rack_size, _USUAL_RACK)
    long_words = _sample(lexicon, rules, length, length + 1)
    in_long = _shares(long_words, letters)
    in_short = _shares(_sample(lexicon, rules, *_SHORT_LENGTHS), letters)
    singles = {
        tile: weight(_POINTS) * codec.points[tile] / (mean_points or 1)
        + weight(_FIT_TO_SHORT_WORDS) * math.log(in_short[tile] * letters.total() / count)
        + weight(_SHARE_OF_LONG_WORDS) * math.log(in_long[tile])
        for tile, count in letters.items()
    }
    # Keeping a tile means not drawing one, so the average tile of the bag is worth 0.
    average = sum(singles[tile] for tile in letters.elements()) / max(letters.total(), 1)
    average += weight(_BLANK) * codec.counts[BLANK] / codec.size
    values: dict[tuple[str, ...], float] = {(x,): value - average for x, value in singles.items()}
    if codec.counts[BLANK]:
        values[(BLANK,)] = weight(_BLANK)
    if codec.counts[BLANK] > 1:
        values[BLANK, BLANK] = -weight(_BLANK) / 2

    pairs = Counter(pair for word in long_words for pair in combinations(word, 2))
    pair_count = pairs.total()
    for one, other in combinations_with_replacement(sorted(letters), 2):
        expected = pair_count * in_long[one] * in_long[other] * (1 if one == other else 2)
        ratio = (pairs[one, other] + _PRIOR_PAIRS) / (expected + _PRIOR_PAIRS)
        if one != other:
            values[one, other] = weight(_PAIR) * math.log(ratio)
        elif letters[one] > 1:
            values[one, one] = weight(_PAIR) * math.log(ratio) + weight(_TWO_OF_A_KIND)
    return values


def _sample(lexicon: Lexicon, rules: Rules, shortest: int, longest: int) -> list[list[str]]:
    """Return the sorted tiles of an evenly spread sample of the words with these lengths."""
    words = list(lexicon.words(min_length=shortest, max_length=longest))
    spelled = map(codec_of(rules.tiles).tiles_for, words[:: len(words) // _SAMPLED_WORDS + 1])
    return [sorted(tiles) for tiles in spelled if tiles]


def _shares(words: list[list[str]], bag: Counter[str]) -> dict[str, float]:
    """Return each tile's share of the tiles in some words."""
    counts = Counter(chain.from_iterable(words))
    total, prior = counts.total() + _PRIOR_TILES, _PRIOR_TILES / max(bag.total(), 1)
    return {tile: (counts[tile] + prior * copies) / total for tile, copies in bag.items()}
