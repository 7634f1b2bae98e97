"""The mistakes of a first day, each of which must be answered with what to do."""

import json

import pytest
from PIL import Image

TITLE = {"type": "Title", "bbox": [0.1, 0.1, 0.5, 0.2]}
POSTER = {"canvas_size": [600, 400], "elements": [TITLE]}
EXAMPLE = "describe a layout in JSON, such as "


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("evaluate", '"evaluate" is no command; choose one of serve, '),
        ("import a.json", '"import" is no command'),
        ("dataset a.json", '"a.json" is no command; choose one of import, check, fit'),
        ("dataset", "a command is missing; choose one of import, check, fit"),
    ],
)
def test_a_wrong_command(layoutenv, words, advice):
    assert advice in layoutenv(*words.split(), status=2).stderr


@pytest.mark.parametrize(
    ("layout", "advice"),
    [
        ({"width": 600, "height": 400, "elements": [TITLE]}, EXAMPLE),
        ({"posters": [POSTER]}, EXAMPLE),
        (POSTER | {"elements": [{"type": "Title", "x": 0.1, "y": 0.1}]}, EXAMPLE),
        (POSTER | {"elements": [TITLE | {"bbox": [0.5, 0.1, 0.3, 0.2]}]}, "left, top, right"),
        (POSTER | {"elements": [TITLE | {"bbox": [0.1, 0.6, 0.3, 0.2]}]}, "y2 (0.2) must be"),
        (POSTER | {"elements": [TITLE | {"bbox": [60, 40, 300, 90]}]}, "dataset import"),
        (POSTER | {"image_path": "../back.png"}, "--media"),
        (POSTER | {"image_path": "bakc.png"}, "relative to its layout's file"),
        (POSTER | {"image_path": "back.webp"}, "save it as one of those"),
    ],
)
def test_a_wrong_layout(layoutenv, tmp_path, layout, advice):
    Image.new("RGB", (8, 8)).save(tmp_path / "back.webp")
    (tmp_path / "poster.json").write_text(json.dumps(layout))
    assert advice in layoutenv("refine", "poster.json", status=1).stderr


def test_a_poster_in_place_of_its_layout_is_answered_with_a_layout_that_works(layoutenv, tmp_path):
    (tmp_path / "posters").mkdir()
    (tmp_path / "boxes.csv").write_text("id,type,x1,y1,x2,y2\n1,Title,0.1,0.1,0.3,0.3\n")
    pictures = ["back.png", "back.webp", "back.pdf", "posters/back.jpg"]
    for name in pictures:
        Image.new("RGB", (8, 8)).save(tmp_path / name)
    (example,) = {
        layoutenv("refine", name, status=1).stderr.split(EXAMPLE)[1]
        for name in [*pictures, "posters", "boxes.csv"]
    }
    (tmp_path / "poster.json").write_text(example)
    layoutenv("refine", "poster.json")


def test_a_run_in_place_of_an_episode(layoutenv):
    layoutenv("eval", "--agent=random", "--task=easy", "--episodes=1", "--run=trial")
    assert "give --run" in layoutenv("grade", "trial", status=1).stderr
    assert "episodes --by run,agent" in layoutenv("grade", "--run=trail").stdout


def test_localhost_is_an_address_to_listen_on(processes):
    named = processes.endpoint.replace("127.0.0.1", "localhost")
    processes.start("serve", "--bind", named, "--store", processes.store)
    processes.wire().ok("reset")


def test_a_second_server_on_one_port(layoutenv, shared_fleet):
    assert "another port" in layoutenv("serve", "--bind", shared_fleet.endpoint, status=1).stderr


def test_a_run_that_is_played_twice(layoutenv):
    def warned(*flags):
        return "twice" in layoutenv("eval", "--task=easy", "--episodes=2", "--run=r", *flags).stderr

    assert not warned("--agent=random")
    assert not warned("--agent=align")
    assert not warned("--agent=random", "--seed=2")
    assert warned("--agent=random", "--seed=3")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (json.dumps(POSTER)[:-1] + r', "image_path": "C:\Users\bg.png"}', "write / or"),
        (json.dumps(POSTER).replace('"Title"', "\u201cTitle\u201d"), "straight quotes"),
    ],
)
def test_json_as_people_type_it(layoutenv, tmp_path, text, advice):
    (tmp_path / "poster.json").write_text(text)
    assert advice in layoutenv("measure", "poster.json", status=1).stderr


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("export -o a.tsv", ".jsonl or .csv"),
        ("report -o a.pdf", ".html"),
        ("refine poster.json -o a.json", "names a folder"),
    ],
)
def test_a_name_that_promises_another_format(layoutenv, tmp_path, words, advice):
    (tmp_path / "poster.json").write_text(json.dumps(POSTER))
    layoutenv("eval", "--agent=random", "--task=easy", "--episodes=1")
    assert advice in layoutenv(*words.split(), status=2).stderr
    assert not list(tmp_path.glob("a.*"))


def test_what_refine_wrote_is_a_dataset(layoutenv, tmp_path):
    (tmp_path / "poster.json").write_text(json.dumps(POSTER))
    layoutenv("refine", "poster.json")
    assert "edits" not in layoutenv("dataset", "check", "poster-refined").stdout
