"""Briefs, defects and the verdict of standard-v2, on the wire and in the store."""

import itertools
import json
import random

import pytest

TASKS = ["easy", "medium", "hard", "repair", "compose"]
EVERYTHING = ["boxes", "brief", "defects", "score"]
ANCHORS = ["LEFT", "CENTER_X", "RIGHT", "TOP", "CENTER_Y", "BOTTOM"]
CANVAS = [0.5, 0.5, 1, 1]
POSTER = {
    "canvas_size": [600, 800],
    "elements": [
        {"type": "Title", "text": "Spring fair", "bbox": [0.1, 0.1, 0.7, 0.2]},
        {"type": "Bodytext", "text": "é" * 2000, "bbox": [0.1, 0.23, 0.6, 0.33]},
        {"type": "Underlay", "bbox": [0.1, 0.8, 0.5, 0.9]},
        {"type": "Calls to Action", "text": "Come", "bbox": [0.2, 0.83, 0.4, 0.87]},
    ],
}


def at(box, anchor):
    axis, side = divmod(ANCHORS.index(anchor), 3)
    return box[axis] + (side - 1) * box[2 + axis] / 2


def margin(box, target, anchor):
    return (at(box, anchor) - at(target, anchor)) * (1 if anchor in ("LEFT", "TOP") else -1)


def misses(rule, brief, boxes, starts):
    """By how much each part of a rule is missed: a transcription of docs/rules.md."""
    ids, anchor, tolerance = rule["elements"], rule.get("anchor"), rule.get("tolerance")
    own = [boxes[i] for i in ids]
    target = boxes[rule["target"]] if "target" in rule else CANVAS

    def outside(values):
        return [max(rule["min"] - v, v - rule.get("max", v + 1)) for v in values]

    def below(i):
        plates = {r["target"] for r in brief if r["kind"] == "inside" and i in r["elements"]}
        return plates.union(*map(below, plates))

    def may_overlap(a, b):
        layered = [r["elements"] for r in brief if r["kind"] == "layered" and r["target"] == b]
        return b in below(a) or any(a in elements for elements in layered)

    match rule["kind"]:
        case "inside":
            edges = ("LEFT", "RIGHT", "TOP", "BOTTOM")
            return outside(margin(box, target, edge) for box in own for edge in edges)
        case "stack" | "row":
            near, far = ("TOP", "BOTTOM") if rule["kind"] == "stack" else ("LEFT", "RIGHT")
            gaps = [at(b, near) - at(a, far) for a, b in itertools.pairwise(own)]
            return outside(gaps) + ([max(gaps) - min(gaps) - tolerance] if tolerance else [])
        case "line":
            places = [at(box, anchor) for box in own]
            return [max(places) - min(places) - tolerance]
        case "centred":
            return [abs(at(box, anchor) - at(target, anchor)) - tolerance for box in own]
        case "balanced":
            near, far = ("LEFT", "RIGHT") if anchor == "CENTER_X" else ("TOP", "BOTTOM")
            return [abs(margin(own[0], target, near) - margin(own[1], target, far)) - tolerance]
        case "margin":
            return outside(margin(box, target, anchor) for box in own)
        case "size":
            sides = [(i, k, rule.get(name)) for i in ids for k, name in ((2, "w"), (3, "h"))]
            return [abs(boxes[i][k] - (size or starts[i][k])) - tolerance for i, k, size in sides]
        case "stay":
            return [abs(boxes[i][k] - starts[i][k]) - tolerance for i in ids for k in (0, 1)]
        case "apart":
            return [
                min((a[2 + k] + b[2 + k]) / 2 - abs(a[k] - b[k]) for k in (0, 1)) - tolerance
                for (i, a), (j, b) in itertools.combinations(zip(ids, own, strict=True), 2)
                if not may_overlap(i, j) and not may_overlap(j, i)
            ]
    assert rule["kind"] == "layered"
    return []


