"""The page at /web under rules with a brief: its marks, dragging, and what episodes hide."""

import re

import pytest
from browser import PHONE
from fleet import ANY_PORT, Processes
from layout_files import sample
from page_steps import (
    await_step,
    drag,
    episode_of,
    expect,
    outline,
    path_of,
    play,
    press,
    sentences,
)

# The second is 0.2 right of its line, and the third has a gap of 0.3 where it needs about 0.1.
ASKEW = sample(
    [[0.1, 0.1, 0.6, 0.2], [0.3, 0.3, 0.7, 0.4], [0.1, 0.7, 0.4, 0.8]],
    brief=[
        {"kind": "line", "elements": [0, 1, 2], "anchor": "LEFT"},
        {"kind": "stack", "elements": [0, 1, 2], "min": 0.098, "max": 0.102},
    ],
)
# About three pixels, which is more than the tolerance of 0.003.
SLIP = 0.006


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("brief")) as started:
        started.serve(http=ANY_PORT)
        yield started


def seen(fleet, episode):
    return fleet.wire().ok("state", episode_id=episode, image=False)["observation"]


def actions_of(fleet, episode):
    return [step["action"] for step in fleet.wire().ok("trajectory", episode_id=episode)["steps"]]


def box_of(page, selector):
    """Its left, top, width and height, in fractions of the canvas."""
    sheet, box = page.locator(".sheet").bounding_box(), page.locator(selector).bounding_box()
    lengths = [box["x"] - sheet["x"], box["y"] - sheet["y"], box["width"], box["height"]]
    sides = [sheet["width"], sheet["height"]] * 2
    return pytest.approx([a / b for a, b in zip(lengths, sides, strict=True)], abs=0.01)


def test_rules_and_defects_are_listed_and_drawn(page, fleet):
    shown = seen(fleet, play(page, fleet, sample=ASKEW))
    rules, defects = sentences(page, "Rules"), sentences(page, "Defects")
    expect(defects).to_have_text([defect["text"] for defect in shown["defects"]])
    expect(rules).to_contain_text([rule["text"] for rule in shown["brief"]])
    expect(rules.get_by_role("img", name="broken")).to_have_count(2)
    expect(rules.get_by_role("img", name="met")).to_have_count(len(shown["brief"]) - 2)

    arrows = page.locator(".arrow")
    expect(arrows).to_have_text(["0.200", "0.200"])
    assert box_of(page, ".arrow.left") == [0.1, 0.35, 0.2, 0]
    assert box_of(page, ".arrow.up") == [0.25, 0.5, 0, 0.2]

    defects.filter(has_text="element 1 left").hover()
    expect(arrows).to_have_count(1)
    assert box_of(page, ".guide") == [0.1, 0.1, 0, 0.7]

    outline(page, 2).click()
    expect(page.get_by_text("The rules of element 2")).to_be_visible()
    assert box_of(page, ".band") == [0.1, 0.498, 0.3, 0.004]
    expect(arrows).to_have_count(1)
    page.keyboard.press("Escape")
    expect(arrows).to_have_count(2)

    rules.first.focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".measure.met")).to_have_text("0.100")
    assert box_of(page, ".measure.broken") == [0.38, 0.4, 0, 0.3]
    assert actions_of(fleet, episode_of(page)) == []


def test_every_sentence_of_a_dense_brief_can_be_pointed_at(page, fleet):
    play(page, fleet, task="compose", mode="vlm", image=False, seed=11)
    unmarked = page.evaluate(
        """() => [...document.querySelectorAll(".sentences button")].filter((sentence) => {
          sentence.focus();
          const marks = [...document.querySelectorAll(".mark")];
          return !marks.length || marks.some(({style}) => /NaN|Infinity/.test(style.cssText));
        }).map(({textContent}) => textContent)"""
    )
    assert [text for text in unmarked if "may overlap" not in text] == []


def test_careless_drags_snap_and_meet_the_brief(page, fleet):
    episode = play(page, fleet, sample=ASKEW)
    drag(page, outline(page, 1), -0.2 + 2 * SLIP, SLIP, release=False)
    expect(page.locator(".guide.snap")).to_be_visible()
    page.keyboard.press("Escape")
    page.mouse.up()
    drag(page, outline(page, 1), -0.2 + 2 * SLIP, SLIP)
    await_step(page, 1)
    drag(page, outline(page, 2), 2 * SLIP, -0.2 - SLIP)
    expect(page.get_by_role("status")).to_have_text("No defect is left. Finish to succeed.")
    expect(page.locator(".mark")).to_have_count(0)
    press(page, "Finish")
    expect(page.get_by_role("status")).to_contain_text(re.compile("success.*No defect is left"))
    place = {"action": "PLACE", "param": "NONE", "magnitude": "MEDIUM"}
    assert actions_of(fleet, episode)[:-1] == [
        {**place, "element_id": 1, "cx": 0.3},
        {**place, "element_id": 2, "cy": 0.55},
    ]


