"""Measures what the worst legal clients cost a fleet, and a bystander who plays beside them.

    build/venv/bin/python tests/e2e/strain.py [CASE...]

Each case gets a new fleet with one worker, under the memory cap of extremes.py. A case is a
generator: it prepares, yields, and is measured from there on. It prints a Markdown table.
"""

import argparse
import collections
import contextlib
import io
import itertools
import json
import multiprocessing
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import msgpack
import zmq
from extremes import bare_connections, blank_png, cap_memory, layout, packed, padded_png, peak_bytes
from fleet import ANY_PORT, Processes, Wire, children
from PIL import Image
from web import Socket, frame, open_bare_websocket

FLOOD_SECONDS = 3
WORDY = layout(256, text="word " * 13_107)
CHAINS = [{"kind": "row", "elements": list(range(i, i + 16))} for i in range(0, 256, 16)]
CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


def scattered(count):
    """A layout in which every element is a little out of place, so its brief is slow to infer."""
    sample, draw = layout(count), random.Random(1)
    for element in sample["elements"]:
        x, y = (edge + draw.uniform(0, 0.01) for edge in element["bbox"][:2])
        element["bbox"] = [x, y, x + 0.04, y + 0.04]
    return sample


def for_a_while():
    end = time.monotonic() + FLOOD_SECONDS
    return itertools.takewhile(lambda _: time.monotonic() < end, itertools.count())


def flood(wire, frames, in_flight):
    for sent in for_a_while():
        wire.socket.send_multipart(frames, copy=False)
        if sent >= in_flight:
            wire.socket.recv()


def request(op, **fields):
    return [msgpack.packb({"op": op, **fields})]


def leave_running(wire, op, **fields):
    """A full batch of something that takes minutes."""
    wire.send("batch", requests=[{"op": op, **fields}] * 4096)
    time.sleep(FLOOD_SECONDS)


