"""What a model is told. A prompt follows from the stored episode alone, so a run can resume.

The wording is in `prompt.json`, which `layoutenv export --format chat` fills in too. Its `system`
and `user` are for the rulesets without a brief. Under `with_brief`, each is a list of passages, and
a passage is used `when` all of its facts hold; `!` denies a fact.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import Template
from typing import Any

from layoutenv._actions import Edit, LayoutAction
from layoutenv._replies import Element, LayoutObservation, Metrics
from layoutenv.agent._reading import UNREADABLE
from layoutenv.agent._schema import action_schema

__all__ = ["SYSTEM", "USER", "Prompts", "Turn", "action_schema", "takes_lists"]

WORDING = json.loads(files("layoutenv.agent").joinpath("prompt.json").read_bytes())
_PARTS: dict[str, str] = WORDING["parts"]
_FIELD = re.compile(r"\{(\w+):?(.*?)\}")
_USER_LINES = [line for passage in WORDING["with_brief"]["user"] for line in passage["lines"]]
# The format of each placeholder's value, by its name.
_PLACEHOLDERS: dict[str, str] = dict(_FIELD.findall("".join(WORDING["user"] + _USER_LINES)))

# analysis/export_prompts.cc has the same limits.
_TEXT_BYTES = 48
_LISTED_DEFECTS = 20

SYSTEM: str = "\n".join(WORDING["system"])
USER: str = _FIELD.sub(r"$\1", "\n".join(WORDING["user"]))


@dataclass(frozen=True, slots=True)
class Turn:
    """A step that has been played. Its quality is None if the score is hidden."""

    action: LayoutAction
    reward: float
    done: bool
    quality: float | None
    error: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompts:
    """A system message, which is sent as it is, and a `string.Template` for each turn.

    SYSTEM and USER are the texts of the rulesets without a brief. Under one with a brief, each
    gives way to a text that says what the episode shows and allows. A turn's prompt recalls the
    last `history` steps, in a line each.

    The template may use $step, $max_steps, $steps_left, $quality, $initial_quality, $best_quality,
    $metrics, $aspect, $noise, $elements, $brief, $defects, $picture, $history and $feedback. A
    hidden score reads "hidden", and a hidden brief or list of defects is empty. Write $$ for a
    dollar sign. An empty system message is not sent.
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
        self,
        observation: LayoutObservation,
        weights: Metrics,
        turns: Sequence[Turn] = (),
        *,
        since: LayoutObservation | None = None,
        tool: bool = False,
    ) -> list[dict[str, str]]:
        """The chat for the next step, without the picture. `turns` are all the steps so far.

        A chat that keeps its earlier messages gives the observation that it showed last as `since`,
        and gets one message, with only what is new. With `tool`, the model is to call a tool named
        `step` rather than write its answer.
        """
        system, template = self.system, self.user
        if _has_brief(observation):
            facts = _facts_of(observation) | {"tool": tool}
            if system == SYSTEM:
                system = _passages("system", facts)
            if template == USER:
                template = _FIELD.sub(r"$\1", _passages("user", facts))
        values = {
            "step": observation.step + 1,
            "max_steps": observation.max_steps,
            "steps_left": observation.max_steps - observation.step - 1,
            "quality": observation.quality_score,
            "initial_quality": observation.initial_quality_score,
            "best_quality": weights["alignment"] + weights["spacing"] + weights["plausibility"],
            "metrics": _describe_metrics(observation, weights),
            "aspect": observation.aspect,
            "noise": observation.noise,
            "elements": "\n".join(_describe_element(e, observation) for e in observation.elements),
            "brief": _describe_brief(observation),
            "defects": _describe_defects(observation),
            "picture": _PARTS["picture"] if observation.image else "",
            "history": _describe_turns(turns, observation, self.history),
            "feedback": observation.text_feedback or "",
        }
        if since is not None:
            system = ""
            values["brief"] = ""
            values["elements"] = _describe_changes(since, observation)
            values["history"] = _describe_turns(turns, observation, observation.step - since.step)
        blank = {f"${name}" for name, value in values.items() if value == ""}
        lines = [line for line in template.split("\n") if line not in blank]
        texts = {
            name: _PARTS["hidden"] if value is None else format(value, _PLACEHOLDERS[name])
            for name, value in values.items()
        }
        user = {"role": "user", "content": Template("\n".join(lines)).substitute(texts)}
        return [{"role": "system", "content": system}, user] if system else [user]


def takes_lists(observation: LayoutObservation) -> bool:
    """Whether the episode has PLACE, targets, groups and lists besides the five actions."""
    return _has_brief(observation) and observation.track != "discrete"


def in_words(action: LayoutAction) -> list[str]:
    """The fields that matter, as in `MOVE 0 UP SMALL` or `PLACE 2+5 cx=0.4`."""
    if action.edits is not None:
        return ["LIST", str(len(action.edits))]
    if action in (LayoutAction(), UNREADABLE):
        return [action.action]
    words = [action.action, "+".join(map(str, action.element_ids or [action.element_id]))]
    numbers = {"cx": action.cx, "cy": action.cy, "w": action.w, "h": action.h}
    if given := [f"{name}={value + 0.0:g}" for name, value in numbers.items() if value is not None]:
        return words + given
    words.append(action.param)
    if action.action in ("MOVE", "RESIZE"):
        words.append(action.magnitude)
    return words if action.target_id is None else [*words, f"target_id={action.target_id}"]


