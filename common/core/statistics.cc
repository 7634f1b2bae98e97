#include "common/core/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace layoutenv {
namespace {

constexpr double kNormalQuantile = 1.959964;

// The 97.5th percentile of Student's distribution: a table, then its series in 1 / freedom.
double StudentQuantile(std::size_t freedom) {
  constexpr std::array kTable = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
  if (freedom <= kTable.size()) return kTable[freedom - 1];
  const double inverse = 1 / static_cast<double>(freedom);
  return kNormalQuantile + inverse * (2.372271 + inverse * (2.822499 + inverse * 2.555850));
}

Estimate WithInterval(double mean, double squares, std::size_t values) {
  if (values < 2) return {mean, mean, mean};
  const auto count = static_cast<double>(values);
  const double margin = StudentQuantile(values - 1) * std::sqrt(squares / (count - 1) / count);
  return {mean, mean - margin, mean + margin};
}

}  // namespace

double Mean(std::span<const double> values) {
  if (values.empty()) return 0;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Estimate EstimateMean(std::span<const double> values) {
  const double mean = Mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return WithInterval(mean, squares, values.size());
}

void RunningMean::Add(double value) {
  const double deviation = value - mean_;
  mean_ += deviation / static_cast<double>(++count_);
  squares_ += deviation * (value - mean_);
}

Estimate RunningMean::estimate() const { return WithInterval(mean_, squares_, count_); }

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
