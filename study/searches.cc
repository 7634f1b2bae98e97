#include "study/searches.h"

#include <algorithm>
#include <limits>

#include "common/core/numeric.h"
#include "common/core/random.h"

namespace layoutenv::study {
namespace {

constexpr int kClimbs = 20;
constexpr double kFirstTemperature = 0.2;
constexpr double kLastTemperature = 0.0001;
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
  if (random.Chance(0.4)) return ApplyEdit(boxes, element, random.Between(0, kEditsPerElement - 1));
  Box box = boxes[element];
  const double nudge = random.Uniform(-1, 1) * Exp(random.Uniform(-6, 0));
  box.*random.Pick(std::array{&Box::cx, &Box::cy, &Box::w, &Box::h}) += nudge;
  const auto side = [](double now, double then) {
    return now == then ? now : std::clamp(now, kSmallestSide, 1.0);
  };
  return {box.cx, box.cy, side(box.w, boxes[element].w), side(box.h, boxes[element].h)};
}

// A Metropolis walk that cools from `temperature`; at 0 it only climbs.
void Walk(const Scorer& scorer, std::vector<Box> boxes, std::int64_t budget, double temperature,
          Random& random, Found& best) {
  const double cooling = Exp(Log(kLastTemperature / kFirstTemperature) /
                             static_cast<double>(std::max<std::int64_t>(budget, 1)));
  double quality = scorer.Evaluate(boxes).quality;
  if (quality > best.quality) best = {boxes, quality};
  for (std::int64_t spent = 1; spent < budget; ++spent) {
    temperature *= cooling;
    const auto element = static_cast<int>(random.Below(boxes.size()));
    const Box before = std::exchange(boxes[element], Vary(boxes, element, random));
    const double tried = scorer.Evaluate(boxes).quality;
    if (tried < quality + temperature * Log(1 - random.Uniform())) {
      boxes[element] = before;
      continue;
    }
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
    std::vector<Box> boxes(simulation.boxes().size());
    for (Box& box : boxes) box = AnyBox(random);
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
