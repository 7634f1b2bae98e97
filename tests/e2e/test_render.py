"""render FILE."""

import json
from xml.etree import ElementTree

import pytest
from layout_files import background, sample, write_lines
from PIL import Image


@pytest.fixture
def poster(tmp_path):
    (tmp_path / "bg.png").write_bytes(background())
    return write_lines(tmp_path / "poster.json", sample(image_path="bg.png"))


@pytest.mark.parametrize("style", ["boxes", "poster"])
@pytest.mark.parametrize(("name", "kind"), [("out.png", "PNG"), ("out.JPG", "JPEG")])
def test_a_picture_has_the_format_of_its_name_and_the_background(
    layoutenv, poster, style, name, kind
):
    layoutenv("render", poster, "-o", name, "--style", style, "--size", 200)
    with Image.open(poster.parent / name) as picture:
        assert (picture.format, picture.size) == (kind, (100, 200))
        red, _, blue = picture.convert("RGB").getpixel((90, 190))
    assert blue > red + 50


def test_text_stays_text_in_an_svg(layoutenv, tmp_path):
    layout = sample()
    layout["elements"][0]["text"] = "<b>&\x03"
    write_lines(tmp_path / "in.json", layout)
    assert (
        layoutenv("render", "in.json", "--format", "svg", "--style", "poster").stdout
        == "in-poster.svg\n"
    )
    assert "<b>&" in "".join(ElementTree.parse(tmp_path / "in-poster.svg").getroot().itertext())


def test_several_layouts_make_a_sheet_or_fill_a_folder(layoutenv, tmp_path):
    write_lines(tmp_path / "in.jsonl", sample(id="../up"), sample(id="b"), sample())
    layoutenv("render", "in.jsonl", "-o", "sheet.png", "--size", 100)
    layoutenv("render", "in.jsonl", "-o", "one.png", "--size", 100, "--id", "b")
    with Image.open(tmp_path / "sheet.png") as sheet, Image.open(tmp_path / "one.png") as one:
        assert sheet.width > 3 * one.width
    files = json.loads(layoutenv("render", "in.jsonl", "-o", "all", "--json").stdout)["files"]
    assert files == ["all/00000-___up.png", "all/00001-b.png", "all/00002.png"]
    assert all((tmp_path / file).exists() for file in files)
    assert "--index" in layoutenv("render", "in.jsonl", "-o", "all.svg", status=1).stderr
    assert "0 to 2" in layoutenv("render", "in.jsonl", "--index", 3, status=1).stderr


def test_a_bad_picture_costs_only_its_layout(layoutenv, tmp_path):
    (tmp_path / "torn.png").write_bytes(background()[:40])
    good = [sample(id=name) for name in "abc"]
    write_lines(tmp_path / "good.jsonl", *good)
    write_lines(tmp_path / "in.jsonl", good[0], sample(image_path="torn.png"), *good[1:])
    assert "torn.png" in layoutenv("render", "in.jsonl", "--strict", status=1).stderr
    layoutenv("render", "good.jsonl")
    assert "skipped 1 (bad_media)" in layoutenv("render", "in.jsonl").stderr
    assert (tmp_path / "in-boxes.png").read_bytes() == (tmp_path / "good-boxes.png").read_bytes()
    done = layoutenv("render", "in.jsonl", "-o", "each", "--limit", 2)
    assert done.stdout.split() == ["each/00000-a.png", "each/00001-b.png"]
    assert "the first 2 of 3" in done.stderr


def test_nothing_is_drawn_over_the_input_or_without_a_named_file(layoutenv, poster, tmp_path):
    assert "part of the input" in layoutenv("render", poster, "-o", "bg.png", status=1).stderr
    assert (tmp_path / "bg.png").read_bytes() == background()
    assert ".png, .jpg or .svg" in layoutenv("render", poster, "-o", "out.gif", status=2).stderr
    (tmp_path / "bg.png").unlink()
    assert "does not exist" in layoutenv("render", poster, "-o", "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()
    layoutenv("render", poster, "-o", "out.png", "--no-media")
