"""The words within an edit distance of a query, by a bit-parallel Levenshtein automaton.

The search walks the trie depth first. At each node it knows which prefixes of the query can be
turned into the node's fragment with no edits, with one edit, and so on up to the distance.

Such a prefix cannot differ in length from the fragment by more than the distance. So a set of
prefixes is a band of 2 * distance + 1 bits, however long the query is. At a node of some depth,
bit j stands for the prefix of depth + j - distance letters. When the fragment and the prefix both
gain a letter, the bit therefore stays where it is.

Most of the work goes on edits near the root, where nodes have many children. A second trie, of the
words spelt backwards, avoids most of it. One end of the query has at most half of the edits, so
each trie is walked with only that many allowed in the end that it reads first. This is known as the
forward-backward method.
"""


cpdef enum:
    MAX_DISTANCE = 15  # The band of this distance is the widest that fits in 32 bits.
    # A set of kinds of edit is a sum of these.
    INSERT = 1
    DELETE = 2
    REPLACE = 4
    SWAP = 8

cdef enum:
    # The backward trie is made after one search for every this many words, so that a program
    # which asks little never waits for it.
    WORDS_PER_SEARCH = 1000
    MAX_BACKWARD_WORDS = 2_000_000  # For more words, the wait would be seconds.
    PREFETCHED_LINES = 6


# The automaton's state after a fragment. Both arrays hold a band for each number of edits.
cdef struct AutomatonState:
    # The prefixes of the query that are at most this many edits from the fragment.
    uint32_t within[MAX_DISTANCE + 1]
    # Those for which the fragment's last letter may be the first half of a swap.
    uint32_t swapping[MAX_DISTANCE + 1]
    bint can_edit  # If this is not set, the next letter must be one that the query has there.
    bint is_spent  # If this is set, every edit has been made in full.


# What a walk keeps for one depth. It is on the heap, because it would overflow a small stack.
cdef struct Level:
    uint32_t prefixes  # The bits that stand for a prefix no longer than the query.
    uint32_t whole_query  # The bit that stands for the whole query, or 0 if none does.
    uint32_t past_head  # The bits that stand for a prefix that holds the query's whole head.
    AutomatonState after_match, after_mismatch  # The children of a node have these states.


cdef struct NearWord:
    double weight
    const Letter* word  # This is set at the end of each round, since `found` moves as it grows.
    size_t start  # The word begins here in the search's `found`.
    int edits


cdef int compare_spellings(const Letter* one, const Letter* other) noexcept nogil:
    """Compare two words that each begin with their length, as `strcmp` would."""
    cdef int i
    for i in range(1, <int>min(one[0], other[0]) + 1):
        if one[i] != other[i]:
            return -1 if one[i] < other[i] else 1
    return <int>one[0] - <int>other[0]


cdef int compare_near_words(const void* first, const void* second) noexcept nogil:
    """Put heavier words first, then earlier ones, and then the same word with fewer edits."""
    cdef const NearWord* one = <const NearWord*>first
    cdef const NearWord* other = <const NearWord*>second
    if one.weight != other.weight:
        return -1 if one.weight > other.weight else 1
    return compare_spellings(one.word, other.word) or one.edits - other.edits


