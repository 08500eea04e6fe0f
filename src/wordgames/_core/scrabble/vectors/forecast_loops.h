/* The vector loops of the forecast, which movegen/forecast.pxi explains. */

/* Fill in the spans of a line for a rack of some size. `word_counts` has 32 items, indexed by
   length, and `chances_to_hold` is indexed by the number of tiles. */
FUNCTION void PATH(forecast_spans)(
    wg_SpanForecasts* out, const wg_Slots* slots, const wg_SlotForecasts* forecasts,
    const float* word_counts, const float* chances_to_hold, int rack_size
) {
    /* These numbers are guesses. The models were trained with them, so they must not change. A run
       on the board is a word, so it is in more words than its letters alone suggest. A span through
       just one run is taken to have at least so many words. */
    const Floats words_with_short_run = ALL(Floats, 1.0f), words_with_long_run = ALL(Floats, 0.15f);
    const int longest_short_run = 4;
    const Floats negligible = ALL(Floats, WG_NEGLIGIBLE_PRODUCT), zero = ALL(Floats, 0.0f);
    int highest = wg_highest(slots->starts);
    for (int first = wg_lowest(slots->starts); first <= highest; first += LANES) {
        Bits ends = LOAD(Bits, slots->ends + first), sizes = ALL(Bits, 0);
        Ints old_tiles = (Ints)WIDEN(slots->run_lengths + first - 1), longest_run = old_tiles;
        Ints is_first = MASK(old_tiles == 0);  /* The next tile is the word's first letter. */
        Floats main = CONVERT(Floats, (Ints)LOAD(Bits, slots->run_points + first - 1));
        Floats share = LOAD(Floats, forecasts->run_shares[WG_FIRST] + first - 1);
        Floats cross = zero, fit = ALL(Floats, 1.0f);
        /* The premium's multiplier is its letter factor times the sum of the word factor and its
           cross factor. */
        Bits word_factors = ALL(Bits, 1), premiums = ALL(Bits, 0);
        Bits premium_letter = ALL(Bits, 0), premium_cross = ALL(Bits, 0);
        for (int i = 0; i < rack_size && PATH(set_lanes)(MASK(ends != 0)); i++) {
            int slot = first + i;
            Bits letter = WIDEN(slots->letter_factors + slot);
            Bits cross_factors = WIDEN(slots->cross_factors + slot);
            Ints run = (Ints)WIDEN(slots->run_lengths + slot), is_last = MASK(run == 0);
            old_tiles += run;
            longest_run = MAX(longest_run, run);
            word_factors *= WIDEN(slots->word_factors + slot);

            Floats tile = LOAD(Floats, forecasts->mean_points + slot);
            tile *= CONVERT(Floats, (Ints)letter);
            main += tile + CONVERT(Floats, (Ints)LOAD(Bits, slots->run_points + slot));
            cross += CONVERT(Floats, (Ints)LOAD(Bits, slots->cross_points + slot))
                + CONVERT(Floats, (Ints)cross_factors) * tile;
            Floats points = CONVERT(Floats, (Ints)word_factors) * main + cross;

            Ints own = (Ints)(letter * (word_factors + cross_factors));
            Ints earlier = (Ints)(premium_letter * word_factors + premium_cross);
            Ints is_premium = MASK(own > earlier), multipliers = SELECT(is_premium, own, earlier);
            Bits here = 4 * (slot + LOAD(Bits, WG_LANE_NUMBERS));
            Bits place = SELECT(is_first, ALL(Bits, WG_FIRST), ALL(Bits, WG_MIDDLE));
            premiums = SELECT(is_premium, here + place, premiums);
            premium_letter = SELECT(is_premium, letter, premium_letter);
            premium_cross = SELECT(is_premium, letter * cross_factors, premium_cross);
            Bits premiums_at_end = SELECT(is_premium & is_last, here + WG_LAST, premiums);

            Floats own_fit = LOAD(Floats, forecasts->fits[WG_MIDDLE] + slot);
            own_fit = SELECT(is_first, LOAD(Floats, forecasts->fits[WG_FIRST] + slot), own_fit);
            Floats last_fit = LOAD(Floats, forecasts->fits[WG_LAST] + slot);
            last_fit = SELECT(is_last, last_fit, own_fit);

            Ints is_long_run = MASK(old_tiles > longest_short_run);
            Floats least = SELECT(is_long_run, words_with_long_run, words_with_short_run);
            least = SELECT(MASK(old_tiles > 1) & MASK(longest_run == old_tiles), least, zero);
            Floats words = PATH(look_up)(word_counts, (Bits)(old_tiles + i + 1) & 31);
            words = words * share * LOAD(Floats, forecasts->run_shares[WG_LAST] + slot);
            Floats plays = MAX(words, least) * fit * last_fit * chances_to_hold[i + 1];

            Bits ending = ends & LOAD(Bits, slots->end_bits + slot);
            sizes |= (Bits)MASK(ending != 0) & 1u << i;
            STORE(out->plays[i] + first, plays);
            STORE(out->points[i] + first, points);
            STORE(out->word_factors[i] + first, word_factors);
            STORE(out->old_tiles[i] + first, old_tiles);
            STORE(out->multipliers[i] + first, multipliers);
            STORE(out->premiums[i] + first, premiums_at_end);

            fit *= own_fit;
            ends = (ends ^ ending) & ~(Bits)MASK(fit < negligible);
            fit = SELECT(MASK(ends == 0), negligible, fit);
            share *= LOAD(Floats, forecasts->run_shares[WG_MIDDLE] + slot);
            share = MAX(share, negligible);
            is_first = ALL(Ints, 0);
        }
        STORE(out->sizes + first, sizes);
    }
}

