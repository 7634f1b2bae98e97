"""Decides from an environment's arguments where it plays."""

from __future__ import annotations

import functools
import logging
import os
from collections.abc import Sequence

from layoutenv._credentials import KeyFile
from layoutenv._engine import find_engine
from layoutenv._fleet import Fleet
from layoutenv._sync_env import SyncLayoutEnv
from layoutenv.gym._engine_table import EngineTable
from layoutenv.gym._fleet_table import FleetTable
from layoutenv.gym._table import Settings, Table

Endpoint = str | Sequence[str] | Fleet | None
Path = str | os.PathLike[str]


def open_table(
    settings: Settings,
    endpoint: Endpoint,
    store: Path | None,
    datasets: Sequence[Path],
    keys: tuple[KeyFile, KeyFile],
    timeout: float,
) -> Table:
    if endpoint is not None:
        if store is not None or datasets:
            raise ValueError("with an endpoint, the store and the datasets are the server's")
        server = SyncLayoutEnv(endpoint, key=keys[0], broker_key=keys[1], timeout=timeout)
        return FleetTable(settings, server)
    if store is None:
        if find_engine() is not None:
            return EngineTable(
                settings, [datasets] if isinstance(datasets, str | os.PathLike) else datasets
            )
        _advise_engine()
    return FleetTable(
        settings, SyncLayoutEnv.local(store=store, datasets=datasets, timeout=timeout)
    )


@functools.cache
def _advise_engine() -> None:
    logging.getLogger("layoutenv").warning(
        "The package layoutenv-engine is not installed, so Gymnasium plays on a private fleet, "
        "which is much slower."
    )
