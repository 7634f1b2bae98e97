"""The command `layoutenv`, which replaces this process with the package's program."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    # Python ignores these signals, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = str(Path(__file__).parent / "bin/layoutenv")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
