// Plans how to meet a brief with the five discrete actions alone.
#pragma once

#include <vector>

#include "agents/brief_program.h"

namespace layoutenv {

// Returns flat indices, at most `steps` of them if it finds such a plan. The program must have been
// made for these boxes, and is of no use afterwards.
std::vector<int> PlanDiscrete(BriefProgram& program, std::vector<Box> boxes, int steps);

}  // namespace layoutenv
