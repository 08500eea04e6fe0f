"""Ask the index for the words that a span's tiles make with each subrack."""

from libc.stdint cimport INT64_MIN, SIZE_MAX, uint32_t
from libc.string cimport memcpy, memset

from wordgames._core.movegen.grid cimport bonus_for
from wordgames._core.movegen.subrack_filter cimport sift
from wordgames._core.movegen.spans cimport length_of, squares_of
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, Rack, equity, groups_of, leave_after
from wordgames._core.movegen.subracks cimport subrack_tiles, whole_rack
from wordgames._core.movegen.wordmap cimport BLANK, WordMapData, first_record, may_complete, spot
from wordgames._core.movegen.wordmap cimport tiles_of, wanted_for
from wordgames._core.support.bits cimport bit, highest_bit, lowest_bit, prefetch
from wordgames._core.support.runtime cimport check_signals, with_capacity


# What a subrack has to meet to be worth a lookup.
cdef struct Demands:
    int64_t floor  # of its points times the word factor, and its leave
    uint64_t first, second  # the letters that fit the span's first two crossed squares


cdef int ask_for_all(Anagrams* anagrams, const Question* question) except -1 nogil:
    cdef const WordMapData* index = question.rules.index
    cdef Demands none = Demands(INT64_MIN, index.alphabet, index.alphabet)
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef int count = sift(kept, question.span, question.subracks, index)
    ask_about(anagrams, question, kept, count)
    if whole_rack(question.subracks).blanks:
        ask_with_blanks(anagrams, question, &none)
    return 0