def look_back(wire, steps):
    wire.ok("trajectory", episode_id="e")
    wire.ok("state", episode_id="e", step=steps // 2)
    wire.ok("fork", episode_id="e")
    wire.ok("grade", episode_id="e")


@case
def nobody(*_):
    yield
    time.sleep(FLOOD_SECONDS)


@case
def cheap_flood(wire, _):
    wire.ok("reset", episode_id="e")
    yield
    flood(wire, request("batch", requests=[{"op": "state", "episode_id": "e"}] * 1024), 15)


@case
def status_flood(wire, _):
    yield
    flood(wire, request("batch", requests=[{"op": "status"}] * 4096), 64)


@case
def lookaheads(wire, _):
    wire.ok("reset", episode_id="e", sample=layout(256))
    yield
    leave_running(wire, "lookahead", episode_id="e")


@case
def pictures(wire, _):
    wire.ok("reset", episode_id="e", mode="vlm", image={"size": 2048, "style": "poster"})
    yield
    leave_running(wire, "state", episode_id="e")


@case
def pictures_of_large_files(wire, _):
    for number in range(24):
        file = io.BytesIO()
        noise = random.Random(number).randbytes(3 * 1800 * 1800)
        Image.frombytes("RGB", (1800, 1800), noise).save(file, "png", compress_level=0)
        wire.ok("reset", episode_id=f"e{number}", mode="vlm", background=file.getvalue())
    yield
    wire.send("batch", requests=[{"op": "state", "episode_id": f"e{i % 24}"} for i in range(4096)])
    time.sleep(FLOOD_SECONDS)


@case
def longest_texts(wire, _):
    yield
    wire.ok("reset", episode_id="e", sample=WORDY, image={"size": 2048, "style": "poster"})
    wire.ok("snapshot", episode_id="e")
    wire.ok("fork", episode_id="e")


@case
def packed_texts(wire, _):
    yield
    assert not wire.ok("packed", **packed("a", 7, reset={"sample": WORDY}, max_elements=256))[
        "errors"
    ]


@case
def packed_backdrops(wire, _):
    yield
    assert not wire.ok("packed", **packed("a", 4096, reset={"task": "hard", "mode": "vlm"}))[
        "errors"
    ]


@case
def most_elements(wire, _):
    yield
    for sample in [layout(256), scattered(256), {**scattered(256), "brief": CHAINS}]:
        wire.ok("reset", sample=sample)
        wire.ok("measure", sample=sample)


@case
def packed_elements(wire, _):
    yield
    options = {"reset": {"sample": scattered(256)}, "max_elements": 256}
    assert not wire.ok("packed", **packed("a", 16, **options))["errors"]


@case
def most_steps(wire, _):
    steps = wire.ok("info")["limits"]["max_steps"]
    wire.ok("reset", episode_id="e", max_steps=steps)
    step = {"op": "step", "episode_id": "e"}
    for first in range(0, steps, 4000):
        requests = [
            {**step, "step": i, "action": 1 + i % 2 * 3} for i in range(first, first + 4000)
        ]
        wire.send("batch", requests=requests)
        wire.socket.recv()
    yield
    look_back(wire, steps)


@case
def most_notes(wire, _):
    wire.ok("reset", episode_id="e", max_steps=1000)
    for step in range(64):
        wire.ok("step", episode_id="e", step=step, action=1, note="x" * ((1 << 20) - 2))
    yield
    look_back(wire, 64)


@case
def most_pixels(wire, _):
    files = {"background": blank_png(8000, 8000), "saliency": blank_png(4096, 4096)}
    yield
    wire.ok("reset", mode="vlm", **files)
    assert wire.error("reset", mode="vlm", saliency=files["background"])["code"] == "too_large"


@case
def most_files(wire, fleet):
    sample = layout(9)
    for number, element in enumerate(sample["elements"]):
        element["layer_image_path"] = f"{number}.png"
        (fleet.media / f"{number}.png").write_bytes(padded_png((32 << 20) - number))
    yield
    assert wire.error("reset", mode="vlm", sample=sample)["code"] == "too_large"
    sample["elements"].pop()
    wire.ok("reset", mode="vlm", sample=sample, image={"style": "poster"})


@case
def many_connections(_, fleet):
    with bare_connections(fleet.endpoint, 4096) as crowd:
        yield
        for bare in crowd:
            bare.sendall(b"\x00\x0a" + request("reset")[0])
        assert all(b"observation" in bare.recv(4096) for bare in crowd)


@case
def listings(wire, _):
    for number in range(8):
        wire.ok("packed", **packed(number, 4096))
    yield
    leave_running(wire, "episodes", limit=1000)


@case
def never_reads(wire, fleet):
    wire.ok("reset", episode_id="e")
    for step in range(4):
        wire.ok("step", episode_id="e", step=step, action=1, note="x" * 1_000_000)
    deaf = [fleet.wire() for _ in range(16)]
    for wire in deaf:
        # Otherwise ZeroMQ would read for it.
        wire.socket.disconnect(fleet.endpoint)
        wire.socket.rcvhwm = 1
        wire.socket.connect(fleet.endpoint)
    yield
    for wire in deaf * 40:
        wire.send("trajectory", episode_id="e")
    watcher = fleet.wire()
    while watcher.ok("status")["in_flight"] > 0:
        time.sleep(0.1)


@case
def huge_messages(wire, _):
    yield
    flood(wire, request("state", junk=[None] * 2_000_000, padding=bytes(29 << 20)), 16)


@case
def oversize_messages(wire, _):
    message = b"\xdd" + (120 << 20).to_bytes(4, "big") + bytes(120 << 20)
    yield
    flood(wire, [message], 4)


@case
def many_frames(wire, _):
    yield
    for _ in range(1_000_000):
        wire.socket.send(b"x", zmq.SNDMORE)
    assert wire.raw(b"x")["error"]["code"] == "bad_request"


@case
def gateway_flood(_, fleet):
    with contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(open_bare_websocket(fleet.url)) for _ in range(64)]
        yield
        for _ in for_a_while():
            for bare in crowd:
                bare.sendall(frame(b'{"type": "reset"}'))
            for bare in crowd:
                bare.recv(1 << 16)


