"""Reads the body of a chat completion, in the shapes that endpoints give it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

# Endpoints that fill several of these repeat the same reasoning in them.
_REASONING_FIELDS = (
    *("reasoning_content", "reasoning", "reasoning_text", "reasoning_details"),
    *("thinking", "thinking_blocks"),
)
# Where a part keeps its text, or further parts. Signatures and encrypted thoughts are elsewhere.
_TEXT_FIELDS = ("summary", "thinking", "reasoning", "content", "text", "refusal")


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    reasoning: str | None = None  # This is set if the endpoint sends it apart from the text.
    finish_reason: str | None = None
    is_filtered: bool = False  # The endpoint's content filter has cut it.
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    attempts: int | None = None
    seconds: float | None = None  # This times only the attempt that succeeded.


def read_reply(body: Any, attempts: int, seconds: float) -> Reply:
    """Raises ValueError, LookupError, TypeError or AttributeError if it is no completion."""
    choice = body["choices"][0]
    finish_reason = _text(choice.get("finish_reason"))
    if choice.get("error") or finish_reason in ("error", "abort"):
        raise ValueError("the generation failed")
    is_filtered = (finish_reason or "").startswith("content_filter")
    message = (choice.get("message") or {}) if is_filtered else choice["message"]
    content = message.get("content") or message.get("refusal") or ""
    if not isinstance(content, str | list):
        raise TypeError("the content is no text")
    parts = content if isinstance(content, list) else [content]
    apart = ("\n\n".join(_texts_in(message.get(field))) for field in _REASONING_FIELDS)
    within = "\n\n".join(_texts_in([part for part in parts if _is_thought(part)]))
    reasonings = dict.fromkeys([next(filter(str.strip, apart), ""), within])
    usage = body["usage"] if isinstance(body.get("usage"), dict) else {}
    return Reply(
        _text("".join(_texts_in([part for part in parts if not _is_thought(part)]))) or "",
        _text("\n\n".join(filter(None, reasonings))) or None,
        finish_reason,
        is_filtered,
        _count(usage.get("prompt_tokens")),
        _count(usage.get("completion_tokens")),
        attempts,
        round(seconds, 3),
    )


def encodable(text: str) -> str:
    """Replaces halves of surrogate pairs, which JSON can hold and UTF-8 cannot."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)


def _is_thought(part: object) -> bool:
    return isinstance(part, dict) and bool(
        part.get("thought") or re.search("think|thought|reason", str(part.get("type")))
    )


def _texts_in(value: object) -> Iterator[str]:
    """The texts of a string, a part, or a list of those."""
    if isinstance(value, dict):
        value = [value.get(field) for field in _TEXT_FIELDS]
    if isinstance(value, list):
        for part in value:
            yield from _texts_in(part)
    elif isinstance(value, str) and value:
        yield value


def _text(value: object) -> str | None:
    return encodable(value) if isinstance(value, str) else None


def _count(value: object) -> int | None:
    return value if isinstance(value, int) and 0 <= value < 2**53 else None
