"""Work out which hidden tiles a player can be certain of, from the turns so far.

There are two sources. A play that is withdrawn shows its tiles, and they stay on that rack until
they may have been played or exchanged. And a player who knows every tile in the bag can count what
a single opponent holds. That is so when the bag is empty, or after exchanging with all of it.

Tiles that follow only from their number are not named. If two Es are unseen and the bag has one
tile, the opponent holds an E. But to name it would make the other E seem to be the only one that
can be in the bag, and so would skew the odds of every analysis.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import unseen_tiles
from wordgames.scrabble._game.turns import TURN_KINDS, Event, exchanged_count
from wordgames.scrabble._pieces.move import tiles_used
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

Tiles = Counter[str]


@dataclass(frozen=True)
class Knowledge:
    """Tiles whose place is certain.

    Attributes:
        racks: For each seat, tiles that are on its rack. The player's own entry is not to be used.
        bag: Tiles that are in the bag.
    """

    racks: tuple[Tiles, ...]
    bag: Tiles


@dataclass(frozen=True)
class Observer:
    """A player, or a spectator, at some moment of a game.

    Attributes:
        rules: The rules of the game.
        players: The number of players.
        seat: The player's seat, or None for a spectator.
        rack: The player's rack.
        unseen: The tiles that are neither on the board nor on that rack.
        is_rack_whole: Whether the rack is certain to be whole, as it is in a live game. A record
            may show only part of a rack.
    """

    rules: Rules
    players: int
    seat: int | None
    rack: Sequence[str]
    unseen: Sequence[str]
    is_rack_whole: bool


def known_tiles(observer: Observer, events: Sequence[Event]) -> tuple[Knowledge, Knowledge]:
    """Return what the observer knew just before the last turn, and what they know now.

    The racks of the other players' events are never read, nor the tiles that they exchanged.
    """
    turns = _turns_of(events)
    tracker = _Tracker(observer, turns)
    for number in range(len(turns) - 1):
        tracker.follow(number)
    before = tracker.knowledge()
    if turns:
        tracker.follow(len(turns) - 1)
    tracker.count_after(len(turns) - 1)
    return before, tracker.knowledge()


def other_racks(knowledge: Knowledge, seat: int, observer: Observer) -> list[tuple[str, ...]]:
    """Return the known tiles of each player after *seat*, in the order of play.

    A record with a slip in it may imply tiles that are not unseen. Those are left out.
    """
    racks, available = [], Counter(observer.unseen)
    for later in range(1, observer.players):
        known = knowledge.racks[(seat + later) % observer.players] & available
        if known.total() > observer.rules.rack_size:
            known = Counter()
        available -= known
        racks.append(tuple(known.elements()))
    return racks


def known_in_view(
    board: Board, events: Sequence[Event], players: int, seat: int, rack: Sequence[str] | None
) -> tuple[list[tuple[str, ...]], tuple[str, str]]:
    """Return the racks after that of *seat* in a view, and the view's `known_before_last_turn`.

    *rack* is the whole of that seat's rack, or None if the view is a spectator's.
    """
    own_seat, own_rack = (None, ()) if rack is None else (seat, rack)
    unseen = unseen_tiles(board, own_rack)
    observer = Observer(board.rules, players, own_seat, own_rack, unseen, is_rack_whole=True)
    before, now = known_tiles(observer, events)
    racks, write = other_racks(now, seat, observer), codec_of(board.rules.tiles).write_rack
    if rack is None or players != 2:
        return racks, ("", "")
    return racks, (write(before.racks[1 - seat].elements()), write(before.bag.elements()))


class _Tracker:
    """Follows the turns from the first, and keeps what is certain after each."""

    def __init__(self, observer: Observer, turns: list[tuple[Event, bool]]) -> None:
        self._observer, self._turns, rack_size = observer, turns, observer.rules.rack_size
        self._racks: list[Tiles] = [Counter() for _ in range(observer.players)]
        self._bag: Tiles = Counter()
        # The game may have begun from a position, so its first bag is worked out backwards.
        played = sum(len(event.move or ()) for event, is_withdrawn in turns if not is_withdrawn)
        off_board = len(observer.unseen) + len(observer.rack) + played
        self._bag_size = max(0, off_board - observer.players * rack_size)
        self._own_rack_size = rack_size

    def knowledge(self) -> Knowledge:
        """Return a copy of what is certain now."""
        return Knowledge(tuple(rack.copy() for rack in self._racks), self._bag.copy())

    def follow(self, number: int) -> None:
        """Take the next turn into account, which has this number."""
        event, is_withdrawn = self._turns[number]
        seat = event.seat
        if is_withdrawn:
            self._racks[seat] |= _played(event)
        elif event.kind == "exchange":
            is_counted = event.tiles.isdecimal()
            count = (
                exchanged_count(event.tiles) if is_counted else self._tiles_in(event.tiles).total()
            )
            is_seen = seat == self._observer.seat and not is_counted
            returned = self._tiles_in(event.tiles) if is_seen else Counter[str]()
            self._racks[seat] = _after_losing_any(self._racks[seat], count)
            self._draw(number, count, returned)
            self._bag += returned
        elif event.move:
            count = min(len(event.move), self._bag_size)
            if self._racks[seat]:
                self._racks[seat] -= _played(event)
            if self._bag:
                self._draw(number, count, _played(event))
            self._bag_size -= count
            if seat == self._observer.seat:
                self._own_rack_size -= len(event.move) - count
        if self._bag:
            self.count_after(number)

    def count_after(self, number: int) -> None:
        """If the whole bag is known after a turn, give the one opponent the tiles left over."""
        observer = self._observer
        if observer.seat is None or observer.players != 2 or self._bag.total() != self._bag_size:
            return
        own_rack = self._own_rack_after(number)
        is_full = own_rack.total() == self._own_rack_size
        knows_own_rack = is_full or (observer.is_rack_whole and bool(own_rack))
        if knows_own_rack:
            off_board = Counter([*observer.unseen, *observer.rack])
            for event, is_withdrawn in self._turns[number + 1 :]:
                if not is_withdrawn:
                    off_board += _played(event)
            self._racks[1 - observer.seat] = off_board - own_rack - self._bag

    def _draw(self, number: int, count: int, given_up: Tiles) -> None:
        """Keep as known only what must still be in the bag after a turn has drawn *count* tiles."""
        event, seen = self._turns[number][0], Counter[str]()
        if event.seat == self._observer.seat:
            rack_before = self._tiles_in(event.rack)
            if rack_before.total() == self._own_rack_size:
                seen = self._own_rack_after(number) - (rack_before - given_up)
        self._bag = _after_losing_any(self._bag - seen, max(0, count - seen.total()))

    def _own_rack_after(self, number: int) -> Tiles:
        """Return the observer's rack after a turn. Their next turn shows it."""
        for event, _ in self._turns[number + 1 :]:
            if event.seat == self._observer.seat:
                return self._tiles_in(event.rack)
        return Counter(self._observer.rack)

    def _tiles_in(self, rack: str) -> Tiles:
        """Count the tiles of a rack as an event writes it."""
        return Counter(self._observer.rules.tiles.split(rack))


def _turns_of(events: Sequence[Event]) -> list[tuple[Event, bool]]:
    """Return each play, exchange and pass, and whether it was withdrawn."""
    turns: list[tuple[Event, bool]] = []
    for event in events:
        if event.kind in TURN_KINDS:
            turns.append((event, False))
        elif event.kind == "withdrawn" and turns:
            turns[-1] = (turns[-1][0], True)
    return turns


def _played(event: Event) -> Tiles:
    """Count the tiles that an event put on the board."""
    return Counter(tiles_used(event.move) if event.move else ())


def _after_losing_any(tiles: Tiles, count: int) -> Tiles:
    """Return the tiles that must remain if any *count* of them may have been taken."""
    return tiles - Counter(dict.fromkeys(tiles, count))