cdef bint ask_for_promising(
    Anagrams* anagrams, const Question* question, const uint16_t* sifted, int count, int64_t floor,
    bint with_blanks
) except -1 nogil:
    cdef const Span* span = question.span
    cdef uint32_t crossed = squares_of(span) & question.line.crossed
    cdef Demands demands = Demands(
        max(floor, INT64_MIN // 2) - equity(span.base + bonus_for(question.rules, span.empty), 0),
        first_allowed(question, crossed), first_allowed(question, crossed & (crossed - 1))
    )
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef size_t fitting = 0, i
    cdef uint64_t letters
    for i in range(<size_t>count):  # with no branch, as the answers follow no pattern
        kept[fitting] = sifted[i]
        letters = question.subracks.by_number[sifted[i]].letters
        fitting += (
            could_reach(question, sifted[i], demands.floor)
            & (letters & demands.first != 0) & (letters & demands.second != 0)
        )
    if not fitting and not with_blanks:
        return False
    ask_about(anagrams, question, kept, fitting)
    if with_blanks:
        ask_with_blanks(anagrams, question, &demands)
    return True


cdef inline uint64_t first_allowed(const Question* question, uint32_t squares) noexcept nogil:
    return question.line.cross_checks[lowest_bit(squares)] if squares else question.rules.index.alphabet


cdef inline bint could_reach(const Question* question, size_t number, int64_t floor) noexcept nogil:
    cdef int points = question.span.word_factor * question.subracks.by_number[number].points
    return equity(points, leave_after(question.subracks, number)) >= floor


cdef inline Query query_for(const Question* question) noexcept nogil:
    cdef Query query
    query.table = &question.rules.index.tables[length_of(question.span)]
    query.found = question.found
    return query


cdef inline int ask_about(
    Anagrams* anagrams, const Question* question, const uint16_t* numbers, int count
) except -1 nogil:
    """Begin a span's list with the anagrams of some subracks that have no blank."""
    cdef Query query = query_for(question)
    cdef int i
    query.found[0] = Found(SIZE_MAX, 0)
    for i in range(count):
        query.subrack = &question.subracks.by_number[numbers[i]]
        ask(anagrams, &query, question.span.key + query.subrack.key, 0, 0)
        if anagrams.waiting >= BATCH:
            answer(anagrams)
    return 0


cdef int ask_with_blanks(
    Anagrams* anagrams, const Question* question, const Demands* demands
) except -1 nogil:
    cdef const Span* span = question.span
    cdef const Subracks* subracks = question.subracks
    cdef const WordMapData* index = question.rules.index
    cdef const int* starts = groups_of(subracks, span.empty)
    cdef Query query = query_for(question)
    cdef const Subrack* subrack
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef uint64_t letters
    cdef size_t count = 0, i
    for i in range(<size_t>starts[1], <size_t>starts[3]):
        kept[count] = subracks.numbers[i]
        count += could_reach(question, subracks.numbers[i], demands.floor)
    for i in range(count):
        prefetch(wanted_for(query.table, span.key + subracks.by_number[kept[i]].key))
    for i in range(count):
        subrack = &subracks.by_number[kept[i]]
        query.subrack = subrack
        if subrack.blanks == 2:
            with_two_blanks(anagrams, &query, index, span.key + subrack.key)
            continue
        # Where no letter of the subrack fits, the blank has to.
        letters = index.alphabet if subrack.letters & demands.first else demands.first
        letters &= index.alphabet if subrack.letters & demands.second else demands.second
        with_blank(anagrams, &query, index, span.key + subrack.key, letters, -1)
    if starts[3] < starts[4]:
        answer(anagrams)
        query.found.start = min(query.found.start, anagrams.count)
        with_many_blanks(anagrams, query.table, span, question.line, subracks)
        query.found.end = anagrams.count
    return 0


cdef inline void ask(
    Anagrams* anagrams, const Query* like, uint64_t key, int one, int other
) noexcept nogil:
    cdef Query* query = &anagrams.queries[anagrams.waiting]
    query.key = key
    query.table = like.table
    query.subrack = like.subrack
    query.found = like.found
    query.blank_letters[0] = one
    query.blank_letters[1] = other
    anagrams.waiting += 1
    prefetch(&like.table.buckets[spot(key, like.table.bucket_count)])


cdef int answer(Anagrams* anagrams) except -1 nogil:
    cdef const uint64_t* firsts[BATCH + 64]
    cdef uint32_t sizes[BATCH + 64]
    cdef const Query* query
    cdef const uint64_t* record
    cdef size_t count = anagrams.count, most = count, bucket
    cdef int waiting = anagrams.waiting, i
    anagrams.waiting = 0
    for i in range(waiting):
        query = &anagrams.queries[i]
        bucket = spot(query.key, query.table.bucket_count)
        firsts[i] = first_record(query.table, bucket)
        sizes[i] = query.table.buckets[bucket + 1] - query.table.buckets[bucket]
        most += sizes[i]
        prefetch(firsts[i])
        prefetch(first_record(query.table, bucket + 1) - 1)
    anagrams.items = <Anagram*>with_capacity(anagrams.items, &anagrams.capacity, most, sizeof(Anagram))
    cdef Anagram* items = anagrams.items
    for i in range(waiting):
        query = &anagrams.queries[i]
        query.found.start = min(query.found.start, count)
        record = firsts[i]
        for _ in range(sizes[i]):
            describe(&items[count], record, query.subrack)
            memcpy(items[count].blank_letters, query.blank_letters, 2)
            count += record[0] == query.key
            record += query.table.stride
        query.found.end = count
    anagrams.count = count
    return 0


cdef inline void describe(
    Anagram* anagram, const uint64_t* record, const Subrack* subrack
) noexcept nogil:
    anagram.word = tiles_of(record)
    anagram.subrack = subrack.number
    anagram.blanks = subrack.blanks


cdef inline int with_blank(
    Anagrams* anagrams, const Query* like, const WordMapData* index, uint64_t key, uint64_t letters,
    int earlier
) except -1 nogil:
    """Try the last blank as each of the letters. `earlier` is what the one before it is, or -1."""
    cdef int letter
    letters &= may_complete(like.table, key)
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        ask(anagrams, like, key + index.keys[letter], letter if earlier < 0 else earlier, letter)
    if anagrams.waiting >= BATCH:
        answer(anagrams)
    return 0


cdef int with_two_blanks(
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
        with_blank(anagrams, like, index, key + index.keys[letter], others, letter)
    return 0


cdef int with_many_blanks(
    Anagrams* found, const LengthTable* table, const Span* span, const Line* line, const Subracks* subracks
) except -1 nogil:
    """Read the whole shelf, which by three blanks beats trying every letter for each."""
    cdef const int* starts = groups_of(subracks, span.empty)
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
                fill_with_blanks(found, record, length_of(span), letters, counts, subracks, subrack)
    return 0


cdef int fill_with_blanks(
    Anagrams* found, const uint64_t* record, int length, uint64_t letters, signed char* counts,
    const Subracks* subracks, int number
) except -1 nogil:
    """Add a word if, after the board's tiles in `counts` and a subrack's, blanks do the rest."""
    cdef Rack taken = subrack_tiles(&subracks.rack, number)
    cdef int blanks = 0, i
    found.items = <Anagram*>with_capacity(found.items, &found.capacity, found.count + 1, sizeof(Anagram))
    cdef Anagram* anagram = found.items + found.count
    describe(anagram, record, &subracks.by_number[number])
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
