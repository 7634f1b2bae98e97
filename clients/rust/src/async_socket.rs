use std::os::fd::RawFd;
use std::task::{Context, Poll};

use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

pub(crate) type Failure = Box<dyn std::error::Error>;

/// A ZeroMQ socket that wakes a Tokio task. Its descriptor signals only changes, and any use of the
/// socket can consume the signal, so each poll of the task must end with a call of `wake_on`.
pub(crate) struct AsyncSocket {
    /// This field comes first, so that it is deregistered before the socket closes.
    descriptor: AsyncFd<RawFd>,
    pub socket: zmq::Socket,
}

impl AsyncSocket {
    pub fn new(context: &zmq::Context, kind: zmq::SocketType) -> Result<Self, Failure> {
        let socket = context.socket(kind)?;
        socket.set_linger(0)?;
        socket.set_rcvhwm(0)?; // A full queue of a monitor's events would block libzmq's thread.
        let raw = socket.get_fd()?;
        // SAFETY: the socket keeps its descriptor open for life, and is dropped after the `AsyncFd`.
        #[allow(unsafe_code)]
        let descriptor = unsafe { AsyncFd::register_with_interest(raw, Interest::READABLE) }?;
        Ok(Self { descriptor, socket })
    }

    /// Wakes the task as soon as one of `awaited` holds, which may be now.
    pub fn wake_on(&self, awaited: zmq::PollEvents, context: &mut Context<'_>) {
        while let Poll::Ready(Ok(mut signal)) = self.descriptor.poll_read_ready(context) {
            signal.clear_ready();
        }
        // An error means that a signal interrupted the call, so the task must poll again.
        if self.socket.get_events().unwrap_or(awaited).intersects(awaited) {
            context.waker().wake_by_ref();
        }
    }

    pub fn receive(&self) -> Option<Vec<u8>> {
        self.socket.recv_bytes(zmq::DONTWAIT).ok()
    }
}
