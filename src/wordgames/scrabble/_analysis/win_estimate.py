"""Estimate the win model's regression for tiles that have no trained one, with no self-play.

The lead is taken to be a random walk, with a step for each turn that is left. The size of a step
comes from the tiles' points, the premiums and the bonus.
"""

import math
from statistics import fmean

from wordgames._core.scrabble import FIRST_BAG_ROW
from wordgames._core.support.limits import MAX_RACK
from wordgames.scrabble._pieces.rules import Rules, premiums_of
from wordgames.scrabble._pieces.tiles import codec_of

# The regression's features count points in units of this many.
_POINTS_PER_UNIT = 100
# The normal distribution function of z is close to logistic(1.7 * z).
_LOGITS_PER_DEVIATION = 1.7

# The constants below are set so that the weights come near the trained ones of `STANDARD` and
# `TWELVE`. A turn plays this share of a rack.
_SHARE_PLAYED = 0.6
# A turn's points have a standard deviation of this many tiles' points, on a board with no premiums.
_DEVIATION_IN_TILES = 2.2
# These shares of the bonus add to that deviation, and to the worth of being the next to move.
_BONUS_DEVIATION, _BONUS_TEMPO = 0.4, 0.2


def estimated_weights(rules: Rules) -> tuple[tuple[float, ...], ...]:
    """Return a row of weights for each stage. win_model.py lists the stages and the features."""
    codec, rack = codec_of(rules.tiles), rules.rack_size
    tile_points = codec.total_points(codec.counts.elements()) / max(codec.size, 1)
    premium = fmean(square.letter * square.word for row in premiums_of(rules) for square in row)
    deviation = math.hypot(
        _DEVIATION_IN_TILES * tile_points * premium**3, _BONUS_DEVIATION * rules.bonus
    )
    tempo = _SHARE_PLAYED * rack * tile_points * premium + _BONUS_TEMPO * rules.bonus

    def lead_weight(tiles_to_play: float) -> float:
        turns = max(tiles_to_play / (_SHARE_PLAYED * rack), 1)
        return _POINTS_PER_UNIT * _LOGITS_PER_DEVIATION / (max(deviation, 1) * math.sqrt(turns))

    rows = []
    # With an empty bag, the tiles that are kept may be left over at the end, and so count against.
    for kept in range(FIRST_BAG_ROW):
        weight = lead_weight(kept + rack / 2)
        rows.append((0.0, weight, 0.0, weight, 0.0, 0.0, -weight / 2))
    # Otherwise the opponent moves next, and holds more of the unseen tiles than the player draws.
    for in_bag in range(1 - MAX_RACK, max(codec.size - 2 * rack, 0) + 1):
        weight = lead_weight(in_bag + 2 * rack)
        rows.append(
            (-weight * tempo / _POINTS_PER_UNIT, weight, 0.0, weight, -weight / 2, 0.0, 0.0)
        )
    return tuple(rows)
