"""Go through a record, and see what each turn lost against the best."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from wordgames import _checks
from wordgames._core.play.player import Player
from wordgames._files import StrPath
from wordgames.errors import PositionError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._analysis.endgame import solve_endgame
from wordgames.scrabble._analysis.engine import viewpoint_of
from wordgames.scrabble._analysis.evaluation import evaluate
from wordgames.scrabble._board.position import Position, board_of, racks_of, scoreless_of
from wordgames.scrabble._leaves.leaves import Leaves, leave_table
from wordgames.scrabble._pieces.ending import final_spread
from wordgames.scrabble._pieces.move import Move, tiles_used
from wordgames.scrabble._pieces.tiles import distribution_of
from wordgames.scrabble._records.record import Record
from wordgames.scrabble._turns.turns import TURN_KINDS, Event, Exchange


@dataclass(frozen=True)
class Verdict:
    """One turn of a record, beside the best one.

    Attributes:
        index: Its place in the record's events.
        event: The turn that was taken.
        best: The best turn, or None if the record does not show the whole rack.
        loss: How many points worse the turn taken is, or None if that cannot be told. A phony
            that stood may come out better than the best, and then loses 0.
        exact: Whether the loss is of final spread, from solved endgames, and not of equity.
    """

    index: int
    event: Event
    best: Move | Exchange | str | None = None
    loss: float | None = None
    exact: bool = False


def review(
    record: Record, lexicon: Lexicon | StrPath, *, leaves: Leaves | None = None, seconds: float = 1
) -> Iterator[Verdict]:
    """Judge each play, exchange and pass of a record by equity.

    With the bag empty, each search for an exact answer gets *seconds*, and equity is the fallback.
    """
    _checks.duration("seconds", seconds)
    leave_table(leaves, _checks.instance("record", record, Record).rules)
    words = as_lexicon(lexicon)
    turns = (index for index, event in enumerate(record.events) if event.kind in TURN_KINDS)
    return (_verdict(record, index, words, leaves, seconds) for index in turns)


def _verdict(
    record: Record, index: int, words: Lexicon, leaves: Leaves | None, seconds: float
) -> Verdict:
    event, rules = record.events[index], record.rules
    try:
        position = record.position(index, lexicon=words)
    except PositionError:  # the rack was written down wrongly
        return Verdict(index, event)
    rack, unseen = Counter(racks_of(position)[0]), position.unseen
    others = (len(record.names) - 1) * rules.rack_size
    if not rack or (rack.total() < rules.rack_size and len(unseen) > others):
        return Verdict(index, event)
    best = evaluate(position, candidates=1, leaves=leaves)[0]
    is_withdrawn = any(after.kind == "withdrawn" for after in record.events[index + 1 : index + 2])
    move = None if is_withdrawn else event.move
    points = event.score.total if move and event.score else 0
    exchanged = (
        piece.strip("[]") for piece in distribution_of(rules.tiles).split(event.tiles.upper())
    )
    used = Counter(tiles_used(move) if move else exchanged)
    if used - rack:  # such as an exchange of unknown tiles
        return Verdict(index, event, best.turn)
    if not position.bag_size and len(record.names) == 2 and unseen and seconds:
        ideal = solve_endgame(position, seconds=seconds)
        rest = _spread_after(position, move, rack - used, seconds) if ideal.exact else None
        if rest is not None and ideal.moves:
            return Verdict(index, event, ideal.moves[0], max(ideal.spread - points - rest, 0), True)
    player = Player(leave_table(leaves, rules))
    kept = player.worth_of(
        viewpoint_of(position), distribution_of(rules.tiles).encode((rack - used).elements())
    )
    return Verdict(index, event, best.turn, max(best.equity - points - kept, 0))


def _spread_after(
    position: Position, move: Move | None, kept: Counter[str], seconds: float
) -> int | None:
    """Return what follows a turn under best play, for its player, or None if time runs out."""
    board, rules = position.board, board_of(position).rules
    scoreless = scoreless_of(position).after("play" if move else "pass")
    if not kept or not scoreless.passes_to_end(rules, 2):
        return final_spread(rules, list(kept.elements()), position.unseen)
    if move:
        board.play(move, check_words=False)
    reply = Position(
        board,
        [position.unseen, kept.elements()],
        scoreless_turns=scoreless.turns,
        passes=scoreless.passes,
    )
    result = solve_endgame(reply, seconds=seconds)
    return -result.spread if result.exact else None
