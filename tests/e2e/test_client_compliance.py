"""One scenario gives the same replies, bit for bit, through every client as over a bare socket."""

import os
import signal
import struct
from pathlib import Path

import msgpack
import pytest
from drivers import LANGUAGES, Driver
from fleet import ROOT, Processes, free_endpoint, kill, wait_until
from python_driver import without_envelope

MEDIA = ROOT / "tests/conformance/media"
SAMPLE = {
    "id": "own",
    "canvas_size": [600, 800],
    "elements": [
        {"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2], "text": "Größe 大", "font_size": 40},
        {"type": "Body", "bbox": [0.15, 0.18, 0.8, 0.5]},
    ],
}
CONDITIONS = {
    "mode": "vlm",
    "noise": 0.05,
    "noise_kind": "gaussian",
    "weights": {"overlap": 3.5},
    "background": (MEDIA / "background0.png").read_bytes(),
    "saliency": (MEDIA / "saliency0.npy").read_bytes(),
}
SETUPS = {
    "easy": {"agent": "script", "run": "compliance"},
    "medium": {"task": "medium", "split": "val", "text_feedback": False},
    "hard": {"task": "hard", "rules": "classic", "terminal_bonus": False},
    "own": {"sample": SAMPLE, "max_steps": 9, "image": {"size": 64}, **CONDITIONS},
}
BRIEF = [
    {"kind": "stack", "elements": [0, 1], "min": 0.02, "max": 0.05},
    {"kind": "centred", "elements": [0], "anchor": "CENTER_X", "target": 1, "tolerance": 0.01},
    {"kind": "size", "elements": [1], "w": 0.5, "h": 0.25},
]
# These take DESIGNER_ACTIONS. The last two hide what an oracle would tell.
DESIGNER_SETUPS = {
    "briefed": {"sample": {**SAMPLE, "brief": BRIEF}},
    "repair": {"task": "repair"},
    "picture": {"track": "picture", "show": ["score"], "image": {"size": 64, "style": "marked"}},
}
# A trajectory repeats a list's edits as they were sent, and typed clients send all four names.
NAMES = {"element_id": 0, "action": "PLACE", "param": "NONE", "magnitude": "MEDIUM"}
EDITS = [{**NAMES, "element_id": 1, "cy": 0.6}, 5, {**NAMES, "element_ids": [1, 0], "cx": 0.4}]
DESIGNER_ACTIONS = [
    {"element_id": 1, "action": "PLACE", "cx": 0.5, "cy": 0.4, "w": 0.5, "h": 0.25},
    {"element_id": 0, "action": "ALIGN", "param": "CENTER_X", "target_id": 1},
    {"element_id": 0, "action": "ALIGN", "param": "TOP", "target_id": "canvas"},
    {"element_ids": [0, 1], "action": "MOVE", "param": "DOWN"},
    EDITS,  # This one is in flight when a broker is killed.
    {"action": "LIST", "edits": EDITS},
    [1, 10**6],
    [2, 0],
]
STEPS = len(DESIGNER_ACTIONS)


def each(op, names=SETUPS, **fields):
    return [{"op": op, "episode_id": name, **fields} for name in names]


def resets(setups):
    return [{**r, "seed": 2**53 - 1, **setups[r["episode_id"]]} for r in each("reset", setups)]


def designer_steps(step):
    note = {"prompt_tokens": 100, "completion_tokens": step}
    return each("step", DESIGNER_SETUPS, step=step, action=DESIGNER_ACTIONS[step], note=note)


def packed(steps, actions, **fields):
    rows = {"steps": struct.pack("<3i", *steps), "actions": struct.pack("<3i", *actions)}
    return {"op": "packed", "episode_ids": ["rows:0", "rows:1", "rows:2"], **rows, **fields}


def play(exchange):
    """Every operation but `batch`, in rounds whose requests are independent of each other."""
    rows = packed([-1] * 3, [0] * 3, seeds=struct.pack("<3q", 1, 2, 2**40), defects=True)
    exchange([*resets(SETUPS | DESIGNER_SETUPS), rows])
    for step in range(STEPS):
        requests = each("step", step=step, note={"step": step, "why": ["best", None, 0.5]})
        for request, ahead in zip(requests, exchange(each("lookahead")), strict=True):
            request["action"] = max(range(1, len(q := ahead["quality"])), key=q.__getitem__)
        rows = packed([step] * 3, [1 + step, 30, 45], max_elements=6, scaled=step == 2)
        exchange([*requests, rows, *designer_steps(step)])
        if step in (STEPS - 2, STEPS - 1):  # Before what is hidden shows, and after.
            for op in ("state", "grade", "trajectory", "snapshot"):
                exchange(each(op, DESIGNER_SETUPS))
    # The step that named a LIST is resent as a bare list, and then as another list.
    exchange(each("step", DESIGNER_SETUPS, step=5, action=EDITS))
    exchange(each("step", ["briefed"], step=5, action=EDITS[:2]))
    exchange(each("step", step=STEPS, action={"element_id": 1, "action": "FLY"}))
    exchange(each("snapshot"))
    forks = each("fork", step=3, run="branches", agent="searcher")
    exchange([{**r, "new_episode_id": r["episode_id"] + ":fork"} for r in forks])
    exchange([*each("step", step=STEPS + 1, action={}), packed([STEPS] * 3, [0, 1, 0])])
    exchange(each("step", step=0, action={"action": "SNAP", "param": "GRID"}))
    exchange(each("state", step=2, image={"format": "jpeg", "size": 64, "style": "poster"}))
    exchange([*each("grade"), *each("trajectory", after=1, limit=STEPS)])
    exchange(
        [
            {"op": "info"},
            {"op": "episodes", "run": "compliance", "done": True, "limit": 1},
            {"op": "episodes", "since": 2**52, "order": "newest"},
            {"op": "episodes", "until": 1},
            {"op": "grade", "episode_id": forks[0]["episode_id"] + ":fork"},
            {"op": "measure", "sample": SAMPLE, "start": SAMPLE, **CONDITIONS},
            {"op": "grade", "episode_id": "nobody"},
            {"op": "reset", "task": "impossible"},
        ]
    )


def comparable(value):
    """Drops the fields that differ between stores, and makes floats compare by their bits."""
    if isinstance(value, dict):
        return {k: comparable(v) for k, v in value.items() if k not in ("created_at", "cursor")}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return value.hex() if isinstance(value, float) else value


def transcript(exchange):
    replies = []

    def recorded(requests):
        replies.extend(answers := exchange(requests))
        return answers

    play(recorded)
    return comparable(replies)


def start_fleet(processes):
    broker = processes.broker()
    processes.worker()
    processes.wire().await_workers(1)
    return broker


def unread_bytes(endpoint):
    """Counts the bytes that a local TCP server has received and not yet read."""
    port, established = int(endpoint.rpartition(":")[2]), "01"
    rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines()[1:])
    return sum(
        int(queues.partition(":")[2], 16)
        for _, local, _, state, queues, *_ in rows
        if local.endswith(f":{port:04X}") and state == established
    )


