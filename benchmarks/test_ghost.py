"""Ghost, beside a plain Python solver and beside itself without the cache."""

import pytest

from benchmarks import plain_ghost
from wordgames import ghost
from wordgames.bench._memory import peak_megabytes


def safe_openings(path, min_length):
    options = ghost.WordTree(path, min_length=min_length).analyze().options
    return sorted(option.letter for option in options if option.safe)


@pytest.mark.benchmark(group="word list to solved Ghost")
@pytest.mark.parametrize("solver", [safe_openings, plain_ghost.ghost_openings])
def test_solve(benchmark, dictionary_path, solver):
    other = plain_ghost.ghost_openings if solver is safe_openings else safe_openings
    assert benchmark(solver, dictionary_path, 4) == other(dictionary_path, 4)


@pytest.mark.benchmark(group='recommend("")')
@pytest.mark.parametrize("cache", [True, False], ids=["cached", "uncached"])
def test_recommend(benchmark, dictionary, cache):
    tree = ghost.WordTree(dictionary, cache=cache)
    tree.recommend("")  # This call fills the cache.
    expected = ghost.WordTree(dictionary, cache=not cache).recommend("")
    assert benchmark(tree.recommend, "") == expected


def solved_openings(path, min_length, variant):
    return list(ghost.solve(path, variant=variant, min_length=min_length).winning_openings)


@pytest.mark.parametrize("solver", [solved_openings, plain_ghost.variant_openings])
@pytest.mark.parametrize("variant", ["superghost", "superduperghost"])
def test_variants(benchmark, dictionary_path, solver, variant):
    benchmark.group = f"word list to solved {variant}"
    arguments = dictionary_path, 3, variant
    benchmark.extra_info["peak_mb"] = peak_megabytes(solver, *arguments)
    other = plain_ghost.variant_openings if solver is solved_openings else solved_openings
    assert benchmark.pedantic(solver, arguments, rounds=3) == other(*arguments)


@pytest.mark.parametrize("players", [2, 9])
def test_first_superghost_advice(benchmark, dictionary_path, players):
    def advise():
        tree = ghost.WordTree(dictionary_path, variant="superghost")
        return tree.recommend(players=players), tree.cache_bytes

    benchmark.group = "word list to solved superghost"
    turn, cache_bytes = benchmark.pedantic(advise, rounds=3)
    benchmark.extra_info["cache_mb"] = cache_bytes / 1e6
    assert turn.isalpha()
