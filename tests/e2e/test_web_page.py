"""The page at /web, in a browser."""

import codecs
import http.client
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from browser import PHONE
from fleet import ANY_PORT, PATIENCE, Processes
from layout_files import BOXES, background, sample
from page_steps import await_step, drop, episode_of, expect, outline, play, press
from web import NUDGE

MARKUP = "<img src=x onerror=alert(1)>"
ODD_ID = "a/b?c=1&d#%20<i>"


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    """Its store has a model's episode, whose every text looks like markup, and 60 short ones."""
    with Processes(tmp_path_factory.mktemp("page")) as started:
        started.serve(http=ANY_PORT)
        wire = started.wire()
        for seed in range(60):
            episode = wire.ok("reset", seed=seed, run="sweep", agent=["ann", "bob"][seed % 2])
            if seed < 56:
                wire.ok("step", episode_id=episode["episode_id"], step=0, action=1 + seed)
                wire.ok("step", episode_id=episode["episode_id"], step=1, action=0)
        layout = sample()
        layout["elements"][0].update(type=MARKUP, text=MARKUP)
        layout["brief"] = [{"kind": "centred", "elements": [0], "anchor": "CENTER_X"}]
        wire.ok("reset", episode_id=ODD_ID, sample=layout, run=MARKUP, agent=MARKUP)
        for step, action in enumerate([NUDGE, {"action": MARKUP}, NUDGE, 0]):
            note = {"reply": f"{MARKUP} {step}", "prompt": [{"role": "user", "content": MARKUP}]}
            wire.ok("step", episode_id=ODD_ID, step=step, action=action, note=note)
        yield started


def actions_of(wire, episode):
    steps = wire.ok("trajectory", episode_id=episode)["steps"]
    return [" ".join(map(str, step["action"].values())) for step in steps]


def test_an_episode_is_played_by_mouse_and_keyboard(page, fleet):
    wire = fleet.wire()
    page.goto(fleet.url)
    await_step(page, 0)
    first = episode_of(page)
    page.get_by_label("Task").select_option("easy")
    page.get_by_label("Seed").fill("7")
    press(page, "New episode")
    expect(page.get_by_text("of 50 · easy · seed 7")).to_be_visible()
    episode = episode_of(page)
    assert episode != first

    outline(page, 1).get_by_text("1").click()  # Another element covers its middle.
    quality = wire.ok("lookahead", episode_id=episode)["quality"]
    promised = f"{quality[1 + 31 + 8] - quality[0]:+.3f}".replace("-", "\N{MINUS SIGN}")
    left = page.get_by_role("button", name="Move left large")
    expect(left).to_have_text(promised)
    left.hover()
    expect(page.locator(".ghost")).to_be_visible()
    page.get_by_text("Every action's effect on each metric").click()
    expect(page.get_by_role("row", name="MOVE 1 LEFT LARGE")).to_contain_text(promised)
    left.click()
    expect(page.get_by_role("status")).to_have_text(f"MOVE 1 LEFT LARGE: Q {promised}")

    for key in ["2", "ArrowUp", "m", "Shift+ArrowRight", "p", "w", "0", "g"]:
        page.keyboard.press(key)
    await_step(page, 5)
    press(page, "Saliency")
    expect(page.get_by_alt_text("Saliency map")).to_be_visible()
    page.reload()
    await_step(page, 5)
    press(page, "Finish")
    expect(page.get_by_role("status")).to_contain_text("in 6 steps")
    assert actions_of(wire, episode) == [
        "1 MOVE LEFT LARGE",
        "2 MOVE UP MEDIUM",
        "2 RESIZE WIDER LARGE",
        "1 ALIGN CENTER_X LARGE",
        "0 SNAP GRID LARGE",
        "0 NO_OP NONE MEDIUM",
    ]


def test_hint_undo_and_an_agent_that_finishes_under_older_rules(page, fleet):
    wire = fleet.wire()
    episode = play(page, fleet, seed=3, rules="standard-v1")
    expect(page.get_by_role("img", name="Q by step")).to_contain_text("goal")
    expect(page.get_by_role("region", name="Brief")).to_have_count(0)
    expect(page.get_by_label("Task").locator("option")).to_have_text(["easy", "medium", "hard"])
    best = max(wire.ok("lookahead", episode_id=episode)["quality"])
    press(page, "Hint")
    press(page, "Take it")
    await_step(page, 1)
    (hinted,) = wire.ok("trajectory", episode_id=episode)["steps"]
    assert (hinted["quality_score"], hinted["note"]) == (pytest.approx(best), {"hint": True})

    press(page, "Undo")
    await_step(page, 0)
    fork = episode_of(page)
    press(page, "Let it finish")
    expect(page.get_by_role("status")).to_contain_text("success")
    grade = wire.ok("grade", episode_id=fork)
    assert (grade["parent"], grade["agent"], grade["done"]) == (episode, "human", True)
    assert wire.ok("trajectory", episode_id=fork)["steps"][0]["note"] == {"agent": "beam"}
    assert len(actions_of(wire, episode)) == 1


