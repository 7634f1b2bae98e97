// What `layoutenv bench` measures, and the targets that the figures are held against.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bench/testbed.h"

namespace layoutenv::bench {

enum class Bound : std::uint8_t { kAtLeast, kAtMost };
constexpr auto Names(Bound) { return std::to_array<std::string_view>({"at_least", "at_most"}); }

struct Target {
  const char* figure;
  Bound bound;
  double limit;
  // If there are any, the figure is first divided by the sum of these cases' figures,
  std::vector<std::string> floors = {};
  // of this name if it is another.
  const char* floor_figure = nullptr;
};

struct Case {
  enum class Needs : std::uint8_t {
    kNothing,
    kOneRound,  // It is not timed.
    kPatience,  // It takes minutes, so it runs only on request.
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
