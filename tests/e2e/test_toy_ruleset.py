"""A ruleset that the product does not know is played through every part of it.

The program under test is the usual one's objects, linked with tests/engine/toy_ruleset.cc.
"""

import csv
import io
import json
import struct
import subprocess
import urllib.request

import fleet
import pytest

PROGRAM = fleet.PROGRAM.parents[1] / "tests/bin/layoutenv_with_toy_rules"
SAMPLE = {
    "canvas_size": [400, 400],
    "elements": [
        {"type": "Title", "bbox": [0.25, 0.125, 0.75, 0.375]},
        {"type": "Logo", "bbox": [0.125, 0.625, 0.375, 0.875]},
        {"type": "Date", "bbox": [0.625, 0.5, 0.875, 0.625]},
    ],
}
SWAP = {"action": "SWAP", "element_id": 0, "other_id": 1}
SWAP_IN_FULL = {"param": "NONE", "magnitude": "MEDIUM", **SWAP}


@pytest.fixture(autouse=True)
def toy_program(monkeypatch):
    monkeypatch.setattr(fleet, "PROGRAM", PROGRAM)


def centres(reply):
    return [(element["cx"], element["cy"]) for element in reply["observation"]["elements"]]


def begin(wire, episode_id, rules="toy"):
    return wire.ok("reset", episode_id=episode_id, rules=rules, sample=SAMPLE)


@pytest.mark.parametrize("store_kind", ["sqlite", "postgres"])
def test_it_is_played_stored_replayed_and_exported(processes, tmp_path, store_kind):
    def printed(*arguments):
        command = [PROGRAM, *arguments, "--store", processes.store]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    processes.broker()
    worker = processes.worker()
    wire = processes.wire()
    wire.await_workers(1)
    described = wire.ok("info")["rulesets"]["toy-v1"]
    assert [one["action"] for one in described["actions"]][-2:] == ["NO_OP", "SWAP"]
    assert (described["action_fields"], described["observation_fields"]) == (
        ["other_id"],
        ["topmost"],
    )

    assert begin(wire, "a")["observation"]["topmost"] == 0
    swapped = wire.ok("step", episode_id="a", step=0, action=SWAP)
    assert centres(swapped) == [(0.25, 0.75), (0.5, 0.25), (0.75, 0.562)]
    seen = swapped["observation"]
    assert (swapped["reward"], seen["topmost"], seen["text_feedback"]) == (7, 1, "2 moved.")
    invalid = wire.ok("step", episode_id="a", step=1, action={**SWAP, "other_id": 9})
    assert (invalid["reward"], centres(invalid)) == (-7, centres(swapped))

    # The next worker knows the episode only from the store.
    fleet.kill(worker)
    wire.await_workers(0)
    processes.worker()
    wire.await_workers(1)
    assert wire.ok("step", episode_id="a", step=0, action=SWAP) == swapped
    other = {**SWAP, "other_id": 2}
    assert wire.error("step", episode_id="a", step=0, action=other)["code"] == "conflict"
    assert centres(wire.ok("fork", episode_id="a", new_episode_id="b")) == centres(swapped)
    assert centres(wire.ok("step", episode_id="a", step=2, action=0)) == centres(swapped)
    assert wire.ok("trajectory", episode_id="b")["steps"][0]["action"] == SWAP_IN_FULL
    for grade in wire.ok("grade", episode_id="a"), *wire.ok("episodes", success=True)["episodes"]:
        assert (grade["score"], grade["success"]) == (0.625, True)

    assert json.loads(printed("verify", "--json"))["steps"] == 5
    replay = json.loads(printed("replay", "a", "--json"))
    assert (replay["steps"][0]["action"], replay["end"]["topmost"]) == (SWAP_IN_FULL, 1)
    assert '{"other_id":9} (invalid)' in printed("replay", "a")
    rows = csv.DictReader(io.StringIO(printed("export", "--format", "csv")))
    assert [
        (r["action"], r["other_id"], r["action_index"]) for r in rows if r["episode_id"] == "a"
    ] == [
        ("SWAP", "1", ""),
        ("SWAP", "9", ""),
        ("NO_OP", "", "0"),
    ]
    chat = json.loads(printed("export", "--format", "chat").splitlines()[0])
    assert json.loads(chat["messages"][-1]["content"]) == SWAP_IN_FULL
    printed("report", "-o", "report.html")
    assert ">SWAP<" in (tmp_path / "report.html").read_text()


def test_arrays_and_the_gateway_follow_it_and_other_rulesets_refuse_it(processes):
    processes.serve("--workers", 1, http=fleet.ANY_PORT)
    wire = processes.wire()

    def packed_centres(step):
        rows = {"steps": struct.pack("<i", step), "actions": bytes(4), "max_elements": 3}
        reply = wire.ok(
            "packed", episode_ids=["a"], reset={"rules": "toy", "sample": SAMPLE}, **rows
        )
        numbers = struct.unpack("<27f", reply["elements"])
        return numbers[0:2], numbers[9:11]

    assert packed_centres(-1) == ((0.5, 0.25), (0.25, 0.75))
    body = json.dumps({"episode_id": "a", "action": SWAP}).encode()
    request = urllib.request.Request(
        f"{processes.url}/step", body, {"Content-Type": "application/json"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        assert json.load(response)["observation"]["topmost"] == 1
    assert packed_centres(1) == ((0.25, 0.75), (0.5, 0.25))

    begin(wire, "usual", rules="standard")
    refusal = wire.error("step", episode_id="usual", step=0, action=SWAP)
    assert 'unknown field "other_id"' in refusal["message"]
    assert wire.ok("state", episode_id="usual")["observation"]["step"] == 0
