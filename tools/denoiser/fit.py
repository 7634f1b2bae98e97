"""Fits the weights of the network in agents/denoising.cc, which this file mirrors.

    pip install jax numpy
    python tools/denoiser/fit.py agents/denoising_weights.inc FILE:SHARE...

Each FILE holds finished designs in LayoutEnv's JSON Lines form, and is drawn from in proportion to
its SHARE. Test designs are left out: those of the split `test`, and where there are no splits,
every second one, as `layoutenv study --half` takes them, and its namesakes in the other files.

The committed weights took the default steps, with these shares: screens 36, nested screens 12, Web
Stories 25, Penpot boards 4, and 23 for 4,000 designs of builtin-v2's train split, a third of them
dense. The C++ ends with a step that makes lines exact, which is not fitted and so is not here.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

Array = Any  # NumPy's or JAX's.
Weights = dict[str, Array]

ROUNDS, PARTNERS, HIDDEN, SHARED, STATE = 5, 14, 24, 16, 12
POOLED = 2 * HIDDEN - SHARED
# The coefficients of the first box's centre and size, and then the second's.
RELATIONS = np.array(
    [
        [1, -0.5, -1, 0.5],
        [1, 0, -1, 0],
        [1, 0.5, -1, -0.5],
        [0, 1, 0, -1],
        [1, 0.5, -1, 0.5],
        [1, -0.5, -1, -0.5],
        [1, 0, 1, 0],
    ]
)
# Each layer's inputs and outputs. Its matrix has one more row, the bias.
LAYERS = {
    "Pair": (5 * len(RELATIONS) + 5 + 2 * STATE, HIDDEN),
    "BothAxes": (2 * HIDDEN, HIDDEN),
    "Relations": (HIDDEN, 2 * len(RELATIONS)),
    "Element": (24 + POOLED + 3 * STATE, HIDDEN),
    "State": (HIDDEN, STATE),
    "OwnTerms": (HIDDEN, 6),
}
BATCH_BOXES, BATCH_PAIRS = 112, 768

CREDIT = """\
// The weights of the network in denoising.cc, in thousandths. tools/denoiser/fit.py fitted them to
// the built-in designs and to these:
// - Screen Annotation (Baechler et al. 2024, Google), boxes verified by its raters, CC BY 4.0
// - Web Stories templates, © Google LLC, Apache-2.0
// - boards by the Penpot community (penpot/penpot-files), CC BY 4.0
// clang-format off
"""


class Design(NamedTuple):
    boxes: Array  # By element and axis: the centre, from the canvas's centre, and the size.
    types: Array
    kinds: Array  # Whether each is content, a container or a plate, and whether it has text.
    fonts: Array  # As fractions of the height, or 0.
    aspect: float


def kind_of(element: dict[str, Any]) -> list[bool]:
    """Follows standard::RoleOf."""
    name = element.get("type", "").rstrip("0123456789 _-.#").lower()
    text = bool(element.get("text") or element.get("font_size"))
    contents = "action cta text title heading headline caption paragraph label list table logo icon"
    containers = "background container frame group panel card bar item input"
    content = text or name.endswith((*contents.split(), "pictogram"))
    container = name.endswith(tuple(containers.split()))
    plate = name.endswith(("underlay", "button"))
    return [content, container and not content, plate and not content, text]


def to_design(record: dict[str, Any]) -> Design:
    elements = record["elements"]
    low, high = np.array([e["bbox"] for e in elements]).reshape(-1, 2, 2).transpose(1, 0, 2)
    return Design(
        np.stack([(low + high) / 2 - 0.5, high - low], -1),
        np.unique([e.get("type", "") for e in elements], return_inverse=True)[1],
        np.array([kind_of(e) for e in elements], float),
        np.array([e.get("font_size", 0) for e in elements]) / record["canvas_size"][1],
        record["canvas_size"][0] / record["canvas_size"][1],
    )


def read_designs(paths: list[str]) -> list[list[Design]]:
    files = [[json.loads(line) for line in Path(p).read_text().splitlines()] for p in paths]
    tests = {
        record["id"]
        for records in files
        for i, record in enumerate(records)
        if record.get("split", "test" if i % 2 else "train") == "test"
    }
    return [[to_design(r) for r in records if r["id"] not in tests] for records in files]


def to_graph(seen: Design, scale: float, uniform: bool, locked: Array) -> dict[str, Array]:
    """What the network reads of a noisy design. The canvas is one more box, the last."""
    unit = scale / 3**0.5 if uniform else scale
    n = len(seen.boxes)
    boxes = np.concatenate([seen.boxes, [[[0, 1], [0, 1]]]]) / unit
    shift, growth = np.moveaxis(abs(boxes[:n, None] - boxes[:n]), -1, 0)
    gap = np.maximum(shift - (boxes[:n, None, :, 1] + boxes[:n, :, 1]) / 2, 0)
    misalignment = np.minimum(shift, abs(shift - growth / 2))
    distance = (np.minimum(misalignment, 4) + np.minimum(growth, 4) / 2 + 8 * unit * gap).sum(-1)
    distance += 2 * (seen.types[:, None] != seen.types)
    np.fill_diagonal(distance, np.inf)
    own = np.arange(n)
    partners = np.argsort(distance, kind="stable")[:, : min(PARTNERS, n - 1)]
    paired = np.zeros((n + 1, n + 1), bool)
    paired[own[:, None], partners] = paired[n, :n] = True
    pairs = np.argwhere(np.tril(paired | paired.T))
    area = np.append(seen.boxes[:, 0, 1] * seen.boxes[:, 1, 1], np.inf)
    pairs = np.where((area[pairs[:, 0]] < area[pairs[:, 1]])[:, None], pairs[:, ::-1], pairs)

    types, fonts = np.append(seen.types, -1), np.append(seen.fonts, 0)
    first, second = pairs.T
    movable = np.append(~locked, False)
    return {
        "seen": boxes,
        "unit": np.full(n + 1, unit),
        "limit": np.full(n + 1, 3**0.5 if uniform else 5),
        "aspect": np.tile([1 / seen.aspect, seen.aspect], (n + 1, 1)),
        "kinds": np.concatenate([seen.kinds, np.zeros((1, 4))]),
        "free": np.stack([movable, movable & (not uniform)], -1),
        "canvas": np.arange(n + 1) == n,
        "line": fonts * 1.25 / unit,
        "pairs": pairs,
        "alike": np.stack(
            [types[first] == types[second], (fonts[first] == fonts[second]) & (fonts[first] > 0)],
            -1,
        ),
        "pair_used": np.ones(len(pairs)),
    }


def draw_example(design: Design, random: np.random.Generator) -> dict[str, Array]:
    """Varies a design, so that no source's margins or types are learned, and adds noise to it."""
    kept = np.sort(random.permutation(len(design.boxes))[:48])
    boxes, types, kinds = design.boxes[kept], design.types[kept], design.kinds[kept]
    fonts, aspect, n = design.fonts[kept], design.aspect, len(kept)
    boxes[..., 0] *= np.where(random.random(2) < 0.1, -1, 1)
    if random.random() < 0.3:
        zoom = np.exp(random.uniform([-0.7, -0.15], [0, 0.05]))
        zoom[0] = random.choice([zoom[0], 1])
        boxes *= zoom[:, None]
        boxes[:, 1, 0] += random.uniform(-0.04, 0.04)
        fonts, aspect = fonts * zoom[1], aspect * zoom[1] / zoom[0]
    if random.random() < 0.08:
        types, kinds, fonts = types * random.integers(2), kinds * 0, fonts * 0
    if random.random() < 0.3:
        kinds[:, 3], fonts = kinds[:, 0] * random.integers(2), fonts * 0
    if random.random() < 0.3:
        fonts *= random.uniform(0.6, 1.15)

    scale = 0.01 if random.random() < 0.5 else np.exp(random.uniform(np.log(0.002), np.log(0.12)))
    way = random.choice(["corner", "centre", "uniform"], p=[0.62, 0.26, 0.12])
    noise = random.normal(size=(n, 2, 2))
    if way == "corner":
        noise[..., 0] += noise[..., 1] / 2
    if way == "uniform":
        noise = random.uniform(-1, 1, (n, 2, 2)) * [1, 0]
    # Some designs are cleaner than they are said to be.
    noise *= scale * random.choice([1, 0, random.random()], p=[0.9, 0.07, 0.03])
    locked = random.random(n) < (0.3 if random.random() < 0.08 else 0)
    noise[locked] = 0
    seen = boxes + noise
    least = np.minimum(boxes[..., 1], random.choice([0.001, 0.005, 0.01]))
    seen[..., 1] = np.maximum(seen[..., 1], least)
    graph = to_graph(Design(seen, types, kinds, fonts, aspect), scale, way == "uniform", locked)
    graph["truth"] = np.concatenate([boxes / graph["unit"][0], graph["seen"][-1:]])
    graph["share"] = graph["free"][:, 0] / n**0.5
    return graph


