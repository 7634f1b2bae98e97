// Declares the requests of docs/protocol.md as plain values, which clients and workers share. Each
// names its operation as kOp, and the type of its reply as Reply.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/transport/envelope.h"
#include "common/wire/replies.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv::wire {

using transport::Op;
// The engine declares these parts of requests.
using layoutenv::Conditions;
using layoutenv::PictureChoice;
using layoutenv::ResetOptions;

inline constexpr std::size_t kMaxNoteBytes = std::size_t{1} << 20U;  // As JSON.
inline constexpr std::size_t kMaxNoteDepth = 16;
inline constexpr std::size_t kMaxActionNameBytes = 1024;
inline constexpr std::size_t kMaxOwnFieldBytes = std::size_t{1} << 16U;  // Of an action, in all.
inline constexpr std::size_t kMaxPackedCells = std::size_t{1} << 17U;    // Rows × max_elements.
inline constexpr int kMaxPageSize = 1000;

// On the wire: a map, a flat index, or a list of those, which stands for a LIST.
struct SentAction {
  Action action;
};

struct ResetRequest : ResetOptions {
  using Reply = ResetReply;
  static constexpr Op kOp = Op::kReset;

  std::optional<std::string> episode_id;
  std::optional<std::int64_t> seed;

  static void Fields(auto& self, auto& field) {
    LE_VISIT(episode_id, seed);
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
  // Whether the reply has the fields of these names.
  std::optional<bool> defects;
  std::optional<bool> scaled;

  static void Fields(auto& self, auto& field) {
    field.Required("episode_ids", self.episode_ids);
    field.Required("steps", self.steps);
    field.Required("actions", self.actions);
    LE_VISIT(seeds, reset, max_elements, defects, scaled);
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
    LE_VISIT(step, image);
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
    LE_VISIT(step, new_episode_id, run, agent);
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
    LE_VISIT(after, limit);
  }
};

struct MeasureRequest : MeasureInput {
  using Reply = MeasureReply;
  static constexpr Op kOp = Op::kMeasure;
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

  LE_FIELDS(run, agent, task, rules, done, success, since, until, order, cursor, limit, origins);
};

// Sums up the grades that a client has collected, without reading the store.
struct StandingsRequest {
  using Reply = StandingsReply;
  static constexpr Op kOp = Op::kStandings;

  std::vector<GradeReply> grades;  // The oldest first.

  static void Fields(auto& self, auto& field) { field.Required("grades", self.grades); }
};

struct InfoRequest {
  using Reply = InfoReply;
  static constexpr Op kOp = Op::kInfo;

  static void Fields(auto&, auto&) {}
};

// The note as JSON, within the limits.
Result<std::string> NoteToJson(const codec::Packed& note);
// The reverse. It fails for a note that no step could have brought.
Result<std::optional<codec::Packed>> NoteOfStep(const StepRecord& step);

// Fails if an action has a field that no ruleset knows, or is beyond the limits.
Result<> CheckSentAction(const Action& action);

}  // namespace layoutenv::wire

namespace layoutenv::codec {

template <>
struct Codec<wire::SentAction> {
  static Result<> Read(const Value& value, wire::SentAction& out);
  static void Write(Writer& writer, const wire::SentAction& sent);
};

}  // namespace layoutenv::codec
