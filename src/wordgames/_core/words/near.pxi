"""The words within an edit distance of a query, by a bit-parallel Levenshtein automaton.

The search walks the trie depth first. At each node it knows which prefixes of the query can be
turned into the node's fragment with no edits, with one edit, and so on up to the distance.

Such a prefix cannot differ in length from the fragment by more than the distance. So a set of
prefixes is a band of 2 * distance + 1 bits, however long the query is. At a node of some depth,
bit j stands for the prefix of depth + j - distance letters. When the fragment and the prefix both
gain a letter, the bit therefore stays where it is.

Most of the work goes on edits near the root, where nodes have many children. A second trie, of the
words spelt backwards, avoids most of it. One end of the query has at most half of the edits, so
each trie is walked with only that many allowed in the end that it reads first. This is the
forward-backward method of Mihov and Schulz.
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


# The automaton's state after a fragment. Both arrays hold a band for each number of edits.
cdef struct AutomatonState:
    # The prefixes of the query that are at most this many edits from the fragment.
    uint32_t within[MAX_DISTANCE + 1]
    # Those for which the fragment's last letter may be the first half of a swap.
    uint32_t swapping[MAX_DISTANCE + 1]
    bint can_edit  # If this is not set, the next letter must be one that the query has there.


# What a walk keeps for one depth. It is on the heap, because it would overflow a small stack.
cdef struct Level:
    uint32_t prefixes  # The bits that stand for a prefix no longer than the query.
    uint32_t whole_query  # The bit that stands for the whole query, or 0 if none does.
    uint32_t past_head  # The bits that stand for a prefix that holds the query's whole head.
    AutomatonState after_match, after_mismatch  # The children of a node have these states.


cdef struct NearWord:
    double weight
    size_t start  # The word begins here in the search's `found`.
    const Letter* word  # This points there, once `found` has stopped growing.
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
        # early, it takes one distance at a time.
        cdef int edits = 0 if limit < <size_t>self.trie.word_count else distance
        self.limit = limit
        while edits <= distance and self.count < limit:
            self.distance = edits
            self.gather()
            self.rank()
            self.least = edits = edits + 1
        return 0

    cdef int gather(self) except -1 nogil:
        """Find the words that are from `least` to `distance` edits away."""
        cdef int distance = self.distance, length = self.query_length
        if self.backwards is None or not 0 < distance < length - 1:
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

    cdef int walk(self, Nodes nodes, uint32_t root, int head, int head_edits) except -1 nogil:
        """Search one trie. At most `head_edits` edits may begin in the first `head` letters."""
        cdef int distance = self.distance, depth, edits, end
        cdef uint64_t band = bits_below(2 * distance + 1)
        cdef Level* level
        self.nodes, self.head_edits = nodes, head_edits
        for depth in range(self.query_length + distance + 2):
            level = &self.levels[depth]
            end = min(self.query_length + 1 - depth + distance, 33)
            level.prefixes = bits_below(end) & band
            level.whole_query = bit(end) >> 1 & band
            level.past_head = ~bits_below(min(max(head - depth + distance, 0), 32))
        # A prefix is as many deletions from the empty fragment as it has letters.
        cdef AutomatonState start
        cdef uint32_t fewer, deleted
        start.within[0], start.swapping[0] = bit(distance), 0
        for edits in range(1, distance + 1):
            fewer = start.within[edits - 1]
            deleted = (fewer & self.editable(0, edits) & self.deletes) << 1
            start.within[edits] = (fewer | deleted) & self.levels[0].prefixes
            start.swapping[edits] = 0
        start.can_edit = distance > 0 and (head_edits > 0 or head == 0)
        return self.visit(root, 0, &start)

    cdef inline uint32_t editable(self, int depth, int edits) noexcept nogil:
        """Return the prefixes after which the edit with this number, from 1, may be made."""
        return UINT32_MAX if edits <= self.head_edits else self.levels[depth].past_head

    cdef inline void advance(
        self, const AutomatonState* before, int depth, uint32_t matches, AutomatonState* after
    ) noexcept nogil:
        """Work out the state after one more letter, which follows the prefixes in `matches`."""
        cdef uint32_t prefixes = self.levels[depth + 1].prefixes
        cdef uint32_t within = before.within[0] & matches, swapping = 0, can_edit = 0
        cdef uint32_t spare, deletable
        cdef int edits
        after.within[0], after.swapping[0] = within, 0
        for edits in range(1, self.distance + 1):
            # This edit can be made before the new letter in `spare`, and after it in `deletable`.
            spare = before.within[edits - 1] & self.editable(depth, edits)
            deletable = within & self.editable(depth + 1, edits)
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

    cdef int visit(self, uint32_t node, int depth, const AutomatonState* state) except -1 nogil:
        """Gather the near words at and below a node."""
        cdef int distance = self.distance, edits = 0
        cdef uint32_t prefixes = state.within[distance], swapping = state.swapping[distance]
        cdef uint32_t whole_query = self.levels[depth].whole_query, matches, next_node
        cdef AutomatonState* after = &self.levels[depth].after_match
        cdef Letter letter
        self.steps += 1
        check_signals_rarely(self.steps)
        if not swapping and not (distance and state.within[distance - 1]):
            while prefixes:
                self.finish(node, depth, depth - distance + pop_lowest_bit(&prefixes))
            return 0
        if prefixes & whole_query and is_word(self.nodes.cells, node):
            while not state.within[edits] & whole_query:
                edits += 1
            self.report(depth, edits)
        if state.can_edit:
            return self.visit_children(node, depth, state)
        prefixes |= swapping >> 1
        while prefixes:
            letter = self.word[depth] = self.next_letters(depth)[pop_lowest_bit(&prefixes)]
            next_node = child(self.nodes, node, letter)
            if next_node:
                matches = self.followed_by(depth, letter)
                prefixes &= ~matches
                self.advance(state, depth, matches, after)
                self.visit(next_node, depth + 1, after)
        return 0

    cdef int visit_children(
        self, uint32_t node, int depth, const AutomatonState* state
    ) except -1 nogil:
        """Try every child of a node in order, since an edit is left for any letter."""
        cdef Level* level = &self.levels[depth]
        cdef Edges edges = edges_of(self.nodes, node)
        cdef uint32_t prefixes = state.within[self.distance], matches
        # A letter matters if it follows a prefix, or may be either half of a swap.
        cdef uint32_t relevant = prefixes | prefixes << 1 | state.swapping[self.distance] >> 1
        cdef uint64_t letters = 0
        relevant &= level.prefixes
        # Most letters do not matter, and all of those lead to the same state.
        self.advance(state, depth, 0, &level.after_mismatch)
        if not self.nodes.is_wide:
            letters = self.letters_after(depth, relevant) & edges.remaining
            letters |= self.viable_letters(node, depth + 1, &level.after_mismatch)
        while self.weights != NULL or self.count < self.limit:
            if letters:
                edges.letter = pop_lowest_bit(&letters)
                edges.child = narrow_child(self.nodes.cells, node, edges.letter)
            elif not (self.nodes.is_wide and next_edge(&edges)):
                break
            self.word[depth] = edges.letter
            matches = self.followed_by(depth, edges.letter) & relevant
            if matches:
                self.advance(state, depth, matches, &level.after_match)
            self.visit(
                edges.child, depth + 1, &level.after_match if matches else &level.after_mismatch
            )
        return 0

    cdef inline uint64_t viable_letters(
        self, uint32_t node, int depth, const AutomatonState* state
    ) noexcept nogil:
        """Return the letters of a narrow node whose child, in this state, may have a near word.

        Few do, and a processor cannot predict which. This loop is faster than a test before each
        visit, because it needs no branch on the answer.
        """
        cdef const uint32_t* cells = self.nodes.cells
        cdef const uint32_t* children = children_of(cells, node)
        cdef uint32_t prefixes = state.within[self.distance]
        cdef uint64_t remaining = letters_of(cells, node), kept = 0, wanted, is_viable
        if state.can_edit:
            return remaining
        wanted = self.letters_after(depth, prefixes)
        if prefixes & self.levels[depth].whole_query:
            wanted |= bit(WORD_BIT)
        while remaining:
            is_viable = (mask_of(cells, children[0]) & wanted) != 0
            kept |= is_viable << pop_lowest_bit(&remaining)
            children += 1
        return kept

    cdef inline int finish(self, uint32_t node, int depth, int position) except -1 nogil:
        """Follow the query from a position to its end, now that no edit is left."""
        while position < self.query_length:
            node = child(self.nodes, node, self.query[position])
            if not node:
                return 0
            self.word[depth] = self.query[position]
            depth += 1
            position += 1
        if is_word(self.nodes.cells, node):
            self.report(depth, self.distance)
        return 0

    cdef int report(self, int length, int edits) except -1 nogil:
        """Keep the word that the walk has reached, unless an earlier walk has found it."""
        if edits < self.least:
            return 0
        cdef NearWord result = NearWord(0, self.found.size, NULL, edits)
        cdef Place place = Place(self.trie.root, 0)
        cdef int i
        add_word(&self.found, self.word, length)
        cdef Letter* word = self.found.data + result.start + 1
        if self.is_backward:
            reverse_letters(word, length)
        if self.weights != NULL:
            for i in range(length):
                descend(self.trie.nodes, self.counts, &place, word[i])
            result.weight = self.weights[place.index]
        self.results = <NearWord*>with_capacity(
            self.results, &self.capacity, self.count + 1, sizeof(NearWord)
        )
        self.results[self.count] = result
        self.count += 1
        return 0

    cdef void rank(self) noexcept nogil:
        """Sort the results by weight. Of a word that was found twice, keep the fewer edits."""
        cdef size_t i, kept = 1
        for i in range(self.count):
            self.results[i].word = self.found.data + self.results[i].start
        if self.count < 2:
            return
        qsort(self.results, self.count, sizeof(NearWord), compare_near_words)
        for i in range(1, self.count):
            if compare_spellings(self.results[i].word, self.results[kept - 1].word):
                self.results[kept] = self.results[i]
                kept += 1
        self.count = kept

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
