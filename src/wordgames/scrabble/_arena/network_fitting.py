"""Fit the win model's network to samples, by gradient descent with Adam. It needs numpy.

The samples come in groups, one for each turn of self-play, whose candidates were rolled out on the
same deals. The luck of those deals moves a whole group up or down. So an error counts in full only
as far as it differs from its group's mean error, and the mean error itself counts for less.
"""

import math
from collections import deque
from itertools import islice

from wordgames._core.scrabble import LAYERS, OUTPUT_UNITS, SAMPLES_PER_TURN, Figure
from wordgames._support.extras import imported
from wordgames.scrabble._board.arrays import Array, array_over

Network = tuple[tuple[float, ...], ...]

_INPUTS = LAYERS[0][0]
_POINTS_UNIT, _LOGIT_UNIT = OUTPUT_UNITS
# In training, the network has a third output, which predicts the score of the opponent's reply.
# That is less noisy than the other targets, and so teaches the hidden layers to read the board.
_POINTS_OUTPUT, _LOGIT_OUTPUT, _REPLY_OUTPUT = range(3)

# The constants below are guesses. The samples of this many rounds are kept.
_ROUNDS_KEPT = 10
# After each round, training draws this many times as many turns as the round added.
_PASSES = 5
_TURNS_PER_STEP = 64
_LEARNING_RATE, _WEIGHT_DECAY = 0.002, 0.05
# A network that is already trained takes smaller steps, so that it does not forget what it knows.
_FINE_TUNING_RATE = 0.0002
_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.999
# These weigh parts of the loss: a group's mean error, the reply, and the size of the logit output.
_MEAN_ERROR_WEIGHT, _REPLY_WEIGHT, _LOGIT_PENALTY = 0.3, 0.5, 0.002
# An error in a win chance has this weight, divided by the chance's slope plus a small minimum.
_CHANCE_WEIGHT, _MIN_CHANCE_SLOPE = 20, 0.01
# Each input is divided by its standard deviation, or by this if that is larger.
_MIN_DEVIATION = 0.05
_DECIMALS = 4


