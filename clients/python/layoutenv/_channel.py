"""The requests that wait for a broker.

Every request is safe to repeat, since the client draws the episodes' ids and numbers the steps.
So a request is sent again after a disconnection, a silence or a retryable error, until its
deadline. Replies are matched by id, and a second reply to the same request is dropped.
"""

from __future__ import annotations

import dataclasses
import itertools
import math
import os
import random
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Mapping
from typing import Any

import msgpack  # type: ignore[import-untyped]
import ormsgpack
import zmq

from layoutenv._actions import LayoutAction
from layoutenv._dialer import events_of
from layoutenv._failover import MIN_FAILOVER_INTERVAL, BrokerFailover, Brokers
from layoutenv.errors import (
    BadRequestError,
    ForbiddenError,
    LayoutEnvError,
    TooLargeError,
    UnavailableError,
    error_from_wire,
)

Message = dict[str, Any]
#: A reply, which may still be encoded, or an error. `reply_or_raise` takes any of them.
Outcome = Message | bytes | LayoutEnvError
Handler = Callable[[Outcome], None]

#: All time-outs are checked together at this interval in seconds, so requests need no timers.
SWEEP_PERIOD = 0.01
_MAX_MESSAGE_BYTES = 32 << 20
_MAX_IN_FLIGHT = 1024
_HEAD_BYTES = 32  # This many hold a reply's `id` and `ok`.
_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 1.0
# A longer gap between sweeps means that the program was busy or suspended, not the server.
_LONGEST_TICK = 1.0
# pyzmq's flags are enums, whose operators cost more than a system call.
_READABLE, _WRITABLE, _DONT_WAIT = int(zmq.POLLIN), int(zmq.POLLOUT), int(zmq.DONTWAIT)

# Resends must not draw from the global generator, which the user may have seeded.
_jitter = random.SystemRandom()


@dataclasses.dataclass(frozen=True, slots=True)
class Timeouts:
    """The seconds after which a request fails, and after which an unanswered one is resent."""

    timeout: float = 60.0
    resend_after: float = 10.0

    def __post_init__(self) -> None:
        for name, seconds in dataclasses.asdict(self).items():
            if not seconds > 0:
                raise ValueError(f"{name} must be a positive number of seconds, not {seconds!r}")


@dataclasses.dataclass(slots=True)
class _Request:
    message: bytes
    timeouts: Timeouts
    handler: Handler
    is_step: bool
    deadline: float = 0.0
    send_at: float | None = None  # None while it waits for the socket.
    pause: float = _FIRST_PAUSE
    refusal: LayoutEnvError | None = None  # The latest retryable error.
    brokers_asked: int = 1


