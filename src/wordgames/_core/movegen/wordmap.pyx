"""Build and validate the move generator's index. wordmap.pxd gives its layout."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wordgames._core.movegen.affix_lengths cimport add_affix_lengths
from wordgames._core.support.limits cimport MAX_LENGTH, MAX_LETTERS, MAX_TILE_LENGTH, MAX_WORDS
from wordgames._core.support.runtime cimport check_signals, with_capacity, check_signals_rarely
from wordgames._core.words.trie cimport Trie, Walk, next_word, start_walk

from wordgames._core.support.errors import Damaged


cdef enum:
    HEADER = MAX_SIDE + 1  # the buffer begins with the number of words of each length
    MAX_AFFIX_SLOTS = 1 << 17  # sets; a language has about as many pieces, however long its list


cdef size_t lay_out(LengthTable* tables, const uint64_t* counts, size_t start) noexcept nogil:
    """Size the shelves of a buffer at the address `start`, and return its size in bytes."""
    cdef size_t address = start + 8 * HEADER
    cdef LengthTable* table
    cdef int length
    for length in range(MAX_SIDE + 1):
        table = &tables[length]
        table.word_count = counts[length]
        table.stride = 1 + (length + 7) // 8
        table.word_filter_size = table.word_count // 3 + 1
        table.letter_filter_size = table.word_count * length // 3 + 1
        table.bucket_count = table.word_count | 1  # odd, so that the buckets end on 8 bytes
        table.word_filter = <const uint64_t*>address
        address += 8 * table.word_filter_size
        table.letter_filter = <const uint64_t*>address
        address += 8 * table.letter_filter_size
        table.buckets = <const uint32_t*>address
        address += 4 * (table.bucket_count + 1)
        table.records = <const uint64_t*>address
        address += 8 * table.stride * table.word_count
    return address - start


# The collector must not see the buffers: it could clear a memoryview that is still exported to us.
@cython.no_gc
@cython.final
cdef class WordMap:
    """An index over buffers that have been checked once, and must not change."""

    def __cinit__(self, buffer not None, int letter_count, margins=None):
        """The margins are worked out unless they are given."""
        self.buffer = buffer
        PyObject_GetBuffer(buffer, &self.view, PyBUF_SIMPLE)
        self.letter_count = letter_count
        if not 0 < letter_count <= MAX_LETTERS or self.view.len < 8 * HEADER:
            raise Damaged
        with nogil:
            self.check()
        self.margins = self.build_affix_table() if margins is None else margins
        PyObject_GetBuffer(self.margins, &self.affix_view, PyBUF_SIMPLE)
        if not 0 < self.affix_view.len // 8 <= MAX_AFFIX_SLOTS or <size_t>self.affix_view.buf % 8:
            raise Damaged
        self.index.affixes = AffixTable(<uint64_t*>self.affix_view.buf, self.affix_view.len // 8)

    def __dealloc__(self):
        PyBuffer_Release(&self.view)
        PyBuffer_Release(&self.affix_view)

    cdef object build_affix_table(self):
        cdef const LengthTable* table
        cdef size_t count = 1, i
        cdef int length
        for length in range(MAX_SIDE + 1):
            count += self.index.tables[length].word_count * length
        buffer = bytearray(8 * min(count, <size_t>MAX_AFFIX_SLOTS))
        cdef AffixTable margins = AffixTable(<uint64_t*><char*>buffer, len(buffer) // 8)
        with nogil:
            for length in range(MAX_SIDE + 1):
                table = &self.index.tables[length]
                for i in range(table.word_count):
                    check_signals_rarely(i)
                    add_affix_lengths(&margins, tiles_of(table.records + i * table.stride), length)
        return memoryview(buffer).toreadonly()

    cdef int check(self) except -1 nogil:
        cdef const uint64_t* counts = <const uint64_t*>self.view.buf
        cdef const LengthTable* table
        cdef const uint8_t* word
        cdef size_t i
        cdef int length, j
        if <size_t>counts % 8:
            raise Damaged
        for length in range(HEADER):
            if counts[length] > MAX_WORDS:
                raise Damaged
        if lay_out(self.index.tables, counts, <size_t>counts) != <size_t>self.view.len:
            raise Damaged
        for length in range(MAX_SIDE + 1):
            table = &self.index.tables[length]
            for i in range(table.bucket_count):
                if not table.buckets[i] <= table.buckets[i + 1] <= table.word_count:
                    raise Damaged
            for i in range(table.word_count):
                word = tiles_of(table.records + i * table.stride)
                for j in range(length):
                    if word[j] >= self.letter_count:
                        raise Damaged
                if length == 2:
                    self.index.two_letter_checks[0][word[1]] |= bit(word[0])
                    self.index.two_letter_checks[1][word[0]] |= bit(word[1])
                elif length == 3:
                    self.index.three_letter_checks[0][word[1]][word[2]] |= bit(word[0])
                    self.index.three_letter_checks[1][word[0]][word[2]] |= bit(word[1])
                    self.index.three_letter_checks[2][word[0]][word[1]] |= bit(word[2])
        for j in range(self.letter_count):
            self.index.keys[j] = letter_key(j)
        self.index.alphabet = bit(self.letter_count) - 1
        return 0


# How a trie's letters are read as tiles. A long tile is taken wherever it fits, longest first.
cdef struct TileSpellings:
    int single[64]  # the tile for each letter, or -1
    int long_count
    int long_tiles[MAX_LETTERS]
    int long_sizes[MAX_LETTERS]
    uint8_t long_letters[MAX_LETTERS][MAX_TILE_LENGTH]


cdef int spell_with_tiles(
    const TileSpellings* spelling, const uint8_t* word, int size, uint8_t* tiles
) noexcept nogil:
    """Write a word as tiles and return how many, or 0 if the tiles cannot spell it."""
    cdef int at = 0, count = 0, tile, step, i, j
    while at < size:
        tile, step = spelling.single[word[at]], 1
        for i in range(spelling.long_count):
            j = 0
            while j < spelling.long_sizes[i] <= size - at:
                if word[at + j] != spelling.long_letters[i][j]:
                    break
                j += 1
            if j == spelling.long_sizes[i] > step:
                tile, step = spelling.long_tiles[i], j
        if tile < 0:
            return 0
        tiles[count] = tile
        count += 1
        at += step
    return count


cdef void fill_table(LengthTable* table, const uint8_t* words, int length) noexcept nogil:
    """Fill a zeroed shelf with words that lie end to end."""
    cdef uint64_t* word_filter = <uint64_t*>table.word_filter
    cdef uint64_t* letter_filter = <uint64_t*>table.letter_filter
    cdef uint32_t* buckets = <uint32_t*>table.buckets
    cdef uint64_t* record
    cdef uint64_t keys[64]
    cdef uint64_t key, short, mark
    cdef const uint8_t* word
    cdef size_t i, bucket
    cdef int j
    for j in range(64):
        keys[j] = letter_key(j)
    for i in range(table.word_count):
        buckets[slot_for(word_key(keys, words + i * length, length), table.bucket_count)] += 1
    for bucket in range(table.bucket_count):
        buckets[bucket + 1] += buckets[bucket]  # its end, which filling moves to its start
    for i in range(table.word_count):
        word = words + i * length
        key = word_key(keys, word, length)
        bucket = slot_for(key, table.bucket_count)
        buckets[bucket] -= 1
        record = <uint64_t*>first_record(table, bucket)
        record[0] = key
        memcpy(record + 1, word, length)
        word_filter[slot_for(key, table.word_filter_size)] |= sieve_bits(key)
        for j in range(length):
            short, mark = key - keys[word[j]], bit(word[j])
            letter_filter[slot_for(short, table.letter_filter_size)] |= (
                rotate_right(mark, -short) | rotate_right(mark, -(short >> 6)) | rotate_right(mark, -(short >> 12))
            )


cdef inline uint64_t word_key(const uint64_t* keys, const uint8_t* word, int length) noexcept nogil:
    cdef uint64_t key = 0
    cdef int i
    for i in range(length):
        key += keys[word[i]]
    return key


def build(Trie trie not None, list tiles not None):
    """Return the buffer of an index of the words that *tiles*, in lower case, can spell."""
    cdef TileSpellings spelling
    cdef Walk walk
    cdef LengthTable tables[MAX_SIDE + 1]
    cdef uint64_t counts[MAX_SIDE + 1]
    cdef uint8_t* words[MAX_SIDE + 1]
    cdef size_t capacities[MAX_SIDE + 1]
    cdef uint8_t spelt[MAX_LENGTH]
    cdef size_t steps = 0
    cdef int length, i
    if len(tiles) > MAX_LETTERS or not all(0 < len(tile) <= MAX_TILE_LENGTH for tile in tiles):
        raise ValueError
    memset(spelling.single, -1, sizeof(spelling.single))
    spelling.long_count = 0
    for number, tile in enumerate(tiles):
        if len(tile) == 1 and tile in trie.letters:
            spelling.single[trie.code(tile)] = number
        elif len(tile) > 1:
            spelling.long_tiles[spelling.long_count] = number
            spelling.long_sizes[spelling.long_count] = len(tile)
            for i in range(len(tile)):
                spelling.long_letters[spelling.long_count][i] = trie.code(tile[i])
            spelling.long_count += 1
    for length in range(MAX_SIDE + 1):
        words[length], counts[length], capacities[length] = NULL, 0, 0
    try:
        with nogil:
            start_walk(&walk, trie.cells, trie.root, 0)
            while True:
                steps += 1
                check_signals_rarely(steps)
                length = next_word(&walk)
                if not length:
                    break
                length = spell_with_tiles(&spelling, walk.word, length, spelt)
                if 2 <= length <= MAX_SIDE:
                    words[length] = <uint8_t*>with_capacity(
                        words[length], &capacities[length], counts[length] + 1, length
                    )
                    memcpy(words[length] + counts[length] * length, spelt, length)
                    counts[length] += 1
        buffer = bytearray(lay_out(tables, counts, 0))
        memcpy(<char*>buffer, counts, sizeof(counts))
        lay_out(tables, counts, <size_t><char*>buffer)
        for length in range(2, MAX_SIDE + 1):
            with nogil:
                fill_table(&tables[length], words[length], length)
            check_signals()
        return memoryview(buffer).toreadonly()
    finally:
        for length in range(MAX_SIDE + 1):
            free(words[length])
