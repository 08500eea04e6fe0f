"""Find where words could start and end on a line, and what each empty square adds to a word.

None of this depends on the rack. A play leaves most lines as they were, so a generator keeps the
result for each line until the line changes.

The end of a word or a run is always the square after its last letter.
"""


cdef struct CachedLine:
    uint64_t key  # This hashes the line and the rules that the other fields were made from.
    int count  # This many slots are in use.
    Slots slots  # vectors/layouts.h describes these.
    uint8_t squares[MAX_SIDE + 1]  # Each slot but the first is for this square.
    uint8_t slot_at[MAX_SIDE]  # Each empty square has this slot.


cdef inline uint64_t line_key(
    const BoardState* board, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Return a hash of all that decides the plays along one particular line."""
    cdef uint64_t key = board.lines[direction][number].key + rules.key
    # Self-play may move the home square between games, while `rules.key` stays the same.
    if not board.tile_count:
        key += mix(1 + rules.home[0] * MAX_SIDE + rules.home[1])
    return key


cdef inline void refresh_line(
    CachedLine* cached, const BoardState* board, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Analyze a line again, unless neither it nor the rules have changed since the last time."""
    cdef uint64_t key = line_key(board, rules, direction, number)
    if cached.key != key:
        cached.key = key
        analyze_line(cached, board, rules, direction, number)


# These sets of squares are needed only while a line is analyzed.
cdef struct LineScan:
    uint32_t blocked  # No letter fits these squares. The square past the edge is one of them.
    uint32_t anchors
    uint32_t ends[MAX_SIDE]  # The affix lengths allow these ends for a word from each square.
    uint64_t run_keys[MAX_SIDE + 1]  # This is the key of each slot's run.


cdef void analyze_line(
    CachedLine* cached, const BoardState* board, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Fill in `cached` for a line. If the line has no anchor, only set `slots.starts` to 0."""
    cdef const Line* line = &board.lines[direction][number]
    cdef uint32_t occupied = line.occupied, run_starts = occupied & ~(occupied << 1)
    cdef LineScan scan
    cdef int square
    cached.slots.starts = 0
    scan.anchors = (line.crossed | occupied << 1 | occupied >> 1) & ~occupied
    if not board.tile_count and number == rules.home[direction]:
        scan.anchors = bit(rules.home[1 - direction])
    if not scan.anchors:
        return
    scan.blocked = list_slots(cached, line, rules, direction, number)
    memset(scan.run_keys, 0, sizeof(scan.run_keys))
    for square in range(MAX_SIDE):
        scan.ends[square] = ~occupied
    while run_starts:
        add_run(cached, &scan, line, rules.index, pop_lowest_bit(&run_starts))
    find_ends(cached, &scan, line.crossed if direction else 0, rules.rack_size)


cdef inline uint32_t list_slots(
    CachedLine* cached, const Line* line, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Fill in the slots, apart from their runs and ends, and return the blocked squares."""
    cdef Slots* slots = &cached.slots
    cdef const uint8_t* letter_factors = rules.letter_factor[direction][number]
    cdef const uint8_t* word_factors = rules.word_factor[direction][number]
    cdef int length = rules.lines[1 - direction]
    cdef uint32_t blocked = bit(length), empty = ~line.occupied & bits_below(length)
    cdef uint32_t crossed = line.crossed
    cdef size_t count = 1, at, slot
    # No span reaches a slot that a line cannot have, so those are left as they are.
    memset(slots.allowed, 0xFF, (MAX_SIDE + 1) * sizeof(uint32_t))
    memset(slots.run_points, 0, (MAX_SIDE + 1) * sizeof(uint32_t))
    memset(slots.cross_points, 0, (MAX_SIDE + 1) * sizeof(uint32_t))
    memset(slots.run_lengths, 0, MAX_SIDE + 1)
    memset(slots.cross_factors, 0, MAX_SIDE + 1)
    while empty:
        slots.end_bits[count] = (empty & -empty) << 1
        at = pop_lowest_bit(&empty)
        cached.slot_at[at], cached.squares[count] = count, at
        slots.letter_factors[count] = letter_factors[at]
        slots.word_factors[count] = word_factors[at]
        count += 1
    cached.count, slots.crossed = count, 0
    while crossed:
        at = pop_lowest_bit(&crossed)
        slot = cached.slot_at[at]
        slots.crossed |= bit(slot)
        slots.allowed[slot] = folded(line.cross_checks[at])
        slots.cross_factors[slot] = word_factors[at]
        slots.cross_points[slot] = word_factors[at] * line.points[at]
        blocked |= <uint32_t>(line.cross_checks[at] == 0) << at
    return blocked


cdef inline void add_run(
    CachedLine* cached, LineScan* scan, const Line* line, const WordMapData* index, int start
) noexcept nogil:
    """Add the run that begins at `start` to the slot before it.

    The run's first and last n-grams then restrict the ends of the words that pass through it.
    """
    cdef int slot = cached.slot_at[start - 1] if start else 0, end = gap_after(line, start), at
    cdef uint32_t ngram = 0, points = 0
    cdef uint64_t key = 0
    for at in range(start, end):
        key += index.keys[line.letters[at]]
        points += line.points[at]
        ngram = append_letter(ngram, line.letters[at])
        if at + 1 - start == MAX_NGRAM and end - start > MAX_NGRAM:
            restrict_ends(scan, &index.affixes, ngram, start, at + 1)
    if end - start > 1:
        restrict_ends(scan, &index.affixes, ngram, max(start, end - MAX_NGRAM), end)
    scan.run_keys[slot], cached.slots.run_points[slot] = key, points
    cached.slots.run_lengths[slot], cached.slots.end_bits[slot] = end - start, bit(end)


cdef inline void restrict_ends(
    LineScan* scan, const AffixTable* affixes, uint32_t ngram, int start, int end
) noexcept nogil:
    """Keep only the ends that are possible for a word through an n-gram from `start` to `end`."""
    cdef uint64_t pairs = affixes.sets[affix_slot(affixes, ngram)]
    cdef int before
    for before in range(start + 1):
        # A word that ends before the n-gram does not contain it, so those ends are kept.
        scan.ends[start - before] &= suffix_lengths(pairs, before) << end | bits_below(end)


cdef inline void find_ends(
    CachedLine* cached, const LineScan* scan, uint32_t crossed_down, int rack_size
) noexcept nogil:
    """Set the ends of the spans from each slot, and add up the keys of the runs.

    `crossed_down` has the crossed squares if the line is a column, and is 0 if it is a row.
    """
    cdef Slots* slots = &cached.slots
    cdef uint32_t stops = scan.anchors | scan.blocked, starts = 0, ahead, ends
    cdef size_t count = cached.count, square, start, slot
    cdef uint64_t key = scan.run_keys[0]
    memset(slots.ends, 0, (MAX_SIDE + MAX_LANES) * sizeof(uint32_t))
    cached.slots.keys_before[0], cached.slots.keys_before[1] = 0, key
    for slot in range(1, count):
        square = cached.squares[slot]
        start, ahead = square - slots.run_lengths[slot - 1], ~bits_below(square)
        # A word covers an anchor, and its end is the next blocked square at the latest.
        ends = scan.ends[start] & up_to_lowest(scan.blocked & ahead) & ~up_to_lowest(stops & ahead)
        ends &= up_to_lowest(slots.end_bits[min(slot + rack_size, count) - 1])
        # Two ends are excluded. One letter alone is not a word. And a single tile that forms words
        # in both directions is listed as a play across, so it must not be listed again.
        ends &= ~(bit(start + 1) | slots.end_bits[slot] * (crossed_down >> square & 1))
        slots.ends[slot] = ends
        starts |= <uint32_t>(ends != 0) << slot
        key += scan.run_keys[slot]
        cached.slots.keys_before[slot + 1] = key
    slots.starts = starts


cdef inline uint32_t up_to_lowest(uint32_t squares) noexcept nogil:
    """Return the first of some squares and all that come before it, or all if there is none."""
    return squares ^ (squares - 1)