@cython.final
@cython.internal
@cython.no_gc
cdef class NearSearch:
    """One search for the words near a query."""

    cdef Trie trie, backwards  # The second is None if the search has to do without it.
    cdef const double* weights  # This and `counts` are NULL if the trie has no weights.
    cdef const uint32_t* counts
    cdef int query_length
    # Each of these is all ones if that kind of edit is allowed, and otherwise 0.
    cdef uint32_t inserts, deletes, replaces, swaps
    cdef size_t limit, steps
    cdef FoundWords found
    cdef NearWord* results
    cdef size_t count, capacity

    # The rest describes the current walk.
    cdef Nodes nodes
    cdef bint is_backward
    cdef int least, distance  # It reports the words that are this far away, or in between.
    cdef int head_edits  # At most this many edits may begin in the query's head.
    cdef Level* levels  # This block of memory also holds `query` and `word`.
    # These are the query's letters in the order of the walk, with `absent` beyond both ends.
    cdef Letter* query
    cdef Letter* word

    def __dealloc__(self):
        free(self.levels)
        free(self.found.data)
        free(self.results)

    cdef int prepare(self, WeightedTrie trie, str query, int distance, int kinds) except -1:
        cdef WeightTable table = trie.weight_table()
        cdef int i, length = len(query)
        self.trie, self.query_length = trie, length
        if table is not None:
            self.weights, self.counts = table.weights, trie.word_counts()
            self.backwards = backward_trie(trie, table)
        self.inserts = UINT32_MAX if kinds & INSERT else 0
        self.deletes = UINT32_MAX if kinds & DELETE else 0
        self.replaces = UINT32_MAX if kinds & REPLACE else 0
        self.swaps = UINT32_MAX if kinds & SWAP else 0
        # The walk goes as deep as the longest word in range, and looks one letter further. The
        # band reaches `distance` letters to either side of that.
        cdef int depths = length + distance + 2, padded = depths + 2 * distance
        self.levels = <Level*>malloc(depths * sizeof(Level) + (depths + padded) * sizeof(Letter))
        if self.levels == NULL:
            out_of_memory()
        self.word = <Letter*>(self.levels + depths)
        self.query = self.word + depths + distance
        for i in range(-distance, padded - distance):
            self.query[i] = trie.code(query[i]) if 0 <= i < length else trie.absent
        return 0

    cdef int run(self, int distance, size_t limit) except -1 nogil:
        """Gather and rank the words within a distance, or at least the first `limit` of them."""
        # A search costs many times what one with an edit fewer does. So if it may be able to stop
        # early, it takes a round for each distance.
        cdef int edits = 0 if limit < <size_t>self.trie.word_count else distance
        cdef size_t first_new
        self.limit = limit
        while edits <= distance and self.count < limit:
            self.distance, first_new = edits, self.count
            self.gather()
            self.rank(first_new)
            self.least = edits = edits + 1
        return 0

    cdef int gather(self) except -1 nogil:
        """Find the words that are from `least` to `distance` edits away."""
        cdef int distance = self.distance, length = self.query_length
        if not distance:
            self.nodes = self.trie.nodes
            return self.finish(self.trie.root, 0, 0)
        if self.backwards is None or length <= distance + 1:
            return self.walk(self.trie.nodes, self.trie.root, 0, distance)
        # The two heads leave out one letter between them, which a swap may share with either. A
        # word that has too many edits for the first walk has few enough left for the second.
        cdef int forward_edits = (distance - 1) // 2
        # If the first walk allows fewer edits than the second, a shorter head serves it as well.
        cdef int head = length // 2 if distance % 2 else length * 2 // 5
        self.walk(self.trie.nodes, self.trie.root, head, forward_edits)
        self.turn_round()
        self.walk(
            self.backwards.nodes, self.backwards.root, length - head - 1,
            distance - forward_edits - 1,
        )
        self.turn_round()
        return 0

    cdef void turn_round(self) noexcept nogil:
        self.is_backward = not self.is_backward
        reverse_letters(self.query, self.query_length)

    cdef int walk(self, Nodes nodes, uint32_t node, int head, int head_edits) except -1 nogil:
        """Search from a root. At most `head_edits` edits may begin in the first `head` letters."""
        cdef int distance = self.distance, depth, edits, end
        cdef uint64_t band = bits_below(2 * distance + 1)
        cdef Level* level
        self.nodes, self.head_edits = nodes, head_edits
        # A head with no edits needs no automaton.
        cdef int start_depth = 0 if head_edits else head
        for depth in range(start_depth):
            self.word[depth] = self.query[depth]
            node = child(nodes, node, self.query[depth])
            prefetch_subtree(nodes.cells, node, PREFETCHED_LINES)
        if not node:
            return 0
        for depth in range(start_depth, self.query_length + distance + 2):
            level = &self.levels[depth]
            # The whole query is bit `end - 1`. The cap of 33 leaves that bit outside any band.
            end = min(self.query_length + 1 - depth + distance, 33)
            level.prefixes = bits_below(end) & band
            level.whole_query = bit(end) >> 1 & band
            level.past_head = ~bits_below(min(max(head - depth + distance, 0), 32))
        # The fragment is a prefix of the query, and each deletion reaches the next longer prefix.
        cdef AutomatonState start
        cdef uint32_t fewer, deleted
        start.within[0], start.swapping[0], start.can_edit = bit(distance), 0, True
        for edits in range(1, distance + 1):
            fewer = start.within[edits - 1]
            deleted = (fewer & self.editable(start_depth, edits) & self.deletes) << 1
            start.within[edits] = (fewer | deleted) & self.levels[start_depth].prefixes
            start.swapping[edits] = 0
        return self.branch(node, start_depth, &start)

    cdef inline uint32_t editable(self, int depth, int edits) noexcept nogil:
        """Return the prefixes after which the edit with this number, from 1, may be made."""
        return UINT32_MAX if edits <= self.head_edits else self.levels[depth].past_head

    cdef inline void advance(
        self, const AutomatonState* before, int depth, uint32_t matches, AutomatonState* after
    ) noexcept nogil:
        """Work out the state after one more letter, which follows the prefixes in `matches`."""
        cdef uint32_t prefixes = self.levels[depth + 1].prefixes
        cdef uint32_t within = before.within[0] & matches, swapping = 0, can_edit = 0
        cdef uint32_t spare, deletable, fewer = 0
        cdef int edits
        after.within[0], after.swapping[0] = within, 0
        for edits in range(1, self.distance + 1):
            # This edit can be made before the new letter in `spare`, and after it in `deletable`.
            spare = before.within[edits - 1] & self.editable(depth, edits)
            fewer = within
            deletable = fewer & self.editable(depth + 1, edits)
            within |= before.within[edits] & matches
            within |= spare & self.replaces
            within |= (spare & self.inserts) >> 1
            within |= (deletable & self.deletes) << 1
            within |= before.swapping[edits] & (matches << 1)
            within &= prefixes
            swapping |= spare & self.swaps & (matches >> 1)
            can_edit |= deletable
            after.within[edits], after.swapping[edits] = within, swapping
        after.can_edit = can_edit != 0
        after.is_spent = (fewer | swapping) == 0

    cdef inline const Letter* next_letters(self, int depth) noexcept nogil:
        """Return, for each bit of the band, the letter that follows its prefix in the query."""
        return self.query + depth - self.distance

    cdef inline uint32_t followed_by(self, int depth, Letter letter) noexcept nogil:
        """Return the prefixes that a letter follows in the query."""
        cdef const Letter* letters = self.next_letters(depth)
        cdef uint32_t prefixes = 0
        cdef int j = 2 * self.distance
        while j >= 0:
            prefixes = prefixes << 1 | (letters[j] == letter)
            j -= 1
        return prefixes

    cdef inline uint64_t letters_after(self, int depth, uint32_t prefixes) noexcept nogil:
        """Return the letters that follow some prefixes, as a narrow node's mask has them."""
        cdef const Letter* letters = self.next_letters(depth)
        cdef uint64_t mask = 0
        while prefixes:
            mask |= bit(letters[pop_lowest_bit(&prefixes)])
        return mask & ~bit(WORD_BIT)

    cdef inline int visit(
        self, uint32_t node, int depth, const AutomatonState* state
    ) except -1 nogil:
        """Gather the near words at and below a node."""
        cdef uint32_t prefixes = state.within[self.distance]
        if not state.is_spent:
            return self.branch(node, depth, state)
        while prefixes:
            self.finish(node, depth, depth - self.distance + pop_lowest_bit(&prefixes))
        return 0

    cdef inline int finish(self, uint32_t node, int depth, int position) except -1 nogil:
        """Follow the query from a position to its end, now that no edit is left."""
        cdef const Letter* rest = self.query + position
        cdef int i, length = self.query_length - position
        for i in range(length):
            node = child(self.nodes, node, rest[i])
            if not node:
                return 0
            prefetch_subtree(self.nodes.cells, node, PREFETCHED_LINES)
        if is_word(self.nodes.cells, node):
            memcpy(self.word + depth, rest, length * sizeof(Letter))
            self.report(depth + length, self.distance)
        return 0

    cdef int branch(self, uint32_t node, int depth, const AutomatonState* state) except -1 nogil:
        """Visit a node whose state is not spent, and so may go on in several ways."""
        cdef Level* level = &self.levels[depth]
        cdef uint32_t prefixes = state.within[self.distance], matches, next_node
        cdef Letter letter
        cdef int edits = 0
        prefetch_subtree(self.nodes.cells, node, PREFETCHED_LINES)
        self.steps += 1
        check_signals_rarely(self.steps)
        if prefixes & level.whole_query and is_word(self.nodes.cells, node):
            while not state.within[edits] & level.whole_query:
                edits += 1
            self.report(depth, edits)
        # The next letter matters if it follows a prefix, or ends a swap.
        prefixes |= state.swapping[self.distance] >> 1
        if state.can_edit:
            # It also matters if it may begin a swap.
            prefixes |= state.within[self.distance - 1] << 1 & level.prefixes
            return self.try_every_child(node, depth, state, prefixes)
        while prefixes:
            letter = self.word[depth] = self.next_letters(depth)[pop_lowest_bit(&prefixes)]
            next_node = child(self.nodes, node, letter)
            if next_node:
                matches = self.followed_by(depth, letter)
                prefixes &= ~matches
                self.advance(state, depth, matches, &level.after_match)
                self.visit(next_node, depth + 1, &level.after_match)
        return 0

    cdef inline int try_every_child(
        self, uint32_t node, int depth, const AutomatonState* state, uint32_t prefixes
    ) except -1 nogil:
        """Visit a node's children in order. A letter matters if it follows one of `prefixes`."""
        cdef Level* level = &self.levels[depth]
        cdef Edges edges = edges_of(self.nodes, node)
        cdef bint is_wide = self.nodes.is_wide
        cdef uint64_t matching = 0, letters = 0
        cdef const AutomatonState* after
        cdef uint32_t matches
        # Most letters do not matter, and all of those lead to the same state.
        self.advance(state, depth, 0, &level.after_mismatch)
        if not is_wide:
            matching = self.letters_after(depth, prefixes) & edges.remaining
            letters = matching | self.viable_letters(node, depth + 1, &level.after_mismatch)
        # Without weights, a later child's words rank lower, so the walk can stop at the limit.
        while self.count < self.limit or self.weights != NULL:
            if letters:
                edges.letter = pop_lowest_bit(&letters)
                edges.child = narrow_child(self.nodes.cells, node, edges.letter)
            elif not (is_wide and next_edge(&edges)):
                break
            self.word[depth] = edges.letter
            after = &level.after_mismatch
            if is_wide or matching & bit(edges.letter):
                matches = self.followed_by(depth, edges.letter)
                if matches:
                    self.advance(state, depth, matches, &level.after_match)
                    after = &level.after_match
            self.visit(edges.child, depth + 1, after)
        return 0

    cdef inline uint64_t viable_letters(
        self, uint32_t node, int depth, const AutomatonState* state
    ) noexcept nogil:
        """Return the letters of a narrow node whose child, in this state, may have a near word.

        Unless the next letter can be an edit, few do, and a processor cannot predict which. These
        loops look two letters ahead. They are faster than a test before each visit, because they
        need no branch on the answer.
        """
        cdef const uint32_t* cells = self.nodes.cells
        cdef const uint32_t* children
        cdef uint32_t prefixes = state.within[self.distance]
        cdef uint32_t edit_follows = state.within[self.distance - 1]
        cdef uint64_t remaining, kept = 0, first, second, is_viable, mask
        cdef int j
        if state.can_edit:
            return letters_of(cells, node)
        edit_follows &= self.levels[depth + 1].past_head
        while prefixes:
            j = pop_lowest_bit(&prefixes)
            # The code after the query's end is that of the word bit.
            first = bit(self.next_letters(depth)[j])
            second = UINT64_MAX if edit_follows & bit(j) else bit(self.next_letters(depth + 1)[j])
            remaining, children = letters_of(cells, node), children_of(cells, node)
            if first == bit(WORD_BIT):
                while remaining:
                    kept |= <uint64_t>is_word(cells, children[0]) << pop_lowest_bit(&remaining)
                    children += 1
            while remaining:
                mask = mask_of(cells, children[0])
                # If the child lacks the first letter, this reads the first cell of node 0 instead.
                is_viable = (mask & first) != 0
                mask = mask_of(
                    cells, cells[(children[0] + 2 + popcount(mask & (first - 1))) * is_viable]
                )
                is_viable = (mask & second) != 0
                kept |= is_viable << pop_lowest_bit(&remaining)
                children += 1
        return kept

    cdef int report(self, int length, int edits) except -1 nogil:
        """Keep the word that the walk has reached, unless an earlier round has found it."""
        if edits < self.least:
            return 0
        self.results = <NearWord*>with_capacity(
            self.results, &self.capacity, self.count + 1, sizeof(NearWord)
        )
        self.results[self.count] = NearWord(0, NULL, self.found.size, edits)
        self.count += 1
        add_word(&self.found, self.word, length)
        if self.is_backward:
            reverse_letters(self.found.data + self.found.size - length, length)
        return 0

    cdef void rank(self, size_t first_new) noexcept nogil:
        """Sort the results that are equally near, and keep each word once."""
        cdef NearWord* results = self.results
        cdef size_t i, j, kept = 1
        for i in range(self.count):
            results[i].word = self.found.data + results[i].start
        if self.weights == NULL:
            # One walk has found the new words nearly in order, which suits an insertion sort.
            for i in range(first_new + 1, self.count):
                j = i
                while j > first_new and compare_spellings(results[j].word, results[j - 1].word) < 0:
                    results[j - 1], results[j] = results[j], results[j - 1]
                    j -= 1
        elif self.count == 2 and not compare_spellings(results[0].word, results[1].word):
            # Often both walks find the only word, and then its weight is not worth looking up.
            self.count, results[0].edits = 1, min(results[0].edits, results[1].edits)
        elif self.count > 1:
            for i in range(self.count):
                results[i].weight = self.weight_of(results[i].word)
            qsort(results, self.count, sizeof(NearWord), compare_near_words)
            for i in range(1, self.count):
                if compare_spellings(results[i].word, results[kept - 1].word):
                    results[kept] = results[i]
                    kept += 1
            self.count = kept

    cdef inline double weight_of(self, const Letter* word) noexcept nogil:
        """Return the weight of a word that begins with its length."""
        cdef Place place = Place(self.trie.root, 0)
        cdef int i
        for i in range(<int>word[0]):
            descend(self.trie.nodes, self.counts, &place, word[1 + i])
        return self.weights[place.index]

    cdef list pairs(self):
        """Return the first `limit` results as (word, distance) pairs, nearest first."""
        cdef const Letter* word
        cdef int edits
        cdef size_t i
        pairs = []
        for edits in range(self.distance + 1):
            for i in range(self.count):
                if self.results[i].edits == edits and <size_t>len(pairs) < self.limit:
                    word = self.results[i].word
                    pairs.append((self.trie.spell(word + 1, word[0]), edits))
        return pairs


