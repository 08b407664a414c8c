"""Results as text and as pages."""

import html
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from . import _native
from ._setup import PathLike, listed

if TYPE_CHECKING:
    import pandas as pd

# An untrusted notebook takes the frame away, and keeps only plain text such as this.
NO_SCRIPTS = "If nothing shows above, scripts are off: trust this notebook, or save the page."


@dataclass(frozen=True, repr=False)
class Replay:
    """A page that plays matches. A notebook shows it, and any browser opens it once it is saved."""

    page: str
    files: tuple[Path, ...] = field(default=(), kw_only=True)

    def frames(self, index: int = -1) -> "pd.DataFrame":
        """One of its matches as `dainte export` writes it. By default it is the last, the champion's."""
        import pandas as pd

        if not self.files:
            raise _native.InputError("a report has no frames of its own; use run.replay().frames()")
        with TemporaryDirectory() as folder:
            table = Path(folder) / "frames.csv"
            _native.export(self.files[index], table)
            # A team may well be called "NA" or "7".
            return pd.read_csv(
                table, keep_default_na=False, na_values=[""], dtype={"team": str, "carrying": str}
            )

    def save(self, path: PathLike) -> None:
        _native.save_page(path, self.page)

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and its script apart from the notebook's.
        style = "width:100%;height:720px;border:0"
        page = html.escape(self.page)
        frame = f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
        return f"{frame}<p><small>{NO_SCRIPTS}</small></p>"


@dataclass(frozen=True, repr=False)
class Report(Replay):
    """What a job found. It prints as text, and a notebook shows it as a page."""

    text: str

    def __repr__(self) -> str:
        return self.text


def report(paths: PathLike | Iterable[PathLike]) -> Report:
    """The report of any job, of several runs together, or of replays, as `dainte report` has it."""
    text, page = _native.report(listed(paths))
    return Report(page, text)


def check(path: PathLike) -> dict[str, Any]:
    """What `dainte check --json` prints. It raises `InputError` if anything is not sound."""
    return dict(json.loads(_native.check(path)))
