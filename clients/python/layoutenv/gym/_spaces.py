"""The shape of observations and actions, for layouts padded to a number of elements."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from layoutenv._actions import EDITS

Observation = dict[str, NDArray[Any]]

ELEMENT_COLUMNS = ("cx", "cy", "w", "h", "font_size", "start_cx", "start_cy", "start_w", "start_h")
METRIC_COLUMNS = ("overlap", "boundary", "occlusion", "alignment", "spacing", "plausibility")
STATUS_COLUMNS = ("quality_score", "initial_quality_score", "step", "max_steps", "noise", "aspect")
PROGRESS_COLUMNS = ("gain", "steps_used", "noise", "width_share")
BRIEF_COLUMNS = ("in_line", "line", "on_canvas", "other", "min", "max")
#: Each element has four numbers for each metric's rules, and four for its size.
DEFECT_ROW = (len(METRIC_COLUMNS) + 1, 4)
#: Each element has the columns for each of its edges and centre lines.
BRIEF_ROW = (6, len(BRIEF_COLUMNS))

# Elements may leave the canvas and weights scale Q, so this only keeps the spaces finite.
_FAR = 1e9


def observation_space(max_elements: int, *, has_defects: bool = False) -> spaces.Dict:
    space = spaces.Dict(
        elements=spaces.Box(-_FAR, _FAR, (max_elements, len(ELEMENT_COLUMNS)), np.float32),
        types=spaces.Box(0, 255, (max_elements,), np.uint8),
        mask=spaces.MultiBinary(max_elements),
        metrics=spaces.Box(0, 1, (len(METRIC_COLUMNS),), np.float32),
        status=spaces.Box(-_FAR, _FAR, (len(STATUS_COLUMNS),), np.float32),
    )
    if has_defects:
        space["defects"] = spaces.Box(-_FAR, _FAR, (max_elements, *DEFECT_ROW), np.float32)
    return space


def scaled_space(max_elements: int) -> spaces.Dict:
    return spaces.Dict(
        elements=spaces.Box(-1, 2, (max_elements, len(ELEMENT_COLUMNS) + 1), np.float32),
        mask=spaces.MultiBinary(max_elements),
        brief=spaces.Box(-1, 1, (max_elements, *BRIEF_ROW), np.float32),
        defects=spaces.Box(0, 4, (max_elements, *DEFECT_ROW), np.float32),
        room=spaces.Box(0, 1, (max_elements, DEFECT_ROW[1]), np.float32),
        metrics=spaces.Box(0, 1, (len(METRIC_COLUMNS),), np.float32),
        progress=spaces.Box(-1, 1, (len(PROGRESS_COLUMNS),), np.float32),
    )


def action_masks(present: NDArray[np.int8]) -> NDArray[np.bool_]:
    """From the elements present in each layout, its valid flat actions."""
    masks = np.ones((len(present), 1 + present.shape[1] * len(EDITS)), np.bool_)
    masks[:, 1:] = np.repeat(present, len(EDITS), axis=1)
    return masks


def allowed_actions(words: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """The flat actions from a word for NO_OP and a word of bits for each element's edits."""
    bits = np.unpackbits(words.view(np.uint8), bitorder="little").reshape(*words.shape, -1)
    edits = bits[:, 1:, : len(EDITS)].reshape(len(words), -1)
    return np.concatenate([bits[:, 0, :1], edits], axis=1).view(np.bool_)
