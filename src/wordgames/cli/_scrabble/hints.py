"""What the terminal game tells a player who asks."""

from collections import Counter
from itertools import product

from wordgames import Lexicon, scrabble
from wordgames.cli._scrabble.display import written_turn
from wordgames.errors import IllegalMoveError
from wordgames.scrabble import PASS, Board, Exchange, Game, Move, Square, Turn, View
from wordgames.scrabble._board.position import with_lexicon
from wordgames.scrabble._pieces.move import ACROSS, BLANK, DOWN, step, write_tile

_HINTS = 3


def hint_text(view: View) -> str:
    """Name the turns of most equity, with their points."""
    if not view.can_play:
        return "Hint: pass, or challenge."
    board, position = view.board, view.position
    if board.lexicon is None:
        position = with_lexicon(position, Lexicon.default())
    best = [(each.turn, each.points) for each in scrabble.evaluate(position, candidates=_HINTS)]
    if not any(isinstance(turn, Move) for turn, _ in best):
        if board.lexicon is not None:
            return "Hint: no word can be played; exchange or pass."
        if move := _any_play(board, position._racks[0]):
            best = [(move, board.score(move).total)]
    return f"Hint: {', '.join(f'{written_turn(turn, board)} ({points})' for turn, points in best)}."


def _any_play(board: Board, rack: tuple[str, ...]) -> Move | None:
    """Where any letters are a word, one tile beside another is a play, or two for an opening."""
    rules, scored = board.rules, []
    tiles = sorted(rack, key=rules.tiles.points, reverse=True)[: 1 if list(board) else 2]
    faces = [(rules.tiles.letters[0], True) if tile == BLANK else (tile, False) for tile in tiles]
    for row, column, way in product(range(rules.rows), range(rules.columns), (ACROSS, DOWN)):
        move = Move((step(Square(row, column), way, n), *face) for n, face in enumerate(faces))
        try:
            scored.append((board.score(move).total, move))
        except IllegalMoveError:
            continue
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def unseen_text(view: View) -> str:
    unseen = view.position.unseen
    listed = " ".join(f"{tile}{count}" for tile, count in Counter(unseen).items())
    return f"{len(unseen)} unseen, of which {view.bag_size} in the bag: {listed}"


def ending_warning(game: Game) -> str | None:
    """Say which scoreless turns would end the game now."""
    view, endings = game.view(), []
    trials: dict[str, Turn] = {"a pass": PASS}
    if view.can_exchange:
        trials["an exchange"] = Exchange(write_tile(view.position._racks[0][0]))
    for name, turn in trials.items():
        trial = game.copy()
        trial.play(turn)
        if trial.ending == "scoreless":
            endings.append(name)
    return f"Careful: {' or '.join(endings)} now would end the game." if endings else None
