// Grades, gathered by agent and task, or in other ways.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/grouping.h"
#include "common/core/statistics.h"
#include "common/wire/replies.h"

namespace layoutenv::analysis {

inline constexpr std::string_view kAllTasks = "all";

// Episodes that may be compared: forks and custom episodes never share a row with the benchmark's.
struct Entrant {
  bool fork = false;
  std::string rules;
  Mode mode = Mode::kLlm;
  std::optional<std::string> dataset;
  std::optional<Split> split;
  std::string task;  // kAllTasks where the benchmark's tasks share a row.
  std::optional<std::string> agent;
  GroupKey others = {};  // By Leaderboard::other_facets.

  bool is_apart() const { return fork || task == kCustomTask.name; }
  auto operator<=>(const Entrant&) const = default;
};

// Means over an entrant's episodes. One that has not ended counts as it stands.
struct Standing : Entrant {
  std::optional<bool> uses_simulator;  // Known only for built-in agents that were just played.
  std::size_t episodes = 0;
  std::size_t unfinished = 0;
  Estimate success_rate;
  Estimate q_delta;
  Estimate score;
  double steps = 0;
  // Over the episodes that have ended and whose design is known.
  std::optional<double>
      gain_recovered;  // Their gain in Q over what their designs would have gained.
  std::optional<double> initial_distance;
  std::optional<double> final_distance;
  std::optional<double> initial_iou;
  std::optional<double> final_iou;

  static void Fields(auto& self, auto& field) {
    field("agent", self.agent);
    field("task", self.task);
    field("rules", self.rules);
    field("mode", self.mode);
    field("dataset", self.dataset);
    field("split", self.split);
    field("fork", self.fork);
    field("uses_simulator", self.uses_simulator);
    field("episodes", self.episodes);
    field("unfinished", self.unfinished);
    field("success_rate", self.success_rate);
    field("q_delta", self.q_delta);
    field("score", self.score);
    field("steps", self.steps);
    field("gain_recovered", self.gain_recovered);
    field("initial_distance", self.initial_distance);
    field("final_distance", self.final_distance);
    field("initial_iou", self.initial_iou);
    field("final_iou", self.final_iou);
  }
};

class Leaderboard {
 public:
  Leaderboard() = default;
  // Episodes of unlike conditions stay apart, whatever the grouping.
  explicit Leaderboard(Grouping grouping);

  // The grouping without agent and task.
  const Grouping& other_facets() const { return others_; }

  void Add(const wire::GradeReply& grade) { Add(grade, grade); }
  // For a rescored episode, whose rules and outcome are those of `played` in a grouping.
  void Add(const wire::GradeReply& grade, const wire::EpisodeSummary& played);

  // The benchmark's rows first; within like conditions by task, then by rising q_delta, or
  // by time in a grouping that has one.
  std::vector<Standing> Standings() const;

 private:
  struct Tally {
    RunningMean q_delta;
    RunningMean score;
    std::size_t successes = 0;
    std::size_t unfinished = 0;
    double steps = 0;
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
  std::map<Entrant, Tally> tallies_;
};

}  // namespace layoutenv::analysis
