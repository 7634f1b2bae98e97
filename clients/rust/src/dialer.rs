//! A socket to one broker, which finds out whether the broker refuses us or cannot be reached.
//!
//! A broker whose key is not the one we expect cannot read our handshake, and just disconnects. So
//! does a port forwarder without a broker behind it. After such a failure we therefore open a plain
//! second connection, the probe, and read ZeroMQ's greeting from it. If handshakes keep failing
//! while the probe stays open, a live broker is refusing them.

use std::mem;
use std::time::Duration;

use tokio::time::Instant;
use zmq::SocketEvent;

use crate::async_socket::{AsyncSocket, Failure};
use crate::{Error, ErrorCode, Keys, Result};

const REDIAL_PAUSE: Duration = Duration::from_secs(1);
const REFUSAL_LIFETIME: Duration = Duration::from_secs(3);
/// This is far below the 30 s after which a handshake with a frozen broker fails too.
const PROBE_LIFETIME: Duration = Duration::from_secs(10);
/// The first failure may predate the probe's greeting, and the last may mean that the broker died.
const FAILURES_FOR_REFUSAL: u32 = 3;

/// ZMTP's signature and major version, to which a peer answers with its whole greeting.
const GREETING_START: &[u8] = b"\xff\0\0\0\0\0\0\0\x01\x7f\x03";
const GREETING_BYTES: usize = 64;
const MECHANISM_OFFSET: usize = 12;

const DISCONNECTED: u16 = SocketEvent::DISCONNECTED as u16;
const SUCCEEDED: u16 = SocketEvent::HANDSHAKE_SUCCEEDED as u16;
const FAILED_SILENTLY: u16 = SocketEvent::HANDSHAKE_FAILED_NO_DETAIL as u16;
const FAILED_PROTOCOL: u16 = SocketEvent::HANDSHAKE_FAILED_PROTOCOL as u16;
const FAILED_AUTH: u16 = SocketEvent::HANDSHAKE_FAILED_AUTH as u16;
/// libzmq's `ZMQ_PROTOCOL_ERROR_ZMTP_MECHANISM_MISMATCH`.
const MECHANISM_MISMATCH: u32 = 0x1100_0002;

/// Connects to one broker, and keeps trying even after the broker has refused it.
pub(crate) struct Dialer {
    pub broker: AsyncSocket,
    /// The socket's connection events. Call [`update`](Self::update) when this has messages.
    pub events: AsyncSocket,
    pub is_up: bool,
    was_ever_up: bool,
    /// Why the broker refuses us, and when that reason expires.
    refusal: Option<(String, Instant)>,
    context: zmq::Context,
    endpoint: String,
    has_keys: bool,
    probe: Option<Probe>,
    redial_at: Option<Instant>,
}

impl Dialer {
    pub fn start(endpoint: &str, keys: Option<&Keys>) -> Result<Self> {
        // libzmq resolves names on a context's thread, so sharing one would delay other brokers.
        let context = zmq::Context::new();
        let (broker, events) = make_sockets(&context, endpoint, keys).map_err(|cause| {
            Error::new(ErrorCode::Internal, format!("cannot make a socket: {cause}"))
        })?;
        let dialer = Self {
            broker,
            events,
            is_up: false,
            was_ever_up: false,
            refusal: None,
            context,
            endpoint: endpoint.to_owned(),
            has_keys: keys.is_some(),
            probe: None,
            redial_at: None,
        };
        // The bindings panic on a NUL.
        if endpoint.contains('\0') || dialer.broker.socket.connect(endpoint).is_err() {
            let message =
                format!("endpoint: {endpoint:?} must be like tcp://127.0.0.1:5555 or ipc://PATH");
            return Err(Error::new(ErrorCode::BadRequest, message));
        }
        Ok(dialer)
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_ref().map(|(reason, _)| reason.as_str())
    }

    /// Handles the socket's events, and returns whether a connection broke.
    pub fn update(&mut self, now: Instant) -> bool {
        self.refusal.take_if(|(_, expiry)| now >= *expiry);
        let (mut broke, mut failed_silently) = (false, false);
        while let Ok(frames) = self.events.socket.recv_multipart(zmq::DONTWAIT) {
            let [a, b, c, d, e, f] = frames[0][..] else { continue };
            match (u16::from_ne_bytes([a, b]), u32::from_ne_bytes([c, d, e, f])) {
                (DISCONNECTED, _) => broke |= mem::take(&mut self.is_up),
                (SUCCEEDED, _) => {
                    // libzmq reports a disconnection before it closes the pipe, so requests that
                    // were resent at once may have been lost too.
                    broke |= mem::replace(&mut self.was_ever_up, true);
                    (self.is_up, failed_silently) = (true, false);
                    (self.probe, self.refusal, self.redial_at) = (None, None, None);
                }
                (FAILED_SILENTLY, _) => failed_silently = true,
                failure => {
                    // libzmq does not reconnect after a protocol or authentication failure.
                    self.redial_at = Some(now + REDIAL_PAUSE);
                    if failure == (FAILED_AUTH, 400) {
                        let reason =
                            "does not allow this key; agents' and workers' keys are listed apart";
                        self.refuse(reason, now);
                    } else if failure == (FAILED_PROTOCOL, MECHANISM_MISMATCH) {
                        self.refuse_mechanism(now);
                    }
                }
            }
        }
        if failed_silently {
            self.check_probe(now);
        }
        if self.redial_at.take_if(|time| now >= *time).is_some() {
            // Errors are ignored: the endpoint is valid, and may be disconnected already.
            let _ = self.broker.socket.disconnect(&self.endpoint);
            let _ = self.broker.socket.connect(&self.endpoint);
        }
        broke
    }

