"""The command `minimax-check`."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the program, which deals with Ctrl-C itself."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["minimax-check", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
