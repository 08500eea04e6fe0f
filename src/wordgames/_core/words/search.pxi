"""Word search over the trie: anagrams, patterns and hooks."""


cdef enum:
    # A pattern has a state before each of up to 255 letters, and one after them: 256 bits in all.
    STATE_WORDS = 4


@cython.internal
cdef class Search:
    """One search, for at most `limit` words of `min_length` to `max_length` letters."""

    cdef Trie trie
    cdef Letter word[MAX_LENGTH]
    cdef int min_length, max_length
    cdef Py_ssize_t limit, count
    cdef bint counts_only  # If this is set, the words are not kept.
    cdef FoundWords found
    cdef size_t steps

    def __cinit__(self, Trie trie not None, int min_length, int max_length, Py_ssize_t limit):
        self.trie, self.min_length, self.max_length = trie, min_length, max_length
        self.limit = limit

    def __dealloc__(self):
        free(self.found.data)

    @cython.final
    cdef inline bint report(self, int length) except -1 nogil:
        """Take the current word, and return whether it is the last that is wanted."""
        if not self.counts_only:
            add_word(&self.found, self.word, length)
        self.count += 1
        return self.count == self.limit


@cython.final
@cython.internal
cdef class AnagramSearch(Search):
    """A search for the words that a rack of letters and blanks can make."""

    cdef uint8_t* unused  # This table by letter counts what is left on the rack.
    cdef Letter* rack  # For a wide trie, these are the rack's different letters, sorted.
    cdef int rack_size

    def __dealloc__(self):
        free(self.unused)
        free(self.rack)

    cdef int run(self, str letters) except -1:
        cdef Py_ssize_t blanks = letters.count("?")
        cdef uint64_t available = 0
        cdef Letter letter
        cdef Py_UCS4 character
        self.unused = <uint8_t*>allocate_zeroed(self.trie.absent + 1, 1)
        for character in letters:
            letter = self.trie.code(character)
            if character != "?" and self.unused[letter] < MAX_LENGTH:
                self.unused[letter] += 1
                available |= bit(letter % 64)
        if self.trie.nodes.is_wide:
            different = sorted(set(letters))
            self.rack = <Letter*>allocate_zeroed(len(different), sizeof(Letter))
            for character in different:
                self.rack[self.rack_size] = self.trie.code(character)
                self.rack_size += 1
        with nogil:
            return self.visit(self.trie.root, 0, available, blanks)

    cdef bint visit(
        self, uint32_t node, int depth, uint64_t available, Py_ssize_t blanks
    ) except -1 nogil:
        """Gather the words at and below a node, and return whether the limit has been reached.

        In a narrow trie, `available` is the set of the letters that are still to be used.
        """
        cdef Nodes nodes = self.trie.nodes
        cdef uint64_t letters
        cdef uint32_t next_node
        cdef Edges edges
        cdef Letter letter
        cdef int i
        self.steps += 1
        check_signals_rarely(self.steps)
        if depth >= self.min_length and is_word(nodes.cells, node) and self.report(depth):
            return True
        if depth == self.max_length:
            return False
        if not blanks and not nodes.is_wide:
            letters = letters_of(nodes.cells, node) & available
            while letters:
                letter = pop_lowest_bit(&letters)
                if self.play(letter, narrow_child(nodes.cells, node, letter), depth, available, 0):
                    return True
        elif not blanks and self.rack_size < child_count(nodes, node):
            for i in range(self.rack_size):
                next_node = child(nodes, node, self.rack[i])
                if next_node and self.play(self.rack[i], next_node, depth, available, 0):
                    return True
        else:
            edges = edges_of(nodes, node)
            while next_edge(&edges):
                if self.play(edges.letter, edges.child, depth, available, blanks):
                    return True
        return False

    cdef inline bint play(
        self, Letter letter, uint32_t next_node, int depth, uint64_t available, Py_ssize_t blanks
    ) except -1 nogil:
        """Add a letter to the word, if the rack has it or a blank, and do as `visit` does."""
        cdef bint is_done
        self.word[depth] = letter
        # A blank is spent only when it must be, so that no word is found twice.
        if not self.unused[letter]:
            return blanks and self.visit(next_node, depth + 1, available, blanks - 1)
        self.unused[letter] -= 1
        if not self.unused[letter]:
            available &= ~bit(letter % 64)
        is_done = self.visit(next_node, depth + 1, available, blanks)
        self.unused[letter] += 1
        return is_done


