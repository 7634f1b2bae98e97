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
    /// The counts of the last `recent_seconds`.
    pub recent: Counts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WorkerStatus {
    /// Every broker knows the worker by this id.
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
    /// The number of errors with each code.
    pub errors: BTreeMap<String, u64>,
    /// The durations of requests, by operation.
    pub request_seconds: BTreeMap<String, Histogram>,
    pub commit_seconds: Histogram,
    pub commit_rows: Histogram,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Histogram {
    /// The buckets' inclusive upper bounds, in rising order.
    pub bounds: Vec<f64>,
    /// The number of values in each bucket. A last item counts those above the highest bound.
    pub counts: Vec<u64>,
    pub sum: f64,
}
