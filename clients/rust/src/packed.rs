use serde::{Deserialize, Serialize};

use crate::Error;

/// Row-major arrays for n episodes. Padding, what is hidden, and the rows that failed are zeros.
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
    /// The rows that failed for good. The client resends the message while any error is retryable.
    pub errors: Vec<RowError>,
    /// n × max_elements × 7 × 4, if asked for. For each metric's rules, how far the element must go
    /// right, left, down and up; then how much wider, narrower, taller and shorter it must become.
    #[serde(with = "optional_array", default)]
    pub defects: Option<Vec<f32>>,
    /// If asked for.
    #[serde(default)]
    pub scaled: Option<ScaledArrays>,
}

/// The arrays of Gymnasium's `LayoutEnv-v2`, which the manual's page on Python describes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScaledArrays {
    /// n × max_elements × 10.
    #[serde(with = "array")]
    pub elements: Vec<f32>,
    /// n × 4.
    #[serde(with = "array")]
    pub progress: Vec<f32>,
    /// n × max_elements × 7 × 4.
    #[serde(with = "array")]
    pub defects: Vec<f32>,
    /// n × max_elements × 4.
    #[serde(with = "array")]
    pub room: Vec<f32>,
    /// n × (1 + max_elements) sets of bits.
    #[serde(with = "array")]
    pub allowed: Vec<u32>,
    /// The rows that reset × max_elements × 6 × 6.
    #[serde(with = "array")]
    pub brief: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RowError {
    pub index: usize,
    pub error: Error,
}

/// An [`array`](mod@array), or nil.
mod optional_array {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::array;

    pub fn serialize<S: Serializer>(items: &Option<Vec<f32>>, to: S) -> Result<S::Ok, S::Error> {
        match items {
            Some(items) => array::serialize(items, to),
            None => to.serialize_none(),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<f32>>, D::Error> {
        #[derive(Deserialize)]
        struct Items(#[serde(with = "array")] Vec<f32>);
        Ok(Option::deserialize(from)?.map(|Items(items)| items))
    }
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
    numbers!(i32, u32, i64, f32);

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
