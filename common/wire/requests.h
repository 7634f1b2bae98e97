// Declares the requests of docs/protocol.md as plain values, which clients and workers share. Each
// names its operation as kOp, and the type of its reply as Reply.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/codec/layout.h"
#include "common/image/options.h"
#include "common/layout/action.h"
#include "common/transport/envelope.h"
#include "common/wire/replies.h"

namespace layoutenv::wire {

using transport::Op;

inline constexpr int kMaxSteps = 100'000;
inline constexpr std::size_t kMaxNoteBytes = std::size_t{1} << 20U;  // As JSON.
inline constexpr std::size_t kMaxNoteDepth = 16;
inline constexpr std::size_t kMaxActionNameBytes = 1024;
inline constexpr std::size_t kMaxPackedCells = std::size_t{1} << 17U;  // Rows × max_elements.
inline constexpr int kMaxPageSize = 1000;
inline constexpr double kMaxWeight = 1e6;

// On the wire: false, true, or a map of options.
struct PictureChoice {
  std::optional<PictureOptions> options;
};

// On the wire: a map, or a flat index.
struct SentAction {
  Action action;
};

// What decides how a layout is scored, in a reset and in a measurement.
struct Conditions {
  std::optional<double> noise;
  std::optional<NoiseKind> noise_kind;
  std::optional<std::string> rules;
  std::optional<std::map<std::string, std::optional<double>>> weights;
  std::optional<Mode> mode;
  std::optional<codec::Bytes> background;
  std::optional<codec::Bytes> saliency;

  static void Fields(auto& self, auto& field) {
    field("noise", self.noise);
    field("noise_kind", self.noise_kind);
    field("rules", self.rules);
    field("weights", self.weights);
    field("mode", self.mode);
    field("background", self.background);
    field("saliency", self.saliency);
  }
};

// The fields of a reset, except the episode's id and seed.
struct ResetOptions : Conditions {
  std::optional<std::string> task;
  std::optional<std::string> dataset;
  std::optional<Split> split;
  std::optional<SampleId> record;   // One layout of the dataset, by its id,
  std::optional<int> record_index;  // or by its place.
  std::optional<Sample> sample;
  std::optional<int> max_steps;
  std::optional<bool> terminal_bonus;
  std::optional<bool> text_feedback;
  std::optional<PictureChoice> image;
  std::optional<std::string> run;
  std::optional<std::string> agent;

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) {
    field("task", self.task);
    field("dataset", self.dataset);
    field("split", self.split);
    field("record", self.record);
    field("record_index", self.record_index);
    field("sample", self.sample);
    field("max_steps", self.max_steps);
    field("terminal_bonus", self.terminal_bonus);
    field("text_feedback", self.text_feedback);
    field("image", self.image);
    field("run", self.run);
    field("agent", self.agent);
    Conditions::Fields(self, field);
  }
};

struct ResetRequest : ResetOptions {
  using Reply = ResetReply;
  static constexpr Op kOp = Op::kReset;

  std::optional<std::string> episode_id;
  std::optional<std::int64_t> seed;

  static void Fields(auto& self, auto& field) {
    field("episode_id", self.episode_id);
    field("seed", self.seed);
    ResetOptions::Fields(self, field);
  }
};

struct StepRequest {
  using Reply = StepReply;
  static constexpr Op kOp = Op::kStep;

  std::string episode_id;
  int step = 0;  // That of the observation which the action answers.
  SentAction action;
  std::optional<codec::Packed> note = {};

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    field.Required("step", self.step);
    field.Required("action", self.action);
    field("note", self.note);
  }
};

// Many episodes' resets and steps at once. The arrays are little-endian, one item an episode.
struct PackedRequest {
  using Reply = PackedReply;
  static constexpr Op kOp = Op::kPacked;
  static constexpr std::int32_t kReset = -1;

  std::vector<std::string> episode_ids;  // All equal up to a first ':'.
  codec::Bytes steps;                    // int32: as in a step, or kReset.
  codec::Bytes actions;                  // int32: flat indices.
  std::optional<codec::Bytes> seeds;     // int64: for the resets; a negative one is drawn.
  ResetOptions reset;
  int max_elements = 10;