def place(boxes):
    names = ("cx", "cy", "w", "h")
    return [
        {"action": "PLACE", "element_id": i, **dict(zip(names, box, strict=True))}
        for i, box in enumerate(boxes)
    ]


def test_defects_are_what_the_manual_says_of_the_brief(wire, layoutenv):
    draw = random.Random(1)
    seen = set()
    for section in json.loads(
        layoutenv("study", "--episodes", 6, "--mode", "llm", "--json").stdout
    ):
        for found in section["episodes"]:
            options = {"task": section["task"], "split": "test", "seed": found["seed"]}
            episode = wire.ok("reset", **options, show=EVERYTHING)["episode_id"]
            starts = [e["start"] for e in wire.ok("snapshot", episode_id=episode)["elements"]]
            for step, slip in enumerate([0, 0.002, 0.006, 0.03]):
                boxes = [
                    [abs(x + draw.uniform(-slip, slip) * draw.randint(0, 1)) for x in box]
                    for box in found["design"]
                ]
                boxes = [[cx, cy, max(w, 0.001), max(h, 0.001)] for cx, cy, w, h in boxes]
                now = wire.ok("step", episode_id=episode, step=step, action=place(boxes))
                brief, defects = now["observation"]["brief"], now["observation"]["defects"]
                for index, rule in enumerate(brief):
                    worst = max(misses(rule, brief, boxes, starts), default=-1)
                    if abs(worst) > 5e-6:
                        assert (worst > 0) == any(d["rule"] == index for d in defects), rule
                        seen.add((rule["kind"], worst > 0))
                assert (now["observation"]["quality_score"] == 12) == (defects == [])
                assert slip or defects == []
    assert len(seen) == 20


@pytest.mark.parametrize("task", TASKS)
def test_a_start_has_defects_and_success_gains_the_tasks_threshold(wire, task):
    threshold = wire.ok("info")["tasks"][task]["threshold"]
    for seed in range(100):
        episode = wire.ok("reset", task=task, seed=seed)["episode_id"]
        end = wire.ok("step", episode_id=episode, step=0, action=0)
        assert end["observation"]["defects"]
        assert 12 - end["observation"]["quality_score"] >= threshold
        assert end["reward"] == pytest.approx(-1.05)


def test_one_list_finishes_a_poster_and_survives_a_restart(processes, layoutenv, store_kind):
    server = processes.serve("--workers", 1)
    wire = processes.wire()
    reset = {"episode_id": "one", "sample": POSTER, "noise": 0.1, "seed": 1, "track": "language"}
    start = wire.ok("reset", **reset)["observation"]
    assert [e["text"] for e in start["elements"]] == ["Spring fair", "é" * 500, "", "Come"]
    assert start["defects"][0]["text"] in start["text_feedback"]
    assert (start["max_steps"], start["track"]) == (8, "language")
    corners = [element["bbox"] for element in POSTER["elements"]]
    design = [[(a + c) / 2, (b + d) / 2, c - a, d - b] for a, b, c, d in corners]
    step = {"episode_id": "one", "step": 0, "action": [*place(design), 0]}
    end = wire.ok("step", **step)
    assert end["terminated"]
    assert end["reward"] == pytest.approx(10 * (12 - start["quality_score"]) - 0.05 + 5)

    server.terminate()
    server.wait()
    processes.serve("--workers", 1)
    wire = processes.wire()
    assert wire.ok("step", **step) == end
    assert wire.ok("reset", **reset)["observation"] == start
    grade = wire.ok("grade", episode_id="one")
    assert [grade[key] for key in ("success", "score", "defects")] == [True, 0.95, 0]
    assert wire.ok("episodes", success=True)["episodes"][0]["episode_id"] == "one"
    layoutenv("verify", "--store", processes.store)


