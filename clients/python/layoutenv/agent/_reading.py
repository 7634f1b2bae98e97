"""Finds the action in a model's reply, and never guesses one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from layoutenv._actions import LayoutAction
from layoutenv.agent._fields import UnreadableError, discrete_action, list_of_edits
from layoutenv.agent._markers import answer_in

__all__ = ["UNREADABLE", "UnreadableError", "read_action"]

#: What is played for a reply without an action. The server counts it as an invalid action.
UNREADABLE = LayoutAction(action="UNREADABLE")

_SEARCHED_CHARACTERS = 20_000  # Only the answer's end is searched, which bounds the time.
_OPENING = re.compile(r"\s*(?:```\w*\s*)?(?=[{[])")
_BRACKET = re.compile(r"[{[]")
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")
_LOOSE_PAIR = re.compile(
    r"""[{,]\s*["']?(\w+)["']?\s*:\s*("[^"]*"|'[^']*'|\[[\d\s,]*\]|[^\s,}]+)"""
)
_CALCULATION = re.compile(r"""[{,]\s*["']?(\w+)["']?\s*:\s*[-\d.]+ +(?:[-+*]|/(?!/))""")
_COMMENTS = r"\s*(?:(?://|#)[^\n{}]*\n\s*)*"
_LIST_OPENING = re.compile(rf"""\[{_COMMENTS}\{{\s*["']?\w+["']?\s*:""")
_LOOSE_LIST = re.compile(rf"\[{_COMMENTS}(?:\{{[^{{}}]*\}},?{_COMMENTS})+\]")
_LOOSE_LINE = re.compile(r"^[-`* ]{0,8}(?:\d+[.)] )?(?:PLACE|MOVE|RESIZE|ALIGN|SNAP) \d", re.M)
_ACTION_KEY = re.compile(r"""[{,]\s*["']?action["']?\s*:\s*["']?\w""", re.I)
_EDIT_KEY = re.compile(r"""[{,]\s*["']?action["']?\s*:\s*["']?(?!LIST\b)\w""", re.I)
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


class _Mention(NamedTuple):
    """A place in an answer that names actions; none, if it is too broken to read."""

    start: int
    end: int
    found: list[Mapping[str, Any]]


def read_action(reply: str, *, cut_off: bool = False, lists: bool = True) -> LayoutAction:
    """The one action that a reply gives, which may be a list of edits.

    Thoughts are skipped, and so are drafts before a "Final answer:", a box or an answer's tag. What
    remains must name one action only, and set it apart from its sentences. A reply that was
    `cut_off` at the token limit must also open with it, since one further on may be a draft.
    Without `lists` only the five discrete actions are read, as an episode needs for which
    `takes_lists` is false. Whether the action is valid is for the server to judge. Raises
    UnreadableError.

    A wrapping object, single quotes, a trailing comma, lower case and "2" for 2 are forgiven, and
    a line such as `MOVE 2 UP SMALL` is an action too. A missing magnitude is MEDIUM. With `lists`,
    a calculation in place of a number is unreadable, and so is an unknown field that may change
    the edit, such as "x".
    """
    if (said := answer_in(reply)) is None:
        raise UnreadableError("the reply ends within its thoughts")
    answer, marked = said
    if cut_off:
        opening = _OPENING.match(answer)
        is_whole = opening and _actions_in(_value_at(answer, opening.end(), lists)[0], lists)
        if not opening or not is_whole or not (lists or answer[opening.end()] == "{"):
            raise UnreadableError("the reply was cut off at the token limit")

    mentions = _mentions_in(answer, lists)
    if not cut_off:
        mentions = _without_drafts(answer, mentions, marked)
    if not any(mention.found for mention in mentions):
        raise UnreadableError('the reply has no JSON object with an "action"')
    actions = {_action_of(mention.found, lists) if mention.found else None for mention in mentions}
    if len(actions) > 1:
        advice = "one valid JSON list" if lists else "one"
        raise UnreadableError(f"the reply names several actions, and a step takes {advice}")
    if not any(_is_given(answer, mention) for mention in mentions):
        raise UnreadableError("the reply only mentions an action; give it on a line of its own")
    return _action_of(mentions[0].found, lists)


def _mentions_in(answer: str, lists: bool) -> list[_Mention]:
    searched_from = max(0, len(answer) - _SEARCHED_CHARACTERS)
    mentions = list(_objects_in(answer, searched_from, lists))
    in_json = len(mentions)
    for line in _LINE_IN_WORDS.finditer(answer, searched_from):
        fields = {**line.groupdict(), "action": line["action"] or "NO_OP"}
        mentions.append(_Mention(*line.span("words"), [fields]))
    # Beside a line in words, one that cannot be read may be a further edit of the same step.
    if lists and (in_words := mentions[in_json:]):
        for line in _LOOSE_LINE.finditer(answer, searched_from):
            if not any(m.start < line.end() <= m.end for m in in_words):
                mentions.append(_Mention(*line.span(), []))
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


def _objects_in(answer: str, end: int, lists: bool) -> Iterator[_Mention]:
    for bracket in _BRACKET.finditer(answer, end):
        if (start := bracket.start()) >= end:
            value, end = _value_at(answer, start, lists)
            if lists and value is None and _LIST_OPENING.match(answer, start):
                yield _Mention(start, end, [])  # No part of a broken list is the step meant.
            elif found := _actions_in(value, lists):
                yield _Mention(start, end, found)
                if len(_EDIT_KEY.findall(answer, start, end)) > len(found):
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


def _value_at(text: str, start: int, lists: bool) -> tuple[object, int]:
    """JSON, or else flat objects with loose quotes, commas or comments; and where it ends."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)
    except (ValueError, RecursionError):
        if flat := _FLAT_OBJECT.match(text, start):
            return _loose_object(flat[0], lists), flat.end()
        if lists and (loose := _LOOSE_LIST.match(text, start)):
            objects = _FLAT_OBJECT.finditer(text, *loose.span())
            return [_value_at(text, flat.start(), lists)[0] for flat in objects], loose.end()
        return None, start + 1


def _loose_object(text: str, lists: bool) -> dict[str, object]:
    def value_of(written: str) -> object:
        if written.startswith("[") and written.endswith("]"):
            return re.findall(r"\d+", written)
        return None if written in ("null", "None") else written.strip("\"'")

    fields = {key: value_of(value) for key, value in _LOOSE_PAIR.findall(text)}
    if lists:  # In "cx": 0.4 + 0.1, the first number is not the one meant.
        fields |= dict.fromkeys(_CALCULATION.findall(text), "a calculation")
    return fields


def _actions_in(value: object, lists: bool, depth: int = 4) -> list[Mapping[str, Any]]:
    """The objects that name an action, however the model has wrapped them.

    With `lists`, several must be the items of one list. An empty object, which is unreadable,
    stands for an item that is no edit, and for alternatives under different keys.
    """
    parts = value if isinstance(value, list) else []
    if isinstance(value, dict):
        fields = {key.lower(): field for key, field in value.items()}
        name = fields.get("action")
        if isinstance(name, str) and not (lists and name.upper() == "LIST"):
            return [fields]
        parts = list(value.values())
    found = [_actions_in(part, lists, depth - 1) for part in parts] if depth > 0 else []
    if lists and any(found):
        if isinstance(value, dict) and sum(map(bool, found)) > 1:
            return [{}]
        if isinstance(value, list):
            found = [some if len(some) == 1 else [{}] for some in found]
    return [fields for some in found for fields in some]


def _action_of(found: list[Mapping[str, Any]], lists: bool) -> LayoutAction:
    if lists:
        return list_of_edits(found)
    if len(found) > 1:
        raise UnreadableError(f"the reply lists {len(found)} actions, and a step takes one")
    return discrete_action(found[0])
