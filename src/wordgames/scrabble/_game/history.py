"""`GameHistory`: the steps that a game has taken, and the state that each one led to."""

from collections import Counter
from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from wordgames.errors import ArgumentError, IllegalMoveError, NothingToUndoError
from wordgames.scrabble._board.board import phonies_in
from wordgames.scrabble._game.dealing import shuffled_bag
from wordgames.scrabble._game.state import ChallengeRule, GameState, with_ending_applied
from wordgames.scrabble._game.turns import RACK_KINDS, Event, Turn
from wordgames.scrabble._game.typed import read_turn
from wordgames.scrabble._pieces.move import PASS, Exchange, Move
from wordgames.scrabble._pieces.notation import read_rack

STEP_KINDS = ("play", "exchange", "pass", "challenge", "withdrawal", "penalty", "resignation")


class GameStep(NamedTuple):
    """A turn, a penalty or a resignation, with all that is needed to take it again.

    It holds the results of the shuffle and of the lexicon, so a saved game depends on neither.

    Attributes:
        kind: One of `STEP_KINDS`. A challenge that succeeds is a "withdrawal".
        tiles: The move that is played, or the tiles that are exchanged.
        bag: The new order of the bag, if tiles went back into it.
        phonies: The words for which a play is withdrawn.
        seat: The player who is penalized or resigns.
        points: The size of a penalty.
    """

    kind: str
    tiles: Move | str = ""
    bag: tuple[str, ...] = ()
    phonies: tuple[str, ...] = ()
    seat: int = 0
    points: int = 0


class GameHistory:
    """All that has happened in a game, with players known only by their seats.

    Attributes:
        steps: The steps, oldest first.
        states: The state after the deal, and then the state after each step.
    """

    def __init__(self, dealt: GameState, seed: int, challenge: ChallengeRule) -> None:
        self._dealt, self._seed, self._challenge = dealt, seed, challenge
        self.steps: list[GameStep] = []
        self.states = [with_ending_applied(dealt)]

    def step_for(self, turn: Turn) -> GameStep:
        """Return the step for a turn of the player to move. A challenge is decided here."""
        state = self.states[-1]
        turn = read_turn(turn, state.board)
        if isinstance(turn, Move):
            return GameStep("play", turn)
        if isinstance(turn, Exchange):
            return GameStep("exchange", turn.tiles)
        if turn == PASS:
            return GameStep("pass")
        _, play = state.challengeable_play()
        phonies = phonies_in(state.board, play.score) if play.score else ()
        return GameStep("withdrawal" if phonies else "challenge", phonies=phonies)

    def take(self, step: GameStep) -> tuple[Event, ...]:
        """Take a new step, and return its events as every player may see them.

        If the step is illegal, raise and change nothing.
        """
        state = self._state_after(step, check_words=self._challenge == "void")
        if step.kind in ("exchange", "withdrawal"):
            bag = shuffled_bag(state.board.rules, state.bag, self._seed, len(self.steps) + 1)
            step, state = step._replace(bag=bag), replace(state, bag=bag)
        self._append(step, state)
        return self.states[-1].public_events

    def replay(self, steps: Iterable[GameStep], blocked: Collection[int]) -> None:
        """Take a saved game's steps from the deal, without consulting the lexicon.

        *blocked* has each number of steps after which nobody could form a word.
        """
        self.states = [with_ending_applied(self._dealt, 0 in blocked)]
        for number, step in enumerate(steps, 1):
            state = self._state_after(step, check_words=False)
            if step.bag:
                if Counter(step.bag) != Counter(state.bag):
                    raise ArgumentError(f"the bag after turn {number} has the wrong tiles")
                state = replace(state, bag=step.bag)
            self._append(step, state, number in blocked)

    def undo(self) -> None:
        """Take back the last step."""
        if not self.steps:
            raise NothingToUndoError("no turn has been taken in this game")
        self.steps.pop()
        self.states.pop()

    def copy(self) -> "GameHistory":
        """Return an independent history. States never change, so the two share them."""
        other = copy(self)
        other.steps, other.states = self.steps.copy(), self.states.copy()
        return other

    def events(self) -> tuple[Event, ...]:
        """Return every event so far, with its rack."""
        return tuple(event for state in self.states for event in state.events)

    def public_events(self) -> tuple[Event, ...]:
        """Return every event so far, as the other players saw it."""
        return tuple([event for state in self.states for event in state.public_events])

    def leaders(self) -> list[int]:
        """Return the seats with the highest total, of those who have not resigned."""
        state = self.states[-1]
        # Where the rules break ties, the higher total before the racks were counted wins.
        before_racks = list(state.scores)
        if state.board.rules.breaks_ties:
            for event in self.events():
                if event.kind in RACK_KINDS:
                    before_racks[event.seat] -= event.points
        seats = [seat for seat in range(len(state.scores)) if seat not in state.resigned]
        ranks = {seat: (state.scores[seat], before_racks[seat]) for seat in seats}
        return [seat for seat in seats if ranks[seat] == max(ranks.values())]

    def _append(self, step: GameStep, state: GameState, is_blocked: bool | None = None) -> None:
        # A penalty may follow the end of the game, and must not score the racks a second time.
        was_over = self.states[-1].is_over
        self.states.append(state if was_over else with_ending_applied(state, is_blocked))
        self.steps.append(step)

    def _state_after(self, step: GameStep, *, check_words: bool) -> GameState:
        """Return the state that a step leads to, before any shuffle and any scoring of racks."""
        state = replace(self.states[-1], events=())
        if step.kind == "penalty":
            return state.penalize(step.seat, step.points)
        state.check_in_progress()
        if step.kind == "resignation":
            return state.resign(step.seat)
        if step.kind == "pass":
            return state.pass_turn()
        if step.kind == "challenge":
            return state.reject_challenge(self._challenge)
        if step.kind == "withdrawal":
            return state.withdraw(step.phonies)
        if state.ending:
            reason = "the last play ends the game: pass, or challenge it"
            raise IllegalMoveError(reason, "game-over")
        if step.kind == "exchange":
            return state.exchange(read_rack(str(step.tiles), state.board.rules))
        move = state.board.parse_move(step.tiles) if isinstance(step.tiles, str) else step.tiles
        return state.play(move, check_words=check_words, can_challenge=self._challenge != "void")
