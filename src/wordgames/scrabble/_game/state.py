"""A game at one moment, and the rules that lead to the next. A state is never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NoReturn, TypeVar, get_args

from wordgames._support.checks import counted
from wordgames.errors import IllegalMoveError
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import PLAYER_LIMIT
from wordgames.scrabble._game.turns import LOST_CHALLENGE_NOTE, Event, as_others_see
from wordgames.scrabble._pieces.ending import Scoreless, rack_scores
from wordgames.scrabble._pieces.move import BLANK, Move, tiles_used
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

TileSequence = tuple[str, ...]
T = TypeVar("T")

ChallengeRule = Literal["void", "single", "double", "five-point", "ten-point", "five-points-a-word"]
"""The name of a challenge rule, as `Game` takes it. ``typing.get_args`` lists them."""

CHALLENGE_RULES: tuple[ChallengeRule, ...] = get_args(ChallengeRule)
_CHALLENGE_BONUS = {"five-point": 5, "ten-point": 10, "five-points-a-word": 5}


@dataclass(frozen=True)
class GameState:
    """A game at one moment, with its hidden tiles. A method for a turn returns the next state.

    Attributes:
        board: The board. It is copied before a play, so earlier states keep theirs.
        bag: The tiles in the bag, which are drawn from the front.
        racks: Each seat's tiles.
        scores: Each seat's total.
        seat: The player to move.
        scoreless: The run of scoreless turns that led here.
        events: The events of the step that led here.
        before_play: The state before the last play, while that play can be challenged.
        last_play: The event of the last play.
        ending: Why the game ends, as in `Game.ending`. It is not over while `before_play` is set.
        exchanges: How often each seat has exchanged.
        resigned: The seats that have resigned.
    """

    board: Board
    bag: TileSequence
    racks: tuple[TileSequence, ...]
    scores: tuple[int, ...]
    seat: int = 0
    scoreless: Scoreless = field(default_factory=Scoreless)
    events: tuple[Event, ...] = ()
    before_play: "GameState | None" = None
    last_play: Event | None = None
    ending: str | None = None
    resigned: frozenset[int] = frozenset()
    exchanges: tuple[int, ...] = (0,) * PLAYER_LIMIT

    @classmethod
    def deal(cls, board: Board, bag: TileSequence, players: int) -> "GameState":
        """Return a game's first state, with a rack for each player from the front of the bag."""
        size = board.rules.rack_size
        racks = tuple(bag[seat * size : (seat + 1) * size] for seat in range(players))
        return cls(board, bag[players * size :], racks, (0,) * players)

    @property
    def is_over(self) -> bool:
        return self.ending is not None and self.before_play is None

    @property
    def players_left(self) -> int:
        return len(self.racks) - len(self.resigned)

    @cached_property
    def public_events(self) -> tuple[Event, ...]:
        """The `events` as the other players saw them."""
        return tuple(as_others_see(event, self.board.rules.tiles) for event in self.events)

    def check_in_progress(self) -> None:
        """Raise if the game is over."""
        if self.is_over:
            raise IllegalMoveError("the game is over", "game-over")

    def play(self, move: Move, *, check_words: bool, can_challenge: bool) -> "GameState":
        """Place a move from the rack of the player to move, score it, and refill the rack."""
        kept = kept_after_play(self.board.rules, self.racks[self.seat], move)
        board = self.board.copy()
        score = board.play(move, check_words=check_words)
        event = self._event(self.seat, "play", score.total, move=move, score=score)
        rack = kept + self.bag[: len(move)]
        return replace(
            self,
            board=board,
            bag=self.bag[len(move) :],
            racks=_replace_at(self.racks, self.seat, rack),
            scores=_replace_at(self.scores, self.seat, event.total),
            events=(event,),
            last_play=event,
            seat=self._next_seat,
            scoreless=self.scoreless.after("play", board.rules),
            before_play=replace(self, before_play=None) if can_challenge else None,
            ending=None if rack else "out",
        )

    def exchange(self, tiles: Sequence[str]) -> "GameState":
        """Draw new tiles, and then put the old ones in the bag. The caller must shuffle it."""
        rules, made = self.board.rules, self.exchanges[self.seat]
        kept = kept_after_exchange(rules, self.racks[self.seat], tiles, len(self.bag), made)
        given_up = codec_of(rules.tiles).write_rack(tiles)
        state = self._with_event(self.seat, "exchange", 0, tiles=given_up)
        state = replace(state, exchanges=_replace_at(self.exchanges, self.seat, made + 1))
        drawn, bag = self.bag[: len(tiles)], (*self.bag[len(tiles) :], *tiles)
        racks = _replace_at(self.racks, self.seat, kept + drawn)
        return replace(state, racks=racks, bag=bag)._scoreless_turn("exchange")

    def pass_turn(self, *notes: str) -> "GameState":
        """Pass. After a play that would end the game, this accepts that play."""
        if self.ending:
            return replace(self, before_play=None)
        return self._with_event(self.seat, "pass", 0, notes=notes)._scoreless_turn("pass")

    def withdraw(self, phonies: tuple[str, ...]) -> "GameState":
        """Uphold a challenge. Any penalty or resignation since the play stands."""
        before, play = self.challengeable_play()
        undone = replace(
            before, scores=self.scores, scoreless=self.scoreless, resigned=self.resigned, events=()
        )
        undone = undone._with_event(play.seat, "withdrawn", -play.points, phonies=phonies)
        return undone._scoreless_turn("withdrawn")

    def reject_challenge(self, rule: ChallengeRule) -> "GameState":
        """Let a valid play stand, and apply what the rule says a wrong challenge costs."""
        _, play = self.challengeable_play()
        if rule == "double":
            return self.pass_turn(LOST_CHALLENGE_NOTE)
        points = _CHALLENGE_BONUS.get(rule, 0)
        if rule == "five-points-a-word":
            points *= len(play.score.words) if play.score else 0
        return replace(self._with_event(play.seat, "challenge-bonus", points), before_play=None)

    def penalize(self, seat: int, points: int) -> "GameState":
        """Take points from a player."""
        return self._with_event(seat, "time-penalty", -points)

    def resign(self, seat: int) -> "GameState":
        """Take a player out, with their tiles. The game goes on if two or more are left."""
        if seat in self.resigned:
            raise IllegalMoveError("that player has already resigned", "resigned")
        event = Event(seat, "resignation", "", 0, self.scores[seat])
        state = replace(self, events=(event,), resigned=self.resigned | {seat})
        if state.players_left == 1:
            return replace(state, before_play=None, ending="resignation")
        return replace(state, seat=state._next_seat) if seat == self.seat else state

    def challengeable_play(self) -> tuple["GameState", Event]:
        """Return the state before the last play and its event, or raise if none is open."""
        if self.before_play is None or self.last_play is None:
            refuse_challenge()
        return self.before_play, self.last_play

    def with_racks_scored(self) -> "GameState":
        """Score the racks of a game that has just ended."""
        if self.ending == "resignation":
            return self
        events, totals = rack_events(self.board.rules, self.racks, self.scores)
        return replace(self, scores=totals, events=(*self.events, *events))

    @property
    def _next_seat(self) -> int:
        seat = (self.seat + 1) % len(self.racks)
        while seat in self.resigned:
            seat = (seat + 1) % len(self.racks)
        return seat

    def _event(self, seat: int, kind: str, points: int, **details: Any) -> Event:
        """Return an event for a player, with their present rack and their new total."""
        rack = codec_of(self.board.rules.tiles).write_rack(self.racks[seat])
        return Event(seat, kind, rack, points, self.scores[seat] + points, **details)

    def _with_event(self, seat: int, kind: str, points: int, **details: Any) -> "GameState":
        """Return this state with one more event, and with its points added to the total."""
        event = self._event(seat, kind, points, **details)
        scores = _replace_at(self.scores, seat, event.total)
        return replace(self, scores=scores, events=(*self.events, event))

    def _scoreless_turn(self, kind: str) -> "GameState":
        """Count a scoreless turn, which may end the game, and move on to the next player."""
        scoreless = self.scoreless.after(kind, self.board.rules)
        stalled = not scoreless.passes_to_end(self.board.rules, self.players_left)
        return replace(
            self,
            seat=self._next_seat,
            scoreless=scoreless,
            before_play=None,
            ending="scoreless" if stalled else None,
        )


