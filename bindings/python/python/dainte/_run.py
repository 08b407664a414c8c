"""A run's folder, read back."""

import html
import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._setup import PathLike

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Replay:
    """A page that plays matches. A notebook shows it, and any browser opens it once it is saved."""

    page: str

    def save(self, path: PathLike) -> None:
        _native.save_page(path, self.page)

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and its script apart from the notebook's.
        style = "width:100%;height:620px;border:0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.page)}"></iframe>'


@dataclass(frozen=True)
class Run:
    """A run's folder. It can be given wherever a path can."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    @property
    def summary(self) -> dict[str, Any]:
        """What `dainte evolve --json` prints."""
        summary: dict[str, Any] | None = json.loads(_native.read_run(self.path)[0])
        if summary is None:
            raise _native.InputError(
                f"{self.path}: the run has not finished; go on with dainte.resume"
            )
        return summary

    @property
    def history(self) -> "pd.DataFrame":
        """A row for each generation and population."""
        import pandas as pd

        # The file guards names against spreadsheets, so they come from Dainte's own reader.
        teams = _native.read_run(self.path)[1]
        # It is read as text, as some versions of pandas lose a number's last bit.
        table = pd.read_csv(self._file("history.csv"), dtype=str, nrows=len(teams))
        kinds = dict.fromkeys(table.columns.drop("team"), "float64")
        kinds.update(generation="int64", matches="int64")
        return table.astype(kinds).assign(team=teams)

    @property
    def champion(self) -> dict[str, Any]:
        """Each evolving team's `brain` and `stats`, by its name. It can be given as `stats`."""
        return dict(tomllib.loads(self._file("best.toml").read_text(encoding="utf-8"))["teams"])

    def replay(self, *names: str) -> Replay:
        """Plays the baseline beside the champion, or the run's replays with these names."""
        files = [self.path / "replays" / f"{name}.replay" for name in names or ("baseline", "best")]
        return Replay(_native.replay_page(files))

    def _file(self, name: str) -> Path:
        if not (self.path / name).is_file():
            raise _native.InputError(
                f"{self.path}: the run has no {name} yet; go on with dainte.resume"
            )
        return self.path / name


def load(path: PathLike) -> Run:
    """Opens the folder of a run, whether Python or the command made it."""
    _native.read_run(path)
    return Run(Path(path).absolute())
