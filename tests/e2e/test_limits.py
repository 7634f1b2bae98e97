"""What is at a limit works and what is past it is refused, in a fleet with little memory.

The limits of all connections together are tried in tests/broker, and one of them here.
"""

import json
import re

import msgpack
import pytest
import zmq
from extremes import bare_connections, blank_png, cap_memory, layout, nested, packed, padded_png
from fleet import ANY_PORT, ROOT, Processes, children
from web import Http

UNITS = {"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("capped")) as processes:
        processes.media = tmp_path_factory.mktemp("media")
        (processes.media / "layouts.json").write_text(json.dumps([layout(3)]))
        flags = ("--workers", 1, "--durability", "normal", "--dataset", processes.media)
        processes.server = processes.serve(*flags, http=ANY_PORT, preexec_fn=cap_memory)
        yield processes


@pytest.fixture
def wire(fleet):
    workers = children(fleet.server)
    yield fleet.wire()
    assert children(fleet.server) == workers


@pytest.fixture
def limits(wire):
    return wire.ok("info")["limits"]


def test_the_schema_states_the_limits_of_info(limits):
    info = json.loads((ROOT / "schema/messages.json").read_text())["$defs"]["info_reply"]
    described = info["properties"]["limits"]["properties"]
    assert {name: limit["default"] for name, limit in described.items()} == limits


def test_the_manual_states_limits_as_info_does(limits):
    page = (ROOT / "docs/protocol.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) ?(\w*) \| [A-Z]", page, re.MULTILINE)
    stated = {name: int(n.replace(",", "")) * UNITS[unit] for name, n, unit in rows}
    assert stated
    assert stated.items() <= limits.items()


def step(wire, **fields):
    episode_id = wire.ok("reset")["episode_id"]
    return wire.ask("step", **{"episode_id": episode_id, "step": 0, "action": 1, **fields})


def in_a_batch(wire, request):
    """The batch succeeds if the message is within the limits, whatever the request is."""
    return wire.raw(msgpack.packb({"op": "batch", "requests": [request]}))


def message_bytes(wire, size):
    envelope = len(msgpack.packb({"op": "batch", "requests": [bytes(1 << 16)]})) - (1 << 16)
    return in_a_batch(wire, bytes(size - envelope))


def vlm(wire, **fields):
    return wire.ask("reset", mode="vlm", image={"size": 64}, **fields)


def square_png(pixels):
    side = int(pixels**0.5)
    return blank_png(side, -(-pixels // side))


PROBES = {
    "message_bytes": message_bytes,
    "message_values": lambda wire, n: in_a_batch(wire, [None] * (n - 5)),
    "nesting": lambda wire, n: in_a_batch(wire, nested(n - 2)),
    "id_bytes": lambda wire, n: wire.ask("reset", episode_id="x" * n, run="x" * n),
    "batch": lambda wire, n: wire.ask("batch", requests=[{"op": "reset"}] * n),
    "elements": lambda wire, n: wire.ask("reset", sample=layout(n), noise=0.1),
    "type_bytes": lambda wire, n: wire.ask("reset", sample=layout(type="x" * n)),
    "text_bytes": lambda wire, n: wire.ask("reset", sample=layout(256, text="x" * n)),
    "note_bytes": lambda wire, n: step(wire, note="x" * (n - 2)),
    "note_nesting": lambda wire, n: step(wire, note=nested(n)),
    "action_name_bytes": lambda wire, n: step(wire, action={"action": "X" * n}),
    "max_steps": lambda wire, n: wire.ask("reset", max_steps=n),
    "picture_size": lambda wire, n: wire.ask("reset", sample=layout(256), image={"size": n}),
    "file_side": lambda wire, n: vlm(wire, background=blank_png(n, 8)),
    "file_pixels": lambda wire, n: vlm(wire, background=square_png(n), rules="classic"),
    "saliency_pixels": lambda wire, n: vlm(wire, saliency=square_png(n)),
    "packed_cells": lambda wire, n: wire.ask("packed", **packed(n, -(-n // 256), max_elements=256)),
    "page_size": lambda wire, n: wire.ask("episodes", limit=n),
}


@pytest.mark.parametrize("name", PROBES)
def test_a_limit_is_where_it_is_said_to_be(wire, limits, name):
    reply = PROBES[name](wire, limits[name])
    assert reply["ok"], reply
    error = PROBES[name](wire, limits[name] + 1)["error"]
    assert error["code"] in ("too_large", "bad_request")
    assert re.search(rf"\b({limits[name]}|{limits[name] // 10**6} million)", error["message"]), (
        error
    )


def test_a_file_may_be_as_large_as_a_message(fleet, wire, limits):
    for name, extra in [("full.png", 0), ("over.png", 1)]:
        (fleet.media / name).write_bytes(padded_png(limits["file_bytes"] + extra))
    assert vlm(wire, sample={**layout(), "image_path": "full.png"})["ok"]
    assert vlm(wire, sample={**layout(), "image_path": "over.png"})["error"]["code"] == "too_large"


def test_an_episode_that_is_full_of_notes_goes_on_without(wire, limits):
    note = "x" * (limits["note_bytes"] - 2)
    steps = limits["episode_note_bytes"] // limits["note_bytes"]
    wire.ok("reset", episode_id="notes", max_steps=1000)
    for number in range(steps):
        wire.ok("step", episode_id="notes", step=number, action=1, note=note)
    wire.ok("fork", episode_id="notes", new_episode_id="notes:fork")
    for episode_id in ["notes", "notes:fork"]:
        place = {"episode_id": episode_id, "step": steps}
        assert "without one" in wire.error("step", **place, action=1, note=0)["message"]
        assert wire.error("step", **place, action={"action": "X" * 100})["code"] == "too_large"
        wire.ok("step", **place, action=1)
    wire.ok("step", episode_id="notes", step=steps - 1, action=1, note=note)
    taken = wire.ok("trajectory", episode_id="notes")["steps"]
    assert [step["note"] == note for step in taken] == [True] * steps + [False]


def test_the_notes_of_an_episode_are_counted_again_when_it_is_read_back(processes, limits):
    processes.broker()
    worker = processes.worker("--durability", "normal")
    wire = processes.wire()
    wire.await_workers(1)
    steps = limits["episode_note_bytes"] // limits["note_bytes"]
    wire.ok("reset", episode_id="e", max_steps=1000)
    for number in range(steps):
        wire.ok(
            "step", episode_id="e", step=number, action=1, note="x" * (limits["note_bytes"] - 2)
        )
    worker.terminate()
    worker.wait()
    wire.await_workers(0)
    processes.worker()
    wire.await_workers(1)
    assert wire.error("step", episode_id="e", step=steps, action=1, note=0)["code"] == "too_large"


def test_packed_resets_cannot_multiply_a_large_layout(wire, limits):
    options = {"background": padded_png(limits["packed_reset_bytes"] // 8 - 1000)}
    assert not wire.ok("packed", **packed("few", 8, reset=options))["errors"]
    assert "fewer rows" in wire.error("packed", **packed("many", 9, reset=options))["message"]
    assert wire.ok("packed", **packed("few", 9, step=0, reset=options))["errors"][0]["index"] == 8


def test_requests_beyond_those_in_flight_are_refused_at_once(processes, limits):
    processes.broker()
    wire = processes.wire()
    full = [{"op": "reset"}] * limits["batch"]
    for _ in range(limits["in_flight"] // limits["batch"]):
        wire.send("batch", requests=full)
    # Without a worker, the others wait.
    assert wire.error("reset")["code"] == "overloaded"


@pytest.mark.slow
def test_one_connection_too_many_is_refused(processes, limits):
    ends = ("--bind", processes.endpoint, "--worker-bind", processes.worker_endpoint)
    processes.start("broker", *ends, preexec_fn=cap_memory)
    processes.wire().ok("info")
    reset = msgpack.packb({"op": "reset"})
    with bare_connections(processes.endpoint, limits["connections"] + 1) as crowd:
        # Without a worker, the others wait.
        for bare in crowd:
            bare.sendall(bytes([0, len(reset)]) + reset)
        replies = [bare.recv(4096) for bare in crowd]
    assert sum(b"connections have requests in flight" in reply for reply in replies) == 1
    assert sum(b"no worker is connected" in reply for reply in replies) == limits["connections"]


def test_a_message_of_very_many_frames(wire):
    for _ in range(100_000):
        wire.socket.send(b"x", zmq.SNDMORE)
    assert "one frame" in wire.raw(b"x")["error"]["message"]


@pytest.mark.parametrize("costly", [{"op": "lookahead"}, {"op": "state", "image": {"size": 2048}}])
def test_a_batch_of_costly_requests_holds_nobody_up(processes, costly):
    processes.serve("--workers", 1, preexec_fn=cap_memory)
    greedy, bystander = processes.wire(), processes.wire()
    greedy.ok("reset", episode_id="e", sample=layout(256))
    for _ in range(2):
        greedy.send("batch", requests=[{**costly, "episode_id": "e"}] * 4096)
    assert greedy.ok("status")["queued"] > 0
    bystander.ok("reset", episode_id="e:beside", image={"size": 64})
    bystander.ok("step", episode_id="e:beside", step=0, action=1)
    status = bystander.ok("status")
    assert status["in_flight"] + status["queued"] > 4096
    assert status["total"]["workers_lost"] == 0


def test_the_gateway_has_the_limits_that_the_manual_states(fleet):
    page = (ROOT / "docs/openenv.md").read_text()
    size = int(re.search(r"A body or message may have (\d+) MiB", page)[1]) << 20
    values = int(re.search(r"([\d,]+) values and keys", page)[1].replace(",", ""))
    for extra, status in [(0, 200), (1, 413)]:
        Http(fleet.url).post("/reset", b"{}".ljust(size + extra), status)
        Http(fleet.url).post("/reset", {"unknown": [0] * (values - 2 + extra)}, status)


def test_a_req_socket_may_correlate(fleet):
    wire = fleet.wire(zmq.REQ)
    wire.socket.req_correlate = wire.socket.req_relaxed = 1
    wire.send("reset", episode_id="abandoned")
    assert wire.ok("reset", episode_id="awaited")["episode_id"] == "awaited"
