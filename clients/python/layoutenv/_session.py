"""What LayoutEnv and SyncLayoutEnv share: all except how they wait for a reply."""

from __future__ import annotations

import copy
import hashlib
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from layoutenv._actions import Edit, LayoutAction
from layoutenv._channel import Message, Timeouts, packed
from layoutenv._container import Container
from layoutenv._credentials import KeyFile, read_keys
from layoutenv._failover import Brokers
from layoutenv._fleet import Fleet
from layoutenv._gateway import GatewayLink, is_url
from layoutenv._options import FleetOptions, PictureOptions, Sample, with_media_read
from layoutenv._picture import Picture
from layoutenv._replies import (
    EpisodePage,
    Grade,
    LayoutState,
    Measurement,
    ResetResult,
    ServerInfo,
    StepResult,
    Trajectory,
)

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

DEFAULT_ENDPOINT = "tcp://127.0.0.1:5555"
_ID_BYTES = 12
_MAX_ID_BYTES = 256

T = TypeVar("T")
_S = TypeVar("_S", bound="Session")
#: A request, and what turns its reply into the result and brings the session up to date.
Call = tuple[Message, Callable[[Message], T]]
Action = Edit | Sequence[Edit]


def draw_id() -> str:
    return os.urandom(_ID_BYTES).hex()


def _in_shard_of(sibling: str, fresh: str) -> str:
    """The fresh id, moved to the sibling's shard as far as the limit on ids allows."""
    related = f"{sibling.partition(':')[0]}:{fresh}"
    return related if len(related.encode()) <= _MAX_ID_BYTES else fresh


def repeatable(request: Message) -> Message:
    """Draws the ids that a request lacks, so that resending it cannot begin a second episode."""
    op = request.get("op")
    if op == "reset" and request.get("episode_id") is None:
        return {**request, "episode_id": draw_id()}
    if op == "fork" and request.get("new_episode_id") is None:
        parent = str(request.get("episode_id"))
        return {**request, "new_episode_id": _in_shard_of(parent, draw_id())}
    if op == "batch" and isinstance(parts := request.get("requests"), list | tuple):
        return {**request, "requests": [repeatable(p) if isinstance(p, dict) else p for p in parts]}
    return request


class Place(NamedTuple):
    """A session's episode and step. A call replaces it whole, and restores it if it raises."""

    episode_id: str | None
    step: int
    #: The id of the next reset or fork is derived from this. It changes when one has succeeded.
    salt: str
    #: Whether the episode belongs to the environment of which this one is a copy.
    is_borrowed: bool = False

    def id_for(self, request: Message) -> str:
        """Derives an episode id from the request, so that a repeat begins no second episode."""
        content = packed([self.salt, sorted(request.items())])
        return hashlib.blake2b(content, digest_size=_ID_BYTES).hexdigest()


