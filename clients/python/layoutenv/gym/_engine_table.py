"""A table of episodes that the engine plays in this process, writing into the table's arrays."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from layoutenv._engine import find_engine, pack, unpack
from layoutenv._options import PictureOptions, with_media_read
from layoutenv._replies import Grade
from layoutenv.gym import _spaces as spaces
from layoutenv.gym._table import Info, Outcome, Rows, Settings, SingleStep, Table

if TYPE_CHECKING:
    from PIL.Image import Image

_LEAST_ROWS_WORTH_A_THREAD = 64
_ALIGNMENT = 16
_NUMBERS = ("rewards", "quality", "q_delta")
_FLAGS = ("terminated", "truncated", "is_success")


class EngineTable(Table):
    """`copy` shares what is fixed in an episode. A pickle holds its actions, and replays them."""

    def __init__(self, settings: Settings, datasets: Sequence[str | os.PathLike[str]]) -> None:
        engine = find_engine()
        super().__init__(settings, engine.DEFAULT_RULES, engine.MOST_ELEMENTS)
        rows = settings.num_envs
        self._datasets = [os.path.abspath(path) for path in datasets]
        self._streams = np.zeros(rows, np.uint64)
        self._has_begun = False
        self._info_keys = ("quality", "q_delta", "is_success")[: 3 if settings.scaled else 2]
        # The observation is one block, which the allocator reuses for each step's copy. It would
        # return several smaller ones to the system, at a page fault for each page.
        self._parts: dict[str, tuple[tuple[int, ...], np.dtype[Any], int]] = {}
        size = 0
        for name, zeros in self._zero_observation().items():
            self._parts[name] = (zeros.shape, zeros.dtype, size)
            size += zeros.nbytes + -zeros.nbytes % _ALIGNMENT
        self._block = np.zeros(size, np.uint8)
        self._observation = self._arrays_in(self._block)
        self._copy: NDArray[np.uint8] | None = None  # The threads of the last step have made it.
        self._results: dict[str, NDArray[Any]] = {name: np.zeros(rows) for name in _NUMBERS}
        self._results |= {name: np.zeros(rows, np.bool_) for name in _FLAGS}
        self._batch = self._new_batch()

    def __deepcopy__(self, memo: object) -> EngineTable:
        twin = object.__new__(EngineTable)
        vars(twin).update(vars(self))
        twin._streams = self._streams.copy()
        twin._block, twin._copy = self._block.copy(), None
        twin._observation = self._arrays_in(twin._block)
        twin._results = {name: values.copy() for name, values in self._results.items()}
        twin._batch = type(self._batch)(self._batch, twin._observation | twin._results)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        history = self._batch.history() if self._has_begun else None
        return vars(self) | {"_batch": history, "_observation": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Unpickled arrays may be read-only.
        self._streams, self._block = self._streams.copy(), self._block.copy()
        self._results = {name: values.copy() for name, values in self._results.items()}
        self._observation = self._arrays_in(self._block)
        self._batch = self._new_batch()
        if self._has_begun:
            self._batch.replay(state["_batch"])

    @property
    def has_begun(self) -> bool:
        return self._has_begun

    @property
    def ended(self) -> NDArray[np.bool_]:
        ended: NDArray[np.bool_] = self._results["terminated"] | self._results["truncated"]
        return ended

    def reset(
        self,
        rows: Rows,
        seeds: Sequence[int | None],
        entropy: np.random.Generator,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        streams, episode_seeds = self._seeded(self._streams, rows, seeds, entropy)
        own = pack(self._options | with_media_read(options)) if options else None
        self._batch.reset(rows, episode_seeds, own)
        self._streams[rows] = streams
        self._has_begun, self._copy = True, None
        self._draw(rows)

    def step(self, actions: ArrayLike, *, autoreset: bool) -> Outcome:
        flat = np.ascontiguousarray(self._checked_actions(actions, autoreset), np.int64)
        copies = self._settings.copy and not self._image
        copy = np.empty(len(self._block) if copies else 0, np.uint8)
        self._batch.step(flat, self._streams, self._block, copy)
        self._copy = copy if copies else None
        self._draw(self.all_rows)
        results = self._results
        return results["rewards"].copy(), results["terminated"].copy(), results["truncated"].copy()

    def step_only_row(self, action: SupportsIndex) -> SingleStep:
        try:
            result = self._batch.step_one(operator.index(action))
        except TypeError:
            result = None
        if result is None:  # The general way takes arrays, too, and says what is wrong.
            return super().step_only_row(action)
        self._draw(self.all_rows)
        reward, terminated, truncated, quality, q_delta, is_success = result
        info = {"quality": quality, "q_delta": q_delta}
        if self._settings.scaled:
            info["is_success"] = is_success
        observation = {name: rows[0].copy() for name, rows in self._observation.items()}
        return observation, reward, terminated, truncated, info

    def observation(self, *, copy: bool = True) -> spaces.Observation:
        if not copy:
            return dict(self._observation)
        block, self._copy = self._copy, None
        return self._arrays_in(self._block.copy() if block is None else block)

    def info(self) -> Info:
        return {name: self._results[name].copy() for name in self._info_keys}

    def action_masks(self) -> NDArray[np.bool_]:
        if not (self._settings.scaled and self._has_begun):
            return spaces.action_masks(self._observation["mask"])
        words = np.empty((len(self.all_rows), 1 + self.max_elements), np.uint32)
        self._batch.fill_allowed_actions(words.reshape(-1))
        return spaces.allowed_actions(words)

    def grades(self) -> list[Grade]:
        self.check_begun()
        return [Grade.from_wire(grade) for grade in unpack(self._batch.grades())]

    def close(self) -> None:
        """The threads end when the table is collected."""

    def _pictures(self, rows: Rows, options: PictureOptions) -> list[Image]:
        from PIL import Image

        wanted = np.zeros(len(self.all_rows), np.bool_)
        wanted[rows] = True
        pictures = self._batch.draw(wanted, pack(options))
        return [Image.frombytes("RGB", size, pixels, "raw", "BGRX") for size, pixels in pictures]

    def _arrays_in(self, block: NDArray[np.uint8]) -> spaces.Observation:
        return {
            name: np.ndarray(shape, dtype, block, offset)
            for name, (shape, dtype, offset) in self._parts.items()
        }

    def _draw(self, rows: Rows) -> None:
        if self._image:
            self._observation["image"][rows] = self.frames(rows, self._image)

    def _new_batch(self) -> Any:
        rows = len(self.all_rows)
        worthwhile = rows if self._image else rows // _LEAST_ROWS_WORTH_A_THREAD
        threads = self._settings.threads or max(min(worthwhile, len(os.sched_getaffinity(0))), 1)
        return find_engine().Batch(
            self._datasets,
            pack(self._options),
            rows,
            self.max_elements,
            threads,
            self._settings.max_episode_steps or 0,
            self._observation | self._results,
        )
