"""List the spans of a board for a rack, each with a bound on what a play there is worth."""

from libc.stdint cimport INT32_MIN, uint32_t

from wordgames._core.movegen.grid cimport Line
from wordgames._core.movegen.subracks cimport POINT, Subrack, equity
from wordgames._core.movegen.wordmap cimport Shelf, may_be_word, may_complete
from wordgames._core.support.bits cimport bit, highest, lowest


cdef void size_up(Hand* hand, const Setup* setup, const Subracks* subs) noexcept nogil:
    cdef const Subrack* subrack
    cdef const Shelf* shelf
    cdef Best* best
    cdef bint is_word
    cdef int i, through
    hand.subs = subs
    hand.setup = setup
    for through in range(2):
        for i in range(MAX_RACK + 1):
            hand.best[through][i] = Best(INT32_MIN, -1)
    for i in range(1, hand.subs.count):
        subrack = &hand.subs.by_number[i]
        shelf = &hand.setup.index.shelves[subrack.size]
        if not subrack.blanks:
            is_word = may_be_word(shelf, subrack.key)
        else:
            is_word = subrack.blanks > 1 or may_complete(shelf, subrack.key) != 0
        for through in range(ALONE if is_word else THROUGH, 2):
            best = &hand.best[through][subrack.size]
            best.equity = max(best.equity, equity(subrack.points, subrack.leave))
            best.points = max(best.points, subrack.points)


cdef int list_spans(
    Span* spans, const Squares* squares, const Setup* setup, const Subracks* subs
) noexcept nogil:
    cdef Hand hand
    cdef Span* end = spans
    cdef int way, number
    size_up(&hand, setup, subs)
    for way in range(2):
        for number in range(setup.lines[way]):
            end = list_line(end, squares, way, number, &hand)
    return end - spans


cdef inline int best_fit(const Hand* hand, uint64_t allowed) noexcept nogil:
    """Return the most points on a tile of the rack that fits a square."""
    cdef uint64_t letters = allowed & hand.subs.by_number[hand.subs.count - 1].letters
    cdef int points = 0
    while letters:
        points = max(points, hand.setup.points[lowest(letters)])
        letters &= letters - 1
    return points


cdef Span* list_line(
    Span* span, const Squares* squares, int way, int number, const Hand* hand
) noexcept nogil:
    cdef const Setup* setup = hand.setup
    cdef const Line* line = &squares.lines[way][number]
    cdef uint32_t contacts = line.occupied | line.crossed
    if not squares.tile_count and number == setup.home[way]:
        contacts = bit(setup.home[1 - way])
    if not contacts:
        return span
    cdef const Subracks* subs = hand.subs
    cdef const uint8_t* letter_factors = setup.letter_factor[way][number]
    cdef const uint8_t* word_factors = setup.word_factor[way][number]
    cdef int length = setup.lines[1 - way], tiles = subs.rack.size, full_rack = setup.rack_size
    cdef int tops[MAX_SIDE]
    cdef uint32_t occupied = line.occupied, walls = bit(length), rest = line.crossed, starts
    cdef int start, at, stop, empty, factor, through, crossing, weight
    cdef int letter_weight, letter_extra, cross_weight, cross_extra
    cdef uint64_t key
    cdef const Best* best
    for at in range(length):
        tops[at] = subs.by_number[subs.count - 1].top
    while rest:
        at = lowest(rest)
        rest &= rest - 1
        tops[at] = best_fit(hand, line.allowed[at])
        walls |= (<uint32_t>(line.allowed[at] & subs.playable == 0)) << at
    contacts &= ~walls
    if not contacts:
        return span
    starts = ~(occupied << 1) & ~walls & (bit(highest(contacts) + 1) - 1)
    while starts:
        start = lowest(starts)
        starts &= starts - 1
        stop = start + lowest(walls >> start)
        if start + lowest(contacts >> start) >= min(stop, start + tiles + 1):
            continue
        key = empty = through = crossing = 0
        letter_weight = letter_extra = cross_weight = cross_extra = 0
        factor = 1
        for at in range(start, stop):
            if occupied >> at & 1:
                key += setup.index.keys[line.letters[at]]
                through += line.points[at]
            elif empty == tiles:
                break
            else:
                empty += 1
                factor *= word_factors[at]
                letter_weight += letter_factors[at] - 1
                letter_extra += (letter_factors[at] - 1) * tops[at]
                weight = word_factors[at] if line.crossed >> at & 1 else 0
                crossing += weight * line.points[at]
                cross_weight += weight * letter_factors[at]
                cross_extra += weight * letter_factors[at] * tops[at]
            best = &hand.best[THROUGH if at + 1 - start > empty else ALONE][empty]
            if occupied >> (at + 1) & 1 or best.points < 0 or at == start:
                continue
            if not contacts >> start & (bit(at + 1 - start) - 1):
                continue
            # One tile that forms words both ways is listed as a play across.
            if way and empty == 1 and line.crossed >> start & (bit(at + 1 - start) - 1):
                continue
            span.key = key
            span.fixed = factor * through + crossing + (setup.bonus if empty == full_rack else 0)
            span.word_factor = factor
            span.weight = factor * letter_weight + cross_weight
            span.extra = factor * letter_extra + cross_extra
            span.bound = best.equity + <int64_t>POINT * (
                span.fixed + span.extra + (factor - 1) * best.points
            )
            span.way = way
            span.line = number
            span.start = start
            span.length = at + 1 - start
            span.empty = empty
            span += 1
    return span
