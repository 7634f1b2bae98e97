// The tasks, which say what an episode asks of an agent, and the other conditions of an episode.
// All are constants or plain values.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/core/error.h"
#include "engine/layout.h"

namespace layoutenv {

inline constexpr int kMaxSteps = 100'000;

struct Task {
  std::string_view name;
  int min_elements;
  int max_elements;
  double noise;
  int max_steps;
  double threshold;  // The least gain in Q that counts as success.
};

inline constexpr std::array<Task, 3> kTasks = {{
    {"easy", 3, 4, 0.05, 50, 0.10},
    {"medium", 5, 7, 0.10, 100, 0.20},
    {"hard", 8, 10, 0.15, 200, 0.32},
}};

// Any episode whose conditions differ from the benchmark's.
inline constexpr Task kCustomTask = {"custom", 1, kMaxElements, 0, 500, 0.10};

// One of kTasks, or kCustomTask.
Result<const Task*> FindTask(std::string_view name);

enum class Split : std::uint8_t { kTrain, kVal, kTest };
constexpr auto Names(Split) { return std::to_array<std::string_view>({"train", "val", "test"}); }

// Only kVlm has a background, and so occlusion.
enum class Mode : std::uint8_t { kLlm, kVlm };
constexpr auto Names(Mode) { return std::to_array<std::string_view>({"llm", "vlm"}); }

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
