#include "common/layout/grade.h"

#include <algorithm>
#include <cmath>

#include "common/core/error.h"

namespace layoutenv {

Grade GradeEpisode(double initial_quality, double final_quality, double threshold) {
  const double q_delta = final_quality - initial_quality;
  return {q_delta, std::clamp((q_delta + 2) / 4, 0.05, 0.95), q_delta >= threshold};
}

Resemblance CompareToDesign(std::span<const Box> boxes, std::span<const Box> design) {
  LE_CHECK(!boxes.empty() && boxes.size() == design.size());
  Resemblance sum;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const double dx = boxes[i].cx - design[i].cx;
    const double dy = boxes[i].cy - design[i].cy;
    sum.distance += std::sqrt(dx * dx + dy * dy);
    sum.iou += IntersectionOverUnion(boxes[i], design[i]);
  }
  const auto count = static_cast<double>(boxes.size());
  return {sum.distance / count, sum.iou / count};
}

}  // namespace layoutenv
