"""OpenEnv's protocol over the WebSocket and over HTTP."""

import base64
import io
import json
import os
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import jsonschema
import pytest
import yaml
from fleet import ANY_PORT, ROOT
from PIL import Image
from web import NUDGE, Http, Socket
from websockets.exceptions import ConnectionClosedOK

MEDIA = ROOT / "tests/conformance/media"
SAMPLE = {
    "canvas_size": [800, 600],
    "elements": [
        {"type": "Title", "bbox": [0.2, 0.1, 0.8, 0.3]},
        {"type": "Bodytext", "bbox": [0.1, 0.4, 0.7, 0.8]},
    ],
}
POSTER = {**SAMPLE, "image_path": "background1.png", "saliency_image_path": "saliency1.npy"}
EDITS = [
    {"element_id": 0, "action": "PLACE", "cx": 0.25, "w": 0.3},
    {"element_id": 1, "action": "ALIGN", "param": "LEFT", "target_id": 0},
    {"element_ids": [0, 1], "action": "ALIGN", "param": "TOP", "target_id": "canvas"},
    5,
]


def picture_in(reply):
    encoded = reply["observation"]["rendered_image_base64"]
    return encoded and Image.open(io.BytesIO(base64.b64decode(encoded, validate=True)))


def test_an_episode_has_the_numbers_that_the_broker_gives(ws, wire):
    ours, theirs = ws.reset(seed=5, task="hard"), wire.ok("reset", seed=5, task="hard")
    episode = theirs["episode_id"]
    for step, action in enumerate([NUDGE, 40, {"action": "FLY"}, {}]):
        ours = ws.ok("step", action)
        theirs = wire.ok("step", episode_id=episode, step=step, action=action)
        theirs["observation"]["rendered_image_base64"] = theirs["observation"].pop("image")
        assert ours["observation"] == {**theirs["observation"], "image_path": None}
        assert (ours["reward"], ours["done"]) == (theirs["reward"], theirs["done"])
    assert ours["metadata"]["terminated"]
    assert ws.ok("grade")["q_delta"] == wire.ok("grade", episode_id=episode)["q_delta"]
    assert ws.error("step", NUDGE)["reason"] == "episode_done"


@pytest.mark.parametrize("action", [*EDITS[:3], EDITS, {"edits": EDITS}, EDITS * 128])
def test_a_designers_action_does_what_it_does_at_the_broker(ws, http, wire, action):
    episode = wire.ok("reset", seed=5)["episode_id"]
    theirs = wire.ok("step", episode_id=episode, step=0, action=action)["observation"]
    ws.reset(seed=5)
    ours = ws.ok("step", action)
    assert ours["observation"]["action_error"] is None
    for key in ["elements", "brief", "defects", "text_feedback"]:
        assert ours["observation"][key] == theirs[key]
    step = {"episode_id": http.post("/reset", {"seed": 5})["episode_id"], "step": 0}
    assert http.post("/step", {**step, "action": action}) == ours
    assert http.post("/step", {**step, "action": action}) == ours
    assert http.post("/step", {**step, "action": EDITS[:2]}, 409)["code"] == "conflict"


def test_a_list_is_all_or_nothing_and_may_have_a_note(ws):
    start = ws.reset()
    refused = ws.ok("step", [*EDITS, {"action": "SNAP", "param": "GRID"}])["observation"]
    assert refused["elements"] == start["observation"]["elements"]
    assert "edits[4]" in refused["action_error"]
    assert ws.ok("step", {"edits": [*EDITS, 0], "metadata": {"prompt_tokens": 12}})["done"]
    assert ws.ok("grade")["prompt_tokens"] == 12


@pytest.mark.parametrize("options", [{"rules": "standard-v1"}, {"track": "discrete"}])
def test_discrete_episodes_take_a_designers_fields_only_as_null(ws, http, options):
    ws.reset(**options)
    for action in [EDITS, EDITS[0]]:
        assert ws.error("step", action)["code"] == "VALIDATION_ERROR"
    unset = dict.fromkeys(http.get("/schema")["action"]["properties"])
    observation = ws.ok("step", unset | NUDGE)["observation"]
    assert (observation["step"], observation["action_error"]) == (1, None)


