// Plays one episode: it applies actions, and keeps the boxes, the score and the step. The ruleset
// decides what an action does and what it pays.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/ruleset.h"

namespace layoutenv {

enum class Ending : std::uint8_t { kNone, kTerminated, kTruncated };
constexpr auto Names(Ending) {
  return std::to_array<std::string_view>({"playing", "terminated", "truncated"});
}

// Every edit changes a layout through this function. It tells the tracker, if there is one, and
// returns the elements whose boxes are now different.
ElementSet ApplyEdit(std::span<const NewBox> edit, std::span<Box> boxes,
                     Tracker* tracker = nullptr);

// What one step paid and did.
struct Transition {
  double reward = 0;
  double raw_reward = 0;
  std::string action_error = {};  // Empty for a valid action.
  ElementSet changed = {};
};

// The step that led to a state.
struct LastStep {
  Action action;
  double quality_before = 0;
  std::string action_error = {};
  ElementSet changed = {};
};

// What an episode's agent may see and do.
struct Access {
  Shown shown = {};
  std::optional<Track> track = {};
  const ActionSet* actions = nullptr;  // Null for those of the ruleset and the track.
};

// Rules, scene and actions fix every number. Copies are cheap and independent, which is how agents
// plan. Only one thread at a time may use a simulation, but each copy may have its own.
class Simulation {
 public:
  Simulation(const Rules& rules, Scene scene, int max_steps, Access access = {});

  // Each needs !done(). An invalid action uses up the step and changes nothing else.
  Transition Step(const Action& action);
  // Needs an index below action_count().
  Transition Step(int flat_index);

  // Jumps to a state that this episode reached elsewhere. Needs one box an element.
  void Restore(std::span<const Box> boxes, int step, Ending ending);

  // What observations of this state show. That is everything once the episode has ended, and for an
  // earlier state of such an episode after Reveal.
  Shown shown() const { return done() || is_revealed_ ? Shown() : access().shown; }
  void Reveal() { is_revealed_ = true; }

  // Q after each flat action index.
  std::vector<double> Lookahead() const;

  // As Tracker::Blame. Needs one number an element.
  void Blame(Metric metric, std::span<double> blame) const {
    tracker_.owned->Blame(boxes_, metric, blame);
  }

  const Rules& rules() const { return fixed_->rules; }
  const Access& access() const { return fixed_->access; }
  const ActionSet& actions() const { return *access().actions; }
  const Scene& scene() const { return fixed_->scene; }
  const Scorer& scorer() const { return *fixed_->scorer; }
  int max_steps() const { return fixed_->max_steps; }
  double initial_quality() const { return fixed_->initial_quality; }
  double reset_reward() const { return rules().ruleset->ShownReward(0); }
  int action_count() const;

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
    Access access;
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
  Transition Advance(std::span<const NewBox> edit, bool ends_episode, bool is_valid = true);

  std::shared_ptr<const Fixed> fixed_;
  std::vector<Box> boxes_;
  CopiedTracker tracker_;
  Score score_;
  int step_ = 0;
  Ending ending_ = Ending::kNone;
  bool is_revealed_ = false;
};

}  // namespace layoutenv
