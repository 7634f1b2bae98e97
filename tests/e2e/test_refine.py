import json
import shutil
from pathlib import Path

import pytest

MEDIA = Path(__file__).resolve().parents[1] / "conformance/media"
PNG = b"\x89PNG\r\n\x1a\n"
MESSY = {
    "id": "messy",
    "canvas_size": [600, 800],
    "elements": [
        {"type": "Title", "text": "Tea", "bbox": [0.13, 0.1, 0.83, 0.25], "font_size": 61},
        {"type": "Bodytext", "text": "Loose leaf", "bbox": [0.26, 0.22, 0.86, 0.4]},
        {"type": "Website", "text": "tea.example.com", "bbox": [0.31, 0.96, 0.61, 1.02]},
    ],
}


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def messy(tmp_path):
    (tmp_path / "messy.json").write_text(json.dumps(MESSY))
    return "messy.json"


def test_writes_the_layout_the_edits_and_a_picture(layoutenv, tmp_path, messy):
    assert "messy-refined" in layoutenv("refine", messy).stdout
    folder = tmp_path / "messy-refined"
    [layout], [report] = lines(folder / "layouts.jsonl"), lines(folder / "edits.jsonl")

    title, body, website = (element["bbox"] for element in layout["elements"])
    assert title[3] <= body[1] + 0.002
    assert website[3] <= 1
    assert [(box[0] + box[2]) / 2 for box in (title, body, website)] == pytest.approx([0.5] * 3)
    assert layout["elements"][0]["font_size"] == 61
    assert {edit["element_id"] for edit in report["edits"]} == {0, 1, 2}
    assert (folder / report["picture"]).read_bytes().startswith(PNG)

    measured = layoutenv(
        "measure", folder / "layouts.jsonl", "--start", messy, "--rules", "standard-v1", "--json"
    ).stdout
    [scored] = json.loads(measured)["layouts"]
    assert scored["quality_score"] == pytest.approx(report["final_quality"], abs=1e-4)
    assert report["final_quality"] > report["initial_quality"] + 0.2


def test_keeps_the_users_own_keys(layoutenv, tmp_path):
    elements = [element | {"node": {"n": i}} for i, element in enumerate(MESSY["elements"])]
    del elements[0]["node"]
    sample = MESSY | {"elements": elements, "tags": ["é", 1.0, None], "by": "sample"}
    (tmp_path / "own.json").write_text(json.dumps({"sample": sample, "by": "entry", "row": 2**60}))
    layoutenv("refine", "own.json", "--no-pictures")
    [layout] = lines(tmp_path / "own-refined/layouts.jsonl")
    assert [element.get("node") for element in layout.pop("elements")] == [None, {"n": 1}, {"n": 2}]
    del sample["elements"]
    assert layout == sample | {"row": 2**60}


def test_a_small_noise_and_a_step_limit_bound_the_changes(layoutenv, tmp_path, messy):
    layoutenv("refine", messy, "-o", "gentle", "--noise", 0.02, "--no-pictures")
    [layout] = lines(tmp_path / "gentle/layouts.jsonl")
    for before, after in zip(MESSY["elements"], layout["elements"], strict=True):
        assert after["bbox"] == pytest.approx(before["bbox"], abs=0.03)
    assert not list((tmp_path / "gentle").glob("*.png"))

    report = json.loads(layoutenv("refine", messy, "--max-steps", 1, "--json").stdout)
    assert len(report["layouts"][0]["edits"]) == 1
    [layout] = lines(tmp_path / "messy-refined/layouts.jsonl")
    assert sum(element in MESSY["elements"] for element in layout["elements"]) == 2


def test_the_result_keeps_its_background_wherever_it_goes(layoutenv, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(MEDIA / "background1.png", tmp_path / "in/back.png")
    (tmp_path / "in/poster.json").write_text(json.dumps(MESSY | {"image_path": "back.png"}))
    layoutenv("refine", "in/poster.json", "-o", "out")
    shutil.rmtree(tmp_path / "in")
    [layout] = lines(tmp_path / "out/layouts.jsonl")
    copy = tmp_path / "out" / layout["image_path"]
    assert copy.read_bytes() == (MEDIA / "background1.png").read_bytes()


def test_warns_of_an_element_left_off_the_canvas(layoutenv, tmp_path, messy):
    logo = {"type": "Logo", "bbox": [1.05, 0.8, 1.25, 0.9]}
    (tmp_path / "off.json").write_text(json.dumps(MESSY | {"elements": [*MESSY["elements"], logo]}))
    warning = 'element 3 ("Logo") is still mostly off the canvas'
    assert warning in layoutenv("refine", "off.json").stderr
    assert "still mostly off" not in layoutenv("refine", "off.json", "--noise", 0.4).stderr
    assert "still mostly off" not in layoutenv("refine", messy).stderr


def test_parts_texts_that_coincide(layoutenv, tmp_path):
    twins = [{"type": "Text", "bbox": [0.1, 0.3, 0.9, 0.4]}] * 2
    (tmp_path / "twins.json").write_text(json.dumps(MESSY | {"elements": twins}))
    layoutenv("refine", "twins.json", "--no-pictures")
    [layout] = lines(tmp_path / "twins-refined/layouts.jsonl")
    upper, lower = sorted((element["bbox"] for element in layout["elements"]), key=lambda b: b[1])
    assert upper[3] <= lower[1] + 0.002


def test_never_replaces_its_input(layoutenv, tmp_path):
    for name in ("layouts.jsonl", "edits.jsonl"):
        (tmp_path / name).write_text(json.dumps(MESSY))
        assert "is being read" in layoutenv("refine", name, "-o", ".", status=1).stderr
        assert json.loads((tmp_path / name).read_text()) == MESSY


def test_a_missing_picture_costs_only_its_layout(layoutenv, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([MESSY | {"image_path": "gone.png"}, MESSY]))
    for flags in (["--strict"], ["--index", 0]):
        assert "gone.png" in layoutenv("refine", "a.json", *flags, status=1).stderr
    assert not (tmp_path / "a-refined").exists()
    done = layoutenv("refine", "a.json", "--json")
    assert "skipped 1 (bad_media)" in done.stderr
    results = json.loads(done.stdout)
    assert (results["skipped"], len(results["layouts"])) == (1, 1)
    assert "gone.png" not in (tmp_path / "a-refined/layouts.jsonl").read_text()


def test_real_posters_come_off_their_subjects(layoutenv, real_data):
    posters = real_data / "posters/task_samples.json"
    reports = json.loads(layoutenv("refine", posters, "--json").stdout)["layouts"]
    before, after = (
        sum(report[when]["occlusion"] for report in reports)
        for when in ("initial_metrics", "final_metrics")
    )
    assert after < before
