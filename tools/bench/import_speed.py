#!/usr/bin/env python3
"""Times `layoutenv dataset import` on synthetic files of each format, and of two sizes."""

import argparse
import json
import os
import random
import tempfile
import time
from pathlib import Path

ELEMENTS = 10
WIDTH, HEIGHT = 513, 750


def layouts(count):
    """Yields each layout's number and its boxes, in pixels."""
    draw = random.Random(0).uniform
    for number in range(count):
        corners = [(draw(0, 400), draw(0, 650)) for _ in range(ELEMENTS)]
        boxes = [(x, y, x + draw(20, 110), y + draw(20, 100)) for x, y in corners]
        yield number, [[round(edge, 2) for edge in box] for box in boxes]


def as_list(items):
    yield "["
    for index, item in enumerate(items):
        yield ("," if index else "") + json.dumps(item)
    yield "]"


def samples(count):
    scale = [WIDTH, HEIGHT] * 2
    for number, boxes in layouts(count):
        fractions = [[edge / side for edge, side in zip(box, scale, strict=True)] for box in boxes]
        elements = [{"type": "Bodytext", "text": "A few words", "bbox": box} for box in fractions]
        yield {"id": number, "canvas_size": [WIDTH, HEIGHT], "elements": elements}


def pku(count):
    yield "poster_path,total_elem,cls_elem,box_elem\n"
    for number, boxes in layouts(count):
        yield from (f'{number}.png,{ELEMENTS},1,"{box}"\n' for box in boxes)


def coco(count):
    size = {"width": WIDTH, "height": HEIGHT}
    yield '{"categories": [{"id": 1, "name": "text"}], "images": '
    yield from as_list({"id": n, "file_name": f"{n}.jpg", **size} for n in range(count))
    yield ', "annotations": '
    yield from as_list(
        {
            "image_id": number,
            "category_id": 1,
            "bbox": [x1, y1, round(x2 - x1, 2), round(y2 - y1, 2)],
            # PubLayNet's outlines are about this long, and make up most of its file.
            "segmentation": [[x1, y1, x2, y1, x2, y2, x1, y2] * 6],
        }
        for number, boxes in layouts(count)
        for x1, y1, x2, y2 in boxes
    )
    yield "}"


def rico(count):
    for _, boxes in layouts(count):
        children = [{"componentLabel": "Text", "bounds": box} for box in boxes]
        yield json.dumps({"bounds": [0, 0, WIDTH, HEIGHT], "children": children}) + "\n"


FORMATS = {
    "JSON Lines": lambda count: (json.dumps(sample) + "\n" for sample in samples(count)),
    "JSON list": lambda count: as_list(samples(count)),
    "PKU CSV": pku,
    "COCO": coco,
    "RICO trees": rico,
}


def time_import(program, pieces, count):
    """Returns the input's megabytes, and the import's seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "input"), Path(folder, "output.jsonl")
        with source.open("w") as file:
            file.writelines(pieces)
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        command = [program, "dataset", "import", source, "-o", output]
        started = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(program, command, {}, file_actions=quiet), 0)
        seconds = time.perf_counter() - started
        if status != 0:
            raise SystemExit("the import failed")
        with output.open() as file:
            if sum(1 for _ in file) != count:
                raise SystemExit("the import lost layouts")
        return source.stat().st_size / 1e6, seconds, usage.ru_maxrss * 1024 / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/bin/layoutenv")
    parser.add_argument("--layouts", type=int, default=100_000)
    options = parser.parse_args()
    count, tenth = options.layouts, options.layouts // 10
    print("| format | file, MB | seconds | peak memory, MB | time over that of a tenth |")
    print("|---|---|---|---|---|")
    for name, write in FORMATS.items():
        _, short, _ = time_import(options.program, write(tenth), tenth)
        size, seconds, peak = time_import(options.program, write(count), count)
        print(f"| {name} | {size:.0f} | {seconds:.1f} | {peak:.0f} | {seconds / short:.1f} |")


if __name__ == "__main__":
    main()