def anagrams(
    Trie trie not None,
    str letters not None,
    int min_length,
    int max_length,
    *,
    bint partial,
    Py_ssize_t limit,
):
    """Return the first words that use all of the letters, or some. ? is a blank."""
    if min_length > min(len(letters), max_length) or (not partial and len(letters) > max_length):
        return []
    cdef int shortest = min_length if partial else len(letters)
    cdef AnagramSearch search = AnagramSearch(trie, shortest, max_length, limit)
    if limit:
        search.run(letters)
    return spelled_words(&search.found, trie)


# What one letter does in a pattern.
cdef struct LetterRule:
    uint64_t advances[STATE_WORDS]  # These are the states that the letter moves on from.
    uint64_t stays[STATE_WORDS]  # These are the states in which it may stay.
    int needed  # The word must have the letter this many more times. This may fall below 0.
    bint is_exact  # The word may not have it more often than it must.


@cython.final
@cython.internal
cdef class PatternSearch(Search):
    """A search that tracks all the places in a pattern that the letters so far could reach."""

    cdef bytes pattern  # This owns the memory of `sets`.
    cdef const uint8_t* sets  # Each state has the set of its place, and then that of its star.
    cdef size_t set_size  # A set takes this many bytes.
    cdef int last_state
    # Where the pattern allows only one letter at a depth, this has it. Elsewhere it has `absent`.
    cdef Letter sole_letters[MAX_LENGTH + 1]
    # These are tables by letter. A search may meet few of a large alphabet's letters, so each rule
    # is made when it is first needed.
    cdef LetterRule* rules
    cdef uint8_t* has_rule

    def __dealloc__(self):
        free(self.rules)
        free(self.has_rule)

    cdef int run(self, list places, list stars, list required) except -1:
        cdef uint64_t start[STATE_WORDS]
        cdef LetterRule* rule
        cdef int state, missing = 0
        self.last_state = len(places)
        self.set_size = self.trie.letter_count // 8 + 1
        for state in range(MAX_LENGTH + 1):
            self.sole_letters[state] = self.trie.absent
        # Up to the first star, a word's letters keep in step with the places.
        for state in range(self.last_state):
            if stars[state]:
                break
            if places[state].bit_count() == 1:
                self.sole_letters[state] = places[state].bit_length() - 1
        sets = []
        for state, place in enumerate([*places, 0]):
            sets.append(place.to_bytes(self.set_size, "little"))
            sets.append(stars[state].to_bytes(self.set_size, "little"))
        self.pattern = b"".join(sets)
        self.sets = <const uint8_t*><const char*>self.pattern
        self.has_rule = <uint8_t*>allocate_zeroed(self.trie.letter_count, 1)
        self.rules = <LetterRule*>malloc((self.trie.letter_count + 1) * sizeof(LetterRule))
        if self.rules == NULL:
            out_of_memory()
        for letter, count, is_exact in required:
            if not (0 <= letter < self.trie.letter_count and 0 < count <= MAX_LENGTH):
                raise ValueError
            rule = self.rule_for(letter)
            rule.needed, rule.is_exact = count, is_exact
            missing += rule.needed
        start = [1, 0, 0, 0]
        with nogil:
            return self.visit(self.trie.root, 0, start, missing)

    cdef inline LetterRule* rule_for(self, Letter letter) noexcept nogil:
        if not self.has_rule[letter]:
            self.make_rule(letter)
        return &self.rules[letter]

    cdef void make_rule(self, Letter letter) noexcept nogil:
        cdef LetterRule* rule = &self.rules[letter]
        cdef const uint8_t* place = self.sets + letter // 8
        cdef int state
        memset(rule, 0, sizeof(LetterRule))
        for state in range(self.last_state + 1):
            if place[0] & bit(letter % 8):
                rule.advances[state // 64] |= bit(state % 64)
            if place[self.set_size] & bit(letter % 8):
                rule.stays[state // 64] |= bit(state % 64)
            place += 2 * self.set_size
        self.has_rule[letter] = True

    cdef bint visit(
        self, uint32_t node, int depth, const uint64_t* states, int missing
    ) except -1 nogil:
        """Gather the words at and below a node, and return whether the limit has been reached.

        The word so far lacks `missing` of the required letters.
        """
        cdef Nodes nodes = self.trie.nodes
        cdef uint32_t next_node
        cdef Letter letter
        cdef Edges edges
        self.steps += 1
        check_signals_rarely(self.steps)
        if states[self.last_state // 64] & bit(self.last_state % 64):
            if not missing and depth >= self.min_length and is_word(nodes.cells, node):
                if self.report(depth):
                    return True
        if depth + max(missing, 1) > self.max_length:
            return False
        letter = self.sole_letters[depth]
        if letter != self.trie.absent:
            next_node = child(nodes, node, letter)
            return next_node and self.step(letter, next_node, depth, states, missing)
        edges = edges_of(nodes, node)
        while next_edge(&edges):
            if self.step(edges.letter, edges.child, depth, states, missing):
                return True
        return False

    cdef inline bint step(
        self, Letter letter, uint32_t next_node, int depth, const uint64_t* states, int missing
    ) except -1 nogil:
        """Add a letter to the word, if the pattern allows it, and do as `visit` does."""
        cdef LetterRule* rule = self.rule_for(letter)
        cdef uint64_t after[STATE_WORDS]
        cdef uint64_t carry = 0, alive = 0, moved
        cdef bint is_done
        cdef int i
        for i in range(STATE_WORDS):
            moved = states[i] & rule.advances[i]
            after[i] = moved << 1 | carry | states[i] & rule.stays[i]
            carry = moved >> 63
            alive |= after[i]
        if not alive or (rule.is_exact and not rule.needed):
            return False
        self.word[depth] = letter
        rule.needed -= 1
        is_done = self.visit(next_node, depth + 1, after, missing - (rule.needed >= 0))
        rule.needed += 1
        return is_done


def match(
    Trie trie not None,
    list places not None,
    list stars not None,
    list required not None,
    int min_length,
    int max_length,
    *,
    Py_ssize_t limit,
    bint counts_only,
):
    """Return how many words fit a pattern, up to a limit, and a list of them unless `counts_only`.

    A place is the set of letters that may stand there. A star is the set that may repeat before
    that place, or after the last. A set is an int with a bit for each letter of the alphabet.
    Each item of `required` is a letter's code, the least number of times that a word must have it,
    and whether that is also the most.
    """
    if len(stars) != len(places) + 1:
        raise ValueError
    if not limit or len(places) > MAX_LENGTH or max(len(places), min_length) > max_length:
        return 0, []
    cdef int longest = max_length if any(stars) else len(places)
    cdef PatternSearch search = PatternSearch(trie, min_length, longest, limit)
    search.counts_only = counts_only
    search.run(places, stars, required)
    return search.count, spelled_words(&search.found, trie)


def hooks(Trie trie not None, str word not None):
    """Return the letters that make a word when put before *word*, and those when put after it."""
    word = trie.as_stored(word)
    front = letters_that_finish(trie, trie.root, word)
    return front, letters_that_finish(trie, trie.follow(word), "")


cdef str letters_that_finish(Trie trie, uint32_t node, str ending):
    """Return the letters that lead from a node to where *ending* finishes a word."""
    cdef Edges edges = edges_of(trie.nodes, node)
    letters = []
    while next_edge(&edges):
        if is_word(trie.cells, trie.follow_from(edges.child, ending)):
            letters.append(trie.alphabet[edges.letter])
    return "".join(letters)