def test_a_drag_snaps_to_the_canvas_centre_and_to_equal_gaps_unless_that_is_off(page, fleet):
    episode = play(page, fleet, sample=ASKEW, show=["boxes"])
    drag(page, outline(page, 2), 0.25 + 2 * SLIP, -0.2 + SLIP)
    await_step(page, 1)
    page.get_by_label("Snap to lines").uncheck()
    drag(page, outline(page, 2), 2 * SLIP, 0)
    await_step(page, 2)
    snapped, free = actions_of(fleet, episode)
    assert (snapped["cx"], snapped["cy"]) == (0.5, 0.55)
    assert free["cx"] == pytest.approx(0.5 + 2 * SLIP, abs=0.004)


@pytest.mark.parametrize("show", [["boxes"], ["boxes", "brief", "defects", "score"]], ids=len)
def test_a_plate_takes_along_what_lies_on_it(page, fleet, show):
    layout = sample([[0.1, 0.1, 0.7, 0.4], [0.2, 0.12, 0.6, 0.2], [0.2, 0.8, 0.5, 0.9]])
    layout["elements"][0].update(type="Underlay", text="")
    episode = play(page, fleet, sample=layout, show=show)
    drag(page, outline(page, 0), 0, 0.1)
    await_step(page, 1)
    assert actions_of(fleet, episode)[0]["element_ids"] == [0, 1]
    page.get_by_label("With contents").uncheck()
    drag(page, outline(page, 0), 0, 0.2)
    await_step(page, 2)
    centres = [element["cy"] for element in seen(fleet, episode)["elements"]]
    assert centres == pytest.approx([0.55, 0.26, 0.85], abs=0.004)


def test_the_handle_resizes_and_snaps_to_the_size_in_the_brief(page, fleet):
    layout = sample(brief=[{"kind": "size", "elements": [1], "w": 0.6, "h": 0.25}])
    episode = play(page, fleet, sample=layout)
    outline(page, 1).click()
    drag(page, page.locator(".selected .handle"), 0.2 - 2 * SLIP, 0.05 + SLIP)
    await_step(page, 1)
    element = seen(fleet, episode)["elements"][1]
    assert [element[name] for name in ("cx", "cy", "w", "h")] == [0.4, 0.425, 0.6, 0.25]


@pytest.mark.parametrize("page", [{"has_touch": True}], indirect=True, ids=["touch"])
def test_a_finger_drags_on_a_phone(page, fleet):
    page.set_viewport_size(PHONE)
    episode = play(page, fleet, sample=ASKEW)
    start, end = path_of(page, outline(page, 2), 0, -0.2 + 2 * SLIP)
    screen = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    await_step(page, 1)
    assert actions_of(fleet, episode)[0]["cy"] == 0.55


@pytest.mark.parametrize("options", [{"rules": "standard-v1"}, {"track": "discrete"}], ids=str)
def test_without_place_a_drag_only_selects(page, fleet, options):
    episode = play(page, fleet, sample=sample(), **options)
    expect(page.get_by_label("Snap to lines")).to_have_count(0)
    drag(page, outline(page, 1), 0.1, 0)
    page.keyboard.press("g")
    await_step(page, 1)
    assert [(a["action"], a["element_id"]) for a in actions_of(fleet, episode)] == [("SNAP", 1)]


def test_the_solver_hints_at_one_element_and_finishes_with_a_list(page, fleet):
    episode = play(page, fleet, task="medium", seed=3)
    press(page, "Hint")
    expect(page.locator(".ghost")).to_be_visible()
    press(page, "Take it")
    await_step(page, 1)
    press(page, "Let it finish")
    expect(page.get_by_role("status")).to_contain_text(re.compile("success.*No defect is left"))
    expect(page.get_by_role("img", name="Q by step")).to_contain_text("no defect is left: 12")
    steps = fleet.wire().ok("trajectory", episode_id=episode)["steps"]
    assert [(step["action"]["action"], step["note"]) for step in steps[:2]] == [
        ("PLACE", {"hint": True}),
        ("LIST", {"agent": "solver"}),
    ]


