"""The read-only trie: validation, lookup and listing. words.pxd gives its layout."""


cdef enum:
    SHORTCUT_LETTERS = 26
    SHORTCUTS = SHORTCUT_LETTERS * SHORTCUT_LETTERS * SHORTCUT_LETTERS
    ABSENT_ASCII = 255


LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"  # These are typographic ligatures, and not letters of any language.
# This also matches the Catalan ŀ where it stands for the first half of l·l.
cdef object LIGATURE_PATTERN = re.compile(f"[{LIGATURES}]|ŀ(?=[lŀ])")
cdef object SPARE_DOT = re.compile("(?<=i)\u0307+")  # `str.lower` turns İ into i and this dot.
# This matches a σ that ends one of the words of a phrase. Before an apostrophe, it ends none.
cdef object FINAL_SIGMA = re.compile(r"(?<=[^\s-])σ(?![\w'\u0300-\u036f])")


cpdef str caseless(str text):
    """Return text in lower case with its accents composed, and with i for İ, σ for ς and ' for ’.

    Phones and word processors type an apostrophe as ’, or as ‘ at the start of a word.
    """
    if PyUnicode_IS_ASCII(text):
        return str.lower(text)
    cdef str small = str.lower(str.replace(normalize("NFC", text), "İ", "i"))
    return normalize("NFC", small.replace("ς", "σ").replace("’", "'").replace("‘", "'"))


cpdef str canonical(str text):
    """Return the form in which a word is stored: `caseless`, with ligatures written out."""
    cdef Py_UCS4 character
    text = caseless(text)
    for character in text:
        if character in "ﬀﬁﬂﬃﬄﬅﬆŀ\u0307":
            text = LIGATURE_PATTERN.sub(written_out, text)
            return normalize("NFC", SPARE_DOT.sub("", text))
    return text


cdef str written_out(match):
    """Return the separate characters of a matched ligature."""
    return normalize("NFKC", match[0])


cdef str as_listed(str word):
    """Return a stored word as it is written, which in Greek is with ς at its end."""
    if not word.isalpha():
        return FINAL_SIGMA.sub("ς", word)
    return word.removesuffix("σ") + "ς" if len(word) > 1 and word.endswith("σ") else word


cdef inline void prefetch_subtree(const uint32_t* cells, uint32_t node, int lines) noexcept nogil:
    """Ask for the cache lines just before a node, where its subtree lies.

    Cache misses take most of a walk's time, and these lines are likely to be needed next.
    """
    cdef int line
    for line in range(1, lines + 1):
        prefetch(<const void*>(<size_t>(cells + node) - 64 * line))


