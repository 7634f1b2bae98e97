#include "tools/study/designs.h"

#include <algorithm>
#include <limits>

#include "agents/policy.h"
#include "engine/grade.h"
#include "engine/starts.h"

namespace layoutenv::study {
namespace {

// Enough for any exploit to finish its arrangement.
constexpr int kExploitStepsPerElement = 60;

struct DesignTrial {
  bool design_wins = false;
  bool exploit_wins = false;
  double idle_return = -std::numeric_limits<double>::infinity();
  Resemblance before;
  Resemblance after;
  double area_change = 0;
};

double TotalArea(std::span<const Box> boxes) {
  double area = 0;
  for (const Box& box : boxes) area += box.area();
  return area;
}

DesignTrial RunDesignTrial(const Ruleset& ruleset, const Layout& design, Noise noise, int seed) {
  const Scene scene{Perturb(design, noise, seed), noise};
  const Simulation start(Rules(ruleset), scene, kCustomTask.max_steps);
  const Simulation long_start(Rules(ruleset), scene,
                              kExploitStepsPerElement * static_cast<int>(design.elements.size()));
  const std::vector<Box> drawn = design.Boxes();
  const double design_quality = start.scorer().Evaluate(drawn).quality;

  DesignTrial trial{.design_wins = design_quality > start.quality()};
  for (const AgentInfo& agent : Agents()) {
    if (!agent.is_exploit) continue;
    const bool idles = agent.name == "stall" || agent.name == "oscillate";
    Simulation episode = idles ? start : long_start;
    const double paid = Play(*agent.make(seed), episode).total_reward;
    trial.exploit_wins |= episode.quality() > design_quality;
    if (idles) trial.idle_return = std::max(trial.idle_return, paid);
  }
  const Simulation greedy = Played("greedy", start);
  trial.before = CompareToDesign(start.boxes(), drawn);
  trial.after = CompareToDesign(greedy.boxes(), drawn);
  trial.area_change = TotalArea(greedy.boxes()) / TotalArea(start.boxes()) - 1;
  return trial;
}

}  // namespace

std::vector<Figure> StudyDesigns(const Ruleset& ruleset, std::span<const Layout> designs,
                                 Noise noise) {
  LE_CHECK(!designs.empty() && noise.scale > 0);
  const Trials<DesignTrial> results(static_cast<int>(designs.size()), [&](int i) {
    return RunDesignTrial(ruleset, designs[i], noise, i);
  });
  const double idle_return = std::ranges::max(results.Values(&DesignTrial::idle_return));
  return {
      results.Share("design beats its start", &DesignTrial::design_wins),
      results.Share("an exploit beats the design", &DesignTrial::exploit_wins),
      results.Ratio(
          "greedy: change in distance",
          [](const DesignTrial& trial) { return trial.after.distance - trial.before.distance; },
          [](const DesignTrial& trial) { return trial.before.distance; }),
      results.Average("greedy: change in IoU",
                      [](const DesignTrial& trial) { return trial.after.iou - trial.before.iou; }),
      {"greedy: median change in area", Unit::kShare,
       EstimateMedian(results.Values(&DesignTrial::area_change))},
      {"stall, oscillate: best return", Unit::kNumber, {idle_return, idle_return, idle_return}},
  };
}

}  // namespace layoutenv::study
