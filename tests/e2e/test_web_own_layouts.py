"""A layout that is dropped on the page: its defects, its locks and groups, and its download."""

import io
import json
from pathlib import Path

import pytest
from fleet import ANY_PORT, Processes
from layout_files import read_lines, sample
from page_steps import await_step, drag, drop, episode_of, expect, outline, play, press, sentences
from pptx import Presentation
from web import Http

LAYOUTS = Path(__file__).parent / "layouts"

# No number here outlasts rounding, and few outlast the way to a centre and a size and back.
PRECISE = {
    "id": "spring sale",
    "canvas_size": [1080, 1350],
    "elements": [
        {
            "type": "title",
            "text": "Früh & spät " * 100,
            "bbox": [0.1, 1 / 13, 0.7, 1 / 7],
            "font_size": 37.3,
        },
        {"type": "logo", "bbox": [0.812345678, 0.03, 0.93, 1 / 9], "locked": True},
        {"type": "picture", "bbox": [0.1, 0.3, 1 / 3, 0.47], "group": "offer"},
        {"type": "text", "text": "Half", "bbox": [0.41, 0.3, 0.7, 0.47], "group": "offer"},
    ],
    "brief": [{"kind": "line", "elements": [0, 2], "anchor": "LEFT"}],
}


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("own")) as started:
        started.serve(http=ANY_PORT)
        yield started


def play_chosen(page):
    press(page, "Play this layout")
    expect(page.get_by_role("button", name="Download")).to_be_visible()
    await_step(page, 0)


def play_dropped(page, fleet, layout):
    play(page, fleet)
    drop(page, mine_json=json.dumps(layout).encode())
    play_chosen(page)


def download(page):
    with page.expect_download() as saved:
        press(page, "Download")
    return json.loads(saved.value.path().read_text())


def let_it_finish(page):
    press(page, "Let it finish")
    expect(page.get_by_role("status")).to_contain_text("successNo defect is left")


def boxes_of(layout):
    return [element["bbox"] for element in layout["elements"]]


def defects_of(layoutenv, file, status):
    layouts = json.loads(layoutenv("check", file, "--json", status=status).stdout)["layouts"]
    return [[defect["text"] for defect in layout["defects"]] for layout in layouts]


def test_a_finished_layout_has_no_defect_and_is_left_alone(page, fleet):
    given = json.loads((LAYOUTS / "web-clean-slide.json").read_text())
    play_dropped(page, fleet, given)
    expect(page.get_by_role("region", name="Brief")).to_contain_text("No defect is left")
    let_it_finish(page)
    assert download(page) == given


@pytest.mark.parametrize(
    "name", ["group-shifted", "off-canvas", "too-wide", "order-swapped", "control-three-px"]
)
def test_the_page_finds_and_mends_what_the_commands_do(page, fleet, layoutenv, tmp_path, name):
    file = LAYOUTS / f"{name}.json"
    given = json.loads(file.read_text())
    play_dropped(page, fleet, given)
    (defects,) = defects_of(layoutenv, file, status=1)
    expect(sentences(page, "Defects")).to_have_text(defects)

    let_it_finish(page)
    result = download(page)
    layoutenv("refine", file, "-o", "refined", "--no-pictures")
    (refined,) = read_lines(tmp_path / "refined/layouts.jsonl")
    for before, own, wanted in zip(*map(boxes_of, (given, result, refined)), strict=True):
        assert own == (before if wanted == before else pytest.approx(wanted, abs=0.002))
    (tmp_path / "result.json").write_text(json.dumps(result))
    assert defects_of(layoutenv, "result.json", status=0) == [[]]


def test_a_careless_drag_meets_an_inferred_brief(page, fleet):
    play_dropped(page, fleet, json.loads((LAYOUTS / "group-shifted.json").read_text()))
    drag(page, outline(page, 2).get_by_text("2"), 0.006, -0.055)  # Its text covers its middle.
    expect(page.get_by_role("status")).to_have_text("No defect is left. Finish to succeed.")


