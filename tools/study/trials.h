// Runs the study's independent trials on every core, and estimates figures from their results.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/statistics.h"
#include "engine/simulation.h"

namespace layoutenv::study {

enum class Unit : std::uint8_t { kNumber, kShare };
constexpr auto Names(Unit) { return std::to_array<std::string_view>({"number", "share"}); }

// A Figure is one measurement under one ruleset.
struct Figure {
  std::string name;
  Unit unit;
  Estimate estimate;  // Its interval has no width if it is an extreme, or needs none.
};

// Returns the estimate of the figure with that name, which must exist.
const Estimate& Find(std::span<const Figure> figures, std::string_view name);

// Returns the episode after the built-in agent of that name has played it.
Simulation Played(std::string_view agent, Simulation simulation, std::uint64_t seed = 0);

// Estimates mean(parts) / mean(wholes) of pairs by the delta method, or 0 if the divisor is 0.
Estimate EstimateRatio(std::span<const double> parts, std::span<const double> wholes);

// Returns the median, with the interval that the order statistics give.
Estimate EstimateMedian(const std::vector<double>& values);

// Calls `work` once for each number below `count`, on several threads at once, and waits for all.
void ForEachIndex(int count, const std::function<void(int)>& work);

// Owns the results of the trials, for which the constructor calls `run` on several threads at once.
// A `value` is a member of Trial or a function of one.
template <class Trial>
class Trials {
 public:
  Trials(int count, const std::function<Trial(int)>& run) : trials_(count) {
    ForEachIndex(count, [&](int index) { trials_[index] = run(index); });
  }

  std::span<const Trial> all() const { return trials_; }

  std::vector<double> Values(auto value) const {
    std::vector<double> values(trials_.size());
    std::ranges::transform(trials_, values.begin(), value);
    return values;
  }

  Figure Share(std::string name, auto holds) const {
    return {std::move(name), Unit::kShare,
            EstimateShare(std::ranges::count_if(trials_, holds), trials_.size())};
  }

  Figure Average(std::string name, auto value) const {
    return {std::move(name), Unit::kNumber, EstimateMean(Values(value))};
  }

  Figure Ratio(std::string name, auto part, auto whole) const {
    return {std::move(name), Unit::kShare, EstimateRatio(Values(part), Values(whole))};
  }

 private:
  std::vector<Trial> trials_;
};

}  // namespace layoutenv::study
