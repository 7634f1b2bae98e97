"""What `check` finds in users' layouts, what `refine` does about it, and `measure` as a reward."""

import copy
import io
import json
import random
from pathlib import Path

import numpy as np
import pytest
from layout_files import npy, read_lines, write_lines
from PIL import Image

LAYOUTS = Path(__file__).parent / "layouts"
FINISHED = [
    "card-padding",
    "docked-bars",
    "equal-cards",
    "full-bleed",
    "image-stretched",
    "label-off-bar",
    "web-clean-slide",
]
# The right boxes, in pixels, of the elements that must change. The first is the one at fault.
FAULTY = {
    "control-three-px": {1: [90, 260, 790, 320]},
    "far-off-canvas": {2: [890, 1160, 990, 1260]},
    "group-shifted": {2: [700, 320, 1220, 720], 3: [740, 360, 1180, 680]},
    "off-canvas": {2: [890, 1160, 990, 1260]},
    "order-swapped": {1: [90, 253.5, 990, 313.5]},
    "too-wide": {0: [90, 90, 990, 240]},
}


def load(name):
    return json.loads((LAYOUTS / f"{name}.json").read_text())


def layout(*elements, **fields):
    """Each element is a type, a box, and perhaps further keys."""
    listed = [{"type": kind, "bbox": box, **dict(*more)} for kind, box, *more in elements]
    return {"canvas_size": [1000, 1000], "elements": listed, **fields}


def boxes(sample):
    return np.array([element["bbox"] for element in sample["elements"]])


@pytest.fixture
def defects(layoutenv, tmp_path):
    def check(sample, *flags, clean=False):
        file = write_lines(tmp_path / "in.json", sample)
        done = layoutenv("check", file, "--json", *flags, status=0 if clean else 1)
        return json.loads(done.stdout)["layouts"][0]["defects"]

    return check


@pytest.fixture
def refine(layoutenv, tmp_path):
    def run(sample, *flags):
        file = write_lines(tmp_path / "in.json", sample)
        done = layoutenv("refine", file, "--json", "--no-pictures", *flags)
        [result] = read_lines(tmp_path / "in-refined/layouts.jsonl")
        return result, json.loads(done.stdout)["layouts"][0]

    return run


@pytest.fixture
def measure(layoutenv, tmp_path):
    def run(*samples):
        file = write_lines(tmp_path / "all.jsonl", *samples)
        return json.loads(layoutenv("measure", file, "--json").stdout)["layouts"]

    return run


@pytest.mark.parametrize("name", FINISHED)
def test_a_finished_layout_is_left_alone(defects, refine, measure, name):
    assert defects(load(name), clean=True) == []
    result, report = refine(load(name))
    assert (result, report["edits"]) == (load(name), [])
    assert report["initial_quality"] == measure(load(name))[0]["quality_score"] == 12


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_named_and_mended(defects, refine, measure, name):
    sample, right = load(name), FAULTY[name]
    assert {defect["elements"][0] for defect in defects(sample)} == {next(iter(right))}
    result, report = refine(sample)
    for i, element in enumerate(result["elements"]):
        if i in right:
            in_pixels = np.multiply(element["bbox"], sample["canvas_size"] * 2)
            assert in_pixels == pytest.approx(right[i], abs=0.01)
        else:
            assert element == sample["elements"][i]
    assert report["initial_quality"] == measure(sample)[0]["quality_score"] < 12
    assert (report["final_quality"], report["final_defects"]) == (12, [])
    assert refine(result)[0] == result


@pytest.mark.parametrize("name", FAULTY)
def test_a_reset_has_the_same_defects_and_refine_s_edits_win_it(defects, refine, wire, name):
    reset = wire.ok("reset", sample=load(name))
    assert reset["observation"]["defects"] == defects(load(name))
    episode = {"episode_id": reset["episode_id"]}
    for step, edit in enumerate([*refine(load(name))[1]["edits"], 0]):
        wire.ok("step", step=step, action=edit, **episode)
    assert wire.ok("grade", **episode)["success"]


