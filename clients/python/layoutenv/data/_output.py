"""The rules for a result's files: where they may be written, and who may read them.

A result never replaces an input, a file of any store, or another input's results.
"""

from __future__ import annotations

import hashlib
import os
import re
import stat
from pathlib import Path

from layoutenv.data._source import ExportError, Selection, Source, require

_STORE_FILES = ("store.json", "store.lock", "shard-000.sqlite", "shard-001.sqlite")
_SHARD_NAME = re.compile(r"shard-\d+\.(sqlite.*|lock)")
# The filters that choose other episodes. Times and a limit only choose more or fewer of them.
_LABELS = ("run", "agent", "task", "played_under", "outcome")


def check_outside_stores(path: Path) -> None:
    """Raises ExportError if writing there would add to a store, or replace one of its files."""
    path = Path(os.path.realpath(path))
    folder = next((folder for folder in path.parents if folder.exists()), path)
    # One of these files proves nothing, since a user's layout may be named store.json.
    if sum((folder / name).exists() for name in _STORE_FILES) > 1:
        raise ExportError(f"{path} lies in the store {folder}; write to another folder")
    if _SHARD_NAME.fullmatch(path.name):
        raise ExportError(f"{path} is named like a file of a store; choose another name")


def withheld_permissions(source: Source) -> int:
    """The mode bits that a result must lack, so as to be no more readable than its source."""
    if "://" in os.fspath(source) or not os.path.exists(source):
        return stat.S_IRWXG | stat.S_IRWXO
    files = Path(source).glob("*.sqlite") if os.path.isdir(source) else [Path(source)]
    withheld = 0
    for file in map(Path, map(os.path.realpath, files)):
        for path in filter(Path.exists, (file, *file.parents)):
            status, needed = path.stat(), stat.S_IROTH if path == file else stat.S_IXOTH
            # To a file of another group, the members of the user's own group are among the others.
            is_own_group = os.name != "posix" or status.st_gid == os.getegid()
            if not status.st_mode & needed:
                withheld |= stat.S_IRWXO
            if not status.st_mode & (needed << 3 if is_own_group else needed):
                withheld |= stat.S_IRWXG
    return withheld


def withhold(permissions: int, *paths: Path) -> None:
    for path in paths:
        if (mode := stat.S_IMODE(path.stat().st_mode)) & permissions:
            path.chmod(mode & ~permissions)


def origin_of(source: Source, selection: Selection, target: Path) -> dict[bytes, bytes]:
    """Parquet metadata that tells a result from another input's. It holds only hashes."""
    place = os.fspath(source)
    if "://" in place:
        place = re.sub(r"(?<=://).*@|password=[^&]*", "", place)
    else:
        # From the target's folder, so that a project may move as a whole.
        place = os.path.relpath(os.path.realpath(place), target.parent)
    parts = {"source": place, **{label: selection.get(label) for label in _LABELS}}
    return {
        f"layoutenv.{name}".encode(): hashlib.sha256(ascii(value).encode()).hexdigest().encode()
        for name, value in parts.items()
        if value is not None
    }


def check_replaceable(target: Path, origin: dict[bytes, bytes]) -> None:
    """Raises ExportError unless the file is absent, empty, or Parquet of no other origin.

    No source is Parquet, so this protects the input too.
    """
    if not target.exists() or (target.is_file() and target.stat().st_size == 0):
        return
    pa, parquet = require("pyarrow", "data"), require("pyarrow.parquet", "data")
    try:
        earlier = parquet.read_metadata(target) if target.is_file() else None
    except (pa.ArrowInvalid, OSError):
        earlier = None
    if earlier is None:
        raise ExportError(f"{target} exists, and is no Parquet file; name another output")
    for key, value in origin.items():
        if (earlier.metadata or {}).get(key, value) != value:
            raise ExportError(
                f"{target} holds the results of another {key.decode().partition('.')[2]}; "
                "name another output, or remove it"
            )
