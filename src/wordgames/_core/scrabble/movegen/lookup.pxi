"""Look up a span's anagrams: the words that its tiles make with some subrack, in any order.

placement.pxi then tests whether each word fits the span's squares.

A subrack without a blank takes one query, if it passes the word map's Bloom filter. One with one or
two blanks takes a query for each choice of letters that the letter filter allows. For more blanks,
the words are scanned.

The word map is too large for the processor's nearest caches. Lookups are therefore queued, and
`run_queries` does a batch of them together so that their cache misses overlap.
"""


cdef enum:
    BATCH = 64  # The queue is run once it has this many queries. The size is a guess.
    # A blank can add a query for each letter before the queue's length is next compared with BATCH.
    MAX_QUERIES = BATCH + 64
    NO_FLOOR = -(1 << 29)  # Every subrack reaches this many coarse units of equity.


cdef struct Anagram:
    const uint8_t* word  # This points to the word's letters in the word map.
    uint16_t subrack  # The word uses the subrack with this number.
    uint8_t blanks  # That subrack has this many blanks.
    uint8_t blank_letters[MAX_RACK]  # The blanks stand for these letters, which are sorted.


cdef struct AnagramRange:
    # A span's anagrams are `Anagrams.items[start:end]`. It has none unless start < end.
    size_t start, end


# One queued lookup in the word map.
cdef struct Query:
    uint64_t key  # This is the key of the span's tiles, the subrack and the blanks' letters.
    uint16_t found  # The range with this index is extended to cover the words that are found.
    uint16_t subrack  # The words will be made with the subrack of this number.
    uint8_t length  # The words have this length.
    uint8_t blanks  # The subrack has this many blanks.
    uint8_t blank_letters[2]  # They stand for these letters.


cdef struct Anagrams:
    Anagram* items  # This growing array has the words found so far, span by span.
    size_t count, capacity  # These are the used and the allocated length of `items`.
    const LengthTable* tables  # The queries are looked up in these.
    size_t query_count  # This many queries are waiting.
    Query queries[MAX_QUERIES]  # The queries of one span are next to each other.
    AnagramRange found[MAX_SPANS]  # Each is complete only after `run_queries`.


# The arguments that all the lookups for one span share.
cdef struct SpanRequest:
    const Span* span  # The anagrams are for this span.
    const Line* line  # The span lies on this line.
    const Subracks* subracks  # These belong to the rack.
    const CoreRules* rules  # These give the word map and the bonus.
    int found  # The range with this index receives the result.


cdef inline int queue_subracks(
    Anagrams* anagrams, const SpanRequest* request, Requirements required
) except -1 nogil:
    """Queue the lookups for all of a span's subracks that meet some requirements."""
    cdef const SubrackFields* subracks = &request.subracks.fields
    cdef const Span* span = request.span
    cdef WordFilter word_filter = request.rules.index.word_filters[length_of(span)]
    cdef int first = subracks.limits[span.new_tiles][1], last = subracks.limits[span.new_tiles][0]
    cdef uint64_t passed
    anagrams.found[request.found] = AnagramRange(SIZE_MAX, 0)
    while first < last:
        passed = filter_subracks(
            subracks, first, min(first + TESTED_AT_ONCE, last), required, word_filter, span.key
        )
        queue_without_blanks(anagrams, request, first, passed)
        first += TESTED_AT_ONCE
    if has_blank(request.subracks):
        queue_with_blanks(anagrams, request, &required)
    return 0


cdef inline bint reaches(
    const Requirements* required, const SubrackFields* subracks, size_t at
) noexcept nogil:
    """Return whether a subrack reaches the floor of some requirements."""
    cdef int32_t points = required.factor * subracks.points[at]
    return points + subracks.coarse_leaves[at] >= required.floor


cdef inline uint64_t unfolded(uint64_t letters) noexcept nogil:
    """Return all the letters that a folded set may stand for."""
    return letters | letters << 32


cdef inline Query query_for(const SpanRequest* request) noexcept nogil:
    """Return a query with only the fields that are the same for the whole span."""
    cdef Query query
    memset(&query, 0, sizeof(query))
    query.found, query.length = request.found, length_of(request.span)
    return query


cdef inline int queue_without_blanks(
    Anagrams* anagrams, const SpanRequest* request, size_t first, uint64_t passed
) except -1 nogil:
    """Queue a lookup for each subrack that `filter_subracks` passed, counting from `first`."""
    cdef Query query = query_for(request)
    cdef size_t at
    while passed:
        at = first + pop_lowest_bit(&passed)
        query.subrack = request.subracks.numbers[at]
        queue_query(anagrams, &query, request.span.key + request.subracks.fields.keys[at], 0, 0)
    if anagrams.query_count >= BATCH:
        run_queries(anagrams)
    return 0


