"""Racks, and their subracks: all the different ways to take some tiles from a rack.

Subracks are numbered in mixed radix. Each kind of tile is one digit, which says how many tiles of
that kind are taken. For the rack AAB, the numbers 0 to 5 stand for nothing, A, AA, B, AB and AAB.
The last number is the whole rack, and subrack n leaves the subrack `count - 1 - n`.

A subrack also has an *index* in the arrays of `Subracks`. Indexes are grouped by size, and the
numbers go down within a group. Blanks are the highest digit, so the subracks with most blanks come
first. Each field has an array to itself, so that vector instructions can work on several subracks.
"""


cdef enum:
    MAX_SUBRACKS = 1 << MAX_RACK
    EQUITY_PER_POINT = 1024  # Equity is an integer in these units, so that all machines agree.
    # Tests on many subracks at once use a coarser unit of equity, so that they fit in 32 bits.
    FINE_BITS = 6  # A coarse unit is 2 ** FINE_BITS units of equity.
    COPIED_AT_ONCE = MAX_LANES  # Each group has this much room to spare before it.


cdef struct Rack:
    int size  # The rack has this many tiles.
    uint8_t tiles[MAX_RACK]  # The tiles are sorted by number, so blanks come last.


cdef struct Subracks:
    Rack rack  # The subracks are taken from this rack.
    int count  # There are this many, with the empty one and the whole rack.
    SubrackFields fields  # vectors/layouts.h describes these.
    uint16_t numbers[MAX_INDEXES]
    uint16_t blanks[MAX_INDEXES]  # This many of its tiles are blanks.
    # This is indexed by number. Keeping each subrack has this equity. The caller may set these.
    int32_t leaves[MAX_SUBRACKS]


# What one more tile adds to each field of a subrack.
cdef struct TileStep:
    uint64_t key
    uint32_t letters
    int32_t points
    uint16_t number, blanks


cdef inline void add_tile(Rack* rack, int tile) noexcept nogil:
    """Insert a tile into a rack, and keep the rack sorted."""
    cdef int at = rack.size
    while at and rack.tiles[at - 1] > tile:
        rack.tiles[at] = rack.tiles[at - 1]
        at -= 1
    rack.tiles[at] = tile
    rack.size += 1


cdef inline int read_rack(Rack* rack, const CoreRules* rules, bytes tiles) except -1:
    """Set a rack from tile numbers. Raise ValueError for too many tiles or an unknown one."""
    if len(tiles) > rules.rack_size:
        raise ValueError
    rack.size = 0
    for tile in tiles:
        if tile != BLANK and not (tile < BLANK and rules.index.alphabet >> tile & 1):
            raise ValueError
        add_tile(rack, tile)
    return 0


cdef inline Rack subrack_tiles(const Rack* rack, int number) noexcept nogil:
    """Return the tiles of the subrack with this number."""
    cdef Rack taken
    cdef int start = 0, end, radix
    taken.size = 0
    while start < rack.size:
        end = start + 1
        while end < rack.size and rack.tiles[end] == rack.tiles[start]:
            end += 1
        # The tiles from `start` to `end` are alike, and the number's next digit takes some of them.
        radix = end - start + 1
        for _ in range(number % radix):
            taken.tiles[taken.size] = rack.tiles[start]
            taken.size += 1
        number //= radix
        start = end
    return taken


cdef inline int subrack_number(const Rack* rack, const Rack* taken) noexcept nogil:
    """Return the number of a subrack, or -1 if the rack lacks one of its tiles."""
    # `stride` is the place value of the current tile's digit, and `count` is the number of
    # subracks of the tiles before this one.
    cdef int number = 0, stride = 1, count = 1, matched = 0, i
    for i in range(rack.size):
        if i and rack.tiles[i] != rack.tiles[i - 1]:
            stride = count
        count += stride
        if matched < taken.size and taken.tiles[matched] == rack.tiles[i]:
            matched += 1
            number += stride
    return number if matched == taken.size else -1


cdef inline void count_tiles(int8_t* counts, const Rack* rack, int letter_count) noexcept nogil:
    """Add a rack's tiles to `counts`, which has an entry for each letter and then the blank."""
    cdef int i
    for i in range(rack.size):
        counts[min(<int>rack.tiles[i], letter_count)] += 1


cdef inline Rack subrack_left(const Rack* rack, int number) noexcept nogil:
    """Return the tiles that are left on a rack when the subrack with this number is taken."""
    cdef Rack taken = subrack_tiles(rack, number), left
    cdef int matched = 0, i
    left.size = 0
    for i in range(rack.size):
        if matched < taken.size and taken.tiles[matched] == rack.tiles[i]:
            matched += 1
        else:
            left.tiles[left.size] = rack.tiles[i]
            left.size += 1
    return left


