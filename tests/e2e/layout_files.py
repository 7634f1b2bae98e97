"""Layout files and media for the tests of the commands that read them."""

import io
import json
import struct
import zlib

import numpy as np
from PIL import Image

BOXES = [[0.1, 0.1, 0.6, 0.2], [0.1, 0.3, 0.5, 0.5], [0.15, 0.7, 0.9, 0.8]]


def sample(boxes=BOXES, **fields):
    elements = [{"type": "Title", "text": "Hello", "bbox": box} for box in boxes]
    return {"canvas_size": [400, 800], "elements": elements, **fields}


def write_lines(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def background():
    """A PNG with a red subject on blue, under the second of BOXES."""
    picture = Image.new("RGB", (100, 200), (40, 80, 200))
    picture.paste((230, 30, 30), (10, 60, 50, 100))
    encoded = io.BytesIO()
    picture.save(encoded, "PNG")
    return encoded.getvalue()


def npy(array):
    encoded = io.BytesIO()
    np.save(encoded, array)
    return encoded.getvalue()


def giant_png():
    """A small file whose header claims 100,000 by 100,000 pixels."""
    honest = background()
    header = b"IHDR" + struct.pack(">II", 100_000, 100_000) + honest[24:29]
    return honest[:12] + header + struct.pack(">I", zlib.crc32(header)) + honest[33:]


def write_bad_media(folder):
    """Returns (field, path, words of the refusal) for media that a dataset there must not get."""
    folder.mkdir(exist_ok=True)
    outside = folder.parent / "outside.png"
    outside.write_bytes(background())
    (folder / "link.png").symlink_to(outside)
    (folder / "cut.png").write_bytes(background()[:-60])
    (folder / "giant.png").write_bytes(giant_png())
    (folder / "pickle.npy").write_bytes(npy(np.array([[{}, None]], dtype=object)))
    return [
        ("image_path", "cut.png", "PNG"),
        ("image_path", "giant.png", "100000"),
        ("image_path", "../outside.png", "outside the dataset's folders"),
        ("image_path", str(outside), "outside the dataset's folders"),
        ("image_path", "link.png", "link"),
        ("image_path", "absent.png", "does not exist"),
        ("saliency_image_path", "absent.npy", "does not exist"),
        ("saliency_image_path", "giant.png", "100000"),
        ("saliency_image_path", "pickle.npy", "pickled"),
    ]
