"""What an episode does not show leaks nowhere until it has ended."""

import struct
import uuid

import pytest

PARTS = ["boxes", "brief", "defects", "score"]


def all_that_is_told(wire, shown, **options):
    """Every reply about an episode after one step, without what names the episode."""
    episode = uuid.uuid4().hex
    told = {"reset": wire.ok("reset", episode_id=episode, run=episode, show=shown, **options)}
    told["step"] = wire.ok("step", episode_id=episode, step=0, action=9)
    told["past"] = wire.ok("state", episode_id=episode, step=0)
    for op in ("state", "trajectory", "grade", "lookahead", "snapshot"):
        told[op] = wire.ask(op, episode_id=episode)
    for success in (None, True, False):
        told[f"listed {success}"] = wire.ok("episodes", run=episode, success=success)["episodes"]
    told["fork"] = wire.ok("fork", episode_id=episode)["observation"]
    arrays = {"steps": struct.pack("<i", 1), "actions": struct.pack("<i", 12), "defects": True}
    told["packed"] = wire.ok("packed", episode_ids=[episode], **arrays)
    for reply in (told["reset"], told["grade"], *told["listed None"]):
        for key in ("episode_id", "run", "created_at"):
            reply.pop(key, None)
    for op in ("lookahead", "snapshot"):
        assert told.pop(op)["error"]["code"] == "forbidden"
    return told


def column(left, gap):
    tops = [0.1 + (0.1 + gap) * row for row in range(3)]
    boxes = [[left + 0.005 * row, top, 0.6, top + 0.1] for row, top in enumerate(tops)]
    elements = [{"type": "text", "text": "words", "bbox": box} for box in boxes]
    return {"canvas_size": [600, 800], "elements": elements}


def test_with_nothing_shown_different_layouts_give_the_same_replies(wire):
    finished = {**column(0.1, 0.1), "brief": [{"kind": "stack", "elements": [0, 1, 2]}]}
    one = all_that_is_told(wire, [], sample=finished, seed=1)
    assert one == all_that_is_told(wire, [], sample=column(-0.2, -0.05), seed=1)
    assert one["step"]["reward"] == -0.05


def test_with_only_the_boxes_shown_different_briefs_give_the_same_replies(wire):
    def told(rule):
        sample = {**column(0.1, 0.1), "brief": [{"elements": [0, 1, 2], **rule}]}
        return all_that_is_told(wire, ["boxes"], sample=sample, seed=1)

    assert told({"kind": "stack"}) == told({"kind": "line", "anchor": "CENTER_X"})


@pytest.mark.parametrize("part", PARTS)
def test_each_part_is_shown_alone(wire, part):
    seen = wire.ok("reset", task="hard", seed=1, show=[part])["observation"]
    element = seen["elements"][0]
    values = [element["cx"], seen["brief"], seen["defects"], seen["quality_score"]]
    assert [value is not None for value in values] == [name == part for name in PARTS]
    assert (element["start"] is not None) == (part == "boxes")
    assert ("Move element" in seen["text_feedback"]) == (part == "defects")
    assert ("Quality" in seen["text_feedback"]) == (part == "score")


def test_the_end_reveals_all_and_pays_the_whole_gain(wire):
    def play(**options):
        begun = wire.ok("reset", task="repair", seed=3, **options)
        episode = begun["episode_id"]
        steps = [
            wire.ok("step", episode_id=episode, step=step, action=action)
            for step, action in enumerate([3, 40, 0])
        ]
        return begun, steps

    hidden, steps = play()
    shown, open_steps = play(show=PARTS)
    assert (hidden["task"], shown["task"]) == ("repair", "custom")
    assert hidden["observation"]["brief"] is None
    assert [step["reward"] for step in steps[:2]] == [-0.05, -0.05]
    assert sum(s["reward"] for s in steps) == pytest.approx(sum(s["reward"] for s in open_steps))
    assert steps[-1]["observation"] == open_steps[-1]["observation"]
    episode = hidden["episode_id"]
    assert wire.ok("state", episode_id=episode, step=0)["observation"] == shown["observation"]
    assert wire.ok("trajectory", episode_id=episode)["start"] == shown["observation"]
    assert wire.ok("step", episode_id=episode, step=0, action=3) == steps[0]
