# The transposition table, which the threads of a search share with no lock. A slot is two words:
# a `Memory`, and its position's key xor that. A slot that two threads tore then matches no key.
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from wordgames._core.support.bits cimport atomic_load, atomic_store


cdef enum:
    PROVEN_DEPTH = 63  # the depth of a result that no horizon touched
    LOWER_BOUND = 64
    UPPER_BOUND = 128
    BUCKET_SLOTS = 4  # in a bucket, which is one line of the cache
    BUSY_SLOTS = 1024


cdef struct TTEntry:
    int32_t value
    uint16_t turn  # the best one: see `turn_number` in play_cache.pxd
    uint8_t depth_and_bounds
    uint8_t work  # the logarithm of the nodes that it took, and so what it is worth keeping


cdef struct TTData:
    uint64_t* words
    size_t buckets
    uint64_t is_done  # one thread has the answer
    uint64_t busy[BUSY_SLOTS]  # the keys of positions that some thread is searching


cdef inline uint64_t* bucket_of(const TTData* table, uint64_t key) noexcept nogil:
    return table.words + 2 * BUCKET_SLOTS * ((key >> 32) * table.buckets >> 32)


cdef inline bint tt_probe(const TTData* table, uint64_t key, TTEntry* entry) noexcept nogil:
    cdef const uint64_t* slot = bucket_of(table, key)
    cdef uint64_t word
    for _ in range(BUCKET_SLOTS):
        word = atomic_load(slot)
        if word ^ atomic_load(slot + 1) == key and word:
            memcpy(entry, &word, sizeof(word))
            return True
        slot += 2
    return False


cdef inline void tt_store(TTData* table, uint64_t key, TTEntry entry) noexcept nogil:
    """Replace what is known of this position, or else what took least work."""
    cdef uint64_t* slot = bucket_of(table, key)
    cdef uint64_t* chosen = slot
    cdef uint64_t word
    cdef TTEntry old
    cdef int least = 256
    for _ in range(BUCKET_SLOTS):
        word = atomic_load(slot)
        memcpy(&old, &word, sizeof(word))
        if word ^ atomic_load(slot + 1) == key:
            chosen = slot
            entry.work = max(entry.work, old.work)
            break
        if old.work < least:
            chosen, least = slot, old.work
        slot += 2
    memcpy(&word, &entry, sizeof(word))
    atomic_store(chosen, word)
    atomic_store(chosen + 1, word ^ key)


cdef class TranspositionTable:
    cdef TTData table
    cdef void* block
