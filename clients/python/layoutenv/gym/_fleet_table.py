"""A table of episodes, one to a row, played through the protocol's `packed` operation."""

from __future__ import annotations

import dataclasses
import io
import itertools
import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from layoutenv._channel import Message, packed
from layoutenv._options import PictureOptions, with_media_read
from layoutenv._replies import Grade
from layoutenv._session import draw_id
from layoutenv._sync_env import SyncLayoutEnv
from layoutenv.gym import _spaces as spaces
from layoutenv.gym._placement import Placement, key_text
from layoutenv.gym._table import Info, Outcome, Rows, Settings, Table, advance

if TYPE_CHECKING:
    from PIL.Image import Image

_T = TypeVar("_T")

_RESET = -1  # A row with this step number is reset.
_MAX_ROWS_IN_MESSAGE = 4096
# These limits are assumed while the broker has no worker to state them.
_PACKED_CELLS = 1 << 17
_PACKED_RESET_BYTES = 1 << 27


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
    arrays: dict[str, NDArray[Any]]  # The observation, and what the info and the masks come from.
    generation: int = 0  # The number of calls that have begun episodes.


class FleetTable(Table):
    """A copy, whether made by `copy`, `pickle` or a fork of the process, forks the episodes that it
    goes on with.
    """

    def __init__(self, settings: Settings, server: SyncLayoutEnv) -> None:
        info = server.info()
        most_elements = {name: task["max_elements"] for name, task in (info.tasks or {}).items()}
        super().__init__(settings, info.default_rules, most_elements)
        self._server = server
        rows = settings.num_envs
        arrays = self._zero_observation()
        self._observed = list(arrays)
        self.places = Places(
            episode_ids=np.full(rows, None),
            keys=np.zeros(rows, np.uint64),
            steps=np.zeros(rows, np.int32),
            ended=np.zeros(rows, np.bool_),
            pays_bonus=np.zeros(rows, np.bool_),
            streams=np.zeros(rows, np.uint64),
            borrowed=np.zeros(rows, np.bool_),
            arrays=arrays,
        )
        fitting = info.limits.get("packed_cells", _PACKED_CELLS) // self.max_elements
        self._most_rows = max(min(fitting, _MAX_ROWS_IN_MESSAGE), 1)
        self._reset_bytes = info.limits.get("packed_reset_bytes", _PACKED_RESET_BYTES)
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

    @property
    def has_begun(self) -> bool:
        return self.places.generation > 0

    @property
    def ended(self) -> NDArray[np.bool_]:
        return self.places.ended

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
    ) -> None:
        streams, episode_seeds = self._seeded(self.places.streams, rows, seeds, entropy)
        fields = {**self._options, **with_media_read(options or {})}
        begins = np.ones(len(rows), np.bool_)
        self._play(rows, begins, np.zeros(len(rows)), streams, episode_seeds, fields)

    def step(self, actions: ArrayLike, *, autoreset: bool) -> Outcome:
        flat = self._checked_actions(actions, autoreset)
        # An index that int32 cannot hold must stay invalid, not wrap round to a valid one.
        flat = np.where(flat.astype(np.int32) == flat, flat.astype(np.int32), -1)
        self._fork_borrowed()
        streams, seeds = advance(self.places.streams)
        return self._play(self.all_rows, self.places.ended, flat, streams, seeds, self._options)

    def observation(self, *, copy: bool = True) -> spaces.Observation:
        return {name: self.places.arrays[name].copy() for name in self._observed}

    def info(self) -> Info:
        quality, initial = self.places.arrays["status"][:, :2].astype(np.float64).T
        info = {"quality": quality.copy(), "q_delta": quality - initial}
        if self._settings.scaled:
            info["is_success"] = self.places.arrays["progress"][:, 0] == 1
        return info

    def action_masks(self) -> NDArray[np.bool_]:
        if "allowed" in self.places.arrays:
            return spaces.allowed_actions(self.places.arrays["allowed"])
        return spaces.action_masks(self.places.arrays["mask"])

    def grades(self) -> list[Grade]:
        return [Grade.from_wire(reply) for reply in self._ask_each(self.all_rows, "grade")]

    def close(self) -> None:
        self._server.close()

    def _pictures(self, rows: Rows, options: PictureOptions) -> list[Image]:
        from PIL import Image

        replies = self._ask_each(rows, "state", image=options)
        return [Image.open(io.BytesIO(reply["observation"]["image"])) for reply in replies]

    def _own_places(self) -> Places:
        """Returns `places`, after making sure that a new table or a copy will draw unique ids."""
        if self._process != os.getpid():
            self._placement = Placement(self._server, len(self.all_rows), self._settings.messages)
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

    def _ask_each(self, rows: Rows, op: str, **fields: Any) -> list[Message]:
        self.check_begun()
        self._fork_borrowed()
        ids = self.places.episode_ids[rows]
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
        wanted = {"scaled": True} if self._settings.scaled else {}
        if self._has_brief and not wanted:
            wanted = {"defects": True}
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
            | wanted
            for part in (order[first:end] for first, end in itertools.pairwise(bounds))
        ]
        arrays = _unpack(self._server._call_all(requests), order, begins, self.max_elements)

        pays_bonus = _with(places.pays_bonus, begun, options.get("terminal_bonus") in (None, True))
        rewards, terminated, truncated = map(arrays.pop, ("rewards", "terminated", "truncated"))
        rewards[begins] = 0
        # A learner bootstraps past a truncation, which would count a paid bonus twice.
        terminated |= truncated & pays_bonus[rows]
        truncated &= ~terminated
        if self._settings.max_episode_steps:
            truncated |= steps + 1 >= self._settings.max_episode_steps
        for name, values in arrays.items():
            changed = begun if name == "brief" else rows
            if len(changed) < len(self.all_rows):
                arrays[name] = _with(places.arrays[name], changed, values)
        self.places = Places(
            episode_ids=_with(places.episode_ids, rows, ids),
            keys=_with(places.keys, rows, keys),
            steps=_with(places.steps, rows, steps + 1),
            ended=_with(places.ended, rows, terminated | truncated),
            pays_bonus=pays_bonus,
            streams=_with(places.streams, begun, streams[begins]),
            borrowed=_with(places.borrowed, rows, False),
            arrays=places.arrays | arrays,
            generation=places.generation + (len(begun) > 0),
        )
        if self._image:
            images = _with(places.arrays["image"], rows, self.frames(rows, self._image))
            self.places.arrays["image"] = images
        return rewards, terminated, truncated