def test_a_repair_is_played_blind_and_revealed_at_its_end(page, fleet):
    wire = fleet.wire()
    play(page, fleet)
    expect(page.get_by_label("Task")).to_contain_text("compose")
    page.get_by_label("Task").select_option("repair")
    page.get_by_label("Seed").fill("5")
    press(page, "New episode")
    expect(page.get_by_text("are hidden until the end")).to_be_visible()
    episode = episode_of(page)
    await_step(page, 0)
    expect(page.locator(".mark")).to_have_count(0)
    expect(page.get_by_role("region", name="Score")).to_be_hidden()
    for name in ["Hint", "Let it finish", "Saliency"]:
        expect(page.get_by_role("button", name=name)).to_be_disabled()

    # A twin that has ended tells the test what a person would see to be wrong.
    page.get_by_label("With contents").uncheck()
    for step in range(1, 9):
        twin = wire.ok("fork", episode_id=episode)["episode_id"]
        defects = wire.ok("step", episode_id=twin, step=step - 1, action=0)["observation"][
            "defects"
        ]
        if not defects:
            break
        worst = defects[0]
        dx, dy = {"RIGHT": (1, 0), "LEFT": (-1, 0), "DOWN": (0, 1), "UP": (0, -1)}[
            worst["direction"]
        ]
        page.get_by_label("Element", exact=True).select_option(index=worst["elements"][0])
        drag(page, outline(page, worst["elements"][0]), dx * worst["amount"], dy * worst["amount"])
        await_step(page, step)
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^PLACE [^Q]*$"))

    page.get_by_role("link", name="Episodes").click()
    expect(page.get_by_role("row", name="repair playing")).to_contain_text("hidden")
    page.goto(f"{fleet.url}/web/#/episodes/{episode}?step=1")
    await_step(page, 1)
    expect(page.get_by_text("are hidden until the end")).to_be_visible()
    page.get_by_role("link", name="Play").click()
    press(page, "Finish")
    expect(page.get_by_role("status")).to_contain_text(re.compile("success.*No defect is left"))
    expect(page.get_by_role("img", name="Q by step")).to_have_accessible_name(re.compile("12.000"))
    expect(sentences(page, "Rules")).to_have_count(len(seen(fleet, episode)["brief"]))
    page.get_by_role("link", name="replay").click()
    expect(page.locator(".arrow").first).to_be_visible()


def test_an_episode_that_hides_its_boxes_is_played_from_the_picture(page, fleet):
    play(page, fleet, task="easy", track="picture", image=False, seed=1)
    sentences(page, "Rules").first.hover()
    expect(page.locator(".mark, .outline:visible")).to_have_count(0)
    page.get_by_role("group", name="Canvas").click()
    page.keyboard.press("ArrowUp")
    await_step(page, 1)
    press(page, "Finish")
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"failure\d+ defects? left"))
    expect(outline(page, 0)).to_be_visible()


def test_a_replay_spells_out_lists_and_odd_actions(page, fleet):
    wire = fleet.wire()
    episode = wire.ok("reset", sample=ASKEW)["episode_id"]
    edits = [
        {"action": "ALIGN", "element_id": 1, "param": "LEFT", "target_id": 0},
        {"action": "ALIGN", "element_ids": [0, 1], "param": "CENTER_X", "target_id": "canvas"},
        1 + 31 + 8,
    ]
    odd = {"action": "PLACE", "cx": "<b>", "element_ids": [{"toString": 1}]}
    for step, action in enumerate([edits, odd, [None]]):
        wire.ok("step", episode_id=episode, step=step, action=action)
    page.goto(f"{fleet.url}/web/#/episodes/{episode}?step=1")
    expect(page.get_by_role("list", name="Steps").locator("code")).to_have_text(
        ["start", "LIST of 3", 'PLACE {"toString":1} cx "<b>"', "LIST of 1"]
    )
    expect(page.locator("pre")).to_have_text(
        "ALIGN 1 LEFT to 0\nALIGN 0+1 CENTER_X to the canvas\nMOVE 1 LEFT LARGE"
    )
    expect(page.locator(".selected")).to_have_text(["0", "1"])
    page.get_by_role("slider").fill("3")
    await_step(page, 3)


def test_tracks_stay_apart_in_the_lists(page, fleet):
    wire = fleet.wire()
    for track in ["discrete", "language"]:
        episode = wire.ok("reset", track=track, seed=1, run="tracks", agent="ann")["episode_id"]
        wire.ok("step", episode_id=episode, step=0, action=0)
    page.goto(f"{fleet.url}/web/#/runs?run=tracks")
    expect(page.locator(".leaderboard h2")).to_contain_text(["discrete track", "language track"])
    page.get_by_role("link", name="ann").first.click()
    for track in ["discrete", "language"]:
        expect(page.get_by_role("row", name=f"{track} track")).to_have_count(1)
