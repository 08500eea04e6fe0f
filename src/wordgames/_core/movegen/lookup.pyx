"""Ask the index for the words that a span's tiles make with each subrack."""

from libc.stdint cimport SIZE_MAX, uint32_t
from libc.string cimport memcpy, memset

from wordgames._core.support.bits cimport bit, highest, lowest, prefetch
from wordgames._core.support.runtime cimport check_signals, grown
from wordgames._core.movegen.subracks cimport BLANK_GROUPS, MAX_SUBRACKS, Rack, equity
from wordgames._core.movegen.subracks cimport subrack_tiles
from wordgames._core.movegen.wordmap cimport BLANK, first_record, may_be_word, may_complete, spot
from wordgames._core.movegen.wordmap cimport tiles_of


cdef inline int64_t bound(const Span* span, const Subrack* subrack) noexcept nogil:
    cdef int extra = min(span.extra, span.weight * subrack.top)
    return equity(span.fixed + span.word_factor * subrack.points + extra, subrack.leave)


cdef int ask_for_all(Anagrams* anagrams, const Question* question) except -1 nogil:
    return gather(anagrams, question, False, 0)


cdef int ask_for_promising(
    Anagrams* anagrams, const Question* question, int64_t floor
) except -1 nogil:
    return gather(anagrams, question, True, floor)


cdef inline int gather(
    Anagrams* anagrams, const Question* question, bint prune, int64_t floor
) except -1 nogil:
    cdef const Span* span = question.span
    cdef const Line* line = question.line
    cdef const Subracks* subs = question.subs
    cdef const Index* index = question.index
    cdef const Shelf* shelf = &index.shelves[span.length]
    cdef const int* starts = subs.starts + span.empty * BLANK_GROUPS
    cdef uint32_t crossed = line.crossed & (bit(span.length) - 1) << span.start if prune else 0
    cdef uint64_t first = line.allowed[lowest(crossed)] if crossed else index.alphabet
    crossed &= crossed - 1
    cdef uint64_t second = line.allowed[lowest(crossed)] if crossed else index.alphabet
    cdef uint16_t kept[MAX_SUBRACKS]
    cdef const Subrack* subrack
    cdef uint64_t letters, key = span.key
    cdef int count = 0, i
    cdef Query query
    query.shelf = shelf
    query.found = question.found
    query.found[0] = Found(SIZE_MAX, 0)

    # The loops that sift do so without a branch, as their answers follow no pattern.
    cdef Shelf sieve = shelf[0]  # a copy, which the compiler can keep in registers
    if prune:
        for i in range(starts[0], starts[1]):
            subrack = &subs.grouped[i]
            kept[count] = i
            count += (
                may_be_word(&sieve, key + subrack.key) & (bound(span, subrack) >= floor)
                & (subrack.letters & first != 0) & (subrack.letters & second != 0)
            )
    else:
        for i in range(starts[0], starts[1]):
            kept[count] = i
            count += may_be_word(&sieve, key + subs.keys[i])
    for i in range(count):
        query.subrack = &subs.grouped[kept[i]]
        ask(anagrams, &query, key + subs.keys[kept[i]], 0, 0)
        if anagrams.waiting >= BATCH:
            answer(anagrams)

    count = 0
    for i in range(starts[1], starts[3]):
        kept[count] = i
        count += not prune or bound(span, &subs.grouped[i]) >= floor
    for i in range(count):
        prefetch(&shelf.wanted[spot(key + subs.grouped[kept[i]].key, shelf.wanted_size)])
    for i in range(count):
        subrack = &subs.grouped[kept[i]]
        query.subrack = subrack
        if subrack.blanks == 2:
            with_two_blanks(anagrams, &query, index, key + subrack.key)
            continue
        # Where no letter of the subrack fits, the blank has to.
        letters = index.alphabet if subrack.letters & first else first
        letters &= index.alphabet if subrack.letters & second else second
        with_blank(anagrams, &query, index, key + subrack.key, letters, -1)

    if starts[3] < starts[4]:
        answer(anagrams)
        query.found.start = min(query.found.start, anagrams.count)
        with_many_blanks(anagrams, shelf, span, line, subs)
        query.found.end = anagrams.count
    return 0