class Session:
    """Holds a server's endpoint, the current episode, and the latest step seen of it.

    A copy, whether made by `copy`, `pickle` or a fork of the process, never moves the original's
    episode. It forks that episode at its first call about it.
    """

    _connection: object = None

    def __init__(
        self,
        endpoint: str | Sequence[str] | Fleet | Container = DEFAULT_ENDPOINT,
        *,
        key: KeyFile = None,
        broker_key: KeyFile = None,
        token: str | None = None,
        timeout: float = 60.0,
        resend_after: float = 10.0,
        base_url: str | None = None,
        connect_timeout_s: float = 10.0,
        message_timeout_s: float | None = None,
    ) -> None:
        """Nothing is sent yet, so the server may start later.

        Args:
            endpoint: Where a broker listens, or a private fleet, which stays the caller's to close.
                Several brokers, in a list or with commas between them, take over from each other.
            key: An agent's .key_secret file; by default `$LAYOUTENV_KEY`, and "" for none.
            broker_key: The broker's .key file, unless `key` names the broker's key.
            token: A gateway's; by default from `$LAYOUTENV_TOKEN_FILE` or `$LAYOUTENV_TOKEN`.
            timeout: The seconds for which a request is tried before it raises its last error.
            resend_after: The seconds of silence after which a request is sent again.
            base_url: A gateway, in place of a broker. Such a URL may also be the `endpoint`.
            connect_timeout_s: The seconds for which `connect` waits.
            message_timeout_s: OpenEnv's name for `timeout`.
        """
        if base_url is not None:
            if endpoint != DEFAULT_ENDPOINT:
                raise ValueError("give an endpoint or a base_url, not both")
            endpoint = base_url if "://" in base_url else f"http://{base_url}"
        self._fleet: Fleet | Container | None = None
        if isinstance(endpoint, Fleet | Container):
            # The environment's credentials are meant for other servers.
            self._fleet, key = endpoint, key or ""
            token = token or (endpoint.token if isinstance(endpoint, Container) else "")
            endpoint = endpoint.endpoint
        elif endpoint is None:
            raise TypeError(
                f"the endpoint is None; give one like {DEFAULT_ENDPOINT}, or use local()"
            )
        elif not isinstance(endpoint, str):
            endpoint = ",".join(endpoint)
        self._gateway = GatewayLink(endpoint, token) if is_url(endpoint) else None
        self._endpoint = self._gateway.url if self._gateway else endpoint
        self._brokers = Brokers(
            self._endpoint, None if self._gateway else read_keys(key, broker_key)
        )
        self._timeouts = Timeouts(
            timeout if message_timeout_s is None else message_timeout_s, resend_after
        )
        self._connect_timeout = connect_timeout_s
        self._owns_fleet = False
        self._closed = False
        self._place = Place(None, 0, draw_id())
        self._process: int | None = os.getpid()  # Any other value marks a copy.

    @classmethod
    def local(cls, *, timeout: float = 60.0, **options: Unpack[FleetOptions]) -> Self:
        """Starts a private `Fleet`, which stops when this environment closes or Python exits."""
        return cls._owning(Fleet(**options), timeout)

    @classmethod
    def _owning(cls, server: Fleet | Container, timeout: float) -> Self:
        env = cls(server, timeout=timeout)
        env._owns_fleet = True
        return env

    @property
    def endpoint(self) -> str:
        return self._endpoint

    @property
    def episode_id(self) -> str | None:
        """The current episode, which `resume` takes up again from any process.

        It is None in a copy that has no episode of its own yet.
        """
        place = self._own_place()
        return None if place.is_borrowed else place.episode_id

    def __repr__(self) -> str:
        place = f", episode {self.episode_id} at step {self._place.step}"
        return f"<{type(self).__name__} {self._endpoint}{place if self.episode_id else ''}>"

    def __getstate__(self) -> dict[str, Any]:
        """A private fleet stays the original's to stop, and an unpickled copy has its endpoint."""
        left_behind = {"_fleet": None, "_owns_fleet": False, "_process": None, "_connection": None}
        return vars(self) | left_behind

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(self.__getstate__(), memo), _fleet=self._fleet)
        return twin

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _own_place(self) -> Place:
        """Returns `_place`, after marking it as borrowed in a new copy. Calls begin with this."""
        if self._process != os.getpid():
            episode_id, step = self._place[:2]
            self._place = Place(episode_id, step, draw_id(), is_borrowed=episode_id is not None)
            self._connection = None
            self._process = os.getpid()
        return self._place

    def _on_same_server(self, kind: type[_S], place: Place) -> _S:
        """Makes another environment on the same server."""
        other = kind(self._fleet or self._endpoint, key="", token="")
        other._brokers, other._connect_timeout = self._brokers, self._connect_timeout
        other._timeouts, other._gateway = self._timeouts, self._gateway
        other._place = place._replace(salt=draw_id())
        return other

    def _check_open(self) -> None:
        if self._closed:
            raise RuntimeError("the environment is closed; make another, and resume() its episode")
        if self._fleet:
            self._fleet.check()

    def _shut(self) -> None:
        self._closed = True
        if self._gateway:
            self._gateway.close()
        if self._fleet and self._owns_fleet:
            self._fleet.close()

    def _about_episode(self, op: str, **fields: Any) -> Message:
        if self._place.episode_id is None:
            raise RuntimeError("there is no episode yet; call reset() or resume() first")
        return {"op": op, "episode_id": self._place.episode_id, **fields}

    def _fork_borrowed(self) -> Call[None]:
        """Gives a copy an episode of its own, at the step where it was copied."""
        if self._gateway:
            raise RuntimeError(
                "this environment is a copy, and a gateway cannot fork the original's episode; "
                f"call reset(), or resume({self._place.episode_id!r}) to take that episode over"
            )

        def finish(reply: Message) -> None:
            self._place = _place_after(reply)

        return self._fork_request(step=self._place.step), finish

    def _reset(self, options: Mapping[str, Any]) -> Call[ResetResult]:
        def finish(reply: Message) -> ResetResult:
            self._place = _place_after(reply)
            return ResetResult.from_wire(reply)

        request = {**with_media_read(options), "op": "reset"}
        # To a gateway, an `episode_id` is only a label.
        field = "idempotency_key" if self._gateway else "episode_id"
        if request.get(field) is None:
            request[field] = self._place.id_for(request)
        return request, finish

    def _step(self, action: Action, note: object) -> Call[StepResult]:
        def finish(reply: Message) -> StepResult:
            episode_id, _, salt, is_borrowed = self._place
            self._place = Place(episode_id, reply["observation"]["step"], salt, is_borrowed)
            return StepResult.from_wire(reply)

        metadata = None
        if isinstance(action, LayoutAction):
            metadata = action.metadata
        elif isinstance(action, (list, tuple)) or getattr(action, "ndim", 0) == 1:
            action = LayoutAction(edits=cast("Sequence[Edit]", action))
        elif isinstance(action, Mapping):
            action = dict(action)
            metadata = action.pop("metadata", None)
        if note is None:
            note = metadata or None
        return self._about_episode("step", step=self._place.step, action=action, note=note), finish

    def _state(
        self, step: int | None, image: bool | PictureOptions | None, episode_id: str | None = None
    ) -> Call[LayoutState]:
        if episode_id is None:
            episode_id = self._about_episode("state")["episode_id"]

        def finish(reply: Message) -> LayoutState:
            if step is None:
                # A gateway also resumes by label, which may later name another client's episode.
                resumed = reply.get("episode_id", episode_id)
                self._place = Place(resumed, reply["observation"]["step"], self._place.salt)
            return LayoutState.from_wire({**reply, "episode_id": reply.get("label") or episode_id})

        return {"op": "state", "episode_id": episode_id, "step": step, "image": image}, finish

    def _render(self, step: int | None, options: PictureOptions) -> Call[Picture]:
        request = self._about_episode("state", step=step, image=options or True)
        return request, lambda reply: Picture(reply["observation"]["image"])

    def _fork(
        self: _S, step: int | None, episode_id: str | None, run: str | None, agent: str | None
    ) -> Call[_S]:
        def finish(reply: Message) -> _S:
            self._place = self._place._replace(salt=draw_id())
            return self._on_same_server(type(self), _place_after(reply))

        return self._fork_request(
            step=step, new_episode_id=episode_id, run=run, agent=agent
        ), finish

    def _fork_request(self, **fields: Any) -> Message:
        request = self._about_episode("fork", **fields)
        if request.get("new_episode_id") is None:
            # The id depends on the step, so that the same call after a step makes a new fork.
            fresh = self._place.id_for({**request, "standing_at": self._place.step})
            request["new_episode_id"] = _in_shard_of(request["episode_id"], fresh)
        return request

    def _lookahead(self) -> Call[list[float]]:
        return self._about_episode("lookahead"), lambda reply: reply["quality"]

    def _grade(self) -> Call[Grade]:
        return self._about_episode("grade"), Grade.from_wire

    def _trajectory(self, after: int, limit: int | None) -> Call[Trajectory]:
        return self._about_episode("trajectory", after=after, limit=limit), Trajectory.from_wire

    def _measure(
        self, sample: Sample, start: Sample | None, conditions: Mapping[str, Any]
    ) -> Call[Measurement]:
        request = {**with_media_read(conditions), "op": "measure", "sample": sample, "start": start}
        return request, Measurement.from_wire

    def _episodes(self, filters: Mapping[str, Any]) -> Call[EpisodePage]:
        return {**filters, "op": "episodes"}, EpisodePage.from_wire

    def _info(self) -> Call[ServerInfo]:
        return {"op": "info"}, ServerInfo.from_wire

    def _connect_request(self) -> tuple[Message, Timeouts]:
        return {"op": "health" if self._gateway else "info"}, Timeouts(self._connect_timeout)

    def _request(self, op: str, fields: Mapping[str, Any]) -> Call[Message]:
        return repeatable({**fields, "op": op}), lambda reply: reply


def _place_after(reply: Message) -> Place:
    """Returns the id and step of the episode that a reset or a fork has begun."""
    return Place(reply["episode_id"], reply["observation"]["step"], draw_id())
