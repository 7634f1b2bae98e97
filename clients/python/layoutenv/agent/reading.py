"""Finds the action in a model's reply, and never guesses one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from layoutenv.actions import LayoutAction

#: What is played for a reply without an action. The server counts it as an invalid action.
UNREADABLE = LayoutAction(action="UNREADABLE")

_SEARCHED_CHARACTERS = 20_000  # At the answer's end, which bounds the time that a search takes.
_THOUGHT_OPENS = re.compile(r"<(?:think|thinking|reasoning)>|\[think\]", re.I)
_THOUGHT_CLOSES = re.compile(r"</(?:think|thinking|reasoning)>|\[/think\]", re.I)
_FENCED = re.compile(r"```(.*?)```", re.S)
_OPENING = re.compile(r"\s*(?:```\w*\s*)?(?=\{)")
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")
_LOOSE_PAIR = re.compile(r"""[{,]\s*["']?(\w+)["']?\s*:\s*("[^"]*"|'[^']*'|[^\s,}]+)""")
_IN_WORDS = re.compile(
    r"NO_OP(?: NONE)?|(?P<action>MOVE|RESIZE|ALIGN|SNAP) (?P<element_id>\d+) (?P<param>[A-Z_]+)"
    r"(?: (?P<magnitude>[A-Z]+))?"
)
_NAME = re.compile(r"[A-Z0-9_]{1,32}")
_ONLY_PARAM = {"NO_OP": "NONE", "SNAP": "GRID"}


class UnreadableError(ValueError):
    """The reply holds no action. The message says what is missing."""


def read_action(reply: str, *, cut_off: bool = False) -> LayoutAction:
    """The action that a reply settles on: the last in a code fence, or else the last of all.

    Thoughts are skipped. A reply that was `cut_off` at the token limit counts only if it opens
    with its action, since one further on may be a draft. Whether the action is valid is for the
    server to judge. Raises UnreadableError.
    """
    answer = _THOUGHT_CLOSES.split(reply)[-1]
    if _THOUGHT_OPENS.search(answer):
        raise UnreadableError("the reply ends within its thoughts")
    if cut_off:
        opening = _OPENING.match(answer)
        found = _actions_in(_value_at(answer, opening.end())[0]) if opening else []
        if not found:
            raise UnreadableError("the reply was cut off at the token limit")
        return _only(found)

    answer = answer[-_SEARCHED_CHARACTERS:]
    for text in (*reversed(_FENCED.findall(answer)), answer):
        if candidates := [found for found in map(_actions_in, _values_in(text)) if found]:
            return _only(candidates[-1])
    last_line = answer.strip("`\n\r ").rpartition("\n")[2].strip("`*. ")
    if words := _IN_WORDS.fullmatch(last_line):
        return _only([{**words.groupdict(), "action": words["action"] or "NO_OP"}])
    raise UnreadableError('the reply has no JSON object with an "action"')


def _values_in(text: str) -> Iterator[object]:
    end = 0
    for bracket in re.finditer(r"[{[]", text):
        if bracket.start() >= end:
            value, end = _value_at(text, bracket.start())
            yield value


def _value_at(text: str, start: int) -> tuple[object, int]:
    """JSON, or else a flat object with loose quotes or commas; and where it ends."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)
    except (ValueError, RecursionError):
        if flat := _FLAT_OBJECT.match(text, start):
            pairs = _LOOSE_PAIR.findall(flat[0])
            bare = {"null": None, "None": None}
            return {key: bare.get(value, value.strip("\"'")) for key, value in pairs}, flat.end()
        return None, start + 1


def _actions_in(value: object, depth: int = 4) -> list[Mapping[str, Any]]:
    """The objects that name an action, however the model has wrapped them."""
    if isinstance(value, dict):
        fields = {key.lower(): field for key, field in value.items()}
        if isinstance(fields.get("action"), str):
            return [fields]
        value = list(value.values())
    if isinstance(value, list) and depth > 0:
        return [found for part in value for found in _actions_in(part, depth - 1)]
    return []


def _only(found: list[Mapping[str, Any]]) -> LayoutAction:
    if len(found) > 1:
        raise UnreadableError(f"the reply lists {len(found)} actions, and a step takes one")
    (fields,) = found
    action = _name(fields, "action", None)
    param = _name(fields, "param", _ONLY_PARAM.get(action))
    if action == "NO_OP":
        return LayoutAction(param=param)
    element = fields.get("element_id")
    if not re.fullmatch(r"-?[0-9]{1,9}(\.0)?", str(element)):
        raise UnreadableError('"element_id" is missing, or is no whole number')
    # Models fill the field that an ALIGN or a SNAP does not use with "NONE" and the like.
    magnitude = "MEDIUM" if action in ("ALIGN", "SNAP") else _name(fields, "magnitude", "MEDIUM")
    return LayoutAction(int(float(str(element))), action, param, magnitude)


def _name(fields: Mapping[str, Any], key: str, default: str | None) -> str:
    value = default if fields.get(key) in (None, "") else fields[key]
    if isinstance(value, str) and _NAME.fullmatch(name := value.strip().upper().replace("-", "_")):
        return name
    raise UnreadableError(f'"{key}" is missing, or is no single name')