def pack(graphs: list[dict[str, Array]], boxes: int, pairs: int) -> dict[str, Array]:
    """Joins graphs into one of a fixed size, so that JAX compiles once."""
    counts = [len(graph["seen"]) for graph in graphs]
    starts = np.cumsum([0, *counts])
    batch = {}
    for key in graphs[0]:
        index = key == "pairs"
        parts = [g[key] + start * index for g, start in zip(graphs, starts, strict=False)]
        joined = np.concatenate(parts)
        rows = pairs if key in ("pairs", "alike", "pair_used") else boxes
        filler = key in ("seen", "truth", "unit", "aspect")
        batch[key] = np.full((rows, *joined.shape[1:]), filler, np.int32 if index else np.float32)
        batch[key][: len(joined)] = joined
    batch["mean"] = np.zeros((boxes, boxes), np.float32)
    for start, count in zip(starts, counts, strict=False):
        batch["mean"][start : start + count, start : start + count] = 1 / count
    return batch


def draw_batches(sources: list[list[Design]], shares: Array) -> Iterator[dict[str, Array]]:
    random = np.random.default_rng(0)
    waiting: list[dict[str, Array]] = []
    while True:
        while len(waiting) < 20:
            source = sources[random.choice(len(sources), p=shares / shares.sum())]
            waiting.append(draw_example(source[random.integers(len(source))], random))
        taken, left, room = [], [], np.array([BATCH_BOXES, BATCH_PAIRS])
        for graph in waiting:
            size = [len(graph["seen"]), len(graph["pairs"])]
            if (size <= room).all():
                room -= size
                taken.append(graph)
            else:
                left.append(graph)
        waiting = left
        yield pack(taken, BATCH_BOXES, BATCH_PAIRS)


