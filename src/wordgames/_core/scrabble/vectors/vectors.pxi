"""Declare the vector loops and their data, and choose their code path. See README.md here."""


cdef extern from "paths.h" nogil:
    enum:
        LINE_SLOTS "WG_SLOTS"
        MAX_LANES "WG_MAX_LANES"
        MAX_INDEXES "WG_MAX_INDEXES"
        COARSE_BITS "WG_COARSE_BITS"
        MAX_SPANS "WG_MAX_SPANS"
        IMPOSSIBLE "WG_IMPOSSIBLE"
        BLANK_GROUPS "WG_BLANK_GROUPS"
        TOP_VALUES "WG_TOP_VALUES"
        TESTED_AT_ONCE "WG_TESTED_AT_ONCE"
        SLOT_SHIFT "WG_SLOT_SHIFT"
        LINE_SHIFT "WG_LINE_SHIFT"
        VECTOR_RACK "WG_MAX_RACK"
        VECTOR_SIDE "WG_MAX_SIDE"
        SCORE_STEPS "WG_SCORE_STEPS"
        FIRST "WG_FIRST"
        MIDDLE "WG_MIDDLE"
        LAST "WG_LAST"
        PLACES "WG_PLACES"
    const float NEGLIGIBLE_PRODUCT "WG_NEGLIGIBLE_PRODUCT"

    # layouts.h describes these.
    ctypedef struct Slots "wg_Slots":
        uint32_t starts, crossed
        uint32_t ends[LINE_SLOTS]
        uint32_t end_bits[LINE_SLOTS]
        uint32_t allowed[LINE_SLOTS]
        uint32_t run_points[LINE_SLOTS]
        uint32_t cross_points[LINE_SLOTS]
        uint8_t run_lengths[LINE_SLOTS]
        uint8_t letter_factors[LINE_SLOTS]
        uint8_t word_factors[LINE_SLOTS]
        uint8_t cross_factors[LINE_SLOTS]
        uint64_t keys_before[MAX_SIDE + 2]
    ctypedef struct SubrackFields "wg_SubrackFields":
        int limits[MAX_RACK + 1][BLANK_GROUPS + 1]
        uint64_t keys[MAX_INDEXES]
        uint32_t letters[MAX_INDEXES]
        int32_t points[MAX_INDEXES]
        int32_t coarse_leaves[MAX_INDEXES]
    ctypedef struct Requirements "wg_Requirements":
        uint32_t factor
        int32_t floor
        uint32_t one, other
    Requirements requirements_of "wg_requirements_of"(
        const Slots* slots, size_t first, size_t size, uint32_t word_factor, int32_t floor
    )
    ctypedef struct WordFilter "wg_WordFilter":
        const uint64_t* slots
        uint64_t size
    uint64_t may_be_word "wg_may_be_word"(WordFilter filter, uint64_t key)
    ctypedef struct SubrackBound "wg_SubrackBound":
        int32_t points, extra
    ctypedef struct RackBounds "wg_RackBounds":
        int size
        int32_t bonus
        uint32_t playable
        int32_t top_points[TOP_VALUES]
        uint32_t top_letters[TOP_VALUES]
        SubrackBound alone[MAX_RACK + 1]
        SubrackBound through[MAX_RACK + 1]
        SubrackBound with_blank[MAX_RACK + 1]
    ctypedef struct BoundedSpans "wg_BoundedSpans":
        size_t count
        uint32_t bounds[MAX_SPANS]
        uint32_t bases[MAX_SPANS]
        uint32_t word_factors[MAX_SPANS]
        uint32_t codes[MAX_SPANS]
    ctypedef struct PromisingSpan "wg_PromisingSpan":
        uint64_t passed
        uint16_t first, span
        bint tries_blanks
    ctypedef struct LetterFit "wg_LetterFit":
        float shares[2 * MAX_LANES]
        float weights[2 * MAX_LANES]
        float blank_shares[MAX_LANES]
        float tiles
    ctypedef struct SlotForecasts "wg_SlotForecasts":
        float fits[PLACES][LINE_SLOTS]
        float run_shares[PLACES][LINE_SLOTS]
        float mean_points[LINE_SLOTS]
    ctypedef struct SpanForecasts "wg_SpanForecasts":
        uint32_t sizes[LINE_SLOTS]
        float plays[MAX_RACK][LINE_SLOTS]
        float points[MAX_RACK][LINE_SLOTS]
        uint32_t word_factors[MAX_RACK][LINE_SLOTS]
        uint32_t old_tiles[MAX_RACK][LINE_SLOTS]
        uint32_t multipliers[MAX_RACK][LINE_SLOTS]
        uint32_t premiums[MAX_RACK][LINE_SLOTS]

    # search_loops.h describes these.
    uint64_t filter_subracks "ON_CHOSEN_PATH(filter_subracks)"(
        const SubrackFields* subracks, size_t first, size_t end, Requirements required,
        WordFilter filter, uint64_t key
    )
    void bound_spans "ON_CHOSEN_PATH(bound_spans)"(
        BoundedSpans* spans, const Slots* slots, const RackBounds* rack, uint32_t line
    )
    size_t filter_spans "ON_CHOSEN_PATH(filter_spans)"(
        PromisingSpan* out, size_t enough, const uint16_t* order, size_t* next, size_t end,
        const BoundedSpans* spans, const Slots** lines, const SubrackFields* subracks,
        const RackBounds* rack, const WordFilter* filters, int32_t best
    )

    # forecast_loops.h describes these.
    void forecast_spans "ON_CHOSEN_PATH(forecast_spans)"(
        SpanForecasts* out, const Slots* slots, const SlotForecasts* forecasts,
        const float* word_counts, const float* chances_to_hold, int rack_size
    )
    void add_plays "ON_CHOSEN_PATH(add_plays)"(
        float* plays, float* counts, float* points, uint32_t* offsets, size_t size,
        float typical_points
    )
    void add_floats "ON_CHOSEN_PATH(add_floats)"(float* totals, const float* values, size_t count)
    void write_roots "ON_CHOSEN_PATH(write_roots)"(float* roots, const float* values, size_t count)
    float add_up_fits "ON_CHOSEN_PATH(add_up_fits)"(
        float* sums, const LetterFit* letters, uint64_t allowed, const float* before,
        const float* after, float blank_tiles, float tiles
    )

    # network_loops.h describes this.
    void apply_wide_layer "ON_CHOSEN_PATH(apply_wide_layer)"(
        float* outputs, int units, const float* layer, const float* inputs, int count
    )

    const char* choose_path "wg_choose_path"(bint wants_portable)


# layouts.h cannot read limits.pxd, so it repeats these two limits.
assert <int>VECTOR_RACK == <int>MAX_RACK and <int>VECTOR_SIDE == <int>MAX_SIDE

CODE_PATH = choose_path(environ.get("WORDGAMES_PORTABLE", "") not in ("", "0")).decode()