def kept_after_play(rules: Rules, rack: Sequence[str], move: Move) -> TileSequence:
    """Return the tiles that a move leaves on a rack, or raise if the rack lacks some of its own."""
    return _rack_without(rules, rack, tiles_used(move), "play", move)


def kept_after_exchange(
    rules: Rules, rack: Sequence[str], tiles: Sequence[str], bag_size: int, exchanges_made: int
) -> TileSequence:
    """Return the tiles that an exchange leaves on a rack, or raise if it is illegal."""
    if not tiles:
        raise IllegalMoveError("an exchange needs at least one tile", "no-new-tile")
    written = codec_of(rules.tiles).write_rack(tiles)
    kept = _rack_without(rules, rack, tiles, "exchange", written)
    if bag_size < (needed := max(rules.exchange_minimum, len(tiles))):
        reason = f"the bag must hold {needed} tiles, and it has {bag_size}"
        raise IllegalMoveError(f"cannot exchange {written}: {reason}", "bag-too-small")
    if exchanges_made == rules.exchange_limit:
        reason = f"a player may exchange only {counted(exchanges_made, 'time')}"
        raise IllegalMoveError(f"cannot exchange {written}: {reason}", "no-exchanges-left")
    return kept


def _rack_without(
    rules: Rules, rack: Sequence[str], tiles: Sequence[str], verb: str, turn: object
) -> TileSequence:
    """Return a rack without some tiles, or raise "cannot *verb* *turn*"."""
    kept, missing = list(rack), []
    for tile in tiles:
        if tile in kept:
            kept.remove(tile)
        else:
            missing.append(tile)
    if missing:
        unknown = set(missing) - codec_of(rules.tiles).codes.keys()
        written = "".join(missing) if unknown else codec_of(rules.tiles).write_rack(missing)
        reason = f"the rack lacks {written}"
        if BLANK in missing and verb == "play":
            reason += " (a lower-case letter is a blank)"
        raise IllegalMoveError(f"cannot {verb} {turn}: {reason}", "not-on-rack")
    return tuple(kept)


