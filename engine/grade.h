// Grades episodes. A grade is a plain value that follows from an episode's first and last Q, and
// from its design where that is known.
#pragma once

#include <span>

#include "engine/recording.h"

namespace layoutenv {

inline constexpr double kLowestScore = 0.05;

// The stores' SQL views apply the same test.
constexpr bool IsSuccess(double q_delta, double threshold) { return q_delta >= threshold; }

// An episode's labels and its grade, as it stands.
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

  // Makes it the grade of an episode that has gained nothing and failed, for one in play whose
  // score is hidden.
  void HideGrade() {
    initial_quality = final_quality = q_delta = 0;
    score = kLowestScore;
    success = false;
  }

  // Sets the last three fields from the two qualities.
  void SetGrade(const Ruleset& ruleset, double threshold) {
    q_delta = final_quality - initial_quality;
    score = ruleset.GradeScore(q_delta, threshold);
    success = IsSuccess(q_delta, threshold);
  }

  LE_FIELDS(episode_id, created_at, run, agent, task, rules, mode, dataset, split, seed, parent,
            steps, done, initial_quality, final_quality, q_delta, score, success);
};

// Adds what only the recording tells, such as how near the episode came to its design.
struct EpisodeGrade : EpisodeSummary {
  // Once the episode is done, and where the design is known.
  std::optional<double> design_quality;
  std::optional<double> initial_distance;
  std::optional<double> final_distance;
  std::optional<double> initial_iou;
  std::optional<double> final_iou;

  std::optional<Track> track;
  std::optional<int> defects;  // How many are left, under a ruleset with a brief.
  // The sums of these keys of the steps' notes, where a note has them.
  std::optional<std::int64_t> prompt_tokens;
  std::optional<std::int64_t> completion_tokens;

  static void Fields(auto& self, auto& field) {
    EpisodeSummary::Fields(self, field);
    LE_VISIT(track, defects, prompt_tokens, completion_tokens, design_quality, initial_distance,
             final_distance, initial_iou, final_iou);
  }
};

// It holds what the episode hides, too.
EpisodeGrade GradeOf(const Recording& recording);

// How near a layout is to its design, as means over the elements.
struct Resemblance {
  double distance = 0;  // Between centres, in canvas fractions.
  double iou = 0;
};

// Needs the same elements, at least one, in the same order.
Resemblance CompareToDesign(std::span<const Box> boxes, std::span<const Box> design);

}  // namespace layoutenv
