"""A PostgreSQL server of the tests' own, and the fixtures that put a fleet on either store."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from fleet import PATIENCE, wait_until

PASSWORD = "s3cret-w0rd"

# As a module's `pytestmark`: its `processes` and its `wire` come on each store in turn.
both_stores = [
    pytest.mark.usefixtures("store_kind"),
    pytest.mark.parametrize("store_kind", ["sqlite", "postgres"]),
]


def programs():
    """The folder of the server's programs, which Debian keeps off the path."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if not found[-1]:
        pytest.skip("PostgreSQL is not installed")
    return Path(found[-1]).parent


def unprivileged(*command):
    """The server refuses to run as root. It also ends with the tests, however they end."""
    user = ["--reuid=nobody", "--regid=nogroup", "--clear-groups"] if os.geteuid() == 0 else []
    return ["setpriv", *user, "--pdeathsig=QUIT", *map(str, command)]


def open_folder():
    """A temporary folder that the server's user can use, unlike pytest's."""
    # A disk takes seconds to delete the files of a few dozen databases.
    memory = Path("/dev/shm")
    roomy = os.access(memory, os.W_OK) and shutil.disk_usage(memory).free > 4 << 30
    folder = Path(tempfile.mkdtemp(prefix="layoutenv-postgres-", dir=memory if roomy else None))
    if os.geteuid() == 0:
        shutil.chown(folder, "nobody", "nogroup")
    return folder


class Postgres:
    """Listens on a free loopback port, where it wants a password. `within` prefixes its command."""

    def __init__(self, within=()):
        self.programs = programs()
        self.within = list(within)
        self.folder = open_folder()
        self.names = (f"store{n}" for n in itertools.count())
        self.process = None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def __enter__(self):
        flags = ["-U", "admin", "-E", "UTF8", "--no-locale", "--no-sync", "--wal-segsize=1"]
        flags += ["--auth-local=trust", "--auth-host=scram-sha-256"]
        command = unprivileged(self.programs / "initdb", "-D", self.folder / "data", *flags)
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.start()
        self.sql("postgres", f"CREATE ROLE fleet LOGIN PASSWORD '{PASSWORD}'")
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def start(self):
        # Without fsync a commit still outlives every process, and the tests cut no power.
        settings = ["listen_addresses=127.0.0.1", "fsync=off", "shared_buffers=32MB"]
        command = [self.programs / "postgres", "-D", self.folder / "data", "-k", self.folder]
        command += ["-p", self.port, *(f"--{setting}" for setting in settings)]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.within + unprivileged(*command), cwd=self.folder, stderr=log
            )

        def ready():
            assert self.process.poll() is None, self.log()
            lines = (pid.read_text() if pid.exists() else "").split()
            return lines[:1] == [str(self.process.pid)] and lines[-1] == "ready"

        pid = self.folder / "data/postmaster.pid"
        wait_until(ready)

    def stop(self, how=signal.SIGINT):
        """SIGINT shuts it down. SIGQUIT is a crash: the next start recovers from the log."""
        self.process.send_signal(how)
        self.process.wait(PATIENCE)

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def url(self, database, port=None):
        return f"postgresql://fleet:{PASSWORD}@127.0.0.1:{port or self.port}/{database}"

    def create(self, options=""):
        """The URL of a new, empty database. Its owner has no other privilege."""
        name = next(self.names)
        self.sql("postgres", f"CREATE DATABASE {name} OWNER fleet {options}")
        return self.url(name)

    def client(self, program, database, *arguments):
        """The command of a client program as the administrator, on a database by name or URL."""
        command = ["env", "PGOPTIONS=-c search_path=layoutenv", self.programs / program]
        command += ["-h", self.folder, "-p", str(self.port), "-U", "admin"]
        return [*command, "-d", database.rpartition("/")[2], *arguments]

    def session(self, database):
        """A psql that runs what is written to it."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen(self.client("psql", database, "-XqAt"), text=True, **pipes)

    def tool(self, program, database, *arguments, **options):
        command = self.client(program, database, *arguments)
        done = subprocess.run(command, capture_output=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def sql(self, database, statement):
        return self.tool("psql", database, "-XqAt", "-c", statement, text=True).strip()

    def rows(self, database, query):
        return json.loads(
            self.sql(database, f"SELECT coalesce(json_agg(q), '[]') FROM ({query}) q")
        )


@pytest.fixture(scope="session")
def postgres():
    """A server that tests share, each with a database of its own. Nobody may stop it."""
    with Postgres() as server:
        yield server


@pytest.fixture
def store_kind():
    """What `both_stores` overrides."""
    return "sqlite"
