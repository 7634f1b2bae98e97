use serde::{Deserialize, Deserializer, Serialize};

const EDITS_PER_ELEMENT: u64 = 31;
const FIRST_RESIZE: u64 = 12;
const FIRST_ALIGN: u64 = 24;
const SNAP: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Stretch {
    Wider,
    Narrower,
    Taller,
    Shorter,
}

/// The edge or axis that is aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Line {
    Left,
    CenterX,
    Right,
    Top,
    CenterY,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Magnitude {
    Small,
    Medium,
    Large,
}

/// A discrete edit of the element with that id, or the end of the episode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    NoOp,
    Move(u32, Direction, Magnitude),
    Resize(u32, Stretch, Magnitude),
    Align(u32, Line),
    Snap(u32),
}

impl Action {
    /// The flat index, which is also the action's place in a `lookahead`.
    pub fn index(self) -> u64 {
        let (element, edit) = match self {
            Self::NoOp => return 0,
            Self::Move(element, way, size) => (element, 3 * way as u64 + size as u64),
            Self::Resize(element, way, size) => {
                (element, FIRST_RESIZE + 3 * way as u64 + size as u64)
            }
            Self::Align(element, line) => (element, FIRST_ALIGN + line as u64),
            Self::Snap(element) => (element, SNAP),
        };
        1 + EDITS_PER_ELEMENT * u64::from(element) + edit
    }

    /// The inverse of [`index`](Self::index).
    pub fn from_index(index: u32) -> Self {
        use Direction::{Down, Left, Right, Up};
        use Stretch::{Narrower, Shorter, Taller, Wider};

        let Some(rest) = index.checked_sub(1) else { return Self::NoOp };
        let element = rest / EDITS_PER_ELEMENT as u32;
        let edit = u64::from(rest) % EDITS_PER_ELEMENT;
        let way = (edit % FIRST_RESIZE / 3) as usize;
        let size = [Magnitude::Small, Magnitude::Medium, Magnitude::Large][(edit % 3) as usize];
        let lines =
            [Line::Left, Line::CenterX, Line::Right, Line::Top, Line::CenterY, Line::Bottom];
        match edit {
            0..FIRST_RESIZE => Self::Move(element, [Up, Down, Left, Right][way], size),
            FIRST_RESIZE..FIRST_ALIGN => {
                Self::Resize(element, [Wider, Narrower, Taller, Shorter][way], size)
            }
            FIRST_ALIGN..SNAP => Self::Align(element, lines[(edit - FIRST_ALIGN) as usize]),
            _ => Self::Snap(element),
        }
    }
}

/// What an ALIGN aligns to. An element's id converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    Canvas,
    #[serde(untagged)]
    Element(i64),
}

impl From<i64> for Target {
    fn from(element_id: i64) -> Self {
        Self::Element(element_id)
    }
}

/// An action in words, as a language model writes it and a trajectory shows it. It may be invalid.
///
/// Older rulesets and the discrete track refuse an action that has any of the optional fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct NamedAction {
    pub element_id: i64,
    pub action: String,
    pub param: String,
    pub magnitude: String,
    /// This and the next three are what a PLACE sets, in canvas fractions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cx: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub w: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_id: Option<Target>,
    /// Elements that move as one, in place of `element_id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element_ids: Option<Vec<i64>>,
    /// Those of a LIST, which is how a trajectory shows a [`SentAction::List`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Vec<SentAction>>,
}

// No server takes or sends an action with a NaN.
impl Eq for NamedAction {}

impl NamedAction {
    pub fn new(element_id: i64, action: impl Into<String>, param: impl Into<String>) -> Self {
        Self { element_id, action: action.into(), param: param.into(), ..Self::default() }
    }

    /// A PLACE, which needs at least one of `cx`, `cy`, `w` and `h`.
    pub fn place(element_id: i64) -> Self {
        Self::new(element_id, "PLACE", "NONE")
    }

    /// Reads a stored action. An invalid one may have optional fields of any type, and then
    /// comes without them.
    pub(crate) fn deserialize_stored<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Stored {
            Whole(NamedAction),
            Names { element_id: i64, action: String, param: String, magnitude: String },
        }
        Ok(match Stored::deserialize(from)? {
            Stored::Whole(action) => action,
            Stored::Names { element_id, action, param, magnitude } => {
                Self::new(element_id, action, param).magnitude(magnitude)
            }
        })
    }
}

setters!(NamedAction {
    magnitude: into String,
    cx: f64,
    cy: f64,
    w: f64,
    h: f64,
    target_id: into Target,
    element_ids: into Vec<i64>,
});

impl Default for NamedAction {
    fn default() -> Self {
        Self {
            element_id: 0,
            action: "NO_OP".into(),
            param: "NONE".into(),
            magnitude: "MEDIUM".into(),
            cx: None,
            cy: None,
            w: None,
            h: None,
            target_id: None,
            element_ids: None,
            edits: None,
        }
    }
}

/// Any form in which a step carries its action. A vector or an array of actions converts into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum SentAction {
    Index(i64),
    /// Edits that are taken in order as one step, all or nothing. The last may be NO_OP.
    List(Vec<SentAction>),
    Named(NamedAction),
}

impl From<Action> for SentAction {
    fn from(action: Action) -> Self {
        Self::Index(action.index() as i64)
    }
}

impl From<NamedAction> for SentAction {
    fn from(action: NamedAction) -> Self {
        Self::Named(action)
    }
}

impl<T: Into<SentAction>> From<Vec<T>> for SentAction {
    fn from(edits: Vec<T>) -> Self {
        Self::List(edits.into_iter().map(T::into).collect())
    }
}

impl<T: Into<SentAction>, const N: usize> From<[T; N]> for SentAction {
    fn from(edits: [T; N]) -> Self {
        Vec::from(edits).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_are_those_of_the_protocol() {
        assert_eq!(Action::NoOp.index(), 0);
        assert_eq!(Action::Move(0, Direction::Left, Magnitude::Large).index(), 9);
        assert_eq!(Action::Resize(1, Stretch::Narrower, Magnitude::Small).index(), 47);
        assert_eq!(Action::Align(2, Line::CenterY).index(), 91);
        assert_eq!(Action::Snap(3).index(), 124);
    }

    #[test]
    fn every_index_has_its_own_action() {
        for index in (0..100).chain([u32::MAX]) {
            assert_eq!(Action::from_index(index).index(), u64::from(index));
        }
    }
}
