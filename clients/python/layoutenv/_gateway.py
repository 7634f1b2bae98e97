"""The protocol's requests, carried to a gateway's HTTP routes.

Steps bear their numbers, and resets a key from which the gateway makes the episode's id. So
repeating either is as safe as over ZeroMQ.
"""

from __future__ import annotations

import asyncio
import base64
import http.client
import json
import os
import time
import weakref
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from layoutenv._actions import LayoutAction
from layoutenv._channel import Message, Timeouts, plain_value
from layoutenv._credentials import read_token
from layoutenv.errors import (
    BadRequestError,
    ForbiddenError,
    LayoutEnvError,
    UnavailableError,
    error_from_wire,
)

#: The options that hold for later resets too, as they do on a WebSocket.
_PERSISTENT_OPTIONS = ("mode", "text_feedback", "render_image_in_observation")
_WHERE = "is a gateway there? A broker's endpoint begins with tcp://"
_TRANSIENT = (429, 502, 503, 504)
_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 1.0
_HEALTH_SECONDS = 3.0  # A gateway whose broker is away takes about 2 s to say so.


def is_url(endpoint: str) -> bool:
    return endpoint.lower().startswith(("http://", "https://", "ws://", "wss://"))


class GatewayLink:
    """One environment's connection, and what a WebSocket would remember for it."""

    def __init__(self, url: str, token: str | None = None) -> None:
        given = urlsplit(url)
        # A token may stand as the URL's password, which must stay out of errors and reprs.
        self._parts = given._replace(netloc=given.netloc.rpartition("@")[2], query="")
        self.url = url = self._parts.geturl()
        self._token = read_token(token or unquote(given.password or "") or token)
        if any(map(is_url, url.split(",")[1:])):
            raise ValueError("give one gateway's URL; only brokers take over from each other")
        if not self._parts.hostname or self._parts.port == 0:
            raise ValueError(f"{url!r} is no URL such as http://127.0.0.1:8000")
        self._persistent_options: dict[str, Any] = {}
        self._labels: dict[str, str] = {}  # This holds only the current episode's label.
        self._idle: dict[int, list[http.client.HTTPConnection]] = {}  # The key is a process id.
        weakref.finalize(self, _close_connections, self._idle)

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            GatewayLink,
            (self.url, self._token),
            {"_persistent_options": self._persistent_options, "_labels": self._labels},
        )

    def close(self) -> None:
        _close_connections(self._idle)

    def call(self, request: Message, timeouts: Timeouts) -> Message:
        retry = _Retry(timeouts)
        while True:
            try:
                return self._read(request, self.exchange(*self._route(request), retry.left()))
            except LayoutEnvError as error:
                if (pause := retry.pause_after(error)) is None:
                    raise self._explained(retry.error, timeouts) from None
            time.sleep(pause)

    async def call_async(self, request: Message, timeouts: Timeouts) -> Message:
        retry = _Retry(timeouts)
        while True:
            try:
                body = await asyncio.to_thread(self.exchange, *self._route(request), retry.left())
                return self._read(request, body)
            except LayoutEnvError as error:
                if (pause := retry.pause_after(error)) is None:
                    raise await asyncio.to_thread(self._explained, retry.error, timeouts) from None
            await asyncio.sleep(pause)

    def exchange(self, route: str, body: Message | None, timeout: float) -> Message:
        """One GET, or with a body one POST. Any thread may call."""
        data = None if body is None else _encode(body)
        idle = self._idle.setdefault(os.getpid(), [])
        try:
            connection = idle.pop()
        except IndexError:
            is_secure = self._parts.scheme in ("https", "wss")
            kind = http.client.HTTPSConnection if is_secure else http.client.HTTPConnection
            connection = kind(self._parts.netloc)
        path = self._parts.path.rstrip("/").removesuffix("/ws") + route
        try:
            connection.timeout = timeout
            if connection.sock:
                connection.sock.settimeout(timeout)
            method = "GET" if data is None else "POST"
            headers = {"Content-Type": "application/json"}
            if self._token:
                headers["Authorization"] = f"Bearer {self._token}"
            connection.request(method, path, data, headers)
            response = connection.getresponse()
            text = response.read()
        except BaseException as error:
            connection.close()
            if isinstance(error, OSError | http.client.HTTPException):
                raise UnavailableError(f"no answer from {self.url}: {error}; {_WHERE}") from error
            raise
        idle.append(connection)
        return self._decode(response.status, text)

    def _explained(self, error: LayoutEnvError, timeouts: Timeouts) -> LayoutEnvError:
        """A gateway holds a request while its fleet cannot serve, and only /health tells why."""
        if isinstance(error.__cause__, TimeoutError):
            try:
                self.exchange("/health", None, min(timeouts.timeout, _HEALTH_SECONDS))
            except LayoutEnvError as cause:
                return cause if _is_answer(cause) else error
        return error

    def _decode(self, status: int, text: bytes) -> Message:
        try:
            body = json.loads(text)
        except ValueError:
            body = None
        if status == 200 and isinstance(body, dict):
            return body
        if status == 401:
            what = "refuses this token" if self._token else "needs a token"
            raise ForbiddenError(f"the gateway at {self.url} {what}; see LAYOUTENV_TOKEN")
        error = {
            "code": "unavailable" if status in _TRANSIENT else "internal",
            "message": f"{self.url} answered with HTTP {status}: {text[:200]!r}",
            "retryable": status in _TRANSIENT,
        }
        if isinstance(body, dict) and isinstance(body.get("code"), str):
            error |= {"code": body["code"], "message": str(body.get("detail"))}
        elif isinstance(body, dict) and body.get("status") == "unhealthy":
            error["message"] = f"{self.url} is unhealthy: {body.get('detail')}"
        raise error_from_wire(error)

    def _route(self, request: Message) -> tuple[str, Message | None]:
        fields = {name: value for name, value in request.items() if value is not None}
        op = fields.pop("op")
        if op == "reset":
            carried = dict(self._persistent_options)
            if fields.get("track") not in (None, "discrete"):
                # Such a track sets the mode and the picture, whatever earlier resets chose.
                carried.pop("mode", None)
                carried.pop("render_image_in_observation", None)
            return "/reset", carried | fields
        if op == "step":
            if "note" in fields:
                fields["action"] = {**_as_map(fields["action"]), "metadata": fields.pop("note")}
            return "/step", fields
        if op == "state" and fields.keys() == {"episode_id"}:
            return "/reset", {"resume": fields["episode_id"]}  # GET /state has no observation.
        if op == "grade":
            return f"/grade?episode_id={quote(fields['episode_id'], safe='')}", None
        if op == "health":
            return "/health", None
        what = "pictures on request or earlier states" if op == "state" else f"`{op}`"
        raise BadRequestError(f"a gateway does not offer {what}; use the broker's tcp:// endpoint")

    def _read(self, request: Message, body: Message) -> Message:
        """The reply as the broker would give it, with the gateway's additions."""
        if "observation" not in body:
            return body
        if request["op"] == "reset":
            self._persistent_options |= {
                key: request[key] for key in _PERSISTENT_OPTIONS if request.get(key) is not None
            }
            label = request.get("episode_id")
            self._labels = {body["episode_id"]: str(label)} if label else {}
        elif request["op"] == "state" and request["episode_id"] != body["episode_id"]:
            self._labels = {body["episode_id"]: request["episode_id"]}
        observation = {**body["observation"], "reward": body["reward"], "done": body["done"]}
        if picture := observation.get("rendered_image_base64"):
            observation["image"] = base64.b64decode(picture)
        label = self._labels.get(request.get("episode_id", ""))
        return {**body.get("metadata", {}), **body, "observation": observation, "label": label}


