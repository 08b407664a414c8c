"""Long work: its progress is shown, and Ctrl-C stops it."""

import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from ._native import Job

Result = TypeVar("Result")
# Not every system lets Ctrl-C into a wait that has no end.
POLL_SECONDS = 0.1
# Work that is over sooner shows no bar.
BAR_DELAY_SECONDS = 0.5


class Listener:
    """Hears of progress from the native part. Without a unit it shows none."""

    def __init__(self, unit: str | None) -> None:
        self.bar: Any = None
        if unit:
            from tqdm.auto import tqdm

            self.bar = tqdm(unit=f" {unit}", delay=BAR_DELAY_SECONDS, leave=False)

    def advance(self, done: int, total: int, note: str) -> None:
        if self.bar is not None:
            self.bar.total = total
            self.bar.set_postfix_str(note, refresh=False)
            self.bar.update(done - self.bar.n)

    def warn(self, warning: str) -> None:
        warnings.warn(warning, stacklevel=1)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def do(work: Callable[[Job], Result], threads: int | None, unit: str | None = None) -> Result:
    """Python takes signals only between its own steps, so the work goes to another thread."""
    listener = Listener(unit)
    job = Job(threads, listener)
    try:
        with ThreadPoolExecutor(1) as worker:
            try:
                future = worker.submit(work, job)
                while not future.done():
                    wait([future], POLL_SECONDS)
            finally:
                job.stop()
        return future.result()
    finally:
        listener.close()
