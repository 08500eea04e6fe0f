/* The vector loops of the search for plays. */

/* Return a bit for each subrack from `first` up to `end`, at most 64, that meets some requirements,
   and that passes a Bloom filter once a span's key is added to its own. */
FUNCTION uint64_t PATH(filter_subracks)(
    const wg_SubrackFields* subracks, size_t first, size_t end, wg_Requirements required,
    wg_WordFilter filter, uint64_t key
) {
    const uint64_t* keys = subracks->keys + first;
    uint64_t failed = 0, passed = 0;
    for (size_t i = first; i < end; i += LANES) {
        Bits letters = LOAD(Bits, subracks->letters + i);
        Bits equities = LOAD(Bits, subracks->points + i) * required.factor;
        equities += LOAD(Bits, subracks->coarse_leaves + i);
        Ints fails = MASK((Ints)equities < required.floor);
        fails |= MASK((letters & required.one) == 0) | MASK((letters & required.other) == 0);
        failed |= (uint64_t)PATH(set_lanes)(fails) << (i - first);
    }
    /* No branch depends on the Bloom filter, so the processor need not wait for it to load. */
    for (uint64_t left = ~failed & UINT64_MAX >> (64 - (end - first)); left; left &= left - 1) {
        passed |= wg_may_be_word(filter, key + keys[wg_lowest(left)]) << wg_lowest(left);
    }
    return passed;
}

/* Append the spans of one line that a rack could fill.

   The bounds assume that each letter premium and each cross-word gets the rack's best tile that
   fits there. */
FUNCTION void PATH(bound_spans)(
    wg_BoundedSpans* spans, const wg_Slots* slots, const wg_RackBounds* rack, uint32_t line
) {
    /* With a new tile on it, a slot adds at most this to the main word, apart from the tile's face
       value and the word factors. Its cross-word scores at most this. */
    uint32_t main_bounds[WG_SLOTS], cross_bounds[WG_SLOTS];
    int lowest = wg_lowest(slots->starts), highest = wg_highest(slots->starts);
    size_t count = spans->count;
    for (int slot = lowest; slot < highest + rack->size; slot += LANES) {
        Bits allowed = LOAD(Bits, slots->allowed + slot);
        Bits best = ALL(Bits, rack->top_points[WG_TOP_VALUES - 1]);
        for (int rank = WG_TOP_VALUES - 2; rank >= 0; rank--) {
            Ints lacks = MASK((allowed & rack->top_letters[rank]) == 0);
            best = SELECT(lacks, best, ALL(Bits, rack->top_points[rank]));
        }
        Bits tile = best * WIDEN(slots->letter_factors + slot);
        Bits main = LOAD(Bits, slots->run_points + slot) + tile - best;
        Bits cross = LOAD(Bits, slots->cross_points + slot);
        cross += tile * WIDEN(slots->cross_factors + slot);
        STORE(main_bounds + slot, main);
        STORE(cross_bounds + slot, cross);
    }
    for (int first = lowest; first <= highest; first += LANES) {
        Bits ends = LOAD(Bits, slots->ends + first);
        Bits main = LOAD(Bits, slots->run_points + first - 1), cross = ALL(Bits, 0);
        Bits old_tiles = WIDEN(slots->run_lengths + first - 1), word_factors = ALL(Bits, 1);
        Bits codes = (line << WG_LINE_SHIFT)
            + ((first + LOAD(Bits, WG_LANE_NUMBERS)) << WG_SLOT_SHIFT);
        for (int size = 1; size <= rack->size; size++) {
            int slot = first + size - 1;
            /* A square that no tile of the rack fits ends every span that reaches it. */
            ends &= ~(Bits)MASK((LOAD(Bits, slots->allowed + slot) & rack->playable) == 0);
            if (!PATH(set_lanes)(MASK(ends != 0))) break;
            /* A lane past the last start may read bounds that were never written. Its ends are 0,
               so it is never kept. */
            main += LOAD(Bits, main_bounds + slot);
            cross += LOAD(Bits, cross_bounds + slot);
            word_factors *= WIDEN(slots->word_factors + slot);
            old_tiles += WIDEN(slots->run_lengths + slot);
            Ints is_alone = MASK(old_tiles == 0);
            const wg_SubrackBound *alone = &rack->alone[size], *through = &rack->through[size];
            Bits points = SELECT(is_alone, ALL(Bits, alone->points), ALL(Bits, through->points));
            Bits extra = SELECT(is_alone, ALL(Bits, alone->extra), ALL(Bits, through->extra));
            Bits bases = word_factors * main + cross + (size == rack->size ? rack->bonus : 0);
            Bits ending = ends & LOAD(Bits, slots->end_bits + slot);
            Bits bounds = bases + word_factors * points + extra;
            uint32_t kept = PATH(set_lanes)(MASK(ending != 0) & MASK((Ints)extra > WG_HOPELESS));
            ends ^= ending;
            PATH(store_lanes)(spans->bounds + count, bounds, kept);
            PATH(store_lanes)(spans->bases + count, bases, kept);
            PATH(store_lanes)(spans->word_factors + count, word_factors, kept);
            Bits own_codes = codes + size + ((old_tiles + size) << WG_LENGTH_SHIFT);
            count += PATH(store_lanes)(spans->codes + count, own_codes, kept);
        }
    }
    spans->count = count;
}

/* Go through some spans from `order[*next]` up to `order[end]`, and list those that may have a play
   with at least the `best` equity, in coarse units. Stop once `enough` entries are listed, and
   return how many are. The last span may add several, so `out` needs room for more than that.
   `*next` becomes the first span that was not examined. `lines` is indexed by line, and `filters`
   by length. */
FUNCTION size_t PATH(filter_spans)(
    wg_PromisingSpan* out, size_t enough, const uint16_t* order, size_t* next, size_t end,
    const wg_BoundedSpans* spans, const wg_Slots* const* lines, const wg_SubrackFields* subracks,
    const wg_RackBounds* rack, const wg_WordFilter* filters, int32_t best
) {
    size_t count = 0, at = *next;
    for (; at < end && count < enough; at++) {
        size_t i = order[at], code = spans->codes[i], size = code & 255;
        size_t slot = code >> WG_SLOT_SHIFT & 255, length = code >> WG_LENGTH_SHIFT & 255;
        const wg_Slots* slots = lines[code >> WG_LINE_SHIFT];
        const wg_SubrackBound* blanks = &rack->with_blank[size];
        uint64_t key = slots->keys_before[slot + size] - slots->keys_before[slot - 1];
        int32_t base = spans->bases[i], word_factor = spans->word_factors[i];
        wg_Requirements required = wg_requirements_of(
            slots, slot, size, word_factor, best - (base << WG_COARSE_BITS)
        );
        size_t first = subracks->limits[size][1], last = subracks->limits[size][0];
        int32_t bound_with_blank = base + word_factor * blanks->points + blanks->extra;
        int tries_blanks = bound_with_blank >= best >> WG_COARSE_BITS;
        do {
            size_t stop = last - first > WG_TESTED_AT_ONCE ? first + WG_TESTED_AT_ONCE : last;
            uint64_t passed = stop == first ? 0 : PATH(filter_subracks)(
                subracks, first, stop, required, filters[length], key
            );
            wg_PromisingSpan entry = {passed, (uint16_t)first, (uint16_t)i, tries_blanks};
            out[count] = entry;
            count += (passed != 0) | tries_blanks;
            first = stop, tries_blanks = 0;
        } while (first < last);
    }
    *next = at;
    return count;
}
