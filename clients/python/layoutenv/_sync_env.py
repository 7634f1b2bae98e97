"""The environment for blocking code."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from layoutenv import _replies as replies
from layoutenv._channel import Timeouts
from layoutenv._connections import BlockingConnection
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

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class SyncLayoutEnv(Session):
    """LayoutEnv without `await`. It uses no event loop, so it also works inside a running one.

    Each is for one thread at a time; give every thread its own.
    """

    _connection: BlockingConnection | None = None

    @classmethod
    def from_docker_image(
        cls, image: str, *, timeout: float = 60.0, **options: Unpack[ContainerOptions]
    ) -> Self:
        """Runs the image, and plays through its gateway. Closing removes the container."""
        return cls._owning(Container(image, **options), timeout)

    def connect(self) -> Self:
        """Waits until the server answers. Requests do not need this first."""
        request, timeouts = self._connect_request()
        self._call_all([request], timeouts)
        return self

    def reset(self, **options: Unpack[ResetOptions]) -> replies.ResetResult:
        """Begins an episode: by default an `easy` one, with a seed that the server draws."""
        return self._play(lambda: self._reset(options), leaves_episode=True)

    def step(self, action: Action, *, note: object = None) -> replies.StepResult:
        """Plays an action. After an interruption, repeat it or call `state`: see LayoutEnv.step."""
        return self._play(lambda: self._step(action, note))

    def state(
        self, step: int | None = None, *, image: bool | PictureOptions | None = None
    ) -> replies.LayoutState:
        """The observation now, which the next action then answers, or at an earlier step."""
        return self._play(lambda: self._state(step, image))

    def resume(self, episode_id: str) -> replies.LayoutState:
        """Takes up a stored episode where it stands."""
        return self._play(lambda: self._state(None, None, episode_id), leaves_episode=True)

    def render(self, step: int | None = None, **options: Unpack[PictureOptions]) -> Picture:
        """A picture of the layout now, or at an earlier step."""
        return self._play(lambda: self._render(step, options))

    def fork(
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
        return self._play(lambda: self._fork(step, episode_id, run, agent))

    def lookahead(self) -> list[float]:
        """Q after each flat action index. Nothing changes."""
        return self._play(self._lookahead)

    def grade(self) -> replies.Grade:
        """The benchmark's verdict on the episode so far."""
        return self._play(self._grade)

    def trajectory(self, *, after: int = 0, limit: int | None = None) -> replies.Trajectory:
        """The episode's start and its steps, from the one numbered `after` + 1."""
        return self._play(lambda: self._trajectory(after, limit))

    def measure(
        self, sample: Sample, *, start: Sample | None = None, **conditions: Unpack[Conditions]
    ) -> replies.Measurement:
        """Scores a layout as if an episode had reached it from `start`. Needs no episode."""
        return self._run(self._measure(sample, start, conditions))

    def episodes(self, **filters: Unpack[EpisodeFilter]) -> replies.EpisodePage:
        """One page of the stored episodes."""
        return self._run(self._episodes(filters))

    def info(self) -> replies.ServerInfo:
        """The server's version, tasks, datasets and limits."""
        return self._run(self._info())

    def request(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Sends any operation of the protocol, and returns its reply as it is."""
        return self._run(self._request(op, fields))

    def close(self) -> None:
        """Lets go of the connection, and stops a fleet from `local`. The episode stays stored."""
        self._connection = None
        self._shut()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _play(self, make_call: Callable[[], Call[T]], *, leaves_episode: bool = False) -> T:
        before = self._own_place()
        try:
            if before.is_borrowed and not leaves_episode:
                self._run(self._fork_borrowed())
            return self._run(make_call())
        except BaseException:
            # Ctrl-C may come after `_place` has changed, and the caller then repeats the call.
            self._place = before
            raise

    def _run(self, call: Call[T]) -> T:
        request, finish = call
        return finish(self._call_all([request])[0])

    def _call_all(
        self, requests: list[dict[str, Any]], timeouts: Timeouts | None = None
    ) -> list[dict[str, Any]]:
        self._check_open()
        timeouts = timeouts or self._timeouts
        if self._gateway:
            return [self._gateway.call(request, timeouts) for request in requests]
        self._connection = self._connection or BlockingConnection.to(self._brokers)
        return self._connection.call_all(requests, timeouts)
