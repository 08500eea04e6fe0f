"""`tournament`: every bot against every other, each deal from both seats."""

import math
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations, islice, pairwise

from wordgames._core.support.random_numbers import derived_seed
from wordgames._support import checks
from wordgames._support.batches import run_batches
from wordgames._support.checks import StrPath
from wordgames._support.players import checked_names, checked_seed
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._arena import ratings
from wordgames.scrabble._arena.bots import Bot, ScrabbleBotName, bot
from wordgames.scrabble._arena.pairing import Pairing, batch_size, check_match_options, name_of
from wordgames.scrabble._arena.ratings import PairResults
from wordgames.scrabble._arena.report import Z_95
from wordgames.scrabble._pieces.rules import Rules

BOT_LIMIT = 64

# The order is tested after every round, so "clear" takes more than one test at 95% would.
_CLEAR = 3.3  # standard errors
_FEWEST_DEALS = 20


@dataclass(frozen=True)
class Standings:
    """The results of a `tournament`. Each tuple has an entry for each bot, in the order given.

    Attributes:
        names: What the bots are called.
        seed: The seed that plays these games again.
        games: How many games each pair has played.
        wins: The games that each bot won against each, with a tie as half.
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
        order = sorted(range(len(self.names)), key=lambda index: -self.ratings[index])
        names = [checks.printable(self.names[index]) for index in order]
        rows = [["", "Elo", "95% interval", *(f"v {name}" for name in names)]]
        for name, one in zip(names, order, strict=True):
            low, high = self.rating_intervals[one]
            shares = (self.wins[one][other] / max(self.games, 1) for other in order)
            cells = ["-" if x == one else f"{s:.1%}" for x, s in zip(order, shares, strict=True)]
            rows.append([name, f"{self.ratings[one]:+.0f}", f"{low:+.0f} to {high:+.0f}", *cells])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        )


def tournament(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[ScrabbleBotName | Bot] | Mapping[str, ScrabbleBotName | Bot],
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
    """
    check_match_options(rules, games, workers, executor)
    checks.callback("on_progress", on_progress)
    names, players = _seated(bots)
    words, seed = as_lexicon(lexicon), checked_seed(seed)
    tallies = {pair: PairResults() for pair in combinations(range(len(players)), 2)}
    pairings = [
        Pairing(
            rules, words, (players[a], players[b]), derived_seed(seed, n), plays_deals_twice=True
        )
        for n, (a, b) in enumerate(tallies)
    ]
    rounds = _Rounds(tuple(pairings), math.ceil(games / 2), math.ceil(batch_size(*players) / 2))
    work = (range(number, number + 1) for number in range(len(rounds)))
    standings, pairs = _standings(names, seed, tallies), list(tallies.values())
    for number, shares in enumerate(run_batches(rounds, work, workers, executor)):
        for share in shares:
            pairs[number % len(pairs)].add(share)
        if (number + 1) % len(pairs) == 0:
            standings = _standings(names, seed, tallies)
            if on_progress:
                on_progress(standings)
            if stop_when_clear and standings.is_clear:
                break
    return standings


@dataclass(frozen=True)
class _Rounds:
    """The numbered batches of a tournament. In each round, every pair plays a batch of deals."""

    pairings: tuple[Pairing, ...]
    deals: int
    size: int

    def __len__(self) -> int:
        return math.ceil(self.deals / self.size) * len(self.pairings)

    def __call__(self, batch: range) -> list[float]:
        """Return the first bot's share of each deal."""
        round_number, index = divmod(batch.start, len(self.pairings))
        first, pairing = round_number * self.size, self.pairings[index]
        numbers = range(2 * first, 2 * min(first + self.size, self.deals))
        shares = list(map(pairing.first_bots_result, numbers, pairing(numbers)))
        return [(one + other) / 2 for one, other in zip(shares[::2], shares[1::2], strict=True)]


def _seated(
    bots: Iterable[ScrabbleBotName | Bot] | Mapping[str, ScrabbleBotName | Bot],
) -> tuple[tuple[str, ...], list[Bot]]:
    given = bots.values() if isinstance(bots, Mapping) else checks.several("bots", bots)
    players = [x if callable(x) else bot(x) for x in islice(given, BOT_LIMIT + 1)]
    if isinstance(bots, Mapping):
        return checked_names(bots, BOT_LIMIT), players
    plain = list(map(name_of, players))
    numbered = (
        f"{name} {plain[: index + 1].count(name)}" if plain.count(name) > 1 else name
        for index, name in enumerate(plain)
    )
    return checked_names(numbered, BOT_LIMIT), players


def _standings(
    names: tuple[str, ...], seed: int, tallies: dict[tuple[int, int], PairResults]
) -> Standings:
    count, deals = len(names), tallies[0, 1].deals
    wins = [[0.0] * count for _ in names]
    for (a, b), tally in tallies.items():
        wins[a][b], wins[b][a] = 2 * tally.shares, 2 * (deals - tally.shares)
    fit = ratings.fit_ratings(count, tallies)
    margins = [Z_95 * math.sqrt(fit.covariance[index][index]) for index in range(count)]
    neighbours = pairwise(sorted(range(count), key=fit.ratings.__getitem__))
    is_apart = all(fit.standard_errors_between(*pair) > _CLEAR for pair in neighbours)
    return Standings(
        names=names,
        seed=seed,
        games=2 * deals,
        wins=tuple(map(tuple, wins)),
        ratings=tuple(fit.ratings),
        rating_intervals=tuple((x - m, x + m) for x, m in zip(fit.ratings, margins, strict=True)),
        is_clear=is_apart and deals >= _FEWEST_DEALS,
    )