def bump(x: Array) -> Array:
    return 1 / (1 + x * x / 2)


def squash(x: Array) -> Array:
    return x / (2 + abs(x))


def stiffness(output: Array, residual: Array) -> Array:
    return jnp.exp(8 * squash(output / 2) - 1) * bump(residual / 2) ** 3


def denoise(weights: Weights, g: dict[str, Array]) -> Array:
    """Returns the boxes after each round, in units of the noise."""
    seen, unit, (first, second) = g["seen"], g["unit"][:, None], g["pairs"].T
    n, axes = len(seen), jnp.arange(2)
    used = g["pair_used"][:, None, None]

    def layer(name: str, *inputs: Array) -> Array:
        parts = [jnp.broadcast_to(x, (len(inputs[0]), 2, x.shape[-1])) for x in inputs]
        rows = jnp.concatenate(parts, -1).reshape(-1, LAYERS[name][0])
        return (rows @ weights[name][:-1] + weights[name][-1]).reshape(-1, 2, LAYERS[name][1])

    def columns(*values: Array) -> Array:
        return jnp.stack(jnp.broadcast_arrays(*values), -1)

    def residuals(boxes: Array) -> Array:
        return jnp.concatenate([boxes[first], boxes[second]], -1) @ RELATIONS.T

    def square_side(boxes: Array) -> Array:
        return boxes[:, ::-1, 1] * g["aspect"]

    def read_elements(boxes: Array, pooled: Array, state: Array, time: Array) -> Array:
        size, change = boxes[..., 1], boxes - seen
        oblong, line = size - square_side(boxes), g["line"][:, None]
        lines = jnp.maximum(jnp.floor(size[:, 1:] / jnp.maximum(line, 1e-9) + 0.5), 1)
        spare = size[:, 1:] - lines * line
        features = columns(
            *(axes, time, jnp.log(jnp.maximum(unit, 0.001) * 100) / 2, g["canvas"][:, None]),
            *(g["free"][:, :1], g["free"][:, 1:], change[..., 0] / 2, change[..., 1] / 2),
            *(jnp.log(size * unit + 0.002) / 2 + 1, squash(size / 2), bump(seen[..., 1])),
            *(bump(size * unit * 40), bump(size * unit * 15), squash(oblong), bump(oblong)),
            bump(seen[..., 1] - square_side(seen)),
            *((line > 0) * x for x in (1 / lines, squash(line / 2), squash(spare), bump(spare))),
        )
        mean = (g["mean"] @ state.mean(1))[:, None]
        inputs = features, g["kinds"][:, None], jnp.log1p(pooled) / 2, state, state[:, ::-1], mean
        return jax.nn.relu(layer("Element", *inputs))

    was = residuals(seen)

    def play_round(carry: tuple[Array, Array, Array], time: Array) -> tuple[Any, Array]:
        boxes, state, memory = carry
        now = residuals(boxes)
        a, b = boxes[first], boxes[second]
        apart, smaller = abs(a[..., 0] - b[..., 0]), jnp.minimum(a[..., 1], b[..., 1])
        overlap = jnp.clip(((a[..., 1] + b[..., 1]) / 2 - apart) / smaller, 0, 1)
        ratio = (a[..., 1] - b[..., 1]) / (a[..., 1] + b[..., 1])
        others = columns(overlap, ratio, squash(8 * apart * unit[first]))
        features = squash(now), bump(now), bump(4 * now), bump(was / 1.5), bump(8 * was)
        inputs = *features, g["alike"][:, None], others, state[first], state[second]
        hidden = jax.nn.relu(layer("Pair", *inputs) + memory / 2)
        memory = jax.nn.relu(layer("BothAxes", hidden, hidden[:, ::-1]))
        outputs = layer("Relations", memory)
        stiff = stiffness(outputs[..., :7], now) * used
        force = outputs[..., 7:] * bump(now / 4) * used / 4 - stiff * was

        sent = memory * used
        up, down = jax.ops.segment_sum(sent, first, n), jax.ops.segment_sum(sent, second, n)
        parts = [(up + down)[..., :SHARED], up[..., SHARED:], down[..., SHARED:]]
        pooled = jnp.concatenate(parts, -1) * (1 - g["canvas"][:, None, None])
        hidden = read_elements(boxes, pooled, state, time)
        own = jnp.moveaxis(layer("OwnTerms", hidden), -1, 0)

        # The normal equations of each axis, over the changes of every centre and size.
        blocks = stiff @ (RELATIONS[:, :, None] * RELATIONS[:, None]).reshape(-1, 16)
        blocks = blocks.reshape(-1, 2, 2, 2, 2, 2).transpose(0, 2, 4, 1, 3, 5)
        cells = g["pairs"][:, :, None] * n + g["pairs"][:, None]
        matrix = jax.ops.segment_sum(blocks.reshape(-1, 8), cells.ravel(), n * n)
        pulls = (force @ RELATIONS).reshape(-1, 2, 2, 2).transpose(0, 2, 1, 3)
        vector = jax.ops.segment_sum(pulls.reshape(-1, 2, 2), g["pairs"].ravel(), n)

        place, size = jnp.exp(4 * squash(own[0])), jnp.exp(4 * squash(own[1]))
        lean = 0.35 + squash(own[2])
        square = stiffness(own[3], boxes[..., 1] - square_side(boxes))
        block = columns(place, -place * lean, -place * lean, place * lean**2 + size + square)
        matrix = matrix.at[jnp.arange(n) * (n + 1)].add(block.reshape(n, 8))
        vector += columns(own[4], own[5] + square * (square_side(boxes) - seen[..., 1]))

        matrix = matrix.reshape(n, n, 2, 2, 2).transpose(2, 3, 0, 4, 1).reshape(2, 2 * n, 2 * n)

        free = g["free"].T.ravel()
        matrix = matrix * free * free[:, None] + jnp.diag(1 - free)
        vector = vector.transpose(1, 2, 0).reshape(2, -1, 1) * free[:, None]
        factor = jax.lax.linalg.cholesky(jax.lax.stop_gradient(matrix), symmetrize_input=False)
        change = jax.lax.custom_linear_solve(
            lambda x: matrix @ x,
            vector,
            lambda _, y: jax.scipy.linalg.cho_solve((factor, True), y),
            symmetric=True,
        )
        limit = g["limit"][:, None, None]
        boxes = seen + jnp.clip(change.reshape(2, 2, n).transpose(2, 0, 1), -limit, limit)
        boxes = boxes.at[..., 1].max(jnp.minimum(seen[..., 1], 1) / 4)
        return (boxes, squash(2 * layer("State", hidden)), memory), boxes

    hidden = read_elements(seen, jnp.zeros((n, 2, POOLED)), jnp.zeros((n, 2, STATE)), 0)
    start = seen, squash(2 * layer("State", hidden)), jnp.zeros((len(first), 2, HIDDEN))
    return jax.lax.scan(play_round, start, jnp.arange(1, ROUNDS + 1) / ROUNDS, unroll=True)[1]


