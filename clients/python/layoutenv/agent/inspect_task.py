"""The benchmark as a task for Inspect: `inspect eval layoutenv/layout`.

The prompts are those of `layoutenv-agent`, so the results of the two can be compared.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    ContentImage,
    ContentReasoning,
    ContentText,
    ModelOutput,
    get_model,
)
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from layoutenv._env import LayoutEnv
from layoutenv._picture import Picture
from layoutenv.agent._completion import Reply
from layoutenv.agent._conversation import Conversation, data_url
from layoutenv.agent._rollouts import server, starts, track_options
from layoutenv.agent._suite import EPISODES
from layoutenv.grader import _LOWEST_SCORE

__all__ = ["layout"]


@task
def layout(
    track: str = "language",
    tasks: str | Sequence[str] | None = None,
    episodes: int = EPISODES,
    seed: int = 0,
    split: str = "test",
    endpoint: str | None = None,
    options: dict[str, Any] | None = None,
) -> Task:
    """A model edits layouts until they meet their briefs.

    Args:
        track: The benchmark's track.
        tasks: By default all of the track's.
        episodes: How many seeds of each task are played.
        seed: The first of the seeds.
        split: Where the layouts come from.
        endpoint: A running fleet; by default a private one.
        options: Further options of each reset.
    """
    reset = track_options(track, {"split": split, "run": "inspect", **(options or {})})
    samples = [
        Sample(
            f"{name}, seed {number}", id=f"{name}-{number}", metadata={"task": name, "seed": number}
        )
        for name, number in starts(track, tasks, episodes, seed)
    ]
    return Task(samples, solver=play(endpoint, dict(reset)), scorer=grade())


@solver
def play(endpoint: str | None, options: dict[str, Any]) -> Solver:
    """Plays the sample's episode, and leaves its grade in the sample's store."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        own = {name: state.metadata[name] for name in ("task", "seed")}
        async with LayoutEnv(server(endpoint)) as env:
            start = await env.reset(**{"agent": state.model.name, **options, **own})
            conversation = Conversation(start)
            state.messages = []
            while not conversation.done:
                prompt = conversation.prompt()
                chat = _chat(prompt, conversation.picture)
                state.output = await get_model().generate(chat)
                action, note = conversation.read(_reply(state.output), prompt)
                conversation.record(action, await env.step(action, note=note), note)
                # The log shows one chat, though each request stands alone.
                state.messages += [*(chat[-1:] if state.messages else chat), state.output.message]
            state.store.set("grade", dataclasses.asdict(await env.grade()))
        return state

    return solve


@scorer(metrics={"*": [grouped(mean(), "task"), stderr()]})
def grade() -> Scorer:
    """The server's verdict. As in the benchmark, an episode that a limit cut short has failed."""

    async def score(state: TaskState, target: Target) -> Score:
        verdict = state.store.get("grade", {"success": False, "score": _LOWEST_SCORE})
        value = {name: float(verdict[name]) for name in ("success", "score")}
        return Score(value=value, metadata=verdict)

    return score


def _chat(prompt: list[dict[str, str]], picture: Picture | None) -> list[ChatMessage]:
    system, user = (message["content"] for message in prompt)
    shown = ChatMessageUser(content=user)
    if picture is not None:
        shown.content = [ContentImage(image=data_url(picture)), ContentText(text=user)]
    return [ChatMessageSystem(content=system), shown]


def _reply(output: ModelOutput) -> Reply:
    parts = output.message.content_list
    thoughts = [p.reasoning for p in parts if isinstance(p, ContentReasoning) and not p.redacted]
    is_cut = output.stop_reason in ("max_tokens", "model_length")
    usage = output.usage
    return Reply(
        output.completion,
        reasoning="\n\n".join(thoughts) or None,
        finish_reason="length" if is_cut else output.stop_reason,
        is_filtered=output.stop_reason == "content_filter",
        # Inspect leaves cached tokens out of `input_tokens`.
        prompt_tokens=usage.total_tokens - usage.output_tokens if usage else None,
        completion_tokens=usage.output_tokens if usage else None,
        seconds=output.time,
    )
