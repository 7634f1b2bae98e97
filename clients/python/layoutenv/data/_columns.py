"""The columns of the two tables, with their Arrow types. `json` is text that holds JSON."""

from typing import Literal

Rows = Literal["steps", "episodes"]


def _columns(**names_by_type: str) -> dict[str, str]:
    return {name: kind for kind, names in names_by_type.items() for name in names.split()}


TYPES: dict[Rows, dict[str, str]] = {
    "steps": _columns(
        string="episode_id run agent task rules track mode action param magnitude action_error",
        int64="seed step element_id action_index",
        bool="copied done terminated truncated",
        float64="cx cy w h reward raw_reward quality_score q_change "
        "overlap boundary occlusion alignment spacing plausibility",
        json="target_id element_ids edits note observation next_observation",
    ),
    "episodes": _columns(
        string="episode_id run agent task rules track mode dataset split parent noise_kind",
        int64="created_at seed steps invalid_actions fork_step elements max_steps "
        "defects prompt_tokens completion_tokens",
        bool="done success terminated truncated terminal_bonus",
        float64="initial_quality final_quality q_delta score design_quality initial_distance "
        "final_distance initial_iou final_iou total_reward noise",
        json="show brief defects_left notes type_codes observations actions named_actions rewards "
        "defect_rows",
    ),
}

#: The column that, together with `episode_id`, identifies an export of each kind of row.
KEY: dict[Rows, str] = {"steps": "step", "episodes": "steps"}

#: The columns of JSON that an export has without `--notes` or `--observations`.
USUAL_JSON = ("target_id", "element_ids", "edits", "show", "brief", "defects_left")
OPTIONAL_INTEGERS = ("action_index", "fork_step", "defects", "prompt_tokens", "completion_tokens")
#: Texts that are never absent. In any other column, an empty cell of CSV is null.
MAY_BE_EMPTY = ("action", "param", "magnitude")
