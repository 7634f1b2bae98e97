// Counts a worker's steps, episodes and cache lookups, for the report that it sends to the broker
// after each commit.
#pragma once

#include <chrono>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/transport/link.h"

namespace layoutenv::worker {

// Work counts only once it is committed, so a group of requests that is repeated counts once. Take
// hands each count over once, so no two brokers hear of the same step. It is for one thread.
class Meter {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Meter(int shards) : uncommitted_(shards) {}

  // A request, or a row of a packed one, counts as one lookup however often it asks the cache.
  void BeginRequest() { looked_up_ = false; }
  void CountLookup(int shard, bool hit) {
    transport::Work& group = uncommitted_[shard];
    if (!std::exchange(looked_up_, true)) ++(hit ? group.cache_hits : group.cache_misses);
  }
  void CountRowError(int shard, ErrorCode code) {
    ++uncommitted_[shard].row_errors[static_cast<std::size_t>(code)];
  }
  void CountEpisode(int shard, bool finished) {
    ++uncommitted_[shard].episodes_started;
    uncommitted_[shard].episodes_finished += finished;
  }
  void CountStep(int shard, bool finished) {
    ++uncommitted_[shard].steps;
    uncommitted_[shard].episodes_finished += finished;
  }
  void Forget(int shard) { uncommitted_[shard] = {}; }

  // For a commit that has just succeeded.
  void CountCommit(int shard, Clock::duration taken) {
    last_commit_ = taken;
    const transport::Work group = std::exchange(uncommitted_[shard], {});
    work_.steps += group.steps;
    work_.episodes_started += group.episodes_started;
    work_.episodes_finished += group.episodes_finished;
    work_.cache_hits += group.cache_hits;
    work_.cache_misses += group.cache_misses;
    for (std::size_t code = 0; code < group.row_errors.size(); ++code) {
      work_.row_errors[code] += group.row_errors[code];
    }
    work_.commit_microseconds +=
        static_cast<std::uint32_t>(std::chrono::round<std::chrono::microseconds>(taken).count());
  }
  // For a group that will not be repeated.
  void CountFailure() { ++work_.commit_failures; }
  Clock::duration last_commit() const { return last_commit_; }

  transport::Work Take(std::size_t cache_episodes, std::size_t cache_bytes) {
    work_.cache_episodes = static_cast<std::uint32_t>(cache_episodes);
    work_.cache_bytes = cache_bytes;
    return std::exchange(work_, {});
  }

 private:
  std::vector<transport::Work> uncommitted_;
  transport::Work work_;
  Clock::duration last_commit_{};
  bool looked_up_ = false;
};

}  // namespace layoutenv::worker