class Channel:
    """Sends requests to the brokers, and hands each reply to its request's handler.

    One thread may use it at a time. It blocks only in `wait`, and calls handlers only in `pump`.
    The sockets close when the last reference goes.
    """

    def __init__(self, brokers: Brokers) -> None:
        self._endpoints = brokers.endpoints
        self._brokers = BrokerFailover(brokers)
        self._ids = itertools.count(1)
        self._queued: OrderedDict[int, _Request] = OrderedDict()  # These have no deadline yet.
        self._started: dict[int, _Request] = {}
        self._unsent: deque[int] = deque()
        self._clock = 0.0
        self._last_reply = -math.inf  # This is a reading of `_clock`.
        self._swept_at = time.monotonic()

    @property
    def busy(self) -> bool:
        return bool(self._started or self._queued)

    @property
    def queued(self) -> int:
        """The number of requests that `send` has not yet taken up."""
        return len(self._queued)

    def descriptors(self) -> list[int]:
        """Returns descriptors, one of which becomes readable when `pump` has new work."""
        return [socket.fileno() for socket in self._brokers.sockets]

    def submit(self, request: Mapping[str, Any], timeouts: Timeouts, handler: Handler) -> int:
        """Queues a request, whose handler gets the reply or the error once. Returns its id."""
        request_id = next(self._ids)
        message = _pack(request_id, request)
        self._queued[request_id] = _Request(message, timeouts, handler, request["op"] == "step")
        return request_id

    def forget(self, request_id: int) -> None:
        """Stops waiting for a request, which the server may still run."""
        self._queued.pop(request_id, None)
        self._started.pop(request_id, None)

    def send(self) -> None:
        """Sends as many requests as the socket takes. A `pump` must follow before any waiting."""
        if self._queued and not self._started:
            self._swept_at = max(self._swept_at, time.monotonic() - SWEEP_PERIOD)  # Skip idle time.
            self._brokers.heard = True
        now = self._now()
        while self._queued and len(self._started) < _MAX_IN_FLIGHT:
            request_id, queued = self._queued.popitem(last=False)
            self._started[request_id] = queued
            queued.deadline = now + queued.timeouts.timeout
            self._unsent.append(request_id)
        while self._unsent:
            if request := self._started.get(self._unsent[0]):
                try:
                    self._brokers.current.send(request.message, _DONT_WAIT)
                except zmq.Again:
                    return
                request.send_at = now + request.timeouts.resend_after
            self._unsent.popleft()

    def pump(self) -> None:
        """Does all that can be done without waiting."""
        self._exchange()
        if (now := time.monotonic()) - self._swept_at >= SWEEP_PERIOD:
            self._clock += min(now - self._swept_at, _LONGEST_TICK)
            self._swept_at = now
            self._sweep()
            self._exchange()

    def wait(self) -> None:
        """Blocks until `pump` may have something to do."""
        sending = self._brokers.current if self._unsent else None
        awaited = [
            (s, _READABLE | _WRITABLE if s is sending else _READABLE) for s in self._brokers.sockets
        ]
        zmq.zmq_poll(awaited, int(SWEEP_PERIOD * 1000))

    def _exchange(self) -> None:
        # A descriptor signals only changes, so the loop runs until no socket has work left.
        while True:
            if self._queued or self._unsent:
                self.send()
            for socket in self._brokers.sockets:
                events = events_of(socket)
                if events & _READABLE:
                    self._receive_waiting(socket)
                    break
                if events & _WRITABLE and self._unsent and socket is self._brokers.current:
                    break
            else:
                return

    def _receive_waiting(self, socket: zmq.Socket[bytes]) -> None:
        """Reads until the socket refuses, since asking for its events takes a system call."""
        while True:
            try:
                message = socket.recv(_DONT_WAIT)
            except zmq.Again:
                return
            self._brokers.heard |= socket is self._brokers.current
            self._last_reply = self._clock
            if not self._hand_over_encoded(message):
                self._receive(_unpack(message), socket is self._brokers.current)
            if not self._started:
                return

    def _hand_over_encoded(self, message: bytes) -> bool:
        """Leaves the decoding of a successful step, if the message is one, to the step's caller.

        Such a reply becomes hundreds of objects. Decoding many replies before any is used would
        overflow the CPU's cache and set off the garbage collector, which triples the cost.
        """
        if len(self._started) < 2:
            return False
        request_id = _id_of_success(message)
        request = self._started.get(request_id)
        if request is None or not request.is_step:
            return False
        self._started.pop(request_id).handler(message)
        return True

    def _receive(self, reply: Message, from_current: bool) -> None:
        request = self._started.get(reply["id"])
        if request is None:
            return
        if reply.get("ready") is False and request.brokers_asked < len(self._brokers.sockets):
            # `info` may find another broker ready. Changing to it resends the request.
            request.brokers_asked += 1
            self._brokers.unavailable = True
            if request.send_at is not None:
                request.send_at = self._now() + 2 * MIN_FAILOVER_INTERVAL
            return
        error = _error_of(reply)
        if error is None or not error.retryable:
            self._started.pop(reply["id"]).handler(error or reply)
            return
        request.refusal = error
        self._brokers.unavailable |= from_current and isinstance(error, UnavailableError)
        if request.send_at is not None:
            # The pause is random, so that refused clients do not all retry at once.
            request.send_at = self._now() + request.pause * _jitter.uniform(0.5, 1)
            request.pause = min(2 * request.pause, _LONGEST_PAUSE)

    def _now(self) -> float:
        """Returns `_clock`, which only sweeps advance, plus the time since the last sweep."""
        return self._clock + min(time.monotonic() - self._swept_at, _LONGEST_TICK)

    def _sweep(self) -> None:
        oldest = next(iter(self._started.values()), None)
        self._brokers.heard |= oldest is None
        broken = self._brokers.update(
            self._swept_at, oldest.timeouts.resend_after if oldest else math.inf
        )
        refusals = self._brokers.refusals()
        locked_out = len(refusals) == len(self._brokers.sockets)
        for request_id, request in list(self._started.items()):
            if locked_out:
                del self._started[request_id]
                request.handler(ForbiddenError(refusals[0]))
            elif self._clock >= request.deadline:
                del self._started[request_id]
                request.handler(request.refusal or self._timeout_error(request.timeouts))
            elif request.send_at is not None and (broken or self._clock >= request.send_at):
                request.send_at = None
                self._unsent.append(request_id)
        if self._unsent:
            self._unsent = deque(filter(self._started.__contains__, self._unsent))

    def _timeout_error(self, timeouts: Timeouts) -> UnavailableError:
        hint = next(iter(self._brokers.refusals()), "is `layoutenv serve` running there?")
        if self._clock - self._last_reply < timeouts.timeout / 2:
            hint = "it answers other requests, so send fewer at once or raise the timeout"
        return UnavailableError(
            f"no reply from {self._endpoints} in {timeouts.timeout:g} s; {hint}"
        )


