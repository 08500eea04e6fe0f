"""`Board`: the tiles in play, and the moves that put them there."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from wordgames._core.scrabble import Grid, PlayList, WordMap, any_play, best_plays
from wordgames._support import checks
from wordgames._support.checks import Omitted, StrPath
from wordgames._support.pretty import Printer, print_lines
from wordgames.errors import ArgumentError, NothingToUndoError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._board.arrays import Array, board_array
from wordgames.scrabble._board.bridge import laid_tiles, moves_limited, rulebook_of
from wordgames.scrabble._board.legal_moves import LegalMoves, candidate_factory
from wordgames.scrabble._board.pictures import board_source, board_svg
from wordgames.scrabble._board.word_list import (
    needed_list,
    stand_in_words,
    warn_of_unplayable_words,
)
from wordgames.scrabble._formats.grid import board_text
from wordgames.scrabble._pieces.move import (
    ACROSS,
    DOWN,
    Candidate,
    Move,
    MoveLike,
    Placement,
    Square,
    SquareLike,
)
from wordgames.scrabble._pieces.notation import (
    RackLike,
    as_move,
    encoded_rack,
    read_move,
    write_move,
)
from wordgames.scrabble._pieces.rules import Rules, square_on
from wordgames.scrabble._pieces.rulesets import STANDARD
from wordgames.scrabble._pieces.scoring import Placed, Score, check_joined, run_through, score_move
from wordgames.scrabble._pieces.tiles import codec_of

# The move generator's grid is made from an earlier one if that is at most this many moves old, and
# otherwise from nothing. The number is a guess.
_MAX_INCREMENTAL_MOVES = 8


class Board:
    """A board that takes only legal plays. Without a lexicon, any letters are a word.

    Args:
        rules: The rules of the game.
        home: The square that the first play must cover. It is required where the rules fix none.
        lexicon: The words that may be formed, or the path of a word list.
        moves: Moves to play at once, each as `play` takes it.

    Raises:
        ArgumentError: *home* is off the board, or is missing where the rules fix none.
        NotationError: *home*, or the text of a move, cannot be read.
        IllegalMoveError: One of the *moves* is illegal.
        FileError: *lexicon* is the path of a file that cannot be read.
        FormatError: That file is not a word list.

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
        moves: Iterable[MoveLike] = (),
    ) -> None:
        self._rules = checks.instance("rules", rules, Rules)
        self._home = rules.home if home is None else square_on(rules, home)
        if self._home is None:
            raise ArgumentError(f'the rules {rules.name!r} fix no home square: pass home="F6"')
        self._lexicon = None if lexicon is None else as_lexicon(lexicon)
        if self._lexicon is not None:
            warn_of_unplayable_words(self._lexicon, rules)
        self._missing_list: str | None = None  # `missing_list_of` describes this.
        self._tiles: dict[Square, Placement] = {}
        self._moves: list[Move] = []
        # This caches the move generator's grids. There is a dict for the start and one after each
        # move, with a grid for each lexicon's index. Copies of the board share the dicts.
        self._grids: list[dict[WordMap, Grid]] = [{}]
        for move in checks.several("moves", moves):
            self.play(move)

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

        Args:
            text: A square and a word.

        Returns:
            The new tiles. `score` says whether they are a legal play.

        Raises:
            NotationError: The text is not a square and a word in this set's tiles.
            IllegalMoveError: The word runs off the board, disagrees with a tile on it, has a dot on
                an empty square, or adds no tile.
        """
        return read_move(checks.instance("a move", text, str), self._rules, self._tiles)

    def format_move(self, move: MoveLike) -> str:
        """Write a move with the whole of its main word.

        Args:
            move: A move that could be placed now, as `play` takes it. Its words are not checked.

        Returns:
            Text such as ``8H DOGS``, which `parse_move` reads.

        Raises:
            NotationError: The text cannot be read.
            IllegalMoveError: The move cannot be placed.
        """
        move = as_move(move, self._rules, self._tiles)
        self.score(move, check_words=False)
        return " ".join(write_move(move, self._tiles))

    def score(self, move: MoveLike, *, check_words: bool = True) -> Score:
        """Return what a move would score, without playing it.

        Args:
            move: A move, its text, a `Candidate` or an `Alternative`.
            check_words: If False, a word that the lexicon lacks is allowed, as under a challenge
                rule.

        Returns:
            The points of each word, and any bonus.

        Raises:
            NotationError: The text cannot be read.
            IllegalMoveError: The move is illegal. The error's `rule` and `square` say why and
                where.
        """
        is_word = self._is_word if check_words and self._lexicon is not None else None
        move = as_move(move, self._rules, self._tiles)
        return score_move(move, self._rules, self._tiles, self._home, is_word)

    def play(self, move: MoveLike, *, check_words: bool = True) -> Score:
        """Place a move on the board.

        Args:
            move: A move, its text, a `Candidate` or an `Alternative`.
            check_words: If False, a word that the lexicon lacks is allowed, as under a challenge
                rule.

        Returns:
            What it scores.

        Raises:
            NotationError: The text cannot be read.
            IllegalMoveError: The move is illegal, or is no play. The board is left as it was.
        """
        move = as_move(move, self._rules, self._tiles)
        score = self.score(move, check_words=check_words)
        lay(self, move)
        return score

    def undo(self) -> Move:
        """Take back the last move.

        Returns:
            That move.

        Raises:
            NothingToUndoError: `moves` is empty.
        """
        if not self._moves:
            raise NothingToUndoError("there is no move on this board to undo")
        move = self._moves.pop()
        self._grids.pop()
        for tile in move:
            del self._tiles[tile.square]
        return move

    def legal_moves(self, rack: RackLike, *, lexicon: Lexicon | None = None) -> LegalMoves:
        """Return every legal play for a rack, with its points.

        Args:
            rack: The tiles, such as ``"AEINRS?"``.
            lexicon: Words to use in place of the board's, such as a bot's smaller vocabulary.

        Returns:
            The plays. Each set of tiles on squares comes once. Passes and exchanges are left out.

        Raises:
            RackError: The rack cannot be read, or the tile set cannot produce it.
            ArgumentError: Neither the board nor the call has a lexicon.
            LimitError: The rack has more moves than can be listed.
        """
        tiles = encoded_rack(rack, self._rules, self._tiles)
        with moves_limited():
            plays = PlayList(grid_of(self, lexicon), tiles)
        return LegalMoves(plays, self._rules, self._tiles.copy())

    def best_move(self, rack: RackLike, *, lexicon: Lexicon | None = None) -> Candidate | None:
        """Return the legal play with the most points.

        A tie goes to the play whose first new tile is highest, then furthest left; then to one
        across; then to fewer tiles; then by the tiles in the set's order, with blanks last.

        Args:
            rack: The tiles, such as ``"AEINRS?"``.
            lexicon: Words to use in place of the board's.

        Returns:
            The play and its points, or None if the rack has no play.

        Raises:
            RackError: The rack cannot be read, or the tile set cannot produce it.
            ArgumentError: Neither the board nor the call has a lexicon.
        """
        tiles = encoded_rack(rack, self._rules, self._tiles)
        factory = candidate_factory(self._rules.tiles.letters)
        best: Candidate | None = best_plays(factory, [grid_of(self, lexicon)], [tiles])[0]
        return best

    def has_move(self, rack: RackLike, *, lexicon: Lexicon | None = None) -> bool:
        """Return whether a rack has any legal play. It stops at the first that it finds.

        Args:
            rack: The tiles, such as ``"AEINRS?"``.
            lexicon: Words to use in place of the board's.

        Returns:
            True if there is a play.

        Raises:
            RackError: The rack cannot be read, or the tile set cannot produce it.
            ArgumentError: Neither the board nor the call has a lexicon.
        """
        tiles = encoded_rack(rack, self._rules, self._tiles)
        return any_play(grid_of(self, lexicon), tiles)

    def is_word(self, text: str) -> bool:
        """Return whether some text would be accepted as the word of a play.

        Unlike ``text in lexicon``, this reads it as tiles. So with French tiles, été is ETE.

        Args:
            text: A word in any case. A long tile may be in brackets.

        Returns:
            True if the tiles can spell it, and the lexicon has it or there is no lexicon.
        """
        bare = checks.instance("text", text, str).strip().replace("[", "").replace("]", "")
        codec = codec_of(self._rules.tiles)
        tiles = codec.tiles_for(bare)
        return tiles is not None and bool(tiles) and codec.spells_word(tiles, self._lexicon)

    def invalid_words(self) -> list[str]:
        """Return the words on the board that the lexicon lacks.

        Returns:
            The words in upper case, from the top left. Without a lexicon there are none.
        """
        runs = {run_through(self._tiles, *line) for line in product(self._tiles, (ACROSS, DOWN))}
        unknown = (run for run in sorted(runs) if len(run) > 1 and not self._is_word(run))
        return ["".join(tile.letter for tile in run) for run in unknown]

    def to_svg(self) -> str:
        """Draw the board, with its last move highlighted. A notebook shows this picture by itself.

        Returns:
            The text of an SVG file.
        """
        latest = {tile.square for move in self._moves[-1:] for tile in move}
        return board_svg(self._rules, self._tiles, self._home, latest)

    _repr_svg_ = to_svg

    def copy(self) -> "Board":
        """Copy the board.

        Returns:
            An independent board with the same tiles and moves.
        """
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _tiles=self._tiles.copy(), _moves=self._moves.copy())
        twin._grids = self._grids.copy()
        return twin

    __copy__ = copy

    def _is_word(self, run: Sequence[Placement]) -> bool:
        return codec_of(self._rules.tiles).spells_word([tile.letter for tile in run], self._lexicon)

    def __getstate__(self) -> dict[str, Any]:
        setup: dict[str, Any] = {"rules": self._rules, "home": self._home, "lexicon": self._lexicon}
        if self._missing_list is not None:
            setup["missing_list"] = self._missing_list
        return setup | {"tiles": list(self), "moves": self.moves}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._rules, self._home, self._lexicon = state["rules"], state["home"], state["lexicon"]
        self._missing_list = state.get("missing_list")
        self._tiles = {tile.square: tile for tile in state["tiles"]}
        self._moves = list(state["moves"])
        self._grids = [{} for _ in range(len(self._moves) + 1)]

    def __getitem__(self, square: SquareLike) -> str | None:
        """Return the letter on a square, in lower case for a blank, or None if it is empty."""
        tile = self._tiles.get(square_on(self._rules, square))
        if tile is None:
            return None
        return tile.letter.lower() if tile.blank else tile.letter

    def __iter__(self) -> Iterator[Placement]:
        """Iterate over the tiles on the board, row by row."""
        return iter(sorted(self._tiles.values()))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """Give ``numpy.asarray`` the rows, numbered as in `MoveArrays.tiles`, with 0 if empty."""
        if copy is False:
            raise ArgumentError("a board becomes an array only as a copy")
        array = board_array(self._rules, self._tiles)
        return array if dtype is None else array.astype(dtype)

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

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        print_lines(printer, source_of(self))

    def __repr__(self) -> str:
        return f"<Board {self._rules.name!r} with {len(self._tiles)} tiles>"


def board_with_tiles(
    rules: Rules,
    tiles: list[Placement],
    home: SquareLike | None,
    lexicon: Lexicon | StrPath | Omitted | None,
    list_name: str = "",
) -> Board:
    """Make a board that holds these tiles and has no moves to undo.

    Raise `PositionError` if no plays could have left them there. The words are not checked.
    If *lexicon* is omitted, the board remembers that it lacks the list that is called *list_name*.
    """
    # Once there are tiles, the home square need not be known. The first tile stands in for it.
    needs_no_home = tiles and home is None and rules.home is None
    board = Board(
        rules,
        home=tiles[0].square if needs_no_home else home,
        lexicon=None if isinstance(lexicon, Omitted) else lexicon,
    )
    if isinstance(lexicon, Omitted):
        board._missing_list = list_name
    board._tiles = {tile.square: tile for tile in tiles}
    check_joined(board._tiles, board._home)
    if needs_no_home:
        board._home = None
    return board


def tiles_on(board: Board) -> Placed:
    """Return the board's tiles by their squares. It is no copy, so it changes with the board."""
    return board._tiles


