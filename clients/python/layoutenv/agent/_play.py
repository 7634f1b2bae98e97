"""Plays a plan. The store is its only record, so whatever is stored is never asked for again."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from layoutenv._env import LayoutEnv
from layoutenv._options import ResetOptions
from layoutenv._replies import Grade
from layoutenv.agent._conversation import Conversation
from layoutenv.agent._model import ApiError, Model
from layoutenv.agent._plan import Plan
from layoutenv.agent._reading import UNREADABLE
from layoutenv.agent.prompts import Turn, action_schema, takes_lists
from layoutenv.errors import BadRequestError, LayoutEnvError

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
        settings = self._plan.settings
        conversation = Conversation(start, settings.prompts)
        episode.turns = conversation.turns
        if is_stored:
            state = await env.state()
            conversation.observation = state.observation
            while (left := state.observation.step - len(episode.turns)) > 0:
                page = await env.trajectory(after=len(episode.turns), limit=min(left, _PAGE))
                for step in page.steps:
                    self.usage.resumed += 1
                    conversation.record(step.action, step, step.note)
                    self._count(episode, step.note)

        elements, lists = len(start.observation.elements), takes_lists(start.observation)
        schema = action_schema(elements, lists=lists) if settings.structured else None
        while not conversation.done:
            messages = conversation.prompt()
            try:
                reply = await self._model.ask(messages, conversation.picture, schema)
            except ApiError as error:
                episode.failure = str(error)
                self._failures_allowed -= 1
                if error.fatal or (self._failures_allowed <= 0 and not self.usage.replies):
                    self._give_up(episode.failure)
                return
            if reply is None:
                return
            action, note = conversation.read(reply, messages)
            conversation.record(action, await env.step(action, note=note), note)
            self._count(episode, note)

    def _give_up(self, failure: str) -> None:
        self.fatal_failure = self.fatal_failure or failure
        self._stopping.set()

    def _count(self, episode: Episode, note: Any) -> None:
        """Adds the episode's last step to the totals."""
        action, error = episode.turns[-1].action, episode.turns[-1].error
        note = note if isinstance(note, dict) else {}
        self.usage.replies += 1
        if action == UNREADABLE:
            self.usage.unreadable += 1
            cut_off = note.get("finish_reason") == "length"
            self.why_unreadable[_CUT_OFF if cut_off else str(error)] += 1
        self.usage.invalid += action != UNREADABLE and error is not None
        self.usage.prompt_tokens += note.get("prompt_tokens") or 0
        self.usage.completion_tokens += note.get("completion_tokens") or 0
        self._observer.stepped(episode)
