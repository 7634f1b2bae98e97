"""What each operation promises."""

import io
import os
import struct

import numpy as np
import pytest
from fleet import ROOT
from PIL import Image
from postgres import both_stores

pytestmark = both_stores

MEDIA = ROOT / "tests/conformance/media"
SAMPLE = {
    "id": 12,
    "canvas_size": [600, 800],
    "author": "other keys are ignored",
    "elements": [
        {"type": "Title", "text": "Hello", "bbox": [0.1, 0.1, 0.6, 0.2], "font_size": 48},
        {"type": "Bodytext", "bbox": [0.15, 0.15, 0.7, 0.5]},
    ],
}
MOVE_LEFT = {"element_id": 1, "action": "MOVE", "param": "LEFT", "magnitude": "SMALL"}
MOVE_LEFT_INDEX = 1 + 31 + 6


def new_id():
    return os.urandom(8).hex()


def play(wire, episode_id, actions, first=0):
    return [
        wire.ok("step", episode_id=episode_id, step=step, action=action)
        for step, action in enumerate(actions, first)
    ]


def test_info(wire):
    info = wire.ok("info")
    assert (info["ready"], info["protocol"], info["workers"], info["shards"]) == (True, 1, 2, 4)
    assert {"classic", "standard"} <= set(info["rules"])
    assert info["tasks"]["hard"]["threshold"] == 0.32
    assert info["limits"]["elements"] == 256


def test_numbers_may_come_as_either_type_and_floats_go_as_floats(wire):
    reply = wire.ok("reset", seed=3.0, noise=0, max_steps=None, sample=SAMPLE)
    observation = reply["observation"]
    assert reply["seed"] == 3
    for value in (reply["reward"], reply["noise"], *observation["metrics"].values()):
        assert type(value) is float
    assert observation["elements"][0]["font_size"] == 0.06
    assert [element["has_text"] for element in observation["elements"]] == [True, False]


def test_unseeded_resets_differ_and_their_seeds_reproduce_them(wire):
    first, second = wire.ok("reset"), wire.ok("reset")
    assert first["observation"] != second["observation"]
    assert wire.ok("reset", seed=first["seed"])["observation"] == first["observation"]


@pytest.mark.parametrize(
    ("fields", "task", "max_steps"),
    [
        ({}, "easy", 50),
        ({"task": "hard", "max_steps": 10, "terminal_bonus": False}, "hard", 10),
        ({"task": "hard", "max_steps": 201}, "custom", 201),
        ({"task": "medium", "noise": 0.01}, "custom", 100),
        ({"noise": 0.01}, "custom", 500),
        ({"noise_kind": "gaussian", "task": "easy"}, "custom", 50),
        ({"weights": {"overlap": 1}}, "custom", 500),
        ({"sample": SAMPLE}, "custom", 500),
        ({"sample": SAMPLE, "task": "easy"}, "custom", 50),
    ],
)
def test_overrides_make_an_episode_custom(wire, fields, task, max_steps):
    reply = wire.ok("reset", **fields)
    assert wire.ok("grade", episode_id=reply["episode_id"])["task"] == task
    assert reply["observation"]["max_steps"] == max_steps


def test_a_repeated_reset_gets_its_first_reply(wire):
    episode_id = new_id()
    first = wire.ok("reset", episode_id=episode_id, task="medium")
    play(wire, episode_id, [1, 2, 0])
    assert wire.ok("reset", task="medium", seed=None, episode_id=episode_id) == first
    assert wire.error("reset", episode_id=episode_id, task="hard")["code"] == "conflict"
    assert wire.error("reset", episode_id=episode_id, task="medium", seed=0)["code"] == "conflict"