cdef int queue_with_blanks(
    Anagrams* anagrams, const SpanRequest* request, const Requirements* required
) except -1 nogil:
    """Queue the lookups for the subracks with one or two blanks.

    For those with more blanks, scan the table and add their words at once.
    """
    cdef const Span* span = request.span
    cdef const Subracks* subracks = request.subracks
    cdef const WordMapData* index = request.rules.index
    cdef const int* limits = &subracks.fields.limits[span.new_tiles][0]
    cdef const LengthTable* table = &index.tables[length_of(span)]
    cdef AnagramRange* found = &anagrams.found[request.found]
    cdef Query query = query_for(request)
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef uint64_t letters, key
    cdef uint32_t held
    cdef size_t count = 0, i
    cdef Py_ssize_t at
    cdef int blanks
    for blanks in range(1, 3):
        for at in range(limits[blanks + 1], limits[blanks]):
            kept[count] = at
            count += reaches(required, &subracks.fields, at)
    for i in range(count):
        prefetch(letter_slot(table, span.key + subracks.fields.keys[kept[i]]))
    for i in range(count):
        at = kept[i]
        key, held = span.key + subracks.fields.keys[at], subracks.fields.letters[at]
        query.subrack, query.blanks = subracks.numbers[at], subracks.blanks[at]
        if query.blanks == 2:
            queue_two_blanks(anagrams, &query, index, key)
            continue
        # If no letter of the subrack passes a cross-check, then the blank has to pass it.
        letters = index.alphabet if held & required.one else index.alphabet & unfolded(required.one)
        letters &= index.alphabet if held & required.other else unfolded(required.other)
        queue_last_blank(anagrams, &query, index, key, letters, -1)
    if limits[4] < limits[3]:  # Some subracks have three or more blanks.
        # The queue is run first, so that the span's anagrams stay next to each other.
        run_queries(anagrams)
        found.start = min(found.start, anagrams.count)
        scan_table(anagrams, table, request)
        found.end = anagrams.count
    return 0


cdef inline void queue_query(
    Anagrams* anagrams, const Query* common, uint64_t key, int first_blank, int second_blank
) noexcept nogil:
    """Queue a lookup of a key, with the length, the subrack and the range of `common`."""
    cdef Query* query = &anagrams.queries[anagrams.query_count]
    cdef const LengthTable* table = &anagrams.tables[common.length]
    query.key, query.found, query.length = key, common.found, common.length
    query.subrack, query.blanks = common.subrack, common.blanks
    prefetch(&table.buckets[slot_for(key, table.bucket_count)])
    query.blank_letters[0] = first_blank
    query.blank_letters[1] = second_blank
    anagrams.query_count += 1


cdef int run_queries(Anagrams* anagrams) except -1 nogil:
    """Empty the queue: append each query's words to `anagrams.items`, and extend its range."""
    cdef const uint64_t* first_records[MAX_QUERIES]
    cdef uint32_t bucket_sizes[MAX_QUERIES]
    cdef const Query* query
    cdef const LengthTable* table
    cdef const uint64_t* record
    cdef AnagramRange* found
    cdef size_t count = anagrams.count, max_count = count, bucket, stride, i
    cdef size_t query_count = anagrams.query_count
    anagrams.query_count = 0
    # The first pass finds each query's bucket, and prefetches both ends of it.
    for i in range(query_count):
        query = &anagrams.queries[i]
        table = &anagrams.tables[query.length]
        bucket = slot_for(query.key, table.bucket_count)
        first_records[i] = first_record(table, bucket)
        bucket_sizes[i] = table.buckets[bucket + 1] - table.buckets[bucket]
        max_count += bucket_sizes[i]
        prefetch(first_records[i])
        prefetch(first_record(table, bucket + 1) - 1)
    cdef Anagram* items = reserve(anagrams, max_count)
    # The second pass keeps the records of each bucket that have the query's key.
    for i in range(query_count):
        query = &anagrams.queries[i]
        found, stride = &anagrams.found[query.found], anagrams.tables[query.length].stride
        found.start = min(found.start, count)
        record = first_records[i]
        for _ in range(bucket_sizes[i]):
            set_anagram(&items[count], record, query.subrack, query.blanks)
            memcpy(items[count].blank_letters, query.blank_letters, 2)
            count += record[0] == query.key
            record += stride
        found.end = count
    anagrams.count = count
    return 0


cdef inline Anagram* reserve(Anagrams* found, size_t count) except NULL nogil:
    """Make room for `count` anagrams in all, and return their array."""
    found.items = <Anagram*>with_capacity(found.items, &found.capacity, count, sizeof(Anagram))
    return found.items


