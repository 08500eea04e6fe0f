"""Whatever a parser is given, only a WordGamesError comes out."""

import random

import pytest
from hypothesis import settings

from tests.parsers import PARSERS, parse

SPLICES = [
    b"",
    b"\0",
    b"\xff",
    b"\n",
    b" ",
    b"-",
    b"9" * 12,
    b"[",
    b'"',
    b"?",
    b"null",
    "é²".encode(),
]


def mutated(sample, rng):
    data = bytearray(sample)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        if rng.random() < 0.5:
            data[at : at + 1] = [rng.choice([rng.randrange(256), rng.choice(sample)])]
        else:
            data[at : at + rng.randrange(4)] = rng.choice(SPLICES)
    return bytes(data)


@pytest.mark.parametrize("name", PARSERS)
def test_mutated_samples(name, tmp_path):
    samples, rng = PARSERS[name].samples, random.Random(1)
    tries = range(3 * settings().max_examples)
    assert all(parse(name, sample, tmp_path) for sample in samples)
    assert not all([parse(name, mutated(rng.choice(samples), rng), tmp_path) for _ in tries])  # noqa: C419
