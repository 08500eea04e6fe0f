/* The vector loop of the win model's network. */

/* Write each unit's bias plus its weighted inputs, which it adds up in order. The layer has a row
   of biases, and then a row of weights for each input. `units` is a multiple of 32, and `count` is
   at most MAX_INPUTS. */
FUNCTION void PATH(apply_wide_layer)(
    float* outputs, int units, const float* layer, const float* inputs, int count
) {
    enum { MAX_INPUTS = 256, VECTORS = LANES == 1 ? 8 : 32 / LANES };
    /* Many inputs are 0, and those are skipped. */
    const float* rows[MAX_INPUTS];
    float values[MAX_INPUTS];
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        rows[used] = layer + (size_t)(i + 1) * units;
        values[used] = inputs[i];
        used += inputs[i] != 0;
    }
    for (size_t unit = 0; unit < (size_t)units; unit += VECTORS * LANES) {
        Floats sums[VECTORS];
        memcpy(sums, layer + unit, sizeof(sums));
        for (size_t i = 0; i < used; i++) {
            WG_UNROLLED
            for (int v = 0; v < VECTORS; v++)
                sums[v] += values[i] * LOAD(Floats, rows[i] + unit + v * LANES);
        }
        memcpy(outputs + unit, sums, sizeof(sums));
    }
}
