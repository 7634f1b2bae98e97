// Decides which episodes count as results, and computes their figures. An episode that is empty,
// unfinished or repeated never raises a figure, and never narrows an interval.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/core/statistics.h"
#include "common/wire/replies.h"
#include "engine/grade.h"

namespace layoutenv::analysis {

// Returns a hash of the problem where only a summary is at hand, which cannot be compared with
// Origin::problem. Episodes with different seeds get different ones, even with the same start.
std::int64_t ListedProblemOf(const EpisodeSummary& episode);

// Finds each agent's first attempt at each problem, among episodes that come oldest first. It keeps
// about 9 bytes for each one that it finds. Only one thread at a time may use it, or a tally.
class FirstAttempts {
 public:
  // Returns whether this is its agent's first attempt within that row of the caller's table. An
  // episode without a step is no attempt.
  bool Admit(std::size_t row, const EpisodeSummary& episode, std::int64_t problem);

 private:
  // Hashes, sorted within each bucket.
  std::vector<std::vector<std::uint64_t>> buckets_{std::size_t{1} << 14U};
};

// The part of an EpisodeSummary that a tally needs. `q_delta` is the episode's gain in Q.
struct Grade {
  double q_delta = 0;
  double score = 0;
  bool success = false;
};

// Gives means with 95% intervals. An unfinished attempt is a failure with kLowestScore, and its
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
