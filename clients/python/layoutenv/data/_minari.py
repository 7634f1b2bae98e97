"""Minari datasets whose episodes are what `layoutenv.gym` gave, or would have given."""

from __future__ import annotations

import dataclasses
import shutil
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from layoutenv._actions import action_count
from layoutenv._options import OLDER_RULES
from layoutenv.data._output import check_outside_stores, withheld_permissions, withhold
from layoutenv.data._source import (
    ExportError,
    Selection,
    Source,
    json_rows,
    name_of,
    open_export,
    require,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Row = Mapping[str, Any]

_STEPS_IN_BUFFER = 4000
# Where all episodes agree on one of these, the dataset's environment has it too.
_CONDITIONS = ("task", "rules", "mode", "terminal_bonus")
_LABELS = ("episode_id", "run", "agent", "task", "rules", "mode", "parent", "fork_step", "success")


def to_minari(
    source: Source,
    dataset_id: str,
    *,
    max_elements: int | None = None,
    metadata: Mapping[str, Any] | None = None,
    **selection: Unpack[Selection],
) -> Any:
    """Streams episodes into a new local `minari.MinariDataset`, and returns it.

    An episode without a step is left out, and an unfinished one is a truncated failure. The
    actions are flat indices, so an episode with a valid action that has none is refused. An
    invalid action without an index becomes the last one, which edits padding and is invalid too.

    Episodes under standard-v2 give LayoutEnv-v2, and older ones LayoutEnv-v1. A dataset cannot have
    both, so choose with `played_under`. `dataset.storage.get_episode_metadata` gives each episode's
    seed, id, labels and success.

    Args:
        source: A store, or the JSON Lines of `export --rows episodes --observations`.
        dataset_id: Such as "layoutenv/easy/greedy-v0".
        max_elements: The rows to which layouts are padded. By default the fewest that will do.
        metadata: Further arguments of `minari.create_dataset_from_buffers`, such as `author`.
        selection: Which of a store's episodes.
    """
    minari = require("minari", "minari")
    dataset_path = require("minari.storage", "minari").get_dataset_path(dataset_id)
    require("minari.dataset.minari_dataset", "minari").parse_dataset_id(dataset_id)
    if dataset_path.exists():
        raise ValueError(f"the Minari dataset {dataset_id} exists; delete it, or raise the version")
    check_outside_stores(dataset_path)

    with _episode_rows(source, selection, observations=False) as rows:
        needed, conditions, has_brief = _survey(rows)
    if needed == 0:
        raise ExportError(f"{name_of(source)} has no such episode with a step")
    max_elements = max_elements or needed
    withheld = withheld_permissions(source)
    try:
        dataset = _create(dataset_id, max_elements, conditions, has_brief, metadata or {})
        withhold(withheld, dataset_path)  # Restrict access before any episode is written.
        with _episode_rows(source, selection, observations=True) as rows:
            for group in _groups(rows):
                first = dataset.storage.total_episodes
                dataset.storage.update_episodes([_buffer(row, max_elements) for row in group])
                dataset.storage.update_episode_metadata(
                    map(_labels, group),
                    range(first, first + len(group)),
                )
        withhold(withheld, *dataset_path.rglob("*"))
    except BaseException as error:
        # A partial dataset would look complete, so it is removed, unless another process made it.
        if not (isinstance(error, FileExistsError) or f"{dataset_id} already exists" in str(error)):
            shutil.rmtree(dataset_path, ignore_errors=True)
        raise
    return minari.load_dataset(dataset_id)


@contextmanager
def _episode_rows(
    source: Source, selection: Selection, *, observations: bool
) -> Iterator[Iterator[_Row]]:
    name = name_of(source)
    wanted = {"steps", "done", "elements", "invalid_actions", *_CONDITIONS, *_LABELS}
    wanted |= {"observations", "type_codes", "actions", "rewards"} if observations else set()

    def checked(row: _Row) -> _Row:
        if missing := wanted - row.keys():
            raise ExportError(
                f"{name} has no {min(missing)}; a Minari dataset needs the JSON Lines of "
                "`layoutenv export --rows episodes --observations`"
            )
        return row

    flags = {"rows": "episodes", "observations": observations}
    with open_export(source, selection, flags) as stream:
        yield (row for row in map(checked, json_rows(stream, name)) if row["steps"] > 0)


def _survey(rows: Iterator[_Row]) -> tuple[int, dict[str, Any], bool]:
    """The rows that the episodes need, the conditions that they share, and whether with a brief."""
    needed = 0
    seen: dict[str, set[Any]] = {name: set() for name in (*_CONDITIONS, "track")}
    for row in rows:
        # An invalid action needs an element that does not exist: see `_actions`.
        needed = max(needed, row["elements"] + (row["invalid_actions"] > 0))
        for name, values in seen.items():
            values.add(row.get(name))  # Exports of release 1.0 have no track.
    newer = seen["rules"].difference(OLDER_RULES)
    if newer and newer != seen["rules"]:
        raise ExportError(
            f"observations under {' and '.join(sorted(seen['rules']))} have different spaces; "
            "choose one with played_under"
        )
    shared = {name: values.pop() for name, values in seen.items() if len(values) == 1}
    conditions = {name: value for name, value in shared.items() if value not in ("custom", None)}
    return needed, conditions, bool(newer)


def _create(
    dataset_id: str,
    max_elements: int,
    conditions: _Row,
    has_brief: bool,
    metadata: Mapping[str, Any],
) -> Any:
    import gymnasium

    from layoutenv.gym._spaces import observation_space

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"`\w+` is set to None|env_spec is None")
        dataset = require("minari", "minari").create_dataset_from_buffers(
            dataset_id,
            [],
            observation_space=observation_space(max_elements, has_defects=has_brief),
            action_space=gymnasium.spaces.Discrete(action_count(max_elements)),
            **metadata,
        )
    # Given the environment at creation, Minari would start a fleet only to ask for its spaces.
    spec = gymnasium.spec("LayoutEnv-v2" if has_brief else "LayoutEnv-v1")
    arguments = {**spec.kwargs, "scaled": False, "max_elements": max_elements, **conditions}
    spec = dataclasses.replace(spec, kwargs=arguments)
    dataset.storage.update_metadata({"env_spec": spec.to_json()})
    return dataset


