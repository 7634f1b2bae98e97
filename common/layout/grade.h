#pragma once

#include <span>

#include "common/layout/geometry.h"

namespace layoutenv {

struct Grade {
  double q_delta = 0;
  double score = 0;
  bool success = false;
};

Grade GradeEpisode(double initial_quality, double final_quality, double threshold);

// How near a layout is to its design, as means over the elements.
struct Resemblance {
  double distance = 0;  // Between centres, in canvas fractions.
  double iou = 0;
};

// Needs the same elements, at least one, in the same order.
Resemblance CompareToDesign(std::span<const Box> boxes, std::span<const Box> design);

}  // namespace layoutenv
