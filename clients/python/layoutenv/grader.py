"""The benchmark's verdict from two qualities, without a server."""

from __future__ import annotations

import math
from dataclasses import dataclass

__all__ = [
    "TASK_SUCCESS_Q_DELTA",
    "TaskGrade",
    "grade_episode",
    "score_from_q_delta",
    "success_from_q_delta",
]

#: The gain in Q at which an episode of each task succeeds.
TASK_SUCCESS_Q_DELTA = {"easy": 0.10, "medium": 0.20, "hard": 0.32}


@dataclass(frozen=True, slots=True)
class TaskGrade:
    task_id: str
    score: float
    success: bool
    q_delta: float


def score_from_q_delta(q_delta: float) -> float:
    """The score of a gain in Q: 0.5 for none, and always from 0.05 to 0.95."""
    return min(max((float(q_delta) + 2) / 4, 0.05), 0.95)


def success_from_q_delta(task_id: str, q_delta: float, default_threshold: float) -> bool:
    """Whether the gain reaches the task's threshold, or for any other task the one given."""
    return bool(q_delta >= TASK_SUCCESS_Q_DELTA.get(task_id, default_threshold))


def grade_episode(
    task_id: str, initial_quality: float, final_quality: float, success_q_delta: float = 0.1
) -> TaskGrade:
    """As the server's `grade`. `success_q_delta` is the threshold of a task that has none."""
    q_delta = float(final_quality) - float(initial_quality)
    if not math.isfinite(q_delta):
        raise ValueError(f"the qualities must be finite, not {initial_quality} and {final_quality}")
    success = success_from_q_delta(task_id, q_delta, success_q_delta)
    return TaskGrade(task_id, score_from_q_delta(q_delta), success, q_delta)