def _labels(row: _Row) -> dict[str, Any]:
    labels = {key: row[key] for key in (*_LABELS, "track") if row.get(key) is not None}
    return labels | {"success": row["success"] and row["done"]}


def _groups(rows: Iterator[_Row]) -> Iterator[list[_Row]]:
    group, steps = [], 0
    for row in rows:
        group.append(row)
        steps += row["steps"]
        if steps >= _STEPS_IN_BUFFER:
            yield group
            group, steps = [], 0
    if group:
        yield group


def _buffer(row: _Row, max_elements: int) -> Any:
    import numpy as np

    observations = _observations(row, max_elements)
    actions = _actions(row, max_elements)
    last = np.arange(row["steps"]) == row["steps"] - 1
    # As in the Gymnasium environment, a step limit that pays the bonus terminates.
    terminated = row["terminated"] or (row["truncated"] and row["terminal_bonus"])
    quality, initial = observations["status"][:, :2].astype(np.float64).T
    return require("minari.data_collector", "minari").EpisodeBuffer(
        seed=row["seed"],
        observations=observations,
        actions=np.array(actions, np.int64),
        rewards=np.array(row["rewards"], np.float32).astype(np.float64),
        terminations=last & terminated,
        truncations=last & (not terminated),
        infos={"quality": quality, "q_delta": quality - initial},
    )


def _actions(row: _Row, max_elements: int) -> list[int]:
    """An action outside the space becomes the space's last, which is just as invalid there."""
    count = action_count(max_elements)
    outside = [index is None or index >= count for index in row["actions"]]
    for step, (out, after) in enumerate(zip(outside, row["observations"][1:], strict=True), 1):
        if out and after["action_error"] is None:
            raise ExportError(
                f"step {step} of episode {row['episode_id']!r} has no flat index, and a Minari "
                "dataset has only those; select episodes that use the five discrete actions alone, "
                "as on the discrete track"
            )
    if any(outside) and row["elements"] == max_elements:
        raise ValueError(
            f"episode {row['episode_id']!r} has an invalid action, for which a layout without "
            f"padding has no index; give max_elements={max_elements + 1}"
        )
    return [count - 1 if out else index for index, out in zip(row["actions"], outside, strict=True)]


def _observations(row: _Row, max_elements: int) -> dict[str, Any]:
    import numpy as np

    from layoutenv.gym._spaces import DEFECT_ROW, ELEMENT_COLUMNS, METRIC_COLUMNS, STATUS_COLUMNS

    seen, count = row["observations"], row["elements"]
    if count > max_elements:
        raise ValueError(
            f"episode {row['episode_id']!r} has {count} elements; max_elements is {max_elements}"
        )
    now = ELEMENT_COLUMNS[:5]
    elements = np.zeros((len(seen), max_elements, len(ELEMENT_COLUMNS)), np.float32)
    elements[:, :count, :5] = [[[e[name] for name in now] for e in o["elements"]] for o in seen]
    elements[:, :, 5:] = elements[0, :, :4]
    types = np.zeros((len(seen), max_elements), np.uint8)
    types[:, :count] = row["type_codes"]
    arrays = {
        "elements": elements,
        "types": types,
        "mask": (types != 0).astype(np.int8),
        "metrics": np.array([[o["metrics"][m] for m in METRIC_COLUMNS] for o in seen], np.float32),
        "status": np.array([[o[name] for name in STATUS_COLUMNS] for o in seen], np.float32),
    }
    if row["rules"] not in OLDER_RULES:
        arrays["defects"] = np.zeros((len(seen), max_elements, *DEFECT_ROW), np.float32)
        arrays["defects"][:, :count] = np.reshape(row["defect_rows"], (-1, count, *DEFECT_ROW))
        _hide(arrays, row)
    return arrays


def _hide(arrays: dict[str, Any], row: _Row) -> None:
    """An export shows everything, but in Gymnasium what is hidden is 0 until the episode ends."""
    playing = slice(-1 if row["done"] else None)
    if "boxes" not in row["show"]:
        arrays["elements"][playing, :, :4] = arrays["elements"][playing, :, 5:] = 0
    if "score" not in row["show"]:
        arrays["metrics"][playing] = arrays["status"][playing, :2] = 0
    if "brief" not in row["show"] or "defects" not in row["show"]:
        arrays["defects"][playing] = 0
