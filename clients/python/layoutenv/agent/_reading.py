"""Finds the action in a model's reply, and never guesses one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from layoutenv._actions import LayoutAction
from layoutenv.agent._markers import answer_in

#: What is played for a reply without an action. The server counts it as an invalid action.
UNREADABLE = LayoutAction(action="UNREADABLE")

_SEARCHED_CHARACTERS = 20_000  # Only the answer's end is searched, which bounds the time.
_OPENING = re.compile(r"\s*(?:```\w*\s*)?(?=\{)")
_BRACKET = re.compile(r"[{[]")
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")
_LOOSE_PAIR = re.compile(r"""[{,]\s*["']?(\w+)["']?\s*:\s*("[^"]*"|'[^']*'|[^\s,}]+)""")
_ACTION_KEY = re.compile(r"""[{,]\s*["']?action["']?\s*:\s*["']?\w""", re.I)
_LINE_IN_WORDS = re.compile(
    r"^[-`* ]{0,8}(?:\d+[.)] |(?i:(?:final )?answer):[`* ]{1,8})?"
    r"(?P<words>NO_OP(?: NONE)?|(?P<action>MOVE|RESIZE|ALIGN|SNAP)"
    r" (?P<element_id>\d+) (?P<param>[A-Z_]+)(?: (?P<magnitude>[A-Z]+))?)[`*.,\r ]*$",
    re.M,
)
_CONTEXT_CHARACTERS = 200  # An action's introduction is looked for this far before it.
_MARKUP = re.compile(r"```(?:json)?|[`*]|</?\w+>", re.I)
_APART_BEFORE = re.compile(r"(?:\A|[\n:.!\uff1a\u3002])[ \t]*\Z")
_APART_AFTER = re.compile(r"[ \t`*]*(?:[\r\n.!<\u3002]|```|//|\Z)")
_FINAL_ANSWER = re.compile(r"(?:\bfinal (?:answer|response)(?: is)?|\n[# ]*answer)[:\s]*\Z", re.I)
_NOT_MEANT = re.compile(
    r"(?:(?:\bnot|n['\u2019]t|\b(?:cannot|never|avoid|could|might|later|afterwards|after that))"
    r"(?: \w+){0,3} (?:send|play|us|choos|try|answer|reply|output)|\b(?:example|such as|draft))"
    r"[^.,!?:\n]*[:\s]*\Z",
    re.I,
)
_NAME = re.compile(r"[A-Z0-9_]{1,32}")
_ONLY_PARAM = {"NO_OP": "NONE", "SNAP": "GRID"}


class UnreadableError(ValueError):
    """The reply gives no single action. The message says what is wrong."""


class _Mention(NamedTuple):
    """A place in an answer that names actions; none, if it is too broken to read."""

    start: int
    end: int
    found: list[Mapping[str, Any]]


def read_action(reply: str, *, cut_off: bool = False) -> LayoutAction:
    """The one action that a reply gives.

    Thoughts are skipped, and so are drafts before a "Final answer:", a box or an answer's tag. What
    remains must name one action only, and set it apart from its sentences. A reply that was
    `cut_off` at the token limit must also open with it, since one further on may be a draft.
    Whether the action is valid is for the server to judge. Raises UnreadableError.
    """
    if (said := answer_in(reply)) is None:
        raise UnreadableError("the reply ends within its thoughts")
    answer, marked = said
    if cut_off:
        opening = _OPENING.match(answer)
        if not opening or not _actions_in(_value_at(answer, opening.end())[0]):
            raise UnreadableError("the reply was cut off at the token limit")

    mentions = _mentions_in(answer)
    if not cut_off:
        mentions = _without_drafts(answer, mentions, marked)
    if not any(mention.found for mention in mentions):
        raise UnreadableError('the reply has no JSON object with an "action"')
    actions = {_only(mention.found) if mention.found else None for mention in mentions}
    if len(actions) > 1:
        raise UnreadableError("the reply names several actions, and a step takes one")
    if not any(_is_given(answer, mention) for mention in mentions):
        raise UnreadableError("the reply only mentions an action; give it on a line of its own")
    return _only(mentions[0].found)


def _mentions_in(answer: str) -> list[_Mention]:
    searched_from = max(0, len(answer) - _SEARCHED_CHARACTERS)
    mentions = list(_objects_in(answer, searched_from))
    for line in _LINE_IN_WORDS.finditer(answer, searched_from):
        fields = {**line.groupdict(), "action": line["action"] or "NO_OP"}
        mentions.append(_Mention(*line.span("words"), [fields]))
    # An "action" key outside the objects found counts as a further, unreadable mention.
    for key in _ACTION_KEY.finditer(answer, searched_from):
        if not any(m.start <= key.start() < m.end for m in mentions):
            mentions.append(_Mention(*key.span(), []))
    for pattern in (_ACTION_KEY, _LINE_IN_WORDS):
        if (first := pattern.search(answer)) and first.start() < searched_from:
            mentions.append(_Mention(*first.span(), []))
    return mentions


def _without_drafts(answer: str, mentions: list[_Mention], marked: list[range]) -> list[_Mention]:
    """Leaves out what precedes the last "Final answer:", or the first marked action."""
    finals = [m.start for m in mentions if _FINAL_ANSWER.search(_introduction(answer, m))]
    searched = [part for part in marked if part.stop > len(answer) - _SEARCHED_CHARACTERS]
    boxed = [
        mention.start
        for mention in mentions
        if any(mention.start in part for part in searched)
        and not _NOT_MEANT.search(_introduction(answer, mention))
    ]
    first = max([*finals, min(boxed, default=0)])
    return [mention for mention in mentions if mention.start >= first]


def _objects_in(answer: str, end: int) -> Iterator[_Mention]:
    for bracket in _BRACKET.finditer(answer, end):
        if (start := bracket.start()) >= end:
            value, end = _value_at(answer, start)
            if found := _actions_in(value):
                yield _Mention(start, end, found)
                if len(_ACTION_KEY.findall(answer, start, end)) > len(found):
                    yield _Mention(start, end, [])


def _introduction(answer: str, mention: _Mention) -> str:
    return _MARKUP.sub("", answer[max(0, mention.start - _CONTEXT_CHARACTERS) : mention.start])


def _is_given(answer: str, mention: _Mention) -> bool:
    """Whether an action is put forward, and not merely spoken of."""
    before = _introduction(answer, mention)
    begins = _APART_BEFORE.search(before) or _FINAL_ANSWER.search(before)
    return bool(begins and _APART_AFTER.match(answer, mention.end)) and not _NOT_MEANT.search(
        before
    )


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
