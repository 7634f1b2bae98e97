// Improves a user's layout with the beam agent, under standard-v1.
#pragma once

#include <vector>

#include "engine/simulation.h"

namespace layoutenv {

struct Refinement {
  Score before;
  Simulation done;  // Its scene has the noise that was assumed.
  std::vector<Action> edits;
};

// A scene without noise is taken to be off by up to 0.1. But the score's optimum is seldom exactly
// a designer's, so a layout that gains little by that much freedom, and has no gross collision or
// overhang, is only touched up within 0.02.
Refinement Refine(Scene scene, int max_steps);

}  // namespace layoutenv
