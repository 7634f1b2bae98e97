"""Gymnasium environments. They need the extra `layoutenv[gym]`."""

from layoutenv.gym._single import LayoutGymEnv
from layoutenv.gym._spaces import (
    BRIEF_COLUMNS,
    ELEMENT_COLUMNS,
    METRIC_COLUMNS,
    PROGRESS_COLUMNS,
    STATUS_COLUMNS,
)
from layoutenv.gym._vector import LayoutVectorEnv

__all__ = [
    "BRIEF_COLUMNS",
    "ELEMENT_COLUMNS",
    "METRIC_COLUMNS",
    "PROGRESS_COLUMNS",
    "STATUS_COLUMNS",
    "LayoutGymEnv",
    "LayoutVectorEnv",
]