def test_the_download_is_the_file_but_for_the_edits_and_outlasts_undo_and_reload(page, fleet):
    play_dropped(page, fleet, PRECISE)
    first = episode_of(page)
    with page.expect_download() as saved:
        press(page, "Download")
    assert saved.value.suggested_filename == "spring sale-edited.json"
    assert download(page) == PRECISE

    for step, element in enumerate([0, 3]):
        action = {"action": "PLACE", "element_id": element, "cx": 0.54321}
        fleet.wire().ok("step", episode_id=first, step=step, action=action)
    page.reload()
    await_step(page, 2)
    press(page, "Undo")
    await_step(page, 1)
    assert episode_of(page) != first
    page.reload()
    title, *others = PRECISE["elements"]
    moved = {**title, "bbox": [0.24321, 1 / 13, 0.84321, 1 / 7]}
    assert download(page) == {**PRECISE, "elements": [moved, *others]}


def test_a_lock_holds_against_a_drag_and_a_group_moves_as_one(page, fleet):
    play_dropped(page, fleet, PRECISE)
    status = page.get_by_role("status")
    drag(page, outline(page, 1), 0, 0.2)
    expect(status).to_have_text("Element 1 is locked.")
    outline(page, 3).click()
    drag(page, outline(page, 3).locator(".handle"), 0.1, 0.1)
    expect(status).to_have_text("Element 3 is in a group, and keeps its size.")
    page.get_by_label("Snap to lines").uncheck()
    drag(page, outline(page, 3), 0, 0.2)
    await_step(page, 1)
    given, now = boxes_of(PRECISE), boxes_of(download(page))
    assert now[:2] == given[:2]
    assert now[2][1] == now[3][1] == pytest.approx(0.5, abs=0.005)


def test_what_is_locked_may_stick_out(page, fleet):
    locked = json.loads((LAYOUTS / "off-canvas.json").read_text())
    for element in locked["elements"]:
        element["locked"] = True
    play_dropped(page, fleet, locked)
    expect(page.get_by_role("region", name="Brief")).to_contain_text("No defect is left")


def test_the_solver_keeps_locks_and_groups(page, fleet):
    grouped = sample([[0.1, 0.1, 0.6, 0.2], [0.3, 0.4, 0.5, 0.5], [0.6, 0.43, 0.9, 0.6]])
    grouped["brief"] = [{"kind": "line", "elements": [0, 1], "anchor": "LEFT"}]
    grouped["elements"][0]["locked"] = True
    for element in grouped["elements"][1:]:
        element["group"] = "pair"
    play_dropped(page, fleet, grouped)
    let_it_finish(page)
    title, first, second = boxes_of(download(page))
    assert title == [0.1, 0.1, 0.6, 0.2]
    assert first == pytest.approx([0.1, 0.4, 0.3, 0.5], abs=0.003)
    assert second == pytest.approx([0.4, 0.43, 0.7, 0.6], abs=0.003)


def test_a_deck_lists_its_slides_and_one_is_played(page, fleet, layoutenv, tmp_path):
    deck = Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Tea"
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    for row, left in enumerate([900_000, 900_000, 990_000, 900_000]):
        shapes.add_textbox(left, (row + 1) * 1_000_000, 5_000_000, 600_000).text = f"Point {row}"
    content = io.BytesIO()
    deck.save(content)
    (tmp_path / "talk.pptx").write_bytes(content.getvalue())

    play(page, fleet)
    drop(page, talk_pptx=content.getvalue())
    slides = page.get_by_role("dialog").get_by_label("Layout", exact=True)
    expect(slides.locator("option")).to_have_text(["talk/1 (1 element)", "talk/2 (4 elements)"])
    slides.select_option(index=1)
    play_chosen(page)
    expect(sentences(page, "Defects")).to_have_text(defects_of(layoutenv, "talk.pptx", status=1)[1])
    let_it_finish(page)
    result = download(page)
    assert (result["id"], result["elements"][2]["text"]) == ("talk/2", "Point 2")
    left = 900_000 / deck.slide_width
    assert [box[0] for box in boxes_of(result)] == pytest.approx([left] * 4, abs=0.002)


def test_without_oracles_there_is_no_download(processes, page):
    processes.serve("--no-oracles", http=ANY_PORT)
    play_dropped(page, processes, PRECISE)
    expect(page.get_by_role("button", name="Download")).to_be_disabled()
    Http(processes.url).get(f"/web/api/corners?episode_id={episode_of(page)}", status=403)