def test_a_track_is_played_as_it_is_whatever_earlier_resets_chose(ws, wire):
    def picture_of(**options):
        return ws.reset(seed=1, **options)["observation"]["rendered_image_base64"]

    image = wire.ok("reset", seed=1, track="vision")["observation"]["image"]
    marked = base64.b64encode(image).decode()
    assert picture_of(mode="vlm", render_image_in_observation=True) != marked
    assert picture_of(track="language") is None
    assert picture_of(track="vision") == marked
    assert picture_of(mode="llm", render_image_in_observation=False) is None
    assert picture_of(track="vision") == marked
    assert picture_of(track="vision", render_image_in_observation=False) is None
    assert picture_of(track="vision", render_image_in_observation=True) == marked
    assert ws.reset(track="discrete")["observation"]["saliency"] is None
    assert "llm mode" in ws.error("reset", {"track": "language", "mode": "vlm"})["message"]


def test_a_hidden_episode_shows_nothing_until_it_ends(ws, http, shared_fleet):
    schemas = http.get("/schema")
    reset = ws.reset(seed=2, show=[])
    episode = reset["episode_id"]
    step = ws.ok("step", EDITS)
    assert step["reward"] == step["metadata"]["raw_reward"] == -0.05
    with Socket(shared_fleet.url) as other:
        resumed = other.reset(resume=episode)
    state = http.get(f"/state?episode_id={episode}")
    assert state == ws.ok("state")
    assert state["previous_quality"] is state["initial_quality"] is None
    jsonschema.validate(state, schemas["state"])
    for seen in (reply["observation"] for reply in [reset, step, resumed]):
        jsonschema.validate(seen, schemas["observation"])
        hidden = ["brief", "defects", "quality_score", "initial_quality_score"]
        assert {*map(seen.get, hidden), *seen["metrics"].values()} == {None}
        assert seen["elements"] == state["elements"]
    assert {e[key] for e in state["elements"] for key in ["cx", "cy", "w", "h", "start"]} == {None}
    grade = http.get(f"/grade?episode_id={episode}")
    assert (grade["task"], grade["final_quality"], grade["defects"]) == ("custom", 0, None)

    last = ws.ok("step", {})["observation"]
    jsonschema.validate(last, schemas["observation"])
    assert len(last["defects"]) == ws.ok("grade")["defects"] > 0
    state = http.get(f"/state?episode_id={episode}")
    assert state["previous_quality"] == last["quality_score"] < 12
    assert state["elements"][0]["w"] == EDITS[0]["w"]


def test_state_follows_the_episode(ws):
    assert ws.ok("state")["step_count"] == 0
    reset = ws.reset()
    observation = ws.ok("step", NUDGE)["observation"]
    assert ws.ok("state") == {
        "episode_id": reset["episode_id"],
        "step_count": 1,
        "elements": observation["elements"],
        "previous_quality": observation["quality_score"],
        "initial_quality": reset["observation"]["quality_score"],
        "done": False,
        "resume": reset["episode_id"],
    }


def test_resets_without_a_seed_differ(ws):
    assert len({json.dumps(ws.ok("reset")["observation"]) for _ in range(5)}) == 5


@pytest.mark.parametrize("label", ["mine", "a:b ~ü&", "x" * 255, "line\nbreak"])
def test_a_label_may_be_used_again_and_names_its_latest_episode(ws, http, label):
    first = ws.reset(episode_id=label, seed=1)
    ws.ok("step", NUDGE)
    second = ws.reset(episode_id=label, seed=2)
    assert first["episode_id"] != second["episode_id"]
    state = ws.ok("state")
    assert (state["episode_id"], state["step_count"]) == (label, 0)
    assert http.get("/state?episode_id=" + quote(label)) == state
    earlier = http.get("/state?other=1&episode_id=" + quote(first["episode_id"]))
    assert (earlier["episode_id"], earlier["step_count"]) == (label, 1)


def test_three_options_carry_over_on_their_socket_only(ws, shared_fleet):
    first = ws.reset(mode="vlm", text_feedback=False, seed=3, max_steps=7)
    assert picture_in(first).format == "PNG"
    ws.error("reset", {"mode": "llm", "task": "impossible"})
    assert picture_in(ws.reset())
    ws.reset(render_image_in_observation=False)
    ws.reset()
    step = ws.ok("step", NUDGE)["observation"]
    assert (step["saliency"], step["max_steps"]) == ("generated", 50)
    assert (step["text_feedback"], step["rendered_image_base64"]) == (None, None)
    assert picture_in(ws.reset(image={"format": "jpeg", "size": 64})).format == "JPEG"
    with Socket(shared_fleet.url) as other:
        assert other.reset()["observation"]["saliency"] is None
        assert other.ok("step", NUDGE)["observation"]["text_feedback"]