class NetworkFitter:
    """A network in training, with the latest samples and the state of the optimiser.

    It begins as the network *start*, or else with random weights.
    """

    def __init__(self, seed: int, *, start: Network | None = None) -> None:
        self._start = start
        numpy = self._numpy = imported("numpy", "numpy")
        self._rng = numpy.random.default_rng(seed)
        self._inputs: deque[Array] = deque(maxlen=_ROUNDS_KEPT)
        self._figures: deque[Array] = deque(maxlen=_ROUNDS_KEPT)
        self._mean, self._deviation = numpy.zeros(_INPUTS), numpy.ones(_INPUTS)
        # This holds each layer's weights and then its biases. The last layer starts at 0, so that
        # the untrained network corrects nothing.
        self._parameters: list[Array] = []
        for inputs, units in LAYERS[:-1]:
            weights = self._rng.normal(0, math.sqrt(1 / inputs), (inputs, units))
            self._parameters += [weights.astype("float32"), numpy.zeros(units, "float32")]
        inputs, outputs = LAYERS[-1][0], _REPLY_OUTPUT + 1
        self._parameters += [numpy.zeros(x, "float32") for x in [(inputs, outputs), outputs]]
        self._moments = [numpy.zeros_like(each) for each in self._parameters]
        self._squares = [numpy.zeros_like(each) for each in self._parameters]
        self._steps = 0

    def _adopt(self, network: Network) -> None:
        """Take the parameters from a trained network. This undoes the method `network`."""
        rows = iter(network)
        weights, biases = self._parameters[::2], self._parameters[1::2]
        for (_, units), layer_weights, layer_biases in zip(LAYERS, weights, biases, strict=True):
            layer = self._numpy.array(list(islice(rows, units))).T
            layer_biases[:units], layer_weights[:, :units] = layer[0], layer[1:]
        biases[0] += self._mean @ weights[0]
        weights[0] *= self._deviation[:, None]

    def learn(self, memory: bytearray, progress: float) -> None:
        """Add a round's samples, and train. *progress* runs from 0 to 1 over all the rounds."""
        numpy = self._numpy
        samples = array_over(memory, "float32", SAMPLES_PER_TURN, _INPUTS + Figure.FIGURES)
        if not len(samples):
            return
        if not self._inputs:
            self._mean = samples[..., :_INPUTS].mean((0, 1), "float64").astype("float32")
            deviation = samples[..., :_INPUTS].std((0, 1), "float64").astype("float32")
            self._deviation = deviation.clip(min=_MIN_DEVIATION)
            if self._start is not None:
                self._adopt(self._start)
        inputs = (samples[..., :_INPUTS] - self._mean) / self._deviation
        self._inputs.append(inputs.astype("float16"))
        self._figures.append(samples[..., _INPUTS:].copy())
        rate = _LEARNING_RATE if self._start is None else _FINE_TUNING_RATE
        rate *= (1 + math.cos(math.pi * progress)) / 2
        turns_per_round = math.ceil(_TURNS_PER_STEP / len(self._inputs))
        for _ in range(math.ceil(_PASSES * len(samples) / _TURNS_PER_STEP)):
            drawn = [self._rng.integers(len(kept), size=turns_per_round) for kept in self._inputs]
            inputs, figures = (
                numpy.concatenate([kept[turns] for kept, turns in zip(rounds, drawn, strict=True)])
                for rounds in (self._inputs, self._figures)
            )
            self._descend(self._gradients(inputs.astype("float32"), figures), rate)

    def network(self) -> Network:
        """Return a row for each unit. The rows take the inputs as the core gives them."""
        weights, biases = self._parameters[::2], self._parameters[1::2]
        weights[0] = (weights[0] / self._deviation[:, None]).round(_DECIMALS)
        biases[0] = biases[0] - self._mean @ weights[0]
        rows = []
        for (_, units), layer_weights, layer_biases in zip(LAYERS, weights, biases, strict=True):
            layer = self._numpy.vstack([layer_biases, layer_weights]).astype("float64")
            rows += (layer.round(_DECIMALS) + 0).T[:units].tolist()  # Adding 0 turns -0.0 into 0.0.
        return tuple(map(tuple, rows))

    def _gradients(self, inputs: Array, figures: Array) -> list[Array]:
        """Return the gradient of the loss for each parameter, by backpropagation."""
        weights, biases = self._parameters[::2], self._parameters[1::2]
        values = [inputs.reshape(-1, _INPUTS)]  # These are the inputs of each layer.
        for layer_weights, layer_biases in zip(weights[:-1], biases[:-1], strict=True):
            values.append(self._numpy.maximum(values[-1] @ layer_weights + layer_biases, 0))
        outputs = (values[-1] @ weights[-1] + biases[-1]).reshape(*figures.shape[:2], -1)
        errors = self._output_gradients(outputs, figures).reshape(len(values[0]), -1)
        errors /= len(errors)
        gradients: list[Array] = []
        for layer in reversed(range(len(weights))):
            gradients = [values[layer].T @ errors, errors.sum(0), *gradients]
            if layer:
                errors = (errors @ weights[layer].T) * (values[layer] > 0)
        return gradients

    def _output_gradients(self, outputs: Array, figures: Array) -> Array:
        """Return the gradient of the loss for each output of each sample."""
        points, logit_change = outputs[..., _POINTS_OUTPUT], outputs[..., _LOGIT_OUTPUT]
        slope = figures[..., Figure.SLOPE] * _POINTS_UNIT
        logit = figures[..., Figure.LOGIT] + slope * points + _LOGIT_UNIT * logit_change
        chance = (1 + self._numpy.tanh(logit / 2)) / 2
        # The error of the chance is weighted so that, in an even game, it counts about as much as
        # the error in points that would cause it.
        variance = chance * (1 - chance)
        mean_slope = (slope * variance).mean(1, keepdims=True)
        weight = _CHANCE_WEIGHT / (mean_slope + _MIN_CHANCE_SLOPE)
        of_logit = weight * variance * _discounted(chance - figures[..., Figure.CHANCE])
        gain_error = points - figures[..., Figure.GAIN] / _POINTS_UNIT
        reply_error = outputs[..., _REPLY_OUTPUT] - figures[..., Figure.REPLY] / _POINTS_UNIT
        gradients: Array = self._numpy.empty_like(outputs)
        gradients[..., _POINTS_OUTPUT] = slope * of_logit + _discounted(gain_error, 0)
        gradients[..., _LOGIT_OUTPUT] = _LOGIT_UNIT * of_logit + _LOGIT_PENALTY * logit_change
        gradients[..., _REPLY_OUTPUT] = _REPLY_WEIGHT * _discounted(reply_error)
        return gradients

    def _descend(self, gradients: list[Array], rate: float) -> None:
        """Take one step of Adam, with decoupled weight decay."""
        self._steps += 1
        # This is Adam's bias correction, which is needed because the running means start at 0.
        correction = math.sqrt(1 - _SQUARES_MOMENTUM**self._steps) / (1 - _MOMENTUM**self._steps)
        states = zip(self._parameters, gradients, self._moments, self._squares, strict=True)
        for parameter, gradient, moment, square in states:
            moment += (1 - _MOMENTUM) * (gradient - moment)
            square += (1 - _SQUARES_MOMENTUM) * (gradient * gradient - square)
            parameter *= 1 - rate * _WEIGHT_DECAY
            parameter -= rate * correction * moment / (self._numpy.sqrt(square) + 1e-8)


def _discounted(errors: Array, mean_weight: float = _MEAN_ERROR_WEIGHT) -> Array:
    """Return errors in which the mean of each turn's group counts only *mean_weight*."""
    discounted: Array = errors - (1 - mean_weight) * errors.mean(1, keepdims=True)
    return discounted
