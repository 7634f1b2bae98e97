"""The benchmark's verdict from two qualities, without a server."""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass

from layoutenv._options import OLDER_RULES

__all__ = [
    "TASK_SUCCESS_Q_DELTA",
    "TaskGrade",
    "grade_episode",
    "score_from_q_delta",
    "success_from_q_delta",
]

#: The gain in Q at which an episode of each task succeeds under the older rulesets.
TASK_SUCCESS_Q_DELTA = {"easy": 0.10, "medium": 0.20, "hard": 0.32}

_BEST_QUALITY = 12.0  # Under standard-v2, only a layout without defects has it.
_LOWEST_SCORE = 0.05
_HIGHEST_SCORE = 0.95


@dataclass(frozen=True, slots=True)
class TaskGrade:
    task_id: str
    score: float
    success: bool
    q_delta: float


def grade_episode(
    task_id: str,
    initial_quality: float,
    final_quality: float,
    success_q_delta: float = 0.1,
    *,
    rules: str = "standard",
) -> TaskGrade:
    """As the server's `grade` of an episode under `rules`.

    Under `standard-v2` the episode must have the usual weights. Under an older ruleset,
    `success_q_delta` is the threshold of a task that has none.
    """
    q_delta = float(final_quality) - float(initial_quality)
    if not math.isfinite(q_delta):
        raise ValueError(f"the qualities must be finite, not {initial_quality} and {final_quality}")
    if rules in OLDER_RULES:
        success = success_from_q_delta(task_id, q_delta, success_q_delta, rules=rules)
        return TaskGrade(task_id, score_from_q_delta(q_delta, rules=rules), success, q_delta)
    if rules not in ("standard", "standard-v2"):
        raise ValueError(f"rules {rules!r} is not standard, standard-v2 or one of {OLDER_RULES}")
    if (highest := max(initial_quality, final_quality)) > _BEST_QUALITY:
        raise ValueError(f"a Q of {highest} needs other weights than the usual; use env.grade()")
    if final_quality == _BEST_QUALITY:
        return TaskGrade(task_id, _HIGHEST_SCORE, True, q_delta)
    share = q_delta / (_BEST_QUALITY - float(initial_quality)) if q_delta > 0 else 0
    return TaskGrade(task_id, _as_score(share), False, q_delta)


def score_from_q_delta(q_delta: float, *, rules: str | None = None) -> float:
    """The score of a gain under an older ruleset: 0.5 for none, and always from 0.05 to 0.95."""
    _check_older(rules)
    return _as_score((float(q_delta) + 2) / 4)


def success_from_q_delta(
    task_id: str, q_delta: float, default_threshold: float, *, rules: str | None = None
) -> bool:
    """Whether the gain reaches an older ruleset's threshold, or for another task the one given."""
    _check_older(rules)
    return bool(q_delta >= TASK_SUCCESS_Q_DELTA.get(task_id, default_threshold))


def _as_score(value: float) -> float:
    return min(max(value, _LOWEST_SCORE), _HIGHEST_SCORE)


def _check_older(rules: str | None) -> None:
    advice = f"a gain alone grades an episode only under {OLDER_RULES}; otherwise use grade_episode"
    if rules is None:
        warnings.warn(f"name the episode's ruleset with rules=, since {advice}", stacklevel=3)
    elif rules not in OLDER_RULES:
        raise ValueError(f"rules is {rules!r}, but {advice}")
