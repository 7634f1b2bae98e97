#include "agents/baselines.h"

#include "common/core/random.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace {

class IdlePolicy final : public Policy {
 public:
  Action Act(const Simulation&) override { return {}; }
};

class Probe final : public ObservingPolicy {
 public:
  Action Respond(const Observation& seen) override {
    if (!seen.shows_score()) return {};
    if (std::exchange(is_trying_, false)) {
      if (seen.quality_score <= best_) {
        const int undo = Move(1);
        // After a move that helped, the opposite one is not worth trying.
        trial_ += std::exchange(has_gained_, false) && trial_ % 2 == 0 ? 2 : 1;
        return Action::FromFlat(undo);
      }
      has_gained_ = true;
      last_gain_ = trial_;
    }
    elements_ = static_cast<int>(seen.elements.size());
    best_ = seen.quality_score;
    if (trial_ - last_gain_ > 8 * elements_ || seen.step + 2 > seen.max_steps) return {};
    is_trying_ = true;
    return Action::FromFlat(Move(0));
  }

 private:
  // Returns the trial's move, or with `flip` 1 its opposite. Rounds are MEDIUM and SMALL in turn.
  int Move(int flip) const {
    const int magnitude = 1 - trial_ / (4 * elements_) % 2;
    return FlatIndex(trial_ / 4 % elements_, kFirstMove + 3 * (trial_ % 4 ^ flip) + magnitude);
  }

  int elements_ = 1;
  int trial_ = 0;
  int last_gain_ = 0;
  double best_ = 0;
  bool is_trying_ = false;
  bool has_gained_ = false;
};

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

std::unique_ptr<Policy> MakeIdlePolicy() { return std::make_unique<IdlePolicy>(); }

std::unique_ptr<Policy> MakeProbe() { return std::make_unique<Probe>(); }

std::unique_ptr<Policy> MakeRandomPolicy(std::uint64_t seed) {
  return std::make_unique<RandomPolicy>(seed);
}

std::unique_ptr<Policy> MakeAlignPolicy() { return std::make_unique<BestEditPolicy>(kFirstAlign); }

std::unique_ptr<Policy> MakeGreedyPolicy() { return std::make_unique<BestEditPolicy>(kFirstMove); }

}  // namespace layoutenv
