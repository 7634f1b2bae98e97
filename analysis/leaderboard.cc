#include "analysis/leaderboard.h"

#include <algorithm>

#include "common/core/text.h"

namespace layoutenv::analysis {

std::string StandingKey::DatasetName() const {
  const std::string name = dataset.value_or("users' samples");
  return dataset_version ? fmt::format("{} (version {})", name, *dataset_version) : name;
}

std::string Standing::OpenAndRepeated() const {
  std::vector<std::string> parts;
  if (unfinished > 0) parts.push_back(fmt::format("{} open", unfinished));
  if (repeated > 0) parts.push_back(fmt::format("{} repeated", repeated));
  return Join(parts);
}

Leaderboard::Leaderboard(Grouping grouping)
    : by_agent_(std::erase(grouping, Facet::kAgent) > 0),
      by_task_(std::erase(grouping, Facet::kTask) > 0),
      others_(std::move(grouping)) {}

bool Leaderboard::Add(const wire::GradeReply& grade, const Problem& problem,
                      const EpisodeSummary& played) {
  const bool keeps_task = by_task_ || grade.task == kCustomTask.name;
  const StandingKey key{grade.parent.has_value(),
                        grade.rules,
                        grade.track,
                        grade.mode,
                        grade.dataset,
                        problem.dataset_version,
                        grade.split,
                        keeps_task ? grade.task : std::string(kAllTasks),
                        by_agent_ ? grade.agent : std::nullopt,
                        KeyOf(played, others_)};
  Tally& tally = tallies_.try_emplace(key, Tally{tallies_.size()}).first->second;
  ++tally.episodes;
  tally.unfinished += !grade.done;
  if (!first_attempts_.Admit(tally.row, grade, problem.hash)) {
    tally.repeated += grade.steps > 0;
    return false;
  }
  tally.attempts.Add({grade.q_delta, grade.score, grade.success}, grade.done);
  if (!grade.done) return false;
  tally.steps += grade.steps;
  const auto add = [](std::optional<double>& sum, auto count) {
    if (count) sum = sum.value_or(0) + static_cast<double>(*count);
  };
  add(tally.defects, grade.defects);
  add(tally.prompt_tokens, grade.prompt_tokens);
  add(tally.completion_tokens, grade.completion_tokens);
  if (!grade.design_quality) return true;
  ++tally.with_design;
  tally.gain += grade.q_delta;
  tally.design_gain += *grade.design_quality - grade.initial_quality;
  tally.initial_distance += grade.initial_distance.value_or(0);
  tally.final_distance += grade.final_distance.value_or(0);
  tally.initial_iou += grade.initial_iou.value_or(0);
  tally.final_iou += grade.final_iou.value_or(0);
  return true;
}

std::vector<Standing> Leaderboard::Standings() const {
  std::vector<Standing> standings;
  for (const auto& [key, tally] : tallies_) {
    Standing& standing = standings.emplace_back(Standing{key});
    standing.episodes = tally.episodes;
    standing.unfinished = tally.unfinished;
    standing.repeated = tally.repeated;
    standing.problems = tally.attempts.problems();
    standing.finished = tally.attempts.finished();
    standing.success_rate = tally.attempts.success_rate();
    standing.q_delta = tally.attempts.q_delta();
    standing.score = tally.attempts.score();
    if (standing.finished > 0)
      standing.steps = tally.steps / static_cast<double>(standing.finished);
    const auto mean = [&](std::optional<double> sum) {
      return sum ? std::optional(*sum / static_cast<double>(standing.finished)) : std::nullopt;
    };
    standing.defects = mean(tally.defects);
    standing.prompt_tokens = mean(tally.prompt_tokens);
    standing.completion_tokens = mean(tally.completion_tokens);
    if (tally.with_design == 0) continue;
    // A ratio of sums, since one start that is nearly as good as its design would swamp a mean.
    const double gain = tally.gain - tally.with_design * tally.attempts.q_delta_penalty();
    if (tally.design_gain > 0) standing.gain_recovered = gain / tally.design_gain;
    standing.initial_distance = tally.initial_distance / tally.with_design;
    standing.final_distance = tally.final_distance / tally.with_design;
    standing.initial_iou = tally.initial_iou / tally.with_design;
    standing.final_iou = tally.final_iou / tally.with_design;
  }
  const bool by_time = std::ranges::any_of(others_, [](Facet f) { return f >= Facet::kHour; });
  std::ranges::sort(standings, {}, [&](const Standing& s) {
    return std::tuple(s.is_apart(), s.fork, s.rules, s.track, s.mode, s.dataset, s.dataset_version,
                      s.split, DifficultyOf(s.task), by_time ? 0 : s.q_delta.mean, s.agent,
                      s.others);
  });
  return standings;
}

}  // namespace layoutenv::analysis
