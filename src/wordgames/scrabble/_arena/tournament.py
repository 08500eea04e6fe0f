"""`tournament` plays a round robin of bots, each deal from both seats, and rates the bots.

The games are played in rounds. In a round, each pair of bots plays one batch of deals, so after any
round all the pairs have played equally often and the standings can be reported.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import combinations, cycle, pairwise

from wordgames._core.support.random_numbers import derived_seed
from wordgames._support import checks
from wordgames._support.batches import batches, run_batches
from wordgames._support.checks import StrPath
from wordgames._support.players import checked_seed
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._arena.bots import BotOrName
from wordgames.scrabble._arena.pairing import Pairing, batch_size, check_match_options, named_bots
from wordgames.scrabble._arena.ratings import Z_95, Pair, PairResults, fit_ratings
from wordgames.scrabble._pieces.rules import Rules

BOT_LIMIT = 64

# The order is clear once each bot leads the next by this many standard errors, after at least this
# many deals. The order is tested after every round, and repeated tests at the usual 1.96 would too
# often stop on luck. Both numbers are guesses, and give no proved rate of error.
_CLEAR_STANDARD_ERRORS = 3.3
_FEWEST_DEALS = 20


@dataclass(frozen=True)
class Standings:
    """The results of a `tournament`. Each tuple has an entry for each bot, in the order given.

    Attributes:
        names: What the bots are called.
        seed: The seed that plays these games again.
        games: How many games each pair has played.
        wins: ``wins[a][b]`` is how many games bot ``a`` won against bot ``b``, with a tie as half.
        ratings: Their Elo ratings, which have a mean of 0.
        rating_intervals: The 95% interval of each. A deal's two games count as one sample.
        is_clear: Whether each bot is clearly ahead of the next.
    """

    names: tuple[str, ...]
    seed: int
    games: int
    wins: tuple[tuple[float, ...], ...]
    ratings: tuple[float, ...]
    rating_intervals: tuple[tuple[float, float], ...]
    is_clear: bool

    def __str__(self) -> str:
        """Return a table, best bot first, of the ratings and the win rate against each bot."""
        ranked = sorted(range(len(self.names)), key=lambda index: -self.ratings[index])
        names = [checks.printable(name) for name in self.names]
        rows = [["", "Elo", "95% interval", *(f"v {names[other]}" for other in ranked)]]
        for one in ranked:
            low, high = self.rating_intervals[one]
            row = [names[one], f"{self.ratings[one]:+z.0f}", f"{low:+z.0f} to {high:+z.0f}"]
            for other in ranked:
                win_rate = self.wins[one][other] / max(self.games, 1)
                row.append("-" if other == one else f"{win_rate:.1%}")
            rows.append(row)
        # The names are aligned to the left, and the figures to the right.
        name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join(
            "  ".join([name.ljust(name_width), *map(str.rjust, figures, widths)])
            for name, *figures in rows
        )


def tournament(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[BotOrName] | Mapping[str, BotOrName],
    *,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    stop_when_clear: bool = False,
    on_progress: Callable[[Standings], object] | None = None,
) -> Standings:
    """Play every bot against every other, and rate them.

    Args:
        rules: The rules.
        lexicon: The words.
        bots: Two or more bots, or names for `bot`. A mapping gives them names of your own.
        games: How many each pair plays, rounded up so that each deal is played from both seats.
        seed: Makes the games repeat, however the work is shared out.
        workers: How many threads to use; with an *executor*, how many workers it has.
        executor: Any `concurrent.futures.Executor` to play on.
        stop_when_clear: Stop early once each bot is clearly ahead of the next.
        on_progress: Called now and then with the standings so far.

    Returns:
        The wins of every pair, and the bots' ratings.

    Raises:
        ArgumentError: There are not 2 to 64 bots, a name is unknown, empty or too long, a number is
            out of range, or the rules have too few tiles for two players.
        IllegalMoveError: A bot of your own chose an illegal turn. The message names the bot, and
            gives its position as CGP.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list or a rack's moves are past a limit, or the system cannot start
            that many threads.
    """
    games, workers = check_match_options(rules, games, workers, executor)
    checks.callback("on_progress", on_progress)
    named = named_bots(bots, BOT_LIMIT)
    names, players = tuple(named), list(named.values())
    words, seed = as_lexicon(lexicon), checked_seed(seed)

    pairs = list(combinations(range(len(players)), 2))
    pairings = [
        Pairing(
            rules,
            words,
            (players[a], players[b]),
            derived_seed(seed, index),
            plays_deals_twice=True,
            given_names=(names[a], names[b]),
        )
        for index, (a, b) in enumerate(pairs)
    ]
    deals, deals_per_round = math.ceil(games / 2), math.ceil(batch_size(*players) / 2)
    # The workers share out numbered tasks, one at a time. A task is one pair's part of one round.
    tasks = batches(math.ceil(deals / deals_per_round) * len(pairs), 1)
    play_task = partial(_play_task, pairings, deals, deals_per_round)

    results = {pair: PairResults() for pair in pairs}
    standings = _standings(names, seed, results)
    finished = _with_standings_in_errors(
        run_batches(play_task, tasks, workers, executor), lambda: standings
    )
    for pair, deal_results in zip(cycle(pairs), finished):
        for result in deal_results:
            results[pair].add(result)
        if pair == pairs[-1]:  # The last pair completes a round.
            standings = _standings(names, seed, results)
            if on_progress:
                on_progress(standings)
            if stop_when_clear and standings.is_clear:
                break
    return standings


def _with_standings_in_errors(
    results: Iterable[list[float]], standings: Callable[[], Standings]
) -> Iterator[list[float]]:
    """Pass the results on. If a bot raises an error, add the standings so far to its traceback."""
    try:
        yield from results
    except Exception as error:
        if (latest := standings()).games:
            error.add_note(f"The standings after {latest.games:,} games a pair:\n{latest}")
        raise


def _play_task(pairings: list[Pairing], deals: int, per_round: int, task: range) -> list[float]:
    """Play one pair's deals of one round, and return the first bot's result in each deal.

    Each pair plays *deals* deals in all, and *per_round* of them in a round. *task* holds just the
    task's number, because `run_batches` hands out work as ranges.
    """
    round_number, pair_index = divmod(task.start, len(pairings))
    pairing, first_deal = pairings[pair_index], round_number * per_round
    end_deal = min(first_deal + per_round, deals)
    # Deal n is played as games 2n and 2n + 1, and its result is the mean of theirs.
    played = pairing.play(range(2 * first_deal, 2 * end_deal))
    results = [pairing.first_bots_result(number, game) for number, game in played]
    return [(even + odd) / 2 for even, odd in zip(results[::2], results[1::2], strict=True)]


def _standings(names: tuple[str, ...], seed: int, results: dict[Pair, PairResults]) -> Standings:
    """Return the standings after a whole number of rounds."""
    bot_count = len(names)
    deals = results[0, 1].deals  # Every pair has played this many.
    wins = [[0.0] * bot_count for _ in names]
    for (a, b), each in results.items():
        wins[a][b], wins[b][a] = 2 * each.result_sum, 2 * (deals - each.result_sum)
    fit, intervals = fit_ratings(bot_count, results), []
    for index, rating in enumerate(fit.ratings):
        half_width = Z_95 * math.sqrt(fit.covariance[index][index])
        intervals.append((rating - half_width, rating + half_width))
    ranked = sorted(range(bot_count), key=lambda index: fit.ratings[index])
    smallest_gap = min(fit.standard_errors_between(a, b) for a, b in pairwise(ranked))
    return Standings(
        names=names,
        seed=seed,
        games=2 * deals,
        wins=tuple(map(tuple, wins)),
        ratings=tuple(fit.ratings),
        rating_intervals=tuple(intervals),
        is_clear=smallest_gap > _CLEAR_STANDARD_ERRORS and deals >= _FEWEST_DEALS,
    )
