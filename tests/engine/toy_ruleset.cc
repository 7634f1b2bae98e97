// A ruleset with an action, a reward, a verdict, feedback and an observation field of its own. It
// is linked beside the program's unchanged objects, and tests/e2e/test_toy_ruleset.py plays it.
#include <algorithm>

#include "engine/grade.h"
#include "engine/observation.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace {

// SWAP exchanges the centres of `element_id` and `other_id`.
class SwapActions final : public DiscreteActions {
 public:
  std::vector<ActionInfo> Describe() const override {
    std::vector<ActionInfo> infos = DiscreteActions::Describe();
    infos.push_back({"SWAP"});
    return infos;
  }
  std::span<const std::string_view> own_fields() const override { return kFields; }

  Result<Edit> Resolve(const Action& action, const Scene& scene,
                       std::span<const Box> boxes) const override {
    if (action.action != "SWAP") return DiscreteActions::Resolve(action, scene, boxes);
    const auto given = action.others.find("other_id");
    if (given == action.others.end()) return BadRequest("SWAP needs other_id");
    const int other = LE_TRY(codec::Unpack<int>(given->second.data));
    const int last = static_cast<int>(boxes.size()) - 1;
    LE_TRY(CheckRange("element_id", action.element_id, 0, last));
    LE_TRY(CheckRange("other_id", other, 0, last));
    const int element = static_cast<int>(action.element_id);
    const Box& a = boxes[element];
    const Box& b = boxes[other];
    return Edit{{{element, {b.cx, b.cy, a.w, a.h}}, {other, {a.cx, a.cy, b.w, b.h}}}};
  }

 private:
  static constexpr std::array<std::string_view, 1> kFields = {"other_id"};
};

class ToyRuleset final : public Ruleset {
 public:
  ToyRuleset() : Ruleset("toy-v1", "toy", ClassicRuleset().weights) {}

  RulesetInfo Describe() const override {
    return {"A valid step pays 7.", "Any loss of less than 100 succeeds.", {"topmost"}};
  }
  const ActionSet& actions() const override { return actions_; }
  std::unique_ptr<Scorer> MakeScorer(const Scene& scene, const Metrics& chosen) const override {
    return ClassicRuleset().MakeScorer(scene, chosen);
  }
  bool estimates_saliency() const override { return false; }
  double RawReward(const Simulation&, double, bool was_valid) const override {
    return was_valid ? 7 : -7;
  }
  double Threshold(double, const Simulation&) const override { return -100; }
  double GradeScore(double, double) const override { return 0.625; }
  void AppendFeedback(std::string& text, const Simulation&, const LastStep* last) const override {
    text += fmt::format("{} moved.", last != nullptr ? last->changed.count() : 0);
  }
  void AddToObservation(const Simulation& simulation, Observation& observation) const override {
    const auto topmost = std::ranges::min_element(simulation.boxes(), {}, &Box::cy);
    observation.others["topmost"] = {codec::Pack(topmost - simulation.boxes().begin())};
  }

 private:
  SwapActions actions_;
};

[[gnu::constructor]] void RegisterToy() {
  static const ToyRuleset toy;
  RegisterRuleset(toy);
}

}  // namespace
}  // namespace layoutenv