def test_prints_each_defect_and_marks_it_in_a_picture(layoutenv, tmp_path):
    write_lines(tmp_path / "in.jsonl", load("docked-bars"), load("group-shifted"))
    done = layoutenv("check", "in.jsonl", "-o", "marked", "--style", "poster", status=1)
    assert done.stdout.splitlines() == [
        "group-shifted: 1 defect",
        "  card: Move element 2 up by 0.065: its top edge is off that of element 0.",
    ]
    assert "1 defect in 1 of 2 layouts" in done.stderr
    [file] = (tmp_path / "marked").glob("*.png")
    assert file.name == "defects-00001.png"
    pixels = np.asarray(Image.open(file).convert("RGB")).astype(int)
    row = pixels[round(0.7 * len(pixels))]
    red = np.flatnonzero(row[:, 0] > row[:, 1] + 30) / len(row)
    assert [red[0], red[-1]] == pytest.approx([0.365, 0.635], abs=0.01)

    done = layoutenv("check", "in.jsonl", "--index", 0, "-o", "sheet.png")
    assert done.stdout == "No defects in 1 layout.\n"
    assert Image.open(tmp_path / "sheet.png").height > 512


def test_a_text_cannot_write_to_the_terminal(layoutenv, tmp_path):
    sample = load("too-wide") | {"id": "a\x1b[2J"}
    sample["elements"][0] |= {"text": "b\x1b[2J\nc", "type": "\x1b[2JTitle"}
    write_lines(tmp_path / "in.json", sample)
    for done in (layoutenv("check", "in.json", status=1), layoutenv("refine", "in.json")):
        assert "narrower" in done.stdout
        assert "\x1b" not in done.stdout


def column(second, **keys):
    """Three like texts, of which the second begins at that x."""
    lefts = [0.1, second, 0.1]
    return layout(
        *(
            ("text", [x, 0.2 + 0.2 * i, x + 0.5, 0.3 + 0.2 * i], keys if i == 1 else {})
            for i, x in enumerate(lefts)
        )
    )


@pytest.mark.parametrize("flag", [True, "TRUE", 1])
def test_a_locked_element_never_moves(defects, refine, flag):
    assert defects(column(0.11))[0]["elements"][0] == 1
    assert defects(column(0.11, locked=flag), clean=True) == []
    result, _ = refine(column(0.11, locked=flag), "--noise", 0.01)
    assert result["elements"][1] == column(0.11, locked=True)["elements"][1]


def test_a_lock_must_be_true_or_false(layoutenv, tmp_path):
    write_lines(tmp_path / "in.json", column(0.1, locked="position"))
    assert "elements[1].locked" in layoutenv("check", "in.json", status=1).stderr


def test_a_group_moves_as_one(refine):
    sample = column(0.11, group=7)
    sample["elements"].append({"type": "icon", "bbox": [0.8, 0.43, 0.85, 0.48], "group": "7"})
    moved = boxes(refine(sample)[0]) - boxes(sample)
    assert moved[:, 0] == pytest.approx([0, -0.01, 0, -0.01])


@pytest.mark.parametrize("task", ["custom", "repair", "compose"])
def test_locks_and_groups_hold_in_episodes(wire, task):
    sample = load("web-clean-slide")
    sample["elements"][0]["locked"] = True
    for element in sample["elements"][1:5]:
        element["group"] = "first card"
    design = (boxes(sample)[:, :2] + boxes(sample)[:, 2:]) / 2
    noise = {"noise": 0.1} if task == "custom" else {}
    for seed in range(10):
        show = ["boxes", "brief", "defects", "score"]
        reset = wire.ok("reset", sample=sample, task=task, seed=seed, show=show, **noise)
        moved = [[one["cx"], one["cy"]] for one in reset["observation"]["elements"]] - design
        assert moved[0] == pytest.approx([0, 0], abs=0.001)
        assert np.ptp(moved[1:5], axis=0) == pytest.approx([0, 0], abs=0.0011)

    episode = {"episode_id": wire.ok("reset", sample=sample)["episode_id"]}
    move = {"element_id": 0, "action": "MOVE", "param": "DOWN", "magnitude": "SMALL"}
    [defect] = wire.ok("step", step=0, action=move, **episode)["observation"]["defects"]
    assert (defect["kind"], defect["elements"]) == ("stay", [0])


def test_a_picture_keeps_its_aspect(refine):
    def row(kind):
        lefts = [0.05, 0.35, 0.65]
        sample = layout(*((kind, [x, 0.4, x + 0.25, 0.6]) for x in lefts))
        sample["elements"][1]["bbox"] = [0.35, 0.375, 0.6, 0.625]
        return sample

    assert boxes(refine(row("card"))[0])[1] == pytest.approx([0.35, 0.4, 0.6, 0.6])
    assert refine(row("image"))[0] == row("image")


