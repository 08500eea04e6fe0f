# A forecast says what a board offers to a player whose rack is not known: how many plays of each
# score they can expect to have. It is an estimate from letter statistics, and looks no word up.
# The win model reads it. forecast.pyx explains how it is made.
from libc.stdint cimport uint16_t, uint64_t

from wordgames._core.movegen.grid cimport BoardState, CoreRules
from wordgames._core.movegen.letter_statistics cimport PLACES
from wordgames._core.support.limits cimport MAX_RACK, MAX_SIDE


cpdef enum:
    # Plays are counted in five classes. A short play is classed by the tile that it puts on its
    # best premium: 0 if that has few points, 1 if it has some, and 2 if it has many.
    TILE_CLASSES = 3
    # A long play has LONG_PLAY_TILES new tiles or more, or uses the whole rack.
    LONG_ALONE = 3  # Its word has only new tiles.
    LONG_THROUGH = 4  # Its word has tiles that were on the board.
    PLAY_CLASSES = 5
    LONG_PLAY_TILES = 7

    # Each class has a count for each of this many steps of score. See `score_step`.
    SCORE_STEPS = 10
    COUNTS = PLAY_CLASSES * SCORE_STEPS

cdef enum:
    FORECAST_SLOTS = 512  # The cache holds this many lines.


# A hook is an empty square on which only some letters make a valid cross-word.
cdef struct Hook:
    uint64_t letters  # These are the letters that fit.
    float tiles_held  # The player can expect to hold this many tiles that fit.
    float long_plays  # For each such tile, they can expect this many long plays through the hook.
    float best_points  # The best play of a few tiles through the hook typically scores this.
    float multiplier  # In such a play, the points of the tile on the hook count up to this often.


cdef struct LineForecast:
    uint64_t key  # This hashes the line, the rules and the pool that the forecast is for.
    # Item `class * SCORE_STEPS + step` is the expected number of plays that reach the step.
    float plays[COUNTS]
    float roots[COUNTS]  # These are the square roots of `plays`.
    int hook_count
    Hook hooks[MAX_SIDE]


cdef struct Forecast:
    # These are the sums over the lines. The plays of one line tend to need the same tiles, so the
    # sum of the roots tells a board with many good places from a board with one.
    float plays[COUNTS]
    float roots[COUNTS]
    int hook_count
    Hook hooks[2 * MAX_SIDE * MAX_SIDE]


# How well the tiles of a pool suit an empty square. A letter's *fit* is the number of tiles that
# can stand for it, times its share of the letters in a place of a word, times its pair ratios with
# the tiles beside the square.
cdef struct SquareFit:
    float by_class[PLACES][TILE_CLASSES]  # This adds up the fit of the letters that are allowed.
    float total[PLACES]  # This adds up `by_class`.
    float class_points[TILE_CLASSES]  # These are the mean points of a tile, weighted by fit.
    float mean_points  # This is the same mean for all the classes together.
    float tiles  # This many tiles of the pool are allowed on the square.


# The pool is the tiles from which the unknown rack is drawn.
cdef struct Pool:
    uint64_t key  # This hashes the tiles and the rules.
    int rack_size  # The rack has this many tiles. It is full, unless the pool is too small.
    float tiles[64]  # The pool has this many tiles of each letter.
    float blank_tiles  # Its blanks count as this many more tiles of every letter.
    int classes[64]  # Each letter is in this class by its points.
    # This is the chance that the rack holds some particular tiles, indexed by how many they are.
    float chance_to_hold[MAX_RACK + 1]
    float typical_points  # Scores are in this unit, so that every tile set has the same scale.
    SquareFit open_square  # This is the fit of a square that has no tile beside it.


# A play changes few lines, so the boards after the candidates of one turn share most forecasts.
cdef struct ForecastCache:
    Pool pool
    LineForecast lines[FORECAST_SLOTS]  # A new key overwrites whatever is in its slot.
    Forecast board  # This holds the latest result.


cdef const Forecast* forecast_board(
    ForecastCache* cache, const BoardState* board, const CoreRules* rules, const uint16_t* unseen
) noexcept nogil