def refuse_challenge() -> NoReturn:
    """Raise the error for a challenge when no play is open to one."""
    raise IllegalMoveError("there is no play to challenge", "nothing-to-challenge")


def rack_events(
    rules: Rules, racks: Sequence[Sequence[str]], scores: Sequence[int]
) -> tuple[list[Event], tuple[int, ...]]:
    """Return the events that score the racks of a finished game, and the totals after them."""
    events, totals, write = [], list(scores), codec_of(rules.tiles).write_rack
    for seat, kind, points, tiles in rack_scores(rules, racks):
        totals[seat] += points
        events.append(
            Event(seat, kind, write(racks[seat]), points, totals[seat], tiles=write(tiles))
        )
    return events, tuple(totals)


def _replace_at(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])


def with_ending_applied(state: GameState, blocked: bool | None = None) -> GameState:
    """End the game if nobody can form a word, and score the racks if it has ended.

    A saved game says whether it was *blocked*. If that is None, the racks are searched for moves.
    """
    board = state.board
    if not state.ending and board.rules.ends_when_blocked and board.lexicon is not None:
        if blocked is None:
            racks = (rack for seat, rack in enumerate(state.racks) if seat not in state.resigned)
            blocked = not any(map(board.has_move, racks))
        state = replace(state, ending="blocked") if blocked else state
    return state.with_racks_scored() if state.is_over else state
