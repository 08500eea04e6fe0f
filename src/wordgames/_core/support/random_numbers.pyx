"""The core's random numbers, for the Python side of a game."""


def derived_seed(uint64_t seed, uint64_t number):
    return derive_seed(seed, number)


def shuffled(bytes items not None, uint64_t seed):
    copy = bytearray(items)
    shuffle(<uint8_t*><char*>copy, len(copy), seed)
    return bytes(copy)
