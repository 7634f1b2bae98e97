// Defines the figures that a benchmark reports, and the Stopwatch that collects them.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/core/statistics.h"

namespace layoutenv::bench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Maps the name of each figure, which includes its unit, to its value.
using Figures = std::map<std::string, double>;

inline constexpr const char* kRate = "steps_per_second";
inline constexpr const char* kP50 = "p50_microseconds";  // Of one message's round trip.
inline constexpr const char* kP99 = "p99_microseconds";
inline constexpr const char* kCpu = "cpu_microseconds_per_step";
inline constexpr const char* kMemory = "megabytes";

// Counts the replies that follow a warm-up of a tenth of the duration. It starts and stops on a
// reply, so it counts some however slowly they come.
class Stopwatch {
 public:
  // `cpu_time` reads what the measured processes have used so far.
  explicit Stopwatch(Seconds duration, std::function<Seconds()> cpu_time = {})
      : duration_(duration), cpu_time_(std::move(cpu_time)) {}

  // Counts a reply to a message that was sent at `sent`. Returns false once the time is up.
  bool Count(Clock::time_point sent, std::size_t steps) {
    if (stopped_) return false;
    const Clock::time_point now = Clock::now();
    if (!first_reply_) first_reply_ = now;
    if (!started_) {
      if (now - *first_reply_ < duration_ / 10) return true;
      started_ = now;
      if (cpu_time_) cpu_used_ = -cpu_time_();
      return true;
    }
    steps_ += steps;
    latencies_.push_back(Seconds(now - sent).count() * 1e6);
    elapsed_ = now - *started_;
    stopped_ = elapsed_ >= duration_ && steps_ > 0;
    if (stopped_ && cpu_time_) cpu_used_ += cpu_time_();
    return !stopped_;
  }

  // Call it only after Count has returned false.
  Figures Read() const {
    const auto steps = static_cast<double>(steps_);
    Figures figures = {{kRate, steps / elapsed_.count()},
                       {kP50, Quantile(latencies_, 0.5)},
                       {kP99, Quantile(latencies_, 0.99)}};
    if (cpu_time_) figures[kCpu] = cpu_used_.count() * 1e6 / steps;
    return figures;
  }

 private:
  Seconds duration_;
  std::function<Seconds()> cpu_time_;
  std::optional<Clock::time_point> first_reply_;
  std::optional<Clock::time_point> started_;
  bool stopped_ = false;
  Seconds elapsed_{};
  Seconds cpu_used_{};
  std::size_t steps_ = 0;
  std::vector<double> latencies_;
};

}  // namespace layoutenv::bench
