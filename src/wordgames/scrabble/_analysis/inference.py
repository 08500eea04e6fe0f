"""Infer what the opponent kept, from the turn that they chose.

This is Bayesian inference. The prior of a rack is its chance of being drawn from the unseen tiles.
Its likelihood is how close the opponent's turn comes to the best turn for that rack.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from math import comb, exp, prod
from random import Random

from wordgames._core.scrabble import Player, Viewpoint
from wordgames._core.support.cancellation import check_cancelled
from wordgames._support import checks
from wordgames._support.players import checked_seed
from wordgames.errors import PositionError
from wordgames.scrabble._board.board import grid_of, words_to_play
from wordgames.scrabble._board.position import rules_of
from wordgames.scrabble._game.turns import TURN_KINDS, Event
from wordgames.scrabble._game.view import View
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.ending import pass_limit, scoreless_limit
from wordgames.scrabble._pieces.move import tiles_used
from wordgames.scrabble._pieces.tiles import codec_of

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
        them. Every leave has the tiles that are known for certain. If the turn tells nothing more,
        as a bingo or a pass does, they are the only leave, as in ``{"": 1.0}``.

    Raises:
        ArgumentError: *samples* is out of range, *leaves* are for other tiles, or the view lacks
            the word list that its game needs.
        PositionError: The view is a spectator's, the game has more than two players, or its known
            tiles do not fit its history.
    """
    samples = checks.integer("samples", samples, 1, SAMPLE_LIMIT)
    if len(checks.instance("view", view, View).names) != 2 or not view.player:
        raise PositionError("inference takes the view of one of two players")
    rng, board = Random(view.seed if seed is None else checked_seed(seed)), view.board
    rules, tile_set = board.rules, board.rules.tiles
    player, unseen = Player(leave_table(leaves, board)), view.position.unseen
    last = _turn_to_infer_from(view)
    if last is None:
        return {view.position.racks[1]: 1.0}
    # The board is taken back to where the opponent chose their turn.
    played = tiles_used(board.undo()) if last.move else []
    grid = grid_of(board, words_to_play(board))
    held, in_bag = (Counter(tile_set.split(tiles)) for tiles in view.known_before_last_turn)
    pool, hidden_count = Counter(unseen), rules.rack_size - len(played)
    # Besides the tiles that they played, they held these for certain, and the rest are sampled.
    certain = (held - Counter(played)) & pool
    possible = tuple((pool - certain - in_bag).elements())
    unknown_count = hidden_count - certain.total()
    if not 0 <= unknown_count <= len(possible):
        raise PositionError("the tiles that this view says are known do not fit its history")
    weights: dict[str, float] = {}
    for sample, prior in _hidden_racks(possible, unknown_count, samples, rng):
        check_cancelled()
        kept = Counter(sample) + certain
        their_view = Viewpoint(
            grid,
            rack=codec_of(tile_set).encode([*played, *kept.elements()]),
            unseen=codec_of(tile_set).encode((pool - kept).elements()),
            bag_size=min(view.bag_size + len(played), len(unseen) - hidden_count),
            turns_left=scoreless_limit(rules, 2),
            passes_left=pass_limit(rules, 2),
        )
        if played:
            equity = last.points + player.leave_equity(
                their_view, codec_of(tile_set).encode(kept.elements())
            )
        else:
            # A view shows only how many tiles were exchanged. They are assumed to be the worst.
            exchange = player.best_exchange(their_view, int(last.tiles))
            equity = exchange.equity
            kept -= Counter(codec_of(tile_set).decode(exchange.exchanged))
        loss = max(0.0, player.turn(their_view).equity - equity)
        likelihood = _LEAST_LIKELIHOOD + exp(-loss / _EQUITY_LOSS_SCALE)
        leave = codec_of(tile_set).write_rack(kept.elements())
        weights[leave] = weights.get(leave, 0.0) + prior * likelihood
    total = sum(weights.values())
    return {x: weights[x] / total for x in sorted(weights, key=lambda x: (-weights[x], x))}


def _turn_to_infer_from(view: View) -> Event | None:
    """Return the last turn, if it is the opponent's and says something of the tiles they kept."""
    turns = [event for event in view.history if event.kind in (*TURN_KINDS, "withdrawn")]
    if not turns or view.order[turns[-1].seat] == view.player or not view.bag_size:
        return None
    last = turns[-1]
    is_bingo = len(last.move or ()) == rules_of(view.position).rack_size
    return last if last.kind in ("play", "exchange") and not is_bingo else None


def _hidden_racks(
    unseen: tuple[str, ...], size: int, samples: int, rng: Random
) -> Iterator[tuple[tuple[str, ...], int]]:
    """Yield sets of *size* unseen tiles, each with a weight in proportion to its chance.

    If it takes at most *samples* steps to list the sets, it yields them all. Otherwise it samples.
    """
    counts = Counter(unseen)
    if comb(len(unseen), size) <= samples:
        yield from Counter(combinations(sorted(unseen), size)).items()
        return
    if size and comb(len(counts) + size - 1, size) > samples:
        yield from Counter(tuple(sorted(rng.sample(unseen, size))) for _ in range(samples)).items()
        return
    for tiles in combinations_with_replacement(sorted(counts), size):
        if ways := prod(comb(counts[tile], count) for tile, count in Counter(tiles).items()):
            yield tiles, ways
