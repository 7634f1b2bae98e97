"""The synthetic layouts and media that a release's fixtures are made from."""

import io
import json

import numpy as np
from layout_files import npy
from PIL import Image
from releases import run

SAMPLE = {
    "id": 7,
    "canvas_size": [400, 600],
    "elements": [
        {"type": "Title", "text": "Fête 祭\0", "font_size": 40, "bbox": [0.1, 0.1, 0.7, 0.2]},
        {"type": "Bodytext", "text": "All day", "bbox": [0.13, 0.35, 0.8, 0.5]},
        {"type": "Sticker", "bbox": [0.6, 0.45, 1.05, 0.7]},
    ],
}

# These mend `briefed(shift)`, and end its episode.
MENDING = [
    {"action": "ALIGN", "element_id": 1, "param": "LEFT", "target_id": 0},
    {"action": "ALIGN", "element_ids": [2, 3], "param": "CENTER_X", "target_id": "canvas"},
    {"action": "NO_OP"},
]


def briefed(shift=0.0):
    """A layout with a lock, a group and a rule of every kind. A shift breaks two of the rules."""

    def shifted(left, top, right, bottom):
        return [round(left + shift, 6), top, round(right + shift, 6), bottom]

    elements = [
        {"type": "Title", "text": "Spring fair", "bbox": [0.1, 0.1, 0.7, 0.2]},
        {"type": "Bodytext", "text": "Stalls and cake", "bbox": shifted(0.1, 0.25, 0.7, 0.35)},
        {"type": "Underlay", "group": "buy", "bbox": shifted(0.3, 0.7, 0.7, 0.8)},
        {"type": "Button", "text": "Buy", "group": "buy", "bbox": shifted(0.35, 0.72, 0.65, 0.78)},
        {"type": "Logo", "locked": True, "bbox": [0.8, 0.1, 0.9, 0.2]},
    ]
    brief = [
        {"kind": "inside", "elements": [3], "target": 2, "min": 0.01},
        {"kind": "layered", "elements": [3], "target": 2},
        {"kind": "stack", "elements": [0, 1, 2], "min": 0.02, "max": 0.4},
        {"kind": "row", "elements": [0, 4], "min": 0.05},
        {"kind": "line", "elements": [0, 1], "anchor": "LEFT", "tolerance": 0.002},
        {"kind": "centred", "elements": [2], "anchor": "CENTER_X"},
        {"kind": "balanced", "elements": [0, 4], "anchor": "CENTER_X"},
        {"kind": "margin", "elements": [0], "anchor": "TOP", "min": 0.05, "max": 0.15},
        {"kind": "size", "elements": [1], "w": 0.6, "h": 0.1},
        {"kind": "stay", "elements": [4]},
        {"kind": "apart", "elements": [0, 1, 2, 3, 4]},
        {"kind": "clear", "elements": [4], "min": 0.01, "max": 1},
    ]
    return {"id": "briefed", "canvas_size": [400, 600], "elements": elements, "brief": brief}


def picture(kind, colour=(230, 30, 30)):
    """A subject on blue, under SAMPLE's second element."""
    image = Image.new("RGB", (32, 48), (40, 80, 200))
    image.paste(colour, (6, 14, 22, 30))
    encoded = io.BytesIO()
    image.save(encoded, kind)
    return encoded.getvalue()


def saliency():
    return npy(np.outer(np.hanning(9), np.hanning(6)).astype(np.float32))


def poster(number):
    """A column of 3, 6 or 9 elements. The first three have media."""
    count = 3 + number % 3 * 3
    types = ["Title", "Logo", *["Bodytext"] * (count - 2)]
    elements = [
        {"type": kind, "bbox": [0.1, 0.05 + n / 10, 0.5 + (n + number) % 5 / 10, 0.12 + n / 10]}
        for n, kind in enumerate(types)
    ]
    record = {"id": f"poster-{number}", "canvas_size": [400, 600], "elements": elements}
    if number < 3:
        record |= {"image_path": "background.png", "saliency_image_path": "saliency.npy"}
        elements[1]["layer_image_path"] = "logo.png"
    return record


def import_dataset(source, target):
    """Has the program write the dataset `imported` into `target`, from files put in `source`."""
    source.mkdir()
    (source / "background.png").write_bytes(picture("PNG"))
    (source / "logo.png").write_bytes(picture("PNG", (250, 250, 0)))
    (source / "saliency.npy").write_bytes(saliency())
    (source / "posters.json").write_text(json.dumps([*map(poster, range(24)), briefed()]))
    run("dataset", "import", "posters.json", "-o", target / "imported.jsonl", cwd=source)
