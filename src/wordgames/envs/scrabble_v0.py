"""A game of Scrabble as an AEC environment. docs/environments.md gives its actions."""

from collections import Counter
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.envs._base import RENDER_MODES, GameEnv, agent_names, wrapped
from wordgames.envs._scrabble_actions import TurnBuilder, action_count
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble import STANDARD, Game, Rules
from wordgames.scrabble._board.position import PLAYER_LIMIT, TOTAL_LIMIT, racks_of
from wordgames.scrabble._board.word_list import stand_in_words
from wordgames.scrabble._pieces.move import BLANK

__all__ = ["env", "raw_env"]


def env(**options: Any) -> AECEnv:
    """Return `raw_env` in PettingZoo's usual wrappers, under which a masked action loses.

    Args:
        **options: The arguments of `raw_env`.

    Returns:
        The wrapped environment. Call its ``reset`` before the first step.

    Raises:
        ArgumentError: An option is out of range. See `raw_env` for the errors of a lexicon's file.
    """
    return wrapped(raw_env(**options))


def raw_env(
    rules: Rules = STANDARD,
    lexicon: Lexicon | StrPath | None = None,
    *,
    players: int = 2,
    render_mode: str | None = None,
) -> AECEnv:
    """Return the environment with no wrappers. A masked action raises `IllegalMoveError`.

    Args:
        rules: The rules.
        lexicon: The words. Rules with English tiles use the embedded list by default.
        players: How many agents play.
        render_mode: ``"human"`` prints the game after each step. With ``"ansi"`` or None,
            ``render`` returns it as text.

    Returns:
        The environment. Call its ``reset`` before the first step.

    Raises:
        ArgumentError: The rules cannot have that many players, they need a word list that is not
            English, or the render mode is unknown.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list is past a limit.
    """
    rules = checks.instance("rules", rules, Rules)
    words = stand_in_words(rules) if lexicon is None else as_lexicon(lexicon)
    agents = agent_names(players, PLAYER_LIMIT)
    return _ScrabbleEnv(rules, words, agents, render_mode)


class _ScrabbleEnv(GameEnv):
    """One game of Scrabble, in which an agent takes several actions to make one turn."""

    metadata = {"name": "scrabble_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: Rules, words: Lexicon, agents: list[str], mode: str | None) -> None:
        self._rules, self._words, self.possible_agents = rules, words, agents
        # The length of an observation is found by making one, which needs a game.
        self._new_game(0)
        features = spaces.Box(-TOTAL_LIMIT, TOTAL_LIMIT, self._features(agents[0]).shape, np.int32)
        super().__init__(agents, features, action_count(rules), mode)

    def _new_game(self, seed: int) -> None:
        self.game = Game(self._rules, self.possible_agents, self._words, seed=seed, keep_order=True)
        self._builder = TurnBuilder(self.game.view())

    def _agent_to_act(self) -> str | None:
        return None if self.game.is_over else self.game.to_move

    def _winners(self) -> list[str]:
        return list(self.game.winners)

    def _legal_actions(self) -> list[int]:
        return self._builder.legal_actions()

    def _act(self, action: int) -> None:
        if (turn := self._builder.add(action)) is not None:
            self.game.play(turn)
            self._builder = TurnBuilder(self.game.view())

    def _features(self, agent: str) -> NDArray[np.int32]:
        view = self.game.view(agent)
        position, board = view.position, view.board
        rack, unseen = Counter(racks_of(position)[0]), Counter(position.unseen)
        kinds = [*self._rules.tiles.letters, BLANK]
        actions_so_far = self._builder.actions if agent == self.game.to_move else []
        # An unfinished turn has at most a square and a whole rack of tiles.
        padding = [-1] * (self._rules.rack_size + 1 - len(actions_so_far))
        numbers = [
            *(rack[tile] for tile in kinds),
            *(unseen[tile] for tile in kinds),
            *position.scores,
            view.bag_size,
            position.scoreless_turns,
            *(board.home or (0, 0)),
            *actions_so_far,
            *padding,
        ]
        return np.concatenate([np.asarray(board).ravel(), numbers], dtype=np.int32)

    def _text(self) -> str:
        scores = ", ".join(f"{name} {total}" for name, total in self.game.scores.items())
        return f"{self.game.board}\n{scores}"
