// Plans edits that raise Q. Each lookahead yields an edit for every element, so a large layout
// needs tens of lookaheads, not hundreds.
#pragma once

#include <vector>

#include "engine/simulation.h"

namespace layoutenv {

// Returns the edits' flat indices. It stops when the steps run out or no action gains kLeastGain.
std::vector<int> Sweep(Simulation simulation);

}  // namespace layoutenv
