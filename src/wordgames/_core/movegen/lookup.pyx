"""Ask the index for the words that a span's tiles make with each subrack."""

from libc.stdint cimport INT64_MIN, SIZE_MAX, uint32_t
from libc.string cimport memcpy, memset

from wordgames._core.movegen.grid cimport bonus_for
from wordgames._core.movegen.subrack_filter cimport filter_subracks
from wordgames._core.movegen.spans cimport length_of, squares_of
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, Rack, equity, groups_of, leave_after
from wordgames._core.movegen.subracks cimport subrack_tiles, whole_rack
from wordgames._core.movegen.wordmap cimport BLANK, WordMapData, first_record, may_complete, slot_for
from wordgames._core.movegen.wordmap cimport tiles_of, letter_filter_slot
from wordgames._core.support.bits cimport bit, highest_bit, lowest_bit, prefetch
from wordgames._core.support.runtime cimport check_signals, with_capacity


# What a subrack has to meet to be worth a lookup.
cdef struct Requirements:
    int64_t floor  # of its points times the word factor, and its leave
    uint64_t first, second  # the letters that fit the span's first two crossed squares


cdef int queue_all(Anagrams* anagrams, const SpanRequest* request) except -1 nogil:
    cdef const WordMapData* index = request.rules.index
    cdef Requirements none = Requirements(INT64_MIN, index.alphabet, index.alphabet)
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef int count = filter_subracks(kept, request.span, request.subracks, index)
    queue_without_blanks(anagrams, request, kept, count)
    if whole_rack(request.subracks).blanks:
        queue_with_blanks(anagrams, request, &none)
    return 0