def test_what_openenv_lets_pass_passes(ws, wire):
    plain = ws.reset(seed=9)
    step = ws.ok("step", {**NUDGE, "element_id": 1, "metadata": {}})
    for seed in ["9", 9.0, 2**63 + 9]:
        loose = ws.reset(seed=seed, prompt=[{"role": "user"}], id=3, op="x", mode=None)
        assert loose["observation"] == plain["observation"]
    assert ws.ok("step", {**NUDGE, "element_id": "1", "metadata": {"why": "because"}}) == step
    for reply, note in [(plain, None), (loose, {"why": "because"})]:
        assert wire.ok("trajectory", episode_id=reply["episode_id"])["steps"][0]["note"] == note


@pytest.mark.parametrize("folder", [MEDIA, "media", os.path.relpath(MEDIA), "media/../media"])
def test_media_are_beside_the_dataset_file(ws, wire, folder):
    # Under these rules any box on a salient pixel counts as occlusion.
    options = {"mode": "vlm", "rules": "standard-v1"}
    reply = ws.reset(**options, sample=POSTER, dataset_json_path=f"{folder}/absent.json")
    files = {"background": "background1.png", "saliency": "saliency1.npy"}
    files = {field: (MEDIA / name).read_bytes() for field, name in files.items()}
    expected = wire.ok("reset", **options, sample=SAMPLE, **files)["observation"]
    assert reply["observation"]["metrics"] == expected["metrics"]
    assert expected["metrics"]["occlusion"] > 0
    assert base64.b64decode(reply["observation"]["rendered_image_base64"]) == expected["image"]
    assert ws.ok("step", NUDGE)["observation"]["image_path"] == "background1.png"


def test_the_dataset_file_opens_no_other_folder(ws, tmp_path):
    (tmp_path / "background1.png").write_bytes((MEDIA / "background1.png").read_bytes())
    for folder in [tmp_path, os.path.relpath(tmp_path, MEDIA.parent)]:
        options = {"mode": "vlm", "sample": POSTER, "dataset_json_path": f"{folder}/a.json"}
        assert ws.error("reset", options)["reason"] == "forbidden"
    assert ws.ok("reset", {**options, "mode": "llm"})["observation"]["image_path"] is None


@pytest.mark.parametrize("spell", ["{}", "data:image/png;base64,{}", "{}\n"])
def test_a_background_may_come_in_base64(ws, spell):
    file = io.BytesIO()
    Image.new("RGB", (80, 60), (200, 30, 90)).save(file, "PNG")
    encoded = spell.format(base64.encodebytes(file.getvalue()).decode())
    picture = picture_in(ws.reset(mode="vlm", sample=SAMPLE, background_image_base64=encoded))
    assert picture.convert("RGB").getpixel((500, 370)) == (200, 30, 90)


