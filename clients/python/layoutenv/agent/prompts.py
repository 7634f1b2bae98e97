"""What a model is told. A prompt follows from the stored episode alone, so a run can resume."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from string import Template
from typing import Any

from layoutenv._actions import EDITS, LayoutAction
from layoutenv._replies import LayoutObservation, Metrics
from layoutenv.agent._reading import UNREADABLE

__all__ = ["SYSTEM", "USER", "Prompts", "Turn", "action_schema"]

SYSTEM = """\
You tidy a layout whose elements were knocked out of place. Raise its quality by one edit a turn.
Coordinates are fractions of the canvas: cx, cy is a box's centre, and y grows downward.

action: param
MOVE: UP, DOWN, LEFT or RIGHT
RESIZE: WIDER, NARROWER, TALLER or SHORTER
ALIGN: LEFT, CENTER_X, RIGHT, TOP, CENTER_Y or BOTTOM. Puts that line of the box on the same line \
of the nearest element within 0.15, or else of the canvas
SNAP: GRID. Rounds the centre to 0.05
NO_OP: NONE. Ends the episode; use it when no edit would help
The magnitude of a MOVE or RESIZE is SMALL (0.01), MEDIUM (0.05) or LARGE (0.1).

Overlap, boundary (leaving the canvas) and occlusion (covering the picture's subject) lower the \
quality. Alignment, spacing (even gaps) and plausibility (a fitting place and size) raise it. \
Only the final quality counts, so undo an edit that lowered it.

Answer with one JSON object, such as:
{"element_id": 1, "action": "ALIGN", "param": "LEFT", "magnitude": "MEDIUM"}"""

USER = """\
Step $step of $max_steps. Quality is $quality, and was $initial_quality at the start.
Metrics: $metrics
The canvas's width is $aspect of its height. The elements were moved by about $noise.
$elements
$picture
$history
$feedback
Your edit, as JSON:"""

_PICTURE = "The picture shows the layout now. Each box is tagged with its id."
_PLACEHOLDERS = (
    *("step", "max_steps", "quality", "initial_quality", "metrics", "aspect", "noise"),
    *("elements", "picture", "history", "feedback"),
)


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
            "quality": f"{observation.quality_score:.3f}",
            "initial_quality": f"{observation.initial_quality_score:.3f}",
            "metrics": _describe_metrics(observation.metrics, weights),
            "aspect": f"{observation.aspect:.2f}",
            "noise": f"{observation.noise:g}",
            "elements": _describe_elements(observation),
            "picture": _PICTURE if observation.image else "",
            "history": _describe_turns(turns, observation.initial_quality_score, self.history),
            "feedback": observation.text_feedback or "",
        }
        blank = {f"${name}" for name, value in values.items() if value == ""}
        lines = [line for line in self.user.split("\n") if line not in blank]
        user = {"role": "user", "content": Template("\n".join(lines)).substitute(values)}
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
        f"{name} {value:.3f} (weight {weight_of[name]:g})" for name, value in metrics.items()
    )


def _describe_elements(observation: LayoutObservation) -> str:
    lines = []
    for element in observation.elements:
        box = [element["cx"], element["cy"], element["w"], element["h"]]
        # A type is a user's text. Quoted, it cannot pass for a line of the prompt.
        line = f"Element {element['id']} {json.dumps(element['type'], ensure_ascii=False)}: "
        line += "cx {:g}, cy {:g}, w {:g}, h {:g}".format(*box)
        if (start := element["start"]) and start != box:
            line += " (at the start {:g}, {:g}, {:g}, {:g})".format(*start)
        lines.append(line)
    return "\n".join(lines)


def _describe_turns(turns: Sequence[Turn], initial_quality: float, count: int) -> str:
    lines = []
    for index in range(max(0, len(turns) - count), len(turns)):
        turn = turns[index]
        change = turn.quality - (turns[index - 1].quality if index else initial_quality)
        outcome = (
            f"invalid, {turn.error}" if turn.error else f"quality {round(change, 3) + 0.0:+.3f}"
        )
        lines.append(f"{index + 1}. {' '.join(in_words(turn.action))}: {outcome}")
    return "\n".join(["Your last edits:", *lines]) if lines else ""
