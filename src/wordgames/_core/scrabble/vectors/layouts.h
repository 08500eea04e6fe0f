/* The data that the vector loops share with the Cython code. vectors.pxi repeats the fields. */

/* The forecast's products stop at this size, well before a float would underflow. */
#define WG_NEGLIGIBLE_PRODUCT 1e-12f

enum {
    WG_MAX_RACK = 12,
    WG_MAX_SIDE = 21,
    WG_COARSE_BITS = 4,  /* A point is 2 ** this many coarse units of equity. */
    WG_MAX_LANES = 8,
    /* The last slot is WG_MAX_SIDE. The loops go up to WG_MAX_RACK - 1 slots past it, and read a
       whole vector there. */
    WG_SLOTS = WG_MAX_SIDE + WG_MAX_RACK - 1 + WG_MAX_LANES,
    WG_IMPOSSIBLE = -1000000000,  /* This is a bound, in points, if no subrack qualifies. */
    WG_HOPELESS = WG_IMPOSSIBLE / 2,  /* A bound is below this only if it was made from that one. */
    WG_BLANK_GROUPS = 4,  /* A subrack has no blank, one blank, two blanks, or more. */
    WG_TOP_VALUES = 3,  /* The bounds tell this many of the rack's tile values apart. */
    WG_TESTED_AT_ONCE = 64,  /* `filter_subracks` takes this many subracks. */
    /* A span's code has a byte for its new tiles, and then bytes at these shifts. */
    WG_SLOT_SHIFT = 8, WG_LENGTH_SHIFT = 16, WG_LINE_SHIFT = 24,
    WG_SCORE_STEPS = 10,
    WG_FIRST = 0, WG_MIDDLE = 1, WG_LAST = 2, WG_PLACES = 3,
};

/* The empty squares of a line, each with the run of tiles that directly follows it, if any. A word
   that covers the square must also cover that run. Each has a *slot*, which indexes the arrays.
   Slot 0 stands for the edge of the board, and holds the run that starts on square 0, if any.

   A span is fixed by the slot of its first new tile, and by its number of new tiles. It also has
   the run of the slot before. Each lane of a vector works on the spans of one first slot. */
typedef struct {
    uint32_t starts;  /* This has a bit for each slot whose `ends` are not 0. */
    uint32_t crossed;  /* This has a bit for each slot whose square is crossed. */
    uint32_t ends[WG_SLOTS];  /* A span from this slot can have any of these squares as its end. */
    uint32_t end_bits[WG_SLOTS];  /* This has the one bit of the square after the slot's run. */
    uint32_t allowed[WG_SLOTS];  /* This is the square's cross-check, folded into 32 bits. */
    uint32_t run_points[WG_SLOTS];  /* The run's tiles have this many points. */
    uint32_t cross_points[WG_SLOTS];  /* The cross-word's tiles score this, with the word factor. */
    uint8_t run_lengths[WG_SLOTS];
    uint8_t letter_factors[WG_SLOTS], word_factors[WG_SLOTS];  /* These are the premiums. */
    uint8_t cross_factors[WG_SLOTS];  /* This is the word factor if the square is crossed, or 0. */
    uint64_t keys_before[WG_MAX_SIDE + 2];  /* This is the key of all the earlier slots' runs. */
} wg_Slots;

enum { WG_MAX_INDEXES = (1 << WG_MAX_RACK) + (WG_MAX_RACK + 2) * WG_MAX_LANES };

/* The fields of a rack's subracks. Each array has an item for each subrack, which is indexed as
   movegen/subracks.pxi says. */
typedef struct {
    /* The subracks of a size that have n blanks are at the indexes from `limits[size][n + 1]` up to
       `limits[size][n]`. For n = 3, that range also has those with more blanks. */
    int limits[WG_MAX_RACK + 1][WG_BLANK_GROUPS + 1];
    uint64_t keys[WG_MAX_INDEXES];  /* This is the key of its letters. Blanks add nothing to it. */
    uint32_t letters[WG_MAX_INDEXES];  /* This is the set of its letters, folded into 32 bits. */
    int32_t points[WG_MAX_INDEXES];  /* This is the sum of the points of its tiles. */
    int32_t coarse_leaves[WG_MAX_INDEXES];  /* Its leave is worth at most this many coarse units. */
} wg_SubrackFields;

/* A subrack is worth looking up for a span only if it meets these requirements. */
typedef struct {
    /* Its points times `factor`, plus its coarse leave, must reach `floor`, which is in coarse
       units. `factor` is the word factor times the coarse units in a point. */
    uint32_t factor;
    int32_t floor;
    /* It must have a letter from each of these folded sets. They are the cross-checks of the span's
       first two crossed squares, or all letters if the span has fewer. */
    uint32_t one, other;
} wg_Requirements;

