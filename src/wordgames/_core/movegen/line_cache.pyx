"""Read a line of the board as a route."""

from wordgames._core.movegen.grid cimport Line, gap_after, gap_before
from wordgames._core.movegen.affix_lengths cimport LONGEST_PIECE, allowed_after, margins_of, with_letter
from wordgames._core.movegen.wordmap cimport WordMapData
from wordgames._core.support.bits cimport bit, highest_bit, lowest_bit


# What is known of a line's squares while its route is read.
cdef struct Survey:
    uint32_t walls  # those that no letter fits, and the one past the edge
    uint32_t anchors  # the other empty ones that touch a tile, or the home square
    uint32_t ends[MAX_SIDE]  # for each start, where the margins of the runs let a word stop


cdef void read_route(
    Route* route, const BoardState* squares, const CoreRules* rules, int direction, int number
) noexcept nogil:
    cdef const Line* line = &squares.lines[direction][number]
    cdef uint32_t occupied = line.occupied, runs = occupied & ~(occupied << 1), rest
    cdef Survey survey
    cdef int square
    route.start_count = 0
    survey.anchors = (line.crossed | occupied << 1 | occupied >> 1) & ~occupied
    if not squares.tile_count and number == rules.home[direction]:
        survey.anchors = bit(rules.home[1 - direction])
    if not survey.anchors:
        return
    survey.walls = read_gaps(route, line, rules, direction, number)
    survey.anchors &= ~survey.walls
    for square in range(MAX_SIDE):
        survey.ends[square] = ~occupied
    while runs:
        read_run(route, &survey, line, rules.index, lowest_bit(runs))
        runs &= runs - 1
    rest = survey.anchors
    while rest:
        add_starts(route, &survey, line, direction, highest_bit(rest), rules.rack_size)
        rest -= bit(highest_bit(rest))


cdef inline uint32_t read_gaps(
    Route* route, const Line* line, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Begin a step on each empty square, and return the walls."""
    cdef const uint8_t* letter_factors = rules.letter_factor[direction][number]
    cdef const uint8_t* word_factors = rules.word_factor[direction][number]
    cdef int length = rules.lines[1 - direction]
    cdef uint32_t walls = bit(length), rest = ~line.occupied & bits_below(length)
    cdef size_t count = 1, at
    route.steps[0] = Step(0, 0, 0, 1, 0, 0, 1, 0)
    while rest:
        at = lowest_bit(rest)
        rest &= rest - 1
        route.step_at[at] = count
        route.steps[count] = Step(
            key=0, through=0, crossing=0, word_factor=word_factors[at], along=0, across=0,
            letter_factor=letter_factors[at], end=at + 1
        )
        count += 1
    route.step_count = count
    rest = line.crossed
    while rest:
        at = lowest_bit(rest)
        rest &= rest - 1
        route.steps[route.step_at[at]].crossing = word_factors[at] * line.points[at]
        walls |= <uint32_t>(line.cross_checks[at] == 0) << at
    return walls


cdef inline void read_run(
    Route* route, Survey* survey, const Line* line, const WordMapData* index, int start
) noexcept nogil:
    """Add a run of tiles to its step, and keep the ends that its first and last pieces allow."""
    cdef Step* step = &route.steps[route.step_at[start - 1] if start else 0]
    cdef int end = gap_after(line, start), at
    cdef uint32_t piece = 0
    step.end = end
    for at in range(start, end):
        step.key += index.keys[line.letters[at]]
        step.through += line.points[at]
        piece = with_letter(piece, line.letters[at])
        if at + 1 - start == LONGEST_PIECE < end - start:
            keep_margins(survey, margins_of(&index.margins, piece), start, at + 1)
    if end - start > 1:
        start = max(start, end - LONGEST_PIECE)
        keep_margins(survey, margins_of(&index.margins, piece), start, end)


cdef inline void keep_margins(Survey* survey, uint64_t pairs, int start, int end) noexcept nogil:
    cdef int before
    for before in range(start + 1):
        survey.ends[start - before] &= allowed_after(pairs, before) << end | bits_below(end)


cdef inline void add_starts(
    Route* route, const Survey* survey, const Line* line, int direction, int anchor, int rack_size
) noexcept nogil:
    """Add the starts of the words whose first anchor is this one."""
    cdef uint32_t ends = bits_below(anchor + lowest_bit(survey.walls >> anchor) + 1) & ~bits_below(anchor + 1)
    cdef uint32_t taken = (survey.anchors | survey.walls | line.occupied) & bits_below(anchor)
    cdef int capacity = anchor - highest_bit(taken << 1 | 1), lead
    cdef const Step* step = &route.steps[route.step_at[anchor]]
    cdef Start start = Start(
        ends=0, lead_factor=1, lead_weight=0, lead=0, square=gap_before(line, anchor) + 1,
        step=route.step_at[anchor]
    )
    # One letter is no word; and one tile that forms words both ways is listed as a play across.
    cdef uint32_t excluded = bit(start.square + 1) | (direction & line.crossed >> anchor) << step.end
    add_start(route, start, survey.ends[start.square] & ends & ~excluded, rack_size)
    for lead in range(1, min(capacity + 1, rack_size)):
        step -= 1
        start.lead = lead
        start.lead_factor *= step.word_factor
        start.lead_weight += step.letter_factor - 1
        start.square = anchor - lead
        add_start(route, start, survey.ends[start.square] & ends, rack_size)


cdef inline void add_start(Route* route, Start start, uint32_t ends, int rack_size) noexcept nogil:
    start.ends = ends & within_reach(route, &start, rack_size)
    route.starts[route.start_count] = start
    route.start_count += start.ends != 0
