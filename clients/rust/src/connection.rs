//! The task that joins an [`Outbox`] to the brokers' sockets and a clock.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, Sleep, sleep_until};

use crate::failover::BrokerFailover;
use crate::outbox::{Outbox, Submission};
use crate::{Error, ErrorCode, Options, Result};

/// After this many replies, the runtime's other tasks get a turn.
const REPLIES_PER_TURN: usize = 256;
/// How often the brokers are checked while requests wait and a failover or refusal is possible.
const BROKER_CHECK_PERIOD: Duration = Duration::from_millis(25);

/// A future that ends when no sender of submissions is left.
pub(crate) struct Connection {
    brokers: BrokerFailover,
    inbox: UnboundedReceiver<Submission>,
    outbox: Outbox,
    alarm: Pin<Box<Sleep>>,
}

impl Connection {
    pub fn open(
        endpoints: &str,
        options: Options,
        inbox: UnboundedReceiver<Submission>,
    ) -> Result<Self> {
        Ok(Self {
            brokers: BrokerFailover::connect(endpoints, &options)?,
            inbox,
            outbox: Outbox::new(endpoints, options),
            alarm: Box::pin(sleep_until(Instant::now())),
        })
    }
}

impl Future for Connection {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Self { brokers, inbox, outbox, alarm } = self.get_mut();
        let now = Instant::now();
        if outbox.is_empty() {
            brokers.heard_at = now;
        }
        while let Poll::Ready(submission) = inbox.poll_recv(context) {
            match submission {
                Some(submission) => outbox.submit(submission, now),
                None => return Poll::Ready(()),
            }
        }
        let mut replies = 0;
        for (index, dialer) in brokers.dialers.iter().enumerate() {
            for reply in std::iter::from_fn(|| dialer.broker.receive()).take(REPLIES_PER_TURN) {
                replies += 1;
                let unavailable = outbox.receive(reply, now);
                if index == brokers.current {
                    brokers.heard_at = now;
                    brokers.unavailable |= unavailable;
                }
            }
        }
        if brokers.update(now) {
            outbox.resend_all();
        }
        outbox.hint = brokers.refusal().map(str::to_owned);
        if let Some(reason) = brokers.refusal().filter(|_| brokers.all_refuse()) {
            outbox.fail_all(&Error::new(ErrorCode::Forbidden, reason));
        }
        // No request may time out while its reply is waiting to be read.
        if replies < REPLIES_PER_TURN {
            outbox.advance(now);
        }
        let socket = &brokers.dialers[brokers.current].broker.socket;
        let all_sent = outbox.flush(now, |message| socket.send(message, zmq::DONTWAIT).is_ok());

        for (index, dialer) in brokers.dialers.iter().enumerate() {
            let sending = !all_sent && index == brokers.current;
            let awaited = if sending { zmq::POLLIN | zmq::POLLOUT } else { zmq::POLLIN };
            dialer.broker.wake_on(awaited, context);
            dialer.events.wake_on(zmq::POLLIN, context);
        }
        if let Some(time) = outbox.next_alarm() {
            let time =
                if brokers.needs_clock() { time.min(now + BROKER_CHECK_PERIOD) } else { time };
            alarm.as_mut().reset(time);
            if alarm.as_mut().poll(context).is_ready() {
                context.waker().wake_by_ref();
            }
        }
        Poll::Pending
    }
}
