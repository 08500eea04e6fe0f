"""Work out the value of each turn from a fragment, in any variant.

An outlook is the value of a fragment for each seat: an array of SeatValue. Seat 0 is the player
to move, so an outlook does not depend on who started. From the minimum word length down, it
depends on the node alone. The player who made the fragment has the last seat.
"""


# An outcome says how the round ends for one seat if all the others work against it. A lower
# outcome is better. If the seat can make another lose within n letters, its outcome is n.
# Otherwise it can hold out for n letters at most, and its outcome is LOSS - n.
cdef enum:
    LOSS = 2 * MAX_LENGTH + 1
    DEAD_END = LOSS + 1  # Seat 0 has this outcome if no word below the node is long enough.


cdef struct SeatValue:
    double expert  # This is the chance of losing when everyone plays their best.
    double casual  # This is the least chance of losing when the others only avoid finishing words.
    uint32_t losses  # This seat finishes this many words. It holds only for plain Ghost.
    uint16_t outcome


cdef inline bint is_safe(const SeatValue* value) noexcept nogil:
    """Return whether a seat can always make another player lose."""
    return value.outcome <= MAX_LENGTH


cdef struct TurnOption:
    uint32_t turn, node  # The turn leads to this node.
    bint completes_word
    bint is_evaluated
    bint is_preferred  # The advisor sets this on the options that must come first.
    SeatValue seats[MAX_GHOST_PLAYERS]  # Here, seat 0 is the player who takes the turn.


# The options from one fragment. Set `items` to NULL before use, and call `release_options` after.
cdef struct OptionList:
    int count
    TurnOption* items  # This points to `few` if they fit there, and otherwise to the heap.
    TurnOption few[MAX_LETTERS]


cdef inline void release_options(OptionList* options) noexcept nogil:
    if options.items != options.few:
        free(options.items)


cdef double TOLERANCE = 1e-9  # Risks that are this close count as equal.
RISK_TOLERANCE = TOLERANCE

# A count of ending words is kept if it had to visit this many nodes, so that few are kept.
cdef enum:
    COSTLY_COUNT = 500


