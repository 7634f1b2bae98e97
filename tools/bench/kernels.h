// Defines workloads without sockets or storage, which `layoutenv bench` and kernel_benchmark time.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/ruleset.h"

namespace layoutenv::bench {

// Does a little more of the same work at each call, and returns how many steps that was.
using Kernel = std::function<std::int64_t()>;

// Plays episodes of random edits on generated layouts of 6 elements, including their resets.
Kernel StepKernel(const Ruleset& ruleset, Mode mode);

// Runs only those resets, and counts each as a step.
Kernel ResetKernel(const Ruleset& ruleset, Mode mode);

enum class ScoringMethod : std::uint8_t { kLookahead, kFromScratch };

// Scores every action on layouts of 10 elements. Each action counts as a step.
Kernel LookaheadKernel(const Ruleset& ruleset, ScoringMethod method);

// Does a worker's computing for a single step: the edit, the observation with its text feedback,
// and its MessagePack. The layout is a perturbed grid, which restarts every 500 steps.
Kernel ReplyKernel(const Ruleset& ruleset, Mode mode, int elements);

// Makes the same edits, without building the replies.
Kernel EditKernel(const Ruleset& ruleset, Mode mode, int elements);

}  // namespace layoutenv::bench
