"""PowerPoint files in and out. python-pptx writes the decks, and is the second reader."""

import cmath
import io
import json
import math
import re
import struct
import urllib.request
import zipfile

import pytest
from fleet import ANY_PORT
from layout_files import read_lines
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.shapes.group import GroupShape

WIDTH, HEIGHT = 9_144_000, 6_858_000
PIXEL = 9525
TITLE_SLIDE, TITLE_AND_BODY, BLANK = 0, 1, 6
OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)


def at(left, top, width, height):
    return round(left * WIDTH), round(top * HEIGHT), round(width * WIDTH), round(height * HEIGHT)


def new_slide(deck, layout=BLANK):
    return deck.slides.add_slide(deck.slide_layouts[layout])


def add_box(shapes, *place):
    return shapes.add_shape(MSO_SHAPE.RECTANGLE, *at(*place))


def add_picture(shapes, *place):
    picture = io.BytesIO()
    Image.new("RGB", (8, 6), "teal").save(picture, "PNG")
    return shapes.add_picture(picture, *at(*place))


def varied_deck():
    deck = Presentation()
    cover = new_slide(deck, TITLE_SLIDE)
    cover.shapes.title.text = "Tea & café"
    cover.placeholders[1].text = "A survey"

    bullets = new_slide(deck, TITLE_AND_BODY)  # Its title stays empty.
    bullets.placeholders[1].text = "Green\nBlack"

    shapes = new_slide(deck).shapes
    add_picture(shapes, 0.05, 0.05, 0.2, 0.2)
    shapes.add_table(2, 2, *at(0.3, 0.05, 0.3, 0.2))
    data = CategoryChartData()
    data.categories = ["Green", "Black"]
    data.add_series("Cups", (3, 5))
    shapes.add_chart(XL_CHART_TYPE.PIE, *at(0.65, 0.05, 0.3, 0.2), data)
    shapes.add_textbox(*at(0.05, 0.3, 0.3, 0.1)).text = "Cups a day"
    add_box(shapes, 0.6, 0.35, 0.2, 0.1).rotation = 30
    outer = shapes.add_group_shape()
    inner = outer.shapes.add_group_shape()
    add_box(inner.shapes, 0.1, 0.5, 0.1, 0.1)
    add_box(outer.shapes, 0.25, 0.6, 0.1, 0.1)
    inner.rotation = 90
    outer.left, outer.width, outer.height = WIDTH // 20, outer.width * 2, outer.height * 2
    start, end = add_box(shapes, 0.6, 0.8, 0.1, 0.1), add_box(shapes, 0.8, 0.8, 0.1, 0.1)
    connector = shapes.add_connector(MSO_CONNECTOR.STRAIGHT, 0, 0, 0, 0)
    connector.begin_connect(start, 3)
    connector.end_connect(end, 1)
    return deck


def faulty_deck():
    """Its first three slides have a plain fault each."""
    deck = Presentation()
    shapes = new_slide(deck).shapes
    for row, left in enumerate((0.2, 0.208, 0.2)):
        add_box(shapes, left, 0.15 + row * 0.25, 0.6, 0.2)
    shapes = new_slide(deck).shapes
    for row, left in enumerate((0.2, 0.208, 0.2)):
        members = shapes.add_group_shape().shapes
        add_box(members, left, 0.15 + row * 0.25, 0.2, 0.2)
        add_box(members, left + 0.25, 0.15 + row * 0.25, 0.35, 0.2)
    shapes = new_slide(deck).shapes
    add_box(shapes, 0.1, 0.1, 0.4, 0.3)
    add_picture(shapes, 1.02, 0.5, 0.2, 0.2)
    new_slide(deck)
    return deck


def corners_of(shapes):
    """Yields each leaf with its four corners as complex numbers. Groups must stretch evenly."""
    for shape in shapes:
        size = complex(shape.width, shape.height)
        leaves = [(shape, [0, size.real, size.imag * 1j, size])]
        if isinstance(shape, GroupShape):
            frame = shape.element.xfrm
            origin, scale = complex(frame.chOff.x, frame.chOff.y), size.real / frame.chExt.cx
            leaves = [
                (leaf, [(point - origin) * scale for point in points])
                for leaf, points in corners_of(shape.shapes)
            ]
        centre = complex(shape.left, shape.top) + size / 2
        turn = cmath.rect(1, math.radians(shape.rotation))
        for leaf, points in leaves:
            yield leaf, [centre + (point - size / 2) * turn for point in points]


