"""What the policy of train_ppo.py sees: where each edit would put an element, and how far it would
then be from what its row of `defects` asks.

Which of these distances matter, and how to weigh one against another, is left to be learned.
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
# The groups of a row of `defects`, without occlusion, which needs a picture, and without size.
GROUPS = [0, 1, 3, 4, 5]
FEATURES = len(GROUPS) * 4 * 2  # Each group has four directions, which are shown on two scales.

SHIFTS = np.float32(
    [np.multiply(way, by) for way in DIRECTIONS.values() for by in MAGNITUDES.values()]
)
SIDES = np.float32([-0.5, 0, 0.5])
ALIGN_REACH = 0.15
GRID = 0.05
ROUNDING = 0.0012  # Observations have three decimals, so a shorter move may be none at all.


def flat_actions(elements):
    """The environment's action for each of the policy's: NO_OP, then each element's edits."""
    edits = [LayoutAction(element, *edit) for element in range(elements) for edit in EDITS]
    return np.array([action.to_index() for action in [LayoutAction(), *edits]])


def feature_space(elements):
    return spaces.Dict(
        places=spaces.Box(-1, 1, (elements, PLACES, FEATURES), np.float32),
        present=spaces.Box(0, 1, (elements,), np.float32),
    )


def squash(distance, scale):
    """Into (-1, 1), spreading out the distances below the scale."""
    return distance / (np.abs(distance) + scale)


def destinations(centre, size, present):
    """The centres after staying and after each edit: [axis, episode, element, place]."""
    elements = range(present.shape[1])
    rest = np.array([[j for j in elements if j != i] for i in elements])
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


def describe(observation, previous):
    """The features of a batch of observations, and which of the policy's actions it may take.

    `previous` has the observations of one step earlier, or the same ones at the start.
    """
    columns = np.moveaxis(observation["elements"], -1, 0)
    present = observation["mask"].astype(bool)
    centre, size = columns[0:2], columns[2:4]
    dx, dy = destinations(centre, size, present) - centre[..., None]

    # These are [episode, element, place, group, direction]. A negative miss is room to spare.
    gone = np.stack([dx, -dx, dy, -dy], -1)[:, :, :, None]
    misses = observation["defects"][:, :, None, GROUPS] - gone
    misses = misses.reshape(*dx.shape, -1)
    places = np.concatenate([squash(np.maximum(misses, 0), 0.002), squash(misses, 0.03)], -1)

    # Stopping is given, not learned: NO_OP is allowed exactly when no defect is left.
    is_finished = (observation["defects"] <= 0).all((1, 2, 3))[:, None]
    # An edit must move its element, and not back to where it was a step ago. Without the second
    # rule, the likeliest action often moves one element back and forth until the step limit.
    back_x, back_y = (np.moveaxis(previous["elements"], -1, 0)[0:2] - centre)[..., None]
    is_new = np.minimum(np.hypot(dx, dy), np.hypot(dx - back_x, dy - back_y)) > ROUNDING
    moves = is_new[..., 1:] & present[..., None]
    masks = np.hstack([is_finished, moves.reshape(len(moves), -1) & ~is_finished])
    return {"places": places, "present": present.astype(np.float32)}, masks
