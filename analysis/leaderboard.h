// A Leaderboard sums grades into standings, by agent and task or by another grouping. It keeps sums
// and no episodes, and is for one thread at a time.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/attempts.h"
#include "analysis/dataset_versions.h"
#include "analysis/grouping.h"
#include "common/wire/replies.h"

namespace layoutenv::analysis {

inline constexpr std::string_view kAllTasks = "all";

// Episodes that may be compared: forks and custom episodes never share a row with the benchmark's.
struct StandingKey {
  bool fork = false;
  std::string rules;
  std::optional<Track> track;
  Mode mode = Mode::kLlm;
  std::optional<std::string> dataset;
  std::optional<std::string> dataset_version;
  std::optional<Split> split;
  std::string task;  // kAllTasks where the benchmark's tasks share a row.
  std::optional<std::string> agent;
  GroupKey others = {};  // By Leaderboard::other_facets.

  bool is_apart() const { return fork || task == kCustomTask.name; }
  // Such as "posters (version 5f0c9a7e21b3d846)". Not yet safe to print.
  std::string DatasetName() const;
  auto operator<=>(const StandingKey&) const = default;
};

// Means over the first attempts of a key's episodes, as AttemptTally makes them.
struct Standing : StandingKey {
  std::optional<bool> uses_simulator;  // Known only for built-in agents that were just played.
  std::size_t episodes = 0;
  std::size_t unfinished = 0;  // The episodes that have not ended, whether they count or not.
  std::size_t repeated = 0;    // Those with a step that are not first attempts.
  std::size_t problems = 0;    // The first attempts.
  std::size_t finished = 0;    // The first attempts that have ended. Intervals need two.
  Estimate success_rate;
  Estimate q_delta;
  Estimate score;
  double steps = 0;  // Of the finished attempts.
  // Over the finished attempts whose design is known. Unfinished ones lower gain_recovered.
  std::optional<double>
      gain_recovered;  // Their gain in Q over what their designs would have gained.
  std::optional<double> initial_distance;
  std::optional<double> final_distance;
  std::optional<double> initial_iou;
  std::optional<double> final_iou;
  std::optional<double> defects;  // Those left by the finished attempts, under rules with a brief.
  // For each finished attempt, where steps have the notes of `layoutenv-agent`.
  std::optional<double> prompt_tokens;
  std::optional<double> completion_tokens;

  // Such as "3 open, 20 repeated", or empty.
  std::string OpenAndRepeated() const;

  LE_FIELDS(agent, task, rules, track, mode, dataset, dataset_version, split, fork, uses_simulator,
            episodes, unfinished, repeated, problems, finished, success_rate, q_delta, score, steps,
            gain_recovered, initial_distance, final_distance, initial_iou, final_iou, defects,
            prompt_tokens, completion_tokens);
};

class Leaderboard {
 public:
  Leaderboard() = default;
  // Episodes of unlike conditions stay apart, whatever the grouping.
  explicit Leaderboard(Grouping grouping);

  // The grouping without agent and task.
  const Grouping& other_facets() const { return others_; }

  // Episodes must come oldest first. Returns whether this one is a finished first attempt.
  bool Add(const wire::GradeReply& grade, const Problem& problem) {
    return Add(grade, problem, grade);
  }
  // For a rescored episode, whose rules and outcome are those of `played` in a grouping.
  bool Add(const wire::GradeReply& grade, const Problem& problem, const EpisodeSummary& played);

  // The benchmark's rows first; within like conditions by task, then by rising q_delta, or
  // by time in a grouping that has one.
  std::vector<Standing> Standings() const;

 private:
  struct Tally {
    std::size_t row = 0;
    AttemptTally attempts = {};
    std::size_t episodes = 0;
    std::size_t unfinished = 0;
    std::size_t repeated = 0;
    double steps = 0;
    std::optional<double> defects = {};
    std::optional<double> prompt_tokens = {};
    std::optional<double> completion_tokens = {};
    double with_design = 0;
    double gain = 0;
    double design_gain = 0;
    double initial_distance = 0;
    double final_distance = 0;
    double initial_iou = 0;
    double final_iou = 0;
  };

  bool by_agent_ = true;
  bool by_task_ = true;
  Grouping others_;
  std::map<StandingKey, Tally> tallies_;
  FirstAttempts first_attempts_;
};

}  // namespace layoutenv::analysis
