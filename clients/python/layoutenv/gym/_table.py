"""A table of episodes, one to a row, played through the protocol's `packed` operation."""

from __future__ import annotations

import dataclasses
import io
import itertools
import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space
from numpy.typing import ArrayLike, NDArray

from layoutenv._actions import action_count
from layoutenv._channel import Message, packed
from layoutenv._credentials import KeyFile
from layoutenv._fleet import Fleet
from layoutenv._options import OLDER_RULES, PictureOptions, with_media_read
from layoutenv._replies import Grade, ServerInfo
from layoutenv._session import draw_id
from layoutenv._sync_env import SyncLayoutEnv
from layoutenv.errors import UnavailableError
from layoutenv.gym import _spaces as spaces
from layoutenv.gym._placement import Placement, key_text

Rows = NDArray[np.intp]
_T = TypeVar("_T")

_RESET = -1  # A row with this step number is reset.
_SEED_BITS = 53
_MAX_ROWS_IN_MESSAGE = 4096
# These limits are assumed while the broker has no worker to state them.
_PACKED_CELLS = 1 << 17
_PACKED_RESET_BYTES = 1 << 27
_TASKS_WITH_BRIEF = ("repair", "compose")  # The older rulesets do not have them.


@dataclasses.dataclass(slots=True)
class Outcome:
    """The results of one reset or step of some rows. The caller owns the arrays."""

    observation: spaces.Observation
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]

    def info(self) -> dict[str, NDArray[np.float64]]:
        quality, initial = self.observation["status"][:, :2].astype(np.float64).T
        return {"quality": quality.copy(), "q_delta": quality - initial}


@dataclasses.dataclass(frozen=True, slots=True)
class Places:
    """Each row's episode and step. A reset or step makes a new one, and leaves this unchanged."""

    episode_ids: NDArray[np.object_]
    keys: NDArray[np.uint64]  # Each episode id begins with its row's shard key.
    steps: NDArray[np.int32]
    ended: NDArray[np.bool_]
    pays_bonus: NDArray[np.bool_]
    streams: NDArray[np.uint64]  # These generate the seeds of each row's later episodes.
    borrowed: NDArray[np.bool_]  # The episode belongs to the table of which this one is a copy.
    observation: spaces.Observation
    generation: int = 0  # The number of calls that have begun episodes.


