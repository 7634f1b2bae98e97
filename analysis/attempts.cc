#include "analysis/attempts.h"

#include <algorithm>

#include "common/core/hash.h"

namespace layoutenv::analysis {

std::int64_t ListedProblemOf(const EpisodeSummary& e) {
  return static_cast<std::int64_t>(StableHash(
      fmt::format("{} {} {} {} {}", e.task, e.rules, Name(e.mode), e.seed, e.initial_quality)));
}

bool FirstAttempts::Admit(std::size_t row, const EpisodeSummary& episode, std::int64_t problem) {
  if (episode.steps == 0) return false;
  const std::uint64_t hash =
      StableHash(fmt::format("{} {} {}", row, problem, episode.agent.value_or("")));
  std::vector<std::uint64_t>& bucket = buckets_[hash % buckets_.size()];
  // Growing by an eighth wastes less than the vector's own doubling.
  if (bucket.size() == bucket.capacity()) bucket.reserve(bucket.size() + bucket.size() / 8 + 2);
  const auto place = std::ranges::lower_bound(bucket, hash);
  if (place != bucket.end() && *place == hash) return false;
  bucket.insert(place, hash);
  return true;
}

void AttemptTally::Add(const Grade& grade, bool done) {
  lowest_q_delta_ = std::min(lowest_q_delta_, grade.q_delta);
  if (!done) {
    ++unfinished_;
    return;
  }
  q_delta_.Add(grade.q_delta);
  score_.Add(grade.score);
  successes_ += grade.success;
}

Estimate AttemptTally::q_delta() const { return WithUnfinished(q_delta_, lowest_q_delta_); }

Estimate AttemptTally::score() const { return WithUnfinished(score_, kLowestScore); }

Estimate AttemptTally::success_rate() const {
  Estimate rate = EstimateShare(successes_, problems());
  rate.high = EstimateShare(successes_, finished()).high;
  return rate;
}

double AttemptTally::success_penalty() const {
  return Penalty(EstimateShare(successes_, finished()).mean, 0);
}

double AttemptTally::Penalty(double mean, double unfinished_value) const {
  if (unfinished_ == 0 || finished() == 0) return 0;
  return (mean - unfinished_value) * static_cast<double>(unfinished_) /
         static_cast<double>(problems());
}

Estimate AttemptTally::WithUnfinished(const RunningMean& values, double unfinished_value) const {
  const double penalty = Penalty(values.mean(), unfinished_value);
  const double mean = finished() == 0 ? unfinished_value : values.mean() - penalty;
  if (finished() < 2) return {mean, mean, mean};
  // The mean stays in the middle of its interval.
  const Estimate alone = values.estimate();
  return {mean, alone.low - 2 * penalty, alone.high};
}

}  // namespace layoutenv::analysis
