"""A vector environment for Stable-Baselines3. It needs the extra `layoutenv[sb3]`."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv  # type: ignore[import-not-found, unused-ignore]

from layoutenv.gym._spaces import Observation

__all__ = ["LayoutVecEnv"]


class LayoutVecEnv(VecEnv):  # type: ignore[misc, unused-ignore]
    """`LayoutEnv-v2` in Stable-Baselines3's own interface, with masks for MaskablePPO.

    The arguments are those of `LayoutVectorEnv`, which is its attribute `envs`. Wrap it in
    `VecMonitor` to log the episodes' returns and lengths.
    """

    def __init__(self, num_envs: int = 1, **arguments: Any) -> None:
        # Stable-Baselines3 keeps an observation until after the next step.
        fixed: Any = {"autoreset_mode": AutoresetMode.SAME_STEP, "copy": True}
        self.envs: Any = gymnasium.make_vec("LayoutEnv-v2", num_envs, **fixed, **arguments)
        super().__init__(
            num_envs, self.envs.single_observation_space, self.envs.single_action_space
        )

    def reset(self) -> Observation:
        options = self._options[0]
        if any(other != options for other in self._options):
            raise ValueError("set_options must give every environment the same options")
        observation: Observation
        observation, info = self.envs.reset(seed=self._seeds, options=options)
        self.reset_infos = _by_row(info)
        self._reset_seeds()
        self._reset_options()
        return observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(
        self,
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        observation, rewards, terminated, truncated, info = self.envs.step(self._actions)
        dones = terminated | truncated
        infos = _by_row(info)
        for row in np.flatnonzero(dones).tolist():
            self.reset_infos[row] = infos[row]
            infos[row] = {name: info["final_info"][name][row].item() for name in infos[row]}
            infos[row]["terminal_observation"] = info["final_obs"][row]
        for each, is_cut_short in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            each["TimeLimit.truncated"] = is_cut_short
        return observation, rewards.astype(np.float32), dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        masks: NDArray[np.bool_] = self.envs.action_masks()
        return masks

    def get_images(self) -> list[NDArray[np.uint8] | None]:
        return list(self.envs.render() or [None] * self.num_envs)

    def close(self) -> None:
        self.envs.close()

    def env_method(
        self, method_name: str, *arguments: Any, indices: Any = None, **options: Any
    ) -> list[Any]:
        """Calls a method that gives an item for each row: `action_masks`, `grades` or `render`."""
        if method_name not in ("action_masks", "grades", "render"):
            raise AttributeError(f"{method_name} cannot be called for each environment")
        items = getattr(self.envs, method_name)(*arguments, **options)
        return [None if items is None else items[row] for row in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        """All environments share their attributes, which are those of `envs`."""
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        if len(list(self._get_indices(indices))) != self.num_envs:
            raise ValueError("the environments share their attributes, so set one for all of them")
        setattr(self.envs, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _by_row(info: dict[str, Any]) -> list[dict[str, Any]]:
    names = [name for name in info if not name.startswith(("_", "final_"))]
    rows = zip(*(info[name].tolist() for name in names), strict=True)
    return [dict(zip(names, row, strict=True)) for row in rows]
