"""Solve the variants in which a fragment grows at both ends, for two players.

Every run of letters inside a word is a piece. A piece is made by a turn from just two others,
itself less its last letter and less its first, so one pass from the longest pieces to the shortest
settles the game.
"""


cdef enum:
    IS_WORD = 1
    HAS_WINNING_TURN = 2  # The mover can win without reversing the piece first.
    MAKER_WINS = 4


# Piece 0 is the empty fragment. Every piece comes after the two that it is made from.
cdef struct Piece:
    uint32_t head  # This is the piece without its last letter.
    uint32_t tail  # This is the piece without its first letter.
    uint8_t first, last, length, flags


@cython.final
cdef class Pieces:
    """Every fragment of the words of a minimum length, and who wins from it."""

    cdef Trie trie
    cdef Piece* pieces
    cdef size_t count, capacity
    cdef uint32_t* slots  # This is a hash set of the pieces, keyed by head and last letter.
    cdef size_t slot_count

    def __cinit__(self, Trie trie not None, *, int min_length, bint reversible):
        trie.require_narrow()
        self.trie = trie
        with nogil:
            self.add_pieces(min_length)
            self.solve(reversible)

    def __dealloc__(self):
        free(self.pieces)
        free(self.slots)

    def maker_wins(self, str fragment not None):
        """Return whether the player who makes a fragment wins, or None if no word holds it."""
        cdef uint32_t piece = 0
        cdef Py_UCS4 character
        for character in fragment:
            piece = self.slot(piece, self.trie.code(character))[0]
            if not piece:
                return None
        return self.pieces[piece].flags & MAKER_WINS != 0

    cdef inline uint32_t* slot(self, uint32_t head, int last) noexcept nogil:
        """Return the slot that holds a piece, or the empty one that would."""
        cdef size_t index = mix(<uint64_t>head << 6 | last) & (self.slot_count - 1)
        cdef uint32_t piece
        while True:
            piece = self.slots[index]
            if not piece or (self.pieces[piece].head == head and self.pieces[piece].last == last):
                return &self.slots[index]
            index = (index + 1) & (self.slot_count - 1)

    cdef int grow_slots(self) except -1 nogil:
        cdef size_t wider = max(4 * self.slot_count, <size_t>1024), piece
        cdef uint32_t* slots = <uint32_t*>allocate_zeroed(wider, 4)
        free(self.slots)
        self.slots = slots
        self.slot_count = wider
        for piece in range(1, self.count):
            self.slot(self.pieces[piece].head, self.pieces[piece].last)[0] = piece
        return 0

    cdef uint32_t extend(self, uint32_t head, int last) except 0 nogil:
        """Return a piece, first making it and those of its endings that are missing."""
        cdef uint32_t piece = self.slot(head, last)[0]
        if piece:
            return piece
        cdef Piece made = Piece(head, 0, last, last, self.pieces[head].length + 1, 0)
        if head:
            made.tail = self.extend(self.pieces[head].tail, last)
            made.first = self.pieces[head].first
        if self.count == MAX_PIECES:
            raise Overflow("pieces")
        check_signals_rarely(self.count)
        if 2 * self.count >= self.slot_count:
            self.grow_slots()
        cdef size_t needed = self.count + 1
        self.pieces = <Piece*>with_capacity(self.pieces, &self.capacity, needed, sizeof(Piece))
        piece = self.slot(head, last)[0] = self.count
        self.pieces[piece] = made
        self.count += 1
        return piece

    cdef int add_pieces(self, int min_length) except -1 nogil:
        cdef Walk walk
        cdef uint32_t prefixes[MAX_LENGTH + 1]  # These are the pieces that begin the previous word.
        cdef int known = 0, shared, length, i
        self.pieces = <Piece*>with_capacity(NULL, &self.capacity, 1, sizeof(Piece))
        self.pieces[0] = Piece(0, 0, 0, 0, 0, 0)
        self.count = 1
        self.grow_slots()
        prefixes[0] = 0
        start_walk(&walk, self.trie.nodes, self.trie.root, 0)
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
            self.pieces[prefixes[length]].flags = IS_WORD
            known = length

    cdef int solve(self, bint reversible) except -1 nogil:
        cdef Piece* pieces = self.pieces
        cdef uint32_t* scratch = <uint32_t*>allocate_zeroed(2 * self.count, 4)
        cdef uint32_t* mirror = scratch  # For each piece, this holds the piece reversed, or 0.
        # This links the pieces of each length into a list.
        cdef uint32_t* next_of_length = scratch + self.count
        cdef uint32_t by_length[MAX_LENGTH + 1]
        cdef uint32_t piece, tail
        cdef int length
        for length in range(MAX_LENGTH + 1):
            by_length[length] = 0
        for piece in range(1, self.count):
            next_of_length[piece] = by_length[pieces[piece].length]
            by_length[pieces[piece].length] = piece
            tail = pieces[piece].tail
            if reversible and (mirror[tail] or not tail):
                mirror[piece] = self.slot(mirror[tail], pieces[piece].first)[0]
        for length in range(MAX_LENGTH, 0, -1):
            piece = by_length[length]
            while piece:
                if not pieces[piece].flags and not (
                    mirror[piece] and pieces[mirror[piece]].flags & HAS_WINNING_TURN
                ):
                    pieces[piece].flags = MAKER_WINS
                    pieces[pieces[piece].head].flags |= HAS_WINNING_TURN
                    pieces[pieces[piece].tail].flags |= HAS_WINNING_TURN
                piece = next_of_length[piece]
        free(scratch)
        return 0
