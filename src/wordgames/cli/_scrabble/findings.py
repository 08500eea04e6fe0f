"""Review the turns that a user asked about, and the one that has yet to be taken."""

from typing import NamedTuple

from wordgames import Lexicon, scrabble
from wordgames._core.analysis.endgame import MAX_LINES
from wordgames._support import checks
from wordgames.cli._scrabble.reading import Source
from wordgames.cli._terminal import progress
from wordgames.errors import ArgumentError, PositionError
from wordgames.scrabble import Game, Leaves, Position, Record, Verdict
from wordgames.scrabble._analysis.analyze import (
    PlainTurn,
    Ranking,
    check_can_try,
    checked_scales,
    is_contest,
    shows_whole_rack,
)
from wordgames.scrabble._analysis.candidates import canonical_turn
from wordgames.scrabble._analysis.review import turn_indices
from wordgames.scrabble._records.record import seat_to_move
from wordgames.scrabble._turns.turns import RACK_KINDS

POSITION_TOP, GAME_TOP = 10, 5


class Request(NamedTuple):
    is_deep: bool
    turn: int | None
    player: str | None
    tried: list[str]
    top: int | None
    seconds: float
    workers: int
    seed: int | None

    @property
    def is_plain(self) -> bool:
        return not self.is_deep and not self.tried and self.turn is None and self.player is None


class Pending(NamedTuple):
    number: int
    seat: int
    position: Position
    ranking: Ranking


class Findings(NamedTuple):
    record: Record
    lexicon: Lexicon
    verdicts: dict[int, Verdict]  # by the turn's number, from 1
    pending: Pending | None
    tried: list[PlainTurn]


def findings_in(
    source: Source, lexicon: Lexicon, leaves: Leaves | None, request: Request
) -> Findings:
    record, waiting = source.record(), _waiting(source, lexicon)
    indices = dict(enumerate(turn_indices(record), 1))
    seats = {number: record.events[index].seat for number, index in indices.items()}
    if waiting is not None:
        seats[len(indices) + 1] = seat_to_move(record.events, len(record.names))
    numbers = _asked(record, seats, request)
    tried: list[PlainTurn] = []
    if request.tried:
        if request.turn is not None and request.turn in indices:
            tried = _typed(request.tried, record.position(indices[request.turn], lexicon=lexicon))
        elif waiting is not None and len(indices) + 1 in numbers:
            tried, numbers = _typed(request.tried, waiting), [len(indices) + 1]
        else:
            raise ArgumentError("no turn is waiting to be taken, so --try needs --turn")
    usual_top = GAME_TOP if isinstance(source.content, Record) else POSITION_TOP
    top = usual_top if request.top is None else request.top
    if request.is_plain:  # it may be meant for the positions among the sources
        top = max(1, min(top, MAX_LINES))
    scales = checked_scales(top, request.seconds, request.workers, request.seed, leaves, None)
    taken = [number for number in numbers if number in indices]
    reviewed = scrabble.review(
        record,
        lexicon,
        leaves=leaves,
        seconds=request.seconds,
        deep=request.is_deep,
        indices=[indices[number] for number in taken],
        include=tried,
        candidates=top,
        seed=request.seed,
        workers=request.workers,
    )
    verdicts, pending = {}, None
    with progress("Reviewing", len(numbers)) as show:
        for number, verdict in zip(taken, reviewed, strict=True):
            verdicts[number] = verdict
            show(len(verdicts))
        if waiting is not None and len(taken) < len(numbers):
            weigh = scales.by_looking_ahead if is_contest(waiting) else scales.by_equity
            ranking = weigh(waiting, tried)
            pending = Pending(numbers[-1], seats[numbers[-1]], waiting, ranking)
    return Findings(record, lexicon, verdicts, pending, tried)


def _waiting(source: Source, lexicon: Lexicon) -> Position | None:
    """Return the position of a game that is not over, if the rack to move is known."""
    if isinstance(source.content, Position):
        if not shows_whole_rack(source.content):
            raise PositionError("the position must show the whole rack of the player to move")
        return source.position(lexicon)
    record = source.content
    resigned = sum(event.kind == "resignation" for event in record.events)
    if (
        any(event.kind in RACK_KINDS for event in record.events)
        or resigned >= len(record.names) - 1
    ):
        return None
    try:
        position = source.position(lexicon)
    except PositionError:  # the rack was written down wrongly
        return None
    is_in_play = is_contest(position) or len(record.names) > 2
    return position if is_in_play and shows_whole_rack(position) else None


def _asked(record: Record, seats: dict[int, int], request: Request) -> list[int]:
    numbers = list(seats)
    if request.turn is not None:
        if request.turn not in seats:
            count = checks.counted(len(seats), "turn")
            raise ArgumentError(f"the game has {count}, so none is number {request.turn}")
        numbers = [request.turn]
    if request.player is not None:
        seat = _seat_named(record, request.player)
        numbers = [number for number in numbers if seats[number] == seat]
        if request.turn is not None and not numbers:
            raise ArgumentError(f"turn {request.turn} is not {checks.quote(request.player)}'s")
    return numbers


def _seat_named(record: Record, wanted: str) -> int:
    named = [*enumerate(record.names), *enumerate(record.nicknames)]
    for fold in str, str.casefold:
        for seat, name in named:
            if fold(name) == fold(wanted):
                return seat
    names = " and ".join(map(checks.quote, record.names))
    raise ArgumentError(f"{checks.quote(wanted)} is not in this game, which has {names}")


def _typed(texts: list[str], position: Position) -> list[PlainTurn]:
    check_can_try(position)
    game = Game.from_position(position, seed=0)
    return [canonical_turn(game.parse_turn(text), position) for text in texts]
