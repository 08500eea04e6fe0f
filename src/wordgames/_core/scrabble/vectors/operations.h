/* The operations on vectors for which C has no operator. */

FUNCTION Bits PATH(load_Bits)(const void* address) {
    Bits vector;
    memcpy(&vector, address, sizeof(vector));
    return vector;
}

FUNCTION Floats PATH(load_Floats)(const float* address) {
    Floats vector;
    memcpy(&vector, address, sizeof(vector));
    return vector;
}

/* Read a byte into each lane. */
FUNCTION Bits PATH(widen_uint8_t)(const uint8_t* address) {
#if LANES == 8
    return (Bits)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i*)address));
#elif LANES == 4 && defined(__x86_64__)
    int32_t four;
    memcpy(&four, address, sizeof(four));
    __m128i zero = _mm_setzero_si128();
    return (Bits)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(four), zero), zero);
#else
    Bits vector;
    for (int lane = 0; lane < LANES; lane++) LANE(vector, lane) = address[lane];
    return vector;
#endif
}

/* Return a number with a bit for each lane of a mask that is set. */
FUNCTION uint32_t PATH(set_lanes)(Ints mask) {
#if LANES == 8
    return _mm256_movemask_ps((__m256)mask);
#elif LANES == 4 && defined(__x86_64__)
    return _mm_movemask_ps((__m128)mask);
#elif LANES == 4 && defined(__aarch64__)
    return vaddvq_s32((int32x4_t)(mask & (Ints){1, 2, 4, 8}));
#else
    uint32_t lanes = 0;
    for (int lane = 0; lane < LANES; lane++) lanes |= LANE(mask, lane) & 1 << lane;
    return lanes;
#endif
}

/* Write some lanes next to each other, and return how many. This may write a whole vector. */
FUNCTION size_t PATH(store_lanes)(uint32_t* address, Bits vector, uint32_t lanes) {
#if LANES == 8
    __m256i order = (__m256i)PATH(widen_uint8_t)(wg_lanes_in[lanes]);
    _mm256_storeu_si256((__m256i*)address, _mm256_permutevar8x32_epi32((__m256i)vector, order));
    return __builtin_popcount(lanes);
#else
    size_t count = 0;
    WG_UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        address[count] = LANE(vector, lane);
        count += lanes >> lane & 1;
    }
    return count;
#endif
}

FUNCTION Floats PATH(square_roots)(Floats vector) {
#if LANES == 8
    return (Floats)_mm256_sqrt_ps((__m256)vector);
#elif LANES == 4 && defined(__x86_64__)
    return (Floats)_mm_sqrt_ps((__m128)vector);
#elif LANES == 4 && defined(__aarch64__)
    return (Floats)vsqrtq_f32((float32x4_t)vector);
#else
    for (int lane = 0; lane < LANES; lane++) LANE(vector, lane) = sqrtf(LANE(vector, lane));
    return vector;
#endif
}

/* Return the item of a table that each lane indexes. */
FUNCTION Floats PATH(look_up)(const float* table, Bits indexes) {
    Floats vector;
    WG_UNROLLED
    for (int lane = 0; lane < LANES; lane++) LANE(vector, lane) = table[LANE(indexes, lane)];
    return vector;
}
