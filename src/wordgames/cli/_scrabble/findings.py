"""Review the turns that a user asked about, and the one that has yet to be taken."""

from collections.abc import Iterator
from typing import NamedTuple

from wordgames import Lexicon, scrabble
from wordgames._support import checks
from wordgames.cli._scrabble.reading import Source
from wordgames.cli._terminal import progress, warn
from wordgames.errors import ArgumentError, PositionError
from wordgames.scrabble import (
    Alternative,
    Analysis,
    Game,
    Leaves,
    Move,
    Position,
    Record,
    Turn,
    Verdict,
    WinModel,
    WordScore,
)
from wordgames.scrabble._board.word_list import without_words
from wordgames.scrabble._game.turns import RACK_KINDS, TURN_KINDS

# These are how many turns are shown unless --top is given, and the most that can be shown.
POSITION_TOP, GAME_TOP, MAX_TOP = 10, 5, 100
# A review by equity marks no mistakes. There, the best play's word counts as missed if that play
# has at least this much more equity than the turn taken. The number is a guess.
_EQUITY_OF_A_MISS = 10


class Request(NamedTuple):
    """The command's options that say what to judge, and how."""

    is_deep: bool
    turn: int | None
    players: list[str]
    proposed_turns: list[str]
    top: int | None
    seconds: float
    workers: int
    seed: int | None
    excluded_words: tuple[str, ...]
    win_model: WinModel | None


class Pending(NamedTuple):
    """The turn that has yet to be taken."""

    number: int
    seat: int
    position: Position
    analysis: Analysis


class Findings(NamedTuple):
    """What was found in one source. The key of a verdict is its turn's number, counted from 1.

    If `lexicon_name` is None, the embedded list stood in for the game's own. `named_lexicon` is
    what the source calls its list.
    """

    source: str
    record: Record
    is_game: bool
    lexicon: Lexicon
    lexicon_name: str | None
    named_lexicon: str | None
    leaves: Leaves | None
    request: Request
    proposed_turns: list[Turn]
    verdicts: dict[int, Verdict]
    pending: Pending | None = None

    @property
    def is_untrained(self) -> bool:
        """Whether any figure rests on leave values or a win model that were not trained."""
        if self.pending and self.pending.analysis.untrained:
            return True
        return any(x.untrained for verdict in self.verdicts.values() for x in verdict.alternatives)


def findings_in(
    name: str,
    source: Source,
    lexicon: Lexicon,
    lexicon_name: str | None,
    leaves: Leaves | None,
    request: Request,
) -> Findings:
    """Judge the turns of a game or a position that the request asks for.

    If the lexicon has no name, it is the embedded list, and only stands in for the game's own.
    """
    words = without_words(lexicon, source.rules, request.excluded_words)
    record, current_position = source.record(), _current_position(source, words)
    indices = dict(enumerate(turn_indices(record), 1))
    next_number = len(indices) + 1
    seats = {number: record.events[index].seat for number, index in indices.items()}
    if current_position is not None:
        seats[next_number] = record.seat_to_move
    turn_numbers = _asked(record, seats, request)
    proposed_turns: list[Turn] = []
    if request.proposed_turns:
        if request.turn is not None and request.turn in indices:
            earlier_position = record.position(indices[request.turn], lexicon=words)
            proposed_turns = _typed(request.proposed_turns, earlier_position)
        elif current_position is not None and next_number in turn_numbers:
            proposed_turns = _typed(request.proposed_turns, current_position)
            turn_numbers = [next_number]
        else:
            raise ArgumentError("this game has no next turn to analyze, so --try needs --turn")
    is_game = isinstance(source.content, Record)
    top = request.top or (GAME_TOP if is_game else POSITION_TOP)
    taken = [number for number in turn_numbers if number in indices]
    reviewed = scrabble.review(
        record,
        None if lexicon_name is None else lexicon,
        leaves=leaves,
        seconds=request.seconds,
        deep=request.is_deep,
        indices=[indices[number] for number in taken],
        include=proposed_turns,
        exclude=request.excluded_words,
        top=top,
        seed=request.seed,
        workers=request.workers,
        win_model=request.win_model,
    )
    verdicts: dict[int, Verdict] = {}
    pending = None
    with progress("Reviewing", len(turn_numbers)) as show:
        try:
            for number, verdict in zip(taken, reviewed, strict=True):
                verdicts[number] = verdict
                show(len(verdicts))
        except KeyboardInterrupt:
            if not verdicts:
                raise
            # The command shows these turns, and then sees that it was asked to stop.
            warn(f"stopped after {len(verdicts)} of the game's {len(turn_numbers)} turns")
            current_position = None
        if current_position is not None and next_number in turn_numbers:
            analysis = scrabble.analyze(
                current_position,
                seconds=request.seconds,
                top=top,
                include=proposed_turns,
                workers=request.workers,
                seed=request.seed,
                leaves=leaves,
                win_model=request.win_model,
            )
            pending = Pending(next_number, seats[next_number], current_position, analysis)
    return Findings(
        source=name,
        record=record,
        is_game=is_game,
        lexicon=words,
        lexicon_name=lexicon_name,
        named_lexicon=source.lexicon_name,
        leaves=leaves,
        request=request,
        proposed_turns=proposed_turns,
        verdicts=verdicts,
        pending=pending,
    )