def test_steps_happen_exactly_once(wire):
    episode = {"episode_id": wire.ok("reset", sample=SAMPLE, image={"size": 64})["episode_id"]}
    first = wire.ok("step", **episode, step=0, action=MOVE_LEFT, note="first")
    later = play(wire, episode["episode_id"], [999, 30], first=1)

    def refusal(step, action):
        error = wire.error("step", **episode, step=step, action=action)
        return error["code"], error["retryable"], error["step"]

    assert refusal(0, 1) == ("conflict", False, 3)
    assert refusal(4, 1) == ("out_of_order", True, 3)
    later += play(wire, episode["episode_id"], [0], first=3)
    assert refusal(4, 1) == refusal(9, 1) == ("episode_done", False, 4)

    assert wire.ok("step", **episode, step=0, action=MOVE_LEFT_INDEX, note="second") == first
    assert play(wire, episode["episode_id"], [999, 30, {"element_id": 7}], first=1) == later
    assert [step["note"] for step in wire.ok("trajectory", **episode)["steps"]][:2] == [
        "first",
        None,
    ]


@pytest.mark.parametrize(
    "action",
    [{"action": "move"}, {**MOVE_LEFT, "element_id": 2}, {"param": "UP"}, -1, 63, 2**64 - 1],
)
def test_an_invalid_action_costs_a_step_and_says_why(wire, action):
    reset = wire.ok("reset", sample=SAMPLE)
    (reply,) = play(wire, reset["episode_id"], [action])
    seen = reply["observation"]
    assert (reply["reward"], reply["done"], seen["step"]) == (-0.55, False, 1)
    assert seen["elements"] == reset["observation"]["elements"]
    assert seen["action_error"] in seen["text_feedback"]
    assert play(wire, reset["episode_id"], [action]) == [reply]


def test_state_and_trajectory_repeat_what_the_steps_said(wire):
    reset = wire.ok("reset", task="medium", max_steps=3)
    episode = {"episode_id": reset["episode_id"]}
    replies = play(wire, reset["episode_id"], [5, MOVE_LEFT, 56])
    assert (replies[-1]["terminated"], replies[-1]["truncated"]) == (False, True)
    for step, reply in enumerate([reset, *replies]):
        state = wire.ok("state", **episode, step=step)
        assert (state["observation"], state["done"]) == (reply["observation"], reply["done"])
    assert wire.error("state", **episode, step=4)["code"] == "bad_request"

    trajectory = wire.ok("trajectory", **episode)
    assert trajectory["start"] == reset["observation"]
    assert trajectory["steps"][1]["action"] == MOVE_LEFT
    assert [s["reward"] for s in trajectory["steps"]] == [r["reward"] for r in replies]
    assert wire.ok("trajectory", **episode, after=1, limit=1)["steps"] == trajectory["steps"][1:2]


def test_forks_share_a_history_and_nothing_else(wire):
    media = {"background": (MEDIA / "background0.png").read_bytes()}
    parent = wire.ok("reset", sample=SAMPLE, mode="vlm", image={"size": 64}, **media)["episode_id"]
    replies = play(wire, parent, [1, 40, 25])
    for _ in range(8):  # Enough ids to land in other shards too.
        request = {"episode_id": parent, "step": 2, "new_episode_id": new_id()}
        fork = wire.ok("fork", **request)
        assert (fork["parent"], fork["observation"]) == (parent, replies[1]["observation"])
        assert play(wire, fork["episode_id"], [1, 40]) == replies[:2]
        play(wire, fork["episode_id"], [7, 0], first=2)
        assert wire.ok("fork", **request) == fork
        assert wire.error("fork", **{**request, "step": 1})["code"] == "conflict"
    assert wire.ok("state", episode_id=parent)["observation"] == replies[2]["observation"]


def test_pipelined_forks_see_exactly_the_steps_sent_before_them(wire):
    parent = new_id()
    wire.send("reset", episode_id=parent)
    expected = {}
    for step in range(30):
        child = new_id()
        wire.send("step", episode_id=parent, step=step, action=1 + step)
        expected[wire.send("fork", episode_id=parent, new_episode_id=child)] = step + 1
        expected[wire.send("step", episode_id=child, step=step + 1, action=2)] = step + 2
    replies = {reply["id"]: reply for reply in (wire.receive() for _ in range(91))}
    assert {key: replies[key]["observation"]["step"] for key in expected} == expected


