"""`/mcp`, through the stock client of the package `mcp`, and as bare JSON-RPC."""

import base64
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager

import httpx
import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from fleet import ANY_PORT, PATIENCE, ROOT
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from PIL import Image
from web import NUDGE, Http

SLIDE = ROOT / "tests/e2e/layouts/off-canvas.json"
LAYOUT = json.loads(SLIDE.read_text())
NEWEST = "2026-07-28"


class Tools:
    """The stock client, for code that does not await."""

    def __init__(self, portal, session):
        self.portal, self.session = portal, session
        self.schemas = {t.name: t.inputSchema for t in portal.call(session.list_tools).tools}

    def call(self, name, **arguments):
        return self.portal.call(self.session.call_tool, name, arguments)

    def ok(self, name, **arguments):
        """The text and the picture, or None, of a call that the tool's schema allows."""
        jsonschema.validate(arguments, self.schemas[name])
        result = self.call(name, **arguments)
        text, *images = result.content
        assert not result.isError, text
        if not images:
            return text.text, None
        picture = Image.open(io.BytesIO(base64.b64decode(images[0].data, validate=True)))
        assert images[0].mimeType == picture.get_format_mimetype()
        return text.text, picture

    def error(self, name, **arguments):
        result = self.call(name, **arguments)
        assert result.isError, result
        return result.content[0].text

    def start(self, **arguments):
        text, picture = self.ok("start", **arguments)
        return re.match(r"episode_id: (\S+)\n", text)[1], text, picture


@contextmanager
def connected(url, **headers):
    @asynccontextmanager
    async def open_session():
        async with (
            httpx.AsyncClient(headers=headers, timeout=PATIENCE, trust_env=False) as http,
            streamable_http_client(f"{url}/mcp", http_client=http) as (read, write, _),
            ClientSession(read, write) as session,
        ):
            assert (await session.initialize()).serverInfo.name == "layoutenv"
            await session.send_ping()
            yield session

    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(open_session()) as session,
    ):
        yield Tools(portal, session)


@pytest.fixture(scope="module")
def tools(shared_fleet):
    with connected(shared_fleet.url) as client:
        yield client


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


class MockModel:
    """It reads only what the tools return, and follows the advice of the worst defect."""

    def __init__(self):
        self.centres = {}

    def next_edit(self, text):
        for number, cx, cy in re.findall(r'^(\d+) (?:".*?" )?([-\d.]+) ([-\d.]+) ', text, re.M):
            self.centres[int(number)] = {"cx": float(cx), "cy": float(cy)}
        if "call finish" in text:
            return None
        number, way, amount = re.search(r"- Move element (\d+) (\w+) by ([\d.]+):", text).groups()
        axis = "cx" if way in ("left", "right") else "cy"
        centre = self.centres[int(number)]
        centre[axis] += float(amount) * (-1 if way in ("left", "up") else 1)
        return {"action": "PLACE", "element_id": int(number), axis: centre[axis]}


# On these seeds, mending one defect does not bring another back.
@pytest.mark.parametrize("seed", [1, 8, 9])
def test_a_model_that_reads_only_the_tools_succeeds(tools, wire, seed):
    episode, text, picture = tools.start(task="easy", seed=seed, run="mcp", agent="mock")
    assert picture is None
    assert "The brief:" in text
    assert "NO_OP" not in text
    model = MockModel()
    while edit := model.next_edit(text):
        text, _ = tools.ok("edit", episode_id=episode, edits=[edit])
        assert "The brief:" not in text
    verdict, _ = tools.ok("finish", episode_id=episode)
    grade = wire.ok("grade", episode_id=episode)
    assert (grade["success"], grade["run"], grade["agent"]) == (True, "mcp", "mock")
    ending = f"The episode has ended in success. Score: 0.95. Steps: {grade['steps']}.\n"
    assert verdict == f"Reward: +4.95.\n{ending}"
    assert tools.ok("finish", episode_id=episode) == (ending, None)
    assert "has ended" in tools.error("edit", episode_id=episode, edits=[NUDGE])


def test_look_draws_the_episode_as_it_stands(tools, wire):
    episode, _, _ = tools.start(seed=1)
    _, before = tools.ok("look", episode_id=episode)
    edits = [{"action": "PLACE", "element_id": 1, "cx": 0.25}, NUDGE]
    tools.ok("edit", episode_id=episode, edits=edits)
    text, after = tools.ok("look", episode_id=episode)
    assert re.search(r'^1 ".*" 0\.25 .*at the start', text, re.M)
    assert max(after.size) == 768
    assert after.tobytes() != before.tobytes()
    assert tools.ok("look", episode_id=episode, picture=False) == (text, None)
    assert wire.ok("grade", episode_id=episode)["steps"] == 1


