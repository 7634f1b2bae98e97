// Checks and mends a user's layout, against the brief that standard-v2 infers from it. An episode
// that plays the layout as it is has the same brief. Any thread may call these functions.
#pragma once

#include <memory>
#include <vector>

#include "engine/action.h"

namespace layoutenv {

struct Assessment {
  Score score;
  std::vector<Defect> defects;  // The worst first.
};

// `saliency` may be null.
Assessment Assess(const Layout& layout, const std::shared_ptr<const SaliencyMap>& saliency);

struct Refinement {
  Layout layout;
  std::vector<Action> edits;  // A PLACE for each element that has changed.
  Assessment before;
  Assessment after;
};

// Makes the least change that clears the layout's defects, and leaves those that it could clear
// only by disturbing sound elements. With noise, every box is taken to be off by that much instead.
// It changes no more than `max_edits` elements.
Refinement Refine(const Layout& layout, const std::shared_ptr<const SaliencyMap>& saliency,
                  Noise noise, int max_edits);

}  // namespace layoutenv
