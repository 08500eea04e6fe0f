"""`Game`: a whole game of Scrabble. It neither prints nor reads input."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from wordgames._support import checks, files
from wordgames._support.checks import StrPath, quote
from wordgames._support.players import checked_names, checked_seed
from wordgames._support.pretty import Printer, call_source, print_lines
from wordgames.errors import ArgumentError, ArgumentTypeError, IllegalMoveError, NothingToUndoError
from wordgames.lexicon._lexicon import Lexicon, lexicon_source
from wordgames.scrabble._board.board import Board, phonies_in
from wordgames.scrabble._board.legal_moves import Candidate
from wordgames.scrabble._board.position import PLAYER_LIMIT, Position, trusted_position
from wordgames.scrabble._board.source import picture_lines
from wordgames.scrabble._game import saved
from wordgames.scrabble._game.dealing import (
    check_enough_tiles,
    drawn_home,
    drawn_order,
    filled_bag,
    hidden_tiles,
    shuffled_bag,
    state_at,
)
from wordgames.scrabble._game.saved import GameStep, SavedGame
from wordgames.scrabble._game.state import (
    CHALLENGE_RULES,
    ChallengeRule,
    GameState,
    TileSequence,
    with_ending_applied,
)
from wordgames.scrabble._pieces.move import Move, SquareLike
from wordgames.scrabble._pieces.non_plays import CHALLENGE, PASS, Exchange
from wordgames.scrabble._pieces.rack import RackLike, read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.stored import kind_of_words
from wordgames.scrabble._records.record import Record
from wordgames.scrabble._turns.turns import RACK_KINDS, Event, Turn, as_others_see
from wordgames.scrabble._turns.typed import typed_turn
from wordgames.scrabble._turns.view import View, hashed_seed

_NAMES = tuple(f"Player {number}" for number in range(1, PLAYER_LIMIT + 1))


class Game:
    """A game for 2 to 4 players. An illegal turn raises, and changes nothing.

    Args:
        rules: The rules.
        names: The players.
        lexicon: The words. Without one, any letters are a word.
        seed: Makes the order of play, the home square and every draw repeat.
        challenge: ``"void"`` refuses invalid words. Under ``"single"``, ``"double"``,
            ``"five-point"``, ``"ten-point"`` and ``"five-points-a-word"`` they stay until the next
            player challenges them.
        keep_order: Play in the order of *names*, not in one drawn at random.
        home: The home square, in place of the rules' own or a random one.
        bag: Tiles to draw first, in this order, as for a puzzle or a test.

    >>> game = Game(Rules.named("standard"), ["Ann", "Bo"], keep_order=True, bag="DOGWXYZ")
    >>> game.play("8H DOG")[0].points, game.to_move, game.scores
    (10, 'Bo', {'Ann': 10, 'Bo': 0})
    """

    _names: tuple[str, ...]
    _seed: int

    def __init__(
        self,
        rules: Rules,
        names: Iterable[str],
        lexicon: Lexicon | StrPath | None = None,
        *,
        seed: int | None = None,
        challenge: ChallengeRule = "void",
        keep_order: bool = False,
        home: SquareLike | None = None,
        bag: RackLike = "",
    ) -> None:
        self._set_up(names, seed, challenge, lexicon)
        check_enough_tiles(checks.instance("rules", rules, Rules), len(self._names))
        if not keep_order:
            self._names = drawn_order(self._names, self._seed)
        board = Board(
            rules, home=drawn_home(rules, self._seed) if home is None else home, lexicon=lexicon
        )
        self._first_bag = filled_bag(rules, rules.tiles._counts, bag, self._seed)
        self._states = [
            with_ending_applied(GameState.deal(board, self._first_bag, len(self._names)))
        ]

    def _set_up(
        self, names: Iterable[str], seed: int | None, challenge: ChallengeRule, lexicon: object
    ) -> None:
        self._names = checked_names(names, PLAYER_LIMIT)
        self._seed = checked_seed(seed)
        self._challenge = checks.choice("challenge", challenge, CHALLENGE_RULES)
        if challenge != "void" and lexicon is None:
            raise ArgumentError("a challenge rule needs a lexicon to settle challenges")
        self._start: Position | None = None
        self._extras: dict[str, Any] = {}
        self._steps: list[GameStep] = []
        self._public_events: list[list[Event]] = []

    @classmethod
    def from_position(
        cls,
        position: Position,
        *,
        seed: int | None = None,
        names: Iterable[str] | None = None,
        challenge: ChallengeRule = "void",
        bag: RackLike = "",
    ) -> "Game":
        """Begin a game at a position, with the tiles that it does not show dealt at random.

        The player to move is the first of *names*, which by default are Player 1 and so on.
        """
        board = checks.instance("position", position, Position).board
        game, players = object.__new__(cls), len(position.scores)
        game._set_up(_NAMES[:players] if names is None else names, seed, challenge, board.lexicon)
        if len(game._names) != players:
            raise ArgumentError(f"the position has {players} players, not {len(game._names)}")
        game._start = position
        game._first_bag = filled_bag(board.rules, hidden_tiles(position), bag, game._seed)
        game._states = [with_ending_applied(state_at(position, game._first_bag))]
        return game

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._state.board.rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players, in the order of play."""
        return self._names

    @property
    def challenge(self) -> ChallengeRule:
        """The challenge rule."""
        return self._challenge

    @property
    def to_move(self) -> str:
        """The player whose turn it is."""
        return self._names[self._state.seat]

    @property
    def board(self) -> Board:
        """A copy of the board."""
        return self._state.board.copy()

    @property
    def scores(self) -> dict[str, int]:
        """Every player's total."""
        return dict(zip(self._names, self._state.scores, strict=True))

    @property
    def events(self) -> tuple[Event, ...]:
        """The score sheet. It shows every rack, so keep it from the players until the end."""
        return tuple(event for state in self._states for event in state.events)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._state.is_over

    @property
    def ending(self) -> str | None:
        """Why the game ended: ``"out"``, ``"scoreless"``, ``"blocked"`` or ``"resignation"``."""
        return self._state.ending if self.is_over else None

    @property
    def winners(self) -> tuple[str, ...]:
        """Once the game is over, the player with the most points, or all who tie for it."""
        if not self.is_over:
            return ()
        now = self._state
        ranks = {seat: [total] for seat, total in enumerate(now.scores) if seat not in now.resigned}
        if self.rules.breaks_ties:
            for seat, rank in ranks.items():
                by_racks = (
                    x.points for x in self.events if x.seat == seat and x.kind in RACK_KINDS
                )
                rank.append(-sum(by_racks))
        return tuple(self._names[seat] for seat in ranks if ranks[seat] == max(ranks.values()))

    @property
    def extras(self) -> dict[str, Any]:
        """A dict for your own JSON values, such as who is a bot. It is saved with the game."""
        return self._extras

    def view(self, player: str | None = None) -> View:
        """Return the game as a player sees it; by default, the player to move.

        A server must not pass a name that may be None, since that shows the mover's rack.
        """
        seat = self._state.seat if player is None else self._seat_of(player)
        return self._view(self._names[seat], seat, self._state.racks[seat])

    def spectate(self) -> View:
        """Return the game as someone with no rack sees it, with the player to move first."""
        return self._view("", self._state.seat, ())

    def parse_turn(self, text: str) -> Turn:
        """Read what the player to move has typed: ``8h dog``, ``exchange bc``, pass or challenge.

        Case is free, and a blank is used where the rack lacks a letter. Small letters among
        capitals ask for blanks.
        """
        now = self._state
        return typed_turn(now.board, checks.instance("text", text, str), now.racks[now.seat])

    def play(self, turn: Turn, *, player: str | None = None) -> tuple[Event, ...]:
        """Take the turn of the player to move, and return the lines that it adds to `events`.

        A turn is a move or its text, an `Exchange`, `PASS` or `CHALLENGE`. If a *player* is
        named, it is refused unless it is their turn.
        """
        self._check_in_progress()
        if player is not None and self._seat_of(player) != self._state.seat:
            reason = f"it is the turn of {quote(self.to_move)}, not of {quote(player)}"
            raise IllegalMoveError(reason, "not-your-turn")
        return self._take_step(self._step_for(turn))

    def resign(self, player: str) -> tuple[Event, ...]:
        """Give up, in turn or out of it. Once one player is left, they win whatever the scores."""
        return self._take_step(GameStep("resignation", seat=self._seat_of(player)))

    def penalize(self, player: str, points: int) -> tuple[Event, ...]:
        """Take points from a player, as for overtime. It can be done after the game has ended."""
        checks.integer("points", points, 1, saved.PENALTY_LIMIT)
        return self._take_step(GameStep("penalty", seat=self._seat_of(player), points=points))

    def undo(self) -> None:
        """Take back the last turn with its draw, or the last penalty or resignation."""
        if not self._steps:
            raise NothingToUndoError("no turn has been taken in this game")
        self._steps.pop()
        self._states.pop()
        del self._public_events[len(self._states) :]

    def copy(self) -> "Game":
        """Return an independent game with the same hidden tiles. It takes microseconds."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _steps=self._steps.copy(), _states=self._states.copy())
        twin._extras, twin._public_events = self._extras.copy(), self._public_events.copy()
        return twin

    __copy__ = copy

    def record(self) -> Record:
        """Return the record of the game so far, which can be written as GCG."""
        now = self._state
        rack = "" if now.ending else self.rules.tiles._write_rack(now.racks[now.seat])
        return Record(
            self.rules, self._names, self.events, home=now.board.home, rack=rack, start=self._start
        )

    def to_json(self) -> str:
        """Return the whole game, hidden tiles too, as `from_json` reads it."""
        board = self._state.board
        blocked = [turns for turns, state in enumerate(self._states) if state.ending == "blocked"]
        game = SavedGame(
            rules=board.rules,
            names=self._names,
            seed=self._seed,
            challenge=self._challenge,
            home=board.home and str(board.home),
            words=kind_of_words(board.lexicon),
            bag=self._first_bag,
            steps=tuple(self._steps),
            blocked=tuple(blocked),
            extras=self._extras,
            start=None if self._start is None else self._start.to_cgp(),
        )
        return saved.dumps(game)

    @classmethod
    def from_json(cls, text: str, *, lexicon: Lexicon | StrPath | None = None) -> "Game":
        """Resume a game. One that was played with your own *lexicon* needs it again."""
        return resumed(cls, saved.loads(text, "the text"), lexicon, "the text")

    def save(self, path: StrPath) -> None:
        """Write `to_json` to a file. If that fails, an older file stays whole."""
        files.write_atomically(path, self.to_json().encode())

    @classmethod
    def from_file(cls, path: StrPath, *, lexicon: Lexicon | StrPath | None = None) -> "Game":
        """Resume a game from a file that `save` wrote."""
        return resumed(cls, saved.read(path), lexicon, path)

    @property
    def _state(self) -> GameState:
        return self._states[-1]

    def _seat_of(self, player: str) -> int:
        return self._names.index(checks.choice("player", player, self._names))

    def _view(self, player: str, seat: int, rack: TileSequence) -> View:
        now, names = self._state, self._names
        for state in self._states[len(self._public_events) :]:
            self._public_events.append(
                [as_others_see(event, now.board.rules.tiles) for event in state.events]
            )
        racks, scores = (rack, *[()] * (len(names) - 1)), now.scores[seat:] + now.scores[:seat]
        return View(
            player=player,
            to_move=names[now.seat],
            position=trusted_position(now.board, racks, scores, now.scoreless),
            names=names[seat:] + names[:seat],
            bag_size=len(now.bag),
            can_exchange=now.can_exchange and not now.ending,
            can_challenge=now.before_play is not None,
            can_play=not now.ending,
            seed=view_seed(self._seed, len(self._steps)),
            history=tuple(chain.from_iterable(self._public_events)),
            order=names,
            ending=self.ending,
            winners=self.winners,
        )

    def _take_step(self, step: GameStep) -> tuple[Event, ...]:
        state = self._after(step, check_words=self._challenge == "void")
        if step.kind in ("exchange", "withdrawal"):
            step = step._replace(
                bag=shuffled_bag(self.rules, state.bag, self._seed, len(self._steps) + 1)
            )
            state = replace(state, bag=step.bag)
        self._states.append(state if self.is_over else with_ending_applied(state))
        self._steps.append(step)
        return self._state.events

    def _step_for(self, turn: Turn) -> GameStep:
        now = self._state
        match turn:
            case str() if turn.strip().lower() == PASS:
                return GameStep("pass")
            case str() if turn.strip().lower() == CHALLENGE:
                score = now.before_play and now.last_play and now.last_play.score
                phonies = phonies_in(now.board, score) if score else ()
                return GameStep("withdrawal" if phonies else "challenge", phonies=phonies)
            case Exchange(tiles):
                return GameStep(
                    "exchange",
                    self.rules.tiles._write_rack(read_rack(tiles, self.rules)),
                )
            case Candidate(move, _) | (Move() | str() as move):
                return GameStep("play", self._as_move(move))
        raise ArgumentTypeError(
            f"a turn is a move, an Exchange, PASS or CHALLENGE, not {quote(turn)}"
        )

    def _as_move(self, move: Move | str) -> Move:
        if isinstance(move, str):
            return self._state.board.parse_move(move)
        return checks.instance("move", move, Move)

    def _check_in_progress(self) -> None:
        if self.is_over:
            raise IllegalMoveError("the game is over", "game-over")

    def _after(self, step: GameStep, *, check_words: bool) -> GameState:
        now = replace(self._state, events=())
        if step.kind == "penalty":
            return now.penalize(step.seat, step.points)
        self._check_in_progress()
        if step.kind == "resignation":
            if step.seat in now.resigned:
                raise IllegalMoveError("that player has already resigned", "resigned")
            return now.resign(step.seat)
        if step.kind == "pass":
            return now.pass_turn()
        if step.kind == "challenge":
            return now.reject_challenge(self._challenge)
        if step.kind == "withdrawal":
            return now.withdraw(step.phonies)
        if now.ending:
            raise IllegalMoveError(
                "the last play ends the game: pass, or challenge it", "game-over"
            )
        if step.kind == "exchange":
            return now.exchange(read_rack(str(step.tiles), self.rules))
        move = self._as_move(step.tiles)
        return now.play(move, check_words=check_words, open_to_challenge=self._challenge != "void")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self).from_json, lexicon=self._state.board.lexicon), (self.to_json(),)

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        board = self._state.board
        lines = picture_lines(self.rules, board._tiles, board.home)
        lines += [f"# {self!r}", repr(" ".join(self.to_json().split("\n ")))]
        if board.lexicon is not None:
            lines.append(f"lexicon={lexicon_source(board.lexicon)}")
        print_lines(printer, call_source("Game.from_json", lines))

    def __repr__(self) -> str:
        return f"<Game of {self.rules.name!r} after {len(self._steps)} turns: {self.scores}>"


def resumed(
    kind: type[Game], stored: SavedGame, lexicon: Lexicon | StrPath | None, source: object
) -> Game:
    """Replay a saved game. Its verdicts on words stand, whatever the lexicon says today."""
    words = saved.lexicon_for(stored, lexicon, source)
    with saved.errors_as_damage(source):
        if stored.start is None:
            game = kind(
                stored.rules,
                stored.names,
                words,
                seed=stored.seed,
                challenge=stored.challenge,
                keep_order=True,
                home=stored.home,
                bag=stored.bag,
            )
            dealt = GameState.deal(game._state.board, game._first_bag, len(stored.names))
        else:
            start = Position.from_cgp(
                stored.start, rules=stored.rules, lexicon=words, home=stored.home
            )
            game = kind.from_position(
                start,
                seed=stored.seed,
                names=stored.names,
                challenge=stored.challenge,
                bag=stored.bag,
            )
            dealt = state_at(start, game._first_bag)
        game.extras.update(stored.extras)
        game._states = [with_ending_applied(dealt, 0 in stored.blocked)]
        for turns, step in enumerate(stored.steps, 1):
            state = game._after(step, check_words=False)
            if step.bag:
                if Counter(step.bag) != Counter(state.bag):
                    raise ArgumentError(f"the bag after turn {turns} has the wrong tiles")
                state = replace(state, bag=step.bag)
            game._states.append(
                state if game.is_over else with_ending_applied(state, turns in stored.blocked)
            )
            game._steps.append(step)
    return game


def view_seed(game_seed: int, steps: int) -> int:
    return hashed_seed(f"{game_seed} {steps}")
