"""Weights as bytes, which is how a builder gives them and how a saved lexicon holds them.

There is one entry for each word, in the order of the words. A whole number below 2 ** 53 is
doubled, and written seven bits to a byte, lowest first, with the top bit set in every byte but the
last. Any other weight is the byte 1, and then a little-endian double.
"""


cdef enum:
    DOUBLE_FOLLOWS = 1
    MORE_BYTES = 0x80
    MAX_PACKED_SIZE = 9

cdef double MAX_WHOLE_WEIGHT = 2.0 ** 53  # Above this, a double cannot hold every whole number.


cdef inline bint is_valid_weight(double weight) noexcept nogil:
    return 0 <= weight <= DBL_MAX  # NaN fails both comparisons.


cdef inline bint is_whole(double weight) noexcept nogil:
    return weight < MAX_WHOLE_WEIGHT and weight == <double><int64_t>weight


@cython.final
@cython.internal
cdef class WeightPacker:
    """Packs weights one after another."""

    cdef uint8_t* data
    cdef size_t size, capacity

    def __dealloc__(self):
        free(self.data)

    cdef inline int append(self, double weight) except -1 nogil:
        self.data = <uint8_t*>with_capacity(
            self.data, &self.capacity, self.size + MAX_PACKED_SIZE, 1
        )
        cdef uint8_t* entry = self.data + self.size
        if not is_whole(weight):
            entry[0] = DOUBLE_FOLLOWS
            memcpy(entry + 1, &weight, sizeof(double))
            self.size += MAX_PACKED_SIZE
            return 0
        cdef uint64_t number = <uint64_t><int64_t>weight << 1
        while number >= MORE_BYTES:
            entry[0] = <uint8_t>number | MORE_BYTES
            entry += 1
            number >>= 7
        entry[0] = number
        self.size = entry + 1 - self.data
        return 0

    cdef bytes packed(self):
        return (<char*>self.data)[:self.size] if self.size else b""


cdef int unpack_weights(bytes packed, size_t count, double* weights) except -1:
    """Check that `packed` holds just `count` valid weights. Store them, unless given NULL."""
    cdef const uint8_t* at = packed
    cdef const uint8_t* end = at + len(packed)
    cdef double weight
    cdef size_t index
    with nogil:
        for index in range(count):
            at = read_weight(at, end, &weight)
            if at == NULL:
                break
            if weights != NULL:
                weights[index] = weight
    if at != end:
        raise Damaged("weights")
    return 0


cdef inline const uint8_t* read_weight(
    const uint8_t* at, const uint8_t* end, double* weight
) noexcept nogil:
    """Read one entry. Return where the next begins, or NULL if this one is not valid."""
    cdef uint64_t number = 0
    cdef int size
    if end - at >= MAX_PACKED_SIZE and at[0] == DOUBLE_FOLLOWS:
        memcpy(weight, at + 1, sizeof(double))
        return at + <int>MAX_PACKED_SIZE if is_valid_weight(weight[0]) else NULL
    for size in range(min(end - at, MAX_PACKED_SIZE - 1)):
        number |= <uint64_t>(at[size] & ~MORE_BYTES) << 7 * size
        if at[size] < MORE_BYTES:
            weight[0] = <int64_t>(number >> 1)
            return at + size + 1 if number % 2 == 0 else NULL
    return NULL
