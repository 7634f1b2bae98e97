// Counts requests, errors and the workers' work for the reply to `status`. Workers report only what
// is new since their last report, so the totals survive a worker's death.
#pragma once

#include <array>
#include <chrono>
#include <deque>
#include <optional>
#include <string_view>

#include "common/transport/link.h"
#include "common/transport/status.h"

namespace layoutenv::broker {

// The time since the broker started.
using Uptime = std::chrono::duration<double>;

// The Dispatcher owns it, and only the broker's thread uses it. Counting a successful request
// neither allocates nor parses.
class StatusCounters {
 public:
  static constexpr std::chrono::seconds kRecent{10};

  StatusCounters();
  StatusCounters(const StatusCounters&) = delete;
  StatusCounters& operator=(const StatusCounters&) = delete;

  // Sets the current time, since this class reads no clock. `now` must never decrease.
  void AdvanceTo(Uptime now);
  Uptime now() const { return now_; }

  // A request whose operation could not be read counts only as an error.
  void CountReply(std::optional<transport::Op> op, Uptime arrival, const transport::RequestId& id,
                  std::string_view reply);
  void CountWork(const transport::Work& work);
  void CountLostWorker() { ++total_.workers_lost; }

  // Fills in the uptime and the counts.
  void Describe(transport::Status& status) const;

 private:
  struct Snapshot {
    Uptime time;
    transport::Counts counts;
  };

  void CountErrors(ErrorCode code, std::uint64_t count);

  Uptime now_{};
  transport::Counts total_;
  std::array<transport::Histogram*, Names(transport::Op{}).size()> latencies_{};  // In total_.
  std::deque<Snapshot> past_;  // One a second, the oldest first. Never empty.
  codec::Parser parser_;
};

}  // namespace layoutenv::broker
