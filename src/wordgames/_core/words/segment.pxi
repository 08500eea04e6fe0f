"""The words that begin a text, and the likeliest split of a text into words.

A word's chance is its share of the total weight, and its cost is minus the logarithm of that. The
split of least cost is found by Viterbi's method, from the end of the text to its start. A walk from
any one place ends within MAX_LENGTH letters, so the time is linear in the text.
"""


cdef enum:
    # `prefixes` reads this much of a text first, and more only if a word may be that long.
    FIRST_READ = 24
    MAX_COMPOSED = 4  # At most this many characters are composed into one.
    # In a list of n words, a letter that is in no word has a chance of at most (n / this) ** 2. In
    # a long list some words fit by accident, so that an unknown letter is often the better reading.
    UNKNOWN_SCALE = 10_000_000


def prefixes(Trie trie not None, str text not None):
    """Return the words that a text begins with, shortest first."""
    cdef Py_ssize_t size = FIRST_READ
    cdef list words = []
    if PyUnicode_IS_ASCII(text):
        add_prefixes(words, trie, text)
        return words
    # Other text must be put in its stored form, which is slow, so only its beginning is. The last
    # letter that was read may yet be changed by the characters after it.
    while True:
        head = trie.as_stored(text[:size])
        if add_prefixes(words, trie, head) + MAX_COMPOSED < len(head) or size >= len(text):
            return words
        words.clear()
        size *= 4


cdef int add_prefixes(list words, Trie trie, str text) except -1:
    """Add the words that begin a comparable text, and return how far the trie could follow it."""
    cdef Letter word[MAX_LENGTH + 1]
    cdef uint32_t node = trie.root
    cdef Py_UCS4 character
    cdef int length = 0
    for character in text:
        word[length] = trie.code(character)
        node = child(trie.nodes, node, word[length])
        if not node:
            break
        length += 1
        if is_word(trie.cells, node):
            words.append(trie.spell(word, length))
    return length


# One character of the text that is being split.
cdef struct Character:
    Letter letter
    # The best split of the text from here begins with a word of this length. If it is 0, this
    # character is left out of the words.
    uint8_t word_length
    uint8_t is_space, is_mark, is_letter  # A combining mark counts as a letter too.


@cython.final
@cython.internal
cdef class Segmenter:
    """Splits one text."""

    cdef Trie trie
    cdef WeightTable table  # This is None, and `counts` is NULL, if the trie has no weights.
    cdef const uint32_t* counts
    cdef double highest_cost  # No word with a weight above 0 costs more than this.
    cdef str text
    cdef Py_ssize_t length
    cdef Character* characters  # One more, which is all zeros, follows the text.

    def __dealloc__(self):
        free(self.characters)

    cdef int prepare(self, WeightedTrie trie, str text) except -1:
        cdef Character* at
        cdef Py_UCS4 character
        self.trie, self.table, self.text, self.length = trie, trie.weight_table(), text, len(text)
        if self.table is None:
            self.highest_cost = log(max(trie.word_count, 1))
        else:
            self.counts = trie.word_counts()
            self.highest_cost = self.table.log_total - self.table.log_least
        at = self.characters = <Character*>allocate_zeroed(self.length + 1, sizeof(Character))
        for character in text:
            at.letter, at.is_space = trie.code(character), character.isspace()
            at.is_letter = character.isalpha()
            if character > 127 and not at.is_letter:
                at.is_letter = at.is_mark = category(character) in ("Mn", "Mc", "Me")
            at += 1
        return 0

    cdef inline double cost(self, uint32_t index) noexcept nogil:
        """Return a word's cost. One that weighs 0 is half as likely as the lightest other."""
        if self.counts == NULL:
            return self.highest_cost
        if not self.table.weights[index]:
            return self.highest_cost + log(2)
        return self.table.log_total - log(self.table.weights[index])

    cdef double unknown_cost(self) noexcept nogil:
        """Return the cost of a letter that is in no word.

        It is more than any word in the text costs for each of its letters. So an unknown stretch
        never has a word inside it.
        """
        cdef double most = (self.highest_cost + log(2)) / 2  # This covers two letters or more.
        cdef Py_ssize_t i
        cdef Place place
        for i in range(self.length):
            place = Place(self.trie.root, 0)
            descend(self.trie.nodes, self.counts, &place, self.characters[i].letter)
            if is_word(self.trie.cells, place.node):
                most = max(most, self.cost(place.index))
        return max(most + log(2), 2 * log(<double>UNKNOWN_SCALE / max(self.trie.word_count, 1)))

    cdef int choose_words(self) except -1 nogil:
        """Fill in each character's `word_length`. Of equal splits, the longer first word wins."""
        # The least cost from place i to the end is at i % 256. No word reaches further than that.
        cdef double least[MAX_LENGTH + 1]
        cdef double best, total, unknown = self.unknown_cost()
        cdef Nodes nodes = self.trie.nodes
        cdef Character* characters = self.characters
        cdef Py_ssize_t start, end
        cdef size_t steps = 0
        cdef Place place
        least[<uint8_t>self.length] = 0
        for start in range(self.length - 1, -1, -1):
            best = least[<uint8_t>(start + 1)] + (0 if characters[start].is_space else unknown)
            place, end = Place(self.trie.root, 0), start
            while end < self.length and descend(nodes, self.counts, &place, characters[end].letter):
                end += 1
                steps += 1
                check_signals_rarely(steps)
                # A combining mark stays with the letter before it.
                if is_word(nodes.cells, place.node) and not characters[end].is_mark:
                    total = self.cost(place.index) + least[<uint8_t>end]
                    if total <= best:
                        best, characters[start].word_length = total, end - start
            least[<uint8_t>start] = best
            if not start or not characters[start - 1].is_letter:
                self.keep_word_whole(start)
        return 0

    cdef void keep_word_whole(self, Py_ssize_t start) noexcept nogil:
        """If a whole run of letters is a word, do not split it so as to leave an unknown letter.

        A rare word can cost more than that would, as ZITS does beside Z and ITS.
        """
        cdef Character* characters = self.characters
        cdef Py_ssize_t end = start, known_end = start
        cdef uint32_t node = self.trie.root
        while node and characters[end].is_letter:
            node = child(self.trie.nodes, node, characters[end].letter)
            end += 1
        if is_word(self.trie.cells, node):
            while known_end < end and characters[known_end].word_length:
                known_end += characters[known_end].word_length
            if known_end < end:
                characters[start].word_length = end - start

    cdef list pieces(self):
        cdef const Character* characters = self.characters
        cdef Py_ssize_t start = 0, end
        cdef bint is_ascii = PyUnicode_IS_ASCII(self.text)
        pieces = []
        while start < self.length:
            end = start + max(characters[start].word_length, 1)
            if is_unknown(characters[start]):
                while end < self.length and is_unknown(characters[end]):
                    end += 1
            if characters[start].word_length or not characters[start].is_space:
                piece = self.text[start:end]
                pieces.append(piece if is_ascii else as_listed(piece))
            start = end
        return pieces


cdef inline bint is_unknown(Character character) noexcept:
    return not character.word_length and not character.is_space


def segment(WeightedTrie trie not None, str text not None):
    """Return the likeliest split of a text: its words, and each unknown stretch, but no spaces."""
    cdef Segmenter segmenter = Segmenter.__new__(Segmenter)
    segmenter.prepare(trie, trie.as_stored(text))
    with nogil:
        segmenter.choose_words()
    return segmenter.pieces()
