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
BRIEFED = {**SAMPLE, "brief": [{"kind": "centred", "elements": [0], "anchor": "CENTER_X"}]}
DEFINITIONS = MESSAGES["$defs"]
RULE = SAMPLE_SCHEMA["$defs"]["rule"]


def with_rule(**fields):
    return {"sample": {**SAMPLE, "brief": [BRIEFED["brief"][0] | fields]}}


def validate(name, message):
    as_json = json.loads(json.dumps(message, default=lambda data: base64.b64encode(data).decode()))
    schema = {"$ref": f"messages.json#/$defs/{name}"}
    Draft202012Validator(schema, registry=REGISTRY).validate(as_json)


def test_schemas_are_valid():
    Draft202012Validator.check_schema(MESSAGES)
    Draft202012Validator.check_schema(SAMPLE_SCHEMA)


@pytest.mark.parametrize("rules", ["classic", "standard-v1", "standard"])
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


@pytest.mark.parametrize(
    "setup",
    [
        {"task": "repair", "track": "language"},
        {"task": "compose", "track": "picture", "image": {"size": 64, "style": "marked"}},
        {"sample": BRIEFED, "show": ["brief", "defects"]},
    ],
)
def test_briefs_lists_and_hidden_parts_fit_the_schemas(wire, setup):
    def ask(op, **fields):
        validate(f"{op}_request", {"op": op, **fields})
        reply = wire.ok(op, **fields)
        validate(f"{op}_reply", {"id": 1, **reply})
        return reply

    episode = {"episode_id": ask("reset", **setup)["episode_id"]}
    edits = [
        {"element_id": 0, "action": "PLACE", "cx": 0.5, "w": 0.2},
        {"element_ids": [0], "action": "ALIGN", "param": "TOP", "target_id": "canvas"},
        3,
    ]
    for step, action in enumerate([*edits, edits, {"edits": [*edits, 0]}]):
        reply = ask("step", **episode, step=step, action=action, note={"prompt_tokens": 9})
        assert reply["observation"]["action_error"] is None
        ask("grade", **episode)
        ask("trajectory", **episode)
    ask("snapshot", **episode)
    row = {"steps": struct.pack("<i", -1), "actions": bytes(4), "max_elements": 30}
    rows = ask("packed", episode_ids=[episode["episode_id"] + ":0"], **row, defects=True)
    assert len(rows["defects"]) == 30 * 7 * 4 * 4


@pytest.mark.parametrize(
    ("names", "fields"),
    [
        (DEFINITIONS["task"], {"task": "?"}),
        (DEFINITIONS["track"], {"track": "?"}),
        (DEFINITIONS["show"]["items"], {"show": ["?"]}),
        (
            DEFINITIONS["image"]["anyOf"][1]["properties"]["style"]["anyOf"][0],
            {"image": {"style": "?"}},
        ),
        (RULE["properties"]["kind"], with_rule(kind="?")),
        (RULE["properties"]["anchor"], with_rule(anchor="?")),
    ],
)
def test_the_server_knows_the_same_names(wire, names, fields):
    known = wire.error("reset", **fields)["message"].split("one of ")[1].split(", ")
    assert set(known) == set(names["enum"]) - {None}


def test_the_server_knows_the_same_fields_of_rules_and_actions(wire):
    step = {"episode_id": "any", "step": 0, "action": {"surprise": 1}}
    for schema, error in [
        (RULE, wire.error("reset", **with_rule(surprise=1))),
        (DEFINITIONS["action"], wire.error("step", **step)),
    ]:
        known = error["message"].split("the fields are ")[1].split(", ")
        assert set(known) == set(schema["properties"])


def test_the_gateways_description_has_the_same_rules_and_actions():
    schemas = json.loads((ROOT / "schema/openapi.json").read_text())["components"]["schemas"]
    assert schemas["LayoutObservation"]["properties"]["brief"]["items"] == RULE
    action = schemas["LayoutAction"]["properties"]
    assert set(action) == {*DEFINITIONS["action"]["properties"], "metadata"}
    edit = action["edits"]["items"]["anyOf"][0]["properties"]
    assert set(edit) == set(action) - {"edits", "metadata"}


def test_the_server_knows_the_same_operations(wire):
    assert set(wire.error("?")["message"].split("one of ")[1].split(", ")) == set(OPS)


@pytest.mark.parametrize("op", OPS)
def test_the_server_knows_the_same_request_fields(wire, op):
    known = wire.error(op, surprise=1)["message"].split("the fields are ")[1].split(", ")
    assert set(known) == set(MESSAGES["$defs"][f"{op}_request"]["properties"])