  static void Fields(auto& self, auto& field) {
    field.Required("episode_ids", self.episode_ids);
    field.Required("steps", self.steps);
    field.Required("actions", self.actions);
    field("seeds", self.seeds);
    field("reset", self.reset);
    field("max_elements", self.max_elements);
  }
};

struct StateRequest {
  using Reply = StateReply;
  static constexpr Op kOp = Op::kState;

  std::string episode_id;
  std::optional<int> step = {};
  std::optional<PictureChoice> image = {};  // In place of the episode's own choice.

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    field("step", self.step);
    field("image", self.image);
  }
};

struct ForkRequest {
  using Reply = ResetReply;
  static constexpr Op kOp = Op::kFork;

  std::string episode_id;
  std::optional<int> step = {};
  std::optional<std::string> new_episode_id = {};
  std::optional<std::string> run = {};  // These two replace the parent's labels.
  std::optional<std::string> agent = {};

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    field("step", self.step);
    field("new_episode_id", self.new_episode_id);
    field("run", self.run);
    field("agent", self.agent);
  }
};

template <Op kOperation, class Answer>
struct EpisodeRequest {
  using Reply = Answer;
  static constexpr Op kOp = kOperation;

  std::string episode_id;

  static void Fields(auto& self, auto& field) { field.Required("episode_id", self.episode_id); }
};

using LookaheadRequest = EpisodeRequest<Op::kLookahead, LookaheadReply>;
using SnapshotRequest = EpisodeRequest<Op::kSnapshot, Snapshot>;
using GradeRequest = EpisodeRequest<Op::kGrade, GradeReply>;

struct TrajectoryRequest {
  using Reply = TrajectoryReply;
  static constexpr Op kOp = Op::kTrajectory;

  std::string episode_id;
  int after = 0;  // Leaves out the steps up to this one.
  int limit = kMaxSteps;

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    field("after", self.after);
    field("limit", self.limit);
  }
};

struct MeasureRequest : Conditions {
  using Reply = MeasureReply;
  static constexpr Op kOp = Op::kMeasure;

  Sample sample;
  std::optional<Sample> start;

  static void Fields(auto& self, auto& field) {
    field.Required("sample", self.sample);
    field("start", self.start);
    Conditions::Fields(self, field);
  }
};

enum class Order : std::uint8_t { kOldest, kNewest };
constexpr auto Names(Order) { return std::to_array<std::string_view>({"oldest", "newest"}); }

struct EpisodesRequest {
  using Reply = EpisodesReply;
  static constexpr Op kOp = Op::kEpisodes;

  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::optional<std::string> task;
  std::optional<std::string> rules;
  std::optional<bool> done;
  std::optional<bool> success;
  std::optional<std::int64_t> since;  // Milliseconds since 1970.
  std::optional<std::int64_t> until;
  std::optional<Order> order;
  std::optional<std::string> cursor;
  int limit = 100;
  std::optional<bool> origins;

  static void Fields(auto& self, auto& field) {
    field("run", self.run);
    field("agent", self.agent);
    field("task", self.task);
    field("rules", self.rules);
    field("done", self.done);
    field("success", self.success);
    field("since", self.since);
    field("until", self.until);
    field("order", self.order);
    field("cursor", self.cursor);
    field("limit", self.limit);
    field("origins", self.origins);
  }
};

struct InfoRequest {
  using Reply = InfoReply;
  static constexpr Op kOp = Op::kInfo;

  static void Fields(auto&, auto&) {}
};

// Fails unless least <= value <= most.
template <class T>
Result<> CheckRange(std::string_view field, T value, std::type_identity_t<T> least,
                    std::type_identity_t<T> most) {
  if (value >= least && value <= most) return {};
  return BadField(field, "{} must be from {} to {}", value, least, most);
}

// The note as JSON, within the limits.
Result<std::string> NoteToJson(const codec::Packed& note);

}  // namespace layoutenv::wire

namespace layoutenv::codec {

template <>
struct Codec<wire::PictureChoice> {
  static Result<> Read(const Value& value, wire::PictureChoice& out);
  static void Write(Writer& writer, const wire::PictureChoice& choice);
};

template <>
struct Codec<wire::SentAction> {
  static Result<> Read(const Value& value, wire::SentAction& out);
  static void Write(Writer& writer, const wire::SentAction& sent);
};

}  // namespace layoutenv::codec
