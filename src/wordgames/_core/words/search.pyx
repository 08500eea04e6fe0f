"""Word search over the trie: anagrams and patterns."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from wordgames._core.support.bits cimport bit, lowest
from wordgames._core.support.limits cimport MAX_LENGTH
from wordgames._core.support.runtime cimport grown, tick
from wordgames._core.words.trie cimport Trie, child, is_word, letters_of


cdef enum:
    STATE_WORDS = 4  # a pattern has a state before each of up to 255 letters, and one after


@cython.final
@cython.internal
cdef class Search:
    """One search, which gathers its words as lengths and letters, end to end."""

    cdef Trie trie
    cdef uint8_t word[MAX_LENGTH]
    cdef uint8_t* found
    cdef size_t size, room, steps

    cdef int counts[64]  # an anagram's letters that are still to be used

    # A pattern is matched by tracking all the places in it that the letters so far could reach.
    cdef uint64_t advances[64][STATE_WORDS]  # the states that each letter moves on from
    cdef uint64_t stays[64][STATE_WORDS]  # and those that it may stay in
    cdef int last_state

    def __cinit__(self, Trie trie not None):
        self.trie = trie

    def __dealloc__(self):
        free(self.found)

    cdef int keep(self, int length) except -1 nogil:
        self.found = <uint8_t*>grown(self.found, &self.room, self.size + 1 + length, 1)
        self.found[self.size] = length
        memcpy(self.found + self.size + 1, self.word, length)
        self.size += 1 + length
        return 0

    cdef list words(self):
        cdef size_t at = 0
        words = []
        while at < self.size:
            words.append(self.trie.spell(self.found + at + 1, self.found[at]))
            at += 1 + self.found[at]
        return words

    cdef int anagram(
        self, uint32_t node, int depth, uint64_t held, Py_ssize_t blanks, Py_ssize_t shortest
    ) except -1 nogil:
        cdef uint64_t letters = letters_of(self.trie.cells, node)
        cdef uint32_t below
        cdef int letter
        self.steps += 1
        tick(self.steps)
        if depth >= shortest and is_word(self.trie.cells, node):
            self.keep(depth)
        if not blanks:
            letters &= held
        while letters:
            letter = self.word[depth] = lowest(letters)
            letters &= letters - 1
            below = child(self.trie.cells, node, letter)
            if self.counts[letter]:  # a blank is spent only when it must be, so no word repeats
                self.counts[letter] -= 1
                self.anagram(
                    below, depth + 1, held if self.counts[letter] else held & ~bit(letter), blanks,
                    shortest
                )
                self.counts[letter] += 1
            else:
                self.anagram(below, depth + 1, held, blanks - 1, shortest)
        return 0

    cdef int match(
        self, uint32_t node, int depth, const uint64_t* states, uint64_t missing
    ) except -1 nogil:
        cdef uint64_t letters = letters_of(self.trie.cells, node), carry, moved, alive
        cdef uint64_t after[STATE_WORDS]
        cdef int letter, i
        self.steps += 1
        tick(self.steps)
        if states[self.last_state // 64] & bit(self.last_state % 64):
            if not missing and is_word(self.trie.cells, node):
                self.keep(depth)
        while letters:
            letter = self.word[depth] = lowest(letters)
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


def anagrams(Trie trie not None, str letters not None, *, bint partial):
    """Return the words that use all of the letters, or some. ? is a blank."""
    cdef Search search = Search(trie)
    cdef Py_ssize_t blanks = letters.count("?"), shortest = 1 if partial else len(letters)
    cdef uint64_t held = 0
    cdef Py_UCS4 character
    cdef int letter
    for character in letters:
        letter = trie.code(character)
        search.counts[letter] = min(search.counts[letter] + 1, <int>MAX_LENGTH)
        held |= bit(letter)
    with nogil:
        search.anagram(trie.root, 0, held, blanks, shortest)
    return search.words()


def match(Trie trie not None, list places not None, list stars not None, *, uint64_t required):
    """Return the words that fit a pattern, and have all the required letters.

    A place is the set of letters that may stand there. A star is the set that may repeat before
    that place, or after the last. Sets have a bit for each letter of the alphabet.
    """
    cdef Search search = Search(trie)
    cdef uint64_t start[STATE_WORDS]
    cdef uint64_t place, star
    cdef int state, letter
    if len(stars) != len(places) + 1:
        raise ValueError
    if len(places) > MAX_LENGTH:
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
    return search.words()
