"""The win model's neural network: two hidden layers with ReLU, and a linear output layer.

Each unit adds up its inputs in a fixed order, in single precision. `apply_wide_layer` works on
several units at once, but never reorders a sum, so every platform gets the same result.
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
    cdef float total
    cdef int unit, i
    apply_wide_layer(first, FIRST_UNITS, network.first, inputs, INPUTS)
    apply_relu(first, FIRST_UNITS)
    apply_wide_layer(second, SECOND_UNITS, network.second, first, FIRST_UNITS)
    apply_relu(second, SECOND_UNITS)
    for unit in range(OUTPUTS):
        total = network.last[unit]
        for i in range(SECOND_UNITS):
            total += second[i] * network.last[(1 + i) * OUTPUTS + unit]
        outputs[unit] = total
