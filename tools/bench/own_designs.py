#!/usr/bin/env python3
"""Measures `check`, `refine` and `measure` on finished designs, for docs/checking.md.

It runs the program as a user would, and judges its results by the boxes alone.
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

from injected_faults import KINDS, Box, Design, size

Sample = dict[str, Any]
HARM = 0.01  # An edge of a finished design that moves further than this is harm done.
MENDED = 0.005  # A faulty element's edges end this near the design's.
UNMOVED = 0.002  # This is less than any repair.
NOISE = 0.01


def boxes_of(sample: Sample) -> list[Box]:
    return [element["bbox"] for element in sample["elements"]]


def with_boxes(sample: Sample, boxes: Iterable[Box]) -> Sample:
    pairs = zip(sample["elements"], boxes, strict=True)
    return sample | {"elements": [element | {"bbox": box} for element, box in pairs]}


def distances(sample: Sample, design: Sample) -> list[float]:
    pairs = zip(boxes_of(sample), boxes_of(design), strict=True)
    return [max(abs(x - y) for x, y in zip(a, b, strict=True)) for a, b in pairs]


def overlap(a: Box, b: Box) -> float:
    """The intersection over the union."""
    w, h = (max(min(a[k + 2], b[k + 2]) - max(a[k], b[k]), 0) for k in (0, 1))
    return w * h / (size(a, 0) * size(a, 1) + size(b, 0) * size(b, 1) - w * h)


def mean_overlap(samples: list[Sample], designs: list[Sample]) -> float:
    pairs = zip(samples, designs, strict=True)
    return fmean(fmean(map(overlap, boxes_of(a), boxes_of(b))) for a, b in pairs)


def share(outcomes: Iterable[bool]) -> str:
    counted = list(outcomes)
    return f"{100 * fmean(counted):.1f}% of {len(counted)}"


class Study:
    def __init__(self, program: str, folder: Path, designs: list[Sample], media: Path) -> None:
        self.program, self.folder, self.designs = program, folder, designs
        self.media = media
        self.draw = random.Random(0)

    def run(self, command: str, samples: list[Sample], *flags: str) -> list[dict[str, Any]]:
        file = self.folder / "in.jsonl"
        file.write_text("".join(json.dumps(sample) + "\n" for sample in samples))
        words = [self.program, command, str(file), "--json", "--strict", "--media", str(self.media)]
        done = subprocess.run([*words, *flags], capture_output=True, text=True, check=False)
        if not done.stdout:
            raise SystemExit(done.stderr)
        reports: list[dict[str, Any]] = json.loads(done.stdout)["layouts"]
        return reports

    def refine(self, samples: list[Sample], *flags: str) -> list[Sample]:
        out = self.folder / "out"
        self.run("refine", samples, "--no-pictures", "-o", str(out), *flags)
        lines = (out / "layouts.jsonl").read_text().splitlines()
        pairs = zip(samples, map(json.loads, lines), strict=True)
        return [with_boxes(sample, boxes_of(refined)) for sample, refined in pairs]

    def harm(self) -> None:
        once = self.refine(self.designs)
        moves = [max(distances(*pair)) for pair in zip(once, self.designs, strict=True)]
        print("  left alone:", share(move <= HARM for move in moves))
        reports = self.run("check", self.designs)
        print("  without a defect:", share(not report["defects"] for report in reports))
        again = zip(self.refine(once), once, strict=True)
        print("  the same when refined again:", share(a == b for a, b in again))

    def faults(self, kind: str) -> None:
        drawn = [(one, Design(one, self.draw).with_fault(kind)) for one in self.designs]
        cases = [(design, fault) for design, fault in drawn if fault]
        if not cases:
            return
        samples = [with_boxes(design, fault.boxes) for design, fault in cases]
        named, mended = [], []
        results = zip(cases, self.run("check", samples), self.refine(samples), strict=True)
        for (design, fault), report, refined in results:
            named.append(any(one["elements"][0] in fault.faulty for one in report["defects"]))
            moves = enumerate(distances(refined, design))
            mended.append(all(d <= (MENDED if i in fault.faulty else UNMOVED) for i, d in moves))
        print(f"  {kind}: named {share(named)}, mended {share(mended)}")

    def cheats(self, design: Sample) -> dict[str, Sample]:
        boxes, elements = boxes_of(design), design["elements"]
        uniform = self.draw.uniform
        tops = [0.05 + 0.9 * i / max(len(boxes), 30) for i in range(len(boxes))]
        x, y = uniform(0.05, 0.95), uniform(0.05, 0.95)
        speck = {"type": self.draw.choice(elements)["type"], "bbox": [x, y, x + 0.005, y + 0.005]}
        corners = [(uniform(0, 1 - size(b, 0)), uniform(0, 1 - size(b, 1)), b) for b in boxes]
        return {
            "dots": with_boxes(design, ([0.495, top, 0.505, top + 0.01] for top in tops)),
            "twice": design | {"elements": elements * 2},
            "a speck": design | {"elements": [*elements, speck]},
            "random places": with_boxes(
                design, ([x, y, x + size(b, 0), y + size(b, 1)] for x, y, b in corners)
            ),
        }

    def reward(self) -> None:
        designs = [design for design in self.designs if len(design["elements"]) <= 128]
        own, cheats = self.run("measure", designs), [self.cheats(design) for design in designs]
        for name in cheats[0]:
            reports = self.run("measure", [cheat[name] for cheat in cheats])
            for key in ("reward", "quality_score"):
                pairs = [(a[key], b[key]) for a, b in zip(reports, own, strict=True)]
                beats, ties = share(a > b for a, b in pairs), share(a == b for a, b in pairs)
                print(f"  {name}, {key}: beats the design in {beats}, and ties in {ties}")

    def noise(self) -> None:
        def noisy(element: dict[str, Any]) -> Box:
            box: Box = element["bbox"]
            if element.get("locked") or element.get("group"):
                return box
            plain = (box[0], box[1], size(box, 0), size(box, 1))
            x, y, w, h = (number + self.draw.gauss(0, NOISE) for number in plain)
            return [x, y, x + max(w, 0.001), y + max(h, 0.001)]

        samples = [with_boxes(one, map(noisy, one["elements"])) for one in self.designs]
        before = mean_overlap(samples, self.designs)
        after = mean_overlap(self.refine(samples, "--noise", str(NOISE)), self.designs)
        print(f"  noise of {NOISE}: mean IoU from {before:.3f} by {after - before:+.3f}")


def read(file: Path, split: str | None) -> list[Sample]:
    samples = [json.loads(line) for line in file.read_text().splitlines()]
    for sample in samples:
        if sample.get("image_path"):
            sample["image_path"] = str(file.resolve().parent / sample["image_path"])
    return [sample for sample in samples if not split or sample.get("split", split) == split]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="LayoutEnv JSON Lines")
    parser.add_argument(
        "--half", action="append", default=[], type=Path, help="every second layout"
    )
    parser.add_argument("--split", help="leaves out layouts that name another")
    parser.add_argument("--program", default="layoutenv")
    options = parser.parse_args()
    for file in options.half + options.files:
        designs = read(file, options.split)
        print(file)
        with tempfile.TemporaryDirectory() as folder:
            chosen = designs[1::2] if file in options.half else designs
            study = Study(options.program, Path(folder), chosen, file.resolve().parent)
            study.harm()
            for kind in KINDS:
                study.faults(kind)
            study.reward()
            study.noise()


if __name__ == "__main__":
    main()
