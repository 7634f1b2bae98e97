"""One episode at a time, as a `gymnasium.Env`."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from layoutenv._actions import action_count
from layoutenv._credentials import KeyFile
from layoutenv._fleet import Fleet
from layoutenv._options import EpisodeOptions, PictureOptions
from layoutenv._replies import Grade
from layoutenv.gym import _spaces as spaces
from layoutenv.gym._open_table import Endpoint, Path, open_table
from layoutenv.gym._table import Settings, SingleStep

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 4}


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"render_mode must be None or 'rgb_array', not {mode!r}")
    return mode


class LayoutGymEnv(gymnasium.Env[spaces.Observation, SupportsIndex], EzPickle):
    """Padded arrays in, a flat action index out.

    A copy of one that plays in this process goes on from the same state. A copy of one that plays
    on a fleet has the same arguments, and no episode yet.

    Args:
        endpoint: Where brokers listen. Without one or a `store`, it plays in this process if
            layoutenv-engine is installed, and otherwise on a private fleet.
        store: A folder or a database in which a private fleet keeps the episodes.
        datasets: Layout files, or folders of those or of media, unless there is an endpoint.
        scaled: Whether observations, the info and the mask are those of `LayoutEnv-v2`.
        max_elements: The rows to which layouts are padded. By default those of `sample`, or the
            most that `task` has, or the most that any task of the ruleset has.
        render_mode: None or "rgb_array".
        render_options: The pictures' `size` and `style`.
        key, broker_key: For a broker that has keys, as in `LayoutEnv`.
        timeout: The seconds for which a request is tried.
        options: The fields of every reset, such as `task`, `split` or `terminal_bonus`.
    """

    metadata = METADATA

    def __init__(
        self,
        endpoint: Endpoint = None,
        *,
        store: Path | None = None,
        datasets: Sequence[Path] = (),
        scaled: bool = False,
        max_elements: int | None = None,
        render_mode: str | None = None,
        render_options: PictureOptions | None = None,
        key: KeyFile = None,
        broker_key: KeyFile = None,
        timeout: float = 60.0,
        **options: Unpack[EpisodeOptions],
    ) -> None:
        # Gymnasium's vector environments write into their first member's metadata.
        self.metadata = dict(METADATA)
        self.render_mode = checked_render_mode(render_mode)
        self._render_options = render_options
        settings = Settings(1, options, max_elements, scaled)
        self._table = open_table(settings, endpoint, store, datasets, (key, broker_key), timeout)
        self.observation_space = self._table.observation_space()
        self.action_space = gymnasium.spaces.Discrete(action_count(self._table.max_elements))
        if isinstance(endpoint, Fleet) or store is not None:
            # Copies use the same fleet, since a store cannot have two.
            endpoint, key, datasets = self.endpoint, key or "", ()
        EzPickle.__init__(
            self,
            endpoint,
            datasets=datasets,
            scaled=scaled,
            max_elements=max_elements,
            render_mode=render_mode,
            render_options=render_options,
            key=key,
            broker_key=broker_key,
            timeout=timeout,
            **options,
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) if self.endpoint is None else EzPickle.__getstate__(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_table" in state:
            vars(self).update(state)
        else:
            EzPickle.__setstate__(self, state)

    def __copy__(self) -> Self:
        """Shares the spaces, which makes it much cheaper than `deepcopy`."""
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__())
        if twin._table is self._table:
            twin._table = copy.deepcopy(self._table)
        return twin

    @property
    def endpoint(self) -> str | None:
        """None if it plays in this process."""
        return self._table.endpoint

    @property
    def episode_id(self) -> str | None:
        """The episode's id in the server's store, if there is one."""
        return self._table.episode_ids[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[spaces.Observation, dict[str, Any]]:
        """`seed` is the episode's own seed. `options` hold for this episode only."""
        super().reset(seed=seed)

        def move() -> tuple[spaces.Observation, dict[str, Any]]:
            self._table.reset(self._table.all_rows, [seed], self.np_random, options)
            return self._table.only_row()

        return self._table.atomically(move)

    def step(self, action: SupportsIndex) -> SingleStep:
        """The step limit truncates only without the terminal bonus; with it, it terminates."""
        return self._table.step_only_row(action)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for the valid actions. With `scaled`, only for those that are worth taking."""
        mask: NDArray[np.bool_] = self._table.action_masks()[0]
        return mask

    def grade(self) -> Grade:
        """The benchmark's verdict on the episode so far."""
        return self._table.grades()[0]

    def render(self) -> Any:
        """An array of (size, size, 3) bytes in "rgb_array" mode, and otherwise None."""
        if not self.render_mode:
            return None
        return self._table.frames(self._table.all_rows, self._render_options)[0]

    def close(self) -> None:
        self._table.close()
