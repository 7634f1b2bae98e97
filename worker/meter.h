// Counts a worker's work, for the reports that follow its commits.
#pragma once

#include <chrono>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/transport/link.h"

namespace layoutenv::worker {

// Writes count only once they are committed. Each count is handed over once, so no two brokers hear
// of the same step. For one thread.
class Meter {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Meter(int shards) : uncommitted_(shards) {}

  // A request, or a row of a packed one, counts as one lookup however often it asks the cache.
  void BeginRequest() { looked_up_ = false; }
  void CountLookup(bool hit) {
    if (!std::exchange(looked_up_, true)) ++(hit ? work_.cache_hits : work_.cache_misses);
  }
  void CountRowError(ErrorCode code) { ++work_.row_errors[static_cast<std::size_t>(code)]; }

  void CountEpisode(int shard, bool finished) {
    ++uncommitted_[shard].started;
    uncommitted_[shard].finished += finished;
  }
  void CountStep(int shard, bool finished) {
    ++uncommitted_[shard].steps;
    uncommitted_[shard].finished += finished;
  }
  void Forget(int shard) { uncommitted_[shard] = {}; }

  // For a commit that has just ended.
  void CountCommit(int shard, bool succeeded, Clock::time_point began) {
    const Writes writes = std::exchange(uncommitted_[shard], {});
    if (!succeeded) {
      ++work_.commit_failures;
      return;
    }
    work_.steps += writes.steps;
    work_.episodes_started += writes.started;
    work_.episodes_finished += writes.finished;
    work_.commit_microseconds += static_cast<std::uint32_t>(
        std::chrono::round<std::chrono::microseconds>(Clock::now() - began).count());
  }

  transport::Work Take(std::size_t cache_episodes, std::size_t cache_bytes) {
    work_.cache_episodes = static_cast<std::uint32_t>(cache_episodes);
    work_.cache_bytes = cache_bytes;
    return std::exchange(work_, {});
  }

 private:
  struct Writes {
    std::uint32_t steps = 0;
    std::uint32_t started = 0;
    std::uint32_t finished = 0;
  };

  std::vector<Writes> uncommitted_;
  transport::Work work_;
  bool looked_up_ = false;
};

}  // namespace layoutenv::worker
