//! The task that joins an [`Outbox`] to a socket and a clock.

use std::os::fd::RawFd;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::Interest;
use tokio::io::unix::AsyncFd;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, Sleep, sleep_until};

use crate::outbox::{Outbox, Submission};
use crate::{Error, ErrorCode, Options, Result};

const EVENTS: &str = "inproc://events";
/// After this many replies, the runtime's other tasks get a turn.
const REPLIES_PER_TURN: usize = 256;

type Failure = Box<dyn std::error::Error>;

/// A socket that wakes a task. Its descriptor signals only changes, and any use of the socket can
/// swallow the signal, so a turn must end with a look at the socket's events.
struct Watched {
    descriptor: AsyncFd<RawFd>, // First, so that it is deregistered while it is still open.
    socket: zmq::Socket,
}

impl Watched {
    fn new(context: &zmq::Context, kind: zmq::SocketType) -> std::result::Result<Self, Failure> {
        let socket = context.socket(kind)?;
        socket.set_linger(0)?;
        let raw = socket.get_fd()?;
        // SAFETY: the socket keeps its descriptor open for life, and is dropped after the `AsyncFd`.
        #[allow(unsafe_code)]
        let descriptor = unsafe { AsyncFd::register_with_interest(raw, Interest::READABLE) }?;
        Ok(Self { descriptor, socket })
    }

    /// Wakes the task as soon as one of `awaited` holds, which may be now.
    fn wake_on(&self, awaited: zmq::PollEvents, context: &mut Context<'_>) {
        while let Poll::Ready(Ok(mut signal)) = self.descriptor.poll_read_ready(context) {
            signal.clear_ready();
        }
        // An error is an interruption by a signal, which calls for another look too.
        if self.socket.get_events().unwrap_or(awaited).intersects(awaited) {
            context.waker().wake_by_ref();
        }
    }

    fn receive(&self) -> Option<Vec<u8>> {
        self.socket.recv_bytes(zmq::DONTWAIT).ok()
    }
}

/// A future that ends when no sender of submissions is left.
pub(crate) struct Connection {
    broker: Watched,
    disconnections: Watched,
    inbox: UnboundedReceiver<Submission>,
    outbox: Outbox,
    alarm: Pin<Box<Sleep>>,
}

impl Connection {
    pub fn open(
        endpoint: &str,
        options: Options,
        inbox: UnboundedReceiver<Submission>,
    ) -> Result<Self> {
        let (broker, disconnections) = make_sockets(endpoint.contains('[')).map_err(|cause| {
            Error::new(ErrorCode::Internal, format!("cannot make a socket: {cause}"))
        })?;
        let connection = Self {
            broker,
            disconnections,
            inbox,
            outbox: Outbox::new(endpoint, options),
            alarm: Box::pin(sleep_until(Instant::now())),
        };
        // The bindings panic on a NUL.
        if endpoint.contains('\0') || connection.broker.socket.connect(endpoint).is_err() {
            let message =
                format!("endpoint: {endpoint:?} must be like tcp://127.0.0.1:5555 or ipc://PATH");
            return Err(Error::new(ErrorCode::BadRequest, message));
        }
        Ok(connection)
    }
}

fn make_sockets(ipv6: bool) -> std::result::Result<(Watched, Watched), Failure> {
    let context = zmq::Context::new();
    let broker = Watched::new(&context, zmq::DEALER)?;
    let disconnections = Watched::new(&context, zmq::PAIR)?;
    let socket = &broker.socket;
    // The socket takes nothing while there is no broker, so nothing stale waits in it for the next.
    socket.set_immediate(true)?;
    socket.set_rcvhwm(0)?;
    socket.set_ipv6(ipv6)?;
    // libzmq's own thread sends and answers these, however busy either program is.
    socket.set_heartbeat_ivl(5_000)?;
    socket.set_heartbeat_timeout(20_000)?;
    socket.monitor(EVENTS, zmq::SocketEvent::DISCONNECTED as i32)?;
    disconnections.socket.connect(EVENTS)?;
    Ok((broker, disconnections))
}

impl Drop for Connection {
    fn drop(&mut self) {
        // An event for a monitor that has closed would block libzmq's thread, and so the context's
        // end. The bindings can stop a monitor only by replacing it with one of no events.
        let _ = self.broker.socket.monitor("inproc://no-events", 0);
    }
}

impl Future for Connection {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Self { broker, disconnections, inbox, outbox, alarm } = self.get_mut();
        let now = Instant::now();
        while let Poll::Ready(submission) = inbox.poll_recv(context) {
            match submission {
                Some(submission) => outbox.submit(submission, now),
                None => return Poll::Ready(()),
            }
        }
        let replies = std::iter::from_fn(|| broker.receive()).take(REPLIES_PER_TURN);
        // No request may time out while its reply is waiting to be read.
        if replies.map(|reply| outbox.receive(reply, now)).count() < REPLIES_PER_TURN {
            outbox.advance(now);
        }
        if std::iter::from_fn(|| disconnections.receive()).count() > 0 {
            outbox.resend_all();
        }
        let all_sent =
            outbox.flush(now, |message| broker.socket.send(message, zmq::DONTWAIT).is_ok());

        let awaited = if all_sent { zmq::POLLIN } else { zmq::POLLIN | zmq::POLLOUT };
        broker.wake_on(awaited, context);
        disconnections.wake_on(zmq::POLLIN, context);
        if let Some(time) = outbox.next_alarm() {
            alarm.as_mut().reset(time);
            if alarm.as_mut().poll(context).is_ready() {
                context.waker().wake_by_ref();
            }
        }
        Poll::Pending
    }
}
