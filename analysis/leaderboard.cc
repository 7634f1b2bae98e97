#include "analysis/leaderboard.h"

#include <algorithm>

namespace layoutenv::analysis {

void Leaderboard::Add(const wire::GradeReply& grade) {
  Tally& tally = tallies_[{grade.parent.has_value(), grade.rules, grade.mode, grade.dataset,
                           grade.split, grade.task, grade.agent}];
  tally.q_deltas.push_back(grade.q_delta);
  tally.scores.push_back(grade.score);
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
    standing.episodes = tally.scores.size();
    standing.unfinished = tally.unfinished;
    standing.success_rate = EstimateShare(tally.successes, standing.episodes);
    standing.q_delta = EstimateMean(tally.q_deltas);
    standing.score = EstimateMean(tally.scores);
    standing.steps = tally.steps / static_cast<double>(standing.episodes);
    if (tally.with_design == 0) continue;
    // A ratio of sums, since one start that is nearly as good as its design would swamp a mean.
    if (tally.design_gain > 0) standing.gain_recovered = tally.gain / tally.design_gain;
    standing.initial_distance = tally.initial_distance / tally.with_design;
    standing.final_distance = tally.final_distance / tally.with_design;
    standing.initial_iou = tally.initial_iou / tally.with_design;
    standing.final_iou = tally.final_iou / tally.with_design;
  }
  std::ranges::sort(standings, {}, [](const Standing& s) {
    const auto difficulty = std::ranges::find(kTasks, s.task, &Task::name) - kTasks.begin();
    return std::tuple(s.is_apart(), s.fork, s.rules, s.mode, s.dataset, s.split, difficulty,
                      s.q_delta.mean, s.agent);
  });
  return standings;
}

}  // namespace layoutenv::analysis
