"""Ask the index for the words that a span's tiles make with each subrack."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from wordgames._core.bits cimport bit, lowest
from wordgames._core.runtime cimport grown
from wordgames._core.subracks cimport BLANK_GROUPS, MAX_SUBRACKS, Rack, Subrack, equity
from wordgames._core.subracks cimport subrack_tiles
from wordgames._core.wordmap cimport BLANK, Shelf, first_record, may_be_word, may_complete, spot
from wordgames._core.wordmap cimport tiles_of


cdef int all_anagrams(
    Anagrams* found, const Span* span, const Line* line, const Subracks* subs, const Index* index
) except -1 nogil:
    cdef const Shelf* shelf = &index.shelves[span.length]
    cdef const int* starts = subs.starts + span.empty * BLANK_GROUPS
    cdef uint16_t hits[MAX_SUBRACKS]
    cdef int count = 0, i
    for i in range(starts[0], starts[1]):  # without a branch, as the answers follow no pattern
        hits[count] = i
        count += may_be_word(shelf, span.key + subs.grouped[i].key)
    for i in range(count):
        look_up(found, shelf, span.key + subs.grouped[hits[i]].key, &subs.grouped[hits[i]], 0, 0)
    for i in range(starts[1], starts[2]):
        with_blank(found, shelf, index, span.key, &subs.grouped[i], index.alphabet, -1)
    for i in range(starts[2], starts[3]):
        with_two_blanks(found, shelf, index, span.key, &subs.grouped[i])
    if starts[3] < starts[4]:
        with_many_blanks(found, shelf, span, line, subs)
    return 0


cdef inline int64_t bound(const Span* span, const Subrack* subrack) noexcept nogil:
    cdef int extra = min(span.extra, span.weight * subrack.top)
    return equity(span.fixed + span.word_factor * subrack.points + extra, subrack.leave)


cdef int promising_anagrams(
    Anagrams* found, const Span* span, const Line* line, const Subracks* subs, const Index* index,
    int64_t floor
) except -1 nogil:
    cdef const Shelf* shelf = &index.shelves[span.length]
    cdef const int* starts = subs.starts + span.empty * BLANK_GROUPS
    cdef uint32_t crossed = line.crossed & (bit(span.length) - 1) << span.start
    cdef uint64_t first = line.allowed[lowest(crossed)] if crossed else index.alphabet
    crossed &= crossed - 1
    cdef uint64_t second = line.allowed[lowest(crossed)] if crossed else index.alphabet
    cdef const Subrack* subrack
    cdef uint16_t hits[MAX_SUBRACKS]
    cdef uint64_t letters
    cdef int count = 0, i
    for i in range(starts[0], starts[1]):
        subrack = &subs.grouped[i]
        hits[count] = i
        count += (
            may_be_word(shelf, span.key + subrack.key) & (bound(span, subrack) >= floor)
            & (subrack.letters & first != 0) & (subrack.letters & second != 0)
        )
    for i in range(count):
        look_up(found, shelf, span.key + subs.grouped[hits[i]].key, &subs.grouped[hits[i]], 0, 0)
    for i in range(starts[1], starts[2]):
        subrack = &subs.grouped[i]
        if bound(span, subrack) >= floor:
            # Where no letter of the subrack fits, the blank has to.
            letters = index.alphabet if subrack.letters & first else first
            letters &= index.alphabet if subrack.letters & second else second
            with_blank(found, shelf, index, span.key, subrack, letters, -1)
    for i in range(starts[2], starts[3]):
        if bound(span, &subs.grouped[i]) >= floor:
            with_two_blanks(found, shelf, index, span.key, &subs.grouped[i])
    if starts[3] < starts[4]:
        with_many_blanks(found, shelf, span, line, subs)
    return 0


cdef inline Anagram* append(
    Anagrams* found, const uint64_t* record, const Subrack* subrack
) except NULL nogil:
    if found.count == found.room:
        found.items = <Anagram*>grown(found.items, &found.room, found.count + 1, sizeof(Anagram))
    cdef Anagram* anagram = &found.items[found.count]
    anagram.word = tiles_of(record)
    anagram.subrack = subrack.number
    anagram.blanks = subrack.blanks
    return anagram


cdef inline int look_up(
    Anagrams* found, const Shelf* shelf, uint64_t key, const Subrack* subrack, int one, int other
) except -1 nogil:
    cdef size_t bucket = spot(key, shelf.bucket_count)
    cdef const uint64_t* record = first_record(shelf, bucket)
    cdef const uint64_t* end = first_record(shelf, bucket + 1)
    cdef Anagram* anagram
    while record < end:
        anagram = append(found, record, subrack)
        anagram.blank_letters[0] = one
        anagram.blank_letters[1] = other
        found.count += record[0] == key
        record += shelf.stride
    return 0


cdef inline int with_blank(
    Anagrams* found, const Shelf* shelf, const Index* index, uint64_t key, const Subrack* subrack,
    uint64_t letters, int earlier
) except -1 nogil:
    """Try the last blank as each of the letters. `earlier` is what the one before it is, or -1."""
    cdef int letter
    key += subrack.key
    letters &= may_complete(shelf, key)
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        look_up(
            found, shelf, key + index.keys[letter], subrack, letter if earlier < 0 else earlier,
            letter
        )
    return 0


cdef int with_two_blanks(
    Anagrams* found, const Shelf* shelf, const Index* index, uint64_t key, const Subrack* subrack
) except -1 nogil:
    cdef uint64_t letters = index.alphabet
    while letters:
        with_blank(
            found, shelf, index, key + index.keys[lowest(letters)], subrack, letters,
            lowest(letters)
        )
        letters &= letters - 1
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
    cdef Anagram* anagram = append(found, record, &subs.grouped[member])
    cdef int blanks = 0, i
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
