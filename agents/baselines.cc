#include "agents/baselines.h"

#include "common/core/random.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace {

class RandomPolicy final : public Policy {
 public:
  // The episode's seed also made its start, so the agent draws from a stream of its own.
  explicit RandomPolicy(std::uint64_t seed) : random_(seed, 0xA6E47) {}

  Action Act(const Simulation& simulation) override {
    return Action::FromFlat(random_.Between(0, simulation.action_count() - 1));
  }

 private:
  Random random_;
};

// Takes the best edit of `first_kind` or a later kind; on a tie, the lowest flat index.
class BestEditPolicy final : public Policy {
 public:
  explicit BestEditPolicy(int first_kind) : first_kind_(first_kind) {}

  Action Act(const Simulation& simulation) override {
    const std::vector<double> quality = simulation.Lookahead();
    int best = kNoOp;
    for (int index = 1; index < simulation.action_count(); ++index) {
      if (KindOf(index) >= first_kind_ && quality[index] > quality[best]) best = index;
    }
    return Action::FromFlat(quality[best] - quality[kNoOp] >= kLeastGain ? best : kNoOp);
  }

 private:
  int first_kind_;
};

}  // namespace

std::unique_ptr<Policy> MakeRandomPolicy(std::uint64_t seed) {
  return std::make_unique<RandomPolicy>(seed);
}

std::unique_ptr<Policy> MakeAlignPolicy() { return std::make_unique<BestEditPolicy>(kFirstAlign); }

std::unique_ptr<Policy> MakeGreedyPolicy() { return std::make_unique<BestEditPolicy>(kFirstMove); }

}  // namespace layoutenv
