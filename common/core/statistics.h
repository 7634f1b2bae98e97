// Computes means and shares with 95% confidence intervals, and quantiles.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/core/fields.h"

namespace layoutenv {

struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;

  LE_FIELDS(mean, low, high);
};

// 0 without values.
double Mean(std::span<const double> values);

// Computes a mean one value at a time, without keeping the values.
class RunningMean {
 public:
  void Add(double value);

  std::size_t count() const { return count_; }
  double mean() const { return mean_; }
  // The mean with Student's interval, which has no width for fewer than two values.
  Estimate estimate() const;

 private:
  std::size_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;  // Of the deviations, by Welford's method.
};

// The share of successes with Wilson's interval.
Estimate EstimateShare(std::size_t successes, std::size_t trials);

// The value below which `share` of them lie, interpolated; 0 without values.
double Quantile(std::vector<double> values, double share);

}  // namespace layoutenv
