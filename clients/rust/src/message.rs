//! What all requests have in common, and the encoding of messages as MessagePack.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// What [`Client::call`](crate::Client::call) takes. Only this crate's messages implement it.
pub trait Request: Operation {
    type Reply: DeserializeOwned;
}

/// A request that serialises as a map of its fields. It is not exported, which seals [`Request`].
pub trait Operation: Serialize {
    const OP: &'static str;

    /// Makes the request safe to repeat, by drawing the ids that it lacks, and returns the
    /// episodes that it names.
    fn prepare(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// A request as it is sent. The id comes early, so that the reply to a malformed one can have it.
#[derive(Serialize)]
struct Envelope<R> {
    op: &'static str,
    id: u64,
    #[serde(flatten)]
    fields: R,
}

pub(crate) fn encode<R: Request>(id: u64, fields: R) -> Result<Vec<u8>> {
    rmp_serde::to_vec_named(&Envelope { op: R::OP, id, fields }).map_err(Error::unsendable)
}

pub(crate) fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T> {
    rmp_serde::from_slice(message).map_err(Error::unreadable)
}