def missing_list_of(board: Board) -> str | None:
    """Return what a board that was read from text, and given no lexicon, calls its word list.

    That is "" if the text names none. For any other board it is None.
    """
    return board._missing_list


def words_to_play(board: Board) -> Lexicon:
    """Return the words from which a bot, a hint or an estimate takes its plays on a board."""
    if board.lexicon is not None:
        return board.lexicon
    if board._missing_list is None:
        # Any letters are a word on this board, so the embedded words are legal whatever the tiles.
        return Lexicon.default()
    return stand_in_words(board.rules, board._missing_list)


def lay(board: Board, move: Move) -> None:
    """Place a move that is known to be legal."""
    for tile in move.placements:
        board._tiles[tile.square] = tile
    board._moves.append(move)
    board._grids.append({})


def source_of(board: Board) -> str:
    """Return Python source that rebuilds the board."""
    is_replayable = sum(map(len, board.moves)) == len(board._tiles) and not board.invalid_words()
    moves = board.moves if is_replayable else None
    return board_source(board.rules, board._tiles, board.home, board.lexicon, moves)


def phonies_in(board: Board, score: Score) -> tuple[str, ...]:
    """Return the words of a scored play that the board's lexicon lacks."""
    return tuple(word.text for word in score.words if not board._is_word(word.placements))