static inline wg_Requirements wg_requirements_of(
    const wg_Slots* slots, size_t first, size_t size, uint32_t word_factor, int32_t floor
) {
    /* If too few slots are crossed, bit 32 is found. It stands for slot 0, which allows all. */
    const uint64_t none = (uint64_t)1 << 32;
    uint64_t crossed = slots->crossed & (((uint64_t)1 << size) - 1) << first;
    wg_Requirements required = {
        word_factor << WG_COARSE_BITS, floor, slots->allowed[wg_lowest(crossed | none) % 32],
        slots->allowed[wg_lowest((crossed & (crossed - 1)) | none) % 32]
    };
    return required;
}

/* A Bloom filter of the keys of the words of one length. */
typedef struct {
    const uint64_t* slots;
    uint64_t size;
} wg_WordFilter;

/* Return 1 if some word may have a key, and 0 if none has. A word sets two bits in one slot. The
   high half of its key says which slot, and the two lowest groups of 6 bits say which bits. */
static inline uint64_t wg_may_be_word(wg_WordFilter filter, uint64_t key) {
    uint64_t bits = filter.slots[(key >> 32) * filter.size >> 32];
    return (bits >> (key & 63)) & (bits >> (key >> 6 & 63)) & 1;
}

/* With a word factor of f, no subrack of some kind adds more than f * points + extra to the equity
   of a play. Both are in whole points. */
typedef struct {
    int32_t points;  /* This is the highest face value of any of them. */
    int32_t extra;  /* This is their highest equity, minus `points`. */
} wg_SubrackBound;

/* Upper bounds on what a rack's tiles can add to a play. Sets of letters are folded. */
typedef struct {
    int size;  /* The rack has this many tiles. */
    int32_t bonus;  /* A play of them all earns this many more points. */
    uint32_t playable;  /* It can put down these letters. */
    int32_t top_points[WG_TOP_VALUES];  /* These are its highest tile values, highest first. */
    uint32_t top_letters[WG_TOP_VALUES];  /* These letters of the rack have each of those values. */
    /* These are indexed by the size of the subracks. The first covers those that may be a word by
       themselves, the second all of them, and the third those that have a blank. */
    wg_SubrackBound alone[WG_MAX_RACK + 1], through[WG_MAX_RACK + 1], with_blank[WG_MAX_RACK + 1];
} wg_RackBounds;

enum { WG_MAX_SPANS = 2 * WG_MAX_SIDE * WG_MAX_SIDE * WG_MAX_RACK + WG_MAX_LANES };

/* The spans of a board, each with an upper bound on the equity of its plays. A play scores at most
   base + word_factor * (the face value of its new tiles). */
typedef struct {
    size_t count;
    uint32_t bounds[WG_MAX_SPANS], bases[WG_MAX_SPANS], word_factors[WG_MAX_SPANS];
    /* From its lowest byte up, a code has the span's new tiles, first slot, length and line. Row r
       is line r, and column c is line WG_MAX_SIDE + c. */
    uint32_t codes[WG_MAX_SPANS];
} wg_BoundedSpans;

/* A span in which some subracks are worth looking up. One with many may have several entries. */
typedef struct {
    /* Bit i is set if the subrack at index `first + i`, which has no blank, is worth looking up. */
    uint64_t passed;
    uint16_t first;
    uint16_t span;  /* This is the span's index. */
    int tries_blanks;  /* This is set if a subrack with a blank may be worth looking up. */
} wg_PromisingSpan;

enum { WG_FIT_SUMS = 12 };

/* What one letter adds to the sums of a `SquareFit`. The arrays are indexed like those sums, and
   are 0 where the letter adds nothing. */
typedef struct {
    float shares[2 * WG_MAX_LANES];  /* Its tiles add these, for its class. */
    float weights[2 * WG_MAX_LANES];  /* They are multiplied by 1, or by the letter's points. */
    float blank_shares[WG_MAX_LANES];  /* The blanks that stand for it add these, for class 0. */
    float tiles;  /* The pool has this many of its tiles. */
} wg_LetterFit;

/* What the forecast expects of each slot. The first index is a place in a word. */
typedef struct {
    float fits[WG_PLACES][WG_SLOTS];  /* This adds up the fit of the letters that are allowed. */
    float run_shares[WG_PLACES][WG_SLOTS];  /* This share of the words has the run's letters. */
    float mean_points[WG_SLOTS];  /* A tile on the square has this many points on average. */
} wg_SlotForecasts;

/* What the forecast expects of the plays in each span of a line. The first index is the number of
   new tiles less 1, and the second is the first slot. The *premium* is the square on which a tile's
   points count most often. */
typedef struct {
    uint32_t sizes[WG_SLOTS];  /* Bit i is set if a span from this slot has i + 1 new tiles. */
    float plays[WG_MAX_RACK][WG_SLOTS];  /* There are this many plays. */
    float points[WG_MAX_RACK][WG_SLOTS];  /* They score this, without any bonus. */
    uint32_t word_factors[WG_MAX_RACK][WG_SLOTS];
    uint32_t old_tiles[WG_MAX_RACK][WG_SLOTS];  /* The span has this many tiles already. */
    uint32_t multipliers[WG_MAX_RACK][WG_SLOTS];  /* The premium counts this many times. */
    uint32_t premiums[WG_MAX_RACK][WG_SLOTS];  /* This is 4 * its slot + its place in a word. */
} wg_SpanForecasts;