def kill_with_requests_unread(broker, endpoint, driver, requests):
    """Stops the broker, has the driver send the requests, and kills it once they have arrived."""
    broker.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, broker.pid, os.WSTOPPED)
    driver.send(requests)
    # A client only adds to each request's fields.
    size = sum(len(msgpack.packb(request)) for request in requests)
    wait_until(lambda: unread_bytes(endpoint) >= size)
    kill(broker)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("reference")) as processes:
        start_fleet(processes)
        wire = processes.wire()
        return transcript(lambda requests: [without_envelope(wire.ask(**r)) for r in requests])


def test_the_scenario_fails_only_where_it_means_to(reference):
    codes = [reply["error"]["code"] for reply in reference if "error" in reply]
    of_designers = ["forbidden", "forbidden", "conflict"]
    assert codes == [*of_designers, "episode_done", *["conflict"] * 4, "not_found", "bad_request"]
    assert not any(reply.get("errors") for reply in reference)
    errors = [reply.get("observation", {}).get("action_error") or "" for reply in reference]
    assert all("FLY" in error or "edits[1]" in error for error in errors if error)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_trajectory_is_read_whatever_an_invalid_action_holds(shared_fleet, wire, language):
    episode = {"episode_id": wire.ok("reset")["episode_id"]}
    for step, field in enumerate([{"cx": "left"}, {"target_id": "page"}, {"edits": [None]}]):
        wire.ok("step", **episode, step=step, action={"action": "PLACE", **field})
    with Driver(language, shared_fleet.endpoint) as driver:
        steps = driver.ask("trajectory", **episode)["steps"]
    assert [step["action"]["action"] for step in steps if step["action_error"]] == ["PLACE"] * 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_client_gets_the_same_replies(processes, reference, language):
    start_fleet(processes)
    with Driver(language, processes.endpoint) as driver:
        assert transcript(driver.exchange) == reference