@case
def gateway_costly(_, fleet):
    options = {"sample": layout(256), "image": {"size": 2048}, "mode": "vlm"}
    with contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(open_bare_websocket(fleet.url)) for _ in range(256)]
        yield
        for bare in crowd:
            bare.sendall(frame(json.dumps({"type": "reset", "data": options}).encode()))
        time.sleep(FLOOD_SECONDS)


@case
def gateway_never_reads(_, fleet):
    with open_bare_websocket(fleet.url) as bare:
        bare.settimeout(0.1)
        yield
        messages = memoryview(b"")
        for _ in for_a_while():
            messages = messages or memoryview(frame(b'{"type": "reset"}') * 1000)
            with contextlib.suppress(TimeoutError):
                messages = messages[bare.send(messages) :]


@case
def gateway_huge_messages(_, fleet):
    message = frame(b"[" + b"0," * ((8 << 20) - 2) + b"]]")
    with open_bare_websocket(fleet.url) as bare:
        yield
        for _ in for_a_while():
            bare.sendall(message)
            bare.recv(4096)


def stand_by(name, fleet, playing, stop, results):
    """Takes a step every 10 ms, in the way that the case is most likely to disturb."""
    options = {"max_steps": 100_000, "image": "pictures" in name and {"size": 64}}
    if name.startswith("gateway"):
        ws = Socket(fleet.url)
        ws.reset(**options)
        step = lambda _: ws.ok("step", 1)  # noqa: E731
    else:
        wire = Wire(fleet.endpoint)
        wire.ok("reset", episode_id="bystander", **options)
        step = lambda number: wire.ok("step", episode_id="bystander", step=number, action=1)  # noqa: E731
    playing.set()
    times = []
    while not stop.wait(0.01):
        began = time.monotonic()
        step(len(times))
        times.append(time.monotonic() - began)
    results.put(times)


def measure(name):
    """The case's row, and whether the fleet came through."""
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as fleet:
        fleet.media = Path(folder) / "media"
        fleet.media.mkdir()
        (fleet.media / "layouts.json").write_text(json.dumps([layout(3)]))
        serve = fleet.serve(
            "--workers", 1, "--dataset", fleet.media, http=ANY_PORT, preexec_fn=cap_memory
        )
        workers = children(serve)
        strain = CASES[name](fleet.wire(), fleet)
        next(strain)
        playing, stop = multiprocessing.Event(), multiprocessing.Event()
        results = multiprocessing.SimpleQueue()
        bystander = multiprocessing.Process(
            target=stand_by, args=(name, fleet, playing, stop, results), daemon=True
        )
        bystander.start()
        playing.wait()
        began = time.monotonic()
        collections.deque(strain, 0)
        seconds = time.monotonic() - began
        stop.set()
        bystander.join(10)
        if bystander.exitcode != 0 or children(serve) != workers:
            bystander.kill()
            return f"| `{name}` | the bystander was starved, or the worker died |", False
        times = results.get()
        waits = f"{statistics.median(times) * 1000:.1f} | {max(times) * 1000:,.0f}"
        peaks = " | ".join(f"{peak_bytes(pid) >> 20:,}" for pid in [serve.pid, *workers])
        return f"| `{name}` | {seconds:.1f} | {peaks} | {waits} |", True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    print("| case | seconds | broker and gateway, MiB | worker, MiB | median ms | worst ms |")
    print("|---|---|---|---|---|---|")
    failures = 0
    for name in parser.parse_args().cases or CASES:
        row, fine = measure(name)
        print(row, flush=True)
        failures += not fine
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
