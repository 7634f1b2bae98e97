"""The benchmark's verdict from two qualities, without a server."""

from __future__ import annotations

import math
from dataclasses import dataclass

__all__ = ["TaskGrade", "grade_episode"]

_THRESHOLDS = {"easy": 0.10, "medium": 0.20, "hard": 0.32, "custom": 0.10}


@dataclass(frozen=True, slots=True)
class TaskGrade:
    task_id: str
    score: float
    success: bool
    q_delta: float


def grade_episode(task_id: str, initial_quality: float, final_quality: float) -> TaskGrade:
    """As the server's `grade`, under either ruleset. Raises ValueError for an unknown task."""
    if task_id not in _THRESHOLDS:
        raise ValueError(f"task_id {task_id!r} is not one of {', '.join(_THRESHOLDS)}")
    q_delta = float(final_quality) - float(initial_quality)
    if not math.isfinite(q_delta):
        raise ValueError(f"the qualities must be finite, not {initial_quality} and {final_quality}")
    score = min(max((q_delta + 2) / 4, 0.05), 0.95)
    return TaskGrade(task_id, score, q_delta >= _THRESHOLDS[task_id], q_delta)
