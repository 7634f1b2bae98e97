"""The bytes of an export, from a file or from `layoutenv export` as it runs."""

from __future__ import annotations

import gzip
import importlib
import io
import json
import os
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime, timezone
from pathlib import Path
from typing import Any, Literal, TypedDict, cast

from layoutenv._fleet import find_program
from layoutenv.errors import LayoutEnvError

Source = str | os.PathLike[str]

# The program's exit status when it has written all that it could read of a damaged store.
_EXIT_PARTIAL = 3
# The program fails with one of these when nothing is selected. Here that is a table without rows.
_NOTHING_SELECTED = ("layoutenv: no episode matches", "layoutenv: no step matches")


class Selection(TypedDict, total=False):
    """Which of a store's episodes, as the flags of `layoutenv export` choose them.

    A `datetime` without a zone is local time, as `datetime.now()` is. Text without a zone is UTC.
    """

    run: str | None
    agent: str | None
    task: str | None
    played_under: str | None
    outcome: Literal["success", "failure", "done", "playing"] | None
    since: str | date | None
    until: str | date | None
    limit: int | None


class ExportError(LayoutEnvError, ValueError):
    """The source cannot be read. The message says why."""

    code = "bad_request"


class DamagedStoreWarning(UserWarning):
    """Part of a store cannot be read, and the result has the rest."""


def require(module: str, extra: str) -> Any:
    """Imports an optional dependency."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {module}: pip install 'layoutenv[{extra}]'") from error


def is_store(source: Source) -> bool:
    return "://" in os.fspath(source) or os.path.isdir(source)


def name_of(source: Source) -> str:
    """For messages, which must not show a URL's password."""
    return "the store" if is_store(source) else os.fspath(source)


@contextmanager
def open_export(
    source: Source, selection: Selection, flags: Mapping[str, object]
) -> Iterator[io.BufferedReader]:
    """`flags` are for a store; a file is as it is. A store's failure is raised on leaving."""
    if unknown := sorted(set(selection) - set(Selection.__annotations__)):
        known = ", ".join(Selection.__annotations__)
        raise TypeError(f"{unknown[0]!r} is not a filter; they are {known}")
    if is_store(source):
        with _run_export(os.fspath(source), {**selection, **flags}) as stream:
            yield stream
        return
    if not os.path.exists(source):
        raise ExportError(f"there is no store or export at {os.fspath(source)}")
    if any(value is not None for value in selection.values()):
        raise ExportError(f"{name_of(source)} is a file; filters choose only from a store")
    opener = gzip.open if Path(source).suffix == ".gz" else open
    try:
        with opener(source, "rb") as file:
            yield cast("io.BufferedReader", file)
    except (EOFError, gzip.BadGzipFile, UnicodeDecodeError) as error:
        raise ExportError(f"{name_of(source)} is damaged, or is not UTF-8: {error}") from None


def json_rows(stream: io.BufferedReader, name: str) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(stream, 1):
        if not (text := line.decode("utf-8-sig").strip()):
            continue
        try:
            row = json.loads(text)
        except ValueError as error:
            raise ExportError(f"{name}, line {number}, is not JSON: {error}") from None
        if not isinstance(row, dict):
            raise ExportError(f"{name}, line {number}, is not a JSON object")
        yield row


def _flag_value(value: object) -> str:
    if isinstance(value, datetime):
        # Without a zone it is local time, as datetime.now() is. The program would take it for UTC.
        value = datetime.fromtimestamp(value.timestamp(), timezone.utc)
    return value.isoformat() if isinstance(value, date) else str(value)


@contextmanager
def _run_export(store: str, flags: Mapping[str, object]) -> Iterator[io.BufferedReader]:
    command = [find_program(), "export"]
    for name, value in flags.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Iterable) and not isinstance(value, str):
            raise TypeError(f"{name} takes one value, not a {type(value).__name__}; ask for each")
        if value is True:
            command.append(flag)
        elif value is not None and value is not False:
            text = _flag_value(value)
            # After `=`, an empty value would take the next flag in its place.
            command += [f"{flag}={text}"] if text else [flag, ""]
    # Anyone can read a process's arguments, and a URL may hold a password.
    variables = {**os.environ, "LAYOUTENV_STORE": store}
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(
            command, env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log
        ) as process:
            try:
                yield cast("io.BufferedReader", process.stdout)
            except ExportError:
                # Output that cannot be read is a symptom, if the program has failed.
                cast("io.BufferedReader", process.stdout).close()
                if process.wait() in (0, _EXIT_PARTIAL):
                    raise
                complete = False
            except BaseException:
                process.kill()
                raise
            else:
                complete = True
        if process.returncode == 0:
            return
        log.seek(0)
        said = log.read().decode(errors="replace").strip()
    if complete and said.rpartition("\n")[2].startswith(_NOTHING_SELECTED):
        return
    if not complete or process.returncode != _EXIT_PARTIAL:
        raise ExportError(said or f"`layoutenv export` ended with status {process.returncode}")
    warnings.warn(said, DamagedStoreWarning, stacklevel=2)
