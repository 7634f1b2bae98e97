#pragma once

#include <chrono>
#include <cstddef>
#include <utility>
#include <vector>

#include "common/core/statistics.h"

namespace layoutenv::bench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct Rate {
  double steps_per_second = 0;
  double p50_microseconds = 0;  // Of one message's round trip.
  double p99_microseconds = 0;

  static void Fields(auto& self, auto& field) {
    field("steps_per_second", self.steps_per_second);
    field("p50_microseconds", self.p50_microseconds);
    field("p99_microseconds", self.p99_microseconds);
  }
};

// Counts the replies that arrive after a warm-up of a tenth of the duration, and before its end.
class Stopwatch {
 public:
  explicit Stopwatch(Seconds duration) : duration_(duration) {}

  // False once the time is up.
  bool Count(Clock::time_point sent, std::size_t steps) {
    const Clock::time_point now = Clock::now();
    const Seconds measured = now - started_ - duration_ / 10;
    if (measured > duration_) return false;
    if (measured.count() < 0) return true;
    steps_ += steps;
    latencies_.push_back(Seconds(now - sent).count() * 1e6);
    return true;
  }

  Rate Read() const {
    return {static_cast<double>(steps_) / duration_.count(), Quantile(latencies_, 0.5),
            Quantile(latencies_, 0.99)};
  }

 private:
  Seconds duration_;
  Clock::time_point started_ = Clock::now();
  std::size_t steps_ = 0;
  std::vector<double> latencies_;
};

}  // namespace layoutenv::bench
