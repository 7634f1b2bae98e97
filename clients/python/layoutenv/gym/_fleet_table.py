"""A table of episodes, one to a row, played through the protocol's `packed` operation."""

from __future__ import annotations

import io
import itertools
import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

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


class Places(NamedTuple):
    """Each row's episode and step. A reset or step makes a new one, and leaves this unchanged."""

    episode_ids: NDArray[np.object_]
    keys: NDArray[np.uint64]  # Each episode id begins with its row's shard key.
    steps: NDArray[np.int32]
    ended: NDArray[np.bool_]
    pays_bonus: NDArray[np.bool_]
    streams: NDArray[np.uint64]  # These generate the seeds of each row's later episodes.
    borrowed: NDArray[np.bool_]  # The episode belongs to the table of which this one is a copy.
    #: The observation, and what the info and the masks come from. Some are views of a reply.
    arrays: dict[str, NDArray[Any]]
    generation: int = 0  # The number of calls that have begun episodes.


class _Resets(NamedTuple):
    """The rows that begin episodes in one call, with a stream and a seed for each."""

    rows: Rows
    streams: NDArray[np.uint64]
    seeds: NDArray[np.int64]
    options: Mapping[str, Any]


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
        self._packed_fields = {"op": "packed", "max_elements": self.max_elements}
        if settings.scaled or self._has_brief:
            self._packed_fields["scaled" if settings.scaled else "defects"] = True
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
        no_actions = np.zeros(len(self.all_rows), np.int32)
        self._play(rows, no_actions, _Resets(rows, streams, episode_seeds, fields))

    def step(self, actions: ArrayLike, *, autoreset: bool) -> Outcome:
        given = self._checked_actions(actions, autoreset)
        flat = given.astype(np.int32)
        # An index that int32 cannot hold must stay invalid, not wrap round to a valid one.
        flat[flat != given] = -1
        self._fork_borrowed()
        resets = None
        if len(ended := self.places.ended.nonzero()[0]):
            resets = _Resets(ended, *advance(self.places.streams[ended]), self._options)
        return self._play(self.all_rows, flat, resets)

    def observation(self, *, copy: bool = True) -> spaces.Observation:
        return {name: self.places.arrays[name].copy() for name in self._observed}

    def info(self) -> Info:
        status = self.places.arrays["status"]
        quality = status[:, 0].astype(np.float64)
        info = {"quality": quality, "q_delta": quality - status[:, 1].astype(np.float64)}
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
            self.places = self.places._replace(borrowed=borrowed)
            self._process = os.getpid()
        return self.places

    def _fork_borrowed(self) -> None:
        """Forks a copy's episodes. Those that have ended cannot change, so they stay shared."""
        places = self._own_places()
        if not np.count_nonzero(places.borrowed):
            return
        ids = places.episode_ids.copy()
        requests = []
        for row in np.flatnonzero(places.borrowed & ~places.ended).tolist():
            request = {"op": "fork", "episode_id": ids[row], "step": int(places.steps[row])}
            ids[row] = f"{key_text(int(places.keys[row]))}:{self._fork_name}.{row:x}"
            requests.append(request | {"new_episode_id": ids[row]})
        self._server._call_all(requests)
        borrowed = places.borrowed & places.ended
        self.places = places._replace(episode_ids=ids, borrowed=borrowed)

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

    def _before_resets(self, resets: _Resets, options: bytes) -> Places:
        """Returns `places` with new episodes in the rows, which stand just before step 0."""
        places, rows = self.places, resets.rows
        keys = self._placement.keys(rows, places.generation)
        ids = self._new_ids(rows, keys, resets.seeds, options)
        pays_bonus = resets.options.get("terminal_bonus") in (None, True)
        return places._replace(
            episode_ids=_with(places.episode_ids, rows, ids),
            keys=_with(places.keys, rows, keys),
            steps=_with(places.steps, rows, _RESET),
            pays_bonus=_with(places.pays_bonus, rows, pays_bonus),
            streams=_with(places.streams, rows, resets.streams),
            borrowed=_with(places.borrowed, rows, False),
            generation=places.generation + 1,
        )

    def _split(self, rows: Rows, places: Places, most_resets: int) -> list[Rows]:
        """Returns the rows of each message. A message has one key, and keeps to the limits."""
        keys = places.keys[rows]
        if len(rows) <= min(self._most_rows, most_resets) and not np.count_nonzero(keys != keys[0]):
            return [rows]
        order = keys.argsort(kind="stable")
        rows, keys = rows[order], keys[order]
        changes = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(rows)]
        bounds = {len(rows)}
        for first, end in itertools.pairwise(changes):
            bounds.update(range(first, end, self._most_rows))
        if most_resets < len(rows):
            begins = np.flatnonzero(places.steps[rows] == _RESET)
            bounds.update(begins[most_resets::most_resets].tolist())
        return [rows[first:end] for first, end in itertools.pairwise(sorted(bounds))]

    def _play(self, rows: Rows, actions: NDArray[np.int32], resets: _Resets | None) -> Outcome:
        """Steps or resets the rows, which ascend. `actions` has an item for each row of the table.

        The fleet waits while this runs, so a step without resets makes as few calls as it can.
        """
        places, most_resets = self.places, len(rows)
        if resets:
            options = packed(sorted(resets.options.items()))
            places = self._before_resets(resets, options)
            seeds = _with(np.zeros(len(actions), "<i8"), resets.rows, resets.seeds)
            # Half of the limit, as the server measures its own encoding of the options.
            most_resets = max(self._reset_bytes // 2 // len(options), 1)

        parts = self._split(rows, places, most_resets)
        requests = []
        for part in parts:
            steps = places.steps[part]
            request = self._packed_fields | {
                "episode_ids": places.episode_ids[part].tolist(),
                "steps": steps.astype("<i4", copy=False).tobytes(),
                "actions": actions[part].astype("<i4", copy=False).tobytes(),
            }
            # The options can hold pictures, so they travel only when they are needed.
            if resets and np.count_nonzero(steps == _RESET):
                request |= {"seeds": seeds[part].tobytes(), "reset": resets.options}
            requests.append(request)
        arrays = _unpack(self._server._call_all(requests), parts, places.steps, self.max_elements)

        steps = places.steps[rows] + 1
        rewards, terminated, truncated = map(arrays.pop, ("rewards", "terminated", "truncated"))
        ended = terminated | truncated
        # A learner bootstraps past a truncation, which would count a paid bonus twice.
        terminated = terminated | (truncated & places.pays_bonus[rows])
        truncated = ended ^ terminated
        if self._settings.max_episode_steps:
            truncated |= steps >= self._settings.max_episode_steps
            ended |= truncated
        if resets:
            rewards[steps == 0] = 0
            # Only a call with resets can leave rows out, and only resets have a brief.
            steps, ended = _with(places.steps, rows, steps), _with(places.ended, rows, ended)
            for name, values in arrays.items():
                changed = resets.rows if name == "brief" else rows
                if len(changed) < len(self.all_rows):
                    arrays[name] = _with(places.arrays[name], changed, values)
        self.places = places._replace(steps=steps, ended=ended, arrays=places.arrays | arrays)
        if self._image:
            images = _with(places.arrays["image"], rows, self.frames(rows, self._image))
            self.places.arrays["image"] = images
        return rewards, terminated, truncated


def _with(array: NDArray[Any], rows: Rows, values: ArrayLike) -> NDArray[Any]:
    changed = array.copy()
    changed[rows] = values
    return changed


def _unpack(
    replies: Sequence[Message], sent: Sequence[Rows], steps: NDArray[np.int32], max_elements: int
) -> dict[str, NDArray[Any]]:
    """Joins the replies' arrays in row order. `sent` has the rows of each request.

    The arrays of a single reply are not copied, and so are read-only.
    """
    sent_rows = np.concatenate(sent) if len(sent) > 1 else sent[0]
    sent_as = sent_rows.argsort() if len(sent) > 1 else None

    def column(parts: Sequence[Message], name: str, dtype: str, *shape: int) -> NDArray[Any]:
        if sent_as is None:
            return np.frombuffer(parts[0][name], dtype).reshape(len(sent_rows), *shape)
        values = np.frombuffer(b"".join([part[name] for part in parts]), dtype)
        return values.reshape(len(sent_rows), *shape).take(sent_as, axis=0)

    types = column(replies, "types", "u1", max_elements)
    arrays = {
        "types": types,
        "mask": types.astype(np.bool_).view(np.int8),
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
    if len(begun := sent_rows[steps[sent_rows] == _RESET]):
        briefs = np.frombuffer(b"".join([part["brief"] for part in parts]), "<f4")
        briefs = briefs.reshape(len(begun), max_elements, *spaces.BRIEF_ROW)
        arrays["brief"] = briefs[begun.argsort()]
    return arrays
