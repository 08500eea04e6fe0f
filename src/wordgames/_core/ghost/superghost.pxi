"""Build the graph of the variants in which a fragment grows at both ends.

Every run of letters inside a word is a piece. A turn makes a piece from itself less its last
letter, from itself less its first, or from the reverse of either.

The graph is laid out as a wide trie is, so that the same code walks both. In the place of its
letter, each edge has a turn: the letter's code, plus the flags that say where the letter goes.
"""


cdef enum:
    AT_FRONT = 1 << 24  # The turn adds its letter at the front.
    REVERSES = 1 << 25  # The turn reverses the fragment first.
    LETTER_BITS = AT_FRONT - 1
    MAX_SOURCES = 4  # This many turns can make the same piece.
    PIECES_ROOT = 2  # This node is the empty fragment.


# Piece 0 is the empty fragment. Every piece comes after its head and its tail.
cdef struct Piece:
    uint32_t head  # This is the piece without its last letter.
    uint32_t tail  # This is the piece without its first letter.
    uint32_t first_longer  # This is the first piece that has this one as its head, or 0.
    Letter first, last


# A piece, and the turn that makes a longer one from it.
cdef struct Source:
    uint32_t piece, turn


@cython.final
@cython.internal
cdef class Pieces:
    """Finds every piece of the words of a minimum length, and lays them out as a graph."""

    cdef Piece* pieces
    cdef size_t count, capacity
    cdef uint8_t* are_words
    cdef size_t are_words_capacity
    # This is a hash set, keyed by head and last letter. Most pieces are the `first_longer` of their
    # head, and are left out of it, since a probe usually misses the processor's cache.
    cdef uint32_t* slots
    cdef size_t slot_count, hashed_count
    # Each piece has its reverse here, or 0 if that is no piece. It is NULL if no turn reverses.
    cdef uint32_t* mirrors
    cdef uint32_t* node_of  # Each piece has its node here.

    def __dealloc__(self):
        free(self.pieces)
        free(self.are_words)
        free(self.slots)
        free(self.mirrors)
        free(self.node_of)

    cdef inline uint32_t* slot(self, uint32_t head, Letter last) noexcept nogil:
        """Return the slot that holds a piece, or the empty one that would."""
        cdef size_t index = mix(<uint64_t>head << 32 | last) & (self.slot_count - 1)
        cdef uint32_t piece
        while True:
            piece = self.slots[index]
            if not piece or (self.pieces[piece].head == head and self.pieces[piece].last == last):
                return &self.slots[index]
            index = (index + 1) & (self.slot_count - 1)

    cdef inline uint32_t find(self, uint32_t head, Letter last) noexcept nogil:
        """Return a piece, or 0 if it has not been made."""
        cdef uint32_t piece = self.pieces[head].first_longer
        if not piece or self.pieces[piece].last == last:
            return piece
        return self.slot(head, last)[0]

    cdef int grow_slots(self) except -1 nogil:
        cdef size_t wider = max(4 * self.slot_count, <size_t>1024), piece
        cdef uint32_t* slots = <uint32_t*>allocate_zeroed(wider, 4)
        free(self.slots)
        self.slots = slots
        self.slot_count = wider
        for piece in range(1, self.count):
            check_signals_rarely(piece)
            if self.pieces[self.pieces[piece].head].first_longer != piece:
                self.slot(self.pieces[piece].head, self.pieces[piece].last)[0] = piece
        return 0

    cdef int append(self, Piece piece) except -1 nogil:
        cdef size_t needed = self.count + 1
        self.pieces = <Piece*>with_capacity(self.pieces, &self.capacity, needed, sizeof(Piece))
        self.are_words = <uint8_t*>with_capacity(
            self.are_words, &self.are_words_capacity, needed, 1
        )
        self.pieces[self.count] = piece
        self.are_words[self.count] = False
        self.count = needed
        return 0

    cdef uint32_t extend(self, uint32_t head, Letter last) except 0 nogil:
        """Return a piece, first making it and those of its endings that are missing."""
        cdef uint32_t piece = self.find(head, last)
        if piece:
            return piece
        cdef Piece made = Piece(head, tail=0, first_longer=0, first=last, last=last)
        if head:
            made.tail = self.extend(self.pieces[head].tail, last)
            made.first = self.pieces[head].first
        if self.count == MAX_PIECES:
            raise Overflow("pieces")
        check_signals_rarely(self.count)
        if 2 * self.hashed_count >= self.slot_count:
            self.grow_slots()
        piece = self.count
        self.append(made)
        if self.pieces[head].first_longer:
            self.slot(head, last)[0] = piece
            self.hashed_count += 1
        else:
            self.pieces[head].first_longer = piece
        return piece

    cdef int add_words(self, Nodes nodes, uint32_t root, int min_length) except -1 nogil:
        cdef Walk walk
        cdef uint32_t prefixes[MAX_LENGTH + 1]  # These are the pieces that begin the previous word.
        cdef int known = 0, shared, length, i
        self.append(Piece(0, 0, 0, 0, 0))
        self.grow_slots()
        prefixes[0] = 0
        start_walk(&walk, nodes, root, 0)
        while True:
            length = next_word(&walk)
            if not length:
                return 0
            if length < min_length:
                continue
            shared = 0
            while shared < known and self.pieces[prefixes[shared + 1]].last == walk.word[shared]:
                shared += 1
            for i in range(shared, length):
                prefixes[i + 1] = self.extend(prefixes[i], walk.word[i])
            self.are_words[prefixes[length]] = True
            known = length

    cdef int find_mirrors(self) except -1 nogil:
        cdef uint32_t piece, tail
        self.mirrors = <uint32_t*>allocate_zeroed(self.count, 4)
        for piece in range(1, self.count):
            check_signals_rarely(piece)
            tail = self.pieces[piece].tail
            if self.mirrors[tail] or not tail:
                self.mirrors[piece] = self.find(self.mirrors[tail], self.pieces[piece].first)
        return 0

    cdef inline int sources_of(self, uint32_t piece, Source* sources) noexcept nogil:
        """List the pieces from which one turn makes a piece, and return how many there are.

        If several turns lead from one piece to another, only the simplest of them is listed.
        """
        cdef Piece made = self.pieces[piece]
        cdef int count = 1
        cdef uint32_t mirror
        sources[0] = Source(made.head, made.last)
        if made.tail != made.head:
            sources[count] = Source(made.tail, made.first | AT_FRONT)
            count += 1
        if self.mirrors == NULL:
            return count
        mirror = self.mirrors[made.head]
        if mirror and mirror != made.head and mirror != made.tail:
            sources[count] = Source(mirror, made.last | REVERSES)
            count += 1
        mirror = self.mirrors[made.tail]
        if mirror and made.tail != made.head and mirror != made.head and mirror != made.tail:
            sources[count] = Source(mirror, made.first | REVERSES | AT_FRONT)
            count += 1
        return count

    cdef size_t place_nodes(self) except 0 nogil:
        """Give each piece a node with room for its turns, and return how many cells that takes."""
        cdef Source sources[MAX_SOURCES]
        cdef size_t cell_count = PIECES_ROOT, piece, turn_count
        cdef int i
        # The pieces will not be looked up again, and the graph needs the memory.
        free(self.slots)
        self.slots = NULL
        # The array first counts the turns from each piece.
        self.node_of = <uint32_t*>allocate_zeroed(self.count + 1, 4)
        for piece in range(1, self.count):
            check_signals_rarely(piece)
            for i in range(self.sources_of(piece, sources)):
                self.node_of[sources[i].piece] += 1
        for piece in range(self.count + 1):
            turn_count = self.node_of[piece]
            self.node_of[piece] = cell_count
            cell_count += 2 + 2 * turn_count
        return self.node_of[self.count]

    cdef int fill_cells(self, uint32_t* cells) except -1 nogil:
        """Write every node into an array of zeros."""
        cdef Source sources[MAX_SOURCES]
        cdef uint32_t piece, node, room
        cdef uint32_t* place
        cdef int i
        for piece in range(1, self.count):
            check_signals_rarely(piece)
            cells[self.node_of[piece] + 1] = <uint32_t>self.are_words[piece] << 31
            for i in range(self.sources_of(piece, sources)):
                node = self.node_of[sources[i].piece]
                room = (self.node_of[sources[i].piece + 1] - node - 2) // 2
                place = cells + node + 2 + cells[node]
                place[0] = self.node_of[piece]
                place[room] = sources[i].turn
                cells[node] += 1
        return 0

    cdef int sort_turns(self, uint32_t* cells) except -1 nogil:
        """Put the edges of each node in the order of their turns, as a wide trie has them."""
        cdef uint32_t piece, count, i
        cdef uint32_t* children
        # A node has at most one turn of each kind for each of the root's letters.
        cdef uint64_t* edges = <uint64_t*>allocate_zeroed(MAX_SOURCES * cells[PIECES_ROOT], 8)
        cdef bint is_sorted
        try:
            for piece in range(self.count):
                check_signals_rarely(piece)
                count = cells[self.node_of[piece]]
                children = cells + self.node_of[piece] + 2
                is_sorted = True
                for i in range(count):
                    edges[i] = <uint64_t>children[count + i] << 32 | children[i]
                    is_sorted = is_sorted and (i == 0 or edges[i - 1] < edges[i])
                if not is_sorted:
                    qsort(edges, count, 8, compare_edges)
                    for i in range(count):
                        children[i] = <uint32_t>edges[i]
                        children[count + i] = edges[i] >> 32
        finally:
            free(edges)
        return 0


cdef int compare_edges(const void* one, const void* other) noexcept nogil:
    cdef uint64_t left = (<const uint64_t*>one)[0], right = (<const uint64_t*>other)[0]
    return (left > right) - (left < right)
