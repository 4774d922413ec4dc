"""Each game as an AEC environment of PettingZoo. It needs `pip install 'oudler[pettingzoo]'`."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._core import Deal
from ._episodes import RENDER_MODES, Episodes
from ._house import Scoring

Observation = dict[str, NDArray[Any]]


class Env(AECEnv[str, Observation, str | SupportsIndex | None]):
    """A table whose seats are the agents `player_0`, `player_1` and so on. It can be copied and pickled at any time.

    An episode is a deal, or in Barbu a whole game unless `contract` is imposed. The rewards are each deal's scores.
    An observation is a dict of `observation` and an int8 `action_mask`, and an action is an index into
    `action_names`, or its spelling. An illegal one raises `IllegalAction` and changes nothing.
    """

    def __init__(
        self,
        game: str,
        *,
        rules: str | None = None,
        contract: str | None = None,
        scoring: Scoring = None,
        render_mode: str | None = None,
    ) -> None:
        self._table, self._random = (
            Episodes(game, rules, contract, scoring, render_mode),
            np.random.default_rng(),
        )
        self.layout, self.render_mode = self._table.layout, render_mode
        self.action_names = self.layout.action_names
        name = f"oudler_{self._table.game.replace('-', '_')}_v{self.layout.version}"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(self.layout.seats)]
        actions = len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=self._table.observation_space(), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }
        high = np.concatenate([self.layout.high, np.ones(self.layout.hidden_shape, np.uint8).ravel()])
        self.state_space = spaces.Box(0, high, dtype=np.uint8)

    @property
    def deal(self) -> Deal:
        """A copy of the current deal."""
        return self._table.deal.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of that agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The space of that agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts an episode. `options={"deal": deal}` starts it from that `Deal`."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._table.start(self._random, options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._turn()

    def observe(self, agent: str) -> Observation:
        """What that agent knows now. Its mask is all zeros unless it is to move."""
        if agent not in self.possible_agents:
            raise KeyError(f"there is no agent {agent!r}: choose from {', '.join(self.possible_agents)}")
        view = self._table.deal.view(self.possible_agents.index(agent))
        return {"observation": view.observation, "action_mask": view.action_mask.view(np.int8)}

    def state(self) -> NDArray[np.uint8]:
        """The observation of seat 0, followed by every hand."""
        return np.concatenate([self._table.deal.view(0).observation, self._table.deal.hidden(0).ravel()])

    def step(self, action: str | SupportsIndex | None) -> None:
        """Takes the action of the selected agent, which is None once the episode is over."""
        if self._table.deal.to_move is None:
            if not self.agents:
                raise RuntimeError("the episode is over: call reset() first")
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is to move, and None is no action")
        self.rewards = dict(zip(self.agents, map(float, self._table.play(action)), strict=True))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._turn()

    def render(self) -> str | None:
        """The deal so far with every hand, as text. It is printed instead if `render_mode` is "human"."""
        return self._table.render(self._table.deal)

    def close(self) -> None:
        """Does nothing, as there is nothing to release."""

    def _turn(self) -> None:
        seat = self._table.deal.to_move
        self.agent_selection = self.agents[seat or 0]
        self.terminations = dict.fromkeys(self.agents, seat is None)
        if self.render_mode == "human":
            self.render()


def env(
    game: str,
    *,
    rules: str | None = None,
    contract: str | None = None,
    scoring: Scoring = None,
    render_mode: str | None = None,
) -> Env:
    """The environment of `game`."""
    return Env(game, rules=rules, contract=contract, scoring=scoring, render_mode=render_mode)


raw_env = env