class _Retry:
    """The pauses between the attempts at one request, and the error with which it fails."""

    error: LayoutEnvError

    def __init__(self, timeouts: Timeouts) -> None:
        self._deadline = time.monotonic() + timeouts.timeout
        self._pause = _FIRST_PAUSE
        self._answered = False

    def left(self) -> float:
        return min(max(self._deadline - time.monotonic(), _FIRST_PAUSE), 86400.0)

    def pause_after(self, error: LayoutEnvError) -> float | None:
        """Returns the seconds until the next attempt, or None if there is to be none."""
        # The deadline cuts the last attempt short, which must not hide what the server has said.
        if _is_answer(error) or not self._answered:
            self.error, self._answered = error, _is_answer(error)
        pause, self._pause = self._pause, min(2 * self._pause, _LONGEST_PAUSE)
        return pause if error.retryable and time.monotonic() + pause < self._deadline else None


def _is_answer(error: LayoutEnvError) -> bool:
    """Returns whether the error came from the gateway, and not from a failed connection."""
    return error.__cause__ is None


def _close_connections(idle: dict[int, list[http.client.HTTPConnection]]) -> None:
    for connection in idle.pop(os.getpid(), []):
        connection.close()


def _as_map(action: Any) -> Mapping[str, Any]:
    if isinstance(action, Mapping):
        return action
    if isinstance(action, LayoutAction):
        return action.to_wire()
    index = action.tolist() if hasattr(action, "tolist") else action
    if not isinstance(index, int) or isinstance(index, bool):
        raise BadRequestError(f"action: {action!r:.80} is no LayoutAction, map or flat index")
    # Only a map can carry a note. A negative index has no name, so it gets one that is invalid.
    named = LayoutAction.from_index(index) if index >= 0 else LayoutAction(action=str(index))
    return named.to_wire()


def _encode(body: Message) -> bytes:
    def plain(value: Any) -> Any:
        is_file = isinstance(value, bytes | bytearray | memoryview)
        return base64.b64encode(value).decode() if is_file else plain_value(value)

    try:
        return json.dumps(body, default=plain, allow_nan=False).encode()
    except (TypeError, ValueError) as error:
        raise BadRequestError(f"the request cannot be sent: {error}") from None
