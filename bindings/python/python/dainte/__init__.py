"""Evolves game-playing agents and shows why they win.

>>> run = evolve("taggers", set={"evolve.generations": 10})
>>> run.history.plot(x="generation", y="validated")
"""

from ._commands import Search, compare, evolve, exploit, play, resume, tournament
from ._matches import Ended, Matches, parallel_env
from ._native import VERSION as __version__
from ._native import DainteError, InputError
from ._network import network, save_stats
from ._problem import Problem
from ._run import Replay, Run, load

__all__ = [
    "DainteError",
    "Ended",
    "InputError",
    "Matches",
    "Problem",
    "Replay",
    "Run",
    "Search",
    "__version__",
    "compare",
    "evolve",
    "exploit",
    "load",
    "network",
    "parallel_env",
    "play",
    "resume",
    "save_stats",
    "tournament",
]
