"""Puts one fault into a finished design, where the sound elements show what is right.

The kinds are those of the task `repair`, but this file shares no code with the engine. A box is
[left, top, right, bottom], and axis 0 is x.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any

Box = list[float]
IN_LINE = 0.0015


@dataclass
class Fault:
    boxes: list[Box]
    faulty: set[int]


def anchor(box: Box, axis: int, side: int) -> float:
    return (box[axis] * (2 - side) + box[axis + 2] * side) / 2


def size(box: Box, axis: int) -> float:
    return box[axis + 2] - box[axis]


def gap(a: Box, b: Box, axis: int) -> float:
    return max(b[axis] - a[axis + 2], a[axis] - b[axis + 2])


def lies_on(a: Box, b: Box) -> bool:
    within = min(a[0] - b[0], a[1] - b[1], b[2] - a[2], b[3] - a[3]) >= -IN_LINE
    return within and size(a, 0) * size(a, 1) < size(b, 0) * size(b, 1)


class Design:
    """Each method that is named in KINDS yields all the ways to make its fault."""

    def __init__(self, sample: dict[str, Any], draw: random.Random) -> None:
        self.elements = sample["elements"]
        self.boxes: list[Box] = [element["bbox"] for element in self.elements]
        self.ids = range(len(self.boxes))
        self.draw = draw
        self.families = [self.family(i) for i in self.ids]
        self.sites = [(i, axis) for i in self.ids for axis in (0, 1)]
        draw.shuffle(self.sites)

    def family(self, i: int) -> set[int]:
        family = {i} | {j for j in self.ids if lies_on(self.boxes[j], self.boxes[i])}
        groups = {self.elements[j].get("group") for j in family} - {None}
        return family | {j for j in self.ids if self.elements[j].get("group") in groups}

    def alike(self, i: int, j: int) -> bool:
        a, b = self.elements[i], self.elements[j]
        return (a["type"], a.get("font_size")) == (b["type"], b.get("font_size"))

    def in_line(self, i: int, axis: int, side: int) -> list[int]:
        own = anchor(self.boxes[i], axis, side)
        return [
            j
            for j in self.ids
            if j not in self.families[i] and abs(anchor(self.boxes[j], axis, side) - own) <= IN_LINE
        ]

    def shown_side(self, i: int, axis: int, by_its_like: bool = False) -> int | None:
        """An anchor in line with two others, one of them near, or a lone label's centre."""
        for side in (0, 1, 2):
            line = [j for j in self.in_line(i, axis, side) if not by_its_like or self.alike(i, j)]
            near = any(gap(self.boxes[i], self.boxes[j], 1 - axis) <= 0.1 for j in line)
            is_label = side == 1 and any(self.families[j] == {i, j} for j in line)
            if (near and len(line) >= 2) or (is_label and not by_its_like):
                return side
        return None

    def shifted(self, axis: int, *moves: tuple[set[int], float]) -> Fault:
        fault = Fault([list(box) for box in self.boxes], set())
        for ids, by in moves:
            fault.faulty |= ids
            for i in ids:
                fault.boxes[i][axis] += by
                fault.boxes[i][axis + 2] += by
        return fault

    def out_of_line(self, least: float, most: float) -> Iterator[Fault]:
        for i, axis in self.sites:
            side = self.shown_side(i, axis)
            if side is None:
                continue
            by = self.draw.uniform(least, most) * self.draw.choice([-1, 1])
            place = anchor(self.boxes[i], axis, side) + by
            others = (self.boxes[j] for j in self.ids if j not in self.families[i])
            joins_another = any(abs(anchor(box, axis, side) - place) < 0.006 for box in others)
            if not joins_another and 0.05 <= anchor(self.boxes[i], axis, 1) + by <= 0.95:
                yield self.shifted(axis, (self.families[i], by))

    def displaced(self) -> Iterator[Fault]:
        return self.out_of_line(0.03, 0.1)

    def nudged(self) -> Iterator[Fault]:
        return self.out_of_line(0.008, 0.014)

    def uneven_gap(self) -> Iterator[Fault]:
        for i, axis in self.sites:
            box = self.boxes[i]
            run = [
                j for j in self.ids if self.alike(i, j) and gap(box, self.boxes[j], 1 - axis) < 0
            ]
            run.sort(key=lambda j: self.boxes[j][axis])
            for first in range(max(run.index(i) - 2, 0), min(run.index(i), len(run) - 3)):
                four = [self.boxes[j] for j in run[first : first + 4]]
                gaps = [gap(four[k], four[k + 1], axis) for k in range(3)]
                mates = [j for side in (0, 1, 2) for j in self.in_line(i, axis, side)]
                moving = set.union(*(self.families[j] for j in [i, *mates]))
                is_even = min(gaps) >= 0.005 and max(gaps) - min(gaps) <= IN_LINE
                heights = [size(box, 1) for box in four]
                if is_even and max(heights) - min(heights) <= IN_LINE and len(moving & {*run}) == 1:
                    by = max(0.012, 0.6 * gaps[0]) * self.draw.choice([-1, 1])
                    yield self.shifted(axis, (moving, by))

    def exchanged(self) -> Iterator[Fault]:
        for axis in self.draw.sample([0, 1], 2):
            shown = [
                i for i, a in self.sites if a == axis and self.shown_side(i, a, True) is not None
            ]
            for i, j in permutations(shown, 2):
                a, b = self.boxes[i], self.boxes[j]
                if gap(a, b, 1 - axis) < 0 < gap(a, b, axis) and not self.alike(i, j):
                    by = anchor(b, axis, 1) - anchor(a, axis, 1)
                    yield self.shifted(axis, (self.families[i], by), (self.families[j], -by))

    def resized(self) -> Iterator[Fault]:
        for i, axis in self.sites:
            box = self.boxes[i]
            twins = [
                j
                for j in self.in_line(i, axis, 1)
                if self.alike(i, j)
                and all(abs(size(box, a) - size(self.boxes[j], a)) <= IN_LINE for a in (0, 1))
            ]
            change = size(box, axis) * self.draw.uniform(0.15, 0.3) * self.draw.choice([-1, 1])
            if len(twins) >= 2 and abs(change) >= 0.012 and "group" not in self.elements[i]:
                fault = self.shifted(axis, ({i}, -change / 2))
                fault.boxes[i][axis + 2] += change
                yield fault

    def with_fault(self, kind: str) -> Fault | None:
        locked = {i for i in self.ids if self.elements[i].get("locked")}
        return next((fault for fault in KINDS[kind](self) if not fault.faulty & locked), None)


KINDS: dict[str, Callable[[Design], Iterator[Fault]]] = {
    "displaced": Design.displaced,
    "nudged": Design.nudged,
    "uneven gap": Design.uneven_gap,
    "exchanged": Design.exchanged,
    "resized": Design.resized,
}