def _has_brief(observation: LayoutObservation) -> bool:
    """The brief itself may be hidden, but only a ruleset with one shows the elements' text."""
    return observation.elements[0].get("text") is not None


def _facts_of(observation: LayoutObservation) -> dict[str, bool]:
    brief, score = observation.brief is not None, observation.quality_score is not None
    return {
        "boxes": observation.elements[0]["cx"] is not None,
        "brief": brief,
        "defects": _lists_defects(observation),
        "score": score,
        "picture": bool(observation.image),
        "lists": takes_lists(observation),
        # No other task hides all three, or makes its start without noise and shows no brief.
        "repair": not (brief or score or observation.defects is not None or observation.noise),
    }


def _passages(message: str, facts: Mapping[str, bool]) -> str:
    return "\n".join(
        line
        for passage in WORDING["with_brief"][message]
        if all(facts[fact.lstrip("!")] != fact.startswith("!") for fact in passage["when"])
        for line in passage["lines"]
    )


def _describe_metrics(observation: LayoutObservation, weights: Metrics) -> str | None:
    if observation.quality_score is None:
        return None
    weight_of: dict[str, Any] = dict(weights)
    part = _PARTS["bare_metric" if _has_brief(observation) else "metric"]
    return ", ".join(
        part.format(name, value, weight_of[name]) for name, value in observation.metrics.items()
    )


def _quoted(text: str) -> str:
    """Types and texts come from users. Quoted, they cannot pass for a line of the prompt."""
    return json.dumps(text, ensure_ascii=False)


def _describe_element(element: Element, observation: LayoutObservation) -> str:
    line = _PARTS["element"].format(element["id"], _quoted(element["type"]))
    if text := element.get("text"):
        kept = text.encode()[:_TEXT_BYTES].decode(errors="ignore")
        line += _PARTS["text"].format(_quoted(text if kept == text else f"{kept}..."))
    if element["cx"] is None:
        return line
    box = [element["cx"], element["cy"], element["w"], element["h"]]
    line += _PARTS["box"].format(*box)
    start, brief = element["start"], observation.brief
    # A brief refers to the starting sizes, but only its `stay` rules to the starting places.
    place_counts = brief is None or any(rule["kind"] == "stay" for rule in brief)
    if start and start != box and (place_counts or start[2:] != box[2:]):
        line += _PARTS["start"].format(*start)
    return line


def _describe_changes(before: LayoutObservation, after: LayoutObservation) -> str:
    pairs = zip(before.elements, after.elements, strict=True)
    lines = [_describe_element(new, after) for old, new in pairs if new != old]
    return _PARTS["changed"].format("\n".join(lines)) if lines else ""


def _items(entries: Sequence[Mapping[str, Any]]) -> list[str]:
    return [_PARTS["item"].format(entry["text"]) for entry in entries]


def _describe_brief(observation: LayoutObservation) -> str:
    brief = observation.brief
    return _PARTS["brief"].format("\n".join(_items(brief))) if brief else ""


def _lists_defects(observation: LayoutObservation) -> bool:
    """Defects are hints, so an agent that asked for no feedback does without them."""
    return observation.defects is not None and observation.text_feedback is not None


def _describe_defects(observation: LayoutObservation) -> str:
    if not _lists_defects(observation):
        return ""
    if not (defects := observation.defects):
        return _PARTS["no_defects"]
    lines = _items(defects[:_LISTED_DEFECTS])
    if more := len(defects) - len(lines):
        lines.append(_PARTS["more_defects"].format(more))
    return _PARTS["defects"].format("\n".join(lines))


def _describe_edit(edit: Edit) -> str:
    if isinstance(edit, Mapping):
        edit = LayoutAction.from_wire({k: v for k, v in edit.items() if v is not None})
    elif not isinstance(edit, LayoutAction):
        edit = LayoutAction.from_index(edit)
    return " ".join(in_words(edit))


def _describe_action(action: LayoutAction, observation: LayoutObservation) -> str:
    if action.edits is None:
        return _describe_edit(action)
    if observation.elements[0]["cx"] is not None:
        return _PARTS["list"].format(len(action.edits))
    # Without the boxes, a model has no other record of the numbers that it chose.
    return "; ".join(map(_describe_edit, action.edits))


def _describe_turns(turns: Sequence[Turn], observation: LayoutObservation, count: int) -> str:
    lines = []
    qualities = [observation.initial_quality_score, *(turn.quality for turn in turns)]
    for number in range(max(0, len(turns) - count) + 1, len(turns) + 1):
        turn, before, after = turns[number - 1], qualities[number - 1], qualities[number]
        if turn.error and _has_brief(observation):
            lines.append(_PARTS["refused_step"].format(number, turn.error))
            continue
        action = _describe_action(turn.action, observation)
        if turn.error:
            lines.append(_PARTS["invalid_step"].format(number, action, turn.error))
        elif observation.quality_score is None or before is None or after is None:
            lines.append(_PARTS["unscored_step"].format(number, action))
        else:
            change = round(after - before, 3) + 0.0
            lines.append(_PARTS["valid_step"].format(number, action, change))
    return _PARTS["history"].format("\n".join(lines)) if lines else ""