cdef inline void list_subracks(
    Subracks* subracks, const Rack* rack, const CoreRules* rules
) noexcept nogil:
    """Fill in all of `subracks` for a rack, with every leave worth 0.

    Each tile in turn is added to the subracks so far, which makes new ones of the next size. A
    second copy of a tile is added only to those that the first copy made, and so on.
    """
    # Each group grows downwards. These are its first index so far, and the end of its subracks that
    # the next tile is added to.
    cdef int firsts[MAX_RACK + 1]
    cdef int source_ends[MAX_RACK + 1]
    cdef int count = 1, stride = 1, blanks = 0, end = 0, most = 1, tile, size, group, i
    cdef TileStep step
    for size in range(rack.size + 1):
        end += COPIED_AT_ONCE + most
        subracks.fields.limits[size][0] = firsts[size] = end
        most = most * (rack.size - size) // (size + 1)  # This is the next binomial coefficient.
    firsts[0] = COPIED_AT_ONCE  # The empty subrack is always here, where every field stays 0.
    for i in range(rack.size):
        tile = rack.tiles[i]
        if not i or tile != rack.tiles[i - 1]:
            stride = count
            for size in range(i + 1):
                source_ends[size] = subracks.fields.limits[size][0]
        if tile == BLANK and blanks + 1 < BLANK_GROUPS:
            blanks += 1
            for size in range(rack.size + 1):
                subracks.fields.limits[size][blanks] = firsts[size]
        step = TileStep(
            rules.index.keys[tile], folded(letter_bit(tile)), rules.points[tile], stride,
            tile == BLANK
        )
        for size in range(i, -1, -1):
            copy_with_tile(subracks, firsts[size], source_ends[size], firsts[size + 1], step)
            source_ends[size + 1] = firsts[size + 1]
            firsts[size + 1] -= source_ends[size] - firsts[size]
        source_ends[0] = firsts[0]
        count += stride
    for size in range(rack.size + 1):
        for group in range(blanks + 1, BLANK_GROUPS + 1):
            subracks.fields.limits[size][group] = firsts[size]
    subracks.rack = rack[0]
    subracks.count = count
    memset(subracks.leaves, 0, count * sizeof(int32_t))


cdef inline void copy_with_tile(
    Subracks* subracks, size_t first, size_t source, size_t target, TileStep step
) noexcept nogil:
    """Copy the subracks from `first` up to `source` so that they end at `target`, and add a tile.

    They go through local arrays, which the compiler knows to overlap no other.
    """
    cdef uint64_t keys[COPIED_AT_ONCE]
    cdef uint32_t letters[COPIED_AT_ONCE]
    cdef int32_t points[COPIED_AT_ONCE]
    cdef uint16_t numbers[COPIED_AT_ONCE]
    cdef uint16_t blanks[COPIED_AT_ONCE]
    cdef size_t i
    while source > first:
        source -= COPIED_AT_ONCE
        target -= COPIED_AT_ONCE
        for i in range(<size_t>COPIED_AT_ONCE):
            keys[i] = subracks.fields.keys[source + i] + step.key
            letters[i] = subracks.fields.letters[source + i] | step.letters
            points[i] = subracks.fields.points[source + i] + step.points
            numbers[i] = subracks.numbers[source + i] + step.number
            blanks[i] = subracks.blanks[source + i] + step.blanks
        memcpy(&subracks.fields.keys[target], keys, sizeof(keys))
        memcpy(&subracks.fields.letters[target], letters, sizeof(letters))
        memcpy(&subracks.fields.points[target], points, sizeof(points))
        memcpy(&subracks.numbers[target], numbers, sizeof(numbers))
        memcpy(&subracks.blanks[target], blanks, sizeof(blanks))


cdef inline uint32_t folded(uint64_t letters) noexcept nogil:
    """Return a set of letters in 32 bits. In a larger alphabet, two letters share each bit."""
    return letters | letters >> 32


cdef inline uint64_t letter_bit(int tile) noexcept nogil:
    """Return a tile's letter as a set, which for the blank is empty."""
    return <uint64_t>(tile != BLANK) << tile


cdef inline uint64_t playable_from(const Rack* rack, const CoreRules* rules) noexcept nogil:
    """Return the letters that a rack can put down."""
    cdef uint64_t letters = 0
    cdef int i
    for i in range(rack.size):
        letters |= rules.index.alphabet if rack.tiles[i] == BLANK else letter_bit(rack.tiles[i])
    return letters


cdef inline int first_index(const Subracks* subracks, int size) noexcept nogil:
    """Return the index of the first subrack of a size, which is at most that of the rack."""
    return subracks.fields.limits[size][<int>BLANK_GROUPS]


cdef inline int end_index(const Subracks* subracks, int size) noexcept nogil:
    """Return the index after the last subrack of a size."""
    return subracks.fields.limits[size][0]


cdef inline bint has_blank(const Subracks* subracks) noexcept nogil:
    return subracks.rack.size and subracks.rack.tiles[subracks.rack.size - 1] == BLANK


cdef inline int32_t leave_after(const Subracks* subracks, size_t number) noexcept nogil:
    """Return the equity of the tiles that a subrack leaves."""
    return subracks.leaves[subracks.count - 1 - number]


cdef inline int64_t equity(int32_t points, int32_t leave) noexcept nogil:
    """Return the equity of some whole points and a leave, in units of 1 / EQUITY_PER_POINT."""
    return <int64_t>points * EQUITY_PER_POINT + leave
