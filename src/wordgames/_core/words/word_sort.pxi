"""Sort the words that a builder has gathered.

The words lie in one `text` of letter numbers, and each ends with a 0. Only `starts`, which says
where each begins, is put in order. `ranks` gives each letter number's place in the alphabet.
"""


# A letter's number in the builder's text, for a narrow and for a wide trie.
ctypedef fused LetterNumber:
    uint8_t
    uint32_t


cdef enum:
    SMALL_SORT = 24  # Below this many words, an insertion sort beats another radix pass.
    BUCKETS = MAX_LETTERS + 1  # A radix pass has one for each letter, and one for ended words.
    ALL_BUCKETS = BUCKETS * (MAX_LENGTH + 1)  # There may be a pass at every depth.


cdef int sort_words(
    const void* text, bint is_wide, const uint32_t* ranks, uint32_t* starts, size_t count
) except -1 nogil:
    cdef uint32_t* spare = <uint32_t*>allocate_zeroed(count + ALL_BUCKETS, 4)
    try:
        if is_wide:
            return merge_sort(<const uint32_t*>text, ranks, starts, spare, count)
        return radix_sort(<const uint8_t*>text, ranks, starts, spare, count, spare + count)
    finally:
        free(spare)


cdef int merge_sort(
    const uint32_t* text, const uint32_t* ranks, uint32_t* starts, uint32_t* spare, size_t count
) except -1 nogil:
    """Sort the words of a wide trie, whose letters are too many for a bucket each."""
    cdef size_t half = count // 2, left = 0, right = half, i = 0
    if count < 2:
        return 0
    merge_sort(text, ranks, starts, spare, half)
    merge_sort(text, ranks, starts + half, spare, count - half)
    if count > 100_000:
        check_signals()
    memcpy(spare, starts, 4 * half)
    while left < half:
        if right < count and is_before(text + starts[right], text + spare[left], ranks):
            starts[i] = starts[right]
            right += 1
        else:
            starts[i] = spare[left]
            left += 1
        i += 1
    return 0


cdef int radix_sort(
    const uint8_t* text,
    const uint32_t* ranks,
    uint32_t* starts,
    uint32_t* spare,
    size_t count,
    uint32_t* ends,
) except -1 nogil:
    """Sort words of a narrow trie by radix on one letter, and then on those after it.

    The words agree on their earlier letters, and `text` has been moved on by as many places.
    `ends` has room for the end of each bucket, at this depth and at every greater one.
    """
    cdef uint32_t start, size
    cdef size_t i, j
    cdef int k
    if count < SMALL_SORT:
        for i in range(1, count):
            start = starts[i]
            j = i
            while j and is_before(text + start, text + starts[j - 1], ranks):
                starts[j] = starts[j - 1]
                j -= 1
            starts[j] = start
        return 0
    if count > 100_000:
        check_signals()
    memset(ends, 0, BUCKETS * sizeof(uint32_t))
    for i in range(count):
        ends[ranks[text[starts[i]]]] += 1
    start = 0
    for k in range(BUCKETS):
        size = ends[k]
        ends[k] = start
        start += size
    for i in range(count):
        k = ranks[text[starts[i]]]
        spare[ends[k]] = starts[i]
        ends[k] += 1
    memcpy(starts, spare, 4 * count)
    for k in range(1, BUCKETS):
        size = ends[k] - ends[k - 1]
        if size > 1:
            radix_sort(text + 1, ranks, starts + ends[k - 1], spare, size, ends + <int>BUCKETS)
    return 0


cdef inline bint is_before(
    const LetterNumber* word, const LetterNumber* other, const uint32_t* ranks
) noexcept nogil:
    """Return whether one word sorts before another."""
    cdef size_t i = 0
    while word[i] and word[i] == other[i]:
        i += 1
    return ranks[word[i]] < ranks[other[i]]
