"""Build the smallest trie for a set of words, by sharing equal subtrees as they close.

A builder gathers words in any order, then sorts them and freezes them into a trie's cells. It
keeps a byte for each letter until the alphabet outgrows a narrow trie, and four from then on.
"""


# The nodes along the latest word. One is frozen when the sorted words have moved past it.
cdef struct OpenPath:
    uint64_t heads[MAX_LENGTH + 1]  # These are the first two cells of each.
    # The children that these nodes have so far are on one stack, with those of the deepest on top.
    size_t first_child[MAX_LENGTH + 1]
    size_t child_count
    uint32_t* children
    Letter* letters  # A wide trie has the letter of each child on this second stack.


cdef enum:
    IS_MARK = 0x40000000  # This bit is added to the direct number of a combining mark.
    LOOKAHEAD = 8  # A list's words are prefetched this far ahead.


cdef inline void write_weight_after(LetterNumber* at, double weight) noexcept:
    """Write a weight just after a word's final 0."""
    cdef size_t i
    at[0] = 0
    for i in range(sizeof(double)):
        at[1 + i] = (<uint8_t*>&weight)[i]


cdef inline double weight_after(LetterNumber* at, LetterNumber* end) noexcept nogil:
    """Return the weight just after a word's final 0, or 0 if the word was given none."""
    cdef uint64_t bits = 0
    cdef double weight
    cdef size_t i
    if at < end and not at[0]:
        for i in range(sizeof(double)):
            bits |= <uint64_t>at[1 + i] << 8 * i
    memcpy(&weight, &bits, sizeof(double))
    return weight


