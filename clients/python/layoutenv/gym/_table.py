"""What the Gymnasium environments need of a table of episodes, wherever those are played."""

from __future__ import annotations

import abc
import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from layoutenv._options import OLDER_RULES, PictureOptions, with_media_read
from layoutenv._replies import Grade
from layoutenv.errors import UnavailableError
from layoutenv.gym import _spaces as spaces

if TYPE_CHECKING:
    from PIL.Image import Image

Rows = NDArray[np.intp]
Info = dict[str, Any]
#: Each row's reward, and whether it has terminated or was truncated.
Outcome = tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]
SingleStep = tuple[spaces.Observation, float, bool, bool, Info]
_T = TypeVar("_T")

_SEED_BITS = 53
_TASKS_WITH_BRIEF = ("repair", "compose")  # The older rulesets do not have them.
_TRACKS_WITH_PICTURE = ("vision", "picture")
_IMAGE_SIZE = 128


@dataclasses.dataclass(frozen=True, slots=True)
class Settings:
    """The arguments of an environment that do not depend on where it plays."""

    num_envs: int
    options: Mapping[str, Any]
    max_elements: int | None
    scaled: bool
    max_episode_steps: int | None = None
    messages: int | None = None
    threads: int | None = None
    copy: bool = True

    def __post_init__(self) -> None:
        for name in ("num_envs", "max_elements", "max_episode_steps", "messages", "threads"):
            if (count := getattr(self, name)) is not None and count < 1:
                raise ValueError(f"{name} must be at least 1, not {count}")