@cython.final
cdef class Evaluator:
    """Gives the value of every turn in one graph, for one number of players.

    Many lines of play lead to the same fragment if it grows at both ends. Without a cache, such a
    graph therefore takes exponential time.
    """

    cdef FragmentGraph graph
    cdef Nodes nodes
    cdef int players
    cdef NodeCache cache  # This is None if nothing is cached.
    cdef dict costly_counts  # This maps some nodes to what `count_endings` returns.
    cdef SeatValue at_word[MAX_GHOST_PLAYERS]  # This is the outlook once a word is finished.

    def __cinit__(self, FragmentGraph graph not None, *, int players, bint cache):
        if not 1 <= players <= MAX_GHOST_PLAYERS:
            raise ValueError
        self.graph = graph
        self.nodes = graph.nodes
        self.players = players
        self.costly_counts = {}
        self.at_word[players - 1] = SeatValue(expert=1, casual=1, losses=1, outcome=LOSS)
        if cache:
            self.cache = NodeCache(graph.cell_count, players * sizeof(SeatValue))

    def cache_bytes(self):
        return 0 if self.cache is None else self.cache.bytes_used()

    cdef int list_options(self, str fragment, OptionList* options) except -1:
        """Fill in the options from a fragment, in the order of their turns."""
        cdef Place place = self.graph.place_of(fragment)
        cdef int missing_letters = place.missing_letters - 1, count = 0, i
        cdef Edges edges = edges_of(self.nodes, place.node)
        cdef bint are_evaluated = True
        cdef TurnOption* option
        cdef const SeatValue* outlook
        options.count = child_count(self.nodes, place.node)
        options.items = options.few
        if options.count > MAX_LETTERS:
            options.items = <TurnOption*>allocate_zeroed(options.count, sizeof(TurnOption))
        option = options.items
        while next_edge(&edges):
            option.turn, option.node = edges.letter | place.reversal, edges.child
            outlook = self.ready_outlook(edges.child, missing_letters)
            option.completes_word = outlook == self.at_word
            option.is_preferred = False
            option.is_evaluated = outlook != NULL
            if option.is_evaluated:
                self.set_value(option, outlook)
            else:
                are_evaluated = False
            option += 1
        # Looking the options up takes less time than releasing the GIL, so only a search does that.
        if not are_evaluated:
            with nogil:
                self.evaluate_options(options, missing_letters)
        for i in range(options.count):
            if options.items[i].seats[0].outcome != DEAD_END:
                if count != i:
                    options.items[count] = options.items[i]
                count += 1
        options.count = count
        return 0

    cdef inline const SeatValue* ready_outlook(
        self, uint32_t node, int missing_letters
    ) noexcept nogil:
        """Return the outlook of a node if that needs no search, and otherwise NULL."""
        if missing_letters <= 0 and is_word(self.nodes.cells, node):
            return self.at_word
        if self.cache is None:
            return NULL
        # With one letter missing, the next word already counts, so fewer need not be told apart.
        return <const SeatValue*>self.cache.find(node, max(missing_letters, 1))

    cdef inline void set_value(self, TurnOption* option, const SeatValue* outlook) noexcept nogil:
        """Give an option the outlook that it leads to, with the seats numbered from its player."""
        cdef int seat
        option.seats[0] = outlook[self.players - 1]
        for seat in range(1, self.players):
            option.seats[seat] = outlook[seat - 1]
        if outlook[0].outcome == DEAD_END:
            option.seats[0].outcome = DEAD_END

    cdef int evaluate_options(self, OptionList* options, int missing_letters) except -1 nogil:
        """Search below each option that has no value yet."""
        # The outlooks along the current path lie end to end on the heap, because those of a long
        # word would overflow a small stack.
        cdef SeatValue* path = <SeatValue*>malloc(MAX_LENGTH * self.players * sizeof(SeatValue))
        cdef size_t steps = 0
        cdef int i
        if path == NULL:
            out_of_memory()
        try:
            for i in range(options.count):
                if not options.items[i].is_evaluated:
                    self.evaluate(options.items[i].node, missing_letters, path, &steps)
                    self.set_value(&options.items[i], path)
        finally:
            free(path)
        return 0

    cdef int evaluate(
        self, uint32_t node, int missing_letters, SeatValue* seats, size_t* steps
    ) except -1 nogil:
        """Combine the mover's options into an outlook, and cache it.

        The outlook is written at `seats`. The rest of that array is used for deeper nodes.
        """
        cdef const uint32_t* children = children_of(self.nodes.cells, node)
        cdef int players = self.players, experts = 0, casuals = 0, i, seat
        cdef const SeatValue* after  # This is the outlook after a turn, where each seat is 1 less.
        cdef const SeatValue* own
        cdef double least_risk = 2
        steps[0] += 1
        check_signals_rarely(steps[0])
        memset(seats, 0, players * sizeof(SeatValue))
        seats[0].casual = 1
        seats[0].outcome = DEAD_END
        for i in range(child_count(self.nodes, node)):
            after = self.ready_outlook(children[i], missing_letters - 1)
            if after == NULL:
                self.evaluate(children[i], missing_letters - 1, seats + players, steps)
                after = seats + players
            if after[0].outcome == DEAD_END:
                continue
            own = &after[players - 1]
            # An expert picks evenly among the options of least risk.
            if own.expert < least_risk - TOLERANCE:
                least_risk = own.expert
                experts = 0
                for seat in range(players):
                    seats[seat].expert = 0
            if own.expert <= least_risk + TOLERANCE:
                experts += 1
                seats[0].expert += own.expert
                for seat in range(1, players):
                    seats[seat].expert += after[seat - 1].expert
            # To every other seat the mover is an opponent: casual, or else at their worst.
            if after != self.at_word:
                casuals += 1
                for seat in range(1, players):
                    seats[seat].casual += after[seat - 1].casual
            for seat in range(1, players):
                seats[seat].losses += after[seat - 1].losses
                seats[seat].outcome = max(seats[seat].outcome, after[seat - 1].outcome)
            seats[0].losses += own.losses
            seats[0].casual = min(seats[0].casual, own.casual)
            seats[0].outcome = min(seats[0].outcome, own.outcome)
        if experts:
            for seat in range(players):
                if experts > 1:
                    seats[seat].expert /= experts
                if seat and casuals > 1:
                    seats[seat].casual /= casuals
                # Whether the seat wins or loses, the end is one letter further from here.
                seats[seat].outcome += 1 if is_safe(&seats[seat]) else -1
        if self.cache is not None:
            self.cache.store(node, max(missing_letters, 1), seats)
        return 0

    cdef tuple losses_by_seat(self, const TurnOption* option):
        """Return how many different words each seat could finish after an option."""
        cdef int seat
        if not self.graph.both_ends or option.completes_word:
            return tuple([option.seats[seat].losses for seat in range(self.players)])
        # Here many lines of play end on the same word, so the children's counts do not add up.
        losses = self.costly_counts.get(option.node)
        if losses is not None:
            return losses
        cdef uint32_t counts[MAX_GHOST_PLAYERS]
        cdef size_t visited
        with nogil:
            visited = self.count_endings(option.node, counts)
        losses = tuple([counts[seat] for seat in range(self.players)])
        if visited >= COSTLY_COUNT:
            self.costly_counts[option.node] = losses
        return losses

    cdef size_t count_endings(self, uint32_t start, uint32_t* counts) except 0 nogil:
        """Count the words that each seat can finish, after seat 0 has moved to a node.

        The search takes all the fragments of one length at a time. It returns how many it visited.
        """
        cdef uint8_t* seen = <uint8_t*>allocate_zeroed(self.graph.cell_count // 16 + 1, 1)
        cdef uint32_t* queue = NULL
        cdef size_t capacity = 0, count = 1, level_end = 1, visited = 0
        cdef uint32_t node, longer
        cdef int seat = 0, i
        memset(counts, 0, self.players * sizeof(uint32_t))
        try:
            queue = <uint32_t*>with_capacity(queue, &capacity, 1, 4)
            queue[0] = start
            while visited < count:
                if visited == level_end:
                    level_end = count
                    seat = (seat + 1) % self.players
                node = queue[visited]
                visited += 1
                check_signals_rarely(visited)
                if is_word(self.nodes.cells, node):
                    counts[seat] += 1
                    continue
                queue = <uint32_t*>with_capacity(
                    queue, &capacity, count + child_count(self.nodes, node), 4
                )
                for i in range(child_count(self.nodes, node)):
                    longer = children_of(self.nodes.cells, node)[i]
                    if not seen[longer // 16] & bit(longer // 2 % 8):
                        seen[longer // 16] |= bit(longer // 2 % 8)
                        queue[count] = longer
                        count += 1
        finally:
            free(seen)
            free(queue)
        return visited
