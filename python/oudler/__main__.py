"""The `oudler` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the command line of this process."""
    # Python's own handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(["oudler", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
