"""With --huge, the scaling study goes on to several copies of the list, each in other letters."""

import random
from pathlib import Path

import pytest

from wordgames import Lexicon
from wordgames.bench._memory import peak_megabytes
from wordgames.bench._scaling import record_costs
from wordgames.bench._timing import study_timing


def lexicon_of_lines(path):
    with Path(path).open(encoding="utf-8") as lines:
        return Lexicon(map(str.rstrip, lines))


@study_timing
@pytest.mark.parametrize("copies", [2, 5, 10])
def test_copies(benchmark, request, dictionary, tmp_path, copies):
    """A copy with its letters permuted is as regular as the list, but shares little with it."""
    if not request.config.getoption("huge"):
        pytest.skip("it can take minutes and gigabytes; pass --huge")
    text, letters, rng = "\n".join(dictionary) + "\n", dictionary.alphabet, random.Random(1)
    with (path := tmp_path / "copies.txt").open("w", encoding="utf-8") as file:
        for _ in range(copies):
            permuted = "".join(rng.sample(letters, len(letters)))
            file.write(text.translate(str.maketrans(letters, permuted)))
    built = benchmark.pedantic(lexicon_of_lines, [path], rounds=1)
    last_copy = text.translate(str.maketrans(letters, permuted)).split()
    assert all(word in built for word in last_copy)
    assert len(built) <= copies * len(dictionary)
    record_costs(benchmark, built, peak_megabytes(lexicon_of_lines, path))
    path.unlink()
