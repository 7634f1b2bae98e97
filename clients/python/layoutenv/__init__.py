"""The client of LayoutEnv, where agents tidy layouts by editing them.

What is public is what this package and its modules without a leading underscore list in `__all__`.
"""

from importlib.util import find_spec

from layoutenv._actions import LayoutAction, action_count
from layoutenv._engine import Assessment, Refinement, check, measure, refine
from layoutenv._env import LayoutEnv
from layoutenv._fleet import Fleet, find_program
from layoutenv._options import (
    Conditions,
    ContainerOptions,
    EpisodeFilter,
    EpisodeOptions,
    FleetOptions,
    PictureOptions,
    ResetOptions,
    Sample,
)
from layoutenv._picture import Picture
from layoutenv._replies import (
    Defect,
    Element,
    EpisodePage,
    EpisodeSummary,
    GatewayObservation,
    Grade,
    LayoutObservation,
    LayoutState,
    Measurement,
    Metrics,
    ResetResult,
    Rule,
    ServerInfo,
    StepResult,
    TaskInfo,
    Trajectory,
    TrajectoryStep,
)
from layoutenv._sync_env import SyncLayoutEnv
from layoutenv.errors import (
    BadRequestError,
    ConflictError,
    EpisodeDoneError,
    FleetError,
    ForbiddenError,
    InternalError,
    LayoutEnvError,
    NotFoundError,
    OutOfOrderError,
    OverloadedError,
    TooLargeError,
    UnavailableError,
)
from layoutenv.grader import TaskGrade, grade_episode

__version__ = "2.0.0"

__all__ = [
    "Assessment",
    "BadRequestError",
    "Conditions",
    "ConflictError",
    "ContainerOptions",
    "Defect",
    "Element",
    "EpisodeDoneError",
    "EpisodeFilter",
    "EpisodeOptions",
    "EpisodePage",
    "EpisodeSummary",
    "Fleet",
    "FleetError",
    "FleetOptions",
    "ForbiddenError",
    "GatewayObservation",
    "Grade",
    "InternalError",
    "LayoutAction",
    "LayoutEnv",
    "LayoutEnvError",
    "LayoutObservation",
    "LayoutState",
    "Measurement",
    "Metrics",
    "NotFoundError",
    "OutOfOrderError",
    "OverloadedError",
    "Picture",
    "PictureOptions",
    "Refinement",
    "ResetOptions",
    "ResetResult",
    "Rule",
    "Sample",
    "ServerInfo",
    "StepResult",
    "SyncLayoutEnv",
    "TaskGrade",
    "TaskInfo",
    "TooLargeError",
    "Trajectory",
    "TrajectoryStep",
    "UnavailableError",
    "action_count",
    "check",
    "find_program",
    "grade_episode",
    "measure",
    "refine",
]


def _register_with_gymnasium() -> None:
    # `gymnasium.make("layoutenv:…")` only imports this package, which may have happened before
    # Gymnasium was imported. So registering cannot wait until Gymnasium is in use.
    if find_spec("gymnasium") is None:
        return
    import gymnasium

    for version in ("v1", "v2"):
        name = f"LayoutEnv-{version}"
        if name not in gymnasium.registry and not gymnasium.__version__.startswith("0."):
            gymnasium.register(
                name,
                entry_point="layoutenv.gym:LayoutGymEnv",
                vector_entry_point="layoutenv.gym:LayoutVectorEnv",
                kwargs={"rules": f"standard-{version}", "scaled": version == "v2"},
            )


_register_with_gymnasium()
