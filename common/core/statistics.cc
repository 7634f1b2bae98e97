#include "common/core/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace layoutenv {
namespace {

constexpr double kNormalQuantile = 1.959964;

}  // namespace

double Mean(std::span<const double> values) {
  if (values.empty()) return 0;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void RunningMean::Add(double value) {
  const double deviation = value - mean_;
  mean_ += deviation / static_cast<double>(++count_);
  squares_ += deviation * (value - mean_);
}

Estimate RunningMean::estimate() const {
  if (count_ < 2) return {mean_, mean_, mean_};
  const auto count = static_cast<double>(count_);
  const double margin = quantile(boost::math::students_t(count - 1), 0.975) *
                        std::sqrt(squares_ / (count - 1) / count);
  return {mean_, mean_ - margin, mean_ + margin};
}

Estimate EstimateShare(std::size_t successes, std::size_t trials) {
  if (trials == 0) return {0, 0, 1};
  const auto count = static_cast<double>(trials);
  const double share = static_cast<double>(successes) / count;
  const double pull = kNormalQuantile * kNormalQuantile / count;
  const double centre = (share + pull / 2) / (1 + pull);
  const double margin = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return {share, std::clamp(centre - margin, 0.0, share), std::clamp(centre + margin, share, 1.0)};
}

double Quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, values.size() - 1);
  return std::lerp(values[below], values[above], position - static_cast<double>(below));
}

}  // namespace layoutenv
