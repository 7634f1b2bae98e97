use std::fmt;

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// A malformed field, file or endpoint. An invalid action is a penalty, not this.
    BadRequest,
    /// A limit that `info` reports is exceeded.
    TooLarge,
    /// No such episode, dataset or record.
    NotFound,
    /// That step was taken with another action, or that episode began with other fields.
    Conflict,
    /// The episode has ended.
    EpisodeDone,
    /// A refused key, an oracle under `--no-oracles`, or a path that leaves the dataset folders.
    Forbidden,
    /// A fault of the server, or a reply that cannot be read.
    Internal,
    /// The step was still ahead of its episode at the deadline.
    OutOfOrder,
    /// The server was still refusing work at the deadline.
    Overloaded,
    /// No broker or no worker answered before the deadline.
    Unavailable,
    /// A code from a later server.
    #[serde(other)]
    Unknown,
}

/// The server's refusal in its own words, or a failure to reach it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    /// The request may or may not have been committed, and sending it again settles that.
    pub retryable: bool,
    /// The episode's current step, in errors about step numbers.
    pub step: Option<u32>,
}

impl Error {
    /// A failure on the client's side.
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        let retryable = code == ErrorCode::Unavailable;
        Self { code, message: message.into(), retryable, step: None }
    }

    pub(crate) fn unreadable(cause: impl fmt::Display) -> Self {
        Self::new(ErrorCode::Internal, format!("the reply is not LayoutEnv's: {cause}"))
    }

    pub(crate) fn unsendable(cause: impl fmt::Display) -> Self {
        Self::new(ErrorCode::BadRequest, format!("the request cannot be sent: {cause}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
