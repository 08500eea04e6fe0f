"""Learn leave values from self-play.

A leave is worth how much better than usual the next turn is for racks that hold it. That turn's
equity includes its own leave, so the values are learnt in generations, each played with the last.
"""

import math
from array import array
from collections.abc import Callable
from itertools import combinations, combinations_with_replacement

from wordgames._core.arena.learning import LeaveLearner
from wordgames._core.support.limits import MAX_LEAVE_POINTS
from wordgames._core.support.random_numbers import derived_seed
from wordgames._support import checks
from wordgames._support.batches import WORKER_LIMIT, batches, run_batches
from wordgames._support.checks import StrPath
from wordgames._support.players import checked_seed
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._arena.bots import BuiltInScrabbleBot
from wordgames.scrabble._arena.pairing import GAME_LIMIT, Pairing
from wordgames.scrabble._game.dealing import check_enough_tiles
from wordgames.scrabble._leaves.leaves import Leaves, leaves_of
from wordgames.scrabble._leaves.packed import PackedLeaves
from wordgames.scrabble._pieces.rules import Rules

_GENERATIONS = (0.03, 0.04, 0.06, 0.12, 0.75)  # each one's share of the games
_MOST_GROUPS = 40_000
_MOST_GROUPS_IN_A_LEAVE = 250  # each adds its noise to the leave's value
_BATCH = 100
# A group's estimate is shrunk towards 0 as if this many more racks had shown nothing, by its size.
_DOUBT = (0, 1, 100, 1000, 4000)


def train_leaves(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    *,
    games: int = 20_000,
    seed: int | None = None,
    workers: int = 1,
    on_progress: Callable[[int], object] | None = None,
) -> Leaves:
    """Learn leave values for any rules and words, starting from none.

    Args:
        rules: The rules.
        lexicon: The words.
        games: How many to play in all. Each tries eight racks on every turn.
        seed: Makes the result repeat, for any number of workers.
        workers: How many threads to use.
        on_progress: Called now and then with the number of games so far.
    """
    check_enough_tiles(checks.instance("rules", rules, Rules), 2)
    checks.integer("games", games, 1, GAME_LIMIT)
    checks.integer("workers", workers, 1, WORKER_LIMIT)
    checks.callback("on_progress", on_progress)
    words, seed, groups = as_lexicon(lexicon), checked_seed(seed), _groups(rules)
    leaves, played = Leaves({}, rules=rules), 0
    for generation, share in enumerate(_GENERATIONS):
        lesson = _Generation(rules, words, leaves, groups, derived_seed(seed, generation))
        sums = weights = [0.0] * (len(groups) + 1)
        for count, *more in run_batches(lesson, batches(math.ceil(games * share), _BATCH), workers):
            sums, weights = (
                list(map(float.__add__, *pair)) for pair in zip((sums, weights), more, strict=True)
            )
            played += count
            if on_progress:
                on_progress(min(played, games))
        leaves = leaves_of(_fit(groups, sums[1:], weights[1:]), rules)
    return leaves


class _Generation:
    """One generation's games."""

    def __init__(
        self, rules: Rules, words: Lexicon, leaves: Leaves, groups: list[bytes], seed: int
    ) -> None:
        self.rules, self.words, self.seed = rules, words, seed
        self.player = BuiltInScrabbleBot("equity", leaves)
        self.groups = PackedLeaves.of(dict.fromkeys(groups, 0.0)).table()

    def __call__(self, numbers: range) -> tuple[int, "array[float]", "array[float]"]:
        sums, weights = (array("d", bytes(8 * (self.groups.count + 1))) for _ in range(2))
        player = self.player.core_player(self.rules)
        pairing = Pairing(self.rules, self.words, (self.player, self.player), self.seed)
        pairing(numbers, LeaveLearner(player, self.groups, sums=sums, weights=weights))
        return len(numbers), sums, weights


def _groups(rules: Rules) -> list[bytes]:
    """Return the groups of tiles that get a value of their own, smallest first."""
    tile_set = rules.tiles
    counts = {tile_set._codes[tile]: n for tile, n in tile_set._counts.items() if n}
    groups: list[bytes] = []
    for size in range(1, min(len(_DOUBT), rules.rack_size)):
        if (
            math.comb(len(counts) + size - 1, size) > _MOST_GROUPS
            or math.comb(rules.rack_size - 1, size) > _MOST_GROUPS_IN_A_LEAVE
        ):
            break
        possible = map(bytes, combinations_with_replacement(sorted(counts), size))
        groups += [group for group in possible if all(group.count(x) <= counts[x] for x in group)]
    return groups


def _fit(groups: list[bytes], sums: list[float], weights: list[float]) -> PackedLeaves:
    """Give each group the part of its racks' gain that its smaller groups do not explain."""
    values: dict[bytes, float] = {}
    for group, total, weight in zip(groups, sums, weights, strict=True):
        parts = (bytes(part) for size in range(1, len(group)) for part in combinations(group, size))
        surprise = total - weight * sum(values.get(part, 0.0) for part in parts)
        value = round(surprise / (weight + _DOUBT[len(group)]), 2)
        if abs(value) >= 0.03:
            values[group] = max(-MAX_LEAVE_POINTS, min(value, MAX_LEAVE_POINTS))
    return PackedLeaves.of(values, is_additive=True)
