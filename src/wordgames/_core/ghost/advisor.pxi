"""The Ghost advisor's traversal, and its cache.

An outlook is the value of a fragment for each seat: an array of SeatValue. Seat 0 is the player
to move, so an outlook does not depend on who started. From the minimum word length down, it
depends on the node alone.
"""


cdef enum:
    NEVER = 0xFFFF


cdef struct SeatValue:
    double expert  # This is the chance of losing when everyone plays their best.
    double casual  # This is the least chance of losing when the others only avoid finishing words.
    uint32_t losses  # This seat finishes this many of the words that can end the round.
    # It can make another seat lose within this many letters, or else this is NEVER.
    uint16_t forces_in


# The cache is an array of records, each a CacheHeader followed by a SeatValue for each player. A
# node that is shared between depths above the minimum length has a record for each depth, and they
# are chained through `next`.
cdef struct CacheHeader:
    uint32_t next  # This is the next record of the same node. Record numbers start at 1.
    uint8_t depth
    uint8_t has_options  # This says whether a word of the minimum length lies below the node.


cdef struct LetterOption:
    int letter
    bint completes_word
    SeatValue seats[MAX_GHOST_PLAYERS]


cdef inline bint is_safe(const LetterOption* option) noexcept nogil:
    """Return whether the player who takes an option can always make another player lose."""
    return option.seats[0].forces_in != NEVER


cdef double TOLERANCE = 1e-9  # Risks that are this close count as equal.
RISK_TOLERANCE = TOLERANCE

# The outlooks along the current path lie end to end in one array on the heap, because those of a
# long word would overflow a small stack. A method that is given `seats` writes its result there,
# and uses the rest of the array for deeper nodes. Each letter of a word takes two outlooks.
cdef enum:
    PATH_OUTLOOKS = 2 * (MAX_LENGTH + 1)


