"""The edits that an agent can make, by name and by flat index."""

from __future__ import annotations

import operator
from dataclasses import asdict, dataclass, field
from typing import Any, SupportsIndex

_MAGNITUDES = ("SMALL", "MEDIUM", "LARGE")
_ANCHORS = ("LEFT", "CENTER_X", "RIGHT", "TOP", "CENTER_Y", "BOTTOM")

#: (action, param, magnitude) of each edit of one element, in the order of the flat indices.
EDITS: tuple[tuple[str, str, str], ...] = (
    *(("MOVE", way, size) for way in ("UP", "DOWN", "LEFT", "RIGHT") for size in _MAGNITUDES),
    *(
        ("RESIZE", way, size)
        for way in ("WIDER", "NARROWER", "TALLER", "SHORTER")
        for size in _MAGNITUDES
    ),
    *(("ALIGN", anchor, "MEDIUM") for anchor in _ANCHORS),
    ("SNAP", "GRID", "MEDIUM"),
)

WIRE_FIELDS = ("element_id", "action", "param", "magnitude")


def action_count(elements: int) -> int:
    """The number of flat indices in a layout of that many elements."""
    return 1 + len(EDITS) * elements


@dataclass(frozen=True, slots=True)
class LayoutAction:
    """An action by name. The default is NO_OP, which ends the episode.

    Names are not checked here: the server judges them, and an invalid action costs a step.
    `metadata` is stored as the step's note, and plays no part in comparing actions.
    """

    element_id: int = 0
    action: str = "NO_OP"
    param: str = "NONE"
    magnitude: str = "MEDIUM"
    metadata: dict[str, Any] = field(default_factory=dict, compare=False, repr=False, kw_only=True)

    @classmethod
    def from_index(cls, index: SupportsIndex) -> LayoutAction:
        """The action with that flat index."""
        flat = operator.index(index)
        if flat < 0:
            raise ValueError(f"a flat index must not be negative, and this is {flat}")
        if flat == 0:
            return cls()
        element, kind = divmod(flat - 1, len(EDITS))
        return cls(element, *EDITS[kind])

    def model_dump(self) -> dict[str, Any]:
        """The fields, under the name by which OpenEnv's programs ask for them."""
        return asdict(self)

    def to_wire(self) -> dict[str, Any]:
        """The protocol's action, which has no metadata."""
        return {name: getattr(self, name) for name in WIRE_FIELDS}

    def to_index(self) -> int:
        """The flat index. Raises ValueError for an action that is invalid in every layout."""
        if self.magnitude in _MAGNITUDES:
            if (self.action, self.param) == ("NO_OP", "NONE"):
                return 0
            magnitude = self.magnitude if self.action in ("MOVE", "RESIZE") else "MEDIUM"
            edit = (self.action, self.param, magnitude)
            if edit in EDITS and self.element_id >= 0:
                return action_count(self.element_id) + EDITS.index(edit)
        raise ValueError(f"{self!r} is invalid, so it has no flat index")
