// The solver meets an episode's brief with the least change, from observations alone. It sends a
// list of edits, or on the discrete track a plan of the five discrete actions.
#pragma once

#include <memory>

#include "agents/policy.h"

namespace layoutenv {

// It stops at once if the boxes or the brief are hidden.
std::unique_ptr<Policy> MakeSolver();

}  // namespace layoutenv