def test_an_episode_that_moved_on_elsewhere_is_caught_up_with(page, fleet):
    episode = play(page, fleet, seed=3)
    fleet.wire().ok("step", episode_id=episode, step=0, action=NUDGE)
    press(page, "Snap grid")
    expect(page.get_by_role("alert")).to_contain_text("moved on elsewhere")
    await_step(page, 1)
    page.complaints.excuse("409")


def test_a_dropped_layout_reads_as_the_commands_read_it(page, fleet):
    play(page, fleet)
    dialog = page.get_by_role("dialog")
    drop(page, broken_json=b'{"canvas_size": [400, 800],\n "elements": [}')
    expect(dialog.get_by_role("alert")).to_contain_text(re.compile("broken.json.*line 2"))

    pixels = [[x1 * 400, y1 * 800, x2 * 400, y2 * 800] for x1, y1, x2, y2 in BOXES]
    layout = sample(pixels, id=MARKUP, image_path="C:\\posters\\sea.png")
    layout["elements"][0]["type"] = MARKUP
    text = codecs.BOM_UTF16_LE + json.dumps(layout).encode("utf-16-le")
    drop(page, mine_json=text, other_png=b"not it", sea_png=background())
    expect(dialog.get_by_role("alert")).to_contain_text("set Units to pixels")
    dialog.get_by_label("Units").select_option("pixels")
    expect(dialog.get_by_label("Layout", exact=True)).to_have_text(f"{MARKUP} (3 elements)")
    press(page, "Play this layout")

    expect(page.get_by_role("button", name=f"Element 0: {MARKUP}")).to_be_visible()
    seen = fleet.wire().ok("state", episode_id=episode_of(page))["observation"]
    expect(page.get_by_role("region", name="Brief")).to_contain_text("its brief is inferred")
    assert (seen["elements"][1]["cx"], seen["saliency"]) == (0.3, "estimated")
    page.complaints.excuse("422")


def test_the_chosen_layout_outlasts_a_change_of_units(page, fleet):
    play(page, fleet)
    drop(page, two_json=json.dumps([sample(), sample(BOXES[:2])]).encode())
    layout = page.get_by_label("Layout", exact=True).and_(page.locator("select"))
    layout.select_option("2 (2 elements)")
    with page.expect_request("**/api/layouts*"):
        page.get_by_label("Units").select_option("fractions")
    expect(layout).to_have_value("2 (2 elements)")


def test_episodes_are_listed_from_the_newest_and_filtered(page, fleet):
    rows = page.locator("tbody tr")
    page.goto(f"{fleet.url}/web/#/episodes?run=sweep")
    expect(rows).to_have_count(50)
    expect(rows.first).to_contain_text("playing")
    press(page, "Show more")
    expect(rows).to_have_count(60)
    page.get_by_label("Outcome").select_option("playing")
    expect(rows).to_have_count(4)
    page.get_by_label("Agent").fill("ann")
    page.get_by_label("Begun").select_option("day")
    expect(rows).to_have_count(2)
    page.reload()
    expect(rows).to_have_count(2)
    page.get_by_label("Agent").press("Escape")
    expect(rows).to_have_count(4)
    page.get_by_label("Task").select_option("hard")
    expect(page.get_by_text("No episode matches")).to_be_visible()