    fn check_probe(&mut self, now: Instant) {
        self.probe.take_if(|probe| now >= probe.expiry || !probe.read_greeting());
        let Some(probe) = &mut self.probe else {
            self.probe = Probe::open(&self.context, &self.endpoint, now).ok();
            return;
        };
        if probe.greeting.len() < GREETING_BYTES || probe.greeting[0] != GREETING_START[0] {
            return;
        }
        probe.failures_seen += 1;
        if probe.greeting[MECHANISM_OFFSET..].starts_with(b"CURVE") != self.has_keys {
            self.refuse_mechanism(now);
        } else if self.has_keys && probe.failures_seen >= FAILURES_FOR_REFUSAL {
            self.refuse("has another key than the broker key that was given", now);
        }
    }

    fn refuse(&mut self, reason: &str, now: Instant) {
        let message = format!("the broker at {} {reason}", self.endpoint);
        self.refusal = Some((message, now + REFUSAL_LIFETIME));
    }

    fn refuse_mechanism(&mut self, now: Instant) {
        if self.has_keys {
            self.refuse("uses no keys, but a key was given; see LAYOUTENV_KEY", now);
        } else {
            self.refuse("needs a key; name a .key_secret file in LAYOUTENV_KEY", now);
        }
    }
}

impl Drop for Dialer {
    fn drop(&mut self) {
        // An event for a monitor that has closed would block libzmq's thread, and so the context's
        // end. The bindings can stop a monitor only by replacing it with one of no events.
        let _ = self.broker.socket.monitor(&format!("inproc://no-events-{self:p}"), 0);
    }
}

fn make_sockets(
    context: &zmq::Context,
    endpoint: &str,
    keys: Option<&Keys>,
) -> std::result::Result<(AsyncSocket, AsyncSocket), Failure> {
    let broker = AsyncSocket::new(context, zmq::DEALER)?;
    let events = AsyncSocket::new(context, zmq::PAIR)?;
    let socket = &broker.socket;
    // The socket queues nothing while disconnected, so a new broker gets no stale requests.
    socket.set_immediate(true)?;
    socket.set_ipv6(endpoint.contains('['))?;
    // libzmq's own thread sends and answers heartbeats, however busy either program is.
    socket.set_heartbeat_ivl(5_000)?;
    socket.set_heartbeat_timeout(20_000)?;
    if let Some(keys) = keys {
        keys.apply(socket)?;
    }
    let address = "inproc://events";
    let wanted = DISCONNECTED | SUCCEEDED | FAILED_SILENTLY | FAILED_PROTOCOL | FAILED_AUTH;
    socket.monitor(address, wanted.into())?;
    events.socket.connect(address)?;
    Ok((broker, events))
}

struct Probe {
    socket: zmq::Socket,
    expiry: Instant,
    connected: bool,
    greeting: Vec<u8>,
    failures_seen: u32,
}

impl Probe {
    fn open(context: &zmq::Context, endpoint: &str, now: Instant) -> zmq::Result<Self> {
        let socket = context.socket(zmq::STREAM)?;
        socket.set_linger(0)?;
        socket.set_ipv6(endpoint.contains('['))?;
        socket.connect(endpoint)?;
        let expiry = now + PROBE_LIFETIME;
        Ok(Self { socket, expiry, connected: false, greeting: Vec::new(), failures_seen: 0 })
    }

    /// Reads what has arrived of the greeting. Returns false if the connection has closed.
    fn read_greeting(&mut self) -> bool {
        while let Ok(frames) = self.socket.recv_multipart(zmq::DONTWAIT) {
            let [peer, data] = &frames[..] else { return false };
            // An empty message stands for the connection's opening, and then for its closing.
            if !data.is_empty() && self.greeting.len() < GREETING_BYTES {
                self.greeting.extend(data);
            } else if mem::replace(&mut self.connected, true)
                || self.socket.send_multipart([&peer[..], GREETING_START], zmq::DONTWAIT).is_err()
            {
                return false;
            }
        }
        true
    }
}
