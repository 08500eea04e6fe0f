"""The embedded English list. scripts/make_wordlist.py makes its files from SCOWL."""

import gzip
from importlib.resources import files
from typing import Literal

from wordgames._core.words.builder import Builder

Vocabulary = Literal["basic", "common", "large", "full"]

# Each SCOWL size has a file of the words that it adds to the size before.
VOCABULARIES: dict[Vocabulary, int] = {"basic": 35, "common": 50, "large": 70, "full": 80}


def embedded_words(vocabulary: Vocabulary) -> Builder:
    """Return a builder that holds the words of a vocabulary."""
    builder = Builder()
    for size in VOCABULARIES.values():
        if size <= VOCABULARIES[vocabulary]:
            packed = (files("wordgames.lexicon") / "data" / f"scowl-{size}.txt.gz").read_bytes()
            builder.add_lines(gzip.decompress(packed).decode("ascii"), builder.add)
    return builder
