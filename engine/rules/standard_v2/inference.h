// Infers the brief of a layout whose design is not known. What the layout gives away as a fault
// becomes a rule that it breaks, and all else must stay as it is. So a finished design has no
// defect.
#pragma once

#include <vector>

#include "engine/scorer.h"

namespace layoutenv::standard_v2 {

struct Inference {
  Brief brief;  // It is complete, and begins with the layout's own rules.
  // The layout with its faults mended. It meets the brief, but for the layout's own rules and for
  // faults that cannot be mended without disturbing sound elements.
  std::vector<Box> mended;
};

// Reads the scene's start and saliency. The result is part of the ruleset's numbers.
Inference Infer(const Scene& scene);

}  // namespace layoutenv::standard_v2
