"""Trains taggers with PPO, and then loads the policy as a brain of Dainte's own.

pip install stable-baselines3
"""

from typing import Any

import dainte
import numpy as np
import torch
from gymnasium.spaces import Box
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

GAME = {
    "game.duration": 10,
    "arena.width": 30,
    "arena.height": 30,
    "teams.taggers.players": 1,
    "teams.runners.players": 8,
}
SENSES = {"enemies": 2, "mates": 0, "rays": 0, "way": False}
# A tick's reward is a small share of a fitness from 0 to 1, and PPO learns better from larger ones.
REWARD_SCALE = 10


class OnePlayerEach(VecEnv):  # type: ignore[misc]
    def __init__(self, matches: dainte.Matches) -> None:
        self.matches = matches
        # Clipping an action would turn it, which the brain does not do, so the bounds are far off.
        super().__init__(
            matches.count,
            Box(-9, 9, (matches.observation_size,)),
            Box(-99, 99, (matches.action_size,)),
        )

    def reset(self) -> Any:
        return self.matches.reset()[:, 0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, done, _ = self.matches.step(self.actions[:, None])
        return observations[:, 0], REWARD_SCALE * rewards[:, 0], done, [{} for _ in done]

    def get_attr(self, name: str, indices: object = None) -> list[None]:
        return [None] * self.matches.count

    close = set_attr = env_method = env_is_wrapped = lambda *_: None


def fitness(model: Any, count: int = 1000) -> tuple[float, float]:
    """The mean of a policy's summed rewards over some matches, and its 95% margin."""
    matches = dainte.Matches(count=count, set=GAME, network=SENSES, seed=2)
    observations, totals, playing = matches.reset(), np.zeros(count), np.ones(count, bool)
    while playing.any():
        actions, _ = model.predict(observations[:, 0], deterministic=True)
        observations, rewards, done, _ = matches.step(actions[:, None])
        totals += rewards[:, 0] * playing
        playing &= ~done
    return totals.mean(), 1.96 * totals.std() / count**0.5


torch.set_num_threads(1)
layers = {"net_arch": {"pi": [16], "vf": [32]}, "activation_fn": torch.nn.ReLU}
env = OnePlayerEach(dainte.Matches(count=64, set=GAME, network=SENSES))
model = PPO(
    "MlpPolicy",
    env,
    n_steps=100,
    batch_size=800,
    n_epochs=4,
    learning_rate=3e-3,
    policy_kwargs=layers,
    seed=1,
)
before, _ = fitness(model)
after, margin = fitness(model.learn(400_000))

dense = [model.policy.mlp_extractor.policy_net[0], model.policy.action_net]
brain = dainte.network([(layer.weight, layer.bias) for layer in dense], **SENSES)
loaded = (
    1 - dainte.play(set=GAME, stats={"taggers": brain}, matches=1000, seed=2)["survival"].mean()
)
dainte.save_stats("ppo.toml", {"taggers": brain}, set=GAME)
print(
    f"Before: {before:.3f}. After: {after:.3f} ± {margin:.3f}. As a brain in Dainte: {loaded:.3f}."
)
assert after > before + 2 * margin and abs(loaded - after) < margin
