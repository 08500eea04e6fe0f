# Every way to take tiles from a rack. A subrack's number counts in mixed radix: each kind of tile
# is a digit, from 0 to how many of it the rack holds. So `count - 1 - number` is what it leaves.
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from wordgames._core.movegen.grid cimport CoreRules
from wordgames._core.movegen.wordmap cimport BLANK
from wordgames._core.support.limits cimport MAX_RACK


cdef enum:
    MAX_SUBRACKS = 1 << MAX_RACK
    EQUITY_PER_POINT = 1024  # equity is counted in whole 1024ths of a point, so every machine agrees
    BLANK_GROUPS = 4  # subracks with no blank, one, two, and more
    GROUPS = (MAX_RACK + 1) * BLANK_GROUPS


cdef struct Rack:
    int size
    uint8_t tiles[MAX_RACK]  # sorted, so blanks come last


cdef struct Subrack:
    uint64_t key  # of its letters; blanks add nothing
    uint64_t letters
    int32_t points  # of all its tiles
    uint16_t number
    uint8_t size, blanks


cdef struct Subracks:
    Rack rack
    int count
    Subrack by_number[MAX_SUBRACKS]
    int32_t leaves[MAX_SUBRACKS]  # the equity of keeping each subrack; the caller may set these
    # The subracks by size and then by blanks. A group ends where the next starts.
    uint16_t numbers[MAX_SUBRACKS]
    uint64_t keys[MAX_SUBRACKS]  # packed for the loop that reads nothing else
    int starts[GROUPS + 1]


cdef inline void add_tile(Rack* rack, int tile) noexcept nogil:
    cdef int at = rack.size
    while at and rack.tiles[at - 1] > tile:
        rack.tiles[at] = rack.tiles[at - 1]
        at -= 1
    rack.tiles[at] = tile
    rack.size += 1


cdef inline int read_rack(Rack* rack, const CoreRules* rules, bytes tiles) except -1:
    if len(tiles) > rules.rack_size:
        raise ValueError
    rack.size = 0
    for tile in tiles:
        if tile != BLANK and not (tile < BLANK and rules.index.alphabet >> tile & 1):
            raise ValueError
        add_tile(rack, tile)
    return 0


cdef inline Rack subrack_tiles(const Rack* rack, int number) noexcept nogil:
    cdef Rack taken
    cdef int start = 0, end
    taken.size = 0
    while start < rack.size:
        end = start + 1
        while end < rack.size and rack.tiles[end] == rack.tiles[start]:
            end += 1
        for _ in range(number % (end - start + 1)):
            taken.tiles[taken.size] = rack.tiles[start]
            taken.size += 1
        number //= end - start + 1
        start = end
    return taken


cdef inline int subrack_number(const Rack* rack, const Rack* taken) noexcept nogil:
    """Return the number of a subrack, or -1 if the rack lacks one of its tiles."""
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
    """Add a rack to a count for each letter, with the blank's last."""
    cdef int i
    for i in range(rack.size):
        counts[min(<int>rack.tiles[i], letter_count)] += 1


cdef inline Rack subrack_left(const Rack* rack, int number) noexcept nogil:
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


cdef inline void list_subracks(Subracks* subracks, const Rack* rack, const CoreRules* rules) noexcept nogil:
    """Fill all of `subracks`, with every leave worth 0."""
    cdef Subrack* made = subracks.by_number
    cdef const Subrack* smaller
    cdef size_t count = 1, stride = 1, j
    cdef uint64_t key, letter
    cdef int tile, points, i
    made[0] = Subrack(0, 0, 0, 0, 0, 0)
    for i in range(rack.size):
        tile = rack.tiles[i]
        key, letter, points = rules.index.keys[tile], letter_of(tile), rules.points[tile]
        if not i or tile != rack.tiles[i - 1]:
            stride = count
        for j in range(count, count + stride):
            smaller = &made[j - stride]
            made[j] = Subrack(
                smaller.key + key, smaller.letters | letter, smaller.points + points, j,
                smaller.size + 1, smaller.blanks + (tile == BLANK)
            )
        count += stride
    subracks.rack = rack[0]
    subracks.count = count
    memset(subracks.leaves, 0, count * sizeof(int32_t))
    group_subracks(subracks)


cdef inline uint64_t letter_of(int tile) noexcept nogil:
    """Return a tile's letter as a set, which for the blank is empty."""
    return <uint64_t>(tile != BLANK) << tile


cdef inline uint64_t playable_from(const Rack* rack, const CoreRules* rules) noexcept nogil:
    """Return the letters that a rack can put down."""
    cdef uint64_t letters = 0
    cdef int i
    for i in range(rack.size):
        letters |= rules.index.alphabet if rack.tiles[i] == BLANK else letter_of(rack.tiles[i])
    return letters


cdef inline size_t group_of(const Subrack* subrack) noexcept nogil:
    return subrack.size * BLANK_GROUPS + min(<int>subrack.blanks, <int>BLANK_GROUPS - 1)


cdef inline void group_subracks(Subracks* subracks) noexcept nogil:
    cdef size_t count = subracks.count, place, i
    cdef int* start
    memset(subracks.starts, 0, sizeof(subracks.starts))
    for i in range(count):
        subracks.starts[group_of(&subracks.by_number[i])] += 1
    for i in range(<size_t>GROUPS):
        subracks.starts[i + 1] += subracks.starts[i]
    for i in range(count):
        start = &subracks.starts[group_of(&subracks.by_number[i])]
        place = start[0] = start[0] - 1
        subracks.numbers[place] = i
        subracks.keys[place] = subracks.by_number[i].key


cdef inline const int* groups_of(const Subracks* subracks, int size) noexcept nogil:
    """Return where the subracks of one size start: with no blank, one, two and more; and end."""
    return subracks.starts + size * BLANK_GROUPS


cdef inline const Subrack* whole_rack(const Subracks* subracks) noexcept nogil:
    return &subracks.by_number[subracks.count - 1]


cdef inline int32_t leave_after(const Subracks* subracks, size_t number) noexcept nogil:
    """Return the equity of the tiles that a subrack leaves."""
    return subracks.leaves[subracks.count - 1 - number]


cdef inline int64_t equity(int32_t points, int32_t leave) noexcept nogil:
    return <int64_t>points * EQUITY_PER_POINT + leave
