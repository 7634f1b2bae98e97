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
#include "common/wire/observation.h"
#include "common/wire/origin.h"
#include "common/wire/snapshot.h"

namespace layoutenv::wire {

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

  static void Fields(auto& self, auto& field) {
    field("episode_id", self.episode_id);
    field("task", self.task);
    field("seed", self.seed);
    field("rules", self.rules);
    field("weights", self.weights);
    field("noise", self.noise);
    field("canvas_size", self.canvas_size);
    field("parent", self.parent);
    field("reward", self.reward);
    field("done", self.done);
    field("observation", self.observation);
  }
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

  static void Fields(auto& self, auto& field) {
    field("reward", self.reward);
    field("raw_reward", self.raw_reward);
    field("done", self.done);
    field("terminated", self.terminated);
    field("truncated", self.truncated);
  }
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

  static void Fields(auto& self, auto& field) {
    field("index", self.index);
    field("error", self.error);
  }
};

// Little-endian arrays with a row an episode. Padding, and the rows that failed, are zeros.
struct PackedReply {
  // cx, cy, w, h, font size, and the start's cx, cy, w, h.
  using ElementRow = std::array<float, 9>;
  // Q, the initial Q, step, max_steps, noise, aspect.
  using StatusRow = std::array<float, 6>;

  codec::Bytes elements;    // float32 [n, max_elements, 9]
  codec::Bytes types;       // uint8 [n, max_elements]: a hash of the type, plus 128 with text.
  codec::Bytes metrics;     // float32 [n, 6]
  codec::Bytes status;      // float32 [n, 6]
  codec::Bytes rewards;     // float32 [n]
  codec::Bytes terminated;  // uint8 [n]
  codec::Bytes truncated;   // uint8 [n]
  std::vector<RowError> errors;

  static void Fields(auto& self, auto& field) {
    field("elements", self.elements);
    field("types", self.types);
    field("metrics", self.metrics);
    field("status", self.status);
    field("rewards", self.rewards);
    field("terminated", self.terminated);
    field("truncated", self.truncated);
    field("errors", self.errors);
  }
};

struct StateReply {
  bool done = false;
  Observation observation;

  static void Fields(auto& self, auto& field) {
    field("done", self.done);
    field("observation", self.observation);
  }
};

struct LookaheadReply {
  std::vector<double> quality;

  static void Fields(auto& self, auto& field) { field("quality", self.quality); }
};

struct MeasureReply {
  Metrics metrics;
  double quality_score = 0;
  std::optional<SaliencySource> saliency;

  static void Fields(auto& self, auto& field) {
    field("metrics", self.metrics);
    field("quality_score", self.quality_score);
    field("saliency", self.saliency);
  }
};

struct EpisodeSummary {
  std::string episode_id;
  std::int64_t created_at = 0;  // Milliseconds since 1970.
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::string task;
  std::string rules;
  Mode mode = Mode::kLlm;
  std::optional<std::string> dataset;
  std::optional<Split> split;
  std::uint64_t seed = 0;
  std::optional<std::string> parent;
  int steps = 0;
  bool done = false;
  double initial_quality = 0;
  double final_quality = 0;
  double q_delta = 0;
  double score = 0;
  bool success = false;

  static void Fields(auto& self, auto& field) {
    field("episode_id", self.episode_id);
    field("created_at", self.created_at);
    field("run", self.run);
    field("agent", self.agent);
    field("task", self.task);
    field("rules", self.rules);
    field("mode", self.mode);
    field("dataset", self.dataset);
    field("split", self.split);
    field("seed", self.seed);
    field("parent", self.parent);
    field("steps", self.steps);
    field("done", self.done);
    field("initial_quality", self.initial_quality);
    field("final_quality", self.final_quality);
    field("q_delta", self.q_delta);
    field("score", self.score);
    field("success", self.success);
  }
};

struct GradeReply : EpisodeSummary {
  // Once the episode is done, and where the design is known.
  std::optional<double> design_quality;
  std::optional<double> initial_distance;
  std::optional<double> final_distance;
  std::optional<double> initial_iou;
  std::optional<double> final_iou;

  static void Fields(auto& self, auto& field) {
    EpisodeSummary::Fields(self, field);
    field("design_quality", self.design_quality);
    field("initial_distance", self.initial_distance);
    field("final_distance", self.final_distance);
    field("initial_iou", self.initial_iou);
    field("final_iou", self.final_iou);
  }
};

struct TrajectoryStep : StepOutcome {
  int step = 0;
  Action action;
  double quality_score = 0;
  Metrics metrics;
  std::optional<std::string> action_error;
  std::optional<codec::Packed> note;

  static void Fields(auto& self, auto& field) {
    field("step", self.step);
    field("action", self.action);
    StepOutcome::Fields(self, field);
    field("quality_score", self.quality_score);
    field("metrics", self.metrics);
    field("action_error", self.action_error);
    field("note", self.note);
  }
};

struct TrajectoryReply {
  Observation start;
  std::vector<TrajectoryStep> steps;

  static void Fields(auto& self, auto& field) {
    field("start", self.start);
    field("steps", self.steps);
  }
};

struct EpisodesReply {
  std::vector<EpisodeSummary> episodes;
  std::optional<std::string> cursor;
  // If they were asked for: one for each episode, or nil where it cannot be read.
  std::vector<std::optional<Origin>> origins = {};

  static void Fields(auto& self, auto& field) {
    field("episodes", self.episodes);
    field("cursor", self.cursor);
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

  static void Fields(auto& self, auto& field) {
    field("min_elements", self.min_elements);
    field("max_elements", self.max_elements);
    field("noise", self.noise);
    field("max_steps", self.max_steps);
    field("threshold", self.threshold);
  }
};

// What the workers offer.
struct Offer {
  std::vector<std::string> rules;
  std::string default_rules;
  std::map<std::string, TaskInfo> tasks;
  std::map<std::string, codec::Packed> datasets;
  std::string generator;
  bool oracles = true;

  static void Fields(auto& self, auto& field) {
    field("rules", self.rules);
    field("default_rules", self.default_rules);
    field("tasks", self.tasks);
    field("datasets", self.datasets);
    field("generator", self.generator);
    field("oracles", self.oracles);
  }
};

struct InfoReply : Offer {
  bool ready = false;
  std::string version;
  int protocol = 0;
  int workers = 0;
  int shards = 0;
  std::map<std::string, std::int64_t> limits;

  static void Fields(auto& self, auto& field) {
    field("ready", self.ready);
    field("version", self.version);
    field("protocol", self.protocol);
    field("workers", self.workers);
    field("shards", self.shards);
    field("limits", self.limits);
    Offer::Fields(self, field);
  }
};

}  // namespace layoutenv::wire
