"""Time a peer turn and turn about with us, so that a machine's drift hits both alike."""

import statistics
import time


def seconds(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def race(benchmark, ours, peer, *, rounds=15):
    """Benchmark *ours*, and note how many times longer the peer took in the median round."""
    peer_times = []

    def run_peer():
        peer_times.append(seconds(peer))

    result = benchmark.pedantic(ours, setup=run_peer, rounds=rounds)
    pairs = zip(peer_times, benchmark.stats.stats.data, strict=True)
    benchmark.extra_info["peer_over_ours"] = round(statistics.median(a / b for a, b in pairs), 2)
    return result