def test_an_episodes_replies_keep_their_order_behind_its_pictures(wire):
    episode_id = new_id()
    sent = [wire.send("reset", episode_id=episode_id, mode="vlm", image={"size": 1024})]
    sent += [wire.send(op, episode_id=episode_id) for op in ("grade", "state", "lookahead")]
    replies = [wire.receive() for _ in sent]
    assert [reply["id"] for reply in replies] == sent
    assert max(Image.open(io.BytesIO(replies[0]["observation"]["image"])).size) == 1024


@pytest.mark.parametrize("rules", ["classic", "standard"])
def test_lookahead_and_measure_agree_with_stepping(wire, rules):
    reset = wire.ok("reset", sample=SAMPLE, rules=rules)
    quality = wire.ok("lookahead", episode_id=reset["episode_id"])["quality"]
    assert len(quality) == 63
    (reply,) = play(wire, reset["episode_id"], [MOVE_LEFT])
    assert reply["observation"]["quality_score"] == quality[MOVE_LEFT_INDEX]

    moved = {"type": "Bodytext", "bbox": [0.14, 0.15, 0.69, 0.5]}
    reached = {**SAMPLE, "elements": [SAMPLE["elements"][0], moved]}
    measured = wire.ok("measure", sample=reached, start=SAMPLE, rules=rules)
    assert measured["quality_score"] == pytest.approx(quality[MOVE_LEFT_INDEX])


def test_the_design_is_graded_only_once_the_episode_is_done(wire):
    episode = {"episode_id": wire.ok("reset", sample=SAMPLE, noise=0.1, seed=1)["episode_id"]}
    assert wire.ok("grade", **episode)["design_quality"] is None
    play(wire, episode["episode_id"], [0])
    grade = wire.ok("grade", **episode)
    assert (grade["q_delta"], grade["score"], grade["success"]) == (0, 0.05, False)
    assert 0 < grade["initial_distance"] == grade["final_distance"] < 0.15


def test_saliency_counts_only_in_vlm_mode(wire):
    low = SAMPLE | {"elements": [{"type": "Title", "bbox": [0.1, 0.5, 0.9, 0.95]}]}

    def seen(**fields):
        observation = wire.ok("reset", sample=low, image=False, **fields)["observation"]
        return observation["saliency"], observation["metrics"]["occlusion"] > 0

    saliency = (MEDIA / "saliency0.npy").read_bytes()
    background = (MEDIA / "background0.png").read_bytes()
    assert seen(saliency=saliency) == (None, False)
    assert seen(saliency=saliency, mode="vlm") == ("given", True)
    assert seen(background=background, mode="vlm")[0] == "estimated"
    assert seen(background=background, mode="vlm", rules="classic") == (None, False)


def test_episodes_pages_through_a_filter(wire):
    run = new_id() + "' OR 1=1 --"
    ids = [wire.ok("reset", run=run)["episode_id"] for _ in range(11)]
    play(wire, ids[3], [0])
    listed, cursor = [], None
    for size in (4, 4, 3):
        page = wire.ok("episodes", run=run, limit=4, cursor=cursor)
        assert len(page["episodes"]) == size
        listed, cursor = listed + page["episodes"], page["cursor"]
    assert cursor is None
    assert sorted(episode["episode_id"] for episode in listed) == sorted(ids)
    assert listed == sorted(listed, key=lambda episode: episode["created_at"])
    (done,) = wire.ok("episodes", run=run, done=True, rules="standard")["episodes"]
    assert (done["episode_id"], done["steps"]) == (ids[3], 1)


def test_each_part_of_a_batch_stands_alone(wire):
    episode_id = new_id()
    requests = [
        {"op": "reset", "episode_id": episode_id, "id": "a"},
        {"op": "batch", "requests": []},
        "junk",
        {"op": "step", "episode_id": episode_id, "step": 0, "action": 3},
        {"op": "reset"},
    ]
    replies = wire.ok("batch", requests=requests)["replies"]
    assert [reply["ok"] for reply in replies] == [True, False, False, True, True]
    assert replies[0]["id"] == "a"
    assert wire.ok("batch", requests=[])["replies"] == []


