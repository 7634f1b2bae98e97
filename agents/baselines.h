// Agents that look at most one action ahead.
#pragma once

#include <cstdint>
#include <memory>

#include "agents/policy.h"

namespace layoutenv {

// An agent that scores its actions does not spend a step on a smaller gain in Q.
inline constexpr double kLeastGain = 0.001;

std::unique_ptr<Policy> MakeRandomPolicy(std::uint64_t seed);
std::unique_ptr<Policy> MakeAlignPolicy();
std::unique_ptr<Policy> MakeGreedyPolicy();

}  // namespace layoutenv
