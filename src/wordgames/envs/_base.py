"""The base class of the environments, which handles action masks, seeds and final rewards.

It follows PettingZoo's AEC (agent environment cycle) interface, in which agents act one at a time.
"""

import operator
from abc import ABC, abstractmethod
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

RENDER_MODES = ["ansi", "human"]


def agent_names(players: int, most: int) -> list[str]:
    """Check that there are 2 to *most* players, and return PettingZoo's usual names for them."""
    return [f"player_{seat}" for seat in range(checks.integer("players", players, 2, most))]


class GameEnv(AECEnv, ABC):  # type: ignore[misc]  # PettingZoo has no type annotations.
    """A game as an environment. A subclass holds the game, and says what each action means.

    An observation is a vector of features, and a mask of the actions that are legal.
    """

    def __init__(
        self, agents: list[str], features: spaces.Box, action_count: int, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode is not None:
            checks.choice("render_mode", render_mode, RENDER_MODES)
        self.possible_agents, self.render_mode = agents, render_mode
        self._action_spaces = {agent: spaces.Discrete(action_count) for agent in agents}
        mask = spaces.Box(0, 1, (action_count,), np.int8)
        self._observation_spaces = {
            agent: spaces.Dict({"observation": features, "action_mask": mask}) for agent in agents
        }
        self._action_count, self._seed = action_count, checked_seed(None)

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of `observe`."""
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """Return the space of `step`."""
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game. Without a seed, it derives one from the last, so a series repeats."""
        if seed is None:
            self._seed = derived_seed(self._seed, 0)
        else:
            self._seed = checked_seed(operator.index(seed))  # The seed may be a numpy integer.
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._new_game(self._seed)
        self._select_next_agent()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return what an agent sees, and a mask that is 1 for each of its legal actions."""
        mask = np.zeros(self._action_count, np.int8)
        if agent == self._agent_to_act():
            mask[self._legal_actions()] = 1
        return {"observation": self._features(agent), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Take an action for the selected agent, or None once that agent is done."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._legal_actions():
            raise IllegalMoveError(f"the action {action} is masked out", "masked")
        self._cumulative_rewards[agent] = 0.0
        self._act(int(action))
        self._select_next_agent()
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

    def _select_next_agent(self) -> None:
        """Select the agent that acts next or, if the game is over, give out the rewards."""
        if (mover := self._agent_to_act()) is not None:
            self.agent_selection = mover
            return
        winners = self._winners()
        loser_count = len(self.agents) - len(winners)
        # The winners share 1 and the losers share -1. If all tie, every reward stays 0.
        if loser_count > 0:
            for agent in self.agents:
                self.rewards[agent] = 1 / len(winners) if agent in winners else -1 / loser_count
        self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[0]
        self._accumulate_rewards()

    @abstractmethod
    def _new_game(self, seed: int) -> None:
        """Start a new game."""

    @abstractmethod
    def _agent_to_act(self) -> str | None:
        """Return who is to act, or None once the game is over."""

    @abstractmethod
    def _winners(self) -> list[str]:
        """Return the agents that won the finished game."""

    @abstractmethod
    def _legal_actions(self) -> list[int]:
        """Return the actions that the agent to act may take."""

    @abstractmethod
    def _act(self, action: int) -> None:
        """Take a legal action for the agent to act."""

    @abstractmethod
    def _features(self, agent: str) -> NDArray[np.int32]:
        """Return what *agent* sees of the game, as a vector."""

    @abstractmethod
    def _text(self) -> str:
        """Return the game as text, for `render`."""


def wrapped(raw: GameEnv) -> AECEnv:
    """Add the wrappers of PettingZoo's own board games, under which a masked action loses."""
    guarded = wrappers.TerminateIllegalWrapper(raw, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))
