"""The weight of each word.

Many words share a node, so a node cannot hold a weight. The weights are an array in the order of
the words, and a walk adds up the trie's counts on its way down to find a word's index.
"""


@cython.final
@cython.internal
cdef class WeightTable:
    """A trie's weights, unpacked, and what its searches work out from them."""

    cdef double* weights
    cdef size_t count
    # This is a segment tree. Entry `count + i` stands for word i, and is not stored. Any other
    # entry k has the index of the heaviest word under entries 2k and 2k + 1.
    cdef uint32_t* heaviest
    # These are the logarithms of the sum of the weights, and of the least weight above 0.
    cdef double log_total, log_least
    cdef dict completions  # complete.pxi keeps its answers for short prefixes here.
    # near.pxi counts its searches, and in time makes a trie of the words spelt backwards. Use
    # these two only in a critical section on the table.
    cdef size_t near_searches
    cdef Trie backwards

    def __cinit__(self, bytes packed not None, size_t count):
        self.count, self.completions = count, {}
        self.weights = <double*>allocate_zeroed(count, sizeof(double))
        self.heaviest = <uint32_t*>allocate_zeroed(count, sizeof(uint32_t))
        unpack_weights(packed, count, self.weights)
        with nogil:
            self.fill_tree()
            self.add_up()

    def __dealloc__(self):
        free(self.weights)
        free(self.heaviest)

    cdef inline uint32_t heaviest_under(self, size_t entry) noexcept nogil:
        return self.heaviest[entry] if entry < self.count else entry - self.count

    cdef inline bint outranks(self, uint32_t one, uint32_t other) noexcept nogil:
        """Return whether one word is heavier than another, or as heavy and earlier in order."""
        if self.weights[one] == self.weights[other]:
            return one < other
        return self.weights[one] > self.weights[other]

    cdef void fill_tree(self) noexcept nogil:
        cdef uint32_t left, right
        cdef Py_ssize_t entry
        for entry in range(<Py_ssize_t>self.count - 1, 0, -1):
            left, right = self.heaviest_under(2 * entry), self.heaviest_under(2 * entry + 1)
            self.heaviest[entry] = left if self.outranks(left, right) else right

    cdef void add_up(self) noexcept nogil:
        """Set `log_total` and `log_least`. If no weight is above 0, each counts as 1."""
        cdef double most = self.weights[self.heaviest_under(1)] if self.count else 0
        cdef double least = most, total = 0
        cdef size_t index
        if not most:
            self.log_total, self.log_least = log(max(self.count, <size_t>1)), 0
            return
        for index in range(self.count):
            total += self.weights[index] / most  # The plain sum could overflow.
            if 0 < self.weights[index] < least:
                least = self.weights[index]
        self.log_total, self.log_least = log(total) + log(most), log(least)

    cdef size_t size(self) except? 0:
        cdef size_t size = self.count * (sizeof(double) + sizeof(uint32_t))
        for words in list(self.completions.values()):
            size += getsizeof(words) + sum(map(getsizeof, words))
        with cython.critical_section(self):
            backwards = self.backwards
        return size if backwards is None else size + bytes_used(backwards)


cdef class WeightedTrie(OrderedTrie):
    """A trie whose words may have weights.

    The weights are given packed, or as a function that returns them packed. Either way they are
    unpacked only when they are first used.
    """

    cdef object packed_weights
    cdef bint has_weights
    cdef WeightTable table  # Read this only in a critical section on the trie.

    def __cinit__(self, letters, cells, weights=b""):
        self.packed_weights = weights
        self.has_weights = bool(weights)
        if self.has_weights and not callable(weights):
            unpack_weights(weights, self.word_count, NULL)

    cdef WeightTable weight_table(self):
        """Return the unpacked weights, or None if the trie has none."""
        with cython.critical_section(self):
            if self.table is not None or not self.has_weights:
                return self.table
        packed = self.packed_weights
        table = WeightTable(packed() if callable(packed) else packed, self.word_count)
        with cython.critical_section(self):
            if self.table is None:  # Another thread may have made one in the meantime.
                self.table = table
            return self.table


def has_weights(WeightedTrie trie not None):
    """Return whether the trie was given weights, even if they are all 0."""
    return trie.has_weights


def frozen(WeightedTrie trie not None):
    """Return the alphabet, cells and weights from which an equal trie can be made."""
    return PackedTrie(trie.letters, trie.buffer, trie.packed_weights)


def weight_at(WeightedTrie trie not None, size_t index):
    """Return the weight of the word at an index, as an int if it is a whole number."""
    if index >= <size_t>trie.word_count:
        raise IndexError
    cdef WeightTable table = trie.weight_table()
    cdef double weight = 0 if table is None else table.weights[index]
    if is_whole(weight):
        return <int64_t>weight
    return weight


def inherited_weights(Trie trie not None, list sources not None):
    """Return packed weights for a trie's words, each from the first source that has the word."""
    cdef WeightPacker packer = WeightPacker()
    cdef WeightedTrie source
    cdef Py_ssize_t index
    cdef size_t steps = 0
    if not all([has_weights(source) for source in sources]):
        raise ValueError
    for word in Words(trie, ""):
        for source in sources:
            index = index_of(source, word)
            if index >= 0:
                packer.append(source.weight_table().weights[index])
                break
        else:
            packer.append(0)
        steps += 1
        check_signals_rarely(steps)
    return packer.packed()


def weight_bytes_used(WeightedTrie trie not None):
    """Return the size of the weights, and of the tables that have been made from them."""
    cdef size_t size = 0 if callable(trie.packed_weights) else len(trie.packed_weights)
    with cython.critical_section(trie):
        table = trie.table
    return size if table is None else size + table.size()
