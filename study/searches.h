// Searches that hunt for a score's weak spots. They are not bound to the actions: any box on the
// canvas is open to them.
#pragma once

#include <cstdint>
#include <vector>

#include "common/layout/simulation.h"

namespace layoutenv::study {

// Each returns the best layout that it met in `budget` evaluations of Q.

// Climbs from one uniformly random layout after another. Every second one keeps the sizes.
std::vector<Box> SearchByRestarts(const Simulation& simulation, std::int64_t budget,
                                  std::uint64_t seed);

// Simulated annealing from the current layout.
std::vector<Box> SearchByAnnealing(const Simulation& simulation, std::int64_t budget,
                                   std::uint64_t seed);

}  // namespace layoutenv::study
