"""What COCO, CGL, PKU and RICO files mean, and what a bad record in any format costs."""

import json
import math

import pytest
from layout_files import background, read_lines, sample, write_lines

CGL_NAMES = ["Logo", "文字", "衬底", "符号元素", "强调突出子部分文字"]
PKU_HEADER = "poster_path,cls_elem,box_elem"
# A box of 360 by 40 pixels on 400 by 600, and the same after a quarter turn.
LYING = [-130, 280, 230, 320]
UPRIGHT = [30, 120, 70, 480]


@pytest.fixture
def read(layoutenv, tmp_path):
    """Imports a file, and returns its layouts and the count of each cause but `no_picture`."""

    def run(content, *flags):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "in.txt").write_bytes(text.encode() if isinstance(text, str) else text)
        (tmp_path / "out.jsonl").unlink(missing_ok=True)
        done = layoutenv("dataset", "import", "in.txt", "-o", "out.jsonl", "--json", *flags)
        causes = {one["cause"]: one["count"] for one in json.loads(done.stdout)["causes"]}
        causes.pop("no_picture", None)
        return read_lines(tmp_path / "out.jsonl"), causes

    return run


def image(id, **fields):
    return {"id": id, "width": 400, "height": 600, **fields}


def annotation(image_id=1, **fields):
    return {"image_id": image_id, "category_id": 1, "bbox": [40, 60, 200, 60], **fields}


def coco(annotations, images=(1,), categories=({"id": 1, "name": "text"},)):
    images = [image(one) if isinstance(one, int) else one for one in images]
    return {"images": images, "categories": categories, "annotations": annotations}


def screen(*children):
    return {"bounds": [0, 0, 400, 600], "children": children}


def view(bounds=(40, 60, 240, 120), **fields):
    return {"componentLabel": "Text", "bounds": bounds, **fields}


def pixels(layout):
    """The first element's corners."""
    return [x * layout["canvas_size"][k % 2] for k, x in enumerate(layout["elements"][0]["bbox"])]


def types(layout):
    return [element["type"] for element in layout["elements"]]


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("ids", [[1, 2, 3, 4, 5], [4, 3, 2, 1, 0]])
def test_cgl_categories_go_by_their_names(read, nested, ids):
    categories = [{"id": id, "name": name} for id, name in zip(ids, CGL_NAMES, strict=True)]
    annotations = [annotation(category_id=id) for id in ids]
    [layout], causes = read(coco([annotations] if nested else annotations, categories=categories))
    assert types(layout) == ["logo", "text", "underlay", "embellishment"]
    assert causes == {"invalid_class": 1}
    assert "dropped_elements" not in layout


def test_lists_of_annotations_do_not_make_categories_cgls(read):
    categories = [{"id": 1, "name": "Figure"}, {"id": 5, "name": "table"}]
    [layout], _ = read(coco([[annotation(), annotation(category_id=5)]], categories=categories))
    assert types(layout) == ["Figure", "table"]


@pytest.mark.parametrize(
    ("part", "bad", "causes"),
    [
        ("images", {"width": 4, "height": 6}, {"bad_field": 1}),
        ("images", None, {"bad_field": 1}),
        ("images", image(2), {"repeated_id": 1}),
        ("categories", {"id": 9}, {"bad_category": 1}),
        ("categories", "text", {"bad_category": 1}),
        ("annotations", {"category_id": 1, "bbox": [1, 2, 3, 4]}, {"bad_field": 1}),
        ("annotations", annotation([1]), {"bad_field": 1}),
        ("annotations", None, {"bad_field": 1}),
    ],
)
def test_a_bad_coco_entry_costs_only_itself(read, part, bad, causes):
    file = coco([annotation(1), annotation(2)], images=[1, 2])
    layouts, _ = read(file)
    assert read({**file, part: [bad, *file[part]]})[1] == causes
    assert read({**file, part: [*file[part], bad]}) == (layouts, causes)


