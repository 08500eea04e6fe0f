"""The graph of a game: a node for each fragment that leads to a word, and an edge for each turn.

For plain Ghost it is the trie itself, and a turn is just a letter's code. The other variants have
a graph of their own, which superghost.pxi describes.
"""


# Where a fragment is in the graph.
cdef struct Place:
    uint32_t node  # This is 0 if no turn from the fragment leads to a word.
    # A word at the node does not count if this is above 0. It falls by 1 with each turn.
    int missing_letters
    # No word contains some fragments, but one contains their reverse. The node is then that of the
    # reverse, and this is REVERSES, to be added to each of its turns. Otherwise it is 0.
    uint32_t reversal


@cython.final
cdef class FragmentGraph:
    """The fragments of one variant on one set of words. It never changes once it is built."""

    cdef Trie trie
    cdef Nodes nodes
    cdef size_t cell_count
    cdef uint32_t root
    cdef uint32_t* own_cells  # This is NULL if the cells are the trie's.
    cdef int min_length  # This is 1 if the graph has no words that are too short to count.
    cdef bint both_ends, reversible

    def __cinit__(self, Trie trie not None, *, int min_length, bint both_ends, bint reversible):
        if min_length < 1 or (reversible and not both_ends):
            raise ValueError
        self.trie = trie
        self.both_ends = both_ends
        self.reversible = reversible
        if not both_ends:
            self.nodes, self.cell_count = trie.nodes, trie.cell_count
            self.root, self.min_length = trie.root, min_length
            return
        cdef Pieces pieces = Pieces()
        with nogil:
            pieces.add_words(trie.nodes, trie.root, min_length)
            if reversible:
                pieces.find_mirrors()
            self.cell_count = pieces.place_nodes()
            self.own_cells = <uint32_t*>allocate_zeroed(self.cell_count, 4)
            pieces.fill_cells(self.own_cells)
            pieces.sort_turns(self.own_cells)
        self.nodes = Nodes(cells=self.own_cells, is_wide=True)
        self.root, self.min_length = PIECES_ROOT, 1

    def __dealloc__(self):
        free(self.own_cells)

    def leads_to_word(self, str fragment not None):
        """Return whether a fragment is no bluff, because some word that counts fits it."""
        cdef Place place = self.place_of(fragment)
        if not place.node or place.reversal:
            return False
        cdef int turns = place.missing_letters
        if not fragment:  # The root exists even if no word counts, so it must have a turn.
            turns = max(turns, 1)
        return has_path(self.nodes, place.node, turns)

    def longer_fragments(self, str fragment not None):
        """Return the fragments that one turn can make without bluffing, sorted."""
        cdef Place place = self.place_of(fragment)
        cdef Edges edges = edges_of(self.nodes, place.node)
        found = []
        while next_edge(&edges):
            if has_path(self.nodes, edges.child, place.missing_letters - 1):
                found.append(self.after_turn(fragment, edges.letter | place.reversal))
        found.sort()
        return found

    cdef Place place_of(self, str fragment):
        cdef Place place = Place(self.follow(fragment), missing_letters=0, reversal=0)
        if place.node:
            place.missing_letters = self.min_length - len(fragment)
        elif self.reversible:
            place.node = self.follow(fragment[::-1])
            place.reversal = REVERSES
        return place

    cdef uint32_t follow(self, str fragment) except? 0:
        cdef uint32_t node = self.root
        cdef Py_UCS4 character
        for character in fragment:
            node = child(self.nodes, node, self.trie.code(character))
            if not node:
                break
        return node

    cdef inline Py_UCS4 letter_of(self, uint32_t turn) noexcept:
        return self.trie.alphabet[turn & LETTER_BITS]

    cdef str after_turn(self, str fragment, uint32_t turn):
        """Return the fragment that a turn makes."""
        cdef str letter = self.letter_of(turn)
        if turn & REVERSES:
            fragment = fragment[::-1]
        return letter + fragment if turn & AT_FRONT else fragment + letter


cdef bint has_path(Nodes nodes, uint32_t node, int turns) noexcept nogil:
    """Return whether some line of play from a node has this many turns."""
    cdef int i
    if turns <= 0:
        return True
    for i in range(child_count(nodes, node)):
        if has_path(nodes, children_of(nodes.cells, node)[i], turns - 1):
            return True
    return False
