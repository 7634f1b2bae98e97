"""Requests with their replies, as they are recorded and played again.

A frame is {about, request, reply}, and may have `varies` and `grows` for matching.differences, and
`draws`: the key of a text that the server chooses, and that later frames repeat. schema/frames has
one frame a line, in which {"$base64": ...} stands for binary data.
"""

import base64
import json
from contextlib import contextmanager

import msgpack
from fleet import ANY_PORT, Processes
from matching import differences
from web import Http, Socket

PROTOCOLS = ["zeromq", "websocket", "http"]


def to_json(value):
    """Binary data becomes {"$base64": ...}. Floats keep their point, and every bit."""
    return json.dumps(
        value, ensure_ascii=False, default=lambda data: {"$base64": base64.b64encode(data).decode()}
    )


def map_leaves(value, change):
    if isinstance(value, dict) and "$base64" not in value:
        return {key: map_leaves(item, change) for key, item in value.items()}
    return (
        [map_leaves(item, change) for item in value] if isinstance(value, list) else change(value)
    )


def find(value, key):
    """The first value under that key, however deep."""
    if not isinstance(value, dict):
        return None
    return value.get(key) or next(filter(None, (find(item, key) for item in value.values())), None)


def over_zeromq(wire):
    """A request is a map, or bytes to send as they are."""
    return lambda request: wire.raw(
        request if isinstance(request, bytes) else msgpack.packb(request)
    )


def over_websocket(socket):
    """A request is a map, or text to send as it is."""
    return lambda request: socket.raw(request if isinstance(request, str) else json.dumps(request))


def over_http(http):
    """A request is {method, path, headers?, body?}, and a reply {status, type, body?}."""

    def exchange(request):
        body = request.get("body")
        content = json.dumps(body) if isinstance(body, dict) else body
        http.connection.request(
            request["method"], request["path"], content, request.get("headers", {})
        )
        response = http.connection.getresponse()
        text = response.read()
        reply = {"status": response.status, "type": response.headers.get_content_type()}
        return {**reply, "body": json.loads(text)} if reply["type"] == "application/json" else reply

    return exchange


@contextmanager
def talking(protocol, release, folder):
    """Starts the fleet that example frames come from, and gives the way to exchange one."""
    with Processes(folder) as processes:
        flags = ("--dataset", release.dataset, *release.upgrade_flags)
        processes.serve("--workers", 1, "--shards", 1, *flags, http=ANY_PORT)
        if protocol == "websocket":
            with Socket(processes.url) as socket:
                yield over_websocket(socket)
        else:
            is_http = protocol == "http"
            yield over_http(Http(processes.url)) if is_http else over_zeromq(processes.wire())


class Recorder:
    def __init__(self, exchange):
        self.exchange = exchange
        self.frames = []

    def say(self, about, request, **marks):
        reply = self.exchange(request)
        self.frames.append({"about": about, **marks, "request": request, "reply": reply})
        return reply


def replay(frames, exchange):
    """Sends each frame's request, and returns a line for each difference from its reply."""
    drawn = {}

    def as_now(leaf):
        if isinstance(leaf, dict):
            return base64.b64decode(leaf["$base64"])
        if not isinstance(leaf, str):
            return leaf
        # In a path it is a query's value.
        front, mark, value = leaf.rpartition("=")
        return drawn.get(leaf) or front + mark + drawn.get(value, value)

    lines = []
    for frame in frames:
        reply = exchange(map_leaves(frame["request"], as_now))
        if key := frame.get("draws"):
            drawn[find(frame["reply"], key)] = find(reply, key) or ""
        recorded = map_leaves(frame["reply"], as_now)
        found = differences(recorded, reply, frame.get("varies", ()), frame.get("grows", ()))
        lines += [f"{frame['about']}: {line}" for line in found]
    return lines
