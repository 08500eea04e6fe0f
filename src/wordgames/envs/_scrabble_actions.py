"""Build a turn of Scrabble from a few small actions, so that there are hundreds, not millions.

A play is a start action (a square and a direction), an action for each new tile, and `DONE`. An
exchange is `EXCHANGE`, an action for each tile, and `DONE`. docs/environments.md has the numbers.
"""

from collections import Counter

import numpy as np

from wordgames.scrabble import PASS, Exchange, Rules, Turn, View
from wordgames.scrabble._board.position import racks_of
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.tiles import codec_of

PASS_ACTION, EXCHANGE, DONE, FIRST_TILE = range(4)


def first_start_action(rules: Rules) -> int:
    """Return the lowest start action, which comes just after the tile actions.

    There is a tile action for each letter, for a blank as each letter, and for a blank to exchange.
    """
    return FIRST_TILE + 2 * len(rules.tiles.letters) + 1


def action_count(rules: Rules) -> int:
    """Return the number of actions. Each square has two start actions, for across and down."""
    return first_start_action(rules) + 2 * rules.rows * rules.columns


class TurnBuilder:
    """The turn that the player to move is putting together.

    Attributes:
        actions: The actions of this turn so far.
    """

    def __init__(self, view: View) -> None:
        board = view.board
        self.actions: list[int] = []
        self._view, self._rules = view, board.rules
        self._moves = board.legal_moves(view.rack)
        arrays, letter_count = self._moves.arrays(), len(board.rules.tiles.letters)
        squares = arrays.row * board.rules.columns + arrays.column
        starts = first_start_action(board.rules) + 2 * squares + np.where(arrays.across, 0, 1)
        # The arrays number the letters from 1, negate a blank's, and pad each play with 0.
        tiles = arrays.tiles.astype(np.int32)
        tile_indices = np.abs(tiles) - 1 + np.where(tiles < 0, letter_count, 0)
        tile_actions = np.where(tiles == 0, DONE, FIRST_TILE + tile_indices)
        # Each legal play has a row of all the actions that make it, padded with DONE.
        self._play_actions = np.column_stack([starts, tile_actions, np.full(len(tiles), DONE)])
        # These are the indices of the plays that begin with the actions so far.
        self._matching = np.arange(len(tiles))

    def legal_actions(self) -> list[int]:
        """Return the actions that may come next, each of which leads to a legal turn."""
        if self.actions[:1] == [EXCHANGE]:
            return self._legal_in_an_exchange()
        legal: list[int] = np.unique(self._play_actions[self._matching, len(self.actions)]).tolist()
        if not self.actions:
            legal += [PASS_ACTION, EXCHANGE] if self._view.can_exchange else [PASS_ACTION]
        return legal

    def add(self, action: int) -> Turn | None:
        """Take a legal action, and return the turn if that completes it."""
        if action == PASS_ACTION:
            return PASS
        if action == DONE and self.actions[0] == EXCHANGE:
            return Exchange(codec_of(self._rules.tiles).write_rack(self._exchanged_tiles()))
        next_actions = self._play_actions[self._matching, len(self.actions)]
        self._matching = self._matching[next_actions == action]
        self.actions.append(action)
        return self._moves[int(self._matching[0])] if action == DONE else None

    def _exchanged_tiles(self) -> list[str]:
        """Return the tiles that have been chosen so far in an exchange."""
        letters = self._rules.tiles.letters
        indices = (action - FIRST_TILE for action in self.actions[1:])
        return [letters[index] if index < len(letters) else BLANK for index in indices]

    def _legal_in_an_exchange(self) -> list[int]:
        """Return `DONE` once a tile is chosen, and each other tile that the bag could replace."""
        letters, exchanged = self._rules.tiles.letters, self._exchanged_tiles()
        legal = [DONE] if exchanged else []
        if len(exchanged) < self._view.bag_size:
            for tile in Counter(racks_of(self._view.position)[0]) - Counter(exchanged):
                index = 2 * len(letters) if tile == BLANK else letters.index(tile)
                legal.append(FIRST_TILE + index)
        return legal
