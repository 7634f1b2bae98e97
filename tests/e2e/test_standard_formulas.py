"""The metrics of standard-v1 as the manual states them, held against the program's vector code."""

import json
import random
from dataclasses import dataclass

import pytest

FAR = 100
ACTION, CONTENT, SURFACE, CONTAINER, PLATE = range(5)
ROLES = {"cta": ACTION, "title": CONTENT, "photo": SURFACE, "card": CONTAINER, "underlay": PLATE}
WEIGHTS = {
    "overlap": -0.28,
    "boundary": -0.65,
    "alignment": 0.47,
    "spacing": 0.85,
    "plausibility": 2.6,
}


@dataclass
class Box:
    type: str
    x: float
    y: float
    w: float
    h: float

    @property
    def area(self):
        return self.w * self.h

    @property
    def role(self):
        return ROLES[self.type]

    def element(self):
        x, y, w, h = self.x, self.y, self.w, self.h
        return {"type": self.type, "bbox": [x - w / 2, y - h / 2, x + w / 2, y + h / 2]}


def bell(x, spread):
    return spread**2 / (spread**2 + x**2)


def tent(x, width):
    return max(0, 1 - abs(x) / width)


def sat(x, half=1):
    return x / (half + x)


def meet(offset, rough):
    return 0.85 * bell(offset, 0.023 * rough) + 0.15 * tent(offset, 0.0051)


def nesting(a, b):
    """From two start boxes: the cost of nesting, holds, pads, and the worth of a label."""
    guest, host = sorted((a, b), key=lambda box: box.area)
    if host.role <= CONTENT or max(guest.w - host.w, guest.h - host.h) > 0.01:
        return FAR, False, False, 0
    ratio, plate = guest.area / host.area, host.role == PLATE
    if host.role < CONTAINER or (guest.role >= CONTAINER and not (plate and ratio <= 0.2)):
        return 0.12 + 0.8 * ratio, False, False, 0
    snug = plate and host.area <= 0.08 and guest.w >= 0.4 * host.w and guest.h >= 0.25 * host.h
    return 0, True, plate, snug * {ACTION: 1.8, CONTENT: 1.1}.get(guest.role, 0)


def marks(a, a0, others, rough):
    """An element's overlap, boundary, alignment and spacing."""
    collision = nested = riding = piled = 0
    column = (0.99 + 3 * a.w) * meet(a.x - 0.5, rough)
    row = 0.57 * meet(a.y - 0.5, rough)
    gaps = dict.fromkeys(("above", "below", "left", "right"), FAR)
    for b, b0 in others:
        cost, holds, pads, label = nesting(a0, b0)
        dx, dy, ex, ey = a.x - b.x, a.y - b.y, (a.w - b.w) / 2, (a.h - b.h) / 2
        px, py = (a.w + b.w) / 2 - abs(dx), (a.h + b.h) / 2 - abs(dy)
        share = max(0, min(px, a.w, b.w)) * max(0, min(py, a.h, b.h)) / min(a.area, b.area)
        held = holds * share
        collision += min(0.7 * share + 3.4 * max(0, min(px, py)), cost + 1.1 * (1 - share))
        if cost == FAR:
            piled = max(piled, share)

        edges = max(0.46 * meet(dx - ex, rough), 0.31 * meet(dx + ex, rough))
        column += max(0 if pads else edges, 0.33 * meet(dx, rough))
        edges = max(0.059 * meet(dy - ey, rough), 0.2 * meet(dy + ey, rough))
        alike = 1 + 20 * tent(a0.h - b0.h, 0.005)
        abreast = max(held, tent(max(0, px), 0.02))
        row += alike * abreast * max(0 if pads else edges, 0.13 * meet(dy, rough))

        padded = pads * min(max(0, min(abs(ex) - abs(dx), abs(ey) - abs(dy))) / 0.03, 1)
        centred = bell((dx**2 + dy**2) ** 0.5, 0.015)
        nested = max(nested, held**4 * (0.4 + 0.8 * padded + label * centred))
        if label and a0.area < b0.area:
            riding = max(riding, held**2)
        if (cost == FAR or share < 0.5) and max(px, py) > 0:
            side = ("below", "above")[dy > 0] if px > py else ("right", "left")[dx > 0]
            air = 0.01 * ((a.role <= CONTENT) + (b.role <= CONTENT))
            gaps[side] = min(gaps[side], -min(px, py) - air)

    edge = {"left": a.x - a.w / 2, "right": 1 - a.x - a.w / 2}
    edge |= {"above": a.y - a.h / 2, "below": 1 - a.y - a.h / 2}
    room = {side: min(gaps[side], edge[side]) for side in gaps}
    c = sat(column)
    legible = 1 - piled**4
    stack = (bell(gaps["above"], 0.044) + bell(gaps["below"], 0.044)) * (1 + 3 * c) / 8
    spacing = (
        legible * 3 * stack * (1 - riding)
        + legible * 0.49 * bell(min(gaps["left"], gaps["right"]), 0.044)
        + 0.12 * bell(room["above"] - room["below"], 0.02)
        + 0.81 * bell(room["left"] - room["right"], 0.063)
        + 1.2 * bell(min(edge["left"], edge["right"]) - 0.068, 0.064)
        + 1.5 * bell(min(edge["above"], edge["below"]) - 0.068, 0.064)
        + nested
    )
    outside = sum(max(0, -margin) for margin in edge.values())
    alignment = legible * (c * (1 + c) + 1.9 * sat(row)) / 3.9
    return sat(collision), sat(outside, 0.034), alignment, min(spacing / 7.12, 1)


