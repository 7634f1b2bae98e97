//! A message for each operation. `None` leaves a field to the server's default.
//!
//! ```
//! use layoutenv::layout::{Mode, Weights};
//! use layoutenv::request::{PictureOptions, Reset};
//!
//! let reset = Reset::seeded(7)
//!     .task("hard")
//!     .mode(Mode::Vlm)
//!     .weights(Weights::default().overlap(3.0))
//!     .image(PictureOptions::default().size(224));
//! assert_eq!(reset.setup.conditions.mode, Some(Mode::Vlm));
//! ```

// A server refuses a field that it does not know, so one added after 1.0 must be left out of the
// message while it is `None`.

use serde::{Deserialize, Serialize};

pub use crate::batch::Batch;
use crate::layout::{Mode, NoiseKind, Part, Sample, Split, Track, Weights};
use crate::message::Operation;
pub use crate::message::Request;
use crate::packed::array;
use crate::{SentAction, Value, reply};

const MAX_ID_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PictureFormat {
    Png,
    Jpeg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PictureStyle {
    Boxes,
    Poster,
    /// The poster, with each element outlined and tagged with its id.
    Marked,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PictureOptions {
    pub format: Option<PictureFormat>,
    /// Pixels on the long side.
    pub size: Option<u32>,
    pub style: Option<PictureStyle>,
}

setters!(PictureOptions { format: PictureFormat, size: u32, style: PictureStyle });

/// Whether observations have a picture, or which. A `bool` and [`PictureOptions`] convert into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Picture {
    Default(bool),
    Custom(PictureOptions),
}

impl From<bool> for Picture {
    fn from(wanted: bool) -> Self {
        Self::Default(wanted)
    }
}

impl From<PictureOptions> for Picture {
    fn from(options: PictureOptions) -> Self {
        Self::Custom(options)
    }
}

/// What decides how a layout is scored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    pub noise: Option<f64>,
    pub noise_kind: Option<NoiseKind>,
    pub rules: Option<String>,
    pub weights: Option<Weights>,
    pub mode: Option<Mode>,
    /// A file's content, in place of the sample's `image_path`.
    #[serde(with = "serde_bytes", default)]
    pub background: Option<Vec<u8>>,
    /// A file's content, in place of the sample's `saliency_image_path`.
    #[serde(with = "serde_bytes", default)]
    pub saliency: Option<Vec<u8>>,
}

/// The setters of [`Conditions`], for a type that has them at that path.
macro_rules! condition_setters {
    ($($target:tt)*) => {
        setters!($($target)* {
            noise: f64,
            noise_kind: NoiseKind,
            rules: into String,
            weights: Weights,
            mode: Mode,
            background: into Vec<u8>,
            saliency: into Vec<u8>,
        });
    };
}

condition_setters!(Conditions);

/// The fields of a reset, except for the episode's id and seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    pub task: Option<String>,
    pub dataset: Option<String>,
    pub split: Option<Split>,
    pub record: Option<String>,
    pub record_index: Option<u32>,
    pub sample: Option<Sample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<Track>,
    /// What observations show before the end, in place of the task's and the track's choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show: Option<Vec<Part>>,
    pub max_steps: Option<u32>,
    pub terminal_bonus: Option<bool>,
    pub text_feedback: Option<bool>,
    pub image: Option<Picture>,
    pub run: Option<String>,
    pub agent: Option<String>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

/// The setters of [`Setup`], for a type that has them at that path.
macro_rules! setup_setters {
    ($($target:tt)*) => {
        setters!($($target)* {
            task: into String,
            dataset: into String,
            split: Split,
            record: into String,
            record_index: u32,
            sample: Sample,
            track: Track,
            show: into Vec<Part>,
            max_steps: u32,
            terminal_bonus: bool,
            text_feedback: bool,
            image: into Picture,
            run: into String,
            agent: into String,
        });
    };
}

setup_setters!(Setup);
condition_setters!(Setup[conditions]);

/// Begins an episode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reset {
    pub episode_id: Option<String>,
    pub seed: Option<u64>,
    #[serde(flatten)]
    pub setup: Setup,
}

setters!(Reset {
    episode_id: into String,
    seed: u64,
    setup: Setup,
});
setup_setters!(Reset[setup]);
condition_setters!(Reset[setup.conditions]);

impl Reset {
    /// The default task, with that seed.
    pub fn seeded(seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::default() }
    }
}

/// Begins an episode with a copy of another's steps, by default all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fork {
    pub episode_id: String,
    pub step: Option<u32>,
    pub new_episode_id: Option<String>,
    /// This and `agent` replace the parent's labels.
    pub run: Option<String>,
    pub agent: Option<String>,
}

setters!(Fork {
    step: u32,
    new_episode_id: into String,
    run: into String,
    agent: into String,
});

impl Request for Fork {
    type Reply = reply::Reset;
}

impl Operation for Fork {
    const OP: &'static str = "fork";

    fn prepare(&mut self) -> Vec<String> {
        let child = self.new_episode_id.get_or_insert_with(|| draw_sibling_id(&self.episode_id));
        vec![self.episode_id.clone(), child.clone()]
    }
}

