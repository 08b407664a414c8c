"""Many matches at once, played by a policy of your own."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._setup import Experiment, Settings, Stats, prepare, toml

if TYPE_CHECKING:
    from ._gymnasium import DainteVectorEnv
    from ._pettingzoo import DainteEnv

Floats = NDArray[np.float32]
Truths = NDArray[np.bool_]
# The experiment's files, the teams that are played, the count and the threads.
Recipe = tuple[list[tuple[str, str]], list[str], int, int | None]


def fresh_seed() -> int:
    """For an environment that is given none, as Gymnasium and PettingZoo ask."""
    return secrets.randbits(63)


@dataclass(frozen=True)
class Ended:
    """A match that ended in the last step, and what its players sensed in its last frame."""

    index: int
    seed: int
    timed_out: bool
    metrics: dict[str, float]
    observations: Floats


def teams_called(names: Sequence[str], setup: _native.Setup) -> list[str]:
    """A side's name stands for all its teams."""
    definition = json.loads(setup.definition())
    teams: list[str] = []
    for name in names:
        of_side = [team for team in definition["teams"] if side_of(team, definition) == name]
        teams += [name] if name in definition["teams"] else of_side or [name]
    return teams


def side_of(team: str, definition: dict[str, Any]) -> object:
    given = definition["teams"][team]
    return given.get("side") or definition.get("classes", {}).get(given["class"], {}).get("side")


class Matches:
    """`count` matches in which you play the `control` teams. One that ends starts again at once.

    Players sense and act as a `network` brain does, whose shape the team's `network` key chooses.
    By default you play the teams that the experiment evolves. A copy or a pickle of it is as it
    was when it was made.
    """

    def __init__(
        self,
        experiment: Experiment = "taggers",
        count: int = 1,
        *,
        control: str | Sequence[str] | None = None,
        network: Settings | None = None,
        set: Settings | None = None,
        stats: Stats | None = None,
        seed: int | None = None,
        condition: str | None = None,
        threads: int | None = 1,
    ) -> None:
        setup = prepare(experiment, set, stats, seed, condition)
        if control is None:
            control = json.loads(setup.definition())["evolve"]["teams"]
        if control is None:
            names = ", ".join(json.loads(setup.definition())["teams"])
            raise _native.InputError(f"say which teams you play, with control=; there are {names}")
        teams = teams_called([control] if isinstance(control, str) else control, setup)
        for team in teams:
            setup.set(f"teams.{toml(team)}.brain", "network")
            for key, value in (network or {}).items():
                setup.set(f"teams.{toml(team)}.network.{key}", toml(value))
        self._open(setup, teams, count, threads)

    def __getstate__(self) -> Recipe:
        return self._recipe

    def __setstate__(self, recipe: Recipe) -> None:
        files, teams, count, threads = recipe
        self._open(_native.Setup.of_files(files), teams, count, threads)

    def _open(
        self, setup: _native.Setup, teams: list[str], count: int, threads: int | None
    ) -> None:
        self._recipe = (setup.files(False), teams, count, threads)
        self._native = _native.Matches(setup, teams, max(count, 0), threads)
        self.count = count
        self.observation_names, self.action_names = self._native.names()
        self.observation_size, self.action_size = (
            len(self.observation_names),
            len(self.action_names),
        )
        self.ids = [player for player, _ in self._native.seats()]
        self.teams = [team for _, team in self._native.seats()]
        self.players = len(self.ids)
        self.network: dict[str, Any] = json.loads(setup.definition())["teams"][teams[0]]["network"]
        self.ended: list[Ended] = []
        self.reset()

    def reset(self, seed: int | None = None) -> Floats:
        """Starts all the matches anew, and gives the observations: [count, players, inputs]."""
        observations, self.active = self._new_arrays()
        self._native.reset(seed, observations, self.active)
        self.ended, self.timed_out = [], np.zeros(self.count, np.bool_)
        return observations

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Truths, Truths]:
        """Plays a tick. It gives the observations, each player's reward, which matches are done,
        and which players' next actions count. `ended` and `timed_out` say more of the done."""
        given = np.require(actions, np.float32, ["C_CONTIGUOUS", "ALIGNED"])
        wanted = (self.count, self.players, self.action_size)
        if given.shape != wanted:
            raise _native.InputError(f"actions need the shape {wanted}, not {given.shape}")
        observations, active = self._new_arrays()
        rewards = np.empty(active.shape, np.float32)
        ended = self._native.step(given, observations, rewards, active)
        done, self.timed_out = np.zeros((2, self.count), np.bool_)
        self.active, self.ended = active, []
        for index, seed, timed_out, metrics, last in ended:
            done[index], self.timed_out[index] = True, timed_out
            sensed = np.array(last, np.float32).reshape(self.players, -1)
            self.ended.append(Ended(index, seed, timed_out, dict(metrics), sensed))
        return observations, rewards, done, active

    def _new_arrays(self) -> tuple[Floats, Truths]:
        """They are new in each step, so that the caller may keep them."""
        shape = (self.count, self.players)
        return np.empty((*shape, self.observation_size), np.float32), np.zeros(shape, np.bool_)


def parallel_env(experiment: Experiment = "taggers", **options: Any) -> "DainteEnv":
    """One match as a PettingZoo environment. It takes the options of `Matches`."""
    from ._pettingzoo import DainteEnv

    return DainteEnv(Matches(experiment, 1, **options), options.get("seed") is not None)


def vector_env(
    experiment: Experiment = "taggers", count: int = 1, **options: Any
) -> "DainteVectorEnv":
    """Many matches as a Gymnasium vector environment, with an entry for each player of each."""
    from ._gymnasium import DainteVectorEnv

    return DainteVectorEnv(Matches(experiment, count, **options), options.get("seed") is not None)
