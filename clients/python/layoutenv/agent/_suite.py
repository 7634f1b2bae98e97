"""The benchmark's tracks and suites, as engine/task.h and `layoutenv eval` have them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from layoutenv._options import PictureOptions

EPISODES = 200  # For each task, from seed 0.
NOISE_TASKS = ("easy", "medium", "hard")
TASKS = (*NOISE_TASKS, "repair", "compose")


class Track(NamedTuple):
    mode: str | None  # None allows both.
    tasks: Sequence[str]
    picture: PictureOptions


_BOXES: PictureOptions = {"format": "png", "style": "boxes"}
_MARKED: PictureOptions = {"format": "png", "style": "marked", "size": 1024}

TRACKS = {
    "language": Track("llm", TASKS, _BOXES),
    "vision": Track("vlm", TASKS, _MARKED),
    "picture": Track("vlm", (*NOISE_TASKS, "repair"), _MARKED),
    "discrete": Track(None, NOISE_TASKS, _BOXES),
}
NO_TRACK = Track(None, NOISE_TASKS, _BOXES)


def suite_of(row: Mapping[str, Any], reset: Mapping[str, Any]) -> str | None:
    """The suite to whose conditions a row of standings was played, with these options of reset."""
    if row["split"] != "test" or reset["max_steps"] is not None:
        return None
    if (row["dataset"], row["rules"]) == ("builtin-v1", "standard-v1"):
        return "suite-v1" if row["task"] in NOISE_TASKS else None
    track = TRACKS.get(row["track"], NO_TRACK)
    if (row["dataset"], row["rules"]) != ("builtin-v2", "standard-v2"):
        return None
    has_own_picture = reset["image"] and reset["image"] != track.picture
    return "suite-v2" if row["task"] in track.tasks and not has_own_picture else None
