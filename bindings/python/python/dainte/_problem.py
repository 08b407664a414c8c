"""An experiment as a function to optimise."""

import tomllib
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._setup import Experiment, Settings, Stats, prepare
from ._work import do

if TYPE_CHECKING:
    import pandas as pd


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
        experiment: Experiment = "taggers",
        *,
        set: Settings | None = None,
        stats: Stats | None = None,
        condition: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._open(prepare(experiment, set, stats, condition=condition), threads)

    def __getstate__(self) -> tuple[list[tuple[str, str]], int | None]:
        return self._files, self._threads

    def __setstate__(self, state: tuple[list[tuple[str, str]], int | None]) -> None:
        files, threads = state
        self._open(_native.Setup.of_files(files), threads)

    def _open(self, setup: _native.Setup, threads: int | None) -> None:
        self._native = _native.Problem(setup)
        self._files = setup.files(True)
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

    def play(
        self, genes: ArrayLike, matches: int | None = None, seed: int | None = None
    ) -> "pd.DataFrame":
        """The matches that `score` plays, with a row for each genome and match, and every metric."""
        import pandas as pd

        genomes = as_genomes(genes)
        names, conditions, seeds, values = do(
            lambda work: self._native.play(work, genomes, matches, seed), self._threads
        )
        places = (len(genomes), len(seeds), max(len(conditions), 1))
        genome, match, condition = np.indices(places).reshape(3, -1)
        columns: dict[str, Any] = {
            "genome": genome,
            "match": match + 1,
            "seed": seeds[match].astype(np.int64),
        }
        if conditions:
            columns["condition"] = np.array(conditions)[condition]
        metrics = dict(zip(names, values.reshape(-1, len(names)).T, strict=True))
        return pd.DataFrame(columns | metrics)
