"""Many matches behind Gymnasium's vector interface."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._matches import Floats, Matches, Truths, fresh_seed


class DainteVectorEnv(VectorEnv[Floats, Floats, NDArray[Any]]):
    """Each player of each match is one environment. A match's players stand next to each other."""

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(self, matches: Matches, is_seeded: bool) -> None:
        self.matches = matches
        self.is_seeded = is_seeded
        self.num_envs = matches.count * matches.players
        self.single_observation_space = Box(-np.inf, np.inf, (matches.observation_size,))
        self.single_action_space = Box(-1, 1, (matches.action_size,))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.has_begun = False

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.matches, self.is_seeded)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None and not self.is_seeded and not self.has_begun:
            seed = fresh_seed()
        self.has_begun = True
        return self.matches.reset(seed).reshape(self.num_envs, -1), self._infos()

    def step(self, actions: Floats) -> tuple[Floats, Floats, Truths, Truths, dict[str, Any]]:
        matches = self.matches
        given = np.asarray(actions)
        if given.shape == (self.num_envs, matches.action_size):
            given = given.reshape(matches.count, matches.players, -1)
        observations, rewards, done, _ = matches.step(given)
        infos = self._infos()
        for ended in matches.ended:
            for seat, last in enumerate(ended.observations):
                final = {"final_obs": last, "final_info": {"metrics": ended.metrics}}
                infos = self._add_info(infos, final, ended.index * matches.players + seat)
        # The clock is a rule of the game, so a match that runs out of time is not cut short.
        terminated = done.repeat(matches.players)
        truncated = np.zeros_like(terminated)
        return (
            observations.reshape(self.num_envs, -1),
            rewards.ravel(),
            terminated,
            truncated,
            infos,
        )

    def _infos(self) -> dict[str, Any]:
        return {"active": self.matches.active.ravel(), "_active": np.ones(self.num_envs, np.bool_)}
