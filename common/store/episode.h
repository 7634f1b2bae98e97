// What a store keeps. It is enough to replay an episode with nothing but the program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/codec/codec.h"
#include "common/layout/simulation.h"

namespace layoutenv::store {

// The ContentHash of a file that the episode's shard holds; empty for none.
using MediaHash = std::string;

// Stored as one MessagePack value.
struct Setup {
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

  // Those that are not empty.
  std::vector<MediaHash> Media() const;
};

std::string PackSetup(const Setup& setup);
Result<Setup> UnpackSetup(std::string_view bytes);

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
  Setup setup;
};

// Shows whether a stored episode is still the one that was written.
std::int64_t Checksum(const Episode& episode, std::string_view packed_setup);

struct Step {
  int number = 0;  // From 1.
  Action action;
  Ending ending = Ending::kNone;
  double reward = 0;
  double raw_reward = 0;
  Score score;
  std::optional<std::string> note = {};  // JSON.
};

// Where an episode and its last step lie in their shard. Only the store interprets it.
struct Head {
  std::int64_t episode = 0;
  std::int64_t last = 0;
  // For a store that gives an episode its place in the shard only when it commits.
  std::int64_t key = 0;
};

// An episode as it stands.
struct Summary {
  std::string episode_id;
  std::int64_t created_at = 0;
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::string task;
  std::string rules;
  Mode mode = Mode::kLlm;
  std::optional<std::string> dataset;
  std::optional<Split> split;
  std::uint64_t seed = 0;
  std::optional<std::string> parent;
  double threshold = 0;
  double initial_quality = 0;
  double final_quality = 0;
  int steps = 0;
  Ending ending = Ending::kNone;
  int shard = 0;
  Head head;
};

// What is absent matches everything.
struct Filter {
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::optional<std::string> task;
  std::optional<std::string> rules;  // With its version.
  std::optional<bool> done;
  std::optional<bool> success;        // Of an episode in play: as it stands.
  std::optional<std::int64_t> since;  // Began at or after this, in milliseconds since 1970.
  std::optional<std::int64_t> until;  // Began before this.
  bool newest_first = false;          // The order of a listing.

  bool is_everything() const {
    return !run && !agent && !task && !rules && !done && !success && !since && !until;
  }
  bool Matches(const Summary& summary) const;
};

}  // namespace layoutenv::store
