"""List the spans of a line that a rack could fill.

A span is a stretch of one line that a main word could fill exactly. It has an empty square or
the edge beyond each end, covers an anchor, and has no more empty squares than the rack has tiles.
Every play fills exactly one span.
"""


cdef struct Span:
    uint64_t key  # This is the key of the tiles that are already in the span.
    int32_t word_factor  # This is the product of the word factors of its empty squares.
    uint8_t direction, line  # The span is on the line with this direction and number.
    uint8_t start, end  # These are its first square, and the square after its last.
    uint8_t first_slot, new_tiles  # Its empty squares are this many slots, from this one on.


cdef inline uint32_t squares_of(const Span* span) noexcept nogil:
    """Return the span's squares as a mask."""
    return bits_below(span.end) - bits_below(span.start)


cdef inline int length_of(const Span* span) noexcept nogil:
    return span.end - span.start


cdef inline uint64_t anagram_key(const Span* span) noexcept nogil:
    """Return a hash of the span's tiles and its number of new tiles, which decide its anagrams."""
    return span.key + span.new_tiles


cdef inline void set_span(
    Span* span, const CachedLine* cached, int direction, int number, size_t first, size_t size,
    int32_t word_factor
) noexcept nogil:
    """Fill in the span that has `size` new tiles, from the slot `first` on."""
    span.key = cached.slots.keys_before[first + size] - cached.slots.keys_before[first - 1]
    span.word_factor, span.direction, span.line = word_factor, direction, number
    span.start = cached.squares[first] - cached.slots.run_lengths[first - 1]
    span.end = lowest_bit(cached.slots.end_bits[first + size - 1])
    span.first_slot, span.new_tiles = first, size


cdef Span* list_spans(
    Span* out, const CachedLine* cached, const Line* line, int direction, int number,
    uint64_t playable, size_t rack_size
) noexcept nogil:
    """Write the spans of a line from `out` on, and return the address after the last.

    The rack can put down the `playable` letters. `bound_spans` finds the same spans, with bounds.
    """
    cdef uint32_t starts = cached.slots.starts, crossed = line.crossed, blocked = 0, ends, ending
    cdef int32_t word_factor
    cdef size_t at, first, size
    while crossed:
        at = pop_lowest_bit(&crossed)
        blocked |= <uint32_t>((line.cross_checks[at] & playable) == 0) << at
    while starts:
        first, size, word_factor = pop_lowest_bit(&starts), 0, 1
        ends = cached.slots.ends[first] & up_to_lowest(blocked & ~bits_below(cached.squares[first]))
        while ends and size < rack_size:
            word_factor *= cached.slots.word_factors[first + size]
            ending = ends & cached.slots.end_bits[first + size]
            size += 1
            set_span(out, cached, direction, number, first, size, word_factor)
            # The span is kept if a word can end here. Otherwise the next one overwrites it.
            out += ending != 0
            ends ^= ending
    return out
