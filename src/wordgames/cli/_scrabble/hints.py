"""The hints, the list of unseen tiles and the warnings of the terminal game."""

from collections import Counter
from contextlib import suppress
from itertools import product

from wordgames import scrabble
from wordgames.cli._scrabble.display import as_one_tile, written_turn
from wordgames.errors import IllegalMoveError
from wordgames.scrabble import PASS, Board, Exchange, Game, Move, Turn, View
from wordgames.scrabble._board.board import words_to_play

_TURNS_IN_A_HINT = 3


def hint_text(view: View) -> str:
    """Name the turns of most equity, with their points."""
    if not view.can_play:
        return "Hint: pass, or challenge."
    board = view.board
    position = view.position.with_lexicon(words_to_play(board))
    evaluations = scrabble.evaluate(position, candidates=_TURNS_IN_A_HINT)
    best = [(each.turn, each.points) for each in evaluations]
    if not any(isinstance(turn, Move) for turn, _ in best):
        if board.lexicon is not None:
            return "Hint: no word can be played; exchange or pass."
        if move := _shortest_play(board, board.rules.tiles.split(view.rack)):
            best = [(move, board.score(move).total)]
    return f"Hint: {', '.join(f'{written_turn(turn, board)} ({points})' for turn, points in best)}."


def _shortest_play(board: Board, rack: list[str]) -> Move | None:
    """Return a play for a board that has no lexicon, or None if there is no room for one.

    It places the rack's most valuable tile, or two on an empty board, where that scores most.
    """
    rules, points = board.rules, {}
    tiles = sorted(rack, key=rules.tiles.points, reverse=True)[: 1 if list(board) else 2]
    faces = [(rules.tiles.letters[0], True) if tile == "?" else (tile, False) for tile in tiles]
    for row, column in product(range(rules.rows), range(rules.columns)):
        for second_square in (row, column + 1), (row + 1, column):
            squares = [(row, column), second_square]
            move = Move((square, *face) for square, face in zip(squares, faces, strict=False))
            with suppress(IllegalMoveError):
                points[move] = board.score(move).total
    return max(points, key=points.__getitem__, default=None)


def unseen_text(view: View) -> str:
    """Return the line that counts the tiles in the bag and on the other racks."""
    unseen = view.position.unseen
    listed = " ".join(f"{tile}{count}" for tile, count in Counter(unseen).items())
    return f"{len(unseen)} unseen, of which {view.bag_size} in the bag: {listed}"


def ending_warning(game: Game) -> str | None:
    """Return a warning if a pass or an exchange would end the game now, or else None."""
    view, endings = game.view(), []
    trials: dict[str, Turn] = {"a pass": PASS}
    if view.can_exchange:
        trials["an exchange"] = Exchange(as_one_tile(game.rules.tiles.split(view.rack)[0]))
    for name, turn in trials.items():
        trial = game.copy()
        trial.play(turn)
        if trial.ending == "scoreless":
            endings.append(name)
    return f"Careful: {' or '.join(endings)} now would end the game." if endings else None
