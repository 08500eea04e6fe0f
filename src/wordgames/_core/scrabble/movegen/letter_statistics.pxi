"""How often each letter starts, continues or ends a word, and which letters are often neighbours.
The searches do not need these. `forecast` uses them to estimate how many words fit a span.

A letter's place in a word is FIRST, MIDDLE or LAST.
"""


# The statistics come from at most SAMPLED_WORDS words of each length up to LONGEST_SAMPLED.
cdef enum:
    LONGEST_SAMPLED = 8
    SAMPLED_WORDS = 4000
    NO_LETTER = 63  # This stands for an empty square, whose ratio with any letter is 1.


cdef struct LetterStatistics:
    # This is the share of the letters in a place that are this letter. It is indexed by letter.
    float shares[64][PLACES]
    # The first letter is followed by the second this many times as often as it would be by chance.
    float pair_ratios[64][64]
    float reversed_ratios[64][64]  # These are the same, with the second letter as the first index.


cdef inline void count_letters(
    LetterStatistics* statistics, const uint8_t* word, int length, float weight
) noexcept nogil:
    """Add a word of two letters or more to the counts. Call `finish_counting` after the last."""
    cdef int i
    statistics.shares[word[0]][FIRST] += weight
    for i in range(1, length):
        statistics.shares[word[i]][LAST if i == length - 1 else MIDDLE] += weight
        statistics.pair_ratios[word[i - 1]][word[i]] += weight


cdef inline void finish_counting(LetterStatistics* statistics, int letter_count) noexcept nogil:
    """Turn the counts of letters into shares, and the counts of pairs into ratios."""
    # This is added to counts before they are divided, so that a rare pair has a ratio near 1.
    cdef double smoothing = 0.001
    cdef double totals[PLACES]
    cdef double pairs, as_left, as_right
    cdef int place, left, right
    for place in range(PLACES):
        totals[place] = smoothing
        for left in range(letter_count):
            totals[place] += statistics.shares[left][place]
    pairs = totals[FIRST] + totals[MIDDLE]
    for left in range(letter_count):
        as_left = statistics.shares[left][FIRST] + statistics.shares[left][MIDDLE]
        for right in range(letter_count):
            as_right = statistics.shares[right][MIDDLE] + statistics.shares[right][LAST]
            statistics.pair_ratios[left][right] = (
                (statistics.pair_ratios[left][right] + smoothing)
                / (as_left * as_right / pairs + smoothing)
            )
            statistics.reversed_ratios[right][left] = statistics.pair_ratios[left][right]
    for left in range(letter_count):
        statistics.pair_ratios[<int>NO_LETTER][left] = 1
        statistics.reversed_ratios[<int>NO_LETTER][left] = 1
        for place in range(PLACES):
            statistics.shares[left][place] /= totals[place]