/* Share each of some counts of plays between the two steps of score that are nearest to its points.

   `offsets` say where in `plays` each count's steps begin. The steps widen as scores rise: with the
   standard tiles, they go from 7 points to 109. This overwrites `counts`, `points` and `offsets`,
   which need room for WG_MAX_LANES items past `size`. */
FUNCTION void PATH(add_plays)(
    float* plays, float* counts, float* points, uint32_t* offsets, size_t size, float typical_points
) {
    const Floats zero = ALL(Floats, 0.0f), top = ALL(Floats, WG_SCORE_STEPS - 1.0f);
    const float steps_per_root = 1.6f, root_of_first_step = 2.0f;
    for (size_t i = size; i < size + LANES; i++) counts[i] = points[i] = offsets[i] = 0;
    for (size_t i = 0; i < size; i += LANES) {
        Floats scores = LOAD(Floats, points + i) / typical_points;
        Floats steps = PATH(square_roots)(MAX(scores, zero));
        steps = steps_per_root * (steps - root_of_first_step);
        steps = MIN(steps, top);
        steps = MAX(steps, zero);
        Ints lower = CONVERT(Ints, steps);
        lower = MIN(lower, ALL(Ints, WG_SCORE_STEPS - 2));
        Floats upper_counts = LOAD(Floats, counts + i) * (steps - CONVERT(Floats, lower));
        Floats lower_counts = LOAD(Floats, counts + i) - upper_counts;
        lower += (Ints)LOAD(Bits, offsets + i);
        STORE(counts + i, lower_counts);
        STORE(points + i, upper_counts);
        STORE(offsets + i, lower);
    }
    for (size_t i = 0; i < size; i++) {
        plays[offsets[i]] += counts[i];
        plays[offsets[i] + 1] += points[i];
    }
}

/* Add some numbers to as many totals. `count` is a multiple of WG_MAX_LANES. */
FUNCTION void PATH(add_floats)(float* totals, const float* values, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        Floats sums = LOAD(Floats, totals + i) + LOAD(Floats, values + i);
        STORE(totals + i, sums);
    }
}

/* Write the square roots of some numbers. This may read and write a few more than `count`. */
FUNCTION void PATH(write_roots)(float* roots, const float* values, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        Floats own = PATH(square_roots)(LOAD(Floats, values + i));
        STORE(roots + i, own);
    }
}

/* Add up the fit of the `allowed` letters into `sums`, which is as `SquareFit.by_class`. A letter
   counts `before[letter] * after[letter]` times. Return `tiles` plus the allowed letters' tiles. */
FUNCTION float PATH(add_up_fits)(
    float* sums, const wg_LetterFit* letters, uint64_t allowed, const float* before,
    const float* after, float blank_tiles, float tiles
) {
    enum { VECTORS = (WG_FIT_SUMS + LANES - 1) / LANES, BLANK_VECTORS = (4 + LANES - 1) / LANES };
    Floats totals[VECTORS] = {0};
    for (; allowed; allowed &= allowed - 1) {
        const wg_LetterFit* letter = &letters[wg_lowest(allowed)];
        float ratio = before[wg_lowest(allowed)] * after[wg_lowest(allowed)];
        WG_UNROLLED
        for (int v = 0; v < VECTORS; v++) {
            totals[v] += ratio * letter->tiles * LOAD(Floats, letter->shares + v * LANES)
                * LOAD(Floats, letter->weights + v * LANES);
            if (v < BLANK_VECTORS)
                totals[v] += ratio * blank_tiles * LOAD(Floats, letter->blank_shares + v * LANES);
        }
        tiles += letter->tiles;
    }
    memcpy(sums, totals, WG_FIT_SUMS * sizeof(float));
    return tiles;
}