/// Takes an action, exactly once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    pub episode_id: String,
    /// The step number of the observation that the action responds to.
    pub step: u32,
    pub action: SentAction,
    /// Stored with the step.
    pub note: Option<Value>,
}

setters!(Step {
    note: into Value,
});

impl Step {
    pub fn new(episode_id: impl Into<String>, step: u32, action: impl Into<SentAction>) -> Self {
        Self { episode_id: episode_id.into(), step, action: action.into(), note: None }
    }
}

/// Resets and steps many episodes in one message and one commit. Each vector has one item per row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Packed {
    /// The ids must all have the same text before their first `:`.
    pub episode_ids: Vec<String>,
    /// The step's number, or [`RESET`](Self::RESET).
    #[serde(with = "array")]
    pub steps: Vec<i32>,
    /// Flat indices, which resets ignore.
    #[serde(with = "array")]
    pub actions: Vec<i32>,
    /// The resets' seeds. The server draws a seed where it is negative, or where this is empty.
    #[serde(with = "array", default, skip_serializing_if = "Vec::is_empty")]
    pub seeds: Vec<i64>,
    pub reset: Option<Setup>,
    /// The width of the reply's arrays.
    pub max_elements: Option<u32>,
    /// Whether the reply has the defects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defects: Option<bool>,
    /// Whether the reply has the scaled arrays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scaled: Option<bool>,
}

impl Packed {
    pub const RESET: i32 = -1;

    /// A row for each episode id, step number (or [`RESET`](Self::RESET)) and flat index.
    pub fn new<S: Into<String>>(rows: impl IntoIterator<Item = (S, i32, i32)>) -> Self {
        let mut packed = Self::default();
        for (episode_id, step, action) in rows {
            packed.episode_ids.push(episode_id.into());
            packed.steps.push(step);
            packed.actions.push(action);
        }
        packed
    }
}

setters!(Packed {
    seeds: into Vec<i64>,
    reset: Setup,
    max_elements: u32,
    defects: bool,
    scaled: bool,
});

/// The observation now, or at an earlier step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    pub episode_id: String,
    pub step: Option<u32>,
    pub image: Option<Picture>,
}

setters!(State {
    step: u32,
    image: into Picture,
});

/// Q after each action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lookahead {
    pub episode_id: String,
}

/// The unrounded state, for agents that simulate by themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    pub episode_id: String,
}

/// The benchmark's verdict on the episode so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grade {
    pub episode_id: String,
}

/// The episode's start and steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trajectory {
    pub episode_id: String,
    /// Leaves out the steps up to this one.
    pub after: Option<u32>,
    pub limit: Option<u32>,
}

setters!(Trajectory { after: u32, limit: u32 });

/// Scores `sample` as if an episode had reached it from `start`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measure {
    pub sample: Sample,
    pub start: Option<Sample>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

impl Measure {
    pub fn new(sample: Sample) -> Self {
        Self { sample, ..Self::default() }
    }
}

setters!(Measure { start: Sample });
condition_setters!(Measure[conditions]);

/// Which of the stored episodes come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    Oldest,
    Newest,
}

/// One page of the stored episodes, by default the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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

setters!(Episodes {
    run: into String,
    agent: into String,
    task: into String,
    rules: into String,
    done: bool,
    success: bool,
    since: i64,
    until: i64,
    order: Order,
    cursor: into String,
    limit: u32,
});

/// The server's version, tasks, datasets and limits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Info {}

/// How the broker and its workers are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {}

/// Gives a request its reply type, its name on the wire and, optionally, its `prepare` method.
macro_rules! operation {
    ($name:ident, $op:literal $(, |$request:ident| $episodes:expr)?) => {
        impl Request for $name {
            type Reply = reply::$name;
        }

        impl Operation for $name {
            const OP: &'static str = $op;

            $(fn prepare(&mut self) -> Vec<String> {
                let $request = self;
                $episodes
            })?
        }
    };
}

operation!(Reset, "reset", |request| vec![request.episode_id.get_or_insert_with(draw_id).clone()]);
operation!(Packed, "packed", |request| request.episode_ids.clone());
operation!(Step, "step", |request| vec![request.episode_id.clone()]);
operation!(State, "state", |request| vec![request.episode_id.clone()]);
operation!(Lookahead, "lookahead", |request| vec![request.episode_id.clone()]);
operation!(Snapshot, "snapshot", |request| vec![request.episode_id.clone()]);
operation!(Grade, "grade", |request| vec![request.episode_id.clone()]);
operation!(Trajectory, "trajectory", |request| vec![request.episode_id.clone()]);
operation!(Measure, "measure");
operation!(Episodes, "episodes");
operation!(Info, "info");
operation!(Status, "status");

macro_rules! new_from_episode_id {
    ($($name:ident),*) => {$(
        impl $name {
            #[allow(clippy::needless_update)]
            pub fn new(episode_id: impl Into<String>) -> Self {
                Self { episode_id: episode_id.into(), ..Self::default() }
            }
        }
    )*};
}

new_from_episode_id!(Fork, State, Lookahead, Snapshot, Grade, Trajectory);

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
