"""Gather a rack's plays line by line, generating only those of lines not met before."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from wordgames._core.movegen.grid cimport Rulebook, zobrist_key_of_play
from wordgames._core.movegen.subracks cimport Subracks
from wordgames._core.movegen.wordmap cimport letter_key
from wordgames._core.support.bits cimport mix, prefetch
from wordgames._core.support.runtime cimport with_capacity, allocate_zeroed


cdef enum:
    SLOTS = 1 << 17
    MAX_CACHED_PLAYS = 1 << 19

cdef uint64_t LINE_SALT = 0x9E3779B97F4A7C15


cdef uint64_t zobrist_key_of_rack(const Rack* rack) noexcept nogil:
    cdef uint64_t key = 0
    cdef int i
    for i in range(rack.size):
        key += letter_key(rack.tiles[i])
    return mix(key + 1)


@cython.final
cdef class LineCache:
    """For one thread. Its owner keeps the rulebook alive."""

    def __cinit__(self, Rulebook rulebook not None):
        self.rules = &rulebook.rules
        self.generator = Generator()
        self.slots = <LinePlays*>allocate_zeroed(SLOTS, sizeof(LinePlays))

    def __dealloc__(self):
        free(self.slots)
        free(self.listed)
        free(self.fresh.items)

    cdef void clear_if_full(self) noexcept nogil:
        """Start afresh if the cache is full. All that was gathered before is then void."""
        if self.count > MAX_CACHED_PLAYS:
            memset(self.slots, 0, SLOTS * sizeof(LinePlays))
            self.count = 0

    cdef int find_plays(
        self, RackPlays* gathered, const BoardState* squares, const Rack* rack, uint64_t rack_key
    ) except -1 nogil:
        cdef uint64_t keys[LINES]
        cdef uint8_t numbers[LINES]
        cdef uint64_t salt = rack_key + (squares.tile_count == 0)
        cdef LinePlays* line
        cdef int count = 0, direction, number, i
        cdef int32_t out_points = -1
        for direction in range(2):
            for number in range(self.rules.lines[direction]):
                numbers[count] = direction * MAX_SIDE + number
                keys[count] = squares.lines[direction][number].key + salt + numbers[count] * LINE_SALT
                prefetch(&self.slots[keys[count] % SLOTS])
                count += squares.lines[direction][number].key != 0 or not squares.tile_count
        gathered.count = gathered.plays = gathered.best_worth = 0
        gathered.best_out = -1
        for i in range(count):
            line = &self.slots[keys[i] % SLOTS]
            if line.key != keys[i]:
                if self.prepared != rack_key:
                    self.generator.set_rack(self.rules, rack)
                    self.prepared = rack_key
                self.generate(line, squares, numbers[i], rack)
                line.key = keys[i]
            if line.out_count and self.listed[line.first].play.points > out_points:
                out_points = self.listed[line.first].play.points
                gathered.best_out = gathered.count
            gathered.lines[gathered.count] = line[0]
            gathered.numbers[gathered.count] = numbers[i]
            gathered.count += line.count != 0
            gathered.plays += line.count
            gathered.best_worth = max(gathered.best_worth, line.best_worth)
        return 0

    cdef int generate(
        self, LinePlays* line, const BoardState* squares, int number, const Rack* rack
    ) except -1 nogil:
        cdef const Subracks* subracks = self.generator.subracks
        cdef CachedPlay made
        cdef CachedPlay* listed
        cdef size_t i, at
        self.fresh.count = 0
        self.generator.line_plays(squares, number // MAX_SIDE, number % MAX_SIDE, &self.fresh)
        self.listed = <CachedPlay*>with_capacity(
            self.listed, &self.capacity, self.count + self.fresh.count, sizeof(CachedPlay)
        )
        listed = self.listed + self.count
        line[0] = LinePlays(0, self.count, self.fresh.count, 0, 0)
        self.count += self.fresh.count
        for i in range(self.fresh.count):
            made.play = self.fresh.items[i]
            made.tile_points = subracks.by_number[made.play.subrack].points
            made.key = zobrist_key_of_play(&made.play)
            at = i
            if made.play.count == rack.size:
                at = line.out_count
                listed[i] = listed[at]
                while at and listed[at - 1].play.points < made.play.points:
                    listed[at] = listed[at - 1]
                    at -= 1
                line.out_count += 1
            else:
                line.best_worth = max(line.best_worth, made.play.points + made.tile_points)
            listed[at] = made
        return 0
