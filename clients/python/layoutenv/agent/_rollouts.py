"""Which episodes the adapters for other frameworks play, and on which server."""

from __future__ import annotations

import functools
import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any, cast

from layoutenv._fleet import Fleet
from layoutenv._options import EpisodeOptions, ResetOptions
from layoutenv.agent._suite import TRACKS

_starting = threading.Lock()


def server(endpoint: str | Fleet | None) -> str | Fleet:
    """The endpoint, or else the process's one private fleet, which starts at the first call."""
    if endpoint:
        return endpoint
    with _starting:
        return _private_fleet(os.getpid())


@functools.cache
def _private_fleet(owner: int) -> Fleet:
    # Its store is temporary, and must not fill the disk in a long run.
    return Fleet(arguments=["--durability=normal", "--retain-size=1GB"])


def track_options(track: str, options: Mapping[str, Any]) -> ResetOptions:
    """The options of a reset on that track, as the benchmark has them unless `options` differ."""
    _check_track(track)
    known = EpisodeOptions.__annotations__.keys() - {"track", "task"}
    if unknown := options.keys() - known:
        raise ValueError(f"the option {min(unknown)!r} is not one of {', '.join(sorted(known))}")
    mode = options.get("mode") or TRACKS[track].mode or "llm"
    image = TRACKS[track].picture if mode == "vlm" else False
    usual = {"rules": "standard", "track": track, "mode": mode, "image": image}
    return cast(ResetOptions, usual | {k: v for k, v in options.items() if v is not None})


def starts(
    track: str, tasks: str | Sequence[str] | None, episodes: int, seed: int
) -> list[tuple[str, int]]:
    """A task and a seed for each episode. They go by seed, so that the first few have all tasks."""
    _check_track(track)
    if episodes < 1:
        raise ValueError(f"episodes must be at least 1, and is {episodes}")
    names = [tasks] if isinstance(tasks, str) else tasks or TRACKS[track].tasks
    for name in names:
        if name not in (allowed := (*TRACKS[track].tasks, "custom")):
            raise ValueError(f"on {track}, the task {name!r} is not one of {', '.join(allowed)}")
    return [(name, number) for number in range(seed, seed + episodes) for name in names]


def _check_track(track: str) -> None:
    if track not in TRACKS:
        raise ValueError(f"the track {track!r} is not one of {', '.join(TRACKS)}")
