"""Read a line of the board as a route."""

from wordgames._core.movegen.grid cimport Line, gap_after, gap_before
from wordgames._core.movegen.affix_lengths cimport MAX_NGRAM, suffix_lengths, affix_lengths_of, append_letter
from wordgames._core.movegen.wordmap cimport WordMapData
from wordgames._core.support.bits cimport bit, highest_bit, lowest_bit


# What is known of a line's squares while its route is read.
cdef struct LineScan:
    uint32_t blocked  # those that no letter fits, and the one past the edge
    uint32_t anchors  # the other empty ones that touch a tile, or the home square
    uint32_t ends[MAX_SIDE]  # for each start, where the margins of the runs let a word stop


cdef void analyze_line(
    CachedLine* cached, const BoardState* squares, const CoreRules* rules, int direction, int number
) noexcept nogil:
    cdef const Line* line = &squares.lines[direction][number]
    cdef uint32_t occupied = line.occupied, runs = occupied & ~(occupied << 1), rest
    cdef LineScan scan
    cdef int square
    cached.start_count = 0
    scan.anchors = (line.crossed | occupied << 1 | occupied >> 1) & ~occupied
    if not squares.tile_count and number == rules.home[direction]:
        scan.anchors = bit(rules.home[1 - direction])
    if not scan.anchors:
        return
    scan.blocked = list_empty_squares(cached, line, rules, direction, number)
    scan.anchors &= ~scan.blocked
    for square in range(MAX_SIDE):
        scan.ends[square] = ~occupied
    while runs:
        add_run(cached, &scan, line, rules.index, lowest_bit(runs))
        runs &= runs - 1
    rest = scan.anchors
    while rest:
        add_starts(cached, &scan, line, direction, highest_bit(rest), rules.rack_size)
        rest -= bit(highest_bit(rest))


cdef inline uint32_t list_empty_squares(
    CachedLine* cached, const Line* line, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Begin a step on each empty square, and return the walls."""
    cdef const uint8_t* letter_factors = rules.letter_factor[direction][number]
    cdef const uint8_t* word_factors = rules.word_factor[direction][number]
    cdef int length = rules.lines[1 - direction]
    cdef uint32_t blocked = bit(length), rest = ~line.occupied & bits_below(length)
    cdef size_t count = 1, at
    cached.empties[0] = EmptySquare(0, 0, 0, 1, 0, 0, 1, 0)
    while rest:
        at = lowest_bit(rest)
        rest &= rest - 1
        cached.empty_at[at] = count
        cached.empties[count] = EmptySquare(
            key=0, run_points=0, cross_points=0, word_factor=word_factors[at], main_bound=0, cross_bound=0,
            letter_factor=letter_factors[at], end=at + 1
        )
        count += 1
    cached.empty_count = count
    rest = line.crossed
    while rest:
        at = lowest_bit(rest)
        rest &= rest - 1
        cached.empties[cached.empty_at[at]].cross_points = word_factors[at] * line.points[at]
        blocked |= <uint32_t>(line.cross_checks[at] == 0) << at
    return blocked


cdef inline void add_run(
    CachedLine* cached, LineScan* scan, const Line* line, const WordMapData* index, int start
) noexcept nogil:
    """Add a run of tiles to its step, and keep the ends that its first and last pieces allow."""
    cdef EmptySquare* empty = &cached.empties[cached.empty_at[start - 1] if start else 0]
    cdef int end = gap_after(line, start), at
    cdef uint32_t ngram = 0
    empty.end = end
    for at in range(start, end):
        empty.key += index.keys[line.letters[at]]
        empty.run_points += line.points[at]
        ngram = append_letter(ngram, line.letters[at])
        if at + 1 - start == MAX_NGRAM < end - start:
            restrict_ends(scan, affix_lengths_of(&index.affixes, ngram), start, at + 1)
    if end - start > 1:
        start = max(start, end - MAX_NGRAM)
        restrict_ends(scan, affix_lengths_of(&index.affixes, ngram), start, end)


cdef inline void restrict_ends(LineScan* scan, uint64_t pairs, int start, int end) noexcept nogil:
    cdef int before
    for before in range(start + 1):
        scan.ends[start - before] &= suffix_lengths(pairs, before) << end | bits_below(end)


cdef inline void add_starts(
    CachedLine* cached, const LineScan* scan, const Line* line, int direction, int anchor, int rack_size
) noexcept nogil:
    """Add the starts of the words whose first anchor is this one."""
    cdef uint32_t ends = bits_below(anchor + lowest_bit(scan.blocked >> anchor) + 1) & ~bits_below(anchor + 1)
    cdef uint32_t taken = (scan.anchors | scan.blocked | line.occupied) & bits_below(anchor)
    cdef int capacity = anchor - highest_bit(taken << 1 | 1), left_length
    cdef const EmptySquare* empty = &cached.empties[cached.empty_at[anchor]]
    cdef WordStart start = WordStart(
        ends=0, left_word_factor=1, left_extra_factor=0, left_length=0, square=gap_before(line, anchor) + 1,
        empty=cached.empty_at[anchor]
    )
    # One letter is no word; and one tile that forms words both ways is listed as a play across.
    cdef uint32_t excluded = bit(start.square + 1) | (direction & line.crossed >> anchor) << empty.end
    add_start(cached, start, scan.ends[start.square] & ends & ~excluded, rack_size)
    for left_length in range(1, min(capacity + 1, rack_size)):
        empty -= 1
        start.left_length = left_length
        start.left_word_factor *= empty.word_factor
        start.left_extra_factor += empty.letter_factor - 1
        start.square = anchor - left_length
        add_start(cached, start, scan.ends[start.square] & ends, rack_size)


cdef inline void add_start(CachedLine* cached, WordStart start, uint32_t ends, int rack_size) noexcept nogil:
    start.ends = ends & reachable_ends(cached, &start, rack_size)
    cached.starts[cached.start_count] = start
    cached.start_count += start.ends != 0
