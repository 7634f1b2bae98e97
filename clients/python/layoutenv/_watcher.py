"""A process that cleans up after this one, should this one be killed. It needs Unix.

The file is also that process's program, so it imports only the standard library.
"""

from __future__ import annotations

import contextlib
import os
import select
import signal
import socket
import subprocess
import sys

_POLL_SECONDS = 0.2
_STOP_SECONDS = 30
# It imports this file, which may lie in a zip archive, without the rest of the package.
_PROGRAM = "import sys; sys.path.append(sys.argv.pop(1)); import _watcher; _watcher.main()"


class Watcher:
    """Runs a command once this process has ended, unless `cancel` is called before.

    A server that must stop first takes `server_input` as its standard input, which ends when this
    process does. The command waits until that server and its children have exited. Close
    `server_input` here in any case.
    """

    def __init__(self, *command: str) -> None:
        self.server_input, link = socket.socketpair()
        with link:
            arguments = [os.path.dirname(__file__), str(os.getpid()), str(link.fileno()), *command]
            # In a session of its own, so that a signal to our process group spares it.
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _PROGRAM, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[link.fileno()],
                start_new_session=True,
            )

    def cancel(self) -> None:
        with self._process:
            self._process.kill()


def main() -> None:
    """The watching process."""
    owner, link, command = int(sys.argv[1]), socket.socket(fileno=int(sys.argv[2])), sys.argv[3:]
    # A scheduler that cancels a job sends this to each of its processes.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # The input ends when the owner exits or runs another program, but not while a process that was
    # forked from the owner lives. Then only the change of parent tells.
    while os.getppid() == owner and not select.select([sys.stdin], [], [], _POLL_SECONDS)[0]:
        pass
    with link, contextlib.suppress(OSError):
        link.shutdown(socket.SHUT_WR)
        link.settimeout(_STOP_SECONDS)
        link.recv(1)
    os.execvp(command[0], command)
