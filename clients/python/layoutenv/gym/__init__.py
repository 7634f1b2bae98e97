"""Gymnasium environments. They need the extra `layoutenv[gym]`."""

from layoutenv.gym.single import LayoutGymEnv
from layoutenv.gym.spaces import ELEMENT_COLUMNS, METRIC_COLUMNS, STATUS_COLUMNS
from layoutenv.gym.vector import LayoutVectorEnv

__all__ = ["ELEMENT_COLUMNS", "METRIC_COLUMNS", "STATUS_COLUMNS", "LayoutGymEnv", "LayoutVectorEnv"]
