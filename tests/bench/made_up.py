"""Made-up results of the two studies, with no noise unless a test gives some."""

from wordgames.bench._caching_report import caching_report
from wordgames.bench._scaling_report import scaling_report

SIZES = 1000, 10_000, 30_000, 100_000
TRIE = {"against": "Trie", "min_length": 3}


def caching(against=None, **changed):
    """A keyword such as uncached_openings={5: [...]} replaces the passes of those benchmarks."""
    uncached = {
        "depth": {0: 1e-3, 1: 1e-4, 2: 1e-6},
        "players": {1: 1e-3, 2: 1e-3, 9: 2e-3},
        "words": {size: size * 1e-8 for size in SIZES},
        "openings": {calls: calls * 1e-3 for calls in (1, 2, 3, 5)},
    }
    results = []
    for key, times in uncached.items():
        for point, seconds in times.items():
            cached = 1e-3 if key == "openings" else 1e-6
            for name, time in ("cached", cached), ("uncached", seconds):
                passes = changed.get(f"{name}_{key}", {}).get(point, [time] * 3)
                result = {key: point, "cache": name == "cached", "passes": {"seconds": passes}}
                if key != "openings":
                    result |= {"misses": 0, "bytes": 400_000 * (point if key == "players" else 2)}
                if key == "depth" and name == "uncached":
                    result["endings"] = seconds * 2e6
                results.append(result)
            if against and (key, point) != ("players", 1):
                passes = changed.get(f"their_{key}", {}).get(point, [seconds * 40] * 3)
                results.append({key: point, "passes": {"seconds": passes}} | against)
    return caching_report(results, SIZES[-1], None)


def scaling(
    sizes=SIZES, memory=16e9, peak_bytes_a_word=50, letters_per_word=9, against=None, **changed
):
    """A keyword such as seconds={1000: [...]} replaces the passes of those times."""
    results = []
    for size in sizes:
        times = {"seconds": size * 1e-6, "first_advice": size**0.5 * 1e-5, "cached_advice": 2e-6}
        times["lookup"] = 5e-8
        results.append(
            {
                "words": size,
                "passes": {k: changed.get(k, {}).get(size, [x] * 3) for k, x in times.items()},
                "peak_mb": peak_bytes_a_word and size * peak_bytes_a_word / 1e6,
                "trie_mb": size * 6e-6,
                "letters": size * letters_per_word,
                "file_bytes": size * (letters_per_word + 1),
            }
        )
        if against:
            passes = {key: [12 * time] * 3 for key, time in times.items()}
            results.append(results[-1] | {"passes": passes} | against)
    return scaling_report(results, memory)
