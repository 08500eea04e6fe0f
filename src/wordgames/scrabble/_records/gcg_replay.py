"""Follow a record's events on a board, and compare what they say with the rules."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from wordgames._support.checks import quote
from wordgames.errors import NotationError, WordGamesError
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import PLAYER_LIMIT, Position, tiles_showing
from wordgames.scrabble._pieces.ending import out_bonus
from wordgames.scrabble._pieces.move import BLANK, Move, tiles_used
from wordgames.scrabble._pieces.rack import read_rack
from wordgames.scrabble._pieces.scoring import Score
from wordgames.scrabble._records.gcg_lines import EventFields, GcgEntry
from wordgames.scrabble._records.record import Problem
from wordgames.scrabble._turns.turns import RACK_KINDS, TURN_KINDS, Event

PLAYER_PRAGMA = re.compile(f"player([1-{PLAYER_LIMIT}])")


def notes_of(entry: GcgEntry) -> tuple[str, ...]:
    """Return the text of each note that follows an entry."""
    return tuple("\n".join(lines).rstrip() for lines in entry.notes)


class GcgReplay:
    """The board and the totals, as far as the file has been followed.

    Attributes:
        board: The board after the events so far.
        events: Those events.
        problems: Where they disagree with the rules.
        nicknames: Each seat's nickname, which is empty until it is known.
        names: The full names that the ``#player`` lines give, by seat.
    """

    def __init__(self, board: Board, settings: dict[str, str], start: Position | None) -> None:
        self.board = board
        self.events: list[Event] = []
        self.problems: list[Problem] = []
        self.nicknames = [""] * (len(start.scores) if start else 2)
        self.names: dict[int, str] = {}
        for pragma, value in settings.items():
            if match := PLAYER_PRAGMA.fullmatch(pragma):
                seat = int(match[1]) - 1
                self.nicknames += [""] * (seat + 1 - len(self.nicknames))
                # The value is a nickname and then a full name. Either may be missing.
                self.nicknames[seat], self.names[seat], *_ = *value.split(None, 1), "", ""
        self._tile_set = board.rules.tiles
        self._are_players_declared = bool(self.names)
        self._totals: Counter[int] = Counter(dict(enumerate(start.scores if start else ())))
        self._last_turn: Event | None = None
        self._can_withdraw = False
        self._line = 0
        self._are_lone_numbers_points = False

    def follow(self, entry: GcgEntry, action: EventFields) -> None:
        """Add one event, and note any way in which it disagrees with the rules."""
        self._line = entry.line
        kind = action.kind
        if entry.our_notes.get("unknown") == "rack":
            action = replace(action, rack="")
        if kind == "rack":
            # If the points do not tell, a player who has no rack is the one who went out.
            is_gain = action.points > 0 if action.points else not action.rack
            kind = "out-bonus" if is_gain else "rack-penalty"
        seat, rack = self._seat_of(entry.nickname, kind), self._read_tiles(action.rack)
        if len(rack) > self.board.rules.rack_size:
            self._add_problem(f"the rack {quote(action.rack)} has {len(rack)} tiles")
        if kind == "exchange":
            self._check_exchange(rack, action)
        on_board = tiles_showing(self.board, [])
        move, score, allowed = self._apply(kind, seat, rack, action)
        if kind in TURN_KINDS:
            self._check_supply(Counter(rack) | Counter(tiles_used(move) if move else ()), on_board)
        before = self._totals[seat]
        action = self._with_lone_number_placed(action, before, allowed)
        points = action.points
        # Missing points come from the total, or else from the rules. Some files give 0 for a
        # withdrawal, and show its cost only in the total.
        if action.total is not None and (points is None or (kind == "withdrawn" and points == 0)):
            points = action.total - before
        elif points is None:
            points = allowed[0] if allowed else 0
        if allowed and points not in allowed:
            what = action.detail if kind == "play" else f"the {kind.replace('-', ' ')}"
            self._add_problem(f"{what} scores {' or '.join(map(str, allowed))}, not {points}")
        total = self._totals[seat] = before + points if action.total is None else action.total
        if total != before + points:
            self._add_problem(f"{before} and {points:+} make {before + points}, not {total}")
        shown = "" if kind == "out-bonus" else self._tile_set._write_rack(rack)
        tiles = "" if kind == "play" else self._as_in_a_game(action.detail)
        notes, pragmas = notes_of(entry), tuple(entry.pragmas)
        phonies = tuple(entry.our_notes.get("phonies", "").split())
        event = Event(seat, kind, shown, points, total, move, score, tiles, notes, pragmas, phonies)
        self.events.append(event)
        if kind in TURN_KINDS:
            self._last_turn = event

    def pending_rack(self, text: str) -> str:
        """Return the mover's rack as a last pragma gives it, unless the game is in fact over."""
        if any(event.kind in RACK_KINDS for event in self.events):
            return ""
        try:
            return self._tile_set._write_rack(read_rack(text.replace("_", BLANK), self.board.rules))
        except WordGamesError:
            return ""

    def _apply(
        self, kind: str, seat: int, rack: list[str], action: EventFields
    ) -> tuple[Move | None, Score | None, list[int]]:
        """Make an event's change to the board.

        Return its move, its score, and the points that the rules allow for it. That list is empty
        if any points are allowed.
        """
        last = self._last_turn
        if kind == "play":
            move = self.board.parse_move(action.detail)
            score = self.board.play(move)
            self._can_withdraw = True
            used = Counter(tiles_used(move))
            if self._is_impossible(used, rack):
                self._add_problem(f"{action.detail} cannot be made from the rack {action.rack}")
            return move, score, [score.total]
        if kind == "withdrawn":
            if not (last and last.move and last.seat == seat and self._can_withdraw):
                raise NotationError("a withdrawal must follow the same player's play")
            self.board.undo()
            self._can_withdraw = False
            return None, None, [-last.points]
        if action.kind == "rack":
            left = self._tile_set._total_points(self._read_tiles(action.detail))
            bonuses = [out_bonus("tournament", left), out_bonus("home", left)]
            allowed = bonuses if kind == "out-bonus" else [-left]
            return None, None, allowed if action.detail else []
        return None, None, [0] if kind in TURN_KINDS else []

    def _with_lone_number_placed(
        self, action: EventFields, before: int, allowed: list[int]
    ) -> EventFields:
        """Decide whether a line's only number, if it has no sign, is its points or the total.

        It is whichever is nearer to what the rules give. If they do not say, it is the same as on
        the last line where they did.
        """
        if action.points is not None or action.total is None:
            return action
        if allowed and before:
            error_as_points = min(abs(action.total - points) for points in allowed)
            error_as_total = min(abs(action.total - before - points) for points in allowed)
            self._are_lone_numbers_points = error_as_points < error_as_total
        if self._are_lone_numbers_points:
            return replace(action, points=action.total, total=None)
        return action

    def _is_impossible(self, tiles: Counter[str], rack: list[str]) -> bool:
        """Return whether no rack that has the tiles shown could also have these."""
        lacking = tiles - Counter(rack)
        return bool(lacking) and len(rack) + lacking.total() > self.board.rules.rack_size

    def _check_exchange(self, rack: list[str], action: EventFields) -> None:
        """Report an exchange that the rack or the bag does not allow."""
        rules = self.board.rules
        if action.detail.isdecimal():
            count = int(action.detail[:9])
        else:
            tiles = Counter(self._read_tiles(action.detail))
            count = tiles.total()
            if self._is_impossible(tiles, rack):
                self._add_problem(
                    f"{action.detail} cannot be exchanged from the rack {action.rack}"
                )
        off_board = len(rules.tiles) - len(self.board._tiles)
        bag_size = max(0, off_board - len(self.nicknames) * rules.rack_size)
        if count > rules.rack_size:
            self._add_problem(f"{count} tiles are exchanged, and a rack holds {rules.rack_size}")
        elif bag_size < (needed := max(count, rules.exchange_minimum)):
            self._add_problem(
                f"this exchange needs {needed} tiles in the bag, which has {bag_size}"
            )

    def _check_supply(self, held: Counter[str], on_board: Counter[str]) -> None:
        """Report each tile of which a player holds more than the board has left."""
        for tile, count in held.items():
            in_set = self._tile_set.count(tile)
            if count + on_board[tile] > in_set:
                places = f"{count} on the rack and {on_board[tile]} on the board"
                self._add_problem(
                    f"there are too many of {tile}: {places}, and the set has {in_set}"
                )

    def _seat_of(self, nickname: str, kind: str) -> int:
        """Return the seat of an event's player. A new nickname takes the first free seat."""
        known = self.nicknames
        if known.count(nickname) > 1:
            # Only the order of turns tells apart players who share a nickname.
            if self._last_turn is None:
                return 0
            last_seat = self._last_turn.seat
            is_next_penalty = kind == "rack-penalty" and self.events[-1].seat == last_seat
            is_next_player = kind in TURN_KINDS or is_next_penalty
            return (last_seat + 1) % len(known) if is_next_player else last_seat
        with suppress(ValueError):
            return known.index(nickname)
        with suppress(ValueError):
            return [name.casefold() for name in known].index(nickname.casefold())
        if "" not in known:
            if self._are_players_declared or len(known) == PLAYER_LIMIT:
                raise NotationError(f"{quote(nickname)} is not one of the players")
            known.append("")
        known[seat := known.index("")] = nickname
        return seat

    def _read_tiles(self, text: str) -> list[str]:
        """Return the tiles of a rack. Some programs write a blank as an underscore."""
        pieces = self._tile_set._split(text.replace("_", BLANK))
        return [self._tile_set._read_tile(piece) for piece in pieces]

    def _as_in_a_game(self, tiles: str) -> str:
        """Write exchanged or leftover tiles as `Game` does. A number of tiles stays as it is."""
        return tiles if tiles.isdecimal() else self._tile_set._write_rack(self._read_tiles(tiles))

    def _add_problem(self, message: str) -> None:
        self.problems.append(Problem(self._line, message))
