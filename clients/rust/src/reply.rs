//! The successful reply to each [request](crate::request). Unknown fields are ignored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use crate::batch::BatchReply as Batch;
use crate::brief::Rule;
use crate::layout::{Metrics, Mode, NoiseKind, Observation, Part, SaliencySource, Split, Track};
pub use crate::packed::{PackedReply as Packed, RowError, ScaledArrays};
pub use crate::status::{Counts, Histogram, Status, WorkerStatus};
use crate::{NamedAction, Value};

/// A new episode, from a reset or a fork.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reset {
    pub episode_id: String,
    pub task: String,
    pub seed: u64,
    pub rules: String,
    pub weights: Metrics,
    pub noise: f64,
    pub canvas_size: [f64; 2],
    pub parent: Option<String>,
    pub reward: f64,
    pub done: bool,
    pub observation: Observation,
}

/// A step's reward, and whether the step ended the episode.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    pub reward: f64,
    pub raw_reward: f64,
    pub done: bool,
    pub terminated: bool,
    pub truncated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub observation: Observation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    pub done: bool,
    pub observation: Observation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lookahead {
    /// Q after each action, by [flat index](crate::Action::index).
    pub quality: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    Playing,
    Terminated,
    Truncated,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    pub rules: String,
    pub weights: Metrics,
    pub terminal_bonus: bool,
    pub max_steps: u32,
    pub step: u32,
    pub ending: Ending,
    pub canvas_size: [f64; 2],
    pub noise: f64,
    pub noise_kind: NoiseKind,
    pub elements: Vec<SnapshotElement>,
    pub saliency: Option<SaliencyMap>,
    /// Empty under rulesets without one.
    #[serde(default)]
    pub brief: Vec<Rule>,
    /// If not, the brief is inferred from the start.
    #[serde(default)]
    pub has_design: bool,
}

/// Boxes are cx, cy, w, h.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SnapshotElement {
    #[serde(rename = "type")]
    pub kind: String,
    pub font_size: f64,
    pub has_text: bool,
    pub start: [f64; 4],
    #[serde(rename = "box")]
    pub current: [f64; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SaliencyMap {
    pub width: u32,
    pub height: u32,
    /// Row by row.
    #[serde(with = "crate::packed::array")]
    pub values: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measure {
    pub metrics: Metrics,
    pub quality_score: f64,
    /// Q, less a little for each element that is in line with nothing.
    pub reward: f64,
    pub saliency: Option<SaliencySource>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    pub episode_id: String,
    /// Milliseconds since 1970.
    pub created_at: i64,
    pub run: Option<String>,
    pub agent: Option<String>,
    pub task: String,
    pub rules: String,
    pub mode: Mode,
    pub dataset: Option<String>,
    pub split: Option<Split>,
    pub seed: u64,
    pub parent: Option<String>,
    pub steps: u32,
    pub done: bool,
    pub initial_quality: f64,
    pub final_quality: f64,
    pub q_delta: f64,
    pub score: f64,
    pub success: bool,
}

/// The comparisons with the design are there once the episode is done, where the design is known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grade {
    #[serde(flatten)]
    pub summary: Summary,
    pub track: Option<Track>,
    /// How many are left. Absent while they are hidden, and under rulesets without a brief.
    pub defects: Option<u32>,
    /// This and `completion_tokens` are the sums of those keys of the steps' notes.
    pub prompt_tokens: Option<i64>,
    pub completion_tokens: Option<i64>,
    pub design_quality: Option<f64>,
    pub initial_distance: Option<f64>,
    pub final_distance: Option<f64>,
    pub initial_iou: Option<f64>,
    pub final_iou: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trajectory {
    pub start: Observation,
    pub steps: Vec<TrajectoryStep>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrajectoryStep {
    /// The step's number, counted from 1.
    pub step: u32,
    #[serde(deserialize_with = "NamedAction::deserialize_stored")]
    pub action: NamedAction,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// This and the metrics are NaN while the score is hidden.
    #[serde(with = "crate::hidden")]
    pub quality_score: f64,
    #[serde(with = "crate::layout::hidden_metrics")]
    pub metrics: Metrics,
    pub action_error: Option<String>,
    pub note: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Episodes {
    pub episodes: Vec<Summary>,
    /// Pass this to get the next page. It is `None` on the last page.
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    pub min_elements: u32,
    pub max_elements: u32,
    pub noise: f64,
    pub max_steps: u32,
    pub threshold: f64,
    /// What its observations show before the end.
    pub show: Option<Vec<Part>>,
}

/// What the workers offer is empty or absent until one has joined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Info {
    /// Whether every shard is served.
    pub ready: bool,
    pub version: String,
    pub protocol: u32,
    pub workers: u32,
    pub shards: u32,
    pub limits: BTreeMap<String, u64>,
    pub rules: Vec<String>,
    pub default_rules: Option<String>,
    pub tasks: BTreeMap<String, Task>,
    pub datasets: BTreeMap<String, Value>,
    pub generator: Option<String>,
    pub oracles: Option<bool>,
    /// Each ruleset's actions, reward and verdict, by its name.
    #[serde(default)]
    pub rulesets: BTreeMap<String, Value>,
}
