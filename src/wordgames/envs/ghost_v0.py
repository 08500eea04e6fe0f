"""A round of Ghost as an AEC environment. docs/environments.md gives its actions."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from wordgames._core.support.limits import MAX_GHOST_PLAYERS
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.envs._base import RENDER_MODES, GameEnv, agent_names, wrapped
from wordgames.ghost import CHALLENGE, GIVE_UP, Game
from wordgames.ghost._turns import VARIANTS, Variant, turn_between
from wordgames.lexicon._letters import capitals, is_letter
from wordgames.lexicon._lexicon import Lexicon, as_lexicon

__all__ = ["env", "raw_env"]

_GIVE_UP, _CHALLENGE, _FIRST_LETTER = range(3)
# A letter can be placed in up to four ways: at the end, in front, and at either end of the reversed
# fragment. Each way that the variant allows has a block of actions, with one for each letter.
_PLACEMENTS: dict[Variant, int] = {"ghost": 1, "superghost": 2, "superduperghost": 4}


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
    lexicon: Lexicon | StrPath | None = None,
    *,
    players: int = 2,
    min_length: int = 3,
    variant: Variant = "ghost",
    render_mode: str | None = None,
) -> AECEnv:
    """Return the environment with no wrappers. A masked action raises `IllegalMoveError`.

    Args:
        lexicon: The words. By default they are the embedded list.
        players: How many agents play.
        min_length: The length of the shortest word that loses the round.
        variant: ``"ghost"``, ``"superghost"`` or ``"superduperghost"``.
        render_mode: ``"human"`` prints the game after each step. With ``"ansi"`` or None,
            ``render`` returns it as text.

    Returns:
        The environment. Call its ``reset`` before the first step.

    Raises:
        ArgumentError: A number is out of range, or the variant or the render mode is unknown.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list is past a limit.
    """
    words = Lexicon.default() if lexicon is None else as_lexicon(lexicon)
    agents = agent_names(players, MAX_GHOST_PLAYERS)
    checks.choice("variant", variant, VARIANTS)
    return _GhostEnv(words, agents, min_length, variant, render_mode)


class _GhostEnv(GameEnv):
    """One round of Ghost. Its observation is the fragment, with letters numbered from 1."""

    metadata = {"name": "ghost_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, words: Lexicon, agents: list[str], min_length: int, variant: Variant, mode: str | None
    ) -> None:
        self._alphabet = "".join(filter(is_letter, words.alphabet))
        self._make_game = partial(Game, agents, words, min_length=min_length, variant=variant)
        # A bluff may add one letter even to the longest word.
        self._longest_fragment = max(map(len, words), default=0) + 1
        features = spaces.Box(0, max(len(self._alphabet), 1), (self._longest_fragment,), np.int32)
        action_count = _FIRST_LETTER + _PLACEMENTS[variant] * len(self._alphabet)
        super().__init__(agents, features, action_count, mode)
        self._letter_actions = range(_FIRST_LETTER, action_count)
        self._new_game(0)  # Making a game checks the other options now, and not at the first reset.

    def _new_game(self, seed: int) -> None:
        self.game = self._make_game(seed=seed)

    def _agent_to_act(self) -> str | None:
        return None if self.game.rounds else self.game.to_move

    def _winners(self) -> list[str]:
        return [agent for agent in self.possible_agents if agent != self.game.rounds[0].loser]

    def _legal_actions(self) -> list[int]:
        actions = [_GIVE_UP, _CHALLENGE] if self.game.fragment else [_GIVE_UP]
        if len(self.game.fragment) < self._longest_fragment:
            actions += self._letter_actions
        return actions

    def _act(self, action: int) -> None:
        if action < _FIRST_LETTER:
            self.game.play(GIVE_UP if action == _GIVE_UP else CHALLENGE)
            return
        placement, index = divmod(action - _FIRST_LETTER, len(self._alphabet))
        is_reversed, is_in_front = divmod(placement, 2)
        base = self.game.fragment[::-1] if is_reversed else self.game.fragment
        letter = self._alphabet[index]
        longer = letter + base if is_in_front else base + letter
        self.game.play(turn_between(self.game.fragment, longer))

    def _features(self, agent: str) -> NDArray[np.int32]:
        numbers = [self._alphabet.find(letter) + 1 for letter in self._fragment()]
        return np.array(numbers + [0] * (self._longest_fragment - len(numbers)), np.int32)

    def _text(self) -> str:
        return capitals(self._fragment()) or "(start)"

    def _fragment(self) -> str:
        """Return this round's fragment. Once it is over, `game.fragment` is the next round's."""
        return self.game.rounds[0].fragment if self.game.rounds else self.game.fragment
