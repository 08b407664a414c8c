"""The folder of a job, read back."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._report import Replay
from ._setup import PathLike

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Job:
    """The folder of a job of any kind. It can stand wherever a path can."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    @property
    def kind(self) -> str:
        """`run`, `study`, `tournament`, `exploit` or `audit`."""
        return _native.read_job(self.path)[0]

    @property
    def state(self) -> str:
        """`finished`, `running` or `stopped`."""
        return _native.read_job(self.path)[1]

    @property
    def runs(self) -> list["Job"]:
        """The runs that it is or holds, as far as they have begun."""
        return [Job(Path(run)) for run in _native.read_job(self.path)[2]]

    @property
    def summary(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        return dict(json.loads(_native.read_result(self.path)))

    @property
    def history(self) -> "pd.DataFrame":
        """Of a run: a row for each generation and population."""
        import pandas as pd

        return pd.DataFrame(json.loads(_native.read_history(self.path)))

    @property
    def champion(self) -> dict[str, Any]:
        """Of a run: each evolving team's `brain` and `stats`, by its name. It serves as `stats`."""
        if not json.loads(_native.read_history(self.path)):
            raise _native.InputError(
                f"{self.path}: the run has no champion yet; go on with dainte.resume"
            )
        best = (self.path / "best.toml").read_text(encoding="utf-8")
        return dict(tomllib.loads(best)["teams"])

    def replay(self, *names: str) -> Replay:
        """Of a run: plays the baseline beside the champion, or its replays with these names."""
        files = tuple(
            self.path / "replays" / f"{name}.replay" for name in names or ("baseline", "best")
        )
        page = _native.report(files)[1] if names else _native.example_page(self.path)
        return Replay(page, files=files)


def load(path: PathLike) -> Job:
    """Opens the folder of any job, whether Python or the command made it."""
    _native.read_job(path)
    return Job(Path(path).absolute())