def test_an_episode_from_elsewhere_keeps_its_rules_and_its_picture(tools, wire):
    episode = wire.ok("reset", rules="classic", image={"format": "jpeg"})["episode_id"]
    text, picture = tools.ok("edit", episode_id=episode, edits=[NUDGE])
    assert picture.format == "JPEG"
    assert "Metrics: overlap" in text


def test_edits_that_arrive_together_are_all_played(tools, wire):
    episode, _, _ = tools.start()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: tools.ok("edit", episode_id=episode, edits=[NUDGE]), range(6)))
    assert wire.ok("grade", episode_id=episode)["steps"] == 6


def test_repair_tells_nothing_until_its_last_step(tools):
    episode, text, _ = tools.start(task="repair", track="language", seed=1)
    looked, picture = tools.ok("look", episode_id=episode)
    assert picture is None
    steps = [tools.ok("edit", episode_id=episode, edits=[NUDGE])[0] for _ in range(8)]
    for told in [text, looked, *steps[:-1]]:
        assert not re.search("The brief:|Defects|defect is left|Quality|Metrics", told)
    assert all(step.startswith("Reward: -0.05.") for step in steps[:-1])
    assert "ended in failure" in steps[-1]
    assert "Defects that were left" in steps[-1]


def test_hidden_boxes_are_in_no_text_and_in_no_further_picture(tools, wire):
    episode, text, picture = tools.start(track="picture", seed=1)
    edited, _ = tools.ok("edit", episode_id=episode, edits=[NUDGE])
    looked, again = tools.ok("look", episode_id=episode)
    assert max(picture.size) == max(again.size) == 1024
    for told in (text, edited, looked):
        assert not re.search(r'^\d+ (".*?" )?-?\d|Defects|at the start \d', told, re.M)
    blind = wire.ok("reset", show=["brief"])["episode_id"]
    assert tools.ok("look", episode_id=blind)[1] is None


def test_an_invalid_edit_is_an_error_that_costs_its_step(tools, wire):
    episode, _, _ = tools.start()
    text = tools.error("edit", episode_id=episode, edits=[NUDGE, {**NUDGE, "element_id": 40}])
    assert re.search(r"the step is lost: edits\[1\].*40", text)
    assert wire.ok("grade", episode_id=episode)["steps"] == 1
    tools.ok("look", episode_id=episode, picture=False)


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (None, "edits: missing"),
        ([], "a list of 1 to 512"),
        ([NUDGE] * 513, "a list of 1 to 512"),
        (json.dumps([NUDGE]), "edits: expected a list"),
        ([7], "edits[0]: expected a map"),
        ([{}], "edits[0].action: missing"),
        ([NUDGE, {"action": "PLACE", "cx": 0.5}], "edits[1]: it needs element_id"),
        ([{"action": "PLACE", "element_id": 0, "left": 0.5}], '"left"'),
    ],
)
def test_a_malformed_edit_is_explained_and_costs_nothing(tools, wire, edits, words):
    episode, _, _ = tools.start()
    assert words in tools.error("edit", episode_id=episode, edits=edits)
    assert wire.ok("grade", episode_id=episode)["steps"] == 0


def with_element(**changes):
    return {**LAYOUT, "elements": [{**LAYOUT["elements"][0], **changes}]}


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("paint", {}, "there are start, look"),
        ("start", {"level": "easy"}, 'unknown field "level"'),
        ("start", {"task": "impossible"}, "task: "),
        ("start", {"layout": with_element(bbox=[9, 9, 90, 90])}, "layout.elements[0].bbox"),
        ("look", {}, "episode_id: missing"),
        ("finish", {"episode_id": "nobody"}, 'no episode "nobody"'),
        ("check", {}, "layout: missing"),
        ("check", {"layout": "slide.json"}, "layout: expected a map"),
        ("check", {"layout": with_element(bbox=[9, 9, 90, 90])}, "pixels"),
        ("check", {"layout": {**LAYOUT, "elements": LAYOUT["elements"] * 257}}, "256"),
        ("refine", {"layout": with_element(lokced=True)}, 'did you mean "locked"'),
        ("refine", {"layout": LAYOUT, "noise": 2}, "noise: 2 must be"),
    ],
)
def test_a_bad_call_is_a_tool_error_that_names_its_cause(tools, name, arguments, words):
    assert words in tools.error(name, **arguments)


