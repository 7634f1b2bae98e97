//! A brief is the rules that a layout must meet, and a defect is one that it breaks.
//!
//! ```
//! use layoutenv::Line;
//! use layoutenv::brief::{Rule, RuleKind};
//!
//! let brief = [
//!     Rule::new(RuleKind::Stack, [0, 1]).min(0.02).max(0.05),
//!     Rule::new(RuleKind::Line, [0, 1]).anchor(Line::Left),
//! ];
//! ```

use serde::{Deserialize, Serialize};

use crate::{Direction, Line, Stretch};

/// `docs/rules.md` in LayoutEnv's manual defines each kind, and says which fields it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RuleKind {
    Inside,
    Layered,
    Stack,
    Row,
    Line,
    Centred,
    Balanced,
    Margin,
    Size,
    Stay,
    Apart,
    Clear,
    /// A value that only a later server knows.
    #[serde(other)]
    Unknown,
}

/// Lengths are fractions of the canvas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rule {
    pub kind: RuleKind,
    pub elements: Vec<u32>,
    /// An element. Without one, the rule refers to the canvas.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub w: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// The rule as a sentence, in an observation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl Rule {
    pub fn new(kind: RuleKind, elements: impl IntoIterator<Item = u32>) -> Self {
        Self {
            kind,
            elements: elements.into_iter().collect(),
            target: None,
            anchor: None,
            min: None,
            max: None,
            w: None,
            h: None,
            tolerance: None,
            text: None,
        }
    }
}

setters!(Rule { target: u32, anchor: Line, min: f64, max: f64, w: f64, h: f64, tolerance: f64 });

/// The way in which an element must change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Change {
    Move(Direction),
    Resize(Stretch),
}

/// Changing the first of `elements` by `amount` in `direction` mends it, though that may break
/// another rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Defect {
    /// The rule's place in the brief.
    pub rule: usize,
    pub kind: RuleKind,
    pub elements: Vec<u32>,
    pub direction: Change,
    pub amount: f64,
    /// The defect as a sentence.
    pub text: String,
}
