"""Lets Optuna drive a run, and plots it beside Dainte's own genetic algorithm.

pip install optuna matplotlib
"""

import dainte
import matplotlib.pyplot as plt
import numpy as np
import optuna
from numpy.typing import NDArray

SETTINGS = {"evolve.population": 16, "evolve.generations": 20, "evolve.test": 500}


class OptunaSearch:
    def __init__(self, genes: list[str]) -> None:
        sampler = optuna.samplers.TPESampler(seed=1)
        self.study = optuna.create_study(direction="maximize", sampler=sampler)
        self.genes = genes

    def ask(self) -> list[list[float]]:
        self.trials = [self.study.ask() for _ in range(SETTINGS["evolve.population"])]
        return [[trial.suggest_float(gene, 0, 1) for gene in self.genes] for trial in self.trials]

    def tell(self, scores: NDArray[np.float64]) -> None:
        for trial, score in zip(self.trials, scores, strict=True):
            self.study.tell(trial, score)


optuna.logging.set_verbosity(optuna.logging.WARNING)
for name, search in [("Optuna", OptunaSearch(dainte.Problem("taggers").names)), ("GA", None)]:
    run = dainte.evolve("taggers", set={**SETTINGS, "name": name}, search=search)
    plt.plot(run.history["matches"], run.history["validated"], label=name)
    print(name, run.summary["teams"]["taggers"]["champion"])
plt.gca().set(xlabel="matches spent", ylabel="fitness of the champion")
plt.legend()
plt.savefig("optuna_against_ga.png")
