"""The table of `layoutenv eval`, for a client that may not have the program or the store.

A test holds it equal to the program's, character for character.
"""

from __future__ import annotations

import itertools
import math
import re
import statistics
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from layoutenv._replies import Grade

#: One row, with the fields of `layoutenv eval --json`.
Standing = dict[str, Any]

#: What an unfinished episode gets.
LOWEST_SCORE = 0.05

_TASKS = ("easy", "medium", "hard", "custom")
_SPLITS = (None, "train", "val", "test")
_NORMAL_QUANTILE = 1.959964
_STUDENT_QUANTILES = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)
_HEADER = "task agent episodes success q_delta score gain distance IoU steps"
_TEXT_COLUMNS = 2
_LEGEND = (
    "Intervals are 95%. Gain is the share of the design's gain in Q that was recovered.\n"
    "Distance and IoU are to the design, before and after."
)
_ATTEMPTS_NOTE = (
    "A problem counts once, by its first episode with a step, and as a failure until that ends."
)


def printable(text: str) -> str:
    """Control characters become escapes, so that a terminal shows them and does not obey them."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: f"\\x{ord(match[0]):02x}", text)


def standings(grades: Iterable[Grade], versions: Mapping[str, str | None]) -> list[Standing]:
    """A row for each split and task. `versions` has each dataset's digest.

    The episodes are those of one plan, which meets each problem once, so none is a repeat.
    """

    def place(grade: Grade) -> tuple[int, int]:
        return _SPLITS.index(grade.split), _TASKS.index(grade.task)

    ordered = sorted(grades, key=lambda grade: (place(grade), grade.seed))
    return [_standing(list(group), versions) for _, group in itertools.groupby(ordered, place)]


def table(rows: Sequence[Standing]) -> str:
    blocks = []
    for conditions, group in itertools.groupby(rows, _conditions):
        cells = [_HEADER.split(), *([printable(cell) for cell in _cells(row)] for row in group)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = (
            "  ".join(
                cell.ljust(widths[i]) if i < _TEXT_COLUMNS else cell.rjust(widths[i])
                for i, cell in enumerate(line)
            )
            for line in cells
        )
        blocks += [conditions, "\n".join(lines)]
    is_open = any(row["finished"] < row["episodes"] for row in rows)
    return "\n\n".join([*blocks, f"{_LEGEND}\n{_ATTEMPTS_NOTE}" if is_open else _LEGEND])


def _standing(grades: Sequence[Grade], versions: Mapping[str, str | None]) -> Standing:
    """An episode without a step is no attempt, and an unfinished attempt is a failure."""
    attempts = [grade for grade in grades if grade.steps > 0]
    finished = [grade for grade in attempts if grade.done]
    open_share = 1 - len(finished) / len(attempts) if attempts else 1.0
    q_deltas = [grade.q_delta for grade in finished]
    q_delta = _with_unfinished(q_deltas, min([0.0, *(a.q_delta for a in attempts)]), open_share)
    successes = sum(grade.success for grade in finished)
    highest_rate = _wilson(successes, len(finished))["high"]

    known = [grade for grade in finished if grade.design_quality is not None]
    design_gain = sum((grade.design_quality or 0) - grade.initial_quality for grade in known)
    penalty = statistics.fmean(q_deltas) - q_delta["mean"] if finished else 0.0
    gain = sum(grade.q_delta - penalty for grade in known)
    resemblance = ("initial_distance", "final_distance", "initial_iou", "final_iou")
    return {
        **{
            name: getattr(grades[0], name) for name in ("agent", "task", "rules", "mode", "dataset")
        },
        "dataset_version": versions.get(grades[0].dataset or ""),
        "split": grades[0].split,
        "fork": False,
        "uses_simulator": False,
        "episodes": len(grades),
        "unfinished": len(grades) - len(finished),
        "repeated": 0,
        "problems": len(attempts),
        "finished": len(finished),
        "success_rate": _wilson(successes, len(attempts)) | {"high": highest_rate},
        "q_delta": q_delta,
        "score": _with_unfinished([grade.score for grade in finished], LOWEST_SCORE, open_share),
        "steps": statistics.fmean(grade.steps for grade in finished) if finished else 0.0,
        "gain_recovered": gain / design_gain if design_gain > 0 else None,
        **{
            name: statistics.fmean(getattr(grade, name) or 0 for grade in known) if known else None
            for name in resemblance
        },
    }


def _with_unfinished(values: Sequence[float], lowest: float, share: float) -> dict[str, float]:
    """Scores a `share` of attempts as `lowest`, lowering the mean and the interval's low end."""
    alone = _student(values or [lowest])
    penalty = (alone["mean"] - lowest) * share
    mean = alone["mean"] - penalty
    if len(values) < 2:
        return {"mean": mean, "low": mean, "high": mean}
    return {"mean": mean, "low": alone["low"] - 2 * penalty, "high": alone["high"]}


def _student(values: Sequence[float]) -> dict[str, float]:
    mean, freedom, margin = statistics.fmean(values), len(values) - 1, 0.0
    if freedom > 0:
        series = 2.372271 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
        tabled = freedom <= len(_STUDENT_QUANTILES)
        quantile = _STUDENT_QUANTILES[freedom - 1] if tabled else _NORMAL_QUANTILE + series
        margin = quantile * statistics.stdev(values) / math.sqrt(len(values))
    return {"mean": mean, "low": mean - margin, "high": mean + margin}


def _wilson(successes: int, trials: int) -> dict[str, float]:
    if trials == 0:
        return {"mean": 0.0, "low": 0.0, "high": 1.0}
    share, pull = successes / trials, _NORMAL_QUANTILE**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    low, high = min(max(0.0, centre - margin), share), max(min(1.0, centre + margin), share)
    return {"mean": share, "low": low, "high": high}


def _conditions(row: Standing) -> str:
    apart = "Custom episodes, apart from the benchmark: " if row["task"] == "custom" else ""
    source = printable(row["dataset"])
    source += f" (version {row['dataset_version']})" if row["dataset_version"] else ""
    source += f", {row['split']} split" if row["split"] else ""
    return f"{apart}{row['rules']}, {row['mode']} mode, {source}"


def _cells(row: Standing) -> list[str]:
    def with_margin(name: str) -> str:
        mean, high = row[name]["mean"], row[name]["high"]
        return f"{mean:.3f} ±{high - mean:.3f}" if row["finished"] > 1 else f"{mean:.3f}"

    def before_and_after(name: str, decimals: int) -> str:
        before, after = row[f"initial_{name}"], row[f"final_{name}"]
        return "-" if before is None else f"{before:.{decimals}f} → {after:.{decimals}f}"

    percent = {name: 100 * share for name, share in row["success_rate"].items()}
    rate = "{mean:.0f}% ({low:.0f}-{high:.0f})".format(**percent)
    return [
        row["task"],
        row["agent"],
        str(row["episodes"]) + (f" ({row['unfinished']} open)" if row["unfinished"] else ""),
        *([rate, with_margin("q_delta"), with_margin("score")] if row["problems"] else ["-"] * 3),
        "-" if row["gain_recovered"] is None else f"{100 * row['gain_recovered']:.0f}%",
        before_and_after("distance", 3),
        before_and_after("iou", 2),
        f"{row['steps']:.1f}" if row["finished"] else "-",
    ]
