"""One episode at a time, as a `gymnasium.Env`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from layoutenv._credentials import KeyFile
from layoutenv._fleet import Fleet
from layoutenv._options import EpisodeOptions, PictureOptions
from layoutenv._replies import Grade
from layoutenv.gym import _spaces as spaces
from layoutenv.gym._table import EpisodeTable, Outcome

if TYPE_CHECKING:
    from typing_extensions import Unpack

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 4}


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"render_mode must be None or 'rgb_array', not {mode!r}")
    return mode


class LayoutGymEnv(gymnasium.Env[spaces.Observation, SupportsIndex], EzPickle):
    """Padded arrays in, a flat action index out. A copy has the same arguments, and no episode yet.

    Args:
        endpoint: Where brokers listen; without one, a private fleet runs until `close`.
        max_elements: The rows to which layouts are padded. By default those of `sample`, or the
            most that `task` has, or the most that any task of the ruleset has.
        render_mode: None or "rgb_array".
        render_options: The pictures' `size` and `style`.
        key, broker_key: For a broker that has keys, as in `LayoutEnv`.
        timeout: The seconds for which a request is tried.
        options: The fields of every reset, such as `task`, `split` or `terminal_bonus`.
            Their `rules`, or else the server's, decide whether observations have `defects`.
    """

    metadata = METADATA

    def __init__(
        self,
        endpoint: str | Sequence[str] | Fleet | None = None,
        *,
        max_elements: int | None = None,
        render_mode: str | None = None,
        render_options: PictureOptions | None = None,
        key: KeyFile = None,
        broker_key: KeyFile = None,
        timeout: float = 60.0,
        **options: Unpack[EpisodeOptions],
    ) -> None:
        EzPickle.__init__(
            self,
            endpoint.endpoint if isinstance(endpoint, Fleet) else endpoint,
            max_elements=max_elements,
            render_mode=render_mode,
            render_options=render_options,
            key=(key or "") if isinstance(endpoint, Fleet) else key,
            broker_key=broker_key,
            timeout=timeout,
            **options,
        )
        # Gymnasium's vector environments write into their first member's metadata.
        self.metadata = dict(METADATA)
        self.render_mode = checked_render_mode(render_mode)
        self._render_options = render_options
        self._table = EpisodeTable(1, endpoint, (key, broker_key), max_elements, timeout, options)
        self.observation_space = self._table.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._table.action_space_size())

    @property
    def endpoint(self) -> str:
        return self._table.endpoint

    @property
    def episode_id(self) -> str | None:
        """The episode's id in the server's store."""
        return self._table.episode_ids[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[spaces.Observation, dict[str, Any]]:
        """`seed` is the episode's seed on the server. `options` hold for this episode only."""
        super().reset(seed=seed)
        table = self._table
        return table.atomically(
            lambda: _only_row(table.reset(table.all_rows, [seed], self.np_random, options))
        )

    def step(
        self, action: SupportsIndex
    ) -> tuple[spaces.Observation, float, bool, bool, dict[str, Any]]:
        """The step limit truncates only without the terminal bonus; with it, it terminates."""
        return self._table.atomically(lambda: self._step(action))

    def action_masks(self) -> NDArray[np.bool_]:
        """True for NO_OP and for every edit of an element that exists."""
        mask: NDArray[np.bool_] = spaces.action_masks(self._table.places.observation["mask"])[0]
        return mask

    def grade(self) -> Grade:
        """The benchmark's verdict on the episode so far."""
        return self._table.grades()[0]

    def render(self) -> Any:
        """An array of (size, size, 3) bytes in "rgb_array" mode, and otherwise None."""
        return self._table.frames(self._render_options)[0] if self.render_mode else None

    def close(self) -> None:
        self._table.close()

    def _step(
        self, action: SupportsIndex
    ) -> tuple[spaces.Observation, float, bool, bool, dict[str, Any]]:
        outcome = self._table.step(np.reshape(np.asarray(action), -1), autoreset=False)
        observation, info = _only_row(outcome)
        terminated, truncated = bool(outcome.terminated[0]), bool(outcome.truncated[0])
        return observation, float(outcome.rewards[0]), terminated, truncated, info


def _only_row(outcome: Outcome) -> tuple[spaces.Observation, dict[str, Any]]:
    observation = {name: rows[0] for name, rows in outcome.observation.items()}
    return observation, {name: float(rows[0]) for name, rows in outcome.info().items()}
