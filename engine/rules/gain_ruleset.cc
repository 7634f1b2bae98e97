#include "engine/rules/gain_ruleset.h"

#include <algorithm>

#include "engine/grade.h"
#include "engine/simulation.h"

namespace layoutenv {
namespace {

constexpr double kRewardPerQuality = 10;
constexpr double kStepCost = 0.05;
constexpr double kInvalidActionReward = -0.55;
constexpr double kTerminalBonus = 5;
constexpr double kTerminalPenalty = -1;

}  // namespace

RulesetInfo GainRuleset::Describe() const {
  return {fmt::format("A step pays {} times its gain in Q, less {}, and an invalid action pays {}. "
                      "The last step adds {} if Q has gained {} in all, and otherwise {}.",
                      kRewardPerQuality, kStepCost, kInvalidActionReward, kTerminalBonus,
                      bonus_threshold(), kTerminalPenalty),
          "An episode succeeds if its gain in Q reaches its task's threshold."};
}

double GainRuleset::RawReward(const Simulation& simulation, double quality_before,
                              bool was_valid) const {
  const double reward =
      was_valid ? kRewardPerQuality * (simulation.quality() - quality_before) - kStepCost
                : kInvalidActionReward;
  if (!simulation.done() || !simulation.rules().terminal_bonus) return reward;
  return reward + (simulation.q_delta() >= bonus_threshold() ? kTerminalBonus : kTerminalPenalty);
}

double GainRuleset::GradeScore(double q_delta, double /*threshold*/) const {
  return std::clamp((q_delta + 2) / 4, kLowestScore, 0.95);
}

}  // namespace layoutenv
