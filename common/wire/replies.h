// Declares the replies of docs/protocol.md as plain values, without `id` and `ok`. Unknown fields
// are ignored on reading, so that later versions can add some.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "common/transport/envelope.h"
#include "common/wire/origin.h"
#include "common/wire/snapshot.h"
#include "engine/arrays.h"
#include "engine/grade.h"
#include "engine/observation.h"
#include "engine/reset.h"

namespace layoutenv::wire {

// The engine declares these parts of replies.
using layoutenv::CanvasView;
using layoutenv::ElementView;
using layoutenv::EpisodeSummary;
using layoutenv::Observation;
using GradeReply = EpisodeGrade;
using MeasureReply = MeasuredScore;

struct ResetReply {
  std::string episode_id;
  std::string task;
  std::uint64_t seed = 0;
  std::string rules;
  Metrics weights;
  double noise = 0;
  std::array<double, 2> canvas_size{};
  std::optional<std::string> parent;
  double reward = 0;
  bool done = false;
  Observation observation;

  LE_FIELDS(episode_id, task, seed, rules, weights, noise, canvas_size, parent, reward, done,
            observation);
};

// What a step paid, and whether it was the last.
struct StepOutcome {
  double reward = 0;
  double raw_reward = 0;
  bool done = false;
  bool terminated = false;
  bool truncated = false;

  static StepOutcome Of(double reward, double raw_reward, Ending ending) {
    return {reward, raw_reward, ending != Ending::kNone, ending == Ending::kTerminated,
            ending == Ending::kTruncated};
  }

  LE_FIELDS(reward, raw_reward, done, terminated, truncated);
};

struct StepReply : StepOutcome {
  Observation observation;

  static void Fields(auto& self, auto& field) {
    StepOutcome::Fields(self, field);
    field("observation", self.observation);
  }
};

struct RowError {
  int index = 0;
  transport::ErrorBody error;

  LE_FIELDS(index, error);
};

// The arrays of engine/scaled_arrays.h, for a PackedReply.
struct ScaledArrays {
  codec::Bytes elements;  // float32 [n, max_elements, 10]
  codec::Bytes progress;  // float32 [n, 4]
  codec::Bytes defects;   // float32 [n, max_elements, 7, 4]
  codec::Bytes room;      // float32 [n, max_elements, 4]
  codec::Bytes allowed;   // uint32 [n, 1 + max_elements]
  codec::Bytes brief;     // float32 [the rows that reset, max_elements, 6, 6]

  LE_FIELDS(elements, progress, defects, room, allowed, brief);
};

// The arrays of engine/arrays.h, little-endian, with a row an episode. Padding, and the rows that
// failed, are zeros.
struct PackedReply {
  codec::Bytes elements;    // float32 [n, max_elements, 9]
  codec::Bytes types;       // uint8 [n, max_elements]: see TypeCode.
  codec::Bytes metrics;     // float32 [n, 6]
  codec::Bytes status;      // float32 [n, 6]
  codec::Bytes rewards;     // float32 [n]
  codec::Bytes terminated;  // uint8 [n]
  codec::Bytes truncated;   // uint8 [n]
  std::vector<RowError> errors;
  std::optional<codec::Bytes> defects = {};  // float32 [n, max_elements, 7, 4], if asked for.
  std::optional<ScaledArrays> scaled = {};   // If asked for.

  LE_FIELDS(elements, types, metrics, status, rewards, terminated, truncated, errors, defects,
            scaled);
};

struct StateReply {
  bool done = false;
  Observation observation;

  LE_FIELDS(done, observation);
};

struct LookaheadReply {
  std::vector<double> quality;

  LE_FIELDS(quality);
};

struct TrajectoryStep : StepOutcome {
  int step = 0;
  Action action;
  double quality_score = kHidden;
  Metrics metrics = kHiddenMetrics;
  std::optional<std::string> action_error;
  std::optional<codec::Packed> note;

  static void Fields(auto& self, auto& field) {
    LE_VISIT(step, action);
    StepOutcome::Fields(self, field);
    LE_VISIT(quality_score, metrics, action_error, note);
  }
};

struct TrajectoryReply {
  Observation start;
  std::vector<TrajectoryStep> steps;

  LE_FIELDS(start, steps);
};

// Takes up to `limit` of the steps that follow step `after`. It leaves out what the episode hides.
Result<TrajectoryReply> TrajectoryOf(const Recording& recording, int after = 0,
                                     int limit = kMaxSteps);

struct StandingsReply {
  std::vector<codec::Packed> results;  // The rows of `layoutenv eval --json`.
  std::string table;                   // What `layoutenv eval` prints for people.

  LE_FIELDS(results, table);
};

struct EpisodesReply {
  std::vector<EpisodeSummary> episodes;
  std::optional<std::string> cursor;
  // If they were asked for: one for each episode, or nil where it cannot be read.
  std::vector<std::optional<Origin>> origins = {};

  static void Fields(auto& self, auto& field) {
    LE_VISIT(episodes, cursor);
    constexpr bool kIsRead = !std::is_const_v<std::remove_reference_t<decltype(self)>>;
    if (kIsRead || !self.origins.empty()) field("origins", self.origins);
  }
};

struct TaskInfo {
  int min_elements = 0;
  int max_elements = 0;
  double noise = 0;
  int max_steps = 0;
  double threshold = 0;
  Shown show = {};

  LE_FIELDS(min_elements, max_elements, noise, max_steps, threshold, show);
};

// What the workers offer.
struct Offer {
  std::vector<std::string> rules;
  std::string default_rules;
  std::map<std::string, TaskInfo> tasks;
  std::map<std::string, codec::Packed> datasets;
  std::string generator;
  bool oracles = true;
  std::map<std::string, RulesetInfo> rulesets = {};  // By their names with versions.

  LE_FIELDS(rules, default_rules, tasks, datasets, generator, oracles, rulesets);
};

struct InfoReply : Offer {
  bool ready = false;
  std::string version;
  int protocol = 0;
  int workers = 0;
  int shards = 0;
  std::map<std::string, std::int64_t> limits;

  static void Fields(auto& self, auto& field) {
    LE_VISIT(ready, version, protocol, workers, shards, limits);
    Offer::Fields(self, field);
  }
};

}  // namespace layoutenv::wire
