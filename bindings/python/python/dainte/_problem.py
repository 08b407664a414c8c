"""An experiment as a function to optimise."""

import tomllib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._setup import PathLike, Settings, Stats, prepare
from ._work import do


def as_genomes(genes: ArrayLike) -> NDArray[np.float64]:
    """One genome by itself counts as a list of one."""
    # A copy lies evenly in memory, which a field of a record array does not.
    genomes = np.array(genes, dtype=np.float64, order="C", ndmin=2)
    if genomes.ndim != 2:
        raise _native.InputError(f"genomes need a row each, not the shape {genomes.shape}")
    return genomes


class Problem:
    """What an experiment evolves, as `size` genes from 0 to 1. Its budget is applied to them."""

    def __init__(
        self,
        experiment: PathLike = "taggers",
        *,
        set: Settings | None = None,
        stats: Stats | None = None,
        condition: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._native = _native.Problem(prepare(experiment, set, stats, condition=condition))
        self._threads = threads
        self.names = self._native.names()
        self.size = len(self.names)
        self.start = np.array(self._native.start())

    def stats(self, genes: ArrayLike) -> dict[str, Any]:
        """Each evolving team's `brain` and `stats` with one genome. It can be given as `stats`."""
        text = self._native.stats_toml(np.ravel(genes).tolist())
        return dict(tomllib.loads(text)["teams"])

    def score(
        self, genes: ArrayLike, matches: int | None = None, seed: int | None = None
    ) -> NDArray[np.float64]:
        """The mean fitness of each row of genes. All play the same seeds, and higher is better."""
        genomes = as_genomes(genes)
        return do(lambda work: self._native.score(work, genomes, matches, seed), self._threads)
