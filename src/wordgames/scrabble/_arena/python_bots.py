"""Let a bot that is written in Python take its turns in a game that the compiled core runs.

The core stops whenever such a bot is to move. This module then shows the bot its `View`, and hands
its turn back to the core. The expert counts as a Python bot too. If a bot fails, the error names it
and gives its position, so that its author can try it there again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from wordgames._core.scrabble import GameRunner
from wordgames._core.support.cancellation import check_cancelled
from wordgames._support.checks import printable, quote
from wordgames.errors import IllegalMoveError, WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bots import Bot
from wordgames.scrabble._arena.score_sheet import ScoreSheet
from wordgames.scrabble._board.board import Board, lay, supply_grid, tiles_on
from wordgames.scrabble._board.bridge import laid_tiles, move_of
from wordgames.scrabble._board.position import Position
from wordgames.scrabble._game.state import kept_after_exchange, kept_after_play, refuse_challenge
from wordgames.scrabble._game.typed import read_turn
from wordgames.scrabble._game.view import PublicState, View, view_of, view_seed
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.move import CHALLENGE, Exchange, Move
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.tiles import codec_of


def play_with_python_bots(
    runner: GameRunner,
    board: Board,
    lexicon: Lexicon,
    bots: Sequence[Bot],
    names: tuple[str, ...],
    seed: int,
) -> None:
    """Play to its end the game that *runner* has begun from *seed*, on this empty *board*.

    *bots* and *names* are given by seat. A bot that the core plays by itself is never called.
    """
    rules, codec = board.rules, codec_of(board.rules.tiles)
    word_index, sheet = codec.spelling.index(lexicon), ScoreSheet(rules, board.home)
    scoreless, exchanges = Scoreless(), [0, 0]
    racks = [b"", b""]  # The core shows only the racks of Python bots.
    bots_turn: Move | Exchange | str | None = None
    # `advance` plays on until a Python bot is to move, and returns None when the game is over.
    while core_view := runner.advance():
        check_cancelled()
        seat, codes, scores, bag_size, new_turns = core_view
        # A bot may have kept an earlier view, whose board must not change.
        board = board.copy()
        for turn in new_turns:
            mover = len(sheet.turns) % 2
            sheet.turns.append((turn, racks[mover]))
            if turn.tiles:
                # The first new turn is the one that a bot gave, which need not be converted back.
                given = bots_turn if turn is new_turns[0] else None
                lay(board, given if isinstance(given, Move) else move_of(turn.tiles, rules.tiles))
                scoreless = scoreless.after("play", rules)
            else:
                exchanges[mover] += bool(turn.exchanged)
                scoreless = scoreless.after("exchange" if turn.exchanged else "pass", rules)
        # Reusing the core's grid saves computing the cross-checks again. An empty grid is not
        # reused, because its home square may not be this game's.
        if tiles_on(board):
            supply_grid(board, word_index, runner.board())
        racks[seat], rack, turn_count = codes, codec.decode(codes), len(sheet.turns)
        totals, history = scores[::-1] if seat else scores, partial(sheet.history, turn_count)
        state = PublicState(names, board, totals, exchanges, seat, bag_size, scoreless, history)
        events = sheet.events() if exchanges[seat] else ()
        view = view_of(state, seat, rack, events, view_seed(seed, turn_count))
        try:
            chosen = bots[seat](view)
        except Exception as error:
            position = position_text(view.position)
            error.add_note(printable(f"The bot {view.player} raised this {position}"))
            raise
        try:
            bots_turn = read_turn(chosen, board)
            _take_turn(runner, bots_turn, state, rack)
        except WordGamesError:
            with blaming_bot(view.player, chosen, view):  # Only a failed turn pays for this.
                raise


def _take_turn(
    runner: GameRunner, turn: Move | Exchange | str, state: PublicState, rack: Sequence[str]
) -> None:
    """Take a turn in the core's game, or raise the error that `Game.play` would."""
    rules = state.board.rules
    # `runner.take` receives the tiles played and the tiles exchanged. With neither, it passes.
    if isinstance(turn, Move):
        try:
            is_taken = len(turn) > 0 and runner.take(laid_tiles(turn, rules.tiles), b"")
        except KeyError:  # The tile set lacks one of the letters.
            is_taken = False
        # The core gives no reason for refusing a play. These slower checks raise one.
        if not is_taken:
            kept_after_play(rules, rack, turn)
            state.board.score(turn)
    elif isinstance(turn, Exchange):
        tiles = read_rack(turn.tiles, rules)
        kept_after_exchange(rules, rack, tiles, state.bag_size, state.exchanges[state.seat])
        is_taken = runner.take((), codec_of(rules.tiles).encode(tiles))
    elif turn == CHALLENGE:
        refuse_challenge()  # The core refuses phonies, so there is never one to challenge.
    else:
        is_taken = runner.take((), b"")
    if not is_taken:
        raise IllegalMoveError("self-play does not allow it")


def position_text(position: Position) -> str:
    """Return the end of a message, which gives what a bot saw as CGP."""
    return f"in the position {position.to_cgp()}"


@contextmanager
def blaming_bot(name: str, turn: object, view: View) -> Iterator[None]:
    """Add a bot's name, its turn and its position to the error of a block that takes that turn."""
    try:
        yield
    except WordGamesError as error:
        chosen = quote(str(turn) if isinstance(turn, Move) else turn)
        message = f"the bot {name} chose {chosen}, which is refused ({error})"
        error.args = (printable(f"{message}, {position_text(view.position)}"),)
        raise
