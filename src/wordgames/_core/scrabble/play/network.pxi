"""The win model's neural network: two hidden layers with ReLU, and a linear output layer.

Each unit adds up its inputs in a fixed order, in single precision. The compiler may work on
several units at once, but it cannot reorder a sum, so every platform gets the same result.
"""


cdef enum:
    TURN_INPUTS = 46  # network_inputs.pxi says what the inputs are.
    INPUTS = TURN_INPUTS + 2 * COUNTS
    FIRST_UNITS = 96
    SECOND_UNITS = 32
    OUTPUTS = 2  # `value_after` in win_model.pxi says what they mean.


# Each layer has a row of biases, and then a row of weights for each of its inputs.
cdef struct Network:
    float first[(1 + INPUTS) * FIRST_UNITS]
    float second[(1 + FIRST_UNITS) * SECOND_UNITS]
    float last[(1 + SECOND_UNITS) * OUTPUTS]


cdef inline void apply_layer(
    float* outputs, int units, const float* layer, const float* inputs, int count
) noexcept nogil:
    """Write each unit's bias plus its weighted inputs. The many inputs of 0 are skipped."""
    cdef float sums[FIRST_UNITS]  # The compiler knows that a local array overlaps no other.
    cdef const float* weights = layer
    cdef float value
    cdef int unit, i
    for unit in range(units):
        sums[unit] = layer[unit]
    for i in range(count):
        value, weights = inputs[i], weights + units
        if value:
            for unit in range(units):
                sums[unit] += value * weights[unit]
    for unit in range(units):
        outputs[unit] = sums[unit]


cdef inline void apply_relu(float* values, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        values[i] = max(values[i], <float>0)


cdef inline void apply_network(
    float* outputs, const Network* network, const float* inputs
) noexcept nogil:
    """Write the network's OUTPUTS for some INPUTS."""
    cdef float first[FIRST_UNITS]
    cdef float second[SECOND_UNITS]
    apply_layer(first, FIRST_UNITS, network.first, inputs, INPUTS)
    apply_relu(first, FIRST_UNITS)
    apply_layer(second, SECOND_UNITS, network.second, first, FIRST_UNITS)
    apply_relu(second, SECOND_UNITS)
    apply_layer(outputs, OUTPUTS, network.last, second, SECOND_UNITS)
