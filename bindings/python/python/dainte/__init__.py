"""Evolves game-playing agents and shows why they win.

>>> run = evolve("taggers", set={"evolve.generations": 10})
>>> run.history.plot(x="generation", y="validated")
"""

from ._commands import (
    Search,
    apply,
    audit,
    compare,
    evolve,
    explain,
    exploit,
    play,
    resume,
    tournament,
)
from ._job import Job, load
from ._matches import Ended, Matches, parallel_env, vector_env
from ._native import VERSION as __version__
from ._native import DainteError, InputError
from ._network import network, save_stats
from ._problem import Problem
from ._report import Replay, Report, check, report

__all__ = [
    "DainteError",
    "Ended",
    "InputError",
    "Job",
    "Matches",
    "Problem",
    "Replay",
    "Report",
    "Search",
    "__version__",
    "apply",
    "audit",
    "check",
    "compare",
    "evolve",
    "explain",
    "exploit",
    "load",
    "network",
    "parallel_env",
    "play",
    "report",
    "resume",
    "save_stats",
    "tournament",
    "vector_env",
]
