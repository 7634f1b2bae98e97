"""The JSON Schemas by which `--structured` constrains a reply.

OpenAI's strict mode wants an object at the root, every property required, at most 1,000 enum values
in all, and alternatives that differ in their first property.
"""

from __future__ import annotations

from typing import Any

from layoutenv._actions import EDITS

_ELEMENT = {"$ref": "#/$defs/element"}
_MOST_EDITS = 512


def action_schema(elements: int, *, lists: bool = False) -> dict[str, Any]:
    """A JSON Schema that admits the valid discrete actions only, or else lists of any edits.

    A list that it admits can still be invalid, for instance by a PLACE without a number.
    """
    root = _record(edits=_list_of_edits()) if lists else _record(edit=_discrete_action())
    return root | {"$defs": {"element": {"type": "integer", "enum": list(range(elements))}}}


def _record(**properties: object) -> dict[str, Any]:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _one_of(*names: str) -> dict[str, Any]:
    return {"type": "string", "enum": list(dict.fromkeys(names))}


def _names(action: str) -> dict[str, Any]:
    """The params and the magnitudes of a discrete action."""
    edits = [edit for edit in (*EDITS, ("NO_OP", "NONE", "MEDIUM")) if edit[0] == action]
    _, params, magnitudes = zip(*edits, strict=True)
    return {"param": _one_of(*params), "magnitude": _one_of(*magnitudes)}


def _discrete_action() -> dict[str, Any]:
    return {
        "anyOf": [
            _record(action=_one_of(action), element_id=_ELEMENT, **_names(action))
            for action in ("MOVE", "RESIZE", "ALIGN", "SNAP", "NO_OP")
        ]
    }


def _list_of_edits() -> dict[str, Any]:
    # An action can have only one alternative, so one element is named as a group of one.
    group = {"type": "array", "items": _ELEMENT, "minItems": 1}
    numbers = {name: {"type": ["number", "null"]} for name in ("cx", "cy", "w", "h")}
    target = {"anyOf": [_ELEMENT, _one_of("canvas"), {"type": "null"}]}
    fields: dict[str, dict[str, Any]] = {
        "PLACE": {"element_ids": group, **numbers},
        "ALIGN": {"element_ids": group, "param": _names("ALIGN")["param"], "target_id": target},
        "MOVE": {"element_ids": group, **_names("MOVE")},
        "RESIZE": {"element_id": _ELEMENT, **_names("RESIZE")},
        "SNAP": {"element_ids": group, "param": _names("SNAP")["param"]},
        "NO_OP": {},
    }
    edits = [_record(action=_one_of(action), **others) for action, others in fields.items()]
    return {"type": "array", "items": {"anyOf": edits}, "minItems": 1, "maxItems": _MOST_EDITS}
