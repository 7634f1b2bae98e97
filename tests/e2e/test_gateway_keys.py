"""The gateway lets foreign keys pass, and refuses a near miss of one of its own."""

import json

import pytest
from fleet import ROOT
from layout_files import sample
from web import NUDGE

OPENAPI = json.loads((ROOT / "schema/openapi.json").read_text())


def advice(written, meant):
    return f'unknown field "{written}"; did you mean "{meant}"?'


def with_element(**fields):
    return sample(elements=[{"type": "Title", "bbox": [0.1, 0.1, 0.5, 0.2], **fields}])


@pytest.mark.parametrize(
    ("written", "value", "meant"),
    [
        ("spilt", "test", "split"),
        ("splt", "validation", "split"),
        ("SPLIT", "test", "split"),
        ("split ", "test", "split"),
        ("splits", "test", "split"),
        ("sead", 7, "seed"),
        ("seeds", 7, "seed"),
        ("rule", "classic", "rules"),
        ("weight", {"overlap": 2}, "weights"),
        ("maxSteps", 5, "max_steps"),
        ("max-step", 5, "max_steps"),
        ("record_idx", 0, "record_index"),
        ("rnu", "a", "run"),
        ("tracks", "vision", "track"),
        ("shown", ["boxes"], "show"),
    ],
)
def test_a_near_miss_of_an_option_is_named(ws, http, written, value, meant):
    ws.reset()
    error = ws.error("reset", {written: value})
    assert error["code"] == "VALIDATION_ERROR"
    assert advice(written, meant) in error["message"]
    assert ws.ok("step", NUDGE)["observation"]["step"] == 1
    assert advice(written, meant) in http.post("/reset", {written: value}, status=422)["detail"]


def test_every_option_is_known_by_its_slips(ws):
    names = list(OPENAPI["components"]["schemas"]["ResetRequest"]["properties"])
    assert "split" in names
    for name in names:
        swapped = name[1] + name[0] + name[2:]
        for written in (name.title(), swapped, name[0] + name, f"_{name}", name[:-1] + "q"):
            assert advice(written, name) in ws.error("reset", {written: 1})["message"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"split": "train", "spilt": "test"}, advice("spilt", "split")),
        ({"image": {"szie": 64}}, "image: " + advice("szie", "size")),
        ({"sample": sample(imagePath="a.png")}, "sample: " + advice("imagePath", "image_path")),
        ({"sample": sample(breif=[])}, "sample: " + advice("breif", "brief")),
        (
            {"sample": sample(brief=[{"kind": "stay", "elements": [0], "tolerence": 0.1}])},
            'sample.brief[0]: unknown field "tolerence"',
        ),
        (
            {"sample": with_element(fontsize=9)},
            "sample.elements[0]: " + advice("fontsize", "font_size"),
        ),
    ],
)
def test_nested_options_are_checked_too(ws, options, words):
    assert words in ws.error("reset", options)["message"]


def test_a_dataset_row_passes_whole(ws):
    row = {"prompt": [], "completion": "", "answer": "", "question": "", "info": {}, "id": 3}
    row |= {"task_id": "hard", "example_id": 1, "episode_idx": 0, "data_source": "x", "index": 0}
    row |= {"model": "gpt", "code": "x", "mask": "m", "speed": 3, "roles": [], "reward": 1}
    row |= {"images": ["a.png"], "seeds": [1, 2], "tasks": None, "weight": 0.5, "seed2": 1}
    row |= {"max_tokens": 9, "min_steps": 1, "run_id": "r", "timeout_s": 5, "": 1, "é": 1}
    row |= {"trace": [], "shot": 0, "slow": False, "tracks": [1], "brief": "Make it neat."}
    assert ws.reset(seed=1, **row)["observation"] == ws.reset(seed=1)["observation"]
    own = with_element(id=1, name="a", font="b", next=2) | {"_id": 1, "idx": 2, "split": "test"}
    assert len(ws.reset(sample=own)["observation"]["elements"]) == 1


def test_a_message_and_its_action_are_checked(ws):
    ws.reset()
    for message, code, words in [
        ({"type": "reset", "Data": {"split": "test"}}, "VALIDATION_ERROR", advice("Data", "data")),
        ({"tpye": "reset"}, "UNKNOWN_TYPE", advice("tpye", "type")),
        ({"type": "step", "data": {"parm": "UP"}}, "VALIDATION_ERROR", advice("parm", "param")),
    ]:
        error = ws.raw(json.dumps(message))["data"]
        assert error["code"] == code
        assert words in error["message"]
    stepped = ws.raw(json.dumps({"type": "step", "data": NUDGE, "id": 1, "date": "today"}))
    assert stepped["data"]["observation"]["step"] == 1


def test_a_designers_fields_are_no_near_misses_of_the_others(ws):
    ws.reset(track="language", show=["boxes"])
    group = {"element_ids": [0, 1], "action": "ALIGN", "param": "TOP", "target_id": 2}
    for action in [group, {"action": "PLACE", "cx": 0.5, "cy": 0.5, "w": 0.1, "h": 0.1}]:
        assert ws.ok("step", action)["observation"]["action_error"] is None
    for written, meant in [("edit", "edits"), ("target", "target_id"), ("x", "cx")]:
        message = ws.error("step", {written: 1})["message"]
        assert f'unknown field "{written}"' in message
        assert meant in message


def test_a_step_and_a_query_are_checked(http):
    episode = http.post("/reset")["episode_id"]
    step = {"episode_id": episode, "action": NUDGE}
    assert advice("setp", "step") in http.post("/step", step | {"setp": 0}, status=422)["detail"]
    for path, written, meant in [
        ("/state", "episodeId", "episode_id"),
        ("/grade", "episode-id", "episode_id"),
        ("/web/api/episodes", "agnet", "agent"),
    ]:
        detail = http.get(f"{path}?{written}={episode}", status=422)["detail"]
        assert advice(written, meant) in detail
    stock = step | {"timeout_s": 30.0, "request_id": "r"}
    assert http.post("/step", stock)["observation"]["step"] == 1
