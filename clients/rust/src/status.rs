use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How a broker and its workers are, and what they have done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// Whether every shard is served.
    pub ready: bool,
    /// Why it is not ready.
    pub cause: Option<String>,
    pub version: String,
    pub uptime_seconds: f64,
    pub shards: u32,
    pub shards_served: u32,
    pub workers: Vec<WorkerStatus>,
    pub queued: u64,
    pub in_flight: u64,
    pub total: Counts,
    pub recent_seconds: f64,
    /// Of the last `recent_seconds`.
    pub recent: Counts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WorkerStatus {
    /// The same at every broker.
    pub id: String,
    pub host: String,
    pub pid: u32,
    pub shards: Vec<u32>,
    pub in_flight: u64,
    pub cache_episodes: u64,
    pub cache_bytes: u64,
}

/// What has passed through one broker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    pub steps: u64,
    pub episodes_started: u64,
    pub episodes_finished: u64,
    pub cache_hits: u64,
    pub cache_misses: u64,
    pub commit_failures: u64,
    pub workers_lost: u64,
    /// By code.
    pub errors: BTreeMap<String, u64>,
    /// By operation.
    pub request_seconds: BTreeMap<String, Histogram>,
    pub commit_seconds: Histogram,
    pub commit_rows: Histogram,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Histogram {
    /// Rising, and inclusive.
    pub bounds: Vec<f64>,
    /// For each bound, the values above the one before it; and last, those above all.
    pub counts: Vec<u64>,
    pub sum: f64,
}
