// Decides which episodes count as results, and computes their figures. An episode that is empty,
// unfinished or repeated never raises a figure, and never narrows an interval.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/core/statistics.h"
#include "common/layout/grade.h"
#include "common/wire/replies.h"

namespace layoutenv::analysis {

// Stands in for Origin::problem where only a summary is at hand. Episodes with different seeds
// differ by it, even if they have the same start.
std::int64_t ListedProblemOf(const wire::EpisodeSummary& episode);

// Finds each agent's first attempt at each problem, among episodes that come oldest first. It keeps
// about 9 bytes for each one that it finds.
class FirstAttempts {
 public:
  // Rows, which the caller numbers, are independent. An episode without a step is no attempt.
  bool Admit(std::size_t row, const wire::EpisodeSummary& episode, std::int64_t problem);

 private:
  // Hashes, sorted within each bucket.
  std::vector<std::vector<std::uint64_t>> buckets_{std::size_t{1} << 14U};
};

// The figures of first attempts. An unfinished one is a failure with the lowest score, and its
// q_delta is the lowest of any attempt here, or 0 if that is lower. It says nothing of how well the
// agent can play, so the upper end of each interval is that of the finished attempts alone.
class AttemptTally {
 public:
  void Add(const Grade& grade, bool done);

  std::size_t problems() const { return finished() + unfinished_; }
  std::size_t finished() const { return q_delta_.count(); }

  // Without any attempt, these are the figures of an unfinished one.
  Estimate q_delta() const;
  Estimate score() const;
  Estimate success_rate() const;

  // By how much the unfinished attempts lower the means of the finished ones.
  double q_delta_penalty() const { return Penalty(q_delta_.mean(), lowest_q_delta_); }
  double success_penalty() const;

 private:
  double Penalty(double mean, double unfinished_value) const;
  Estimate WithUnfinished(const RunningMean& values, double unfinished_value) const;

  // These three are of the finished attempts.
  RunningMean q_delta_;
  RunningMean score_;
  std::size_t successes_ = 0;

  std::size_t unfinished_ = 0;
  double lowest_q_delta_ = 0;
};

}  // namespace layoutenv::analysis
