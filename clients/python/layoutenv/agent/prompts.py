"""What a model is told. A prompt follows from the stored episode alone, so a run can resume.

The wording is in `prompt.json`, which `layoutenv export --format chat` fills in too.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import Template
from typing import Any

from layoutenv._actions import EDITS, LayoutAction
from layoutenv._replies import LayoutObservation, Metrics
from layoutenv.agent._reading import UNREADABLE

__all__ = ["SYSTEM", "USER", "Prompts", "Turn", "action_schema"]

_WORDING = json.loads(files("layoutenv.agent").joinpath("prompt.json").read_bytes())
_PARTS: dict[str, str] = _WORDING["parts"]
_FIELD = re.compile(r"\{(\w+):?(.*?)\}")
# The format of each placeholder's value, by its name.
_PLACEHOLDERS: dict[str, str] = dict(_FIELD.findall("".join(_WORDING["user"])))

SYSTEM: str = "\n".join(_WORDING["system"])
USER: str = _FIELD.sub(r"$\1", "\n".join(_WORDING["user"]))


@dataclass(frozen=True, slots=True)
class Turn:
    """A step that has been played."""

    action: LayoutAction
    reward: float
    done: bool
    quality: float
    error: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompts:
    """A system message, which is sent as it is, and a `string.Template` for each turn.

    A turn's prompt recalls the last `history` steps, in a line each.
    """

    system: str = SYSTEM
    user: str = USER
    history: int = 8

    def __post_init__(self) -> None:
        try:
            Template(self.user).substitute(dict.fromkeys(_PLACEHOLDERS, ""))
        except KeyError as error:
            known = ", ".join(f"${name}" for name in _PLACEHOLDERS)
            raise ValueError(f"${error.args[0]} is not one of {known}") from None
        except ValueError as error:
            raise ValueError(f"{error}; write $$ for a dollar sign") from None

    def messages(
        self, observation: LayoutObservation, weights: Metrics, turns: Sequence[Turn] = ()
    ) -> list[dict[str, str]]:
        """The chat for the next step, without the picture. `turns` are all the steps so far."""
        values = {
            "step": observation.step + 1,
            "max_steps": observation.max_steps,
            "quality": observation.quality_score,
            "initial_quality": observation.initial_quality_score,
            "metrics": _describe_metrics(observation.metrics, weights),
            "aspect": observation.aspect,
            "noise": observation.noise,
            "elements": _describe_elements(observation),
            "picture": _PARTS["picture"] if observation.image else "",
            "history": _describe_turns(turns, observation.initial_quality_score, self.history),
            "feedback": observation.text_feedback or "",
        }
        blank = {f"${name}" for name, value in values.items() if value == ""}
        lines = [line for line in self.user.split("\n") if line not in blank]
        texts = {name: format(value, _PLACEHOLDERS[name]) for name, value in values.items()}
        user = {"role": "user", "content": Template("\n".join(lines)).substitute(texts)}
        return [{"role": "system", "content": self.system}, user] if self.system else [user]


def in_words(action: LayoutAction) -> list[str]:
    """The fields that matter, as in `MOVE 0 UP SMALL`."""
    if action in (LayoutAction(), UNREADABLE):
        return [action.action]
    words = [action.action, str(action.element_id), action.param]
    return [*words, action.magnitude] if action.action in ("MOVE", "RESIZE") else words


def action_schema(elements: int) -> dict[str, Any]:
    """A JSON Schema that admits valid actions only.

    OpenAI's strict mode wants an object at the root, at most 1,000 enum values in all, and
    alternatives that differ in their first property.
    """

    def record(**properties: object) -> dict[str, Any]:
        closed = {"required": list(properties), "additionalProperties": False}
        return {"type": "object", "properties": properties, **closed}

    def variant(action: str) -> dict[str, Any]:
        edits = [edit for edit in (*EDITS, ("NO_OP", "NONE", "MEDIUM")) if edit[0] == action]
        names = {
            key: {"type": "string", "enum": list(dict.fromkeys(column))}
            for key, column in zip(
                ("action", "param", "magnitude"), zip(*edits, strict=True), strict=True
            )
        }
        return record(action=names.pop("action"), element_id={"$ref": "#/$defs/element"}, **names)

    actions = ("MOVE", "RESIZE", "ALIGN", "SNAP", "NO_OP")
    element = {"type": "integer", "enum": list(range(elements))}
    return record(edit={"anyOf": list(map(variant, actions))}) | {"$defs": {"element": element}}


def _describe_metrics(metrics: Metrics, weights: Metrics) -> str:
    weight_of: dict[str, Any] = dict(weights)
    return ", ".join(
        _PARTS["metric"].format(name, value, weight_of[name]) for name, value in metrics.items()
    )


def _describe_elements(observation: LayoutObservation) -> str:
    lines = []
    for element in observation.elements:
        box = [element["cx"], element["cy"], element["w"], element["h"]]
        # A type is a user's text. Quoted, it cannot pass for a line of the prompt.
        kind = json.dumps(element["type"], ensure_ascii=False)
        line = _PARTS["element"].format(element["id"], kind, *box)
        if (start := element["start"]) and start != box:
            line += _PARTS["start"].format(*start)
        lines.append(line)
    return "\n".join(lines)


def _describe_turns(turns: Sequence[Turn], initial_quality: float, count: int) -> str:
    lines = []
    for index in range(max(0, len(turns) - count), len(turns)):
        turn = turns[index]
        change = turn.quality - (turns[index - 1].quality if index else initial_quality)
        part = _PARTS["invalid_step" if turn.error else "valid_step"]
        action = " ".join(in_words(turn.action))
        lines.append(part.format(index + 1, action, turn.error or round(change, 3) + 0.0))
    return _PARTS["history"].format("\n".join(lines)) if lines else ""
