"""Turn the turns of a game that the compiled core plays into events."""

import threading

from wordgames._core.scrabble import score_sheet_of, turns_in
from wordgames._core.support.scrabble_records import ChosenTurn, PlayedGame
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.bridge import turn_of
from wordgames.scrabble._game.state import rack_events
from wordgames.scrabble._game.turns import Event, as_others_see
from wordgames.scrabble._pieces.move import Exchange, Move, Square
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of


class ScoreSheet:
    """The turns of a game of two. Itemising a score is slow, so an event is made when first read.

    Attributes:
        turns: Each turn so far, with the rack that it was taken from if that is known. The caller
            adds them.
    """

    def __init__(self, rules: Rules, home: Square | None) -> None:
        self.turns: list[tuple[ChosenTurn, bytes]] = []
        self._board = Board(rules, home=home)
        self._events: list[Event] = []
        self._public_events: list[Event] = []
        # A bot may hand a view to another thread, which reads its history while the game goes on.
        self._lock = threading.RLock()

    def events(self) -> tuple[Event, ...]:
        """Return an event for each turn."""
        with self._lock:
            for turn, rack in self.turns[len(self._events) :]:
                self._events.append(self._next_event(turn, rack))
            return tuple(self._events)

    def history(self, turn_count: int) -> tuple[Event, ...]:
        """Return the events of the first *turn_count* turns, as the other player saw them."""
        with self._lock:
            for event in self.events()[len(self._public_events) :]:
                self._public_events.append(as_others_see(event, self._board.rules.tiles))
            return tuple(self._public_events[:turn_count])

    def _next_event(self, chosen: ChosenTurn, codes: bytes) -> Event:
        rules, seat = self._board.rules, len(self._events) % 2
        turn, rack = turn_of(chosen, rules), codec_of(rules.tiles).rack_of_codes(codes)
        total = self._events[-2].total if len(self._events) >= 2 else 0
        if isinstance(turn, Move):
            score = self._board.play(turn)
            return Event(seat, "play", rack, score.total, total + score.total, turn, score)
        if isinstance(turn, Exchange):
            return Event(seat, "exchange", rack, 0, total, tiles=turn.tiles)
        return Event(seat, "pass", rack, 0, total)


def events_of(game: PlayedGame, rules: Rules, home: Square) -> tuple[Event, ...]:
    """Return the events of a finished game, with those that score the racks."""
    sheet, racks = ScoreSheet(rules, home), (line.rack for line in score_sheet_of(game.log))
    sheet.turns += zip(turns_in(game.log), racks, strict=True)
    events = sheet.events()
    totals = [sum(event.points for event in events[seat::2]) for seat in range(2)]
    last_racks = [codec_of(rules.tiles).decode(rack) for rack in game.racks]
    last_events, _ = rack_events(rules, last_racks, totals)
    return (*events, *last_events)
