"""Ask the index for the words that a span's tiles make with each subrack."""

from libc.stdint cimport INT64_MIN, SIZE_MAX, uint32_t
from libc.string cimport memcpy, memset

from wordgames._core.movegen.subracks cimport BLANK_GROUPS, MAX_SUBRACKS, Rack, equity
from wordgames._core.movegen.subracks cimport subrack_tiles
from wordgames._core.movegen.wordmap cimport BLANK, first_record, may_be_word, may_complete, spot
from wordgames._core.movegen.wordmap cimport tiles_of
from wordgames._core.support.bits cimport bit, highest, lowest, prefetch
from wordgames._core.support.runtime cimport check_signals, grown


# What a subrack has to meet to be worth a lookup.
cdef struct Demands:
    int64_t floor  # of its bound
    uint64_t first, second  # the letters that fit the span's first two crossed squares


cdef inline int64_t bound(const Span* span, const Subrack* subrack) noexcept nogil:
    cdef int extra = min(span.extra, span.weight * subrack.top)
    return equity(span.fixed + span.word_factor * subrack.points + extra, subrack.leave)


cdef int ask_for_all(Anagrams* anagrams, const Question* question) except -1 nogil:
    cdef Demands none = Demands(INT64_MIN, question.index.alphabet, question.index.alphabet)
    cdef uint16_t kept[MAX_SUBRACKS]
    return ask_about(anagrams, question, kept, sift_all(kept, question), &none)


cdef int ask_for_promising(
    Anagrams* anagrams, const Question* question, int64_t floor
) except -1 nogil:
    cdef const Span* span = question.span
    cdef uint32_t crossed = question.line.crossed & (bit(span.length) - 1) << span.start
    cdef Demands demands = Demands(
        floor, first_allowed(question, crossed), first_allowed(question, crossed & (crossed - 1))
    )
    cdef uint16_t kept[MAX_SUBRACKS]
    return ask_about(anagrams, question, kept, sift_promising(kept, question, &demands), &demands)


cdef inline uint64_t first_allowed(const Question* question, uint32_t squares) noexcept nogil:
    return question.line.allowed[lowest(squares)] if squares else question.index.alphabet


cdef inline const int* groups_for(const Question* question) noexcept nogil:
    """Return where the subracks that fill the span start: with no blank, one, two and more."""
    return question.subs.starts + question.span.empty * BLANK_GROUPS


# The two sifts keep the subracks without a blank that may make a word, and return how many. They
# have no branch, as their answers follow no pattern, and copy the shelf to keep it in registers.
cdef inline int sift_all(uint16_t* kept, const Question* question) noexcept nogil:
    cdef Shelf shelf = question.index.shelves[question.span.length]
    cdef const uint64_t* keys = &question.subs.keys[0]
    cdef const int* starts = groups_for(question)
    cdef uint64_t key = question.span.key
    cdef int count = 0, i
    for i in range(starts[0], starts[1]):
        kept[count] = i
        count += may_be_word(&shelf, key + keys[i])
    return count


cdef inline int sift_promising(
    uint16_t* kept, const Question* question, const Demands* demands
) noexcept nogil:
    cdef const Span* span = question.span
    cdef Shelf shelf = question.index.shelves[span.length]
    cdef const int* starts = groups_for(question)
    cdef const Subrack* subrack
    cdef int count = 0, i
    for i in range(starts[0], starts[1]):
        subrack = &question.subs.grouped[i]
        kept[count] = i
        count += (
            may_be_word(&shelf, span.key + subrack.key) & (bound(span, subrack) >= demands.floor)
            & (subrack.letters & demands.first != 0) & (subrack.letters & demands.second != 0)
        )
    return count


cdef inline int ask_about(
    Anagrams* anagrams, const Question* question, uint16_t* kept, int count, const Demands* demands
) except -1 nogil:
    """Ask about the subracks that were kept, and then about those with blanks."""
    cdef const Span* span = question.span
    cdef const Subracks* subs = question.subs
    cdef const int* starts = groups_for(question)
    cdef Query query
    cdef int i
    query.shelf = &question.index.shelves[span.length]
    query.found = question.found
    query.found[0] = Found(SIZE_MAX, 0)
    for i in range(count):
        query.subrack = &subs.grouped[kept[i]]
        ask(anagrams, &query, span.key + subs.keys[kept[i]], 0, 0)
        if anagrams.waiting >= BATCH:
            answer(anagrams)
    if starts[1] < starts[3]:
        with_few_blanks(anagrams, question, &query, kept, demands)
    if starts[3] < starts[4]:
        answer(anagrams)
        query.found.start = min(query.found.start, anagrams.count)
        with_many_blanks(anagrams, query.shelf, span, question.line, subs)
        query.found.end = anagrams.count
    return 0


cdef inline int with_few_blanks(
    Anagrams* anagrams, const Question* question, Query* query, uint16_t* kept,
    const Demands* demands
) except -1 nogil:
    cdef const Span* span = question.span
    cdef const Subrack* grouped = &question.subs.grouped[0]
    cdef const Index* index = question.index
    cdef const Shelf* shelf = query.shelf
    cdef const int* starts = groups_for(question)
    cdef const Subrack* subrack
    cdef uint64_t letters
    cdef int count = 0, i
    for i in range(starts[1], starts[3]):
        kept[count] = i
        count += bound(span, &grouped[i]) >= demands.floor
    for i in range(count):
        prefetch(&shelf.wanted[spot(span.key + grouped[kept[i]].key, shelf.wanted_size)])
    for i in range(count):
        subrack = query.subrack = &grouped[kept[i]]
        if subrack.blanks == 2:
            with_two_blanks(anagrams, query, index, span.key + subrack.key)
            continue
        # Where no letter of the subrack fits, the blank has to.
        letters = index.alphabet if subrack.letters & demands.first else demands.first
        letters &= index.alphabet if subrack.letters & demands.second else demands.second
        with_blank(anagrams, query, index, span.key + subrack.key, letters, -1)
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
        if taken.tiles[i] != BLANK:
            counts[taken.tiles[i]] -= 1
    while letters:
        if not 0 <= counts[lowest(letters)] <= anagram.blanks - blanks:
            return 0
        for _ in range(counts[lowest(letters)]):
            anagram.blank_letters[blanks] = lowest(letters)
            blanks += 1
        letters &= letters - 1
    found.count += 1
    return 0
