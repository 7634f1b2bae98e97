"""Whatever is wrong with a request, it gets its error, and the next good request works."""

import io
import math
import random

import msgpack
import pytest
import zmq
from PIL import Image

ROWS = {"steps": bytes(4096), "actions": bytes(4096)}


def sample(bbox=(0.1, 0.1, 0.4, 0.2), **changes):
    return {"canvas_size": [600, 800], "elements": [{"type": "Title", "bbox": bbox}], **changes}


@pytest.fixture(autouse=True)
def then_a_good_request_works(wire):
    yield
    episode_id = wire.ok("reset")["episode_id"]
    assert wire.ok("step", episode_id=episode_id, step=0, action=1)["observation"]["step"] == 1


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (b"", "empty"),
        (b"\xc1", "invalid byte"),
        (b'{"op": "info"}', "looks like JSON"),
        (msgpack.packb({"op": "reset", "task": "easy"})[:-2], "cut short"),
        (b"\xdd\xff\xff\xff\xff", "cut short"),
        (b"\xdf\xff\xff\xff\xff", "cut short"),
        (b"\xdb\xff\xff\xff\xff", "cut short"),
        (b"\x91" * 100_000 + b"\x00", "nested deeper"),
        (msgpack.packb({"op": "info"}) + b"\x00", "follow the first"),
        (msgpack.packb(msgpack.ExtType(1, b"x")), "extension"),
        (msgpack.packb([1, 2]), "expected a map"),
        (msgpack.packb({"op": "info", "id": [1]}), "id: expected an integer"),
        (b"\x82\xa2op\xa5reset\xa3run\xa1\xff", "UTF-8"),
        (b"\x83\xa2op\xa5reset\xa4seed\x01\xa4seed\x02", "seed: given twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_message(wire, message, words):
    reply = wire.raw(message)
    assert (reply["id"], reply["ok"], reply["error"]["code"]) == (None, False, "bad_request")
    assert words in reply["error"]["message"]


def test_a_message_that_is_too_deep_keeps_its_id(wire):
    message = b"\x83\xa2op\xa4step\xa4note" + b"\x91" * 500 + b"\x00\xa2id\x07"
    assert wire.raw(message)["id"] == 7


def test_mutated_requests_each_get_a_reply(wire):
    rng = random.Random(1)
    good = msgpack.packb({"op": "reset", "id": 1, "sample": sample(), "noise": 0.1, "seed": 3})
    outcomes = set()
    for _ in range(1500):
        message = bytearray(good)
        for _ in range(rng.randint(1, 3)):
            message[rng.randrange(len(message))] = rng.randrange(256)
        reply = wire.raw(bytes(message))
        outcomes.add("ok" if reply["ok"] else reply["error"]["code"])
    assert outcomes == {"ok", "bad_request"}


@pytest.mark.parametrize(
    ("op", "fields", "words"),
    [
        ("rest", {}, 'op: "rest" is not one of step'),
        ("reset", {"sede": 1}, 'unknown field "sede"'),
        ("reset", {"seed": "1"}, 'seed: expected an integer, got the text "1"'),
        ("reset", {"seed": 1.5}, "seed: expected an integer"),
        ("reset", {"seed": True}, "seed: expected an integer"),
        ("reset", {"seed": -1}, "seed: -1 must be from 0"),
        ("reset", {"seed": 2**53}, "seed: 9007199254740992 must be from 0"),
        ("reset", {"noise": math.nan}, "noise: expected a finite number"),
        ("reset", {"noise": -0.1}, "noise: -0.1 must be from 0 to 1"),
        ("reset", {"max_steps": 0}, "max_steps: 0 must be from 1"),
        ("reset", {"task": "Easy"}, 'task: "Easy" is not one of easy'),
        ("reset", {"rules": "classic-v9"}, "rules:"),
        ("reset", {"mode": "vision"}, "mode:"),
        ("reset", {"weights": {"beauty": 1}}, 'weights: "beauty" is not one of overlap'),
        ("reset", {"weights": {"overlap": -2}}, "weights.overlap: -2 must be a magnitude"),
        ("reset", {"image": {"size": 10}}, "image.size: 10 must be from 64"),
        ("reset", {"episode_id": ""}, "episode_id:"),
        ("reset", {"episode_id": "a\nb"}, "control characters"),
        ("reset", {"episode_id": 5}, "episode_id: expected text"),
        ("reset", {"sample": sample(elements=[])}, "sample.elements: a layout needs"),
        ("reset", {"sample": sample(canvas_size=[0, 5])}, "sample.canvas_size:"),
        ("reset", {"sample": sample([0.4, 0, 0.1, 1])}, "elements[0].bbox: x2 (0.1) must be"),
        ("reset", {"sample": sample([0, 0, math.inf, 1])}, "sample.elements[0].bbox[2]:"),
        ("reset", {"sample": sample([10, 20, 300, 90])}, "looks like pixels"),
        ("reset", {"sample": sample([0, 0, 1])}, "expected a list of 4"),
        ("reset", {"mode": "vlm", "saliency": b"junk"}, "saliency:"),
        ("reset", {"mode": "vlm", "background": "a.png"}, "background: expected binary"),
        ("reset", {"mode": "vlm", "sample": sample(image_path="lost.png")}, "lost.png"),
        ("step", {"episode_id": "a", "action": 0}, "step: missing"),
        ("step", {"episode_id": "a", "step": 0, "action": "MOVE"}, "a map, a flat index or a list"),
        ("step", {"episode_id": "a", "step": 0, "action": {"elem": 1}}, 'unknown field "elem"'),
        ("step", {"episode_id": "a", "step": 0, "action": 1, "note": math.nan}, "note:"),
        ("measure", {}, "sample: missing"),
        ("standings", {"grades": [{"task": "easy", "rules": "\x1b[2J"}]}, "grades.rules"),
        ("standings", {"grades": [{"task": "\x1b[2J", "rules": "classic"}]}, "grades.task"),
        ("episodes", {"cursor": "1;drop"}, "cursor:"),
        ("batch", {"requests": 3}, "requests: expected a list"),
        ("packed", {"episode_ids": ["a:1", "b:1"], "steps": b"", "actions": b""}, "first ':'"),
        ("packed", {"episode_ids": ["a:1"], "steps": b"", "actions": b""}, "steps: expected 1"),
    ],
)
def test_bad_field(wire, op, fields, words):
    error = wire.error(op, **fields)
    assert (error["code"], error["retryable"]) == ("bad_request", False)
    assert words in error["message"]


@pytest.mark.parametrize("op", ["state", "fork", "lookahead", "snapshot", "grade", "trajectory"])
def test_unknown_episode(wire, op):
    assert wire.error(op, episode_id="nobody")["code"] == "not_found"
    assert wire.error("step", episode_id="nobody", step=0, action=0)["code"] == "not_found"


@pytest.mark.parametrize(
    ("op", "fields"),
    [
        ("reset", lambda: {"background": bytes(33 << 20)}),
        ("reset", lambda: {"sample": sample(elements=sample()["elements"] * 257)}),
        ("batch", lambda: {"requests": [{"op": "info"}] * 4097}),
        ("packed", lambda: {"episode_ids": ["a"] * 1024, "max_elements": 256, **ROWS}),
        ("batch", lambda: {"requests": [None] * 3_000_000}),
        ("step", lambda: {"episode_id": "a", "step": 0, "action": 0, "note": "x" * (2 << 20)}),
    ],
)
def test_too_large(wire, op, fields):
    assert wire.error(op, **fields())["code"] == "too_large"


def test_a_request_of_several_frames(wire):
    wire.socket.send_multipart([b"one", b"two"])
    assert "one frame" in wire.receive()["error"]["message"]


def test_a_delimiter_is_echoed(wire, shared_fleet):
    wire.socket.send_multipart([b"", msgpack.packb({"op": "info", "id": "x"})])
    delimiter, reply = wire.socket.recv_multipart()
    assert (delimiter, msgpack.unpackb(reply)["id"]) == (b"", "x")
    assert shared_fleet.wire(zmq.REQ).ok("reset")["observation"]["step"] == 0


def test_a_16_bit_saliency_map_is_never_rounded_to_nothing(wire):
    file = io.BytesIO()
    Image.new("I;16", (4, 4), 100).save(file, "png")
    assert "16-bit" in wire.error("reset", mode="vlm", saliency=file.getvalue())["message"]


def test_an_unknown_dataset_is_named_even_beside_a_sample(wire):
    assert wire.error("reset", sample=sample(), dataset="nope")["message"].startswith("dataset: ")
