#include "engine/simulation.h"

#include "engine/rules/discrete_actions.h"

namespace layoutenv {

ElementSet ApplyEdit(std::span<const NewBox> edit, std::span<Box> boxes, Tracker* tracker) {
  ElementSet changed;
  for (const auto& [element, box] : edit) {
    if (box == boxes[element]) continue;
    const Box before = std::exchange(boxes[element], box);
    if (tracker != nullptr) tracker->Move(boxes, element, before);
    changed[element] = true;
  }
  return changed;
}

Simulation::Simulation(const Rules& rules, Scene scene, int max_steps, Access access)
    : boxes_(scene.start.Boxes()) {
  LE_CHECK(!boxes_.empty() && boxes_.size() <= kMaxElements && max_steps > 0);
  static const DiscreteActions discrete;
  if (access.actions == nullptr) {
    access.actions = access.track == Track::kDiscrete ? &discrete : &rules.ruleset->actions();
  }
  auto fixed = std::make_shared<Fixed>(Fixed{rules, std::move(scene), max_steps, access});
  fixed->scorer = rules.ruleset->MakeScorer(fixed->scene, rules.weights);
  Rescore(*fixed->scorer);
  fixed->initial_quality = score_.quality;
  fixed_ = std::move(fixed);
}

int Simulation::action_count() const { return ActionCount(boxes_.size()); }

Transition Simulation::Step(const Action& action) {
  Result<Edit> edit = actions().Resolve(action, scene(), boxes_);
  if (edit) return Advance(edit->boxes, edit->ends_episode);
  Transition transition = Advance({}, false, false);
  transition.action_error = std::move(edit.error().message);
  return transition;
}

Transition Simulation::Step(int flat_index) {
  LE_CHECK(flat_index >= 0 && flat_index < action_count());
  if (flat_index == kNoOp) return Advance({}, true);
  const int element = ElementOf(flat_index);
  return Advance(std::array{NewBox{element, EditedBox(boxes_, element, KindOf(flat_index))}},
                 false);
}

void Simulation::Rescore(const Scorer& scorer) {
  tracker_.owned = scorer.Track(boxes_);
  score_ = tracker_.owned->Evaluate(boxes_);
}

Transition Simulation::Advance(std::span<const NewBox> edit, bool ends_episode, bool is_valid) {
  LE_CHECK(!done());
  const double before = quality();
  const ElementSet changed = ApplyEdit(edit, boxes_, tracker_.owned.get());
  if (changed.any()) score_ = tracker_.owned->Evaluate(boxes_);
  ++step_;
  if (ends_episode) {
    ending_ = Ending::kTerminated;
  } else if (step_ >= max_steps()) {
    ending_ = Ending::kTruncated;
  }
  const Ruleset& ruleset = *rules().ruleset;
  const double raw_reward = ruleset.RawReward(*this, before, is_valid);
  return {ruleset.ShownReward(raw_reward), raw_reward, {}, changed};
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
