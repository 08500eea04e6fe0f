"""Build the smallest trie for a set of words, by sharing equal subtrees as they close.

A builder gathers words in any order, then sorts them and freezes them into a trie's cells.
"""


cdef enum:
    DIRECT_CODES = 0x800  # Latin, Greek, Cyrillic, Hebrew and Arabic letters get a direct table


# The nodes along the latest word. One is frozen when the sorted words have moved past it.
cdef struct OpenPath:
    uint64_t masks[MAX_LENGTH + 1]
    int widths[MAX_LENGTH + 1]
    uint32_t children[MAX_LENGTH + 1][MAX_LETTERS]


cdef enum:
    SMALL_SORT = 24  # Below this many words, an insertion sort beats another radix pass.
    BUCKETS = MAX_LETTERS + 1  # A radix pass has one for each letter, and one for ended words.
    ALL_BUCKETS = BUCKETS * (MAX_LENGTH + 1)  # There may be a pass at every depth.


@cython.final
cdef class Builder:
    """Collects words, then gives the letters and cells of their trie. It is used once."""

    # Letters are numbered from 1 as they are first seen, and each word ends with a 0.
    cdef list letters
    cdef uint8_t direct_codes[DIRECT_CODES]
    # This gives each letter number's place in the alphabet, which also counts from 1.
    cdef uint8_t ranks[MAX_LETTERS + 1]
    cdef uint8_t* text
    cdef size_t text_size, text_capacity
    cdef uint32_t* starts  # This says where each word begins in `text`.
    cdef size_t word_count, starts_capacity
    # In `text`, a word that has a weight ends with a second 0, and then the bytes of a double.
    cdef bint has_weights
    cdef size_t weighed_count  # The builder had this many words when it was last given a weight.

    cdef OpenPath* path
    cdef uint32_t* cells
    cdef size_t cell_count, cells_capacity
    # This is a hash set of the nodes so far. Each entry is half of the hash, and then the node.
    cdef uint64_t* node_set
    cdef size_t node_count, slot_count

    def __cinit__(self):
        self.letters = []

    def __dealloc__(self):
        free(self.text)
        free(self.starts)
        free(self.path)
        free(self.cells)
        free(self.node_set)

    def __len__(self):
        return self.word_count

    def add(self, str word not None):
        """Add a word that the caller has checked and made canonical."""
        cdef Py_UCS4 character
        cdef size_t end = self.text_size
        if len(word) > MAX_LENGTH:
            raise Overflow("length", word)
        self.reserve_word(len(word))
        for character in word:
            if character < DIRECT_CODES and self.direct_codes[character]:
                self.text[end] = self.direct_codes[character]
            else:
                if character not in self.letters:
                    if len(self.letters) == MAX_LETTERS:
                        raise Overflow("letters", word)
                    self.letters.append(character)
                self.text[end] = self.letters.index(character) + 1
                # A mark, or ŀ, may change with its neighbour, so it is never taken on trust.
                if character < DIRECT_CODES and character.isalpha() and character != "ŀ":
                    self.direct_codes[character] = self.text[end]
            end += 1
        self.text[end] = 0
        self.starts[self.word_count] = self.text_size
        self.word_count += 1
        self.text_size = end + 1

    def add_words(self, words, check):
        """Add many words. One that has a character not seen before goes through `check`."""
        for word in words:
            self.add_unchecked(word, check)

    cdef inline int add_unchecked(self, word, check) except -1:
        if not (
            type(word) is str
            and self.add_known(PyUnicode_KIND(word), PyUnicode_DATA(word), 0, len(<str>word))
        ):
            self.add(check(word))
        return check_signals_rarely(self.word_count)

    cpdef int weigh(self, double weight) except -1:
        """Give a weight to the word that was added last."""
        if self.weighed_count == self.word_count or not is_valid_weight(weight):
            raise ValueError
        cdef size_t end = self.text_size + 1 + sizeof(double)
        self.text = <uint8_t*>with_capacity(self.text, &self.text_capacity, end, 1)
        self.text[self.text_size] = 0
        memcpy(self.text + self.text_size + 1, &weight, sizeof(double))
        self.text_size, self.weighed_count, self.has_weights = end, self.word_count, True
        return 0

    def add_weighted(self, pairs, check, check_weight):
        """Add (word, weight) pairs. A weight that is in any doubt goes through `check_weight`."""
        cdef double weight
        cdef int overflow
        for word, value in pairs:
            self.add_unchecked(word, check)
            if type(value) is int:
                weight = PyLong_AsLongLongAndOverflow(value, &overflow)  # An overflow gives -1.
            else:
                weight = <double>value if type(value) is float else -1.0
            self.weigh(weight if is_valid_weight(weight) else check_weight(word, value))

    def add_lines(self, str text not None, other):
        """Add each line that holds only letters seen before, and pass the rest to `other`."""
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef size_t start = 0, end, size = len(text)
        while start < size:
            end = start
            while end < size and PyUnicode_READ(kind, data, end) != 10:
                end += 1
            if end > start and not self.add_known(kind, data, start, end):
                other(text[start:end])
            start = end + 1

    cdef int reserve_word(self, size_t length) except -1:
        if self.word_count == MAX_WORDS or self.text_size + length >= UINT32_MAX:
            raise Overflow("words")
        cdef size_t text_size = self.text_size + length + 1, count = self.word_count + 1
        self.text = <uint8_t*>with_capacity(self.text, &self.text_capacity, text_size, 1)
        self.starts = <uint32_t*>with_capacity(self.starts, &self.starts_capacity, count, 4)
        return 0

    cdef inline bint add_known(self, int kind, void* data, size_t start, size_t end) except -1:
        cdef size_t i
        cdef Py_UCS4 character
        if not 0 < end - start <= MAX_LENGTH:
            return False
        self.reserve_word(end - start)
        cdef uint8_t* word = self.text + self.text_size
        for i in range(end - start):
            character = PyUnicode_READ(kind, data, start + i)
            if character >= DIRECT_CODES or not self.direct_codes[character]:
                return False
            word[i] = self.direct_codes[character]
        word[end - start] = 0
        self.starts[self.word_count] = self.text_size
        self.word_count += 1
        self.text_size += end - start + 1
        return True

    def finish(self):
        cdef uint32_t* spare
        alphabet = sorted(self.letters)
        for number, letter in enumerate(self.letters, 1):
            self.ranks[<int>number] = alphabet.index(letter) + 1
        with nogil:
            self.path = <OpenPath*>allocate_zeroed(1, sizeof(OpenPath))
            self.grow_node_set()
            if not self.build_cells():
                spare = <uint32_t*>allocate_zeroed(self.word_count + ALL_BUCKETS, 4)
                try:
                    self.sort(self.starts, spare, self.word_count, 0, spare + self.word_count)
                finally:
                    free(spare)
                self.build_cells()
        weights = self.total_weights() if self.has_weights else b""
        return PackedTrie("".join(alphabet), (<char*>self.cells)[:4 * self.cell_count], weights)

    cdef bytes total_weights(self):
        """Return the packed weights of the sorted words. Those of a repeated word are added up."""
        cdef WeightPacker packer = WeightPacker()
        cdef const char* text = <const char*>self.text
        cdef double weight, total = 0
        cdef size_t i, end
        with nogil:
            for i in range(self.word_count):
                check_signals_rarely(i)
                end = self.starts[i] + strlen(text + self.starts[i]) + 1
                if end < self.text_size and text[end] == 0:
                    memcpy(&weight, text + end + 1, sizeof(double))
                    total += weight
                if not is_valid_weight(total):
                    raise Overflow("weight")
                if i + 1 == self.word_count or strcmp(
                    text + self.starts[i], text + self.starts[i + 1]
                ):
                    packer.append(total)
                    total = 0
        return packer.packed()

    cdef int sort(
        self, uint32_t* starts, uint32_t* spare, size_t count, int depth, uint32_t* ends
    ) except -1 nogil:
        """Sort words that agree up to `depth`, by radix on the next letter.

        `ends` has room for the end of each bucket, at this depth and at every greater one.
        """
        cdef const uint8_t* text = self.text + depth
        cdef uint32_t start, size
        cdef size_t i, j
        cdef int k
        if count < SMALL_SORT:
            for i in range(1, count):
                start = starts[i]
                j = i
                while j:
                    k = 0
                    while text[start + k] and text[start + k] == text[starts[j - 1] + k]:
                        k += 1
                    if self.ranks[text[start + k]] >= self.ranks[text[starts[j - 1] + k]]:
                        break
                    starts[j] = starts[j - 1]
                    j -= 1
                starts[j] = start
            return 0
        if count > 100_000:
            check_signals()
        memset(ends, 0, BUCKETS * sizeof(uint32_t))
        for i in range(count):
            ends[self.ranks[text[starts[i]]]] += 1
        start = 0
        for k in range(BUCKETS):
            size = ends[k]
            ends[k] = start
            start += size
        for i in range(count):
            k = self.ranks[text[starts[i]]]
            spare[ends[k]] = starts[i]
            ends[k] += 1
        memcpy(starts, spare, 4 * count)
        for k in range(1, BUCKETS):
            size = ends[k] - ends[k - 1]
            if size > 1:
                self.sort(starts + ends[k - 1], spare, size, depth + 1, ends + <int>BUCKETS)
        return 0

    cdef bint build_cells(self) except -1 nogil:
        """Make the cells, or return False at the first word that is out of order."""
        cdef OpenPath* path = self.path
        cdef const uint8_t* last = <const uint8_t*>b""
        cdef const uint8_t* word
        cdef int depth = 0, shared
        cdef size_t i
        self.cells = <uint32_t*>with_capacity(self.cells, &self.cells_capacity, 2, 4)
        self.cells[0] = self.cells[1] = 0
        self.cell_count = 2
        memset(self.node_set, 0, 8 * self.slot_count)
        self.node_count = path.masks[0] = path.widths[0] = 0
        for i in range(self.word_count):
            check_signals_rarely(i)
            word = self.text + self.starts[i]
            shared = 0
            while word[shared] and word[shared] == last[shared]:
                shared += 1
            if self.ranks[word[shared]] < self.ranks[last[shared]]:
                return False
            while depth > shared:
                self.store_node(depth)
                depth -= 1
            while word[depth]:
                path.masks[depth] |= bit(self.ranks[word[depth]] - 1)
                depth += 1
                path.masks[depth] = path.widths[depth] = 0
            path.masks[depth] |= bit(WORD_BIT)
            last = word
        if self.word_count:
            for shared in range(depth, -1, -1):
                self.store_node(shared)
        return True

    cdef inline int store_node(self, int depth) except -1 nogil:
        """Store the open node at `depth`, unless its equal is stored, and link its parent to it."""
        cdef OpenPath* path = self.path
        cdef uint64_t mask = path.masks[depth], digest = mask * 0x9E3779B97F4A7C15ULL
        cdef const uint32_t* children = path.children[depth]
        cdef int width = path.widths[depth], i
        cdef uint32_t node
        for i in range(width):
            digest = ((digest >> 29) ^ digest ^ children[i]) * 0x9E3779B97F4A7C15ULL
        digest >>= 32
        cdef size_t slot = digest * self.slot_count >> 32
        while self.node_set[slot]:
            node = <uint32_t>self.node_set[slot]
            if self.node_set[slot] >> 32 == digest:
                if same_node(self.cells + node, mask, children, width):
                    break
            slot = (slot + 1) & (self.slot_count - 1)
        else:
            if self.cell_count + 2 + width > UINT32_MAX:
                raise Overflow("words")
            node = self.cell_count
            self.cell_count += 2 + width
            self.cells = <uint32_t*>with_capacity(
                self.cells, &self.cells_capacity, self.cell_count, sizeof(uint32_t)
            )
            memcpy(self.cells + node, &mask, 8)
            memcpy(self.cells + node + 2, children, 4 * width)
            self.node_set[slot] = digest << 32 | node
            self.node_count += 1
            if 2 * self.node_count > self.slot_count:
                self.grow_node_set()
        if depth:
            path.children[depth - 1][path.widths[depth - 1]] = node
            path.widths[depth - 1] += 1
        return 0

    cdef int grow_node_set(self) except -1 nogil:
        cdef size_t capacity = max(2 * self.slot_count, <size_t>256), i, slot
        cdef uint64_t* wider = <uint64_t*>allocate_zeroed(capacity, 8)
        for i in range(self.slot_count):
            if self.node_set[i]:
                slot = (self.node_set[i] >> 32) * capacity >> 32
                while wider[slot]:
                    slot = (slot + 1) & (capacity - 1)
                wider[slot] = self.node_set[i]
        free(self.node_set)
        self.node_set = wider
        self.slot_count = capacity
        return 0


cdef inline bint same_node(
    const uint32_t* stored, uint64_t mask, const uint32_t* children, int width
) noexcept nogil:
    cdef int i
    if stored[0] != <uint32_t>mask or stored[1] != mask >> 32:
        return False
    for i in range(width):
        if stored[2 + i] != children[i]:
            return False
    return True