def test_a_users_rules_come_first_and_can_be_met(wire):
    rule = {"kind": "centred", "elements": [0, 1], "anchor": "CENTER_X"}
    begun = wire.ok("reset", sample={**POSTER, "brief": [rule]})
    assert begun["observation"]["brief"][0].items() >= {**rule, "tolerance": 0.0015}.items()
    assert {d["rule"] for d in begun["observation"]["defects"]} == {0}
    edits = [{"action": "PLACE", "element_id": i, "cx": 0.5} for i in (0, 1)]
    after = wire.ok("step", episode_id=begun["episode_id"], step=0, action=edits)
    assert after["observation"]["defects"] == []


def test_a_brief_from_an_observation_can_be_given_back(wire):
    brief = wire.ok("reset", sample=POSTER, noise=0.1)["observation"]["brief"]
    assert wire.ok("reset", sample={**POSTER, "brief": brief})["observation"]["defects"] == []


STAY = {"kind": "stay", "elements": [2]}


@pytest.mark.parametrize(
    ("rules", "noise", "words"),
    [
        ([STAY, {"kind": "line", "elements": [0, 9], "anchor": "TOP"}], 0, "brief[1].elements: 9"),
        ([STAY, {"kind": "row", "elements": [0, 1], "gap": 1}], 0, "brief[1]"),
        (
            [STAY, *({"kind": "stack", "elements": pair} for pair in ([0, 1], [1, 0]))],
            0,
            "brief[1]: no layout of these sizes can meet this stack rule together with brief[2]",
        ),
        ([STAY, {"kind": "inside", "elements": [0], "target": 3}], 0, "brief[1]: no layout"),
        ([STAY, {"kind": "row", "elements": [0, 1]}], 0, "brief[1]: no layout"),
        (
            [{"kind": "line", "elements": [0, 1], "anchor": anchor} for anchor in ("TOP", "LEFT")],
            0,
            "keep element 1 off element 0",
        ),
        ([{"kind": "stack", "elements": [1, 0]}], 0.1, "brief[0]: the layout is the design"),
    ],
)
def test_a_malformed_or_impossible_brief_is_refused_by_its_rule(wire, rules, noise, words):
    error = wire.error("reset", sample={**POSTER, "brief": rules}, noise=noise)
    assert error["code"] == "bad_request"
    assert words in error["message"]


PLATE = {"type": "Underlay", "bbox": [0.2, 0.2, 0.6, 0.3]}


def text(*bbox):
    return {"type": "Text", "bbox": bbox}


@pytest.mark.parametrize(
    ("elements", "brief"),
    [
        ([PLATE, text(0.208, 0.22, 0.5, 0.28)], []),
        ([text(0.2, 0.2, 0.6, 0.3), text(0.205, 0.205, 0.7, 0.35)], []),
        (
            [PLATE, text(0.25, 0.22, 0.45, 0.28)],
            [{"kind": "line", "elements": [0, 1], "anchor": "LEFT"}],
        ),
    ],
)
def test_inferred_rules_leave_a_way_to_finish(layoutenv, tmp_path, wire, elements, brief):
    sample = {"canvas_size": [600, 800], "elements": elements, "brief": brief}
    episode = wire.ok("reset", sample=sample)["episode_id"]
    (tmp_path / "in.json").write_text(json.dumps(sample))
    [report] = json.loads(layoutenv("refine", "in.json", "--json").stdout)["layouts"]
    for step, action in enumerate([*report["edits"], 0]):
        reply = wire.ok("step", episode_id=episode, step=step, action=action)
    assert reply["observation"]["defects"] == []


def test_a_margin_at_one_edge_leaves_the_other_edges_in_force(wire):
    brief = [{"kind": "margin", "elements": [0], "anchor": "LEFT", "min": 0.05}]
    sample = {"canvas_size": [600, 800], "elements": [text(0.8, 0.9, 1.2, 1.1)], "brief": brief}
    defects = wire.ok("reset", sample=sample)["observation"]["defects"]
    assert sorted(defect["direction"] for defect in defects) == ["LEFT", "UP"]


def test_episodes_are_selected_by_the_new_tasks(processes, layoutenv):
    processes.serve()
    for task in TASKS:
        processes.wire().ok("reset", task=task)
    for task in TASKS:
        listed = layoutenv("episodes", "--store", processes.store, "--task", task, "--json").stdout
        assert [episode["task"] for episode in json.loads(listed)] == [task]


