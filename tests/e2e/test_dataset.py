"""dataset import, check and fit."""

import json
import os
import shutil
import signal
import subprocess

import numpy as np
import pytest
from fleet import PROGRAM
from layout_files import BOXES, background, read_lines, sample, write_bad_media, write_lines

PIXELS = [[40, 80, 240, 160]]


def measured(layoutenv, *arguments):
    return json.loads(layoutenv("measure", *arguments, "--json").stdout)


@pytest.mark.parametrize("name", ["out.jsonl", "out.json"])
def test_an_import_keeps_every_number_and_imports_again_unchanged(layoutenv, tmp_path, name):
    poster = sample(id="é,1")
    entry = {"task_id": "hard", "noise": 0.35, "max_steps": 7, "sample": poster}
    (tmp_path / "tasks.json").write_text(json.dumps([entry, sample()], indent=2))
    layoutenv("dataset", "import", "tasks.json", "-o", name)
    layoutenv("dataset", "import", name, "-o", "again.jsonl")
    flat = {"task_id": "hard", "noise": 0.35, "max_steps": 7, **poster}
    assert read_lines(tmp_path / "again.jsonl") == [flat, sample()]
    if name.endswith(".json"):
        assert json.loads((tmp_path / name).read_text()) == [flat, sample()]


def test_an_import_says_what_it_skipped_and_why(layoutenv, tmp_path):
    write_lines(tmp_path / "in.jsonl", sample(), sample(PIXELS), sample([]), sample(PIXELS))
    done = layoutenv("dataset", "import", "in.jsonl", "-o", "out.jsonl", "--split", "test")
    assert "imported 1 layout into out.jsonl, skipped 3" in done.stdout
    assert "skipped 2 (wrong_units), first in.jsonl: line 2: elements[0].bbox" in done.stdout
    assert "skipped 1 (no_elements): in.jsonl: line 3" in done.stdout
    assert done.stderr == ""
    assert read_lines(tmp_path / "out.jsonl") == [sample(split="test")]


def test_an_import_takes_its_media_along(layoutenv, tmp_path):
    source = write_lines(tmp_path / "source/in.jsonl", sample(image_path="bg.png"))
    (source.parent / "bg.png").write_bytes(background())
    (tmp_path / "target").mkdir()
    before = measured(layoutenv, source, "--mode", "vlm")["mean"]
    layoutenv("dataset", "import", source, "-o", "target/refers.jsonl", "--no-copy")
    assert read_lines(tmp_path / "target/refers.jsonl")[0]["image_path"] == "../source/bg.png"
    assert (
        measured(layoutenv, "target/refers.jsonl", "--mode", "vlm", "--media", "source")["mean"]
        == before
    )
    layoutenv("dataset", "import", source, "-o", "target")
    shutil.rmtree(source.parent)
    assert measured(layoutenv, "target/in.jsonl", "--mode", "vlm")["mean"] == before
    assert before["metrics"]["occlusion"] > 0


def test_a_failed_import_leaves_everything_as_it_was(layoutenv, tmp_path):
    good = write_lines(tmp_path / "source/good.jsonl", sample(image_path="bg.png"))
    (good.parent / "bg.png").write_bytes(background())
    mixed = write_lines(good.parent / "mixed.jsonl", sample(image_path="bg.png"), sample(PIXELS))
    (good.parent / "cut.json").write_text(json.dumps([sample()] * 3)[:-40])
    output = write_lines(tmp_path / "target/out.jsonl", sample(id="earlier"))
    for arguments, cause in [
        ([mixed, "--strict"], "looks like pixels"),
        ([good, good.parent / "cut.json"], "not JSON at line 1"),
        ([good, "absent.json"], "No such file"),
        ([good, output], "is being read"),
    ]:
        assert cause in layoutenv("dataset", "import", *arguments, "-o", output, status=1).stderr
        assert list(output.parent.iterdir()) == [output]
        assert read_lines(output) == [sample(id="earlier")]


def test_an_interrupted_import_leaves_nothing(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [PROGRAM, "dataset", "import", "pipe", "-o", "new/folder/out.jsonl"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        # Opening waits for the reader, which has made its output by then.
        with (tmp_path / "pipe").open("w") as pipe:
            assert any((tmp_path / "new/folder").iterdir())
            process.send_signal(signal.SIGINT)
            json.dump(sample(), pipe)
        assert "interrupted" in process.stderr.read()
    assert process.returncode == 1
    assert not (tmp_path / "new").exists()


def test_a_terminal_gets_a_progress_bar(tmp_path):
    write_lines(tmp_path / "in.jsonl", sample())
    ours, theirs = os.openpty()
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        command = [PROGRAM, "dataset", "import", "in.jsonl", "-o", "sets/"]
        subprocess.run(command, cwd=tmp_path, stderr=terminal, check=True)
        terminal.write(b"done")
        terminal.flush()
        assert b"reading [" in screen.read(1000)
    assert read_lines(tmp_path / "sets/in.jsonl") == [sample()]


def test_check_names_file_record_and_field(layoutenv, tmp_path):
    bad_media = write_bad_media(tmp_path / "set")
    shouted = sample(id=1)
    shouted["elements"][1]["type"] = "TITLE"
    records = [sample(**{field: path}) for field, path, _ in bad_media]
    write_lines(tmp_path / "set/a.jsonl", *records, sample(id=1), shouted)

    report = json.loads(layoutenv("dataset", "check", "set", "--json", status=1).stdout)
    assert (report["layouts"], report["skipped"], report["warnings"]) == (2, len(bad_media), 2)
    for line, (field, _, words) in enumerate(bad_media):
        problem = report["problems"][line]
        assert (problem["file"], problem["record"]) == ("set/a.jsonl", f"line {line + 1}")
        assert problem["field"] == field
        assert words in problem["message"]
    assert [p["cause"] for p in report["problems"][-2:]] == ["repeated_id", "type_spelling"]
    text = layoutenv("dataset", "check", "set", status=1).stdout
    assert "error: set/a.jsonl: line 1: image_path: " in text
    assert (
        "11 usable layouts, 0 errors" in layoutenv("dataset", "check", "set", "--no-media").stdout
    )


def test_fitted_priors_are_numpys_and_measure_uses_them(layoutenv, tmp_path):
    random = np.random.default_rng(0)
    boxes = np.array(BOXES[0]) + random.normal(0, 0.01, (200, 4))
    write_lines(tmp_path / "in.jsonl", *(sample([box]) for box in boxes.tolist()))
    assert "Title" in layoutenv("dataset", "fit", "in.jsonl", "-o", "priors.json").stdout
    prior = json.loads((tmp_path / "priors.json").read_text())["types"]["Title"]
    low, high = boxes[:, :2], boxes[:, 2:]
    features = np.hstack([(low + high) / 2, high - low, np.zeros((200, 1))])
    covariance = np.cov(features.T) + 1e-4 * np.eye(5)
    assert np.allclose(prior["mean"], features.mean(0), rtol=0, atol=1e-12)
    assert np.allclose(prior["covariance"], covariance, rtol=0, atol=1e-12)

    offset = features[0] - features.mean(0)
    expected = np.exp(-np.sqrt(offset @ np.linalg.solve(covariance, offset)) / 2)
    first = measured(layoutenv, "in.jsonl", "--priors", "priors.json")["layouts"][0]
    assert first["prior_plausibility"] == pytest.approx(expected)
    assert (
        "types: missing"
        in layoutenv(
            "measure", "in.jsonl", "--priors", write_lines(tmp_path / "no.json", {}), status=1
        ).stderr
    )
