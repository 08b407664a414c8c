"""Long work: its progress is shown, and Ctrl-C stops it."""

import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from ._native import Work

Result = TypeVar("Result")
# Not every system lets Ctrl-C into a wait that has no end.
POLL_SECONDS = 0.1
# Work that is over sooner shows no bar.
BAR_DELAY_SECONDS = 0.5


class Listener:
    """Hears of progress from the native part. It shows that only if it `is_shown`."""

    def __init__(self, is_shown: bool) -> None:
        self.bar: Any = None
        if is_shown:
            from tqdm.auto import tqdm

            # With None, it shows only on a terminal or in a notebook.
            self.bar = tqdm(delay=BAR_DELAY_SECONDS, leave=False, disable=None)

    def advance(self, done: int, total: int, unit: str, note: str) -> None:
        if self.bar is not None:
            self.bar.total = total or None
            self.bar.unit = f" {unit}"
            self.bar.set_postfix_str(note, refresh=False)
            self.bar.update(done - self.bar.n)

    def warn(self, warning: str) -> None:
        warnings.warn(warning, stacklevel=1)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def do(task: Callable[[Work], Result], threads: int | None, progress: bool = False) -> Result:
    """Python takes signals only between its own steps, so the work goes to another thread."""
    listener = Listener(progress)
    work = Work(threads, listener)
    try:
        with ThreadPoolExecutor(1) as worker:
            try:
                future = worker.submit(task, work)
                while not future.done():
                    wait([future], POLL_SECONDS)
            finally:
                work.stop()
        return future.result()
    finally:
        listener.close()