def test_a_brief_past_its_limit_is_refused(wire):
    most = wire.ok("info")["limits"]["brief_ids"]
    wire.ok("reset", sample={**POSTER, "brief": [STAY] * most})
    assert (
        wire.error("reset", sample={**POSTER, "brief": [STAY] * (most + 1)})["code"] == "too_large"
    )


def test_a_datasets_brief_is_kept_and_played(processes, layoutenv, tmp_path):
    rule = {"kind": "stack", "elements": [0, 1], "min": 0.02, "max": 0.2}
    (tmp_path / "mine.json").write_text(json.dumps({**POSTER, "id": "a", "brief": [rule]}))
    layoutenv("dataset", "import", "mine.json", "-o", "copy.jsonl")
    assert json.loads((tmp_path / "copy.jsonl").read_text())["brief"] == [rule]
    processes.serve("--dataset", tmp_path / "copy.jsonl")
    begun = processes.wire().ok("reset", dataset="copy", task="easy")
    assert begun["observation"]["brief"][0].items() >= rule.items()


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"rules": "standard-v1", "task": "repair"}, "task"),
        ({"rules": "classic", "track": "language"}, "track"),
        ({"rules": "standard-v1", "show": ["boxes"]}, "show"),
        ({"task": "compose", "noise": 0.1}, "noise"),
        ({"track": "vision", "mode": "llm"}, "mode"),
        ({"show": ["design"]}, "show"),
        ({"task": "repair", "sample": {**POSTER, "elements": POSTER["elements"][:2]}}, "task"),
    ],
)
def test_conditions_that_cannot_hold_are_refused(wire, options, field):
    assert wire.error("reset", **options)["message"].startswith(field)


def test_the_discrete_track_has_only_the_five_actions(wire):
    episode = wire.ok("reset", track="discrete")["episode_id"]
    for action in ([1, 2], {"action": "PLACE", "cx": 0.5}):
        assert (
            wire.error("step", episode_id=episode, step=0, action=action)["code"] == "bad_request"
        )
    assert (
        wire.ok("step", episode_id=episode, step=0, action=1)["observation"]["action_error"] is None
    )


def test_episodes_are_graded_under_other_rules_with_their_own_actions(layoutenv):
    def rows(*arguments):
        return json.loads(layoutenv(*arguments, "--json").stdout)["results"]

    few = ("--task", "hard", "--episodes", 10)
    (solver,) = rows("eval", *few, "--agent", "solver", "--run", "new")
    (greedy,) = rows("eval", *few, "--agent", "greedy", "--run", "old", "--rules", "standard-v1")
    assert (solver["dataset"], greedy["dataset"]) == ("builtin-v2", "builtin-v1")
    assert solver["success_rate"]["mean"] == greedy["success_rate"]["mean"] == 1
    (again,) = rows("grade", "--run", "new", "--rules", "standard-v1")
    assert again["final_distance"] == pytest.approx(solver["final_distance"])
    (judged,) = rows("grade", "--run", "old", "--rules", "standard")
    assert judged["success_rate"]["mean"] == 0
    assert judged["defects"] > 1


@pytest.mark.parametrize(
    ("track", "tasks"),
    [("discrete", TASKS[:3]), ("language", TASKS), ("vision", TASKS), ("picture", TASKS[:4])],
)
def test_every_agent_plays_every_track(layoutenv, track, tasks):
    done = layoutenv("eval", "--track", track, "--episodes", 2, "--json")
    rows = json.loads(done.stdout)["results"]
    assert {row["track"] for row in rows} == {track}
    assert {(r["task"], r["agent"]) for r in rows} >= set(
        itertools.product(tasks, ["solver", "greedy", "probe", "idle"])
    )
    for row in (row for row in rows if row["agent"] == "solver"):
        assert row["success_rate"]["mean"] == (track != "picture" and row["task"] != "repair")
