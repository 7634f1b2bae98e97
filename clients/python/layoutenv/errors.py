"""One exception for each error code of the protocol."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

__all__ = [
    "BadRequestError",
    "ConflictError",
    "EpisodeDoneError",
    "FleetError",
    "ForbiddenError",
    "InternalError",
    "LayoutEnvError",
    "NotFoundError",
    "OutOfOrderError",
    "OverloadedError",
    "TooLargeError",
    "UnavailableError",
]


class LayoutEnvError(Exception):
    """The base of this package's errors. `step` is the episode's current step, where it matters."""

    code = "internal"
    retryable = False

    def __init__(self, message: str, *, step: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.step = step


class BadRequestError(LayoutEnvError, ValueError):
    """A field is unknown, missing or out of range. An invalid action is a penalty, not this."""

    code = "bad_request"


class TooLargeError(LayoutEnvError, ValueError):
    """The request exceeds one of the limits that `info` reports."""

    code = "too_large"


class NotFoundError(LayoutEnvError, LookupError):
    """The server has no such episode."""

    code = "not_found"


class ConflictError(LayoutEnvError):
    """That step was played with another action, or that episode began with other options."""

    code = "conflict"


class EpisodeDoneError(LayoutEnvError):
    """The episode has ended."""

    code = "episode_done"


class ForbiddenError(LayoutEnvError):
    """The server refuses the key or the token, or runs with `--no-oracles`."""

    code = "forbidden"


class InternalError(LayoutEnvError):
    """The server failed."""


class OutOfOrderError(LayoutEnvError):
    """The step was still ahead of the episode at the deadline."""

    code = "out_of_order"
    retryable = True


class OverloadedError(LayoutEnvError):
    """The server was still refusing work at the deadline."""

    code = "overloaded"
    retryable = True


class UnavailableError(LayoutEnvError, ConnectionError):
    """No broker or no worker answered before the deadline. The request may yet have run."""

    code = "unavailable"
    retryable = True


class FleetError(LayoutEnvError):
    """A private fleet could not be started, or has stopped."""

    code = "unavailable"


_BY_CODE = {kind.code: kind for kind in LayoutEnvError.__subclasses__() if kind is not FleetError}


def error_from_wire(body: Mapping[str, Any]) -> LayoutEnvError:
    """The exception for a reply's `error`. A code from a later server keeps its name."""
    error = _BY_CODE.get(body["code"], LayoutEnvError)(body["message"], step=body.get("step"))
    error.code = body["code"]
    error.retryable = bool(body.get("retryable"))
    return error
