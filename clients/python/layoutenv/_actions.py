"""The edits that an agent can make, by name and by flat index."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, SupportsIndex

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

_USUAL_FIELDS = ("element_id", "action", "param", "magnitude")
#: Older rulesets and the discrete track refuse these, so they are sent only if they are set.
_DESIGNER_FIELDS = ("cx", "cy", "w", "h", "target_id", "element_ids", "edits")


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
    _: KW_ONLY
    #: Where PLACE puts the element. What is None stays as it is.
    cx: float | None = None
    cy: float | None = None
    w: float | None = None
    h: float | None = None
    #: What ALIGN aligns with, in place of the nearest element.
    target_id: int | Literal["canvas"] | None = None
    #: The elements to move as one, in place of `element_id`.
    element_ids: Sequence[int] | None = None
    #: The edits of a LIST, which are played in order as one step.
    edits: Sequence[Edit] | None = None
    metadata: dict[str, Any] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        # A list that the caller changes later must not change the action.
        for name in ("element_ids", "edits"):
            value = getattr(self, name)
            value = value.tolist() if hasattr(value, "tolist") else value
            if isinstance(value, list | tuple | range):
                object.__setattr__(self, name, tuple(value))
        if self.edits is not None and self.action == "NO_OP":
            object.__setattr__(self, "action", "LIST")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._given().items())
        return f"{type(self).__name__}({fields})"

    @classmethod
    def from_wire(cls, body: Mapping[str, Any]) -> LayoutAction:
        """From the protocol's action, as a trajectory has it."""
        fields = {name: body[name] for name in _USUAL_FIELDS + _DESIGNER_FIELDS if name in body}
        if isinstance(fields.get("edits"), list):
            fields["edits"] = [_edit_from_wire(edit) for edit in fields["edits"]]
        return cls(**fields)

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
        return {**self.to_wire(), "metadata": deepcopy(self.metadata)}

    def to_wire(self) -> dict[str, Any]:
        """The protocol's action, which has no metadata."""
        fields = self._given()
        if isinstance(self.element_ids, tuple):
            fields["element_ids"] = list(self.element_ids)
        if isinstance(self.edits, tuple):
            fields["edits"] = [_edit_to_wire(edit) for edit in self.edits]
        return fields

    def to_index(self) -> int:
        """The flat index. Raises ValueError unless this is a valid discrete action."""
        if len(self._given()) > len(_USUAL_FIELDS):
            raise ValueError(f"{self!r} is no discrete action, so it has no flat index")
        if self.magnitude in _MAGNITUDES:
            if (self.action, self.param) == ("NO_OP", "NONE"):
                return 0
            magnitude = self.magnitude if self.action in ("MOVE", "RESIZE") else "MEDIUM"
            edit = (self.action, self.param, magnitude)
            if edit in EDITS and self.element_id >= 0:
                return action_count(self.element_id) + EDITS.index(edit)
        raise ValueError(f"{self!r} is invalid, so it has no flat index")

    def _given(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in _USUAL_FIELDS}
        for name in _DESIGNER_FIELDS:
            if (value := getattr(self, name)) is not None:
                fields[name] = value
        return fields


#: One action: by name, as a dict of its fields, or as a flat index.
Edit = LayoutAction | Mapping[str, Any] | SupportsIndex


def _edit_to_wire(edit: Edit) -> Any:
    if isinstance(edit, Mapping):
        return {name: value for name, value in edit.items() if name != "metadata"}
    return edit.to_wire() if isinstance(edit, LayoutAction) else edit


def _edit_from_wire(edit: Any) -> Any:
    # A map that lacks a field stays a map, since a default could make an invalid edit valid.
    if isinstance(edit, Mapping) and (action := LayoutAction.from_wire(edit)).to_wire() == edit:
        return action
    return edit
