#include "agents/beam.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <set>

#include "agents/baselines.h"
#include "agents/sweep.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace {

// A step of the search costs about the square of the elements for each plan, and the steps grow
// with the elements too, so large layouts get a narrower beam.
std::size_t BeamWidth(std::size_t elements) { return std::min<std::size_t>(160 / elements, 16); }

// How many steps the search goes on without finding a better layout.
constexpr int kMostIdleSteps = 4;

struct Plan {
  std::vector<Box> boxes;  // After the actions.
  std::vector<int> actions;
  double quality = 0;

  double Worth() const { return quality - kLeastGain * static_cast<double>(actions.size()); }
};

// The best plans that are one action longer, best first. Edits that commute reach one layout by
// many routes, so only the first plan to reach each value of Q is kept.
std::vector<Plan> Extend(const Scorer& scorer, const std::vector<Plan>& beam,
                         std::set<double>& seen) {
  const int count = ActionCount(beam.front().boxes.size());
  std::vector<double> quality(count);
  std::vector<std::pair<double, int>> options;
  for (int parent = 0; std::cmp_less(parent, beam.size()); ++parent) {
    scorer.Lookahead(beam[parent].boxes, quality);
    for (int index = 1; index < count; ++index) {
      options.emplace_back(-quality[index], parent * count + index);
    }
  }
  std::ranges::make_heap(options, std::greater());
  const std::size_t width = BeamWidth(beam.front().boxes.size());
  std::vector<Plan> longer;
  for (; longer.size() < width && !options.empty(); options.pop_back()) {
    std::ranges::pop_heap(options, std::greater());
    const auto [loss, option] = options.back();
    if (!seen.insert(-loss).second) continue;
    const int index = option % count;
    Plan& plan = longer.emplace_back(beam[option / count]);
    plan.boxes[ElementOf(index)] = EditedBox(plan.boxes, ElementOf(index), KindOf(index));
    plan.actions.push_back(index);
    plan.quality = -loss;
  }
  return longer;
}

std::vector<int> Search(const Simulation& simulation) {
  if (BeamWidth(simulation.boxes().size()) < 2) return Sweep(simulation);
  Plan best{{simulation.boxes().begin(), simulation.boxes().end()}, {}, simulation.quality()};
  std::vector<Plan> beam = {best};
  std::set<double> seen = {best.quality};
  for (int step = simulation.step(), idle = 0;
       step < simulation.max_steps() && idle < kMostIdleSteps; ++step, ++idle) {
    beam = Extend(simulation.scorer(), beam, seen);
    if (beam.empty()) break;
    if (beam.front().Worth() > best.Worth()) {
      best = beam.front();
      idle = -1;
    }
  }
  return best.actions;
}

class BeamPolicy final : public Policy {
 public:
  Action Act(const Simulation& simulation) override {
    if (!std::ranges::equal(simulation.boxes(), expected_)) {
      expected_.assign(simulation.boxes().begin(), simulation.boxes().end());
      actions_ = Search(simulation);
      next_ = 0;
    }
    if (next_ == actions_.size()) return {};
    const int index = actions_[next_++];
    expected_[ElementOf(index)] = EditedBox(expected_, ElementOf(index), KindOf(index));
    return Action::FromFlat(index);
  }

 private:
  std::vector<int> actions_;
  std::size_t next_ = 0;
  std::vector<Box> expected_;  // Before actions_[next_].
};

}  // namespace

std::unique_ptr<Policy> MakeBeamPolicy() { return std::make_unique<BeamPolicy>(); }

}  // namespace layoutenv
