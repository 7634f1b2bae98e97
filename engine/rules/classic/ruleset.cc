// classic-v1: the rules of the original Python LayoutEnv.
#include "common/core/numeric.h"
#include "engine/rules/classic/scorer.h"
#include "engine/rules/gain_ruleset.h"
#include "engine/rules/metric_feedback.h"

namespace layoutenv {
namespace {

class ClassicV1 final : public GainRuleset {
 public:
  ClassicV1() : GainRuleset("classic-v1", "classic", {{2, 3, 1, 1, 0.5, 1}}) {}

  RulesetInfo Describe() const override {
    RulesetInfo info = GainRuleset::Describe();
    info.reward += " That raw reward r is shown as (tanh(r / 5) + 1) / 2.";
    return info;
  }
  std::unique_ptr<Scorer> MakeScorer(const Scene& scene, const Metrics& chosen) const override {
    return MakeClassicScorer(scene, chosen);
  }
  bool estimates_saliency() const override { return false; }
  double ShownReward(double raw) const override { return Round<4>((Tanh(raw / 5) + 1) / 2); }
  void AppendFeedback(std::string& text, const Simulation& simulation,
                      const LastStep* last) const override {
    AppendMetricFeedback(text, simulation, last, {{0, 0, 0, 1, 1, 1}});
  }

 private:
  double bonus_threshold() const override { return 0.15; }
};

}  // namespace

const Ruleset& ClassicRuleset() {
  static const ClassicV1 ruleset;
  return ruleset;
}

}  // namespace layoutenv