@cython.final
cdef class Builder:
    """Collects words, then gives the letters and cells of their trie. It is used once."""

    # Letters are numbered from 1 as they are first seen, and each word ends with a 0.
    cdef dict numbers
    # This table by character has the number of each letter that may be taken on trust, or else 0.
    # A mark is trusted only after the first letter of a word whose accents are composed.
    cdef uint32_t* direct_numbers
    cdef size_t direct_count
    # This gives each letter number's place in the alphabet, which also counts from 1.
    cdef uint32_t* ranks
    cdef bint is_wide
    cdef void* text  # This is an array of either kind of LetterNumber.
    cdef size_t text_size, text_capacity
    cdef uint32_t* starts  # This says where each word begins in `text`.
    cdef size_t word_count, starts_capacity
    # In `text`, a word that has a weight ends with a second 0, and then a double, a byte to a
    # number.
    cdef WeightPacker packer  # This is None until a word is given a weight.
    cdef size_t weighed_count  # The builder had this many words when it was last given a weight.

    cdef OpenPath path
    cdef NodeStore nodes

    def __cinit__(self):
        self.numbers = {}
        self.nodes = NodeStore()

    def __dealloc__(self):
        free(self.direct_numbers)
        free(self.ranks)
        free(self.text)
        free(self.starts)
        free(self.path.children)
        free(self.path.letters)

    def __len__(self):
        return self.word_count

    def add(self, str word not None):
        """Add a word that the caller has checked and made canonical."""
        cdef Py_UCS4 character
        cdef uint32_t numbers[MAX_LENGTH + 1]
        cdef size_t length = 0, i
        if len(word) > MAX_LENGTH:
            raise Overflow("length", word)
        for character in word:
            if character < self.direct_count and self.direct_numbers[character]:
                numbers[length] = self.direct_numbers[character] & ~IS_MARK
            else:
                numbers[length] = self.number(character)
            length += 1
        numbers[length] = 0
        self.reserve_word(length)
        for i in range(length + 1):
            self.write(self.text_size + i, numbers[i])
        self.end_word(length)

    def add_words(self, words, check):
        """Add many words. One that has a character not seen before goes through `check`."""
        cdef Py_ssize_t ahead = LOOKAHEAD
        for word in words:
            if type(words) is list:
                prefetch_item(<list>words, ahead)
                ahead += 1
            self.check_and_add(word, check)

    cdef inline int check_and_add(self, word, check) except -1:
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
        self.reserve_text(end)
        if self.is_wide:
            write_weight_after(<uint32_t*>self.text + self.text_size, weight)
        else:
            write_weight_after(<uint8_t*>self.text + self.text_size, weight)
        self.text_size, self.weighed_count = end, self.word_count
        if self.packer is None:
            self.packer = WeightPacker()
        return 0

    def add_weighted(self, pairs, check, check_weight):
        """Add (word, weight) pairs. A weight that is in any doubt goes through `check_weight`."""
        cdef double weight
        cdef int overflow
        for word, value in pairs:
            self.check_and_add(word, check)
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

    cdef uint32_t number(self, Py_UCS4 character) except 0:
        """Return a letter's number, and give it one if it is new."""
        known = self.numbers.get(character)
        if known is not None:
            return known
        if len(self.numbers) == MAX_LETTERS and not self.is_wide:
            self.widen_text()
        cdef uint32_t number = len(self.numbers) + 1
        self.numbers[character] = number
        if keeps_its_form(character):
            self.reserve_direct_number(character)
            self.direct_numbers[character] = number
        elif category(character) in ("Mn", "Mc") and character != "\u0307":
            self.reserve_direct_number(character)
            self.direct_numbers[character] = number | IS_MARK
        return number

    cdef int reserve_direct_number(self, size_t character) except -1:
        cdef size_t count = self.direct_count
        self.direct_numbers = <uint32_t*>with_capacity(
            self.direct_numbers, &self.direct_count, character + 1, 4
        )
        memset(self.direct_numbers + count, 0, 4 * (self.direct_count - count))
        return 0

    cdef int widen_text(self) except -1:
        cdef uint32_t* wide = <uint32_t*>allocate_zeroed(self.text_size, 4)
        cdef size_t i
        for i in range(self.text_size):
            wide[i] = (<uint8_t*>self.text)[i]
        free(self.text)
        self.text, self.text_capacity, self.is_wide = wide, self.text_size, True
        return 0

    cdef inline uint32_t read(self, size_t at) noexcept nogil:
        return (<uint32_t*>self.text)[at] if self.is_wide else (<uint8_t*>self.text)[at]

    cdef inline void write(self, size_t at, uint32_t number) noexcept:
        if self.is_wide:
            (<uint32_t*>self.text)[at] = number
        else:
            (<uint8_t*>self.text)[at] = number

    cdef inline int reserve_text(self, size_t size) except -1:
        self.text = with_capacity(self.text, &self.text_capacity, size, 4 if self.is_wide else 1)
        return 0

    cdef inline int reserve_word(self, size_t length) except -1:
        if self.word_count == MAX_WORDS or self.text_size + length >= UINT32_MAX:
            raise Overflow("words")
        cdef size_t count = self.word_count + 1
        self.starts = <uint32_t*>with_capacity(self.starts, &self.starts_capacity, count, 4)
        return self.reserve_text(self.text_size + length + 1)

    cdef inline void end_word(self, size_t length) noexcept:
        """Keep the word that has been written after the end of the text."""
        self.starts[self.word_count] = self.text_size
        self.word_count += 1
        self.text_size += length + 1

    cdef inline bint add_known(self, int kind, void* data, size_t start, size_t end) except -1:
        """Add part of a string if all its characters are trusted, and return whether they are."""
        if not 0 < end - start <= MAX_LENGTH:
            return False
        self.reserve_word(end - start)
        if self.is_wide:
            return self.write_known(<uint32_t*>self.text + self.text_size, kind, data, start, end)
        return self.write_known(<uint8_t*>self.text + self.text_size, kind, data, start, end)

    cdef inline bint write_known(
        self, LetterNumber* word, int kind, void* data, size_t start, size_t end
    ) except -1:
        cdef const uint32_t* numbers = self.direct_numbers
        cdef uint32_t seen = 0  # This is the OR of the numbers.
        cdef size_t count = self.direct_count, character, i
        for i in range(end - start):
            character = PyUnicode_READ(kind, data, start + i)
            if character >= count or not numbers[character]:
                return False
            seen |= numbers[character]
            word[i] = numbers[character] & ~IS_MARK
        if seen & IS_MARK and not self.has_trusted_marks(kind, data, start, end):
            return False
        word[end - start] = 0
        self.end_word(end - start)
        return True

    cdef bint has_trusted_marks(self, int kind, void* data, size_t start, size_t end) except -1:
        """Return whether part of a string begins with a letter, and has its accents composed."""
        if self.direct_numbers[PyUnicode_READ(kind, data, start)] & IS_MARK:
            return False
        text = PyUnicode_FromKindAndData(kind, <char*>data + kind * start, end - start)
        return is_normalized("NFC", text)

    def finish(self):
        alphabet = sorted(self.numbers)
        self.ranks = <uint32_t*>allocate_zeroed(len(alphabet) + 1, 4)
        for rank, letter in enumerate(alphabet, 1):
            self.ranks[<size_t>self.numbers[letter]] = rank
        # The stack holds at most one child for each word, and one for each letter at each depth.
        # `children` is twice that size, because a wide node's letters follow its children.
        cdef size_t stack_size = min(self.word_count, <size_t>len(alphabet) * MAX_LENGTH)
        with nogil:
            self.path.children = <uint32_t*>allocate_zeroed(2 * stack_size, 4)
            self.path.letters = <Letter*>allocate_zeroed(stack_size, sizeof(Letter))
            if not self.build_cells():
                sort_words(self.text, self.is_wide, self.ranks, self.starts, self.word_count)
                self.build_cells()
        weights = b"" if self.packer is None else self.packer.packed()
        return PackedTrie("".join(alphabet), self.nodes.packed(), weights)

    cdef bint build_cells(self) except -1 nogil:
        """Make the cells and pack the weights, or return False at a word that is out of order."""
        if self.packer is not None:
            self.packer.size = 0
        self.nodes.clear()
        self.path.heads[0] = self.path.child_count = 0
        if self.is_wide:
            return self.store_words(<uint32_t*>self.text)
        return self.store_words(<uint8_t*>self.text)

    cdef bint store_words(self, LetterNumber* text) except -1 nogil:
        cdef OpenPath* path = &self.path
        cdef const uint32_t* ranks = self.ranks
        cdef LetterNumber no_word = 0
        cdef LetterNumber* last = &no_word
        cdef LetterNumber* word
        cdef int depth = 0, shared
        cdef bint has_weights = self.packer is not None
        cdef double total = 0  # A word that is repeated has the sum of its weights.
        cdef size_t i
        for i in range(self.word_count):
            check_signals_rarely(i)
            word = text + self.starts[i]
            shared = 0
            while word[shared] and word[shared] == last[shared]:
                shared += 1
            if ranks[word[shared]] < ranks[last[shared]]:
                return False
            while depth > shared:
                self.close_node(last, depth)
                depth -= 1
            while word[depth]:
                depth += 1
                path.heads[depth] = 0
                path.first_child[depth] = path.child_count
            path.heads[depth] |= bit(WORD_BIT)
            last = word
            if has_weights:
                if i and word[shared]:
                    self.packer.append(total)
                    total = 0
                total += weight_after(word + depth + 1, text + self.text_size)
                if not is_valid_weight(total):
                    raise Overflow("weight")
        if has_weights:
            self.packer.append(total)
        if self.word_count:
            for shared in range(depth, -1, -1):
                self.close_node(last, shared)
        return True

    cdef int close_node(self, LetterNumber* word, int depth) except -1 nogil:
        """Store the open node at `depth` along a word, and make it a child of the one above."""
        cdef OpenPath* path = &self.path
        cdef size_t first = path.first_child[depth], size = path.child_count - first
        if LetterNumber is uint32_t:
            memcpy(path.children + first + size, path.letters + first, size * sizeof(Letter))
            size *= 2
        path.children[first] = self.nodes.store(path.heads[depth], path.children + first, size)
        path.child_count = first + 1
        if not depth:
            return 0
        cdef Letter letter = self.ranks[word[depth - 1]] - 1
        if LetterNumber is uint32_t:
            path.letters[first] = letter
            path.heads[depth - 1] += 1
        else:
            path.heads[depth - 1] |= bit(letter)
        return 0


cdef inline void prefetch_item(list words, Py_ssize_t index) noexcept:
    """Start to fetch a short string of a list, which may lie anywhere in memory."""
    with cython.critical_section(words):
        if index < PyList_GET_SIZE(words):
            prefetch(PyList_GET_ITEM(words, index))
            prefetch(<char*>PyList_GET_ITEM(words, index) + 64)


cdef bint keeps_its_form(Py_UCS4 character) except -1:
    """Return whether a character of one canonical word is a letter that is canonical in any word.

    A mark is not, and neither is ŀ. Korean's jamo join into syllables, and so do some letters of
    the scripts of the second plane.
    """
    if 0x1100 <= character < 0x1200 or 0x10000 <= character < 0x20000:
        return False
    return character.isalpha() and character != "ŀ"
