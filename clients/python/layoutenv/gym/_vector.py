"""Many episodes to a message, as a `gymnasium.vector.VectorEnv`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from layoutenv._credentials import KeyFile
from layoutenv._fleet import Fleet
from layoutenv._options import EpisodeOptions, PictureOptions
from layoutenv._replies import Grade
from layoutenv.gym import _spaces as spaces
from layoutenv.gym._single import METADATA, checked_render_mode
from layoutenv.gym._table import EpisodeTable, Outcome, Rows

if TYPE_CHECKING:
    from typing_extensions import Unpack

Info = dict[str, Any]


class LayoutVectorEnv(VectorEnv[spaces.Observation, ArrayLike, NDArray[Any]]):
    """Gives what a `SyncVectorEnv` of `LayoutGymEnv`s gives, in one round trip a step.

    Args:
        num_envs: The number of concurrent episodes.
        autoreset_mode: Any of Gymnasium's three. SAME_STEP takes a second round trip for resets.
        messages: Into how many messages a step is split, so that several workers can share it.
            By default one for each worker, as far as each gets 64 episodes.

    The other arguments are those of `LayoutGymEnv`.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        endpoint: str | Sequence[str] | Fleet | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        messages: int | None = None,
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
        self._table = EpisodeTable(
            num_envs, endpoint, (key, broker_key), max_elements, timeout, options, messages
        )
        self._latest: spaces.Observation = {}  # For the rows that a masked reset leaves alone.
        self.single_observation_space = spaces.observation_space(self._table.max_elements)
        self.single_action_space = Discrete(self._table.action_space_size())
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def endpoint(self) -> str:
        return self._table.endpoint

    @property
    def episode_ids(self) -> list[str | None]:
        """The ids, in the server's store, of the episodes last observed."""
        return list(self._table.places.episode_ids)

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
        outcome = self._table.reset(rows, [seeds[row] for row in rows], self.np_random, fields)
        if len(rows) == self.num_envs:
            observation = outcome.observation
        else:
            observation = _overwrite(self._latest, rows, outcome.observation)
        return self._remember(observation), self._spread(outcome.info(), rows)

    def step(
        self, actions: ArrayLike
    ) -> tuple[spaces.Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """After an error or an interruption, the same actions can be given again safely."""
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            outcome, info = self._step_and_reset(actions)
        else:
            autoreset = self.autoreset_mode is AutoresetMode.NEXT_STEP
            outcome = self._table.step(actions, autoreset=autoreset)
            info = self._spread(outcome.info(), self._table.all_rows)
        observation = self._remember(outcome.observation)
        return observation, outcome.rewards, outcome.terminated, outcome.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each episode: True for NO_OP and for every edit of an element that exists."""
        return spaces.action_masks(self._table.places.present)

    def grades(self) -> list[Grade]:
        """The benchmark's verdicts on the episodes last observed."""
        return self._table.grades()

    def render(self) -> Any:
        """A tuple of (height, width, 3) arrays in "rgb_array" mode, and otherwise None."""
        return tuple(self._table.frames(self._render_options)) if self.render_mode else None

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

    def _step_and_reset(self, actions: ArrayLike) -> tuple[Outcome, Info]:
        table = self._table
        before = table.places.copy()
        outcome = table.step(actions, autoreset=False)
        rows = np.flatnonzero(table.places.ended)
        if len(rows) == 0:
            return outcome, self._spread(outcome.info(), table.all_rows)
        try:
            fresh = table.reset(rows, [None] * len(rows), self.np_random)
        except BaseException:
            table.places = before
            raise
        final = np.full(self.num_envs, None)
        for row in rows.tolist():
            final[row] = {name: values[row] for name, values in outcome.observation.items()}
        final_info = self._spread({name: v[rows] for name, v in outcome.info().items()}, rows)
        outcome.observation = _overwrite(outcome.observation, rows, fresh.observation)
        ended = outcome.terminated | outcome.truncated
        return outcome, self._spread(outcome.info(), table.all_rows) | {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": final_info,
            "_final_info": ended.copy(),
        }

    def _remember(self, observation: spaces.Observation) -> spaces.Observation:
        self._latest = {name: values.copy() for name, values in observation.items()}
        return observation

    def _spread(self, columns: dict[str, NDArray[np.float64]], rows: Rows) -> Info:
        """Gymnasium's info: an array for each key, and under `_key` the rows that have it."""
        info: Info = {}
        for name, values in columns.items():
            info[name] = np.zeros(self.num_envs)
            info[name][rows] = values
            info["_" + name] = np.zeros(self.num_envs, np.bool_)
            info["_" + name][rows] = True
        return info


def _overwrite(old: spaces.Observation, rows: Rows, new: spaces.Observation) -> spaces.Observation:
    merged = {name: values.copy() for name, values in old.items()}
    for name, values in new.items():
        merged[name][rows] = values
    return merged
