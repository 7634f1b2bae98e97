#include "common/layout/simulation.h"

#include "common/core/numeric.h"

namespace layoutenv {
namespace {

constexpr double kRewardPerQuality = 10;
constexpr double kStepCost = 0.05;
constexpr double kInvalidActionReward = -0.55;
constexpr double kTerminalBonus = 5;
constexpr double kTerminalPenalty = -1;

}  // namespace

Simulation::Simulation(const Rules& rules, Scene scene, int max_steps)
    : boxes_(scene.start.Boxes()) {
  LE_CHECK(!boxes_.empty() && boxes_.size() <= kMaxElements && max_steps > 0);
  auto fixed = std::make_shared<Fixed>(Fixed{rules, std::move(scene), max_steps});
  fixed->scorer = rules.ruleset->make_scorer(fixed->scene, rules.weights);
  Rescore(*fixed->scorer);
  fixed->initial_quality = score_.quality;
  fixed_ = std::move(fixed);
}

Transition Simulation::Step(const Action& action) {
  Result<int> flat_index = ToFlat(action, boxes_.size());
  if (flat_index) return Step(*flat_index);
  Transition transition = Pay(kInvalidActionReward, false);
  transition.action_error = std::move(flat_index.error().message);
  return transition;
}

Transition Simulation::Step(int flat_index) {
  LE_CHECK(flat_index >= 0 && flat_index < action_count());
  const double before = quality();
  if (flat_index != kNoOp) {
    const int element = ElementOf(flat_index);
    const Box edited = ApplyEdit(boxes_, element, KindOf(flat_index));
    if (edited != boxes_[element]) {
      const Box was = std::exchange(boxes_[element], edited);
      tracker_.owned->Move(boxes_, element, was);
      score_ = tracker_.owned->Evaluate(boxes_);
    }
  }
  return Pay(kRewardPerQuality * (quality() - before) - kStepCost, flat_index == kNoOp);
}

void Simulation::Rescore(const Scorer& scorer) {
  tracker_.owned = scorer.Track(boxes_);
  score_ = tracker_.owned->Evaluate(boxes_);
}

Transition Simulation::Pay(double raw_reward, bool terminates) {
  LE_CHECK(!done());
  ++step_;
  if (terminates) {
    ending_ = Ending::kTerminated;
  } else if (step_ >= max_steps()) {
    ending_ = Ending::kTruncated;
  }
  const Ruleset& ruleset = *rules().ruleset;
  if (done() && rules().terminal_bonus) {
    raw_reward += q_delta() >= ruleset.bonus_threshold ? kTerminalBonus : kTerminalPenalty;
  }
  return {ruleset.squashes_reward ? Round<4>((Tanh(raw_reward / 5) + 1) / 2) : raw_reward,
          raw_reward};
}

void Simulation::Restore(std::span<const Box> boxes, int step, Ending ending) {
  LE_CHECK(boxes.size() == boxes_.size());
  boxes_ = std::vector(boxes.begin(), boxes.end());
  Rescore(scorer());
  step_ = step;
  ending_ = ending;
}

std::vector<double> Simulation::Lookahead() const {
  std::vector<double> quality(action_count());
  scorer().Lookahead(boxes_, quality);
  return quality;
}

}  // namespace layoutenv
