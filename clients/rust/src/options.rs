use std::time::Duration;

use crate::KeySource;

/// The time limits, request limit and keys of a [`Client`](crate::Client).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// This long after its call, a request fails with its last retryable error, or as
    /// [`Unavailable`](crate::ErrorCode::Unavailable). It may still have been committed.
    pub deadline: Duration,
    /// A request is sent again after this long a silence, and at once when the connection breaks.
    pub resend_after: Duration,
    /// Further requests wait in the client.
    pub max_in_flight: usize,
    /// While every broker refuses these, or their lack, requests fail as
    /// [`Forbidden`](crate::ErrorCode::Forbidden).
    pub keys: KeySource,
}

setters!(Options {
    deadline: Duration,
    resend_after: Duration,
    max_in_flight: usize,
    keys: into KeySource,
});

impl Default for Options {
    fn default() -> Self {
        Self {
            deadline: Duration::from_secs(60),
            resend_after: Duration::from_secs(10),
            max_in_flight: 4096,
            keys: KeySource::Environment,
        }
    }
}
