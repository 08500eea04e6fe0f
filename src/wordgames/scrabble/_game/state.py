"""A game at one moment, and the rules that lead to the next. A state is never changed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from wordgames.errors import IllegalMoveError
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._pieces.ending import Scoreless, rack_scores, scoreless_limit
from wordgames.scrabble._pieces.move import BLANK, Move, tiles_used
from wordgames.scrabble._pieces.tiles import distribution_of
from wordgames.scrabble._turns import Event

Tiles = tuple[str, ...]

ChallengeRule = Literal["void", "single", "double", "five-point"]
CHALLENGE_RULES: tuple[ChallengeRule, ...] = get_args(ChallengeRule)


@dataclass(frozen=True)
class State:
    board: Board
    bag: Tiles  # drawn from the front
    racks: tuple[Tiles, ...]
    scores: tuple[int, ...]
    seat: int = 0
    scoreless: Scoreless = field(default_factory=Scoreless)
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
        kept = self._without(tiles_used(move), f"play {move}")
        board = self.board.copy()
        score = board.play(move, check_words=check_words)
        state = self._noted(self.seat, "play", score.total, move=move, score=score)
        state = state._holding(kept + self.bag[: len(move)], bag=self.bag[len(move) :])
        return replace(
            state,
            board=board,
            seat=self._next_seat,
            scoreless=self.scoreless.after("play"),
            before_play=replace(self, before_play=None) if open_to_challenge else None,
            ending=None if state.racks[self.seat] else "out",
        )

    def exchange(self, tiles: Sequence[str]) -> "State":
        """New tiles are drawn before the old ones go back. The caller then shuffles the bag."""
        rules = self.board.rules
        if not tiles:
            raise IllegalMoveError("an exchange needs at least one tile", "no-new-tile")
        written = self._write(tiles)
        kept = self._without(tiles, f"exchange {written}")
        if len(self.bag) < (needed := max(rules.exchange_minimum, len(tiles))):
            reason = f"the bag must hold {needed} tiles, and it has {len(self.bag)}"
            raise IllegalMoveError(f"cannot exchange {written}: {reason}", "bag-too-small")
        state = self._noted(self.seat, "exchange", 0, tiles=written)
        drawn, bag = self.bag[: len(tiles)], (*self.bag[len(tiles) :], *tiles)
        return state._holding(kept + drawn, bag=bag)._scoreless_turn("exchange")

    def pass_turn(self, *notes: str) -> "State":
        if self.ending:
            return replace(self, before_play=None)
        return self._noted(self.seat, "pass", 0, notes=notes)._scoreless_turn("pass")

    def challenge(
        self, rule: ChallengeRule, last_turn: Sequence[Event], *, upheld: bool
    ) -> "State":
        if (before := self.before_play) is None:
            raise IllegalMoveError("there is no play to challenge", "nothing-to-challenge")
        if upheld:
            play = last_turn[0]
            withdrawal = Event(
                play.seat, "withdrawn", play.rack, -play.points, play.total - play.points
            )
            undone = replace(before, events=(withdrawal,), scoreless=self.scoreless)
            return undone._scoreless_turn("withdrawn")
        if rule == "double":
            return self.pass_turn("#unsuccessful-challenge")
        state = self._noted(before.seat, "challenge-bonus", 5 if rule == "five-point" else 0)
        return replace(state, before_play=None)

    def settled(self) -> "State":
        """Score the racks of a game that has just ended."""
        state = self
        for score in rack_scores(self.board.rules, self.racks):
            state = state._noted(
                score.seat, score.kind, score.points, tiles=self._write(score.tiles)
            )
        return state

    def _write(self, tiles: Iterable[str]) -> str:
        return distribution_of(self.board.rules.tiles).write(tiles)

    @property
    def _next_seat(self) -> int:
        return (self.seat + 1) % len(self.racks)

    def _without(self, tiles: Sequence[str], action: str) -> Tiles:
        held = Counter(self.racks[self.seat])
        if missing := Counter(tiles) - held:
            reason = f"the rack lacks {self._write(missing.elements())}"
            if BLANK in missing and action.startswith("play"):
                reason += " (a lower-case letter is a blank)"
            raise IllegalMoveError(f"cannot {action}: {reason}", "not-on-rack")
        return tuple((held - Counter(tiles)).elements())

    def _holding(self, rack: Tiles, *, bag: Tiles) -> "State":
        racks = (*self.racks[: self.seat], rack, *self.racks[self.seat + 1 :])
        return replace(self, racks=racks, bag=bag)

    def _noted(self, seat: int, kind: str, points: int, **details: Any) -> "State":
        total = self.scores[seat] + points
        event = Event(seat, kind, self._write(self.racks[seat]), points, total, **details)
        scores = (*self.scores[:seat], total, *self.scores[seat + 1 :])
        return replace(self, scores=scores, events=(*self.events, event))

    def _scoreless_turn(self, kind: str) -> "State":
        scoreless = self.scoreless.after(kind)
        stalled = scoreless.turns >= scoreless_limit(self.board.rules, len(self.racks))
        return replace(
            self,
            seat=self._next_seat,
            scoreless=scoreless,
            before_play=None,
            ending="scoreless" if stalled else None,
        )
