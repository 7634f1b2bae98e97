"""A server in a Docker container of its own."""

from __future__ import annotations

import contextlib
import os
import subprocess
import time
import weakref
from collections.abc import Mapping
from pathlib import Path

from layoutenv._gateway import GatewayLink
from layoutenv._watcher import Watcher
from layoutenv.errors import FleetError, LayoutEnvError

_PORT = "8000/tcp"
_REMOVE = ("rm", "--force", "--volumes")


class Container:
    """Serves on a free loopback port, at `endpoint`, from construction until `close`.

    It is also removed when it is collected, when Python exits, and on Unix when Python is killed.
    """

    def __init__(
        self,
        image: str,
        env_vars: Mapping[str, str] | None = None,
        volumes: Mapping[str | os.PathLike[str], str] | None = None,
        start_timeout: float = 60.0,
    ) -> None:
        variables = dict(env_vars or {})
        # The token goes through the environment, as every user can read a command line.
        self.token = variables.pop("LAYOUTENV_TOKEN", "")
        flags = [f"--env={name}={value}" for name, value in variables.items()]
        flags += ["--env=LAYOUTENV_TOKEN"] if self.token else []
        for folder, inside in (volumes or {}).items():
            if not Path(folder).exists():  # Docker would create it, empty and owned by root.
                raise FleetError(f"volumes: {os.fspath(folder)!r} does not exist")
            flags.append(f"--volume={Path(folder).resolve()}:{inside}")
        # With a name chosen first, the container is removed even if its creation is interrupted.
        self.name = f"layoutenv-{os.urandom(6).hex()}"
        watcher = None
        if os.name == "posix":
            watcher = Watcher("docker", *_REMOVE, self.name)
            watcher.server_input.close()
        self._remove = weakref.finalize(self, _remove, os.getpid(), self.name, watcher)
        try:
            flags += [f"--name={self.name}", f"--publish=127.0.0.1::{_PORT}"]
            _docker("run", "--detach", *flags, "--", image, token=self.token)
            self.endpoint = self._await_endpoint(start_timeout)
        except BaseException:
            self.close()
            raise

    def check(self) -> None:
        if not self._remove.alive:
            raise FleetError("the container was removed, along with its owner")

    def close(self) -> None:
        """Does nothing a second time, or in a forked process."""
        self._remove()

    def _await_endpoint(self, seconds: float) -> str:
        deadline = time.monotonic() + seconds
        while _docker("inspect", "--format={{.State.Running}}", self.name) == "true":
            with contextlib.suppress(LayoutEnvError):
                url = f"http://{_docker('port', self.name, _PORT).split()[0]}"
                with contextlib.closing(GatewayLink(url, "")) as link:
                    link.exchange("/health", None, timeout=2)
                return url
            if time.monotonic() > deadline:
                raise self._failure(f"was not healthy in {seconds:g} s")
            time.sleep(0.1)
        raise self._failure("has exited")

    def _failure(self, what: str) -> FleetError:
        log = _docker("logs", "--tail=20", self.name, with_stderr=True)
        return FleetError(f"the container {what}" + (f": {log}" if log else ""))


def _docker(*arguments: str, with_stderr: bool = False, token: str = "") -> str:
    try:
        done = subprocess.run(
            ["docker", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env={**os.environ, "LAYOUTENV_TOKEN": token},
        )
    except OSError as error:
        raise FleetError(f"cannot run docker: {error}") from error
    if done.returncode != 0:
        raise FleetError(f"`docker {arguments[0]}` failed: {done.stderr.strip()}")
    return (done.stdout + (done.stderr if with_stderr else "")).strip()


def _remove(owner: int, name: str, watcher: Watcher | None) -> None:
    if os.getpid() != owner:
        return
    # The container is stopped first, so that a store on a volume is closed cleanly.
    for command in (("stop",), _REMOVE):
        with contextlib.suppress(FleetError):
            _docker(*command, name)
    if watcher:
        watcher.cancel()
