"""How much of the best gain a search finds for its matches, beside pycma and Optuna.

    pip install ./bindings/python cma optuna
    python3 bench/searches.py [SEEDS]

It prints a table, and draws each problem's curves into `results/searches`. The default of ten
seeds takes about 25 minutes of processor time.
"""

import statistics
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import cma
import dainte
import numpy as np
import optuna
from numpy.typing import NDArray
from workloads import PROGRAM

OUT = Path("results/searches")
BUDGETS = (2000, 8000)
FIRST_SEED = 1
PEERS_POPULATION = 32


class Task(NamedTuple):
    preset: str
    settings: dict[str, Any]
    # The highest fitness that any search is known to have reached.
    best: float


TASKS = {
    "taggers": Task("taggers", {}, 0.853),
    "runners": Task("runners", {}, 0.944),
    "steering": Task("taggers", {"teams.taggers.brain": "steering"}, 0.889),
    "balance": Task("balance", {}, 0.0),
}


class Pycma:
    def __init__(self, start: NDArray[np.float64], seed: int) -> None:
        options = {"bounds": [0, 1], "popsize": PEERS_POPULATION, "seed": seed, "verbose": -9}
        self.strategy = cma.CMAEvolutionStrategy(start, 0.3, options)

    def ask(self) -> Any:
        self.asked = self.strategy.ask()
        return self.asked

    def tell(self, scores: NDArray[np.float64]) -> None:
        self.strategy.tell(self.asked, (-scores).tolist())

    def favourite(self) -> Any:
        return self.strategy.result.xfavorite


class Optuna:
    def __init__(self, genes: int, seed: int) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=seed)
        self.study = optuna.create_study(direction="maximize", sampler=sampler)
        self.genes = [str(gene) for gene in range(genes)]

    def ask(self) -> Any:
        self.trials = [self.study.ask() for _ in range(PEERS_POPULATION)]
        return [[trial.suggest_float(gene, 0, 1) for gene in self.genes] for trial in self.trials]

    def tell(self, scores: NDArray[np.float64]) -> None:
        for trial, score in zip(self.trials, scores, strict=True):
            self.study.tell(trial, score)


def share_of_gain(name: str, search: str, matches: int, seed: int) -> float:
    task = TASKS[name]
    settings = {**task.settings, "name": search, "evolve.stop.matches": matches}
    settings |= {"evolve.test": 2000, "replay.every": 600}
    problem = dainte.Problem(task.preset, set=task.settings)
    driver: Any = None
    if search == "pycma":
        driver = Pycma(problem.start, seed)
    elif search == "optuna":
        driver = Optuna(problem.size, seed)
    if driver:
        settings["evolve.population"] = PEERS_POPULATION
    # A curve is labelled with the folder of its first run.
    folder = OUT / f"{name}-{matches}" / (search if seed == FIRST_SEED else f"{search}-{seed}")
    run = dainte.evolve(
        task.preset, set=settings, seed=seed, out=folder, search=driver, threads=1, progress=False
    )
    result = next(iter(run.summary["teams"].values()))
    baseline = result["baseline"]["mean"]
    return float(100 * (result["champion"]["mean"] - baseline) / (task.best - baseline))


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    print("| Matches | Search |", " | ".join(TASKS), "|")
    with ProcessPoolExecutor() as pool:
        for matches in BUDGETS:
            for search in ("ga", "pycma", "optuna"):
                cells = []
                for name in TASKS:
                    jobs = [pool.submit(share_of_gain, name, search, matches, s) for s in seeds]
                    shares = [job.result() for job in jobs]
                    error = statistics.stdev(shares) / count**0.5
                    cells.append(f"{statistics.mean(shares):.1f} ± {error:.1f}")
                print(f"| {matches:,} | {search} |", " | ".join(cells), "|", flush=True)
    for name in TASKS:
        runs = OUT / f"{name}-{BUDGETS[-1]}"
        plot = ["--plot", str(OUT / f"{name}.svg")]
        subprocess.run([PROGRAM, "compare", str(runs), *plot], check=True, capture_output=True)


if __name__ == "__main__":
    main()
