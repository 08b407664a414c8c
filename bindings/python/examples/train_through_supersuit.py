"""Trains red in `arena` with Stable-Baselines3, through SuperSuit, and tests it before and after.

pip install pettingzoo supersuit stable-baselines3
python train_through_supersuit.py [STEPS]
"""

import sys

import dainte
import numpy as np
import supersuit
from stable_baselines3 import PPO

COPIES = 16
TEST_MATCHES = 400
# Clumsy opponents can be beaten now and then from the start, which gives learning something to go by.
BLUE = {f"teams.blue_{name}.stats.skill": 0.0 for name in ("tank", "rogue", "mage")}


def fitness(model: PPO) -> tuple[float, float]:
    """Its mean over matches that it has not trained on, and the standard error of that."""
    matches = dainte.Matches("arena", TEST_MATCHES, set=BLUE, seed=1)
    observations = matches.reset()
    totals = np.zeros(TEST_MATCHES)
    is_open = np.ones(TEST_MATCHES, np.bool_)
    while is_open.any():
        actions, _ = model.predict(observations.reshape(-1, matches.observation_size))
        observations, rewards, done, _ = matches.step(
            actions.reshape(TEST_MATCHES, matches.players, -1)
        )
        totals += rewards[:, 0] * is_open
        is_open &= ~done
    return float(totals.mean()), float(totals.std() / np.sqrt(TEST_MATCHES))


def main() -> None:
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 600_000
    players = supersuit.pettingzoo_env_to_vec_env_v1(dainte.parallel_env("arena", set=BLUE))
    env = supersuit.concat_vec_envs_v1(players, COPIES, base_class="stable_baselines3")
    model = PPO(
        "MlpPolicy", env, n_steps=256, batch_size=1024, n_epochs=6, learning_rate=1e-3, gamma=0.995
    )
    before, error_before = fitness(model)
    model.learn(steps)
    after, error_after = fitness(model)
    print(f"Red's fitness went from {before:.3f} to {after:.3f}.")
    if after - before < 3 * np.hypot(error_before, error_after):
        sys.exit("That may be chance.")


if __name__ == "__main__":
    main()
