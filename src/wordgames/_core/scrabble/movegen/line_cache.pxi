"""Find where words could start and end on a line, and what each empty square adds to a word.

None of this depends on the rack. A play leaves most lines as they were, so a generator keeps the
result for each line until the line changes.

Anchors and left parts are as in Appel and Jacobson's move generator. Each word belongs to its first
anchor, so no word is found twice.

The end of a word or a run is always the square after its last letter.
"""


# An empty square, with the run of tiles that directly follows it, if there is one. A word that
# covers the square must also cover that run.
cdef struct EmptySquare:
    uint64_t key  # This is the key of the run's letters.
    int32_t run_points  # The run's tiles have this many points.
    int32_t cross_points  # The tiles already in the cross-word score this, with the word factor.
    int32_t word_factor  # The square multiplies a word's score by this.
    # spans.pxi sets these two for each rack. With a new tile here, the square and its run add at
    # most `main_bound` to the main word, apart from the tile's face value and the word factors.
    # The cross-word scores at most `cross_bound`.
    int32_t main_bound, cross_bound
    uint8_t letter_factor  # The square multiplies a tile's points by this.
    uint8_t end  # This is the end of the run, or the next square if there is no run.


# A square on which words could start. Their left part is the empty squares before their first
# anchor. No word ends inside the left part, so its premiums are combined in advance.
cdef struct WordStart:
    uint32_t ends  # A word from here could have any of these squares as its end.
    int32_t left_word_factor  # This is the product of the left part's word factors.
    uint8_t left_extra_factor  # This is the sum of (letter factor - 1) over the left part.
    uint8_t left_length  # The left part has this many squares.
    uint8_t square  # The word's first letter is on this square, which may have a tile already.
    uint8_t anchor  # The first anchor has this index in `CachedLine.empties`.


cdef struct CachedLine:
    uint64_t key  # This hashes the line and the rules that the other fields were made from.
    int start_count, empty_count  # This many entries of `starts` and `empties` are in use.
    WordStart starts[MAX_SIDE]  # These go from the end of the line to its beginning.
    # These go from the beginning of the line to its end. Entry 0 stands for the edge of the board,
    # and holds the run that starts on square 0, if there is one.
    EmptySquare empties[MAX_SIDE + 1]
    uint8_t empty_at[MAX_SIDE]  # Each empty square has its index in `empties` here.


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


cdef inline uint32_t reachable_ends(
    const CachedLine* cached, const WordStart* start, int tiles
) noexcept nogil:
    """Return the squares up to the furthest end that this many new tiles reach from a start."""
    cdef int last = min(start.anchor - start.left_length + tiles, cached.empty_count) - 1
    return bits_below(cached.empties[last].end + 1)


# These sets of squares are needed only while a line is analyzed.
cdef struct LineScan:
    uint32_t blocked  # No letter fits these squares. The square past the edge is one of them.
    uint32_t anchors  # These are the anchors that are not blocked.
    uint32_t ends[MAX_SIDE]  # The affix lengths allow these ends for a word from each square.


