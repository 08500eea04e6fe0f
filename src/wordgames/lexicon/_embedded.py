"""The embedded English list. scripts/make_wordlist.py makes its files."""

import os
from typing import Literal, get_args

Vocabulary = Literal["basic", "common", "large", "full"]
"""The choices of ``vocabulary`` in `Lexicon.default`, from the smallest to the largest."""
VOCABULARIES: tuple[Vocabulary, ...] = get_args(Vocabulary)


def saved_vocabulary(vocabulary: Vocabulary) -> bytes:
    """Return a vocabulary as a saved lexicon, which opens ten times as fast as a list of words."""
    return _data_file(f"{vocabulary}.wgl")


def packed_weights(vocabulary: Vocabulary) -> bytes:
    """Return the weights of a vocabulary, which are kept apart because few programs read them."""
    return _data_file(f"{vocabulary}.weights")


def _data_file(name: str) -> bytes:
    # A package with compiled modules is always a real folder. Importing importlib.resources would
    # take longer than opening the lexicon does.
    with open(os.path.join(os.path.dirname(__file__), "data", name), "rb") as file:
        return file.read()
