"""`Game`: a whole game of Scrabble. It neither prints nor reads input."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from wordgames import _checks, _files
from wordgames._checks import quote
from wordgames._core.support.chance import branched, shuffled
from wordgames._files import StrPath
from wordgames._players import checked_names, checked_seed
from wordgames._pretty import Printer, call_source, print_lines
from wordgames.errors import ArgumentError, ArgumentTypeError, IllegalMoveError, NothingToUndoError
from wordgames.lexicon._lexicon import Lexicon, lexicon_source
from wordgames.scrabble._board.board import Board, forms_phony, tiles_on
from wordgames.scrabble._board.legal_moves import Candidate
from wordgames.scrabble._board.position import PLAYER_LIMIT, Position
from wordgames.scrabble._board.source import picture_lines
from wordgames.scrabble._game import saved
from wordgames.scrabble._game.saved import SavedGame, Step
from wordgames.scrabble._game.state import CHALLENGE_RULES, ChallengeRule, State, Tiles
from wordgames.scrabble._pieces.move import Move, SquareLike
from wordgames.scrabble._pieces.rack import RackLike, read_rack
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import distribution_of
from wordgames.scrabble._records.record import Record
from wordgames.scrabble._turns import CHALLENGE, PASS, Event, Exchange, Turn, View

# The branches of a game's seed. The core's self-play uses the same for its shuffles.
ORDER, HOME, FIRST_SHUFFLE = range(3)


class Game:
    """A game for 2 to 4 players. An illegal turn raises, and changes nothing.

    Args:
        rules: The rules.
        names: The players.
        lexicon: The words. Without one, any letters are a word.
        seed: Makes the order of play, the home square and every draw repeat.
        challenge: ``"void"`` refuses invalid words. Under ``"single"``, ``"double"`` and
            ``"five-point"`` they stay until the next player challenges them.
        keep_order: Play in the order of *names*, not in one drawn at random.
        home: The home square, in place of the rules' own or a random one.
        bag: Tiles to draw first, in this order, as for a puzzle or a test.

    >>> game = Game(Rules.named("standard"), ["Ann", "Bo"], keep_order=True, bag="DOGWXYZ")
    >>> game.play("8H DOG")[0].points, game.to_move, game.scores
    (10, 'Bo', {'Ann': 10, 'Bo': 0})
    """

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
        self._names = checked_names(names, PLAYER_LIMIT)
        self._seed = checked_seed(seed)
        self._challenge = _checks.choice("challenge", challenge, CHALLENGE_RULES)
        if challenge != "void" and lexicon is None:
            raise ArgumentError("a challenge rule needs a lexicon to settle challenges")
        check_enough_tiles(_checks.instance("rules", rules, Rules), len(self._names))
        if not keep_order:
            order = shuffled(bytes(range(len(self._names))), branched(self._seed, ORDER))
            self._names = tuple(self._names[seat] for seat in order)
        board = Board(
            rules, home=drawn_home(rules, self._seed) if home is None else home, lexicon=lexicon
        )
        self._first_bag = self._filled_bag(rules, bag)
        self._extras: dict[str, Any] = {}
        self._steps: list[Step] = []
        self._states = [self._concluded(State.deal(board, self._first_bag, len(self._names)))]

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._now.board.rules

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
        return self._names[self._now.seat]

    @property
    def board(self) -> Board:
        """A copy of the board."""
        return self._now.board.copy()

    @property
    def scores(self) -> dict[str, int]:
        """Every player's total."""
        return dict(zip(self._names, self._now.scores, strict=True))

    @property
    def events(self) -> tuple[Event, ...]:
        """The score sheet. It shows every rack, so keep it from the players until the end."""
        return tuple(event for state in self._states for event in state.events)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._now.is_over

    @property
    def ending(self) -> str | None:
        """Why the game ended: ``"out"``, ``"scoreless"`` or ``"blocked"``. None until it has."""
        return self._now.ending if self.is_over else None

    @property
    def winners(self) -> tuple[str, ...]:
        """Once the game is over, the player with the most points, or all who tie for it."""
        best = max(self._now.scores)
        return tuple(name for name, total in self.scores.items() if total == best and self.is_over)

    @property
    def extras(self) -> dict[str, Any]:
        """A dict for your own JSON values, such as who is a bot. It is saved with the game."""
        return self._extras

    def view(self, player: str | None = None) -> View:
        """Return the game as a player sees it; by default, the player to move."""
        now = self._now
        name = _checks.choice("player", self.to_move if player is None else player, self._names)
        seat = self._names.index(name)
        position = Position(
            now.board,
            [now.racks[seat], *[()] * (len(self._names) - 1)],
            scores=now.scores[seat:] + now.scores[:seat],
            scoreless_turns=now.scoreless.turns,
        )
        # A hash, since the game's own seed would give the bag away.
        seed = hashlib.blake2b(f"{self._seed} {len(self._steps)}".encode(), digest_size=8)
        return View(
            player=name,
            to_move=self.to_move,
            position=position,
            names=self._names[seat:] + self._names[:seat],
            bag_size=len(now.bag),
            can_exchange=now.can_exchange and not now.ending,
            can_challenge=now.before_play is not None,
            can_play=not now.ending,
            seed=int.from_bytes(seed.digest()),
        )

    def play(self, turn: Turn) -> tuple[Event, ...]:
        """Take the turn of the player to move, and return the lines that it adds to `events`.

        A turn is a move or its text, an `Exchange`, `PASS` or `CHALLENGE`.
        """
        step = self._step_for(turn)
        state = self._after(step, check_words=self._challenge == "void")
        if step.kind in ("exchange", "withdrawal"):
            step = step._replace(bag=self._shuffled(self.rules, state.bag, len(self._steps) + 1))
            state = replace(state, bag=step.bag)
        self._states.append(self._concluded(state))
        self._steps.append(step)
        return self._now.events

    def undo(self) -> None:
        """Take back the last turn, with its draw."""
        if not self._steps:
            raise NothingToUndoError("no turn has been taken in this game")
        self._steps.pop()
        self._states.pop()

    def record(self) -> Record:
        """Return the record of the game so far, which can be written as GCG."""
        return Record(self.rules, self._names, self.events, home=self._now.board.home)

    def to_json(self) -> str:
        """Return the whole game, hidden tiles too, as `from_json` reads it."""
        board = self._now.board
        blocked = [turns for turns, state in enumerate(self._states) if state.ending == "blocked"]
        game = SavedGame(
            rules=board.rules,
            names=self._names,
            seed=self._seed,
            challenge=self._challenge,
            home=str(board.home),
            words=saved.describe(board.lexicon),
            bag=self._first_bag,
            steps=tuple(self._steps),
            blocked=tuple(blocked),
            extras=self._extras,
        )
        return saved.dumps(game)

    @classmethod
    def from_json(cls, text: str, *, lexicon: Lexicon | StrPath | None = None) -> "Game":
        """Resume a game. One that was played with your own *lexicon* needs it again."""
        return resumed(cls, saved.loads(text, "the text"), lexicon, "the text")

    def save(self, path: StrPath) -> None:
        """Write `to_json` to a file. If that fails, an older file stays whole."""
        _files.write_atomically(path, self.to_json().encode())

    @classmethod
    def from_file(cls, path: StrPath, *, lexicon: Lexicon | StrPath | None = None) -> "Game":
        """Resume a game from a file that `save` wrote."""
        return resumed(cls, saved.read(path), lexicon, path)

    @property
    def _now(self) -> State:
        return self._states[-1]

    def _filled_bag(self, rules: Rules, first: RackLike) -> Tiles:
        distribution = distribution_of(rules.tiles)
        pieces = (
            distribution.split(first) if isinstance(first, str) else _checks.several("bag", first)
        )
        chosen = [distribution.read(piece) for piece in islice(pieces, len(rules.tiles) + 1)]
        if extra := Counter(chosen) - distribution.counts:
            raise ArgumentError(f"bag has more {distribution.write(extra)} than the tile set")
        rest = distribution.counts - Counter(chosen)
        return (*chosen, *self._shuffled(rules, rest.elements(), 0))

    def _shuffled(self, rules: Rules, tiles: Iterable[str], turns: int) -> Tiles:
        distribution = distribution_of(rules.tiles)
        seed = branched(self._seed, FIRST_SHUFFLE + turns)
        return distribution.decode(shuffled(distribution.encode(tiles), seed))

    def _step_for(self, turn: Turn) -> Step:
        now = self._now
        self._check_in_progress()
        match turn:
            case str() if turn.strip().lower() == PASS:
                return Step("pass")
            case str() if turn.strip().lower() == CHALLENGE:
                score = now.before_play and now.events[-1].score
                is_phony = score and forms_phony(now.board, score)
                return Step("withdrawal" if is_phony else "challenge")
            case Exchange(tiles):
                return Step(
                    "exchange",
                    distribution_of(self.rules.tiles).write(read_rack(tiles, self.rules)),
                )
            case Candidate(move, _) | (Move() | str() as move):
                return Step("play", self._as_move(move))
        raise ArgumentTypeError(
            f"a turn is a move, an Exchange, PASS or CHALLENGE, not {quote(turn)}"
        )

    def _as_move(self, move: Move | str) -> Move:
        if isinstance(move, str):
            return self._now.board.parse_move(move)
        return _checks.instance("move", move, Move)

    def _check_in_progress(self) -> None:
        if self.is_over:
            raise IllegalMoveError("the game is over", "game-over")

    def _after(self, step: Step, *, check_words: bool) -> State:
        now = replace(self._now, events=())
        if step.kind == "pass":
            return now.pass_turn()
        if step.kind in ("challenge", "withdrawal"):
            return now.challenge(
                self._challenge, self._now.events, upheld=step.kind == "withdrawal"
            )
        if now.ending:
            raise IllegalMoveError(
                "the last play ends the game: pass, or challenge it", "game-over"
            )
        if step.kind == "exchange":
            return now.exchange(read_rack(str(step.tiles), self.rules))
        move = self._as_move(step.tiles)
        return now.play(move, check_words=check_words, open_to_challenge=self._challenge != "void")

    def _concluded(self, state: State, blocked: bool | None = None) -> State:
        """End the game if nobody can form a word, and score the racks if it has ended."""
        board = state.board
        if not state.ending and board.rules.ends_when_blocked and board.lexicon is not None:
            if blocked is None:
                blocked = not any(map(board.has_move, state.racks))
            state = replace(state, ending="blocked") if blocked else state
        return state.settled() if state.is_over else state

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _steps=self._steps.copy(), _states=self._states.copy())
        twin._extras = self._extras.copy()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self).from_json, lexicon=self._now.board.lexicon), (self.to_json(),)

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        board = self._now.board
        lines = picture_lines(self.rules, tiles_on(board), board.home)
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
    with saved.damage_explained(source):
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
        game.extras.update(stored.extras)
        dealt = State.deal(game._now.board, game._first_bag, len(stored.names))
        game._states = [game._concluded(dealt, 0 in stored.blocked)]
        for turns, step in enumerate(stored.steps, 1):
            game._check_in_progress()
            state = game._after(step, check_words=False)
            if step.bag:
                if Counter(step.bag) != Counter(state.bag):
                    raise ArgumentError(f"the bag after turn {turns} has the wrong tiles")
                state = replace(state, bag=step.bag)
            game._states.append(game._concluded(state, turns in stored.blocked))
            game._steps.append(step)
    return game


def drawn_home(rules: Rules, seed: int) -> tuple[int, int]:
    return rules.home or divmod(branched(seed, HOME) % (rules.rows * rules.columns), rules.columns)


def check_enough_tiles(rules: Rules, players: int) -> None:
    if len(rules.tiles) <= (players - 1) * rules.rack_size:
        raise ArgumentError(f"{len(rules.tiles)} tiles are too few to deal to {players} players")
