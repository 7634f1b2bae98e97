use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, ready};

use serde::de::DeserializeOwned;
use tokio::sync::{mpsc, oneshot};

use crate::connection::Connection;
use crate::message::{Request, decode, encode};
use crate::outbox::Submission;
use crate::{Error, ErrorCode, Options, Result};

const MAX_MESSAGE_BYTES: usize = 32 << 20;

/// A connection to a broker. Clones share it, on any thread, and it closes with the last clone and
/// the last [`Pending`].
#[derive(Clone, Debug)]
pub struct Client {
    submissions: mpsc::UnboundedSender<Submission>,
    next_id: Arc<AtomicU64>,
}

impl Client {
    /// [`connect_with`](Self::connect_with) the default options.
    pub fn connect(endpoint: &str) -> Result<Self> {
        Self::connect_with(endpoint, Options::default())
    }

    /// Does not wait for a broker, which may start later. Several brokers of one store, with
    /// commas between their endpoints, take over from each other.
    ///
    /// # Panics
    /// Outside a Tokio runtime with I/O and timers. The connection is a task of that runtime.
    pub fn connect_with(endpoint: &str, options: Options) -> Result<Self> {
        if options.max_in_flight == 0 || options.resend_after.is_zero() {
            let message = format!("max_in_flight and resend_after must be above 0 in {options:?}");
            return Err(Error::new(ErrorCode::BadRequest, message));
        }
        let (submissions, inbox) = mpsc::unbounded_channel();
        tokio::spawn(Connection::open(endpoint, options, inbox)?);
        Ok(Self { submissions, next_id: Arc::default() })
    }

    /// Queues the request now, without waiting for the result to be awaited. Requests that name the
    /// same episode run in the order of their calls, and all others concurrently.
    pub fn call<R: Request>(&self, mut request: R) -> Pending<R::Reply> {
        let (answer, receiver) = oneshot::channel();
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let episodes = request.prepare();
        // Sending fails only if the connection's task has ended, which `Pending` reports.
        match encode(id, request).and_then(within_limit) {
            Ok(message) => {
                drop(self.submissions.send(Submission { id, message, episodes, answer }))
            }
            Err(error) => drop(answer.send(Err(error))),
        }
        Pending { receiver, _client: self.clone(), reply: PhantomData }
    }
}

/// Refuses a message above the limit, since the broker might disconnect without giving an error.
fn within_limit(message: Vec<u8>) -> Result<Vec<u8>> {
    let size = message.len();
    if size <= MAX_MESSAGE_BYTES {
        return Ok(message);
    }
    let complaint = format!("the request has {size} bytes, and the limit is {MAX_MESSAGE_BYTES}");
    Err(Error::new(ErrorCode::TooLarge, complaint))
}

/// The future reply to a call. Dropping it does not withdraw the request, since later steps of the
/// episode may rely on it.
#[derive(Debug)]
#[must_use = "the request is sent regardless, but its error would go unseen"]
pub struct Pending<T> {
    receiver: oneshot::Receiver<Result<Vec<u8>>>,
    _client: Client,
    reply: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let answer = ready!(Pin::new(&mut self.receiver).poll(context)).unwrap_or_else(|_| {
            Err(Error::new(ErrorCode::Unavailable, "the client's runtime has shut down"))
        });
        Poll::Ready(answer.and_then(|message| decode(&message)))
    }
}
