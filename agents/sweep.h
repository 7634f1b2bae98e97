#pragma once

#include <vector>

#include "common/layout/simulation.h"

namespace layoutenv {

// Plans edits that raise Q, and returns their flat indices. It stops when the steps run out or no
// action gains kLeastGain. Each lookahead yields an edit for every element, so a large layout needs
// tens of lookaheads, not hundreds.
std::vector<int> Sweep(Simulation simulation);

}  // namespace layoutenv
