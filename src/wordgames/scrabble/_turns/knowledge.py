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

from wordgames.scrabble._pieces.move import tiles_used
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._turns.turns import TURN_KINDS, Event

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
    if not any(_may_reveal(event, observer) for event in events):
        nothing = Knowledge((Counter(),) * observer.players, Counter())
        if len(observer.unseen) > observer.rules.rack_size:
            return nothing, nothing
    turns = _turns_of(events)
    tracker = _Tracker(observer, [event for event, is_withdrawn in turns if not is_withdrawn])
    before = tracker.knowledge()
    for number, (event, is_withdrawn) in enumerate(turns):
        before = tracker.knowledge()
        if is_withdrawn:
            tracker.racks[event.seat] |= _played(event)
            continue
        own_later = (later for later, _ in turns[number + 1 :] if later.seat == observer.seat)
        if (next_own := next(own_later, None)) is None:
            tracker.take(event, Counter(observer.rack))
        else:
            tracker.take(event, tracker.tiles_in(next_own.rack))
    tracker.count(Counter(observer.rack))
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


def written_for_inference(knowledge: Knowledge, observer: Observer) -> tuple[str, str]:
    """Return as text the tiles known to be on a single opponent's rack, and those in the bag."""
    if observer.seat is None or observer.players != 2:
        return "", ""
    write = observer.rules.tiles._write_rack
    return write(knowledge.racks[1 - observer.seat].elements()), write(knowledge.bag.elements())


class _Tracker:
    """Follows the turns that stood, from the first, and keeps what is certain after each."""

    def __init__(self, observer: Observer, turns: Sequence[Event]) -> None:
        self._observer, rules = observer, observer.rules
        self.racks: list[Tiles] = [Counter() for _ in range(observer.players)]
        self._bag: Tiles = Counter()
        # The game may have begun from a position, so its start is worked out backwards.
        self._off_board = Counter([*observer.unseen, *observer.rack])
        for event in turns:
            self._off_board += _played(event)
        self._bag_size = max(0, self._off_board.total() - observer.players * rules.rack_size)
        self._own_rack_size = rules.rack_size

    def knowledge(self) -> Knowledge:
        """Return a copy of what is certain now."""
        return Knowledge(tuple(rack.copy() for rack in self.racks), self._bag.copy())

    def tiles_in(self, rack: str) -> Tiles:
        """Count the tiles of a rack as an event writes it."""
        return Counter(self._observer.rules.tiles._split(rack))

    def take(self, event: Event, own_rack: Tiles) -> None:
        """Follow one turn, after which the observer holds *own_rack*."""
        played, returned = _played(event), Counter[str]()
        drawn_count = min(played.total(), self._bag_size)
        if event.kind == "exchange":
            is_counted = event.tiles.isdigit()
            drawn_count = int(event.tiles) if is_counted else self.tiles_in(event.tiles).total()
            if event.seat == self._observer.seat and not is_counted:
                returned = self.tiles_in(event.tiles)
            self.racks[event.seat] = _after_losing_any(self.racks[event.seat], drawn_count)
        else:
            self._bag_size -= drawn_count
        self.racks[event.seat] -= played
        self._off_board -= played
        drawn = Counter[str]()
        if event.seat == self._observer.seat:
            rack_before = self.tiles_in(event.rack)
            if rack_before.total() == self._own_rack_size:
                drawn = own_rack - (rack_before - played - returned)
            if event.kind == "play":
                self._own_rack_size -= played.total() - drawn_count
        unknown_draws = max(0, drawn_count - drawn.total())
        self._bag = _after_losing_any(self._bag - drawn, unknown_draws) + returned
        self.count(own_rack)

    def count(self, own_rack: Tiles) -> None:
        """If the whole bag is known, give the one opponent every tile that is left over."""
        observer = self._observer
        if observer.seat is None or observer.players != 2 or self._bag.total() != self._bag_size:
            return
        if (observer.is_rack_whole and own_rack) or own_rack.total() == self._own_rack_size:
            self.racks[1 - observer.seat] = self._off_board - own_rack - self._bag


def _may_reveal(event: Event, observer: Observer) -> bool:
    """Return whether an event can tell the observer where a hidden tile is."""
    return event.kind == "withdrawn" or (event.kind == "exchange" and event.seat == observer.seat)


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
