// The tasks, which say what an episode asks of an agent, and the other conditions of an episode.
// All are constants or plain values.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/core/error.h"
#include "engine/layout.h"
#include "engine/picture_options.h"

namespace layoutenv {

inline constexpr int kMaxSteps = 100'000;

// Which parts of an episode its agent is shown before the end.
struct Shown {
  bool boxes = true;
  bool brief = true;
  bool defects = true;
  bool score = true;

  constexpr bool all() const { return boxes && brief && defects && score; }
  constexpr Shown operator&(const Shown& o) const {
    return {boxes && o.boxes, brief && o.brief, defects && o.defects, score && o.score};
  }
  bool operator==(const Shown&) const = default;
};

// How a start is made from a design: by noise, by a few faults, or by piling its elements up.
enum class StartKind : std::uint8_t { kNoise, kFaults, kPile };

struct Task {
  std::string_view name;
  int min_elements;
  int max_elements;
  double noise;
  int max_steps;
  double threshold;  // No success gains less Q.
  StartKind start = StartKind::kNoise;
  Shown shown = {};
};

inline constexpr std::array<Task, 5> kTasks = {{
    {"easy", 3, 4, 0.05, 50, 0.10},
    {"medium", 5, 7, 0.10, 100, 0.20},
    {"hard", 8, 10, 0.15, 200, 0.32},
    {"repair", 8, 20, 0, 100, 0.01, StartKind::kFaults, {true, false, false, false}},
    {"compose", 12, 30, 0, 500, 0.32, StartKind::kPile},
}};

// The tasks that every ruleset has. The others need one with a brief.
inline constexpr std::span<const Task> kNoiseTasks = std::span(kTasks).first(3);

// Any episode whose conditions differ from the benchmark's.
inline constexpr Task kCustomTask = {"custom", 1, kMaxElements, 0, 500, 0.10};

// One of kTasks, or kCustomTask.
Result<const Task*> FindTask(std::string_view name);

enum class Split : std::uint8_t { kTrain, kVal, kTest };
constexpr auto Names(Split) { return std::to_array<std::string_view>({"train", "val", "test"}); }

// Only kVlm has a background, and so occlusion.
enum class Mode : std::uint8_t { kLlm, kVlm };
constexpr auto Names(Mode) { return std::to_array<std::string_view>({"llm", "vlm"}); }

// The benchmark's tracks. An episode without one has every action, and its task's step limit.
enum class Track : std::uint8_t { kDiscrete, kLanguage, kVision, kPicture };
constexpr auto Names(Track) {
  return std::to_array<std::string_view>({"discrete", "language", "vision", "picture"});
}

// What a track changes of an episode. kDiscrete also takes away all but the five discrete actions.
struct TrackConditions {
  std::optional<Mode> mode = {};
  std::optional<int> max_steps = {};
  Shown shown = {};
  PictureOptions picture = {};
};

constexpr TrackConditions ConditionsOf(std::optional<Track> track) {
  constexpr int kTurns = 8;
  constexpr PictureOptions kLarge = {.size = 1024, .style = PictureStyle::kMarked};
  if (track == Track::kLanguage) return {Mode::kLlm, kTurns};
  if (track == Track::kVision) return {Mode::kVlm, kTurns, {}, kLarge};
  // Defects would tell where the elements are.
  if (track == Track::kPicture)
    return {Mode::kVlm, kTurns, {.boxes = false, .defects = false}, kLarge};
  return {};
}

// Where a scene's saliency map comes from: a user's file, the background, or the generator.
enum class SaliencySource : std::uint8_t { kGiven, kEstimated, kGenerated };
constexpr auto Names(SaliencySource) {
  return std::to_array<std::string_view>({"given", "estimated", "generated"});
}

// kUniform moves centres by up to the scale. kGaussian adds noise of that deviation to centres and
// sizes.
enum class NoiseKind : std::uint8_t { kUniform, kGaussian };
constexpr auto Names(NoiseKind) { return std::to_array<std::string_view>({"uniform", "gaussian"}); }

struct Noise {
  double scale = 0;  // 0 where the start was not perturbed, or nobody said by how much.
  NoiseKind kind = NoiseKind::kUniform;
};

}  // namespace layoutenv
