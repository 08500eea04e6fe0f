"""Look up a span's anagrams: the words that its tiles make with some subrack, in any order.

placement.pxi then tests whether each word fits the span's squares.

A subrack without a blank takes one query. One with one or two blanks takes a query for each choice
of letters that the word map's letter filter allows. For more blanks, the words are scanned.

The word map is too large for the processor's nearest caches. Lookups are therefore queued, and
`run_queries` does a batch of them together so that their cache misses overlap.
"""


cdef enum:
    BATCH = 64  # The queue is run once it has this many queries. The size is a guess.
    # A blank can add a query for each letter before the queue's length is next compared with BATCH.
    MAX_QUERIES = BATCH + 64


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
    const LengthTable* table  # This table has the words of the span's length.
    const Subrack* subrack  # The words will be made with this subrack.
    AnagramRange* found  # This range is extended to cover the words that are found.
    uint8_t blank_letters[2]  # The subrack's blanks, if it has any, stand for these letters.


cdef struct Anagrams:
    Anagram* items  # This growing array has the words found so far, span by span.
    size_t count, capacity  # These are the used and the allocated length of `items`.
    int query_count  # This many queries are waiting.
    Query queries[MAX_QUERIES]  # The queries of one span are next to each other.


# The arguments that all the lookups for one span share.
cdef struct SpanRequest:
    const Span* span  # The anagrams are for this span.
    const Line* line  # The span lies on this line.
    const Subracks* subracks  # These belong to the rack.
    const CoreRules* rules  # These give the word map and the bonus.
    AnagramRange* found  # This receives the result, which is complete only after `run_queries`.


# A subrack is worth looking up only if it meets these requirements.
cdef struct Requirements:
    int64_t floor  # Its face value times the word factor, plus its leave, must reach this equity.
    # It must supply a letter from each of these sets. They are the cross-checks of the span's first
    # two crossed squares, or the whole alphabet if the span has fewer.
    uint64_t first, second


cdef int queue_all(Anagrams* anagrams, const SpanRequest* request) except -1 nogil:
    """Queue the lookups for all of a span's anagrams.

    The cross-checks are ignored, so that spans with the same anagram key can share the result.
    """
    cdef const WordMapData* index = request.rules.index
    cdef Requirements none = Requirements(INT64_MIN, index.alphabet, index.alphabet)
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef int count = filter_subracks(kept, request.span, request.subracks, index)
    queue_without_blanks(anagrams, request, kept, count)
    if has_blank(request.subracks):
        queue_with_blanks(anagrams, request, &none)
    return 0


