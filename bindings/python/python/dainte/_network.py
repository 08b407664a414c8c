"""Weights that were trained elsewhere, as a `network` brain."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import InputError
from ._setup import PathLike, Settings, prepare


def as_array(values: Any) -> NDArray[np.float64]:
    """A tensor that is being trained has to be let go of first."""
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values, np.float64)


def network(layers: Iterable[tuple[Any, Any]], **senses: Any) -> dict[str, Any]:
    """A team's brain from each layer's weights [outputs, inputs] and bias, with ReLU between them.

    `senses` are the other keys of the team's `network`; `**env.network` gives those of a `Matches`.
    Use the result as in `play(stats={"taggers": brain})`.
    """
    arrays = [(as_array(weights), as_array(bias)) for weights, bias in layers]
    if not arrays:
        raise InputError("a network needs at least one layer")
    for number, (weights, bias) in enumerate(arrays, 1):
        if weights.ndim != 2 or bias.shape != weights.shape[:1]:
            shapes = f"not {weights.shape} and {bias.shape}"
            raise InputError(
                f"layer {number} needs weights [outputs, inputs] and a bias [outputs], {shapes}"
            )
    for number, ((before, _), (weights, _)) in enumerate(pairwise(arrays), 2):
        if weights.shape[1] != len(before):
            raise InputError(
                f"layer {number} takes {weights.shape[1]} inputs, but the one before gives {len(before)}"
            )
    shape = {**senses, "hidden": [len(bias) for _, bias in arrays[:-1]]}
    numbers = np.concatenate([part.ravel() for layer in arrays for part in layer])
    return {"brain": "network", "network": shape, "stats": {"weights": numbers.tolist()}}


def save_stats(
    path: PathLike,
    stats: Mapping[str, Any],
    experiment: PathLike = "taggers",
    *,
    set: Settings | None = None,
) -> Path:
    """Writes some teams as a file like best.toml, for `--stats`, tournaments and the viewer.

    They are checked in the experiment, which also gives them the stats that they leave out.
    """
    prepare(experiment, set, stats).save_stats(path, list(stats))
    return Path(path)