def test_the_layouts_own_rules_win(defects, refine):
    indent = {"kind": "margin", "elements": [1], "anchor": "LEFT", "min": 0.11, "max": 0.12}
    assert defects(column(0.11) | {"brief": [indent]}, clean=True) == []

    sample = load("group-shifted")
    sample["brief"] = [{"kind": "line", "elements": [0, 2, 4], "anchor": "TOP"}]
    result, report = refine(sample)
    assert report["initial_defects"][0]["rule"] == 0
    assert (boxes(result) - boxes(sample))[:, 1] * 1080 == pytest.approx(
        [0, 0, -70, -70, 0, 0], abs=0.1
    )
    assert refine(result)[0] == result

    # An own rule that keeps two apart does not let the others overlap.
    crowded = column(0.1)
    crowded["elements"][2]["bbox"] = [x + 0.02 for x in crowded["elements"][1]["bbox"]]
    report = refine(crowded | {"brief": [{"kind": "apart", "elements": [0, 1]}]})[1]
    assert "apart" in {defect["kind"] for defect in report["initial_defects"]}

    # The third text has to give way.
    apart = {"kind": "stack", "elements": [0, 1], "min": 0.45}
    result, report = refine(column(0.1) | {"brief": [apart]})
    first, second, third = boxes(result)
    assert second[1] - first[3] == pytest.approx(0.45, abs=1e-4)
    assert max(third[1] - second[3], second[1] - third[3]) >= -0.003
    assert report["final_defects"] == []


def test_names_what_it_cannot_mend(layoutenv, tmp_path):
    full = layout(("text", [0.02, 0.02, 0.98, 0.7]), ("text", [0.02, 0.3, 0.98, 0.98]))
    write_lines(tmp_path / "in.json", full)
    text = layoutenv("refine", "in.json").stdout
    assert "not mended text: Move element 1 down by 0.400: it overlaps element 0." in text
    assert "left 1 defect" in text
    assert read_lines(tmp_path / "in-refined/layouts.jsonl") == [full]


def tiles(kind, **shifts):
    """Two rows of three. `shifts` moves tiles down, by their names."""
    places = {f"r{r}c{c}": (0.05 + 0.3 * c, 0.1 + 0.4 * r) for r in range(2) for c in range(3)}
    moved = ((x, y + shifts.get(name, 0)) for name, (x, y) in places.items())
    return layout(*((kind, [x, y, x + 0.25, y + 0.35]) for x, y in moved))


@pytest.mark.parametrize("kind", ["card", "image", "text"])
@pytest.mark.parametrize("by", [0.005, -0.03, 0.2])
def test_only_the_stray_tile_of_a_grid_moves(refine, kind, by):
    assert boxes(refine(tiles(kind, r1c1=by))[0]) == pytest.approx(boxes(tiles(kind)))


def test_a_scaled_picture_gets_the_size_of_its_like(refine):
    sample = tiles("image")
    sample["elements"][1]["bbox"] = [0.35, 0.1, 0.55, 0.38]
    assert boxes(refine(sample)[0]) == pytest.approx(boxes(tiles("image")))


@pytest.mark.parametrize("top", [0.4, 0.43])
def test_buttons_are_parted_and_not_piled(refine, top):
    first = ("button", [0.1, 0.4, 0.9, 0.46], {"text": "Sign in"})
    second = ("button", [0.1, top, 0.9, top + 0.06], {"text": "Register"})
    result, report = refine(layout(first, second))
    upper, lower = sorted(boxes(result).tolist(), key=lambda box: box[1])
    assert lower[1] - upper[3] == pytest.approx(0.01)
    assert "apart" in {defect["kind"] for defect in report["initial_defects"]}


def test_a_text_gets_off_a_locked_one(refine):
    title = ("title", [0.1, 0.1, 0.9, 0.2], {"locked": True})
    result, _ = refine(layout(title, ("text", [0.1, 0.15, 0.9, 0.3])))
    assert boxes(result)[:, 1] == pytest.approx([0.1, 0.21])


def test_an_own_rule_moves_only_what_it_must_and_hides_nothing(refine):
    picture, title = ("image", [0, 0, 1, 0.5]), ("title", [0.1, 0.55, 0.9, 0.65])
    inside = {"kind": "inside", "elements": [2], "target": 0, "min": 0.03}
    sample = layout(picture, title, ("logo", [0.8, 0.8, 0.9, 0.9]), brief=[inside])
    moved = boxes(refine(sample)[0]) - boxes(sample)
    assert moved[:, 1] == pytest.approx([0, 0, -0.43], abs=1e-4)

    sized = column(0.11) | {"brief": [{"kind": "size", "elements": [1]}]}
    assert boxes(refine(sized)[0]) == pytest.approx(boxes(column(0.1)))