def test_a_batchs_repeated_info_and_status_keep_their_own_ids(wire):
    ids = [1, "a long name", None, 1 << 40]
    requests = [{"op": op, "id": id_} for id_ in ids for op in ("info", "status")]
    replies = wire.ok("batch", requests=requests)["replies"]
    assert [reply["id"] for reply in replies] == [request["id"] for request in requests]
    assert all(reply["limits"] == wire.ok("info")["limits"] for reply in replies[::2])
    assert all(reply["total"]["steps"] >= 0 for reply in replies[1::2])


def packed_elements(observation):
    rows = np.zeros((10, 9), "<f4")
    for e in observation["elements"]:
        rows[e["id"]] = [e["cx"], e["cy"], e["w"], e["h"], e["font_size"], *e["start"]]
    return rows.tobytes()


def test_packed_rows_are_ordinary_resets_and_steps(wire):
    ids = [f"{new_id()}:"] * 3
    ids = [f"{prefix}{row}" for row, prefix in enumerate(ids)]
    seeds = struct.pack("<3q", 5, 6, 7)

    def packed(steps, actions):
        rows = {"steps": struct.pack("<3i", *steps), "actions": struct.pack("<3i", *actions)}
        return wire.ok("packed", episode_ids=ids, seeds=seeds, reset={"task": "medium"}, **rows)

    first = packed([-1] * 3, [0] * 3)
    reply = packed([0, 0, 1], [40, 0, 1])
    assert packed([0, 0, 1], [40, 0, 1]) == reply
    assert packed([-1] * 3, [0] * 3) == first
    assert [(e["index"], e["error"]["code"]) for e in reply["errors"]] == [(2, "out_of_order")]
    assert reply["terminated"] == b"\0\1\0"

    wire.ok("reset", episode_id=ids[0], seed=5, task="medium")
    (single,) = play(wire, ids[0], [40])
    assert reply["elements"].startswith(packed_elements(single["observation"]))
    assert np.frombuffer(reply["rewards"], "<f4")[0] == np.float32(single["reward"])


def test_packed_rows_keep_up_with_single_invalid_and_repeated_steps(wire):
    episode_id = wire.ok("reset", task="medium", seed=3)["episode_id"]
    random = np.random.default_rng(1)
    actions = random.integers(1, 250, 60).tolist()
    for step, action in enumerate(actions):
        if random.random() < 0.3:
            wire.ok("step", episode_id=episode_id, step=step, action=action)
            continue
        for asked in (step, int(random.integers(step + 1))):
            row = {"steps": struct.pack("<i", asked), "actions": struct.pack("<i", actions[asked])}
            reply = wire.ok("packed", episode_ids=[episode_id], **row)
            state = wire.ok("state", episode_id=episode_id, step=asked + 1)
            assert reply["elements"] == packed_elements(state["observation"])


def test_serve_is_ready_only_once_every_worker_has_its_shards(processes):
    processes.serve("--workers", 4, "--shards", 4)
    status = processes.wire().ok("status")
    assert status["ready"]
    assert [len(worker["shards"]) for worker in status["workers"]] == [1] * 4


def test_no_oracles(processes):
    processes.serve("--no-oracles", "--rules", "classic")
    wire = processes.wire()
    reset = wire.ok("reset")
    assert reset["rules"] == "classic-v1"
    for op in ("lookahead", "snapshot", "fork"):
        assert wire.error(op, episode_id=reset["episode_id"])["code"] == "forbidden"
    assert wire.error("measure", sample=SAMPLE)["code"] == "forbidden"


def test_a_whole_long_episode_can_be_resent(wire):
    episode = {"op": "step", "episode_id": wire.ok("reset", max_steps=4000)["episode_id"]}
    requests = [{**episode, "step": step, "action": 1 + step % 12} for step in range(4000)]
    assert wire.ok("batch", requests=requests) == wire.ok("batch", requests=requests)
