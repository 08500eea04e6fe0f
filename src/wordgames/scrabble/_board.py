"""`Board`: the tiles in play, and the moves that put them there."""

from collections.abc import Iterator

from wordgames import _checks
from wordgames._files import StrPath
from wordgames.errors import ArgumentError, NothingToUndoError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._move import Move, Placement, Square, SquareLike
from wordgames.scrabble._notation import read_move, write_move
from wordgames.scrabble._rules import STANDARD, Rules
from wordgames.scrabble._scoring import Score, WordScore, score_move
from wordgames.scrabble._text import board_text


class Board:
    """A board that takes only legal plays. Without a lexicon, any letters are a word.

    Args:
        rules: The rules of the game.
        home: The square that the first play must cover. It is required where the rules fix none.
        lexicon: The words that may be formed.

    >>> board = Board(STANDARD)
    >>> board.play("8H DOG").total
    10
    >>> [(word.text, word.points) for word in board.score("K8 SAVE").words]
    [('SAVE', 14), ('DOGS', 6)]
    >>> board["I8"], board["A1"]
    ('O', None)
    """

    def __init__(
        self,
        rules: Rules = STANDARD,
        *,
        home: SquareLike | None = None,
        lexicon: Lexicon | StrPath | None = None,
    ) -> None:
        self._rules = _checks.instance("rules", rules, Rules)
        self._home = rules.home if home is None else rules._square(home)
        if self._home is None:
            raise ArgumentError(f'the rules {rules.name!r} fix no home square: pass home="F6"')
        self._lexicon = None if lexicon is None else as_lexicon(lexicon)
        self._tiles: dict[Square, Placement] = {}
        self._moves: list[Move] = []

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def home(self) -> Square | None:
        """The square that the first play covers; None for a position that does not say."""
        return self._home

    @property
    def lexicon(self) -> Lexicon | None:
        """The words that may be formed, or None if any letters are a word."""
        return self._lexicon

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that were played on this board and can be undone, oldest first."""
        return tuple(self._moves)

    def parse_move(self, text: str) -> Move:
        """Read move text: ``8H DOG`` runs across from H8, and ``H8 DOG`` runs down.

        A tile on the board is its letter or a dot, and may be left out at either end. A new tile
        in lower case is a blank, where the rules have blanks.
        """
        return read_move(_checks.instance("a move", text, str), self._rules, self._tiles)

    def format_move(self, move: Move | str) -> str:
        """Write a move that could be placed now with the whole of its main word."""
        move = self._as_move(move)
        self._score(move, check_words=False)
        return " ".join(write_move(move, self._tiles))

    def score(self, move: Move | str) -> Score:
        """Return what a move, or its text, would score. If it is illegal, raise."""
        return self._score(self._as_move(move))

    def play(self, move: Move | str) -> Score:
        """Place a move and return its score. If it is illegal, raise and change nothing."""
        move = self._as_move(move)
        score = self._score(move)
        self._place(move)
        return score

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self._moves:
            raise NothingToUndoError("there is no move on this board to undo")
        move = self._moves.pop()
        for tile in move:
            del self._tiles[tile.square]
        return move

    def copy(self) -> "Board":
        """Return an independent board with the same tiles and moves."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _tiles=self._tiles.copy(), _moves=self._moves.copy())
        return twin

    __copy__ = copy

    def _as_move(self, move: Move | str) -> Move:
        return (
            self.parse_move(move) if isinstance(move, str) else _checks.instance("move", move, Move)
        )

    def _score(self, move: Move, *, check_words: bool = True) -> Score:
        is_word = self._is_word if check_words and self._lexicon is not None else None
        return score_move(move, self._rules, self._tiles, self._home, is_word)

    def _is_word(self, word: WordScore) -> bool:
        return self._lexicon is None or word.text in self._lexicon

    def _place(self, move: Move) -> None:
        self._tiles.update((tile.square, tile) for tile in move)
        self._moves.append(move)

    def __getitem__(self, square: SquareLike) -> str | None:
        """Return the letter on a square, in lower case for a blank, or None if it is empty."""
        tile = self._tiles.get(self._rules._square(square))
        return None if tile is None else tile.letter.lower() if tile.blank else tile.letter

    def __iter__(self) -> Iterator[Placement]:
        """Iterate over the tiles on the board, row by row."""
        return iter(sorted(self._tiles.values()))

    def __eq__(self, other: object) -> bool:
        """Boards are equal when the same moves are legal on both, however they were reached."""
        if not isinstance(other, Board):
            return NotImplemented
        return (
            self._tiles == other._tiles
            and self._rules == other._rules
            and (bool(self._tiles) or self._home == other._home)
            and self._lexicon == other._lexicon
        )

    def __str__(self) -> str:
        return board_text(self._rules, self._tiles, self._home)

    def __repr__(self) -> str:
        return f"<Board {self._rules.name!r} with {len(self._tiles)} tiles>"
