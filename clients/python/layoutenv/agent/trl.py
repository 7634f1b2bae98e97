"""Multi-turn GRPO with TRL: an `environment_factory`, and the rows of its dataset.

TRL itself is not imported here. docs/llm.md has the manual.
"""

from __future__ import annotations

import functools
import io
import json
from collections.abc import Callable, Sequence
from typing import Any, cast

from layoutenv._actions import LayoutAction
from layoutenv._fleet import Fleet
from layoutenv._options import ResetOptions
from layoutenv._sync_env import SyncLayoutEnv
from layoutenv.agent._completion import Reply
from layoutenv.agent._conversation import Conversation, rewards_of
from layoutenv.agent._rollouts import server, starts, track_options
from layoutenv.agent.prompts import WORDING

__all__ = ["LayoutEnvironment", "rows"]

_Content = str | list[dict[str, Any]]


def rows(
    tasks: str | Sequence[str] = "easy", episodes: int = 1000, *, seed: int = 0
) -> list[dict[str, Any]]:
    """For `Dataset.from_list`: that many seeds of each task. `reset` fills in the empty prompt."""
    return [
        {"prompt": [{"role": "user", "content": ""}], "task": task, "seed": number}
        for task, number in starts("language", tasks, episodes, seed)
    ]


def _with_any_arguments(tool: Callable[[Any, Any], _Content]) -> Callable[..., _Content]:
    """Keeps the signature that the model is shown, but lets a call that ignores it be a step."""

    @functools.wraps(tool)
    def call(self: Any, /, *edits: Any, **arguments: Any) -> _Content:
        given = arguments["edits"] if arguments.keys() == {"edits"} else arguments
        return tool(self, edits[0] if edits else given)

    return call


class LayoutEnvironment:
    """Plays one rollout at a time. TRL makes a tool of each public method but two, so of `step`.

    Args:
        endpoint: A running fleet; by default a private one, which all instances share.
        track: The benchmark's track. Those with pictures need a vision model.
        options: Further options of each reset. The split is `train` unless one is named.
    """

    def __init__(
        self, endpoint: str | Fleet | None = None, *, track: str = "language", **options: Any
    ) -> None:
        self._options = track_options(track, {"split": "train", "run": "trl", **options})
        self._env = SyncLayoutEnv(server(endpoint))
        self._conversation: Conversation
        self._failure: Exception | None = None

    def reset(self, *, task: str = "easy", seed: int | None = None, **row: Any) -> _Content:
        """Begins the episode of a row, which may also name a `record` or bring a `sample`."""
        if seed is None:
            raise ValueError(
                "each row of train_dataset needs a seed, so that a group's rollouts share their "
                "layout; layoutenv.agent.trl.rows() makes such rows"
            )
        own = {name: row[name] for name in ("record", "sample") if row.get(name) is not None}
        options = cast(ResetOptions, {**self._options, **own, "task": task, "seed": seed})
        self._conversation, self._failure = Conversation(self._env.reset(**options)), None
        return self._news()

    @_with_any_arguments
    def step(self, edits: list[dict[str, Any]]) -> _Content:
        """Plays one step, and tells what changed.

        Args:
            edits: The edits, in order.
        """
        conversation = self._conversation
        if not conversation.done:
            text = edits if isinstance(edits, str) else json.dumps(edits)
            action, note = conversation.read(Reply(text))
            try:
                conversation.record(action, self._env.step(action, note=note), note)
            except Exception as error:
                self._failure = error  # TRL would only show it to the model, and train on.
                raise
        return str(WORDING["parts"]["ended"]) if conversation.done else self._news()

    def get_reward(self) -> float:
        """Ends the episode if the model has not, and returns the rollout's reward."""
        if self._failure:
            raise self._failure
        if not self._conversation.done:
            stop = LayoutAction()
            self._conversation.record(stop, self._env.step(stop), None)
        return sum(rewards_of(self._env.grade()).values())

    def _news(self) -> _Content:
        messages = self._conversation.continuation(tool=True)
        text = "\n\n".join(message["content"] for message in messages)
        if (picture := self._conversation.picture) is None:
            return text
        from PIL import Image

        image = Image.open(io.BytesIO(picture)).convert("RGB")
        return [{"type": "image", "image": image}, {"type": "text", "text": text}]