def iou(a: Array, b: Array) -> Array:
    reach = (a[..., 1] + b[..., 1]) / 2 - abs(a[..., 0] - b[..., 0])
    shared = jnp.clip(reach, 0, jnp.minimum(a[..., 1], b[..., 1])).prod(-1)
    return shared / (a[..., 1].prod(-1) + b[..., 1].prod(-1) - shared)


def loss(weights: Weights, g: dict[str, Array]) -> tuple[Array, Array]:
    """Returns the loss, and the gain in IoU. The error also guides boxes that miss their place."""
    rounds = denoise(weights, g)
    overlap = iou(rounds, g["truth"])
    error = jnp.log1p(abs(rounds - g["truth"])).mean((-1, -2))
    costs = (0.15 * error - overlap) @ g["share"]
    gain = (overlap[-1] - iou(g["seen"], g["truth"])) @ g["share"] / g["share"].sum()
    return costs[-1] + 0.2 * costs[:-1].mean(), gain


class Soap:
    """Adam in the eigenbasis of a matrix's gradients (Vyas et al. 2024). It needs fewer steps."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.mean, self.variance = np.zeros(shape), np.zeros(shape)
        self.spreads = [np.zeros((n, n)) for n in shape]
        self.bases = [np.eye(n) for n in shape]

    def direction(self, gradient: Array, step: int) -> Array:
        for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
            spread += 0.01 * (side @ side.T - spread)
        if step % 20 == 1:
            bases = [np.linalg.eigh(spread)[1] for spread in self.spreads]
            rows, columns = ((new.T @ old) ** 2 for new, old in zip(bases, self.bases, strict=True))
            self.bases, self.variance = bases, rows @ self.variance @ columns.T
        left, right = self.bases
        self.mean += 0.05 * (gradient - self.mean)
        self.variance += 0.01 * ((left.T @ gradient @ right) ** 2 - self.variance)
        deviation = np.sqrt(self.variance / (1 - 0.99**step)) + 1e-7
        return left @ (left.T @ self.mean @ right / deviation) @ right.T


def write(weights: Weights, path: Path) -> None:
    text = CREDIT
    for name, matrix in weights.items():
        rows = "".join(",".join(str(round(1000 * x)) for x in row) + ",\n" for row in matrix)
        inputs, outputs = LAYERS[name]
        text += f"constexpr Layer<{inputs}, {outputs}> k{name}Layer = {{{{\n{rows}}}}};\n"
    path.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("sources", nargs="+", metavar="FILE:SHARE")
    parser.add_argument("--steps", type=int, default=70_000)
    options = parser.parse_args()
    paths, shares = zip(*(source.rsplit(":", 1) for source in options.sources), strict=True)
    batches = draw_batches(read_designs(list(paths)), np.array(shares, float))

    random = np.random.default_rng(0)
    weights = {
        name: random.normal(
            0, (1 if outputs == HIDDEN else 0.2) / inputs**0.5, (inputs + 1, outputs)
        )
        for name, (inputs, outputs) in LAYERS.items()
    }
    weights["Relations"][-1, : len(RELATIONS)] = -1
    optimizers = {name: Soap(matrix.shape) for name, matrix in weights.items()}
    differentiate = jax.jit(jax.grad(loss, has_aux=True))
    gains, usual_norm = [], 10.0
    for step in range(1, options.steps + 1):
        gradients, gain = jax.device_get(differentiate(weights, next(batches)))
        norm = sum(float((g * g).sum()) for g in gradients.values()) ** 0.5
        if np.isfinite(norm):
            clip = min(1, 2 * usual_norm / norm)
            usual_norm += 0.02 * (clip * norm - usual_norm)
            rate = 0.004 * min(step / 50, 1, 1.4 * (1 - step / options.steps))
            for name, matrix in weights.items():
                direction = optimizers[name].direction(clip * gradients[name], step)
                matrix -= rate * (direction + 0.005 * matrix)
            gains.append(gain)
        if step % 250 == 0 or step == options.steps:
            print(f"step {step}: IoU {np.mean(gains):+.4f} in {len(gains)} batches", flush=True)
            gains.clear()
            write(weights, options.output)


if __name__ == "__main__":
    main()
