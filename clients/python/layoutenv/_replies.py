"""What the server answers. Fields that a later server adds are ignored."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, TypedDict, TypeVar

from layoutenv._actions import LayoutAction
from layoutenv._picture import Picture

_R = TypeVar("_R", bound="Reply")


class Element(TypedDict):
    """Centre and size are fractions of the canvas; y grows downward.

    They are None while the episode hides its boxes.
    """

    id: int
    type: str
    cx: float
    cy: float
    w: float
    h: float
    font_size: float
    has_text: bool
    start: list[float] | None  # cx, cy, w, h at step 0, where the rules depend on it.
    text: str | None


class _RuleBase(TypedDict):
    kind: str
    elements: list[int]
    text: str


class Rule(_RuleBase, total=False):
    """One rule of a brief. Each kind has only some of these keys."""

    target: int
    anchor: str
    min: float
    max: float
    w: float
    h: float
    tolerance: float


class Defect(TypedDict):
    """A broken rule. Changing the first of the elements by `amount` in `direction` mends it."""

    rule: int  # Its place in the brief.
    kind: str
    elements: list[int]
    direction: str
    amount: float
    text: str


class Metrics(TypedDict):
    overlap: float
    boundary: float
    occlusion: float
    alignment: float
    spacing: float
    plausibility: float


class TaskInfo(TypedDict):
    min_elements: int
    max_elements: int
    noise: float
    max_steps: int
    threshold: float
    show: list[str]


class Reply:
    """A dataclass whose fields have the names that they have on the wire.

    They have no order, so that a later version may add some anywhere.
    """

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @classmethod
    def from_wire(cls: type[_R], body: Mapping[str, Any]) -> _R:
        """From a reply as `request` returns it."""
        reply = object.__new__(cls)
        for name in cls.__dataclass_fields__:
            setattr(reply, name, body.get(name))
        for name, convert in _NESTED.items():
            if name in cls.__dataclass_fields__ and (value := body.get(name)) is not None:
                setattr(reply, name, convert(value))
        return reply


@dataclass(slots=True, kw_only=True)
class LayoutObservation(Reply):
    """While an episode hides its score, both qualities and each of the metrics are None."""

    canvas: dict[str, float]
    elements: list[Element]
    metrics: Metrics
    step: int
    max_steps: int
    quality_score: float
    initial_quality_score: float
    text_feedback: str | None
    action_error: str | None
    aspect: float
    noise: float
    noise_kind: str
    saliency: str | None
    track: str | None
    #: These two are None while they are hidden, and under a ruleset without a brief.
    brief: list[Rule] | None
    defects: list[Defect] | None
    image: Picture | None

    @property
    def rendered_image_base64(self) -> str | None:
        return None if self.image is None else base64.b64encode(self.image).decode()

    def model_dump(self) -> dict[str, Any]:
        """The fields as JSON holds them, as OpenEnv's programs ask for them."""
        fields = asdict(self)
        del fields["image"]
        return {**fields, "rendered_image_base64": self.rendered_image_base64}


@dataclass(slots=True, kw_only=True)
class GatewayObservation(LayoutObservation):
    """What comes through a gateway, with the further fields of OpenEnv's observations."""

    image_path: str | None
    reward: float
    done: bool


@dataclass(slots=True, kw_only=True)
class ResetResult(Reply):
    episode_id: str
    task: str
    seed: int
    rules: str
    weights: Metrics
    noise: float
    canvas_size: list[float]
    parent: str | None
    reward: float
    done: bool
    observation: LayoutObservation


@dataclass(slots=True, kw_only=True)
class _Outcome(Reply):
    reward: float
    raw_reward: float
    done: bool
    terminated: bool
    truncated: bool


@dataclass(slots=True, kw_only=True)
class StepResult(_Outcome):
    observation: LayoutObservation


@dataclass(slots=True, kw_only=True)
class LayoutState(Reply):
    """The properties are the fields of OpenEnv's state."""

    episode_id: str
    done: bool
    observation: LayoutObservation

    @property
    def step_count(self) -> int:
        return self.observation.step

    @property
    def elements(self) -> list[Element]:
        return self.observation.elements

    @property
    def previous_quality(self) -> float:
        """What the next step's reward is measured from."""
        return self.observation.quality_score

    @property
    def initial_quality(self) -> float:
        return self.observation.initial_quality_score

    def model_dump(self) -> dict[str, Any]:
        names = ("episode_id", "step_count", "elements", "previous_quality", "initial_quality")
        return {name: getattr(self, name) for name in names}


@dataclass(slots=True, kw_only=True)
class Measurement(Reply):
    metrics: Metrics
    quality_score: float
    saliency: str | None
    reward: float  # Q, less a little for each element that is in line with nothing.


@dataclass(slots=True, kw_only=True)
class EpisodeSummary(Reply):
    episode_id: str
    created_at: int  # Milliseconds since 1970.
    run: str | None
    agent: str | None
    task: str
    rules: str
    mode: str
    dataset: str | None
    split: str | None
    seed: int
    parent: str | None
    steps: int
    done: bool
    initial_quality: float
    final_quality: float
    q_delta: float
    score: float
    success: bool


@dataclass(slots=True, kw_only=True)
class Grade(EpisodeSummary):
    """The comparisons with the design are None until the end, and where no design is known."""

    track: str | None
    defects: int | None  # How many are left, under a ruleset with a brief.
    #: The sums of these keys of the steps' notes, where a note has them.
    prompt_tokens: int | None
    completion_tokens: int | None
    design_quality: float | None
    initial_distance: float | None
    final_distance: float | None
    initial_iou: float | None
    final_iou: float | None


@dataclass(slots=True, kw_only=True)
class TrajectoryStep(_Outcome):
    step: int
    action: LayoutAction
    quality_score: float
    metrics: Metrics
    action_error: str | None
    note: Any


@dataclass(slots=True, kw_only=True)
class Trajectory:
    start: LayoutObservation
    steps: list[TrajectoryStep]

    @classmethod
    def from_wire(cls, body: Mapping[str, Any]) -> Trajectory:
        steps = [TrajectoryStep.from_wire(step) for step in body["steps"]]
        return cls(start=LayoutObservation.from_wire(body["start"]), steps=steps)


@dataclass(slots=True, kw_only=True)
class EpisodePage(Reply):
    episodes: list[EpisodeSummary]
    cursor: str | None  # Asks for the next page; None on the last.


@dataclass(slots=True, kw_only=True)
class ServerInfo(Reply):
    ready: bool
    version: str
    protocol: int
    workers: int
    shards: int
    limits: dict[str, int]
    rules: list[str]
    default_rules: str
    tasks: dict[str, TaskInfo]
    datasets: dict[str, Any]
    generator: str
    oracles: bool
    rulesets: dict[str, Any]


def _observation(body: Mapping[str, Any]) -> LayoutObservation:
    return (GatewayObservation if "image_path" in body else LayoutObservation).from_wire(body)


# The fields that are not plain data. Each name has one meaning in all replies.
_NESTED: dict[str, Any] = {
    "observation": _observation,
    "image": Picture,
    "action": LayoutAction.from_wire,
    "episodes": lambda page: [EpisodeSummary.from_wire(episode) for episode in page],
}
