// The baseline agents, which look at most one action ahead. `random` takes any action, `greedy`
// takes the edit that raises Q most, and `align` does so without moves and resizes.
#pragma once

#include <cstdint>
#include <memory>

#include "agents/policy.h"

namespace layoutenv {

// An agent that scores its actions does not spend a step on a smaller gain in Q.
inline constexpr double kLeastGain = 0.001;

std::unique_ptr<Policy> MakeIdlePolicy();
std::unique_ptr<Policy> MakeRandomPolicy(std::uint64_t seed);
std::unique_ptr<Policy> MakeAlignPolicy();
std::unique_ptr<Policy> MakeGreedyPolicy();
// Tries each element in each direction, by MEDIUM and SMALL moves, until a whole round gains
// nothing.
std::unique_ptr<Policy> MakeProbe();

}  // namespace layoutenv
