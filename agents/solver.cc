#include "agents/solver.h"

#include <deque>

#include "agents/planner.h"
#include "engine/rules/standard_v2/derivation.h"

namespace layoutenv {
namespace {

// How far each round keeps from the limits of the rules. The first covers the rounding of
// observations. The middle of every range, which the last ones ask for, is near the design.
constexpr std::array kMargins = {0.0011, 0.0011, 0.0015, 0.002, 0.003, 0.03, 0.03};
// On the discrete track a wide margin cannot be kept.
constexpr std::array kDiscreteMargins = {0.0008, 0.0008, 0.0011, 0.0004, 0.0011, 0.0006, 0.0};

class Solver final : public ObservingPolicy {
 public:
  Action Respond(const Observation& seen) override {
    if (!seen.brief || !seen.shows_boxes() || (seen.defects && seen.defects->empty())) return {};
    const std::size_t rounds = seen.defects ? kMargins.size() : 1;
    while (pending_.empty() && round_ < rounds) Plan(seen);
    if (pending_.empty()) return {};
    Action action = std::move(pending_.front());
    pending_.pop_front();
    return action;
  }

 private:
  struct Push {
    int element;
    int axis;
    int sign;
    double place;
  };

  // Only the picture shows where the subject is, so the solver learns of it from its defects.
  void LearnOfSubject(const std::vector<Defect>& defects, const std::vector<Box>& boxes) {
    for (const Defect& defect : defects) {
      if (defect.kind != RuleKind::kClear) continue;
      const int element = defect.elements[0];
      const int axis = static_cast<int>(defect.direction) / 2;
      const int sign = static_cast<int>(defect.direction) % 2 == 0 ? 1 : -1;
      const double centre = axis == 0 ? boxes[element].cx : boxes[element].cy;
      pushes_.push_back({element, axis, sign, centre + sign * defect.amount});
    }
  }

  void Plan(const Observation& seen) {
    const std::vector<Box> boxes = seen.Boxes();
    std::vector<Box> start;
    start.reserve(boxes.size());
    for (const ElementView& element : seen.elements)
      start.push_back(element.start.value_or(boxes[element.id]));
    const bool is_discrete = seen.track == Track::kDiscrete;
    const double margin = (is_discrete ? kDiscreteMargins : kMargins)[round_];
    // Far from its place, an element's shortest way off the subject may be the wrong one.
    if (round_ > 0) LearnOfSubject(*seen.defects, boxes);
    if (++round_ == kMargins.size() - 1) pushes_.clear();
    BriefProgram program(*seen.brief, start, boxes, margin);
    for (const auto& [element, axis, sign, place] : pushes_)
      program.Push(element, axis, sign, place);
    if (is_discrete) {
      for (const int index : PlanDiscrete(program, boxes, seen.max_steps - seen.step)) {
        pending_.push_back(Action::FromFlat(index));
      }
      return;
    }
    const std::vector<Box> solved = program.Solve();
    std::vector<Action> edits;
    for (int element = 0; std::cmp_less(element, boxes.size()); ++element) {
      // A centre that looks right may be off by its rounding, so later rounds set it all the same.
      const auto names_it = [&](const auto& one) {
        return std::ranges::count(one.elements, element) > 0;
      };
      const auto holds_it = [&](const Rule& rule) {
        return rule.kind == RuleKind::kStay && rule.tolerance <= standard_v2::kFirmly &&
               names_it(rule);
      };
      const bool is_doubtful = round_ > 1 && std::ranges::any_of(*seen.defects, names_it) &&
                               std::ranges::none_of(*seen.brief, holds_it);
      const auto changed = [&](double Box::* number) -> std::optional<double> {
        const double value = solved[element].*number;
        const bool is_side = number == &Box::w || number == &Box::h;
        if (std::abs(value - boxes[element].*number) < 5e-5 && (is_side || !is_doubtful))
          return std::nullopt;
        return std::max(Round<4>(value), is_side ? 0.0005 : -kMaxCoordinate);
      };
      Action edit = Action::Place(element, changed(&Box::cx), changed(&Box::cy), changed(&Box::w),
                                  changed(&Box::h));
      if (!edit.others.empty()) edits.push_back(std::move(edit));
    }
    if (!edits.empty()) pending_.push_back(Action::List(edits));
  }

  std::deque<Action> pending_;
  std::size_t round_ = 0;
  std::vector<Push> pushes_;
};

}  // namespace

std::unique_ptr<Policy> MakeSolver() { return std::make_unique<Solver>(); }

}  // namespace layoutenv
