#include "broker/status_counters.h"

namespace layoutenv::broker {
namespace {

using transport::Histogram;

Histogram TimeHistogram() {
  return Histogram::Over({0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                          0.25, 0.5, 1, 2.5, 5, 10});
}

// Every reply begins {"id": id, "ok": ...}, and an error has just one field more.
bool IsErrorReply(std::string_view reply, const transport::RequestId& id) {
  constexpr char kMapOfThree = '\x83';
  constexpr char kFalse = '\xC2';
  constexpr std::size_t kKeyBytes = 3;
  const std::size_t ok = 1 + kKeyBytes + id.data.size() + kKeyBytes;
  return reply.size() > ok && reply.front() == kMapOfThree && reply[ok] == kFalse;
}

}  // namespace

StatusCounters::StatusCounters() {
  // Every series exists from the start, so that a rate computed from it includes its first event.
  for (const std::string_view code : Names(ErrorCode{})) total_.errors.emplace(code, 0);
  for (std::size_t op = 0; op < latencies_.size(); ++op) {
    const std::string_view name = Name(static_cast<transport::Op>(op));
    latencies_[op] = &total_.request_seconds.emplace(name, TimeHistogram()).first->second;
  }
  total_.commit_seconds = TimeHistogram();
  total_.commit_rows = Histogram::Over({1, 4, 16, 64, 256, 1024, 4096, 16384});
  past_.push_back({now_, total_});
}

void StatusCounters::AdvanceTo(Uptime now) {
  now_ = now;
  if (now_ - past_.back().time < std::chrono::seconds(1)) return;
  past_.push_back({now_, total_});
  while (now_ - past_[1].time >= kRecent) past_.pop_front();
}

void StatusCounters::CountReply(std::optional<transport::Op> op, Uptime arrival,
                                const transport::RequestId& id, std::string_view reply) {
  if (op) latencies_[static_cast<std::size_t>(*op)]->Add((now_ - arrival).count());
  if (!IsErrorReply(reply, id)) return;
  const Result<> outcome = parser_.Parse(reply).and_then(transport::ReadReplyStatus);
  if (!outcome) CountErrors(outcome.error().code, 1);
}

void StatusCounters::CountWork(const transport::Work& work) {
  total_.steps += work.steps;
  total_.episodes_started += work.episodes_started;
  total_.episodes_finished += work.episodes_finished;
  total_.cache_hits += work.cache_hits;
  total_.cache_misses += work.cache_misses;
  total_.commit_failures += work.commit_failures;
  for (std::size_t code = 0; code < work.row_errors.size(); ++code) {
    if (work.row_errors[code] > 0) CountErrors(static_cast<ErrorCode>(code), work.row_errors[code]);
  }
  if (const std::uint32_t rows = work.steps + work.episodes_started; rows > 0) {
    total_.commit_seconds.Add(work.commit_microseconds / 1e6);
    total_.commit_rows.Add(rows);
  }
}

void StatusCounters::CountErrors(ErrorCode code, std::uint64_t count) {
  total_.errors.find(Name(code))->second += count;
}

void StatusCounters::Describe(transport::Status& status) const {
  status.uptime_seconds = now_.count();
  status.total = total_;
  status.recent_seconds = (now_ - past_.front().time).count();
  status.recent = total_.Since(past_.front().counts);
}

}  // namespace layoutenv::broker
