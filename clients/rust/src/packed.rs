use serde::{Deserialize, Serialize};

use crate::Error;
use crate::request::{Operation, Request, Setup};

/// Resets and steps many episodes in one message and one commit. Each vector has an item a row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Packed {
    /// All equal up to a first `:`.
    pub episode_ids: Vec<String>,
    /// The step's number, or [`RESET`](Self::RESET).
    #[serde(with = "array")]
    pub steps: Vec<i32>,
    /// Flat indices, which resets ignore.
    #[serde(with = "array")]
    pub actions: Vec<i32>,
    /// For the resets. A negative one is drawn, and so are all where this is empty.
    #[serde(with = "array", default, skip_serializing_if = "Vec::is_empty")]
    pub seeds: Vec<i64>,
    pub reset: Option<Setup>,
    /// The width of the reply's arrays.
    pub max_elements: Option<u32>,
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
});

impl Request for Packed {
    type Reply = PackedReply;
}

impl Operation for Packed {
    const OP: &'static str = "packed";

    fn prepare(&mut self) -> Vec<String> {
        self.episode_ids.clone()
    }
}

/// Row-major arrays for n episodes. Padding, and the rows that failed, are zeros.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PackedReply {
    /// n × max_elements × 9: cx, cy, w, h, font size, and the start's cx, cy, w, h.
    #[serde(with = "array")]
    pub elements: Vec<f32>,
    /// n × max_elements: a code of the element's type from 1 to 127, plus 128 if it has text.
    #[serde(with = "serde_bytes")]
    pub types: Vec<u8>,
    /// n × 6, in the order of [`Metrics`](crate::layout::Metrics).
    #[serde(with = "array")]
    pub metrics: Vec<f32>,
    /// n × 6: Q, the initial Q, step, max_steps, noise, aspect.
    #[serde(with = "array")]
    pub status: Vec<f32>,
    #[serde(with = "array")]
    pub rewards: Vec<f32>,
    #[serde(with = "array")]
    pub terminated: Vec<bool>,
    #[serde(with = "array")]
    pub truncated: Vec<bool>,
    /// None is retryable: the client resends the message while one is.
    pub errors: Vec<RowError>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RowError {
    pub index: usize,
    pub error: Error,
}

/// A vector as a binary field of little-endian numbers.
pub(crate) mod array {
    use serde::{Deserialize, Deserializer, Serializer, de};
    use serde_bytes::ByteBuf;

    pub trait Item: Copy {
        fn write(self, bytes: &mut Vec<u8>);
        /// `bytes` has the size of one item.
        fn read(bytes: &[u8]) -> Self;
    }

    macro_rules! numbers {
        ($($number:ty),*) => {$(
            impl Item for $number {
                fn write(self, bytes: &mut Vec<u8>) {
                    bytes.extend(self.to_le_bytes());
                }
                fn read(bytes: &[u8]) -> Self {
                    Self::from_le_bytes(bytes.try_into().expect("one item's bytes"))
                }
            }
        )*};
    }
    numbers!(i32, i64, f32);

    impl Item for bool {
        fn write(self, bytes: &mut Vec<u8>) {
            bytes.push(self.into());
        }
        fn read(bytes: &[u8]) -> Self {
            bytes[0] != 0
        }
    }

    pub fn serialize<T: Item, S: Serializer>(items: &[T], to: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::with_capacity(size_of_val(items));
        items.iter().for_each(|item| item.write(&mut bytes));
        to.serialize_bytes(&bytes)
    }

    pub fn deserialize<'de, T: Item, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
        let bytes = ByteBuf::deserialize(from)?;
        let items = bytes.chunks_exact(size_of::<T>());
        if !items.remainder().is_empty() {
            return Err(de::Error::invalid_length(bytes.len(), &"a whole number of items"));
        }
        Ok(items.map(T::read).collect())
    }
}
