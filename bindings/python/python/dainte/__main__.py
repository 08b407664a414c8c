"""The `dainte` command."""

import signal
import sys

from . import _native


def main() -> None:
    # The command handles Ctrl-C itself, and Python's handler would add a traceback afterwards.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["dainte", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
