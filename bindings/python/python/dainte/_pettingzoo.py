"""One match behind PettingZoo's parallel interface."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from ._matches import Floats, Matches, fresh_seed
from ._native import DainteError, InputError

Observations = dict[str, Floats]
Infos = dict[str, dict[str, Any]]


class DainteEnv(ParallelEnv):  # type: ignore[misc]
    """Every agent stays to the end, as it shares its team's reward even when it is not `active`."""

    metadata: ClassVar[dict[str, Any]] = {"name": "dainte_v0", "render_modes": []}
    render_mode = None

    def __init__(self, matches: Matches, is_seeded: bool) -> None:
        self.matches = matches
        self.is_seeded = is_seeded
        self.has_begun = False
        names = [
            f"{team}_{player}" for team, player in zip(matches.teams, matches.ids, strict=True)
        ]
        self.possible_agents = names
        self.agents: list[str] = []
        self.observation_spaces = {
            name: Box(-np.inf, np.inf, (matches.observation_size,)) for name in names
        }
        self.action_spaces = {name: Box(-1, 1, (matches.action_size,)) for name in names}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.matches, self.is_seeded)

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        if seed is None and not self.is_seeded and not self.has_begun:
            seed = fresh_seed()
        self.has_begun = True
        observations = self.matches.reset(seed)[0]
        self.agents = list(self.possible_agents)
        return self._by_agent(observations), self._infos()

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise DainteError("no match is under way; call reset()")
        if actions.keys() != set(self.agents):
            raise InputError(f"actions must be given for exactly {', '.join(self.agents)}")
        rows = np.array([[actions[agent] for agent in self.agents]])
        observations, rewards, done, _ = self.matches.step(rows)
        sensed = observations[0]
        infos = self._infos()
        for ended in self.matches.ended:
            sensed, self.agents = ended.observations, []
            infos = {agent: {"active": False, "metrics": ended.metrics} for agent in infos}
        # The clock is a rule of the game, so a match that runs out of time is not cut short.
        terminated = dict.fromkeys(self.possible_agents, bool(done[0]))
        truncated = dict.fromkeys(self.possible_agents, False)
        return (
            self._by_agent(sensed),
            self._by_agent(rewards[0].tolist()),
            terminated,
            truncated,
            infos,
        )

    def _by_agent(self, rows: Any) -> dict[str, Any]:
        return dict(zip(self.possible_agents, rows, strict=True))

    def _infos(self) -> Infos:
        return self._by_agent({"active": active} for active in self.matches.active[0].tolist())
