//! A connection to each broker, and the choice of the one that gets the requests.

use std::mem;
use std::time::Duration;

use tokio::time::Instant;

use crate::dialer::Dialer;
use crate::{KeySource, Keys, Options, Result};

/// The least time between changes of broker. It also gives the first broker time to connect.
pub(crate) const MIN_FAILOVER_INTERVAL: Duration = Duration::from_millis(250);
/// A broker that owes replies and sends none for this long counts as frozen.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);

/// Uses one broker for as long as it serves requests, and then the next one that is connected.
pub(crate) struct BrokerFailover {
    /// A broker that we have left may still answer, so all are read.
    pub dialers: Vec<Dialer>,
    pub current: usize,
    /// When the current broker last answered, or owed nothing.
    pub heard_at: Instant,
    /// The current broker has said that it cannot serve.
    pub unavailable: bool,
    chosen_at: Instant,
    silence_limit: Duration,
}

impl BrokerFailover {
    pub fn connect(endpoints: &str, options: &Options) -> Result<Self> {
        let keys = match &options.keys {
            KeySource::Environment => Keys::from_env()?,
            KeySource::Given(keys) => Some(keys.clone()),
            KeySource::None => None,
        };
        let dial = |endpoint: &str| Dialer::start(endpoint.trim(), keys.as_ref());
        let now = Instant::now();
        Ok(Self {
            dialers: endpoints.split(',').map(dial).collect::<Result<_>>()?,
            current: 0,
            heard_at: now,
            unavailable: false,
            chosen_at: now,
            silence_limit: options.resend_after.min(LONGEST_SILENCE),
        })
    }

    /// Returns whether to resend all requests, because the connection broke or the broker changed.
    pub fn update(&mut self, now: Instant) -> bool {
        let mut broke = false;
        for (index, dialer) in self.dialers.iter_mut().enumerate() {
            broke |= dialer.update(now) && index == self.current;
        }
        if now < self.chosen_at + MIN_FAILOVER_INTERVAL {
            return broke;
        }
        let failing = mem::take(&mut self.unavailable)
            || !self.dialers[self.current].is_up
            || now >= self.heard_at + self.silence_limit;
        let count = self.dialers.len();
        let mut others = (1..count).map(|ahead| (self.current + ahead) % count);
        let Some(next) = others.find(|&index| failing && self.dialers[index].is_up) else {
            return broke;
        };
        (self.current, self.chosen_at, self.heard_at) = (next, now, now);
        true
    }

    /// Whether [`update`](Self::update) must be called periodically, even without socket events.
    pub fn needs_clock(&self) -> bool {
        self.dialers.len() > 1 || !self.dialers[0].is_up
    }

    /// Why a broker refuses our keys, or the lack of them.
    pub fn refusal(&self) -> Option<&str> {
        self.dialers.iter().find_map(Dialer::refusal)
    }

    pub fn all_refuse(&self) -> bool {
        self.dialers.iter().all(|dialer| dialer.refusal().is_some())
    }
}
