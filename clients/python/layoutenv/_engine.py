"""The engine as a module of this process, and what it offers for single layouts."""

from __future__ import annotations

import copy
import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import msgpack  # type: ignore[import-untyped]

from layoutenv._channel import plain_value
from layoutenv._options import Conditions, Media, Sample, with_media_read
from layoutenv._replies import Defect, Measurement, Metrics, Reply
from layoutenv.errors import BadRequestError

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MODULE = "layoutenv_engine._core"


@dataclass(slots=True, kw_only=True)
class Assessment(Reply):
    defects: list[Defect]  # The worst first.
    metrics: Metrics
    quality_score: float


@dataclass(slots=True, kw_only=True)
class Refinement:
    sample: dict[str, Any]  # A copy, in which only the `bbox` of the changed elements differs.
    changed: list[int]
    before: Assessment
    after: Assessment


def check(
    sample: Sample, *, background: Media | None = None, saliency: Media | None = None
) -> Assessment:
    """Finds a layout's defects. With a background or a saliency map, text on the subject is one."""
    return Assessment.from_wire(
        _call("check", {"sample": sample, "background": background, "saliency": saliency})
    )


def refine(
    sample: Sample,
    *,
    noise: float = 0.0,
    noise_kind: Literal["uniform", "gaussian"] = "gaussian",
    background: Media | None = None,
    saliency: Media | None = None,
) -> Refinement:
    """Makes the least change that clears the defects. With `noise`, every box is that uncertain."""
    request = {"sample": sample, "background": background, "saliency": saliency}
    reply = _call("refine", request | {"noise": noise, "noise_kind": noise_kind})
    refined = copy.deepcopy(dict(sample))
    # The caller may have listed one dict twice.
    refined["elements"] = [dict(element) for element in refined["elements"]]
    for element, bbox in zip(reply["changed"], reply["bboxes"], strict=True):
        refined["elements"][element]["bbox"] = [round(edge, 12) for edge in bbox]
    before, after = (Assessment.from_wire(reply[when]) for when in ("before", "after"))
    return Refinement(sample=refined, changed=reply["changed"], before=before, after=after)


def measure(
    sample: Sample, start: Sample | None = None, **conditions: Unpack[Conditions]
) -> Measurement:
    """Scores a layout as `SyncLayoutEnv.measure` does, without a server."""
    return Measurement.from_wire(_call("measure", {"sample": sample, "start": start, **conditions}))


def find_engine() -> Any:
    """Returns the compiled module, or None if it is not installed."""
    from layoutenv import __version__

    try:
        engine = importlib.import_module(_MODULE)
    except ModuleNotFoundError as error:
        if error.name not in (_MODULE, _MODULE.partition(".")[0]):
            raise
        return None
    if engine.__version__ != __version__:
        raise ImportError(
            f"layoutenv is version {__version__}, but layoutenv-engine is {engine.__version__}; "
            "install the same version of both"
        )
    return engine


def pack(fields: Mapping[str, Any]) -> bytes:
    try:
        message: bytes = msgpack.packb(fields, default=plain_value)
    except (TypeError, ValueError, OverflowError) as error:
        raise BadRequestError(f"the engine cannot take these arguments: {error}") from None
    return message


def unpack(message: bytes) -> Any:
    return msgpack.unpackb(message)


def _call(name: str, request: Mapping[str, Any]) -> Any:
    engine = find_engine()
    if engine is None:
        raise ModuleNotFoundError(
            f"layoutenv.{name} needs the package layoutenv-engine, which is the extra `engine`"
        )
    return unpack(getattr(engine, name)(pack(with_media_read(request))))
