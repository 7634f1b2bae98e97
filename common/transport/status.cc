#include "common/transport/status.h"

#include <numeric>

namespace layoutenv::transport {
namespace {

void Subtract(Histogram& later, const Histogram& earlier) {
  for (std::size_t i = 0; i < later.counts.size(); ++i) later.counts[i] -= earlier.counts[i];
  later.sum -= earlier.sum;
}

}  // namespace

Histogram Histogram::Over(std::vector<double> bounds) {
  std::vector<std::uint64_t> counts(bounds.size() + 1);
  return {std::move(bounds), std::move(counts)};
}

std::uint64_t Histogram::Count() const {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::optional<double> Histogram::BoundOf(double fraction) const {
  const double wanted = fraction * static_cast<double>(Count());
  double seen = 0;
  for (std::size_t i = 0; i < std::min(bounds.size(), counts.size()); ++i) {
    seen += static_cast<double>(counts[i]);
    if (seen >= wanted) return bounds[i];
  }
  return std::nullopt;
}

Counts Counts::Since(const Counts& earlier) const {
  Counts since = *this;
  for (const auto count :
       {&Counts::steps, &Counts::episodes_started, &Counts::episodes_finished, &Counts::cache_hits,
        &Counts::cache_misses, &Counts::commit_failures, &Counts::workers_lost}) {
    since.*count -= earlier.*count;
  }
  for (auto& [code, count] : since.errors) count -= earlier.errors.at(code);
  for (auto& [op, times] : since.request_seconds) Subtract(times, earlier.request_seconds.at(op));
  Subtract(since.commit_seconds, earlier.commit_seconds);
  Subtract(since.commit_rows, earlier.commit_rows);
  return since;
}

Result<Status> Status::Decode(const codec::Value& reply) { return codec::Decode<Status>(reply); }

std::string Status::ToReply(const RequestId& id) const {
  codec::Writer writer;
  WriteReply(writer, id, *this);
  return std::move(writer).Take();
}

}  // namespace layoutenv::transport
