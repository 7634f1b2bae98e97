"""A table of episodes, one to a row, played through the protocol's `packed` operation."""

from __future__ import annotations

import io
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from layoutenv._actions import action_count
from layoutenv._channel import packed_size
from layoutenv._credentials import KeyFile
from layoutenv._fleet import Fleet
from layoutenv._options import PictureOptions, with_media_read
from layoutenv._replies import Grade, ServerInfo
from layoutenv._session import draw_id
from layoutenv._sync_env import SyncLayoutEnv
from layoutenv.errors import UnavailableError
from layoutenv.gym import _spaces as spaces

Rows = NDArray[np.intp]

_RESET = -1  # In place of a step's number.
_SEED_BITS = 53
_MAX_ROWS_IN_MESSAGE = 4096
# For a broker that has no worker yet to state these limits.
_PACKED_CELLS = 1 << 17
_PACKED_RESET_BYTES = 1 << 27
_LEAST_ROWS_WORTH_A_MESSAGE = 64


@dataclass(slots=True)
class Outcome:
    """What one move of some rows gave. The caller owns the arrays."""

    observation: spaces.Observation
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]

    def info(self) -> dict[str, NDArray[np.float64]]:
        quality, initial = self.observation["status"][:, :2].astype(np.float64).T
        return {"quality": quality.copy(), "q_delta": quality - initial}


@dataclass(slots=True)
class Places:
    """Where each row stands."""

    episode_ids: NDArray[np.object_]
    steps: NDArray[np.int32]
    ended: NDArray[np.bool_]
    pays_bonus: NDArray[np.bool_]
    present: NDArray[np.int8]
    streams: NDArray[np.uint64]  # From which the row's later episodes take their seeds.

    def copy(self) -> Places:
        return Places(*(getattr(self, name).copy() for name in self.__dataclass_fields__))