def missed_words(findings: Findings) -> Iterator[str]:
    """Yield the main word of each missed bingo, and of each play that was clearly better."""
    boards = list(findings.record.boards())
    for verdict in findings.verdicts.values():
        is_far_behind = verdict.method == "equity" and (verdict.loss or 0) >= _EQUITY_OF_A_MISS
        missed = [verdict.best] if is_far_behind or "mistake" in verdict.marks else []
        if "missed-bingo" in verdict.marks:
            missed.append(first_bingo(verdict, findings.record).turn)
        for move in (turn for turn in missed if isinstance(turn, Move)):
            word = _plain_word(boards[verdict.index].score(move).words[0])
            # A player who made the word somewhere else did not miss it.
            played = verdict.event.score.words if verdict.event.score else ()
            if word not in map(_plain_word, played):
                yield word


def first_bingo(verdict: Verdict, record: Record) -> Alternative:
    """Return the best bingo of a verdict that is marked as having missed one."""
    plays = ((each, each.turn) for each in verdict.alternatives if isinstance(each.turn, Move))
    return next(each for each, move in plays if len(move) == record.rules.rack_size)


def _plain_word(word: WordScore) -> str:
    """Write a word of a play with no mark of a blank or of a long tile."""
    return "".join(tile.letter for tile in word.placements)


def turn_indices(record: Record) -> list[int]:
    """Return the indices of the events that are turns, and not rulings or final adjustments."""
    return [index for index, event in enumerate(record.events) if event.kind in TURN_KINDS]


def has_scored_racks(record: Record) -> bool:
    """Return whether a record reaches the end of its game, where the racks are scored."""
    return any(event.kind in RACK_KINDS for event in record.events)


def _current_position(source: Source, lexicon: Lexicon) -> Position | None:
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
    if seats := {seat for seat, name in named if name in wanted}:
        return seats
    folded = [name.casefold() for name in wanted]
    if seats := {seat for seat, name in named if name.casefold() in folded}:
        return seats
    asked = " or ".join(map(checks.quote, wanted))
    names = " and ".join(map(checks.quote, record.names))
    raise ArgumentError(f"{asked} is not in this game, which has {names}")


def _typed(texts: list[str], position: Position) -> list[Turn]:
    """Read the turns of --try, in the form that an analysis gives them."""
    # With no lexicon, the game cannot end at once for being dealt racks that have no play.
    game = Game.from_position(_analyzable(position).with_lexicon(None), seed=0)
    return [game.parse_turn(text) for text in texts]
