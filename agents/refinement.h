// Checks and mends a user's layout, against the brief that standard-v2 infers from it. An episode
// that plays the layout as it is has the same brief. Any thread may call these functions.
#pragma once

#include <vector>

#include "engine/action.h"

namespace layoutenv {

struct Assessment {
  Score score;
  std::vector<Defect> defects;  // The worst first.
};

// The scene needs no brief.
Assessment Assess(const Scene& scene);

struct Refinement {
  Layout layout;
  std::vector<Action> edits;  // A PLACE for each element that has changed.
  Assessment before;
  Assessment after;
};

// Makes the least change that clears the layout's defects, and leaves those that it could clear
// only by disturbing sound elements. In a scene with noise, every box is taken to be off by that
// much instead. It changes no more than `max_edits` elements.
Refinement Refine(const Scene& scene, int max_edits);

}  // namespace layoutenv
