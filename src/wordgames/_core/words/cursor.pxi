"""A place in the trie that Python can hold. Its methods are plain C ones, which call fastest."""


@cython.final
@cython.freelist(32)
@cython.always_allow_keywords(False)
cdef class Cursor:
    """A place in a lexicon: a fragment that begins some word.

    `Lexicon.root` and `Lexicon.cursor` give one. A cursor never changes, so a search can go back
    to one that it has kept.
    """

    cdef Trie trie
    # Many fragments share a node, so the chain of parents is needed to spell this one.
    cdef Cursor parent
    cdef uint32_t node
    cdef Letter letter
    cdef uint8_t depth

    def __init__(self):
        raise TypeError("Lexicon.cursor makes a cursor")

    def step(self, letters, /):
        """Follow one letter, or several.

        Args:
            letters: The letters to add to the fragment, in either case.

        Returns:
            The cursor of the longer fragment, or None if no word begins with it.
        """
        cdef Py_UCS4 character
        if type(letters) is str and len(<str>letters) == 1:
            character = (<str>letters)[0]
            if character < 128 and self.node:
                return self.after(Trie.code(self.trie, character))
        return self.along(caseless(<str>letters)) if isinstance(letters, str) else None

    def children(self):
        """Return the cursors that are one letter further on.

        Returns:
            A list with a cursor for each of `letters`, in that order.
        """
        cdef Edges edges
        cursors = []
        if self.node:
            edges = edges_of(self.trie.nodes, self.node)
            while next_edge(&edges):
                cursors.append(self.child_cursor(edges.letter, edges.child))
        return cursors

    @property
    def fragment(self):
        """The letters from the start of a word to here."""
        cdef Letter word[MAX_LENGTH]
        cdef Cursor at = self
        while at.depth:
            word[at.depth - 1] = at.letter
            at = at.parent
        if self.is_word:
            return self.trie.spell(word, self.depth)
        return self.trie.spell_letters(word, self.depth) if self.depth else ""

    @property
    def is_word(self):
        """Whether the fragment is a word."""
        return self.node != 0 and is_word(self.trie.cells, self.node)

    @property
    def letters(self):
        """The letters with which some word goes on, sorted."""
        return letters_after(self.trie, self.node) if self.node else ""

    cdef inline Cursor after(self, Letter letter):
        cdef uint32_t node = child(self.trie.nodes, self.node, letter)
        return self.child_cursor(letter, node) if node else None

    cdef inline Cursor child_cursor(self, Letter letter, uint32_t node):
        cdef Cursor cursor = Cursor.__new__(Cursor)
        cursor.trie, cursor.parent = self.trie, self
        cursor.node, cursor.letter, cursor.depth = node, letter, self.depth + 1
        return cursor

    cdef Cursor along(self, str text):
        cdef Cursor at = self if self.node else None
        cdef Py_UCS4 character
        for character in text:
            if at is None:
                break
            at = at.after(at.trie.code(character))
        return at

    def __eq__(self, other):
        if not isinstance(other, Cursor):
            return NotImplemented
        return self.fragment == other.fragment and self.trie == (<Cursor>other).trie

    def __hash__(self):
        return hash(self.fragment)

    def __reduce__(self):
        if not self.depth:  # An empty lexicon has a root, but its `cursor` gives None.
            return getattr, (self.trie, "root")
        return self.trie.cursor, (self.fragment,)

    def __repr__(self):
        return f"<Cursor at {self.fragment!r}>"


cdef str letters_after(Trie trie, uint32_t node):
    """Return the letters for which a node has a child, as a sorted string."""
    cdef Edges edges = edges_of(trie.nodes, node)
    cdef Letter letters[MAX_LENGTH]
    cdef int count = 0
    cdef str spelled = ""
    while next_edge(&edges):
        if count == MAX_LENGTH:
            spelled += trie.spell_letters(letters, count)
            count = 0
        letters[count] = edges.letter
        count += 1
    return spelled + trie.spell_letters(letters, count)


def root_of(Trie trie not None):
    """Return the cursor for the empty fragment, even if the trie has no words."""
    cdef Cursor root = Cursor.__new__(Cursor)
    root.trie, root.node = trie, trie.root
    return root


def cursor_at(Trie trie not None, str fragment not None):
    """Return the cursor for a fragment, or None."""
    cdef Cursor root = root_of(trie)
    return root.along(trie.as_stored(fragment))
