import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from layout_files import read_lines, sample, write_lines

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


@pytest.fixture
def messy(tmp_path):
    (tmp_path / "messy.json").write_text(json.dumps(MESSY))
    return "messy.json"


def test_writes_the_layout_the_edits_and_a_picture(layoutenv, tmp_path, messy):
    assert "messy-refined" in layoutenv("refine", messy).stdout
    folder = tmp_path / "messy-refined"
    [layout], [report] = read_lines(folder / "layouts.jsonl"), read_lines(folder / "edits.jsonl")

    title, body, website = (element["bbox"] for element in layout["elements"])
    assert title[3] <= body[1] + 0.002
    assert website[3] <= 1
    assert layout["elements"][0]["font_size"] == 61
    assert {edit["action"] for edit in report["edits"]} == {"PLACE"}
    assert (folder / report["picture"]).read_bytes().startswith(PNG)

    measured = layoutenv("measure", folder / "layouts.jsonl", "--start", messy, "--json").stdout
    [scored] = json.loads(measured)["layouts"]
    assert scored["quality_score"] == report["final_quality"] == 12 > report["initial_quality"]


def test_keeps_the_users_own_keys(layoutenv, tmp_path):
    elements = [element | {"node": {"n": i}} for i, element in enumerate(MESSY["elements"])]
    del elements[0]["node"]
    own = MESSY | {"elements": elements, "tags": ["é", 1.0, None], "by": "sample"}
    (tmp_path / "own.json").write_text(json.dumps({"sample": own, "by": "entry", "row": 2**60}))
    layoutenv("refine", "own.json", "--no-pictures")
    [layout] = read_lines(tmp_path / "own-refined/layouts.jsonl")
    assert [element.get("node") for element in layout.pop("elements")] == [None, {"n": 1}, {"n": 2}]
    del own["elements"]
    assert layout == own | {"row": 2**60}


def test_a_uniform_noise_and_a_step_limit_bound_the_changes(layoutenv, tmp_path, messy):
    noise = ["--noise", 0.02, "--noise-kind", "uniform"]
    layoutenv("refine", messy, "-o", "gentle", *noise, "--no-pictures")
    [layout] = read_lines(tmp_path / "gentle/layouts.jsonl")
    for before, after in zip(MESSY["elements"], layout["elements"], strict=True):
        assert after["bbox"] == pytest.approx(before["bbox"], abs=0.02 + 1e-9)
    assert not list((tmp_path / "gentle").glob("*.png"))

    report = json.loads(layoutenv("refine", messy, "--max-steps", 1, "--json").stdout)
    assert len(report["layouts"][0]["edits"]) == 1
    [layout] = read_lines(tmp_path / "messy-refined/layouts.jsonl")
    assert sum(element in MESSY["elements"] for element in layout["elements"]) == 2


def test_the_result_keeps_its_background_wherever_it_goes(layoutenv, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(MEDIA / "background1.png", tmp_path / "in/back.png")
    (tmp_path / "in/poster.json").write_text(json.dumps(MESSY | {"image_path": "back.png"}))
    layoutenv("refine", "in/poster.json", "-o", "out")
    shutil.rmtree(tmp_path / "in")
    [layout] = read_lines(tmp_path / "out/layouts.jsonl")
    copy = tmp_path / "out" / layout["image_path"]
    assert copy.read_bytes() == (MEDIA / "background1.png").read_bytes()


def test_noise_is_taken_out_of_places_and_sizes(layoutenv, tmp_path):
    design = np.array([[0.1, 0.1 + 0.1 * i, 0.7, 0.16 + 0.1 * i] for i in range(8)])
    noise = np.random.default_rng(0).normal(0, 0.01, (20, *design.shape))
    noise[..., 2:] += noise[..., :2]
    noisy = [sample(boxes) for boxes in (design + noise).tolist()]
    layoutenv("refine", write_lines(tmp_path / "noisy.jsonl", *noisy), "--noise", 0.01)
    refined = read_lines(tmp_path / "noisy-refined/layouts.jsonl")
    error = [[element["bbox"] for element in one["elements"]] for one in refined] - design
    assert np.abs(error).mean() < 0.7 * np.abs(noise).mean()


def test_parts_texts_that_coincide(layoutenv, tmp_path):
    twins = [{"type": "Text", "bbox": [0.1, 0.3, 0.9, 0.4]}] * 2
    (tmp_path / "twins.json").write_text(json.dumps(MESSY | {"elements": twins}))
    layoutenv("refine", "twins.json", "--no-pictures")
    [layout] = read_lines(tmp_path / "twins-refined/layouts.jsonl")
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


def test_real_posters_are_left_as_they_are(layoutenv, real_data):
    posters = real_data / "posters/task_samples.json"
    reports = json.loads(layoutenv("refine", posters, "--json").stdout)["layouts"]
    assert [report["edits"] for report in reports] == [[], [], []]