def _with(array: NDArray[Any], rows: Rows, values: ArrayLike) -> NDArray[Any]:
    changed = array.copy()
    changed[rows] = values
    return changed


def _unpack(
    replies: Sequence[Message], order: Rows, begins: NDArray[np.bool_], max_elements: int
) -> dict[str, NDArray[Any]]:
    """Joins the replies' arrays in row order. `order` lists the rows as they were sent."""
    sent_as = np.argsort(order)

    def column(
        parts: Sequence[Message], name: str, dtype: str, *shape: int, places: Rows = sent_as
    ) -> NDArray[Any]:
        values = np.frombuffer(b"".join(part[name] for part in parts), dtype)
        return values.reshape(len(places), *shape).take(places, axis=0)

    types = column(replies, "types", "u1", max_elements)
    arrays = {
        "types": types,
        "mask": (types != 0).astype(np.int8),
        "metrics": column(replies, "metrics", "<f4", -1),
        "status": column(replies, "status", "<f4", -1),
        "rewards": column(replies, "rewards", "<f4").astype(np.float64),
        "terminated": column(replies, "terminated", "?"),
        "truncated": column(replies, "truncated", "?"),
    }
    parts = [reply.get("scaled") or reply for reply in replies]
    arrays["elements"] = column(parts, "elements", "<f4", max_elements, -1)
    if parts[0].get("defects") is not None:
        arrays["defects"] = column(parts, "defects", "<f4", max_elements, *spaces.DEFECT_ROW)
    if replies[0].get("scaled") is None:
        return arrays
    arrays["progress"] = column(parts, "progress", "<f4", -1)
    arrays["room"] = column(parts, "room", "<f4", max_elements, -1)
    arrays["allowed"] = column(parts, "allowed", "<u4", -1)
    if begins.any():
        begun = np.argsort(order[begins[order]])
        shape = (max_elements, *spaces.BRIEF_ROW)
        arrays["brief"] = column(parts, "brief", "<f4", *shape, places=begun)
    return arrays