@pytest.mark.parametrize(
    ("message", "code", "words"),
    [
        ("", "INVALID_JSON", "not JSON"),
        ('{"type": "reset"', "INVALID_JSON", "column"),
        (b"\xff\x00", "INVALID_JSON", "not JSON"),
        ("[" * 100_000, "INVALID_JSON", "nested"),
        ("[]", "VALIDATION_ERROR", "a map"),
        ("{}", "UNKNOWN_TYPE", "reset, step"),
        ('{"type": "dance"}', "UNKNOWN_TYPE", "dance"),
        ('{"type": "step"}', "VALIDATION_ERROR", "data"),
        ('{"type": "step", "data": {"element_id": "x"}}', "VALIDATION_ERROR", "element_id"),
        ('{"type": "step", "data": {"element_id": 0.5}}', "VALIDATION_ERROR", "0.5"),
        ('{"type": "step", "data": {"acton": "MOVE"}}', "VALIDATION_ERROR", "acton"),
        ('{"type": "reset", "data": 3}', "VALIDATION_ERROR", "options"),
        ('{"type": "reset", "data": {"seed": -1}}', "VALIDATION_ERROR", "seed"),
        ('{"type": "reset", "data": {"mode": "x"}}', "VALIDATION_ERROR", "vlm"),
        ('{"type": "reset", "data": {"sample": {}}}', "VALIDATION_ERROR", "sample.canvas_size"),
        ('{"type": "reset", "data": {"background": "a!b"}}', "VALIDATION_ERROR", "base64"),
        ('{"type": "reset", "data": {"resume": "nobody"}}', "EXECUTION_ERROR", "nobody"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_message_is_answered_and_the_episode_goes_on(ws, message, code, words):
    ws.reset()
    reply = ws.raw(message)
    assert (reply["type"], reply["data"]["code"]) == ("error", code)
    assert words in reply["data"]["message"]
    assert ws.ok("step", NUDGE)["observation"]["step"] == 1


def test_a_step_before_any_reset_says_how_to_resume(ws):
    error = ws.error("step", NUDGE)
    assert error["code"] == "EXECUTION_ERROR"
    assert "resume" in error["message"]


def test_messages_sent_ahead_are_answered_in_order_and_close_is_not(ws):
    ws.send("reset", {"max_steps": 500})
    for _ in range(100):
        ws.send("step", NUDGE)
        ws.send("unknown")
    ws.send("close")
    assert ws.receive()["data"]["observation"]["step"] == 0
    for step in range(1, 101):
        assert ws.receive()["data"]["observation"]["step"] == step
        assert ws.receive()["type"] == "error"
    with pytest.raises(ConnectionClosedOK) as closed:
        ws.receive()
    assert closed.value.rcvd.code == 1000


def test_a_message_may_come_in_fragments(ws):
    assert ws.raw(['{"type":', "", ' "reset"', "}"])["type"] == "observation"


@pytest.mark.parametrize(
    "last_action", [NUDGE, {"action": "FLY"}, 10**6, {}, EDITS, {"edits": EDITS}]
)
def test_resuming_repeats_the_last_reply(ws, shared_fleet, last_action):
    reset = ws.reset(mode="vlm", sample=POSTER, dataset_json_path="media/a.json")
    with Socket(shared_fleet.url) as early:
        assert early.reset(resume=reset["episode_id"])["observation"] == reset["observation"]
    last = ws.ok("step", last_action)
    ws.drop()
    with Socket(shared_fleet.url) as later:
        resumed = later.reset(resume=reset["episode_id"])
        for key in ["observation", "reward", "done"]:
            assert resumed[key] == last[key]
        if not last["done"]:
            assert later.ok("step", NUDGE)["observation"]["step"] == 2


def test_a_socket_that_fell_behind_is_told_once(ws, http):
    episode = ws.reset()["episode_id"]
    http.post("/step", {"episode_id": episode, "action": 5})
    assert ws.error("step", NUDGE)["reason"] == "conflict"
    assert ws.ok("step", NUDGE)["observation"]["step"] == 2


def test_http_plays_the_same_episode_as_the_websocket(ws, http):
    reset = http.post("/reset", {"seed": 4})
    assert reset["observation"] == ws.reset(seed=4)["observation"]
    episode = reset["episode_id"]
    assert http.post("/step", {"episode_id": episode, "action": NUDGE}) == ws.ok("step", NUDGE)
    assert http.post(f"/step?episode_id={episode}", {"action": {}}) == ws.ok("step", {})
    assert http.get(f"/state?episode_id={episode}")["step_count"] == 2
    assert http.get(f"/grade?episode_id={episode}")["score"] == ws.ok("grade")["score"]
    assert http.post("/step", {"episode_id": episode, "action": {}}, 409)["code"] == "episode_done"


def test_an_http_step_with_its_number_is_safe_to_repeat(http):
    step = {"episode_id": http.post("/reset")["episode_id"], "step": 0, "action": NUDGE}
    assert http.post("/step", step) == http.post("/step", step)
    assert http.post("/step", {**step, "action": 9}, 409)["code"] == "conflict"


def test_http_steps_at_the_same_time_are_all_taken(http, shared_fleet):
    step = {"episode_id": http.post("/reset")["episode_id"], "action": NUDGE}
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: Http(shared_fleet.url).post("/step", step), range(40))
        assert sorted(reply["observation"]["step"] for reply in replies) == list(range(1, 41))


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("POST", "/reset", b"{", 422, "not JSON"),
        ("POST", "/reset", [], 422, "options"),
        ("POST", "/reset", {"task": "x"}, 422, "easy"),
        ("POST", "/step", {}, 422, "action"),
        ("POST", "/step", {"action": {"param": 1}}, 422, "action.param"),
        ("POST", "/step", {"action": {}}, 422, "episode_id"),
        ("POST", "/step", {"action": {}, "episode_id": "nobody"}, 404, "nobody"),
        ("GET", "/state?episode_id=no+b%6fdy%", None, 404, "no body%"),
        ("GET", "/state?episode_id=%ff", None, 422, "episode_id"),
        ("GET", "/grade", None, 422, "episode_id"),
        ("GET", "/reset", None, 405, "POST"),
        ("GET", "/ws", None, 426, "Upgrade"),
        ("GET", "/nowhere", None, 404, "/openapi.json"),
    ],
)
def test_a_bad_http_request_is_explained(http, method, path, body, status, words):
    response = http.ask(method, path, body)
    assert response.status == status
    assert words in response.json["detail"]
    assert http.ask("HEAD", "/health").status == 200
    assert http.get("/health") == {"status": "healthy"}


