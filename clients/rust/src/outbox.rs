//! The requests without a final reply: their order, resends and deadlines, apart from any socket
//! or clock.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use serde::Deserialize;
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::batch::Part;
use crate::failover::MIN_FAILOVER_INTERVAL;
use crate::message::decode;
use crate::{Error, ErrorCode, Options, Result};

const FIRST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// Stands in for longer waits, such as `Duration::MAX`, which an `Instant` cannot hold.
const FOREVER: Duration = Duration::from_secs(30 * 365 * 86_400);

pub(crate) struct Submission {
    pub id: u64,
    pub message: Vec<u8>,
    /// The request waits for earlier ones that name any of these episodes, to keep their order.
    pub episodes: Vec<String>,
    /// Gets a successful reply as it came, or the error.
    pub answer: oneshot::Sender<Result<Vec<u8>>>,
}

struct Entry {
    submission: Submission,
    /// The number of episode queues in which an earlier request is still ahead of it.
    blocked_in: usize,
    in_flight: bool,
    deadline: Instant,
    /// None while it waits for its turn or for the socket.
    resend_at: Option<Instant>,
    pause: Duration,
    /// The latest retryable error.
    refusal: Option<Error>,
    brokers_asked: usize,
}

impl Entry {
    fn alarm(&self) -> Instant {
        self.resend_at.map_or(self.deadline, |time| time.min(self.deadline))
    }
}

/// The fields of a reply that decide whether its request is finished or sent again.
#[derive(Deserialize)]
struct ReplyStatus {
    error: Option<Error>,
    #[serde(default, rename = "errors", alias = "replies")]
    parts: Vec<Part>,
    /// Only the replies to `info` and `status` have it.
    ready: Option<bool>,
    id: u64,
}

pub(crate) struct Outbox {
    endpoint: String,
    options: Options,
    entries: BTreeMap<u64, Entry>,
    /// Each episode's requests, in the order of submission.
    queues: HashMap<String, VecDeque<u64>>,
    /// Requests that head all their queues, and wait for `max_in_flight`. Some may have finished.
    ready: VecDeque<u64>,
    /// Requests that count as in flight, and wait for the socket to accept them.
    unsent: BTreeSet<u64>,
    /// The next resend or deadline of each entry, with its id.
    alarms: BTreeSet<(Instant, u64)>,
    in_flight: usize,
    last_reply: Option<Instant>,
    /// Why a broker refuses our keys, for the requests that time out.
    pub hint: Option<String>,
}

impl Outbox {
    pub fn new(endpoint: &str, mut options: Options) -> Self {
        options.deadline = options.deadline.min(FOREVER);
        options.resend_after = options.resend_after.min(FOREVER);
        Self {
            endpoint: endpoint.to_owned(),
            options,
            entries: BTreeMap::new(),
            queues: HashMap::new(),
            ready: VecDeque::new(),
            unsent: BTreeSet::new(),
            alarms: BTreeSet::new(),
            in_flight: 0,
            last_reply: None,
            hint: None,
        }
    }

    pub fn submit(&mut self, mut submission: Submission, now: Instant) {
        let id = submission.id;
        submission.episodes.sort_unstable();
        submission.episodes.dedup();
        let mut blocked_in = 0;
        for episode in &submission.episodes {
            let queue = self.queues.entry(episode.clone()).or_default();
            blocked_in += usize::from(!queue.is_empty());
            queue.push_back(id);
        }
        if blocked_in == 0 {
            self.ready.push_back(id);
        }
        let deadline = now + self.options.deadline;
        self.alarms.insert((deadline, id));
        let entry = Entry {
            submission,
            blocked_in,
            in_flight: false,
            deadline,
            resend_at: None,
            pause: FIRST_PAUSE,
            refusal: None,
            brokers_asked: 1,
        };
        self.entries.insert(id, entry);
    }

    /// Offers what is due to `send`, until it returns false. Returns whether it took everything.
    pub fn flush(&mut self, now: Instant, mut send: impl FnMut(&[u8]) -> bool) -> bool {
        while self.in_flight < self.options.max_in_flight {
            let Some(id) = self.ready.pop_front() else { break };
            if let Some(entry) = self.entries.get_mut(&id) {
                entry.in_flight = true;
                self.in_flight += 1;
                self.unsent.insert(id);
            }
        }
        while let Some(&id) = self.unsent.first() {
            if !send(&self.entries[&id].submission.message) {
                return false;
            }
            self.schedule(id, Some(now + self.options.resend_after));
        }
        true
    }