cdef inline void set_anagram(
    Anagram* anagram, const uint64_t* record, int subrack, int blanks
) noexcept nogil:
    """Fill in every field of an anagram except `blank_letters`."""
    anagram.word = tiles_of(record)
    anagram.subrack = subrack
    anagram.blanks = blanks


cdef inline int queue_last_blank(
    Anagrams* anagrams, const Query* common, const WordMapData* index, uint64_t key,
    uint64_t letters, int earlier_blank
) except -1 nogil:
    """Queue a lookup for each of `letters` that may complete `key` to a word.

    `earlier_blank` is the letter of the subrack's other blank, or -1 if it has only one.
    """
    cdef int letter, first_blank
    letters &= may_complete(&index.tables[common.length], key)
    while letters:
        letter = pop_lowest_bit(&letters)
        first_blank = letter if earlier_blank < 0 else earlier_blank
        queue_query(anagrams, common, key + index.keys[letter], first_blank, letter)
    if anagrams.query_count >= BATCH:
        run_queries(anagrams)
    return 0


cdef int queue_two_blanks(
    Anagrams* anagrams, const Query* common, const WordMapData* index, uint64_t key
) except -1 nogil:
    """Queue a lookup for each pair of letters that may complete `key` to a word.

    The second letter never comes before the first in the alphabet, so each pair is tried once.
    """
    cdef const LengthTable* table = &index.tables[common.length]
    cdef uint64_t alphabet = index.alphabet, first_letters = 0, second_letters
    cdef int first
    for first in range(highest_bit(alphabet) + 1):
        second_letters = may_complete(table, key + index.keys[first]) & alphabet
        first_letters |= <uint64_t>((second_letters >> first) != 0) << first
    while first_letters:
        first = pop_lowest_bit(&first_letters)
        second_letters = alphabet >> first << first
        queue_last_blank(anagrams, common, index, key + index.keys[first], second_letters, first)
    return 0


cdef int scan_table(
    Anagrams* anagrams, const LengthTable* table, const SpanRequest* request
) except -1 nogil:
    """Add a span's anagrams that use three or more blanks, by testing every word of its length.

    With that many blanks, this is faster than trying every letter for each blank.
    """
    cdef const Span* span = request.span
    cdef const Subracks* subracks = request.subracks
    cdef const int* limits = &subracks.fields.limits[span.new_tiles][0]
    cdef const uint64_t* record
    cdef signed char on_board[64]  # The span's tiles have each letter this many times.
    cdef uint64_t board_letters = 0, word_letters
    cdef size_t word_number
    cdef int at, i
    memset(on_board, 0, sizeof(on_board))
    if table.word_count * (limits[3] - limits[4]) > 100_000:  # A long scan must answer Ctrl-C.
        check_signals()
    for i in range(span.start, span.end):
        if request.line.occupied & bit(i):
            on_board[request.line.letters[i]] += 1
            board_letters |= bit(request.line.letters[i])
    for word_number in range(table.word_count):
        record = table.records + word_number * table.stride
        word_letters = 0
        for i in range(length_of(span)):
            word_letters |= bit(tiles_of(record)[i])
        # The word must have every letter of the span's tiles and every letter of the subrack.
        if board_letters & ~word_letters:
            continue
        for at in range(limits[4], limits[3]):
            if not subracks.fields.letters[at] & ~folded(word_letters):
                add_if_blanks_complete(anagrams, request, record, word_letters, on_board, at)
    return 0


cdef int add_if_blanks_complete(
    Anagrams* anagrams, const SpanRequest* request, const uint64_t* record, uint64_t word_letters,
    const signed char* on_board, int at
) except -1 nogil:
    """Add a word if it uses all the tiles of the span and a subrack, with blanks for the rest."""
    cdef int number = request.subracks.numbers[at]
    cdef Rack taken = subrack_tiles(&request.subracks.rack, number)
    cdef signed char needed[64]  # The word needs each letter this many times beyond the subrack's.
    cdef int blanks_used = 0, letter, missing, i
    cdef Anagram* anagram = reserve(anagrams, anagrams.count + 1) + anagrams.count
    set_anagram(anagram, record, number, request.subracks.blanks[at])
    memset(needed, 0, sizeof(needed))
    for i in range(length_of(request.span)):
        needed[tiles_of(record)[i]] += 1
    for i in range(taken.size):
        if taken.tiles[i] != BLANK:
            needed[taken.tiles[i]] -= 1
    while word_letters:
        letter = pop_lowest_bit(&word_letters)
        missing = needed[letter] - on_board[letter]
        if missing < 0 or blanks_used + missing > anagram.blanks:
            return 0
        for _ in range(missing):
            anagram.blank_letters[blanks_used] = letter
            blanks_used += 1
    anagrams.count += 1
    return 0
