// Defines the six metrics that every ruleset computes, and their weighted sum.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/core/names.h"

namespace layoutenv {

enum class Metric : std::uint8_t {
  kOverlap,
  kBoundary,
  kOcclusion,
  kAlignment,
  kSpacing,
  kPlausibility,
};

constexpr auto Names(Metric) {
  return std::to_array<std::string_view>(
      {"overlap", "boundary", "occlusion", "alignment", "spacing", "plausibility"});
}

inline constexpr std::array kAllMetrics = {Metric::kOverlap,   Metric::kBoundary,
                                           Metric::kOcclusion, Metric::kAlignment,
                                           Metric::kSpacing,   Metric::kPlausibility};

// Whether more of it lowers Q.
constexpr bool IsPenalty(Metric metric) { return metric <= Metric::kOcclusion; }

// Holds one number for each metric, which is either its value or its weight.
struct Metrics {
  std::array<double, kAllMetrics.size()> values{};

  constexpr double& operator[](Metric metric) { return values[static_cast<std::size_t>(metric)]; }
  constexpr double operator[](Metric metric) const {
    return values[static_cast<std::size_t>(metric)];
  }
  bool operator==(const Metrics&) const = default;

  static void Fields(auto& self, auto& field) {
    field("overlap", self.values[0]);
    field("boundary", self.values[1]);
    field("occlusion", self.values[2]);
    field("alignment", self.values[3]);
    field("spacing", self.values[4]);
    field("plausibility", self.values[5]);
  }
};

// Sums the metrics times their weights, subtracting the penalties. Weights are magnitudes.
constexpr double WeightedSum(const Metrics& metrics, const Metrics& weights) {
  double sum = 0;
#pragma GCC unroll 6
  for (const Metric metric : kAllMetrics) {
    sum += (IsPenalty(metric) ? -weights[metric] : weights[metric]) * metrics[metric];
  }
  return sum;
}

struct Score {
  Metrics metrics;
  double quality = 0;

  bool operator==(const Score&) const = default;
};

}  // namespace layoutenv
