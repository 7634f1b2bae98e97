"""Separates a reply's answer from its thoughts, by the markers that models put around them.

An endpoint without a reasoning parser for its model passes these markers on as text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

# A tag or a special token. Its name says what it marks, so most models need no entry of their own.
_TAG = (
    r"<[\w|\uff5c\u2581:/-]{1,48}>|\u25c1/?\w{1,48}\u25b7"
    r"|\[(?:/?think|end final response|\|\w{1,48}\|)\]"
)
_NAMES_THOUGHTS = re.compile(r"think|thought|reason|analysis|scratchpad", re.I)
_NAMES_ANSWER = re.compile(r"answer|response|solution|output|final|action|box", re.I)
_NAMES_END = re.compile(r"/|(?<![a-z])end(?![a-z])", re.I)
_EMPHASIS = re.compile(r"</?(?:b|i|em|strong|code)>", re.I)

# Markers that the names of their tags do not explain: where thoughts begin, and where they end.
_IRREGULAR = {
    "gpt-oss": (
        r"<\|channel\|>\s?analysis",
        r"<\|channel\|>\s?(?:final|commentary)[^\n{]{0,99}?<\|message\|>",
    ),
    "gpt-oss, when its special tokens are left out": (
        r"(?-i:\Aanalysis(?=[A-Z]))",
        r"(?-i:assistantfinal|\Afinal(?=\s?(?:json)?[{`]))(?: ?json)?",
    ),
    "Muse": (r"to=self<\|message\|>", r"to=user<\|message\|>"),
    "Gemma 4": (r"<\|channel>", r"<channel\|>"),
    "MedGemma": (r"<unused94>", r"<unused95>"),
    "Kimi K3": (r"<\|open\|> ?think ?<\|sep\|>", r"<\|close\|> ?think ?<\|sep\|>"),
    "Apertus": (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),
    "Pangu": (r"\[unused16\]", r"\[unused17\]"),
}
# These begin the answer, and so end thoughts that have no closing marker. They are those of
# Command, Kimi K3, Inkling, Solar and Apriel.
_AFTER_THOUGHTS = (
    r"<\|start_(?:response|text)\|>",
    r"<\|open\|> ?response ?<\|sep\|>",
    r"<\|content_text\|>",
    r"<\|content\|>",
    r"\[begin final response\]",
)
_MARKER = re.compile(
    "(?P<opens>{})|(?P<closes>{})|{}|{}".format(
        "|".join(opens for opens, _ in _IRREGULAR.values()),
        "|".join([*(closes for _, closes in _IRREGULAR.values()), *_AFTER_THOUGHTS]),
        r"<\|close\|> ?\w+ ?<\|sep\|>",
        _TAG,
    ),
    re.I,
)
# Granite's. Other models may write these words within their thoughts, so they end no marked ones.
_RESPONSE_PHRASE = re.compile(r"Here(?: is|'s) my response:")

_BOXED = re.compile(r"\$*\\boxed\s?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_LATEX_TEXT = re.compile(r"\\(?:text\w*|math\w+)\s?\{((?:[^{}]|\{[^{}]*\})*)\}")
_LATEX_SPACE = re.compile(r"\\(?:left|right|quad|[,;:!\\ ])|~")


class Answer(NamedTuple):
    """`text` has line breaks in place of markers. `marked` are its parts in a box or a tag."""

    text: str
    marked: list[range]


def answer_in(reply: str) -> Answer | None:
    """What a reply says after its thoughts, or None if it ends within them."""
    said = _without_thoughts(reply)
    if said is None:
        return None
    said = _BOXED.sub(_as_tagged_answer, _RESPONSE_PHRASE.split(said)[-1])
    texts, marked, length, opened_at = [], [], 0, None
    for text, marker in _pieces(said):
        texts.append(text)
        length += len(text) + 1
        if marker and _NAMES_ANSWER.search(marker[0]):
            if opened_at is not None:
                marked.append(range(opened_at, length))
            opened_at = None if _NAMES_END.search(marker[0]) else length
    if opened_at is not None:
        marked.append(range(opened_at, length))
    return Answer("\n".join(texts), marked)


def _pieces(text: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Each stretch of text, with the marker that follows it. The last one has none."""
    start = 0
    for marker in _MARKER.finditer(text):
        if not _EMPHASIS.fullmatch(marker[0]):
            yield text[start : marker.start()], marker
            start = marker.end()
    yield text[start:], None


def _without_thoughts(reply: str) -> str | None:
    """What follows the last thoughts, or what precedes them if only markers follow."""
    before, start, is_thinking = "", 0, False
    for marker in _MARKER.finditer(reply):
        names_thoughts = not marker.lastgroup and _NAMES_THOUGHTS.search(marker[0])
        if marker["closes"] or (names_thoughts and _NAMES_END.search(marker[0])):
            # Without an opening marker, the chat template has opened the thoughts.
            before = before if is_thinking else ""
            start, is_thinking = marker.end(), False
        elif (marker["opens"] or names_thoughts) and not is_thinking:
            before, is_thinking = reply[start : marker.start()], True
    if is_thinking:
        return None
    return reply[start:] if _MARKER.sub("", reply[start:]).strip() else before


def _as_tagged_answer(boxed: re.Match[str]) -> str:
    """LaTeX's box, with its content as plain text. An object may share the box's braces."""
    content = _LATEX_SPACE.sub(" ", _LATEX_TEXT.sub(r"\1", boxed[1]))
    content = " ".join(re.sub(r"\\([{}_])", r"\1", content).split())
    if ":" in content and "{" not in content:
        content = f"{{{content}}}"
    return f"<answer>{content}</answer>"
