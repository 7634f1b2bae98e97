"""A socket to one broker, which finds out whether the broker refuses us or cannot be reached.

A broker whose key is not the one we expect cannot read our handshake, and just disconnects. So does
a port forwarder without a broker behind it. After such a failure we therefore open a plain second
connection, the probe, and read ZeroMQ's greeting from it. If handshakes keep failing while the
probe stays open, a live broker is refusing them.
"""

from __future__ import annotations

import contextlib
import functools
import math
import os
import re
import struct
import time
import weakref
from collections.abc import Iterator

import zmq

from layoutenv._credentials import Keys
from layoutenv.errors import BadRequestError

_REDIAL_PAUSE = 1.0
_REFUSAL_LIFETIME = 3.0
# This is far below the 30 s after which a handshake with a frozen broker fails too.
_PROBE_LIFETIME = 10.0
# The first failure may predate the probe's greeting, and the last may mean that the broker died.
_FAILURES_FOR_REFUSAL = 3
# ZMTP's signature and major version, to which a peer answers with its whole greeting.
_GREETING_START = b"\xff\0\0\0\0\0\0\0\x01\x7f\x03"
_GREETING_BYTES = 64
_MECHANISM_OFFSET = 12
_EVENTS = (
    zmq.EVENT_DISCONNECTED
    | zmq.EVENT_HANDSHAKE_SUCCEEDED
    | zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL
    | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
    | zmq.EVENT_HANDSHAKE_FAILED_AUTH
)
_READABLE = int(zmq.POLLIN)


class Dialer:
    """Connects to one broker, even after a refusal. Only `update` sets `is_up` and `refusal`."""

    def __init__(self, endpoint: str, keys: Keys | None) -> None:
        self.is_up = False
        self.refusal: str | None = None
        self._endpoint = endpoint
        self._has_keys = keys is not None
        self._probe: _Probe | None = None
        self._refusal_expiry = self._redial_at = math.inf
        self.socket = _make_socket(zmq.DEALER, endpoint)
        # The socket queues nothing while disconnected, so a new broker gets no stale requests.
        self.socket.immediate = True
        # libzmq's own thread sends and answers heartbeats, however busy either program is.
        self.socket.heartbeat_ivl = 5_000
        self.socket.heartbeat_timeout = 20_000
        if keys:
            self.socket.curve_serverkey = keys.broker
            self.socket.curve_publickey = keys.public
            self.socket.curve_secretkey = keys.secret
        address = f"inproc://layoutenv-{os.urandom(8).hex()}"
        self.socket.monitor(address, _EVENTS)
        self._events = _make_socket(zmq.PAIR, endpoint)  # `inproc` needs the same context.
        self._events.connect(address)
        weakref.finalize(self, _close, os.getpid(), self.socket, self._events)
        try:
            self.socket.connect(endpoint)
        except zmq.ZMQError as error:
            raise BadRequestError(
                f"endpoint: {endpoint!r} must be like tcp://127.0.0.1:5555 or ipc://PATH ({error})"
            ) from None

    def update(self, now: float) -> bool:
        """Handles the socket's events, and returns whether a connection broke."""
        if now >= self._refusal_expiry:
            self.refusal = None
        broke = failed_silently = False
        for frames in _waiting(self._events):
            event, value = struct.unpack("=HI", frames[0])
            if event == zmq.EVENT_DISCONNECTED:
                broke, self.is_up = broke or self.is_up, False
            elif event == zmq.EVENT_HANDSHAKE_SUCCEEDED:
                self.is_up, failed_silently = True, False
                self._probe, self.refusal, self._redial_at = None, None, math.inf
            elif event == zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL:
                failed_silently = True
            else:
                # libzmq does not reconnect after a protocol or authentication failure.
                self._redial_at = now + _REDIAL_PAUSE
                if event == zmq.EVENT_HANDSHAKE_FAILED_AUTH and value == 400:
                    self._refuse(
                        "does not allow this key; agents' and workers' keys are listed apart"
                    )
                elif value == zmq.PROTOCOL_ERROR_ZMTP_MECHANISM_MISMATCH:
                    self._refuse_mechanism()
        if failed_silently:
            self._check_probe(now)
        if now >= self._redial_at:
            self._redial_at = math.inf
            with contextlib.suppress(zmq.ZMQError):
                self.socket.disconnect(self._endpoint)
            self.socket.connect(self._endpoint)
        return broke

    def _check_probe(self, now: float) -> None:
        probe = self._probe
        if probe is None or now >= probe.expiry or not probe.read_greeting():
            self._probe = _Probe(self._endpoint, now + _PROBE_LIFETIME)
        elif len(probe.greeting) >= _GREETING_BYTES and probe.greeting.startswith(b"\xff"):
            probe.failures_seen += 1
            if probe.greeting.startswith(b"CURVE", _MECHANISM_OFFSET) != self._has_keys:
                self._refuse_mechanism()
            elif self._has_keys and probe.failures_seen >= _FAILURES_FOR_REFUSAL:
                self._refuse("has another key than the broker key that was given")

    def _refuse(self, reason: str) -> None:
        self.refusal = f"the broker at {self._endpoint} {reason}"
        self._refusal_expiry = time.monotonic() + _REFUSAL_LIFETIME

    def _refuse_mechanism(self) -> None:
        if self._has_keys:
            self._refuse("uses no keys, but a key was given; see LAYOUTENV_KEY")
        else:
            self._refuse("needs a key; name a .key_secret file in LAYOUTENV_KEY")


