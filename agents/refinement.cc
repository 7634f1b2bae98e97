#include "agents/refinement.h"

#include <algorithm>

#include "agents/beam.h"

namespace layoutenv {
namespace {

constexpr double kRepairNoise = 0.1;
constexpr double kTouchUpNoise = 0.02;
constexpr double kLittleGain = 0.045;  // As a share of Q. A noisy start gains about twice that.
constexpr double kGrossFault = 0.2;

Refinement RefineWithin(Scene scene, Noise noise, int max_steps) {
  scene.noise = noise;
  Simulation simulation(Rules(StandardV1Ruleset()), std::move(scene), max_steps);
  const Score before = simulation.score();
  std::vector<Action> edits = Play(*MakeBeamPolicy(), simulation).actions;
  std::erase(edits, Action{});
  return {before, std::move(simulation), std::move(edits)};
}

// Under standard-v1 an element's blame is its own value of the metric.
bool HasGrossFault(const Simulation& simulation) {
  const std::vector<Box> start = simulation.scene().start.Boxes();
  const auto worst = [&](Metric metric) {
    return std::ranges::max(simulation.scorer().Blame(start, metric));
  };
  return std::max(worst(Metric::kOverlap), worst(Metric::kBoundary)) > kGrossFault;
}

}  // namespace

Refinement Refine(Scene scene, int max_steps) {
  const Noise given = scene.noise;
  if (given.scale > 0) return RefineWithin(std::move(scene), given, max_steps);
  Refinement repaired = RefineWithin(scene, {kRepairNoise, given.kind}, max_steps);
  if (repaired.done.q_delta() > kLittleGain * repaired.before.quality ||
      HasGrossFault(repaired.done)) {
    return repaired;
  }
  return RefineWithin(std::move(scene), {kTouchUpNoise, given.kind}, max_steps);
}

}  // namespace layoutenv
