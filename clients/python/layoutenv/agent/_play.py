"""Plays a plan. The store is its only record, so whatever is stored is never asked for again."""

from __future__ import annotations

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from layoutenv._actions import LayoutAction
from layoutenv._env import LayoutEnv
from layoutenv._options import ResetOptions
from layoutenv._replies import Grade, StepResult, TrajectoryStep
from layoutenv.agent._completion import Reply
from layoutenv.agent._model import ApiError, Model
from layoutenv.agent._plan import Plan
from layoutenv.agent._reading import UNREADABLE, UnreadableError, read_action
from layoutenv.agent.prompts import Turn, action_schema, takes_lists
from layoutenv.errors import BadRequestError, LayoutEnvError

# Each text in a note is cut to this size, so that four, all escaped, stay under the 1 MiB limit.
_KEPT_BYTES = 240_000
_CUT_OFF = "the reply reached the token limit; raise --max-tokens"
# The run stops if this many episodes, and twice the number in play, fail before any reply.
_FAILURES_WITHOUT_REPLY = 20
_PAGE = 25  # The notes of this many steps fit into one message.


@dataclass(slots=True)
class Usage:
    """Totals over the stored steps, including those that an earlier process played."""

    replies: int = 0
    resumed: int = 0
    unreadable: int = 0
    invalid: int = 0  # Readable, but refused by the rules.
    prompt_tokens: int = 0
    completion_tokens: int = 0


@dataclass(slots=True)
class Episode:
    episode_id: str
    task: str
    seed: int
    turns: list[Turn] = field(default_factory=list)
    grade: Grade | None = None  # An unfinished episode has its grade so far.
    failure: str | None = None


class Observer(Protocol):
    def began(self, episode: Episode) -> None: ...
    def stepped(self, episode: Episode) -> None: ...
    def ended(self, episode: Episode) -> None: ...


class Player:
    """Plays one run. It sets `stopping` after a fatal failure, and stops when others set it."""

    def __init__(
        self,
        plan: Plan,
        model: Model,
        make_env: Callable[[], LayoutEnv],
        observer: Observer,
        stopping: asyncio.Event,
    ) -> None:
        self._plan = plan
        self._model = model
        self._make_env = make_env
        self._observer = observer
        self._stopping = stopping
        self.episodes: list[Episode] = []
        self.usage = Usage()
        self.why_unreadable: Counter[str] = Counter()
        self.fatal_failure: str | None = None  # This is the failure that stopped the run.
        self.has_all_grades = True  # Every episode that may be stored has been graded.
        self._failures_allowed = _FAILURES_WITHOUT_REPLY

    async def play(self, concurrency: int) -> None:
        async with self._make_env() as env:
            stored = await self._plan.stored_episodes(env)
        self._failures_allowed = max(_FAILURES_WITHOUT_REPLY, 2 * concurrency)
        resets = iter(self._plan.resets())
        await asyncio.gather(*(self._take_from(resets, stored) for _ in range(concurrency)))

    async def _take_from(self, resets: Iterator[ResetOptions], stored: set[str]) -> None:
        async with self._make_env() as env:
            for reset in resets:
                # Stored episodes need no model, so even a stopping run reads them for its table.
                is_stored = reset["episode_id"] in stored
                if self._stopping.is_set() and not is_stored:
                    continue
                episode = Episode(str(reset["episode_id"]), str(reset["task"]), reset["seed"] or 0)
                self.episodes.append(episode)
                self._observer.began(episode)
                try:
                    await self._play(env, reset, episode, is_stored)
                    episode.grade = await env.grade()
                except LayoutEnvError as error:
                    episode.failure = f"the fleet: {error}"
                    self._give_up(episode.failure)
                    if is_stored or episode.turns or not isinstance(error, BadRequestError):
                        self.has_all_grades = False
                    if error.retryable:
                        stored.clear()  # Reading each of them would time out too.
                self._observer.ended(episode)

    async def _play(
        self, env: LayoutEnv, reset: ResetOptions, episode: Episode, is_stored: bool
    ) -> None:
        start = await env.reset(**reset)
        observation, done = start.observation, False
        if is_stored:
            state = await env.state()
            observation, done = state.observation, state.done
            while (left := observation.step - len(episode.turns)) > 0:
                page = await env.trajectory(after=len(episode.turns), limit=min(left, _PAGE))
                for step in page.steps:
                    self.usage.resumed += 1
                    self._record(episode, step.action, step, step.note)

        settings = self._plan.settings
        lists = takes_lists(observation)
        schema = (
            action_schema(len(observation.elements), lists=lists) if settings.structured else None
        )
        while not done:
            messages = settings.prompts.messages(observation, start.weights, episode.turns)
            try:
                reply = await self._model.ask(messages, observation.image, schema)
            except ApiError as error:
                episode.failure = str(error)
                self._failures_allowed -= 1
                if error.fatal or (self._failures_allowed <= 0 and not self.usage.replies):
                    self._give_up(episode.failure)
                return
            if reply is None:
                return
            action, note = _answer(messages, reply, lists)
            result = await env.step(action, note=note)
            self._record(episode, action, result, note)
            observation, done = result.observation, result.done

    def _give_up(self, failure: str) -> None:
        self.fatal_failure = self.fatal_failure or failure
        self._stopping.set()

    def _record(
        self, episode: Episode, action: LayoutAction, step: StepResult | TrajectoryStep, note: Any
    ) -> None:
        after = step.observation if isinstance(step, StepResult) else step
        note = note if isinstance(note, dict) else {}
        error = note.get("unreadable") or after.action_error
        episode.turns.append(Turn(action, step.reward, step.done, after.quality_score, error))
        self.usage.replies += 1
        if action == UNREADABLE:
            self.usage.unreadable += 1
            cut_off = note.get("finish_reason") == "length"
            self.why_unreadable[_CUT_OFF if cut_off else str(error)] += 1
        self.usage.invalid += action != UNREADABLE and error is not None
        self.usage.prompt_tokens += note.get("prompt_tokens") or 0
        self.usage.completion_tokens += note.get("completion_tokens") or 0
        self._observer.stepped(episode)


def _answer(
    messages: Sequence[Mapping[str, str]], reply: Reply, lists: bool
) -> tuple[LayoutAction, dict[str, Any]]:
    """The step to play for a reply, and its note."""
    try:
        if reply.is_filtered:  # What is left of it may hold only a draft.
            raise UnreadableError("the endpoint's content filter cut the reply")
        cut_off = reply.finish_reason == "length"
        action, unreadable = read_action(reply.text, cut_off=cut_off, lists=lists), None
    except UnreadableError as error:
        action, unreadable = UNREADABLE, str(error)
    return action, {
        "prompt": [{**message, "content": _clip(message["content"])} for message in messages],
        "reply": _clip(reply.text),
        "reasoning": reply.reasoning and _clip(reply.reasoning),
        "finish_reason": reply.finish_reason and reply.finish_reason[:64],
        "unreadable": unreadable,
        "prompt_tokens": reply.prompt_tokens,
        "completion_tokens": reply.completion_tokens,
        "attempts": reply.attempts,
        "seconds": reply.seconds,
    }


def _clip(text: str) -> str:
    """Drops the middle of a text that would make its note too large to store."""
    kept, clipped = len(text), text
    while len(json.dumps(clipped, ensure_ascii=False).encode()) > _KEPT_BYTES:
        kept = min(kept, _KEPT_BYTES) * 2 // 3
        half = kept // 2
        clipped = f"{text[:half]}[{len(text) - 2 * half} characters left out]{text[-half:]}"
    return clipped