class EpisodeTable:
    """A call that raises leaves `places` as it was, so repeating it plays each step once."""

    def __init__(
        self,
        rows: int,
        endpoint: str | Sequence[str] | Fleet | None,
        keys: tuple[KeyFile, KeyFile],
        max_elements: int | None,
        timeout: float,
        options: Mapping[str, Any],
        messages: int | None = None,
    ) -> None:
        for name, count in {
            "num_envs": rows,
            "max_elements": max_elements,
            "messages": messages,
        }.items():
            if count is not None and count < 1:
                raise ValueError(f"{name} must be at least 1, not {count}")
        self._options = with_media_read(options)
        if endpoint is None:
            self._server = SyncLayoutEnv.local(timeout=timeout)
        else:
            self._server = SyncLayoutEnv(endpoint, key=keys[0], broker_key=keys[1], timeout=timeout)
        info = self._server.info()
        self.max_elements = max_elements or _fitting_elements(options, info)
        self.all_rows: Rows = np.arange(rows)
        self.places = Places(
            np.full(rows, None),
            np.zeros(rows, np.int32),
            np.zeros(rows, np.bool_),
            np.zeros(rows, np.bool_),
            np.zeros((rows, self.max_elements), np.int8),
            np.zeros(rows, np.uint64),
        )
        # A message stays within one shard, and so one worker. Each has a run of the rows.
        messages = messages or min(info.workers, rows // _LEAST_ROWS_WORTH_A_MESSAGE)
        fitting = info.limits.get("packed_cells", _PACKED_CELLS) // self.max_elements
        most_rows = max(min(fitting, _MAX_ROWS_IN_MESSAGE), 1)
        messages = max(min(messages, rows), math.ceil(rows / most_rows))
        self._message_of = self.all_rows * messages // rows
        self._prefixes = [draw_id() for _ in range(messages)]
        self._serials = itertools.count()
        self._reset_bytes = info.limits.get("packed_reset_bytes", _PACKED_RESET_BYTES)

    @property
    def endpoint(self) -> str:
        return self._server.endpoint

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
            if seed is None and self.places.episode_ids[row] is None:
                seed = int(entropy.integers(1 << _SEED_BITS))
            if seed is not None:
                if seed < 0:
                    raise ValueError(f"a seed must not be negative, and this is {seed}")
                streams[i] = episode_seeds[i] = int(seed) % (1 << _SEED_BITS)
        fields = {**self._options, **with_media_read(options or {})}
        begins = np.ones(len(rows), np.bool_)
        return self._play(rows, begins, np.zeros(len(rows)), streams, episode_seeds, fields)

    def step(self, actions: ArrayLike, *, autoreset: bool) -> Outcome:
        """Moves every row. With `autoreset`, one that has ended begins anew instead."""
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
        streams, seeds = _advance(self.places.streams)
        return self._play(self.all_rows, self.places.ended, flat, streams, seeds, self._options)

    def check_begun(self) -> None:
        if self.places.episode_ids[0] is None:
            raise ResetNeeded("there is no episode yet; call reset() first")

    def action_space_size(self) -> int:
        return action_count(self.max_elements)

    def grades(self) -> list[Grade]:
        return [Grade.from_wire(reply) for reply in self._ask_each("grade")]

    def frames(self, options: PictureOptions | None) -> list[NDArray[np.uint8]]:
        from PIL import Image

        replies = self._ask_each("state", image=options or True)
        files = (io.BytesIO(reply["observation"]["image"]) for reply in replies)
        return [np.array(Image.open(file).convert("RGB")) for file in files]

    def close(self) -> None:
        self._server.close()

    def _ask_each(self, op: str, **fields: Any) -> list[dict[str, Any]]:
        self.check_begun()
        ids = self.places.episode_ids
        return self._server._call_all([{"op": op, "episode_id": i, **fields} for i in ids])

    def _message_bounds(
        self, rows: Rows, begins: NDArray[np.bool_], options: Mapping[str, Any]
    ) -> Rows:
        """Where each message's rows begin, and the last one's end."""
        bounds = np.searchsorted(self._message_of[rows], np.arange(len(self._prefixes) + 1))
        has_files = any(options.get(k) is not None for k in ("sample", "background", "saliency"))
        if not has_files or not begins.any():
            return bounds
        # Half of the limit, as the server measures its own encoding of the options.
        most_resets = max(self._reset_bytes // 2 // packed_size(options), 1)
        return np.union1d(bounds, np.flatnonzero(begins)[most_resets::most_resets])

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
        ids = places.episode_ids[rows]
        ids[begins] = [
            f"{self._prefixes[message]}:{next(self._serials)}"
            for message in self._message_of[begun].tolist()
        ]
        steps = np.where(begins, _RESET, places.steps[rows])
        bounds = self._message_bounds(rows, begins, options)
        requests = [
            {
                "op": "packed",
                "episode_ids": ids[first:end].tolist(),
                "steps": steps[first:end].astype("<i4").tobytes(),
                "actions": actions[first:end].astype("<i4").tobytes(),
                "seeds": seeds[first:end].astype("<i8").tobytes(),
                # The options can hold pictures, so they travel only when they are needed.
                "reset": options if begins[first:end].any() else None,
                "max_elements": self.max_elements,
            }
            for first, end in itertools.pairwise(bounds.tolist())
            if first < end
        ]
        outcome = _unpack(self._server._call_all(requests), len(rows), self.max_elements)

        places.streams[begun] = streams[begins]
        places.pays_bonus[begun] = options.get("terminal_bonus") in (None, True)
        places.episode_ids[rows] = ids
        places.steps[rows] = steps + 1
        places.present[rows] = outcome.observation["mask"]
        outcome.rewards[begins] = 0
        # A learner bootstraps past a truncation, which would count a paid bonus twice.
        outcome.terminated |= outcome.truncated & places.pays_bonus[rows]
        outcome.truncated &= ~outcome.terminated
        places.ended[rows] = outcome.terminated | outcome.truncated
        return outcome


def _fitting_elements(options: Mapping[str, Any], info: ServerInfo) -> int:
    if options.get("sample"):
        return len(options["sample"].get("elements", ())) or 1
    tasks = {name: task for name, task in (info.tasks or {}).items() if name != "custom"}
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


def _unpack(replies: Sequence[Mapping[str, Any]], rows: int, max_elements: int) -> Outcome:
    def column(name: str, dtype: str) -> NDArray[Any]:
        return np.concatenate([np.frombuffer(reply[name], dtype) for reply in replies])

    types = column("types", "u1").reshape(rows, max_elements)
    observation = {
        "elements": column("elements", "<f4").reshape(rows, max_elements, -1),
        "types": types,
        "mask": (types != 0).astype(np.int8),
        "metrics": column("metrics", "<f4").reshape(rows, -1),
        "status": column("status", "<f4").reshape(rows, -1),
    }
    rewards = column("rewards", "<f4").astype(np.float64)
    return Outcome(observation, rewards, column("terminated", "?"), column("truncated", "?"))
