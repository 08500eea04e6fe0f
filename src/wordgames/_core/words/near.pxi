"""The words within an edit distance of a query, by a bit-parallel Levenshtein automaton.

The search walks the trie depth first. At each node it knows which prefixes of the query can be
turned into the node's fragment with no edits, with one edit, and so on up to the distance.

Such a prefix cannot differ in length from the fragment by more than the distance. So a set of
prefixes is a band of 2 * distance + 1 bits, however long the query is. At a node of some depth,
bit j stands for the prefix of depth + j - distance letters. When the fragment and the prefix both
gain a letter, the bit therefore stays where it is.
"""


cpdef enum:
    MAX_DISTANCE = 15  # The band of this distance is the widest that fits in 32 bits.


# The automaton's state after a fragment. Both arrays hold a band for each number of edits.
cdef struct AutomatonState:
    # The prefixes of the query that are at most this many edits from the fragment.
    uint32_t within[MAX_DISTANCE + 1]
    # Those of them for which the fragment's last letter may be the first half of a swap.
    uint32_t swapping[MAX_DISTANCE + 1]


# The states that the children of one node can have. They are kept on the heap, because a pair for
# each letter of a long word would overflow a small stack.
cdef struct NextStates:
    AutomatonState after_match, after_mismatch


# The part of the query that the band covers at one depth.
cdef struct Window:
    uint32_t prefixes  # The bits that stand for a prefix no longer than the query.
    uint32_t whole_query  # The bit that stands for the whole query, or 0 if none does.
    uint64_t letters  # The letters that follow any of these prefixes in the query.
    uint32_t followed_by[MAX_LETTERS + 1]  # For each letter, the prefixes that it follows.


