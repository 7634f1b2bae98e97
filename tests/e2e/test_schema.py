"""The JSON Schemas describe the real messages: no field more, and none less."""

import base64
import json
import struct

import pytest
from fleet import ROOT
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

MESSAGES = json.loads((ROOT / "schema/messages.json").read_text())
SAMPLE_SCHEMA = json.loads((ROOT / "schema/sample.json").read_text())
REGISTRY = Registry().with_resources(
    [
        ("messages.json", Resource.from_contents(MESSAGES)),
        ("sample.json", Resource.from_contents(SAMPLE_SCHEMA)),
    ]
)
OPS = [name.removesuffix("_request") for name in MESSAGES["$defs"] if name.endswith("_request")]
SAMPLE = {"canvas_size": [600, 800], "elements": [{"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2]}]}


def validate(name, message):
    as_json = json.loads(json.dumps(message, default=lambda data: base64.b64encode(data).decode()))
    schema = {"$ref": f"messages.json#/$defs/{name}"}
    Draft202012Validator(schema, registry=REGISTRY).validate(as_json)


def test_schemas_are_valid():
    Draft202012Validator.check_schema(MESSAGES)
    Draft202012Validator.check_schema(SAMPLE_SCHEMA)


@pytest.mark.parametrize("rules", ["classic", "standard"])
def test_every_operation_fits_its_schema(wire, rules):
    episode = {"episode_id": f"schema-{rules}"}
    rows = {"steps": struct.pack("<2i", -1, 5), "actions": bytes(8)}
    calls = [
        ("info", {}),
        ("status", {}),
        ("reset", {**episode, "rules": rules, "mode": "vlm", "run": "schema", "agent": "test"}),
        ("step", {**episode, "step": 0, "action": {"action": "FLY"}, "note": {"why": [1, "x"]}}),
        ("lookahead", episode),
        ("snapshot", episode),
        ("grade", episode),
        ("step", {**episode, "step": 1, "action": 0}),
        ("state", {**episode, "step": 1, "image": {"format": "jpeg", "size": 64}}),
        ("fork", {**episode, "step": 1}),
        ("grade", episode),
        ("trajectory", episode),
        ("measure", {"sample": SAMPLE, "rules": rules}),
        ("episodes", {"run": "schema", "limit": 1}),
        ("standings", {"grades": [{"task": "easy", "rules": rules, "steps": 1, "done": True}]}),
        ("packed", {"episode_ids": [f"rows-{rules}:0", f"rows-{rules}:1"], **rows}),
        ("batch", {"requests": [{"op": "info"}, {"op": "grade", "episode_id": "nobody"}]}),
    ]
    assert {op for op, _ in calls} == set(OPS)
    for op, fields in calls:
        validate(f"{op}_request", {"op": op, **fields})
        validate(f"{op}_reply", {"id": 1, **wire.ok(op, **fields)})
    validate("error_reply", {"id": 1, **wire.ask("step", **episode, step=2, action=0)})


def test_the_server_knows_the_same_operations(wire):
    assert set(wire.error("?")["message"].split("one of ")[1].split(", ")) == set(OPS)


@pytest.mark.parametrize("op", OPS)
def test_the_server_knows_the_same_request_fields(wire, op):
    known = wire.error(op, surprise=1)["message"].split("the fields are ")[1].split(", ")
    assert set(known) == set(MESSAGES["$defs"][f"{op}_request"]["properties"])
