//! A socket to one broker, which tells a broker that refuses from one that is away.
//!
//! A broker that cannot read our hello, since it has another key than we think, just hangs up. So
//! does a port forwarder without a broker behind it. After such a failure we therefore open a bare
//! connection, the witness, and read ZeroMQ's greeting from it. Handshakes that keep failing while
//! the witness stays open are refused by a live broker.

use std::mem;
use std::time::Duration;

use tokio::time::Instant;
use zmq::SocketEvent;

use crate::watched::{Failure, Watched};
use crate::{Error, ErrorCode, Keys, Result};

const REDIAL_PAUSE: Duration = Duration::from_secs(1);
const REFUSAL_LIFETIME: Duration = Duration::from_secs(3);
/// Far below the 30 s after which a handshake with a frozen broker fails too.
const WITNESS_LIFETIME: Duration = Duration::from_secs(10);
/// The first may be older than the witness's greeting, and the last may be the broker's death.
const CONVINCING_FAILURES: u32 = 3;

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

/// It keeps trying after a refusal.
pub(crate) struct Dialer {
    pub broker: Watched,
    /// [`update`](Self::update) is due when this has messages.
    pub events: Watched,
    pub is_up: bool,
    was_ever_up: bool,
    /// Why the broker refuses us, and until when that is news.
    refusal: Option<(String, Instant)>,
    context: zmq::Context,
    endpoint: String,
    has_keys: bool,
    witness: Option<Witness>,
    redial_at: Option<Instant>,
}

impl Dialer {
    pub fn start(endpoint: &str, keys: Option<&Keys>) -> Result<Self> {
        // Its own, as libzmq looks up names on a context's thread, which would hold up the others.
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
            witness: None,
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

    /// Takes in what has happened, and returns whether a connection broke.
    pub fn update(&mut self, now: Instant) -> bool {
        self.refusal.take_if(|(_, expiry)| now >= *expiry);
        let (mut broke, mut failed_silently) = (false, false);
        while let Ok(frames) = self.events.socket.recv_multipart(zmq::DONTWAIT) {
            let [a, b, c, d, e, f] = frames[0][..] else { continue };
            match (u16::from_ne_bytes([a, b]), u32::from_ne_bytes([c, d, e, f])) {
                (DISCONNECTED, _) => broke |= mem::take(&mut self.is_up),
                (SUCCEEDED, _) => {
                    // libzmq tells of a break before it closes the pipe, so what was resent at
                    // once may have gone the same way.
                    broke |= mem::replace(&mut self.was_ever_up, true);
                    (self.is_up, failed_silently) = (true, false);
                    (self.witness, self.refusal, self.redial_at) = (None, None, None);
                }
                (FAILED_SILENTLY, _) => failed_silently = true,
                failure => {
                    // After these two, libzmq does not try again by itself.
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
            self.ask_witness(now);
        }
        if self.redial_at.take_if(|time| now >= *time).is_some() {
            // Both calls have succeeded with this endpoint, or have nothing left to do.
            let _ = self.broker.socket.disconnect(&self.endpoint);
            let _ = self.broker.socket.connect(&self.endpoint);
        }
        broke
    }

    fn ask_witness(&mut self, now: Instant) {
        self.witness.take_if(|witness| now >= witness.expiry || !witness.hear());
        let Some(witness) = &mut self.witness else {
            self.witness = Witness::call(&self.context, &self.endpoint, now).ok();
            return;
        };
        if witness.greeting.len() < GREETING_BYTES || witness.greeting[0] != GREETING_START[0] {
            return;
        }
        witness.failures_seen += 1;
        if witness.greeting[MECHANISM_OFFSET..].starts_with(b"CURVE") != self.has_keys {
            self.refuse_mechanism(now);
        } else if self.has_keys && witness.failures_seen >= CONVINCING_FAILURES {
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
) -> std::result::Result<(Watched, Watched), Failure> {
    let broker = Watched::new(context, zmq::DEALER)?;
    let events = Watched::new(context, zmq::PAIR)?;
    let socket = &broker.socket;
    // The socket takes nothing while there is no broker, so nothing stale waits in it for the next.
    socket.set_immediate(true)?;
    socket.set_ipv6(endpoint.contains('['))?;
    // libzmq's own thread sends and answers these, however busy either program is.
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

struct Witness {
    socket: zmq::Socket,
    expiry: Instant,
    connected: bool,
    greeting: Vec<u8>,
    failures_seen: u32,
}

impl Witness {
    fn call(context: &zmq::Context, endpoint: &str, now: Instant) -> zmq::Result<Self> {
        let socket = context.socket(zmq::STREAM)?;
        socket.set_linger(0)?;
        socket.set_ipv6(endpoint.contains('['))?;
        socket.connect(endpoint)?;
        let expiry = now + WITNESS_LIFETIME;
        Ok(Self { socket, expiry, connected: false, greeting: Vec::new(), failures_seen: 0 })
    }

    /// False if the connection has closed.
    fn hear(&mut self) -> bool {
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