class _Probe:
    def __init__(self, endpoint: str, expiry: float) -> None:
        self.expiry = expiry
        self.greeting = b""
        self.failures_seen = 0
        self._connected = False
        self._socket = _make_socket(zmq.STREAM, endpoint)
        weakref.finalize(self, _close, os.getpid(), self._socket)
        self._socket.connect(endpoint)

    def read_greeting(self) -> bool:
        """Reads what has arrived of the greeting. Returns False if the connection has closed."""
        for peer, data in _waiting(self._socket):
            # An empty message stands for the connection's opening, and then for its closing.
            if data and len(self.greeting) < _GREETING_BYTES:
                self.greeting += data
            elif self._connected:
                return False
            else:
                self._connected = True
                with contextlib.suppress(zmq.ZMQError):
                    self._socket.send_multipart([peer, _GREETING_START], zmq.DONTWAIT)
        return True


def events_of(socket: zmq.Socket[bytes]) -> int:
    return int(socket.get(zmq.EVENTS))


@functools.cache
def _context_for(name: str, process: int) -> zmq.Context[zmq.Socket[bytes]]:
    """libzmq resolves names on a context's thread, so sharing one would delay other brokers."""
    return zmq.Context()


def _make_socket(kind: int, endpoint: str) -> zmq.Socket[bytes]:
    named = re.fullmatch(r"tcp://(?![\d.]+:|\[)(.+):\d+", endpoint)
    context: zmq.Context[zmq.Socket[bytes]]
    context = _context_for(named[1], os.getpid()) if named else zmq.Context.instance()
    socket = context.socket(kind)
    socket.rcvhwm = 0  # A full queue of a monitor's events would even block libzmq's thread.
    socket.ipv6 = "[" in endpoint
    return socket


def _waiting(socket: zmq.Socket[bytes]) -> Iterator[list[bytes]]:
    while events_of(socket) & _READABLE:
        yield socket.recv_multipart()


def _close(owner: int, socket: zmq.Socket[bytes], monitor: zmq.Socket[bytes] | None = None) -> None:
    if os.getpid() != owner or socket.closed:
        return
    if monitor is not None:
        socket.monitor(None, 0)
        monitor.close(linger=0)
    socket.close(linger=0)
