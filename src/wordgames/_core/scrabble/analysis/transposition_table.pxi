"""The transposition table, which the threads of a search share with no lock.

A node's Zobrist key picks a bucket of four slots. A slot is two 64-bit words: a `TTEntry`, and
that entry xor the key. This is Hyatt and Mann's lockless hashing. If two threads write a slot at
once and it ends up with a word from each, it matches neither key, and so it reads as a miss.
"""


cdef enum:
    # The low six bits of `depth_and_bounds` hold the depth that was searched. The largest depth
    # marks a proven value, which holds at every depth.
    DEPTH_MASK = 63
    PROVEN_DEPTH = 63
    # The top two bits say what kind of bound the value is. An exact value has both.
    LOWER_BOUND = 64
    UPPER_BOUND = 128

    # The low seven bits of `work_and_estimate` hold the bit length of the search's work: see
    # `Searcher.last_work`. The top bit says that the search used the optimistic estimate.
    WORK_MASK = 127
    OPTIMISTIC = 128

    BUCKET_SLOTS = 4  # Four slots fill one 64-byte line of the processor's cache.
    BUSY_SLOTS = 1024  # This is the size of `TTData.busy`. It is a guess.


cdef struct TTEntry:
    int32_t value  # This is the node's value for the side to move, or a bound on it.
    uint16_t move  # This is the table move: the `move_id` of the best move found, or NO_MOVE.
    uint8_t depth_and_bounds  # The constants above give the layout of this byte.
    uint8_t work_and_estimate  # They also give the layout of this one.


cdef struct TTData:
    uint64_t* words  # The buckets lie end to end in this array.
    size_t bucket_count  # This need not be a power of two.
    uint64_t is_done  # This is set when one thread has the answer, to make the others stop.
    uint64_t busy[BUSY_SLOTS]  # For ABDADA, these are the keys of the moves being searched.


cdef inline uint64_t* bucket_of(const TTData* table, uint64_t key) noexcept nogil:
    """Return a key's bucket, by scaling the key's top 32 bits to the number of buckets."""
    return table.words + 2 * BUCKET_SLOTS * (((key >> 32) * table.bucket_count) >> 32)


cdef inline bint tt_probe(const TTData* table, uint64_t key, TTEntry* entry) noexcept nogil:
    """Return whether the table has an entry for a key, and if so copy it to `entry`."""
    cdef const uint64_t* slot = bucket_of(table, key)
    cdef uint64_t word
    for _ in range(BUCKET_SLOTS):
        word = atomic_load(slot)
        if (word ^ atomic_load(slot + 1)) == key and word:
            memcpy(entry, &word, sizeof(word))
            return True
        slot += 2
    return False


cdef inline void tt_store(TTData* table, uint64_t key, TTEntry entry) noexcept nogil:
    """Store an entry. It replaces that of the same key, or else the one that took least work."""
    cdef uint64_t* slot = bucket_of(table, key)
    cdef uint64_t* replaced = slot
    cdef uint64_t word
    cdef TTEntry old
    cdef int least_work = WORK_MASK + 1, old_work
    for _ in range(BUCKET_SLOTS):
        word = atomic_load(slot)
        memcpy(&old, &word, sizeof(word))
        old_work = old.work_and_estimate & WORK_MASK
        if (word ^ atomic_load(slot + 1)) == key:
            replaced = slot
            if old_work > (entry.work_and_estimate & WORK_MASK):
                entry.work_and_estimate = (entry.work_and_estimate & OPTIMISTIC) | old_work
            break
        if old_work < least_work:
            replaced, least_work = slot, old_work
        slot += 2
    memcpy(&word, &entry, sizeof(word))
    atomic_store(replaced, word)
    atomic_store(replaced + 1, word ^ key)


cdef inline bint causes_cutoff(const TTEntry* entry, int32_t alpha, int32_t beta) noexcept nogil:
    """Return whether an entry shows that its node's value lies outside a window.

    An exact value inside the window causes no cutoff, so that the search still finds its principal
    variation.
    """
    if entry.value >= beta:
        return (entry.depth_and_bounds & LOWER_BOUND) != 0
    return entry.value <= alpha and (entry.depth_and_bounds & UPPER_BOUND) != 0


cdef enum:
    BUCKET_BYTES = 16 * BUCKET_SLOTS


@cython.final
cdef class TranspositionTable:
    """A table of about *size* bytes. It can serve any positions that have the same rulebook."""

    cdef TTData data
    cdef void* block  # This is the allocation, within which `data.words` is aligned.

    def __cinit__(self, size_t size):
        self.data.bucket_count = max(<size_t>1, min(size // BUCKET_BYTES, <size_t>1 << 31))
        # One spare bucket leaves room to align the buckets with the processor's cache lines.
        self.block = allocate_zeroed(self.data.bucket_count + 1, BUCKET_BYTES)
        self.data.words = <uint64_t*>((<size_t>self.block // BUCKET_BYTES + 1) * BUCKET_BYTES)

    def __dealloc__(self):
        free(self.block)

    def set_done(self, bint is_done):
        """Set or clear the flag that stops every search that uses this table."""
        atomic_store(&self.data.is_done, is_done)
