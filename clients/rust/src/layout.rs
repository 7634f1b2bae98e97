//! Layouts and their scores: the parts that several messages share.

use serde::{Deserialize, Serialize};

use crate::brief::{Defect, Rule};

/// `Vlm` adds the background and counts occlusion; `Llm` ignores all media.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    Llm,
    Vlm,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Split {
    Train,
    Val,
    Test,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoiseKind {
    Uniform,
    Gaussian,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SaliencySource {
    Given,
    Estimated,
    Generated,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

/// A track of the benchmark, which sets the actions, the step limit and what is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Track {
    Discrete,
    Language,
    Vision,
    Picture,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

/// A part of an observation that an episode shows, or else hides until its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    Boxes,
    Brief,
    Defects,
    Score,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

/// One number per metric: its value or its weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics<T = f64> {
    pub overlap: T,
    pub boundary: T,
    pub occlusion: T,
    pub alignment: T,
    pub spacing: T,
    pub plausibility: T,
}

impl<T> Metrics<T> {
    fn map<U>(self, convert: fn(T) -> U) -> Metrics<U> {
        Metrics {
            overlap: convert(self.overlap),
            boundary: convert(self.boundary),
            occlusion: convert(self.occlusion),
            alignment: convert(self.alignment),
            spacing: convert(self.spacing),
            plausibility: convert(self.plausibility),
        }
    }
}

/// Metrics whose values may be hidden.
pub(crate) mod hidden_metrics {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Metrics;
    use crate::hidden::{or_nan, shown};

    pub fn serialize<S: Serializer>(metrics: &Metrics, to: S) -> Result<S::Ok, S::Error> {
        metrics.map(shown).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Metrics, D::Error> {
        Ok(Metrics::deserialize(from)?.map(or_nan))
    }
}

/// The magnitude of each metric's weight. `None` keeps the ruleset's weight.
pub type Weights = Metrics<Option<f64>>;

setters!(Weights {
    overlap: f64,
    boundary: f64,
    occlusion: f64,
    alignment: f64,
    spacing: f64,
    plausibility: f64,
});

/// A layout of your own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    pub id: Option<String>,
    /// Width and height in pixels.
    pub canvas_size: [f64; 2],
    pub elements: Vec<SampleElement>,
    pub image_path: Option<String>,
    pub saliency_image_path: Option<String>,
    /// Rules of your own. An element's id is its place in `elements`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brief: Option<Vec<Rule>>,
}

impl Sample {
    pub fn new(canvas_size: [f64; 2], elements: impl IntoIterator<Item = SampleElement>) -> Self {
        Self { canvas_size, elements: elements.into_iter().collect(), ..Self::default() }
    }
}

setters!(Sample {
    id: into String,
    image_path: into String,
    saliency_image_path: into String,
    brief: into Vec<Rule>,
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SampleElement {
    #[serde(rename = "type")]
    pub kind: String,
    /// x1, y1, x2, y2 in canvas fractions.
    pub bbox: [f64; 4],
    pub text: Option<String>,
    /// In pixels.
    pub font_size: Option<f64>,
    pub layer_image_path: Option<String>,
    /// It never moves, and keeps its size.
    pub locked: Option<bool>,
    /// Elements with the same name here move as one.
    pub group: Option<String>,
}

impl SampleElement {
    pub fn new(kind: impl Into<String>, bbox: [f64; 4]) -> Self {
        Self { kind: kind.into(), bbox, ..Self::default() }
    }
}

setters!(SampleElement {
    text: into String,
    font_size: f64,
    layer_image_path: into String,
    locked: bool,
    group: into String,
});

/// What an agent sees. While the score is hidden, the metrics and both qualities are NaN.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Observation {
    pub canvas: Canvas,
    /// The real canvas's width over its height.
    pub aspect: f64,
    pub elements: Vec<Element>,
    #[serde(with = "hidden_metrics")]
    pub metrics: Metrics,
    #[serde(with = "crate::hidden")]
    pub quality_score: f64,
    #[serde(with = "crate::hidden")]
    pub initial_quality_score: f64,
    /// The steps taken, and so the number of the step that answers this observation.
    pub step: u32,
    pub max_steps: u32,
    pub noise: f64,
    pub noise_kind: NoiseKind,
    pub saliency: Option<SaliencySource>,
    pub track: Option<Track>,
    /// This and `defects` are absent while they are hidden, and under rulesets without a brief.
    pub brief: Option<Vec<Rule>>,
    /// The worst first. An episode succeeds if it ends with none.
    pub defects: Option<Vec<Defect>>,
    pub text_feedback: Option<String>,
    /// Why the last action was invalid.
    pub action_error: Option<String>,
    /// A PNG or JPEG file.
    #[serde(with = "serde_bytes", default)]
    pub image: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Canvas {
    pub width: f64,
    pub height: f64,
}

/// In canvas fractions, to 3 decimals. While the boxes are hidden, `cx`, `cy`, `w` and `h` are NaN.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Element {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(with = "crate::hidden")]
    pub cx: f64,
    #[serde(with = "crate::hidden")]
    pub cy: f64,
    #[serde(with = "crate::hidden")]
    pub w: f64,
    #[serde(with = "crate::hidden")]
    pub h: f64,
    pub font_size: f64,
    pub has_text: bool,
    /// cx, cy, w, h at step 0; absent under the classic rules, and while the boxes are hidden.
    pub start: Option<[f64; 4]>,
    /// Absent under rulesets without a brief. A long one is cut short.
    pub text: Option<String>,
}