@pytest.mark.parametrize(
    ("call", "code", "echoed"),
    [
        ({}, -32600, None),
        ([], -32600, None),
        (b"{", -32700, None),
        ({"jsonrpc": "2.0", "id": 7, "method": "paint"}, -32601, 7),
    ],
)
def test_mcp_answers_in_json_rpc(http, call, code, echoed):
    reply = http.post("/mcp", call)
    assert (reply["jsonrpc"], reply["error"]["code"], reply["id"]) == ("2.0", code, echoed)


def test_every_described_route_answers_as_described(http):
    description = http.get("/openapi.json")
    episode = http.post("/reset", {"mode": "vlm"})["episode_id"]
    bodies = {
        "/reset": {
            "track": "vision",
            "show": ["brief", "defects"],
            "sample": {**POSTER, "brief": [{"kind": "stack", "elements": [0, 1], "min": 0.2}]},
            "dataset_json_path": "media/a.json",
        },
        "/step": {"action": EDITS},
        "/mcp": {},
        "/web/api/layouts": SAMPLE,
    }

    def check(value, part):
        schema = part["content"]["application/json"]["schema"]
        jsonschema.validate(value, {**schema, "components": description["components"]})

    for path, operations in description["paths"].items():
        if path == "/metrics":
            continue  # Not JSON; test_monitoring.py reads it.
        ((method, operation),) = operations.items()
        response = http.ask(method.upper(), f"{path}?episode_id={episode}", bodies.get(path))
        if path == "/ws":
            check(response.json, description["components"]["responses"]["Error"])
            continue
        check(response.json, operation["responses"][str(response.status)])
        if path in bodies:
            check(bodies[path], operation["requestBody"])


def test_the_description_has_every_option_of_the_broker(http):
    messages = json.loads((ROOT / "schema/messages.json").read_text())["$defs"]
    described = http.get("/openapi.json")["components"]["schemas"]["ResetRequest"]["properties"]
    assert set(messages["reset_request"]["properties"]) - set(described) == {"op", "id"}


def test_the_three_schemas_stand_alone(ws, http):
    schemas = http.get("/schema")
    assert schemas["action"]["title"] == "LayoutAction"
    jsonschema.validate(ws.ok("state"), schemas["state"])
    jsonschema.validate(ws.reset(rules="classic")["observation"], schemas["observation"])
    for action in [NUDGE, *EDITS[:3], {"edits": EDITS}]:
        jsonschema.validate(action, schemas["action"])


def test_the_manifest_is_the_shipped_one_with_the_served_tasks(http, wire):
    shipped = yaml.safe_load((ROOT / "openenv.yaml").read_text())
    shipped.pop("validation")
    manifest = http.get("/manifest")
    assert manifest == {**shipped, "default_rules": wire.ok("info")["default_rules"]}
    assert http.get("/tasks") == {"tasks": manifest["tasks"]}


def test_a_linked_dataset_folder_is_found_by_the_name_it_was_given(processes, tmp_path):
    (tmp_path / "dataset").symlink_to(MEDIA)
    processes.serve("--dataset", "dataset", "--rules", "classic", http=ANY_PORT, cwd=tmp_path)
    with Socket(processes.url) as ws:
        for path in ["dataset/a.json", str(tmp_path / "dataset/a.json"), "a.json", None]:
            reply = ws.reset(mode="vlm", sample=POSTER, dataset_json_path=path)
            assert (reply["observation"]["saliency"], reply["reward"]) == ("given", 0.5)
