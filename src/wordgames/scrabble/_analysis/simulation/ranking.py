"""Put simulated turns that have had different numbers of deals into one ranking.

A turn that was dropped has met only the first deals, which may have been good or bad for every
turn. So it is measured by how far it was behind the best turn on those same deals.
"""

from dataclasses import replace

from wordgames._core.scrabble import UTILITY_PER_POINT, mean_and_error
from wordgames.scrabble._analysis.simulation.elimination import CandidateStats
from wordgames.scrabble._analysis.simulation.simulate import Estimate, estimate_of, is_decided
from wordgames.scrabble._board.position import Position


def comparable_estimates(
    ranked: list[CandidateStats], position: Position, finalists: int
) -> dict[CandidateStats, Estimate]:
    """Return the estimate of each turn, best first. No dropped turn is ahead of the *finalists*."""
    leaders = [stats for stats in ranked if stats.may_lead and not stats.is_dropped][:finalists]
    estimates = {stats: estimate_of(stats, position) for stats in ranked}
    best, highest_chance = leaders[0], min(stats.win_chance for stats in leaders)
    for stats in ranked:
        if stats.is_dropped and stats.spreads:
            chance_gap, _ = mean_and_error(best.win_chances, stats.win_chances)
            spread_gap, _ = mean_and_error(best.spreads, stats.spreads)
            chance, spread = best.win_chance - chance_gap, estimates[best].mean - spread_gap
            estimates[stats] = replace(estimates[stats], win_chance=chance, mean=spread)
        if stats.is_dropped and estimates[stats].win_chance > highest_chance:
            estimates[stats] = replace(estimates[stats], win_chance=highest_chance)
    point_value = UTILITY_PER_POINT if is_decided(best.win_chance) else 0

    def place(stats: CandidateStats) -> tuple[bool, bool, float]:
        estimate = estimates[stats]
        return not stats.spreads, stats.is_spare, -estimate.win_chance - point_value * estimate.mean

    others = sorted((stats for stats in ranked if stats not in leaders), key=place)
    return {stats: estimates[stats] for stats in leaders + others}
