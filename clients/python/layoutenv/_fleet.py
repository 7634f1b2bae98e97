"""A private fleet: `layoutenv serve` as a child process."""

from __future__ import annotations

import importlib.util
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from layoutenv._watcher import Watcher
from layoutenv.errors import FleetError

_START_SECONDS = 120  # Large datasets are read before the fleet is ready.
_STOP_SECONDS = 10
_REMOVE_FOLDER = "import shutil, sys; shutil.rmtree(sys.argv[1], ignore_errors=True)"


class Fleet:
    """Serves on a free loopback port, at `endpoint`, from construction until `close`.

    It also stops, and its temporary folder is removed, when it is collected and when this process
    ends, however that happens. Its arguments alone decide how it runs: `LAYOUTENV_*` variables are
    meant for other servers.

    Args:
        store: Where the episodes are kept; by default in a temporary folder, removed at the end.
        workers: The number of worker processes.
        datasets: Layout files, or folders of those or of media.
        rules: The rules of episodes that name none.
        arguments: Further arguments of `layoutenv serve`.
        program: By default the one that `find_program` finds.
    """

    def __init__(
        self,
        *,
        store: str | os.PathLike[str] | None = None,
        workers: int | None = None,
        datasets: Sequence[str | os.PathLike[str]] = (),
        rules: str | None = None,
        arguments: Sequence[str] = (),
        program: str | os.PathLike[str] | None = None,
    ) -> None:
        if isinstance(arguments, str):
            raise TypeError(f"arguments must be a list, such as {arguments.split()!r}")
        command = [find_program(program), "serve", "--bind=tcp://127.0.0.1:*", "--http=off"]
        command += ["--json", "--quiet", "--until-stdin-closes"]
        named = {"workers": workers, "rules": rules}
        command += [f"--{name}={value}" for name, value in named.items() if value is not None]
        paths = [datasets] if isinstance(datasets, str | os.PathLike) else datasets
        command += [f"--dataset={os.fspath(path)}" for path in paths]
        command += arguments
        folder = Path(tempfile.mkdtemp(prefix="layoutenv-"))
        variables = {k: v for k, v in os.environ.items() if not k.startswith("LAYOUTENV_")}
        # Anyone can read a process's arguments, and a URL may hold a password.
        variables["LAYOUTENV_STORE"] = os.fspath(store or folder / "store")
        self._owner = os.getpid()
        self._log = folder / "log"
        watcher = Watcher(sys.executable, "-I", "-S", "-c", _REMOVE_FOLDER, str(folder))
        try:
            with watcher.server_input, self._log.open("wb") as log:
                # In a session of its own, so that Ctrl-C in a notebook or a REPL spares it.
                self._process = subprocess.Popen(
                    command,
                    stdin=watcher.server_input.fileno(),
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=variables,
                    start_new_session=True,
                )
        except OSError as error:
            shutil.rmtree(folder)
            watcher.cancel()
            raise FleetError(f"cannot run {command[0]}: {error}") from error
        self._stop = weakref.finalize(self, _stop, self._owner, self._process, folder, watcher)
        try:
            self.endpoint = self._await_endpoint()
        except BaseException:
            self.close()
            raise

    @property
    def pid(self) -> int:
        """The broker's process id."""
        return self._process.pid

    def check(self) -> None:
        """Raises FleetError if the fleet has stopped."""
        if os.getpid() != self._owner:
            return
        if not self._stop.alive:
            raise FleetError("the private fleet was closed, along with its owner")
        if self._process.poll() is not None:
            raise self._failure(f"ended with status {self._process.returncode}")

    def close(self) -> None:
        """Stops the fleet and waits for it. Does nothing a second time, or in a forked process."""
        self._stop()

    def __enter__(self) -> Fleet:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __deepcopy__(self, memo: object) -> Fleet:
        return self  # Gymnasium copies the arguments of `make`.

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Fleet cannot be pickled; pass on its endpoint instead")

    def _await_endpoint(self) -> str:
        output = self._process.stdout
        assert output is not None
        readable = select.poll()
        readable.register(output, select.POLLIN)
        if not readable.poll(_START_SECONDS * 1000):
            raise self._failure(f"was not ready in {_START_SECONDS} s")
        try:
            ready: dict[str, Any] = json.loads(output.readline())
            return str(ready["endpoint"])
        except (ValueError, LookupError, TypeError):
            raise self._failure("did not start") from None

    def _failure(self, what: str) -> FleetError:
        log = self._log.read_text(errors="replace").strip()[-2000:]
        return FleetError(f"`layoutenv serve` {what}" + (f": {log}" if log else ""))


def find_program(program: str | os.PathLike[str] | None = None) -> str:
    """The path of the `layoutenv` program.

    That is `program`, or `$LAYOUTENV_PROGRAM`, or the one in the package `layoutenv-engine`, or
    `layoutenv` on the PATH.
    """
    chosen = program or os.environ.get("LAYOUTENV_PROGRAM") or _engine_program() or "layoutenv"
    name = os.fspath(chosen)
    if found := shutil.which(name):
        return found
    raise FleetError(
        f"cannot find the program {name!r}; install the wheel `layoutenv-engine`, put `layoutenv` "
        "on the PATH, set LAYOUTENV_PROGRAM to it, or give the endpoint of a running "
        "`layoutenv serve`"
    )


def _engine_program() -> str | None:
    """Looks into the package without importing it, which would load its libraries."""
    package = importlib.util.find_spec("layoutenv_engine")
    if package is None or package.origin is None:
        return None
    return shutil.which(str(Path(package.origin).parent / "bin/layoutenv"))


def _stop(owner: int, process: subprocess.Popen[bytes], folder: Path, watcher: Watcher) -> None:
    if os.getpid() != owner:
        return
    with process:
        process.terminate()
        try:
            process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
    shutil.rmtree(folder, ignore_errors=True)
    watcher.cancel()
