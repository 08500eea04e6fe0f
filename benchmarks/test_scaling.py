"""Build time, memory and advice time, from 1,000 words up to ten times the Polish dictionary."""

import random
import statistics
import sys
from pathlib import Path

import pytest

from benchmarks.memory import peak_megabytes
from benchmarks.race import seconds
from wordgames import Lexicon, ghost


def median_seconds(function, rounds=5):
    return statistics.median(seconds(function) for _ in range(rounds))


def measure(benchmark, name, build, *arguments, rounds=3):
    benchmark.group = "scaling"
    peak = peak_megabytes(build, *arguments)
    lexicon = benchmark.pedantic(build, arguments, rounds=rounds)
    warm = ghost.WordTree(lexicon)
    assert warm.recommend() in lexicon.alphabet
    benchmark.extra_info.update(
        list=name,
        words=len(lexicon),
        peak_mb=peak,
        trie_mb=sys.getsizeof(lexicon) / 1e6,
        first_advice=median_seconds(lambda: ghost.WordTree(lexicon).recommend()),
        cached_advice=median_seconds(warm.recommend, 101),
    )


@pytest.mark.parametrize("size", [1_000, 3_000, 10_000, 30_000])
def test_sample(benchmark, dictionary, tmp_path, size):
    if size >= len(dictionary):
        pytest.skip("the dictionary is smaller")
    path = tmp_path / "sample.txt"
    path.write_text("\n".join(sorted(random.Random(1).sample(list(dictionary), size))), "utf-8")
    measure(benchmark, "sample", Lexicon.from_file, path)


def test_dictionary(benchmark, dictionary_path):
    measure(benchmark, dictionary_path.name, Lexicon.from_file, dictionary_path)


@pytest.mark.parametrize(
    "name", ["american-english-huge", "ngerman", "american-english-insane", "polish"]
)
def test_debian(benchmark, system_list, name):
    measure(benchmark, name, Lexicon.from_file, system_list(name))


def lexicon_of_lines(path):
    with Path(path).open(encoding="utf-8") as lines:
        return Lexicon(map(str.rstrip, lines))


@pytest.mark.parametrize("copies", [2, 5, 10])
def test_generated(benchmark, request, system_list, tmp_path, copies):
    """Copies of the Polish list with its letters permuted: as regular, but with little shared."""
    if not request.config.getoption("huge"):
        pytest.skip("it takes minutes and gigabytes; pass --huge")
    polish = Lexicon.from_file(system_list("polish"))
    text, letters, rng = "\n".join(polish) + "\n", polish.alphabet, random.Random(1)
    with (path := tmp_path / "generated.txt").open("w", encoding="utf-8") as file:
        for _ in range(copies):
            permuted = "".join(rng.sample(letters, len(letters)))
            file.write(text.translate(str.maketrans(letters, permuted)))
    measure(benchmark, f"polish x {copies}", lexicon_of_lines, path, rounds=1)
    path.unlink()