class EpisodeTable:
    """Call `reset` and `step` within `atomically`.

    A copy, whether made by `copy`, `pickle` or a fork of the process, never moves the original's
    episodes. It forks those that it goes on with.
    """

    def __init__(
        self,
        rows: int,
        endpoint: str | Sequence[str] | Fleet | None,
        keys: tuple[KeyFile, KeyFile],
        max_elements: int | None,
        timeout: float,
        options: Mapping[str, Any],
        messages: int | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        for name, count in {
            "num_envs": rows,
            "max_elements": max_elements,
            "messages": messages,
            "max_episode_steps": max_episode_steps,
        }.items():
            if count is not None and count < 1:
                raise ValueError(f"{name} must be at least 1, not {count}")
        self._options = with_media_read(options)
        if endpoint is None:
            self._server = SyncLayoutEnv.local(timeout=timeout)
        else:
            self._server = SyncLayoutEnv(endpoint, key=keys[0], broker_key=keys[1], timeout=timeout)
        info = self._server.info()
        self._has_brief = (options.get("rules") or info.default_rules) not in OLDER_RULES
        self.max_elements = max_elements or _fitting_elements(options, info, self._has_brief)
        self.all_rows: Rows = np.arange(rows)
        self.places = Places(
            episode_ids=np.full(rows, None),
            keys=np.zeros(rows, np.uint64),
            steps=np.zeros(rows, np.int32),
            ended=np.zeros(rows, np.bool_),
            pays_bonus=np.zeros(rows, np.bool_),
            streams=np.zeros(rows, np.uint64),
            borrowed=np.zeros(rows, np.bool_),
            observation={"mask": np.zeros((rows, self.max_elements), np.int8)},
        )
        self._messages = messages
        self._max_episode_steps = max_episode_steps
        fitting = info.limits.get("packed_cells", _PACKED_CELLS) // self.max_elements
        self._most_rows = max(min(fitting, _MAX_ROWS_IN_MESSAGE), 1)
        self._reset_bytes = info.limits.get("packed_reset_bytes", _PACKED_RESET_BYTES)
        self._first_seeds: list[int] = []  # A repeated reset uses these again.
        self._process: int | None = None  # `_own_places` last ran in this process.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_process": None}

    @property
    def endpoint(self) -> str:
        return self._server.endpoint

    @property
    def episode_ids(self) -> list[str | None]:
        places = self._own_places()
        ids = places.episode_ids.copy()
        ids[places.borrowed] = None
        return list(ids)

    def atomically(self, move: Callable[[], _T]) -> _T:
        """Restores `places` if the block raises, so that a repeat sends the same requests.

        Return the result at once: Ctrl-C during any further work would lose a move that was made.
        """
        before = self._own_places()
        try:
            return move()
        except BaseException:
            self.places = before
            raise

    def reset(
        self,
        rows: Rows,
        seeds: Sequence[int | None],
        entropy: np.random.Generator,
        options: Mapping[str, Any] | None = None,
    ) -> Outcome:
        """Begins episodes. A seed is the episode's own, and decides the row's later seeds."""
        streams, episode_seeds = _advance(self.places.streams[rows])
        for i, (row, seed) in enumerate(zip(rows, seeds, strict=True)):
            if seed is None and self.places.generation == 0:
                if not self._first_seeds:
                    self._first_seeds = entropy.integers(1 << _SEED_BITS, size=len(rows)).tolist()
                seed = self._first_seeds[row]
            if seed is not None:
                if seed < 0:
                    raise ValueError(f"a seed must not be negative, and this is {seed}")
                streams[i] = episode_seeds[i] = int(seed) % (1 << _SEED_BITS)
        fields = {**self._options, **with_media_read(options or {})}
        begins = np.ones(len(rows), np.bool_)
        return self._play(rows, begins, np.zeros(len(rows)), streams, episode_seeds, fields)

    def step(self, actions: ArrayLike, *, autoreset: bool) -> Outcome:
        """Steps every row. With `autoreset`, one that has ended begins anew instead."""
        self.check_begun()
        flat = np.asarray(actions)
        if flat.shape != self.all_rows.shape or flat.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be integers of shape {self.all_rows.shape}, "
                f"not {flat.dtype} of shape {flat.shape}"
            )
        if not autoreset and self.places.ended.any():
            raise ResetNeeded("an episode has ended; call reset() before the next step()")
        # An index that int32 cannot hold must stay invalid, not wrap round to a valid one.
        flat = np.where(flat.astype(np.int32) == flat, flat.astype(np.int32), -1)
        self._fork_borrowed()
        streams, seeds = _advance(self.places.streams)
        return self._play(self.all_rows, self.places.ended, flat, streams, seeds, self._options)

    def check_begun(self) -> None:
        if self.places.generation == 0:
            raise ResetNeeded("there is no episode yet; call reset() first")

    def observation_space(self) -> Space[Any]:
        return spaces.observation_space(self.max_elements, has_defects=self._has_brief)

    def action_space_size(self) -> int:
        return action_count(self.max_elements)

    def grades(self) -> list[Grade]:
        return [Grade.from_wire(reply) for reply in self._ask_each("grade")]

    def frames(self, options: PictureOptions | None) -> list[NDArray[np.uint8]]:
        """Squares with the canvas in the middle, since video recorders need frames of one shape."""
        from PIL import Image, ImageOps

        replies = self._ask_each("state", image=options or True)
        pictures = (Image.open(io.BytesIO(reply["observation"]["image"])) for reply in replies)
        return [np.array(ImageOps.pad(p.convert("RGB"), (max(p.size),) * 2)) for p in pictures]

    def close(self) -> None:
        self._server.close()

    def _own_places(self) -> Places:
        """Returns `places`, after making sure that a new table or a copy will draw unique ids."""
        if self._process != os.getpid():
            self._placement = Placement(self._server, len(self.all_rows), self._messages)
            self._fork_name = draw_id()
            borrowed = np.full(len(self.all_rows), self.places.generation > 0)
            self.places = dataclasses.replace(self.places, borrowed=borrowed)
            self._process = os.getpid()
        return self.places

    def _fork_borrowed(self) -> None:
        """Forks a copy's episodes. Those that have ended cannot change, so they stay shared."""
        places = self._own_places()
        if not places.borrowed.any():
            return
        ids = places.episode_ids.copy()
        requests = []
        for row in np.flatnonzero(places.borrowed & ~places.ended).tolist():
            request = {"op": "fork", "episode_id": ids[row], "step": int(places.steps[row])}
            ids[row] = f"{key_text(int(places.keys[row]))}:{self._fork_name}.{row:x}"
            requests.append(request | {"new_episode_id": ids[row]})
        self._server._call_all(requests)
        borrowed = places.borrowed & places.ended
        self.places = dataclasses.replace(places, episode_ids=ids, borrowed=borrowed)

    def _ask_each(self, op: str, **fields: Any) -> list[Message]:
        self.check_begun()
        self._fork_borrowed()
        ids = self.places.episode_ids
        return self._server._call_all([{"op": op, "episode_id": i, **fields} for i in ids])

    def _new_ids(
        self, rows: Rows, keys: NDArray[np.uint64], seeds: NDArray[np.int64], options: bytes
    ) -> list[str]:
        """Derives ids from seeds and options, so that only an identical retry gets the same ids."""
        checksum = zlib.crc32(options)
        return [
            f"{key_text(key)}:{self.places.generation:x}.{row:x}."
            f"{zlib.crc32(b'%d' % seed, checksum) >> 8:x}"
            for row, key, seed in zip(rows.tolist(), keys.tolist(), seeds.tolist(), strict=True)
        ]

    def _message_bounds(
        self, keys: NDArray[np.uint64], begins: NDArray[np.bool_], reset_bytes: int
    ) -> list[int]:
        """For rows in the order of their keys: where each message begins, and the last one ends."""
        changes = [0, *(np.flatnonzero(keys[1:] != keys[:-1]) + 1).tolist(), len(keys)]
        bounds = {len(keys)}
        for first, end in itertools.pairwise(changes):
            bounds.update(range(first, end, self._most_rows))
        if reset_bytes:
            # Half of the limit, as the server measures its own encoding of the options.
            most_resets = max(self._reset_bytes // 2 // reset_bytes, 1)
            bounds.update(np.flatnonzero(begins)[most_resets::most_resets].tolist())
        return sorted(bounds)

    def _play(
        self,
        rows: Rows,
        begins: NDArray[np.bool_],
        actions: NDArray[Any],
        streams: NDArray[np.uint64],
        seeds: NDArray[np.int64],
        options: Mapping[str, Any],
    ) -> Outcome:
        places = self.places
        begun = rows[begins]
        ids, keys = places.episode_ids[rows], places.keys[rows]
        reset = b""
        if len(begun):
            reset = packed(sorted(options.items()))
            keys[begins] = self._placement.keys(begun, places.generation)
            ids[begins] = self._new_ids(begun, keys[begins], seeds[begins], reset)
        steps = np.where(begins, _RESET, places.steps[rows])

        order = np.argsort(keys, kind="stable")
        bounds = self._message_bounds(keys[order], begins[order], len(reset))
        requests = [
            {
                "op": "packed",
                "episode_ids": ids[part].tolist(),
                "steps": steps[part].astype("<i4").tobytes(),
                "actions": actions[part].astype("<i4").tobytes(),
                "seeds": seeds[part].astype("<i8").tobytes(),
                # The options can hold pictures, so they travel only when they are needed.
                "reset": options if begins[part].any() else None,
                "max_elements": self.max_elements,
            }
            | ({"defects": True} if self._has_brief else {})
            for part in (order[first:end] for first, end in itertools.pairwise(bounds))
        ]
        outcome = _unpack(self._server._call_all(requests), order, self.max_elements)

        pays_bonus = _with(places.pays_bonus, begun, options.get("terminal_bonus") in (None, True))
        outcome.rewards[begins] = 0
        # A learner bootstraps past a truncation, which would count a paid bonus twice.
        outcome.terminated |= outcome.truncated & pays_bonus[rows]
        outcome.truncated &= ~outcome.terminated
        if self._max_episode_steps:
            outcome.truncated |= steps + 1 >= self._max_episode_steps
        is_whole = len(rows) == len(self.all_rows)
        self.places = Places(
            episode_ids=_with(places.episode_ids, rows, ids),
            keys=_with(places.keys, rows, keys),
            steps=_with(places.steps, rows, steps + 1),
            ended=_with(places.ended, rows, outcome.terminated | outcome.truncated),
            pays_bonus=pays_bonus,
            streams=_with(places.streams, begun, streams[begins]),
            borrowed=_with(places.borrowed, rows, False),
            observation={
                name: values.copy() if is_whole else _with(places.observation[name], rows, values)
                for name, values in outcome.observation.items()
            },
            generation=places.generation + (len(begun) > 0),
        )
        return outcome


def _with(array: NDArray[Any], rows: Rows, values: ArrayLike) -> NDArray[Any]:
    changed = array.copy()
    changed[rows] = values
    return changed


def _fitting_elements(options: Mapping[str, Any], info: ServerInfo, has_brief: bool) -> int:
    if options.get("sample"):
        return len(options["sample"].get("elements", ())) or 1
    left_out = ("custom",) if has_brief else ("custom", *_TASKS_WITH_BRIEF)
    tasks = {name: task for name, task in (info.tasks or {}).items() if name not in left_out}
    if not tasks:
        raise UnavailableError("the broker has no worker yet; start one, or give max_elements")
    chosen = [tasks[options["task"]]] if options.get("task") in tasks else tasks.values()
    return max(task["max_elements"] for task in chosen)


def _advance(streams: NDArray[np.uint64]) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """One round of SplitMix64 for each stream: its next state, and a seed."""
    streams = streams + np.uint64(0x9E3779B97F4A7C15)
    mixed = (streams ^ (streams >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    mixed ^= mixed >> np.uint64(31)
    return streams, (mixed >> np.uint64(64 - _SEED_BITS)).astype(np.int64)


def _unpack(replies: Sequence[Message], order: Rows, max_elements: int) -> Outcome:
    """Joins the replies' arrays in row order. `order` lists the rows as they were sent."""
    sent_as = np.argsort(order)

    def column(name: str, dtype: str, *shape: int) -> NDArray[Any]:
        values = np.frombuffer(b"".join(reply[name] for reply in replies), dtype)
        return values.reshape(len(order), *shape).take(sent_as, axis=0)

    types = column("types", "u1", max_elements)
    observation = {
        "elements": column("elements", "<f4", max_elements, -1),
        "types": types,
        "mask": (types != 0).astype(np.int8),
        "metrics": column("metrics", "<f4", -1),
        "status": column("status", "<f4", -1),
    }
    if replies[0].get("defects") is not None:
        observation["defects"] = column("defects", "<f4", max_elements, *spaces.DEFECT_ROW)
    rewards = column("rewards", "<f4").astype(np.float64)
    return Outcome(observation, rewards, column("terminated", "?"), column("truncated", "?"))