class Table(abc.ABC):
    """Has an episode in each row. Call `reset` and `step` within `atomically`.

    What its methods return is the caller's. A copy never moves the original's episodes.
    """

    def __init__(
        self, settings: Settings, default_rules: str | None, most_elements: Mapping[str, int]
    ) -> None:
        self.all_rows: Rows = np.arange(settings.num_envs)
        self._settings = settings
        self._options = options = with_media_read(settings.options)
        self._has_brief = (options.get("rules") or default_rules) not in OLDER_RULES
        self.max_elements = settings.max_elements or self._fitting_elements(most_elements)
        self._image = _image_options(options) if settings.scaled else None
        self._first_seeds: list[int] = []  # A repeated reset uses these again.

    @property
    def endpoint(self) -> str | None:
        return None

    @property
    def episode_ids(self) -> list[str | None]:
        return [None] * len(self.all_rows)

    @property
    @abc.abstractmethod
    def has_begun(self) -> bool: ...

    @property
    @abc.abstractmethod
    def ended(self) -> NDArray[np.bool_]: ...

    def atomically(self, move: Callable[[], _T]) -> _T:
        return move()

    @abc.abstractmethod
    def reset(
        self,
        rows: Rows,
        seeds: Sequence[int | None],
        entropy: np.random.Generator,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """Begins episodes. A seed is the episode's own, and decides the row's later seeds."""

    @abc.abstractmethod
    def step(self, actions: ArrayLike, *, autoreset: bool) -> Outcome:
        """Steps every row. With `autoreset`, one that has ended begins anew instead."""

    @abc.abstractmethod
    def observation(self, *, copy: bool = True) -> spaces.Observation:
        """Without `copy`, the arrays may be the table's own."""

    @abc.abstractmethod
    def info(self) -> Info:
        """An array for each key."""

    @abc.abstractmethod
    def action_masks(self) -> NDArray[np.bool_]: ...

    @abc.abstractmethod
    def grades(self) -> list[Grade]: ...

    @abc.abstractmethod
    def close(self) -> None: ...

    @abc.abstractmethod
    def _pictures(self, rows: Rows, options: PictureOptions) -> list[Image]: ...

    def step_only_row(self, action: SupportsIndex) -> SingleStep:
        def move() -> SingleStep:
            actions = np.reshape(np.asarray(action), -1)
            rewards, terminated, truncated = self.step(actions, autoreset=False)
            observation, info = self.only_row()
            return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

        return self.atomically(move)

    def only_row(self) -> tuple[spaces.Observation, Info]:
        observation = {name: rows[0] for name, rows in self.observation().items()}
        return observation, {name: rows[0].item() for name, rows in self.info().items()}

    def check_begun(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("there is no episode yet; call reset() first")

    def observation_space(self) -> Any:
        if not self._settings.scaled:
            return spaces.observation_space(self.max_elements, has_defects=self._has_brief)
        space = spaces.scaled_space(self.max_elements)
        if self._image:
            size = self._image["size"]
            space["image"] = gymnasium.spaces.Box(0, 255, (size, size, 3), np.uint8)
        return space

    def frames(self, rows: Rows, options: PictureOptions | None) -> list[NDArray[np.uint8]]:
        """Squares with the canvas in the middle, since networks and videos need one shape."""
        from PIL import ImageOps

        self.check_begun()
        pictures = self._pictures(rows, {**(options or {}), "format": "png"})
        return [np.array(ImageOps.pad(p.convert("RGB"), (max(p.size),) * 2)) for p in pictures]

    def _zero_observation(self) -> spaces.Observation:
        return {
            name: np.zeros((len(self.all_rows), *(space.shape or ())), space.dtype)
            for name, space in self.observation_space().items()
        }

    def _checked_actions(self, actions: ArrayLike, autoreset: bool) -> NDArray[Any]:
        self.check_begun()
        flat = np.asarray(actions)
        if flat.shape != self.all_rows.shape or flat.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be integers of shape {self.all_rows.shape}, "
                f"not {flat.dtype} of shape {flat.shape}"
            )
        if not autoreset and self.ended.any():
            raise ResetNeeded("an episode has ended; call reset() before the next step()")
        return flat

    def _seeded(
        self,
        streams: NDArray[np.uint64],
        rows: Rows,
        seeds: Sequence[int | None],
        entropy: np.random.Generator,
    ) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
        """Returns the next state of the rows' streams, and the seeds of their episodes."""
        streams, episode_seeds = advance(streams[rows])
        for i, (row, seed) in enumerate(zip(rows, seeds, strict=True)):
            if seed is None and not self.has_begun:
                if not self._first_seeds:
                    self._first_seeds = entropy.integers(1 << _SEED_BITS, size=len(rows)).tolist()
                seed = self._first_seeds[row]
            if seed is not None:
                if seed < 0:
                    raise ValueError(f"a seed must not be negative, and this is {seed}")
                streams[i] = episode_seeds[i] = int(seed) % (1 << _SEED_BITS)
        return streams, episode_seeds

    def _fitting_elements(self, most_elements: Mapping[str, int]) -> int:
        if self._options.get("sample"):
            return len(self._options["sample"].get("elements", ())) or 1
        left_out = ("custom",) if self._has_brief else ("custom", *_TASKS_WITH_BRIEF)
        tasks = {name: most for name, most in most_elements.items() if name not in left_out}
        if not tasks:
            raise UnavailableError("the broker has no worker yet; start one, or give max_elements")
        return tasks.get(self._options.get("task", ""), max(tasks.values()))


def advance(streams: NDArray[np.uint64]) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """One round of SplitMix64 for each stream: its next state, and a seed."""
    streams = streams + np.uint64(0x9E3779B97F4A7C15)
    mixed = (streams ^ (streams >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    mixed ^= mixed >> np.uint64(31)
    return streams, (mixed >> np.uint64(64 - _SEED_BITS)).astype(np.int64)


def _image_options(options: Mapping[str, Any]) -> Any:
    """The options of the picture in observations, or None."""
    image = options.get("image")
    if image is None:
        image = options.get("mode") == "vlm" or options.get("track") in _TRACKS_WITH_PICTURE
    if image is False:
        return None
    return {"size": _IMAGE_SIZE, **(image if isinstance(image, Mapping) else {})}
