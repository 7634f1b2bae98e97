"""The conversations that a release records as its example frames, with a new fleet of one shard.

Tests play what was recorded, never this, so a later release is free to add to it.
"""

import base64
import itertools
import struct

from materials import MENDING, SAMPLE, briefed, picture, saliency

ALIGN = {"element_id": 1, "action": "ALIGN", "param": "LEFT"}
PLACE = {"action": "PLACE", "element_id": 2, "cx": 0.5, "w": 0.3}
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
    offers = {"grows": ["rules", "limits", "tasks"], "varies": ["reward", "verdict"]}
    say("What it offers", "info", offers)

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
    grade = say("Its grade", "grade", TIMED, **a)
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
    opaque = {"varies": ["created_at", "origins"]}
    say("Episodes with their origins", "episodes", opaque, run="demo", origins=True)

    c = {"episode_id": "c"}
    say("A layout with rules, a lock and a group", "reset", **c, sample=briefed(0.03), seed=1)
    say("Aligning to an element", "step", **c, step=0, action=MENDING[0])
    say("An invalid list", "step", **c, step=1, action=[PLACE, {**PLACE, "element_id": 99}])
    tokens = {"prompt_tokens": 900, "completion_tokens": 40}
    say("A list that moves a group, and ends", "step", **c, step=2, action=MENDING[1:], note=tokens)
    success = say("A success", "grade", TIMED, **c)
    assert success["success"]
    say("A list in a trajectory", "trajectory", **c, after=2)
    say("A table of grades", "standings", {"varies": ["table"]}, grades=[grade, success])
    say("A reward for a generated layout", "measure", sample=briefed(0.03))

    d, e = {"episode_id": "d"}, {"episode_id": "e"}
    say(
        "A task that hides all but the boxes", "reset", **d, task="repair", track="language", seed=7
    )
    say("Placing an element", "step", **d, step=0, action=PLACE)
    say("An oracle for it is refused", "lookahead", **d)
    say("The end shows what was hidden", "step", **d, step=1, action=0)
    say("A track that hides the boxes", "reset", **e, track="picture", seed=7, image={"size": 64})
    say("Your own choice of what is shown", "reset", episode_id="f", show=["defects"], seed=7)

    rows = {"episode_ids": ["p:0", "p:1"], "max_elements": 4}
    resets = {"steps": struct.pack("<2i", -1, -1), "seeds": struct.pack("<2q", 1, 2)}
    say("Two resets", "packed", **rows, **resets, actions=bytes(8), reset={"task": "easy"})
    steps = {"steps": struct.pack("<2i", 0, 5), "actions": struct.pack("<2i", 3, 3)}
    say("Two steps, one of which is ahead of its episode", "packed", **rows, **steps)
    more = {"episode_ids": ["q:0", "q:1"], "max_elements": 4, "defects": True, "scaled": True}
    discrete = {"reset": {"track": "discrete"}, "actions": bytes(8)}
    say("Two resets with defects and scaled arrays", "packed", **more, **resets, **discrete)
    say("Their steps", "packed", **more, steps=bytes(8), actions=steps["actions"])
    requests = [{"op": "grade", "episode_id": name} for name in (drawn["episode_id"], "nobody")]
    say("Two requests, one of which fails", "batch", TIMED, requests=requests)

    fork = {"episode_id": "a:fork"}
    outside = {**SAMPLE, "image_path": "../outside.png"}
    recorder.say("What is not MessagePack is refused", b"\xc1")
    say("An unknown operation is refused", "no_such_operation")
    say("An unknown field is refused", "reset", no_such_field=1)
    say("A bad value is refused", "reset", noise=-1)
    say("A long name is refused", "step", **fork, step=1, action={"action": "X" * 2000})
    say("A field that the track lacks is refused", "step", episode_id="q:0", step=1, action=PLACE)
    say("A track under older rules is refused", "reset", track="language", rules="standard-v1")
    say("A design that breaks its rules is refused", "reset", sample=briefed(0.03), noise=0.05)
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
    own = {"sample": briefed(0.03), "seed": 1}
    say("A layout with rules, a lock and a group", "reset", own, draws="episode_id")
    say("A list of edits that mends it", "step", MENDING)
    hidden = {"task": "repair", "track": "language", "seed": 7}
    say("A task that hides all but the boxes", "reset", hidden, draws="episode_id")
    say("A list with a note", "step", {"edits": [PLACE, ALIGN], "metadata": {"prompt_tokens": 9}})
    say("Back to the first episode", "reset", {"resume": first["episode_id"]})
    say("NO_OP ends it", "step", {"action": "NO_OP"})
    say("Its grade", "grade", **TIMED)
    say("A step after the end is refused", "step", ALIGN)
    say("A bad option is refused", "reset", {"task": "impossible"})
    say("An unknown type is refused", "no_such_type")
    recorder.say("What is not JSON is refused", "{")