def test_check_and_refine_agree_with_the_commands(tools, layoutenv, tmp_path):
    (report,) = json.loads(layoutenv("check", SLIDE, "--json", status=1).stdout)["layouts"]
    text, picture = tools.ok("check", layout=LAYOUT, picture=True)
    assert text.splitlines()[1:] == [f"- {defect['text']}" for defect in report["defects"]]
    assert max(picture.size) == 768

    layoutenv("refine", SLIDE, "-o", "refined", "--no-pictures")
    expected = json.loads((tmp_path / "refined/layouts.jsonl").read_text())["elements"]
    text, _ = tools.ok("refine", layout=LAYOUT)
    assert text.endswith("No defect is left.\n")
    refined = json.loads(SLIDE.read_text())
    for number, bbox in json.loads(text.splitlines()[1]).items():
        refined["elements"][int(number)]["bbox"] = bbox
    for ours, theirs in zip(refined["elements"], expected, strict=True):
        assert ours["bbox"] == pytest.approx(theirs["bbox"], abs=1e-6)
    assert tools.ok("check", layout=refined) == ("No defects.\n", None)


def test_a_layouts_paths_reach_only_the_dataset_folders(tools, tmp_path):
    Image.new("RGB", (64, 64), "red").save(private := tmp_path / "private.png")
    plain = with_element()
    named = {**with_element(layer_image_path=str(private)), "image_path": str(private)}
    for name in ("check", "refine"):
        text, picture = tools.ok(name, layout=named, picture=True)
        assert "The background was not read" in text
        assert picture.tobytes() == tools.ok(name, layout=plain, picture=True)[1].tobytes()
    assert "dataset" in tools.error("start", layout=named, mode="vlm")
    served = {**plain, "image_path": "media/background0.png"}
    assert tools.start(layout=served, mode="vlm")[2] is not None


def test_a_fair_server_with_a_token_keeps_its_rules(processes, keys):
    processes.serve("--no-oracles", "--workers", 1, "--token-file", keys.token_file, http=ANY_PORT)
    bearer = f"Bearer {keys.token}"
    Http(processes.url).post("/mcp", rpc("tools/list"), status=401)
    foreign = {"Authorization": bearer, "Origin": "https://example.com"}
    Http(processes.url).post("/mcp", rpc("tools/list"), status=403, **foreign)
    with connected(processes.url, Authorization=bearer) as tools:
        for name in ("check", "refine"):
            assert "--no-oracles" in tools.error(name, layout=LAYOUT)
        episode, _, _ = tools.start(split="test", seed=1)
        assert "failure" in tools.ok("finish", episode_id=episode)[0]


def test_check_waits_for_a_worker_to_say_whether_it_is_allowed(processes):
    processes.broker()
    processes.gateway()
    with connected(processes.url) as tools:
        assert "no worker has joined" in tools.error("check", layout=LAYOUT)


def test_the_transport_has_no_sessions_and_no_streams(shared_fleet):
    http = Http(shared_fleet.url)
    for asked, agreed in [("2025-06-18", "2025-06-18"), ("1999-01-01", "2025-11-25")]:
        reply = http.post("/mcp", rpc("initialize", protocolVersion=asked))
        assert reply["result"]["protocolVersion"] == agreed
    assert http.post("/mcp", {"jsonrpc": "2.0", "method": "notifications/x"}, status=202) is None
    assert [http.ask(method, "/mcp").status for method in ("GET", "DELETE")] == [405, 405]
    allowed = http.ask("OPTIONS", "/mcp").getheader("Access-Control-Allow-Headers")
    assert "MCP-Protocol-Version" in allowed


def test_the_newest_version_needs_no_handshake(shared_fleet):
    def ask(method, status=200, version=NEWEST, headers=None, **params):
        meta = {"io.modelcontextprotocol/protocolVersion": version}
        sent = {"MCP-Protocol-Version": version, "Mcp-Method": method, **(headers or {})}
        return Http(shared_fleet.url).post(
            "/mcp", rpc(method, _meta=meta, **params), status, **sent
        )

    assert NEWEST in ask("server/discover")["result"]["supportedVersions"]
    assert ask("tools/list")["result"].keys() == {"tools", "resultType", "cacheScope", "ttlMs"}
    result = ask("tools/call", headers={"Mcp-Name": "start"}, name="start")["result"]
    assert (result["isError"], result["resultType"]) == (False, "complete")
    mismatch = ask("tools/call", 400, headers={"Mcp-Name": "look"}, name="start")
    assert mismatch["error"]["code"] == -32020
    assert ask("initialize", 404)["error"]["code"] == -32601
    error = ask("tools/list", 400, version="2999-01-01")["error"]
    assert (error["code"], error["data"]["supported"][0]) == (-32022, NEWEST)