cdef void analyze_line(
    CachedLine* cached, const BoardState* board, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Fill in `cached` for a line. If the line has no anchor, only set `start_count` to 0."""
    cdef const Line* line = &board.lines[direction][number]
    cdef uint32_t occupied = line.occupied, run_starts = occupied & ~(occupied << 1)
    cdef LineScan scan
    cdef int square
    cached.start_count = 0
    scan.anchors = (line.crossed | occupied << 1 | occupied >> 1) & ~occupied
    if not board.tile_count and number == rules.home[direction]:
        scan.anchors = bit(rules.home[1 - direction])
    if not scan.anchors:
        return
    scan.blocked = list_empty_squares(cached, line, rules, direction, number)
    scan.anchors &= ~scan.blocked
    for square in range(MAX_SIDE):
        scan.ends[square] = ~occupied
    while run_starts:
        add_run(cached, &scan, line, rules.index, pop_lowest_bit(&run_starts))
    cdef uint32_t anchors = scan.anchors
    while anchors:
        add_starts(cached, &scan, line, direction, highest_bit(anchors), rules.rack_size)
        anchors -= bit(highest_bit(anchors))


cdef inline uint32_t list_empty_squares(
    CachedLine* cached, const Line* line, const CoreRules* rules, int direction, int number
) noexcept nogil:
    """Fill in `cached.empties`, apart from the runs, and return the blocked squares."""
    cdef const uint8_t* letter_factors = rules.letter_factor[direction][number]
    cdef const uint8_t* word_factors = rules.word_factor[direction][number]
    cdef int length = rules.lines[1 - direction]
    cdef uint32_t blocked = bit(length), empty = ~line.occupied & bits_below(length)
    cdef uint32_t crossed = line.crossed
    cdef size_t count = 1, at
    cached.empties[0] = EmptySquare(0, 0, 0, 1, 0, 0, 1, 0)  # The edge has factors of 1.
    while empty:
        at = pop_lowest_bit(&empty)
        cached.empty_at[at] = count
        cached.empties[count] = EmptySquare(
            key=0, run_points=0, cross_points=0, word_factor=word_factors[at], main_bound=0,
            cross_bound=0, letter_factor=letter_factors[at], end=at + 1
        )
        count += 1
    cached.empty_count = count
    while crossed:
        at = pop_lowest_bit(&crossed)
        cached.empties[cached.empty_at[at]].cross_points = word_factors[at] * line.points[at]
        blocked |= <uint32_t>(line.cross_checks[at] == 0) << at
    return blocked


cdef inline void add_run(
    CachedLine* cached, LineScan* scan, const Line* line, const WordMapData* index, int start
) noexcept nogil:
    """Add the run that begins at `start` to the empty square before it.

    The run's first and last n-grams then restrict the ends of the words that pass through it.
    """
    cdef EmptySquare* empty = &cached.empties[cached.empty_at[start - 1] if start else 0]
    cdef int end = gap_after(line, start), at
    cdef uint32_t ngram = 0
    empty.end = end
    for at in range(start, end):
        empty.key += index.keys[line.letters[at]]
        empty.run_points += line.points[at]
        ngram = append_letter(ngram, line.letters[at])
        if at + 1 - start == MAX_NGRAM and end - start > MAX_NGRAM:
            restrict_ends(scan, &index.affixes, ngram, start, at + 1)
    if end - start > 1:
        restrict_ends(scan, &index.affixes, ngram, max(start, end - MAX_NGRAM), end)


cdef inline void restrict_ends(
    LineScan* scan, const AffixTable* affixes, uint32_t ngram, int start, int end
) noexcept nogil:
    """Keep only the ends that are possible for a word through an n-gram from `start` to `end`."""
    cdef uint64_t pairs = affixes.sets[affix_slot(affixes, ngram)]
    cdef int before
    for before in range(start + 1):
        # A word that ends before the n-gram does not contain it, so those ends are kept.
        scan.ends[start - before] &= suffix_lengths(pairs, before) << end | bits_below(end)


cdef inline void add_starts(
    CachedLine* cached, const LineScan* scan, const Line* line, int direction, int anchor,
    int rack_size
) noexcept nogil:
    """Add the starts of the words whose first anchor is on the square `anchor`."""
    # A word covers the anchor, and its end is the next blocked square at the latest.
    cdef int next_blocked = anchor + lowest_bit(scan.blocked >> anchor)
    cdef uint32_t ends = bits_below(next_blocked + 1) & ~bits_below(anchor + 1)
    # The left part can reach back to an earlier anchor, a blocked square, a tile or the edge.
    cdef uint32_t obstacles = (scan.anchors | scan.blocked | line.occupied) & bits_below(anchor)
    cdef int max_left_length = anchor - highest_bit(obstacles << 1 | 1), left_length
    cdef const EmptySquare* empty = &cached.empties[cached.empty_at[anchor]]
    # With no left part, the word starts on the anchor or with the run just before it.
    cdef WordStart start = WordStart(
        ends=0, left_word_factor=1, left_extra_factor=0, left_length=0,
        square=gap_before(line, anchor) + 1, anchor=cached.empty_at[anchor]
    )
    # Two ends are excluded. One letter alone is not a word. And a single tile that forms words in
    # both directions is listed as a play across, so it must not be listed again as a play down.
    cdef uint32_t is_down_and_crossed = direction & (line.crossed >> anchor)
    cdef uint32_t excluded = bit(start.square + 1) | is_down_and_crossed << empty.end
    add_start(cached, start, scan.ends[start.square] & ends & ~excluded, rack_size)
    for left_length in range(1, min(max_left_length + 1, rack_size)):
        empty -= 1
        start.left_length = left_length
        start.left_word_factor *= empty.word_factor
        start.left_extra_factor += empty.letter_factor - 1
        start.square = anchor - left_length
        add_start(cached, start, scan.ends[start.square] & ends, rack_size)


cdef inline void add_start(
    CachedLine* cached, WordStart start, uint32_t ends, int rack_size
) noexcept nogil:
    """Append a start with those of `ends` that a full rack reaches, unless it reaches none."""
    start.ends = ends & reachable_ends(cached, &start, rack_size)
    cached.starts[cached.start_count] = start
    cached.start_count += start.ends != 0
