"""Find the words that can end a round between players who steer only towards known words."""


@cython.final
@cython.internal
cdef class SharedPathWalk:
    """A depth-first walk along the paths that a lexicon and a list of known words share."""

    cdef Trie lexicon, known
    cdef Letter word[MAX_LENGTH]  # These are the lexicon's codes.
    cdef size_t steps
    cdef list found  # These words are known, or begin a known word.
    cdef set further_in  # These lie further inside a known word. It is None if they are not wanted.

    cdef bint visit(self, uint32_t node, uint32_t known_node, int depth) except -1:
        """Gather the words from a node down, and return whether one is in both lists."""
        cdef bint ends_word = is_word(self.lexicon.cells, node)
        cdef bint has_shared_word = ends_word and is_word(self.known.cells, known_node)
        cdef Edges edges = edges_of(self.known.nodes, known_node)
        cdef uint32_t next_node
        cdef Letter letter
        self.steps += 1
        check_signals_rarely(self.steps)
        # The word is added before those below it, since sorted words build a trie fastest.
        if ends_word:
            self.found.append(self.lexicon.spell(self.word, depth))
        while next_edge(&edges):
            letter = self.lexicon.code(self.known.alphabet[edges.letter])
            next_node = child(self.lexicon.nodes, node, letter)
            if next_node:
                self.word[depth] = letter
                if self.visit(next_node, edges.child, depth + 1):
                    has_shared_word = True
        if ends_word and not has_shared_word:
            self.found.pop()
        if has_shared_word and self.further_in is not None:
            self.gather_suffixes(depth)
        return has_shared_word

    cdef int gather_suffixes(self, int depth) except -1:
        """Gather the lexicon's words with which the current path ends."""
        cdef uint32_t node
        cdef int start, i
        for start in range(1, depth):
            node = self.lexicon.root
            for i in range(start, depth):
                node = child(self.lexicon.nodes, node, self.word[i])
                if not node:
                    break
            if is_word(self.lexicon.cells, node):
                self.further_in.add(self.lexicon.spell(self.word + start, depth - start))
        return 0


def words_on_the_way(Trie lexicon not None, Trie known not None, *, bint both_ends):
    """Return the known words that the lexicon has, and each of its words that begins one.

    If a fragment grows at both ends, this also gives each word that lies anywhere inside one.
    """
    cdef SharedPathWalk walk = SharedPathWalk()
    walk.lexicon, walk.known, walk.found = lexicon, known, []
    if both_ends:
        walk.further_in = set()
    walk.visit(lexicon.root, known.root, 0)
    if both_ends:
        walk.found += walk.further_in.difference(walk.found)
    return walk.found
