// Runs cases in rounds, and holds their figures against their floors and targets.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/cases.h"

namespace layoutenv::bench {

// A figure, or its ratio to the sum of the floors' figures, with its target if it has one.
struct Comparison {
  std::string figure;
  std::vector<std::string> floors;
  std::optional<std::string> floor_figure;  // If it is another.
  double value = 0;
  std::optional<Bound> bound;
  std::optional<double> limit;
  std::optional<bool> met;

  static void Fields(auto& self, auto& field) {
    field("figure", self.figure);
    field("floors", self.floors);
    field("floor_figure", self.floor_figure);
    field("value", self.value);
    field("bound", self.bound);
    field("limit", self.limit);
    field("met", self.met);
  }
};

struct Finding {
  std::string description;
  Figures figures;  // Each is the median of the rounds.
  std::vector<Comparison> comparisons;

  static void Fields(auto& self, auto& field) {
    field("description", self.description);
    field("figures", self.figures);
    field("comparisons", self.comparisons);
  }
};

// The named cases and their floors, in the order of Cases(). No names mean all that can run, and
// the slow ones only if `slow`.
Result<std::vector<const Case*>> Choose(const std::vector<std::string>& names, bool slow,
                                        const Settings& settings);

// The cases take turns, so that a change in the machine's load hits them all. An interruption ends
// the run, and its stores are removed.
Result<std::map<std::string, Finding>> RunCases(
    const std::vector<const Case*>& cases, const Settings& settings,
    const std::function<void(std::size_t done, std::size_t total)>& on_progress);

}  // namespace layoutenv::bench
