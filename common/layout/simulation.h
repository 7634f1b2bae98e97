#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/layout/action.h"
#include "common/layout/ruleset.h"

namespace layoutenv {

enum class Ending : std::uint8_t { kNone, kTerminated, kTruncated };
constexpr auto Names(Ending) {
  return std::to_array<std::string_view>({"playing", "terminated", "truncated"});
}

// What one step paid.
struct Transition {
  double reward = 0;
  double raw_reward = 0;
  std::string action_error = {};  // Empty for a valid action.
};

// One episode in play. Rules, scene and actions fix every number. Copies are cheap and
// independent, which is how agents plan.
class Simulation {
 public:
  Simulation(const Rules& rules, Scene scene, int max_steps);

  // Each needs !done(). An invalid action uses up the step and changes nothing else.
  Transition Step(const Action& action);
  // Needs an index below action_count().
  Transition Step(int flat_index);

  // Jumps to a state that this episode reached elsewhere. Needs one box an element.
  void Restore(std::span<const Box> boxes, int step, Ending ending);

  // Q after each flat action index.
  std::vector<double> Lookahead() const;

  // As Tracker::Blame. Needs one number an element.
  void Blame(Metric metric, std::span<double> blame) const {
    tracker_.owned->Blame(boxes_, metric, blame);
  }

  const Rules& rules() const { return fixed_->rules; }
  const Scene& scene() const { return fixed_->scene; }
  const Scorer& scorer() const { return *fixed_->scorer; }
  int max_steps() const { return fixed_->max_steps; }
  double initial_quality() const { return fixed_->initial_quality; }
  double reset_reward() const { return rules().ruleset->squashes_reward ? 0.5 : 0; }
  int action_count() const { return ActionCount(boxes_.size()); }

  std::span<const Box> boxes() const { return boxes_; }
  Layout CurrentLayout() const { return scene().start.With(boxes_); }
  const Score& score() const { return score_; }
  double quality() const { return score_.quality; }
  double q_delta() const { return quality() - initial_quality(); }
  int step() const { return step_; }
  Ending ending() const { return ending_; }
  bool done() const { return ending_ != Ending::kNone; }

 private:
  struct Fixed {
    Rules rules;
    Scene scene;
    int max_steps;
    std::unique_ptr<const Scorer> scorer = {};
    double initial_quality = 0;
  };

  struct CopiedTracker {
    CopiedTracker() = default;
    CopiedTracker(const CopiedTracker& other) : owned(other.owned->Clone()) {}
    CopiedTracker(CopiedTracker&&) = default;
    CopiedTracker& operator=(CopiedTracker other) noexcept {
      owned = std::move(other.owned);
      return *this;
    }

    std::unique_ptr<Tracker> owned;
  };

  void Rescore(const Scorer& scorer);
  Transition Pay(double raw_reward, bool terminates);

  std::shared_ptr<const Fixed> fixed_;
  std::vector<Box> boxes_;
  CopiedTracker tracker_;
  Score score_;
  int step_ = 0;
  Ending ending_ = Ending::kNone;
};

}  // namespace layoutenv