cdef inline void ask(
    Anagrams* anagrams, const Query* like, uint64_t key, int one, int other
) noexcept nogil:
    cdef Query* query = &anagrams.queries[anagrams.waiting]
    query.key = key
    query.shelf = like.shelf
    query.subrack = like.subrack
    query.found = like.found
    query.blank_letters[0] = one
    query.blank_letters[1] = other
    anagrams.waiting += 1
    prefetch(&like.shelf.buckets[spot(key, like.shelf.bucket_count)])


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
        bucket = spot(query.key, query.shelf.bucket_count)
        firsts[i] = first_record(query.shelf, bucket)
        sizes[i] = query.shelf.buckets[bucket + 1] - query.shelf.buckets[bucket]
        most += sizes[i]
        prefetch(firsts[i])
        prefetch(first_record(query.shelf, bucket + 1) - 1)
    anagrams.items = <Anagram*>grown(anagrams.items, &anagrams.room, most, sizeof(Anagram))
    cdef Anagram* items = anagrams.items
    for i in range(waiting):
        query = &anagrams.queries[i]
        query.found.start = min(query.found.start, count)
        record = firsts[i]
        for _ in range(sizes[i]):
            describe(&items[count], record, query.subrack)
            memcpy(items[count].blank_letters, query.blank_letters, 2)
            count += record[0] == query.key
            record += query.shelf.stride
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
    Anagrams* anagrams, const Query* like, const Index* index, uint64_t key, uint64_t letters,
    int earlier
) except -1 nogil:
    """Try the last blank as each of the letters. `earlier` is what the one before it is, or -1."""
    cdef int letter
    letters &= may_complete(like.shelf, key)
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        ask(anagrams, like, key + index.keys[letter], letter if earlier < 0 else earlier, letter)
    if anagrams.waiting >= BATCH:
        answer(anagrams)
    return 0


cdef int with_two_blanks(
    Anagrams* anagrams, const Query* like, const Index* index, uint64_t key
) except -1 nogil:
    cdef uint64_t alphabet = index.alphabet, promising = 0, others
    cdef int letter
    for letter in range(highest(alphabet) + 1):
        others = may_complete(like.shelf, key + index.keys[letter]) & alphabet
        promising |= (<uint64_t>(others >> letter != 0)) << letter
    while promising:
        letter = lowest(promising)
        promising &= promising - 1
        others = alphabet >> letter << letter
        with_blank(anagrams, like, index, key + index.keys[letter], others, letter)
    return 0


cdef int with_many_blanks(
    Anagrams* found, const Shelf* shelf, const Span* span, const Line* line, const Subracks* subs
) except -1 nogil:
    """Read the whole shelf, which by three blanks beats trying every letter for each."""
    cdef const int* starts = subs.starts + span.empty * BLANK_GROUPS
    cdef const uint64_t* record
    cdef signed char fixed[64]
    cdef signed char counts[64]
    cdef uint64_t through = 0, letters
    cdef size_t number
    cdef int i
    memset(fixed, 0, sizeof(fixed))
    if shelf.word_count * (starts[4] - starts[3]) > 100_000:
        check_signals()
    for i in range(span.start, span.start + span.length):
        if line.occupied >> i & 1:
            fixed[line.letters[i]] -= 1
            through |= bit(line.letters[i])
    for number in range(shelf.word_count):
        record = shelf.records + number * shelf.stride
        letters = 0
        for i in range(span.length):
            letters |= bit(tiles_of(record)[i])
        if through & ~letters:
            continue
        for i in range(starts[3], starts[4]):
            if not subs.grouped[i].letters & ~letters:
                memcpy(counts, fixed, sizeof(counts))
                fill_with_blanks(found, record, span.length, letters, counts, subs, i)
    return 0


cdef int fill_with_blanks(
    Anagrams* found, const uint64_t* record, int length, uint64_t letters, signed char* counts,
    const Subracks* subs, int member
) except -1 nogil:
    """Add a word if, after the board's tiles in `counts` and a subrack's, blanks do the rest."""
    cdef Rack taken = subrack_tiles(&subs.rack, subs.grouped[member].number)
    cdef int blanks = 0, i
    found.items = <Anagram*>grown(found.items, &found.room, found.count + 1, sizeof(Anagram))
    cdef Anagram* anagram = found.items + found.count
    describe(anagram, record, &subs.grouped[member])
    for i in range(length):
        counts[tiles_of(record)[i]] += 1
    for i in range(taken.size):
        counts[taken.tiles[i]] -= taken.tiles[i] != BLANK
    while letters:
        if not 0 <= counts[lowest(letters)] <= anagram.blanks - blanks:
            return 0
        for _ in range(counts[lowest(letters)]):
            anagram.blank_letters[blanks] = lowest(letters)
            blanks += 1
        letters &= letters - 1
    found.count += 1
    return 0
