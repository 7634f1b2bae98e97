// Gathers the figures of the HTML report in one pass over a store, and writes the page. Its memory
// does not grow with the number of steps.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/archive.h"
#include "analysis/leaderboard.h"
#include "engine/picture_options.h"

namespace layoutenv::analysis {

// Sums up how one agent played one task: its gain by step and by metric, the actions it took, and
// the defects it left.
class PlayStatistics {
 public:
  static constexpr std::size_t kLongestCurve = 1000;

  struct Point {
    double mean = 0;
    double standard_error = 0;
  };

  // Only a finished first attempt is a result, which adds to the curve, the gains and the
  // defects.
  void Add(const Recording& recording, bool is_result);

  // The gain in Q after each number of steps, from 0. An episode that has ended keeps its last.
  std::vector<Point> Curve() const;
  // The mean gain in Q that came from each metric.
  Metrics Gains() const;
  // By AllActionNames, and then the invalid ones. The steps that forks copied are left out.
  const std::vector<std::int64_t>& actions() const { return actions_; }
  // The number of results that were left with a defect of each kind.
  const std::map<RuleKind, std::int64_t>& defects() const { return defects_; }

 private:
  // What a step adds to the sums of the gains and of their squares.
  struct Increment {
    double gain = 0;
    double square = 0;
  };

  std::int64_t results_ = 0;
  std::vector<Increment> increments_;
  Metrics gains_;
  std::map<RuleKind, std::int64_t> defects_;
  std::vector<std::int64_t> actions_ = std::vector<std::int64_t>(AllActionNames().size() + 1);
};

// An episode that the page may show.
struct RankedEpisode {
  store::Summary summary;
  // Higher is better. It is the gain in Q, and under a ruleset with a brief first the score.
  std::pair<double, double> merit;
};

// The episodes of one task under like conditions, by any agent.
struct TaskResults {
  std::map<std::optional<std::string>, PlayStatistics> agents;
  // The most extreme first.
  std::vector<RankedEpisode> best;
  std::vector<RankedEpisode> worst;
};

struct Report {
  std::string title = "LayoutEnv report";
  std::vector<std::string> selection;  // The filters, in words.
  int examples = 2;                    // How many best and worst episodes each task shows.
  PictureStyle style = PictureStyle::kPoster;

  std::int64_t episodes = 0;
  std::int64_t steps = 0;
  std::int64_t first_at = INT64_MAX;
  std::int64_t last_at = 0;
  DatasetVersions versions;  // Its edits must have been found before the first Add.
  Leaderboard leaderboard;
  std::map<StandingKey, TaskResults> by_task;  // Their keys have no agent.

  void Add(const store::Summary& summary, const Recording& recording);
};

// One HTML document without scripts, which fetches nothing. `archive` is where the episodes came
// from; the examples are drawn from it, and its damage is listed.
std::string ReportPage(const Report& report, Archive& archive);

}  // namespace layoutenv::analysis