@cython.final
cdef class Advisor:
    """Ranks the options from any fragment, for one number of players."""

    cdef Trie trie
    cdef int players, min_length
    cdef object lock  # It guards the cache, which fills as fragments are asked about.
    # The index is node // 2, since a node takes two cells or more. It is NULL if nothing is cached.
    cdef uint32_t* first_record
    cdef char* records
    cdef size_t record_size, record_count, records_capacity

    def __cinit__(self, Trie trie not None, *, int players, int min_length, bint cache):
        if not 1 <= players <= MAX_GHOST_PLAYERS or min_length < 1:
            raise ValueError
        trie.require_narrow()
        self.trie = trie
        self.players = players
        self.min_length = min_length
        self.record_size = sizeof(CacheHeader) + players * sizeof(SeatValue)
        self.lock = RLock()
        if cache:
            self.first_record = <uint32_t*>allocate_zeroed(trie.cell_count // 2, 4)

    def __dealloc__(self):
        free(self.first_record)
        free(self.records)

    def cache_bytes(self):
        if self.first_record == NULL:
            return 0
        with self.lock:
            return self.trie.cell_count // 2 * 4 + self.record_count * self.record_size

    def best(self, str fragment not None):
        """Return the best letter, or None."""
        cdef LetterOption options[MAX_LETTERS]
        if not self.rank(fragment, options):
            return None
        return self.trie.alphabet[options[0].letter]

    def options(self, str fragment not None):
        """Return the figures of every option, best first."""
        cdef LetterOption options[MAX_LETTERS]
        return self.as_records(options, self.rank(fragment, options))

    cdef list as_records(self, const LetterOption* options, int count):
        """Return the options as `RankedLetter` records."""
        cdef int i, seat
        return [
            RankedLetter(
                letter=self.trie.alphabet[options[i].letter],
                completes_word=options[i].completes_word,
                losses_by_seat=tuple(
                    [options[i].seats[seat].losses for seat in range(self.players)]
                ),
                safe=is_safe(&options[i]),
                expert_risk=options[i].seats[0].expert,
                casual_risk=options[i].seats[0].casual,
            )
            for i in range(count)
        ]

    cdef int rank(self, str fragment, LetterOption* options) except -1:
        cdef uint32_t node = self.trie.follow(fragment)
        cdef int depth = len(fragment) if node else 0
        cdef SeatValue* path = <SeatValue*>malloc(PATH_OUTLOOKS * self.players * sizeof(SeatValue))
        if path == NULL:
            out_of_memory()
        try:
            if self.first_record == NULL:
                with nogil:
                    return self.list_options(node, depth, options, path)
            with self.lock, nogil:
                return self.list_options(node, depth, options, path)
        finally:
            free(path)

    cdef int list_options(
        self, uint32_t node, int depth, LetterOption* options, SeatValue* path
    ) except -1 nogil:
        """Fill in the options from a node, best first, and return how many there are."""
        cdef const uint32_t* cells = self.trie.cells
        cdef uint64_t letters = letters_of(cells, node)
        cdef size_t steps = 0
        cdef int count = 0, i, place
        cdef uint32_t child_node
        cdef LetterOption option
        for i in range(popcount(letters)):
            child_node = children_of(cells, node)[i]
            option.letter = lowest_bit(letters)
            letters &= letters - 1
            option.completes_word = depth + 1 >= self.min_length and is_word(cells, child_node)
            if self.after_letter(child_node, depth + 1, path, &steps):
                memcpy(option.seats, path, self.players * sizeof(SeatValue))
                place = count
                while place and is_better(&option, &options[place - 1]):
                    options[place] = options[place - 1]
                    place -= 1
                options[place] = option
                count += 1
        return count

    cdef inline bint after_letter(
        self, uint32_t node, int depth, SeatValue* seats, size_t* steps
    ) except -1 nogil:
        """Give the outlook of the player who moves to a node. Return whether they may."""
        cdef SeatValue* ahead = seats + self.players
        cdef int seat
        if depth >= self.min_length and is_word(self.trie.cells, node):
            seats[0] = SeatValue(expert=1, casual=1, losses=1, forces_in=NEVER)
            for seat in range(1, self.players):
                seats[seat] = SeatValue(expert=0, casual=0, losses=0, forces_in=0)
            return True
        if not self.evaluate_cached(node, depth, ahead, steps):
            return False
        seats[0] = ahead[self.players - 1]
        for seat in range(1, self.players):
            seats[seat] = ahead[seat - 1]
        return True

    cdef bint evaluate_cached(
        self, uint32_t node, int depth, SeatValue* seats, size_t* steps
    ) except -1 nogil:
        """Do what `evaluate` does, through the cache if there is one."""
        if self.first_record == NULL:
            return self.evaluate(node, depth, seats, steps)
        cdef CacheHeader* header
        cdef uint32_t record = self.first_record[node // 2]
        # From this depth on, any word ends the round, so the depths need not be told apart.
        depth = min(depth, self.min_length - 1)
        while record:
            header = <CacheHeader*>(self.records + (record - 1) * self.record_size)
            if header.depth == depth:
                memcpy(seats, header + 1, self.players * sizeof(SeatValue))
                return header.has_options
            record = header.next
        cdef bint has_options = self.evaluate(node, depth, seats, steps)
        self.records = <char*>with_capacity(
            self.records, &self.records_capacity, self.record_count + 1, self.record_size
        )
        header = <CacheHeader*>(self.records + self.record_count * self.record_size)
        header[0] = CacheHeader(self.first_record[node // 2], depth=depth, has_options=has_options)
        memcpy(header + 1, seats, self.players * sizeof(SeatValue))
        self.record_count += 1
        self.first_record[node // 2] = self.record_count
        return has_options

    cdef bint evaluate(
        self, uint32_t node, int depth, SeatValue* seats, size_t* steps
    ) except -1 nogil:
        """Combine the mover's options into an outlook. Return whether there are any."""
        cdef const uint32_t* cells = self.trie.cells
        cdef SeatValue* option = seats + self.players
        cdef int players = self.players, experts = 0, casuals = 0, i, seat
        cdef double least_risk = 2
        cdef uint32_t child_node
        steps[0] += 1
        check_signals_rarely(steps[0])
        memset(seats, 0, players * sizeof(SeatValue))
        seats[0].casual = 1
        seats[0].forces_in = NEVER
        for i in range(popcount(letters_of(cells, node))):
            child_node = children_of(cells, node)[i]
            if not self.after_letter(child_node, depth + 1, option, steps):
                continue
            # An expert picks evenly among the options of least risk.
            if option[0].expert < least_risk - TOLERANCE:
                least_risk = option[0].expert
                experts = 0
                for seat in range(players):
                    seats[seat].expert = 0
            if option[0].expert <= least_risk + TOLERANCE:
                experts += 1
                for seat in range(players):
                    seats[seat].expert += option[seat].expert
            # To every other seat the mover is an opponent: casual, or else at their worst.
            if not (depth + 1 >= self.min_length and is_word(cells, child_node)):
                casuals += 1
                for seat in range(1, players):
                    seats[seat].casual += option[seat].casual
            for seat in range(1, players):
                seats[seat].losses += option[seat].losses
                seats[seat].forces_in = max(seats[seat].forces_in, option[seat].forces_in)
            seats[0].losses += option[0].losses
            seats[0].casual = min(seats[0].casual, option[0].casual)
            seats[0].forces_in = min(seats[0].forces_in, option[0].forces_in)
        if not experts:
            return False
        for seat in range(players):
            seats[seat].expert /= experts
            if seats[seat].forces_in != NEVER:
                seats[seat].forces_in += 1
            if seat and casuals:
                seats[seat].casual /= casuals
        return True


cdef bint is_certain_loss(const LetterOption* option) noexcept nogil:
    """Return whether an option loses even to players who only avoid finishing words."""
    return option.seats[0].casual > 1 - TOLERANCE


cdef bint is_better(const LetterOption* option, const LetterOption* rival) noexcept nogil:
    cdef const SeatValue* ours = &option.seats[0]
    cdef const SeatValue* theirs = &rival.seats[0]
    if fabs(ours.expert - theirs.expert) > TOLERANCE:
        return ours.expert < theirs.expert
    if fabs(ours.casual - theirs.casual) > TOLERANCE:
        return ours.casual < theirs.casual
    if option.completes_word != rival.completes_word:
        return rival.completes_word
    return ours.forces_in < theirs.forces_in


def live_letters(Trie trie not None, str fragment not None, int min_length):
    """Return the letters that keep a fragment the beginning of a word of the minimum length."""
    cdef uint32_t node = trie.follow(fragment)
    cdef uint64_t letters = letters_of(trie.cells, node)
    cdef int i
    trie.require_narrow()
    found = []
    for i in range(popcount(letters)):
        if has_path(trie.cells, children_of(trie.cells, node)[i], min_length - len(fragment) - 1):
            found.append(trie.alphabet[lowest_bit(letters)])
        letters &= letters - 1
    return "".join(found)


cdef bint has_path(const uint32_t* cells, uint32_t node, int depth) noexcept nogil:
    cdef int i
    if depth <= 0:
        return True
    for i in range(popcount(letters_of(cells, node))):
        if has_path(cells, children_of(cells, node)[i], depth - 1):
            return True
    return False
