#include "analysis/report.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/origin.h"

namespace layoutenv::analysis {
namespace {

// Q is the weighted sum of the metrics, times a factor that is fixed for an episode.
double QualityFactor(const Score& a, const Score& b, const Metrics& weights) {
  const Score& larger = std::abs(a.quality) > std::abs(b.quality) ? a : b;
  const double sum = WeightedSum(larger.metrics, weights);
  return sum == 0 ? 1 : larger.quality / sum;
}

// Keeps the `count` episodes whose merit, times `sign`, is largest, one from each start.
void KeepExtremes(std::vector<RankedEpisode>& kept, const RankedEpisode& episode, double sign,
                  std::size_t count) {
  const auto rank = [&](const RankedEpisode& e) {
    return std::pair(-sign * e.merit.first, -sign * e.merit.second);
  };
  const auto twin = std::ranges::find_if(kept, [&](const RankedEpisode& e) {
    return e.summary.seed == episode.summary.seed &&
           e.summary.initial_quality == episode.summary.initial_quality;
  });
  if (twin != kept.end()) {
    if (rank(*twin) <= rank(episode)) return;
    kept.erase(twin);
  }
  const auto place = std::ranges::upper_bound(kept, rank(episode), {}, rank);
  if (std::cmp_greater_equal(place - kept.begin(), count)) return;
  kept.insert(place, episode);
  if (kept.size() > count) kept.pop_back();
}

}  // namespace

void PlayStatistics::Add(const Recording& recording, bool is_result) {
  for (const Recording::Step& step : recording.steps) {
    if (step.number <= recording.episode.fork_step) continue;
    const std::span<const std::string> names = AllActionNames();
    // A list need not be sent under its name.
    const auto edits = step.action.others.find("edits");
    const bool is_list = edits != step.action.others.end() && edits->second != codec::Packed();
    const auto name = step.action_error
                          ? names.end()
                          : std::ranges::find(names, is_list ? "LIST" : step.action.action);
    ++actions_[name - names.begin()];
  }
  if (!is_result) return;

  ++results_;
  const Score& start = recording.start.score();
  const std::size_t shown = std::min(recording.steps.size(), kLongestCurve);
  increments_.resize(std::max(increments_.size(), shown));
  double before = 0;
  for (std::size_t i = 0; i < shown; ++i) {
    const double gain = recording.steps[i].score.quality - start.quality;
    increments_[i].gain += gain - before;
    increments_[i].square += gain * gain - before * before;
    before = gain;
  }

  const Score& end = recording.steps.back().score;
  const Metrics& weights = recording.episode.rules.weights;
  const double factor = QualityFactor(start, end, weights);
  for (const Metric metric : kAllMetrics) {
    gains_[metric] += (IsPenalty(metric) ? -factor : factor) * weights[metric] *
                      (end.metrics[metric] - start.metrics[metric]);
  }

  if (!recording.episode.rules.ruleset->has_brief()) return;
  const Simulation last = recording.End().simulation;
  std::set<RuleKind> kinds;
  for (const Defect& defect : last.scorer().Defects(last.boxes(), SIZE_MAX)) {
    if (kinds.insert(defect.kind).second) ++defects_[defect.kind];
  }
}

std::vector<PlayStatistics::Point> PlayStatistics::Curve() const {
  const auto count = static_cast<double>(results_);
  std::vector<Point> curve(1);
  Increment sums;
  for (const Increment& increment : increments_) {
    sums.gain += increment.gain;
    sums.square += increment.square;
    const double spread = std::max(0.0, sums.square - sums.gain * sums.gain / count);
    curve.push_back({sums.gain / count, count < 2 ? 0 : std::sqrt(spread / (count - 1) / count)});
  }
  return curve;
}

Metrics PlayStatistics::Gains() const {
  Metrics means = gains_;
  for (double& gain : means.values) gain /= std::max(static_cast<double>(results_), 1.0);
  return means;
}

void Report::Add(const store::Summary& summary, const Recording& recording) {
  ++episodes;
  steps += summary.steps - recording.episode.fork_step;
  first_at = std::min(first_at, summary.created_at);
  last_at = std::max(last_at, summary.created_at);
  const wire::GradeReply grade = GradeOf(recording);
  const Problem problem = versions.Identify(grade, OriginOf(recording.episode));
  const bool is_result = leaderboard.Add(grade, problem);

  TaskResults& task_results = by_task[{.fork = summary.parent.has_value(),
                                       .rules = summary.rules,
                                       .track = grade.track,
                                       .mode = summary.mode,
                                       .dataset = summary.dataset,
                                       .dataset_version = problem.dataset_version,
                                       .split = summary.split,
                                       .task = summary.task}];
  task_results.agents[summary.agent].Add(recording, is_result);
  if (summary.steps == 0) return;  // It has no before and after.
  // Where success is a finished layout, a small gain may be all that there was to gain.
  const double verdict = grade.defects ? grade.score + grade.success : 0;
  const RankedEpisode ranked{summary, {verdict, grade.q_delta}};
  KeepExtremes(task_results.best, ranked, 1, examples);
  KeepExtremes(task_results.worst, ranked, -1, examples);
}

}  // namespace layoutenv::analysis
