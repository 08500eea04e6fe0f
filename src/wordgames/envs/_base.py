"""What the environments share: masked actions, seeding, and rewards at the end."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from wordgames._core.support.random_numbers import derived_seed
from wordgames._support import checks
from wordgames._support.players import checked_seed
from wordgames.errors import IllegalMoveError

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ["ansi", "human"]


def agents_for(players: int, most: int) -> list[str]:
    return [f"player_{seat}" for seat in range(checks.integer("players", players, 2, most))]


class GameEnv(AECEnv, ABC):  # type: ignore[misc]  # PettingZoo has no types
    """A subclass holds a game, and says what its actions mean."""

    def __init__(
        self, agents: list[str], features: spaces.Box, actions: int, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode is not None:
            checks.choice("render_mode", render_mode, RENDER_MODES)
        self.possible_agents, self.render_mode = agents, render_mode
        self._actions = {agent: spaces.Discrete(actions) for agent in agents}
        mask = spaces.Box(0, 1, (actions,), np.int8)
        self._observations = {
            agent: spaces.Dict({"observation": features, "action_mask": mask}) for agent in agents
        }
        self._action_count, self._seed = actions, checked_seed(None)

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of `observe`."""
        return self._observations[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """Return the space of `step`."""
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game. Without a seed, it is the next that the last seed leads to."""
        self._seed = (
            derived_seed(self._seed, 0) if seed is None else checked_seed(operator.index(seed))
        )
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin(self._seed)
        self._move_on()

    def observe(self, agent: str) -> Observation:
        """Return what an agent sees, and a mask that is 1 for each action open to it now."""
        mask = np.zeros(self._action_count, np.int8)
        if agent == self._mover():
            mask[list(self._open_actions())] = 1
        return {"observation": self._features(agent), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Take an action for the selected agent, or None once that agent is done."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._open_actions():
            raise IllegalMoveError(f"the action {action} is masked out", "masked")
        self._cumulative_rewards[agent] = 0.0
        self._act(int(action))
        self._move_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Return the game as text, or in the mode ``"human"`` print it."""
        if self.render_mode != "human":
            return self._text()
        print(self._text())
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _move_on(self) -> None:
        if (mover := self._mover()) is not None:
            self.agent_selection = mover
            return
        winners = self._winners()
        losers = len(self.agents) - len(winners)
        for agent in self.agents if losers else ():
            self.rewards[agent] = 1 / len(winners) if agent in winners else -1 / losers
        self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[0]
        self._accumulate_rewards()

    @abstractmethod
    def _begin(self, seed: int) -> None: ...

    @abstractmethod
    def _mover(self) -> str | None:
        """Return who is to act, or None once the game is over."""

    @abstractmethod
    def _winners(self) -> Collection[str]: ...

    @abstractmethod
    def _open_actions(self) -> Collection[int]: ...

    @abstractmethod
    def _act(self, action: int) -> None: ...

    @abstractmethod
    def _features(self, agent: str) -> NDArray[np.int32]: ...

    @abstractmethod
    def _text(self) -> str: ...


def wrapped(raw: GameEnv) -> AECEnv:
    """As in PettingZoo's own board games, a masked action loses the game."""
    guarded = wrappers.TerminateIllegalWrapper(raw, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))
