"""The environment for asyncio."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from layoutenv import _replies as replies
from layoutenv._channel import Message, Timeouts
from layoutenv._connections import AsyncConnection
from layoutenv._container import Container
from layoutenv._options import (
    Conditions,
    ContainerOptions,
    EpisodeFilter,
    PictureOptions,
    ResetOptions,
    Sample,
)
from layoutenv._picture import Picture
from layoutenv._session import Action, Call, Session, T
from layoutenv._sync_env import SyncLayoutEnv

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class LayoutEnv(Session):
    """Plays one episode at a time.

    Make one for each concurrent episode: they are cheap, and those of one event loop share a
    connection. Calls about the episode run in the order in which they were started.
    """

    _connection: AsyncConnection | None = None
    _loop: asyncio.AbstractEventLoop | None = None
    _turn: asyncio.Lock

    @classmethod
    async def from_docker_image(
        cls, image: str, *, timeout: float = 60.0, **options: Unpack[ContainerOptions]
    ) -> Self:
        """Runs the image, and plays through its gateway. Closing removes the container."""
        return cls._owning(await asyncio.to_thread(lambda: Container(image, **options)), timeout)

    async def connect(self) -> Self:
        """Waits until the server answers. Requests do not need this first."""
        await self._send(*self._connect_request())
        return self

    async def reset(self, **options: Unpack[ResetOptions]) -> replies.ResetResult:
        """Begins an episode: by default an `easy` one, with a seed that the server draws."""
        return await self._in_turn(lambda: self._reset(options), leaves_episode=True)

    async def step(self, action: Action, *, note: object = None) -> replies.StepResult:
        """Plays a LayoutAction, a dict of its fields or a flat index, and stores `note` with it.

        A list of those is one step: all its edits are played in order, or none if one is invalid.

        A step that was cancelled or timed out may have been played. Repeat it, and it is played
        once in all; or call `state` to catch up. Another action in its place raises ConflictError.
        """
        return await self._in_turn(lambda: self._step(action, note))

    async def state(
        self, step: int | None = None, *, image: bool | PictureOptions | None = None
    ) -> replies.LayoutState:
        """The observation now, which the next action then answers, or at an earlier step."""
        return await self._in_turn(lambda: self._state(step, image))

    async def resume(self, episode_id: str) -> replies.LayoutState:
        """Takes up a stored episode where it stands."""
        return await self._in_turn(lambda: self._state(None, None, episode_id), leaves_episode=True)

    async def render(self, step: int | None = None, **options: Unpack[PictureOptions]) -> Picture:
        """A picture of the layout now, or at an earlier step."""
        return await self._in_turn(lambda: self._render(step, options))

    async def fork(
        self,
        step: int | None = None,
        *,
        episode_id: str | None = None,
        run: str | None = None,
        agent: str | None = None,
    ) -> Self:
        """An environment on an independent copy of the episode, as it is now or was at a step.

        The copy has the episode's `run` and `agent`, unless others are given.
        """
        return await self._in_turn(lambda: self._fork(step, episode_id, run, agent))

    async def lookahead(self) -> list[float]:
        """Q after each flat action index. Nothing changes."""
        return await self._in_turn(self._lookahead)

    async def grade(self) -> replies.Grade:
        """The benchmark's verdict on the episode so far."""
        return await self._in_turn(self._grade)

    async def trajectory(self, *, after: int = 0, limit: int | None = None) -> replies.Trajectory:
        """The episode's start and its steps, from the one numbered `after` + 1."""
        return await self._in_turn(lambda: self._trajectory(after, limit))

    async def measure(
        self, sample: Sample, *, start: Sample | None = None, **conditions: Unpack[Conditions]
    ) -> replies.Measurement:
        """Scores a layout as if an episode had reached it from `start`. Needs no episode."""
        return await self._run(self._measure(sample, start, conditions))

    async def episodes(self, **filters: Unpack[EpisodeFilter]) -> replies.EpisodePage:
        """One page of the stored episodes."""
        return await self._run(self._episodes(filters))

    async def info(self) -> replies.ServerInfo:
        """The server's version, tasks, datasets and limits."""
        return await self._run(self._info())

    async def request(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Sends any operation of the protocol, and returns its reply as it is."""
        return await self._run(self._request(op, fields))

    def sync(self) -> SyncLayoutEnv:
        """A blocking environment to use instead: it takes over the episode and a private fleet."""
        twin = self._on_same_server(SyncLayoutEnv, self._own_place())
        twin._owns_fleet, self._owns_fleet = self._owns_fleet, False
        return twin

    async def close(self) -> None:
        """Lets go of the connection, and stops a fleet from `local`. The episode stays stored."""
        self._connection = self._loop = None
        if self._owns_fleet:
            await asyncio.to_thread(self._shut)
        else:
            self._shut()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_loop": None, "_turn": None}

    async def _in_turn(
        self, make_call: Callable[[], Call[T]], *, leaves_episode: bool = False
    ) -> T:
        # With one request in flight for an episode, a resent one cannot overtake another.
        self._enter_loop()
        before = None
        try:
            async with self._turn:
                before = self._place
                if before.is_borrowed and not leaves_episode:
                    await self._run(self._fork_borrowed())
                return await self._run(make_call())
        except BaseException:
            # Ctrl-C may come after `_place` has changed, and the caller then repeats the call.
            self._place = before or self._place
            raise

    async def _run(self, call: Call[T]) -> T:
        request, finish = call
        return finish(await self._send(request, self._timeouts))

    async def _send(self, request: Message, timeouts: Timeouts) -> Message:
        self._enter_loop()
        if self._gateway:
            return await self._gateway.call_async(request, timeouts)
        self._connection = self._connection or AsyncConnection.to(self._brokers)
        return await self._connection.call(request, timeouts)

    def _enter_loop(self) -> None:
        self._check_open()
        self._own_place()
        if self._loop is not (loop := asyncio.get_running_loop()):
            # A connection and a lock each belong to one loop.
            self._loop, self._connection, self._turn = loop, None, asyncio.Lock()
