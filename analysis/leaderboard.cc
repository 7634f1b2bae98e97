#include "analysis/leaderboard.h"

#include <algorithm>

namespace layoutenv::analysis {

Leaderboard::Leaderboard(Grouping grouping)
    : by_agent_(std::erase(grouping, Facet::kAgent) > 0),
      by_task_(std::erase(grouping, Facet::kTask) > 0),
      others_(std::move(grouping)) {}

void Leaderboard::Add(const wire::GradeReply& grade, const wire::EpisodeSummary& played) {
  const bool keeps_task = by_task_ || grade.task == kCustomTask.name;
  Tally& tally = tallies_[{grade.parent.has_value(), grade.rules, grade.mode, grade.dataset,
                           grade.split, keeps_task ? grade.task : std::string(kAllTasks),
                           by_agent_ ? grade.agent : std::nullopt, KeyOf(played, others_)}];
  tally.q_delta.Add(grade.q_delta);
  tally.score.Add(grade.score);
  tally.successes += grade.success;
  tally.unfinished += !grade.done;
  tally.steps += grade.steps;
  if (!grade.design_quality) return;
  ++tally.with_design;
  tally.gain += grade.q_delta;
  tally.design_gain += *grade.design_quality - grade.initial_quality;
  tally.initial_distance += grade.initial_distance.value_or(0);
  tally.final_distance += grade.final_distance.value_or(0);
  tally.initial_iou += grade.initial_iou.value_or(0);
  tally.final_iou += grade.final_iou.value_or(0);
}

std::vector<Standing> Leaderboard::Standings() const {
  std::vector<Standing> standings;
  for (const auto& [entrant, tally] : tallies_) {
    Standing& standing = standings.emplace_back(Standing{entrant});
    standing.episodes = tally.score.count();
    standing.unfinished = tally.unfinished;
    standing.success_rate = EstimateShare(tally.successes, standing.episodes);
    standing.q_delta = tally.q_delta.estimate();
    standing.score = tally.score.estimate();
    standing.steps = tally.steps / static_cast<double>(standing.episodes);
    if (tally.with_design == 0) continue;
    // A ratio of sums, since one start that is nearly as good as its design would swamp a mean.
    if (tally.design_gain > 0) standing.gain_recovered = tally.gain / tally.design_gain;
    standing.initial_distance = tally.initial_distance / tally.with_design;
    standing.final_distance = tally.final_distance / tally.with_design;
    standing.initial_iou = tally.initial_iou / tally.with_design;
    standing.final_iou = tally.final_iou / tally.with_design;
  }
  const bool by_time = std::ranges::any_of(others_, [](Facet f) { return f >= Facet::kHour; });
  std::ranges::sort(standings, {}, [&](const Standing& s) {
    return std::tuple(s.is_apart(), s.fork, s.rules, s.mode, s.dataset, s.split,
                      DifficultyOf(s.task), by_time ? 0 : s.q_delta.mean, s.agent, s.others);
  });
  return standings;
}

}  // namespace layoutenv::analysis