def mcp(say):
    """A tool's text may be reworded, so a grade shows what the tools have done."""

    def call(about, method, params=None, headers=None, **marks):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
        return say(about, "/mcp", body, headers, **marks)

    def tool(about, name, **arguments):
        params = {"name": name, "arguments": arguments}
        result = call(about, "tools/call", params, varies=["text", "data"])["result"]
        assert result["isError"] == ("fails" in about), result

    hello = {"protocolVersion": "2025-11-25", "capabilities": {}}
    call("MCP's handshake", "initialize", hello, varies=["instructions"])
    version = "2026-07-28"
    stated = {"_meta": {"io.modelcontextprotocol/protocolVersion": version}}
    headers = {"MCP-Protocol-Version": version, "Mcp-Method": "server/discover"}
    marks = {"varies": ["instructions", "ttlMs"], "grows": ["supportedVersions"]}
    call("MCP without a handshake", "server/discover", stated, headers, **marks)
    call("MCP's tools", "tools/list", grows=["tools", "enum"], varies=["ttlMs"])
    call("There are no MCP resources", "resources/list")

    tool("Starting an episode", "start", task="easy", track="language", seed=7)
    tool("Checking a layout", "check", layout=briefed(0.03))
    tool("Refining it", "refine", layout=briefed(0.03))
    tool("A call that fails", "check", layout={})
    own = {"sample": briefed(0.03), "seed": 1}
    name = say("An episode for the tools", "/reset", own, draws="episode_id")["episode_id"]
    tool("Editing it", "edit", episode_id=name, edits=MENDING[:-1])
    tool("Looking at it", "look", episode_id=name, picture=False)
    tool("Finishing it", "finish", episode_id=name)
    assert say("What the tools have made of it", f"/grade?episode_id={name}", **TIMED)["success"]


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
    mcp(say)

    name = say("A reset", "/reset", {"task": "easy", "seed": 7}, draws="episode_id")["episode_id"]
    step = {"episode_id": name, "action": ALIGN}
    say("A step that is safe to repeat", "/step", {**step, "step": 0})
    say("Another action for that step is refused", "/step", {**step, "step": 0, "action": {}})
    say("The state", f"/state?episode_id={name}")
    say("A list of edits", "/step", {**step, "action": [PLACE, MENDING[0]]})
    say("NO_OP ends the episode", "/step", {**step, "action": {"action": "NO_OP"}})
    say("Its grade", f"/grade?episode_id={name}", **TIMED)
    say("A step after the end is refused", "/step", step)
    say("An unknown episode is refused", "/state?episode_id=nobody")
    say("A bad option is refused", "/reset", {"task": "impossible"})
    say("What is not JSON is refused", "/reset", "{")
    say("An unknown route is refused", "/no_such_route")
    say("Another site's page is refused", "/tasks", headers={"Origin": "https://example.com"})
