// The request and reply of the `status` operation, which reports the health of a broker and its
// workers and counts their work. These are plain values.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/transport/envelope.h"

namespace layoutenv::transport {

struct Histogram {
  std::vector<double> bounds;  // Rising, and inclusive.
  // For each bound, the values above the one before it; and last, those above all.
  std::vector<std::uint64_t> counts;
  double sum = 0;

  static Histogram Over(std::vector<double> bounds);

  void Add(double value) {
    std::size_t bucket = 0;
    while (bucket < bounds.size() && value > bounds[bucket]) ++bucket;
    ++counts[bucket];
    sum += value;
  }
  std::uint64_t Count() const;
  // The least bound that this fraction of the values do not exceed; none if they exceed all.
  std::optional<double> BoundOf(double fraction) const;

  static void Fields(auto& self, auto& field) {
    field.Required("bounds", self.bounds);
    field.Required("counts", self.counts);
    field.Required("sum", self.sum);
  }
};

// What has passed through one broker. No event is counted by two brokers, so counts can be summed.
struct Counts {
  std::uint64_t steps = 0;
  std::uint64_t episodes_started = 0;
  std::uint64_t episodes_finished = 0;
  std::uint64_t cache_hits = 0;
  std::uint64_t cache_misses = 0;
  std::uint64_t commit_failures = 0;
  std::uint64_t workers_lost = 0;
  std::map<std::string, std::uint64_t, std::less<>> errors;       // By code.
  std::map<std::string, Histogram, std::less<>> request_seconds;  // By operation.
  Histogram commit_seconds;
  Histogram commit_rows;

  // `earlier` must be a copy of these counts.
  Counts Since(const Counts& earlier) const;

  LE_FIELDS(steps, episodes_started, episodes_finished, cache_hits, cache_misses, commit_failures,
            workers_lost, errors, request_seconds, commit_seconds, commit_rows);
};

struct WorkerStatus {
  std::string id;  // The same at every broker.
  std::string host;
  int pid = 0;
  std::vector<int> shards = {};
  std::uint64_t in_flight = 0;
  std::uint64_t cache_episodes = 0;
  std::uint64_t cache_bytes = 0;

  LE_FIELDS(id, host, pid, shards, in_flight, cache_episodes, cache_bytes);
};

struct Status {
  bool ready = false;
  std::optional<std::string> cause;  // Why the broker is not ready.
  std::string version;
  double uptime_seconds = 0;
  int shards = 0;
  int shards_served = 0;
  std::vector<WorkerStatus> workers;
  std::uint64_t queued = 0;
  std::uint64_t in_flight = 0;
  Counts total;
  double recent_seconds = 0;
  Counts recent;

  static Result<Status> Decode(const codec::Value& reply);
  std::string ToReply(const RequestId& id) const;

  static void Fields(auto& self, auto& field) {
    field.Required("ready", self.ready);
    LE_VISIT(cause, version, uptime_seconds, shards, shards_served, workers, queued, in_flight,
             total, recent_seconds, recent);
  }
};

struct StatusRequest {
  static constexpr Op kOp = Op::kStatus;
  using Reply = Status;
  static void Fields(auto&, auto&) {}
};

}  // namespace layoutenv::transport
