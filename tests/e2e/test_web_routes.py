"""The web page's files, and its routes under /web/api."""

import base64
import io
import json
from urllib.parse import urlencode

import numpy as np
import pytest
from fleet import ANY_PORT, ROOT
from layout_files import npy, sample
from PIL import Image
from web import NUDGE, Http


def api(route, **query):
    return f"/web/api/{route}?{urlencode(query)}"


def fetch(http, path, **headers):
    http.connection.request("GET", path, headers=headers)
    response = http.connection.getresponse()
    return response, response.read()


def test_the_files_are_served_as_they_are_under_a_strict_policy(http):
    for file in (ROOT / "web/page").iterdir():
        response, content = fetch(http, f"/web/{file.name}")
        if file.suffix == ".json":
            assert response.status == 404
            continue
        assert content == file.read_bytes(), file.name
        assert response.getheader("Content-Security-Policy").startswith("default-src 'none'")


def test_only_browsers_are_led_from_the_root_to_the_page(http):
    assert fetch(http, "/", Accept="text/html,*/*")[0].getheader("Location") == "web/"
    assert http.get("/", Accept="*/*") == http.get("/metadata")


@pytest.mark.parametrize(
    ("method", "path", "status", "words"),
    [
        ("GET", "frame?step=0", 422, "episode_id: missing"),
        ("GET", "frame?episode_id=nobody", 404, "nobody"),
        (
            "GET",
            "frame?episode_id={}&step=two",
            422,
            'step: expected an integer, got the text "two"',
        ),
        ("GET", "frame?episode_id={}&style=oil", 422, 'style: "oil" is not one of'),
        ("GET", "frame?episode_id={}&size=9", 422, "size: 9 must be"),
        ("GET", "effects?episode_id={}&element=3", 422, "element: 3 must be from 0 to 2"),
        ("GET", "plan?episode_id={}&agent=oracle", 422, '"oracle" is not one of'),
        ("GET", "saliency?episode_id={}", 404, "no saliency map"),
        ("GET", "episodes?run=%FF", 422, "run: "),
        ("GET", "standings?task=epic", 422, "task: "),
        ("GET", "fork?episode_id={}", 405, "takes POST"),
        ("POST", "fork?episode_id={}&agent=" + "a" * 2000, 422, "agent: "),
        ("POST", "layouts?name=a.json", 422, "a.json: the file is empty"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_requests_are_named(http, wire, method, path, status, words):
    episode = wire.ok("reset", sample=sample())["episode_id"]
    response = http.ask(method, "/web/api/" + path.format(episode))
    assert response.status == status
    assert words in response.json["detail"]


def test_another_sites_page_is_refused(http):
    http.get(api("episodes"), status=403, Origin="https://elsewhere.example")


def test_an_effect_is_what_the_step_then_does(http, wire):
    episode = wire.ok("reset", task="medium", mode="vlm", image=False, seed=1)["episode_id"]
    wire.ok("step", episode_id=episode, step=0, action=NUDGE)
    effects = http.get(api("effects", episode_id=episode, element=2))["actions"]
    assert len(effects) == 31
    for effect in effects:
        fork = wire.ok("fork", episode_id=episode)["episode_id"]
        seen = wire.ok("step", episode_id=fork, step=1, action=effect["action"])["observation"]
        box = [seen["elements"][2][name] for name in ("cx", "cy", "w", "h")]
        assert effect["box"] == pytest.approx(box, abs=1e-3)
        assert effect["metrics"] == pytest.approx(seen["metrics"], abs=1e-4)
        assert effect["quality_score"] == pytest.approx(seen["quality_score"], abs=1e-4)


def test_a_plan_for_a_large_layout_is_short(http, wire):
    boxes = [[x / 10, y / 10, x / 10 + 0.07, y / 10 + 0.07] for x in range(10) for y in range(10)]
    episode = wire.ok("reset", sample=sample(boxes), noise=0.05, seed=1)["episode_id"]
    assert len(http.get(api("plan", episode_id=episode))["actions"]) == 20
    discrete = wire.ok("reset", sample=sample(boxes), noise=0.05, track="discrete")["episode_id"]
    refusal = http.get(api("plan", episode_id=discrete, agent="solver"), status=422)
    assert "up to 50 elements" in refusal["detail"]


@pytest.mark.parametrize(("track", "has_lists"), [("language", True), ("discrete", False)])
def test_the_solvers_plan_suits_the_track(http, wire, track, has_lists):
    episode = wire.ok("reset", task="easy", track=track, seed=1)["episode_id"]
    plan = http.get(api("plan", episode_id=episode, agent="solver"))["actions"]
    assert (plan[0]["action"] == "LIST") == has_lists
    for step, action in enumerate(plan):
        wire.ok("step", episode_id=episode, step=step, action=action)
    grade = wire.ok("grade", episode_id=episode)
    assert (grade["done"], grade["success"]) == (True, True)


@pytest.mark.parametrize("route", ["effects", "plan", "saliency", "corners"])
def test_no_advice_gives_away_what_an_episode_hides(http, wire, route):
    episode = wire.ok("reset", task="repair", mode="vlm", image=False, seed=1)["episode_id"]
    assert http.get(api(route, episode_id=episode), status=403)["code"] == "forbidden"


def test_the_saliency_picture_is_the_map(http, wire):
    values = np.array([[0, 0.1, 0], [0.5, 0, 0]], np.float32)
    episode = wire.ok("reset", sample=sample(), mode="vlm", saliency=npy(values))["episode_id"]
    encoded = http.get(api("saliency", episode_id=episode))["image"]
    picture = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("L")
    assert np.array(picture).tolist() == [[0, 51, 0], [255, 0, 0]]


def test_a_file_is_read_past_its_bad_records_and_listed_in_part(http):
    lines = [json.dumps(sample(id=number)) for number in range(501)] + ['{"elements": []}']
    read = http.post(api("layouts", name="mine.jsonl"), "\r\n".join(lines).encode("utf-8-sig"))
    assert (read["count"], len(read["layouts"])) == (501, 500)
    (remark,) = read["remarks"]
    assert remark.startswith("1 skipped: mine.jsonl: line 502: canvas_size: missing")


def test_a_dropped_files_pictures_are_named_but_not_looked_for(http):
    table = b'poster_path,total_elem,cls_elem,box_elem\ntrain/0.png,1,1,"[10, 10, 200, 90]"\n'
    read = http.post(api("layouts"), table)
    assert (read["layouts"][0]["sample"]["image_path"], read["remarks"]) == ("train/0.png", [])


def test_a_fork_takes_labels_of_its_own(wire):
    parent = wire.ok("reset", run="first", agent="model")["episode_id"]
    fork = {"episode_id": parent, "new_episode_id": f"{parent}:1"}
    wire.ok("fork", **fork, agent="human")
    grade = wire.ok("grade", episode_id=f"{parent}:1")
    assert (grade["run"], grade["agent"]) == ("first", "human")
    assert wire.error("fork", **fork, agent="other")["code"] == "conflict"


def test_the_leaderboard_counts_past_one_page(processes):
    processes.serve(http=ANY_PORT)
    reset = {"op": "reset", "sample": sample(), "run": "many"}
    for _ in range(3):
        processes.wire().ok("batch", requests=[reset] * 350)
    board = Http(processes.url).get(api("standings"))
    assert (board["episodes"], board["complete"], board["runs"]) == (1050, True, ["many"])
    assert [row["unfinished"] for row in board["standings"]] == [1050]


def test_waiting_jobs_are_bounded_and_hold_up_neither_the_loop_nor_the_exit(processes):
    gateway = processes.gateway()  # With no broker, every job waits.
    waiting = [Http(processes.url) for _ in range(32)]
    for client in waiting:
        client.get("/metadata")
        client.connection.request("GET", api("standings"))
    last = Http(processes.url)
    last.get("/metadata")
    assert last.get(api("standings"), status=503)["code"] == "overloaded"
    gateway.terminate()
    assert gateway.wait(30) == 0