@pytest.mark.parametrize(
    ("images", "categories", "bbox"),
    [
        ([image(3, file_name="c.jpg")], [], "[1, 2, 30, 40]"),
        ([], [{"id": 2, "name": "figure"}], "[1, 2, 30, 40]"),
        ([], [], "[1, 2, None, 40]"),
    ],
)
def test_a_coco_layout_in_doubt_is_skipped(read, images, categories, bbox):
    categories = [{"id": 1, "name": "text"}, {"id": 2, "name": "list"}, *categories]
    annotations = [annotation(1), annotation(3, category_id=2, bbox="?"), annotation(2)]
    file = json.dumps(coco(annotations, [1, 2, 3, *images], categories)).replace('"?"', bbox)
    layouts, causes = read(file)
    assert ([layout["id"] for layout in layouts], causes["bad_field"]) == (["1", "2"], 1)


@pytest.mark.parametrize("good", [sample(), screen(view())])
@pytest.mark.parametrize(
    "bad", [b"{", b"null", b"[1]", b"Error: no", b"{}", b'{"images": 1}', b'{"a": "\xe7\xa5']
)
def test_a_bad_line_costs_only_itself_wherever_it_stands(read, good, bad):
    line = json.dumps(good).encode()
    for lines in [[bad, line, line], [line, bad, line], [bad, line, line, bad]]:
        layouts, causes = read(b"\n".join(lines))
        assert (len(layouts), sum(causes.values())) == (2, len(lines) - 2)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "damage", [b'"bad', b'["bad"', b'"bad"}', b'"caf\xe9"', b'"\0\0\0"', b'"bad" "worse"']
)
def test_a_broken_record_of_a_list_costs_only_itself(read, indent, damage):
    records = [sample(id=id) for id in ["the first of the layouts", "bad", "last"]]
    lines = "[\n" + ",\n".join(map(json.dumps, records)) + "\n]"
    text = json.dumps(records, indent=indent) if indent else lines
    layouts, causes = read(text.encode().replace(b'"bad"', damage))
    assert (layouts, causes) == ([records[0], records[2]], {"bad_syntax": 1})


@pytest.mark.parametrize("bad", [b'b,1,"[1, 2, 30, 40]', b'b,1,"[1, 2', b'caf\xe9,1,"[1,2,30,40]"'])
def test_a_bad_row_costs_only_its_poster(read, bad):
    header = PKU_HEADER.encode() + b",note"
    rows = [b'a,1,"[1, 2, 30, 40]","two\nlines"', b'c,1,"[1, 2, 30, 40]"', b'c,2,"[5, 6, 70, 80]"']
    layouts, _ = read(b"\n".join([header, *rows]))
    assert [types(layout) for layout in layouts] == [["text"], ["text", "logo"]]
    for place in range(4):
        found, causes = read(b"\n".join([header, *rows[:place], bad, *rows[place:]]))
        assert (found, sum(causes.values())) == (layouts, 1)


def test_a_bad_picture_costs_measure_only_its_layout(layoutenv, tmp_path):
    (tmp_path / "good.png").write_bytes(background())
    write_lines(tmp_path / "in.jsonl", sample(image_path="no.png"), sample(image_path="good.png"))
    results = json.loads(layoutenv("measure", "in.jsonl", "--mode", "vlm", "--json").stdout)
    assert (results["count"], results["skipped"]) == (1, 1)
    assert results["causes"][0]["cause"] == "bad_media"
    layoutenv("measure", "in.jsonl", "--mode", "vlm", "--strict", status=1)


@pytest.mark.parametrize(
    "file",
    [
        coco([annotation(bbox=[-130, 280, 360, 40], attributes={"rotation": 90.0})]),
        coco([annotation(bbox=[-130, 280, 360, 40], rotation="-270")]),
        coco([annotation(bbox=[50, 300, 360, 40], bbox_format="cxcywh", angle=270)]),
        screen(view(LYING, rotation=90)),
        f'{PKU_HEADER},Angle\na,1,"{LYING}",90',
    ],
)
def test_a_rotated_box_is_set_upright(read, file):
    [layout], causes = read(file, "--canvas", "400x600")
    assert (pixels(layout), causes) == (pytest.approx(UPRIGHT), {"rotated_box": 1})


def test_a_slanted_box_gets_the_box_around_it_in_any_units(read):
    width, height = 100 * math.sqrt(3) + 30, 100 + 30 * math.sqrt(3)
    around = [140 - width / 2, 90 - height / 2, 140 + width / 2, 90 + height / 2]
    for bbox, units in [([40, 60, 200, 60], "pixels"), ([0.1, 0.1, 0.5, 0.1], "fractions")]:
        [layout], _ = read(coco([annotation(bbox=bbox, rotation=30)]), "--units", units)
        assert pixels(layout) == pytest.approx(around)