cdef bint queue_promising(
    Anagrams* anagrams, const SpanRequest* request, const uint16_t* numbers, int count,
    int64_t floor, bint try_blanks
) except -1 nogil:
    """Queue the lookups for the subracks that could make a play with an equity of `floor` or more.

    The candidates are the `count` subracks in `numbers`, which passed the subrack filter, and those
    with blanks if `try_blanks` is set. Return False, and leave `request.found` unset, if no subrack
    in `numbers` qualifies and `try_blanks` is not set.
    """
    cdef const Span* span = request.span
    cdef uint32_t crossed = squares_of(span) & request.line.crossed
    cdef int64_t base = equity(span.base + bonus_for(request.rules, span.new_tiles), 0)
    cdef Requirements required
    required.floor = max(floor, INT64_MIN // 2) - base  # The `max` prevents an overflow.
    required.first = pop_cross_check(request, &crossed)
    required.second = pop_cross_check(request, &crossed)
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef size_t kept_count = 0, i
    cdef uint64_t letters
    cdef bint fits
    for i in range(<size_t>count):
        kept[kept_count] = numbers[i]
        letters = request.subracks.by_number[numbers[i]].letters
        fits = ((letters & required.first) != 0) & ((letters & required.second) != 0)
        kept_count += reaches(request, numbers[i], required.floor) & fits
    if not kept_count and not try_blanks:
        return False
    queue_without_blanks(anagrams, request, kept, kept_count)
    if try_blanks:
        queue_with_blanks(anagrams, request, &required)
    return True


cdef inline uint64_t pop_cross_check(const SpanRequest* request, uint32_t* squares) noexcept nogil:
    """Remove the first of some squares and return its cross-check, or else the whole alphabet."""
    if not squares[0]:
        return request.rules.index.alphabet
    return request.line.cross_checks[pop_lowest_bit(squares)]


cdef inline bint reaches(const SpanRequest* request, size_t number, int64_t floor) noexcept nogil:
    """Return whether the subrack with this number meets the `floor` of a Requirements."""
    cdef int points = request.span.word_factor * request.subracks.by_number[number].points
    return equity(points, leave_after(request.subracks, number)) >= floor


cdef inline Query query_for(const SpanRequest* request) noexcept nogil:
    """Return a query with only the fields that are the same for the whole span."""
    cdef Query query
    query.table = &request.rules.index.tables[length_of(request.span)]
    query.found = request.found
    return query


cdef inline int queue_without_blanks(
    Anagrams* anagrams, const SpanRequest* request, const uint16_t* numbers, int count
) except -1 nogil:
    """Make the span's range empty, and queue a lookup for each of some subracks with no blank."""
    cdef Query query = query_for(request)
    cdef int i
    query.found[0] = AnagramRange(SIZE_MAX, 0)
    for i in range(count):
        query.subrack = &request.subracks.by_number[numbers[i]]
        queue_query(anagrams, &query, request.span.key + query.subrack.key, 0, 0)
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
    cdef const int* starts = groups_of(subracks, span.new_tiles)
    cdef Query query = query_for(request)
    cdef const Subrack* subrack
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef uint64_t letters
    cdef size_t count = 0, i
    for i in range(<size_t>starts[1], <size_t>starts[3]):  # These have one or two blanks.
        kept[count] = subracks.numbers[i]
        count += reaches(request, subracks.numbers[i], required.floor)
    for i in range(count):
        prefetch(letter_slot(query.table, span.key + subracks.by_number[kept[i]].key))
    for i in range(count):
        subrack = &subracks.by_number[kept[i]]
        query.subrack = subrack
        if subrack.blanks == 2:
            queue_two_blanks(anagrams, &query, index, span.key + subrack.key)
            continue
        # If no letter of the subrack passes a cross-check, then the blank has to pass it.
        letters = index.alphabet if subrack.letters & required.first else required.first
        letters &= index.alphabet if subrack.letters & required.second else required.second
        queue_last_blank(anagrams, &query, index, span.key + subrack.key, letters, -1)
    if starts[3] < starts[4]:  # Some subracks have three or more blanks.
        # The queue is run first, so that the span's anagrams stay next to each other.
        run_queries(anagrams)
        query.found.start = min(query.found.start, anagrams.count)
        scan_table(anagrams, query.table, request)
        query.found.end = anagrams.count
    return 0


cdef inline void queue_query(
    Anagrams* anagrams, const Query* common, uint64_t key, int first_blank, int second_blank
) noexcept nogil:
    """Queue a lookup of a key, with the table, the subrack and the range of `common`."""
    cdef Query* query = &anagrams.queries[anagrams.query_count]
    query.key = key
    query.table = common.table
    query.subrack = common.subrack
    query.found = common.found
    query.blank_letters[0] = first_blank
    query.blank_letters[1] = second_blank
    anagrams.query_count += 1
    prefetch(&common.table.buckets[slot_for(key, common.table.bucket_count)])


cdef int run_queries(Anagrams* anagrams) except -1 nogil:
    """Empty the queue: append each query's words to `anagrams.items`, and extend its range."""
    cdef const uint64_t* first_records[MAX_QUERIES]
    cdef uint32_t bucket_sizes[MAX_QUERIES]
    cdef const Query* query
    cdef const uint64_t* record
    cdef size_t count = anagrams.count, max_count = count, bucket
    cdef int query_count = anagrams.query_count, i
    anagrams.query_count = 0
    # The first pass finds each query's bucket, and prefetches both ends of it.
    for i in range(query_count):
        query = &anagrams.queries[i]
        bucket = slot_for(query.key, query.table.bucket_count)
        first_records[i] = first_record(query.table, bucket)
        bucket_sizes[i] = query.table.buckets[bucket + 1] - query.table.buckets[bucket]
        max_count += bucket_sizes[i]
        prefetch(first_records[i])
        prefetch(first_record(query.table, bucket + 1) - 1)
    cdef Anagram* items = reserve(anagrams, max_count)
    # The second pass keeps the records of each bucket that have the query's key.
    for i in range(query_count):
        query = &anagrams.queries[i]
        query.found.start = min(query.found.start, count)
        record = first_records[i]
        for _ in range(bucket_sizes[i]):
            set_anagram(&items[count], record, query.subrack)
            memcpy(items[count].blank_letters, query.blank_letters, 2)
            count += record[0] == query.key
            record += query.table.stride
        query.found.end = count
    anagrams.count = count
    return 0


cdef inline Anagram* reserve(Anagrams* found, size_t count) except NULL nogil:
    """Make room for `count` anagrams in all, and return their array."""
    found.items = <Anagram*>with_capacity(found.items, &found.capacity, count, sizeof(Anagram))
    return found.items


cdef inline void set_anagram(
    Anagram* anagram, const uint64_t* record, const Subrack* subrack
) noexcept nogil:
    """Fill in every field of an anagram except `blank_letters`."""
    anagram.word = tiles_of(record)
    anagram.subrack = subrack.number
    anagram.blanks = subrack.blanks


cdef inline int queue_last_blank(
    Anagrams* anagrams, const Query* common, const WordMapData* index, uint64_t key,
    uint64_t letters, int earlier_blank
) except -1 nogil:
    """Queue a lookup for each of `letters` that may complete `key` to a word.

    `earlier_blank` is the letter of the subrack's other blank, or -1 if it has only one.
    """
    cdef int letter, first_blank
    letters &= may_complete(common.table, key)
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
    cdef uint64_t alphabet = index.alphabet, first_letters = 0, second_letters
    cdef int first
    for first in range(highest_bit(alphabet) + 1):
        second_letters = may_complete(common.table, key + index.keys[first]) & alphabet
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
    cdef const int* starts = groups_of(subracks, span.new_tiles)
    cdef const uint64_t* record
    cdef signed char on_board[64]  # The span's tiles have each letter this many times.
    cdef uint64_t board_letters = 0, word_letters
    cdef size_t word_number
    cdef int number, i
    memset(on_board, 0, sizeof(on_board))
    if table.word_count * (starts[4] - starts[3]) > 100_000:  # A long scan must answer Ctrl-C.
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
        for i in range(starts[3], starts[4]):
            number = subracks.numbers[i]
            if not subracks.by_number[number].letters & ~word_letters:
                add_if_blanks_complete(anagrams, request, record, word_letters, on_board, number)
    return 0


cdef int add_if_blanks_complete(
    Anagrams* anagrams, const SpanRequest* request, const uint64_t* record, uint64_t word_letters,
    const signed char* on_board, int number
) except -1 nogil:
    """Add a word if it uses all the tiles of the span and a subrack, with blanks for the rest."""
    cdef Rack taken = subrack_tiles(&request.subracks.rack, number)
    cdef signed char needed[64]  # The word needs each letter this many times beyond the subrack's.
    cdef int blanks_used = 0, letter, missing, i
    cdef Anagram* anagram = reserve(anagrams, anagrams.count + 1) + anagrams.count
    set_anagram(anagram, record, &request.subracks.by_number[number])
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
