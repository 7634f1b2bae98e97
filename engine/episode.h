// The plain values that record an episode: how it began, and each of its steps. With its media they
// are enough to replay it, so they are what a store keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/simulation.h"

namespace layoutenv {

// The ContentHash of a file that is kept with the episode. It is empty for none.
using MediaHash = std::string;

// The layout that an episode begins with, and how it is shown.
struct EpisodeSetup {
  Layout start;
  std::vector<Box> design;  // Empty where it is not known.
  std::optional<SaliencySource> saliency_source;
  MediaHash saliency;
  MediaHash background;
  std::vector<MediaHash> layers;  // By element, or empty.
  bool text_feedback = true;
  codec::Packed picture;  // The options of the observations' picture, or nil.
  // Of the dataset file that the layout is from. The episodes of release 1.0.0 have none.
  std::optional<std::string> dataset_digest;
  Shown shown = {};
  std::optional<Track> track = {};

  // Returns the hashes that are not empty.
  std::vector<MediaHash> Media() const {
    std::vector<MediaHash> hashes = layers;
    hashes.insert(hashes.end(), {saliency, background});
    std::erase(hashes, MediaHash());
    return hashes;
  }
};

// All that is fixed when an episode begins.
struct Episode {
  std::string id;
  std::int64_t created_at = 0;  // Milliseconds since 1970.
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::string task;
  double threshold = 0;
  Rules rules;
  Mode mode = Mode::kLlm;
  std::optional<std::string> dataset;  // With the split, absent for a user's sample.
  std::optional<Split> split;
  std::uint64_t seed = 0;
  Noise noise;
  int max_steps = 0;
  std::optional<std::string> parent;
  int fork_step = 0;
  double initial_quality = 0;
  std::int64_t request_hash = 0;
  EpisodeSetup setup;

  // Returns the episode at step 0.
  Simulation Begin(std::shared_ptr<const SaliencyMap> saliency) const {
    return {rules,
            rules.ruleset->SceneOf(setup.start, noise, std::move(saliency), setup.design,
                                   setup.saliency_source),
            max_steps,
            {setup.shown, setup.track}};
  }
};

struct StepRecord {
  int number = 0;  // From 1.
  StoredAction stored_action = {};
  Ending ending = Ending::kNone;
  double reward = 0;
  double raw_reward = 0;
  Score score = {};
  std::optional<std::string> note = {};  // JSON.
};

// An episode at one of its steps: its simulation, and what the step that led there did and paid.
struct EpisodeState {
  Simulation simulation;
  std::optional<LastStep> last = {};  // Absent at the start.
  double reward = simulation.reset_reward();
  double raw_reward = 0;

  // Takes a step. The episode must not have ended.
  void Take(const Action& action) {
    const double before = simulation.quality();
    Transition transition = simulation.Step(action);
    last = {action, before, std::move(transition.action_error), transition.changed};
    reward = transition.reward;
    raw_reward = transition.raw_reward;
  }

  // Returns the record of the last step. There must have been one.
  StepRecord ToRecord() const {
    return {simulation.step(),   simulation.actions().Store(last->action),
            simulation.ending(), reward,
            raw_reward,          simulation.score()};
  }
};

}  // namespace layoutenv
