"""Results as text and as pages."""

import html
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._setup import PathLike, listed

# An untrusted notebook takes the frame away, and keeps only plain text such as this.
NO_SCRIPTS = "If nothing shows above, scripts are off: trust this notebook, or save the page."


@dataclass(frozen=True, repr=False)
class Replay:
    """A page that plays matches. A notebook shows it, and any browser opens it once it is saved."""

    page: str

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
