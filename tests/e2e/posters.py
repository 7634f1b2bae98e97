"""Datasets of posters that each have a saliency map of their own, and packed play on them."""

import json
import struct
from pathlib import Path

import numpy as np
from PIL import Image

WIDTH, HEIGHT = 513, 750
ELEMENTS = 6


def blobs(random):
    """A few smooth bells, which leave little of the poster flat."""
    x, y = np.linspace(0, 1, WIDTH, dtype="f4"), np.linspace(0, 1, HEIGHT, dtype="f4")
    total = 0
    for cx, cy, spread in random.uniform((0.2, 0.2, 0.06), (0.8, 0.8, 0.16), (3, 3)).tolist():
        down, across = (np.exp(-(((at - c) / spread) ** 2) / 2) for at, c in ((y, cy), (x, cx)))
        total = total + np.outer(down, across)
    return total / total.max()


def subject(random):
    """A white shape with a soft edge on black, as detectors of salient objects give."""
    return np.clip((blobs(random) - 0.4) * 12, 0, 1)


def noise(random):
    return random.random((HEIGHT, WIDTH), dtype="f4")


def write_posters(folder, count, draw, ending, key="saliency_image_path"):
    """A .npy map holds floats, and a picture 8-bit levels. Returns the dataset's file."""
    folder.mkdir()
    random = np.random.default_rng(0)
    with (folder / "posters.jsonl").open("w") as records:
        for number in range(count):
            values, name = draw(random), f"{number}.{ending}"
            if ending == "npy":
                np.save(folder / name, values)
            else:
                Image.fromarray((values * 255).astype("u1")).save(folder / name, compress_level=1)
            corners = random.uniform(0.05, 0.65, (ELEMENTS, 2)).tolist()
            elements = [{"type": "text", "bbox": [x, y, x + 0.3, y + 0.1]} for x, y in corners]
            record = {"id": number, "canvas_size": [WIDTH, HEIGHT], "elements": elements, key: name}
            print(json.dumps({**record, "split": "train"}), file=records)
    return folder / "posters.jsonl"


def resident_bytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) << 10


def open_episodes(wire, count, **options):
    """One on each of the first posters. Returns their ids."""
    ids = [f"e:{number}" for number in range(count)]
    reset = {"op": "reset", "mode": "vlm", "dataset": "posters", "image": False, "seed": 1}
    for first in range(0, count, 64):
        requests = [
            {**reset, "episode_id": ids[number], "record_index": number, **options}
            for number in range(first, min(first + 64, count))
        ]
        replies = wire.ok("batch", requests=requests)["replies"]
        assert all(reply["ok"] for reply in replies), replies
    return ids


def step_all(wire, ids, step):
    """An edit at random in each episode, the same in every run."""
    actions = np.random.default_rng(step).integers(1, 31 * ELEMENTS + 1, len(ids), dtype="<i4")
    steps = struct.pack("<i", step) * len(ids)
    reply = wire.ok("packed", episode_ids=ids, steps=steps, actions=actions.tobytes())
    assert not reply["errors"]
    return reply
