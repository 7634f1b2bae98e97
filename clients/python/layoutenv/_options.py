"""The keyword arguments of requests. The server checks them; None is the same as absent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

#: A layout as users write it: `canvas_size`, and `elements` with a `type` and a `bbox` each.
#: It may have a `brief`.
Sample = Mapping[str, Any]
#: A file's bytes, or its path on the client's machine.
Media = bytes | str | PathLike[str]

#: The rulesets without a brief, under which a gain in Q that reaches a threshold is a success.
OLDER_RULES = ("classic", "classic-v1", "standard-v1")


class PictureOptions(TypedDict, total=False):
    format: Literal["png", "jpeg"]
    size: int
    style: Literal["boxes", "poster", "marked"]


class Conditions(TypedDict, total=False):
    """What decides how a layout is scored."""

    noise: float | None
    noise_kind: Literal["uniform", "gaussian"] | None
    rules: str | None
    weights: Mapping[str, float] | None
    mode: Literal["llm", "vlm"] | None
    background: Media | None
    saliency: Media | None


class EpisodeOptions(Conditions, total=False):
    """The options of a reset, except for the episode's id and seed."""

    task: str | None
    dataset: str | None
    split: Literal["train", "val", "test"] | None
    record: str | int | None
    record_index: int | None
    sample: Sample | None
    track: Literal["discrete", "language", "vision", "picture"] | None
    show: Sequence[Literal["boxes", "brief", "defects", "score"]] | None
    max_steps: int | None
    terminal_bonus: bool | None
    text_feedback: bool | None
    image: bool | PictureOptions | None
    run: str | None
    agent: str | None


class ResetOptions(EpisodeOptions, total=False):
    episode_id: str | None
    seed: int | None
    # The original LayoutEnv's options, which only a gateway takes.
    render_image_in_observation: bool | None
    background_image_base64: str | None
    dataset_json_path: str | PathLike[str] | None


class EpisodeFilter(TypedDict, total=False):
    run: str | None
    agent: str | None
    task: str | None
    rules: str | None
    done: bool | None
    success: bool | None
    #: Milliseconds since 1970, as `created_at` is. `until` itself is left out.
    since: int | None
    until: int | None
    order: Literal["oldest", "newest"] | None
    cursor: str | None
    limit: int | None


class FleetOptions(TypedDict, total=False):
    """The arguments of `Fleet`."""

    store: str | PathLike[str] | None
    workers: int | None
    datasets: Sequence[str | PathLike[str]]
    rules: str | None
    arguments: Sequence[str]
    program: str | PathLike[str] | None


class ContainerOptions(TypedDict, total=False):
    env_vars: Mapping[str, str]
    volumes: Mapping[str | PathLike[str], str]  # Maps host folders to container paths.
    start_timeout: float


def with_media_read(options: Mapping[str, Any]) -> dict[str, Any]:
    """A copy in which `background` and `saliency` are bytes, where they were paths."""
    fields = dict(options)
    for name in ("background", "saliency"):
        if isinstance(fields.get(name), str | PathLike):
            with open(fields[name], "rb") as file:
                fields[name] = file.read()
    return fields
