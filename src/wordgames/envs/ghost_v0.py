"""A round of Ghost as an AEC environment. docs/environments.md gives its actions."""

from collections.abc import Collection
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from wordgames._core.support.limits import MAX_GHOST_PLAYERS
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.envs._base import RENDER_MODES, GameEnv, agents_for, wrapped
from wordgames.ghost import CHALLENGE, GIVE_UP, Game
from wordgames.ghost._variants import VARIANTS, Variant
from wordgames.lexicon._letters import capitals
from wordgames.lexicon._lexicon import Lexicon, as_lexicon

__all__ = ["env", "raw_env"]

_GIVE_UP, _CHALLENGE, _FIRST_LETTER = range(3)
_WAYS: dict[Variant, int] = {"ghost": 1, "superghost": 2, "superduperghost": 4}


def env(**options: Any) -> AECEnv:
    """Return `raw_env` in PettingZoo's usual wrappers, under which a masked action loses."""
    return wrapped(raw_env(**options))


def raw_env(
    lexicon: Lexicon | StrPath | None = None,
    *,
    players: int = 2,
    min_length: int = 3,
    variant: Variant = "ghost",
    render_mode: str | None = None,
) -> AECEnv:
    """Return the environment, by default on the embedded list. A masked action raises."""
    words = Lexicon.default() if lexicon is None else as_lexicon(lexicon)
    agents = agents_for(players, MAX_GHOST_PLAYERS)
    return _GhostEnv(
        words, agents, min_length, checks.choice("variant", variant, VARIANTS), render_mode
    )


class _GhostEnv(GameEnv):
    metadata = {"name": "ghost_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, words: Lexicon, agents: list[str], min_length: int, variant: Variant, mode: str | None
    ) -> None:
        self._words, self._min_length, self._variant = words, min_length, variant
        self._room = max(map(len, words), default=0) + 1  # so that the longest word can be overrun
        features = spaces.Box(0, max(len(words.alphabet), 1), (self._room,), np.int32)
        actions = _FIRST_LETTER + _WAYS[variant] * len(words.alphabet)
        super().__init__(agents, features, actions, mode)
        self._begin(0)

    def _begin(self, seed: int) -> None:
        self.game = Game(
            self.possible_agents,
            self._words,
            min_length=self._min_length,
            variant=self._variant,
            seed=seed,
        )

    def _mover(self) -> str | None:
        return None if self.game.rounds else self.game.to_move

    def _winners(self) -> Collection[str]:
        return [agent for agent in self.possible_agents if agent != self.game.rounds[0].loser]

    def _open_actions(self) -> Collection[int]:
        fragment, count = self.game.fragment, _WAYS[self._variant] * len(self._words.alphabet)
        letters = range(_FIRST_LETTER, _FIRST_LETTER + count) if len(fragment) < self._room else ()
        return [_GIVE_UP, *([_CHALLENGE] if fragment else []), *letters]

    def _act(self, action: int) -> None:
        if action < _FIRST_LETTER:
            self.game.play(GIVE_UP if action == _GIVE_UP else CHALLENGE)
            return
        way, index = divmod(action - _FIRST_LETTER, len(self._words.alphabet))
        is_reversed, is_in_front = divmod(way, 2)
        base = self.game.fragment[::-1] if is_reversed else self.game.fragment
        letter = self._words.alphabet[index]
        self.game.play(letter + base if is_in_front else base + letter)

    def _features(self, agent: str) -> NDArray[np.int32]:
        numbers = [self._words.alphabet.find(letter) + 1 for letter in self._fragment()]
        return np.array(numbers + [0] * (self._room - len(numbers)), np.int32)

    def _text(self) -> str:
        return capitals(self._fragment()) or "(start)"

    def _fragment(self) -> str:
        return self.game.rounds[0].fragment if self.game.rounds else self.game.fragment
