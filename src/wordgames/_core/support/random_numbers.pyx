"""The core's random numbers, for the Python side of a game."""


def derived_seed(uint64_t seed, uint64_t number):
    """Return the seed with this number, out of a series of independent seeds made from *seed*."""
    return derive_seed(seed, number)


def shuffled(bytes items not None, uint64_t seed):
    """Return the items in the order that the core's shuffle gives for this seed."""
    copy = bytearray(items)
    shuffle(<uint8_t*><char*>copy, len(copy), seed)
    return bytes(copy)
