"""Add up, for groups of tiles, how much better than usual the racks that hold them do."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, EQUITY_PER_POINT, Rack, add_tile
from wordgames._core.play.ending cimport full_countdown
from wordgames._core.play.leaves cimport find_leave, leave_key
from wordgames._core.play.match cimport Choice, list_tiles
from wordgames._core.support.random_numbers cimport derive_seed, shuffle
from wordgames._core.support.limits cimport MAX_TILES


cdef enum:
    SAMPLES = 8  # racks that are tried on each board


@cython.final
cdef class LeaveLearner:
    def __cinit__(
        self, Player player not None, LeaveTable groups not None, *, double[::1] sums,
        double[::1] weights
    ):
        if not len(sums) == len(weights) == <Py_ssize_t>groups.count + 1:
            raise ValueError
        self.player, self.groups, self.sums, self.weights = player, groups, sums, weights

    cdef int sample(
        self, Generator generator, const CorePosition* actual, uint64_t seed
    ) except -1 nogil:
        """Try random racks on this board. The racks of real play would be a biased sample."""
        cdef CorePosition position = actual[0]
        cdef Rack racks[SAMPLES]
        cdef double equities[SAMPLES]
        cdef uint16_t counts[64]
        cdef uint8_t pool[MAX_TILES]
        cdef double total = 0
        cdef Choice choice
        cdef int i, j, size
        memcpy(counts, position.unseen, sizeof(counts))
        for i in range(position.rack.size):
            counts[position.rack.tiles[i]] += 1
        size = list_tiles(pool, counts)
        position.countdown = full_countdown(position.rules)
        for i in range(SAMPLES):
            shuffle(pool, size, derive_seed(seed, i))
            position.rack.size = 0
            for j in range(position.rules.rack_size):
                add_tile(&position.rack, pool[j])
            self.player.choose(&choice, generator, &position)
            racks[i] = position.rack
            equities[i] = choice.equity / <double>EQUITY_PER_POINT
            total += equities[i]
        for i in range(SAMPLES):  # against the other racks, so that the board's own worth cancels
            generator.set_rack(position.rules, &racks[i])
            self.credit_groups(generator.subracks, equities[i] - (total - equities[i]) / (SAMPLES - 1))
        return 0

    cdef void credit_groups(self, const Subracks* subracks, double gain) noexcept nogil:
        """Credit each group once for every way to pick it from the rack."""
        cdef const Rack* rack = &subracks.rack
        cdef int32_t ways[MAX_SUBRACKS]
        cdef int stride = 1, count = 1, i, j, number
        memset(ways, 0, subracks.count * sizeof(int32_t))
        ways[0] = 1
        for i in range(rack.size):
            if not i or rack.tiles[i] != rack.tiles[i - 1]:
                stride = count
            count += stride
            for j in range(count - 1, stride - 1, -1):
                ways[j] += ways[j - stride]
        for i in range(1, subracks.count):
            if subracks.by_number[i].size <= self.groups.values.longest:
                number = find_leave(&self.groups.values, leave_key(&subracks.by_number[i])).number
                self.sums[number] += ways[i] * gain
                self.weights[number] += ways[i]
