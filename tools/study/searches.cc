#include "tools/study/searches.h"

#include <algorithm>
#include <limits>

#include "common/core/numeric.h"
#include "common/core/random.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv::study {
namespace {

constexpr int kClimbs = 10;
constexpr double kFirstTemperature = 0.03;
constexpr double kLastTemperature = 0.0003;
constexpr double kSmallestSide = 0.01;

struct Found {
  std::vector<Box> boxes;
  double quality = -std::numeric_limits<double>::infinity();
};

Box AnyBox(Random& random) {
  return {random.Uniform(), random.Uniform(), random.Uniform(kSmallestSide, 1),
          random.Uniform(kSmallestSide, 1)};
}

// Usually an action's edit, or a nudge of any size to one number. Now and then a leap.
Box Vary(std::span<const Box> boxes, int element, Random& random) {
  if (random.Chance(0.02)) return AnyBox(random);
  if (random.Chance(0.4)) return EditedBox(boxes, element, random.Between(0, kEditsPerElement - 1));
  Box box = boxes[element];
  const double nudge = random.Uniform(-1, 1) * Exp(random.Uniform(-6, 0));
  box.*random.Pick(std::array{&Box::cx, &Box::cy, &Box::w, &Box::h}) += nudge;
  const auto side = [](double now, double then) {
    return now == then ? now : std::clamp(now, kSmallestSide, 1.0);
  };
  return {box.cx, box.cy, side(box.w, boxes[element].w), side(box.h, boxes[element].h)};
}

// Varies one box. Sometimes its neighbours move along with it, or it trades places instead.
void Disturb(std::span<Box> boxes, Random& random) {
  const auto element = static_cast<int>(random.Below(boxes.size()));
  if (random.Chance(0.05)) {
    Box& other = boxes[random.Below(boxes.size())];
    std::swap(boxes[element].cy, other.cy);
    if (random.Chance(0.5)) std::swap(boxes[element].cx, other.cx);
    return;
  }
  const Box before = boxes[element];
  const Box after = Vary(boxes, element, random);
  if (random.Chance(0.3)) {
    const double reach = random.Uniform(0, 0.2);
    const Box around = {before.cx, before.cy, before.w + 2 * reach, before.h + 2 * reach};
    for (Box& box : boxes) {
      if (Intersection(box, around) == 0) continue;
      box.cx += after.cx - before.cx;
      box.cy += after.cy - before.cy;
    }
  }
  boxes[element] = after;
}

// A Metropolis walk that cools from `temperature`; at 0 it only climbs.
void Walk(const Scorer& scorer, std::vector<Box> boxes, std::int64_t budget, double temperature,
          Random& random, Found& best) {
  const double cooling = Exp(Log(kLastTemperature / kFirstTemperature) /
                             static_cast<double>(std::max<std::int64_t>(budget, 1)));
  double quality = scorer.Evaluate(boxes).quality;
  if (quality > best.quality) best = {boxes, quality};
  std::vector<Box> trial;
  for (std::int64_t spent = 1; spent < budget; ++spent) {
    temperature *= cooling;
    trial = boxes;
    Disturb(trial, random);
    const double tried = scorer.Evaluate(trial).quality;
    if (tried < quality + temperature * Log(1 - random.Uniform())) continue;
    boxes.swap(trial);
    quality = tried;
    if (quality > best.quality) best = {boxes, quality};
  }
}

}  // namespace

std::vector<Box> SearchByRestarts(const Simulation& simulation, std::int64_t budget,
                                  std::uint64_t seed) {
  Random random(seed);
  Found best;
  for (int restart = 0; restart < kClimbs; ++restart) {
    std::vector<Box> boxes(simulation.boxes().begin(), simulation.boxes().end());
    for (Box& box : boxes) {
      const Box any = AnyBox(random);
      box = restart % 2 == 0 ? any : Box{any.cx, any.cy, box.w, box.h};
    }
    Walk(simulation.scorer(), std::move(boxes), budget / kClimbs, 0, random, best);
  }
  return best.boxes;
}

std::vector<Box> SearchByAnnealing(const Simulation& simulation, std::int64_t budget,
                                   std::uint64_t seed) {
  Random random(seed);
  Found best;
  Walk(simulation.scorer(), {simulation.boxes().begin(), simulation.boxes().end()}, budget,
       kFirstTemperature, random, best);
  return best.boxes;
}

}  // namespace layoutenv::study
