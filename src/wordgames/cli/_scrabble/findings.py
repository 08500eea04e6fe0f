"""Review the turns that a user asked about, and the one that has yet to be taken."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from wordgames import Lexicon, scrabble
from wordgames._support import checks
from wordgames.cli._scrabble.reading import Source
from wordgames.cli._terminal import progress, warn
from wordgames.errors import ArgumentError, PositionError
from wordgames.scrabble import (
    PASS,
    Analysis,
    Exchange,
    Game,
    Leaves,
    Move,
    Position,
    Record,
    Turn,
    Verdict,
    WordScore,
)

# These are how many turns are shown unless --top is given, and the most that a review can show.
POSITION_TOP, GAME_TOP, MAX_TOP = 10, 5, 100
# A review by equity marks no mistakes. There, the best play's word counts as missed if that play
# has at least this much more equity than the turn taken. The number is a guess.
_EQUITY_OF_A_MISS = 10
_STAND_IN_LEXICON = "the embedded list and the words that stood; give --words to find phonies"


class Request(NamedTuple):
    """The command's options that say what to judge, and how."""

    is_deep: bool
    turn: int | None
    players: list[str]
    tried: list[str]
    top: int | None
    seconds: float
    workers: int
    seed: int | None

    @property
    def is_plain(self) -> bool:
        """Whether it asks for nothing but the default."""
        return not self.is_deep and not self.tried and self.turn is None and not self.players


class Pending(NamedTuple):
    """The turn that has yet to be taken."""

    number: int
    seat: int
    position: Position
    analysis: Analysis


class Findings(NamedTuple):
    """What was found in one source. The key of a verdict is its turn's number, counted from 1."""

    record: Record
    lexicon: Lexicon
    verdicts: dict[int, Verdict]
    pending: Pending | None
    tried: list[Turn]
    lexicon_name: str


def findings_in(
    source: Source,
    lexicon: Lexicon,
    lexicon_name: str | None,
    leaves: Leaves | None,
    request: Request,
) -> Findings:
    """Judge the turns of a game or a position that the request asks for."""
    record = source.record()
    if lexicon_name is None:
        lexicon, lexicon_name = _with_words_played(lexicon, record), _STAND_IN_LEXICON
    waiting = _waiting(source, lexicon)
    indices = dict(enumerate(turn_indices(record), 1))
    seats = {number: record.events[index].seat for number, index in indices.items()}
    if waiting is not None:
        seats[len(indices) + 1] = record.seat_to_move
    numbers = _asked(record, seats, request)
    tried: list[Turn] = []
    if request.tried:
        if request.turn is not None and request.turn in indices:
            tried = _typed(request.tried, record.position(indices[request.turn], lexicon=lexicon))
        elif waiting is not None and len(indices) + 1 in numbers:
            tried, numbers = _typed(request.tried, waiting), [len(indices) + 1]
        else:
            raise ArgumentError("no turn is waiting to be taken, so --try needs --turn")
    usual_top = GAME_TOP if isinstance(source.content, Record) else POSITION_TOP
    top = usual_top if request.top is None else request.top
    if request.is_plain:
        # Here --top may be meant for the positions among the sources, which allow more.
        top = max(1, min(top, MAX_TOP))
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
        try:
            for number, verdict in zip(taken, reviewed, strict=True):
                verdicts[number] = verdict
                show(len(verdicts))
        except KeyboardInterrupt:
            if not verdicts:
                raise
            # The command shows these turns, and then sees that it was asked to stop.
            warn(f"stopped after {len(verdicts)} of the game's {len(numbers)} turns")
            return Findings(record, lexicon, verdicts, None, tried, lexicon_name)
        if waiting is not None and len(taken) < len(numbers):
            analysis = scrabble.analyze(
                waiting,
                seconds=request.seconds,
                top=top,
                include=tried,
                workers=request.workers,
                seed=request.seed,
                leaves=leaves,
            )
            pending = Pending(numbers[-1], seats[numbers[-1]], waiting, analysis)
    return Findings(record, lexicon, verdicts, pending, tried, lexicon_name)


