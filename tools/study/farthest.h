// Searches for the success that is furthest from its design, where a flaw in the rules would show.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/simulation.h"

namespace layoutenv::study {

// Returns boxes whose Q is at least `quality`, or the design if it finds none. It is not limited to
// the actions.
std::vector<Box> FarthestSuccess(const Simulation& start, std::span<const Box> design,
                                 double quality, std::uint64_t seed);

}  // namespace layoutenv::study
