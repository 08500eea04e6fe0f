"""Collect the statistics from which leave values are trained.

On the boards of self-play, the learner tries random racks. A rack's *advantage* is the equity of
its best turn, less the mean of that for the other racks on the same board. Each group of tiles on
the rack is credited with that advantage, so `sums / weights` is the mean advantage of a group.
"""


cdef enum:
    SAMPLES = 8  # This many racks are tried on each board. It is a guess.


@cython.final
cdef class LeaveLearner:
    """The learner of one thread. It adds to the caller's *sums* and *weights* in place."""

    cdef Player player  # This player finds the best equity of each sampled rack.
    cdef LeaveTable groups  # This lists the groups of tiles to be valued. Its values are not used.
    # Both arrays hold doubles, by `LeaveEntry.number`. Index 0 collects the unlisted groups.
    cdef HeldArray sums, weights

    def __cinit__(self, Player player not None, LeaveTable groups not None, *, sums, weights):
        self.player, self.groups = player, groups
        self.sums = hold_array(sums, "d", is_writable=True)
        self.weights = hold_array(weights, "d", is_writable=True)
        if not self.sums.count == self.weights.count == groups.count + 1:
            raise ValueError

    cdef int sample(
        self, Generator generator, const CorePosition* actual, uint64_t seed
    ) except -1 nogil:
        """Try random racks on a position's board, and credit their groups.

        The racks are drawn from all the tiles that are not on the board. The racks of real play
        would be a biased sample, because players choose what to keep.
        """
        cdef CorePosition position = actual[0]
        cdef Rack racks[SAMPLES]
        cdef double equities[SAMPLES]
        cdef uint16_t counts[64]
        cdef uint8_t pool[MAX_TILES]
        cdef double total = 0, mean_of_others
        cdef Choice choice
        cdef int i, j, pool_size
        memcpy(counts, position.unseen, sizeof(counts))
        for i in range(position.rack.size):
            counts[position.rack.tiles[i]] += 1
        pool_size = list_tiles(pool, counts)
        position.countdown = full_countdown(position.rules)
        for i in range(SAMPLES):
            shuffle(pool, pool_size, derive_seed(seed, i))
            position.rack.size = 0
            for j in range(position.rules.rack_size):
                add_tile(&position.rack, pool[j])
            self.player.choose(&choice, generator, &position, 0)
            racks[i] = position.rack
            equities[i] = choice.equity / <double>EQUITY_PER_POINT
            total += equities[i]
        # Comparing each rack with the others cancels out how good the board itself is.
        for i in range(SAMPLES):
            mean_of_others = (total - equities[i]) / (SAMPLES - 1)
            generator.set_rack(position.rules, &racks[i])
            self.credit_groups(generator.subracks, equities[i] - mean_of_others)
        return 0

    cdef void credit_groups(self, const Subracks* subracks, double advantage) noexcept nogil:
        """Credit each group with a rack's advantage, once for each way to pick it from the rack."""
        cdef const Rack* rack = &subracks.rack
        cdef double* sums = <double*>self.sums.view.buf
        cdef double* weights = <double*>self.weights.view.buf
        cdef int32_t ways[MAX_SUBRACKS]
        cdef int stride = 1, count = 1, i, j, number, size, index
        # The ways to pick each subrack are counted one tile at a time, as in Pascal's triangle.
        # Picking the tile adds `stride` to a subrack's number.
        memset(ways, 0, subracks.count * sizeof(int32_t))
        ways[0] = 1
        for i in range(rack.size):
            if i == 0 or rack.tiles[i] != rack.tiles[i - 1]:
                stride = count
            count += stride
            for j in range(count - 1, stride - 1, -1):
                ways[j] += ways[j - stride]
        for size in range(1, min(rack.size, self.groups.data.longest) + 1):
            for index in range(first_index(subracks, size), end_index(subracks, size)):
                number = find_leave(&self.groups.data, leave_key(subracks, index)).number
                sums[number] += ways[subracks.numbers[index]] * advantage
                weights[number] += ways[subracks.numbers[index]]
