// standard-v2, under which a layout is finished when it meets its brief.
#include "engine/grade.h"
#include "engine/observation.h"
#include "engine/rules/metric_feedback.h"
#include "engine/rules/standard_v2/actions.h"
#include "engine/rules/standard_v2/derivation.h"
#include "engine/rules/standard_v2/inference.h"
#include "engine/rules/standard_v2/scorer.h"
#include "engine/rules/standard_v2/untidiness.h"

namespace layoutenv {
namespace standard_v2 {
namespace {

constexpr double kRewardPerQuality = 10;
constexpr double kStepCost = 0.05;
constexpr double kInvalidActionReward = -0.55;
constexpr double kSuccessBonus = 5;
constexpr double kFailurePenalty = -1;
constexpr double kHighestScore = 0.95;
constexpr std::size_t kDefectsInFeedback = 3;

bool IsFinished(const Simulation& simulation) {
  return simulation.quality() >= BestQuality(simulation.rules().weights);
}

void AppendWorstDefects(std::string& text, const Simulation& simulation,
                        std::span<const Defect> defects) {
  if (IsFinished(simulation)) {
    text += simulation.done() ? " No defect is left." : " No defect is left, so end with NO_OP.";
    return;
  }
  text += " The worst defects:";
  for (const Defect& defect : defects.first(std::min(defects.size(), kDefectsInFeedback))) {
    text.append(" ").append(defect.text);
  }
}

class StandardV2 final : public Ruleset {
 public:
  StandardV2() : Ruleset("standard-v2", "standard", kWeights) {}

  RulesetInfo Describe() const override {
    return {fmt::format(
                "A step pays {} times its gain in Q, less {}, and an invalid action pays {}. "
                "The last step adds {} for a success, and otherwise {}. While the score is "
                "hidden, all gains are paid with the last step.",
                kRewardPerQuality, kStepCost, kInvalidActionReward, kSuccessBonus, kFailurePenalty),
            "An episode succeeds if its layout meets every rule of its brief.",
            {"brief", "defects", "elements[].start", "elements[].text"}};
  }
  const ActionSet& actions() const override { return actions_; }
  std::string_view generator() const override { return "builtin-v2"; }
  bool has_brief() const override { return true; }
  bool estimates_saliency() const override { return true; }

  Brief BriefOf(const Scene& scene, std::span<const Box> design) const override {
    const Layout& start = scene.start;
    // A layout that brings rules, and is played as it is, need not be finished.
    if (design.empty() || (!start.brief.empty() && std::ranges::equal(design, start.Boxes())))
      return Infer(scene).brief;
    Brief brief;
    brief.reserve(start.brief.size() + 3 * start.elements.size() + 4);
    brief = start.brief;
    DerivePlaces(design, scene.saliency ? SubjectOf(*scene.saliency) : std::nullopt, brief);
    CompleteBrief(start, design, brief);
    if (scene.saliency) DeriveClearances(design, *scene.saliency, brief);
    return brief;
  }

  std::unique_ptr<Scorer> MakeScorer(const Scene& scene, const Metrics& chosen) const override {
    return std::make_unique<BriefScorer>(scene, chosen);
  }

  double LayoutReward(const Layout& layout, double quality) const override {
    return quality - Untidiness(layout);
  }

  double RawReward(const Simulation& simulation, double quality_before,
                   bool was_valid) const override {
    double gain = simulation.quality() - quality_before;
    if (!simulation.access().shown.score) gain = simulation.done() ? simulation.q_delta() : 0;
    const double reward =
        kRewardPerQuality * gain + (was_valid ? -kStepCost : kInvalidActionReward);
    if (!simulation.done() || !simulation.rules().terminal_bonus) return reward;
    return reward + (IsFinished(simulation) ? kSuccessBonus : kFailurePenalty);
  }

  double Threshold(double /*of_task*/, const Simulation& start) const override {
    return BestQuality(start.rules().weights) - start.initial_quality();
  }

  double GradeScore(double q_delta, double threshold) const override {
    if (IsSuccess(q_delta, threshold)) return kHighestScore;
    return q_delta > 0 ? std::clamp(q_delta / threshold, kLowestScore, kHighestScore)
                       : kLowestScore;
  }

  void AppendFeedback(std::string& text, const Simulation& simulation,
                      const LastStep* last) const override {
    const Shown shown = simulation.shown();
    if (shown.score) {
      AppendOutcome(text, simulation, last);
    } else if (last == nullptr) {
      text += "The score is hidden until the end.";
    } else if (last->action_error.empty()) {
      text.append(simulation.actions().Text(last->action)).append(" was carried out.");
    } else {
      text.append("The action was invalid: ").append(last->action_error).append(".");
    }
    if (simulation.done()) text += " The episode is over.";
  }

  void AddToObservation(const Simulation& simulation, Observation& observation) const override {
    const Shown shown = simulation.shown();
    for (ElementView& view : observation.elements) {
      const Element& element = simulation.scene().start.elements[view.id];
      if (shown.boxes) view.start = Rounded(element.box);
      view.text = Shortened(element.text, kMaxShownTextBytes);
    }
    const auto& scorer = static_cast<const BriefScorer&>(simulation.scorer());
    if (shown.brief) observation.brief = scorer.DescribedBrief();
    if (!shown.defects) return;
    if (!observation.defects) observation.defects.emplace();
    scorer.UpdateDefects(simulation.boxes(), *observation.defects);
    if (observation.text_feedback) {
      AppendWorstDefects(*observation.text_feedback, simulation, *observation.defects);
    }
  }

 private:
  DesignerActions actions_;
};

}  // namespace
}  // namespace standard_v2

const Ruleset& StandardRuleset() {
  static const standard_v2::StandardV2 ruleset;
  return ruleset;
}

}  // namespace layoutenv
