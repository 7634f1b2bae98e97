// Work for one core, without sockets or storage. `layoutenv bench` and kernel_benchmark time it.
#pragma once

#include <cstdint>
#include <functional>

#include "common/layout/ruleset.h"

namespace layoutenv::bench {

// Does a little more of the same work at each call, and returns how many steps that was.
using Kernel = std::function<std::int64_t()>;

// Episodes of random edits on generated layouts of 6 elements, their resets included.
Kernel StepKernel(const Ruleset& ruleset, Mode mode);

// Those resets alone, each counted as a step.
Kernel ResetKernel(Mode mode);

enum class ScoringMethod : std::uint8_t { kLookahead, kFromScratch };

// Scores every action on layouts of 10 elements. Each action counts as a step.
Kernel LookaheadKernel(const Ruleset& ruleset, ScoringMethod method);

// What a worker computes for a single step: the edit, the observation with its text feedback, and
// its MessagePack. The layout is a perturbed grid, which restarts every 500 steps.
Kernel ReplyKernel(const Ruleset& ruleset, Mode mode, int elements);

// The same edits alone.
Kernel EditKernel(const Ruleset& ruleset, Mode mode, int elements);

}  // namespace layoutenv::bench