@pytest.mark.parametrize("language", LANGUAGES)
def test_also_when_the_broker_dies_with_steps_in_flight(processes, reference, language):
    brokers = [start_fleet(processes)]

    def exchange(requests):
        if (requests[0]["op"], requests[0].get("step")) != ("step", STEPS // 2):
            return driver.exchange(requests)
        kill_with_requests_unread(brokers[0], processes.endpoint, driver, requests)
        brokers.append(processes.broker())
        return driver.receive()

    # Never by a time-out: the client must notice the broken connection.
    with Driver(language, processes.endpoint, resend_after=3600) as driver:
        assert transcript(exchange) == reference
    assert len(brokers) == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_also_when_another_broker_takes_over(processes, tmp_path, reference, language):
    first = start_fleet(processes)

    def exchange(requests):
        if (requests[0]["op"], requests[0].get("step")) != ("step", STEPS // 2):
            return driver.exchange(requests)
        spare.broker()
        spare.worker()
        kill_with_requests_unread(first, processes.endpoint, driver, requests)
        return driver.receive()

    with Processes(tmp_path) as spare:
        endpoints = f"{free_endpoint()},{processes.endpoint},{spare.endpoint}"
        with Driver(language, endpoints, resend_after=3600) as driver:
            assert transcript(exchange) == reference
    assert first.returncode == -signal.SIGKILL


@pytest.mark.parametrize("language", ["rust", "cpp"])
def test_an_episode_can_be_sent_whole_without_waiting(shared_fleet, language):
    def episode(name):
        steps = [{"op": "step", "step": i, "action": 1 + i} for i in range(20)]
        requests = [{"op": "reset", "seed": 3}, *steps, {"op": "state"}]
        return [{**request, "episode_id": name} for request in requests]

    with Driver(language, shared_fleet.endpoint) as driver:
        replies = driver.exchange([r for i in range(50) for r in episode(f"whole-{language}{i}")])
    assert [reply["observation"]["step"] for reply in replies] == [*range(21), 20] * 50
    assert replies[21::22] == [replies[21]] * 50


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_parts_of_a_batch_succeed_or_fail_by_themselves(shared_fleet, wire, language):
    name = f"{language}-batch"
    requests = [
        {"op": "reset", "episode_id": name, "seed": 1, "image": {"size": 64}},
        {"op": "grade", "episode_id": "nobody"},
        {"op": "step", "episode_id": name, "step": 0, "action": 5},
    ]
    with Driver(language, shared_fleet.endpoint) as driver:
        reply = driver.ask("batch", requests=requests)
    assert ["error" in part for part in reply["replies"]] == [False, True, False]
    assert reply == without_envelope(wire.ok("batch", requests=requests))


@pytest.mark.parametrize("language", LANGUAGES)
def test_status_has_every_field(shared_fleet, wire, language):
    with Driver(language, shared_fleet.endpoint) as driver:
        status = driver.ask("status")
    bare = without_envelope(wire.ok("status"))
    assert status["ready"]
    assert status.keys() == bare.keys()
    assert status["total"].keys() == bare["total"].keys()
    assert status["workers"][0].keys() == bare["workers"][0].keys()


@pytest.mark.parametrize("language", ["rust", "cpp"])
def test_forks_and_packed_rows_keep_their_episodes_order(processes, language):
    start_fleet(processes)
    requests = [
        packed([-1] * 3, [0] * 3),
        packed([0] * 3, [1] * 3),
        {"op": "step", "episode_id": "rows:2", "step": 1, "action": 1},
        {"op": "fork", "episode_id": "rows:2", "new_episode_id": "child"},
        {"op": "state", "episode_id": "child"},
    ]
    with Driver(language, processes.endpoint) as driver:
        assert driver.exchange(requests)[-1]["observation"]["step"] == 2
