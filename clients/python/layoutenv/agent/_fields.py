"""Turns the fields that a model wrote into an action. A field that is unclear is never guessed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from layoutenv._actions import LayoutAction

_NAME = re.compile(r"[A-Z0-9_]{1,32}")
_ID = re.compile(r"-?[0-9]{1,9}(\.0)?")
_NUMBER = re.compile(r"-?([0-9]{1,9}(\.[0-9]*)?|\.[0-9]+)(e-[0-9]{1,3})?")
_ONLY_PARAM = {"NO_OP": "NONE", "SNAP": "GRID"}
_BOX = ("cx", "cy", "w", "h")
_KNOWN = {"action", "element_id", "element_ids", "param", "magnitude", "target_id", *_BOX}
# An unknown key with such a name, or with anything but words, may be meant to change the edit.
_MEANINGFUL_KEY = re.compile(r"target|^(?:to|with|relative_to|reference)$")


class UnreadableError(ValueError):
    """The reply gives no single action. The message says what is wrong."""


def discrete_action(fields: Mapping[str, Any]) -> LayoutAction:
    """One of the five actions. Other fields are passed over."""
    action = _name(fields, "action", None)
    param = _name(fields, "param", _ONLY_PARAM.get(action))
    if action == "NO_OP":
        return LayoutAction(param=param)
    element = _id(fields.get("element_id"), '"element_id" is missing, or is no whole number')
    # Models fill the field that an ALIGN or a SNAP does not use with "NONE" and the like.
    magnitude = "MEDIUM" if action in ("ALIGN", "SNAP") else _name(fields, "magnitude", "MEDIUM")
    return LayoutAction(element, action, param, magnitude)


def list_of_edits(objects: Sequence[Mapping[str, Any]]) -> LayoutAction:
    """A LIST of edits of any kind, or the edit itself if there is only one."""
    if len(objects) == 1:
        return _edit(objects[0])
    edits = []
    for index, fields in enumerate(objects):
        try:
            edits.append(_edit(fields))
        except UnreadableError as error:
            raise UnreadableError(f"edits[{index}]: {error}") from None
    return LayoutAction(action="LIST", edits=edits)


def _edit(written: Mapping[str, Any]) -> LayoutAction:
    fields = {key: value for key, value in written.items() if value is not None}
    action = _name(fields, "action", None)
    if action == "NO_OP":
        return discrete_action(fields)
    for key, value in fields.items():
        is_remark = isinstance(value, str) and not _NUMBER.fullmatch(value)
        if key not in _KNOWN and (not is_remark or _MEANINGFUL_KEY.search(key)):
            raise UnreadableError(f"an edit has no field {key[:32]!a}")

    extras: dict[str, Any] = {key: _number(fields, key) for key in _BOX if key in fields}
    if (target := fields.get("target_id")) is not None:
        is_canvas = str(target).lower() == "canvas"
        complaint = '"target_id" is neither an id nor "canvas"'
        extras["target_id"] = "canvas" if is_canvas else _id(target, complaint)
    if "element_ids" in fields:
        group = _group(fields)
        fields["element_id"] = group[0] if len(group) == 1 else 0
        extras["element_ids"] = group if len(group) > 1 else None
    if action == "PLACE":
        fields |= {"param": "NONE", "magnitude": "MEDIUM"}
    return replace(discrete_action(fields), **extras)


def _group(fields: Mapping[str, Any]) -> list[int]:
    complaint = '"element_ids" is no list of whole numbers'
    if "element_id" in fields:
        raise UnreadableError('an edit has "element_id" or "element_ids", and not both')
    if not isinstance(ids := fields["element_ids"], list) or not ids:
        raise UnreadableError(complaint)
    return [_id(element, complaint) for element in ids]


def _id(value: object, complaint: str) -> int:
    if not _ID.fullmatch(str(value)):
        raise UnreadableError(complaint)
    return int(float(str(value)))


def _number(fields: Mapping[str, Any], key: str) -> float:
    if not _NUMBER.fullmatch(text := str(fields[key])):
        raise UnreadableError(f'"{key}" is no plain number')
    return float(text)


def _name(fields: Mapping[str, Any], key: str, default: str | None) -> str:
    value = default if fields.get(key) in (None, "") else fields[key]
    if isinstance(value, str) and _NAME.fullmatch(name := value.strip().upper().replace("-", "_")):
        return name
    raise UnreadableError(f'"{key}" is missing, or is no single name')