def grid_of(board: Board, lexicon: Lexicon | None = None) -> Grid:
    """Return the move generator's grid for a board, with its anchors and cross-checks.

    Grids are cached. A new one is made by adding the last moves to an earlier one, if there is one.
    """
    if lexicon is not None:
        checks.instance("lexicon", lexicon, Lexicon)
    elif (lexicon := board._lexicon) is None:
        needed = needed_list(board._rules, board._missing_list or "") or "a lexicon"
        raise ArgumentError(f"moves cannot be listed without words: give the board {needed}")
    tile_set, grids = board._rules.tiles, board._grids[-1]
    words = codec_of(tile_set).spelling.index(lexicon)
    if (grid := grids.get(words)) is not None:
        return grid
    for age in range(1, min(len(board._moves), _MAX_INCREMENTAL_MOVES) + 1):
        if before := board._grids[-1 - age].get(words):
            added = (tile for move in board._moves[-age:] for tile in move.placements)
            grid = Grid(before.rulebook, laid_tiles(added, tile_set), before)
            break
    else:
        rulebook = rulebook_of(board._rules, words, board._home)
        grid = Grid(rulebook, laid_tiles(board._tiles.values(), tile_set))
    grids[words] = grid
    return grid


def grid_after(board: Board, move: Move) -> Grid:
    """Return the grid that a move, which may be a phony, would leave. The board is not changed."""
    before = grid_of(board)
    return Grid(before.rulebook, laid_tiles(move.placements, board._rules.tiles), before)


def supply_grid(board: Board, words: WordMap, grid: Grid) -> None:
    """Cache a grid that the core already has for this board, so that `grid_of` need not make it."""
    board._grids[-1][words] = grid
