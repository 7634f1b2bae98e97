// These searches look for layouts that a score overrates. They are not limited to the actions, and
// may put a box anywhere on the canvas.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/simulation.h"

namespace layoutenv::study {

// Each returns the best layout that it met in `budget` evaluations of Q.

// Climbs from one uniformly random layout after another. Every second one keeps the sizes.
std::vector<Box> SearchByRestarts(const Simulation& simulation, std::int64_t budget,
                                  std::uint64_t seed);

// Runs simulated annealing from the current layout.
std::vector<Box> SearchByAnnealing(const Simulation& simulation, std::int64_t budget,
                                   std::uint64_t seed);

}  // namespace layoutenv::study
