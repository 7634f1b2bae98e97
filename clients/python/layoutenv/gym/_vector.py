"""Many episodes at a time, as a `gymnasium.vector.VectorEnv`."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from layoutenv._actions import action_count
from layoutenv._credentials import KeyFile
from layoutenv._options import EpisodeOptions, PictureOptions
from layoutenv._replies import Grade
from layoutenv.gym import _spaces as spaces
from layoutenv.gym._open_table import Endpoint, Path, open_table
from layoutenv.gym._single import METADATA, checked_render_mode
from layoutenv.gym._table import Info, Rows, Settings

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Step = tuple[spaces.Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]


class LayoutVectorEnv(VectorEnv[spaces.Observation, ArrayLike, NDArray[Any]]):
    """Gives what a `SyncVectorEnv` of `LayoutGymEnv`s gives, in one call or round trip a step.

    Args:
        num_envs: The number of concurrent episodes.
        autoreset_mode: Any of Gymnasium's three. SAME_STEP takes a second round trip for resets.
        messages: Into how many messages a step is split, so that several workers can share it.
            By default one for each worker, as far as each gets 64 episodes.
        threads: How many threads play in this process. By default one for each core, as far as
            each gets 64 episodes.
        copy: If false, an observation's arrays may be overwritten by the next step or reset.
        max_episode_steps: Truncates episodes after so many steps, as Gymnasium's `TimeLimit` does.

    The other arguments are those of `LayoutGymEnv`.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        endpoint: Endpoint = None,
        *,
        store: Path | None = None,
        datasets: Sequence[Path] = (),
        scaled: bool = False,
        threads: int | None = None,
        copy: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        messages: int | None = None,
        max_episode_steps: int | None = None,
        max_elements: int | None = None,
        render_mode: str | None = None,
        render_options: PictureOptions | None = None,
        key: KeyFile = None,
        broker_key: KeyFile = None,
        timeout: float = 60.0,
        **options: Unpack[EpisodeOptions],
    ) -> None:
        self.num_envs = num_envs
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        self._render_options = render_options
        # As in `gymnasium.make`, -1 means no limit.
        limit = None if max_episode_steps == -1 else max_episode_steps
        self._copies = copy
        settings = Settings(num_envs, options, max_elements, scaled, limit, messages, threads, copy)
        self._table = open_table(settings, endpoint, store, datasets, (key, broker_key), timeout)
        self.single_observation_space = self._table.observation_space()
        self.single_action_space = Discrete(action_count(self._table.max_elements))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # A shallow copy would step this environment's episodes.

    @property
    def endpoint(self) -> str | None:
        """None if it plays in this process."""
        return self._table.endpoint

    @property
    def episode_ids(self) -> list[str | None]:
        """The ids, in the server's store, of the episodes last observed."""
        return self._table.episode_ids

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[spaces.Observation, Info]:
        """An integer seed gives episode i the seed `seed + i`.

        `options` hold for these episodes only; its `reset_mask` chooses which begin anew.
        """
        if seed is None:
            seeds: Sequence[int | None] = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        elif len(seeds := seed) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        fields = dict(options or {})
        rows = self._masked_rows(fields.pop("reset_mask", None))
        return self._table.atomically(lambda: self._reset(rows, [seeds[r] for r in rows], fields))

    def step(self, actions: ArrayLike) -> Step:
        """After an error, or an interruption on a fleet, the same actions can be given again.

        In process, an error of a SAME_STEP autoreset comes after the step, so reset then.
        """
        return self._table.atomically(lambda: self._step(actions))

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each episode, as `LayoutGymEnv.action_masks` gives it."""
        return self._table.action_masks()

    def grades(self) -> list[Grade]:
        """The benchmark's verdicts on the episodes last observed."""
        return self._table.grades()

    def render(self) -> Any:
        """A tuple of (size, size, 3) arrays in "rgb_array" mode, and otherwise None."""
        if not self.render_mode:
            return None
        return tuple(self._table.frames(self._table.all_rows, self._render_options))

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_table"):  # Gymnasium also closes one whose construction failed.
            self._table.close()

    def _masked_rows(self, mask: ArrayLike | None) -> Rows:
        if mask is None:
            return self._table.all_rows
        mask = np.asarray(mask)
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_ or not mask.any():
            raise ValueError(f"reset_mask must be {self.num_envs} bools, not all False: {mask!r}")
        if not mask.all():
            self._table.check_begun()
        return np.flatnonzero(mask)

    def _reset(
        self, rows: Rows, seeds: Sequence[int | None], options: Info
    ) -> tuple[spaces.Observation, Info]:
        self._table.reset(rows, seeds, self.np_random, options)
        return self._table.observation(copy=self._copies), self._info(rows)

    def _step(self, actions: ArrayLike) -> Step:
        table = self._table
        outcome = table.step(actions, autoreset=self.autoreset_mode is AutoresetMode.NEXT_STEP)
        endings: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and table.ended.any():
            rows = np.flatnonzero(table.ended)
            endings = self._endings(rows)
            table.reset(rows, [None] * len(rows), self.np_random)
        return table.observation(copy=self._copies), *outcome, self._info(table.all_rows) | endings

    def _endings(self, rows: Rows) -> Info:
        """What SAME_STEP adds to the info about the rows that have ended."""
        observation, ended = self._table.observation(copy=False), self._table.ended
        final = np.full(self.num_envs, None)
        for row in rows.tolist():
            final[row] = {name: values[row].copy() for name, values in observation.items()}
        return {
            "final_obs": final,
            "_final_obs": ended.copy(),
            "final_info": self._info(rows),
            "_final_info": ended.copy(),
        }

    def _info(self, rows: Rows) -> Info:
        """Gymnasium's info: an array for each key, and under `_key` the rows that have it."""
        present = np.zeros(self.num_envs, np.bool_)
        present[rows] = True
        info: Info = {}
        for name, values in self._table.info().items():
            if len(rows) < self.num_envs:
                values[~present] = 0
            info[name], info["_" + name] = values, present.copy()
        return info
