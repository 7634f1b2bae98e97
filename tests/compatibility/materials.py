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
    (source / "posters.json").write_text(json.dumps([poster(n) for n in range(24)]))
    run("dataset", "import", "posters.json", "-o", target / "imported.jsonl", cwd=source)
