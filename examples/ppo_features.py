"""What the policy of train_ppo.py sees: where each edit would put an element, and how it would then
lie to the canvas and to each other element.

These are plain distances. Which of them matter, and what values are good, is left to be learned.
"""

import numpy as np
from gymnasium import spaces
from layoutenv import LayoutAction

# Noise leaves sizes alone, so the policy only moves elements.
DIRECTIONS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
MAGNITUDES = {"SMALL": 0.01, "MEDIUM": 0.05}
ANCHORS = ("LEFT", "CENTER_X", "RIGHT", "TOP", "CENTER_Y", "BOTTOM")
EDITS = [
    *(("MOVE", way, size) for way in DIRECTIONS for size in MAGNITUDES),
    *(("ALIGN", anchor) for anchor in ANCHORS),
    ("SNAP", "GRID"),
]
PLACES = 1 + len(EDITS)  # Where an element is, then where each edit puts it.
OWN_FEATURES = 8
PAIR_FEATURES = 13

SHIFTS = np.float32(
    [np.multiply(way, by) for way in DIRECTIONS.values() for by in MAGNITUDES.values()]
)
SIDES = np.float32([-0.5, 0, 0.5])
ALIGN_REACH = 0.15
GRID = 0.05


def flat_actions(elements):
    """The environment's action for each of the policy's: NO_OP, then each element's edits."""
    edits = [LayoutAction(element, *edit) for element in range(elements) for edit in EDITS]
    return np.array([action.to_index() for action in [LayoutAction(), *edits]])


def feature_space(elements):
    def box(*shape):
        return spaces.Box(-np.inf, np.inf, shape, np.float32)

    return spaces.Dict(
        own=box(elements, PLACES, OWN_FEATURES),
        pairs=box(elements, elements - 1, PLACES, PAIR_FEATURES),
        types=box(elements),
        metrics=box(6),
    )


def others(elements):
    """For each element, the indices of the rest."""
    return np.array([[j for j in range(elements) if j != i] for i in range(elements)])


def squash(distance):
    """Into (-1, 1), spreading out the small distances at which edits work."""
    return distance / (np.abs(distance) + 0.03)


def destinations(centre, size, present):
    """The centres after staying and after each edit: [axis, episode, element, place]."""
    rest = others(present.shape[1])
    anchors = centre[..., None] + size[..., None] * SIDES
    offsets = anchors[:, :, rest] - anchors[:, :, :, None]
    offsets = np.where(present[:, rest, None], offsets, np.inf)
    nearest = np.take_along_axis(offsets, np.abs(offsets).argmin(3, keepdims=True), 3)[:, :, :, 0]
    aligns = np.where(np.abs(nearest) < ALIGN_REACH, nearest, SIDES + 0.5 - anchors)

    shifts = np.zeros((*centre.shape, PLACES), np.float32)
    first_align = 1 + len(SHIFTS)
    shifts[..., 1:first_align] = SHIFTS.T[:, None, None]
    shifts[0, ..., first_align : first_align + 3] = aligns[0]
    shifts[1, ..., first_align + 3 : first_align + 6] = aligns[1]
    shifts[..., -1] = np.round(centre / GRID) * GRID - centre
    return centre[..., None] + shifts


def describe(observation):
    """The features of a batch of observations, and which of the policy's actions do anything."""
    columns = np.moveaxis(observation["elements"], -1, 0)
    present = observation["mask"].astype(bool)
    centre, size, start = columns[0:2], np.maximum(columns[2:4], 1e-3), columns[5:7]
    noise = np.maximum(observation["status"][:, 4, None, None], 0.01)
    place = destinations(centre, size, present)

    off_centre = np.abs(place - 0.5)
    own = [
        *(2 * squash(off_centre) - 1),
        *squash(0.5 - off_centre - size[..., None] / 2),  # The nearer margin.
        *np.minimum(np.abs(place - start[..., None]) / noise, 3),
        *size[..., None],
    ]

    # From here on: [axis, episode, element, other element, place].
    rest = others(present.shape[1])
    offset = place[:, :, :, None] - centre[:, :, rest, None]
    ours, theirs = size[..., None, None], size[:, :, rest, None]
    gap = np.abs(offset) - (ours + theirs) / 2
    covered = np.clip(-gap / np.minimum(ours, theirs), 0, 1)
    pairs = [
        *(row for side in SIDES for row in 1 - squash(np.abs(offset + side * (ours - theirs)))),
        *squash(gap),
        covered[0] * covered[1],
        *squash(ours - theirs),
        *(1 - squash(np.abs(ours - theirs))),
    ]

    moves = (np.abs(place[..., 1:] - place[..., :1]) > 5e-4).any(0) & present[..., None]
    masks = np.pad(moves.reshape(len(moves), -1), ((0, 0), (1, 0)), constant_values=True)
    features = {
        "own": np.stack(np.broadcast_arrays(*own), -1),
        "pairs": np.stack(np.broadcast_arrays(*pairs), -1),
        "types": observation["types"].astype(np.float32),
        "metrics": observation["metrics"],
    }
    return features, masks