def _with_words_played(lexicon: Lexicon, record: Record) -> Lexicon:
    """Return the lexicon with the words of every play that was not withdrawn.

    The game's own word list is unknown, so a word that this one lacks need not be a phony.
    """
    played: list[str] = []
    for event, following in zip_longest(record.events, record.events[1:]):
        if event.score and not (following and following.kind == "withdrawn"):
            played += map(plain_word, event.score.words)
    missing = [word for word in played if word not in lexicon]
    return lexicon | missing if missing else lexicon


def plain_word(word: WordScore) -> str:
    """Write a word of a play with no mark of a blank or of a long tile."""
    return "".join(tile.letter for tile in word.placements)


def missed_words(findings: Findings) -> Iterator[str]:
    """Yield the main word of each play that was clearly better than the turn taken."""
    boards = list(findings.record.boards())
    for verdict in findings.verdicts.values():
        is_far_behind = verdict.method == "equity" and (verdict.loss or 0) >= _EQUITY_OF_A_MISS
        is_missed = is_far_behind or not {"mistake", "missed-bingo"}.isdisjoint(verdict.marks)
        if is_missed and isinstance(verdict.best, Move):
            word = plain_word(boards[verdict.index].score(verdict.best).words[0])
            # A player who made the word somewhere else did not miss it.
            played = verdict.event.score.words if verdict.event.score else ()
            if word not in map(plain_word, played):
                yield word


def turn_indices(record: Record) -> list[int]:
    """Return the indices of the events that are turns, and not rulings or final adjustments."""
    kinds = ("play", "exchange", "pass")
    return [index for index, event in enumerate(record.events) if event.kind in kinds]


def has_scored_racks(record: Record) -> bool:
    """Return whether a record reaches the end of its game, where the racks are scored."""
    return any(event.kind in ("out-bonus", "rack-penalty") for event in record.events)


def _waiting(source: Source, lexicon: Lexicon) -> Position | None:
    """Return the position of a game that is not over, if the rack to move is known."""
    if isinstance(source.content, Position):
        return _analyzable(source.position(lexicon))
    record = source.content
    resigned = sum(event.kind == "resignation" for event in record.events)
    if has_scored_racks(record) or resigned >= len(record.names) - 1:
        return None
    try:
        return _analyzable(source.position(lexicon))
    except PositionError:
        return None


def _analyzable(position: Position) -> Position:
    """Return a position, or raise `PositionError` if its rack is not whole or its game is over."""
    scrabble.analyze(position, seconds=0, top=1)
    return position


def _asked(record: Record, seats: dict[int, int], request: Request) -> list[int]:
    """Return the numbers of the turns that --turn and --player select."""
    numbers = list(seats)
    if request.turn is not None:
        if request.turn not in seats:
            count = checks.counted(len(seats), "turn")
            raise ArgumentError(f"the game has {count}, so there is no turn {request.turn}")
        numbers = [request.turn]
    if request.players:
        wanted = _seats_named(record, request.players)
        numbers = [number for number in numbers if seats[number] in wanted]
        if request.turn is not None and not numbers:
            raise ArgumentError(f"turn {request.turn} is not {checks.quote(request.players[0])}'s")
    return numbers


def _seats_named(record: Record, wanted: list[str]) -> set[int]:
    """Return the seats with any of these names or nicknames. Case counts only if it has to."""
    named = [*enumerate(record.names), *enumerate(record.nicknames)]
    for fold in str, str.casefold:
        if seats := {seat for seat, name in named if fold(name) in map(fold, wanted)}:
            return seats
    asked = " or ".join(map(checks.quote, wanted))
    names = " and ".join(map(checks.quote, record.names))
    raise ArgumentError(f"{asked} is not in this game, which has {names}")


def _typed(texts: list[str], position: Position) -> list[Turn]:
    """Read the turns of --try, in the form that an analysis gives them."""
    turns: list[Turn] = []
    for text in texts:
        game = Game.from_position(_analyzable(position), seed=0)
        event = game.play(game.parse_turn(text))[0]
        turns.append(Exchange(event.tiles) if event.kind == "exchange" else event.move or PASS)
    return turns
