#include "common/store/episode.h"

#include "common/core/hash.h"

namespace layoutenv::store {
namespace {

void WriteList(codec::Writer& writer, const auto&... items) {
  writer.Array(sizeof...(items));
  (codec::Write(writer, items), ...);
}

}  // namespace

bool Filter::Matches(const Summary& s) const {
  return (!run || run == s.run) && (!agent || agent == s.agent) && (!task || task == s.task) &&
         (!rules || rules == s.rules) && (!done || done == (s.ending != Ending::kNone)) &&
         (!success || success == IsSuccess(s.final_quality - s.initial_quality, s.threshold)) &&
         (!since || s.created_at >= *since) && (!until || s.created_at < *until);
}

// This list is part of the format. Something new may follow it only in the episodes that use it.
std::int64_t Checksum(const Episode& e, std::string_view packed_setup) {
  using enum Metric;
  const Metrics& w = e.rules.weights;
  const std::array weights = {w[kOverlap],   w[kBoundary], w[kOcclusion],
                              w[kAlignment], w[kSpacing],  w[kPlausibility]};
  codec::Writer writer;
  WriteList(writer, e.id, e.created_at, e.run, e.agent, e.task, e.threshold, e.rules.ruleset->name,
            weights, e.rules.terminal_bonus, e.mode, e.dataset, e.split, e.seed, e.noise.scale,
            e.noise.kind, e.max_steps, e.parent, e.fork_step, e.initial_quality, e.request_hash,
            StableHash(packed_setup));
  return static_cast<std::int64_t>(StableHash(writer.bytes()));
}

}  // namespace layoutenv::store
