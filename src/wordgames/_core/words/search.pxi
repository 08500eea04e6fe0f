"""Word search over the trie: anagrams and patterns."""


cdef enum:
    # A pattern has a state before each of up to 255 letters, and one after them: 256 bits in all.
    STATE_WORDS = 4


@cython.final
@cython.internal
cdef class Search:
    """One search, for words of `min_length` to `max_length` letters."""

    cdef Trie trie
    cdef uint8_t word[MAX_LENGTH]
    cdef int min_length, max_length
    cdef FoundWords found
    cdef size_t steps

    cdef int counts[64]  # This counts an anagram's letters that are still to be used.

    # A pattern is matched by tracking all the places in it that the letters so far could reach.
    cdef uint64_t advances[64][STATE_WORDS]  # These are the states that each letter moves on from.
    cdef uint64_t stays[64][STATE_WORDS]  # These are the states in which each letter may stay.
    cdef int last_state

    def __cinit__(self, Trie trie not None, int min_length, int max_length):
        self.trie, self.min_length, self.max_length = trie, min_length, max_length

    def __dealloc__(self):
        free(self.found.data)

    cdef int anagram(
        self, uint32_t node, int depth, uint64_t available, Py_ssize_t blanks
    ) except -1 nogil:
        cdef uint64_t letters = letters_of(self.trie.cells, node)
        cdef uint32_t child_node
        cdef int letter
        self.steps += 1
        check_signals_rarely(self.steps)
        if depth >= self.min_length and is_word(self.trie.cells, node):
            add_word(&self.found, self.word, depth)
        if depth == self.max_length:
            return 0
        if not blanks:
            letters &= available
        while letters:
            letter = self.word[depth] = lowest_bit(letters)
            letters &= letters - 1
            child_node = child(self.trie.cells, node, letter)
            # A blank is spent only when it must be, so that no word is found twice.
            if self.counts[letter]:
                self.counts[letter] -= 1
                if self.counts[letter]:
                    self.anagram(child_node, depth + 1, available, blanks)
                else:
                    self.anagram(child_node, depth + 1, available & ~bit(letter), blanks)
                self.counts[letter] += 1
            else:
                self.anagram(child_node, depth + 1, available, blanks - 1)
        return 0

    cdef int match(
        self, uint32_t node, int depth, const uint64_t* states, uint64_t missing
    ) except -1 nogil:
        cdef uint64_t letters = letters_of(self.trie.cells, node), carry, moved, alive
        cdef uint64_t after[STATE_WORDS]
        cdef int letter, i
        self.steps += 1
        check_signals_rarely(self.steps)
        if states[self.last_state // 64] & bit(self.last_state % 64):
            if not missing and depth >= self.min_length and is_word(self.trie.cells, node):
                add_word(&self.found, self.word, depth)
        if depth == self.max_length:
            return 0
        while letters:
            letter = self.word[depth] = lowest_bit(letters)
            letters &= letters - 1
            carry = alive = 0
            for i in range(STATE_WORDS):
                moved = states[i] & self.advances[letter][i]
                after[i] = moved << 1 | carry | states[i] & self.stays[letter][i]
                carry = moved >> 63
                alive |= after[i]
            if alive:
                self.match(
                    child(self.trie.cells, node, letter), depth + 1, after, missing & ~bit(letter)
                )
        return 0


def anagrams(
    Trie trie not None, str letters not None, int min_length, int max_length, *, bint partial
):
    """Return the words that use all of the letters, or some. ? is a blank."""
    if min_length > min(len(letters), max_length) or (not partial and len(letters) > max_length):
        return []
    cdef Search search = Search(trie, min_length if partial else len(letters), max_length)
    cdef Py_ssize_t blanks = letters.count("?")
    cdef uint64_t available = 0
    cdef Py_UCS4 character
    cdef int letter
    for character in letters:
        letter = trie.code(character)
        search.counts[letter] = min(search.counts[letter] + 1, <int>MAX_LENGTH)
        available |= bit(letter)
    with nogil:
        search.anagram(trie.root, 0, available, blanks)
    return spelled_words(&search.found, trie)


def match(
    Trie trie not None,
    list places not None,
    list stars not None,
    int min_length,
    int max_length,
    *,
    uint64_t required,
):
    """Return the words that fit a pattern, and have all the required letters.

    A place is the set of letters that may stand there. A star is the set that may repeat before
    that place, or after the last. Sets have a bit for each letter of the alphabet.
    """
    cdef Search search = Search(trie, min_length, max_length)
    cdef uint64_t start[STATE_WORDS]
    cdef uint64_t place, star
    cdef int state, letter
    if len(stars) != len(places) + 1:
        raise ValueError
    if len(places) > MAX_LENGTH or max(len(places), min_length) > max_length:
        return []
    for state in range(len(places) + 1):
        place = places[state] if state < len(places) else 0
        star = stars[state]
        for letter in range(trie.letter_count):
            if place & bit(letter):
                search.advances[letter][state // 64] |= bit(state % 64)
            if star & bit(letter):
                search.stays[letter][state // 64] |= bit(state % 64)
    search.last_state = len(places)
    start = [1, 0, 0, 0]
    with nogil:
        search.match(trie.root, 0, start, required)
    return spelled_words(&search.found, trie)
