"""Users' datasets and media, played through a fleet."""

import io
import json
import shutil

import pytest
from layout_files import (
    background,
    giant_png,
    read_lines,
    sample,
    write_bad_media,
    write_lines,
)
from PIL import Image

# Each layout file of the real data, with its numbers of layouts and of backgrounds.
REAL_FILES = [
    ("posters/task_samples.json", 3, 3),
    ("screens/screens.jsonl", 2130, 0),
    ("screens/screens-nested.jsonl", 400, 0),
    ("print-pages/pages.jsonl", 19, 19),
    ("publaynet/coco.json", 20, 0),
    ("pku/dsgan_predictions.csv", 905, 0),
    ("rico/10594-hierarchy.json", 1, 0),
]
MOVE = {"element_id": 0, "action": "MOVE", "param": "DOWN", "magnitude": "SMALL"}


def serve(processes, *datasets):
    processes.serve("--workers", 1, *(word for path in datasets for word in ("--dataset", path)))
    return processes.wire()


def play(wire, name, **fields):
    """Plays a short episode to its end, and returns its first observation."""
    steps = [
        {"op": "step", "episode_id": name, "step": step, "action": action}
        for step, action in enumerate([MOVE, 0])
    ]
    requests = [{"op": "reset", "episode_id": name, "seed": 1, **fields}, *steps]
    replies = wire.ok("batch", requests=requests)["replies"]
    assert [reply.get("error") for reply in replies] == [None] * 3
    assert [reply["done"] for reply in replies] == [False, False, True]
    start, moved, _ = (reply["observation"] for reply in replies)
    assert moved["elements"][0]["cy"] == pytest.approx(start["elements"][0]["cy"] + 0.01, abs=0.002)
    return start


def picture(observation):
    return Image.open(io.BytesIO(observation["image"])).convert("RGB")


def test_the_list_has_every_real_layout_file(real_data):
    files = (path for path in real_data.rglob("*") if path.suffix in (".json", ".jsonl", ".csv"))
    assert {str(path.relative_to(real_data)) for path in files} == {f for f, _, _ in REAL_FILES}


@pytest.mark.parametrize(("file", "layouts", "backgrounds"), REAL_FILES)
def test_every_real_layout_imports_and_plays(
    layoutenv, processes, real_data, tmp_path, file, layouts, backgrounds
):
    done = layoutenv("dataset", "import", real_data / file, "-o", "sets/real.jsonl", "--json")
    report = json.loads(done.stdout)
    assert (report["layouts"], report["backgrounds"], report["skipped"]) == (
        layouts,
        backgrounds,
        0,
    )
    wire = serve(processes, tmp_path / "sets")
    for index, layout in enumerate(read_lines(tmp_path / "sets/real.jsonl")):
        mode = "vlm" if "image_path" in layout else "llm"
        start = play(wire, f"real-{index}", dataset="real", record_index=index, mode=mode)
        assert [e["type"] for e in start["elements"]] == [e["type"] for e in layout["elements"]]
        if mode == "vlm":
            assert start["saliency"] == (
                "given" if "saliency_image_path" in layout else "estimated"
            )
            width, height = layout["canvas_size"]
            assert picture(start).width / picture(start).height == pytest.approx(
                width / height, rel=0.01
            )


def test_the_three_posters_play_under_their_own_conditions(processes, real_data):
    wire = serve(processes, real_data / "posters")
    for entry in json.loads((real_data / "posters/task_samples.json").read_text()):
        reply = wire.ok("reset", dataset="posters", task=entry["task_id"], mode="vlm")
        assert reply["noise"] == entry["noise"]
        assert reply["observation"]["max_steps"] == entry["max_steps"]
        assert len(reply["observation"]["elements"]) == len(entry["sample"]["elements"])


def test_each_photo_plays_under_a_layout(processes, real_data):
    wire = serve(processes, real_data / "photos")
    photos = sorted((real_data / "photos").iterdir())
    assert len(photos) == 5
    for photo in photos:
        with Image.open(photo) as original:
            layout = sample(image_path=photo.name, canvas_size=original.size)
        standard = play(wire, photo.stem, sample=layout, mode="vlm")
        assert standard["saliency"] == "estimated"
        assert "clear" in {rule["kind"] for rule in standard["brief"]}
        older = play(wire, photo.stem + "-v1", sample=layout, mode="vlm", rules="standard-v1")
        assert older["metrics"]["occlusion"] > 0
        assert len(picture(standard).getcolors(512 * 512)) > 200
        classic = play(wire, photo.stem + "-classic", sample=layout, mode="vlm", rules="classic")
        assert classic["saliency"] != "estimated"
        assert classic["metrics"]["occlusion"] == 0


def test_bad_media_is_refused_from_datasets_and_requests_alike(processes, tmp_path):
    folder = tmp_path / "set"
    bad_media = write_bad_media(folder)
    write_lines(folder / "bad.jsonl", *(sample(**{field: path}) for field, path, _ in bad_media))
    wire = serve(processes, folder)
    for index, (field, path, words) in enumerate(bad_media):
        for source in [
            {"dataset": "bad", "record_index": index},
            {"sample": sample(**{field: path})},
        ]:
            error = wire.error("reset", mode="vlm", **source)
            assert field in error["message"]
            assert words in error["message"]
            assert not error["retryable"]
            wire.ok("reset", mode="llm", **source)
    for field, content, words in [
        ("background", background()[:-60], "PNG"),
        ("background", giant_png(), "100000"),
        ("saliency", (folder / "pickle.npy").read_bytes(), "pickled"),
    ]:
        assert (
            words in wire.error("reset", sample=sample(), mode="vlm", **{field: content})["message"]
        )


def test_measure_agrees_with_the_server_and_an_episode_outlives_its_media(
    layoutenv, processes, tmp_path
):
    file = write_lines(tmp_path / "set/one.jsonl", sample(id="x", image_path="bg.png"))
    (file.parent / "bg.png").write_bytes(background())
    [offline] = json.loads(layoutenv("measure", file, "--mode", "vlm", "--json").stdout)["layouts"]
    wire = serve(processes, file)
    start = play(wire, "one", dataset="one", record="x", noise=0, mode="vlm")
    assert start["metrics"] == pytest.approx(offline["metrics"], abs=1e-4)
    assert start["quality_score"] == pytest.approx(offline["quality_score"], abs=1e-4)
    shutil.rmtree(file.parent)
    layoutenv("verify", "--store", processes.store)
