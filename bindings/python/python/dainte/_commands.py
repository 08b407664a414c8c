"""What the commands do, as functions. `threads` is by default one for each core."""

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._job import Job, load
from ._problem import as_genomes
from ._setup import Experiment, PathLike, Settings, Stats, listed, prepare, toml
from ._work import do

if TYPE_CHECKING:
    import pandas as pd


class Search(Protocol):
    """A search of your own. It is called on another thread than the one that started the run.

    It may also have a method `favourite`, which gives the genome that it believes in, or None.
    """

    def ask(self) -> ArrayLike:
        """The next generation: a row of genes from 0 to 1 for each genome."""

    def tell(self, scores: NDArray[np.float64], /) -> object:
        """Takes each genome's fitness. Higher is better."""


class PlainSearch:
    """Gives the native part lists, whatever kind of array a search asks with."""

    def __init__(self, search: Search) -> None:
        self.search, self.tell = search, search.tell

    def ask(self) -> object:
        return as_genomes(self.search.ask()).tolist()

    def favourite(self) -> object:
        genes = getattr(self.search, "favourite", lambda: None)()
        return None if genes is None else as_genomes([genes])[0].tolist()


def plain(search: Search | None) -> PlainSearch | None:
    return None if search is None else PlainSearch(search)


def choices(table: Mapping[str, Iterable[Any]]) -> list[str]:
    """Each key as `KEY=A,B,C`. A plain word has no quotes, as it names its group."""

    def text(value: object) -> str:
        return value if isinstance(value, str) and value.replace("-", "").isalpha() else toml(value)

    if any(isinstance(values, str) for values in table.values()):
        raise _native.InputError("each key takes a list, as in {'evolve.algorithm': ['ga', 'es']}")
    return [f"{key}={','.join(map(text, values))}" for key, values in table.items()]


def evolve(
    experiment: Experiment = "taggers",
    *,
    set: Settings | None = None,
    stats: Stats | None = None,
    seed: int | None = None,
    condition: str | None = None,
    out: PathLike | None = None,
    repeats: int | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    ladder: Mapping[str, Iterable[float]] | None = None,
    search: Search | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Job:
    """Evolves an experiment in a new folder, by default under `results`. Ctrl-C saves it.

    With `repeats`, a `sweep` of some keys or a `ladder` of one metric's targets, it is a study.
    """
    setup = prepare(experiment, set, stats, seed, condition)
    if repeats is not None or sweep or ladder:
        if search is not None:
            raise _native.InputError("only a single run can have a search of your own")
        if ladder and (len(ladder) > 1 or sweep or repeats is not None):
            raise _native.InputError("a ladder has one metric, and neither repeats nor a sweep")
        sweeps = choices(sweep or {})
        rungs = (choices(ladder)[0], "evolve.algorithm" in (set or {})) if ladder else None
        count = 1 if repeats is None else max(repeats, 0)
        return load(
            do(
                lambda work: _native.study(work, setup, out, count, sweeps, rungs),
                threads,
                progress,
            )
        )
    driver = plain(search)
    if driver:
        setup.set("evolve.algorithm", "outside")
    return load(do(lambda work: _native.evolve(work, setup, out, driver), threads, progress))


def resume(
    run: PathLike,
    *,
    generations: int | None = None,
    repeats: int | None = None,
    search: Search | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Job:
    """Goes on with any job that was stopped, or takes a run or a study farther, to new totals."""
    driver = plain(search)
    return load(
        do(lambda work: _native.resume(work, run, generations, repeats, driver), threads, progress)
    )


def play(
    experiment: Experiment = "taggers",
    *,
    matches: int = 1,
    set: Settings | None = None,
    stats: Stats | None = None,
    seed: int | None = None,
    condition: str | None = None,
    behaviour: bool = False,
    threads: int | None = None,
    progress: bool = True,
) -> "pd.DataFrame":
    """Plays matches without evolving. Each has a row: its number, its seed and its metrics."""
    import pandas as pd

    if matches < 1:
        raise _native.InputError(f"matches must be at least 1, not {matches}")
    setup = prepare(experiment, set, stats, seed, condition)
    names, seeds, values = do(
        lambda work: _native.play(work, setup, matches, behaviour), threads, progress
    )
    metrics = dict(zip(names, values.reshape(matches, -1).T, strict=True))
    return pd.DataFrame(
        {"match": np.arange(1, matches + 1), "seed": seeds.astype(np.int64), **metrics}
    )


def compare(runs: PathLike | Iterable[PathLike]) -> dict[str, Any]:
    """Compares runs and studies, as `dainte compare --json` does."""
    return dict(json.loads(_native.compare(listed(runs))))


def tournament(
    entrants: PathLike | Iterable[PathLike],
    *,
    game: PathLike | None = None,
    matches: int | None = None,
    out: PathLike | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Plays runs, studies and files of stats against each other, by default in their own game."""
    setup = None if game is None else prepare(game)
    paths = listed(entrants)
    folder = do(
        lambda work: _native.tournament(work, paths, setup, matches, out), threads, progress
    )
    return load(folder).summary


def exploit(
    run: PathLike,
    *,
    set: Settings | None = None,
    out: PathLike | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Evolves a best response to each champion of a run, and says what that costs the champion."""
    changes = [f"{key}={toml(value)}" for key, value in (set or {}).items()]
    folder = do(lambda work: _native.exploit(work, run, changes, out), threads, progress)
    return load(folder).summary


def explain(
    run: PathLike, *, matches: int | None = None, threads: int | None = None, progress: bool = True
) -> dict[str, Any]:
    """Shares a champion's gain out among its stats, as `dainte explain --json` does."""
    if matches is not None and not 1 <= matches <= 1_000_000:
        raise _native.InputError(f"matches must be from 1 to 1000000, not {matches}")
    return dict(json.loads(do(lambda work: _native.explain(work, run, matches), threads, progress)))


def audit(
    experiment: Experiment = "taggers",
    *,
    set: Settings | None = None,
    stats: Stats | None = None,
    seed: int | None = None,
    condition: str | None = None,
    out: PathLike | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Lets tactics adapt, and says what is wrong with a game, as `dainte audit --json` does."""
    setup = prepare(experiment, set, stats, seed, condition)
    return load(do(lambda work: _native.audit(work, setup, out), threads, progress)).summary


def apply(
    run: PathLike, experiment: PathLike, *, out: PathLike | None = None, threads: int | None = None
) -> dict[str, Any]:
    """Writes a run's tuned numbers into your own file, as `dainte apply --json` does."""
    return dict(json.loads(do(lambda work: _native.apply(work, run, experiment, out), threads)))
