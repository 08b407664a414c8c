"""The commands `dainte` and `dainte-viewer`."""

import signal
import sys
from collections.abc import Callable

from . import _native


def run(program: Callable[[list[str]], int], name: str) -> None:
    # The command handles Ctrl-C itself, and Python's handler would add a traceback afterwards.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(program([name, *sys.argv[1:]]))


def main() -> None:
    run(_native.main, "dainte")


def viewer() -> None:
    run(_native.viewer, "dainte-viewer")


if __name__ == "__main__":
    main()
