"""The conversations that a release records as its example frames, with a new fleet of one shard.

Tests play what was recorded, never this, so a later release is free to add to it.
"""

import base64
import itertools
import struct

from materials import SAMPLE, picture, saliency

ALIGN = {"element_id": 1, "action": "ALIGN", "param": "LEFT"}
TIMED = {"varies": ["created_at"]}


def zeromq(recorder):
    ids = itertools.count(1)

    def say(about, op, marks=None, **fields):
        request = {"op": op, "id": next(ids), **fields}
        reply = recorder.say(about, request, **(marks or {}))
        assert reply["ok"] == ("refused" not in about), reply
        return reply

    counts = ["uptime_seconds", "workers", "total", "recent", "recent_seconds"]
    (worker,) = say("What the fleet is doing", "status", {"varies": counts})["workers"]
    worker["host"] = "localhost"
    say("What it offers", "info", {"grows": ["rules", "limits", "tasks"]})

    a = {"episode_id": "a"}
    say("A reset", "reset", **a, task="easy", seed=7, run="demo", agent="me")
    say("A step as a map, with a note", "step", **a, step=0, action=ALIGN, note={"why": [1, "x"]})
    say("The same step as a flat index", "step", **a, step=0, action=56)
    say("An invalid action", "step", **a, step=1, action={"action": "FLY"})
    say("Q after each action", "lookahead", **a)
    say("The unrounded state", "snapshot", **a)
    say("An earlier state, drawn", "state", **a, step=1, image={"format": "jpeg", "size": 64})
    say("A fork", "fork", **a, step=1, new_episode_id="a:fork", agent="another")
    say("NO_OP ends the episode", "step", **a, step=2, action=0)
    say("Its grade", "grade", TIMED, **a)
    say("Its second step", "trajectory", **a, after=1, limit=1)

    media = {"mode": "vlm", "background": picture("PNG"), "saliency": saliency()}
    own = {"sample": SAMPLE, "rules": "classic", "weights": {"spacing": 2}, **media}
    say("Your own layout", "reset", episode_id="b", seed=1, max_steps=1, image={"size": 64}, **own)
    say("The last step that is allowed", "step", episode_id="b", step=0, action=35)
    say("A score without an episode", "measure", sample=SAMPLE, **media)
    drawn = say(
        "A reset without an id", "reset", {"draws": "episode_id"}, dataset="imported", seed=2
    )
    page = say("A page of episodes", "episodes", {**TIMED, "draws": "cursor"}, run="demo", limit=1)
    say("The next page", "episodes", TIMED, run="demo", limit=1, cursor=page["cursor"])

    rows = {"episode_ids": ["p:0", "p:1"], "max_elements": 4}
    resets = {"steps": struct.pack("<2i", -1, -1), "seeds": struct.pack("<2q", 1, 2)}
    say("Two resets", "packed", **rows, **resets, actions=bytes(8), reset={"task": "easy"})
    steps = {"steps": struct.pack("<2i", 0, 5), "actions": struct.pack("<2i", 3, 3)}
    say("Two steps, one of which is ahead of its episode", "packed", **rows, **steps)
    requests = [{"op": "grade", "episode_id": name} for name in (drawn["episode_id"], "nobody")]
    say("Two requests, one of which fails", "batch", TIMED, requests=requests)

    fork = {"episode_id": "a:fork"}
    outside = {**SAMPLE, "image_path": "../outside.png"}
    recorder.say("What is not MessagePack is refused", b"\xc1")
    say("An unknown operation is refused", "no_such_operation")
    say("An unknown field is refused", "reset", no_such_field=1)
    say("A bad value is refused", "reset", noise=-1)
    say("A long name is refused", "step", **fork, step=1, action={"action": "X" * 2000})
    say("An unknown episode is refused", "state", episode_id="nobody")
    say("A path outside the datasets is refused", "reset", sample=outside, mode="vlm")
    say("Another reset with the same id is refused", "reset", **a, seed=8)
    say("Another action for the same step is refused", "step", **a, step=0, action=1)
    say("A step after the end is refused", "step", **a, step=3, action=1)
    say("A step ahead of its episode is refused", "step", **fork, step=5, action=1)


def websocket(recorder):
    def say(about, kind, data=None, **marks):
        request = {"type": kind} if data is None else {"type": kind, "data": data}
        reply = recorder.say(about, request, **marks)
        assert (reply["type"] == "error") == ("refused" in about), reply
        return reply["data"]

    say("A step before any reset is refused", "step", ALIGN)
    options = {"task": "easy", "seed": 7, "episode_id": "a label", "a_column": "is ignored"}
    first = say("A reset", "reset", options, draws="episode_id")
    say("A step with a note", "step", {**ALIGN, "metadata": {"why": "x"}})
    say("An invalid action", "step", {"element_id": "0", "action": "FLY", "param": "UP"})
    say("The state", "state")
    own = {"sample": SAMPLE, "seed": 1, "rules": "classic", "mode": "vlm", "image": {"size": 64}}
    own["background_image_base64"] = base64.b64encode(picture("PNG")).decode()
    say("Your own layout, with a picture", "reset", own, draws="episode_id")
    say("Back to the first episode", "reset", {"resume": first["episode_id"]})
    say("NO_OP ends it", "step", {"action": "NO_OP"})
    say("Its grade", "grade", **TIMED)
    say("A step after the end is refused", "step", ALIGN)
    say("A bad option is refused", "reset", {"task": "impossible"})
    say("An unknown type is refused", "no_such_type")
    recorder.say("What is not JSON is refused", "{")


def http(recorder):
    def say(about, path, body=None, headers=None, **marks):
        request = {"method": "GET" if body is None else "POST", "path": path}
        request |= {key: value for key, value in (("headers", headers), ("body", body)) if value}
        reply = recorder.say(about, request, **marks)
        assert (reply["status"] >= 400) == ("refused" in about), reply
        return reply.get("body")

    say("Whether every shard is served", "/health")
    say("The environment", "/metadata")
    say("The same, at the root", "/")
    say("Its tasks", "/tasks", grows=["tasks"])
    say("Its manifest", "/manifest", grows=["tasks"])
    lists = ["required", "enum", "type"]
    say("The schemas of its messages", "/schema", varies=["title"], grows=lists)
    say("Metrics, whose names surface.txt has", "/metrics")
    say("The routes, as in schema/openapi.json", "/openapi.json")
    del recorder.frames[-1]["reply"]["body"]
    call = {"jsonrpc": "2.0", "id": 1}
    say("MCP's tools", "/mcp", {**call, "method": "tools/list"}, grows=["tools", "enum"])
    say("There are no MCP resources", "/mcp", {**call, "method": "resources/list"})

    name = say("A reset", "/reset", {"task": "easy", "seed": 7}, draws="episode_id")["episode_id"]
    step = {"episode_id": name, "action": ALIGN}
    say("A step that is safe to repeat", "/step", {**step, "step": 0})
    say("Another action for that step is refused", "/step", {**step, "step": 0, "action": {}})
    say("The state", f"/state?episode_id={name}")
    say("NO_OP ends the episode", "/step", {**step, "action": {"action": "NO_OP"}})
    say("Its grade", f"/grade?episode_id={name}", **TIMED)
    say("A step after the end is refused", "/step", step)
    say("An unknown episode is refused", "/state?episode_id=nobody")
    say("A bad option is refused", "/reset", {"task": "impossible"})
    say("What is not JSON is refused", "/reset", "{")
    say("An unknown route is refused", "/no_such_route")
    say("Another site's page is refused", "/tasks", headers={"Origin": "https://example.com"})
