"""Build the word map from a trie, and check one that was saved.

The word map is a hash table from a multiset of letters to the words that have exactly those
letters. A letter here is a kind of tile, which may be written with several characters.

A multiset's key is the sum of a fixed random number for each letter. Keys have 64 bits, and equal
keys are trusted to mean equal letters. The words of each length have a table of their own, so
that the tables of short words stay in the processor's cache.

One flat buffer holds the number of words of each length, and then the four arrays of each table.
A second buffer holds the affix table (see affix_lengths.pxi), which saved lexicons call
"margins". Neither has pointers in it, so a saved word map is used straight from a memory map.
"""


cpdef enum:
    BLANK = 63  # This is the number of a blank on a rack. Letters are numbered from 0.


cdef struct LengthTable:
    # This Bloom filter of the words' keys rejects most multisets that make no word.
    const uint64_t* word_filter
    # For a key that is one letter short, this Bloom filter gives the letters that may complete it.
    const uint64_t* letter_filter
    # Bucket i has the records from number buckets[i] up to buckets[i + 1].
    const uint32_t* buckets
    # A record is a word's key and then its letters, padded to a multiple of 8 bytes.
    const uint64_t* records
    # These count the slots of the two filters, the buckets and the records.
    uint64_t word_filter_size, letter_filter_size, bucket_count, word_count
    size_t stride  # A record takes this many entries of `records`.


cdef struct WordMapData:
    LengthTable tables[MAX_SIDE + 1]  # The words of length n are in tables[n].
    WordFilter word_filters[MAX_SIDE + 1]  # These repeat each table's word filter.
    AffixTable affixes  # This covers the words of all lengths.
    uint64_t keys[64]  # Each letter has its `letter_key` here, and the blank has 0.
    uint64_t alphabet  # This set has a bit for every letter.
    # These hold the cross-checks for words of two and three letters. They are indexed by the
    # position of the missing letter, and then by the other letters in order.
    uint64_t two_letter_checks[2][64]
    uint64_t three_letter_checks[3][64][64]
    LetterStatistics statistics  # These are worked out whenever the word map is loaded.


cdef inline uint64_t letter_key(int letter) noexcept nogil:
    """Return a letter's random number. Saved lexicons depend on it, so it must not change."""
    return mix((letter + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t word_key(const uint64_t* keys, const uint8_t* word, int length) noexcept nogil:
    """Return the key of a word, given the key of each letter."""
    cdef uint64_t key = 0
    cdef int i
    for i in range(length):
        key += keys[word[i]]
    return key


cdef inline size_t slot_for(uint64_t key, uint64_t size) noexcept nogil:
    """Return an index below `size`, by scaling the high half of a key."""
    return (key >> 32) * size >> 32


cdef inline uint64_t rotate_right(uint64_t bits, uint64_t by) noexcept nogil:
    return bits >> (by & 63) | bits << (-by & 63)


cdef inline const uint64_t* letter_slot(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return the address of a key's slot in the letter filter."""
    return &table.letter_filter[slot_for(key, table.letter_filter_size)]


cdef inline uint64_t may_complete(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return a set with every letter that completes a key to a word, and perhaps some others.

    Such a letter sets three bits in the key's slot: its own bit, rotated left by each of the three
    lowest groups of 6 bits of the key. Rotating the slot back tests all the letters at once.
    """
    cdef uint64_t bits = letter_slot(table, key)[0]
    return rotate_right(bits, key) & rotate_right(bits, key >> 6) & rotate_right(bits, key >> 12)


cdef inline const uint64_t* first_record(const LengthTable* table, size_t bucket) noexcept nogil:
    """Return the address of a bucket's first record, which is also the end of the bucket before."""
    return table.records + table.buckets[bucket] * table.stride


cdef inline bint has_key(const LengthTable* table, uint64_t key) noexcept nogil:
    """Return whether some word has this key."""
    cdef size_t bucket = slot_for(key, table.bucket_count)
    cdef const uint64_t* record = first_record(table, bucket)
    while record < first_record(table, bucket + 1):
        if record[0] == key:
            return True
        record += table.stride
    return False


cdef inline const uint8_t* tiles_of(const uint64_t* record) noexcept nogil:
    return <const uint8_t*>(record + 1)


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

    *buffer* comes from `build_word_map`. *margins* is the affix table, which is worked out if it is
    not given. A buffer that is not valid raises `Damaged`.
    """

    cdef WordMapData index  # Its pointers lead into the two buffers.
    cdef readonly int letter_count  # There are this many letters, not counting the blank.
    cdef readonly object buffer, margins  # These hold the length tables and the affix table.
    cdef Py_buffer view, affix_view  # These keep the two buffers from being moved or closed.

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
            self.index.word_filters[length].slots = self.index.tables[length].word_filter
            self.index.word_filters[length].size = self.index.tables[length].word_filter_size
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
    int* single  # Each letter of the trie has its tile here, or -1 if it has none.
    int long_count  # There are this many long tiles.
    int long_tiles[MAX_LETTERS]  # These are their tile numbers.
    int long_sizes[MAX_LETTERS]  # Each is written with this many letters.
    Letter long_letters[MAX_LETTERS][MAX_TILE_LENGTH]  # These are the letters of each.


cdef int find_spellings(TileSpellings* spelling, Trie trie, list tiles) except -1:
    """Fill in how the tiles are written in a trie's letters. The caller frees `single`."""
    cdef int i
    spelling.single = <int*>allocate_zeroed(trie.letter_count, sizeof(int))
    memset(spelling.single, -1, trie.letter_count * sizeof(int))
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
    return 0


cdef int spell_with_tiles(
    const TileSpellings* spelling, const Letter* word, int size, uint8_t* tiles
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
                if memcmp(word + at, spelling.long_letters[i], long_size * sizeof(Letter)) == 0:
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


def build_word_map(Trie trie not None, list tiles not None):
    """Return the buffer of a word map of the words that *tiles*, in lower case, can spell."""
    cdef TileSpellings spelling
    cdef Walk walk
    cdef LengthTable tables[MAX_SIDE + 1]
    cdef uint64_t counts[MAX_SIDE + 1]
    cdef uint8_t* words[MAX_SIDE + 1]  # The words of each length are gathered here, end to end.
    cdef size_t capacities[MAX_SIDE + 1]
    cdef uint8_t spelt[MAX_LENGTH]
    cdef size_t steps = 0
    cdef int length
    if len(tiles) > MAX_LETTERS or not all(0 < len(tile) <= MAX_TILE_LENGTH for tile in tiles):
        raise ValueError
    spelling.single = NULL
    for length in range(MAX_SIDE + 1):
        words[length], counts[length], capacities[length] = NULL, 0, 0
    try:
        find_spellings(&spelling, trie, tiles)
        with nogil:
            start_walk(&walk, trie.nodes, trie.root, 0)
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
        free(spelling.single)
        for length in range(MAX_SIDE + 1):
            free(words[length])