def reply_or_raise(outcome: Outcome) -> Message:
    if isinstance(outcome, LayoutEnvError):
        raise outcome
    return _unpack(outcome) if isinstance(outcome, bytes) else outcome


def _unpack(message: bytes) -> Message:
    """Decodes with ormsgpack, which takes a third of msgpack's time for an observation."""
    reply: Message = ormsgpack.unpackb(message)
    return reply


def _id_of_success(message: bytes) -> Any:
    """Returns the id of a reply that begins with `id` and `ok: true`, and otherwise None."""
    head = msgpack.Unpacker(read_size=_HEAD_BYTES)
    head.feed(message[:_HEAD_BYTES])
    head.read_map_header()
    match tuple(itertools.islice(head, 4)):
        case ("id", request_id, "ok", True):
            return request_id
    return None


def _error_of(reply: Message) -> LayoutEnvError | None:
    if not reply["ok"]:
        return error_from_wire(reply["error"])
    # A batch's requests and packed rows fail one by one. Repeating the others is harmless.
    if parts := reply.get("replies"):
        return next((error for error in map(_error_of, parts) if error and error.retryable), None)
    if rows := reply.get("errors"):
        errors = [error_from_wire(row["error"]) for row in rows]
        return min(errors, key=lambda error: error.retryable)
    return None


def plain_value(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's and PyTorch's scalars and arrays.
        return value.tolist()
    if isinstance(value, LayoutAction):
        return value.to_wire()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a message cannot hold this {type(value).__name__}: {value!r:.80}")


def packed(value: object) -> bytes:
    """Encodes the value as a request's only field, and raises the errors that sending would."""
    return _pack(0, {"": value})


def _pack(request_id: int, request: Mapping[str, Any]) -> bytes:
    if "id" in request:
        raise BadRequestError("id: the client numbers its requests; an episode has an episode_id")
    try:
        message: bytes = msgpack.packb({"id": request_id, **request}, default=plain_value)
    except (TypeError, ValueError, OverflowError) as error:
        raise BadRequestError(f"the request cannot be sent: {error}") from None
    if len(message) > _MAX_MESSAGE_BYTES:
        # The broker might disconnect without giving an error.
        raise TooLargeError(
            f"the request has {len(message)} bytes, and the limit is {_MAX_MESSAGE_BYTES}"
        )
    return message
