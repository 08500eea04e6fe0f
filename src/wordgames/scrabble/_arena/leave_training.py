"""Learn leave values from self-play.

On each board of self-play, the core tries several random racks. A rack's *gain* is the equity of
its best turn minus the mean of the other racks' on that board. A *group* is a few tiles, such as S
or QU. Its value is the mean gain of the racks that hold it, minus the values of the smaller groups
within it. A leave is then worth the sum of the values of all the groups that it contains.

Equity itself depends on leave values, so they are learnt in generations. Each generation plays with
the values of the one before it, and the first plays with none.
"""

import math
import operator
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement

from wordgames._core.scrabble import LeaveLearner, LeaveTable
from wordgames._core.support.limits import MAX_LEAVE_POINTS
from wordgames._core.support.random_numbers import derived_seed
from wordgames._support import checks
from wordgames._support.batches import batches, run_batches
from wordgames._support.checks import StrPath
from wordgames._support.players import checked_seed
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._arena.bots import BuiltInScrabbleBot
from wordgames.scrabble._arena.pairing import GAME_LIMIT, Pairing, check_match_options
from wordgames.scrabble._formats.leave_files import PackedLeaves
from wordgames.scrabble._leave_values import Leaves, leaves_of
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

# All the constants below are guesses.

# Each generation plays this share of the games. Only the last one's values are returned.
_GENERATION_SHARES = (0.03, 0.04, 0.06, 0.12, 0.75)
_GAMES_PER_BATCH = 100
# For each size of group, the mean gain is shrunk towards 0 as if this many more racks had shown no
# gain. Larger groups are rarer, so their means are noisier. No group is larger than these sizes.
_PRIOR_SAMPLES = {1: 1, 2: 100, 3: 1000, 4: 4000}
# A size of group is not used if there would be more groups of that size than this in all, or more
# than this within one leave. Every group in a leave adds its noise to the leave's value.
_MOST_GROUPS_OF_A_SIZE = 40_000
_MOST_GROUPS_IN_A_LEAVE = 250
# A group that is worth fewer points than this, either way, is dropped.
_SMALLEST_VALUE = 0.03


def train_leaves(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    *,
    games: int = 20_000,
    seed: int | None = None,
    workers: int = 1,
    on_progress: Callable[[int], object] | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Leaves:
    """Learn leave values for any rules and words, starting from none.

    Args:
        rules: The rules.
        lexicon: The words.
        games: How many to play in all. Each tries eight racks on every turn.
        seed: Makes the result repeat, for any number of workers.
        workers: How many threads to use.
        on_progress: Called now and then with the number of games so far.
        should_stop: Asked after each batch of games. If it returns true, the result is what has
            been learnt so far.

    Returns:
        Leave values for these rules, which `bot` and the analysis calls take as ``leaves``.

    Raises:
        ArgumentError: A number is out of range, or the rules have too few tiles for two players.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list or a rack's moves are past a limit, or the system cannot start
            that many threads.
    """
    games = checks.integer("games", games, 1, GAME_LIMIT)
    games, workers = check_match_options(rules, games, workers)
    checks.callback("on_progress", on_progress)
    checks.callback("should_stop", should_stop)
    words, seed, groups = as_lexicon(lexicon), checked_seed(seed), _tile_groups(rules)
    # The core uses this table only to look up a group's index, so its values do not matter.
    group_table = PackedLeaves.of(dict.fromkeys(groups, 0.0)).table()
    leaves, played, earlier_samples = Leaves({}, rules=rules), 0, 0.0
    for generation, share in enumerate(_GENERATION_SHARES):
        player = BuiltInScrabbleBot("equity", leaves)
        pairing = Pairing(rules, words, (player, player), derived_seed(seed, generation))
        sample = partial(_sample_gains, pairing, player, group_table)
        work = batches(math.ceil(games * share), _GAMES_PER_BATCH)
        gains, samples = [0.0] * len(groups), [0.0] * len(groups)
        for game_count, more_gains, more_samples in run_batches(sample, work, workers):
            gains = list(map(operator.add, gains, more_gains))
            samples = list(map(operator.add, samples, more_samples))
            played += game_count
            if on_progress:
                on_progress(min(played, games))  # Rounding each share up can add a few games.
            if should_stop and should_stop():
                # The last whole generation is better than a smaller part of this one.
                if sum(samples) < earlier_samples:
                    return leaves
                return leaves_of(_group_values(groups, gains, samples), rules)
        earlier_samples = sum(samples)
        leaves = leaves_of(_group_values(groups, gains, samples), rules)
    return leaves


def _sample_gains(
    pairing: Pairing, player: BuiltInScrabbleBot, group_table: LeaveTable, numbers: range
) -> tuple[int, Sequence[float], Sequence[float]]:
    """Play a batch of games, and try random racks on their boards.

    Return the number of games, each group's total gain, and each group's number of samples. A rack
    is one sample for every way in which the group can be picked from it.
    """
    # The core numbers the groups from 1, and uses entry 0 for any tiles that are not a group.
    gains, samples = (array("d", [0.0]) * (group_table.count + 1) for _ in range(2))
    core_player = player.core_player(pairing.empty_board())
    pairing.play(numbers, LeaveLearner(core_player, group_table, sums=gains, weights=samples))
    return len(numbers), gains[1:], samples[1:]


def _tile_groups(rules: Rules) -> list[bytes]:
    """Return the groups that get a value of their own, as sorted tile codes, smallest first."""
    codec, longest_leave = codec_of(rules.tiles), rules.rack_size - 1
    supply = {codec.codes[tile]: count for tile, count in codec.counts.items() if count}
    groups: list[bytes] = []
    for size in range(1, min(max(_PRIOR_SAMPLES), longest_leave) + 1):
        group_count = math.comb(len(supply) + size - 1, size)  # It allows tiles to repeat.
        groups_in_a_leave = math.comb(longest_leave, size)
        if group_count > _MOST_GROUPS_OF_A_SIZE or groups_in_a_leave > _MOST_GROUPS_IN_A_LEAVE:
            break
        for group in combinations_with_replacement(sorted(supply), size):
            if all(group.count(code) <= supply[code] for code in group):
                groups.append(bytes(group))
    return groups


def _group_values(groups: list[bytes], gains: list[float], samples: list[float]) -> PackedLeaves:
    """Give each group the part of its mean gain that the smaller groups within it do not explain.

    *groups* has the smallest first, so the values of a group's parts are known before its own.
    """
    values: dict[bytes, float] = {}
    for group, total_gain, sample_count in zip(groups, gains, samples, strict=True):
        parts = (bytes(part) for size in range(1, len(group)) for part in combinations(group, size))
        residual = total_gain - sample_count * sum(values.get(part, 0.0) for part in parts)
        value = round(residual / (sample_count + _PRIOR_SAMPLES[len(group)]), 2)
        if abs(value) >= _SMALLEST_VALUE:
            values[group] = max(-MAX_LEAVE_POINTS, min(value, MAX_LEAVE_POINTS))
    return PackedLeaves.of(values, is_additive=True)