cdef class Trie:
    """A set of words, made from an alphabet and cells in the layout that words.pxd describes.

    The cells are checked once, so that no later walk needs a bounds check. If they are not valid,
    the constructor raises `Damaged`. Only a `WeightedTrie` keeps the weights.
    """

    def __cinit__(self, str letters not None, bytes cells not None, weights=b""):
        if list(letters) != sorted(set(letters)):
            raise Damaged
        # There must be room for node 0, and the index of every cell must fit in 32 bits.
        if len(cells) < 8 or len(cells) % 4 or len(cells) >> 34:
            raise Damaged
        self.letters = letters
        self.buffer = cells
        self.cells = <const uint32_t*><const char*>cells
        self.cell_count = len(cells) // 4
        self.letter_count = len(letters)
        self.nodes = Nodes(self.cells, is_wide=self.letter_count > MAX_LETTERS)
        self.absent = max(self.letter_count, <int>WORD_BIT)
        self.alphabet = <Py_UCS4*>allocate_zeroed(self.letter_count, sizeof(Py_UCS4))
        for code, letter in enumerate(letters):
            self.alphabet[<int>code] = letter
        self.has_sigma = "σ" in letters
        self.has_old_spellings = not set(letters).isdisjoint(LIGATURES + "ŀ\u0307")
        absent_ascii = min(self.absent, <Letter>ABSENT_ASCII)
        for point in range(128):
            code = letters.find(chr(point).lower())
            self.ascii_codes[<int>point] = absent_ascii if code < 0 else code
        with nogil:
            self.check()
            # The table adds at most 25% to the size of a trie that is this large.
            if self.cell_count > 4 * SHORTCUTS and not self.nodes.is_wide:
                self.make_shortcuts()

    def __dealloc__(self):
        free(self.alphabet)
        free(self.shortcuts)
        free(self.counts)

    cdef int make_shortcuts(self) except -1 nogil:
        """Make the table that lets `find_ascii` take a word's first three letters in one step."""
        cdef int index
        cdef uint32_t node
        self.shortcuts = <uint32_t*>allocate_zeroed(SHORTCUTS, 4)
        for index in range(SHORTCUTS):
            node = child(self.nodes, self.root, index // (SHORTCUT_LETTERS * SHORTCUT_LETTERS))
            node = child(self.nodes, node, index // SHORTCUT_LETTERS % SHORTCUT_LETTERS)
            self.shortcuts[index] = child(self.nodes, node, index % SHORTCUT_LETTERS)
        return 0

    cdef const uint32_t* word_counts(self) except NULL:
        """Return `counts`, which is worked out on the first call."""
        with cython.critical_section(self):
            if self.counts != NULL:
                return self.counts
        cdef uint32_t* counts = <uint32_t*>allocate_zeroed(self.cell_count, 4)
        with nogil:
            count_words(counts, self.nodes, self.cell_count)
        with cython.critical_section(self):
            if self.counts == NULL:
                self.counts = counts
            else:  # Another thread has made them in the meantime.
                free(counts)
            return self.counts

    cdef int check(self) except -1 nogil:
        """Validate every node, and find the root and the number of words on the way."""
        # A node's total is 256 times its number of words, plus its height. Other cells have 0.
        cdef uint64_t* totals = <uint64_t*>allocate_zeroed(self.cell_count, sizeof(uint64_t))
        cdef size_t node = 2, width, i
        cdef uint64_t words, height, child_node
        try:
            if mask_of(self.cells, 0):
                raise Damaged
            while node < self.cell_count:
                if node + 2 > self.cell_count or not self.has_valid_letters(node):
                    raise Damaged
                width = child_count(self.nodes, node)
                words = is_word(self.cells, node)
                height = 0
                for i in range(width):
                    child_node = children_of(self.cells, node)[i]
                    if child_node >= node or not totals[child_node]:
                        raise Damaged
                    words += totals[child_node] >> 8
                    height = max(height, (totals[child_node] & 255) + 1)
                if not 0 < words <= MAX_WORDS or height > MAX_LENGTH:
                    raise Damaged
                totals[node] = words << 8 | height
                self.root = node
                node = node_after(self.nodes, node)
            if is_word(self.cells, self.root):
                raise Damaged
            self.word_count = totals[self.root] >> 8
        finally:
            free(totals)
        return 0

    cdef bint has_valid_letters(self, size_t node) noexcept nogil:
        """Return whether a node ends within the cells, and has letters of the alphabet in order."""
        cdef uint64_t head = letters_of(self.cells, node)
        cdef const Letter* letters
        cdef size_t i
        if not self.nodes.is_wide:
            return not head >> self.letter_count and node_after(self.nodes, node) <= self.cell_count
        if head > <uint64_t>self.letter_count or node_after(self.nodes, node) > self.cell_count:
            return False
        letters = children_of(self.cells, node) + head
        for i in range(head):
            if letters[i] >= self.absent or (i and letters[i] <= letters[i - 1]):
                return False
        return True

    cdef Letter code(self, Py_UCS4 character) noexcept:
        """Return a character's index in the alphabet, or `absent`."""
        cdef int index
        if character < 128:
            index = self.ascii_codes[character]
            return self.absent if index == ABSENT_ASCII else <Letter>index
        index = sorted_index(<const uint32_t*>self.alphabet, self.letter_count, character)
        return self.absent if index < 0 else <Letter>index

    cdef str as_stored(self, str text):
        """Return text in the form in which this trie would store it."""
        if self.has_old_spellings:
            old = caseless(str.lower(text))
            if self.follow(old):
                return old
        return canonical(text)

    cdef uint32_t find(self, str text) except? 0:
        """Return the node that the text leads to, or 0."""
        if PyUnicode_IS_ASCII(text) and not self.nodes.is_wide:
            return Trie.find_ascii(self, <const uint8_t*>PyUnicode_DATA(text), len(text))
        # Putting text into stored form takes longer than the walk. There is no need if the text
        # begins a word as it is, or has only letters of the alphabet and is composed.
        cdef uint32_t node = self.root
        cdef bint in_alphabet = True
        cdef Py_UCS4 character
        cdef Letter letter
        for character in text:
            letter = Trie.code(self, character)
            node = child(self.nodes, node, letter)
            in_alphabet &= letter != self.absent and self.alphabet[letter] == character
            if not (node or in_alphabet):
                break
        if not self.has_old_spellings and (node or (in_alphabet and is_normalized("NFC", text))):
            return node
        return self.follow(self.as_stored(text))

    cdef uint32_t follow(self, str text) except? 0:
        """Return the node that text in stored form leads to, or 0. Each character is one step."""
        return Trie.follow_from(self, self.root, text)

    cdef uint32_t follow_from(self, uint32_t node, str text) except? 0:
        """Do as `follow` does, from any node."""
        cdef Py_UCS4 character
        for character in text:
            node = child(self.nodes, node, self.code(character))
            if not node:
                break
        return node

    cdef uint32_t find_ascii(self, const uint8_t* text, size_t length) noexcept nogil:
        """Return the node that ASCII text in either case leads to in a narrow trie, or 0."""
        cdef const uint8_t* codes = self.ascii_codes
        cdef uint32_t node = self.root
        cdef size_t start = 0, i
        if length >= 3 and self.shortcuts != NULL:
            if max(codes[text[0]], codes[text[1]], codes[text[2]]) < SHORTCUT_LETTERS:
                start = 3
                i = codes[text[0]] * SHORTCUT_LETTERS + codes[text[1]]
                i = i * SHORTCUT_LETTERS + codes[text[2]]
                node = self.shortcuts[i]
        for i in range(start, length):
            prefetch_subtree(self.cells, node, 3)
            node = narrow_child(self.cells, node, codes[text[i]])
            if not node:
                break
        return node

    cdef str spell(self, const Letter* word, int length):
        """Return a whole word as a string, with ς for a final σ."""
        if self.has_sigma:
            return as_listed(self.spell_letters(word, length))
        return self.spell_letters(word, length)

    cdef str spell_letters(self, const Letter* word, int length):
        """Return at most MAX_LENGTH letter codes as a string."""
        cdef Py_UCS4 text[MAX_LENGTH]
        cdef Py_UCS4 seen = 0  # This is the OR of the characters, to tell whether all are ASCII.
        cdef int i
        for i in range(length):
            text[i] = self.alphabet[word[i]]
            seen = <uint32_t>seen | <uint32_t>text[i]
        if seen > 127:
            return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text, length)
        spelling = PyUnicode_New(length, 127)
        cdef uint8_t* plain = <uint8_t*>PyUnicode_DATA(spelling)
        for i in range(length):
            plain[i] = text[i]
        return spelling

    def __len__(self):
        return self.word_count

    def __contains__(self, word):
        return isinstance(word, str) and is_word(self.cells, Trie.find(self, <str>word))

    def has_prefix(self, prefix, /):
        """Return whether some word begins with *prefix*. A word is a prefix of itself.

        Args:
            prefix: The letters to look for, in either case.

        Returns:
            True if a word begins with them. False if none does, or if *prefix* is not a string.
        """
        return isinstance(prefix, str) and Trie.find(self, <str>prefix) != 0


cdef void count_words(uint32_t* counts, Nodes nodes, size_t cell_count) noexcept nogil:
    """Fill in `Trie.counts`. One pass is enough, because children come before their parents."""
    cdef size_t node = 2, cell
    cdef uint32_t words
    while node < cell_count:
        words = is_word(nodes.cells, node)
        for cell in range(node + 2, node + 2 + child_count(nodes, node)):
            counts[cell] = words
            words += counts[nodes.cells[cell]]
        counts[node] = words
        node = node_after(nodes, node)


def letters_in(Trie trie not None):
    """Return the trie's alphabet."""
    return trie.letters


def has_old_spellings(Trie trie not None):
    """Return whether some words may be stored in a form that `canonical` would change."""
    return trie.has_old_spellings


def bytes_used(Trie trie not None):
    """Return the size of the trie's cells, and of its counts and shortcuts if it has them."""
    cdef size_t cells
    with cython.critical_section(trie):
        cells = trie.cell_count if trie.counts == NULL else 2 * trie.cell_count
    return 4 * (cells if trie.shortcuts == NULL else cells + SHORTCUTS)


cdef void start_walk(Walk* walk, Nodes nodes, uint32_t node, int depth) noexcept nogil:
    """Begin a walk at a node. The caller may fill in the first `depth` letters of the word."""
    walk.nodes = nodes
    walk.start_depth = walk.depth = depth
    walk.starts_at_word = is_word(nodes.cells, node)
    walk.untried[depth] = edges_of(nodes, node)


cdef int next_word(Walk* walk) noexcept nogil:
    """Move on to the next word and return its length, or 0 when there are no more."""
    cdef Nodes nodes = walk.nodes
    cdef int depth = walk.depth
    cdef uint32_t node
    if walk.starts_at_word:
        walk.starts_at_word = False
        return depth
    while True:
        while not next_edge(&walk.untried[depth]):
            if depth == walk.start_depth:
                walk.depth = depth
                return 0
            depth -= 1
        walk.word[depth] = walk.untried[depth].letter
        node = walk.untried[depth].child
        depth += 1
        walk.untried[depth] = edges_of(nodes, node)
        if is_word(nodes.cells, node):
            walk.depth = depth
            return depth


@cython.final
cdef class Words:
    """An iterator over the words that begin with a prefix and have a length in some range."""

    cdef Trie trie
    cdef Walk walk
    cdef int min_length, max_length

    def __cinit__(
        self, Trie trie not None, str prefix not None, int min_length=1, int max_length=MAX_LENGTH
    ):
        prefix = trie.as_stored(prefix)
        cdef bint can_fit = max(len(prefix), min_length) <= max_length
        cdef uint32_t node = trie.follow(prefix) if can_fit else 0
        cdef int depth = len(prefix) if node else 0, i
        self.trie, self.min_length, self.max_length = trie, min_length, max_length
        start_walk(&self.walk, trie.nodes, node, depth)
        for i in range(depth):
            self.walk.word[i] = trie.code(prefix[i])

    def __iter__(self):
        return self

    @cython.critical_section
    def __next__(self):
        cdef int length, depth
        cdef size_t skipped = 0
        while True:
            length = next_word(&self.walk)
            if not length:
                raise StopIteration
            # Every other word below these nodes is too long, so the walk is told to leave them.
            for depth in range(self.max_length, length + 1):
                self.walk.untried[depth].remaining = 0
            if self.min_length <= length <= self.max_length:
                return self.trie.spell(self.walk.word, length)
            skipped += 1
            check_signals_rarely(skipped)
