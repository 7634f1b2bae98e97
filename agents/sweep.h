#pragma once

#include <vector>

#include "common/layout/simulation.h"

namespace layoutenv {

// Flat indices that raise Q, within the steps left, until no single action does by kLeastGain. One
// lookahead serves an edit of every element, so a large layout takes tens of them, not hundreds.
std::vector<int> Sweep(Simulation simulation);

}  // namespace layoutenv
