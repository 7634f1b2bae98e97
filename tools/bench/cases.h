// Lists the cases that `layoutenv bench` measures, and the targets for their figures.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/bench/testbed.h"

namespace layoutenv::bench {

enum class Bound : std::uint8_t { kAtLeast, kAtMost };
constexpr auto Names(Bound) { return std::to_array<std::string_view>({"at_least", "at_most"}); }

struct Target {
  const char* figure;
  Bound bound;
  double limit;
  // If any baseline cases are named here, the figure is first divided by the sum of theirs.
  std::vector<std::string> floors = {};
  // Names the figure to take from those cases, if it is not `figure`.
  const char* floor_figure = nullptr;
};

struct Case {
  enum class Needs : std::uint8_t {
    kNothing,
    kOneRound,  // It is not timed.
    kMinutes,   // It takes minutes, so it runs only on request.
    kPostgres,
  };

  std::string name;
  std::string description;
  std::function<Result<Figures>(Testbed&)> measure;
  std::vector<Target> targets = {};
  Needs needs = Needs::kNothing;
  std::string beside = {};  // A case to compare its rate with, if no target names one.
};

// A case comes after those that it is compared with.
std::span<const Case> Cases();

}  // namespace layoutenv::bench