def test_a_replay_is_scrubbed_linked_to_and_forked(page, fleet):
    page.goto(f"{fleet.url}/web/#/episodes?task=custom&outcome=failure")
    page.get_by_role("row", name=MARKUP).get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP} on custom")
    start = page.get_by_alt_text("The layout at step 0").get_attribute("src")
    page.get_by_role("slider").fill("3")
    assert page.get_by_alt_text("The layout at step 3").get_attribute("src") != start
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("pre").first).to_have_text(f"{MARKUP} 1")
    expect(page.get_by_text("is not one of MOVE")).to_be_visible()
    page.get_by_role("img", name="Q by step").click(position={"x": 2, "y": 50})
    await_step(page, 0)
    press(page, "Next step")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Copy link")
    expect(page.get_by_text("Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto(link.replace("#/episodes", "#/play"))
    expect(page.get_by_text("This episode is an agent's")).to_be_visible()
    page.goto(link)
    await_step(page, 1)
    assert page.locator("img[src=x]").count() == 0

    press(page, "Fork from this step")
    press(page, "Snap grid")
    await_step(page, 2)
    expect(page.get_by_role("option", name=f"0 · {MARKUP} · {MARKUP}")).to_have_count(1)
    grade = fleet.wire().ok("grade", episode_id=episode_of(page))
    assert (grade["parent"], grade["run"], grade["agent"]) == (ODD_ID, "web", "human")


def test_the_leaderboard_has_the_grades_and_leads_to_the_episodes(page, fleet, layoutenv):
    graded = layoutenv("grade", "--store", fleet.store, "--agent", "bob", "--json").stdout
    (bob,) = json.loads(graded)["results"]
    page.goto(f"{fleet.url}/web/#/runs")
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    row = page.get_by_role("row", name="bob")
    expect(row).to_contain_text(f"{bob['q_delta']['mean']:+.3f}".replace("-", "\N{MINUS SIGN}"))
    expect(row).to_contain_text("2 open")
    row.get_by_role("link").click()
    expect(page.get_by_role("status")).to_have_text("30 episodes")


def test_every_section_fits_a_phone(page, fleet):
    page.set_viewport_size(PHONE)
    episode = play(page, fleet)
    word = "x" * 200
    fleet.wire().ok(
        "step", episode_id=episode, step=0, action={"action": word}, note={"agent": word}
    )
    for section, mark in [
        (f"play/{episode}", ".pad"),
        (f"episodes/{episode}?step=1", ".note p"),
        ("episodes", ".listing"),
        ("runs", ".leaderboard"),
    ]:
        page.goto(f"{fleet.url}/web/#/{section}")
        expect(page.locator(mark).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], section


def test_without_oracles_the_page_says_what_is_off(processes, page):
    processes.serve("--no-oracles", http=ANY_PORT)
    play(page, processes, mode="vlm")
    expect(page.get_by_text("--no-oracles")).to_be_visible()
    press(page, "Snap grid")
    await_step(page, 1)
    for name in ["Hint", "Undo", "Let it finish", "Saliency"]:
        expect(page.get_by_role("button", name=name)).to_be_disabled()
    page.keyboard.press("u")
    page.get_by_role("link", name="replay").click()
    expect(page.get_by_role("button", name="Fork from this step")).to_be_disabled()


def test_the_page_asks_for_the_token_once(processes, page, tmp_path):
    token = "correct-horse-battery-staple-0123456789"
    (tmp_path / "token").touch(0o600)
    (tmp_path / "token").write_text(token)
    processes.serve("--token-file", tmp_path / "token", http=ANY_PORT)
    page.goto(processes.url)
    page.get_by_label("Token", exact=True).fill("a-guess")
    press(page, "Unlock")
    expect(page.get_by_text("That token is wrong.")).to_be_visible()
    page.get_by_label("Token", exact=True).fill(token)
    press(page, "Unlock")
    await_step(page, 0)
    page.complaints.excuse("401")
    page.reload()
    press(page, "Snap grid")
    await_step(page, 1)


@pytest.fixture
def proxy(fleet):
    """The port of a site whose page frames the gateway, which it serves under /lab/layout."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            if not self.path.startswith("/lab/layout/"):
                address = f"http://127.0.0.1:{self.server.server_port}/lab/layout/web"
                page = f'<link rel=icon href=data:,><iframe src="{address}" width=1300 height=800>'
                status, headers, body = 200, [("Content-Type", "text/html")], page.encode()
            else:
                gateway = http.client.HTTPConnection(urlsplit(fleet.url).netloc, timeout=PATIENCE)
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                path = self.path.removeprefix("/lab/layout")
                gateway.request(self.command, path, sent, {**self.headers, "Connection": "close"})
                response = gateway.getresponse()
                status, headers, body = response.status, response.getheaders(), response.read()
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server.server_port
        server.shutdown()


def test_the_page_works_in_another_sites_frame_and_under_a_prefix(proxy, page):
    page.goto(f"http://localhost:{proxy}/")
    frame = page.frame_locator("iframe")
    press(frame, "Snap grid")
    await_step(frame, 1)
    frame.get_by_role("link", name="replay").click()
    press(frame, "Copy link")
    expect(frame.get_by_label("Link")).to_have_value(re.compile("/lab/layout/web/#/episodes/"))
    page.complaints.excuse(f"another origin: http://127.0.0.1:{proxy}/lab/layout/")
