//! Layouts and their scores: the parts that several messages share.

use serde::{Deserialize, Serialize};

use crate::ByteBuf;

/// `Vlm` adds the background and counts occlusion; `Llm` ignores all media.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Llm,
    Vlm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Train,
    Val,
    Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoiseKind {
    Uniform,
    Gaussian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SaliencySource {
    Given,
    Estimated,
    Generated,
}

/// One number a metric: its value or its weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Metrics<T = f64> {
    pub overlap: T,
    pub boundary: T,
    pub occlusion: T,
    pub alignment: T,
    pub spacing: T,
    pub plausibility: T,
}

/// A layout of your own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub id: Option<String>,
    /// Width and height in pixels.
    pub canvas_size: [f64; 2],
    pub elements: Vec<SampleElement>,
    pub image_path: Option<String>,
    pub saliency_image_path: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SampleElement {
    #[serde(rename = "type")]
    pub kind: String,
    /// x1, y1, x2, y2 in canvas fractions.
    pub bbox: [f64; 4],
    pub text: Option<String>,
    /// In pixels.
    pub font_size: Option<f64>,
    pub layer_image_path: Option<String>,
}

/// What an agent sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Observation {
    pub canvas: Canvas,
    /// The real canvas's width over its height.
    pub aspect: f64,
    pub elements: Vec<Element>,
    pub metrics: Metrics,
    pub quality_score: f64,
    pub initial_quality_score: f64,
    /// The steps taken, and so the number of the step that answers this observation.
    pub step: u32,
    pub max_steps: u32,
    pub noise: f64,
    pub noise_kind: NoiseKind,
    pub saliency: Option<SaliencySource>,
    pub text_feedback: Option<String>,
    /// Why the last action was invalid.
    pub action_error: Option<String>,
    /// A PNG or JPEG file.
    pub image: Option<ByteBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Canvas {
    pub width: f64,
    pub height: f64,
}

/// In canvas fractions, to 3 decimals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Element {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub cx: f64,
    pub cy: f64,
    pub w: f64,
    pub h: f64,
    pub font_size: f64,
    pub has_text: bool,
    /// cx, cy, w, h at step 0; absent under the classic rules.
    pub start: Option<[f64; 4]>,
}
