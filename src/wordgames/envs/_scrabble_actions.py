"""A turn of Scrabble as a few small actions, so that there are hundreds of them, not millions."""

from collections import Counter

import numpy as np

from wordgames.scrabble import PASS, Exchange, Rules, Turn, View
from wordgames.scrabble._pieces.move import BLANK

PASS_ACTION, EXCHANGE, DONE, FIRST_TILE = range(4)


def first_start(rules: Rules) -> int:
    """The tiles are each letter, a blank as each letter, and a blank to exchange."""
    return FIRST_TILE + 2 * len(rules.tiles.letters) + 1


def action_count(rules: Rules) -> int:
    return first_start(rules) + 2 * rules.rows * rules.columns


class TurnBuilder:
    """The turn that the player to move is putting together."""

    def __init__(self, view: View) -> None:
        board = view.board
        self.actions: list[int] = []
        self._view, self._rules = view, board.rules
        self._moves = board.legal_moves(view.rack)
        arrays, letters = self._moves.arrays(), len(board.rules.tiles.letters)
        squares = arrays.row * board.rules.columns + arrays.column
        tiles = arrays.tiles.astype(np.int32)
        # A row for each play: all the actions that make it, padded with DONE.
        self._paths = np.column_stack(
            [
                first_start(board.rules) + 2 * squares + ~arrays.across,
                np.where(tiles, FIRST_TILE - 1 + np.where(tiles > 0, tiles, letters - tiles), DONE),
                np.full(len(tiles), DONE),
            ]
        )
        self._fitting = np.arange(len(tiles))

    def open_actions(self) -> list[int]:
        if self.actions[:1] == [EXCHANGE]:
            return self._open_in_an_exchange()
        going_on: list[int] = np.unique(self._paths[self._fitting, len(self.actions)]).tolist()
        if self.actions:
            return going_on
        return [PASS_ACTION, *([EXCHANGE] if self._view.can_exchange else []), *going_on]

    def add(self, action: int) -> Turn | None:
        """Take an open action, and return the turn if that completes it."""
        if action == PASS_ACTION:
            return PASS
        if action == DONE and self.actions[0] == EXCHANGE:
            return Exchange(self._rules.tiles._write_rack(self._given_up()))
        self._fitting = self._fitting[self._paths[self._fitting, len(self.actions)] == action]
        self.actions.append(action)
        return self._moves[int(self._fitting[0])] if action == DONE else None

    def _given_up(self) -> list[str]:
        letters = self._rules.tiles.letters
        numbers = (action - FIRST_TILE for action in self.actions[1:])
        return [letters[number] if number < len(letters) else BLANK for number in numbers]

    def _open_in_an_exchange(self) -> list[int]:
        letters, given_up = self._rules.tiles.letters, self._given_up()
        held = Counter(self._view.position._racks[0]) - Counter(given_up)
        tiles = [2 * len(letters) if tile == BLANK else letters.index(tile) for tile in held]
        more = [FIRST_TILE + tile for tile in tiles] if len(given_up) < self._view.bag_size else []
        return [DONE, *more] if given_up else more
