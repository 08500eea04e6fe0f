"""Infer what the opponent kept, from the turn that they chose."""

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

# A turn that loses this much equity is 1/e as likely as the best. Even a poor one may be chosen.
_SLOPPINESS = 3.0
_WHIM = 0.003


def infer(
    view: View, *, samples: int = 3000, seed: int | None = None, leaves: Leaves | None = None
) -> dict[str, float]:
    """Return the tiles that the opponent may have kept on their last turn, with their chances.

    A leave is as likely as it is to be drawn, and as that turn was a good one with it. The result
    has the likeliest first, and suits ``simulate(opponent=...)``. If the turn tells nothing, as a
    bingo or a pass does, it is ``{"": 1.0}``.

    Args:
        view: That of one of two players.
        samples: How many racks to try, where there are more than that.
        seed: Makes them repeat; by default, the view's.
        leaves: Leave values in place of the built-in ones.
    """
    checks.integer("samples", samples, 1, SAMPLE_LIMIT)
    if len(checks.instance("view", view, View).names) != 2 or not view.player:
        raise PositionError("inference takes the view of one of two players")
    rng, board = Random(view.seed if seed is None else checked_seed(seed)), view.board
    rules, tile_set = board.rules, board.rules.tiles
    player, unseen = Player(leave_table(leaves, rules)), view.position.unseen
    turns = [event for event in view.history if event.kind in (*TURN_KINDS, "withdrawn")]
    if not turns or view.order[(last := turns[-1]).seat] == view.player or not view.bag_size:
        return {"": 1.0}
    if last.kind not in ("play", "exchange") or len(last.move or ()) == rules.rack_size:
        return {"": 1.0}
    played = tiles_used(board.undo()) if last.move else []
    grid = grid_of(board, Lexicon.default() if board.lexicon is None else None)
    size = rules.rack_size - len(played)
    pool = Counter(unseen)
    weights: dict[str, float] = {}
    for hidden, ways in _draws(unseen, size, samples, rng):
        check_cancelled()
        seen_by_them = Viewpoint(
            grid,
            rack=tile_set._encode([*played, *hidden]),
            unseen=tile_set._encode((pool - Counter(hidden)).elements()),
            bag_size=min(view.bag_size + len(played), len(unseen) - size),
            turns_left=scoreless_limit(rules, 2),
            passes_left=pass_limit(rules, 2),
        )
        best = player.turn(seen_by_them).equity
        kept_count = size if played else size - int(last.tiles)
        choices = map(tile_set._encode, set(combinations(hidden, kept_count)))
        worth, kept = max((player.leave_equity(seen_by_them, x), x) for x in choices)
        likelihood = _WHIM + exp(-max(0.0, best - last.points - worth) / _SLOPPINESS)
        text = tile_set._write_rack(tile_set._decode(kept))
        weights[text] = weights.get(text, 0.0) + ways * likelihood
    total = sum(weights.values())
    return {text: weights[text] / total for text in sorted(weights, key=lambda x: (-weights[x], x))}


def _draws(
    unseen: tuple[str, ...], size: int, samples: int, rng: Random
) -> Iterator[tuple[tuple[str, ...], int]]:
    """Yield every draw with its number of ways if there are few enough, and else a sample."""
    counts = Counter(unseen)
    if comb(len(counts) + size - 1, size) > samples:
        yield from Counter(tuple(sorted(rng.sample(unseen, size))) for _ in range(samples)).items()
        return
    for tiles in combinations_with_replacement(sorted(counts), size):
        if ways := prod(comb(counts[tile], count) for tile, count in Counter(tiles).items()):
            yield tiles, ways
