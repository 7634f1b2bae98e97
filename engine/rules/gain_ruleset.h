// What classic-v1 and standard-v1 have in common: the discrete actions, and a reward and a verdict
// that both follow from the gain in Q. docs/rules.md describes them under "Older rulesets".
#pragma once

#include "engine/rules/discrete_actions.h"
#include "engine/ruleset.h"

namespace layoutenv {

class GainRuleset : public Ruleset {
 public:
  using Ruleset::Ruleset;

  RulesetInfo Describe() const override;
  const ActionSet& actions() const override { return actions_; }
  double RawReward(const Simulation& simulation, double quality_before,
                   bool was_valid) const override;
  double Threshold(double of_task, const Simulation&) const override { return of_task; }
  double GradeScore(double q_delta, double threshold) const override;

 private:
  // The gain in Q from which an episode's last step earns its bonus.
  virtual double bonus_threshold() const = 0;

  DiscreteActions actions_;
};

}  // namespace layoutenv
