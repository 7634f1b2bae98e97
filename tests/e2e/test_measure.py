"""measure FILE."""

import json

import numpy as np
import pytest
from layout_files import BOXES, background, npy, sample, write_bad_media, write_lines


@pytest.fixture
def measure(layoutenv):
    return lambda *arguments: json.loads(layoutenv("measure", *arguments, "--json").stdout)


def test_the_published_pku_figures_are_reproduced(layoutenv, measure, real_data, tmp_path):
    original = real_data / "pku/dsgan_predictions.csv"
    layoutenv("dataset", "import", original, "-o", "pku.jsonl")
    for file in [original, tmp_path / "pku.jsonl"]:
        results = measure(file, "--metrics", "all", "--summary")
        figures = {
            name: round(value, 6) for name, value in results["mean"]["published"].items() if value
        }
        assert results["count"] == 905
        assert figures["validity"] == 0.878844
        assert figures["overlay_pku"] == 0.022034
        assert figures["alignment_pku"] == 0.004634
        assert figures["underlay_loose"] == 0.831459
        assert figures["underlay_strict_pku"] == 0.431973
        assert figures["underlay_strict"] == 0.425370
        assert figures["overlay_ralf"] == 0.016898
        assert figures["alignment_ralf"] == 0.005677


def test_the_table_has_each_layout_and_the_mean(layoutenv, tmp_path):
    twins = sample([BOXES[0], BOXES[0]], id="twins\x1b[2J")
    write_lines(tmp_path / "in.jsonl", twins, sample())
    text = layoutenv("measure", "in.jsonl", "--rules", "classic", "--metrics", "all").stdout
    rows = [line.split() for line in text.splitlines()]
    assert ["twins\\x1b[2J", "2", "1.0000"] in [row[:3] for row in rows]
    assert ["mean", "of", "2", "2.5", "0.5000"] in [row[:5] for row in rows]
    assert ["overlay_ralf", "0.500000", "2"] in rows


def test_a_type_that_misses_its_classic_prior_by_spelling_is_named(layoutenv, tmp_path):
    (tmp_path / "in.json").write_text(json.dumps(sample()).replace("Title", "Body Text"))
    assert 'not for "Body Text"' in layoutenv("measure", "in.json", "--rules", "classic").stderr


def test_pixels_are_never_scored_as_fractions(layoutenv, measure, tmp_path):
    pixels = sample((np.array(BOXES) * [400, 800, 400, 800]).tolist())
    write_lines(tmp_path / "pixels.json", pixels)
    write_lines(tmp_path / "mixed.jsonl", pixels, sample())
    assert "--units pixels" in layoutenv("measure", "pixels.json", status=1).stderr
    assert "line 1: elements[2].bbox" in layoutenv("measure", "mixed.jsonl").stderr
    layoutenv("measure", "mixed.jsonl", "--strict", status=1)
    mixed = measure("mixed.jsonl")
    assert (mixed["count"], mixed["skipped"]) == (1, 1)
    assert measure("pixels.json", "--units", "pixels")["mean"] == mixed["mean"]


@pytest.mark.parametrize(
    "save", [np.float32, np.asfortranarray, lambda a: np.uint8(a * 255)[..., None]]
)
def test_occlusion_comes_from_the_given_map_in_vlm_mode(measure, tmp_path, save):
    saliency = np.zeros((20, 10))
    saliency[7, 2] = saliency[19, :3] = 1
    (tmp_path / "map.npy").write_bytes(npy(save(saliency)))
    write_lines(tmp_path / "in.json", sample(saliency_image_path="map.npy"))
    assert measure("in.json", "--rules", "classic")["mean"]["metrics"]["occlusion"] == 0
    [seen] = measure("in.json", "--rules", "classic", "--mode", "vlm")["layouts"]
    assert (seen["metrics"]["occlusion"], seen["saliency"]) == (0.25, "given")


def test_only_standard_estimates_a_missing_map(layoutenv, measure, tmp_path):
    (tmp_path / "bg.png").write_bytes(background())
    write_lines(tmp_path / "in.json", sample(image_path="bg.png"))
    [standard] = measure("in.json", "--mode", "vlm")["layouts"]
    assert standard["saliency"] == "estimated"
    subject = np.zeros((200, 100))
    subject[60:100, 10:50] = 1
    (tmp_path / "true.npy").write_bytes(npy(subject))
    write_lines(tmp_path / "true.json", sample(saliency_image_path="true.npy"))
    assert standard["metrics"]["occlusion"] > 0
    # These rules trust an estimate as far as a given map.
    estimate, truth = (
        measure(file, "--mode", "vlm", "--rules", "standard-v1")["mean"]["metrics"]["occlusion"]
        for file in ("in.json", "true.json")
    )
    assert estimate == pytest.approx(truth, rel=0.1)
    assert truth > 0
    classic = layoutenv("measure", "in.json", "--mode", "vlm", "--rules", "classic", "--json")
    assert json.loads(classic.stdout)["layouts"][0]["saliency"] is None
    assert "without a saliency map" in classic.stderr


def test_bad_media_is_an_error_in_vlm_mode_only(layoutenv, tmp_path):
    for field, path, words in write_bad_media(tmp_path / "set"):
        file = write_lines(tmp_path / "set/in.json", sample(**{field: path}))
        layoutenv("measure", file)
        refusal = layoutenv("measure", file, "--mode", "vlm", status=1)
        assert f"line 1: {field}: " in refusal.stderr
        assert words in refusal.stderr
        assert refusal.stdout == ""


def test_standard_judges_a_layout_by_its_start(layoutenv, measure, tmp_path):
    write_lines(tmp_path / "start.json", sample())
    write_lines(
        tmp_path / "dots.json", sample([[x, y, x + 0.02, y + 0.02] for x, y, _, _ in BOXES])
    )
    write_lines(tmp_path / "other.json", sample(BOXES[:2]))
    alone = measure("dots.json")["mean"]["metrics"]["plausibility"]
    assert measure("dots.json", "--start", "start.json")["mean"]["metrics"]["plausibility"] < alone
    assert (
        "start has 2" in layoutenv("measure", "dots.json", "--start", "other.json", status=1).stderr
    )


@pytest.mark.parametrize("flags", [["--rules", "new"], ["--canvas", "513"], ["--metrics", "x"]])
def test_wrong_usage(layoutenv, flags):
    assert flags[0] in layoutenv("measure", "in.json", *flags, status=2).stderr
