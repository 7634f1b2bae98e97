// Runs cases in rounds, and compares their figures with their baselines ("floors") and targets.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/bench/cases.h"

namespace layoutenv::bench {

// Holds a figure, or its ratio to the sum of the floors' figures, with its target if it has one.
struct Comparison {
  std::string figure;
  std::vector<std::string> floors;
  std::optional<std::string> floor_figure;  // It is set if it differs from `figure`.
  double value = 0;
  std::optional<Bound> bound;
  std::optional<double> limit;
  std::optional<bool> met;

  LE_FIELDS(figure, floors, floor_figure, value, bound, limit, met);
};

struct Finding {
  std::string description;
  Figures figures;  // Each is the median of the rounds.
  std::vector<Comparison> comparisons;

  LE_FIELDS(description, figures, comparisons);
};

// Returns the named cases and their floors, in the order of Cases(). Without names it returns all
// that can run, but the slow ones only if `slow`.
Result<std::vector<const Case*>> Choose(const std::vector<std::string>& names, bool slow,
                                        const Settings& settings);

// The cases take turns, so that a change in the machine's load hits them all. An interruption ends
// the run, and its stores are removed.
Result<std::map<std::string, Finding>> RunCases(
    const std::vector<const Case*>& cases, const Settings& settings,
    const std::function<void(std::size_t done, std::size_t total)>& on_progress);

}  // namespace layoutenv::bench
