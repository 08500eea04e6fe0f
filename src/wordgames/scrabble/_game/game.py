"""`Game`: a whole game of Scrabble. It neither prints nor reads input."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from wordgames._support import checks, documents
from wordgames._support.checks import OMITTED, Omitted, StrPath
from wordgames._support.games import SavableGame
from wordgames._support.players import check_turn, checked_names, checked_seed
from wordgames._support.pretty import Printer, call_source, print_lines
from wordgames.errors import ArgumentError
from wordgames.lexicon._lexicon import Lexicon, lexicon_source
from wordgames.scrabble._board.board import Board, missing_list_of, tiles_on
from wordgames.scrabble._board.pictures import picture_lines
from wordgames.scrabble._board.position import PLAYER_LIMIT, Position
from wordgames.scrabble._board.word_list import words_for_new_game
from wordgames.scrabble._formats import game_json
from wordgames.scrabble._formats.game_json import SavedGame
from wordgames.scrabble._formats.stored import kind_of_words
from wordgames.scrabble._game import dealing
from wordgames.scrabble._game.history import GameHistory, GameStep
from wordgames.scrabble._game.record import Record
from wordgames.scrabble._game.state import CHALLENGE_RULES, ChallengeRule, GameState, TileSequence
from wordgames.scrabble._game.turns import Event, Turn
from wordgames.scrabble._game.typed import typed_turn
from wordgames.scrabble._game.view import PublicState, View, view_of, view_seed
from wordgames.scrabble._pieces.move import SquareLike
from wordgames.scrabble._pieces.notation import RackLike
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.tiles import codec_of

_DEFAULT_NAMES = tuple(f"Player {number}" for number in range(1, PLAYER_LIMIT + 1))


class Game(SavableGame):
    """A game for 2 to 4 players. An illegal turn raises, and changes nothing.

    Args:
        rules: The rules.
        names: The players.
        lexicon: The words, or the path of a word list. With None, any letters are a word. By
            default, the 12x12 game allows any letters, other rules with English tiles use the
            embedded list, and the rest need a list.
        seed: A number that fixes the order of play, the home square and every draw.
        challenge: ``"void"`` refuses invalid words. Under ``"single"``, ``"double"``,
            ``"five-point"``, ``"ten-point"`` and ``"five-points-a-word"`` they stay until the next
            player challenges them.
        keep_order: Play in the order of *names*, not in one drawn at random.
        home: The home square, in place of the rules' own or a random one.
        bag: Tiles to draw first, in this order, as for a puzzle or a test.

    Raises:
        ArgumentError: The names are not those of 2 to 4 different players, the challenge rule is
            unknown or has no lexicon, the rules need a word list, *home* is off the board, or the
            tiles are too few for the players or for *bag*.
        NotationError: *home* or *bag* cannot be read.
        FileError: *lexicon* is the path of a file that cannot be read.
        FormatError: That file is not a word list.

    >>> game = Game(Rules.named("standard"), ["Ann", "Bo"], keep_order=True, bag="DOGWXYZ")
    >>> game.play("8H DOG")[0].points, game.to_move, game.scores
    (10, 'Bo', {'Ann': 10, 'Bo': 0})
    """

    def __init__(
        self,
        rules: Rules,
        names: Iterable[str],
        lexicon: Lexicon | StrPath | Omitted | None = OMITTED,
        *,
        seed: int | None = None,
        challenge: ChallengeRule = "void",
        keep_order: bool = False,
        home: SquareLike | None = None,
        bag: RackLike = "",
    ) -> None:
        self._set_up(names, seed, challenge, lexicon)
        dealing.check_enough_tiles(checks.instance("rules", rules, Rules), len(self._names))
        if isinstance(lexicon, Omitted):
            lexicon = words_for_new_game(rules, has_challenges=challenge != "void")
        if not keep_order:
            self._names: tuple[str, ...] = dealing.drawn_order(self._names, self._seed)
        home = dealing.drawn_home(rules, self._seed) if home is None else home
        board = Board(rules, home=home, lexicon=lexicon)
        self._first_bag = dealing.filled_bag(rules, codec_of(rules.tiles).counts, bag, self._seed)
        dealt = GameState.deal(board, self._first_bag, len(self._names))
        self._history: GameHistory = GameHistory(dealt, self._seed, challenge)

    def _set_up(
        self, names: Iterable[str], seed: int | None, challenge: ChallengeRule, lexicon: object
    ) -> None:
        """Check and keep the arguments that `__init__` and `from_position` share."""
        self._names = checked_names(names, PLAYER_LIMIT)
        self._seed = checked_seed(seed)
        self._challenge = checks.choice("challenge", challenge, CHALLENGE_RULES)
        if challenge != "void" and lexicon is None:
            raise ArgumentError("a challenge rule needs a lexicon to settle challenges")
        self._start: Position | None = None
        self._extras: dict[str, Any] = {}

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

        Args:
            position: The position. The game has its board's rules and lexicon. If it was read from
                text with no lexicon, the game gets the words that `Game` would by default.
            seed: A number that fixes the deal and every draw.
            names: The players, with the one to move first. By default they are Player 1 and so on.
            challenge: The challenge rule, as `Game` takes it.
            bag: Tiles to draw first, in this order. The racks are filled from them.

        Returns:
            The game.

        Raises:
            ArgumentError: The names or the tiles of *bag* do not fit the position, or the challenge
                rule is unknown or has no lexicon, or the position needs a word list.
            NotationError: *bag* cannot be read.
            PositionError: The game at that position is already over.
        """
        board = checks.instance("position", position, Position).board
        if (list_name := missing_list_of(board)) is not None:
            has_challenges = challenge != "void"
            words = words_for_new_game(board.rules, list_name, has_challenges=has_challenges)
            position = position.with_lexicon(words)
            board = position.board
        game, players = object.__new__(cls), len(position.scores)
        game._set_up(
            _DEFAULT_NAMES[:players] if names is None else names, seed, challenge, board.lexicon
        )
        if len(game._names) != players:
            raise ArgumentError(f"the position has {players} players, not {len(game._names)}")
        game._start = position
        hidden = dealing.hidden_tiles(position)
        game._first_bag = dealing.filled_bag(board.rules, hidden, bag, game._seed)
        dealt = dealing.state_at(position, game._first_bag)
        game._history = GameHistory(dealt, game._seed, challenge)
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
        return self._history.events()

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
        return tuple(self._names[seat] for seat in self._history.leaders()) if self.is_over else ()

    def view(self, player: str | Omitted = OMITTED) -> View:
        """Return the game as a player sees it.

        Args:
            player: Whose view to give. By default it is that of the player to move.

        Returns:
            All that the player may know.

        Raises:
            ArgumentError: Nobody in the game has that name, or it is None.
        """
        seat = self._seat_or_mover(player)
        return self._view(seat, self._state.racks[seat])

    def spectate(self) -> View:
        """Return the game as someone with no rack sees it.

        Returns:
            A view with no rack, and with the player to move first.
        """
        return self._view(self._state.seat, None)

    def parse_turn(self, text: str, *, player: str | Omitted = OMITTED) -> Turn:
        """Read what a player has typed, using the tiles on their rack.

        Args:
            text: Such as ``8h dog``, ``exchange bc``, ``-bc``, ``pass`` or ``challenge``, in any
                case. A blank is used where the rack lacks a letter, or for a small letter among
                capitals.
            player: Who typed it. By default it is the player to move. A server must give this,
                or else the result could tell one player that another holds a blank.

        Returns:
            A turn for `play`, which checks that it is legal.

        Raises:
            NotationError: The text is not a turn.
            RackError: The tiles of an exchange cannot be read.
            IllegalMoveError: The word does not fit the board, as in `Board.parse_move`.
            ArgumentError: Nobody in the game is named *player*, or it is None.
        """
        rack = self._state.racks[self._seat_or_mover(player)]
        return typed_turn(self._state.board, checks.instance("text", text, str), rack)

    def play(self, turn: Turn, *, player: str | Omitted = OMITTED) -> tuple[Event, ...]:
        """Take the turn of the player to move.

        Args:
            turn: A move or an `Exchange`, or the text of either; `PASS` or `CHALLENGE`; a
                `Candidate`; or an `Alternative`.
            player: If given, the turn is refused unless this is the player to move.

        Returns:
            The events of the turn as every player may see them, as in `View.history`.

        Raises:
            IllegalMoveError: The rules forbid the turn, it is another's turn, or the game is over.
            NotationError: The text of a move cannot be read.
            RackError: The tiles of an exchange cannot be read.
            ArgumentError: Nobody in the game is named *player*, or it is None.
        """
        self._state.check_in_progress()
        check_turn(player, self.to_move, self._names)
        return self._history.take(self._history.step_for(turn))

    def resign(self, player: str) -> tuple[Event, ...]:
        """Give up, in turn or out of it. Once one player is left, they win whatever the scores.

        Args:
            player: Who gives up.

        Returns:
            The events that it causes, as every player may see them.

        Raises:
            ArgumentError: Nobody in the game has that name.
            IllegalMoveError: The player has already resigned, or the game is over.
        """
        return self._history.take(GameStep("resignation", seat=self._seat_of(player)))

    def penalize(self, player: str, points: int) -> tuple[Event, ...]:
        """Take points from a player, as for overtime. It can be done after the game has ended.

        Args:
            player: Who loses the points.
            points: How many, from 1 to 10,000.

        Returns:
            The events that it causes, as every player may see them.

        Raises:
            ArgumentError: Nobody in the game has that name, or *points* is out of its range.
        """
        points = checks.integer("points", points, 1, game_json.PENALTY_LIMIT)
        return self._history.take(GameStep("penalty", seat=self._seat_of(player), points=points))

    def undo(self) -> None:
        """Take back the last turn with its draw, or the last penalty or resignation.

        Raises:
            NothingToUndoError: Nothing has happened in the game.
        """
        self._history.undo()

    def record(self) -> Record:
        """Return the record of the game so far.

        Returns:
            A record, which can be written as GCG. It shows every player's racks.
        """
        state, write_rack = self._state, codec_of(self.rules.tiles).write_rack
        return Record(
            self.rules,
            self._names,
            self.events,
            home=state.board.home,
            rack="" if state.ending else write_rack(state.racks[state.seat]),
            start=self._start,
            has_own_words=kind_of_words(state.board.lexicon) == "own",
        )

    def to_json(self) -> str:
        """Write the whole game, with its hidden tiles.

        Returns:
            JSON text that `from_json` reads.

        Raises:
            ArgumentError: `extras` holds a value that JSON cannot.
        """
        board, states = self._state.board, self._history.states
        blocked = [steps for steps, state in enumerate(states) if state.ending == "blocked"]
        game = SavedGame(
            rules=board.rules,
            names=self._names,
            seed=self._seed,
            challenge=self._challenge,
            home=board.home and str(board.home),
            words=kind_of_words(board.lexicon),
            bag=self._first_bag,
            steps=tuple(self._history.steps),
            blocked=tuple(blocked),
            extras=self._extras,
            start=None if self._start is None else self._start.to_cgp(),
        )
        return game_json.dumps(game)

    @classmethod
    def from_json(cls, text: str, *, lexicon: Lexicon | StrPath | None = None) -> "Game":
        """Resume a game from the text that `to_json` wrote.

        Args:
            text: The JSON.
            lexicon: The words from here on. A game that was played with your own needs it again.

        Returns:
            The game, with every turn still open to `undo`.

        Raises:
            FormatError: The text is not a saved game, is damaged, or is of a later format version.
            LimitError: It is larger than 16 MiB.
            ArgumentError: The game had a lexicon of its own, and none is given.
            FileError: *lexicon* is the path of a file that cannot be read.
        """
        return resumed(cls, game_json.loads(text, "the text"), lexicon, "the text")

    @classmethod
    def from_file(cls, path: StrPath, *, lexicon: Lexicon | StrPath | None = None) -> "Game":
        """Resume a game from a file that `save` wrote.

        Args:
            path: The file.
            lexicon: The words from here on. A game that was played with your own needs it again.

        Returns:
            The game, with every turn still open to `undo`.

        Raises:
            FileError: The file, or that of *lexicon*, cannot be read.
            FormatError: It is not a saved game, is damaged, or is of a later format version.
            LimitError: It is larger than 16 MiB.
            ArgumentError: The game had a lexicon of its own, and none is given.
        """
        return resumed(cls, game_json.read(path), lexicon, path)

    @property
    def _state(self) -> GameState:
        return self._history.states[-1]

    def _seat_of(self, player: str) -> int:
        return self._names.index(checks.choice("player", player, self._names))

    def _seat_or_mover(self, player: str | Omitted) -> int:
        return self._state.seat if isinstance(player, Omitted) else self._seat_of(player)

    def _view(self, seat: int, rack: TileSequence | None) -> View:
        state = self._state
        public = PublicState(
            order=self._names,
            board=state.board,
            scores=state.scores,
            exchanges=state.exchanges[: len(self._names)],
            seat=state.seat,
            bag_size=len(state.bag),
            scoreless=state.scoreless,
            history=self._history.public_events(),
            can_challenge=state.before_play is not None,
            can_play=not state.ending,
            ending=self.ending,
            winners=self.winners,
        )
        seed = view_seed(self._seed, len(self._history.steps))
        return view_of(public, seat, rack, self.events, seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self).from_json, lexicon=self._state.board.lexicon), (self.to_json(),)

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        board = self._state.board
        lines = picture_lines(self.rules, tiles_on(board), board.home)
        lines += [f"# {self!r}", repr(" ".join(self.to_json().split("\n ")))]
        if board.lexicon is not None:
            lines.append(f"lexicon={lexicon_source(board.lexicon)}")
        print_lines(printer, call_source("Game.from_json", lines))

    def __repr__(self) -> str:
        turns = len(self._history.steps)
        return f"<Game of {self.rules.name!r} after {turns} turns: {self.scores}>"


def resumed(
    kind: type[Game], stored: SavedGame, lexicon: Lexicon | StrPath | None, source: object
) -> Game:
    """Replay a saved game as an instance of *kind*.

    Its words are not checked again, so another *lexicon* changes only later turns.
    """
    words, rules, home = game_json.lexicon_for(stored, lexicon, source), stored.rules, stored.home
    options: dict[str, Any] = {key: getattr(stored, key) for key in ("seed", "challenge", "bag")}
    with documents.errors_as_damage(source):
        if stored.start is None:
            game = kind(rules, stored.names, words, keep_order=True, home=home, **options)
        else:
            start = Position.from_cgp(stored.start, rules=rules, lexicon=words, home=home)
            game = kind.from_position(start, names=stored.names, **options)
        game.extras.update(stored.extras)
        game._history.replay(stored.steps, stored.blocked)
    return game
