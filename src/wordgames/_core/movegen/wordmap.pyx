"""Build the word map from a trie, and check one that was saved. wordmap.pxd gives its layout."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from wordgames._core.movegen.affix_lengths cimport add_affixes
from wordgames._core.movegen.letter_statistics cimport LONGEST_SAMPLED, SAMPLED_WORDS
from wordgames._core.movegen.letter_statistics cimport count_letters, finish_counting
from wordgames._core.support.bits cimport bit
from wordgames._core.support.limits cimport MAX_LENGTH, MAX_LETTERS, MAX_TILE_LENGTH, MAX_WORDS
from wordgames._core.support.runtime cimport check_signals, check_signals_rarely, with_capacity
from wordgames._core.words.trie cimport Trie, Walk, next_word, start_walk

from wordgames._core.support.errors import Damaged


cdef enum:
    HEADER = MAX_SIDE + 1  # The buffer begins with this many counts: one for each length.
    # A language has roughly this many n-grams, however long its word list is.
    MAX_AFFIX_SLOTS = 1 << 17


cdef size_t lay_out(LengthTable* tables, const uint64_t* counts, size_t start) noexcept nogil:
    """Point the tables into a buffer at the address `start`, and return its size in bytes.

    `counts` has the number of words of each length. Each filter gets a 64-bit slot for every three
    entries. Saved lexicons depend on these sizes, so they must not change.
    """
    cdef size_t address = start + 8 * HEADER
    cdef LengthTable* table
    cdef int length
    for length in range(MAX_SIDE + 1):
        table = &tables[length]
        table.word_count = counts[length]
        table.stride = 1 + (length + 7) // 8
        table.word_filter_size = table.word_count // 3 + 1
        table.letter_filter_size = table.word_count * length // 3 + 1
        table.bucket_count = table.word_count | 1  # An odd count keeps the records aligned.
        table.word_filter = <const uint64_t*>address
        address += 8 * table.word_filter_size
        table.letter_filter = <const uint64_t*>address
        address += 8 * table.letter_filter_size
        table.buckets = <const uint32_t*>address
        address += 4 * (table.bucket_count + 1)
        table.records = <const uint64_t*>address
        address += 8 * table.stride * table.word_count
    return address - start


# The garbage collector must not see the buffers, since it could clear a memoryview that is in use.
@cython.no_gc
@cython.final
cdef class WordMap:
    """A word map over buffers that are checked once, and must not change afterwards.

    *buffer* comes from `build`. *margins* is the affix table, which is worked out if it is not
    given. A buffer that is not valid raises `Damaged`.
    """

    def __cinit__(self, buffer not None, int letter_count, margins=None):
        self.buffer = buffer
        PyObject_GetBuffer(buffer, &self.view, PyBUF_SIMPLE)
        self.letter_count = letter_count
        if not 0 < letter_count <= MAX_LETTERS or self.view.len < 8 * HEADER:
            raise Damaged
        with nogil:
            self.load()
        self.margins = self.build_affix_table() if margins is None else margins
        PyObject_GetBuffer(self.margins, &self.affix_view, PyBUF_SIMPLE)
        self.index.affixes = AffixTable(<uint64_t*>self.affix_view.buf, self.affix_view.len // 8)
        if not 0 < self.index.affixes.count <= MAX_AFFIX_SLOTS or <size_t>self.affix_view.buf % 8:
            raise Damaged

    def __dealloc__(self):
        PyBuffer_Release(&self.view)
        PyBuffer_Release(&self.affix_view)

    cdef object build_affix_table(self):
        """Return a buffer with the affix lengths of all the words."""
        cdef const LengthTable* table
        cdef size_t count = 1, i
        cdef int length
        for length in range(MAX_SIDE + 1):
            count += self.index.tables[length].word_count * length
        buffer = bytearray(8 * min(count, <size_t>MAX_AFFIX_SLOTS))
        cdef AffixTable affixes = AffixTable(<uint64_t*><char*>buffer, len(buffer) // 8)
        with nogil:
            for length in range(MAX_SIDE + 1):
                table = &self.index.tables[length]
                for i in range(table.word_count):
                    check_signals_rarely(i)
                    add_affixes(&affixes, tiles_of(table.records + i * table.stride), length)
        return memoryview(buffer).toreadonly()

    cdef int load(self) except -1 nogil:
        """Check that no lookup can leave the buffer, and fill in `index` except for `affixes`."""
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
        gather_statistics(&self.index, self.letter_count)
        return 0


cdef void gather_statistics(WordMapData* index, int letter_count) noexcept nogil:
    """Fill in `index.statistics`. Each length has the same weight, as short words are played most.

    The words of a table are in the order of their hashes, so its first ones are a random sample.
    """
    cdef const LengthTable* table
    cdef const uint8_t* word
    cdef size_t count, i
    cdef int length
    for length in range(2, LONGEST_SAMPLED + 1):
        table = &index.tables[length]
        count = min(table.word_count, <uint64_t>SAMPLED_WORDS)
        for i in range(count):
            word = tiles_of(table.records + i * table.stride)
            count_letters(&index.statistics, word, length, 1.0 / count)
    finish_counting(&index.statistics, letter_count)


# How the tiles are written in a trie's letters. A long tile, such as the Spanish CH, has several.
cdef struct TileSpellings:
    int single[64]  # Each letter of the trie has its tile here, or -1 if it has none.
    int long_count  # There are this many long tiles.
    int long_tiles[MAX_LETTERS]  # These are their tile numbers.
    int long_sizes[MAX_LETTERS]  # Each is written with this many letters.
    uint8_t long_letters[MAX_LETTERS][MAX_TILE_LENGTH]  # These are the letters of each.


cdef int spell_with_tiles(
    const TileSpellings* spelling, const uint8_t* word, int size, uint8_t* tiles
) noexcept nogil:
    """Write a word as tiles and return how many, or 0 if the tiles cannot spell it.

    At each point in the word, the longest tile that matches is taken.
    """
    cdef int at = 0, count = 0, tile, tile_size, long_size, i
    while at < size:
        tile, tile_size = spelling.single[word[at]], 1
        for i in range(spelling.long_count):
            long_size = spelling.long_sizes[i]
            if tile_size < long_size <= size - at:
                if memcmp(word + at, spelling.long_letters[i], long_size) == 0:
                    tile, tile_size = spelling.long_tiles[i], long_size
        if tile < 0:
            return 0
        tiles[count] = tile
        count += 1
        at += tile_size
    return count


cdef void fill_table(LengthTable* table, const uint8_t* words, int length) noexcept nogil:
    """Fill a zeroed table with words that lie end to end, by a counting sort into buckets."""
    cdef uint64_t* word_filter = <uint64_t*>table.word_filter
    cdef uint64_t* slot
    cdef uint32_t* buckets = <uint32_t*>table.buckets
    cdef uint64_t* record
    cdef uint64_t keys[64]
    cdef uint64_t key, short_key, letter
    cdef const uint8_t* word
    cdef size_t i, bucket
    cdef int j, shift
    for j in range(64):
        keys[j] = letter_key(j)
    for i in range(table.word_count):
        buckets[slot_for(word_key(keys, words + i * length, length), table.bucket_count)] += 1
    # This makes each entry the end of its bucket. Filling the bucket moves it back to the start.
    for bucket in range(table.bucket_count):
        buckets[bucket + 1] += buckets[bucket]
    for i in range(table.word_count):
        word = words + i * length
        key = word_key(keys, word, length)
        bucket = slot_for(key, table.bucket_count)
        buckets[bucket] -= 1
        record = <uint64_t*>first_record(table, bucket)
        record[0] = key
        memcpy(record + 1, word, length)
        # These are the bits that `may_be_word` and `may_complete` test.
        word_filter[slot_for(key, table.word_filter_size)] |= bit(key & 63) | bit(key >> 6 & 63)
        for j in range(length):
            short_key, letter = key - keys[word[j]], bit(word[j])
            slot = <uint64_t*>letter_slot(table, short_key)
            for shift in range(0, 18, 6):
                slot[0] |= rotate_right(letter, -(short_key >> shift))


def build(Trie trie not None, list tiles not None):
    """Return the buffer of a word map of the words that *tiles*, in lower case, can spell."""
    cdef TileSpellings spelling
    cdef Walk walk
    cdef LengthTable tables[MAX_SIDE + 1]
    cdef uint64_t counts[MAX_SIDE + 1]
    cdef uint8_t* words[MAX_SIDE + 1]  # The words of each length are gathered here, end to end.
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
        # The first layout only measures the buffer, and the second points the tables into it.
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
