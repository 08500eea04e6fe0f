"""The heaviest words that begin with a prefix.

Those words are one range of indexes, which a few entries of the weights' segment tree cover. The
entries wait in a heap. When an entry's heaviest word is taken, the rest of its words are under the
entries beside the path to that word, and these join the heap. So the work for each result grows
only with the logarithm of the number of words.

Most of what people type is a short prefix of many words, so the answers for those are kept.
"""


cdef enum:
    KEPT_COMPLETIONS = 10
    MAX_KEPT_LENGTH = 3  # An answer is kept for a prefix of at most this many letters,
    MIN_KEPT_WORDS = 100  # if at least this many words begin with it.


cdef struct Candidate:
    double weight
    uint32_t index  # This is the heaviest word under the entry.
    uint32_t entry


cdef inline bint comes_first(Candidate one, Candidate other) noexcept nogil:
    return one.index < other.index if one.weight == other.weight else one.weight > other.weight


@cython.final
@cython.internal
cdef class HeaviestFirst:
    """Gives the indexes of a range of words, heaviest first and then in order."""

    cdef WeightTable table
    cdef Candidate* heap
    cdef size_t size, capacity
    cdef Candidate taken  # This was popped last. Until one has been, its entry is 0.

    def __dealloc__(self):
        free(self.heap)

    cdef int start(self, WeightTable table, size_t first, size_t count) except -1:
        cdef size_t low = table.count + first, high = low + count
        self.table = table
        while low < high:
            if low % 2:
                self.push(low)
            if high % 2:
                self.push(high - 1)
            low, high = (low + 1) // 2, high // 2
        return 0

    cdef int push(self, size_t entry) except -1:
        cdef uint32_t index = self.table.heaviest_under(entry)
        cdef Candidate added = Candidate(self.table.weights[index], index, entry)
        cdef size_t at = self.size
        self.heap = <Candidate*>with_capacity(self.heap, &self.capacity, at + 1, sizeof(Candidate))
        self.size += 1
        while at and comes_first(added, self.heap[(at - 1) // 2]):
            self.heap[at] = self.heap[(at - 1) // 2]
            at = (at - 1) // 2
        self.heap[at] = added
        return 0

    cdef Candidate pop(self) noexcept:
        self.size -= 1
        cdef Candidate first = self.heap[0], last = self.heap[self.size]
        cdef size_t at = 0, below = 1
        while below < self.size:
            # `heap[size]` still holds `last`, so the second child may be just past the end.
            below += comes_first(self.heap[below + 1], self.heap[below])
            if not comes_first(self.heap[below], last):
                break
            self.heap[at] = self.heap[below]
            at, below = below, 2 * below + 1
        self.heap[at] = last
        return first

    cdef int next_index(self) except -1:
        """Return the next word's index. There must be one."""
        # First the rest of the entry that was taken last joins the heap. The largest parts go in
        # first, because they tend to be the heaviest, and then the others seldom have to rise.
        cdef size_t leaf = self.table.count + self.taken.index
        cdef int steps = 0
        if self.taken.entry:
            steps = highest_bit(leaf) - highest_bit(self.taken.entry)
        while steps:
            steps -= 1
            self.push((leaf >> steps) ^ 1)
        self.taken = self.pop()
        return self.taken.index


def complete(WeightedTrie trie not None, str prefix not None, size_t limit):
    """Return at most `limit` words that begin with a prefix, heaviest first and then in order."""
    cdef WeightTable table = trie.weight_table()
    if table is None:
        return list(islice(Words(trie, prefix), limit))
    cdef const uint32_t* counts = trie.word_counts()
    cdef Place place = Place(trie.root, 0)
    cdef Letter word[MAX_LENGTH]
    cdef int length = 0
    cdef Py_UCS4 character
    cdef Letter letter
    for character in comparable(trie, prefix):
        letter = trie.code(character)
        if not descend(trie.nodes, counts, &place, letter):
            return []
        word[length] = letter
        length += 1
    if length > MAX_KEPT_LENGTH or counts[place.node] < MIN_KEPT_WORDS or limit > KEPT_COMPLETIONS:
        return heaviest_below(trie, table, place, word, length, limit)
    key = <uint64_t>place.index * (MAX_KEPT_LENGTH + 1) + length
    cdef list kept = table.completions.get(key)
    if kept is None:
        kept = heaviest_below(trie, table, place, word, length, KEPT_COMPLETIONS)
        table.completions[key] = kept
    return kept[:limit]


cdef list heaviest_below(
    Trie trie, WeightTable table, Place place, Letter* word, int length, size_t limit
):
    """Rank the words at and below a place. `word` has the `length` letters that lead there."""
    cdef const uint32_t* counts = trie.word_counts()
    cdef HeaviestFirst ranking = HeaviestFirst.__new__(HeaviestFirst)
    cdef size_t taken
    cdef uint32_t index
    ranking.start(table, place.index, counts[place.node])
    words = []
    for taken in range(min(limit, counts[place.node])):
        check_signals_rarely(taken)
        index = ranking.next_index() - place.index
        words.append(word_below(trie, counts, place.node, index, word, length))
    return words
