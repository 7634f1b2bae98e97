#include "tools/study/farthest.h"

#include "agents/brief_program.h"
#include "common/core/random.h"
#include "engine/grade.h"

namespace layoutenv::study {
namespace {

constexpr int kCorners = 6;
constexpr int kNudgesPerElement = 60;

// Pulls every element far in some direction, and returns the nearest layout that meets the brief.
// That is a corner of all that it allows.
std::vector<Box> AnyCorner(const Simulation& start, std::span<const Box> design, Random& random) {
  std::vector<Box> pulled(design.begin(), design.end());
  for (const auto centre : {&Box::cx, &Box::cy}) {
    const double bias = random.Pick(std::array{0.1, 0.5, 0.9});
    for (Box& box : pulled) box.*centre += random.Chance(bias) ? 0.5 : -0.5;
  }
  return BriefProgram(start.scene().brief, start.boxes(), pulled, 1e-5).Solve();
}

}  // namespace

std::vector<Box> FarthestSuccess(const Simulation& start, std::span<const Box> design,
                                 double quality, std::uint64_t seed) {
  Random random(seed);
  std::vector<Box> best(design.begin(), design.end());
  double farthest = 0;
  const auto offer = [&](const std::vector<Box>& boxes) {
    const Resemblance like = CompareToDesign(boxes, design);
    const double distance = like.distance + 0.01 * (1 - like.iou);
    if (distance <= farthest) return true;
    if (start.scorer().Evaluate(boxes).quality < quality) return false;
    best = boxes;
    farthest = distance;
    return true;
  };
  for (int corner = 0; corner < kCorners && !start.scene().brief.empty(); ++corner) {
    // The subject may be in the way, so it goes back towards the design until it succeeds.
    std::vector<Box> boxes = AnyCorner(start, design, random);
    for (int retreat = 0; retreat < 12 && !offer(boxes); ++retreat) {
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        boxes[i].cx += 0.2 * (design[i].cx - boxes[i].cx);
        boxes[i].cy += 0.2 * (design[i].cy - boxes[i].cy);
      }
    }
  }
  for (std::size_t nudge = 0; nudge < kNudgesPerElement * design.size(); ++nudge) {
    std::vector<Box> boxes = best;
    Box& box = boxes[random.Below(boxes.size())];
    double& number =
        box.*random.Pick(std::array{&Box::cx, &Box::cy, &Box::cx, &Box::cy, &Box::w, &Box::h});
    const double sign = random.Uniform(-1, 1);
    number += sign * Exp(random.Uniform(-7, -1));
    if (box.w > 0 && box.h > 0) offer(boxes);
  }
  return best;
}

}  // namespace layoutenv::study