def test_a_stated_form_of_box_is_followed(read):
    annotations = [annotation(bbox=UPRIGHT, bbox_mode=0), annotation(2, bbox_mode=4)]
    [layout], causes = read(coco(annotations, [1, 2]))
    assert (pixels(layout), causes) == (pytest.approx(UPRIGHT), {"bad_field": 1})


@pytest.mark.parametrize(
    "file",
    [
        coco([annotation(), annotation(iscrowd=1)]),
        screen(view(), view(**{"visible-to-user": False})),
        screen(view(), {"visibility": "gone", "children": [view()]}),
    ],
)
def test_a_box_that_the_file_hides_is_left_out(read, file):
    [layout], causes = read(file)
    assert (len(layout["elements"]), causes) == (1, {"ignored_box": 1})


def own_element(**keys):
    return sample() | {"elements": [{"type": "Title", "bbox": [0.1, 0.1, 0.6, 0.2], **keys}]}


@pytest.mark.parametrize(
    "file",
    [
        coco([annotation(segmentation=[[40, 60, 200, 60, 200, 90, 40, 90]])]),
        coco([annotation(area=50_000)]),
        coco([annotation(bbox=[40, 60, 240, 120], area=12_000)]),
        coco([annotation(rotation="a quarter")]),
        coco([annotation()], [image(1, rotate=90)]),
        coco([annotation()]) | {"bbox_format": "xyxy"},
        screen(view(scaleX=2)),
        screen({"rotation": 90, "children": [view()]}),
        f'{PKU_HEADER},canvas_width\na,1,"{UPRIGHT}",1026',
        own_element(rotation=90),
        own_element(width=300),
        own_element(visible=False),
        sample(bbox_format="xywh"),
        {"bbox_format": "xywh", "layouts": [sample()]},
    ],
)
def test_geometry_that_is_not_applied_is_reported(read, file):
    assert read(file)[1] == {"unused_geometry": 1}


def test_keys_that_change_nothing_are_not_reported(read):
    outline = [[40, 60, 240, 60, 140, 120]]
    plain = {"attributes": {"rotation": 0.0}, "iscrowd": 0, "bbox_mode": 1, "area": 6000}
    assert read(coco([annotation(**plain), annotation(segmentation=outline)]))[1] == {}
    assert read(own_element(rotation=0, width=200, height=0.1, scale=1, visible=True))[1] == {}


def test_a_picture_that_contradicts_its_canvas_is_reported(read, layoutenv, tmp_path):
    (tmp_path / "a.png").write_bytes(background())
    for file, causes in [
        (sample(image_path="a.png"), {}),
        (coco([annotation()], [image(1, file_name="a.png", width=100, height=200)]), {}),
        (coco([annotation()], [image(1, file_name="a.png", height=800)]), {"picture_size": 1}),
        (sample(image_path="a.png", canvas_size=[800, 400]), {"picture_size": 1}),
    ]:
        assert read(file)[1] == causes
        warnings = layoutenv("measure", "in.txt", "--mode", "vlm").stderr
        assert ("100 by 200 pixels" in warnings) == bool(causes)


@pytest.mark.parametrize(
    ("keys", "causes"),
    [
        ({"rotation_deg": 30}, {"rotated_box": 1}),
        ({"theta": 1.57}, {"unused_geometry": 1}),
        ({"angle_rad": 1.57}, {"unused_geometry": 1}),
        ({"isRotated": True}, {"unused_geometry": 1}),
        ({"orientation": 90}, {"unused_geometry": 1}),
        ({"attributes": [{"name": "angle", "value": 30}]}, {"unused_geometry": 1}),
        ({"isRotated": False, "theta": 0, "orientation": "vertical", "rectangle": 3}, {}),
    ],
)
def test_a_turn_under_any_name_is_applied_or_reported(read, keys, causes):
    [layout], found = read(coco([annotation(**keys)]))
    assert found == causes
    assert (pixels(layout) != pytest.approx([40, 60, 240, 120])) == ("rotated_box" in causes)