def test_rules_that_contradict_each_other_change_nothing(refine):
    orders = [{"kind": "stack", "elements": pair} for pair in ([0, 1], [1, 0])]
    _, report = refine(column(0.1) | {"brief": orders})
    assert (report["edits"], len(report["final_defects"])) == ([], 1)


def test_a_sparse_layout_is_no_fault(defects):
    splash = layout(("logo", [0.48, 0.4, 0.52, 0.46]), ("text", [0.43, 0.5, 0.57, 0.52]))
    assert defects(splash, clean=True) == []


def test_a_label_goes_back_on_its_plate(refine):
    sample = layout(("underlay", [0.3, 0.5, 0.7, 0.6]), ("text", [0.27, 0.47, 0.63, 0.55]))
    plate, label = boxes(refine(sample)[0])
    assert label - plate == pytest.approx([0.02, 0.01, -0.02, -0.01])


def test_the_empty_part_of_a_text_frame_may_be_overlapped(defects):
    def slide(words):
        body = ("text", [0.1, 0.2, 0.9, 0.9], {"text": words, "font_size": 30})
        return layout(body, ("text", [0.1, 0.7, 0.9, 0.8], {"text": "Note", "font_size": 30}))

    assert defects(slide("Two\nlines"), clean=True) == []
    assert "apart" in {defect["kind"] for defect in defects(slide("Many lines\n" * 16))}


def test_running_text_leaves_a_given_subject_but_not_an_estimated_one(defects, refine, tmp_path):
    picture = Image.new("RGB", (100, 100), (40, 80, 200))
    picture.paste((230, 30, 30), (30, 30, 70, 70))
    encoded = io.BytesIO()
    picture.save(encoded, "PNG")
    (tmp_path / "back.png").write_bytes(encoded.getvalue())
    (tmp_path / "map.npy").write_bytes(npy((np.asarray(picture)[..., 0] > 99).astype("f4")))

    def poster(font, **media):
        text = ("text", [0.35, 0.33, 0.65, 0.4], {"font_size": font})
        return layout(text, image_path="back.png", **media)

    assert defects(poster(20), clean=True) == []
    assert defects(poster(60), "--mode", "llm", clean=True) == []
    for sample in (poster(60), poster(20, saliency_image_path="map.npy")):
        assert [defect["kind"] for defect in defects(sample)] == ["clear"]
        assert boxes(refine(sample)[0])[0][3] < 0.33


def test_measure_ranks_a_design_above_its_corruptions(measure):
    good, dots = load("q-dots")
    draw = random.Random(0).uniform
    speck = {"type": "shape", "bbox": [0.7, 0.76, 0.705, 0.765]}
    cheats = [dots, good | {"elements": good["elements"] * 2}]
    cheats.append(good | {"elements": [*good["elements"], speck]})
    for half_width, height in [(0.025, 0.05), (0.45, 0.008)]:
        cheats.append(copy.deepcopy(good))
        for i, element in enumerate(cheats[-1]["elements"]):
            top = 0.2 + 1.3 * i * height
            element["bbox"] = [0.5 - half_width, top, 0.5 + half_width, top + height]
    for _ in range(20):
        cheats.append(copy.deepcopy(good))
        for element in cheats[-1]["elements"]:
            left, top, right, bottom = element["bbox"]
            x, y = draw(-left, 1 - right), draw(-top, 1 - bottom)
            element["bbox"] = [left + x, top + y, right + x, bottom + y]
    design, *others = measure(good, *cheats)
    assert all(other["reward"] < design["reward"] for other in others)
    assert all(other["quality_score"] < design["quality_score"] for other in others[:2])


def test_more_elements_do_not_dilute_a_defect(measure):
    more = column(0.11)
    more["elements"].append({"type": "shape", "bbox": [0.8, 0.8, 0.9, 0.9]})
    few, many = measure(column(0.11), more)
    assert few["quality_score"] == many["quality_score"] < 12


def test_ds_gan_s_layouts_improve_by_the_published_metrics(layoutenv, real_data):
    def published(file):
        done = layoutenv("measure", file, "--metrics", "all", "--summary", "--json")
        return json.loads(done.stdout)["mean"]["published"]

    file = real_data / "pku/dsgan_predictions.csv"
    layoutenv("refine", file, "-o", "out", "--no-pictures")
    before, after = published(file), published("out/layouts.jsonl")
    assert after["overlay_pku"] < before["overlay_pku"]
    assert after["underlay_strict"] > before["underlay_strict"]
    assert after["validity"] >= before["validity"]
