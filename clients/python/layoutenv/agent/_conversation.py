"""One episode as a model's conversation: its prompts, its picture, and what a reply means.

`layoutenv-agent` and the adapters for TRL, verifiers and Inspect all play through this. It sends
nothing itself, so it serves blocking and asynchronous code alike.
"""

from __future__ import annotations

import base64
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from layoutenv._actions import LayoutAction
from layoutenv._picture import Picture
from layoutenv._replies import Grade, LayoutObservation, ResetResult, StepResult, TrajectoryStep
from layoutenv.agent._completion import Reply, encodable
from layoutenv.agent._reading import UNREADABLE, UnreadableError, read_action
from layoutenv.agent.prompts import Prompts, Turn, takes_lists

# Each text in a note is cut to this size, so that four, all escaped, stay under the 1 MiB limit.
_KEPT_BYTES = 240_000


class Conversation:
    """For each step: ask the model, `read` its reply, play that action, and `record` the result."""

    def __init__(self, start: ResetResult, prompts: Prompts | None = None) -> None:
        self.observation = start.observation
        self.turns: list[Turn] = []
        self._weights = start.weights
        self._prompts = prompts or Prompts()
        self._shown: LayoutObservation | None = None

    @property
    def done(self) -> bool:
        return bool(self.turns) and self.turns[-1].done

    @property
    def picture(self) -> Picture | None:
        return self.observation.image

    def prompt(self) -> list[dict[str, str]]:
        """A whole chat for the next step, which needs none of the earlier messages."""
        return self._prompts.messages(self.observation, self._weights, self.turns)

    def continuation(self, *, tool: bool = False) -> list[dict[str, str]]:
        """What to add to a chat that grows: at first the whole prompt, and then what is new."""
        since, self._shown = self._shown, self.observation
        return self._prompts.messages(
            self.observation, self._weights, self.turns, since=since, tool=tool
        )

    def read(
        self, reply: Reply, prompt: Sequence[Mapping[str, str]] = ()
    ) -> tuple[LayoutAction, dict[str, Any]]:
        """The step to play for any reply, and its note, which keeps the `prompt` if it is whole."""
        try:
            if reply.is_filtered:  # What is left of it may hold only a draft.
                raise UnreadableError("the endpoint's content filter cut the reply")
            cut_off, lists = reply.finish_reason == "length", takes_lists(self.observation)
            action, unreadable = read_action(reply.text, cut_off=cut_off, lists=lists), None
        except UnreadableError as error:
            action, unreadable = UNREADABLE, str(error)
        return action, {
            "prompt": [{**message, "content": _clip(message["content"])} for message in prompt],
            "reply": _clip(reply.text),
            "reasoning": reply.reasoning and _clip(reply.reasoning),
            "finish_reason": reply.finish_reason and reply.finish_reason[:64],
            "unreadable": unreadable,
            "prompt_tokens": reply.prompt_tokens,
            "completion_tokens": reply.completion_tokens,
            "attempts": reply.attempts,
            "seconds": reply.seconds,
        }

    def record(self, action: LayoutAction, step: StepResult | TrajectoryStep, note: Any) -> None:
        """Takes in a step that has just been played, or one from the store."""
        after: LayoutObservation | TrajectoryStep
        if isinstance(step, StepResult):
            after = self.observation = step.observation
        else:
            after = step
        error = (isinstance(note, dict) and note.get("unreadable")) or after.action_error
        self.turns.append(Turn(action, step.reward, step.done, after.quality_score, error))


def rewards_of(grade: Grade) -> dict[str, float]:
    """The parts of a rollout's reward, which is their sum.

    The steps' own rewards would teach a weak model to quit or to write nonsense, since both cost
    less than a bad edit. The benchmark's score does not, but it is the same for all attempts that
    gain little or nothing. `tie_break` orders those, and puts them above changing nothing.
    """
    tie_break = 0.025 * (1 + math.tanh(grade.q_delta / 2)) if grade.q_delta else 0.0
    return {"success": float(grade.success), "score": grade.score, "tie_break": tie_break}


def with_picture(messages: Sequence[Mapping[str, str]], picture: Picture | None) -> list[Any]:
    """The messages in OpenAI's format, with the picture at the head of the last."""
    if picture is None:
        return list(messages)
    parts = [
        {"type": "image_url", "image_url": {"url": data_url(picture)}},
        {"type": "text", "text": messages[-1]["content"]},
    ]
    return [*messages[:-1], {"role": "user", "content": parts}]


def data_url(picture: Picture) -> str:
    return f"data:image/{picture.format};base64,{base64.b64encode(picture).decode()}"


def _clip(text: str) -> str:
    """Drops the middle of a text that would make its note too large to store."""
    text = encodable(text)
    kept, clipped = len(text), text
    while len(json.dumps(clipped, ensure_ascii=False).encode()) > _KEPT_BYTES:
        kept = min(kept, _KEPT_BYTES) * 2 // 3
        half = kept // 2
        clipped = f"{text[:half]}[{len(text) - 2 * half} characters left out]{text[-half:]}"
    return clipped
