"""An experiment and what is laid over it, from Python's values."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._native import InputError, Setup

PathLike = str | os.PathLike[str]
Settings = Mapping[str, Any]
# A preset, a file, or what such a file holds.
Experiment = PathLike | Mapping[str, Any]
# A run or a file, as for --stats; or each team's brain and stats; or several of those.
Stats = PathLike | Mapping[str, Any] | Iterable[PathLike | Mapping[str, Any]]


def listed(paths: PathLike | Iterable[PathLike]) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def toml(value: object) -> str:
    """A value as it is written in an experiment file."""
    match value:
        case np.ndarray() | np.generic():
            return toml(value.tolist())
        case bool():
            return "true" if value else "false"
        case int() | float():
            return repr(value)
        case str() | os.PathLike():
            return json.dumps(os.fspath(value), ensure_ascii=False)
        case Mapping():
            entries = (f"{toml(str(key))} = {toml(inner)}" for key, inner in value.items())
            return f"{{ {', '.join(entries)} }}"
        case list() | tuple() | range():
            return f"[{', '.join(map(toml, value))}]"
    raise InputError(f"an experiment cannot hold {value!r}")


def overlay_team(setup: Setup, team: str, given: object) -> None:
    """A team's entry is a run or a file, a table as in best.toml, or only stats by their names."""
    if isinstance(given, str | os.PathLike):
        setup.overlay(f"{team}={os.fspath(given)}")
        return
    if not isinstance(given, Mapping):
        raise InputError("stats go by team, as in stats={'taggers': {'run_speed': 7}}")
    table = given if given.keys() & {"brain", "network", "stats"} else {"stats": given}
    prefix = f"teams.{toml(team)}"
    # Another brain drops the old one's settings, so it comes first.
    for key in sorted(table, key=lambda key: key != "brain"):
        if key in ("network", "stats"):
            for name, value in table[key].items():
                setup.lay(f"{prefix}.{key}.{toml(name)}", toml(value))
        else:
            setup.lay(f"{prefix}.{key}", toml(table[key]))


def prepare(
    experiment: Experiment,
    settings: Settings | None = None,
    stats: Stats | None = None,
    seed: int | None = None,
    condition: str | None = None,
) -> Setup:
    """In the order of the command's options: the condition, the stats, the settings, the seed."""
    if isinstance(experiment, Mapping):
        lines = (f"{toml(str(key))} = {toml(value)}\n" for key, value in experiment.items())
        setup = Setup.of_text("".join(lines))
    else:
        setup = Setup(experiment)
    if condition is not None:
        setup.under(condition)
    for layer in [stats] if isinstance(stats, str | os.PathLike | Mapping) else stats or []:
        if isinstance(layer, Mapping):
            for team, given in layer.items():
                overlay_team(setup, team, given)
        else:
            setup.overlay(layer)
    for key, value in (settings or {}).items():
        setup.set(key, toml(value))
    if seed is not None:
        setup.set("seed", toml(seed))
    return setup
