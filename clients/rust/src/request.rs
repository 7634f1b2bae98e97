//! A message for each operation. `None` leaves a field to the server's default.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use crate::batch::Batch;
use crate::layout::{Metrics, Mode, NoiseKind, Sample, Split};
pub use crate::packed::Packed;
use crate::{ByteBuf, SentAction, Value, reply};

const MAX_ID_BYTES: usize = 256;

/// What [`Client::call`](crate::Client::call) takes. It serialises as a map of its own fields.
pub trait Request: Serialize {
    const OP: &'static str;
    type Reply: DeserializeOwned;

    /// Makes the request safe to repeat, by drawing the ids that it lacks, and returns the episodes
    /// that it names.
    fn prepare(&mut self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PictureFormat {
    Png,
    Jpeg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PictureStyle {
    Boxes,
    Poster,
}

/// Whether observations have a picture, or which.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Picture {
    Default(bool),
    Custom {
        format: Option<PictureFormat>,
        /// Pixels on the long side.
        size: Option<u32>,
        style: Option<PictureStyle>,
    },
}

/// What decides how a layout is scored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub noise: Option<f64>,
    pub noise_kind: Option<NoiseKind>,
    pub rules: Option<String>,
    pub weights: Option<Metrics<Option<f64>>>,
    pub mode: Option<Mode>,
    pub background: Option<ByteBuf>,
    pub saliency: Option<ByteBuf>,
}

/// A reset but for the episode's id and seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub task: Option<String>,
    pub dataset: Option<String>,
    pub split: Option<Split>,
    pub record: Option<String>,
    pub record_index: Option<u32>,
    pub sample: Option<Sample>,
    pub max_steps: Option<u32>,
    pub terminal_bonus: Option<bool>,
    pub text_feedback: Option<bool>,
    pub image: Option<Picture>,
    pub run: Option<String>,
    pub agent: Option<String>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

/// Begins an episode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reset {
    pub episode_id: Option<String>,
    pub seed: Option<u64>,
    #[serde(flatten)]
    pub setup: Setup,
}

impl Reset {
    /// The default task, with that seed.
    pub fn seeded(seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::default() }
    }
}

impl Request for Reset {
    const OP: &'static str = "reset";
    type Reply = reply::Reset;

    fn prepare(&mut self) -> Vec<String> {
        vec![self.episode_id.get_or_insert_with(draw_id).clone()]
    }
}

/// Begins an episode with a copy of another's steps, by default all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    pub episode_id: String,
    pub step: Option<u32>,
    pub new_episode_id: Option<String>,
    /// This and `agent` replace the parent's labels.
    pub run: Option<String>,
    pub agent: Option<String>,
}

impl Request for Fork {
    const OP: &'static str = "fork";
    type Reply = reply::Reset;

    fn prepare(&mut self) -> Vec<String> {
        let child = self.new_episode_id.get_or_insert_with(|| draw_sibling_id(&self.episode_id));
        vec![self.episode_id.clone(), child.clone()]
    }
}

/// Takes an action, exactly once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub episode_id: String,
    /// That of the observation which the action answers.
    pub step: u32,
    pub action: SentAction,
    /// Stored with the step.
    pub note: Option<Value>,
}

impl Step {
    pub fn new(episode_id: impl Into<String>, step: u32, action: impl Into<SentAction>) -> Self {
        Self { episode_id: episode_id.into(), step, action: action.into(), note: None }
    }
}

/// The observation now, or at an earlier step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub episode_id: String,
    pub step: Option<u32>,
    pub image: Option<Picture>,
}

/// Q after each action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lookahead {
    pub episode_id: String,
}

/// The unrounded state, for agents that simulate by themselves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub episode_id: String,
}

/// The benchmark's verdict on the episode so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub episode_id: String,
}

/// The episode's start and steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trajectory {
    pub episode_id: String,
    /// Leaves out the steps up to this one.
    pub after: Option<u32>,
    pub limit: Option<u32>,
}

/// Scores `sample` as if an episode had reached it from `start`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub sample: Sample,
    pub start: Option<Sample>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

/// Which of the stored episodes come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Oldest,
    Newest,
}

/// One page of the stored episodes, by default the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Episodes {
    pub run: Option<String>,
    pub agent: Option<String>,
    pub task: Option<String>,
    pub rules: Option<String>,
    pub done: Option<bool>,
    pub success: Option<bool>,
    /// Milliseconds since 1970, as `created_at` is. `until` itself is left out.
    pub since: Option<i64>,
    pub until: Option<i64>,
    pub order: Option<Order>,
    pub cursor: Option<String>,
    pub limit: Option<u32>,
}

/// The server's version, tasks, datasets and limits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Info {}

macro_rules! operation {
    ($name:ident, $op:literal $(, $episode:ident)?) => {
        impl Request for $name {
            const OP: &'static str = $op;
            type Reply = reply::$name;

            $(fn prepare(&mut self) -> Vec<String> {
                vec![self.$episode.clone()]
            })?
        }
    };
}

operation!(Step, "step", episode_id);
operation!(State, "state", episode_id);
operation!(Lookahead, "lookahead", episode_id);
operation!(Snapshot, "snapshot", episode_id);
operation!(Grade, "grade", episode_id);
operation!(Trajectory, "trajectory", episode_id);
operation!(Measure, "measure");
operation!(Episodes, "episodes");
operation!(Info, "info");

/// A request as it travels. The id comes early, so that even a refusal to parse can repeat it.
#[derive(Serialize)]
pub(crate) struct Envelope<R> {
    op: &'static str,
    id: u64,
    #[serde(flatten)]
    fields: R,
}

impl<R: Request> Envelope<R> {
    pub(crate) fn encode(id: u64, fields: R) -> crate::Result<Vec<u8>> {
        rmp_serde::to_vec_named(&Self { op: R::OP, id, fields }).map_err(crate::Error::unsendable)
    }
}

/// A random episode id. Add `:0`, `:1` and so on for the rows of a [`Packed`].
pub fn draw_id() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has no random numbers");
    format!("{:032x}", u128::from_le_bytes(bytes))
}

/// A new id in the same shard as `sibling`, as far as the limit on ids allows.
fn draw_sibling_id(sibling: &str) -> String {
    let shard_key = sibling.split_once(':').map_or(sibling, |(key, _)| key);
    let id = format!("{shard_key}:{}", draw_id());
    if id.len() <= MAX_ID_BYTES { id } else { draw_id() }
}
