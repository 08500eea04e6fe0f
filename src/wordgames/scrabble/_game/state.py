"""A game at one moment, and the rules that lead to the next. A state is never changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wordgames.errors import IllegalMoveError
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._pieces.move import BLANK, Move
from wordgames.scrabble._turns import Event

Tiles = tuple[str, ...]

CHALLENGE_RULES = ("void", "single", "double", "five-point")


@dataclass(frozen=True)
class State:
    board: Board
    bag: Tiles  # drawn from the front
    racks: tuple[Tiles, ...]
    scores: tuple[int, ...]
    seat: int = 0
    scoreless: int = 0
    events: tuple[Event, ...] = ()  # of the turn that led here
    before_play: "State | None" = None  # set while the last play can be challenged
    ending: str | None = None  # "out", "scoreless" or "blocked"; it waits for any challenge

    @classmethod
    def deal(cls, board: Board, bag: Tiles, players: int) -> "State":
        size = board.rules.rack_size
        racks = tuple(bag[seat * size : (seat + 1) * size] for seat in range(players))
        return cls(board, bag[players * size :], racks, (0,) * players)

    @property
    def is_over(self) -> bool:
        return self.ending is not None and self.before_play is None

    @property
    def can_exchange(self) -> bool:
        return len(self.bag) >= max(self.board.rules.exchange_minimum, 1)

    def play(self, move: Move, *, check_words: bool, open_to_challenge: bool) -> "State":
        kept = self._without(move._tiles_used(), f"play {move}")
        board = self.board.copy()
        score = board._score(move, check_words=check_words)
        board._place(move)
        state = self._noted(self.seat, "play", score.total, move=move, score=score)
        state = state._holding(kept + self.bag[: len(move)], bag=self.bag[len(move) :])
        return replace(
            state,
            board=board,
            seat=self._next_seat,
            scoreless=0,
            before_play=replace(self, before_play=None) if open_to_challenge else None,
            ending=None if state.racks[self.seat] else "out",
        )

    def exchange(self, tiles: Sequence[str]) -> "State":
        """New tiles are drawn before the old ones go back. The caller then shuffles the bag."""
        rules = self.board.rules
        if not tiles:
            raise IllegalMoveError("an exchange needs at least one tile", "no-new-tile")
        written = rules.tiles._write(tiles)
        kept = self._without(tiles, f"exchange {written}")
        if len(self.bag) < (needed := max(rules.exchange_minimum, len(tiles))):
            reason = f"the bag must hold {needed} tiles, and it has {len(self.bag)}"
            raise IllegalMoveError(f"cannot exchange {written}: {reason}", "bag-too-small")
        state = self._noted(self.seat, "exchange", 0, tiles=written)
        drawn, bag = self.bag[: len(tiles)], (*self.bag[len(tiles) :], *tiles)
        return state._holding(kept + drawn, bag=bag)._scoreless_turn()

    def pass_turn(self, *notes: str) -> "State":
        if self.ending:
            return replace(self, before_play=None)
        return self._noted(self.seat, "pass", 0, notes=notes)._scoreless_turn()

    def challenge(self, rule: str, last_turn: Sequence[Event], *, upheld: bool) -> "State":
        if (before := self.before_play) is None:
            raise IllegalMoveError("there is no play to challenge", "nothing-to-challenge")
        if upheld:
            play = last_turn[0]
            withdrawal = Event(
                play.seat, "withdrawn", play.rack, -play.points, play.total - play.points
            )
            return replace(before, events=(withdrawal,))._scoreless_turn()
        if rule == "double":
            return self.pass_turn("#unsuccessful-challenge")
        state = self._noted(before.seat, "challenge-bonus", 5 if rule == "five-point" else 0)
        return replace(state, before_play=None)

    def settled(self) -> "State":
        """Score the racks of a game that has just ended."""
        rules, state = self.board.rules, self
        if rules.rack_scoring == "none":
            return state
        if self.ending == "out":
            left = [tile for rack in self.racks for tile in rack]
            gain = rules.tiles._value(left) * (2 if rules.rack_scoring == "tournament" else 1)
            state = state._noted(
                self.racks.index(()), "out-bonus", gain, tiles=rules.tiles._write(left)
            )
        if self.ending != "out" or rules.rack_scoring == "home":
            for seat, rack in enumerate(self.racks):
                if rack:
                    loss = rules.tiles._value(rack)
                    state = state._noted(
                        seat, "rack-penalty", -loss, tiles=rules.tiles._write(rack)
                    )
        return state

    @property
    def _next_seat(self) -> int:
        return (self.seat + 1) % len(self.racks)

    def _without(self, tiles: Sequence[str], action: str) -> Tiles:
        held, write = Counter(self.racks[self.seat]), self.board.rules.tiles._write
        if missing := Counter(tiles) - held:
            hint = " (a lower-case letter is a blank)" * (BLANK in missing and "play" in action)
            reason = f"the rack lacks {write(missing.elements())}{hint}"
            raise IllegalMoveError(f"cannot {action}: {reason}", "not-on-rack")
        return tuple((held - Counter(tiles)).elements())

    def _holding(self, rack: Tiles, *, bag: Tiles) -> "State":
        racks = (*self.racks[: self.seat], rack, *self.racks[self.seat + 1 :])
        return replace(self, racks=racks, bag=bag)

    def _noted(self, seat: int, kind: str, points: int, **details: Any) -> "State":
        total = self.scores[seat] + points
        event = Event(
            seat, kind, self.board.rules.tiles._write(self.racks[seat]), points, total, **details
        )
        scores = (*self.scores[:seat], total, *self.scores[seat + 1 :])
        return replace(self, scores=scores, events=(*self.events, event))

    def _scoreless_turn(self) -> "State":
        stalled = self.scoreless + 1 >= self.board.rules._scoreless_limit(len(self.racks))
        return replace(
            self,
            seat=self._next_seat,
            scoreless=self.scoreless + 1,
            before_play=None,
            ending="scoreless" if stalled else None,
        )
