"""Racks, and their subracks: all the different ways to take some tiles from a rack.

Subracks are numbered in mixed radix. Each kind of tile is one digit, which says how many tiles of
that kind are taken. For the rack AAB, the numbers 0 to 5 stand for nothing, A, AA, B, AB and AAB.
The last number is the whole rack, and subrack n leaves the subrack `count - 1 - n`.
"""


cdef enum:
    MAX_SUBRACKS = 1 << MAX_RACK
    EQUITY_PER_POINT = 1024  # Equity is an integer in these units, so that all machines agree.
    BLANK_GROUPS = 4  # A subrack has no blank, one blank, two blanks, or more.
    GROUPS = (MAX_RACK + 1) * BLANK_GROUPS


cdef struct Rack:
    int size  # The rack has this many tiles.
    uint8_t tiles[MAX_RACK]  # The tiles are sorted by number, so blanks come last.


cdef struct Subrack:
    uint64_t key  # This is the key of its letters. Blanks add nothing to it.
    uint64_t letters  # This set has a bit for each of its letters, and none for a blank.
    int32_t points  # This is its face value: the sum of the points of its tiles.
    uint16_t number  # This is its index in `Subracks.by_number`.
    uint8_t size, blanks  # It has this many tiles, and this many of them are blanks.


cdef struct Subracks:
    Rack rack  # The subracks are taken from this rack.
    int count  # There are this many, with the empty one and the whole rack.
    Subrack by_number[MAX_SUBRACKS]  # The first `count` entries are in use.
    int32_t leaves[MAX_SUBRACKS]  # Keeping each subrack has this equity. The caller may set these.
    uint16_t numbers[MAX_SUBRACKS]  # The subracks are grouped here by size, and then by blanks.
    # The keys are repeated in the order of `numbers`, for the filter's loop, which reads only them.
    uint64_t keys[MAX_SUBRACKS]
    int starts[GROUPS + 1]  # Each group starts at this index of `numbers`, and ends at the next.
    uint64_t leave_keys[MAX_SUBRACKS]  # This is working memory for `set_leave_values`.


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
    """Fill in all of `subracks` for a rack, with every leave worth 0."""
    cdef Subrack* by_number = subracks.by_number
    cdef const Subrack* smaller
    cdef size_t count = 1, stride = 1, j
    cdef uint64_t key, letter
    cdef int tile, points, i
    by_number[0] = Subrack(0, 0, 0, 0, 0, 0)
    for i in range(rack.size):
        tile = rack.tiles[i]
        key, letter, points = rules.index.keys[tile], letter_bit(tile), rules.points[tile]
        if not i or tile != rack.tiles[i - 1]:
            stride = count
        # Each new subrack adds this tile to the subrack whose number is `stride` lower.
        for j in range(count, count + stride):
            smaller = &by_number[j - stride]
            by_number[j] = Subrack(
                smaller.key + key, smaller.letters | letter, smaller.points + points, j,
                smaller.size + 1, smaller.blanks + (tile == BLANK)
            )
        count += stride
    subracks.rack = rack[0]
    subracks.count = count
    memset(subracks.leaves, 0, count * sizeof(int32_t))
    group_subracks(subracks)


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


cdef inline size_t group_of(const Subrack* subrack) noexcept nogil:
    """Return a subrack's index in `Subracks.starts`."""
    return subrack.size * BLANK_GROUPS + min(<int>subrack.blanks, <int>BLANK_GROUPS - 1)


cdef inline void group_subracks(Subracks* subracks) noexcept nogil:
    """Fill in `numbers`, `keys` and `starts`, by a counting sort of the subracks."""
    cdef size_t count = subracks.count, place, i
    cdef int* start
    memset(subracks.starts, 0, sizeof(subracks.starts))
    for i in range(count):
        subracks.starts[group_of(&subracks.by_number[i])] += 1
    # This makes each entry the end of its group. Filling the group moves it back to the start.
    for i in range(<size_t>GROUPS):
        subracks.starts[i + 1] += subracks.starts[i]
    for i in range(count):
        start = &subracks.starts[group_of(&subracks.by_number[i])]
        place = start[0] = start[0] - 1
        subracks.numbers[place] = i
        subracks.keys[place] = subracks.by_number[i].key


cdef inline const int* groups_of(const Subracks* subracks, int size) noexcept nogil:
    """Return where the subracks of one size are in `numbers` and `keys`.

    Those with n blanks are from index `result[n]` up to `result[n + 1]`. For n = 3, that range also
    has those with more blanks.
    """
    return subracks.starts + size * BLANK_GROUPS


cdef inline bint has_blank(const Subracks* subracks) noexcept nogil:
    """Return whether the whole rack, which is the last subrack, has a blank."""
    return subracks.by_number[subracks.count - 1].blanks != 0


cdef inline int32_t leave_after(const Subracks* subracks, size_t number) noexcept nogil:
    """Return the equity of the tiles that a subrack leaves."""
    return subracks.leaves[subracks.count - 1 - number]


cdef inline int64_t equity(int32_t points, int32_t leave) noexcept nogil:
    """Return the equity of some whole points and a leave, in units of 1 / EQUITY_PER_POINT."""
    return <int64_t>points * EQUITY_PER_POINT + leave
