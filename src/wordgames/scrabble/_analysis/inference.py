"""Infer what the opponent kept, from the turn that they chose.

This is Bayesian inference. The prior of a rack is its chance of being drawn from the unseen tiles.
Its likelihood is how close the opponent's turn comes to the best turn for that rack.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from math import comb, exp, prod
from random import Random

from wordgames._core.play.match import Viewpoint
from wordgames._core.play.player import Player
from wordgames._core.support.cancellation import check_cancelled
from wordgames._support import checks
from wordgames._support.players import checked_seed
from wordgames.errors import PositionError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import grid_of
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.ending import pass_limit, scoreless_limit
from wordgames.scrabble._pieces.move import tiles_used
from wordgames.scrabble._turns.turns import TURN_KINDS
from wordgames.scrabble._turns.view import View

SAMPLE_LIMIT = 100_000

# These two describe how well the opponent plays, and both are guesses. A turn that loses this much
# equity is 1/e times as likely to be chosen as the best turn.
_EQUITY_LOSS_SCALE = 3.0
# This is added to every likelihood, because even a very poor turn is sometimes chosen.
_LEAST_LIKELIHOOD = 0.003


def infer(
    view: View, *, samples: int = 3000, seed: int | None = None, leaves: Leaves | None = None
) -> dict[str, float]:
    """Estimate which tiles the opponent kept on their last turn.

    A leave is likely if it is easy to draw, and if that turn was a good one for a player who
    held it.

    Args:
        view: The view of a player in a game of two.
        samples: How many racks to try. If more than this are possible, they are sampled.
        seed: Makes the sample repeat. By default it is the view's seed.
        leaves: Leave values in place of the built-in ones.

    Returns:
        Each possible leave with its chance, likeliest first, as ``simulate(opponent=...)`` takes
        them. If the turn tells nothing, as a bingo or a pass does, the result is ``{"": 1.0}``.

    Raises:
        ArgumentError: *samples* is out of range, or *leaves* are for other tiles.
        PositionError: The view is a spectator's, or the game has more than two players.
    """
    checks.integer("samples", samples, 1, SAMPLE_LIMIT)
    if len(checks.instance("view", view, View).names) != 2 or not view.player:
        raise PositionError("inference takes the view of one of two players")
    rng, board = Random(view.seed if seed is None else checked_seed(seed)), view.board
    rules, tile_set = board.rules, board.rules.tiles
    player, unseen = Player(leave_table(leaves, rules)), view.position.unseen
    turns = [event for event in view.history if event.kind in (*TURN_KINDS, "withdrawn")]
    if not turns or view.order[turns[-1].seat] == view.player or not view.bag_size:
        return {"": 1.0}
    last = turns[-1]
    if last.kind not in ("play", "exchange") or len(last.move or ()) == rules.rack_size:
        return {"": 1.0}
    # The board is taken back to where the opponent chose their turn.
    played = tiles_used(board.undo()) if last.move else []
    grid = grid_of(board, Lexicon.default() if board.lexicon is None else None)
    hidden_count = rules.rack_size - len(played)
    # A view shows the opponent's exchange only as a number of tiles.
    kept_count = hidden_count if played else hidden_count - int(last.tiles)
    pool = Counter(unseen)
    weights: dict[str, float] = {}
    for hidden, prior in _hidden_racks(unseen, hidden_count, samples, rng):
        check_cancelled()
        their_view = Viewpoint(
            grid,
            rack=tile_set._encode([*played, *hidden]),
            unseen=tile_set._encode((pool - Counter(hidden)).elements()),
            bag_size=min(view.bag_size + len(played), len(unseen) - hidden_count),
            turns_left=scoreless_limit(rules, 2),
            passes_left=pass_limit(rules, 2),
        )
        best_equity = player.turn(their_view).equity
        # A play keeps all the hidden tiles. An exchange is assumed to keep the best of them.
        choices = map(tile_set._encode, set(combinations(hidden, kept_count)))
        leave_value, kept = max((player.leave_equity(their_view, x), x) for x in choices)
        loss = max(0.0, best_equity - last.points - leave_value)
        likelihood = _LEAST_LIKELIHOOD + exp(-loss / _EQUITY_LOSS_SCALE)
        leave = tile_set._write_rack(tile_set._decode(kept))
        weights[leave] = weights.get(leave, 0.0) + prior * likelihood
    total = sum(weights.values())
    return {x: weights[x] / total for x in sorted(weights, key=lambda x: (-weights[x], x))}


def _hidden_racks(
    unseen: tuple[str, ...], size: int, samples: int, rng: Random
) -> Iterator[tuple[tuple[str, ...], int]]:
    """Yield sets of *size* unseen tiles, each with a weight in proportion to its chance.

    If at most *samples* different sets are possible, it yields them all. Otherwise it samples.
    """
    counts = Counter(unseen)
    if comb(len(counts) + size - 1, size) > samples:
        yield from Counter(tuple(sorted(rng.sample(unseen, size))) for _ in range(samples)).items()
        return
    for tiles in combinations_with_replacement(sorted(counts), size):
        if ways := prod(comb(counts[tile], count) for tile, count in Counter(tiles).items()):
            yield tiles, ways