cdef void reverse_letters(Letter* letters, int count) noexcept nogil:
    cdef int i
    for i in range(count // 2):
        letters[i], letters[count - 1 - i] = letters[count - 1 - i], letters[i]


cdef Trie backward_trie(Trie trie, WeightTable table):
    """Count a search, and return the trie of the words spelt backwards, or None if there is none.

    Only a trie with weights gets one, so that a plain list of words stays small.
    """
    with cython.critical_section(table):
        table.near_searches += 1
        if table.near_searches != 2 + table.count // WORDS_PER_SEARCH:
            return table.backwards
    if table.count > MAX_BACKWARD_WORDS:
        return None
    cdef Builder builder = Builder()
    cdef Words words = Words(trie, "")
    cdef Letter word[MAX_LENGTH]
    cdef int length = next_word(&words.walk)
    while length:
        memcpy(word, words.walk.word, length * sizeof(Letter))
        reverse_letters(word, length)
        builder.add(trie.spell_letters(word, length))
        check_signals_rarely(builder.word_count)
        length = next_word(&words.walk)
    cdef Trie backwards = Trie(*builder.finish())
    # A saved alphabet may have a letter that no word uses, and then the codes would differ.
    if backwards.letters != trie.letters:
        return None
    with cython.critical_section(table):
        table.backwards = backwards
    return backwards


def near(WeightedTrie trie not None, str word not None, int distance, int kinds, size_t limit):
    """Return at most `limit` (word, distance) pairs: nearest first, then heaviest, then in order.

    `kinds` is the set of edits that may turn `word` into a result.
    """
    if not 0 <= distance <= MAX_DISTANCE:
        raise ValueError
    query = comparable(trie, word)
    if len(query) > MAX_LENGTH + distance:
        return []
    cdef NearSearch search = NearSearch.__new__(NearSearch)
    search.prepare(trie, query, distance, kinds)
    with nogil:
        search.run(distance, limit)
    return search.pairs()
