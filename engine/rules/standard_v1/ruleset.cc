// standard-v1, whose Q reads the start's boxes too. Its observations therefore show them.
#include "engine/observation.h"
#include "engine/rules/gain_ruleset.h"
#include "engine/rules/metric_feedback.h"
#include "engine/rules/standard_v1/scorer.h"

namespace layoutenv {
namespace {

class StandardV1 final : public GainRuleset {
 public:
  StandardV1() : GainRuleset("standard-v1", "standard-v1", kStandardWeights) {}

  RulesetInfo Describe() const override {
    RulesetInfo info = GainRuleset::Describe();
    info.observation_fields = {"elements[].start"};
    return info;
  }
  std::unique_ptr<Scorer> MakeScorer(const Scene& scene, const Metrics& chosen) const override {
    return MakeStandardScorer(scene, chosen);
  }
  bool estimates_saliency() const override { return true; }
  void AppendFeedback(std::string& text, const Simulation& simulation,
                      const LastStep* last) const override {
    AppendMetricFeedback(text, simulation, last, {{0, 0, 0, 0.45, 0.5, 0.98}});
  }
  void AddToObservation(const Simulation& simulation, Observation& observation) const override {
    for (ElementView& view : observation.elements) {
      view.start = Rounded(simulation.scene().start.elements[view.id].box);
    }
  }

 private:
  double bonus_threshold() const override { return 0.05; }
};

}  // namespace

const Ruleset& StandardV1Ruleset() {
  static const StandardV1 ruleset;
  return ruleset;
}

}  // namespace layoutenv