def departure(a, a0, reach, rough):
    moved = (abs(a.x - a0.x) / reach, abs(a.y - a0.y) / reach)
    drift = sum(rough * (0.015 * u**2 + 0.8 * u**4) + 20 * max(0, u - 1) for u in moved)
    z = abs(a.w - a0.w) / min(a.w, a0.w) + abs(a.h - a0.h) / min(a.h, a0.h)
    return min(drift + 3 * z + 30 * z**2, 250)


def metrics(boxes, starts, noise):
    reach = noise or 0.1
    rough = min(max(reach / 0.1, 0.25), 1.5)
    pairs = list(zip(boxes, starts, strict=True))
    rows = [
        (*marks(*pair, pairs[:i] + pairs[i + 1 :], rough), departure(*pair, reach, rough))
        for i, pair in enumerate(pairs)
    ]
    *means, cost = (sum(values) / len(rows) for values in zip(*rows, strict=True))
    return dict(zip(WEIGHTS, (*means, 20 / (20 + cost)), strict=True))


def crowded_layout(rng):
    """Boxes close enough to collide, nest and label one another, and the start that they had."""
    starts, boxes = [], []
    for _ in range(rng.randint(1, 12)):
        kind = rng.choice(list(ROLES))
        x, y = rng.uniform(0.1, 0.4), rng.uniform(0.05, 0.3)
        w, h = rng.uniform(0.05, 0.4), rng.uniform(0.03, 0.15)
        starts.append(Box(kind, x, y, w, h))
        x, y = x + rng.uniform(-0.06, 0.06), y + rng.uniform(-0.06, 0.06)
        boxes.append(Box(kind, x, y, w * rng.choice((1, 1, 1.1)), h * rng.choice((1, 1, 0.8))))
    return boxes, starts


@pytest.mark.parametrize("noise", [0, 0.02, 0.05, 0.2])
def test_the_program_computes_the_documented_formulas(layoutenv, tmp_path, noise):
    rng = random.Random(7)
    cases = [crowded_layout(rng) for _ in range(150)]
    for which, name in enumerate(("now.json", "start.json")):
        layouts = [[box.element() for box in case[which]] for case in cases]
        samples = [{"canvas_size": [3, 4], "elements": elements} for elements in layouts]
        (tmp_path / name).write_text(json.dumps(samples))

    done = layoutenv(
        "measure",
        "now.json",
        "--start",
        "start.json",
        "--noise",
        noise,
        "--rules",
        "standard-v1",
        "--json",
    )
    for (boxes, starts), measured in zip(cases, json.loads(done.stdout)["layouts"], strict=True):
        expected = metrics(boxes, starts, noise)
        assert measured["metrics"] == pytest.approx(expected | {"occlusion": 0}, abs=2e-4)
        quality = max(len(boxes) / 7, 1) * sum(WEIGHTS[name] * expected[name] for name in WEIGHTS)
        assert measured["quality_score"] == pytest.approx(quality, abs=5e-4)