@cython.final
@cython.internal
cdef class NearSearch:
    """One search for the words near a query."""

    cdef Trie trie
    cdef int distance
    cdef uint8_t query[MAX_LENGTH + MAX_DISTANCE]
    cdef int query_length
    # The query's letters again, as bits of a mask. A letter outside the alphabet has no bit.
    cdef uint64_t letter_bits[MAX_LENGTH + MAX_DISTANCE]
    cdef Window* windows  # There is one for each depth.
    cdef NextStates* next_states  # There is a pair for each depth.
    cdef Letter word[MAX_LENGTH]
    cdef FoundWords found[MAX_DISTANCE + 1]  # There is a list for each distance.
    cdef size_t steps

    def __cinit__(self, Trie trie not None, str query not None, int distance):
        if not 0 <= distance <= MAX_DISTANCE or len(query) > MAX_LENGTH + distance:
            raise ValueError
        trie.require_narrow()
        self.trie, self.distance, self.query_length = trie, distance, len(query)
        for i in range(self.query_length):
            self.query[i] = trie.code(query[i])
            self.letter_bits[i] = bit(self.query[i]) & bits_below(MAX_LETTERS)
        # The walk goes as deep as the longest word in range, and looks one letter further.
        cdef int depths = self.query_length + distance + 2
        self.make_windows(depths)
        self.next_states = <NextStates*>allocate_zeroed(depths, sizeof(NextStates))

    def __dealloc__(self):
        free(self.windows)
        free(self.next_states)
        for edits in range(MAX_DISTANCE + 1):
            free(self.found[edits].data)

    cdef int make_windows(self, int count) except -1:
        cdef int depth, j, length
        cdef Window* window
        self.windows = <Window*>allocate_zeroed(count, sizeof(Window))
        for depth in range(count):
            window = &self.windows[depth]
            for j in range(2 * self.distance + 1):
                length = depth + j - self.distance
                if length <= self.query_length:
                    window.prefixes |= bit(j)
                if length == self.query_length:
                    window.whole_query = bit(j)
                if 0 <= length < self.query_length:
                    window.letters |= self.letter_bits[length]
                    window.followed_by[self.query[length]] |= bit(j)
        return 0

    cdef int run(self) except -1 nogil:
        # A prefix is as many edits from the empty fragment as it has letters.
        cdef AutomatonState start
        cdef int edits
        memset(&start, 0, sizeof(AutomatonState))
        for edits in range(self.distance + 1):
            start.within[edits] = bits_below(edits + 1) << self.distance & self.windows[0].prefixes
        return self.visit(self.trie.root, 0, &start, self.viable_mask(&start, 0))

    cdef inline void advance(
        self, const AutomatonState* before, int depth, uint32_t matches, AutomatonState* after
    ) noexcept nogil:
        """Work out the state after one more letter, which follows the prefixes in `matches`."""
        cdef uint32_t prefixes = self.windows[depth + 1].prefixes
        cdef uint32_t matched, replaced, inserted, deleted, swapped
        cdef int edits
        after.within[0] = before.within[0] & matches
        for edits in range(1, self.distance + 1):
            matched = before.within[edits] & matches
            replaced = before.within[edits - 1]
            inserted = before.within[edits - 1] >> 1
            deleted = after.within[edits - 1] << 1
            swapped = before.swapping[edits] & (matches << 1)
            after.within[edits] = (matched | replaced | inserted | deleted | swapped) & prefixes
            after.swapping[edits] = before.within[edits - 1] & (matches >> 1)

    cdef inline uint64_t viable_mask(self, const AutomatonState* state, int depth) noexcept nogil:
        """Return the bits of a node's mask that can lead to a near word from this state.

        While an edit is left, any letter can. After that, only a letter that follows one of the
        prefixes can. This covers the second half of a swap, since its first half also counts as
        an insertion. The word bit is set if the fragment itself is near enough.
        """
        cdef uint32_t whole_query = self.windows[depth].whole_query
        cdef uint32_t prefixes = state.within[self.distance]
        cdef uint64_t mask = bit(WORD_BIT) if prefixes & whole_query else 0
        if self.distance and state.within[self.distance - 1]:
            return mask | bits_below(MAX_LETTERS)
        prefixes &= ~whole_query
        while prefixes:
            mask |= self.letter_bits[depth + lowest_bit(prefixes) - self.distance]
            prefixes &= prefixes - 1
        return mask

    cdef inline uint64_t letters_leading_to(
        self, uint32_t node, uint64_t letters, uint64_t viable
    ) noexcept nogil:
        """Return those of a node's `letters` whose child has a viable bit in its own mask.

        Few do, and a processor cannot predict which. This loop is faster than a test before each
        visit, because it needs no branch on the answer.
        """
        cdef const uint32_t* cells = self.trie.cells
        cdef const uint32_t* children = children_of(cells, node)
        cdef uint64_t remaining = letters_of(cells, node), kept = 0, is_viable
        while remaining:
            is_viable = (mask_of(cells, children[0]) & viable) != 0
            kept |= is_viable << lowest_bit(remaining)
            remaining &= remaining - 1
            children += 1
        return kept & letters

    cdef int visit(
        self, uint32_t node, int depth, const AutomatonState* state, uint64_t viable
    ) except -1 nogil:
        """Gather the near words at and below a node. `viable` is the state's viable mask."""
        cdef const uint32_t* cells = self.trie.cells
        cdef const Window* window = &self.windows[depth]
        cdef uint64_t letters = letters_of(cells, node) & viable
        cdef uint64_t mismatches = letters & ~window.letters, viable_after_mismatch = 0
        cdef AutomatonState* after_match = &self.next_states[depth].after_match
        cdef AutomatonState* after_mismatch = &self.next_states[depth].after_mismatch
        cdef uint32_t next_node
        cdef int letter, edits = 0
        self.steps += 1
        check_signals_rarely(self.steps)
        if mask_of(cells, node) & viable & bit(WORD_BIT):
            while not state.within[edits] & window.whole_query:
                edits += 1
            add_word(&self.found[edits], self.word, depth)
        # Most letters are not in this part of the query. They all lead to the same state.
        if mismatches:
            self.advance(state, depth, 0, after_mismatch)
            viable_after_mismatch = self.viable_mask(after_mismatch, depth + 1)
            letters &= window.letters
            letters |= self.letters_leading_to(node, mismatches, viable_after_mismatch)
        while letters:
            letter = self.word[depth] = lowest_bit(letters)
            letters &= letters - 1
            next_node = narrow_child(cells, node, letter)
            if mismatches & bit(letter):
                self.visit(next_node, depth + 1, after_mismatch, viable_after_mismatch)
            else:
                self.advance(state, depth, window.followed_by[letter], after_match)
                viable = self.viable_mask(after_match, depth + 1)
                if mask_of(cells, next_node) & viable:
                    self.visit(next_node, depth + 1, after_match, viable)
        return 0


def near(Trie trie not None, str word not None, int distance):
    """Return (word, distance) pairs, nearest first and then in the trie's order."""
    query = trie.as_stored(word)
    if len(query) > MAX_LENGTH + distance:
        return []
    cdef NearSearch search = NearSearch(trie, query, distance)
    cdef int edits
    with nogil:
        search.run()
    return [
        (found, edits)
        for edits in range(distance + 1)
        for found in spelled_words(&search.found[edits], trie)
    ]
