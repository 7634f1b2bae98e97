use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::message::{Operation, Request, decode, encode};
use crate::{Error, ErrorCode, Result, Value};

/// Requests of any kinds in one message. Each succeeds or fails by itself, but the client resends
/// them all while one's error is retryable.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Batch {
    requests: Vec<Value>,
    #[serde(skip)]
    episodes: Vec<String>,
}

/// The place of a request in its [`Batch`], and of its reply.
#[derive(Debug)]
pub struct Slot<R> {
    index: usize,
    request: PhantomData<fn() -> R>,
}

impl Batch {
    /// Appends the request, and returns the key to its reply.
    pub fn add<R: Request>(&mut self, mut request: R) -> Result<Slot<R>> {
        let index = self.requests.len();
        self.episodes.extend(request.prepare());
        let message = encode(index as u64, request)?;
        self.requests.push(rmp_serde::from_slice(&message).map_err(Error::unsendable)?);
        Ok(Slot { index, request: PhantomData })
    }
}

impl Request for Batch {
    type Reply = BatchReply;
}

impl Operation for Batch {
    const OP: &'static str = "batch";

    fn prepare(&mut self) -> Vec<String> {
        self.episodes.clone()
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct BatchReply {
    replies: Vec<Value>,
}

impl BatchReply {
    /// The reply to the request for which [`Batch::add`] returned `slot`.
    pub fn get<R: Request>(&self, slot: &Slot<R>) -> Result<R::Reply> {
        let reply = self.replies.get(slot.index).ok_or_else(|| {
            Error::new(ErrorCode::NotFound, format!("the batch has no request {}", slot.index))
        })?;
        let message = rmp_serde::to_vec(reply).map_err(Error::unreadable)?;
        match decode::<Part>(&message)?.error {
            Some(error) => Err(error),
            None => decode(&message),
        }
    }
}

/// The errors in a batch's reply or a packed row.
#[derive(Deserialize)]
pub(crate) struct Part {
    error: Option<Error>,
    #[serde(default, rename = "errors")]
    rows: Vec<Part>,
}

impl Part {
    pub fn into_retryable(self) -> Option<Error> {
        let own = self.error.filter(|error| error.retryable);
        own.or_else(|| self.rows.into_iter().find_map(Self::into_retryable))
    }
}
