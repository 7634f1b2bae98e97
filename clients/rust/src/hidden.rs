//! A number that an episode hides is nil on the wire, and NaN here.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<S: Serializer>(number: &f64, to: S) -> Result<S::Ok, S::Error> {
    shown(*number).serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    Option::deserialize(from).map(or_nan)
}

pub fn shown(number: f64) -> Option<f64> {
    (!number.is_nan()).then_some(number)
}

pub fn or_nan(number: Option<f64>) -> f64 {
    number.unwrap_or(f64::NAN)
}
