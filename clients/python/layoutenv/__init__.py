"""The client of LayoutEnv, where agents tidy layouts by discrete edits."""

from importlib.util import find_spec

from layoutenv.actions import LayoutAction, action_count
from layoutenv.env import LayoutEnv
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
from layoutenv.fleet import Fleet
from layoutenv.picture import Picture
from layoutenv.replies import (
    EpisodePage,
    EpisodeSummary,
    Grade,
    LayoutObservation,
    LayoutState,
    Measurement,
    ResetResult,
    ServerInfo,
    StepResult,
    Trajectory,
    TrajectoryStep,
)
from layoutenv.sync_env import SyncLayoutEnv

__version__ = "1.0.0"

__all__ = [
    "BadRequestError",
    "ConflictError",
    "EpisodeDoneError",
    "EpisodePage",
    "EpisodeSummary",
    "Fleet",
    "FleetError",
    "ForbiddenError",
    "Grade",
    "InternalError",
    "LayoutAction",
    "LayoutEnv",
    "LayoutEnvError",
    "LayoutObservation",
    "LayoutState",
    "Measurement",
    "NotFoundError",
    "OutOfOrderError",
    "OverloadedError",
    "Picture",
    "ResetResult",
    "ServerInfo",
    "StepResult",
    "SyncLayoutEnv",
    "TooLargeError",
    "Trajectory",
    "TrajectoryStep",
    "UnavailableError",
    "action_count",
]


def _register_with_gymnasium() -> None:
    # `gymnasium.make("layoutenv:…")` only imports this package, which may have happened before
    # Gymnasium was imported. So registering cannot wait until Gymnasium is in use.
    if find_spec("gymnasium") is None:
        return
    import gymnasium

    if "LayoutEnv-v1" not in gymnasium.registry and not gymnasium.__version__.startswith("0."):
        gymnasium.register(
            "LayoutEnv-v1",
            entry_point="layoutenv.gym:LayoutGymEnv",
            vector_entry_point="layoutenv.gym:LayoutVectorEnv",
        )


_register_with_gymnasium()