def boxes_of(slide):
    """The upright boxes that python-pptx finds, in EMU."""
    for shape, points in corners_of(slide.shapes):
        if shape.is_placeholder and shape.has_text_frame and not shape.text.strip():
            continue
        xs, ys = [point.real for point in points], [point.imag for point in points]
        across, down = (max(PIXEL - (max(axis) - min(axis)), 0) / 2 for axis in (xs, ys))
        yield [min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down]


def assert_same_boxes(path, layouts):
    deck = Presentation(path)
    sides = [deck.slide_width, deck.slide_height] * 2
    assert layouts
    for layout in layouts:
        slide = deck.slides[int(layout["id"].split("/")[1]) - 1]
        ours = [
            [share * side for share, side in zip(element["bbox"], sides, strict=True)]
            for element in layout["elements"]
            if not element.get("locked")
        ]
        assert ours == [pytest.approx(box, abs=2) for box in boxes_of(slide)], layout["id"]


def parts_of(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def read(layoutenv, tmp_path):
    def layouts_of(path):
        layoutenv("dataset", "import", path, "-o", "read.jsonl")
        layouts = read_lines(tmp_path / "read.jsonl")
        (tmp_path / "read.jsonl").unlink()
        return layouts

    return layouts_of


@pytest.fixture
def talk(tmp_path):
    varied_deck().save(tmp_path / "talk.pptx")
    return tmp_path / "talk.pptx"


def test_python_pptx_reads_the_same_boxes(read, talk):
    layouts = read(talk)
    assert [layout["id"] for layout in layouts] == ["talk/1", "talk/2", "talk/3"]
    assert layouts[0]["canvas_size"] == [960, 720]
    assert_same_boxes(talk, layouts)


def test_python_pptx_reads_the_same_boxes_in_a_real_deck(read, real_data):
    path = real_data.parent / "designs/decks/agents.pptx"
    layouts = read(path)
    assert len(layouts) == 10
    assert_same_boxes(path, layouts)


def test_elements_have_types_text_and_groups(read, talk):
    cover, bullets, mixed = (layout["elements"] for layout in read(talk))
    assert [(e["type"], e["text"], e["font_size"] * 72 / 96) for e in cover + bullets] == [
        ("title", "Tea & café", pytest.approx(44)),
        ("subtitle", "A survey", pytest.approx(32)),
        ("text", "Green\nBlack", pytest.approx(32)),
    ]
    assert [e["type"] for e in mixed] == [
        "picture",
        "table",
        "chart",
        "text",
        *["shape"] * 5,
        "line",
    ]
    groups = [e.get("group") for e in mixed]
    assert groups == [None] * 4 + ["group 1"] + ["group 2"] * 2 + ["group 3"] * 3


def strict(xml):
    usual = rb"http://schemas.openxmlformats.org/(presentationml|drawingml|officeDocument)/2006/"
    return re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", xml)


def other_prefixes(xml):
    xml = re.sub(rb"(</?)p:", rb"\1", xml).replace(b"xmlns:p=", b"xmlns=")
    xml = re.sub(rb"(</?)a:", rb"\1draw:", xml).replace(b"xmlns:a=", b"xmlns:draw=")
    return xml.replace(b" r:", b" link:").replace(b"xmlns:r=", b"xmlns:link=")


def utf16(xml):
    return xml.decode().replace("UTF-8", "UTF-16").encode("utf-16")


def indented(xml):
    return xml.replace(b"><", b">\r\n  <")


@pytest.mark.parametrize("respell", [strict, other_prefixes, utf16, indented])
def test_the_spelling_of_the_xml_changes_nothing(read, talk, respell):
    expected = read(talk)
    parts = parts_of(talk)
    parts |= {name: respell(xml) for name, xml in parts.items() if name.endswith((".xml", ".rels"))}
    talk.write_bytes(zipped(parts))
    assert read(talk) == expected


def with_directory_field(deck, name, offset, form, value):
    """Overwrites a field of the part's entry in the archive's directory, which comes last."""
    changed = bytearray(deck)
    struct.pack_into(form, changed, deck.rindex(name) - 46 + offset, value)
    return changed


MAIN_PART = b"ppt/presentation.xml"
FLAGS, CHECKSUM, SIZE = 8, 16, 24
WORKBOOK = {
    "_rels/.rels": '<Relationships><Relationship Type="/officeDocument" Target="w"/>'
    "</Relationships>",
    "w": "<workbook/>",
}
REFUSALS = {
    "is encrypted": lambda _: OLE + "EncryptedPackage".encode("utf-16-le"),
    "old .ppt format": lambda _: OLE + "PowerPoint Document".encode("utf-16-le"),
    "old or encrypted Office file": lambda _: OLE,
    "cut short": lambda deck: deck[: len(deck) // 2],
    "not a PowerPoint presentation": lambda _: zipped(WORKBOOK),
    "save slides as .pptx": lambda _: zipped({"content.xml": "<document-content/>"}),
    "archive is encrypted": lambda deck: with_directory_field(deck, MAIN_PART, FLAGS, "<H", 1),
    "is damaged": lambda deck: with_directory_field(deck, MAIN_PART, CHECKSUM, "<I", 1),
    "its stated size": lambda deck: with_directory_field(deck, MAIN_PART, SIZE, "<I", 100),
    "limit of 1024 MiB": lambda deck: with_directory_field(deck, MAIN_PART, SIZE, "<I", 1 << 30),
    "limit of 16 MiB": lambda deck: zipped(
        parts_of(io.BytesIO(deck)) | {"ppt/slides/slide3.xml": bytes(17 << 20)}
    ),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_deck_is_refused_with_the_cause(layoutenv, talk, cause):
    talk.write_bytes(REFUSALS[cause](talk.read_bytes()))
    message = layoutenv("refine", talk.name, status=1).stderr
    assert re.search(f"talk.pptx: .*{re.escape(cause)}", message), message
    assert not (talk.parent / "talk-refined").exists()


def test_a_server_and_its_page_read_decks(processes, read, talk):
    processes.serve("--workers", 1, "--dataset", talk, http=ANY_PORT)
    start = processes.wire().ok("reset", dataset="talk", record="talk/1", task="custom")
    assert [e["type"] for e in start["observation"]["elements"]] == ["title", "subtitle"]

    request = urllib.request.Request(
        f"{processes.url}/web/api/layouts?name=talk.pptx",
        talk.read_bytes(),
        {"Content-Type": "application/octet-stream"},
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        dropped = [layout["sample"] for layout in json.load(reply)["layouts"]]
    assert len(dropped) == 3
    assert_same_boxes(talk, dropped)


def refine(layoutenv, *arguments):
    done = layoutenv("refine", *arguments, "-o", "out", "--no-pictures", "--json")
    return json.loads(done.stdout)["decks"]


def changed_parts(one, other):
    before, after = parts_of(one), parts_of(other)
    assert list(before) == list(after)
    return {name for name in before if before[name] != after[name]}


def test_the_refined_deck_has_the_refined_boxes_and_nothing_else_new(layoutenv, tmp_path):
    deck, copy = tmp_path / "faults.pptx", tmp_path / "out/faults.pptx"
    faulty_deck().save(deck)
    assert refine(layoutenv, deck) == ["faults.pptx"]
    assert_same_boxes(copy, read_lines(tmp_path / "out/layouts.jsonl"))

    changed = changed_parts(deck, copy)
    assert "ppt/slides/slide1.xml" in changed
    assert changed <= {f"ppt/slides/slide{number}.xml" for number in (1, 2, 3)}
    for name in changed:
        before, after = (
            re.sub(rb"<\?xml.*?\?>\s*|<a:(off|ext) [^>]*>", b"", parts_of(file)[name])
            for file in (deck, copy)
        )
        assert before == after

    first = copy.read_bytes()
    refine(layoutenv, deck)
    assert copy.read_bytes() == first


@pytest.mark.parametrize("choice", [("--id", "faults/3"), ("--index", 2)])
def test_only_the_chosen_slide_is_refined(layoutenv, tmp_path, choice):
    deck, copy = tmp_path / "faults.pptx", tmp_path / "out/faults.pptx"
    faulty_deck().save(deck)
    refine(layoutenv, deck, *choice)
    assert changed_parts(deck, copy) == {"ppt/slides/slide3.xml"}
    assert_same_boxes(copy, read_lines(tmp_path / "out/layouts.jsonl"))


def test_decks_of_one_name_keep_their_folders(layoutenv, tmp_path):
    for folder, deck in (("a", faulty_deck()), ("b/c", varied_deck())):
        (tmp_path / "in" / folder).mkdir(parents=True)
        deck.save(tmp_path / "in" / folder / "talk.pptx")
    assert refine(layoutenv, "in") == ["a/talk.pptx", "b/c/talk.pptx"]
    assert_same_boxes(tmp_path / "out/a/talk.pptx", read_lines(tmp_path / "out/layouts.jsonl")[:3])
    assert len(Presentation(tmp_path / "out/b/c/talk.pptx").slides) == 3


def test_the_copy_never_replaces_the_deck(layoutenv, tmp_path):
    deck = tmp_path / "faults.pptx"
    faulty_deck().save(deck)
    original = deck.read_bytes()
    assert "part of the input" in layoutenv("refine", deck, "-o", ".", status=1).stderr
    assert deck.read_bytes() == original