cdef bint queue_promising(
    Anagrams* anagrams, const SpanRequest* request, const uint16_t* numbers, int count, int64_t floor,
    bint with_blanks
) except -1 nogil:
    cdef const Span* span = request.span
    cdef uint32_t crossed = squares_of(span) & request.line.crossed
    cdef Requirements required = Requirements(
        max(floor, INT64_MIN // 2) - equity(span.base + bonus_for(request.rules, span.new_tiles), 0),
        first_cross_check(request, crossed), first_cross_check(request, crossed & (crossed - 1))
    )
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef size_t fitting = 0, i
    cdef uint64_t letters
    for i in range(<size_t>count):  # with no branch, as the answers follow no pattern
        kept[fitting] = numbers[i]
        letters = request.subracks.by_number[numbers[i]].letters
        fitting += (
            could_reach(request, numbers[i], required.floor)
            & (letters & required.first != 0) & (letters & required.second != 0)
        )
    if not fitting and not with_blanks:
        return False
    queue_without_blanks(anagrams, request, kept, fitting)
    if with_blanks:
        queue_with_blanks(anagrams, request, &required)
    return True


cdef inline uint64_t first_cross_check(const SpanRequest* request, uint32_t squares) noexcept nogil:
    return request.line.cross_checks[lowest_bit(squares)] if squares else request.rules.index.alphabet


cdef inline bint could_reach(const SpanRequest* request, size_t number, int64_t floor) noexcept nogil:
    cdef int points = request.span.word_factor * request.subracks.by_number[number].points
    return equity(points, leave_after(request.subracks, number)) >= floor


cdef inline Query query_for(const SpanRequest* request) noexcept nogil:
    cdef Query query
    query.table = &request.rules.index.tables[length_of(request.span)]
    query.found = request.found
    return query


cdef inline int queue_without_blanks(
    Anagrams* anagrams, const SpanRequest* request, const uint16_t* numbers, int count
) except -1 nogil:
    """Begin a span's list with the anagrams of some subracks that have no blank."""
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
    cdef const Span* span = request.span
    cdef const Subracks* subracks = request.subracks
    cdef const WordMapData* index = request.rules.index
    cdef const int* starts = groups_of(subracks, span.new_tiles)
    cdef Query query = query_for(request)
    cdef const Subrack* subrack
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef uint64_t letters
    cdef size_t count = 0, i
    for i in range(<size_t>starts[1], <size_t>starts[3]):
        kept[count] = subracks.numbers[i]
        count += could_reach(request, subracks.numbers[i], required.floor)
    for i in range(count):
        prefetch(letter_filter_slot(query.table, span.key + subracks.by_number[kept[i]].key))
    for i in range(count):
        subrack = &subracks.by_number[kept[i]]
        query.subrack = subrack
        if subrack.blanks == 2:
            queue_two_blanks(anagrams, &query, index, span.key + subrack.key)
            continue
        # Where no letter of the subrack fits, the blank has to.
        letters = index.alphabet if subrack.letters & required.first else required.first
        letters &= index.alphabet if subrack.letters & required.second else required.second
        queue_last_blank(anagrams, &query, index, span.key + subrack.key, letters, -1)
    if starts[3] < starts[4]:
        run_queries(anagrams)
        query.found.start = min(query.found.start, anagrams.count)
        scan_table(anagrams, query.table, span, request.line, subracks)
        query.found.end = anagrams.count
    return 0


cdef inline void queue_query(
    Anagrams* anagrams, const Query* like, uint64_t key, int one, int other
) noexcept nogil:
    cdef Query* query = &anagrams.queries[anagrams.query_count]
    query.key = key
    query.table = like.table
    query.subrack = like.subrack
    query.found = like.found
    query.blank_letters[0] = one
    query.blank_letters[1] = other
    anagrams.query_count += 1
    prefetch(&like.table.buckets[slot_for(key, like.table.bucket_count)])


cdef int run_queries(Anagrams* anagrams) except -1 nogil:
    cdef const uint64_t* firsts[BATCH + 64]
    cdef uint32_t sizes[BATCH + 64]
    cdef const Query* query
    cdef const uint64_t* record
    cdef size_t count = anagrams.count, most = count, bucket
    cdef int query_count = anagrams.query_count, i
    anagrams.query_count = 0
    for i in range(query_count):
        query = &anagrams.queries[i]
        bucket = slot_for(query.key, query.table.bucket_count)
        firsts[i] = first_record(query.table, bucket)
        sizes[i] = query.table.buckets[bucket + 1] - query.table.buckets[bucket]
        most += sizes[i]
        prefetch(firsts[i])
        prefetch(first_record(query.table, bucket + 1) - 1)
    anagrams.items = <Anagram*>with_capacity(anagrams.items, &anagrams.capacity, most, sizeof(Anagram))
    cdef Anagram* items = anagrams.items
    for i in range(query_count):
        query = &anagrams.queries[i]
        query.found.start = min(query.found.start, count)
        record = firsts[i]
        for _ in range(sizes[i]):
            set_anagram(&items[count], record, query.subrack)
            memcpy(items[count].blank_letters, query.blank_letters, 2)
            count += record[0] == query.key
            record += query.table.stride
        query.found.end = count
    anagrams.count = count
    return 0


cdef inline void set_anagram(
    Anagram* anagram, const uint64_t* record, const Subrack* subrack
) noexcept nogil:
    anagram.word = tiles_of(record)
    anagram.subrack = subrack.number
    anagram.blanks = subrack.blanks


cdef inline int queue_last_blank(
    Anagrams* anagrams, const Query* like, const WordMapData* index, uint64_t key, uint64_t letters,
    int earlier
) except -1 nogil:
    """Try the last blank as each of the letters. `earlier` is what the one before it is, or -1."""
    cdef int letter
    letters &= may_complete(like.table, key)
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        queue_query(anagrams, like, key + index.keys[letter], letter if earlier < 0 else earlier, letter)
    if anagrams.query_count >= BATCH:
        run_queries(anagrams)
    return 0


cdef int queue_two_blanks(
    Anagrams* anagrams, const Query* like, const WordMapData* index, uint64_t key
) except -1 nogil:
    cdef uint64_t alphabet = index.alphabet, promising = 0, others
    cdef int letter
    for letter in range(highest_bit(alphabet) + 1):
        others = may_complete(like.table, key + index.keys[letter]) & alphabet
        promising |= (<uint64_t>(others >> letter != 0)) << letter
    while promising:
        letter = lowest_bit(promising)
        promising &= promising - 1
        others = alphabet >> letter << letter
        queue_last_blank(anagrams, like, index, key + index.keys[letter], others, letter)
    return 0


cdef int scan_table(
    Anagrams* found, const LengthTable* table, const Span* span, const Line* line, const Subracks* subracks
) except -1 nogil:
    """Read the whole shelf, which by three blanks beats trying every letter for each."""
    cdef const int* starts = groups_of(subracks, span.new_tiles)
    cdef const uint64_t* record
    cdef signed char fixed[64]
    cdef signed char counts[64]
    cdef uint64_t through = 0, letters
    cdef size_t number
    cdef int subrack, i
    memset(fixed, 0, sizeof(fixed))
    if table.word_count * (starts[4] - starts[3]) > 100_000:
        check_signals()
    for i in range(span.start, span.end):
        if line.occupied >> i & 1:
            fixed[line.letters[i]] -= 1
            through |= bit(line.letters[i])
    for number in range(table.word_count):
        record = table.records + number * table.stride
        letters = 0
        for i in range(length_of(span)):
            letters |= bit(tiles_of(record)[i])
        if through & ~letters:
            continue
        for i in range(starts[3], starts[4]):
            subrack = subracks.numbers[i]
            if not subracks.by_number[subrack].letters & ~letters:
                memcpy(counts, fixed, sizeof(counts))
                add_if_blanks_complete(found, record, length_of(span), letters, counts, subracks, subrack)
    return 0


cdef int add_if_blanks_complete(
    Anagrams* found, const uint64_t* record, int length, uint64_t letters, signed char* counts,
    const Subracks* subracks, int number
) except -1 nogil:
    """Add a word if, after the board's tiles in `counts` and a subrack's, blanks do the rest."""
    cdef Rack taken = subrack_tiles(&subracks.rack, number)
    cdef int blanks = 0, i
    found.items = <Anagram*>with_capacity(found.items, &found.capacity, found.count + 1, sizeof(Anagram))
    cdef Anagram* anagram = found.items + found.count
    set_anagram(anagram, record, &subracks.by_number[number])
    for i in range(length):
        counts[tiles_of(record)[i]] += 1
    for i in range(taken.size):
        if taken.tiles[i] != BLANK:
            counts[taken.tiles[i]] -= 1
    while letters:
        if not 0 <= counts[lowest_bit(letters)] <= anagram.blanks - blanks:
            return 0
        for _ in range(counts[lowest_bit(letters)]):
            anagram.blank_letters[blanks] = lowest_bit(letters)
            blanks += 1
        letters &= letters - 1
    found.count += 1
    return 0