    /// Returns whether the broker has said that it cannot serve.
    pub fn receive(&mut self, reply: Vec<u8>, now: Instant) -> bool {
        let Ok(status) = decode::<ReplyStatus>(&reply) else { return false };
        self.last_reply = Some(now);
        let id = status.id;
        // An unknown id is a second reply to a request that was sent twice.
        let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.in_flight) else {
            return false;
        };
        if status.ready == Some(false) && entry.brokers_asked < self.endpoint.split(',').count() {
            // Another broker may be ready. Changing to it resends the request.
            entry.brokers_asked += 1;
            self.schedule(id, Some(now + 2 * MIN_FAILOVER_INTERVAL));
            return true;
        }
        // Rows and a batch's requests fail one by one. Repeating those that succeeded is harmless.
        match status.error.or_else(|| status.parts.into_iter().find_map(Part::into_retryable)) {
            None => self.finish(id, Ok(reply)),
            Some(error) if !error.retryable => self.finish(id, Err(error)),
            Some(refusal) => {
                // The pause is random, so that refused clients do not all retry at once.
                let percent = 50 + (RandomState::new().hash_one(id) % 51) as u32;
                let resend_at = now + entry.pause * percent / 100;
                entry.pause = LONGEST_PAUSE.min(2 * entry.pause);
                let unavailable = refusal.code == ErrorCode::Unavailable;
                entry.refusal = Some(refusal);
                self.schedule(id, Some(resend_at));
                return unavailable;
            }
        }
        false
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn fail_all(&mut self, error: &Error) {
        while let Some(&id) = self.entries.keys().next() {
            self.finish(id, Err(error.clone()));
        }
    }

    /// Resends every request in flight. Call it when the connection breaks or the broker changes.
    pub fn resend_all(&mut self) {
        let sent = self.entries.iter().filter(|(_, entry)| entry.in_flight);
        for id in sent.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.schedule(id, None);
        }
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn next_alarm(&self) -> Option<Instant> {
        self.alarms.first().map(|&(time, _)| time)
    }

    pub fn advance(&mut self, now: Instant) {
        while let Some(&(_, id)) = self.alarms.first().filter(|(time, _)| *time <= now) {
            let entry = &self.entries[&id];
            if now < entry.deadline {
                self.schedule(id, None);
            } else {
                let error = entry.refusal.clone().unwrap_or_else(|| self.timeout_error(now));
                self.finish(id, Err(error));
            }
        }
    }

    /// Sets when a request in flight is next sent; `None` is as soon as the socket takes it.
    fn schedule(&mut self, id: u64, resend_at: Option<Instant>) {
        let entry = self.entries.get_mut(&id).expect("a pending request");
        self.alarms.remove(&(entry.alarm(), id));
        entry.resend_at = resend_at;
        self.alarms.insert((entry.alarm(), id));
        match resend_at {
            Some(_) => self.unsent.remove(&id),
            None => self.unsent.insert(id),
        };
    }

    fn finish(&mut self, id: u64, result: Result<Vec<u8>>) {
        let entry = self.entries.remove(&id).expect("a pending request");
        self.alarms.remove(&(entry.alarm(), id));
        self.unsent.remove(&id);
        self.in_flight -= usize::from(entry.in_flight);
        for episode in &entry.submission.episodes {
            self.leave_queue(episode, id);
        }
        // The caller may have stopped waiting.
        let _ = entry.submission.answer.send(result);
    }

    fn leave_queue(&mut self, episode: &str, id: u64) {
        let queue = self.queues.get_mut(episode).expect("a pending request's queue");
        let place = queue.iter().position(|&other| other == id).expect("a request in its queue");
        queue.remove(place);
        match queue.front() {
            None => drop(self.queues.remove(episode)),
            Some(&next) if place == 0 => {
                let entry = self.entries.get_mut(&next).expect("a pending request");
                entry.blocked_in -= 1;
                if entry.blocked_in == 0 {
                    self.ready.push_back(next);
                }
            }
            Some(_) => {}
        }
    }

    fn timeout_error(&self, now: Instant) -> Error {
        let (endpoint, seconds) = (&self.endpoint, self.options.deadline.as_secs_f64());
        let hint = if self.last_reply.is_some_and(|time| now - time < self.options.deadline / 2) {
            "it answers other requests, so send fewer at once or raise the deadline"
        } else {
            self.hint.as_deref().unwrap_or("is `layoutenv serve` running there?")
        };
        let message = format!("no reply from {endpoint} in {seconds} s; {hint}");
        Error::new(ErrorCode::Unavailable, message)
    }
}

#[cfg(test)]
mod tests;
