"""Ghost advice for players who know only some of the words that can end a round.

The advice comes from the tree of known words, and is checked against the whole lexicon:

- Of the letters that are safe among known words, those that are also safe in the lexicon come
  first.
- If every known letter is certain to lose, the advice is the lexicon's wherever that gains
  something: a chance not to lose, or a letter that does not finish a word at once.
- If no known word goes on, the advice is the lexicon's.
"""


@cython.final
cdef class KnownWordsAdvisor:
    """Combines two advisors for the same number of players. It keeps no cache of its own."""

    cdef Advisor known  # The advisor on the tree that `words_on_the_way` gives.
    cdef Advisor whole  # The advisor on the whole lexicon.

    def __cinit__(self, Advisor known not None, Advisor whole not None):
        if known.players != whole.players:
            raise ValueError
        self.known = known
        self.whole = whole

    def best(self, str fragment not None):
        """Return the best letter, or None if no letter leads to a word."""
        cdef LetterOption options[MAX_LETTERS]
        cdef int count
        cdef Advisor source = self.rank(fragment, options, &count)
        if not count:
            return None
        return source.trie.alphabet[options[0].letter]

    def options(self, str fragment not None):
        """Return the figures of every option, best first."""
        cdef LetterOption options[MAX_LETTERS]
        cdef int count
        cdef Advisor source = self.rank(fragment, options, &count)
        return source.as_records(options, count)

    def uses_known_words(self, str fragment not None):
        """Return whether the options are those of the known words, and not of the lexicon."""
        cdef LetterOption options[MAX_LETTERS]
        cdef int count
        return self.rank(fragment, options, &count) is self.known

    cdef Advisor rank(self, str fragment, LetterOption* options, int* count):
        """Fill in the options, best first, and return the advisor that they come from."""
        cdef LetterOption in_lexicon[MAX_LETTERS]
        cdef int lexicon_count = self.whole.rank(fragment, in_lexicon)
        count[0] = self.known.rank(fragment, options)
        if not all_certain_losses(options, count[0]):
            self.put_safest_first(options, count[0], in_lexicon, lexicon_count)
            return self.known
        if count[0] and not (lexicon_count and improves_on(&in_lexicon[0], &options[0])):
            return self.known
        memcpy(options, in_lexicon, lexicon_count * sizeof(LetterOption))
        count[0] = lexicon_count
        return self.whole

    cdef void put_safest_first(
        self, LetterOption* options, int count, const LetterOption* in_lexicon, int lexicon_count
    ) noexcept:
        """Move the options that are safe in both trees to the front, and keep their order."""
        cdef uint64_t safe_in_lexicon = 0  # A bit for each letter of the known words' alphabet.
        cdef int moved = 0, i, place
        cdef LetterOption option
        for i in range(lexicon_count):
            if is_safe(&in_lexicon[i]):
                safe_in_lexicon |= bit(
                    self.known.trie.code(self.whole.trie.alphabet[in_lexicon[i].letter])
                )
        for i in range(count):
            if is_safe(&options[i]) and safe_in_lexicon & bit(options[i].letter):
                option = options[i]
                for place in range(i, moved, -1):
                    options[place] = options[place - 1]
                options[moved] = option
                moved += 1


cdef bint improves_on(const LetterOption* option, const LetterOption* certain_loss) noexcept nogil:
    """Return whether an option has a chance, or at least lasts longer than finishing a word."""
    if not is_certain_loss(option):
        return True
    return certain_loss.completes_word and not option.completes_word


cdef bint all_certain_losses(const LetterOption* options, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        if not is_certain_loss(&options[i]):
            return False
    return True


@cython.final
@cython.internal
cdef class SharedPathWalk:
    """A depth-first walk along the paths that a lexicon and a list of known words share."""

    cdef Trie lexicon, known
    cdef uint8_t lexicon_codes[MAX_LETTERS]  # The lexicon's code for each letter of `known`.
    cdef Letter word[MAX_LENGTH]
    cdef size_t steps
    cdef list found

    def __cinit__(self, Trie lexicon not None, Trie known not None):
        cdef int letter
        lexicon.require_narrow()
        known.require_narrow()
        self.lexicon = lexicon
        self.known = known
        self.found = []
        for letter in range(known.letter_count):
            self.lexicon_codes[letter] = lexicon.code(known.alphabet[letter])

    cdef bint visit(self, uint32_t node, uint32_t known_node, int depth) except -1:
        """Gather the words from a node down, and return whether one is in both lists."""
        cdef bint ends_word = is_word(self.lexicon.cells, node)
        cdef bint has_shared_word = ends_word and is_word(self.known.cells, known_node)
        cdef uint64_t letters = letters_of(self.known.cells, known_node)
        cdef uint32_t next_node
        cdef int letter
        self.steps += 1
        check_signals_rarely(self.steps)
        # The word is added before those below it, since sorted words build a trie fastest.
        if ends_word:
            self.found.append(self.lexicon.spell(self.word, depth))
        while letters:
            letter = lowest_bit(letters)
            letters &= letters - 1
            next_node = child(self.lexicon.nodes, node, self.lexicon_codes[letter])
            if next_node:
                self.word[depth] = self.lexicon_codes[letter]
                if self.visit(next_node, child(self.known.nodes, known_node, letter), depth + 1):
                    has_shared_word = True
        if ends_word and not has_shared_word:
            self.found.pop()
        return has_shared_word


def words_on_the_way(Trie lexicon not None, Trie known not None):
    """Return the known words that the lexicon has, and each of its words that begins one."""
    cdef SharedPathWalk walk = SharedPathWalk(lexicon, known)
    walk.visit(lexicon.root, known.root, 0)
    return walk.found
