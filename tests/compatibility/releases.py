"""Where a release's fixtures lie, and how they are opened. See docs/contributing.md."""

import json
import lzma
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from fleet import PATIENCE, PROGRAM, ROOT

STORE_KINDS = ["sqlite", "postgres"]


@dataclass(frozen=True)
class Release:
    """The fixtures that one version wrote, below `root`."""

    version: str
    root: Path = ROOT

    def __str__(self):
        return self.version

    @property
    def folder(self):
        return self.root / "tests/compatibility" / self.version

    @property
    def frames(self):
        return self.root / "schema/frames" / self.version

    @property
    def dataset(self):
        return self.folder / "dataset"

    @property
    def upgrade_flags(self):
        """What the changelog tells this release's users to give a server, to keep their numbers."""
        return ["--rules", "standard-v1"] if self.version == "1.0.0" else []

    def record(self, kind):
        """What the release answered and printed about its store of that kind."""
        return json.loads(lzma.decompress((self.folder / f"{kind}.json.xz").read_bytes()))

    def restore_folder(self, parent):
        subprocess.run(["tar", "-xf", self.folder / "sqlite.tar.xz", "-C", parent], check=True)
        return parent / "store"

    def restore_database(self, postgres):
        url = postgres.create()
        flags = ["-Xq", "-v", "ON_ERROR_STOP=1", "-c", "SET ROLE fleet"]
        postgres.tool("psql", url, *flags, "-f", self.folder / "postgres.sql")
        return url


RELEASES = [Release(path.name) for path in sorted(Path(__file__).parent.glob("[0-9]*"))]


def run(*arguments, cwd=None, status=0):
    """The standard output of a command that must end with that status."""
    command = [PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=5 * PATIENCE)
    assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def program_version():
    return run("--version").split()[-1]


def printed(arguments, store):
    """What a command prints about a store: one JSON value with --json, and otherwise one a line."""
    text = run(*arguments, "--store", store)
    return json.loads(text) if "--json" in arguments else list(map(json.loads, text.splitlines()))


def query_shard(path, query, options="mode=ro"):
    with closing(sqlite3.connect(f"{path.as_uri()}?{options}", uri=True)) as shard:
        shard.row_factory = sqlite3.Row
        return [dict(row) for row in shard.execute(query)]


def query_store(store, query, postgres):
    """The rows of a query, in a folder from one shard after another."""
    if not isinstance(store, Path):
        return postgres.rows(store, query)
    return [row for path in sorted(store.glob("*.sqlite")) for row in query_shard(path, query)]
